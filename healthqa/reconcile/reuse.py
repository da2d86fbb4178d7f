"""Spares a step of reconciling for the sessions and workouts that it has already seen."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

_Result = TypeVar("_Result")

Earlier = dict[object, Any]  # By step, its last arguments and results. It starts empty.


def map_reusing(
    earlier: Earlier,
    step: Callable[..., _Result],
    *columns: Sequence[object],
    given: tuple[object, ...] = (),
) -> list[_Result]:
    """`step(*row, *given)` for each row of the columns, unless the last call had the same objects.

    Reconciling ten years afresh takes 60 ms, and most imports add one session or workout.
    """
    last_given, _, known = earlier.get(step, ((), (), {}))
    if last_given != given:
        known = {}
    keys = list(zip(*(map(id, each) for each in columns), strict=True))
    results = [
        known[key] if key in known else step(*row, *given)
        for key, row in zip(keys, zip(*columns, strict=True), strict=True)
    ]
    # Keeping the columns keeps their objects alive, so that no other can be given the same id.
    earlier[step] = given, list(map(tuple, columns)), dict(zip(keys, results, strict=True))
    return results

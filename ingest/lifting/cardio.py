"""Tells a run or a ride from a lift, in a log that keeps both as sets."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from healthqa.domain.activities import ACTIVITIES
from healthqa.domain.training import LIFTING_ACTIVITIES, Cardio
from healthqa.domain.units import KM_PER_MILE
from ingest.auto_export.activities import activity_named
from ingest.batch import LONGEST_WORKOUT_S
from ingest.tables.cells import split_unit
from ingest.tables.table import Table

SHORTEST_UNNAMED_KM = 0.4  # Less is a carry, a crawl or a sled push.
MOST_KM = 1000

_THOUSANDS = (1000, 1e6)  # Of seconds or metres, "1,500" is never one and a half.
_KM_IN = {
    "km": 1,
    **dict.fromkeys(("mi", "miles"), KM_PER_MILE),
    **dict.fromkeys(("m", "meters", "metres"), 0.001),
    "yd": 0.0009144,
}
# The machines and classes that HealthKit has no name for.
_GYM_NAMES = {
    "running": "treadmill|laufband|cinta|tapis de course|esteira|jog(ging)?|sprints?|trail run",
    "cycling": r"((air|assault|exercise|recumbent|stationary) )?bike|spinning|ergometer",
    "rowing": "rowing machine|rudergerät|máquina de remo",
    "elliptical": "elliptical (machine|trainer)",
    "stair_climbing": r"stair ?(machine|master|climber)",
    "mixed_cardio": "cardio|aerobics|ski ?erg",
}
_NOT_CARDIO = {*LIFTING_ACTIVITIES, "core_training", "cooldown", "other"}


class Timed(NamedTuple):
    """What a row has in place of reps."""

    has_figure: bool  # Even one that cannot be read, or has no unit, shows that the set was done.
    seconds: float
    km: float


def timed_rows(table: Table, seconds: str, distances: Mapping[str, Sequence[str]]) -> list[Timed]:
    """`distances` has each header with its rows' units, which Strong on iOS leaves out."""
    texts = zip(*map(table.texts, (seconds, *distances)), strict=True)
    has_figures = [any(text.strip("0.,:-–— ") for text in row) for row in texts]
    kms = [_kilometres(table, name, units) for name, units in distances.items()]
    rows = zip(has_figures, table.numbers(seconds, _THOUSANDS, "s"), *kms, strict=True)
    return [Timed(has_figure, max(time or 0, 0), sum(own)) for has_figure, time, *own in rows]


def _kilometres(table: Table, name: str, units: Sequence[str]) -> list[float]:
    km_in = {unit: _KM_IN.get(unit.casefold().rstrip("."), 0) for unit in set(units)}
    is_short_unit = any(0 < km < 1 for km in km_in.values())
    amounts = table.numbers(
        name, _THOUSANDS if is_short_unit else (0, 999), max(km_in, key=len, default="")
    )
    return [max(n or 0, 0) * km_in[unit] for n, unit in zip(amounts, units, strict=True)]


def cardio_of(name: str, rows: Sequence[Timed]) -> Cardio | None:
    """For an exercise with no reps. None if it is a hold or a carry."""
    km, seconds = sum(row.km for row in rows), sum(row.seconds for row in rows)
    activity = _activity(name) or ("mixed_cardio" if km >= SHORTEST_UNNAMED_KM else None)
    if activity is None:
        return None
    return Cardio(
        activity, seconds if seconds <= LONGEST_WORKOUT_S else 0, km if 0 < km <= MOST_KM else None
    )


@lru_cache(maxsize=1024)
def _activity(name: str) -> str | None:
    label = " ".join(split_unit(name)[0].casefold().split())  # "Running (Treadmill)"
    in_gym = (activity for activity, names in _GYM_NAMES.items() if re.fullmatch(names, label))
    activity = next(in_gym, None) or activity_named(label)
    return activity if activity in ACTIVITIES - _NOT_CARDIO else None

"""Tells a run or a ride from a lift, in a log that keeps both as sets."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from healthqa.domain.activities import ACTIVITIES
from healthqa.domain.training import LIFTING_ACTIVITIES, Cardio
from healthqa.domain.units import UnknownUnitError, convert
from ingest.auto_export.activities import activity_named
from ingest.batch import LONGEST_WORKOUT_S
from ingest.tables.cells import Cell, cell_text, split_unit
from ingest.tables.numbers import read_number, reads_either_way

SHORTEST_UNNAMED_KM = 0.4  # Less is a carry, a crawl or a sled push.
MOST_KM = 1000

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

    seconds: Cell
    distances: Sequence[tuple[Cell, str]]  # With their units, which Strong on iOS leaves out.

    def has_figure(self) -> bool:
        cells = (self.seconds, *(cell for cell, _ in self.distances))
        return any(cell_text(cell).strip("0.,:-–— ") for cell in cells)


def cardio_of(name: str, rows: Sequence[Timed]) -> Cardio | None:
    """For an exercise with no reps. None if it is a hold or a carry."""
    km = sum(_km(*each) for row in rows for each in row.distances)
    seconds = sum(_amount(row.seconds, is_large=True) for row in rows)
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


def _km(cell: Cell, unit: str) -> float:
    unit = unit.casefold().rstrip(".")
    unit = {"miles": "mi", "meters": "m", "metres": "m"}.get(unit, unit)
    try:
        return convert(_amount(cell, is_large=unit in ("m", "yd", "ft")), unit, "km")
    except UnknownUnitError:
        return 0


def _amount(cell: Cell, is_large: bool) -> float:
    """Seconds and metres come in thousands, and kilometres do not: that settles "1,500"."""
    if reads_either_way(cell):
        cell = re.sub("[.,]", "" if is_large else ".", str(cell))
    return max(read_number(cell) or 0, 0)

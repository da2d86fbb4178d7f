"""Apple's own daily totals, from the activity rings."""

from collections import Counter
from datetime import date

from healthqa.domain.catalog import CATALOG
from healthqa.domain.units import convert
from ingest.apple_health.markup import Attributes, Block
from ingest.apple_health.merging import ByDay
from ingest.apple_health.shapes import Role
from ingest.batch import EARLIEST_DAY, Daily

_RINGS = {
    "active_energy": "activeEnergyBurned",
    "exercise_time": "appleExerciseTime",
    "stand_hours": "appleStandHours",
}
_NOTHING = Daily(0)

Rings = dict[date, dict[str, float]]


def read_rings(block: Block, last_day: date, skipped: Counter[str]) -> Rings:
    rings = {}
    for tag in block.top_level(Role.RINGS).tolist():
        given = block.attributes(tag)
        try:
            if totals := _ring_totals(given):
                rings[_ring_day(given, last_day)] = totals
        except ValueError:
            skipped["unreadable ring totals"] += 1
    return rings


def _ring_day(given: Attributes, last_day: date) -> date:
    day = date.fromisoformat(given.get("dateComponents"))
    if not EARLIEST_DAY <= day <= last_day:
        raise ValueError(day)
    return day


def _ring_totals(given: Attributes) -> dict[str, float]:
    """With no watch the phone writes zeros. Only a watch counts stand hours."""
    totals = {
        name: _ring(name, text, given.get(f"{key}Unit"))
        for name, key in _RINGS.items()
        if (text := given.get(key))
    }
    rested = "exercise_time" if totals.get("stand_hours") else None
    return {name: total for name, total in totals.items() if total or name == rested}


def _ring(name: str, text: str, unit: str) -> float:
    metric = CATALOG[name]
    total = convert(float(text), unit, metric.unit) if unit else float(text)
    if not metric.possible[0] <= total <= metric.possible[1]:
        raise ValueError(name)
    return total


def with_rings(name: str, merged: ByDay, rings: Rings, invented: ByDay) -> ByDay:
    """Apple's ring totals replace the sums, less any energy that an app made up."""
    days = dict(merged)
    for day, totals in rings.items():
        if name in totals:
            total, measured = totals[name], merged.get(day, _NOTHING)
            if day in invented:
                total = max(total - invented[day].value, min(total, measured.value))
            if total or day not in invented:
                days[day] = Daily(
                    total, measured.low, measured.high, measured.samples, measured.device
                )
    return days

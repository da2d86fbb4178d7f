"""Ring totals, and what the watch's own samples say about when it was worn."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from statistics import median

import numpy as np

from healthqa.domain.catalog import CATALOG
from healthqa.domain.metrics import Metric
from healthqa.domain.units import convert
from ingest.apple_health.days import Calendar, day_of
from ingest.apple_health.markup import Attributes, Block
from ingest.apple_health.merging import ByDay
from ingest.apple_health.origins import Origin, Recorder
from ingest.apple_health.samples import Samples
from ingest.apple_health.shapes import Role
from ingest.apple_health.sleep import HOUR
from ingest.batch import EARLIEST_DAY, Daily

ALL_DAY_WEAR_HOURS = 12  # The usual day of someone who wears it all day is at least this long.
ENOUGH_WEAR_HOURS = 10
GIVEN_UP_DAYS = 30  # After this long unworn, the phone's own estimates count again.
SYNC_LAG_DAYS = 7

_WRITTEN_OFF_THE_WRIST = ("basal_energy", "stand_hours")
_RINGS = {
    "active_energy": "activeEnergyBurned",
    "exercise_time": "appleExerciseTime",
    "stand_hours": "appleStandHours",
}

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
    totals = {name: _ring(given, name) for name, key in _RINGS.items() if given.get(key)}
    rested = "exercise_time" if totals.get("stand_hours") else None
    return {name: total for name, total in totals.items() if total or name == rested}


def _ring(given: Attributes, name: str) -> float:
    metric, key = CATALOG[name], _RINGS[name]
    total = convert(float(given.get(key)), given.get(f"{key}Unit") or metric.unit, metric.unit)
    if not metric.possible[0] <= total <= metric.possible[1]:
        raise ValueError(name)
    return total


def with_rings(name: str, merged: ByDay, rings: Rings, invented: ByDay) -> ByDay:
    """Apple's totals win, less whatever invented energy they hold beyond the measured samples."""
    days = dict(merged)
    for day, totals in rings.items():
        if name in totals:
            total, measured = totals[name], merged.get(day, Daily(0))
            if day in invented:
                total = max(total - invented[day].value, min(total, measured.value))
            if total or day not in invented:
                days[day] = measured._replace(value=total)
    return days


class Wear:
    def __init__(
        self, metrics: Mapping[Metric, Samples], origins: Sequence[Origin], calendar: Calendar
    ) -> None:
        is_watch = np.array([origin.recorder is Recorder.WATCH for origin in origins])
        hours, self._last = [np.zeros(0, np.int64)], 0
        for metric, samples in metrics.items():
            own = is_watch[samples.origins]
            if own.any():
                self._last = max(self._last, int(samples.ends[own].max()))
            if own.any() and metric.name not in _WRITTEN_OFF_THE_WRIST:
                starts = samples.starts[own]
                hours.append(starts[np.diff(starts // HOUR, prepend=-1) != 0])
        starts = np.concatenate(hours)
        starts = starts[np.unique(starts // HOUR, return_index=True)[1]]
        self._hours = Counter(map(date.fromordinal, calendar.days(starts).tolist()))
        self._zone = calendar.zone

    def unworn_days(self, rings: Rings, made_on: date | None) -> set[date]:
        """Days of a watch wearer with no wear, or for an all-day wearer under half the usual."""
        usual = median(self._hours.values() or [0])
        enough = min(usual / 2, ENOUGH_WEAR_HOURS) if usual >= ALL_DAY_WEAR_HOURS else 1
        worn = {day for day, hours in self._hours.items() if hours >= enough or day == made_on}
        worn |= {day for day, totals in rings.items() if totals.get("stand_hours", 0) >= enough}
        breaks = {day + timedelta(1) for day in worn} - worn
        off = {day + timedelta(later) for day in breaks for later in range(GIVEN_UP_DAYS)}
        return (off | self._hours.keys()) - worn

    def unsynced_from(self, made_on: date) -> date | None:
        """A watch that fell silent shortly before the export may still hold the rest of a day."""
        last = day_of(self._last, self._zone)
        return last if made_on - timedelta(SYNC_LAG_DAYS) <= last < made_on else None

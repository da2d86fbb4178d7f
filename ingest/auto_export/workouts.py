"""Workouts, in both of the app's layouts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime

import numpy as np

from healthqa.domain.activities import ACTIVITIES
from healthqa.domain.catalog import CATALOG
from healthqa.domain.training import Workout
from healthqa.domain.units import UnknownUnitError, convert
from ingest.auto_export.activities import activity_named
from ingest.auto_export.payload import Record, Stamps, number_in, records_in, text_in, unit_in
from ingest.batch import LONGEST_WORKOUT_S, Batch
from ingest.healthkit.tracks import MAX_CLIMB_M, Track, route_of, with_heart_rates
from ingest.tables.cells import quoted


def add_workouts(batch: Batch, records: Sequence[Record], stamps: Stamps) -> None:
    """One file can repeat a workout."""
    workouts = [_workout(record, stamps, _JsonAmounts(record, batch.skipped)) for record in records]
    routes = {
        workout.start: route_of(workout, _track(points, stamps))
        for workout, record in zip(workouts, records, strict=True)
        if workout and (points := records_in(record.get("route")))
    }
    batch.routes = [route for _, route in sorted(routes.items()) if route]
    batch.skipped["routes with no usable points"] += len(routes) - len(batch.routes)
    batch.skipped["workouts without a possible start and end"] += workouts.count(None)
    batch.workouts = without_repeats(filter(None, workouts))
    batch.counts["workouts"] = len(batch.workouts)
    batch.skipped.update(
        f"names of an unknown activity ({quoted(each.activity)}: say what it is in Settings)"
        for each in batch.workouts
        if each.activity not in ACTIVITIES
    )


def without_repeats(workouts: Iterable[Workout]) -> list[Workout]:
    """In order of their starts. Of two that are one workout, the later given is kept."""
    distinct = {(each.start, each.activity): each for each in workouts}
    return [distinct[key] for key in sorted(distinct)]


class _JsonAmounts:
    """A workout's amounts. Each is None where it is missing, zero or unreadable."""

    def __init__(self, record: Record, skipped: Counter[str]) -> None:
        self._record, self._skipped = record, skipped

    def energy(self) -> float | None:
        """`activeEnergy` was the total, and is now a list of its parts."""
        parts = self._record.get("activeEnergy")
        total = self._amount(self._record.get("activeEnergyBurned") or parts, "active_energy")
        return total or sum(self._amounts(parts, "active_energy", "qty")) or None

    def steps(self) -> float | None:
        """A total in the first layout, and a list of its parts in the second."""
        given = self._record.get("stepCount")
        return self._amount(given, "steps") or sum(self._amounts(given, "steps", "qty")) or None

    def distance(self) -> float | None:
        return self._amount(self._record.get("distance"), "cycling_distance")

    def heart_rates(self, stamps: Stamps, end: float) -> tuple[float | None, float | None]:
        """The mean and the highest, without the minutes of recovery that follow the workout."""
        points = records_in(self._record.get("heartRateData"))
        during = [p for p in points if not (at := stamps(p.get("date"))) or at.instant < end]
        mean, highest = self._stated_hr("avg"), self._stated_hr("max")
        if points and not during:
            # The app works its own figures out from these points, unless they lie above them.
            recovery = max(self._amounts(points, "heart_rate", "Max"), default=0)
            return (mean, highest) if max(mean or 0, highest or 0) > recovery else (None, None)
        if not mean and (means := self._amounts(during, "heart_rate", "Avg")):
            mean = sum(means) / len(means)
        return mean, highest or max(self._amounts(during, "heart_rate", "Max"), default=None)

    def climb_m(self) -> float | None:
        given = self._record.get("elevationUp") or self._record.get("elevation")
        if isinstance(given, dict) and (amount := number_in(given.get("qty", given.get("ascent")))):
            with suppress(UnknownUnitError):
                if 0 < (metres := convert(amount, unit_in(given.get("units")), "m")) <= MAX_CLIMB_M:
                    return metres
            self._skipped["unreadable figures in workouts"] += 1
        return None

    def pulses(self, stamps: Stamps) -> dict[int, float]:
        """By the second at which each was taken."""
        return {
            at.instant: bpm
            for point in records_in(self._record.get("heartRateData"))
            if (at := stamps(point.get("date")))
            and (bpm := self._amount(point, "heart_rate", "Avg"))
        }

    def _stated_hr(self, which: str) -> float | None:
        summary = self._record.get("heartRate")
        nested = summary.get(which) if isinstance(summary, dict) else None
        return self._amount(self._record.get(f"{which}HeartRate") or nested, "heart_rate")

    def _amounts(self, points: object, like: str, field: str) -> list[float]:
        return [each for point in records_in(points) if (each := self._amount(point, like, field))]

    def _amount(self, quantity: object, like: str, field: str = "qty") -> float | None:
        """In the unit, and within the bounds, of the metric named."""
        if not isinstance(quantity, dict):
            return None
        metric, cell = CATALOG[like], quantity.get(field, quantity.get("qty"))
        number = 0.0 if cell is None else number_in(cell)
        if number == 0:  # The app's "does not apply".
            return None
        with suppress(UnknownUnitError):
            amount = convert(number or 0.0, unit_in(quantity.get("units")), metric.unit)
            if amount and metric.possible[0] <= amount <= metric.possible[1]:
                return amount
        self._skipped["unreadable figures in workouts"] += 1
        return None


def _indoors(record: Record) -> bool | None:
    """The CSV has no flag, but its English names tell: "Indoor Run"."""
    if isinstance(flag := record.get("isIndoor"), bool):
        return flag
    said = f"{text_in(record.get('location'))} {text_in(record.get('name'))}".lower()
    return True if "indoor" in said else False if "outdoor" in said else None


def _workout(record: Record, stamps: Stamps, figures: _JsonAmounts) -> Workout | None:
    start, end = stamps.moment(record.get("start")), stamps.moment(record.get("end"))
    if not (start and end):
        return None
    elapsed = end.timestamp() - start.timestamp()
    if not 0 <= elapsed <= LONGEST_WORKOUT_S:
        return None
    duration = number_in(record.get("duration")) or 0
    mean_hr, max_hr = figures.heart_rates(stamps, end.timestamp())
    workout = Workout(
        day=start.date(),
        start=start.astimezone(UTC),
        end=end.astimezone(UTC),
        activity=activity_named(text_in(record.get("name"))),
        # It leaves out pauses. The CSV's start and end have no seconds.
        duration_s=duration if 0 < duration <= elapsed + 60 else elapsed,
        energy_kcal=figures.energy(),
        distance_km=figures.distance(),
        mean_hr=mean_hr,
        max_hr=max_hr,
        elevation_m=figures.climb_m(),
        steps=figures.steps(),
        indoors=_indoors(record),
        utc_offset_s=_own_offset_s(start, stamps),
    )
    pulses = sorted(figures.pulses(stamps).items())
    during = [each for each in pulses if start.timestamp() <= each[0] < end.timestamp()]
    return with_heart_rates(workout, *np.array(during).T) if during else workout


def _own_offset_s(start: datetime, stamps: Stamps) -> int | None:
    """None where the file gave no clock of its own, and so the home zone was assumed."""
    offset = None if start.tzinfo is stamps.zone else start.utcoffset()
    return None if offset is None else int(offset.total_seconds())


def _track(points: Sequence[Record], stamps: Stamps) -> Track:
    """The first layout shortens the names. What is unreadable becomes NaN, and is left out."""
    rows = [
        (
            (at := stamps.moment(point.get("timestamp"))) and at.timestamp(),
            number_in(point.get("latitude", point.get("lat"))),
            number_in(point.get("longitude", point.get("lon"))),
        )
        for point in points
    ]
    return Track._make(np.array(rows, np.float64).T)

"""Workouts, in both of the app's layouts."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, timedelta

from healthqa.domain.catalog import CATALOG
from healthqa.domain.training import Workout
from healthqa.domain.units import UnknownUnitError, convert
from ingest.auto_export.names import activity_named
from ingest.auto_export.payload import Record, Stamps, number_in, records_in, text_in, unit_in
from ingest.batch import Batch

LONGEST_WORKOUT = timedelta(days=3)


def add_workouts(batch: Batch, records: Sequence[Record], stamps: Stamps) -> None:
    """One file can repeat a workout."""
    workouts = [_workout(record, stamps) for record in records]
    batch.skipped["workouts without a possible start and end"] += workouts.count(None)
    distinct = {(each.start, each.activity): each for each in workouts if each}
    batch.workouts = [distinct[key] for key in sorted(distinct)]
    batch.counts["workouts"] = len(batch.workouts)


def _workout(record: Record, stamps: Stamps) -> Workout | None:
    start, end = stamps.moment(record.get("start")), stamps.moment(record.get("end"))
    if not (start and end):
        return None
    elapsed = end.astimezone(UTC) - start.astimezone(UTC)
    if not timedelta() <= elapsed <= LONGEST_WORKOUT:
        return None
    duration = number_in(record.get("duration")) or 0
    mean_hr, max_hr = _heart_rates(record)
    return Workout(
        day=start.date(),
        start=start.astimezone(UTC),
        end=end.astimezone(UTC),
        activity=activity_named(text_in(record.get("name"))),
        # It leaves out pauses. The CSV's start and end have no seconds.
        duration_s=(
            duration if 0 < duration <= elapsed.total_seconds() + 60 else elapsed.total_seconds()
        ),
        energy_kcal=_energy(record),
        distance_km=_amount(record.get("distance"), "cycling_distance"),
        mean_hr=mean_hr,
        max_hr=max_hr,
    )


def _energy(record: Record) -> float | None:
    """`activeEnergy` was the total, and is now a list of its parts."""
    total = _amount(record.get("activeEnergyBurned") or record.get("activeEnergy"), "active_energy")
    return total or sum(_amounts(record.get("activeEnergy"), "active_energy")) or None


def _heart_rates(record: Record) -> tuple[float | None, float | None]:
    summary = record.get("heartRate")
    summary = summary if isinstance(summary, dict) else {}
    mean = _amount(record.get("avgHeartRate") or summary.get("avg"), "heart_rate")
    highest = _amount(record.get("maxHeartRate") or summary.get("max"), "heart_rate")
    if mean and highest:
        return mean, highest
    means, highs = (_amounts(record.get("heartRateData"), "heart_rate", f) for f in ("Avg", "Max"))
    return (
        mean or (sum(means) / len(means) if means else None),
        highest or max(highs, default=None),
    )


def _amounts(points: object, like: str, field: str = "qty") -> list[float]:
    return [amount for point in records_in(points) if (amount := _amount(point, like, field))]


def _amount(quantity: object, like: str, field: str = "qty") -> float | None:
    """In the unit, and within the bounds, of the metric named. Zero means "does not apply"."""
    if not isinstance(quantity, dict):
        return None
    metric, number = CATALOG[like], number_in(quantity.get(field, quantity.get("qty")))
    with suppress(UnknownUnitError):
        amount = convert(number or 0.0, unit_in(quantity.get("units")), metric.unit)
        if amount and metric.possible[0] <= amount <= metric.possible[1]:
            return amount
    return None

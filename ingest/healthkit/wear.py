"""Which days the watch was worn for long enough that its totals count."""

from bisect import bisect_left
from collections.abc import Mapping
from datetime import date, timedelta
from statistics import median

from healthqa.domain.metrics import Metric, Reduction
from ingest.batch import Batch, Daily

ALL_DAY_WEAR_HOURS = 12  # The usual day of someone who wears it all day is at least this long.
ENOUGH_WEAR_HOURS = 10
HABIT_DAYS = 14  # The usual wear is that of this many worn days either side, since habits change.
GIVEN_UP_DAYS = 30  # After this long unworn, the phone's own estimates count again.

Hours = Mapping[date, float]


def unworn_days(
    watch: Hours, stood: Hours, other_wearables: Hours, last_day: date | None
) -> set[date]:
    """Days of a watch wearer with no wear, or for an all-day wearer under half the usual.

    The last day is not over, so any wear is enough for it.
    """
    days = sorted(watch)
    hours = [watch[day] for day in days]

    def enough(day: date) -> float:
        place = bisect_left(days, day)
        usual = median(hours[max(place - HABIT_DAYS, 0) : place + HABIT_DAYS + 1] or [0])
        return min(usual / 2, ENOUGH_WEAR_HOURS) if usual >= ALL_DAY_WEAR_HOURS else 1

    def long_enough(by_day: Hours) -> set[date]:
        return {
            day
            for day, count in by_day.items()
            if count >= ENOUGH_WEAR_HOURS or count >= enough(day)
        }

    worn = long_enough(watch) | long_enough(stood) | (watch.keys() & {last_day})
    breaks = {day + timedelta(1) for day in worn} - worn
    off = {day + timedelta(later) for day in breaks for later in range(GIVEN_UP_DAYS)}
    return (off | watch.keys()) - worn - long_enough(other_wearables)


def needs_wear(metric: Metric) -> bool:
    return metric.from_watch and metric.reduction is Reduction.SUM


def observe_worn_days(
    batch: Batch, metric: Metric, days: Mapping[date, Daily], unworn: set[date]
) -> None:
    """A watch put on only for a run still has that day's exercise."""
    gaps = unworn.intersection(days) if needs_wear(metric) else set()
    if metric.name == "exercise_time":
        gaps = {day for day in gaps if not days[day].value}
    batch.skipped["totals from days when the watch was hardly worn"] += len(gaps)
    batch.observe_all(metric, {day: days[day] for day in days if day not in gaps} if gaps else days)

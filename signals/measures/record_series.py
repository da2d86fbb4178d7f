"""The daily numbers that some health records have. A word, such as a test's result, has none."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from healthqa.domain.health_records import DOSE_PREFIX, MOOD, HealthRecord
from healthqa.domain.history import History
from healthqa.domain.labs import LAB_PREFIX
from healthqa.domain.metrics import Metric, Reduction
from healthqa.domain.series import Series
from signals.measures.cycles import LONGEST_PAUSE_IN_PERIOD, cycles

CYCLE_LENGTH, PERIOD_LENGTH = "cycle_length", "period_length"
_CYCLE_METRICS = {
    CYCLE_LENGTH: Metric(CYCLE_LENGTH, "Cycle length", "days", Reduction.MEAN),
    PERIOD_LENGTH: Metric(PERIOD_LENGTH, "Period length", "days", Reduction.MEAN),
}


def record_series(history: History, name: str) -> tuple[Metric, Series] | None:
    """A cycle is dated by its first day. A lab's series is in the unit of its latest result."""
    if metric := _CYCLE_METRICS.get(name):
        return metric, Series.of(_lengths(history, name))
    records = history.records(name)
    if name == MOOD:
        metric = Metric(name, "Mood, from -1 (unpleasant) to 1 (pleasant)", "count", Reduction.MEAN)
        return metric, _daily_means(records)
    if records and name.startswith(DOSE_PREFIX):
        taken: dict[date, float] = defaultdict(float)
        for each in records:
            if each.word in ("taken", "skipped"):
                taken[each.day] += each.word == "taken"
        label = f"Doses of {records[-1].label} taken"
        return Metric(name, label, "count", Reduction.SUM), Series.of(taken)
    if name.startswith(LAB_PREFIX) and (exact := [each for each in records if is_exact(each)]):
        unit = exact[-1].unit
        same = [each for each in exact if each.unit.lower() == unit.lower()]
        return Metric(name, exact[-1].label, unit, Reduction.MEAN), _daily_means(same)
    return None


def _lengths(history: History, name: str) -> dict[date, float]:
    """The current cycle has no length yet, but its period does once later days have been seen."""
    whole = [each for each in cycles(history) if each.length]
    if name == CYCLE_LENGTH:
        return {each.start: each.length or 0 for each in whole}
    seen = steps.last_day if (steps := history.series("steps")) else history.yesterday
    for each in cycles(history)[-1:]:
        if (seen - each.start).days >= each.period_days + LONGEST_PAUSE_IN_PERIOD:
            whole.append(each)
    return {each.start: each.period_days for each in whole}


def is_exact(result: HealthRecord) -> bool:
    """A number, and not a bound such as "< 0.5"."""
    return result.value is not None and not result.word


def against_range(result: HealthRecord) -> str:
    """Where a lab result lies in the laboratory's own range. Empty where that cannot be told."""
    value, low, high = result.value, result.low, result.high
    if value is None or (low is None and high is None):
        return ""
    if result.word.startswith("<"):
        if low is not None and low > 0:
            return "below range" if value <= low else ""
        return "in range" if high is not None and value <= high else ""
    if result.word.startswith(">"):
        if high is not None:
            return "above range" if value >= high else ""
        return "in range" if low is not None and value >= low else ""
    if low is not None and value < low:
        return "below range"
    return "above range" if high is not None and value > high else "in range"


def _daily_means(records: Iterable[HealthRecord]) -> Series:
    by_day: dict[date, list[float]] = defaultdict(list)
    for each in records:
        by_day[each.day].append(each.value or 0)
    return Series.of({day: sum(values) / len(values) for day, values in by_day.items()})

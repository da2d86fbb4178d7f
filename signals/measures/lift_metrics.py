"""One lift's days as a metric, such as the squat's estimated 1RM or its volume."""

from collections.abc import Callable
from datetime import date
from statistics import fmean

from healthqa.domain.history import History
from healthqa.domain.metrics import Metric, Reduction
from healthqa.domain.series import Series
from healthqa.domain.text import clipped
from healthqa.domain.window import Window
from signals.measures.daily import DailyMetric
from signals.measures.strength import LiftSeries, Performance
from signals.measures.strength_trend import rpe_a_day
from signals.measures.training_days import SessionKind, covered_days, summed_by_day


def top_loads(series: LiftSeries) -> Series:
    loads = [(each.best.load_kg or 0, each.day) for each in series.performances if each.best]
    return Series.of({day: load for load, day in sorted(loads)})


_LEVELS: dict[str, tuple[str, str, Callable[[LiftSeries], Series]]] = {
    "1rm": ("Estimated 1RM", "kg", lambda series: series.estimated_maxes),
    "rpe": ("Mean RPE", "RPE", rpe_a_day),
    "load": ("Heaviest load", "kg", top_loads),
}
_SUMS: dict[str, tuple[str, str, Callable[[Performance], float]]] = {
    "volume": ("Volume", "kg", lambda each: each.volume_kg),
    "sets": ("Sets", "sets", lambda each: each.done - each.without_reps),
    "reps": ("Reps", "reps", lambda each: each.reps),
}


def lift_metric(history: History, name: str, tiers: list[LiftSeries], field: str) -> DailyMetric:
    """A sum is over all the tiers given. Heavy and light days have no mean, so a level is of the
    heaviest tier alone."""
    if field in _LEVELS:
        label, unit, level = _LEVELS[field]
        chosen = min(tiers, key=lambda each: (each.tier is None, each.tier), default=LiftSeries([]))
        what = {"1rm": "estimated 1RM", "rpe": "RPE"}.get(field, label.lower())
        described = (what, clipped(name), *filter(None, [chosen.tier if tiers else None]))
        name = chosen.label if tiers else name
        metric = Metric(f"{name} {field}", f"{label} of {name}", unit, Reduction.MEAN)
        return DailyMetric(history, metric, level(chosen).within, described_as=described)
    return lifts_metric(history, tiers[0].label if len(tiers) == 1 else name, tiers, field)


def lifts_metric(history: History, name: str, tiers: list[LiftSeries], field: str) -> DailyMetric:
    """One of the sums over any lifts, or the mean of their RPEs."""
    if field == "rpe":
        rated: dict[date, list[float]] = {}
        for day, rpe in (each for tier in tiers for each in rpe_a_day(tier).items()):
            rated.setdefault(day, []).append(rpe)
        means = Series.of({day: fmean(rpes) for day, rpes in rated.items()})
        metric = Metric(f"{name} rpe", f"Mean RPE of {name}", "RPE", Reduction.MEAN)
        return DailyMetric(history, metric, means.within)
    label, unit, amount = _SUMS[field]

    def summed(window: Window) -> Series:
        lifted = [each for tier in tiers for each in tier.performances if each.day in window]
        covered = covered_days(history, window, SessionKind.LOGGED)
        return summed_by_day([each.day for each in lifted], [*map(amount, lifted)], covered)

    metric = Metric(f"{name} {field}", f"{label} of {name}", unit, Reduction.SUM)
    return DailyMetric(history, metric, summed)

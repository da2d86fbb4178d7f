"""Any field of any activity's sessions as a daily metric, such as running pace."""

from dataclasses import replace
from functools import partial

from healthqa.domain.history import History
from healthqa.domain.metrics import Metric, Reduction
from healthqa.domain.series import NO_DAYS
from signals.measures.daily import DailyMetric
from signals.measures.running import RESTING_BPM, pace_at_heart_rate, usual_running_hr
from signals.measures.session_table import FIELDS, PACE, field_a_day


def activity_metric(history: History, activity: str | None, field: str) -> DailyMetric:
    """With no activity, it is of all training."""
    of = activity or "training"
    label = f"{of.replace('_', ' ').capitalize()} {FIELDS[field].label}"
    metric = replace(FIELDS[field], name=f"{of}_{field}", label=label, aliases=(), catalogued=False)
    return DailyMetric(
        history,
        metric,
        partial(field_a_day, history, activity=activity, field=field),
        history.units.elevation if field == "elevation" else "",
        is_of_sessions=True,
        activity=activity,
    )


def pace_at_heart_rate_metric(history: History, bpm: int | None = None) -> DailyMetric:
    """By default, at the heart rate of the person's usual run."""
    bpm = bpm or usual_running_hr(history) or 0
    metric = Metric(
        f"running_pace_at_{bpm}_bpm", f"Running pace at {bpm} bpm", PACE, Reduction.MEAN
    )
    if bpm <= RESTING_BPM:
        return DailyMetric(history, metric, lambda window: NO_DAYS)
    return DailyMetric(history, metric, partial(pace_at_heart_rate, history, bpm=bpm))

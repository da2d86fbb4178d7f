"""Says which days of a result's window have data, and which were left out."""

from collections.abc import Mapping
from datetime import date

import numpy as np

from healthqa.domain.catalog import FASTING
from healthqa.domain.history import History
from healthqa.domain.metrics import Group
from healthqa.domain.series import Series
from healthqa.domain.text import clipped
from healthqa.domain.window import Window
from healthqa.tools.tool import Result
from signals.measures.daily import DailyMetric, all_days, similar_with_data
from signals.measures.figures import Statistic, Subject
from signals.measures.training_days import SessionKind, sessions_a_day

LEFT_OUT_LISTED = 10
SIMILAR_LISTED = 3
_UNCOVERED = "What was trained on days that no export covers is unknown, so counts may be too low."


def count_of(name: str, window: Window | None = None, unit: str = "days") -> Subject:
    return Subject(name, unit, window, Statistic.COUNT)


def dates(window: Window, name: str = "days in the period") -> Result:
    return {
        "start": window.start,
        "end": window.end,
        "days": count_of(name, window)(window.days),
    }


def coverage(
    window: Window, days: int, left_out: Mapping[date, str], listed: int = LEFT_OUT_LISTED
) -> Result:
    """`days` have data. Left-out days are all counted, and the latest are listed."""
    by_reason: dict[str, list[date]] = {}
    for day in sorted(left_out):
        by_reason.setdefault(left_out[day], []).append(day)
    count = count_of("days left out", window)
    return dates(window) | {
        "days_with_data": count_of("days with data", window)(days),
        "left_out": [
            {"reason": reason, "count": count.of(reason)(len(own)), "days": own[-listed:]}
            for reason, own in by_reason.items()
        ],
    }


def metric_coverage(asked: DailyMetric, window: Window, listed: int = LEFT_OUT_LISTED) -> Result:
    days = len(asked.series(window))
    account = coverage(window, days, asked.left_out(window), listed)
    if days < window.days:
        account["has_data"] = _data_span(asked.series(all_days(asked.history)))
    if any(each.metric.group is Group.FOOD for each in asked.ingredients):
        account |= _fasts(asked.history, window)
    if not days and (similar := similar_with_data(asked, window)):
        account["similar_metrics_with_data"] = [clipped(name) for name in similar[:SIMILAR_LISTED]]
    return account


def _fasts(history: History, window: Window) -> Result:
    """A complete day has no calories only if the person said so. A fast may have a few."""
    eaten, marks = (history.series(name, window) for name in ("calories", FASTING))
    is_fast = (eaten.values == 0) | np.isin(eaten.days, marks.days[marks.values == 1])
    fasts = [day for day, _ in eaten[is_fast].items()]
    found = {
        "count": count_of("fasting days", window)(len(fasts)),
        "days": fasts[-LEFT_OUT_LISTED:],
        "meaning": "Marked as a fast or as a whole day, so these are no errors, and they count.",
    }
    return {"fasts": found} if fasts else {}


def training_coverage(history: History, window: Window, kind: SessionKind) -> Result:
    """A day has data when it has a session, or an export says that it had none."""
    known = len(sessions_a_day(history, window, kind))
    uncovered = count_of("days that no export covers", window)(window.days - known)
    account = coverage(window, known, {}) | {"days_no_export_covers": uncovered}
    if known < window.days:
        account["has_data"] = _data_span(sessions_a_day(history, all_days(history), kind))
        account["meaning"] = _UNCOVERED
    return account


def _data_span(whole: Series) -> str:
    """For a window that lacks data, so that the next call can ask for days that have some."""
    return f"from {whole.first_day} to {whole.last_day}" if whole else "on no complete day"

"""How far one set of days is from another."""

from datetime import timedelta

from healthqa.domain.series import Series
from healthqa.domain.window import Window
from healthqa.tools.results.parts import (
    CANNOT_TELL,
    direction,
    drop_empty,
    is_an_amount,
    percent_change,
)
from healthqa.tools.tool import Result
from signals.measures.baseline import new_watches
from signals.measures.comparison import MIN_COMPARED_DAYS
from signals.measures.daily import DailyMetric
from signals.measures.figures import Subject
from signals.measures.statistics import mean

AROUND_DAYS = 28


def difference_between(asked: DailyMetric, first: Series, second: Series, gap: Subject) -> Result:
    """Of their daily means. `gap` describes the first side minus the second."""
    found, gap = asked.difference(first, second), gap.mean
    result: Result = {**gap.with_ends(found), "change_pct": None}
    # Without an interval, a gap between weigh-ins would pass for a change.
    if found or (first and second and not asked.is_from_weigh_ins):
        result["value"] = gap(found or first.mean - second.mean)
        if is_an_amount(asked, first, second):
            result["change_pct"] = gap.percent(percent_change(first.mean, second.mean))
    too_few = min(len(first), len(second)) < MIN_COMPARED_DAYS
    needs = f"{MIN_COMPARED_DAYS} days with data on each side" if too_few else CANNOT_TELL
    status = direction(found, "higher", "lower", "no clear difference")
    return result | drop_empty(status=status, needs=None if found else needs)


def new_watch(asked: DailyMetric, window: Window) -> Result | None:
    """The step in a metric at the window's latest change of watch."""
    changes = asked.metric.from_watch and new_watches(asked.history, asked.metric.name, window)
    if not changes:
        return None
    day = changes[-1].day
    old, new = Window.ending_before(day, AROUND_DAYS), Window(day, day + timedelta(AROUND_DAYS - 1))

    def side(days: Window, which: str) -> Result:
        about, series = asked.subject.on(days).of(which), asked.series(days)
        return {"days": about.days_with_data(len(series)), "mean": about.mean(mean(series))}

    step = asked.subject.on(new).of("on the new watch").minus("the old watch")
    return {
        "day": day,
        "old_watch": side(old, "on the old watch"),
        "new_watch": side(new, "on the new watch"),
        "step": difference_between(asked, asked.series(new), asked.series(old), step),
        "meaning": "A change across this day may be the watch's, not the body's.",
    }

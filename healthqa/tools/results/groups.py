"""What a metric's weeks, months or weekdays show beside their means."""

from datetime import date
from heapq import nlargest, nsmallest
from itertools import pairwise, takewhile
from operator import itemgetter

import numpy as np

from healthqa.domain.series import Days, Series, days_in
from healthqa.domain.window import Window
from healthqa.phrases.conditions import Condition
from healthqa.phrases.periods import WEEKDAYS
from healthqa.tools.results.parts import is_an_amount, percent_change
from healthqa.tools.results.tables import DAY, LABEL, Columns, ResultTable
from healthqa.tools.tool import Result
from signals.measures.daily import DailyMetric
from signals.measures.figures import GAIN_OR_LOSS, Subject, percent
from signals.measures.statistics import Grouping, group_starts, group_window, on_days, weekdays
from signals.measures.weight import trend

GROUPS_LISTED = 12
NEAR_ITS_END_DAYS = 3  # An earlier weigh-in would add part of one week's change to the next.
_ALL_TIME = Window(date.min, date.max)


def group_figures(
    asked: DailyMetric, window: Window, where: Condition | None, group_by: str, top: int
) -> Result:
    series, about = asked.series(window), asked.subject.on(window)
    if group_by == "day" or not series:
        return {}
    if where:
        return {"met_by_group": _shares_met(series, about, window, where, group_by)}
    if group_by == "weekday":
        return {}
    if asked.is_weight:
        return _weight_by_group(asked, window, Grouping(group_by), top)
    changes = {} if asked.is_from_weigh_ins else _changes(asked, window, Grouping(group_by))
    ranges = _mean_range(asked, window, Grouping(group_by))
    return _across_groups(asked, series, about, group_by) | changes | ranges


def _mean_range(asked: DailyMetric, window: Window, grouping: Grouping) -> Result:
    """From a group's lowest to its highest, over the groups with two days or more."""
    series = asked.series(window)
    lows, highs = asked.extremes(window) if asked.is_read_singly else (series, series)
    _, firsts, sizes = np.unique(
        group_starts(series.days, grouping), return_index=True, return_counts=True
    )
    ranges = np.maximum.reduceat(highs.values, firsts) - np.minimum.reduceat(lows.values, firsts)
    if np.count_nonzero(sizes > 1) < 2:
        return {}
    about = asked.subject.on(window).range.of(f"within a {grouping}")
    return {f"mean_range_within_a_{grouping}": about.mean(ranges[sizes > 1].mean())}


def _shares_met(
    series: Series, about: Subject, window: Window, where: Condition, group_by: str
) -> ResultTable:
    """The highest share first."""

    def keys(days: Days) -> Days:
        own = on_days(series, days).days
        return weekdays(own) if group_by == "weekday" else group_starts(own, Grouping(group_by))

    met, judged, rows = keys(where.met), keys(np.union1d(where.met, where.unmet)), []
    for key, days in zip(
        *(each.tolist() for each in np.unique(judged, return_counts=True)), strict=True
    ):
        name = (
            WEEKDAYS[key]
            if group_by == "weekday"
            else group_window(key, Grouping(group_by), window)
        )
        count = int(np.count_nonzero(met == key))
        rows.append((name, count, days, percent(count, days)))
    days_met = about.of(where.describes).counting("days")
    columns: Columns = {
        "group": LABEL if group_by == "weekday" else DAY,
        "days_met": days_met,
        "days_judged": about.counting("days that could be judged"),
        "met_pct": days_met.percent,
    }
    return ResultTable(columns, nlargest(GROUPS_LISTED, rows, key=itemgetter(3, 2)), len(rows))


def _changes(asked: DailyMetric, window: Window, grouping: Grouping) -> Result:
    """Of the daily mean, between groups that follow each other. The latest first."""
    series, about = asked.series(window), asked.subject.on(window)
    has_percent = is_an_amount(asked, series)
    starts = np.unique(group_starts(series.days, grouping)).tolist()
    spans = [group_window(start, grouping, window) for start in starts]
    rows = []
    for before, after in takewhile(
        lambda pair: (pair[1].start - pair[0].end).days == 1, [*pairwise(spans)][::-1]
    ):
        old, new = series.within(before).mean, series.within(after).mean
        rows.append((after, new - old, percent_change(new, old) if has_percent else None))
    if not rows:
        return {}
    gap, way = about.mean.minus(f"the {grouping} before"), np.sign(rows[0][1])
    run = len([*takewhile(lambda row: np.sign(row[1]) == way, rows)])
    word = {1: "rising", -1: "falling"}.get(int(way), "unchanged")
    columns: Columns = {"group": DAY, "mean_change": gap, "change_pct": gap.percent}
    return {
        "changes": ResultTable(columns, rows[:GROUPS_LISTED], len(rows)),
        f"{word}_in_a_row": about.counting(
            f"{grouping}s in a row of {word} {about.name}", f"{grouping}s"
        )(run),
    }


def whole_groups(where: Condition, grouping: Grouping, about: Subject) -> Result:
    """For a condition on weeks or months. One that the window begins in counts whole."""
    met, unmet = (len(np.unique(group_starts(days, grouping))) for days in (where.met, where.unmet))
    count = about.of(where.describes).counting(f"{grouping}s", f"{grouping}s")
    starts = np.unique(group_starts(where.met, grouping))
    every = np.unique(group_starts(days_in(about.days), grouping)) if about.days else starts
    places = every.searchsorted(starts)
    runs = np.unique(places - np.arange(len(places)), return_counts=True)[1]
    return {
        "met": count(met),
        "judged": about.counting(f"{grouping}s that could be judged", f"{grouping}s")(met + unmet),
        "met_pct": count.percent(percent(met, met + unmet)),
        "longest_streak": count.of("longest streak")(runs.max(initial=0)),
    }


def _across_groups(asked: DailyMetric, series: Series, about: Subject, group_by: str) -> Result:
    """A total over a gap, or over part of a week, would count the missing days as zeros."""
    if not (asked.adds_up and series):
        return {}
    grouping = Grouping(group_by)
    starts = group_starts(series.days, grouping)
    totals = {
        days: float(series.within(days).values.sum())
        for days in (group_window(int(start), grouping, _ALL_TIME) for start in np.unique(starts))
        if len(series.within(days)) == days.days
    }
    if len(totals) < 2:
        return {}
    values, each = np.array([*totals.values()]), about.per(group_by).of(f"whole {group_by}s")
    found: Result = {
        "count": about.counting(f"whole {group_by}s", f"{group_by}s")(len(totals)),
        "mean": each.mean(values.mean()),
        "median": each.median(np.median(values)),
        "sd": each.sd(values.std(ddof=1)),
    }
    for name, subject, place in (
        ("min", each.min, values.argmin()),
        ("max", each.max, values.argmax()),
    ):
        days = [*totals][place]
        found |= {name: subject.on(days)(values[place]), f"{name}_start": days.start}
    return {f"totals_of_whole_{group_by}s": found}


def _weight_by_group(asked: DailyMetric, window: Window, grouping: Grouping, top: int) -> Result:
    """Ranks weeks or months by the trend's change from the end of the one before."""
    line = trend(asked.history, window)
    starts = group_starts(line.days, grouping)
    ends = np.flatnonzero(np.diff(starts, append=0))
    rows = [
        (Window(*map(date.fromordinal, (line.days[before] + 1, line.days[end]))), change)
        for before, end, change in zip(ends, ends[1:], np.diff(line.values[ends]), strict=False)
        if line.days[before] >= starts[end] - NEAR_ITS_END_DAYS
    ]
    change = asked.subject.named("trend weight").change(GAIN_OR_LOSS)
    columns: Columns = {"from": DAY, "trend_change": change}
    return {
        key: ResultTable(columns, pick(top, own, key=itemgetter(1)))
        for key, pick, sign in (("most_lost", nsmallest, -1), ("most_gained", nlargest, 1))
        if (own := [row for row in rows if sign * row[1] > 0])
    }

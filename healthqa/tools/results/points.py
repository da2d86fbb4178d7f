"""A metric's days or groups of days, in order and ranked."""

from dataclasses import replace
from heapq import nlargest, nsmallest
from operator import itemgetter
from typing import Any

from healthqa.domain.health_records import BLOOD_PRESSURE
from healthqa.domain.history import History
from healthqa.domain.series import Series
from healthqa.domain.window import Window
from healthqa.phrases.conditions import Condition
from healthqa.phrases.periods import WEEKDAYS
from healthqa.phrases.records import days_recorded
from healthqa.tools.results.coverage import LEFT_OUT_LISTED
from healthqa.tools.results.summaries import (
    extreme_samples,
)
from healthqa.tools.results.tables import DAY, LABEL, Columns, ResultTable
from healthqa.tools.tool import Result
from signals.measures.blood_pressure import HALVES
from signals.measures.daily import (
    DAILY_MEAN,
    DailyMetric,
    daily_metric,
)
from signals.measures.figures import Subject
from signals.measures.statistics import (
    Grouping,
    finest_grouping,
    on_days,
    weekdays,
)
from signals.measures.tables import by_period, daily_table, period_rows
from signals.measures.weight import trend

DAILY_POINTS, GROUPED_POINTS = 92, 54


def grouped_records(
    history: History, name: str, window: Window, where: Condition | None, group_by: str
) -> Result:
    """Both means of pressure in each group, or else how many of its days had such a record."""
    if name == BLOOD_PRESSURE:
        parts = {half: daily_metric(history, half) for half in HALVES}
    else:
        parts = {"days": days_recorded(history, name)}
    result: Result = {}
    for key, part in parts.items():
        series = on_days(part.series(window), where.met) if where else part.series(window)
        if group_by != "weekday":
            group_by = finest_grouping(series.days, GROUPED_POINTS, Grouping(group_by))
        about = part.subject.on(window).of(where.describes if where else None)
        columns, rows = _groups(part, series, about, window, group_by)
        if part.adds_up:
            columns = {"group": columns["group"], "days": about.counting(about.name)}
            rows = [(row[0], row[-1]) for row in rows]
        result |= {"grouped_by": group_by, f"{key}_by_group": ResultTable(columns, rows[::-1])}
    return result


def ranked(
    asked: DailyMetric,
    series: Series,
    about: Subject,
    window: Window,
    group_by: str,
    top: int | None,
) -> Result:
    """By daily mean. A group with under half the days of the fullest is too thin to rank."""
    if not series or (group_by == "day" and not top):
        return {}
    if group_by == "day":
        is_mean = asked.is_read_singly or bool(extreme_samples(asked, window))
        value: Columns = {"daily_mean": about.of(DAILY_MEAN)} if is_mean else {"value": about}
        columns: Columns = {"day": DAY, **value}
        rows: list[tuple[Any, ...]] = list(series.items())
    else:
        columns, rows = _groups(asked, series, about, window, group_by)
    result: Result = {}
    if "total" in columns:
        result["highest_total"] = ResultTable(columns, [max(rows, key=itemgetter(3))])
    if "mean" in columns:
        fullest = max(row[2] for row in rows)
        if thin := [row[0] for row in rows if 2 * row[2] < fullest]:
            names = [each.start if isinstance(each, Window) else each for each in thin]
            result["too_few_days_to_rank"] = names[-LEFT_OUT_LISTED:]
        rows = [row for row in rows if 2 * row[2] >= fullest]
    for key, pick in (("highest", nlargest), ("lowest", nsmallest)):
        result[key] = ResultTable(columns, pick(top or 1, rows, key=itemgetter(1)))
    return result


def points(
    asked: DailyMetric, series: Series, about: Subject, window: Window, group_by: str
) -> Result:
    """Daily while they are few, else the means of ever larger groups."""
    lines = {"points": (series, about)}
    is_every_day = about.qualifiers == asked.subject.qualifiers  # No condition chose them.
    if asked.is_weight and not asked.is_smoothed:
        line = on_days(trend(asked.history, window), series.days)
        lines["trend_points"] = line, replace(about, name="trend weight")
    if group_by == "day" and len(series) <= DAILY_POINTS:
        return {"grouped_by": group_by} | {
            key: [(day, subject.on(day)(value)) for day, value in each.items()]
            for key, (each, subject) in lines.items()
        }
    wanted = group_by
    if group_by != "weekday":
        group_by = finest_grouping(series.days, GROUPED_POINTS, Grouping(group_by))
    result: Result = {"grouped_by": group_by, "points_are": "daily means"}
    if group_by != wanted:
        result["regrouped"] = f"Too many to list by {wanted}. Use top, or a shorter window."
    for key, (each, subject) in lines.items():
        columns, rows = _groups(asked, each, subject, window, group_by)
        means = {name: columns[name] for name in ("group", "mean")}
        result[key] = ResultTable(means, [row[:2] for row in rows]).cells()
        rest = {name: column for name, column in columns.items() if name != "mean"}
        cells = [(row[0], *row[2:]) for row in rows]
        if group_by in ("month", "quarter", "year") and len(series) < window.days and is_every_day:
            rest["days_with_data_pct"] = subject.days_with_data.percent
            cells = [(*row, 100 * row[1] / row[0].days) for row in cells]
        result.setdefault("groups", ResultTable(rest, cells))
    return result


def _groups(
    asked: DailyMetric, series: Series, about: Subject, window: Window, group_by: str
) -> tuple[Columns, list[tuple[Any, ...]]]:
    """Each period or weekday with its mean, its days and, if the metric adds up, its total."""
    table, columns = (
        daily_table(value=series),
        {"mean": about.mean, "days_with_data": about.days_with_data},
    )
    statistics: list[Any] = ["mean", "count"]
    if asked.adds_up:
        columns["total"] = about.total
        statistics.append("sum")
    if asked.metric.name.endswith("_distance"):  # For "is my long run getting longer?".
        columns["highest_day"] = about.max
        statistics.append("max")
    if group_by == "weekday":
        found = table.groupby(weekdays(series.days))["value"].agg(statistics)
        rows = [(WEEKDAYS[weekday], *cells) for weekday, *cells in found.itertuples()]
        return {"group": LABEL, **columns}, rows
    found = by_period(table, Grouping(group_by))["value"].agg(statistics)
    return {"group": DAY, **columns}, period_rows(found, Grouping(group_by), window)

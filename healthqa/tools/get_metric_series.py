"""One metric's daily values and their statistics."""

from dataclasses import replace
from datetime import date
from heapq import nlargest, nsmallest
from operator import itemgetter
from typing import Any, Literal

import numpy as np
from pydantic import Field

from healthqa.domain.catalog import CLOCK
from healthqa.domain.health_records import BLOOD_PRESSURE, DOSE_PREFIX, MOOD
from healthqa.domain.history import History
from healthqa.domain.series import Series, Values, days_in
from healthqa.domain.window import Window
from healthqa.phrases.amounts import in_unit
from healthqa.phrases.conditions import CONDITIONS, Condition, days_where
from healthqa.phrases.metrics import is_formula, metric_named
from healthqa.phrases.periods import PERIODS, WEEKDAYS
from healthqa.phrases.records import days_recorded, record_named
from healthqa.tools.arguments.windows import MAX_LAG, WithUnit
from healthqa.tools.results.blood_pressure import times_of_day
from healthqa.tools.results.checks import checks
from healthqa.tools.results.coverage import LEFT_OUT_LISTED, metric_coverage
from healthqa.tools.results.differences import difference_between, new_watch
from healthqa.tools.results.groups import group_figures, whole_groups
from healthqa.tools.results.parts import (
    CANNOT_TELL,
    against_target,
    days_apart,
    direction,
    distribution,
    drop_empty,
    heading,
    on_days_with_any,
    per_week,
    span_of,
    streaks_of,
)
from healthqa.tools.results.records import records_result, time_in_range, window_of_latest
from healthqa.tools.results.tables import DAY, LABEL, Columns, ResultTable
from healthqa.tools.tool import Result, Tool, ToolError, Words
from signals.measures.blood_pressure import HALVES
from signals.measures.daily import (
    DAILY_MEAN,
    SINGLE_READING,
    DailyMetric,
    Timing,
    all_days,
    daily_metric,
)
from signals.measures.derived import DERIVED
from signals.measures.figures import Subject, percent
from signals.measures.record_series import record_series
from signals.measures.session_table import PACE
from signals.measures.statistics import (
    MIN_TREND_DAYS,
    Grouping,
    finest_grouping,
    mean,
    on_days,
    overall_change,
    summarise,
    weekdays,
)
from signals.measures.tables import by_period, daily_table, period_rows
from signals.measures.weight import trend

DEFAULT_DAYS = 30
DAILY_POINTS, GROUPED_POINTS = 92, 54
MOST_RANKED = 10
WEEKS_A_MONTH = 365.25 / 12 / 7
_DIRECTIONS = {PACE: ("slower", "faster"), CLOCK: ("later", "earlier")}
_DERIVED = ", ".join(DERIVED)


class SeriesArguments(WithUnit):
    metric: Words = Field(description="As the person says it")
    unit: Words | None = Field(None, description="Give results in this unit, e.g. min, kg, °F")
    where: Words | None = Field(
        None, description=f"Only such days: {CONDITIONS}. Join with and, or, not"
    )
    lag: int = Field(
        0,
        ge=-MAX_LAG,
        le=MAX_LAG,
        description="Test where this many days earlier: 1 for the day after a run, -1 for the day "
        "before. The day after a short night needs none",
    )
    group_by: Literal["day", "week", "month", "quarter", "year", "weekday"] = "day"
    last: int | None = Field(
        None, ge=1, le=1000, description="Only the latest so many days with data, however old"
    )
    top: int | None = Field(
        None,
        ge=1,
        le=MOST_RANKED,
        description="Also rank this many highest and lowest days or groups",
    )


def get_metric_series(history: History, given: SeriesArguments) -> Result:
    record = not is_formula(history, given.metric) and record_named(history, given.metric)
    if record and not (given.group_by != "day" and record_series(history, record)):
        return _records(history, record, given)
    asked = in_unit(metric_named(history, given.metric), given.unit)
    window = given.window(history, all_days(history) if given.last else DEFAULT_DAYS)
    if given.lag and not given.where:
        raise ToolError("lag moves the day on which where is tested. Give where, or drop lag.")
    where = days_where(history, given.where, window, given.lag, asked) if given.where else None
    series = on_days(asked.series(window), where.met) if where else asked.series(window)
    among_last = _among_last(asked, window, where, given.last) if where and given.last else {}
    if given.last and series:
        series = series[-given.last :]
        window = Window(series.first_day, series.last_day)
    about = asked.subject.on(window).of(where.describes if where else None)
    summary = _summary(asked, series, about)
    if not where:
        summary |= _samples(asked, window) | _over_logged_days(asked, series, window)
        summary |= times_of_day(asked, window) | time_in_range(asked, window)
        summary |= per_week(asked, series, about)
        summary |= _missing_days(series, window, about)
    result = {**heading(asked), "window": metric_coverage(asked, window)}
    if where:
        result["where"] = _where(asked, window, where) | among_last
    if given.where and where and where.precedes(asked) and "lag" not in given.model_fields_set:
        result |= _night_after(asked, window, days_where(history, given.where, window, 1, asked))
    if where and where.lag > 0 and where.is_of_nights and asked.timing is not Timing.NIGHT:
        result["nights"] = "A night has its morning's date. For the day right after it, drop lag."
    return {
        **result,
        "summary": summary,
        **drop_empty(
            trend=_trend(asked, series, about),
            new_watch=new_watch(asked, window),
            streaks=_streaks(series, window, where),
        ),
        **checks([asked, *(where.metrics if where else [])], window),
        **_ranked(asked, series, about, window, given),
        **group_figures(asked, window, where, given.group_by, given.top or 1),
        **_points(asked, series, about, window, given.group_by),
    }


def _records(history: History, name: str, given: SeriesArguments) -> Result:
    """Tests and cycles are rare, so by default they are of all time."""
    is_frequent = name in (BLOOD_PRESSURE, MOOD) or name.startswith(DOSE_PREFIX)
    window = given.window(
        history, DEFAULT_DAYS if is_frequent and not given.last else all_days(history)
    )
    if given.last:
        window = window_of_latest(history, name, window, given.last)
    where = days_where(history, given.where, window, given.lag) if given.where else None
    result = records_result(history, name, window, where)
    if given.group_by != "day" and "notice" not in result:
        result |= _grouped_records(history, name, window, where, given.group_by)
    if given.unit or given.top:
        result["not_applied"] = "unit and top: readings are listed as they were recorded."
    return result


def _grouped_records(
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


def _summary(asked: DailyMetric, series: Series, about: Subject) -> Result:
    summary: Result = {"days": about.days_with_data(len(series))}
    for name, figure in asked.summary(series, about).items():
        summary[name] = figure
        if name in ("min", "max", "latest") and figure and figure.days:
            summary[f"{name}_day"] = figure.days.start
        if figure and (kinds := {DAILY_MEAN, SINGLE_READING}.intersection(figure.qualifiers)):
            summary[f"{name}_is"] = f"a {kinds.pop()}"
    if series:
        ago = about.on(series.last_day).counting("days ago")
        summary["first_day"] = series.first_day
        summary["latest_days_ago"] = ago((asked.history.today - series.last_day).days)
    if len(series) > 1 and not asked.is_from_weigh_ins:  # Two weigh-ins differ mostly by water.
        values, change = series.values, about.on(span_of(series)).of("first day to latest").change()
        summary |= {
            "first": about.on(series.first_day)(values[0]),
            "latest_minus_first": change(values[-1] - values[0]),
            "range": about.range(np.ptp(_ends(asked, series))),
        }
    if asked.weights and series:
        weights = on_days(asked.weights(Window(series.first_day, series.last_day)), series.days)
        overall = np.average(series.values, weights=weights.values)
        summary["of_the_totals"] = about.of("from the totals")(float(overall))
    summary |= on_days_with_any(asked, series, about)
    return summary | distribution(series.values, about) | against_target(asked, series, about)


def _missing_days(series: Series, window: Window, about: Subject) -> Result:
    missing = np.setdiff1d(days_in(window), series.days)
    if not len(missing):
        return {}
    count = about.counting(f"days with no {about.name} recorded")
    return {
        "days_without_data": count(len(missing)),
        "latest_without_data": [*map(date.fromordinal, missing[-LEFT_OUT_LISTED:])],
    }


def _ends(asked: DailyMetric, series: Series) -> Values:
    """The values that its lowest and highest are taken from."""
    if not asked.is_read_singly:
        return series.values
    extremes = asked.extremes(Window(series.first_day, series.last_day))
    return np.concatenate([on_days(each, series.days).values for each in extremes])


def _night_after(asked: DailyMetric, window: Window, after: Condition) -> Result:
    """A night is dated by its morning, so it came before what was done on its day."""
    whole, about = asked.series(window), asked.subject.on(window)
    met, unmet = on_days(whole, after.met), on_days(whole, after.unmet)
    nights = about.of(f"the night after {after.text.replace('_', ' ')}")
    return {
        "nights": "summary is of the night BEFORE each such day. night_after shows their effect.",
        "night_after": {
            "days": nights.days_with_data(len(met)),
            "mean": nights.mean(mean(met)),
            "other_nights_mean": about.of("the night after other days").mean(mean(unmet)),
            **{
                name: figure
                for name, figure in asked.summary(met, nights).items()
                if name not in ("mean", "latest")
            },
            "minus_other_nights": difference_between(
                asked, met, unmet, nights.minus("other nights")
            ),
        },
    }


def _ranked(
    asked: DailyMetric, series: Series, about: Subject, window: Window, given: SeriesArguments
) -> Result:
    """By daily mean. A group with under half the days of the fullest is too thin to rank."""
    if not series or (given.group_by == "day" and not given.top):
        return {}
    if given.group_by == "day":
        is_mean = asked.is_read_singly or bool(_samples(asked, window))
        value: Columns = {"daily_mean": about.of(DAILY_MEAN)} if is_mean else {"value": about}
        columns: Columns = {"day": DAY, **value}
        rows: list[tuple[Any, ...]] = list(series.items())
    else:
        columns, rows = _groups(asked, series, about, window, given.group_by)
    result = {}
    if "total" in columns:
        result["highest_total"] = ResultTable(columns, [max(rows, key=itemgetter(3))])
    if "mean" in columns:
        fullest = max(row[2] for row in rows)
        rows = [row for row in rows if 2 * row[2] >= fullest]
    for key, pick in (("highest", nlargest), ("lowest", nsmallest)):
        result[key] = ResultTable(columns, pick(given.top or 1, rows, key=itemgetter(1)))
    return result


def _samples(asked: DailyMetric, window: Window) -> Result:
    """A day's mean heart rate says nothing of how high it went."""
    if asked.adds_up or asked.is_weight:
        return {}
    lows, highs = map(summarise, asked.history.extremes(asked.metric.name, window))
    if not lows or not highs:
        return {}
    sample = asked.subject.of("single reading")
    return {
        "lowest_sample": sample.min.on(lows.min_day)(lows.min),
        "lowest_sample_day": lows.min_day,
        "highest_sample": sample.max.on(highs.max_day)(highs.max),
        "highest_sample_day": highs.max_day,
    }


def _over_logged_days(asked: DailyMetric, series: Series, window: Window) -> Result:
    """A day whose foods do not list a nutrient may have had none, or an unknown amount."""
    if not (asked.is_minor_nutrient and series):
        return {}
    blank = len(np.setdiff1d(asked.history.series("calories", window).days, series.days))
    if not blank:
        return {}
    about, total = asked.subject.on(window), float(series.values.sum())
    return {
        "logged_days_that_list_none": about.counting(f"logged days with no {about.name}")(blank),
        "mean_with_those_as_zero": about.of("over all logged days").mean(
            total / (len(series) + blank)
        ),
    }


def _where(asked: DailyMetric, window: Window, where: Condition) -> Result:
    whole, about = asked.series(window), asked.subject.on(window)
    met, unmet = on_days(whole, where.met), on_days(whole, where.unmet)
    judged, days_met = len(met) + len(unmet), about.of(where.describes).counting("days")
    gap = about.of(where.describes).minus("the other days")
    share = (
        percent(met.values.sum(), met.values.sum() + unmet.values.sum()) if asked.adds_up else None
    )
    # Days picked by a metric's own size differ from the rest by construction.
    circular = asked.metric in [each.metric for each in where.metrics]
    return {
        "condition": where.text,
        "lag_days": Subject("lag", "days")(where.lag),
        "days_met": days_met(len(met)),
        "days_judged": about.counting("days that could be judged")(judged),
        "met_pct": days_met.percent(percent(len(met), judged)),
        "other_days": about.of(where.describes_unmet).counting("days")(len(unmet)),
        "other_days_mean": about.of(where.describes_unmet).mean(mean(unmet)),
        **days_apart(met.days, np.union1d(met.days, unmet.days), days_met, "days"),
        **drop_empty(
            limits=list(where.limits),
            each_condition=_each_condition(where, met, unmet, about),
            **(
                {f"{where.grouping}s": whole_groups(where, where.grouping, about)}
                if where.grouping
                else {}
            ),
            share_of_total_pct=about.of(where.describes).percent(share),
            needs=None if judged else "days with data on this metric and on all that is tested",
        ),
        **({} if circular else {"minus_other_days": difference_between(asked, met, unmet, gap)}),
    }


def _each_condition(where: Condition, met: Series, unmet: Series, about: Subject) -> list[Result]:
    """For "of the days when I ran, on what share did I also sleep well?"."""
    judged, found = np.union1d(met.days, unmet.days), []
    for clause in where.clauses:
        days, own = len(np.intersect1d(judged, clause.met)), about.of(clause.describes)
        share = own.counting(f"days {where.describes}").percent
        found.append(
            {
                "condition": clause.text,
                "days_met": own.counting("days")(days),
                "of_those_all_met_pct": share(percent(len(met), days)),
            }
        )
    return found


def _among_last(asked: DailyMetric, window: Window, where: Condition, last: int) -> Result:
    """For "how many of my last 20 nights", since the summary is of the last 20 that match."""
    judged = on_days(asked.series(window), np.union1d(where.met, where.unmet))[-last:]
    met, about = len(on_days(judged, where.met)), asked.subject.on(span_of(judged))
    days_met = about.of(where.describes).counting("days")
    return {
        f"of_the_last_{len(judged)}_days": {
            "days_met": days_met(met),
            "met_pct": days_met.percent(percent(met, len(judged))),
        }
    }


def _trend(asked: DailyMetric, series: Series, about: Subject) -> Result | None:
    """Weight has a rate of its own, which stands beside every weigh-in."""
    if asked.is_weight or asked.metric.name == "bmi" or len(series) < MIN_TREND_DAYS:
        return None
    found, change = overall_change(series), about.on(span_of(series)).change()
    if found is None:
        return {"direction": "unknown", "needs": CANNOT_TELL}
    weeks = (series.last_day - series.first_day).days / 7
    up, down = _DIRECTIONS.get(asked.metric.unit, ("rising", "falling"))
    return {
        "direction": direction(found, up, down, "no clear change"),
        "first_to_last_day": change.with_ends(found, "change"),
        "per_week": change.per("week")(found.scaled(1 / weeks)),
        **(
            {"per_month": change.per("month")(found.scaled(WEEKS_A_MONTH / weeks))}
            if weeks >= 8
            else {}
        ),
    }


def _streaks(series: Series, window: Window, where: Condition | None) -> Result | None:
    of = "days met" if where else "days with data"
    found = streaks_of(series.days, window, f"days {where.describes}" if where else of)
    return found and {"of": of, **found}


def _points(
    asked: DailyMetric, series: Series, about: Subject, window: Window, group_by: str
) -> Result:
    """Daily while they are few, else the means of ever larger groups."""
    lines = {"points": (series, about)}
    if asked.is_weight:
        line = on_days(trend(asked.history, window), series.days)
        lines["trend_points"] = line, replace(about, name="trend weight")
    if group_by == "day" and len(series) <= DAILY_POINTS:
        return {"grouped_by": group_by} | {
            key: [(day, subject.on(day)(value)) for day, value in each.items()]
            for key, (each, subject) in lines.items()
        }
    if group_by != "weekday":
        group_by = finest_grouping(series.days, GROUPED_POINTS, Grouping(group_by))
    result: Result = {"grouped_by": group_by, "points_are": "daily means"}
    for key, (each, subject) in lines.items():
        columns, rows = _groups(asked, each, subject, window, group_by)
        means = {name: columns[name] for name in ("group", "mean")}
        result[key] = ResultTable(means, [row[:2] for row in rows]).cells()
        rest = {name: column for name, column in columns.items() if name != "mean"}
        result.setdefault("groups", ResultTable(rest, [(row[0], *row[2:]) for row in rows]))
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
    if group_by == "weekday":
        found = table.groupby(weekdays(series.days))["value"].agg(statistics)
        rows = [(WEEKDAYS[weekday], *cells) for weekday, *cells in found.itertuples()]
        return {"group": LABEL, **columns}, rows
    found = by_period(table, Grouping(group_by))["value"].agg(statistics)
    return {"group": DAY, **columns}, period_rows(found, Grouping(group_by), window)


TOOL = Tool(
    "get_metric_series",
    "One metric by day, with its mean, median, spread, percentiles, extremes, total, weekly "
    "average, target, trend and streaks. With where: how many and what percent of days match, "
    'these statistics for those days, and how they differ from the rest. Example: {"metric": '
    '"deep sleep", "unit": "min", "days": 14, "where": "ran and not ill"}. For the percent '
    "of days over a limit, test the metric itself and read where.met_pct. For the best week "
    "or weekday, use group_by. Metrics include everything stored and: any activity's "
    "duration, distance, pace, energy, elevation, steps, heart rate, count or start time "
    '("running pace", '
    '"yoga duration"); "deep sleep percent"; '
    '"squat 1rm" (or rpe, load, volume, sets, reps); "chest sets"; bmi; '
    f"{_DERIVED}; time to fall asleep; active, fat burn, cardio or peak zone minutes; "
    '"leg volume", "total reps"; and formulas: "deep sleep - rem", "steps - average", '
    '"deep / rem", "run calories per km", "7-day average steps", "daily change in hrv", '
    '"morning systolic", "squat 1rm + bench 1rm", "dinner protein", "caffeine after 14:00". '
    "These are listed as readings: blood pressure, a lab test or labs, cycle (with the next "
    "period), ecg, heart notices, a symptom or home test, mood, medications. "
    f"Sleep is dated by the morning it ends. Default {DEFAULT_DAYS} days. For "
    "every tool: the window is days (ending yesterday), or start and end, or a period: "
    f"{PERIODS}, or a note (during_my_trip, since_the_medication). Weeks start on Monday. A "
    "gap is not a zero: say so when days_with_data is well below days. low and high are 95% "
    "intervals, and unknown means that the data cannot tell. Never do arithmetic or convert "
    "units or dates yourself: call again for the figure.",
    SeriesArguments,
    get_metric_series,
)

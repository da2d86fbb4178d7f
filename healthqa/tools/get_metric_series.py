"""One metric's daily values and their statistics."""

from typing import Literal

from pydantic import Field

from healthqa.domain.health_records import BLOOD_PRESSURE, DOSE_PREFIX, MOOD
from healthqa.domain.history import History
from healthqa.domain.series import Series
from healthqa.domain.window import Window
from healthqa.phrases.amounts import in_unit
from healthqa.phrases.conditions import CONDITIONS, Condition, days_where
from healthqa.phrases.metrics import NOT_THE_TREND, is_formula, metric_to_summarise
from healthqa.phrases.periods import PERIODS
from healthqa.phrases.records import record_named
from healthqa.tools.arguments.windows import MAX_LAG, WithUnit
from healthqa.tools.results.blood_pressure import times_of_day
from healthqa.tools.results.checks import checks
from healthqa.tools.results.coverage import metric_coverage
from healthqa.tools.results.differences import new_watch
from healthqa.tools.results.goals import goal_result, rest_of_period
from healthqa.tools.results.groups import group_figures
from healthqa.tools.results.matching_days import days_matching, matching_among_last, night_after
from healthqa.tools.results.parts import (
    drop_empty,
    heading,
    per_week,
    streaks_of,
)
from healthqa.tools.results.points import grouped_records, points, ranked
from healthqa.tools.results.records import records_result, time_in_range, window_of_latest
from healthqa.tools.results.summaries import (
    extreme_samples,
    missing_days,
    over_logged_days,
    series_summary,
    series_trend,
)
from healthqa.tools.tool import Result, Tool, ToolError, Words
from signals.measures.daily import (
    Timing,
    all_days,
)
from signals.measures.derived import DERIVED
from signals.measures.record_series import record_series
from signals.measures.statistics import (
    on_days,
)

DEFAULT_DAYS = 30
GOAL_TREND_DAYS = 84
MOST_RANKED = 24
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
    goal: Words | None = Field(
        None,
        description='A total ("1500 km") or "average 10000" for this_week, this_month or '
        "this_year: what is left, and needed a day and week. Or a level, such as a 1rm: when the "
        "trend would reach it",
    )


def get_metric_series(history: History, given: SeriesArguments) -> Result:
    record = not is_formula(history, given.metric) and record_named(history, given.metric)
    if record and not (given.group_by != "day" and record_series(history, record)):
        return _records(history, record, given)
    asked = in_unit(metric_to_summarise(history, given.metric), given.unit)
    asked = asked.as_trend() if asked.read_as == NOT_THE_TREND else asked
    days = GOAL_TREND_DAYS if given.goal and not asked.adds_up else DEFAULT_DAYS
    window = given.window(history, all_days(history) if given.last else days)
    if given.goal and (given.where or given.last):
        raise ToolError("A goal is for all the days of a period. Drop where and last.")
    if given.lag and not given.where:
        raise ToolError("lag moves the day on which where is tested. Give where, or drop lag.")
    where = days_where(history, given.where, window, given.lag, asked) if given.where else None
    series = on_days(asked.series(window), where.met) if where else asked.series(window)
    among_last = (
        matching_among_last(asked, window, where, given.last) if where and given.last else {}
    )
    if given.last and series:
        series = series[-given.last :]
        window = Window(series.first_day, series.last_day)
    about = asked.subject.on(window).of(where.describes if where else None)
    summary = series_summary(asked, series, about)
    if not where:
        summary |= extreme_samples(asked, window) | over_logged_days(asked, series, window)
        summary |= times_of_day(asked, window) | time_in_range(asked, window)
        summary |= per_week(asked, series, about)
        summary |= missing_days(series, window, about)
    end = given.last_day(history, window)
    result = {**heading(asked), "window": metric_coverage(asked, window)}
    if where:
        result["where"] = days_matching(asked, window, where) | among_last
    if given.where and where and where.precedes(asked) and "lag" not in given.model_fields_set:
        result |= night_after(asked, window, days_where(history, given.where, window, 1, asked))
    if where and where.lag > 0 and where.is_of_nights and asked.timing is not Timing.NIGHT:
        result["nights"] = "A night has its morning's date. For the day right after it, drop lag."
    is_unfiltered = not (where or given.last)
    return {
        **result,
        "summary": summary,
        **drop_empty(
            goal=given.goal and goal_result(asked, given.goal, window, end),
            whole_period=rest_of_period(asked, series, window, end) if is_unfiltered else None,
            trend=series_trend(asked, series, about),
            new_watch=new_watch(asked, window),
            streaks=_streaks(series, window, where),
        ),
        **checks([asked, *(where.metrics if where else [])], window),
        **ranked(asked, series, about, window, given.group_by, given.top),
        **group_figures(asked, window, where, given.group_by, given.top or 1),
        **points(asked, series, about, window, given.group_by),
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
        result |= grouped_records(history, name, window, where, given.group_by)
    if given.unit or given.top or given.goal:
        result["not_applied"] = "unit, top and goal: readings are listed as they were recorded."
    return result


def _streaks(series: Series, window: Window, where: Condition | None) -> Result | None:
    of = "days met" if where else "days with data"
    found = streaks_of(series.days, window, f"days {where.describes}" if where else of)
    return found and {"of": of, **found}


TOOL = Tool(
    "get_metric_series",
    "One metric by day, with its mean, median, spread, percentiles, extremes, total, weekly "
    "average, target, trend and streaks. With where: how many and what percent of days match, "
    'these statistics for those days, and how they differ from the rest. Example: {"metric": '
    '"deep sleep", "unit": "min", "days": 14, "where": "ran and not ill"}. For the percent '
    "of days over a limit, test the metric itself and read where.met_pct. For how long "
    'recovery takes, read night_by_night: {"metric": "hrv", "where": "ran > 10 km", "days": 365}. '
    "For the best week or weekday, use group_by. "
    "Metrics include everything stored and: any activity's "
    "duration, distance, pace, energy, elevation, steps, heart rate, count or start time "
    '("running pace", '
    '"yoga duration"); "deep sleep percent"; '
    '"squat 1rm" (or rpe, load, volume, sets, reps); "chest sets"; bmi; '
    f"{_DERIVED}; time to fall asleep; active, fat burn, cardio or peak zone minutes; "
    '"leg volume", "total reps"; and formulas: "deep sleep - rem", "steps - average", '
    '"calories - target", "protein as percent of target", "session change in squat load", '
    '"weigh-in - trend weight" (in a formula or where, plain weight is the trend), '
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

"""The weight trend, its rate, and when it would reach a goal."""

from dataclasses import replace
from datetime import date

import numpy as np
from pydantic import Field

from healthqa.domain.history import History
from healthqa.domain.series import Series
from healthqa.domain.window import Window
from healthqa.phrases.amounts import goal_kg
from healthqa.phrases.periods import coming_day
from healthqa.tools.arguments.windows import WithUnit
from healthqa.tools.results.checks import too_short, trend_check
from healthqa.tools.results.coverage import metric_coverage
from healthqa.tools.results.parts import WEEKS_A_MONTH, direction, drop_empty
from healthqa.tools.results.tables import DAY, Columns, ResultTable
from healthqa.tools.results.weight import (
    beside_trend,
    by_phase,
    dated_rate,
    trend_and_noise,
    weekly_change,
    weekly_rate,
    weight_change,
)
from healthqa.tools.tool import Result, Tool, Words
from signals.measures.daily import daily_metric
from signals.measures.figures import GAIN_OR_LOSS, Figure, Subject
from signals.measures.rate import Rate, rate_needs, recent_rate, recent_window, weight_rate
from signals.measures.statistics import finest_grouping, group_starts, on_days
from signals.measures.weight import noise_band, trend, weigh_ins
from signals.measures.weight_change import weight_subject
from signals.measures.weight_goal import arrival, projected

TREND_POINTS = 45
SET_ASIDE_LISTED = 10


class WeightArguments(WithUnit):
    goal_weight: Words | None = Field(None, description='e.g. "180 lb". Default: the set goal')
    by: Words | None = Field(None, description='Project to this day: a date, "8 weeks", "june"')


def get_weight_trend(history: History, given: WeightArguments) -> Result:
    weight, window = daily_metric(history, "weight"), given.window(history, recent_window(history))
    kept, set_aside = weigh_ins(history, window)
    line, rate = trend(history, window), weight_rate(history, window)
    return {
        "unit": weight.unit,
        "window": metric_coverage(weight, window),
        **trend_and_noise(history, window),
        "rate": rate and _rate(history, rate),
        "trend_change": weight_change(history, window),
        **drop_empty(
            needs=too_short(window) or rate_needs(history, window),
            last_weigh_in=_last_weigh_in(history, kept, line),
            set_aside=_set_aside(history, set_aside, line),
            by_phase=by_phase(history, window),
            goal=_goal(history, given.goal_weight, window),
            projection=given.by and _projection(history, coming_day(history.today, given.by)),
        ),
        **(trend_check(history, window) if too_short(window) else {}),
        "points_are": "the trend",
        "points": _points(history, on_days(line, kept.days)),
    }


def _rate(history: History, rate: Rate) -> Result:
    share = replace(weekly_change(history).on(rate.window).percent, unit="% of body weight a week")
    return {
        **weekly_rate(history, rate),
        "per_month": weight_subject(history)
        .change(GAIN_OR_LOSS)
        .per("month")
        .on(rate.window)(rate.kg_per_week.scaled(WEEKS_A_MONTH)),
        "direction": direction(rate.kg_per_week, "gaining", "losing", "no clear change"),
        "of_body_weight": {"unit": "%", **share.with_ends(rate.pct_per_week, "per_week")},
    }


def _last_weigh_in(history: History, kept: Series, line: Series) -> Result:
    if not kept:
        return {}
    day, kg = kept.last_day, float(kept.values[-1])
    return {"day": day, **beside_trend(history, day, kg, line.on(day), noise_band(history, day))}


def _set_aside(history: History, odd: Series, line: Series) -> ResultTable | None:
    rows = [(day, kg, line.on(day)) for day, kg in odd[-SET_ASIDE_LISTED:].items()][::-1]
    columns: Columns = {
        "day": DAY,
        "weigh_in": weight_subject(history, "implausible weigh-in"),
        "trend": weight_subject(history, "trend weight"),
    }
    return ResultTable(columns, rows, len(odd)) if rows else None


def _projection(history: History, day: date) -> Result:
    found = projected(history, day)
    if isinstance(found, str):
        return {"day": day, "why_none": found}
    weight = weight_subject(history, "projected weight").on(day)
    return {"day": day, **weight.with_ends(found), "meaning": "If the recent rate held."}


def _goal(history: History, said: str | None, window: Window) -> Result | None:
    current = history.phase if window.end == history.yesterday else None
    kg = goal_kg(history, said) if said else current.goal.weight_kg if current else None
    if kg is None:
        return None
    found, rate = arrival(history, kg), recent_rate(history)
    return drop_empty(
        weight=weight_subject(history, "goal weight")(kg),
        to_go=weight_subject(history, "weight to go").change(GAIN_OR_LOSS)(found.to_go_kg),
        at_recent_rate=dated_rate(history, rate),
        weeks=Subject("time to the goal", "weeks")(found.weeks),
        reached_on=found.day,
        earliest=found.earliest,
        latest=found.latest,
        why_no_date=found.why_no_date,
    )


def _points(history: History, line: Series) -> list[tuple[date, Figure | None]]:
    """The trend on each group's last day with a weigh-in: on others it is only carried along."""
    starts = group_starts(line.days, finest_grouping(line.days, TREND_POINTS))
    lasts, weight = line[np.diff(starts, append=0) != 0], weight_subject(history, "trend weight")
    return [(day, weight.on(day)(kg)) for day, kg in lasts.items()]


TOOL = Tool(
    "get_weight_trend",
    "Trend weight, its weekly rate with an interval, its change over the window, the person's "
    "usual swing, when a goal weight would be reached at the recent rate, and the weight "
    "projected for a coming day. One weigh-in is mostly water, so speak of the trend and its "
    'rate. Examples: {"period": "this_year", "unit": "kg"}; {"goal_weight": "180 lb"}. '
    "Default: up to the last 42 days of this phase. This morning's weigh-in is in get_today.",
    WeightArguments,
    get_weight_trend,
)

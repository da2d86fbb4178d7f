"""A goal named in a question: what is left of a total, or when a level would be reached."""

import re
from datetime import date

import numpy as np

from healthqa.domain.series import Series
from healthqa.domain.window import Window
from healthqa.phrases.amounts import amount_of
from healthqa.tools.results.parts import CANNOT_TELL, drop_empty
from healthqa.tools.tool import Result, ToolError
from signals.measures.daily import DailyMetric
from signals.measures.figures import LEFT_OR_OVER, percent
from signals.measures.statistics import slope
from signals.measures.weight_goal import arrival_at_rate

LEAST_DAYS_FOR_A_RATE = 7
STALE_DAYS = 28
_DAILY = re.compile(r"\b(?:average|mean|daily)(?: of)?\b|(?: a | per |/)(?:day|night)$", re.I)


def goal_result(asked: DailyMetric, said: str, window: Window, end: date) -> Result:
    """`end` is the period's last day, which may be still to come."""
    if asked.is_from_weigh_ins or "calories" in (each.metric.name for each in asked.ingredients):
        raise ToolError(
            "Goals for weight and calories need safe limits. Use get_weight_trend, "
            "get_energy_balance, or week_calories in get_today."
        )
    amount, series = amount_of(asked, _DAILY.sub("", said).strip()), asked.series(window)
    if not series:
        return {"needs": "days with data"}
    if asked.adds_up:
        return _total(asked, series, Window(window.start, end), amount, bool(_DAILY.search(said)))
    return _level(asked, series, window, amount)


def rest_of_period(asked: DailyMetric, series: Series, window: Window, end: date) -> Result:
    """For a sum in a week, month or year that is not over."""
    left = (end - window.end).days
    if not (asked.adds_up and left and len(series) >= LEAST_DAYS_FOR_A_RATE):
        return {}
    total = asked.subject.on(Window(window.start, end)).of("projected at the rate so far").total
    return {"end": end, "total_at_this_rate": total(series.values.sum() + left * series.mean)}


def _total(
    asked: DailyMetric, series: Series, period: Window, amount: float, is_daily: bool
) -> Result:
    """A daily average is of the days with data and those to come."""
    about, days_left = asked.subject.on(period), max((period.end - asked.history.yesterday).days, 0)
    sums, goal = series.values.cumsum(), about.named(f"{about.name} goal")
    total = amount * (len(series) + days_left) if is_daily else amount
    left, needed = total - sums[-1], about.named(f"{about.name} needed for the goal")
    a_day = left / days_left if left > 0 and days_left else None
    passed = series.days[sums >= total]
    gaps = period.days - days_left - len(series)
    return drop_empty(
        daily_mean=goal.mean(amount) if is_daily else None,
        total=goal.total(total),
        left=about.minus("the goal", LEFT_OR_OVER).total(left),
        done_pct=about.of("of the goal").percent(percent(sums[-1], total)),
        reached_on=date.fromordinal(passed[0]) if len(passed) else None,
        days_left_with_today=about.on(None).counting("days left, with today")(days_left),
        needed_per_day=needed.per("day")(a_day),
        needed_per_week=needed.per("week")(7 * a_day) if a_day and days_left >= 7 else None,
        meaning="Today so far is not counted" + (", nor are days without data." if gaps else "."),
    )


def _level(asked: DailyMetric, series: Series, window: Window, amount: float) -> Result:
    """Along a straight line through the window's values."""
    about, today, per_day = asked.subject.on(window), asked.history.today, slope(series)
    goal: Result = {"value": asked.subject.named(f"{about.name} goal")(amount)}
    if per_day is None or (today - series.last_day).days > STALE_DAYS:
        return goal | {"why_no_date": f"Needs {CANNOT_TELL if per_day is None else 'recent data'}."}
    now = series.mean + per_day.value * float(series.days[-1] - series.days.mean())
    latest = about.on(series.last_day).of("on the trend line")
    goal |= {
        "trend_now": latest(now),
        "goal_minus_trend": latest.named(f"{about.name} goal").minus("its trend")(amount - now),
    }
    if np.isclose(amount, now):
        return goal | {"why_no_date": "The trend is there now."}
    found = arrival_at_rate(series.last_day, amount - now, per_day.scaled(7), "level")
    days = {"reached_on": found.day, "earliest": found.earliest, "latest": found.latest}
    return goal | drop_empty(
        **{key: day and max(day, today) for key, day in days.items()},
        why_no_date=found.why_no_date,
        meaning=found.day
        and "If the trend held. Progress tends to slow, so even latest may be early.",
    )

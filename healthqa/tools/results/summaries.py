"""The statistics and trend of one metric's days."""

from datetime import date
from heapq import nlargest

import numpy as np

from healthqa.domain.catalog import CLOCK
from healthqa.domain.series import Series, Values, days_in
from healthqa.domain.window import Window
from healthqa.tools.results.coverage import LEFT_OUT_LISTED
from healthqa.tools.results.parts import (
    CANNOT_TELL,
    WEEKS_A_MONTH,
    against_target,
    direction,
    distribution,
    on_days_with_any,
    span_of,
)
from healthqa.tools.results.tables import DAY, TEXT, Columns, ResultTable
from healthqa.tools.tool import Result
from signals.measures.daily import (
    DAILY_MEAN,
    SINGLE_READING,
    DailyMetric,
)
from signals.measures.figures import Subject, percent
from signals.measures.session_table import PACE
from signals.measures.statistics import (
    MIN_TREND_DAYS,
    on_days,
    overall_change,
    summarise,
)

GAPS_LISTED = 3
_DIRECTIONS = {PACE: ("slower", "faster"), CLOCK: ("later", "earlier")}


def series_summary(asked: DailyMetric, series: Series, about: Subject) -> Result:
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


def missing_days(series: Series, window: Window, about: Subject) -> Result:
    missing = np.setdiff1d(days_in(window), series.days)
    if not len(missing):
        return {}
    count = about.counting(f"days with no {about.name} recorded")
    runs = np.split(missing, np.flatnonzero(np.diff(missing) > 1) + 1)
    spans = [
        Window(*map(date.fromordinal, run[[0, -1]]))
        for run in nlargest(GAPS_LISTED, runs[::-1], key=len)
    ]
    gaps = [(span, span.end, span.days) for span in spans]
    columns: Columns = {"start": DAY, "end": TEXT, "days": count.of("in a row")}
    return {
        "days_without_data": count(len(missing)),
        "days_with_data_pct": about.days_with_data.percent(percent(len(series), window.days)),
        "longest_gaps": ResultTable(columns, gaps),
        "latest_without_data": [*map(date.fromordinal, missing[-LEFT_OUT_LISTED:])],
    }


def _ends(asked: DailyMetric, series: Series) -> Values:
    """The values that its lowest and highest are taken from."""
    if not asked.is_read_singly:
        return series.values
    extremes = asked.extremes(Window(series.first_day, series.last_day))
    return np.concatenate([on_days(each, series.days).values for each in extremes])


def extreme_samples(asked: DailyMetric, window: Window) -> Result:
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


def over_logged_days(asked: DailyMetric, series: Series, window: Window) -> Result:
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


def series_trend(asked: DailyMetric, series: Series, about: Subject) -> Result | None:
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
            if weeks >= 4
            else {}
        ),
    }

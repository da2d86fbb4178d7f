"""One metric on two sets of days, or every metric in two periods."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from pydantic import Field

from healthqa.domain.catalog import CLOCK
from healthqa.domain.health_records import BLOOD_PRESSURE
from healthqa.domain.history import History
from healthqa.domain.series import Series
from healthqa.domain.window import Window
from healthqa.phrases.amounts import in_unit
from healthqa.phrases.conditions import Condition, days_where
from healthqa.phrases.errors import PhraseError
from healthqa.phrases.metrics import is_formula, metric_to_summarise
from healthqa.phrases.periods import WEEKDAYS, calendar_window, period_before, year_before
from healthqa.phrases.records import record_named
from healthqa.tools.arguments.windows import Day, Windowed, WithUnit
from healthqa.tools.results.checks import checks
from healthqa.tools.results.coverage import dates, metric_coverage
from healthqa.tools.results.differences import difference_between, new_watch
from healthqa.tools.results.parts import (
    against_target,
    direction,
    drop_empty,
    heading,
    is_an_amount,
    on_days_with_any,
    per_week,
    percent_change,
)
from healthqa.tools.results.scans import scan_result
from healthqa.tools.results.weight import weekly_change, weight_change
from healthqa.tools.tool import Result, Tool, ToolError, Words
from signals.measures.blood_pressure import HALVES
from signals.measures.comparison import change_between
from signals.measures.daily import DailyMetric, Timing, all_days
from signals.measures.figures import HIGHER_OR_LOWER, Subject
from signals.measures.rate import weight_rate
from signals.measures.statistics import mean, on_days
from signals.scans.before_after import before_and_after, periods
from signals.wording import format_date

DEFAULT_DAYS = 30
USUAL_DAYS = 84
DEFAULT_SPLIT_DAYS = 84  # Twelve whole weeks.
LEAST_PARTS = 2  # A period may lie within the other if that is at least this many times as long.
_SHARED = "periods that share no days, to tell a change from chance: use against usual"
_PART_OF_DAY = re.compile(r"(morning |evening |)(.+)", re.I | re.S)
_LABELS = {
    "weekend": ("Saturdays and Sundays", "Monday to Friday"),
    "training": ("training days", "no training"),
    "lifting": ("lifting days", "no lifting"),
}
_NIGHT_AFTER = "Each side is the night AFTER its days, since only that night can show their effect."
_FIRST_WEEKS = "Only the first twelve weeks are compared. For the whole period, give against."


class ComparisonArguments(WithUnit):
    metric: Words | None = Field(None, description="Omit to compare every metric")
    against: Words | None = Field(
        None,
        description="The period b, same_period_last_year or usual. Default: the like one before a, "
        "so for this_cut the previous cut. With split, the condition for b",
    )
    against_start: Day | None = None
    against_end: Day | None = None
    split: Words | None = Field(
        None,
        description="Instead, such days (a) against the window's others (b): weekends, "
        "training_days, lifting_days, or any condition as in where",
    )
    where: Words | None = Field(
        None, description="Only such days on both sides, as in get_metric_series"
    )
    last: int | None = Field(
        None, ge=1, le=1000, description="The latest so many days with data, against as many before"
    )
    unit: Words | None = Field(None, description="Give results in this unit")


class _Side(NamedTuple):
    series: Series
    about: Subject
    details: Result


def compare_periods(history: History, given: ComparisonArguments) -> Result:
    if given.metric is None:
        return _every_metric(history, given)
    when, name = _PART_OF_DAY.findall(given.metric)[0]
    if not is_formula(history, name) and record_named(history, name) == BLOOD_PRESSURE:
        upper, lower = (
            compare_periods(history, given.model_copy(update={"metric": when + half}))
            for half in HALVES
        )
        return upper | {"diastolic": {key: lower[key] for key in ("a", "b", "a_minus_b")}}
    asked = in_unit(metric_to_summarise(history, given.metric), given.unit)
    other: Window | None
    if given.last:
        window, other = _latest_and_before(asked, given, given.last)
    else:
        window = given.window(history, DEFAULT_SPLIT_DAYS if given.split else DEFAULT_DAYS)
        other = _other_window(history, given, window)
    whole, tested = _side(asked, window, given.where)
    if other:
        a, b = (
            _period(asked, whole, window),
            _period(asked, _side(asked, other, given.where)[0], other),
        )
        rest, gap = _two_periods(asked, window, other), a.about.minus(_period_name(other))
        # A total over a gap would count the missing days as zeros.
        if given.last or all(len(asked.series(each)) == each.days for each in (window, other)):
            rest |= _totals(asked, a.series, b.series, gap)
    else:
        said = list(filter(None, [given.split, given.against]))
        splits = [days_where(history, each, window, asked=asked) for each in said]
        if all(each.precedes(asked) for each in splits):
            splits = [days_where(history, each, window, 1, asked) for each in said]
        split = splits[0]
        a, b = _split(whole, asked.timing is Timing.NIGHT, *splits)
        # With all days beside them, "do weekends undo my week" needs no adding up.
        rest = drop_empty(
            all_days=_described(asked, whole), nights=_NIGHT_AFTER if split.lag else None
        )
        gap, tested = (
            a.about.minus(b.details["label"]),
            (asked, *tested, *split.metrics, *splits[-1].metrics),
        )
        rest |= _totals(asked, a.series, b.series, gap)
    difference = difference_between(asked, a.series, b.series, gap)
    if other and other.overlap(window):
        value = difference["value"] and replace(difference["value"], interval=None)
        difference |= {
            "value": value,
            "low": None,
            "high": None,
            "status": "unknown",
            "needs": _SHARED,
        }
    sides = _described(asked, a), _described(asked, b)
    return {
        **heading(asked),
        "window": metric_coverage(asked, window),
        "a": sides[0],
        "b": sides[1],
        "a_minus_b": difference,
        **drop_empty(others_a_minus_b={} if asked.is_from_weigh_ins else _other_gaps(*sides, gap)),
        **rest,
        **checks(tested, window),
    }


def _every_metric(history: History, given: ComparisonArguments) -> Result:
    if given.split or given.where or given.last:
        raise ToolError(
            "split, where and last need a metric. Without one, two periods are compared."
        )
    window = given.window(history, DEFAULT_DAYS)
    is_chosen = given.against or given.against_start or given.against_end
    a, b = periods(window, _other_window(history, given, window) if is_chosen else None)
    if a.overlap(b):
        raise _sharing_days(a, b)
    return {
        "a": dates(a) | drop_empty(cut_short=_FIRST_WEEKS if a != window else None),
        "b": dates(b),
        **scan_result(before_and_after(history, a, b), "metrics"),
    }


def _period_name(window: Window) -> str:
    return f"{format_date(window.start)} to {format_date(window.end)}"


def _other_window(history: History, given: ComparisonArguments, window: Window) -> Window | None:
    dated = given.against_start or given.against_end
    if given.split:
        if dated or (given.against and _is_a_period(history, given.against, window)):
            raise ToolError("split divides one window. Drop split, or drop against.")
        return None
    if not (given.against or dated):
        before = period_before(history, given.period)
        return before or Window.ending_before(window.start, window.days)
    if given.against and given.against.lower() == "usual" and not dated:
        return Window.ending_before(window.start, max(USUAL_DAYS, window.days))
    if dated and (given.against or not (given.against_start and given.against_end)):
        raise ToolError("Give against alone, or both against_start and against_end.")
    named = Windowed.model_construct(
        period=given.against, start=given.against_start, end=given.against_end
    )
    other = year_before(window, given.against or "") or named.window(history, window.days)
    is_a_small_part = other.overlap(window) == window and window.days * LEAST_PARTS <= other.days
    if other.overlap(window) and not is_a_small_part:
        raise _sharing_days(window, other)
    return other


def _sharing_days(window: Window, other: Window) -> ToolError:
    return ToolError(
        f"The windows share days: {window.start} to {window.end}, and {other.start} to "
        f"{other.end}. Choose two that do not overlap."
    )


def _is_a_period(history: History, said: str, window: Window) -> bool:
    """Rather than a kind of day. "Friday" could be either, and beside split it is a kind."""
    try:
        days_where(history, said, window)
    except PhraseError:
        return bool(
            said == "usual" or year_before(window, said) or calendar_window(history.today, said)
        )
    return False


def _latest_and_before(
    asked: DailyMetric, given: ComparisonArguments, last: int
) -> tuple[Window, Window]:
    if given.split or given.against or given.against_start or given.against_end:
        raise ToolError("last sets both sides. Drop split and against.")
    window = given.window(asked.history, all_days(asked.history))
    series = _side(asked, window, given.where)[0].series
    if len(series) <= last:
        raise ToolError(f"Only {len(series)} such days have data. Give a smaller last.")
    latest, before = series[-last:], series[-2 * last : -last]
    return Window(latest.first_day, latest.last_day), Window(before.first_day, before.last_day)


def _side(
    asked: DailyMetric, window: Window, where: str | None
) -> tuple[_Side, tuple[DailyMetric, ...]]:
    """With the metrics that its condition tests."""
    series, about = asked.series(window), asked.subject.on(window)
    if where is None:
        return _Side(series, about, {}), ()
    only = days_where(asked.history, where, window, asked=asked)
    return _Side(
        on_days(series, only.met), about.of(only.describes), {"where": only.text}
    ), only.metrics


def _period(asked: DailyMetric, side: _Side, window: Window) -> _Side:
    details = {**side.details, "window": metric_coverage(asked, window), **checks([asked], window)}
    if asked.is_weight:
        details |= drop_empty(trend_change=weight_change(asked.history, window))
    return side._replace(details=details)


def _split(
    whole: _Side, is_a_night: bool, split: Condition, against: Condition | None = None
) -> tuple[_Side, _Side]:
    """A day that meets both conditions is on neither side."""
    labels = _LABELS.get(split.text, (f"days when {split.text.replace('_', ' ')}", "other days"))
    if against:
        labels = labels[0], f"days when {against.text.replace('_', ' ')}"
        only_a, only_b = np.setdiff1d(split.met, against.met), np.setdiff1d(against.met, split.met)
        split = replace(split, text="", met=only_a, unmet=only_b)
    if split.text in WEEKDAYS and not split.lag and is_a_night:
        evening = WEEKDAYS[WEEKDAYS.index(split.text) - 1]
        labels = f"nights from {evening.title()} to {split.text.title()}", labels[1]
    if split.lag:
        labels = f"nights after {labels[0]}", f"nights after {labels[1]}"
    a, b = (
        _Side(on_days(whole.series, days), whole.about.of(label), {"label": label})
        for days, label in zip((split.met, split.unmet), labels, strict=True)
    )
    if split.text != "weekend":
        unjudged = len(whole.series) - len(a.series) - len(b.series)
        key = "days_no_export_covers" if split.text in _LABELS else "days_on_neither_side"
        b.details[key] = whole.about.counting("days left out of the comparison")(unjudged)
    return a, b


def _other_gaps(a: Result, b: Result, gap: Subject) -> Result:
    """From the figures as shown, since an extreme may be a single reading."""
    found = {}
    for name in ("median", "sd", "min", "max"):
        if a[name] and b[name]:
            by = (a[name].value - b[name].value) * (60 if a[name].unit == CLOCK else 1)
            about = replace(gap, statistic=a[name].statistic, scale=1)
            found[name] = (replace(about, signs=HIGHER_OR_LOWER) if name == "sd" else about)(by)
    return found


def _totals(asked: DailyMetric, a: Series, b: Series, gap: Subject) -> Result:
    if not (asked.adds_up and a and b):
        return {}
    total, other = float(a.values.sum()), float(b.values.sum())
    found: Result = {
        "value": gap.total(total - other),
        "change_pct": gap.total.of("in total").percent(
            percent_change(total, other) if is_an_amount(asked, a, b) else None
        ),
    }
    if len(a) != len(b):
        found["meaning"] = "The sides have different numbers of days. a_minus_b is the fair test."
    return {"total_a_minus_b": found}


def _described(asked: DailyMetric, side: _Side) -> Result:
    series, about, details = side
    figures = asked.summary(series, about)
    return {
        **details,
        "days_with_data": about.days_with_data(len(series)),
        "mean": about.mean(mean(series)),
        **{name: figures[name] for name in ("median", "sd", "min", "max")},
        **drop_empty(total=about.total(series.values.sum()) if series and asked.adds_up else None),
        **on_days_with_any(asked, series, about),
        **against_target(asked, series, about),
        **(per_week(asked, series, about) if details.keys().isdisjoint({"label", "where"}) else {}),
    }


def _two_periods(asked: DailyMetric, window: Window, other: Window) -> Result:
    both = Window(min(window, other).start, max(window, other).end)
    return drop_empty(
        rate_a_minus_b=_pace_difference(asked.history, window, other) if asked.is_weight else None,
        new_watch=new_watch(asked, both),
    )


def _pace_difference(history: History, window: Window, other: Window) -> Result | None:
    """Two cuts differ in their pace more than in their mean weight."""
    a, b = weight_rate(history, window), weight_rate(history, other)
    if a is None or b is None:
        return None
    change = change_between(b.kg_per_week, a.kg_per_week)
    up, down = _pace_words(a.kg_per_week.value, b.kg_per_week.value)
    status = direction(change, up, down, "no clear difference")
    gap = weekly_change(history).on(window).minus(_period_name(other))
    return {**gap.with_ends(change, "per_week"), "status": status}


def _pace_words(a: float, b: float) -> tuple[str, str]:
    """For a higher rate and a lower one. "Lower" alone would pass a faster loss off as slower."""
    if a * b < 0:
        return "a gained and b lost", "a lost and b gained"
    if a + b < 0:
        return "a lost more slowly", "a lost faster"
    return "a gained faster", "a gained more slowly"


TOOL = Tool(
    "compare_periods",
    "One metric in the window (a) against another period (b), or on some days against the "
    "rest: each side's statistics and target, and the difference with its interval. Use it "
    'before calling anything better or worse. Examples: {"metric": "steps", "period": '
    '"this_month", "against": "last_month"}; {"metric": "resting heart rate", "period": '
    '"since_the_medication"}; {"metric": "sleep", "split": "alcohol"}. When sleep or an '
    "overnight marker is split by something done by day, it uses the night after. For weight "
    "it adds each side's change and rate: period this_cut, against previous_cut. A difference "
    'is not a cause. For "what changed when I started magnesium?", omit metric: it scans them '
    'all, allowing for earlier trends: {"period": "since_magnesium"}.',
    ComparisonArguments,
    compare_periods,
)

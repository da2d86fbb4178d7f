"""Answers that set some of a metric's days beside others, or relate it to another metric."""

import re
from dataclasses import replace
from datetime import date, timedelta

import numpy as np

from healthqa.domain.errors import HealthqaError
from healthqa.domain.series import Series
from healthqa.domain.window import Window
from healthqa.phrases.conditions import Condition
from healthqa.phrases.periods import WEEKDAYS
from healthqa.web.charts.chart import Layer, Mark
from healthqa.web.dashboard.panels import Fact, Panel, View
from healthqa.web.dashboard.weight_panel import rate_fact
from healthqa.web.explore.answer import (
    Part,
    Side,
    change_words,
    direction_words,
    shown_amount,
    why_no_difference,
)
from healthqa.web.explore.levels import is_occasional
from healthqa.web.templatetags.dashboard import span
from signals.measures.daily import DailyMetric, Timing, all_days
from signals.measures.estimate import Estimate
from signals.measures.relationships import MIN_EFFECTIVE_DAYS, relationship, round_step
from signals.measures.statistics import (
    Grouping,
    group_starts,
    on_days,
    streaks,
    weekdays,
)
from signals.scans.links import days_needed
from signals.scans.sentences import name_of
from signals.wording import counted, format_date, more

GROUPINGS = ("weekday", "month", "year")
MOST_GROUPS, MOST_DAYS_DRAWN = 24, 732
NOT_A_CAUSE = "A difference does not show a cause."
_NIGHT_AFTER = "A night is dated by its morning, so this uses the night after each day."


def days_words(where: Condition) -> str:
    """The matching days, in words that can follow "on"."""
    text = where.text.replace(" was logged", " logged")
    for each in sorted(where.metrics, key=lambda each: -len(each.metric.name)):
        text = re.sub(
            rf"\b{re.escape(each.metric.name)}(?= [<>=!i]|$)",
            each.in_words.replace("\\", ""),
            text,
        )
    text = text.replace("_", " ")
    if re.search(r" (and|or) ", text):
        text = f"days that match “{text}”"
    elif text in (*WEEKDAYS, "weekend", "weekday"):
        text = f"{text.capitalize() if text in WEEKDAYS else text}s"
    elif text == "resting":
        text = "rest days"
    elif text.removeprefix("not ").startswith(("tagged ", "in ", "pregnant", "breastfeeding")):
        text = f"days {text}"
    elif text.startswith(("not ", "ate ")):
        text = f"days that match “{text}”"
    else:
        text = f"days with {text}"
    return f"nights after {text}" if where.lag else text


def _values(asked: DailyMetric, window: Window, where: Condition | None) -> Series:
    series = asked.series(window)
    return on_days(series, where.met) if where else series


def spanning(window: Window, other: Window) -> Window:
    return Window(min(window.start, other.start), max(window.end, other.end))


def _compared(asked: DailyMetric, first: Side, second: Side, when: str, gap: str) -> Part:
    found, name = asked.difference(first.series, second.series), name_of(asked)
    if found is None:
        sentence = f"It is too soon to tell whether your {name} differed {when}."
        detail = why_no_difference(first.series, second.series)
    else:
        change, likely = change_words(asked, found)
        sentence = f"Your {name} was {change} {gap}."
        sentence = sentence if change else f"No clear difference in your {name} {when}."
        detail = f"The true difference is {likely}."
    return Part(sentence, detail, measured=asked, sides=[first, second])


def _period_name(view: View, window: Window) -> str:
    is_latest = window.end == view.history.yesterday and window.days > 1
    return f"the last {window.days:,} days" if is_latest else span(window)


def two_periods(
    view: View, asked: DailyMetric, other: Window, where: Condition | None, then: Condition | None
) -> Part:
    def side(window: Window, only: Condition | None) -> Side:
        series, of = _values(asked, window, only), replace(view, window=window)
        days = counted(len(series), "day") if only else of.coverage(series, asked.metric.name)
        return Side(span(window), series, days)

    sides = side(view.window, where), side(other, then)
    gap = f"over {_period_name(view, view.window)} than over {_period_name(view, other)}"
    part = _compared(asked, *sides, "between the two periods", gap)
    if asked.is_weight:
        rates = [
            rate_fact(replace(view, window=each))._replace(label=f"Rate a week, {span(each)}")
            for each in (view.window, other)
        ]
        return replace(part, facts=rates)
    if is_occasional(asked):
        totals = [
            Fact(
                f"Total, {each.label}", shown_amount(asked, each.series.values.sum()), each.coverage
            )
            for each in sides
            if each.series
        ]
        part = replace(part, facts=totals)
    whole = replace(view, window=spanning(view.window, other))
    return replace(part, panel=_two_sets(whole, asked, *sides))


def split(view: View, asked: DailyMetric, where: Condition) -> Part:
    whole, noun = asked.series(view.window), "night" if where.lag else "day"
    met, unmet = on_days(whole, where.met), on_days(whole, where.unmet)
    label = days_words(where)
    first = Side(label[0].upper() + label[1:], met, counted(len(met), noun))
    second = Side(f"Other {noun}s", unmet, counted(len(unmet), noun))
    part = _compared(asked, first, second, f"on {label}", f"on {label} than on other {noun}s")
    for tag in where.metrics:
        if tag.is_tag and (days := days_needed(tag.series(all_days(tag.history))).days):
            sentence = f"It is too soon to tell whether your {name_of(asked)} differed on {label}."
            detail = f"“{tag.metric.label}” needs {more(days, 'day')} before it can be judged."
            part = replace(part, sentence=sentence, detail=detail)
    unknown = len(whole) - len(met) - len(unmet)
    notes = [
        _NIGHT_AFTER if where.lag else "",
        f"Left out: {counted(unknown, noun)} without the data to check the condition."
        if unknown
        else "",
        NOT_A_CAUSE,
    ]
    shown = None if asked.is_weight else _two_sets(view, asked, first, second)
    return replace(part, panel=shown, explanation=" ".join(filter(None, notes)))


def _two_sets(view: View, asked: DailyMetric, first: Side, second: Side) -> Panel:
    layers = [
        Layer(Mark.DOTS, second.label, second.series, style="tone-muted"),
        Layer(Mark.DOTS, first.label, first.series, style="strong"),
    ]
    chart = replace(
        view.chart(asked.metric, layers),
        window=view.window,
        daily=view.window.days <= MOST_DAYS_DRAWN,
    )
    return Panel(asked.metric.name, chart, None)


def count(view: View, asked: DailyMetric, where: Condition) -> Part:
    """Counts the days. Picked by the metric's own size, they must differ, so none is compared."""
    whole, met, judged = (
        asked.series(view.window),
        len(where.met),
        len(where.met) + len(where.unmet),
    )
    if not judged:
        return Part("No day in that period has all the data that the condition tests.")
    sides = [
        Side(label, on_days(whole, days), "")
        for label, days in (("Matching days", where.met), ("Other days", where.unmet))
    ]
    facts = []
    if runs := streaks(where.met):
        facts = [
            Fact("Longest streak", counted(runs.longest.days, "day"), span(runs.longest)),
            Fact("Most recent", format_date(runs.latest.end)),
        ]
    return Part(
        f"{met:,} of {counted(judged, 'day')}, or {met / judged:.0%}.",
        f"It could be judged on {judged:,} of the period’s {counted(view.window.days, 'day')}.",
        panel=None if asked.is_weight else _two_sets(view, asked, *sides),
        facts=facts,
    )


def breakdown(view: View, asked: DailyMetric, by: str, where: Condition | None) -> Part:
    if by not in GROUPINGS:
        raise HealthqaError("A breakdown is by weekday, month or year.")
    series = _values(asked, view.window, where)
    if not series:
        return Part("No day in that period matches the condition.")
    keys = weekdays(series.days) if by == "weekday" else group_starts(series.days, Grouping(by))

    def label(key: int) -> str:
        if by == "weekday":  # A night is dated by its morning, but people name it by its evening.
            is_night = asked.timing is Timing.NIGHT and asked.metric.name != "wake_time"
            return f"{WEEKDAYS[key - 1]} night".capitalize() if is_night else WEEKDAYS[key].title()
        return f"{date.fromordinal(key):{'%B %Y' if by == 'month' else '%Y'}}"

    groups = {label(key): series[keys == key] for key in np.unique(keys).tolist()}
    sides = [Side(name, days, counted(len(days), "day")) for name, days in groups.items()]
    if len(sides) > MOST_GROUPS:
        raise HealthqaError(
            f"That is {len(sides)} {by}s. Choose a shorter period, or break it down by year."
        )
    fullest = max(len(each.series) for each in sides)
    ranked = sorted(
        (each for each in sides if 2 * len(each.series) >= fullest),
        key=lambda each: each.series.mean,
    )
    high, low = (
        f"{each.label} ({shown_amount(asked, each.series.mean)})"
        for each in (ranked[-1], ranked[0])
    )
    most, least = ("Latest", "earliest") if asked.is_clock else ("Highest", "lowest")
    thin = f"A {by} with under half as much data as the fullest one is not ranked."
    return Part(
        f"{most} on average: {high}; {least}: {low}."
        if len(ranked) > 1
        else f"Only {high} has days enough.",
        f"From {len(series):,} of {counted(view.window.days, 'day')}. Small gaps may be chance.",
        measured=asked,
        sides=sides,
        explanation=thin if len(ranked) < len(sides) else "",
    )


def related(view: View, driver: DailyMetric, outcome: DailyMetric, where: Condition | None) -> Part:
    lag = int((driver.timing, outcome.timing) == (Timing.DAY, Timing.NIGHT))
    window, name, cause = view.window, name_of(outcome), name_of(driver)
    earlier = window.earlier(timedelta(lag))
    drives, follows = driver.series(earlier), _values(outcome, window, where)
    found = relationship(drives, follows, lag)
    paired = f"They have {counted(found.paired_days, 'day')} in common, of {window.days:,}."
    if found.slope is None:
        needs = f"It takes {MIN_EFFECTIVE_DAYS} days or more, and longer if they change slowly."
        why = "One of them does not vary from day to day." if found.is_flat else needs
        return Part(
            f"It is too soon to tell whether your {name} moves with your {cause}.",
            f"{paired} {why}",
        )
    step = round_step(driver, found)
    change, likely = change_words(outcome, found.slope.scaled(step))
    further = change_words(driver, Estimate.around(step, 0))[0]
    then = " that night" if lag else ""
    sentence = f"With your {cause} {further} than usual, your {name} was {change}{then}."
    if not change:
        sentence = f"No link shows between your {cause} and your {name}{then}."
        likely = f"{likely}, with your {cause} {further} than usual"
    drives, follows = Series(drives.days + lag, drives.values).paired(follows)
    middle = float(np.median(drives.values))
    low = drives.values <= middle if drives.values.max() > middle else drives.values < middle
    up, down = direction_words(driver)
    sides = [
        Side(
            f"{driver.metric.label} {word}: {shown_amount(driver, drives[half].mean)}",
            follows[half],
            counted(int(half.sum()), "day"),
        )
        for word, half in ((up, ~low), (down, low))
    ]
    return Part(
        sentence,
        f"The effect is {likely}. {paired}",
        measured=outcome,
        sides=sides,
        explanation="The answer allows for slow drift and weekday habits. The two rows are plain "
        "averages, which do not. A link does not show a cause.",
    )

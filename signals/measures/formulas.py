"""Daily metrics made from others: sums, differences, ratios, moving averages and changes."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from functools import partial
from math import ceil
from operator import attrgetter
from statistics import fmean

import numpy as np

from healthqa.domain.health_records import BLOOD_PRESSURE
from healthqa.domain.history import History, remembered
from healthqa.domain.metrics import Group, Metric, Reduction
from healthqa.domain.series import Days, Series, Values, days_in
from healthqa.domain.units import convert
from healthqa.domain.window import Window
from signals.measures import blood_pressure
from signals.measures.daily import DailyMetric, all_days
from signals.measures.foods import hour_eaten
from signals.measures.nutrition import targets_for
from signals.measures.statistics import Grouping, group_starts, on_days, ratio

LEVEL_LASTS_DAYS = 28
LEAST_SHARE_OF_DAYS = 0.5  # For the average of several days. A total needs them all.
_LONGEST_GROUP = timedelta(31)


def added(first: DailyMetric, second: DailyMetric, sign: int) -> DailyMetric:
    """With a sign of -1, the difference. Between times of day it is in hours."""

    def series(window: Window) -> Series:
        one, other = _paired(first, second, window)
        amounts = convert(other.values, second.metric.unit, first.metric.unit)
        return Series(one.days, one.values + sign * amounts)

    names = [each.level_name for each in (first, second)]
    label = f"{names[0][:1].upper()}{names[0][1:]} {'plus' if sign > 0 else 'minus'} {names[1]}"
    unit = "h" if first.is_clock else first.metric.unit
    made = _made(label, unit, series, first, second, adds_up=first.adds_up and second.adds_up)
    against = "the target" if names[1] == f"{names[0]} target" else names[1]
    return replace(made, is_difference=sign < 0, against=against, asked_unit=first.asked_unit)


def minus_amount(part: DailyMetric, amount: Callable[[Values], float], name: str) -> DailyMetric:
    """How far each day is from an amount, which may be a statistic of the days asked about."""

    def series(window: Window) -> Series:
        own = part.level(window)
        return Series(own.days, (own.values - amount(own.values)) * (60 if part.is_clock else 1))

    label, unit = f"{part.level_name} minus {name}", "min" if part.is_clock else part.metric.unit
    made = _made(label, unit, series, part, adds_up=part.adds_up)
    return replace(made, is_difference=True, against=name, asked_unit=part.asked_unit)


def divided(part: DailyMetric, whole: DailyMetric, each: float = 1, unit: str = "") -> DailyMetric:
    """The part for `each` so much of the whole, both in the units that they are shown in."""

    def shown(window: Window) -> tuple[Series, Series]:
        top, bottom = _paired(part, whole, window)
        return (
            Series(top.days, convert(top.values, part.metric.unit, part.unit)),
            Series(top.days, convert(bottom.values, whole.metric.unit, whole.unit)),
        )

    amount = "" if each == 1 else f"{each:g} "
    label = f"{part.metric.label} relative to {whole.in_words}"
    if not unit and (amount or part.unit != whole.unit or part.unit == "count"):
        top, bottom = (side.subject.unit or side.in_words for side in (part, whole))
        unit = f"{top} per {amount}{bottom}"
    made = _made(label, unit, lambda window: ratio(*shown(window), each), part, whole)
    is_of_totals = part.adds_up and whole.adds_up
    return replace(made, weights=(lambda window: shown(window)[1]) if is_of_totals else None)


def moving(part: DailyMetric, days: int, total: bool) -> DailyMetric:
    """Of the `days` that end on each day."""

    def series(window: Window) -> Series:
        known = part.series(Window(window.start - timedelta(days - 1), window.end))
        needed = days if total else ceil(days * LEAST_SHARE_OF_DAYS)
        means = known.trailing_means(days, needed).within(window)
        return Series(means.days, means.values * (days if total else 1))

    label = f"{days}-day {'total' if total else 'average'} of {part.in_words}"
    return replace(_like(part, label, series), over_days=partial(moving, days=days, total=total))


def running_total(part: DailyMetric) -> DailyMetric:
    """From the first day asked about."""

    def series(window: Window) -> Series:
        own = part.series(window)
        return Series(own.days, own.values.cumsum())

    return _like(part, f"Running total of {part.in_words}", series)


def scaled(part: DailyMetric, factor: float, words: str) -> DailyMetric:
    def series(window: Window) -> Series:
        own = part.level(window)
        return Series(own.days, own.values * factor)

    return _like(part, f"{part.metric.label} {words}", series, part.adds_up)


def target_of(part: DailyMetric) -> DailyMetric:
    """On the days that have a value to set against it."""
    if part.over_days:
        return part.over_days(target_of(part.parts[0]))

    def series(window: Window) -> Series:
        return part.series(window).paired(targets_for(part.history, part.metric.name, window))[1]

    return _like(part, f"{part.metric.label} target", series, part.adds_up)


def of_its_group(part: DailyMetric, grouping: Grouping, total: bool) -> DailyMetric:
    """Each day has the value of its whole calendar week or month, once that is over."""

    def series(window: Window) -> Series:
        around = Window(window.start - _LONGEST_GROUP, window.end + _LONGEST_GROUP)
        days, yesterday = days_in(around), part.history.yesterday
        known = part.level(Window(around.start, min(around.end, yesterday)))
        starts, group, lengths = np.unique(
            group_starts(days, grouping), return_inverse=True, return_counts=True
        )
        own = group[known.days - days[0]]
        counts, sums = (np.bincount(own, each, len(starts)) for each in (None, known.values))
        enough = counts >= lengths * (1 if total else LEAST_SHARE_OF_DAYS)
        enough &= starts + lengths - 1 <= yesterday.toordinal()
        values = sums / (1 if total else np.maximum(counts, 1))
        return Series(days, values[group])[enough[group]].within(window)

    label = f"The {grouping}'s {'total' if total else 'average'} of {part.level_name}"
    again = partial(of_its_group, grouping=grouping, total=total)
    return replace(_like(part, label, series), over_days=again)


def daily_change(part: DailyMetric, skip_gaps: bool = False) -> DailyMetric:
    """From the day before, or from the time before. A time of day changes by minutes."""

    def series(window: Window) -> Series:
        now, before = part.level(window).paired(
            (time_before if skip_gaps else day_before)(part, window)
        )
        return Series(now.days, (now.values - before.values) * (60 if part.is_clock else 1))

    label = f"Change in {part.level_name} from the {'time' if skip_gaps else 'day'} before"
    made = _made(label, "min" if part.is_clock else part.metric.unit, series, part)
    return replace(made, is_difference=True, asked_unit=part.asked_unit)


def day_before(part: DailyMetric, window: Window) -> Series:
    """Each day has the value of the day before it."""
    before = part.level(window.earlier(timedelta(1)))
    return Series(before.days + 1, before.values)


def group_before(part: DailyMetric, grouping: Grouping, window: Window) -> Series:
    """Each day has the average of the week or month before its own, or `part`'s own total."""
    whole = part if part.over_days else of_its_group(part, grouping, total=False)
    known, days = whole.series(Window(window.start - _LONGEST_GROUP, window.end)), days_in(window)
    ends = group_starts(days, grouping) - 1
    is_known = np.isin(ends, known.days)
    return Series(days[is_known], known.values[known.days.searchsorted(ends[is_known])])


def time_before(part: DailyMetric, window: Window) -> Series:
    """Each day has the last value before it, however old. A day without a session has none."""
    own = part.level(Window(min(all_days(part.history).start, window.start), window.end))
    own = own[own.values != 0] if part.adds_up else own
    return Series(own.days[1:], own.values[:-1]).within(window)


def eaten_during(nutrient: DailyMetric, start: float, stop: float, when: str) -> DailyMetric:
    """Between two hours from midnight, on the days whose foods all have a time."""

    def series(window: Window) -> Series:
        days, hours, amounts = _timed_amounts(nutrient.history, nutrient.metric.name)
        first, last = days.searchsorted([window.start.toordinal(), window.end.toordinal() + 1])
        days, hours, amounts = days[first:last], hours[first:last], amounts[first:last]
        listed, day = np.unique(days, return_inverse=True)
        within = np.bincount(day, amounts * ((start <= hours) & (hours < stop)))
        timed = ~np.isnan(np.bincount(day, hours))
        # A total that none of the day's foods lists came from elsewhere, at unknown times.
        totals, named = nutrient.series(window), listed[np.bincount(day, amounts) > 0]
        known = totals.days[np.isin(totals.days, named) | (totals.values == 0)]
        return on_days(Series(listed, within.astype(np.float64))[timed], known)

    label = f"{nutrient.metric.label} {when}"
    return _made(label, nutrient.metric.unit, series, nutrient, adds_up=True)


@remembered
def _timed_amounts(history: History, name: str) -> tuple[Days, Values, Values]:
    """Every food's day, hour (NaN if it has none) and amount. Ten years take 70 ms to list."""
    foods = sorted(history.foods(all_days(history)), key=attrgetter("day"))
    return (
        np.array([food.day.toordinal() for food in foods], dtype=np.int64),
        np.array([*map(hour_eaten, foods)], dtype=np.float64),
        np.array([food.amount(name) or 0 for food in foods], dtype=np.float64),
    )


def pressure_during(half: DailyMetric, part: str) -> DailyMetric:
    """Each day's mean of its morning readings, or of its evening ones."""
    series = _pressure_means(half.history, half.metric.name, part).within
    return _made(f"{part.capitalize()} {half.in_words}", half.metric.unit, series, half)


@remembered
def _pressure_means(history: History, half: str, part: str) -> Series:
    by_day, place = defaultdict(list), blood_pressure.HALVES.index(half)
    for reading in history.records(BLOOD_PRESSURE, all_days(history)):
        if blood_pressure.part_of_day(reading) == part:
            by_day[reading.day].append(blood_pressure.pair(reading)[place])
    return Series.of({day: fmean(mmhg) for day, mmhg in by_day.items()})


def _like(
    part: DailyMetric, label: str, series: Callable[[Window], Series], adds_up: bool = False
) -> DailyMetric:
    """In the unit of its one part."""
    made = _made(label, part.metric.unit, series, part, adds_up=adds_up)
    return replace(
        made, asked_unit=part.asked_unit, is_difference=part.is_difference, against=part.against
    )


def _made(
    label: str,
    unit: str,
    series: Callable[[Window], Series],
    *parts: DailyMetric,
    adds_up: bool = False,
) -> DailyMetric:
    reduction = Reduction.SUM if adds_up else Reduction.MEAN
    metric = Metric(label.lower(), label, unit, reduction, catalogued=False)
    return DailyMetric(parts[0].history, metric, series, parts=parts)


def _paired(first: DailyMetric, second: DailyMetric, window: Window) -> tuple[Series, Series]:
    """Two lifts or two girths are seldom measured on one day, so the latest of each is used."""
    if not (_lasts(first) and _lasts(second)):
        return first.level(window).paired(second.level(window))
    days = np.union1d(first.series(window).days, second.series(window).days)
    return _latest(first, window, days).paired(_latest(second, window, days))


def _lasts(measured: DailyMetric) -> bool:
    if measured.as_weighed:
        return False
    is_load = measured.metric.unit == "kg" and not measured.adds_up
    return is_load or measured.metric.group is Group.BODY


def _latest(measured: DailyMetric, window: Window, days: Days) -> Series:
    if measured.metric.name == "height" and (cm := measured.history.height_cm):
        return Series(days, np.full(len(days), cm))
    known = measured.level(Window(window.start - timedelta(LEVEL_LASTS_DAYS), window.end))
    places = known.days.searchsorted(days, "right") - 1
    days, places = days[places >= 0], places[places >= 0]
    return Series(days, known.values[places])[days - known.days[places] <= LEVEL_LASTS_DAYS]

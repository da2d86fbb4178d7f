"""Summaries of a daily series: its spread, its groups, its runs and its slope."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

import numpy as np

from healthqa.domain.series import Days, Series, Values, distinct
from healthqa.domain.window import Window
from signals.measures.estimate import Estimate, t_quantile_95

MIN_TREND_DAYS = 5
_EPOCH = date(1970, 1, 1).toordinal()


@dataclass(frozen=True, slots=True)
class SeriesSummary:
    days: int
    mean: float
    median: float
    sd: float | None
    min: float
    min_day: date
    max: float
    max_day: date
    total: float


def summarise(series: Series) -> SeriesSummary | None:
    if not series:
        return None
    values = series.values
    return SeriesSummary(
        days=len(series),
        mean=float(values.mean()),
        median=float(np.median(values)),
        sd=float(values.std(ddof=1)) if len(series) > 1 else None,
        min=float(values.min()),
        min_day=date.fromordinal(series.days[values.argmin()]),
        max=float(values.max()),
        max_day=date.fromordinal(series.days[values.argmax()]),
        total=float(values.sum()),
    )


def mean(series: Series) -> float | None:
    return series.mean if series else None


def ratio(part: Series, whole: Series, factor: float = 1) -> Series:
    """On the days that have both, where the whole is more than zero."""
    part, whole = part.paired(whole[whole.values > 0])
    return Series(part.days, factor * part.values / whole.values)


def on_days(series: Series, days: Days) -> Series:
    return series[np.isin(series.days, days)]


class Grouping(StrEnum):
    """Finest first. Weeks start on Monday."""

    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    QUARTER = "quarter"
    YEAR = "year"
    DECADE = "decade"


_MONTHS_IN = {Grouping.MONTH: 1, Grouping.QUARTER: 3, Grouping.YEAR: 12, Grouping.DECADE: 120}


def weekdays(days: Days) -> Days:
    """Monday is 0."""
    return (days - 1) % 7


def group_starts(days: Days, grouping: Grouping) -> Days:
    """For each day, the first day of its group."""
    if grouping is Grouping.DAY:
        return days
    if grouping is Grouping.WEEK:
        return days - weekdays(days)
    months = (days - _EPOCH).astype("datetime64[D]").astype("datetime64[M]").astype(np.int64)
    firsts = (months - months % _MONTHS_IN[grouping]).astype("datetime64[M]")
    starts: Days = firsts.astype("datetime64[D]").astype(np.int64) + _EPOCH
    return starts


def finest_grouping(days: Days, most: int, finest: Grouping = Grouping.DAY) -> Grouping:
    """The finest that puts these days in at most so many groups."""
    allowed = list(Grouping)[list(Grouping).index(finest) :]
    fitting = (each for each in allowed if len(distinct(group_starts(days, each))) <= most)
    return next(fitting, Grouping.DECADE)


def group_window(start: int, grouping: Grouping, within: Window) -> Window:
    """The days of the group that begins on `start`, as far as they are within the window."""
    longest = {Grouping.DAY: 1, Grouping.WEEK: 7}.get(grouping) or 31 * _MONTHS_IN[grouping]
    following = int(group_starts(np.array([start + longest]), grouping)[0])
    first, last = date.fromordinal(start), date.fromordinal(following - 1)
    return Window(max(first, within.start), min(last, within.end))


@dataclass(frozen=True, slots=True)
class Streaks:
    longest: Window  # The latest, where several tie.
    latest: Window


def streaks(days: Days) -> Streaks | None:
    """Runs of consecutive days. A gap ends a run, since nothing shows that it went on."""
    if not len(days):
        return None
    breaks = np.flatnonzero(np.diff(days) > 1)
    starts, ends = days[np.append(0, breaks + 1)], days[np.append(breaks, -1)]
    longest = -1 - int((ends - starts)[::-1].argmax())
    return Streaks(
        *(Window(date.fromordinal(starts[i]), date.fromordinal(ends[i])) for i in (longest, -1))
    )


def effective_size(residuals: Values, terms_fitted: int = 1) -> float:
    """How many independent days these are worth, given that one day resembles the next."""
    size, spread = len(residuals), float(residuals @ residuals)
    if size < 3 or spread == 0:
        return size
    resemblance = float(residuals[:-1] @ residuals[1:]) / spread
    # A short series understates it, and more so for each term that was fitted.
    resemblance += terms_fitted * (1 + 4 * resemblance) / size
    resemblance = min(max(resemblance, 0), 0.99)
    return size * (1 - resemblance) / (1 + resemblance)


def estimated(value: float, error: float, freedom: float) -> Estimate:
    return Estimate.around(value, error, t_quantile_95(freedom))


def slope(series: Series) -> Estimate | None:
    """The change a day of a straight line through the values."""
    if len(series) < MIN_TREND_DAYS:
        return None
    days, values = series.days - series.days.mean(), series.values - series.values.mean()
    per_day = float(days @ values / (days @ days))
    residuals = values - per_day * days
    freedom = max(effective_size(residuals, 2) - 2, 1)
    error = float(np.sqrt(residuals @ residuals / freedom / (days @ days)))
    return estimated(per_day, error, freedom)


def overall_change(series: Series) -> Estimate | None:
    """Along that line from the first day to the last. None where the data cannot tell."""
    per_day = slope(series)
    change = per_day and per_day.scaled(int(series.days[-1] - series.days[0]))
    return None if change is None or change.says_nothing(series.values) else change

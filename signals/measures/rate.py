"""How fast weight is changing, with an interval that allows for water lasting several days."""

from datetime import date, timedelta
from math import hypot, sqrt
from typing import NamedTuple

import numpy as np

from healthqa.domain.history import History, remembered
from healthqa.domain.plan import NoteKind
from healthqa.domain.series import Days, Series, Values
from healthqa.domain.window import Window
from signals.measures.estimate import Estimate, student_95
from signals.measures.weight import weigh_ins
from signals.wording import more

RECENT_DAYS = 42
MIN_WEIGH_INS = 4
MIN_SPAN_DAYS = 6

WATER_CARRY_OVER = 0.7  # The share of one day's water that is still there the next.
WATER_SHARE = 0.8  # Of the scatter's variance; the rest is new each morning.
# A few weigh-ins can line up by luck, so their scatter is pooled with an ordinary person's.
USUAL_SCATTER, USUAL_SCATTER_WEIGHT = 0.006, 3
# A new way of eating shifts about this share of body weight in glycogen and water, within days.
FIRST_WATER, FIRST_WATER_DAYS = 0.009, 3.5

_LAGS = 20
_CORRELATION = WATER_SHARE * WATER_CARRY_OVER ** np.abs(np.arange(-_LAGS, _LAGS + 1))
_CORRELATION[_LAGS] = 1


class Rate(NamedTuple):
    kg_per_week: Estimate
    mean_kg: float
    weigh_ins: int
    window: Window  # From the first weigh-in to the last.

    @property
    def pct_per_week(self) -> Estimate:
        return self.kg_per_week.scaled(100 / self.mean_kg)


def weight_rate(history: History, window: Window) -> Rate | None:
    kept = weigh_ins(history, window).kept
    return None if _shortfall(kept) else _fit(kept, _last_change(history, kept.last_day))


def rate_needs(history: History, window: Window) -> str:
    return _shortfall(weigh_ins(history, window).kept)


@remembered
def recent_window(history: History) -> Window:
    """The last six weeks, or as much of them as follows the phase's start and any diet break."""
    window = Window.ending_before(history.today, RECENT_DAYS)
    start = max(window.start, _last_change(history, history.today) or window.start)
    return Window(min(start, window.end), window.end)


@remembered
def recent_rate(history: History) -> Rate | None:
    return weight_rate(history, recent_window(history))


def _last_change(history: History, by: date) -> date | None:
    """When a phase last began, or a diet break began or ended."""
    days = [span.window.start for span in history.phases]
    for note in history.notes():
        if note.kind is NoteKind.DIET_BREAK:
            days += [note.window.start, note.window.end + timedelta(1)]
    return max((day for day in days if day <= by), default=None)


def _shortfall(kept: Series) -> str:
    if len(kept) < MIN_WEIGH_INS:
        return more(MIN_WEIGH_INS - len(kept), "weigh-in")
    span = int(kept.days[-1] - kept.days[0])
    return f"weigh-ins on {more(MIN_SPAN_DAYS - span, 'day')}" if span < MIN_SPAN_DAYS else ""


def _fit(kept: Series, changed: date | None) -> Rate:
    """The least-squares line, with the error that it has when neighbouring days move together."""
    count, places, mean_kg = len(kept), kept.days - kept.days[0], kept.mean
    time, kg = places - places.sum() / count, kept.values - mean_kg
    spread = float(time @ time)
    slope = float(time @ kg) / spread
    along = _correlated_square(places, time) / spread
    level = _correlated_square(places, np.ones(count)) / count
    # The line absorbs part of the scatter, and what is left repeats itself.
    left = count - level - along
    freedom = left / sqrt(level)
    measured = max(float(kg @ kg) - slope**2 * spread, 0) / left
    pooled = freedom + USUAL_SCATTER_WEIGHT
    variance = (freedom * measured + USUAL_SCATTER_WEIGHT * (USUAL_SCATTER * mean_kg) ** 2) / pooled
    tilt = mean_kg * float(time @ _first_water(kept.days, changed)) / spread if changed else 0
    error = hypot(sqrt(variance * along / spread), tilt)
    weekly = Estimate.around(7 * slope, 7 * error, student_95(pooled))
    return Rate(weekly, mean_kg, count, Window(kept.first_day, kept.last_day))


def _first_water(days: Days, changed: date) -> Values:
    still_to_go: Values = np.exp(np.minimum(changed.toordinal() - days, 0) / FIRST_WATER_DAYS)
    return FIRST_WATER * still_to_go


def _correlated_square(places: Days, weights: Values) -> float:
    """The variance of a weighted sum of weigh-ins, in units of one weigh-in's."""
    daily = np.zeros(places[-1] + 1)
    daily[places] = weights
    return float(daily @ np.correlate(daily, _CORRELATION, "full")[_LAGS:-_LAGS])

"""How fast weight is changing, with an interval that allows for water lasting several days."""

from datetime import timedelta
from math import sqrt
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
    return None if _shortfall(kept) else _fit(kept)


def rate_needs(history: History, window: Window) -> str:
    return _shortfall(weigh_ins(history, window).kept)


@remembered
def recent_window(history: History) -> Window:
    """The last six weeks, or as much of them as follows the phase's start and any diet break."""
    window = Window.ending_before(history.today, RECENT_DAYS)
    starts = [window.start]
    if history.phase:
        starts.append(history.phase.window.start)
    for note in history.notes(window):
        if note.kind is NoteKind.DIET_BREAK:
            over = note.window.end < history.today
            starts.append(note.window.end + timedelta(1) if over else note.window.start)
    return Window(min(max(starts), window.end), window.end)


@remembered
def recent_rate(history: History) -> Rate | None:
    return weight_rate(history, recent_window(history))


def _shortfall(kept: Series) -> str:
    if len(kept) < MIN_WEIGH_INS:
        return more(MIN_WEIGH_INS - len(kept), "weigh-in")
    span = int(kept.days[-1] - kept.days[0])
    return f"weigh-ins on {more(MIN_SPAN_DAYS - span, 'day')}" if span < MIN_SPAN_DAYS else ""


def _fit(kept: Series) -> Rate:
    """The least-squares line, with the error that it has when neighbouring days move together."""
    count, places = len(kept), kept.days - kept.days[0]
    mean_kg = float(kept.values.sum()) / count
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
    per_day = Estimate.around(slope, sqrt(variance * along / spread), student_95(pooled))
    return Rate(per_day.scaled(7), mean_kg, count, Window(kept.first_day, kept.last_day))


def _correlated_square(places: Days, weights: Values) -> float:
    """The variance of a weighted sum of weigh-ins, in units of one weigh-in's."""
    daily = np.zeros(places[-1] + 1)
    daily[places] = weights
    return float(daily @ np.correlate(daily, _CORRELATION, "full")[_LAGS:-_LAGS])

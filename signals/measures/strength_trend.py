"""Where a lift's estimated one-rep maximum went."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from healthqa.domain.history import History, remembered
from healthqa.domain.series import NO_DAYS, Series
from signals.measures.strength import LiftSeries, lift_series

END_SESSIONS = 3  # The best of a few, so that one light day is not a loss of strength.
NOISE_PCT = 5
USUAL_DAYS = 28


@dataclass(frozen=True, slots=True)
class MaxTrend:
    start_day: date
    start_kg: float
    end_day: date
    end_kg: float

    @property
    def change_pct(self) -> float:
        return 100 * (self.end_kg / self.start_kg - 1)

    @property
    def direction(self) -> str:
        if abs(self.change_pct) < NOISE_PCT:
            return "held"
        return "up" if self.change_pct > 0 else "down"


def max_trend(series: LiftSeries) -> MaxTrend | None:
    """The best of the first sessions beside the best of the last. The two never share one."""
    maxes = series.estimated_maxes
    sessions = min(END_SESSIONS, len(maxes) // 2)
    if not sessions:
        return None
    start, end = (
        max(part.items(), key=lambda item: item[1])
        for part in (maxes[:sessions], maxes[-sessions:])
    )
    return MaxTrend(*start, *end)


@remembered
def lifting_performance(history: History) -> Series:
    """Each day's estimated maxima as a percentage of what those lifts lately gave. 100 is usual."""
    parts = [_against_usual(series.estimated_maxes) for series in lift_series(history)]
    days, index = np.unique(
        np.concatenate([NO_DAYS.days, *(p.days for p in parts)]), return_inverse=True
    )
    shares = np.concatenate([NO_DAYS.values, *(part.values for part in parts)])
    return Series(days, np.bincount(index, shares) / np.bincount(index))


def _against_usual(maxes: Series) -> Series:
    own = np.arange(len(maxes))
    first = maxes.days.searchsorted(maxes.days - USUAL_DAYS)
    judged = own - first >= 2
    sums = np.append(0, np.cumsum(maxes.values))
    usual = (sums[own] - sums[first])[judged] / (own - first)[judged]
    return Series(maxes.days[judged], 100 * maxes.values[judged] / usual)


def rpe_a_day(series: LiftSeries) -> Series:
    return Series.of({each.day: each.rpe for each in series.performances if each.rpe})

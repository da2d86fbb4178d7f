"""Whether one daily series moves with another, once slow drift and the week's rhythm are gone."""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from healthqa.domain.series import Days, Series, Values
from signals.measures.estimate import Estimate
from signals.measures.statistics import estimated, weekdays

MIN_EFFECTIVE_DAYS = 30
DRIFT_DAYS = 14  # Either side of a day.
_MEMORY_DAYS = 7
_OUTLIER_SDS = 3


class Finding(StrEnum):
    RELATED = "related"
    NO_EVIDENCE = "no_evidence"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Relationship:
    paired_days: int
    effective_days: float
    correlation: Estimate | None = None
    slope: Estimate | None = None  # The outcome's change for one more of the driver.
    driver_swing: float = 0  # Its usual departure, as a standard deviation.

    @property
    def finding(self) -> Finding:
        if self.slope is None:
            return Finding.UNKNOWN
        return Finding.NO_EVIDENCE if self.slope.low <= 0 <= self.slope.high else Finding.RELATED


def relationship(driver: Series, outcome: Series, lag: int = 0) -> Relationship:
    """Pairs each day's outcome with the driver `lag` days earlier."""
    driver, outcome = Series(driver.days + lag, driver.values).paired(outcome)
    days = driver.days
    if len(days) < MIN_EFFECTIVE_DAYS:
        return Relationship(len(days), len(days))
    x, y = _swings(driver), _swings(outcome)
    if not (x.any() and y.any()):
        return Relationship(len(days), 0)
    effective = _free_days(days) / _redundancy(days, x, y)
    if effective < MIN_EFFECTIVE_DAYS:
        return Relationship(len(days), effective)
    return Relationship(len(days), effective, *_fit(x, y, effective), float(x.std()))


def _fit(x: Values, y: Values, effective: float) -> tuple[Estimate, Estimate]:
    ratio = math.sqrt(float(y @ y / (x @ x)))
    r = float(x @ y / (x @ x)) / ratio
    # Days that are wild in both series together make a plain error too small.
    scores = x * (y / ratio - r * x)
    uneven = len(x) * float(scores @ scores) / float(x @ x) ** 2
    error = math.sqrt(max(1 - r * r, uneven, 0) / (effective - 1))
    found = estimated(r, error, effective - 1)
    return found._replace(low=max(found.low, -1), high=min(found.high, 1)), found.scaled(ratio)


def _swings(series: Series) -> Values:
    """Each day's departure from the weeks around it and from its weekday's habit."""
    first, stop = _neighbours(series.days)
    sums = np.append(0, np.cumsum(series.values - series.values.mean()))
    swings = series.values - series.values.mean() - (sums[stop] - sums[first]) / (stop - first)
    weekday = weekdays(series.days)
    swings -= (np.bincount(weekday, swings) / np.maximum(np.bincount(weekday), 1))[weekday]
    limit = _OUTLIER_SDS * swings.std()
    if limit <= 1e-9 * np.abs(series.values).max():
        return np.zeros(len(series))
    tamed: Values = swings.clip(-limit, limit)
    return tamed


def _neighbours(days: Days) -> tuple[Days, Days]:
    return days.searchsorted(days - DRIFT_DAYS), days.searchsorted(days + DRIFT_DAYS, "right")


def _free_days(days: Days) -> float:
    """What is left after fitting the drift and the weekdays."""
    first, stop = _neighbours(days)
    spent = float((1 / (stop - first)).sum()) + len(np.unique(weekdays(days))) - 1
    return max(len(days) - spent, 0)


def _redundancy(days: Days, x: Values, y: Values) -> float:
    """Bartlett's factor: how many paired days tell as much as one independent day."""
    shared = _autocorrelations(days, x) @ _autocorrelations(days, y)
    return max(1 + 2 * float(shared), 1)


def _autocorrelations(days: Days, swings: Values) -> Values:
    """By calendar day. Scaled by the pairs that exist, so that gaps weaken the factor only once."""
    daily, present = np.zeros((2, days[-1] - days[0] + 1))
    daily[days - days[0]], present[days - days[0]] = swings, 1
    lags = range(1, _MEMORY_DAYS + 1)
    products = np.array([daily[:-lag] @ daily[lag:] for lag in lags])
    pairs = np.array([present[:-lag] @ present[lag:] for lag in lags])
    found: Values = products / (swings @ swings) * np.sqrt(len(days) / np.maximum(pairs, 1))
    return found

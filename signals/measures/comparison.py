"""Whether two sets of days really differ."""

import math

import numpy as np

from healthqa.domain.series import Series
from signals.measures.estimate import Estimate
from signals.measures.rate import WATER_CARRY_OVER
from signals.measures.statistics import Grouping, effective_size, estimated, group_starts

MIN_COMPARED_DAYS = 4
MIN_SHARED_WEEKS = 6
_MIN_EFFECTIVE_SIZE = 2


def difference(first: Series, second: Series) -> Estimate | None:
    """The first mean less the second. The interval allows for one day resembling the next."""
    if min(len(first), len(second)) < MIN_COMPARED_DAYS:
        return None
    weeks, other_weeks = (group_starts(side.days, Grouping.WEEK) for side in (first, second))
    mixed = len(np.intersect1d(weeks, other_weeks)) >= MIN_SHARED_WEEKS
    variance, freedom = (_week_by_week if mixed else _side_by_side)(first, second)
    return estimated(first.mean - second.mean, math.sqrt(variance), freedom)


def weight_difference(first: Series, second: Series, sd: float) -> Estimate:
    """Between two periods' weigh-ins. Only water blurs it: a trend within either is no noise."""
    independent = (1 - WATER_CARRY_OVER) / (1 + WATER_CARRY_OVER)
    sizes = [
        min(len(side), 1 + independent * int(side.days[-1] - side.days[0]))
        for side in (first, second)
    ]
    error = sd * math.sqrt(sum(1 / size for size in sizes))
    return Estimate.around(first.mean - second.mean, error)


def change_between(earlier: Estimate, later: Estimate) -> Estimate:
    """For estimates made from different days."""
    return Estimate.around(later.value - earlier.value, math.hypot(earlier.error, later.error))


def _side_by_side(first: Series, second: Series) -> tuple[float, float]:
    """Welch's variance and degrees of freedom, on effective sizes."""
    parts, freedoms = [], []
    for side in (first, second):
        size = max(effective_size(side.values - side.mean), _MIN_EFFECTIVE_SIZE)
        parts.append(float(side.values.var()) / (size - 1))
        freedoms.append(size - 1)
    weights = sum(part**2 / freedom for part, freedom in zip(parts, freedoms, strict=True))
    return sum(parts), sum(parts) ** 2 / weights if weights else 1


def _week_by_week(first: Series, second: Series) -> tuple[float, float]:
    """Where both sides share their weeks, drift that moves both alike cancels within each."""
    days = np.append(first.days, second.days)
    _, week = np.unique(group_starts(days, Grouping.WEEK), return_inverse=True)
    pulls = np.append(
        (first.values - first.mean) / len(first), (second.mean - second.values) / len(second)
    )
    weekly = np.bincount(week, pulls).astype(np.float64)
    fewest = min(len(np.unique(side)) for side in np.split(week, [len(first)]))
    inflation = len(weekly) / max(effective_size(weekly), _MIN_EFFECTIVE_SIZE)
    return float(weekly @ weekly) * inflation * fewest / (fewest - 1), fewest - 1

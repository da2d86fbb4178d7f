"""Whether two sets of days really differ."""

import math

from healthqa.domain.series import Series
from signals.measures.estimate import Estimate
from signals.measures.statistics import effective_size, estimated

MIN_COMPARED_DAYS = 4
_MIN_EFFECTIVE_DAYS = 2


def difference(first: Series, second: Series) -> Estimate | None:
    """The first mean less the second, with Welch's interval on their effective sizes."""
    if min(len(first), len(second)) < MIN_COMPARED_DAYS:
        return None
    sides = [_variance_of_mean(first), _variance_of_mean(second)]
    variance = sum(part for part, _ in sides)
    weights = sum(part**2 / freedom for part, freedom in sides)
    gap = float(first.values.mean() - second.values.mean())
    return estimated(gap, math.sqrt(variance), variance**2 / weights if weights else 1)


def _variance_of_mean(series: Series) -> tuple[float, float]:
    """With its degrees of freedom."""
    size = max(effective_size(series.values - series.values.mean()), _MIN_EFFECTIVE_DAYS)
    return float(series.values.var()) / (size - 1), size - 1

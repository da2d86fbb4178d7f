"""Randomness with a memory: in a body, today resembles yesterday."""

from itertools import accumulate
from math import sqrt

import numpy as np
from numpy.random import Generator

from healthqa.domain.series import Mask, Values


def wander(rng: Generator, size: int, sd: float, memory: float) -> Values:
    """A stationary first-order autoregression with mean zero."""
    shocks = rng.normal(0, sd, size)
    shocks[1:] *= sqrt(1 - memory**2)
    return np.fromiter(accumulate(shocks.tolist(), lambda a, b: memory * a + b), float, size)


def streaks(rng: Generator, size: int, share: float) -> Mask:
    """About this share of days, more often side by side than chance would have them."""
    lapses = wander(rng, size, 1, 0.4)
    chosen: Mask = lapses.argsort().argsort() < rng.binomial(size, share)
    return chosen


def lagging(values: Values, days: float) -> Values:
    """Follows the values with this time constant."""
    following = accumulate(values.tolist(), lambda level, value: level + (value - level) / days)
    return np.fromiter(following, float, len(values))

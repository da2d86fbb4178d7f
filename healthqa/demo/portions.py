"""Divides a total so that rounding loses none of it."""

import numpy as np

from healthqa.domain.series import Values


def portions(total: float | Values, weights: Values, decimals: int = 0) -> Values:
    """Rounded parts in proportion to each row of weights, which still add up to the total."""
    running = total * weights.cumsum(axis=-1) / weights.sum(axis=-1, keepdims=True)
    parts: Values = np.diff(running.round(decimals), prepend=0).round(decimals)
    return parts

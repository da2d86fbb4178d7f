"""A figure that knows how far off it may be."""

from typing import NamedTuple

NORMAL_95 = 1.96


class Estimate(NamedTuple):
    """`low` to `high` is a 95% interval, and `error` one standard error."""

    value: float
    low: float
    high: float
    error: float

    @classmethod
    def around(cls, value: float, error: float, reach: float = NORMAL_95) -> "Estimate":
        return cls(value, value - reach * error, value + reach * error, error)

    @property
    def is_faint(self) -> bool:
        """Too near zero for its sign to mean anything."""
        return abs(self.value) < self.error

    def scaled(self, factor: float) -> "Estimate":
        low, high = sorted((self.low * factor, self.high * factor))
        return Estimate(self.value * factor, low, high, self.error * abs(factor))

    def shifted(self, amount: float) -> "Estimate":
        return Estimate(self.value + amount, self.low + amount, self.high + amount, self.error)

    def holds(self, truth: float) -> bool:
        return self.low <= truth <= self.high


def student_95(freedom: float) -> float:
    """The t quantile by its series' first terms: within 0.06 from three degrees of freedom up."""
    return NORMAL_95 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3

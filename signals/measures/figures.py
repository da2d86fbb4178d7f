"""Numbers that know what they mean. Tools serialise them, pages format them, answers cite them.

A `Subject` says once what some numbers are, and is called to make each `Figure`:

    protein = Subject("protein", "g", days=last_week)
    protein.mean(173.2)                      # The mean of protein, in g, over last week.
    protein.minus("the target").mean(-6.8)   # The same, as a difference that is "lower".
"""

from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from math import isfinite
from typing import Literal

from healthqa.domain.catalog import CLOCK
from healthqa.domain.units import Units, convert
from healthqa.domain.window import Window
from signals.measures.estimate import Estimate

_FLOAT_NOISE = 1e-9


class Statistic(StrEnum):
    VALUE = "value"  # One day's, one session's, or an estimate that is no summary of values.
    MEAN = "mean"
    MEDIAN = "median"
    TOTAL = "total"
    MIN = "min"
    MAX = "max"
    SD = "sd"
    COUNT = "count"
    SHARE = "share"


class Direction(StrEnum):
    """What the sign of a change or a difference means."""

    GAIN = "gain"
    LOSS = "loss"
    SURPLUS = "surplus"
    DEFICIT = "deficit"
    RISE = "rise"
    FALL = "fall"
    HIGHER = "higher"
    LOWER = "lower"
    LATER = "later"
    EARLIER = "earlier"
    LEFT = "left"
    OVER = "over"


# The direction of a positive value, then of a negative one.
Signs = tuple[Direction, Direction]
GAIN_OR_LOSS = Direction.GAIN, Direction.LOSS
SURPLUS_OR_DEFICIT = Direction.SURPLUS, Direction.DEFICIT
RISE_OR_FALL = Direction.RISE, Direction.FALL
HIGHER_OR_LOWER = Direction.HIGHER, Direction.LOWER
LATER_OR_EARLIER = Direction.LATER, Direction.EARLIER
LEFT_OR_OVER = Direction.LEFT, Direction.OVER


@dataclass(frozen=True, slots=True)
class Figure:
    """`value` is unrounded, signed and in `unit`, which is the one that the person reads."""

    value: float
    unit: str  # "g", "lb a week", "days", "%"; empty for a bare number; CLOCK for a time of day.
    subject: str  # In plain words: "protein", "trend weight", "days with data".
    statistic: Statistic = Statistic.VALUE
    direction: Direction | None = None  # Only where the sign means something, and it is not zero.
    days: Window | None = None
    interval: tuple[float, float] | None = None  # 95%.
    qualifiers: tuple[str, ...] = ()  # Which ones: "Squat (T1)", "running", "on weekends".
    against: str = ""  # What a difference is from: "the target".
    end: Literal["low", "high"] | None = None  # Set where this is one end of an interval.
    metric: str = ""  # The metric's name, where the subject is one.


Figures = dict[str, Figure | None]


@dataclass(frozen=True, slots=True)
class Subject:
    """Everything about a figure but its value. Each method gives a narrower subject."""

    name: str
    unit: str = ""
    days: Window | None = None
    statistic: Statistic = Statistic.VALUE
    qualifiers: tuple[str, ...] = ()
    against: str = ""
    signs: Signs | None = None
    metric: str = ""
    # From the stored unit to `unit`.
    scale: float = 1
    offset: float = 0

    @classmethod
    def stored_in(cls, stored_unit: str, name: str, units: Units, unit: str = "") -> "Subject":
        """Takes stored amounts, and gives figures in `unit`, by default the person's own."""
        unit = unit or units.name(stored_unit)
        zero, one = (convert(amount, stored_unit, unit) for amount in (0.0, 1.0))
        return cls(name, "" if unit == "count" else unit, scale=one - zero, offset=zero)

    def __call__(self, amount: float | Estimate | None) -> Figure | None:
        """None and NaN, which is a gap in a pandas table, give no figure."""
        interval = None
        if isinstance(amount, Estimate):
            interval, amount = (self.shown(amount.low), self.shown(amount.high)), amount.value
        if amount is None or not isfinite(amount):
            return None
        value = self.shown(amount)
        return Figure(
            *(value, self.unit, self.name, self.statistic, self._direction(value), self.days),
            *(interval, self.qualifiers, self.against, None, self.metric),
        )

    def with_ends(self, estimate: Estimate | None, key: str = "value") -> Figures:
        """The estimate under `key`, beside the `low` and `high` ends of its interval."""
        low, high = (self(estimate.low), self(estimate.high)) if estimate else (None, None)
        return {
            key: self(estimate),
            "low": low and replace(low, end="low"),
            "high": high and replace(high, end="high"),
        }

    def interval(self, estimate: Estimate | None, key: str = "value") -> Figures | None:
        return estimate and self.with_ends(estimate, key)

    def shown(self, amount: float) -> float:
        return float(amount) * self.scale + self.offset

    def _direction(self, value: float) -> Direction | None:
        if self.signs is None or abs(value) < _FLOAT_NOISE:
            return None
        return self.signs[0] if value > 0 else self.signs[1]

    def on(self, days: Window | date | None) -> "Subject":
        return replace(self, days=Window(days, days) if isinstance(days, date) else days)

    def of(self, *qualifiers: str | None) -> "Subject":
        added = (each for each in qualifiers if each and each not in self.qualifiers)
        return replace(self, qualifiers=(*self.qualifiers, *added))

    def named(self, name: str) -> "Subject":
        """Something else in the same unit, such as this one's baseline."""
        return replace(self, name=name, metric="")

    @property
    def target(self) -> "Subject":
        return self.named(f"{self.name} target")

    def counting(self, name: str, unit: str = "days") -> "Subject":
        """A count over the same days, such as of those that have data."""
        return Subject(name, unit, self.days, Statistic.COUNT, self.qualifiers)

    @property
    def days_with_data(self) -> "Subject":
        return self.counting(f"days with data on {self.name}")

    def per(self, period: str) -> "Subject":
        return replace(self, unit=f"{self.unit} a {period}".strip())

    def minus(self, against: str, signs: Signs = HIGHER_OR_LOWER) -> "Subject":
        """A difference. Between times of day it is in minutes."""
        signs = LATER_OR_EARLIER if self.unit == CLOCK else signs
        return replace(self._spread, against=against, signs=signs)

    def change(self, signs: Signs = RISE_OR_FALL) -> "Subject":
        return self.minus("", signs)

    @property
    def percent(self) -> "Subject":
        """The same as a percentage: of the whole or, for a difference, of what it is from."""
        statistic = self.statistic if self.signs else Statistic.SHARE
        return replace(self, unit="%", scale=1, offset=0, statistic=statistic)

    @property
    def mean(self) -> "Subject":
        return replace(self, statistic=Statistic.MEAN)

    @property
    def median(self) -> "Subject":
        return replace(self, statistic=Statistic.MEDIAN)

    @property
    def total(self) -> "Subject":
        return replace(self, statistic=Statistic.TOTAL)

    @property
    def min(self) -> "Subject":
        return replace(self, statistic=Statistic.MIN)

    @property
    def max(self) -> "Subject":
        return replace(self, statistic=Statistic.MAX)

    @property
    def sd(self) -> "Subject":
        return replace(self._spread, statistic=Statistic.SD)

    @property
    def range(self) -> "Subject":
        return replace(self._spread, statistic=Statistic.VALUE).of("lowest to highest")

    @property
    def _spread(self) -> "Subject":
        """It has no direction, even among differences."""
        unsigned = replace(self, against="", signs=None)
        if self.unit == CLOCK:
            return replace(unsigned, unit="min", scale=60)
        return replace(unsigned, offset=0)


def stopwatch_time(seconds: float) -> str:
    """A race time or a pace, as "24:10" or "1:52:03"."""
    minutes, rest = divmod(round(abs(seconds)), 60)
    hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{'-' if seconds <= -0.5 else ''}{hours}:{rest:02}"


def clock_time(hours: float) -> str:
    """A CLOCK value as "23:30"."""
    minutes = round(hours * 60) % (24 * 60)
    return f"{minutes // 60:02}:{minutes % 60:02}"


def rounded(number: float) -> float | None:
    """Two decimals, or three significant digits below 1. For results and CSV files."""
    if not isfinite(number):
        return None
    if abs(number) < _FLOAT_NOISE:
        return 0
    short = float(f"{number:.3g}") if abs(number) < 1 else round(number, 2)
    return int(short) if short == int(short) else short


def percent(part: float, whole: float) -> float | None:
    return 100 * part / whole if whole else None


def subtract(amount: float | None, other: float | None) -> float | None:
    return None if amount is None or other is None else amount - other

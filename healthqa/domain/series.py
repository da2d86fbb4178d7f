"""Daily values in which a gap is an absent day, never a zero."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from healthqa.domain.window import Window

Days = NDArray[np.int64]
Values = NDArray[np.float64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, slots=True, eq=False)
class Series:
    """`days` are ascending, distinct `date.toordinal()` numbers; `values` line up with them."""

    days: Days
    values: Values

    @classmethod
    def of(cls, by_day: Mapping[date, float]) -> "Series":
        days = sorted(by_day)
        return cls(
            np.array([day.toordinal() for day in days], dtype=np.int64),
            np.array([by_day[day] for day in days], dtype=np.float64),
        )

    def __len__(self) -> int:
        return len(self.days)

    def __getitem__(self, selection: slice | Mask | Days) -> "Series":
        return Series(self.days[selection], self.values[selection])

    @property
    def first_day(self) -> date:
        return date.fromordinal(self.days[0])

    @property
    def last_day(self) -> date:
        return date.fromordinal(self.days[-1])

    @property
    def mean(self) -> float:
        return float(np.add.reduce(self.values)) / len(self.days)

    @property
    def error(self) -> float:
        """The standard error of the mean of two or more days, were they independent."""
        off = self.values - self.mean
        return sqrt(float(off @ off) / (len(self) * (len(self) - 1)))

    def items(self) -> Iterator[tuple[date, float]]:
        return zip(map(date.fromordinal, self.days.tolist()), self.values.tolist(), strict=True)

    def on(self, day: date) -> float | None:
        place = self.days.searchsorted(day.toordinal())
        found = place < len(self.days) and self.days[place] == day.toordinal()
        return float(self.values[place]) if found else None

    def within(self, window: Window) -> "Series":
        days = self.days
        first = days.searchsorted(window.start.toordinal())
        stop = days.searchsorted(window.end.toordinal() + 1)
        return Series(days[first:stop], self.values[first:stop])

    def before(self, day: date) -> "Series":
        stop = self.days.searchsorted(day.toordinal())
        return Series(self.days[:stop], self.values[:stop])

    def without(self, windows: Iterable[Window]) -> "Series":
        kept = self
        for window in windows:
            kept = kept[
                (kept.days < window.start.toordinal()) | (kept.days > window.end.toordinal())
            ]
        return kept

    def trailing_means(self, days: int, at_least: int = 1, on: Days | None = None) -> "Series":
        """The mean of the `days` up to each day, where at least so many of them have a value.

        It is given on the series' own days, or else on the days `on`.
        """
        on = self.days if on is None else on
        first, stop = (self.days.searchsorted(each, "right") for each in (on - days, on))
        sums, enough = np.append(0, self.values.cumsum()), stop - first >= at_least
        return Series(on[enough], (sums[stop] - sums[first])[enough] / (stop - first)[enough])

    def paired(self, other: "Series") -> tuple["Series", "Series"]:
        """Both series, cut to the days they share."""
        places = other.days.searchsorted(self.days)
        shared = places < other.days.searchsorted(self.days, "right")
        return self[shared], other[places[shared]]


def days_in(window: Window) -> Days:
    return np.arange(window.start.toordinal(), window.end.toordinal() + 1)


def distinct(*days: Days) -> Days:
    """Ascending. `np.unique` hashes, which is ten times slower on days nearly in order."""
    ordered = np.sort(np.concatenate(days), kind="stable")
    return ordered[np.diff(ordered, prepend=ordered[:1] - 1) > 0]


NO_DAYS = Series.of({})

"""The horizontal axis: one slot for each day, week or month of a window."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, lru_cache

import numpy as np

from healthqa.domain.series import Days, Series, Values, days_in, distinct
from healthqa.domain.window import Window
from healthqa.web.charts.chart import Chart
from signals.measures.statistics import Grouping, group_starts
from signals.wording import format_date

# What stays legible on a phone.
MOST_BARS = 110
MOST_POINTS = 370
MOST_LABELS = 6
MOST_DAYS_UNTOTALLED = 31


@dataclass(frozen=True)
class Slots:
    window: Window
    period: Grouping

    @classmethod
    def of(cls, chart: Chart) -> "Slots":
        most, days = MOST_BARS if chart.has_bars else MOST_POINTS, chart.window.days
        if chart.daily or days <= (MOST_DAYS_UNTOTALLED if chart.totals else most):
            return cls(chart.window, Grouping.DAY)
        return cls(chart.window, Grouping.WEEK if days <= 7 * most else Grouping.MONTH)

    @cached_property
    def starts(self) -> Days:
        """Each slot's first day. The first slot may begin before the window."""
        return _starts(self.window, self.period)

    @property
    def daily(self) -> bool:
        return self.period is Grouping.DAY

    @property
    def width(self) -> float:
        """Positions and sizes are percentages of the plot."""
        return 100 / len(self.starts)

    def centre(self, slot: int) -> float:
        return (slot + 0.5) * self.width

    def holding(self, day: date) -> int:
        return int(self.starts.searchsorted(day.toordinal(), side="right")) - 1

    def days(self, slot: int) -> Window:
        first = max(date.fromordinal(self.starts[slot]), self.window.start)
        is_last = slot + 1 == len(self.starts)
        return Window(
            first, self.window.end if is_last else date.fromordinal(self.starts[slot + 1] - 1)
        )

    def counts(self, series: Series) -> Values:
        shown = series.within(self.window)
        return self._totals(Series(shown.days, np.ones(len(shown))))

    def values(self, series: Series, totals: bool) -> dict[int, float]:
        """The total or the mean of the days that have data, in each slot that has any."""
        counts = self.counts(series)
        filled = counts.nonzero()[0]
        sums = self._totals(series.within(self.window))[filled]
        values = sums if totals else sums / counts[filled]
        return dict(zip(filled.tolist(), values.tolist(), strict=True))

    def name(self, slot: int) -> str:
        return _name(max(int(self.starts[slot]), self.window.start.toordinal()), self.period)

    def labels(self) -> list[tuple[float, str]]:
        placed = [(self.centre(self.holding(day)), text) for day, text in _landmarks(self.window)]
        return [(x, text) for x, text in placed if 5 <= x <= 97]

    def _totals(self, series: Series) -> Values:
        slots = self.starts.searchsorted(series.days, side="right") - 1
        return np.bincount(slots, series.values, len(self.starts)).astype(np.float64)


@lru_cache(maxsize=2048)  # The charts on a page share their days.
def _name(first_day: int, period: Grouping) -> str:
    day = date.fromordinal(first_day)
    if period is Grouping.MONTH:
        return f"{day:%B %Y}"
    return f"{'Week from' if period is Grouping.WEEK else f'{day:%a}'} {format_date(day)}"


def _starts(window: Window, period: Grouping) -> Days:
    days = days_in(window)
    return distinct(group_starts(days, period))


def _landmarks(window: Window) -> list[tuple[date, str]]:
    if window.days <= 8:
        return [(day, f"{day:%a}") for day in window]
    if window.days <= 75:
        step = 3 if window.days <= 15 else 7 if window.days <= 35 else 14
        back = range(2, window.days, step)
        return [(day := window.end - timedelta(n), f"{day.day} {day:%b}") for n in back]
    firsts = map(date.fromordinal, _starts(window, Grouping.MONTH))
    months = [month for month in firsts if month in window]
    step = next((n for n in (1, 2, 3, 6, 12, 24) if len(months) <= n * MOST_LABELS), 60)
    return [
        (month, f"{month:%Y}" if month.month == 1 else f"{month:%b}")
        for month in months
        if (month.year * 12 + month.month - 1) % step == 0
    ]

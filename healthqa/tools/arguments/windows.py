"""The days that a call asks about."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Annotated

from pydantic import BeforeValidator, Field

from healthqa.domain.history import History
from healthqa.domain.window import EARLIEST, Window
from healthqa.phrases.amounts import unit_named
from healthqa.phrases.periods import calendar_window, period_window
from healthqa.tools.tool import Arguments, ToolError, Words
from signals.measures.daily import all_days

MAX_DAYS = 36_600
MAX_LAG = 30


def _iso(given: object) -> object:
    """Pydantic would take a year such as 2019 for seconds since 1970."""
    if not isinstance(given, str) or not re.fullmatch(r"\d{4}-\d\d-\d\d", given):
        raise ValueError("it must be a date as YYYY-MM-DD; a month or a year goes in period")
    return given


Day = Annotated[date, BeforeValidator(_iso)]


class Windowed(Arguments):
    days: int | None = Field(None, ge=1, le=MAX_DAYS)
    start: Day | None = None
    end: Day | None = None
    period: Words | None = Field(
        None,
        description="e.g. last_week, may, 2019, since_march, this_cut, during_my_trip, all",
    )

    @property
    def names_window(self) -> bool:
        return any((self.days, self.start, self.end, self.period))

    def window(self, history: History, default: int | Window) -> Window:
        """Clipped to yesterday. `default` is a window, or its length."""
        if isinstance(default, Window) and not self.names_window:
            return default
        if self.period:
            if self.days or self.start or self.end:
                raise ToolError("Give period alone, or else days, start and end.")
            named = period_window(history, self.period)
            return _complete(history, named.start, named.end)
        days = self.days or (default.days if isinstance(default, Window) else default)
        return _complete(history, *self._bounds(history, timedelta(days - 1)))

    def last_day(self, history: History, window: Window) -> date:
        """Of the period as it was named, before it was clipped to `window`."""
        named = calendar_window(history.today, self.period) if self.period else None
        return max(named.end if named else self.end or window.end, window.end)

    def _bounds(self, history: History, length: timedelta) -> tuple[date, date]:
        start, end = self.start, self.end
        if start and end:
            if end < start:
                raise ToolError(f"end ({end}) is before start ({start}). Swap them.")
            if self.days and end - start != length:
                raise ToolError("days disagrees with start and end. Give only two of the three.")
            return start, end
        if start:
            return start, min(start, history.today) + length if self.days else history.today
        end = max(min(end or history.today, history.yesterday), EARLIEST)
        return end - length, end


class WithUnit(Windowed):
    unit: Words | None = Field(None, description="kg, lb, km or mi, if not the person's own")

    def in_its_units(self, history: History) -> History:
        unit = unit_named(self.unit or "")
        if unit in ("kg", "lb"):
            return history.in_units(replace(history.units, mass="kg" if unit == "kg" else "lb"))
        if unit in ("km", "km/h", "min/km", "m"):
            return history.in_units(replace(history.units, distance="km"))
        if unit in ("mi", "mph", "min/mi", "ft"):
            return history.in_units(replace(history.units, distance="mi"))
        return history


class TrainingArguments(WithUnit):
    last: int | None = Field(None, ge=1, le=1000, description="Only the latest so many")

    def searched(self, history: History, default_days: int) -> Window:
        return self.window(history, all_days(history) if self.last else default_days)

    def narrowed(self, window: Window, days: Sequence[date]) -> Window:
        """From the first of the latest few days, which are given oldest first."""
        return Window(days[-self.last :][0], window.end) if self.last and days else window


def _complete(history: History, start: date, end: date) -> Window:
    if start < EARLIEST:
        raise ToolError(
            f'A window cannot start before {EARLIEST.year}. For everything, use period "all".'
        )
    if start > history.yesterday:
        raise ToolError(
            f"That window starts on {start}, but the last complete day is {history.yesterday}. "
            "Use get_today for today so far and last night, or give an earlier window."
        )
    return Window(start, min(end, history.yesterday))

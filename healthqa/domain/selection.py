"""Chooses one source for each day and metric, and sets incomplete days apart."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cached_property

import numpy as np

from healthqa.domain.catalog import CATALOG, FASTING, MACROS, PARTIAL_LOGGING
from healthqa.domain.low_days import LowDays, judge_low_days
from healthqa.domain.metrics import Group, Metric
from healthqa.domain.series import NO_DAYS, Days, Mask, Series
from healthqa.domain.sources import Source, by_preference
from healthqa.domain.stored import NO_ROWS, DailyRows, Stored
from healthqa.domain.stuck_sources import without_stuck_readings


class Reason(StrEnum):
    """Why a day that has a value is not complete."""

    TODAY = "today is not over"
    AHEAD = "logged ahead"
    UNFINISHED = "exported before the day was over"
    FLAGGED = "marked as partly logged"
    HALF_LOGGED = "looks half-logged"


@dataclass(frozen=True)
class Selected:
    """One metric, one row a day, ascending."""

    complete: DailyRows
    incomplete: DailyRows
    reasons: Mapping[date, Reason]
    # For food: days known to be whole only since a later day, with that day's number as the value.
    settled: Series = NO_DAYS

    @cached_property
    def series(self) -> Series:
        return Series(self.complete.days, self.complete.values)


class Selection:
    """Each metric is loaded and judged once, when first asked for."""

    def __init__(self, stored: Stored, today: date) -> None:
        self._stored = stored
        self._today = today
        self._chosen: dict[str, DailyRows] = {}
        self._selected: dict[str, Selected] = {}

    def load(self, names: Collection[str]) -> None:
        wanted = [name for name in names if name not in self._chosen]
        known = [name for name in wanted if name in self._stored.metrics]
        rows = self._stored.daily_rows(known) if known else {}
        for name in wanted:
            found = rows.get(name)
            self._chosen[name] = _one_a_day(found, self._stored.metrics[name]) if found else NO_ROWS

    def __getitem__(self, name: str) -> Selected:
        if name not in self._selected:
            self._selected[name] = self._judge(name)
        return self._selected[name]

    def _rows(self, name: str) -> DailyRows:
        self.load([name])
        return self._chosen[name]

    def _judge(self, name: str) -> Selected:
        rows, today = self._rows(name), self._today.toordinal()
        if name in MACROS:
            rows = _with_zeros_on(self._fasts, rows)
        reasons = dict.fromkeys(rows.days[~rows.finished].tolist(), Reason.UNFINISHED)
        is_food = name in CATALOG and CATALOG[name].group is Group.FOOD
        if is_food:
            reasons = self._half_logged | reasons
        for day in rows.days[rows.days >= today].tolist():
            reasons[day] = Reason.TODAY if day == today else Reason.AHEAD
        out = _among(rows.days, reasons)
        return Selected(
            complete=rows.take(~out),
            incomplete=rows.take(out),
            reasons={date.fromordinal(day): reasons[day] for day in rows.days[out].tolist()},
            settled=self._settled if is_food else NO_DAYS,
        )

    @cached_property
    def _fasts(self) -> Days:
        self.load([FASTING, PARTIAL_LOGGING, *MACROS])
        flags = self._rows(FASTING)
        fasts: Days = flags.days[(flags.values == 1) & flags.finished]
        return fasts

    @cached_property
    def _answers(self) -> dict[int, bool]:
        """Whether each day's food log is whole, as the person marked it here or in their app."""
        flags = self._rows(PARTIAL_LOGGING)
        whole = dict(zip(flags.days.tolist(), (flags.values == 0).tolist(), strict=True))
        return whole | {day.toordinal(): each for day, each in self._stored.food_rulings.items()}

    @cached_property
    def _low_days(self) -> LowDays:
        fasts, eaten, answers = self._fasts.tolist(), self._rows("calories"), self._answers
        no_norm = [*fasts, *(day for day, is_whole in answers.items() if not is_whole)]
        eaten = eaten.take(eaten.finished & ~np.isin(eaten.days, no_norm))
        logged = Series(eaten.days, eaten.values).before(self._today)
        return judge_low_days(logged, answers, lambda: self["weight"].series, self._stored.foods)

    @cached_property
    def _half_logged(self) -> dict[int, Reason]:
        days = dict.fromkeys(
            self._low_days.half_logged | self._low_days.unclear, Reason.HALF_LOGGED
        )
        days |= dict.fromkeys(self._answers, Reason.FLAGGED)
        return {day: reason for day, reason in days.items() if not self._answers.get(day)}

    @cached_property
    def _settled(self) -> Series:
        settled = self._low_days.settled_on.items()
        return Series.of(
            {date.fromordinal(day): on for day, on in settled if day not in self._answers}
        )

    @cached_property
    def unclear_food_days(self) -> Series:
        """The calories logged on days that may be whole or half-logged."""
        rows = self._rows("calories")
        unclear = np.isin(rows.days, list(self._low_days.unclear - self._answers.keys()))
        return Series(rows.days, rows.values)[unclear]


def _one_a_day(rows: DailyRows, metric: Metric) -> DailyRows:
    """Finished before unfinished, then the app that owns the data. Sources are never added."""
    if metric.group is Group.BODY:
        rows = without_stuck_readings(rows)
    if (np.diff(rows.days) > 0).all():  # Most metrics have one source.
        return rows
    order = rows.days.argsort(kind="stable")
    repeats = np.diff(rows.days[order]) == 0
    # Ranking is the slow part, and often only the days of a push have a second source.
    is_contested = np.append(repeats, False) | np.append(False, repeats)
    rivals = order[is_contested]
    rank = {source.value: place for place, source in enumerate(by_preference(metric.group))}
    ranks = [rank.get(source, 0) for source in rows.sources[rivals].tolist()]
    order[is_contested] = rivals[np.lexsort((ranks, ~rows.finished[rivals], rows.days[rivals]))]
    return rows.take(order[np.append(True, ~repeats)])


def _among(ascending: Days, days: Collection[int]) -> Mask:
    """As `np.isin`, in a fifth of its time."""
    wanted = np.fromiter(days, np.int64, len(days))
    first, stop = ascending.searchsorted(wanted), ascending.searchsorted(wanted, "right")
    found = np.zeros(len(ascending), bool)
    found[first[first < stop]] = True
    return found


def _with_zeros_on(fasts: Days, rows: DailyRows) -> DailyRows:
    unlogged = np.setdiff1d(fasts, rows.days, assume_unique=True)
    if not len(unlogged):
        return rows
    zeros = DailyRows.of(Series(unlogged, np.zeros(len(unlogged))), Source.MACROFACTOR)
    rows = DailyRows.joined([rows, zeros])
    return rows.take(rows.days.argsort())

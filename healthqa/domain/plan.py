"""What the person is aiming for, and what they have noted, by date."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

import numpy as np

from healthqa.domain.series import NO_DAYS, Series
from healthqa.domain.window import Window

WEEKLY_SESSIONS = "weekly_sessions"  # The one target that is not a metric.


class Origin(StrEnum):
    """Sorted so that Settings wins when two entries share a date."""

    MACROFACTOR = "macrofactor"
    SETTINGS = "settings"


@dataclass(frozen=True, slots=True)
class Target:
    """In force from `since` until a later-dated target for the same metric, whatever its origin."""

    since: date
    metric: str
    value: float
    origin: Origin
    weekday: int | None = None  # Monday is 0; None is every day.
    listed: bool = False  # Read off one day's row, so it may have begun before `since`.

    def applies_on(self, day: date) -> bool:
        return self.since <= day and self.weekday in (None, day.weekday())


class Phase(StrEnum):
    CUT = "cut"
    MAINTAIN = "maintain"
    GAIN = "gain"


@dataclass(frozen=True, slots=True)
class Goal:
    since: date
    phase: Phase
    origin: Origin
    until: date | None = None
    weight_kg: float | None = None
    weekly_rate_pct: float | None = None  # Of body weight. Never negative: the phase has the sign.


@dataclass(frozen=True, slots=True)
class PhaseSpan:
    """An unbroken run of one phase, with the latest goal set during it."""

    window: Window
    goal: Goal

    @property
    def phase(self) -> Phase:
        return self.goal.phase


class NoteKind(StrEnum):
    TRAVEL = "travel"
    ILLNESS = "illness"
    DIET_BREAK = "diet_break"
    MEDICATION = "medication"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Note:
    window: Window
    kind: NoteKind
    text: str = ""


def in_force_order(entry: Target | Goal) -> tuple[date, Origin]:
    return entry.since, entry.origin


def daily_targets(targets: list[Target], through: date) -> Series:
    """One metric's target on each day that has one. `targets` are in `in_force_order`."""
    if not targets:
        return NO_DAYS
    days = np.arange(targets[0].since.toordinal(), through.toordinal() + 1)
    values = np.full(len(days), np.nan)
    for weekday in range(7):
        own = [target for target in targets if target.weekday in (None, weekday)]
        starts = np.array([target.since.toordinal() for target in own], dtype=np.int64)
        amounts = np.array([np.nan, *(target.value for target in own)])
        on_weekday = (days - 1) % 7 == weekday
        values[on_weekday] = amounts[starts.searchsorted(days[on_weekday], side="right")]
    return Series(days, values)[~np.isnan(values)]


def phase_spans(goals: Iterable[Goal], today: date) -> list[PhaseSpan]:
    """The phases begun by today, oldest first. A new goal in the same phase continues it."""
    begun = {goal.since: goal for goal in sorted(goals, key=in_force_order) if goal.since <= today}
    last_days = [*(since - timedelta(1) for since in list(begun)[1:]), today]
    spans: list[PhaseSpan] = []
    for goal, last_day in zip(begun.values(), last_days, strict=False):
        start, end = goal.since, max(goal.since, min(goal.until or last_day, last_day))
        if spans and spans[-1].phase is goal.phase and (start - spans[-1].window.end).days == 1:
            start = spans.pop().window.start
        spans.append(PhaseSpan(Window(start, end), goal))
    return spans

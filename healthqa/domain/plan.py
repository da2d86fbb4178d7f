"""What the person is aiming for, and what they have noted, by date."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from operator import attrgetter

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
    """In force from `since` until the next one. The person's own outranks MacroFactor's."""

    since: date
    metric: str
    value: float
    origin: Origin
    weekday: int | None = None  # Monday is 0; None is every day.
    listed: bool = False  # Read off one day's row, so it may have begun before `since`.
    until: date | None = None  # The last day of the person's own target, once they end it.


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
    PREGNANCY = "pregnancy"
    BREASTFEEDING = "breastfeeding"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Note:
    window: Window
    kind: NoteKind
    text: str = ""
    ongoing: bool = False  # It has no end yet. `History` ends its window today.

    @classmethod
    def since(cls, start: date, kind: NoteKind, text: str = "") -> "Note":
        return cls(Window(start, date.max), kind, text, ongoing=True)


def in_force_order(entry: Target | Goal) -> tuple[date, Origin]:
    return entry.since, entry.origin


def target_on(targets: Sequence[Target], day: date) -> Target | None:
    return targets_by_weekday(targets, day).get(day.weekday())


def targets_by_weekday(targets: Sequence[Target], day: date) -> dict[int, Target]:
    """Those in force on this day, of one metric's targets in `in_force_order`."""
    begun = targets[: bisect_right(targets, day, key=attrgetter("since"))]
    typed = Origin.SETTINGS  # Looked up once: ten years of weekly targets pass through here.
    own = [target for target in begun if target.origin is typed]
    if own and day <= (own[-1].until or day):
        return dict.fromkeys(range(7), own[-1])
    found: dict[int, Target] = {}
    for target in reversed(begun):
        if target.origin is not Origin.SETTINGS:
            weekdays = range(7) if target.weekday is None else [target.weekday]
            found = dict.fromkeys(weekdays, target) | found
        if len(found) == 7:
            break
    return found


def daily_targets(targets: list[Target], through: date) -> Series:
    """The value of `target_on` for each day that has one."""
    if not targets:
        return NO_DAYS
    days = np.arange(targets[0].since.toordinal(), through.toordinal() + 1)
    imported, own = np.full(len(days), np.nan), np.full(len(days), np.nan)
    for target in targets:
        first, step = (target.since - targets[0].since).days, 1
        if target.weekday is not None:
            first, step = first + (target.weekday - target.since.weekday()) % 7, 7
        values = (own if target.origin is Origin.SETTINGS else imported)[first::step]
        values.fill(target.value)
        if target.until:
            values[days[first::step] > target.until.toordinal()] = np.nan
    unset = np.isnan(own)
    own[unset] = imported[unset]
    return Series(days, own)[~np.isnan(own)]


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

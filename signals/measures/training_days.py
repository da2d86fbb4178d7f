"""Sessions a day. A day with none is zero if an export covers it, and otherwise a gap."""

from collections.abc import Sequence
from datetime import date
from enum import Enum, auto

import numpy as np

from healthqa.domain.history import History
from healthqa.domain.series import Days, Mask, Series, days_in, distinct
from healthqa.domain.sources import sources_of
from healthqa.domain.window import Window
from signals.source_freshness import (
    SESSIONS,
    STALE_DAYS,
    WORKOUTS,
    exported_through,
    supplier,
    workout_sources,
)


class SessionKind(Enum):
    ANY = auto()
    LIFTING = auto()
    LOGGED = auto()  # Lifting with sets, which comes from a lifting app.
    WORKOUT = auto()  # Cardio, and lifting that only Apple Health has.


def sessions_a_day(history: History, window: Window, kind: SessionKind = SessionKind.ANY) -> Series:
    """A session counts even on a day that is not fully covered."""
    days = [] if kind is SessionKind.WORKOUT else [each.day for each in history.sessions(window)]
    if kind is not SessionKind.LOGGED:
        workouts = history.workouts(window)
        days += [
            each.day for each in workouts if each.is_lifting or kind is not SessionKind.LIFTING
        ]
    return summed_by_day(days, None, covered_days(history, window, kind))


def logged_sessions_a_day(history: History, window: Window) -> Series:
    return sessions_a_day(history, window, SessionKind.LOGGED)


def covered_days(history: History, window: Window, kind: SessionKind) -> Days:
    """The days that every app then in use has exported. Rates are over these alone."""
    days = days_in(window)
    by_any, by_all = np.zeros(len(days), dtype=bool), np.ones(len(days), dtype=bool)
    for subject in _recording_sources(history, kind):
        sources = workout_sources(history) if subject == WORKOUTS else sources_of(subject)
        spans = [span for each in sources for span in history.reported.get(each, ())]
        if spans:
            covered, unused = _within(days, spans), days < min(spans).start.toordinal()
            if supplier(history, subject) is None:
                unused |= days > max(span.end for span in spans).toordinal()
            by_any |= covered
            by_all &= covered | unused
    return days[by_any & by_all]


def up_to_date_kind(history: History) -> tuple[SessionKind, date]:
    """The kind of session that can be counted for the latest days, and the last such day.

    If one app's export is far behind the other's, only the newer app's sessions are counted.
    """
    ends = {
        each: exported_through(history, each)
        for each in _recording_sources(history, SessionKind.ANY)
    }
    first, last = min(ends.values()), max(ends.values())
    if (last - first).days <= STALE_DAYS:
        return SessionKind.ANY, first
    return SessionKind.LOGGED if ends[SESSIONS] == last else SessionKind.WORKOUT, last


def summed_by_day(days: list[date], amounts: list[float] | None, covered: Days) -> Series:
    """Zero on the other covered days. With no amounts, it counts."""
    ordinals = np.array([day.toordinal() for day in days], dtype=np.int64)
    every = distinct(ordinals, covered)
    sums = np.bincount(every.searchsorted(ordinals), amounts, minlength=len(every))
    return Series(every, sums.astype(np.float64))


def _recording_sources(history: History, kind: SessionKind) -> list[str]:
    """The apps that would have recorded such a session."""
    if kind is SessionKind.ANY:
        recorded = {SESSIONS: history.sessions(), WORKOUTS: history.workouts()}
        used = [kind for kind, found in recorded.items() if found]
        return used or [SESSIONS, WORKOUTS]
    logged = kind is SessionKind.LOGGED or (kind is SessionKind.LIFTING and history.sessions())
    return [SESSIONS if logged else WORKOUTS]


def _within(days: Days, spans: Sequence[Window]) -> Mask:
    within = np.zeros(len(days), dtype=bool)
    for span in spans:
        first, stop = days.searchsorted([span.start.toordinal(), span.end.toordinal() + 1])
        within[first:stop] = True
    return within

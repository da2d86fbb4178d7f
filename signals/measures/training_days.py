"""Sessions a day. A zero is a day that an export speaks for; any other day is a gap."""

from collections.abc import Sequence
from datetime import date

import numpy as np

from healthqa.domain.history import History
from healthqa.domain.series import Days, Mask, Series
from healthqa.domain.sources import Source
from healthqa.domain.window import Window

_App = tuple[Source, ...]
_LIFTOSAUR: _App = (Source.LIFTOSAUR,)
_APPLE: _App = (Source.APPLE_HEALTH, Source.AUTO_EXPORT)


def sessions_a_day(history: History, window: Window) -> Series:
    """Lifting and cardio together."""
    days = [each.day for each in history.sessions(window)]
    days += [each.day for each in history.workouts(window)]
    apps = [_LIFTOSAUR] * bool(history.sessions()) + [_APPLE] * bool(history.workouts())
    return _counted(days, _spoken_for(history, window, apps or [_LIFTOSAUR, _APPLE]))


def lifting_sessions_a_day(history: History, window: Window) -> Series:
    days = [each.day for each in history.sessions(window)]
    days += [each.day for each in history.workouts(window) if each.is_lifting]
    return _counted(
        days, _spoken_for(history, window, [_LIFTOSAUR if history.sessions() else _APPLE])
    )


def logged_sessions_a_day(history: History, window: Window) -> Series:
    """Only those with sets, which come from Liftosaur."""
    days = [each.day for each in history.sessions(window)]
    return _counted(days, _spoken_for(history, window, [_LIFTOSAUR]))


def workouts_a_day(history: History, window: Window) -> Series:
    """Only those that come from Apple Health."""
    days = [each.day for each in history.workouts(window)]
    return _counted(days, _spoken_for(history, window, [_APPLE]))


def distance_a_day(history: History, window: Window, activity: str) -> Series:
    own = [each for each in history.workouts(window) if each.activity == activity]
    km = [each.distance_km or 0 for each in own]
    return summed_by_day([each.day for each in own], km, workouts_a_day(history, window).days)


def summed_by_day(days: list[date], amounts: list[float] | None, known: Days) -> Series:
    """Zero on the other known days. With no amounts, it counts."""
    ordinals = np.array([day.toordinal() for day in days], dtype=np.int64)
    every = np.union1d(ordinals, known)
    sums = np.bincount(every.searchsorted(ordinals), amounts, minlength=len(every))
    return Series(every, sums.astype(np.float64))


def _spoken_for(history: History, window: Window, apps: Sequence[_App]) -> Days:
    """Days covered by one of the apps, and by every one that was in use by then."""
    days = np.arange(window.start.toordinal(), window.end.toordinal() + 1)
    by_any, by_all = np.zeros(len(days), dtype=bool), np.ones(len(days), dtype=bool)
    for app in apps:
        spans = [span for source in app for span in history.reported.get(source, ())]
        if spans:
            covered = _covered(days, spans)
            by_any |= covered
            by_all &= covered | (days < min(spans).start.toordinal())
    return days[by_any & by_all]


def _covered(days: Days, spans: Sequence[Window]) -> Mask:
    covered = np.zeros(len(days), dtype=bool)
    for span in spans:
        first, stop = days.searchsorted([span.start.toordinal(), span.end.toordinal() + 1])
        covered[first:stop] = True
    return covered


def _counted(trained: list[date], spoken_for: Days) -> Series:
    return summed_by_day(trained, None, spoken_for)

"""Which export supplies what, and how far each one has fallen behind."""

from datetime import date, timedelta
from typing import NamedTuple

from healthqa.domain.history import History, remembered
from healthqa.domain.selection import Reason
from healthqa.domain.sources import SESSIONS as SESSIONS
from healthqa.domain.sources import WORKOUTS as WORKOUTS
from healthqa.domain.sources import Source, sources_of
from healthqa.domain.window import Window

STALE_DAYS = 7  # A weekly export is never stale.
RETIRED_DAYS = 180

_METRICS = ("calories", "protein", "weight", "steps", "resting_hr", "hrv", "sleep")
EXPECTED = (*_METRICS, SESSIONS, WORKOUTS)

_APPLE, _LIFTING = sources_of(WORKOUTS), sources_of(SESSIONS)


class Supplier(NamedTuple):
    source: Source
    last_day: date
    age_days: int  # Days since then that no export of it covers.

    @property
    def is_stale(self) -> bool:
        return self.age_days > STALE_DAYS

    @property
    def how(self) -> str:
        return self.source.app.how_to_export


@remembered
def supplier(history: History, subject: str) -> Supplier | None:
    """The source of a metric's latest value, or of sessions or workouts. None if out of use."""
    found = _latest_reports(history).get(_latest_source(history, subject))
    return None if found is None or _is_retired(history, found) else found


def suppliers(history: History) -> list[Supplier]:
    """The sources in use, the furthest behind first."""
    found = {each for subject in EXPECTED if (each := supplier(history, subject))}
    return sorted(found, key=lambda each: (each.last_day, each.source))


def exported_through(history: History, subject: str) -> date:
    """The last day that its source has exported. Later days are unknown, not empty."""
    found = _latest_reports(history).get(_latest_source(history, subject))
    if found is None:
        return history.yesterday
    # An export made after a workout covers that day's training, but not its totals.
    is_metric, day = subject not in (SESSIONS, WORKOUTS), found.last_day
    is_cut = is_metric and history.left_out(subject, Window(day, day)).get(day) is Reason.UNFINISHED
    return day - timedelta(1) if is_cut else day


def reported_days(history: History, source: Source, window: Window) -> int:
    """How many of these days the source's exports cover."""
    sources = next((each for each in (_APPLE, _LIFTING) if source in each), (source,))
    unreported = window.without(span for each in sources for span in history.reported.get(each, ()))
    return window.days - sum(part.days for part in unreported)


def workout_sources(history: History) -> tuple[Source, ...]:
    """Apple's two routes or, for someone who has neither, the lifting app that has their cardio."""
    workouts = history.workouts()
    if workouts and not any(source in history.reported for source in _APPLE):
        return tuple(each for each in _LIFTING if each == workouts[-1].recorder) or _APPLE
    return _APPLE


def _latest_source(history: History, subject: str) -> Source | None:
    if subject == SESSIONS:
        return sessions[-1].source if (sessions := history.sessions()) else None
    if subject == WORKOUTS:
        return workout_sources(history)[0] if history.workouts() else None
    series = history.series(subject)
    return history.source_on(subject, series.last_day) if series else None


@remembered
def _latest_reports(history: History) -> dict[Source | None, Supplier]:
    """Apple's two routes carry the same data, so both count as fresh as the fresher one."""
    reports: dict[Source | None, Supplier] = {
        source: Supplier(source, spans[-1].end, (history.yesterday - spans[-1].end).days)
        for source, spans in history.reported.items()
    }
    apple = [reports[source] for source in _APPLE if source in reports]
    if apple:
        reports |= dict.fromkeys(_APPLE, min(apple, key=lambda report: report.age_days))
    return reports


def _is_retired(history: History, found: Supplier) -> bool:
    """Whether it has long had no export, while the person keeps another source fresh."""
    others = _latest_reports(history).values()
    return found.age_days > RETIRED_DAYS and not all(other.is_stale for other in others)

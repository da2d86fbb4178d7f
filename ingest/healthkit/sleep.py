"""Stretches of sleep from any number of apps, reduced to one figure a day."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple
from zoneinfo import ZoneInfo

from healthqa.domain.catalog import CATALOG
from ingest.batch import Batch, Daily
from ingest.healthkit.nights import Sleep, Slept, night_among, sleep_figures, waking_day

HOUR = 3600
LONGEST_STRETCH = 24 * HOUR
SESSION_GAP = 1.5 * HOUR  # A longer time awake ends a session.
MOST_OF_A_NIGHT = 2 / 3  # Apps without stages count more sleep, but not half as much again.
MOST_SOURCES = 8  # Of one night. Comparing them takes the square of their number.


class Stage(StrEnum):
    IN_BED = "in bed"
    AWAKE = "awake"
    ASLEEP = "asleep"  # In no stated stage.
    CORE = "core"
    DEEP = "deep"
    REM = "rem"


_STAGES = (Stage.CORE, Stage.DEEP, Stage.REM)
_IN_BED, _AWAKE = Stage.IN_BED, Stage.AWAKE  # Slow to look up for every row.
_METRICS = {stage: f"sleep_{stage}" for stage in Stage}


class Stretch(NamedTuple):
    """One sleep row. Times are seconds since 1970."""

    start: int
    end: int
    stage: Stage
    source: str  # As `recorder_id` gives it.
    device: str = ""
    zone: ZoneInfo | None = None  # Where the person was, if the row says.


class _Session(NamedTuple):
    """One source's account of one time asleep, or one time in bed."""

    start: int
    end: int
    seconds: int
    stages: dict[Stage, int]
    device: str
    zone: ZoneInfo | None
    rows: Sequence[Stretch]
    in_bed_before: int = 0  # Seconds.

    @property
    def is_staged(self) -> bool:
        return not self.stages.keys().isdisjoint(_STAGES)


def observe_sleep(batch: Batch, stretches: Sequence[Stretch], zone: ZoneInfo) -> list[Slept]:
    """Adds every sleep metric to the batch, and returns the sessions asleep, oldest first."""
    rows = sorted(_possible(stretches, batch), key=attrgetter("start", "end", "source"))
    in_bed = list(_sessions([row for row in rows if row.stage is _IN_BED]))
    asleep = list(_sessions([row for row in rows if row.stage is not _IN_BED]))
    found: dict[str, dict[date, Daily]] = defaultdict(dict)
    for day, sessions in _by_day(in_bed, zone).items():
        hours = sum(session.seconds for session in sessions) / HOUR
        found["time_in_bed"][day] = Daily(hours, recorder=sessions[0].rows[0].source)
    slept = []
    for day, sessions in _by_day([_placed(each, in_bed) for each in asleep], zone).items():
        longest = max(sessions, key=attrgetter("seconds"))
        device, recorder = longest.device, longest.rows[0].source
        sleeps = [_on_the_clock(session, day, zone) for session in sessions]
        night = night_among(sleeps)
        for name, value in sleep_figures(sleeps, night):
            found[name][day] = Daily(value, None, None, None, device, recorder)
        slept += [
            Slept(session.start, session.end, day, sleep in night)
            for session, sleep in zip(sessions, sleeps, strict=True)
        ]
    for name, days in found.items():
        batch.observe_all(CATALOG[name], days)
    return sorted(slept)


def _possible(stretches: Sequence[Stretch], batch: Batch) -> list[Stretch]:
    possible = [row for row in stretches if 0 < row.end - row.start <= LONGEST_STRETCH]
    if len(possible) < len(stretches):
        wrong = len(stretches) - len(possible) - sum(row.end == row.start for row in stretches)
        batch.skipped["sleep records of an impossible length"] += wrong
    return possible


def _sessions(rows: Sequence[Stretch]) -> Iterator[_Session]:
    for group in _runs(rows):
        by_source = defaultdict(list)
        for row in group:
            by_source[row.source].append(row)
        zone = next(filter(None, map(attrgetter("zone"), group)), None)
        if accounts := [each for own in by_source.values() if (each := _account(own, zone))]:
            yield _best(accounts) if len(accounts) > 1 else accounts[0]


def _best(accounts: list[_Session]) -> _Session:
    """Staged unless that missed much of the night, as when a watch runs flat, else the longest."""
    longest_first = sorted(accounts, key=attrgetter("seconds"), reverse=True)
    longest = _completed(longest_first)
    if longest.is_staged or not any(each.is_staged for each in accounts):
        return longest
    staged = _completed(sorted(longest_first, key=attrgetter("is_staged"), reverse=True))
    return staged if staged.seconds >= MOST_OF_A_NIGHT * longest.seconds else longest


def _completed(accounts: list[_Session]) -> _Session:
    """The first session, plus any that do not overlap it, as when two watches share a night."""
    best = accounts[0]
    for other in accounts[1:MOST_SOURCES]:
        both = sorted([*best.rows, *other.rows], key=attrgetter("start"))
        if _covered(both) == _covered(best.rows) + _covered(other.rows):
            best = _account(both, best.zone) or best
    return best


def _runs(rows: Sequence[Stretch]) -> list[list[Stretch]]:
    runs: list[list[Stretch]] = []
    reach = 0
    for row in rows:
        if not runs or row.start - reach > SESSION_GAP:
            runs.append([])
        runs[-1].append(row)
        if row.end > reach:
            reach = row.end
    return runs


def _account(rows: Sequence[Stretch], zone: ZoneInfo | None) -> _Session | None:
    by_stage = defaultdict(list)
    for row in rows:
        by_stage[row.stage].append(row)
    stages = {stage: _covered(by_stage[stage]) for stage in (_AWAKE, *_STAGES) if stage in by_stage}
    # An app may lay one whole-night row over its own stages, the waking ones included.
    seconds = _covered(rows) - stages.get(_AWAKE, 0)
    if not seconds:
        return None
    asleep = [row for row in rows if row.stage is not _AWAKE]
    end = max([row.end for row in asleep])
    return _Session(asleep[0].start, end, seconds, stages, asleep[0].device, zone, rows)


def _covered(rows: Sequence[Stretch]) -> int:
    """The seconds in the union of rows that are in order of their starts."""
    seconds, reach = 0, rows[0].start
    for start, end, _, _, _, _ in rows:
        if end > reach:
            seconds += end - (start if start > reach else reach)
            reach = end
    return seconds


def _placed(session: _Session, in_bed: Sequence[_Session]) -> _Session:
    """Adds what its time in bed tells: how long before it began, and perhaps the time zone."""
    index = bisect_left(in_bed, session.start, key=attrgetter("end"))
    if index == len(in_bed) or (bed := in_bed[index]).start > session.end:
        return session
    return session._replace(zone=session.zone or bed.zone, in_bed_before=session.start - bed.start)


def _by_day(sessions: Iterable[_Session], home: ZoneInfo) -> dict[date, list[_Session]]:
    days = defaultdict(list)
    for session in sessions:
        woke = datetime.fromtimestamp(session.end, session.zone or home)
        days[waking_day(woke.date(), woke.hour)].append(session)
    return days


def clock_hours(instant: float, day: date, zone: ZoneInfo) -> float:
    """What the wall clock read, in hours from the midnight that starts `day`."""
    wall = datetime.fromtimestamp(instant, zone)
    return (wall - datetime.combine(day, time(), zone)).total_seconds() / HOUR


def _on_the_clock(session: _Session, day: date, home: ZoneInfo) -> Sleep:
    zone, staged = session.zone or home, (_AWAKE, *_STAGES) if session.is_staged else ()
    return Sleep(
        hours=session.seconds / HOUR,
        stages={_METRICS[stage]: session.stages.get(stage, 0) / HOUR for stage in staged},
        begins=clock_hours(session.start, day, zone),
        ends=clock_hours(session.end, day, zone),
        in_bed_before=session.in_bed_before / HOUR,
    )

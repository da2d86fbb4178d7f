"""Collects the sessions, programs and measurements of one Liftosaur file into a batch."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from statistics import fmean
from zoneinfo import ZoneInfo

from healthqa.domain.catalog import CATALOG
from healthqa.domain.lifting_log import LiftingLog, LogFormat
from healthqa.domain.sources import Source
from healthqa.domain.training import Entry, Program, Session
from healthqa.domain.units import UnknownUnitError, convert
from ingest.batch import Batch, Daily, identity_hash
from ingest.export_file import ExportFile, UnreadableFileError
from ingest.lifting.logs import MAX_ENTRIES, count_sets, exported_at, listed_windows, saved_at
from ingest.liftosaur.timing import Heading, timed_session

MAX_SETS = 1_000_000  # Ten years is about 40,000.
MAX_PROGRAM_LINES = 150_000  # With repeats written out; a year's program has about 2,000.


@dataclass
class LogBuilder:
    kind: str
    format: LogFormat
    zone: ZoneInfo
    whole_history: bool = False
    account: str = ""
    deleted_ids: set[int] = field(default_factory=set)
    skipped: Counter[str] = field(default_factory=Counter)
    # Set when a workout could not be read, so that its absence is not taken for a deletion.
    lost_a_workout: bool = False
    _sessions: dict[object, Session] = field(default_factory=dict)
    _readings: defaultdict[tuple[str, date], dict[datetime, float]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    _latest: datetime | None = None
    _saved_at: datetime | None = None
    _programs: list[Program] = field(default_factory=list)
    _sets: int = 0
    _program_lines: int = 0

    def add_session(self, heading: Heading, entries: Sequence[Entry]) -> None:
        if len(entries) > MAX_ENTRIES:
            self.lose_workout(f"workouts with over {MAX_ENTRIES} exercises")
            return
        self._sets += sum(len(entry.sets) + len(entry.warmups) for entry in entries)
        if self._sets > MAX_SETS:
            raise UnreadableFileError(
                f"It has over {MAX_SETS:,} sets, far more than any real log; export it again."
            )
        if heading.is_from_hevy:
            entries = list(map(_without_targets, entries))
        session = timed_session(heading, entries, self.zone)
        lifts = tuple(entry.lift.key for entry in entries)
        # Overlapping pages, or two exports joined in one file, list a workout twice.
        self._sessions[session.app_id or (session.stamp, session.day_name, lifts)] = session
        # A date that was chosen by hand can be in the future.
        by_hand = session.date_edited and session.ticked_at
        self.made_after(by_hand or session.end or session.start)

    def add_program(self, program: Program) -> None:
        self._program_lines += sum(len(day.lifts) for day in program.days)
        if self._program_lines > MAX_PROGRAM_LINES:
            raise UnreadableFileError(
                "Its programs are far longer than any real ones; delete some and export it again."
            )
        self._programs.append(program)

    def lose_workout(self, reason: str) -> None:
        self.skipped[reason] += 1
        self.lost_a_workout = True

    def add_reading(self, name: str, at: datetime | None, value: float, unit: str) -> None:
        metric = CATALOG[name]
        try:
            value = convert(value, unit, metric.unit)
        except UnknownUnitError:
            self.skipped[f"values of {name} with an unknown unit"] += 1
            return
        if at is None:
            self.skipped["values with an impossible date"] += 1
        elif not metric.possible[0] <= value <= metric.possible[1]:
            self.skipped[f"impossible values of {name}"] += 1
        else:
            self._readings[name, at.astimezone(self.zone).date()][at] = value
            self.made_after(at)

    def made_after(self, moment: datetime | None) -> None:
        """No format says when it was made, so the latest moment in it has to do."""
        if moment and (self._latest is None or moment > self._latest):
            self._latest = moment

    def saved_as(self, file: ExportFile) -> None:
        if self._latest:
            self._latest = exported_at(file, self._latest)
            self._saved_at = saved_at(file)

    def batch(self) -> Batch:
        sessions = sorted(self._sessions.values(), key=lambda each: (each.day, each.start))
        batch = Batch(Source.LIFTOSAUR, self.kind, self._latest, skipped=self.skipped)
        batch.saved_at = self._saved_at
        if self.account:
            batch.owner = {"account": identity_hash(self.account)}
        through = self._latest.astimezone(self.zone).date() if self._latest else None
        if self.whole_history and not self.format.is_table:
            batch.lists_through = through
        lists_all = self.whole_history and not self.lost_a_workout
        listed = listed_windows(sessions, through) if lists_all else ()
        batch.lifting = LiftingLog(
            self.format,
            tuple(sessions),
            tuple(sorted(self.deleted_ids)),
            tuple(self._programs),
            listed,
        )
        for (name, day), readings in self._readings.items():
            values = readings.values()
            daily = Daily(fmean(values), min(values), max(values), len(values))
            batch.observe(CATALOG[name], day, daily)
            batch.counts["weigh-ins" if name == "weight" else "measurements"] += len(values)
        batch.counts += count_sets(sessions) + Counter(programs=len(self._programs))
        return batch


def _without_targets(entry: Entry) -> Entry:
    """The import from Hevy copies what was done into the target, which is then never missed."""
    sets = (replace(each, target_reps=None, target_load_kg=None) for each in entry.sets)
    return replace(entry, sets=tuple(sets))

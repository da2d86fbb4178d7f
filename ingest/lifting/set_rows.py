"""Reads a log with one row for each set, as Hevy, Strong and MacroFactor Workouts write it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta
from enum import Enum
from typing import NamedTuple
from zoneinfo import ZoneInfo

from healthqa.domain.lifting_log import LiftingLog, LogFormat
from healthqa.domain.training import Cardio, Entry, Lift, Session, Set
from ingest.batch import Batch
from ingest.export_file import ExportFile, UnreadableFileError
from ingest.lifting.cardio import Timed, cardio_of, timed_rows
from ingest.lifting.lift_names import is_assisted, lift_from_other_app
from ingest.lifting.logs import (
    LONGEST_SESSION,
    MAX_ENTRIES,
    count_sets,
    exported_at,
    listed_windows,
    note_text,
    saved_at,
)
from ingest.lifting.sets import (
    IMPOSSIBLE_SETS,
    MAX_LOAD_KG,
    Attempt,
    ImpossibleSetError,
    Prescription,
    Weight,
    logged_set,
)
from ingest.tables.cells import is_blank, normalise_text, one_line, quoted
from ingest.tables.table import Table

CUT_WORKOUTS = "workouts in which the file is cut short"
_NO_REPS_ASKED = Prescription(reps=0)  # Makes a set without reps done, not failed.


class RowKind(Enum):
    """A work set's value is its label."""

    WORK = ""
    DROP = "drop set"
    TO_FAILURE = "to failure"
    MYO = "myo-reps"
    WARMUP = "warm-up"
    REST = "rest"
    NOTE = "note"


class WorkoutFields(NamedTuple):
    """What each row repeats about its workout."""

    start: datetime | None  # On the phone's clock. Midnight where only the day is known.
    duration_s: float | None
    name: str
    program: str = ""


@dataclass(frozen=True)
class SetColumns:
    """One app's table in common terms. A sequence has an item for each row; a str is a header."""

    headings: Sequence[WorkoutFields]
    exercises: Sequence[str]
    set_types: Sequence[str]
    kinds: Mapping[str, RowKind]  # What each set type means, in lower case.
    reps: str
    weight: str
    units: Sequence[str]
    rpes: Sequence[float | None]
    seconds: str
    distances: Mapping[str, Sequence[str]]  # Each header, with its rows' units.
    notes: str = ""
    workout_notes: str = ""
    sides: Sequence[str] | None = None  # "L" or "R", where each side has a row of its own.


class _SetRow(NamedTuple):
    lift: Lift
    kind: RowKind
    set: Set | None
    timed: Timed
    side: str
    note: str
    workout_note: str


def required_column(table: Table, log_format: LogFormat, *names: str) -> str:
    if name := table.header.first_of(*names):
        return name
    raise UnreadableFileError(
        f'It looks like a {log_format.source.label} export but has no "{names[0]}" column; '
        "export it again."
    )


def words_in(table: Table, name: str) -> list[str]:
    """A column of set types, in lower case and without the marks that typing adds."""
    texts = table.texts(name)
    words = {text: normalise_text(one_line(text)).casefold().rstrip(".") for text in set(texts)}
    return [words[text] for text in texts]


def batch_of_sets(
    file: ExportFile, table: Table, columns: SetColumns, log_format: LogFormat
) -> Batch:
    batch = Batch(log_format.source, f"{log_format.source.label} export")
    add_sets(batch, file, table, columns, log_format)
    batch.skipped.update(table.skipped)
    if batch.lifting is None:
        batch.refuse_if_empty()
    return batch


def add_sets(
    batch: Batch, file: ExportFile, table: Table, columns: SetColumns, log_format: LogFormat
) -> None:
    sessions = sorted(_sessions(table, columns, log_format, file.zone), key=lambda each: each.start)
    if not sessions:
        return
    if batch.made_at is None:
        batch.made_at = exported_at(file, sessions[-1].end or sessions[-1].start)
        batch.saved_at = saved_at(file)
    listed = listed_windows(sessions, batch.made_at.astimezone(file.zone).date())
    batch.lifting = LiftingLog(log_format, tuple(sessions), lists_all_of=listed)
    batch.counts += count_sets(sessions)


def _sessions(
    table: Table, columns: SetColumns, log_format: LogFormat, zone: ZoneInfo
) -> Iterator[Session]:
    # In exports joined end to end, the last part that has a workout gives it.
    workouts: dict[object, tuple[int, int, WorkoutFields, list[_SetRow]]] = {}
    rows = zip(table.lines, table.parts, columns.headings, _rows(table, columns), strict=True)
    for line, part, heading, row in rows:
        if heading.start and row:
            key = heading.start if heading.start.time() != time() else _without_case(heading)
            if key not in workouts or workouts[key][0] != part:
                workouts[key] = part, line, heading, []
            workouts[key][3].append(row)
    if table.is_cut and workouts:
        table.report(CUT_WORKOUTS, workouts.popitem()[1][1])
    for _, line, heading, own in workouts.values():
        entries = tuple(_entries(own))
        if len(entries) > MAX_ENTRIES:
            table.report(f"workouts with over {MAX_ENTRIES} exercises", line)
        elif entries:
            note = next((row.workout_note for row in own if row.workout_note), "")
            yield _session(heading, entries, _note(note), log_format, zone)


def _without_case(heading: WorkoutFields) -> WorkoutFields:
    return heading._replace(name=heading.name.casefold(), program=heading.program.casefold())


def _session(
    heading: WorkoutFields,
    entries: tuple[Entry, ...],
    note: str,
    log_format: LogFormat,
    zone: ZoneInfo,
) -> Session:
    assert heading.start, "Rows without a date are left out."
    clock = heading.start.replace(tzinfo=None, microsecond=0)
    start, untimed = clock.replace(tzinfo=zone).astimezone(UTC), clock.time() == time()
    seconds = heading.duration_s or 0
    duration_s = seconds if 0 < seconds <= LONGEST_SESSION.total_seconds() else None
    return Session(
        day=clock.date(),
        start=start,
        entries=entries,
        stamp=clock.replace(tzinfo=UTC),  # So that a change of time zone makes no second copy.
        duration_s=duration_s,
        program=one_line(heading.program),
        day_name=one_line(heading.name),
        note=note,
        end=start + timedelta(seconds=duration_s) if duration_s and not untimed else None,
        date_edited=untimed,
        source=log_format.source,
    )


def _rows(table: Table, columns: SetColumns) -> Iterator[_SetRow | None]:
    cells = zip(
        table.lines,
        columns.exercises,
        columns.set_types,
        _attempts(table, columns),
        timed_rows(table, columns.seconds, columns.distances),
        columns.sides or [""] * len(table),
        zip(table.texts(columns.notes), table.texts(columns.workout_notes), strict=True),
        strict=True,
    )
    for line, exercise, set_type, did, timed, side, notes in cells:
        kind, row = columns.kinds.get(set_type), None
        if kind is None:
            table.report(f"rows of an unknown set type, {quoted(set_type)}", line)
        elif is_blank(exercise) and kind not in (RowKind.REST, RowKind.NOTE):
            table.report("sets without an exercise", line)
        elif did:
            try:
                lifted = _set(kind, did, timed.has_figure, is_assisted(exercise))
                row = _SetRow(lift_from_other_app(exercise), kind, lifted, timed, side, *notes)
            except ImpossibleSetError:
                table.report(IMPOSSIBLE_SETS, line)
        yield row


def _attempts(table: Table, columns: SetColumns) -> Iterator[Attempt | None]:
    """None where reps or weight cannot be read: that is no sign of a skip, or of body weight."""
    unit = columns.units[0] if len(set(columns.units)) == 1 else ""
    cells = zip(
        table.numbers(columns.reps),
        table.numbers(columns.weight, (-MAX_LOAD_KG, MAX_LOAD_KG), unit),
        table.cells(columns.reps),
        table.cells(columns.weight),
        columns.units,
        columns.rpes,
        strict=True,
    )
    for reps, load, reps_cell, load_cell, own_unit, rpe in cells:
        read = (reps is not None or is_blank(reps_cell)) and (
            load is not None or is_blank(load_cell)
        )
        yield Attempt(reps, Weight(load, own_unit), rpe) if read else None


def _set(kind: RowKind, did: Attempt, timed: bool, assisted: bool) -> Set | None:
    if kind in (RowKind.REST, RowKind.NOTE):
        return None
    load = did.weight.value
    if assisted and load:
        did = did._replace(weight=Weight(-abs(load), did.weight.unit))
    warmup = kind is RowKind.WARMUP
    label = "" if warmup else kind.value
    if timed and not did.reps:
        return logged_set(_NO_REPS_ASKED, did._replace(reps=0), label)
    if did.reps == 0 and not load:  # Strong writes a zero where nothing was typed.
        did = Attempt()
    return logged_set(Prescription(), did, label, warmup=warmup)


def _entries(rows: Sequence[_SetRow]) -> Iterator[Entry]:
    """One for each lift, since the rows of a superset take turns."""
    by_lift: dict[str, list[_SetRow]] = {}
    for row in rows:
        by_lift.setdefault(row.lift.key, []).append(row)
    for own in by_lift.values():
        warmups = _sets([row for row in own if row.kind is RowKind.WARMUP])
        sets = _sets([row for row in own if row.kind is not RowKind.WARMUP])
        warmups = [each for each in warmups if each.reps is not None]
        names = dict.fromkeys(name for row in own for name in row.lift.other_names)
        notes = dict.fromkeys(row.note for row in own if row.note)
        if sets or warmups:
            lift = replace(own[0].lift, other_names=tuple(names))
            note = _note("\n".join(notes))
            yield Entry(lift, tuple(sets), tuple(warmups), note=note, cardio=_cardio(own))


def _cardio(rows: Sequence[_SetRow]) -> Cardio | None:
    done = [row for row in rows if row.set and row.set.reps is not None]
    if not done or any(row.set and (row.set.reps or row.set.load_kg) for row in done):
        return None
    lift = done[0].lift
    return cardio_of(next(iter(lift.other_names), lift.name), [row.timed for row in done])


def _sets(rows: Sequence[_SetRow]) -> list[Set]:
    """A row for the left side and one for the right, in either order, are one set."""
    sets: list[Set] = []
    unpaired: dict[str, list[int]] = {"L": [], "R": []}
    for row in rows:
        if row.set is None:
            continue
        if row.side and row.set.reps is not None:
            if waiting := unpaired["R" if row.side == "L" else "L"]:
                place = waiting.pop(0)
                left, right = (row.set, sets[place]) if row.side == "L" else (sets[place], row.set)
                sets[place] = replace(
                    right if right.reps else left, reps=right.reps, left_reps=left.reps
                )
                continue
            unpaired[row.side].append(len(sets))
        sets.append(row.set)
    return sets


def _note(text: str) -> str:
    """Some exports write a line break as a backslash and an n."""
    return note_text(text.replace("\\n", "\n"))

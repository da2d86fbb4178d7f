"""Reads Strong's export, in its iOS layout and both Android ones."""

import re

from healthqa.domain.lifting_log import LogFormat
from ingest.batch import Batch
from ingest.export_file import ExportFile
from ingest.lifting.set_rows import (
    RowKind,
    SetColumns,
    WorkoutFields,
    batch_of_sets,
    required_column,
    words_in,
)
from ingest.tables.cells import Cell, cell_text, header_key, split_unit
from ingest.tables.dates import read_clock
from ingest.tables.finding import find_table
from ingest.tables.numbers import read_number
from ingest.tables.table import Header, Table
from ingest.tables.translations import translations

_KINDS = {
    "w": RowKind.WARMUP,
    "d": RowKind.DROP,
    "f": RowKind.TO_FAILURE,
    "rest timer": RowKind.REST,
    "ruhezeit": RowKind.REST,
    "note": RowKind.NOTE,
    "notiz": RowKind.NOTE,
}
_IOS_COLUMNS = (
    *("Date", "Workout Name", "Duration", "Exercise Name", "Set Order", "Weight", "Reps"),
    *("Distance", "Seconds", "Notes", "Workout Notes"),
)
_DURATION = re.compile(
    r"(?:(\d{1,5}) ?(?:h|std|時間)\D*)?(?:(\d\d?) ?(?:m|分)\D*)?(?:(\d\d?) ?[s秒]\D*)?"
)


def read(file: ExportFile) -> Batch | None:
    table = find_table(file, _is_strongs, words=translations("strong"))
    if table is None and (table := _in_any_language(file)) is None:
        return None
    weight, distance = _with_unit(table, "Weight"), _with_unit(table, "Distance")
    set_types = words_in(table, required_column(table, LogFormat.STRONG, "Set Order"))
    numbered = {text: RowKind.WORK for text in set(set_types) if _is_number(text)}
    columns = SetColumns(
        headings=_headings(table),
        exercises=table.texts("Exercise Name"),
        set_types=set_types,
        kinds=_KINDS | numbered,
        reps=required_column(table, LogFormat.STRONG, "Reps"),
        weight=required_column(table, LogFormat.STRONG, weight),
        units=_units(file, table, weight),
        rpes=table.numbers("RPE"),
        seconds="Seconds",
        distances={distance: [split_unit(distance)[1] or u for u in table.texts("Distance Unit")]},
        notes="Notes",
        workout_notes="Workout Notes",
    )
    return batch_of_sets(file, table, columns, LogFormat.STRONG)


def _is_strongs(header: Header) -> bool:
    return "Exercise Name" in header and header.first_of("Set Order", "Workout Name") is not None


def _in_any_language(file: ExportFile) -> Table | None:
    """On iOS the columns keep their order in every language, and the last is always RPE."""
    table = find_table(file, lambda h: len(h.names) in (10, 12) and h.names[-1].upper() == "RPE")
    if not table:
        return None
    names = table.header.names
    start, _, duration, *_ = (table.texts(name)[0] for name in names)
    if not (
        re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", start) and re.match(r"\d+ ?\D", duration)
    ):
        return None
    words = dict(zip(map(header_key, names[:-1]), _IOS_COLUMNS, strict=False))
    return find_table(file, _is_strongs, words=words)


def _with_unit(table: Table, label: str) -> str:
    """The header that is this label, with or without a unit after it."""
    names = table.header.names
    return next((n for n in names if header_key(split_unit(n)[0]) == header_key(label)), label)


def _is_number(text: str) -> bool:
    return read_number(text) is not None


def _units(file: ExportFile, table: Table, weight: str) -> list[str]:
    if "Weight Unit" in table.header:
        return table.texts("Weight Unit")
    return [split_unit(weight)[1] or file.chosen_unit()] * len(table)


def _headings(table: Table) -> list[WorkoutFields]:
    starts = table.moments(required_column(table, LogFormat.STRONG, "Date"), required=True)
    name = table.header.first_of("Workout Duration") or _with_unit(table, "Duration")
    if split_unit(name)[1]:
        durations = table.numbers(name, possible=(1000, 1e7))  # "2.176" is over half an hour.
    else:
        seconds = {cell: _seconds(cell) for cell in set(table.cells(name))}
        durations = [seconds[cell] for cell in table.cells(name)]
    return list(map(WorkoutFields, starts, durations, table.texts("Workout Name")))


def _seconds(cell: Cell) -> float | None:
    """From "1h 5min", a number of seconds, or the "1:05:00" that a spreadsheet makes of them."""
    if (number := read_number(cell)) is not None:
        return number
    if found := _DURATION.fullmatch(cell_text(cell).casefold()[:40]):
        hours, minutes, seconds = (int(part or 0) for part in found.groups())
        return 3600 * hours + 60 * minutes + seconds
    clock = read_clock(cell)
    return 3600 * clock.hour + 60 * clock.minute + clock.second if clock else None

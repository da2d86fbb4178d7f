"""Reads Hevy's export. Its headers and set types are in English, whatever the app's language."""

from datetime import datetime

from healthqa.domain.lifting_log import LogFormat
from ingest.batch import Batch
from ingest.export_file import ExportFile, UnreadableFileError
from ingest.lifting.set_rows import (
    RowKind,
    SetColumns,
    WorkoutFields,
    batch_of_sets,
    required_column,
    words_in,
)
from ingest.tables.cells import quoted
from ingest.tables.dates import is_day_first
from ingest.tables.finding import find_table
from ingest.tables.table import Header, Table

_KINDS = {
    "normal": RowKind.WORK,
    "warmup": RowKind.WARMUP,
    "dropset": RowKind.DROP,
    "failure": RowKind.TO_FAILURE,
}


def read(file: ExportFile) -> Batch | None:
    table = find_table(file, _is_hevys)
    if table is None:
        return None
    weight = required_column(table, LogFormat.HEVY, "weight_kg", "weight_lbs", "weight_lb")
    columns = SetColumns(
        headings=_headings(table),
        exercises=table.texts(required_column(table, LogFormat.HEVY, "exercise_title")),
        set_types=words_in(table, required_column(table, LogFormat.HEVY, "set_type")),
        kinds=_KINDS,
        reps=required_column(table, LogFormat.HEVY, "reps"),
        weight=weight,
        units=[weight.removeprefix("weight_")] * len(table),
        rpes=table.numbers("rpe"),
        seconds="duration_seconds",
        distances={f"distance_{unit}": [unit] * len(table) for unit in ("km", "miles")},
        notes="exercise_notes",
        workout_notes="description",
    )
    return batch_of_sets(file, table, columns, LogFormat.HEVY)


def _is_hevys(header: Header) -> bool:
    return sum(name in header for name in ("exercise_title", "start_time", "set_type")) >= 2


def _headings(table: Table) -> list[WorkoutFields]:
    required_column(table, LogFormat.HEVY, "start_time")
    day_first = is_day_first([*table.cells("start_time"), *table.cells("end_time")])
    starts = table.moments("start_time", day_first, required=True)
    written = next(filter(None, table.texts("start_time")), "")
    if written and not any(starts):
        raise UnreadableFileError(
            f"Its dates, such as {quoted(written)}, are in a language or form that healthqa does "
            "not read; set Hevy to English and export it again."
        )
    rows = zip(starts, table.moments("end_time", day_first), table.texts("title"), strict=True)
    return [WorkoutFields(start, _seconds(start, end), title) for start, end, title in rows]


def _seconds(start: datetime | None, end: datetime | None) -> float | None:
    return (end - start.replace(tzinfo=end.tzinfo)).total_seconds() if start and end else None

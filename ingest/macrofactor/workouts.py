"""The workout log of MacroFactor Workouts: a CSV file, or a sheet of the Quick Export."""

import re

from healthqa.domain.lifting_log import LogFormat
from ingest.export_file import ExportFile
from ingest.lifting.set_rows import RowKind, SetColumns, WorkoutFields, required_column, words_in
from ingest.macrofactor.layouts import DATE
from ingest.tables.cells import header_key, split_unit
from ingest.tables.table import Table

_KINDS = {
    "standard": RowKind.WORK,
    "warm-up": RowKind.WARMUP,
    "warm up": RowKind.WARMUP,
    "warmup": RowKind.WARMUP,
    "failure": RowKind.TO_FAILURE,
    "drop": RowKind.DROP,
    "myo": RowKind.MYO,
    "mini": RowKind.MYO,
}
_SET_TYPE = re.compile(r"(.*?)(?:[ -]set)?(?: \(([LR])\))?", re.IGNORECASE | re.DOTALL)
_SUPERSET = re.compile(r" \S{1,4} SS\d+$", re.IGNORECASE)  # " ∈ SS1", even if encoded twice.


def set_columns(file: ExportFile, table: Table, day_first: bool) -> SetColumns:
    labels = {header_key(split_unit(name)[0]): name for name in table.header.names}
    weight = required_column(table, LogFormat.MACROFACTOR, labels.get("weight", "Weight (kg)"))
    types = [_type_and_side(text) for text in words_in(table, "Set Type")]
    return SetColumns(
        headings=_headings(table, day_first),
        exercises=[_SUPERSET.sub("", name) for name in table.texts("Exercise")],
        set_types=[kind for kind, _ in types],
        kinds=_KINDS,
        reps=required_column(table, LogFormat.MACROFACTOR, "Reps"),
        weight=weight,
        units=[split_unit(weight)[1] or file.chosen_unit()] * len(table),
        rpes=[None if spare is None else 10 - spare for spare in table.numbers("RIR")],
        seconds=labels.get("duration", "Duration"),
        distances={
            name: [split_unit(name)[1]] * len(table)
            for key, name in labels.items()
            if key.startswith("distance")
        },
        sides=[side for _, side in types],
    )


def _type_and_side(text: str) -> tuple[str, str]:
    """("standard", "L") from "standard set (l)"."""
    found = _SET_TYPE.fullmatch(text[:80])
    assert found, "Every part of the pattern is optional."
    return found[1], (found[2] or "").upper()


def _headings(table: Table, day_first: bool) -> list[WorkoutFields]:
    rows = zip(
        table.moments(DATE, day_first, required=True),
        table.numbers("Workout Duration", possible=(1000, 1e6)),  # "3,600" is an hour.
        map(split_unit, table.texts("Workout")),  # "Program (Day)", or a name alone.
        strict=True,
    )
    return [
        WorkoutFields(start, seconds, day_name or name, name if day_name else "")
        for start, seconds, (name, day_name) in rows
    ]

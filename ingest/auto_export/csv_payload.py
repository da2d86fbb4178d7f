"""The app's two CSV files: a column for each metric, or a row for each workout."""

from healthqa.domain.catalog import CATALOG
from ingest.auto_export.names import SLEEP, metric_named, name_key, names_own_metric
from ingest.auto_export.payload import Payload, Points, Record, unit_in
from ingest.export_file import ExportFile
from ingest.tables.cells import header_key, quoted, split_unit
from ingest.tables.dates import is_day_first
from ingest.tables.finding import find_table
from ingest.tables.table import Header, Table

_DATE_TIME, _DATE = "Date/Time", "Date"
_TYPE = ("Workout Type", "Type")
# The JSON's field for each part that a header names, as in "Heart Rate [Min] (count/min)".
_FIELDS = {
    "": "qty",
    "min": "Min",
    "avg": "Avg",
    "max": "Max",
    "total": "totalSleep",
    **{part.lower(): part for part in ("asleep", "inBed", "core", "deep", "rem", "awake")},
    **{part: part for part in ("systolic", "diastolic")},
}
_WORKOUT_FIELDS = {
    "activeenergy": "activeEnergyBurned",
    "distance": "distance",
    "avgheartrate": "avgHeartRate",
    "averageheartrate": "avgHeartRate",
    "maxheartrate": "maxHeartRate",
}


def csv_payload(file: ExportFile) -> Payload | None:
    table = find_table(file, lambda header: _lists_workouts(header) or _lists_metrics(header))
    if table is None:
        return None
    payload = Payload("CSV")
    if _lists_workouts(table.header):
        payload.workouts = _workouts(table)
    else:
        _add_metrics(payload, table)
    payload.skipped.update(table.skipped)
    return payload


def _lists_workouts(header: Header) -> bool:
    return bool(header.first_of(*_TYPE)) and all(n in header for n in ("Start", "End", "Duration"))


def _lists_metrics(header: Header) -> bool:
    with_unit = [name for name in header.names if split_unit(name)[1]]
    if not with_unit or 2 * len(with_unit) < len(header.names) - 1:
        return False
    if _DATE_TIME in header:
        return any(_is_known(name) for name in with_unit)
    return _DATE in header and any(map(names_own_metric, with_unit))


def _is_known(header: str) -> bool:
    return names_own_metric(header) or metric_named(*split_unit(header)).catalogued


def _add_metrics(payload: Payload, table: Table) -> None:
    dates = table.header.first_of(_DATE_TIME) or _DATE
    moments = table.moments(dates, required=True)
    found: dict[tuple[str, str], dict[int, Record]] = {}
    for header in table.header.names:
        label, unit = split_unit(header)
        name, _, part = label.partition("[")
        field = _FIELDS.get(name_key(part))
        if unit and field and name_key(name):
            rows = found.setdefault((name.strip(), unit_in(unit)), {})
            for row, number in enumerate(table.numbers(header, _possible(name, unit))):
                if number is not None and moments[row]:
                    rows.setdefault(row, {"date": moments[row]})[field] = number
        elif header_key(header) != header_key(dates):
            payload.skipped[f"columns that healthqa does not read ({quoted(header)})"] += 1
    payload.metrics = [Points(*key, list(rows.values())) for key, rows in found.items()]


def _possible(name: str, unit: str) -> tuple[float, float]:
    """Loose enough for any unit: it only has to tell a number from a thousand times itself."""
    metric = CATALOG["sleep"] if name_key(name) == SLEEP else metric_named(name, unit)
    return (0, metric.possible[1] * (1 if unit == metric.unit else 5))


def _workouts(table: Table) -> list[Record]:
    day_first = is_day_first([*table.cells("Start"), *table.cells("End")])
    rows = zip(
        table.texts(table.header.first_of(*_TYPE) or ""),
        table.moments("Start", day_first),
        table.moments("End", day_first),
        [t and t.hour * 3600 + t.minute * 60 + t.second for t in table.clocks("Duration")],
        strict=True,
    )
    fields = ("name", "start", "end", "duration")
    workouts: list[Record] = [dict(zip(fields, row, strict=True)) for row in rows]
    for header in table.header.names:
        label, unit = split_unit(header)
        if field := _WORKOUT_FIELDS.get(name_key(label)):
            highest = 999 if unit.lower() in ("km", "mi") else 50_000
            for workout, qty in zip(workouts, table.numbers(header, (0, highest)), strict=True):
                workout[field] = {"qty": qty, "units": unit}
    return workouts

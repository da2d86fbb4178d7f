"""Reads any MacroFactor export: a Quick, granular or legacy workbook, or one table as CSV."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from healthqa.domain.catalog import CATALOG
from healthqa.domain.food import Food
from healthqa.domain.sources import Source
from healthqa.domain.window import Window
from ingest.batch import Batch, Daily
from ingest.export_file import ExportFile, UnreadableFileError
from ingest.macrofactor import plan
from ingest.macrofactor.columns import columns
from ingest.macrofactor.daily import ByMetric, Days, read_days
from ingest.macrofactor.foods import FoodLog, escape_inch_marks
from ingest.macrofactor.layouts import (
    DATE,
    END_DATE,
    START_DATE,
    UPDATE_DATE,
    Layout,
    is_read,
    layout_of,
    unknown_columns,
)
from ingest.tables.cells import header_key, quoted
from ingest.tables.dates import is_day_first, read_moment, unbroken_run
from ingest.tables.finding import created_at, find_tables, sheet_names
from ingest.tables.table import Table

_TIME_IN_NAME = re.compile(r"macrofactor\D?(\d{8})(\d{6})(?!\d)", re.IGNORECASE)
# An all-time workbook that was created this long after its last day is a spreadsheet's copy.
_COPIED_AFTER = timedelta(7)
_LOGGED_AHEAD = timedelta(14)
# Food can be logged ahead, but these have a value each day until the export, or its range, ends.
_EVERY_DAY = ("expenditure", "macrofactor_trend")
_QUICK = "Quick Export"
_WORKBOOKS = {
    "quickexport": _QUICK,
    "summary": "legacy export",
    **dict.fromkeys(
        (
            *("calories&macros", "micronutrients", "scaleweight", "weighttrend", "expenditure"),
            *("steps", "bodymetrics", "fasting", "partiallogging", "weightgoals"),
            *("nutritionprogramsettings", "programsettings"),
        ),
        "granular export",
    ),
}
_NAMES_LISTED = 8
_COUNTED = {"logged days": "calories", "weigh-ins": "weight"}

_Tables = dict[Layout | None, list[Table]]


def read(file: ExportFile) -> Batch | None:
    found = list(find_tables(file, lambda h: bool(layout_of(h)), escape_inch_marks, is_read))
    if not found:
        return None
    tables: _Tables = {kind: [t for t in found if layout_of(t.header) is kind] for kind in Layout}
    if len(tables[Layout.WORKOUTS]) == len(found):
        raise UnreadableFileError(
            "It is MacroFactor's workout log, which healthqa does not read; "
            "export nutrition and weight instead."
        )
    workbook = _workbook_kind(found)
    only_table = next(layout for layout in Layout if tables[layout]).value
    batch = Batch(Source.MACROFACTOR, f"MacroFactor {workbook or only_table}")

    day_first = _is_day_first(found, _expected_days(file, tables[Layout.DAYS]))
    days = read_days(tables[Layout.DAYS], day_first)
    summed = _add_foods(batch, tables[Layout.FOODS], days, day_first)
    _observe(batch, summed)
    _observe(batch, days.values)
    _add_plan(batch, tables, days, day_first)
    batch.made_at = _made_at(file, days, batch.foods, all_time=workbook not in (None, _QUICK))
    # Days entered as a total have no foods, so a gap in sums of foods deletes nothing.
    if workbook and days.listed and not summed and not any(table.skipped for table in found):
        batch.lists_through = max(days.listed)
    _report(batch, file, found)
    batch.refuse_if_empty()
    return batch


def _workbook_kind(tables: Sequence[Table]) -> str | None:
    sheets = {header_key(table.sheet) for table in tables}
    return next((kind for sheet, kind in _WORKBOOKS.items() if sheet in sheets), None)


def _is_day_first(tables: Sequence[Table], expected: Window | None) -> bool:
    """Decided once for the file."""
    names = (DATE, UPDATE_DATE, START_DATE, END_DATE)
    texts = {c: None for t in tables for name in names for c in t.cells(name) if isinstance(c, str)}
    return is_day_first(texts, expected)


def _expected_days(file: ExportFile, daily: Sequence[Table]) -> Window | None:
    """What dates in text must fit: the true dates, a table of every day, or the export's time."""
    if days := [c.toordinal() for table in daily for c in table.cells(DATE) if isinstance(c, date)]:
        return Window(date.fromordinal(min(days)), date.fromordinal(max(days)))
    for table in daily:
        lists_every_day = any(each.metric.name in _EVERY_DAY for each in columns(table.header))
        if lists_every_day and (run := unbroken_run(table.cells(DATE))):
            return run
    made_at = _time_in_name(file)
    return Window(date.min, made_at.date() + _LOGGED_AHEAD) if made_at else None


def _add_foods(batch: Batch, tables: Sequence[Table], days: Days, day_first: bool) -> ByMetric:
    """Gives the totals of the days that no daily sheet has."""
    if not tables:
        return {}
    log = FoodLog(tables[0], day_first)  # A second such sheet is a copy, not more food.
    batch.foods = log.foods()
    batch.counts["foods"] = len(batch.foods)
    return log.totals(except_on=days.values.get(CATALOG["calories"], {}))


def _observe(batch: Batch, values: ByMetric) -> None:
    for metric, by_day in values.items():
        batch.observe_all(metric, {day: Daily(value) for day, value in by_day.items()})


def _add_plan(batch: Batch, tables: _Tables, days: Days, day_first: bool) -> None:
    for table in tables[Layout.PROGRAM][:1]:
        batch.targets += plan.program_targets(table, day_first)
    for metric, by_day in days.targets.items():
        batch.targets += plan.listed_targets(metric, by_day)
    for table in tables[Layout.GOALS][:1]:
        batch.goals += plan.goals(table, day_first)


def _made_at(
    file: ExportFile, days: Days, foods: Sequence[Food], all_time: bool
) -> datetime | None:
    daily = [days.values.get(CATALOG[name], {}) for name in _EVERY_DAY]
    last = max((day for values in daily for day in values), default=None)
    created = created_at(file)
    if all_time and last and created and created.date() - last > _COPIED_AFTER:
        created = None
    # Some spreadsheet programs stamp a fixed, early date on all that they save.
    first = min(days.listed | {food.day for food in foods}, default=date.min)
    end_of_last = datetime.combine(last, time.max, file.zone) if last else None
    claims = (_time_in_name(file), created, end_of_last)
    return next((at for at in claims if at and read_moment(at) and at.date() >= first), None)


def _time_in_name(file: ExportFile) -> datetime | None:
    found = _TIME_IN_NAME.search(file.path.name)
    moment = found and read_moment(f"{found[1]}T{found[2]}")
    return moment.replace(tzinfo=file.zone) if moment else None


def _report(batch: Batch, file: ExportFile, tables: Sequence[Table]) -> None:
    for noun, name in _COUNTED.items():
        batch.counts[noun] = len(batch.observations.get(CATALOG[name], ()))
    batch.counts["days with targets"] = len({t.since for t in batch.targets if t.listed})
    batch.counts["program updates"] = len({t.since for t in batch.targets if not t.listed})
    batch.counts["goals"] = len(batch.goals)
    batch.counts = +batch.counts
    read_sheets = {t.sheet for t in tables if layout_of(t.header) is not Layout.WORKOUTS}
    daily = [table for table in tables if layout_of(table.header) is Layout.DAYS]
    unread = {
        "sheets": [name for name in sheet_names(file) if name not in read_sheets],
        "columns": [name for table in daily for name in unknown_columns(table.header)],
    }
    for noun, names in unread.items():
        if names:
            listed = ", ".join(map(quoted, names[:_NAMES_LISTED]))
            more = " and more" * (len(names) > _NAMES_LISTED)
            batch.skipped[f"{noun} that healthqa does not read ({listed}{more})"] = len(names)
    for table in tables:
        batch.skipped.update(table.skipped)

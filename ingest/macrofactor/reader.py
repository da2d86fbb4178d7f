"""Reads any MacroFactor export: a Quick, granular or legacy workbook, or one table as CSV."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from statistics import median

import numpy as np

from healthqa.domain.catalog import CATALOG
from healthqa.domain.food import Food
from healthqa.domain.lifting_log import LogFormat
from healthqa.domain.metrics import Group
from healthqa.domain.sources import Source
from healthqa.domain.window import Window
from ingest.batch import Batch, DailyColumns, identity_hash
from ingest.export_file import ExportFile
from ingest.lifting.set_rows import add_sets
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
    is_macrofactors,
    is_read,
    layout_of,
    unread_columns,
)
from ingest.macrofactor.workouts import set_columns
from ingest.tables.cells import header_key, normalise_text, quoted
from ingest.tables.dates import is_day_first, read_moment, unbroken_run
from ingest.tables.finding import created_at, find_tables, sheet_names
from ingest.tables.table import Table
from ingest.tables.translations import translations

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
_COMMON_SHEET_NAMES = {"summary", "expenditure", "steps"}
_CUT_DAY_SHARE = 0.8
_NAMES_LISTED = 8
_COUNTED = {"logged days": "calories", "weigh-ins": "weight"}

_Tables = dict[Layout | None, list[Table]]


def read(file: ExportFile) -> Batch | None:
    found = _find_tables(file)
    if not found:
        return None
    tables: _Tables = {kind: [t for t in found if layout_of(t.header) is kind] for kind in Layout}
    named = "macrofactor" in file.path.name.casefold()
    marked = named or any(is_macrofactors(table.header) for table in found)
    workbook = _workbook_kind(found, marked)
    day_first = _is_day_first(found, _expected_days(file, tables[Layout.DAYS]))
    days = read_days(tables[Layout.DAYS], day_first)
    if not (workbook or marked):
        return _plain_table(file, tables, days, day_first)

    only_table = next(layout for layout in Layout if tables[layout]).value
    batch = Batch(Source.MACROFACTOR, f"MacroFactor {workbook or only_table}")
    summed = _add_foods(batch, tables[Layout.FOODS], days, day_first)
    _observe(batch, summed, are_sums=True)
    _observe(batch, days.values)
    _add_plan(batch, tables, days, day_first)
    batch.made_at = _made_at(file, days, batch.foods, all_time=workbook not in (None, _QUICK))
    batch.owner = _owner(file)
    # Days entered as a total have no foods, so a gap in sums of foods deletes nothing.
    if workbook and not summed and _lists_everything(found, days):
        batch.lists_through = max(days.listed)
        batch.also_lists = _marks_listed(tables[Layout.DAYS])
    if not workbook:
        batch.partial_days = _cut_day(batch, any(table.is_cut for table in found))
    for table in tables[Layout.WORKOUTS][:1]:
        if not (batch.observations or batch.foods or batch.targets or batch.goals):
            batch.source = Source.MACROFACTOR_WORKOUTS  # It says nothing of food or weight.
        add_sets(batch, file, table, set_columns(file, table, day_first), LogFormat.MACROFACTOR)
    _report(batch, file, found)
    if batch.lifting is None:
        batch.refuse_if_empty()
    return batch


def _find_tables(file: ExportFile) -> list[Table]:
    def find(words: dict[str, str]) -> list[Table]:
        return list(
            find_tables(file, lambda h: bool(layout_of(h)), escape_inch_marks, is_read, words)
        )

    words = translations("macrofactor")
    found = find(words)
    if file.unit and len(found) == 1 and "Weight" in found[0].header:
        return find(words | {"weight": f"Weight ({file.unit})"})
    return found


def _owner(file: ExportFile) -> dict[str, str]:
    """Only a hash of the profile's email address is kept."""
    profiles = find_tables(
        file, lambda h: "Email" in h, wants_sheet=lambda name: header_key(name).startswith("user")
    )
    emails = [
        text for table in profiles if table.sheet for text in table.texts("Email") if "@" in text
    ]
    return {"account": identity_hash(emails[0])} if emails else {}


def _lists_everything(tables: Sequence[Table], days: Days) -> bool:
    """Not if rows were unreadable, or were filtered out of a column that has every day."""
    daily = filter(None, (days.values.get(CATALOG[name]) for name in _EVERY_DAY))
    spans = (Window(min(values), max(values)) for values in daily)
    unbroken = all(day in days.listed for span in spans for day in span)
    return bool(days.listed) and unbroken and not any(table.skipped for table in tables)


def _marks_listed(tables: Sequence[Table]) -> set[str]:
    """A sheet of fasting or partial marks is empty once its last mark is deleted."""
    metrics = (each.metric for table in tables for each in columns(table.header))
    return {metric.name for metric in metrics if metric.group is Group.FLAG}


def _cut_day(batch: Batch, is_cut_in_a_row: bool) -> set[date]:
    """A food log that was cut between two rows ends on a light day, long before it was made."""
    eaten = batch.observations.get(CATALOG["calories"], {})
    if not batch.foods or len(eaten) < 2 or (last := batch.foods[-1].day) not in eaten:
        return set()
    usual = median(daily.value for day, daily in eaten.items() if day != last)
    ends_early = batch.made_at is None or last < batch.made_at.date() - timedelta(1)
    is_light = eaten[last].value < _CUT_DAY_SHARE * usual
    return {last} if is_cut_in_a_row or (ends_early and is_light) else set()


def _plain_table(file: ExportFile, tables: _Tables, days: Days, day_first: bool) -> Batch | None:
    """A table of days that anyone could have typed. MacroFactor's own estimates are not in one."""
    found = [table for own in tables.values() for table in own]
    names = {each.metric.name for table in found for each in columns(table.header)}
    if names <= {*_EVERY_DAY}:
        return None
    batch = Batch(Source.TABLE, "A table of your own")
    _observe(batch, _add_foods(batch, tables[Layout.FOODS], days, day_first), are_sums=True)
    batch.foods = []  # Foods from two sources would be added together.
    _observe(batch, {m: values for m, values in days.values.items() if m.name not in _EVERY_DAY})
    _report(batch, file, found)
    batch.refuse_if_empty()
    return batch


def _workbook_kind(tables: Sequence[Table], marked: bool) -> str | None:
    """Anyone may call a sheet "Steps", so that counts only in a file `marked` as the app's."""
    sheets = {header_key(table.header.in_english(normalise_text(table.sheet))) for table in tables}
    if not marked:
        sheets -= _COMMON_SHEET_NAMES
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


def _observe(batch: Batch, values: ByMetric, are_sums: bool = False) -> None:
    """A sum says how many foods it is of, by which the store notices a filtered log."""
    rows = Counter(food.day for food in batch.foods if are_sums)
    for metric, by_day in values.items():
        size = len(by_day)
        unknown, unnamed = np.full(size, np.nan), np.full(size, "", object)
        samples = np.array(list(map(rows.get, by_day)), float) if rows else unknown
        days = np.fromiter(map(date.toordinal, by_day), np.int64, size)
        amounts = np.fromiter(by_day.values(), float, size)
        batch.observe_all(
            metric, DailyColumns(days, amounts, unknown, unknown, samples, unnamed, unnamed)
        )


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
    read_sheets = {table.sheet for table in tables}
    with_values = [t for t in tables if layout_of(t.header) in (Layout.DAYS, Layout.FOODS)]
    unread = {
        "sheets": [name for name in sheet_names(file) if name not in read_sheets],
        "columns": [name for table in with_values for name in unread_columns(table.header)],
    }
    for noun, names in unread.items():
        if names:
            listed = ", ".join(map(quoted, names[:_NAMES_LISTED]))
            more = " and more" if len(names) > _NAMES_LISTED else ""
            batch.skipped[f"{noun} that healthqa does not read ({listed}{more})"] = len(names)
    for table in tables:
        batch.skipped.update(table.skipped)

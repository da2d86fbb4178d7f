"""Finds a reader's tables in a file by their headers."""

import csv
import re
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import islice
from weakref import WeakKeyDictionary

from ingest.export_file import HEAD_BYTES, ExportFile, UnreadableFileError
from ingest.tables.cells import Row
from ingest.tables.table import Header, Table
from ingest.tables.workbook import Workbook

HEADER_WITHIN_ROWS = 30
MAX_COLUMNS = 1000
MAX_CSV_ROWS = 1_000_000  # Ten years of foods or sets is about 50,000.
MAX_LINE_CHARS = 100_000

_SEPARATORS = ",;\t"
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")

Recognise = Callable[[Header], bool]
Rows = Iterator[tuple[int, Row]]


class _Sheets:
    """A workbook's sheets, each parsed when first asked for."""

    def __init__(self, workbook: Workbook) -> None:
        self.workbook = workbook
        self._rows: dict[str, list[tuple[int, Row]]] = {}

    def rows(self, name: str) -> Rows:
        if name not in self._rows:
            self._rows[name] = list(self.workbook.rows(name))
        return iter(self._rows[name])


_opened: WeakKeyDictionary[ExportFile, _Sheets | None] = WeakKeyDictionary()


def find_table(
    file: ExportFile, recognise: Recognise, mend: Callable[[str], str] = str
) -> Table | None:
    return next(find_tables(file, recognise, mend), None)


def find_tables(
    file: ExportFile,
    recognise: Recognise,
    mend: Callable[[str], str] = str,
    wants_sheet: Callable[[str], bool] = lambda name: True,
) -> Iterator[Table]:
    """One table at most from a CSV file or a sheet. `mend` repairs a CSV file's text first."""
    if not file.is_zip:
        yield from _csv_table(file, recognise, mend)
    elif sheets := _sheets(file):
        for name in filter(wants_sheet, sheets.workbook.sheet_names):
            rows = sheets.rows(name)
            if header := _header(rows, recognise):
                yield Table(name, header, rows)


def sheet_names(file: ExportFile) -> list[str]:
    sheets = _sheets(file)
    return sheets.workbook.sheet_names if sheets else []


def created_at(file: ExportFile) -> datetime | None:
    """When a workbook says that it was made."""
    sheets = _sheets(file)
    created = sheets.workbook.created if sheets else None
    return created and created.replace(tzinfo=file.zone)


def _sheets(file: ExportFile) -> _Sheets | None:
    if file not in _opened:
        workbook = Workbook.open(file.path) if file.is_zip else None
        _opened[file] = _Sheets(workbook) if workbook else None
    return _opened[file]


def _csv_table(
    file: ExportFile, recognise: Recognise, mend: Callable[[str], str]
) -> Iterator[Table]:
    """The separator is the one under which the header makes sense, so nothing is sniffed."""
    for separator in _SEPARATORS:
        if _header(_csv_rows(file.text[:HEAD_BYTES], separator), recognise):
            rows = _csv_rows(mend(file.text), separator)
            if header := _header(rows, recognise):
                yield Table("", header, rows)
            return


def _header(rows: Rows, recognise: Recognise) -> Header | None:
    """Leaves `rows` at the row after the header."""
    candidates = (row for _, row in islice(rows, HEADER_WITHIN_ROWS) if len(row) <= MAX_COLUMNS)
    return next(filter(recognise, map(Header, candidates)), None)


def _csv_rows(text: str, separator: str) -> Rows:
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableFileError(
            f"A quotation mark on line {line} is never closed; export it again."
        ) from error


def _lines(text: str) -> Iterator[str]:
    for number, line in enumerate(_LINE.finditer(text), 1):
        if number > MAX_CSV_ROWS:
            raise UnreadableFileError(
                f"It has over {MAX_CSV_ROWS:,} lines; export a shorter range of dates."
            )
        if line.end() - line.start() > MAX_LINE_CHARS:
            raise UnreadableFileError(
                f"Line {number} is far longer than any real row; export it again."
            )
        yield line[0]

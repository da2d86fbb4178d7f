"""A header and its rows, read a column at a time."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, datetime, time
from functools import cached_property
from itertools import chain, islice
from operator import countOf
from typing import TypeVar, cast

from ingest.export_file import UnreadableFileError
from ingest.tables.cells import (
    Cell,
    Row,
    cell_text,
    header_key,
    header_text,
    is_blank,
    normalise_text,
    quoted,
    split_unit,
)
from ingest.tables.dates import is_day_first, read_clock, read_moment, refuse_half_converted
from ingest.tables.numbers import (
    leaves_thousands_unmarked,
    read_number,
    reads_either_way,
    shown_mark,
)

_Value = TypeVar("_Value")
NO_WORDS: Mapping[str, str] = {}
_ROWS_TO_COMPARE = 3
_LINES_NAMED = 3
_ONE_TABLE = "save each table as a sheet or file of its own"
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}


class Header:
    """Column names, matched in any letter case and spacing. Of two alike, the first counts."""

    def __init__(self, row: Row, words: Mapping[str, str] = NO_WORDS) -> None:
        """`words` has the English for names in other languages, by their `header_key`."""
        self.words = words
        names = [self.in_english(header_text(cell)) for cell in row]
        self.all_places: dict[str, list[int]] = {}
        for place, name in enumerate(names):
            if name:
                self.all_places.setdefault(header_key(name), []).append(place)
        self.places = {key: places[0] for key, places in self.all_places.items()}
        self.names = [names[place] for place in self.places.values()]
        self.width = max((place + 1 for place, name in enumerate(names) if name), default=0)

    def in_english(self, name: str) -> str:
        label, unit = split_unit(name) if self.words else (name, "")
        english = self.words.get(header_key(label))
        return name if english is None else f"{english} ({unit})" if unit else english

    def __contains__(self, name: str) -> bool:
        return header_key(name) in self.places

    def first_of(self, *names: str) -> str | None:
        return next((name for name in names if name in self), None)


class Table:
    """Every column has one entry a row. A column that the file lacks reads as blanks."""

    def __init__(self, sheet: str, header: Header, rows: Iterable[tuple[int, Row]]) -> None:
        self.sheet = sheet  # Empty for a CSV file.
        self.header = header
        self.lines: list[int] = []
        self.parts: list[int] = []  # In exports joined end to end, which of them each row is from.
        self.misshapen: list[Row] = []  # Left out, as their cells may have shifted.
        self._rows: list[Row] = []
        self._faults: dict[str, set[int]] = {}
        self.is_cut = False  # In the middle of a row, so rows are missing after it.
        self._last_line = 0
        width, part = header.width, 0
        for line, row in rows:
            self._last_line = line
            if all(map(is_blank, row)):
                continue
            if self._repeats_header(row, line):
                part += 1
            elif sheet or (len(row) >= width and all(map(is_blank, row[width:]))):
                self.lines.append(line)
                self.parts.append(part)
                self._rows.append(row)
            else:
                # Where the first file had no final line break, its last row runs into the header.
                part += len(row) == 2 * width - 1 and Header(row[width:]).names == header.names[1:]
                self.misshapen.append(row)
                self.report("rows with the wrong number of cells", line)

    def __len__(self) -> int:
        return len(self.lines)

    def drop_cut_last_row(self) -> None:
        """For a file with no final line break, where "150" may have been cut to "15"."""
        *others, last = [cell_text(row[self.header.width - 1]) for row in self._rows] or [""]
        figures = len(others) >= _ROWS_TO_COMPARE and all(each[:1].isdigit() for each in others)
        if figures and len(last) < min(len(re.split("[.,]", each)[0]) for each in others):
            self.report("last rows that look cut short", self.lines.pop())
            self.parts.pop()
            self.misshapen.append(self._rows.pop())
        self.is_cut = bool(self.misshapen and self.lines) and self.lines[-1] < self._last_line

    def report(self, reason: str, line: int) -> None:
        self._faults.setdefault(reason, set()).add(line)

    @property
    def skipped(self) -> Counter[str]:
        """What could not be read so far, for `Batch.skipped`."""
        return Counter(
            {f"{why} ({self._where(lines)})": len(lines) for why, lines in self._faults.items()}
        )

    def cells(self, name: str) -> Sequence[Cell]:
        place = self.header.places.get(header_key(name))
        return [""] * len(self) if place is None else self._column(place)

    def texts(self, name: str) -> list[str]:
        cells = self.cells(name)
        texts = {cell: cell_text(cell) for cell in set(cells)}
        if spoilt := {cell for cell, text in texts.items() if "\ufffd" in text}:
            self._report_cells(name, spoilt, "letters that were not saved as UTF-8")
        return [texts[cell] for cell in cells]

    def numbers(
        self, name: str, possible: tuple[float, float] | None = None, unit: str = ""
    ) -> list[float | None]:
        """`possible` only settles a column of the likes of 82.125; it filters nothing.

        A cell may end in the `unit`, which is by default the one in the header's brackets.
        """
        if (numbers := _workbook_numbers(self.cells(name))) is not None:
            return numbers
        distinct = dict.fromkeys(self.cells(name))
        texts = _number_texts(distinct, (unit or split_unit(name)[1]).lower() or "%")
        mark = self._decimal_mark(name, texts, possible)
        values = {cell: read_number(texts.get(cell, cell), mark) for cell in distinct}
        return self._by_row(name, values, "a number")

    def answers(self, name: str) -> list[bool | None]:
        return self._read(name, _read_answer, "Yes or No")

    def moments(
        self, name: str, day_first: bool | None = None, required: bool = False
    ) -> list[datetime | None]:
        """Aware only where the cell has an offset. A bare date is its midnight."""
        cells = self.cells(name)
        if any(
            self._column(at) != cells for at in self.header.all_places.get(header_key(name), ())
        ):
            raise UnreadableFileError(f"Its columns named {quoted(name)} differ; {_ONE_TABLE}.")
        refuse_half_converted(cells)
        for line, cell in zip(self.lines, cells, strict=True):
            if required and is_blank(cell):
                self.report("rows without a date", line)
        order = is_day_first(cells) if day_first is None else day_first
        return self._read(name, lambda cell: read_moment(cell, order), "a date")

    def days(
        self, name: str, day_first: bool | None = None, required: bool = False
    ) -> list[date | None]:
        """The calendar day as written, never moved to another zone."""
        return [moment and moment.date() for moment in self.moments(name, day_first, required)]

    def clocks(self, name: str) -> list[time | None]:
        return self._read(name, read_clock, "a time")

    def _repeats_header(self, row: Row, line: int) -> bool:
        """Raises for another table's header, whose rows would be read under this one's names."""
        key, place = next(iter(self.header.places.items()))
        cell = row[place] if place < len(row) else ""
        if not isinstance(cell, str) or cell[:1].isdigit():
            return False
        if header_key(self.header.in_english(header_text(cell))) != key:
            return False
        if Header(row, self.header.words).places != self.header.places:
            raise UnreadableFileError(
                f"A table with other columns starts on {self._where({line})}; {_ONE_TABLE}."
            )
        return True

    def _column(self, place: int) -> Sequence[Cell]:
        return self._columns[place] if self._rows else ()

    @cached_property
    def _columns(self) -> list[Sequence[Cell]]:
        """All at once, which on a wide table takes half as long as one by one."""
        return list(islice(zip(*self._rows, strict=False), self.header.width))

    @cached_property
    def _shown_mark(self) -> str | None:
        return shown_mark(chain.from_iterable(self._rows))

    def _read(
        self, name: str, read: Callable[[Cell], _Value | None], what: str
    ) -> list[_Value | None]:
        return self._by_row(name, {cell: read(cell) for cell in set(self.cells(name))}, what)

    def _by_row(
        self, name: str, values: Mapping[Cell, _Value | None], what: str
    ) -> list[_Value | None]:
        """`values` has what each distinct cell reads as, since most of a long column repeats."""
        cells = self.cells(name)
        if bad := {cell for cell, value in values.items() if value is None and not is_blank(cell)}:
            self._report_cells(name, bad, f"cells of {quoted(name)} that are not {what}")
        return list(map(values.__getitem__, cells))

    def _report_cells(self, name: str, bad: set[Cell], reason: str) -> None:
        for line, cell in zip(self.lines, self.cells(name), strict=True):
            if cell in bad:
                self.report(reason, line)

    def _decimal_mark(
        self, name: str, texts: Mapping[Cell, str], possible: tuple[float, float] | None
    ) -> str:
        doubtful = {cell: text for cell, text in texts.items() if reads_either_way(text)}
        if not doubtful:
            return "."
        if mark := shown_mark(texts.values()) or self._shown_mark:
            return mark
        cell, first = next(iter(doubtful.items()))
        if leaves_thousands_unmarked(texts.values()):
            return "." if "." in first else ","
        marks = [
            mark for mark in ".," if possible and _all_within(possible, doubtful.values(), mark)
        ]
        if len(marks) == 1:
            return marks[0]
        line = self.lines[self.cells(name).index(cell)]
        raise UnreadableFileError(
            f"The mark in {quoted(first.strip())} ({quoted(name)}, "
            f"{self._where({line})}) could be a decimal or a thousands "
            "mark; save the numbers without thousands marks."
        )

    def _where(self, lines: set[int]) -> str:
        word = f"{quoted(self.sheet)} row" if self.sheet else "line"
        named = ", ".join(map(str, sorted(lines)[:_LINES_NAMED]))
        return f"{word}{'s' * (len(lines) > 1)} {named}{' and more' * (len(lines) > _LINES_NAMED)}"


def _workbook_numbers(cells: Sequence[Cell]) -> list[float | None] | None:
    """For a column of nothing but numbers and empty cells, at a tenth of the usual cost."""
    others = len(cells) - countOf(map(type, cells), float)
    if others and others != cells.count(""):
        return None
    numbers = [None if cell == "" else cell for cell in cells] if others else list(cells)
    found = cast(list[float | None], numbers)
    return found if math.isfinite(sum(filter(None, found))) else None


def _read_answer(cell: Cell) -> bool | None:
    """A word, or 1 or 0 in whatever number format a spreadsheet gave it."""
    text = normalise_text(cell_text(cell)).lower().rstrip(".")
    number = read_number(text.replace(",", "."))
    return bool(number) if number in (0, 1) else _ANSWERS.get(text)


def _number_texts(cells: Iterable[Cell], unit: str) -> dict[Cell, str]:
    """Each text, in order, less its unit: people type "82 kg" under "Weight (kg)"."""
    return {
        cell: cell.rstrip()[: -len(unit)] if cell.rstrip().lower().endswith(unit) else cell
        for cell in cells
        if isinstance(cell, str)
    }


def _all_within(possible: tuple[float, float], texts: Iterable[str], mark: str) -> bool:
    return all(possible[0] <= (read_number(text, mark) or 0) <= possible[1] for text in texts)

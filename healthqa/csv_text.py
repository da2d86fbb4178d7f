"""The text that the `csv` module would write, with no cell that a spreadsheet would run.

It works a column at a time, which takes a third as long on a million cells.
"""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from types import NoneType

import msgspec

from healthqa.domain.text import as_cell

_LINE_END = "\r\n"
_NEEDS_QUOTES = re.compile('[,"\r\n]')
_TINY = re.compile(r"0\.0000(?<!\d.{6})")  # Under 0.0001, but not 10.00001.


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """The first row is the header."""
    header, *rest = rows
    columns = map(_column_texts, zip(*rest, strict=True))
    return ",".join(map(cell_text, header)) + _LINE_END + join_columns(*columns)


def join_columns(*columns: Sequence[str] | str) -> str:
    """Cells must come from `cell_text` or `number_texts`. A lone cell is that of every row."""
    varying, between = [], [""]
    for column in columns:
        if isinstance(column, str):
            between[-1] += column + ","
        else:
            varying.append(column)
            between.append(",")
    between[-1] = between[-1].removesuffix(",") + _LINE_END
    row = [piece for text in between for piece in ("", text)][1:]
    pieces = row * len(varying[0]) if varying else []  # One join, and not one for each row.
    for place, column in enumerate(varying):
        pieces[2 * place + 1 :: len(row)] = column
    return "".join(pieces)


def cell_text(cell: object) -> str:
    if cell is None:
        return ""
    if not isinstance(cell, str):
        return str(cell)
    text = as_cell(cell)
    return '"{}"'.format(text.replace('"', '""')) if _NEEDS_QUOTES.search(text) else text


def number_texts(numbers: Sequence[object]) -> list[str]:
    """None and NaN are blank. JSON is faster than `str`, and spells most numbers as that does."""
    text = msgspec.json.encode(numbers).decode()[1:-1].replace("null", "")
    if "e" in text or '"' in text or _TINY.search(text):  # An exponent, or not a number.
        return [cell_text(each) if each == each else "" for each in numbers]
    return text.split(",")


def _column_texts(cells: Sequence[object]) -> list[str]:
    if type(next((each for each in cells if each is not None), 0)) in (int, float):
        return number_texts(cells)
    distinct = set(cells)
    if all(isinstance(each, str) or type(each) in (NoneType, date) for each in distinct):
        texts = {cell: cell_text(cell) for cell in distinct}
        return list(map(texts.__getitem__, cells))
    # Equal cells of other kinds can read differently: 1 and True, or one moment in two zones.
    return list(map(cell_text, cells))

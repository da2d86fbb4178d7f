"""Cuts a workbook's long sheets in two, since calamine parses a sheet on one core.

It saves a third of a second on ten years of foods with every nutrient.
"""

from collections.abc import Mapping, Sequence

from python_calamine import CalamineSheet

from ingest.tables.cells import Row

LONG_SHEET_BYTES = 8 * 1024**2
_START, _NUMBERED_ROW, _END = b"<sheetData>", b'<row r="', b"</sheetData></worksheet>"

Parts = dict[str, Sequence[bytes | memoryview]]  # Each member of a zip, in pieces.


def halved(members: Mapping[str, bytes]) -> list[Parts]:
    """One workbook or, if any sheet is long, two that together have each row once."""
    first: Parts = {name: [xml] for name, xml in members.items()}
    sheets = {name: xml for name, xml in members.items() if b"sheetData" in xml}
    is_plain = all(_START in xml or b"<sheetData/>" in xml for xml in sheets.values())
    if not is_plain or max(map(len, sheets.values()), default=0) < LONG_SHEET_BYTES:
        return [first]
    second = dict(first)
    for name, xml in sheets.items():
        if _START not in xml:
            continue
        start = xml.find(_START) + len(_START)
        cut = xml.find(_NUMBERED_ROW, max(start, len(xml) // 2))
        if cut < 0:
            second[name] = [xml[:start], _END]
        else:
            view = memoryview(xml)
            first[name], second[name] = [view[:cut], _END], [view[:start], view[cut:]]
    return [first, second]


def columns_of(halves: Sequence[CalamineSheet]) -> range:
    """From the first filled column of any half to the last."""
    edges = [corner[1] for each in halves for corner in (each.start, each.end) if corner]
    return range(min(edges), max(edges) + 1) if edges else range(0)


def numbered_rows(half: CalamineSheet, columns: range) -> list[tuple[int, Row]]:
    if not (half.start and half.end):
        return []
    rows: Sequence[Row] = half.to_python()
    before, after = [""] * (half.start[1] - columns[0]), [""] * (columns[-1] - half.end[1])
    if before or after:
        rows = [[*before, *row, *after] for row in rows]
    return list(enumerate(rows, half.start[0] + 1))

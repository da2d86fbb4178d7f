"""Opens an .xlsx workbook, once it is known to fit in memory."""

import io
import re
import zlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime
from operator import methodcaller
from pathlib import Path
from typing import cast
from zipfile import BadZipFile, ZipFile

from isal import isal_zlib
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from ingest.export_file import UnreadableFileError
from ingest.tables.cells import Row
from ingest.tables.sheet_halves import Parts, columns_of, halved, numbered_rows
from ingest.zip_members import unzipped

# Ten years with every food logged is about 80 MB and 2.5 million cells.
MAX_UNPACKED_BYTES = 256 * 1024**2
MAX_CELLS = 12_000_000
MAX_SHEETS = 200
MAX_TEXT_BYTES = 1024**3
OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"  # How an .xls file, or one with a password, starts.
OTHER_FORMAT = (
    "It is in a format such as .numbers, .ods or .xls, or has a password; "
    "save it as a plain .xlsx workbook."
)

_ADDRESS = rb"""r\s*=\s*["']([A-Za-z]+\d+)["']"""
_ANY_CELL = re.compile(_ADDRESS)
_FILLED_CELL = re.compile(_ADDRESS + rb"""(?!(?: [st]="\w*"){0,2} ?/>)""")
# A cell that is not plainly within 104 columns and 99,999 rows, which is under MAX_CELLS.
_FAR_CELL = re.compile(rb"""<c(?! r="[A-C]?[A-Z]\d{1,5}+"(?:>|(?: [st]="\w*+")*+ ?/?>))[\s>/]""")
_PREFIXED_CELL = re.compile(rb":c[\s>/]")
_ODD_CELL = re.compile(rb"""c(?<=[<:]c)[\s>/](?!r="[A-Z])""")  # Apps put the address first.
_ROW_NUMBER = re.compile(rb"""row\s[^<>]{0,200}?\br\s*=\s*["'](\d{1,12})""")
_ROW, _CELL = re.compile(rb"[<:]row[\s>/]"), re.compile(rb"[<:]c[\s>/]")
_TEXT_COUNT = re.compile(rb"""uniqueCount\s*=\s*["'][^"'<>]*["']""")
# Formatted as a date, it would make calamine panic and lose the sheet. No real value is so low.
_HUGELY_NEGATIVE = re.compile(rb"-(?<=v>-)(?:\d{9}|[\d.]++[eE]\+?0*+(?:9|\d\d))[^<]*")
_OTHER_PROGRAMS_PARTS = frozenset(["content.xml", "Index/Document.iwa", "xl/workbook.bin"])
_TOO_LARGE = "The workbook is far larger than any real export; export a shorter range of dates."


class Workbook:
    def __init__(self, halves: Sequence[CalamineWorkbook]) -> None:
        self._halves = halves
        self._book = book = halves[0]
        self._cells_read = 0
        self._rows: dict[str, list[tuple[int, Row]]] = {}
        self.sheet_names = [
            sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet
        ]
        if len(self.sheet_names) > MAX_SHEETS:
            raise UnreadableFileError(_TOO_LARGE)

    @classmethod
    def open(cls, path: Path) -> "Workbook | None":
        """None for a zip that is no workbook."""
        with _refusing_damage(), ZipFile(path) as archive:
            names = archive.namelist()
            if "xl/workbook.xml" not in names:
                if not _OTHER_PROGRAMS_PARTS.isdisjoint(names):
                    raise UnreadableFileError(OTHER_FORMAT)
                return None
            members = _checked_members(archive)
            with ThreadPoolExecutor() as beside:  # Opening parses no sheet, so it need not wait.
                halves = beside.map(_opened, halved(members))
                for xml in members.values():
                    if b"sheetData" in xml and (
                        _FAR_CELL.search(xml) or _PREFIXED_CELL.search(xml)
                    ):
                        _refuse_sprawl(_cells_spanned(xml))
            return cls(list(halves))

    @property
    def created(self) -> datetime | None:
        """On the clock of the device that made it, even where a re-save has added a `Z`."""
        with _refusing_damage():
            created = self._book.workbook_properties.created
        return created and created.replace(tzinfo=None)

    def rows(self, name: str) -> Iterator[tuple[int, Row]]:
        """With their numbers. A sheet is parsed once, however many readers look at it."""
        if name not in self._rows:
            self._rows[name] = self._parse(name)
        return iter(self._rows[name])

    def _parse(self, name: str) -> list[tuple[int, Row]]:
        parse = methodcaller("get_sheet_by_name", name, load_merged_cells=False)
        with _refusing_damage(), ThreadPoolExecutor() as beside:
            halves = list(beside.map(parse, self._halves))
            columns = columns_of(halves)
            self._cells_read += sum(each.height for each in halves) * len(columns)
            _refuse_sprawl(self._cells_read)
            return [row for each in halves for row in numbered_rows(each, columns)]


@contextmanager
def _refusing_damage() -> Iterator[None]:
    damaged = UnreadableFileError("The workbook is damaged or cut short; export it again.")
    try:
        yield
    except (
        *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
        *(CalamineError, ValueError, OverflowError),
        cast(type[Exception], isal_zlib.error),
    ) as error:
        raise damaged from error
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # Calamine's own; it cannot be imported.
            raise damaged from error
        raise


def _checked_members(archive: ZipFile) -> dict[str, bytes]:
    """Calamine is given only the bytes that were measured, since a zip can lie about its sizes."""
    members = {m.filename: m for m in archive.infolist() if m.filename.endswith((".xml", ".rels"))}
    if sum(member.file_size for member in members.values()) > MAX_UNPACKED_BYTES:
        raise UnreadableFileError(_TOO_LARGE)
    checked, longest_text, sheets = {}, 0, []
    for name, member in members.items():
        size = member.file_size
        xml = b"".join(unzipped(archive, member, range(size, size + 1), size + 1))
        if name.lower().endswith("sharedstrings.xml"):
            xml = _TEXT_COUNT.sub(b"", xml)  # Calamine would reserve room for that many.
            longest_text = max(longest_text, *map(len, xml.split(b"si>")))
        if b"sheetData" in xml:
            xml = _HUGELY_NEGATIVE.sub(b"-99999999", xml)
            sheets.append(xml)
        checked[name] = xml
    _refuse_multiplied_text(longest_text, sheets)
    return checked


def _opened(parts: Parts) -> CalamineWorkbook:
    copy = io.BytesIO()
    with ZipFile(copy, "w") as archive:
        for name, pieces in parts.items():
            with archive.open(name, "w") as member:
                member.writelines(pieces)
    copy.seek(0)
    return CalamineWorkbook.from_filelike(copy)


def _refuse_multiplied_text(longest: int, sheets: list[bytes]) -> None:
    """Each cell gets its own copy of a shared text. Counting is slow, so size is tried first."""
    if longest * sum(map(len, sheets)) / len('<c t="s"><v>0</v></c>') > MAX_TEXT_BYTES:
        cells = sum(xml.count(b'"s"') + xml.count(b"'s'") for xml in sheets)
        if longest * cells > MAX_TEXT_BYTES:
            raise UnreadableFileError(_TOO_LARGE)


def _refuse_sprawl(cells: int) -> None:
    if cells > MAX_CELLS:
        raise UnreadableFileError(
            f"Its sheets span over {MAX_CELLS:,} cells; "
            "delete the stray cells or export a shorter range of dates."
        )


def _cells_spanned(xml: bytes) -> int:
    """Calamine holds the whole rectangle around the filled cells, however few they are."""
    unaddressed = _ODD_CELL.search(xml)
    places = b" ".join((_ANY_CELL if unaddressed else _FILLED_CELL).findall(xml)).upper()
    columns = set(places.translate(None, b"0123456789").split())
    rows = set(places.translate(None, bytes(range(ord("A"), ord("Z") + 1))).split())
    width = max(map(_column_number, columns), default=0)
    height = max((int(row[:12]) for row in rows), default=0)
    if unaddressed:  # Such a cell follows the one before.
        parts = _ROW.split(xml)
        width += max(len(_CELL.findall(part)) for part in parts)
        height = max(height, *map(int, [b"0", *_ROW_NUMBER.findall(xml)])) + len(parts)
    return width * height


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[:-9:-1]))

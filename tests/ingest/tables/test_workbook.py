from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from ingest.export_file import UnreadableFileError
from ingest.tables import sheet_halves, workbook
from ingest.tables.workbook import Workbook
from tests.support.export_files import workbook_file

SHEET, TEXTS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"


@pytest.fixture
def edited(tmp_path):
    """Opens a one-cell workbook after replacing some of its XML."""

    def edit(*changes):
        with ZipFile(workbook_file(tmp_path, {"Log": [["Date"]]}).path) as plain:
            members = {name: plain.read(name).decode() for name in plain.namelist()}
        for name, old, new in changes:
            assert old in members[name]
            members[name] = members[name].replace(old, new)
        with ZipFile(tmp_path / "edited.xlsx", "w", ZIP_DEFLATED) as archive:
            for name, xml in members.items():
                archive.writestr(name, xml)
        return list(Workbook.open(tmp_path / "edited.xlsx").rows("Log"))

    return edit


def with_rows(xml):
    return SHEET, "</sheetData>", f"{xml}</sheetData>"


@pytest.mark.parametrize(
    "xml",
    [
        '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>',
        "<row><c t='n' r = 'xfd1048576'><v>1</v></c></row>",
        '<row><c r="XFD1048576" x="a/b"><v>1</v></c></row>',
        f'<row r="1000000">{"<c/>" * 9000}<c><v>1</v></c></row>',
    ],
    ids=["addressed", "oddly addressed", "with a slash", "unaddressed"],
)
def test_a_cell_in_the_far_corner_is_refused(edited, xml):
    with pytest.raises(UnreadableFileError, match="delete the stray cells"):
        edited(with_rows(xml))


def test_far_cells_that_are_only_formatted_do_no_harm(edited):
    rows = edited(
        with_rows('<row r="1048576"><c r="XFD1048576" s="0"/></row>'),
        (SHEET, 'ref="A1"', 'ref="A1:XFD1048576"'),
        (TEXTS, 'uniqueCount="1"', 'uniqueCount="99999999999"'),
    )

    assert rows == [(1, ["Date"])]


def test_a_workbook_that_expands_without_bound_is_refused(edited, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1024**2)

    with pytest.raises(UnreadableFileError, match="far larger"):
        edited(with_rows(" " * 1024**2))


def test_one_long_text_shared_by_many_cells_is_refused(edited):
    cells = "".join(f'<row><c r="A{n}" t="s"><v>0</v></c></row>' for n in range(2, 2000))

    with pytest.raises(UnreadableFileError, match="far larger"):
        edited(with_rows(cells), (TEXTS, "Date", "x" * 1024**2))


@pytest.mark.parametrize("change", [with_rows("<row><c"), (SHEET, "<v>0</v>", "<v>7</v>")])
def test_a_damaged_sheet_is_refused(edited, change):
    with pytest.raises(UnreadableFileError, match="damaged"):
        edited(change)


def test_a_workbook_cut_short_is_refused(tmp_path):
    path = workbook_file(tmp_path, {"Log": [["Date"]]}).path
    path.write_bytes(path.read_bytes()[:2000])

    with pytest.raises(UnreadableFileError, match="cut short"):
        Workbook.open(path)


@pytest.mark.parametrize(
    "rows",
    [
        [["Date"]],
        [["Date", "Kcal"], *[["2026-03-01", n] for n in range(20)]],
        [*[["", "", n] for n in range(1, 20)], *[[n] for n in range(1, 20)]],
        [*[[n] for n in range(1, 20)], *[["", n, "", "far"] for n in range(1, 20)]],
    ],
    ids=["one row", "even", "wider to the left", "wider to the right"],
)
def test_a_workbook_read_in_halves_has_the_same_rows(tmp_path, monkeypatch, rows):
    path = workbook_file(tmp_path, {"Log": rows, "Empty": [], "Other": [["a"], ["b"]]}).path

    def read():
        book = Workbook.open(path)
        return {name: list(book.rows(name)) for name in book.sheet_names}

    whole = read()
    monkeypatch.setattr(sheet_halves, "LONG_SHEET_BYTES", 0)

    assert len(sheet_halves.halved({"sheet": b"<sheetData></sheetData>"})) == 2
    assert read() == whole
    assert len(whole["Log"]) == len(rows)


def test_another_zip_is_no_workbook(tmp_path):
    with ZipFile(tmp_path / "photos.zip", "w") as archive:
        archive.writestr("photo.jpg", "")

    assert Workbook.open(tmp_path / "photos.zip") is None

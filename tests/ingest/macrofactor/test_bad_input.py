from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from tests.ingest.macrofactor.exports import FOLDER
from tests.support.export_files import ODD_TEXTS, damaged, read_or_refuse, text_file, workbook_file

CELLS = st.sampled_from(ODD_TEXTS) | st.floats(-1e300, 1e300) | st.booleans() | st.dates()


@pytest.mark.parametrize("name", ["food-log.csv", "inch-marks.csv", "granular.xlsx"])
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, name, data):
    content = data.draw(damaged((FOLDER / name).read_bytes()))

    read_or_refuse(text_file(tmp_path_factory.getbasetemp(), content, name))


@given(data=st.data())
def test_a_workbook_with_damaged_xml_is_read_or_refused(tmp_path_factory, data):
    content = BytesIO()
    with ZipFile(FOLDER / "quick-pounds.xlsx") as original, ZipFile(content, "w") as copy:
        victim = data.draw(st.sampled_from(original.namelist()))
        for name in original.namelist():
            xml = original.read(name)
            copy.writestr(name, data.draw(damaged(xml)) if name == victim else xml)

    read_or_refuse(text_file(tmp_path_factory.getbasetemp(), content.getvalue(), "export.xlsx"))


@pytest.mark.parametrize("name", ["granular.xlsx", "quick-pounds.xlsx"])
@given(data=st.data())
def test_a_workbook_with_odd_cells_is_read_or_refused(tmp_path_factory, name, data):
    book = CalamineWorkbook.from_path(FOLDER / name)
    title = data.draw(st.sampled_from(book.sheet_names))
    rows = book.get_sheet_by_name(title, load_merged_cells=False).to_python()
    for _ in range(4):
        row = rows[data.draw(st.integers(0, len(rows) - 1))]
        row[data.draw(st.integers(0, len(row) - 1))] = data.draw(CELLS)

    read_or_refuse(workbook_file(tmp_path_factory.getbasetemp(), {title: rows}))

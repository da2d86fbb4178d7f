import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.export_file import UnreadableFileError
from ingest.tables.numbers import read_number
from ingest.tables.table import Header, Table


def table(*rows):
    return Table("", Header(["Weight (kg)", "Other"][: len(rows[0])]), enumerate(rows, 2))


@pytest.mark.parametrize(
    "text",
    [
        "1234.5",
        "1234,5",
        "1,234.5",
        "1.234,5",
        "1\u00a0234,5",
        "1'234.5",
        "1.2345E+3",
        "１２３４.５",
    ],
)
def test_every_spelling_gives_the_same_number(text):
    assert read_number(text) == 1234.5


@pytest.mark.parametrize("text", ["nan", "inf", "1e999", "#DIV/0!", "about 5", "1,23,4", ".", ""])
def test_what_is_not_a_finite_number_is_none(text):
    assert read_number(text) is None


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([["1.234"], ["80,5"]], 1234),
        ([["1.234"], ["80.5"]], 1.234),
        ([["1,234"], ["0,125"]], 1.234),
        ([["1,234", "80.5"]], 1234),
        ([["1,234"], ["2500"]], 1.234),
    ],
)
def test_the_other_cells_decide_what_a_mark_means(rows, expected):
    assert table(*rows).numbers("Weight (kg)")[0] == expected


def test_what_is_possible_decides_when_no_other_cell_can():
    assert table(["82,125"]).numbers("Weight (kg)", possible=(2, 650)) == [82.125]


def test_a_mark_that_nothing_decides_is_named_with_its_line():
    with pytest.raises(UnreadableFileError, match=r"1\.234 \(Weight \(kg\), line 3\).*thousands"):
        table(["80"], ["1.234"]).numbers("Weight (kg)")


def test_only_the_headers_own_unit_may_follow_a_number():
    weights = table(["82.5 kg"], ["180 lb"])

    assert weights.numbers("Weight (kg)") == [82.5, None]
    assert weights.skipped == {"cells of Weight (kg) that are not a number (line 3)": 1}


@given(st.lists(st.integers(0, 10**8), min_size=1), st.sampled_from([",.", ".,", " ,", "'."]))
def test_a_column_reads_the_same_in_any_countrys_marks(cents, marks):
    spelt = [[f"{each / 100:,.2f}".translate(str.maketrans(",.", marks))] for each in cents]

    assert table(*spelt).numbers("Weight (kg)") == [each / 100 for each in cents]

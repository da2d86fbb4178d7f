"""The quick writer gives the `csv` module's text, with formulas disarmed."""

import csv
from datetime import UTC, datetime, timedelta, timezone
from io import StringIO

from hypothesis import example, given, settings
from hypothesis import strategies as st

from healthqa.csv_text import csv_text, join_columns
from healthqa.domain.text import as_cell
from healthqa.domain.training import Outcome

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)
NUMBERS = st.floats(allow_nan=False, allow_infinity=False) | st.floats(-0.001, 0.001)
KINDS = (NUMBERS, st.integers(-999, 999), st.text('a=-,;" \t\r\né'), st.booleans(), st.dates())
COLUMNS = st.one_of(
    st.lists(st.none() | kind, min_size=3, max_size=3) for kind in (*KINDS, st.one_of(KINDS))
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(COLUMNS, min_size=2, max_size=4))
@example([[1, 1.0, True], [NOON, NOON.astimezone(timezone(timedelta(hours=2))), Outcome.DONE]])
@example([[0.00001, 1650.0000000000002, None], [1e16, -0.0, 0.0], [-0.00009, 0.0001, 1e15]])
def test_it_writes_what_the_csv_module_would(columns):
    rows = [["=name"] * len(columns), *zip(*columns, strict=True)]
    expected = StringIO()
    csv.writer(expected).writerows(
        [as_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )

    assert csv_text(rows) == expected.getvalue()


def test_a_lone_cell_is_repeated_in_every_row():
    assert join_columns("a", ["1", "2"], "", "b") == "a,1,,b\r\na,2,,b\r\n"

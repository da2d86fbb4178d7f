from datetime import date, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from healthqa.domain.window import Window
from ingest.export_file import UnreadableFileError
from ingest.tables.dates import is_day_first, read_clock, read_moment
from ingest.tables.table import Header, Table


def days(*cells):
    return Table("", Header(["Date"]), enumerate([[cell] for cell in cells], 2)).days("Date")


@pytest.mark.parametrize(
    "cell",
    [
        *("2026-01-05", " 2026/1/5 ", "05.01.2026", "5 Jan 2026", "5-JAN-26", "20260105"),
        *("Monday, January 5th, 2026", "2026年1月5日", "46027.0", "46027,0", 46027),
        *("2026-01-05T23:30:00-08:00", date(2026, 1, 5)),
    ],
)
def test_every_spelling_gives_the_same_day(cell):
    assert days(cell) == [date(2026, 1, 5)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sun, 20 Feb 2022 18:04:05 GMT", "2022-02-20T18:04:05+00:00"),
        ("2024-09-21 7:57:00\u202fpm +1000", "2024-09-21T19:57:00+10:00"),
        ("2024-09-21 12:05:00 a.m. -0330", "2024-09-21T00:05:00-03:30"),
        ("2024/09/21T10:00:00.5Z", "2024-09-21T10:00:00.500000+00:00"),
        ("Sep 21, 2024 at 3:04 PM", "2024-09-21T15:04:00"),
    ],
)
def test_a_time_keeps_its_offset_only_if_it_has_one(text, expected):
    assert read_moment(text).isoformat() == expected


@pytest.mark.parametrize("cell", ["7:38 PM", "19:38", "19:38:00", 1178 / 1440, timedelta(0, 70680)])
def test_every_spelling_gives_the_same_time_of_day(cell):
    assert read_clock(cell) == time(19, 38)


@pytest.mark.parametrize("cell", ["9999-12-31", "1970-01-01", "31/02/2026", 1e300, 5, "25:00"])
def test_an_absurd_date_is_none(cell):
    assert days(cell) == [None]


def test_one_part_above_twelve_decides_the_whole_column():
    assert days("01/02/2026", "13/02/2026")[0] == date(2026, 2, 1)
    assert days("01/02/2026", "2/13/2026")[0] == date(2026, 1, 2)


def test_the_days_expected_decide_when_no_part_does():
    assert is_day_first(["01/02/2026"], Window(date(2026, 1, 20), date(2026, 3, 1)))
    assert not is_day_first(["01/02/2026"], Window(date(2026, 1, 1), date(2026, 1, 20)))


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["01/02/2026", "03/02/2026"], "01/02/2026 could have the day or the month first.*YYYY"),
        (["13/01/2026", "01/14/2026"], "day first in 13/01/2026 but the month first in 01/14/2026"),
        (["26/01/15", "26/01/16"], "26/01/15 could have the year first or last"),
        ([date(2026, 12, 1), "13/01/2026"], "left 13/01/2026 as text and may have swapped"),
    ],
)
def test_an_order_that_nothing_decides_is_named(cells, message):
    with pytest.raises(UnreadableFileError, match=message):
        days(*cells)


@given(
    st.lists(st.dates(date(1971, 1, 1), date(2099, 1, 1)), min_size=1, max_size=5),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y %H:%M", "%b %d, %Y"]),
)
def test_a_column_is_read_rightly_or_refused(truth, layout):
    try:
        found = days(*(day.strftime(layout) for day in truth))
    except UnreadableFileError:
        assert all(day.day <= 12 for day in truth)
    else:
        assert found == truth

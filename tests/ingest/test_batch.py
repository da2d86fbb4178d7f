from datetime import date

import pytest

from healthqa.domain.catalog import CATALOG
from healthqa.domain.sources import Source
from ingest.batch import Batch, Daily, DailyColumns

STEPS = CATALOG["steps"]
DAYS = {
    date(2026, 3, 2): Daily(900.0),
    date(2026, 3, 1): Daily(70.5, 0.0, 80.0, 3, "Watch7,2", "a"),
}


def observed(by_day):
    batch = Batch(Source.APPLE_HEALTH, "")
    batch.observe_all(STEPS, by_day)
    return batch


def test_columns_read_as_the_days_that_they_were_made_of():
    assert repr(dict(DailyColumns.of(DAYS))) == repr(DAYS)


@pytest.mark.parametrize(
    ("day", "value"),
    [
        *((date(2026, 3, 3), value) for value in (0, -1, 1e9, float("nan"), float("inf"))),
        *((day, 100) for day in (date(1970, 1, 1), date(2100, 1, 1))),
    ],
)
def test_columns_lose_an_impossible_day_as_a_dictionary_does(day, value):
    batch = observed(DailyColumns.of(DAYS | {day: Daily(value)}))

    assert batch == observed(DAYS | {day: Daily(value)})
    assert (batch.observations, batch.skipped.total()) == ({STEPS: DAYS}, 1)


def test_more_days_can_be_added_to_columns():
    batch = observed(DailyColumns.of(DAYS))
    batch.observe(STEPS, date(2026, 3, 3), Daily(5))

    assert batch.observations[STEPS] == DAYS | {date(2026, 3, 3): Daily(5)}

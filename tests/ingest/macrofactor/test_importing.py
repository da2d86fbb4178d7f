from datetime import UTC, date, datetime
from itertools import permutations

import pytest

from healthqa.domain.window import Window
from healthqa.imports.running import import_file
from healthqa.store.reading import reading
from tests.ingest.macrofactor.exports import FOLDER
from tests.support.samples import sample

NOW = datetime(2026, 3, 25, 12, tzinfo=UTC)
MARCH = Window(date(2026, 3, 1), date(2026, 3, 24))


def march(metric):
    with reading(NOW) as now:
        return {day.day: round(value) for day, value in now.history.series(metric, MARCH).items()}


@pytest.mark.parametrize("names", permutations(["granular.xlsx", "quick-pounds.xlsx"]))
def test_a_second_export_erases_no_earlier_day_or_measure(database, names):
    for name in names:
        import_file(FOLDER / name, NOW)

    assert march("calories") == {12: 2210, 13: 2050, 14: 0, 16: 2105, 18: 1990}
    assert march("waist") == {12: 88}
    assert len(march("expenditure")) == 7


def test_importing_foods_again_replaces_them_and_leaves_the_days_other_measures(database):
    for name in ("legacy.xlsx", "food-log.csv", "food-log.csv"):
        import_file(FOLDER / name, NOW)

    with reading(NOW) as now:
        assert len(now.history.foods(MARCH)) == 3
    assert march("expenditure")[12] == 2600


@pytest.mark.parametrize("names", permutations(["legacy-2025-01", "quick-2025-05"]))
def test_a_later_real_export_finishes_the_earlier_ones_last_day(database, names):
    for name in names:
        import_file(sample(f"macrofactor/{name}-kg.xlsx"), NOW)

    with reading(NOW) as now:
        eaten = now.history.series("calories")
    assert (len(eaten), round(eaten.on(date(2025, 1, 4)))) == (441, 2810)

from datetime import UTC, date, datetime

import pytest

from tests.ingest.apple_health.exports import dailies, read_path
from tests.support.samples import sample


def test_a_2017_export_from_many_apps():
    batch = read_path(sample("apple-health/native-v3-2017-many-apps.zip"), "Europe/Helsinki")

    assert batch.counts == {"records": 10_939, "workouts": 61, "weigh-ins": 40}
    assert batch.skipped == {
        "exact copies of other records": 145,
        "food and drink totals from a second app on the same day": 15,
    }
    assert batch.made_at == datetime(2017, 11, 7, 8, 5, 13, tzinfo=UTC)
    assert dailies(batch, "steps")[date(2017, 10, 23)].value == 12_259
    assert dailies(batch, "calories")[date(2017, 11, 11)].value == 2433
    assert dailies(batch, "weight")[date(2017, 10, 31)].value == 70.0347


def test_a_2023_export_with_two_devices_under_one_name():
    path = sample("apple-health/native-v13-2023-watch-localized-name.zip")
    batch = read_path(path, "Europe/Paris")

    assert batch.counts == {"records": 8038}
    assert batch.skipped == {"exact copies of other records": 2}
    assert dailies(batch, "steps")[date(2021, 12, 1)].value == 7894
    kcal = sum(daily.value for daily in dailies(batch, "active_energy").values())
    assert kcal * 4.184 == pytest.approx(1066.363)


def test_2025_workouts_with_nested_statistics():
    batch = read_path(sample("apple-health/native-2025-workouts-weight.xml"), "Europe/Paris")

    assert batch.counts == {"records": 15, "workouts": 2, "weigh-ins": 12}
    assert [workout.energy_kcal for workout in batch.workouts] == [46.8991, 655.465]
    assert dailies(batch, "weight")[date(2021, 11, 12)].value == 78.9999

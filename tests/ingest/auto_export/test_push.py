import json
from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.auto_export.push import read_push
from ingest.export_file import UnreadableFileError
from tests.ingest.auto_export.exports import FOLDER, json_file, metric, point, sleep
from tests.support.export_files import text_file, values

DAY = "2026-03-13"


class Phone:
    """Pushes to a store that keeps each day's latest buckets."""

    def __init__(self, folder):
        self.folder = folder
        self.buckets = defaultdict(dict)

    def stored(self, name, days):
        return {day: each for day, each in self.buckets[name].items() if day in days}

    def push(self, *metrics):
        batch = read_push(json_file(self.folder, *metrics), self.stored)
        for name, days in batch.buckets.items():
            self.buckets[name] |= days
        return batch

    def steps(self, *points):
        return values(self.push(metric(*points)), "steps")


@pytest.fixture
def phone(tmp_path):
    return Phone(tmp_path)


def test_a_day_sent_again_replaces_the_earlier_one_even_if_lower(phone):
    phone.steps(point(9000))

    assert phone.steps(point(8500)) == {DAY: 8500}


def test_hours_replace_those_they_overlap_and_keep_the_rest(phone):
    phone.steps(point(100, "08:00:00"), point(200, "09:00:00"), point(50, "10:00:00"))

    assert phone.steps(point(300, "10:00:00"), point(400, "11:00:00")) == {DAY: 1000}


def test_an_hour_replaces_its_minutes(phone):
    phone.steps(point(10, "09:01:00"), point(20, "09:59:00"), point(5, "10:00:00"))

    assert phone.steps(point(40, "09:00:00")) == {DAY: 45}


def test_seconds_that_shift_between_pushes_are_not_counted_twice(phone):
    def seconds(first):
        return [point(2, f"09:00:{s:02}", source="Watch|Phone") for s in range(first, 60, 2)]

    phone.steps(*seconds(1)[:-1])

    assert phone.steps(*seconds(0)) == {DAY: 60}


def test_the_phones_raw_samples_are_not_added_to_the_watchs_from_an_earlier_push(phone):
    phone.steps(point(500, "09:01:13", source="Watch"))

    assert phone.steps(point(450, "09:07:41", source="Phone")) == {DAY: 500}


def test_a_daily_total_replaces_the_days_hours(phone):
    phone.steps(point(4000, "09:00:00"), point(5000, "10:00:00"))

    assert phone.steps(point(8000)) == {DAY: 8000}


def test_a_few_hours_neither_add_to_nor_replace_a_daily_total(phone):
    phone.steps(point(8000))

    assert phone.steps(point(500, "21:00:00")) == {DAY: 8000}
    assert phone.steps(point(3000, "08:00:00"), point(4000, "20:00:00")) == {DAY: 7500}


def test_the_first_hour_of_a_day_is_no_daily_total_beside_other_hours(phone):
    flights = metric(point(1, "23:00:00", day=12), point(1), name="flights_climbed")
    phone.push(metric(point(120)), flights)

    assert phone.steps(point(300, "07:00:00")) == {DAY: 420}


def test_what_was_deleted_goes_from_a_day_sent_in_full(phone):
    phone.steps(point(100, "09:00:00"), point(9000, "15:00:00"))

    assert phone.steps(*(point(100, "09:00:00", day) for day in (12, 13, 14)))[DAY] == 100


def test_an_empty_array_deletes_nothing(phone):
    phone.steps(point(9000))
    batch = phone.push(metric(), sleep())

    assert (batch.observations, batch.buckets, batch.lists_through) == ({}, {}, None)


def test_a_night_sent_in_two_halves_is_one_night(phone):
    document = json.loads((FOLDER / "sleep-stages-german.json").read_text())
    stages = document["data"]["metrics"][0]["data"][2:]
    phone.push(sleep(*stages[:3]))

    assert values(phone.push(sleep(*stages[2:])), "sleep") == {DAY: 7.25}


def test_no_device_name_is_kept(phone):
    batch = phone.push(metric(point(500, "09:01:13", source="Robin's Watch")))

    assert batch.buckets["steps"]
    assert "Robin" not in repr(batch)


def test_a_body_from_another_app_is_refused(phone, tmp_path):
    with pytest.raises(UnreadableFileError, match="not Health Auto Export's"):
        read_push(text_file(tmp_path, '{"hello": 1}'), phone.stored)


@given(st.lists(st.dictionaries(st.integers(1, 23), st.integers(1, 5000), min_size=1), min_size=1))
def test_a_day_is_always_the_sum_of_each_hours_latest_push(tmp_path_factory, pushes):
    phone, latest = Phone(tmp_path_factory.getbasetemp()), {}
    for hours in pushes:
        latest |= hours
        total = phone.steps(*(point(steps, f"{hour:02}:00:00") for hour, steps in hours.items()))

        assert total == {DAY: sum(latest.values())}

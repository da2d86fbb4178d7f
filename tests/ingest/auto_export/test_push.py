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
        self.period = ""
        self.buckets = defaultdict(dict)

    def stored(self, name, days):
        return {day: each for day, each in self.buckets[name].items() if day in days}

    def push(self, *metrics):
        batch = read_push(json_file(self.folder, *metrics), self.stored, self.period)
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


@pytest.mark.parametrize("period", ["", "Since Last Sync"])
@pytest.mark.parametrize(
    "part", [[point(400)], [point(300, f"{hour}:00:00") for hour in range(11, 24)]]
)
def test_part_of_a_day_that_would_lower_its_total_is_refused(phone, period, part):
    phone.period = period
    phone.steps(point(12_000))

    with pytest.raises(UnreadableFileError, match="Date Range to Previous 7 Days"):
        phone.steps(*part)


def test_a_longer_push_loses_only_the_day_that_it_has_part_of(phone):
    phone.steps(point(12_000))
    batch = phone.push(metric(point(3900, "11:00:00"), point(700, "08:00:00", day=14)))

    assert values(batch, "steps") == {"2026-03-14": 700}
    assert "sent only in part" in next(iter(batch.skipped))


def test_hours_that_reach_the_daily_total_take_over_but_never_lower_it(phone):
    phone.steps(point(8000))

    assert phone.steps(point(3500, "08:00:00"), point(4000, "20:00:00")) == {DAY: 8000}
    assert phone.steps(point(900, "21:00:00")) == {DAY: 8400}


def test_a_total_for_whole_days_may_be_corrected_by_any_amount(phone):
    phone.period = "Today"
    phone.steps(point(90_000))

    assert phone.steps(point(9000)) == {DAY: 9000}


@pytest.mark.parametrize(("time", "rest"), [("00:00:00", 9500), ("09:00:00", 400)])
def test_the_rest_of_a_day_or_hour_since_the_last_sync_is_refused(phone, time, rest):
    phone.period = "Since Last Sync"
    phone.steps(point(9000, time))

    with pytest.raises(UnreadableFileError, match="only part of a day"):
        phone.steps(point(rest, time))


def test_hours_that_begin_at_midday_are_no_whole_day_until_they_follow_an_earlier_push(phone):
    first = phone.push(metric(point(300, "13:00:00")))
    second = phone.push(metric(point(300, "13:00:00", day=14)))

    assert ([day.day for day in first.partial_days], second.partial_days) == ([13], set())


def test_days_without_the_watch_stay_gaps_when_the_last_worn_day_is_no_longer_sent(phone):
    def push(energy, pulses):
        kcal = [point(amount, day=day) for day, amount in energy.items()]
        bpm = [point(70, day=day) for day in pulses]
        return phone.push(
            metric(*kcal, name="active_energy", units="kcal"),
            metric(*bpm, name="heart_rate", units="bpm"),
        )

    push({11: 500, 12: 500}, [11, 12])

    assert values(push({13: 150, 14: 140}, []), "active_energy") == {}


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


def hourly(day, hours):
    return [point(300, f"{hour:02}:00:00", day=day) for hour in hours]


@pytest.mark.parametrize(
    ("period", "first_hour", "next_day", "is_partial"),
    [
        ("Since Last Sync", 9, [], True),
        ("Since Last Sync", 0, [], False),
        ("", 9, range(6, 22), True),
        ("", 7, range(6, 22), False),
        ("Previous 7 Days", 9, range(6, 22), False),
    ],
)
def test_a_first_day_that_lacks_its_morning_is_partial(
    phone, period, first_hour, next_day, is_partial
):
    phone.period = period
    batch = phone.push(metric(*hourly(13, range(first_hour, 24)), *hourly(14, next_day)))

    assert bool(batch.partial_days) == is_partial


def test_resting_energy_that_begins_at_eight_shows_a_partial_day(phone):
    resting = metric(*hourly(13, range(8, 24)), name="basal_energy_burned", units="kcal")

    assert phone.push(resting).partial_days

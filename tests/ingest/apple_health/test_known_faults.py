"""Each test is a way in which importers misread real exports."""

from datetime import date

import pytest

from ingest.export_file import UnreadableFileError
from tests.ingest.apple_health.exports import dailies, read_path, values
from tests.support.samples import FIXTURES


def fixture(name, zone="UTC"):
    return read_path(FIXTURES / "apple_health" / name, zone)


@pytest.mark.parametrize(
    "name", ["translated-name.zip", "broken-dtd.xml", "doctype.xml", "control-character.xml"]
)
def test_a_quirk_of_the_file_loses_nothing(name):
    batch = fixture(name)

    assert values(batch, "steps") == {10: 1200}
    assert not batch.skipped


def test_a_doubled_attribute_loses_no_workout_total():
    assert fixture("broken-dtd.xml").workouts[0].energy_kcal == 300


def test_an_entity_declaration_is_refused():
    with pytest.raises(UnreadableFileError, match="declares entities"):
        fixture("entity.xml")


def test_the_phone_fills_only_the_time_that_the_watch_leaves():
    assert values(fixture("phone-and-watch.xml"), "steps") == {10: 1000 + 450 + 4000}


def test_records_inside_correlations_are_not_counted_again():
    batch = fixture("correlations.xml")

    assert values(batch, "calories") == {10: 650}
    assert values(batch, "systolic") == {10: 120}
    assert batch.counts["records"] == 2


def test_both_workout_layouts_give_the_same_totals():
    old, new = fixture("workout-layouts.xml").workouts

    for run in (old, new):
        assert (run.activity, run.recorder, run.duration_s) == ("running", "watch", 28 * 60)
        assert (run.energy_kcal, run.distance_km) == pytest.approx((300, 4.828032))
    assert (new.mean_hr, new.max_hr) == (150, 175)


def test_a_winter_offset_on_a_summer_record_does_not_move_its_day():
    days = dailies(fixture("export-offset.xml", "Europe/Paris"), "steps")

    assert list(days) == [date(2025, 7, 15), date(2026, 1, 10)]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("weight", {10: 79.832257, 11: 79.378665}),
        ("body_fat", {10: 25.5}),
        ("bmi", {10: 24.5}),
        ("calories", {10: 1500}),
        ("distance", {10: 0.804672}),
        ("blood_glucose", {10: 90.07794}),
        ("wrist_temperature", {10: 35}),
    ],
)
def test_each_record_is_converted_from_its_own_unit(name, expected):
    assert values(fixture("units.xml"), name) == expected


def test_a_night_that_three_sources_describe_is_the_staged_one():
    batch = fixture("overlapping-sleep.xml")

    assert {metric.name: values(batch, metric.name)[10] for metric in batch.observations} == {
        "sleep": 7,
        "sleep_core": 3,
        "sleep_deep": 1,
        "sleep_rem": 3,
        "sleep_awake": 0.5,
        "time_in_bed": 8.5,
        "sleep_latency": 30,
        "bedtime": -1,
        "wake_time": 6.5,
    }


def test_a_nap_adds_to_the_days_sleep_and_leaves_the_wake_time():
    batch = fixture("nap.xml")

    assert values(batch, "sleep") == {10: 7.75}
    assert values(batch, "naps") == {10: 0.75}
    assert values(batch, "wake_time") == {10: 6}

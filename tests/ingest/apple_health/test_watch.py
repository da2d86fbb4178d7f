from datetime import timedelta

import pytest

from tests.ingest.apple_health.exports import (
    NEW_WATCH,
    PHONE,
    WATCH,
    app,
    dailies,
    energy,
    jan,
    pulse,
    record,
    rings,
    steps,
    values,
)


def worn(day, hours=16, by=WATCH):
    return [pulse(70, f"{day} {hour:02}:00", by) for hour in range(7, 7 + hours)]


def test_ring_totals_are_preferred_to_samples(export):
    batch = export(energy(480, "10 09:00"), energy(300, "11 09:00"), rings(10, 2092, 0, 12, "kJ"))

    assert values(batch, "active_energy") == {10: 500, 11: 300}
    assert (values(batch, "exercise_time"), values(batch, "stand_hours")) == ({10: 0}, {10: 12})


def test_rings_of_zero_are_a_gap(export):
    assert not export(rings(10, 0, 0, 0)).observations


def test_a_phones_estimate_on_a_day_without_the_watch_is_a_gap(export):
    phone = [energy(90, "11 09:00", by=PHONE), steps(4000, "11 09:00", by=PHONE)]
    batch = export(*worn(10), rings(10, 600, 30, 12), *phone, rings(11, 90, 0, 0))

    assert (values(batch, "active_energy"), values(batch, "exercise_time")) == ({10: 600}, {10: 30})
    assert values(batch, "steps") == {11: 4000}
    assert batch.skipped == {"totals from days when the watch was hardly worn": 1}


def test_someone_with_no_watch_keeps_the_phones_energy_and_gets_no_zeros(export):
    batch = export(rings(10, 250, 0, 0))

    assert [metric.name for metric in batch.observations] == ["active_energy"]


def test_two_hours_of_wear_are_no_rest_day_but_are_today_so_far(export):
    days = {10: (16, 600), 11: (2, 40), 12: (16, 500), 13: (16, 550), 14: (16, 450), 15: (2, 30)}
    elements = [
        each for day, (h, kcal) in days.items() for each in (*worn(day, h), rings(day, kcal, 0, 2))
    ]

    assert list(values(export(*elements, made="15 09:00"), "active_energy")) == [10, 12, 13, 14, 15]


@pytest.mark.parametrize("ring", [500, 700, 860])
def test_liftosaurs_invented_energy_never_counts_however_much_the_ring_took(export, ring):
    invented = energy(360, "10 18:00", "10 19:00", by=app("Liftosaur"))
    batch = export(energy(500, "10 09:00", "10 10:00"), invented, rings(10, ring, 30, 12))

    assert values(batch, "active_energy") == {10: 500}


def test_invented_energy_alone_is_a_gap(export):
    invented = energy(360, "10 18:00", "10 19:00", by=app("Liftosaur"))
    batch = export(invented, rings(10, 360, 0, 0), steps(4000, "10 09:00", by=PHONE))

    assert values(batch, "active_energy") == {}
    assert batch.skipped == {"records of active energy that Liftosaur made up": 1}


def test_energy_that_liftosaurs_watch_app_measured_counts(export):
    batch = export(energy(200, "10 18:00", "10 19:00", by=app("LiftosaurWatch")))

    assert values(batch, "active_energy") == {10: 200}


def test_a_reading_with_no_device_gets_the_watch_worn_that_day(export):
    resting = [
        record("RestingHeartRate", 55, "count/min", f"{d} 00:00", f"{d} 22:00", app("Wrist"))
        for d in (10, 11)
    ]
    batch = export(pulse(70, "10 09:00"), pulse(70, "11 09:00", NEW_WATCH), *resting)

    assert [each.device for each in dailies(batch, "resting_hr").values()] == [
        "Watch7,2",
        "Watch8,1",
    ]


@pytest.mark.parametrize(
    ("made", "unfinished"),
    [("10 23:00", {}), ("12 09:00", {"heart_rate": jan(10)}), ("20 09:00", {})],
)
def test_a_watch_that_fell_silent_just_before_the_export_leaves_its_day_unfinished(
    export, made, unfinished
):
    batch = export(*worn(10), steps(4000, "10 09:00", by=PHONE), made=made)

    assert batch.unfinished_from == unfinished


def test_a_metric_that_another_device_keeps_recording_is_not_held_back(export):
    batch = export(*worn(10), pulse(60, "11 09:00", app("Ring")), made="12 09:00")

    assert batch.unfinished_from == {}


def test_another_makers_watch_counts_from_the_day_it_replaces_apples(export):
    band = app("Connect")
    after = [*worn(11, by=band), energy(700, "11 00:00", "11 23:59", band)]

    assert values(export(*worn(10), energy(500, "10 09:00"), *after), "active_energy") == {
        10: 500,
        11: 700,
    }


def test_one_ride_from_an_app_is_not_the_energy_of_a_day_without_the_watch(export):
    ride = [*worn(11, 2, app("Rides")), energy(300, "11 07:00", "11 09:00", app("Rides"))]

    assert values(export(*worn(10), energy(500, "10 09:00"), *ride), "active_energy") == {10: 500}


def test_a_watch_put_on_only_for_a_run_keeps_its_exercise_minutes(export):
    usual = [each for day in (10, 11, 14) for each in (*worn(day), rings(day, 500, 20, 12))]
    batch = export(*usual, *worn(12, 2), rings(12, 400, 55, 2), *worn(13, 2), rings(13, 30, 0, 2))

    assert values(batch, "exercise_time") == {10: 20, 11: 20, 12: 55, 14: 20}
    assert list(values(batch, "active_energy")) == [10, 11, 14]


def test_months_of_wearing_it_less_are_judged_by_their_own_habit(export):
    days = [jan(1) - timedelta(ago) for ago in range(100, 0, -1)]
    hours = {day: 16 if index < 60 else 5 for index, day in enumerate(days)}
    moves = [energy(30, f"{d} {h:02}:00:00 +0000") for d in days for h in range(hours[d])]

    assert list(dailies(export(*moves), "active_energy")) == days

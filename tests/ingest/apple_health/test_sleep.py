import pytest

from tests.ingest.apple_health.exports import PHONE, app, in_zone, record, slept, values


def hrv(ms, time):
    return record("HeartRateVariabilitySDNN", ms, "ms", time)


def test_time_in_bed_alone_is_not_sleep(export):
    batch = export(slept("InBed", "09 23:00", "10 07:00", by=PHONE))

    assert [metric.name for metric in batch.observations] == ["time_in_bed"]


@pytest.mark.parametrize(
    ("in_bed", "minutes"),
    [("09 22:40", {10: 20}), ("09 23:00", {}), ("09 23:10", {}), ("09 19:00", {})],
)
def test_time_to_fall_asleep_needs_a_time_in_bed_that_begins_shortly_before(
    export, in_bed, minutes
):
    batch = export(
        slept("InBed", in_bed, "10 07:00", by=PHONE), slept("AsleepCore", "09 23:00", "10 06:00")
    )

    assert values(batch, "sleep_latency") == minutes


def test_a_whole_night_row_over_its_own_stages_adds_nothing(export):
    batch = export(
        slept("AsleepUnspecified", "09 23:00", "10 06:00"),
        slept("AsleepCore", "09 23:00", "10 03:00"),
        slept("Awake", "10 03:00", "10 04:00"),
        slept("AsleepREM", "10 04:00", "10 06:00"),
    )

    assert values(batch, "sleep") == {10: 6}


@pytest.mark.parametrize("flat_at", ["10 00:30", "10 03:30"])
def test_a_watch_that_ran_flat_gives_way_to_a_whole_night(export, flat_at):
    whole = slept("Asleep", "09 23:00", "10 07:00", by=app("Dreams"))
    batch = export(slept("AsleepCore", "09 23:00", flat_at), whole)

    assert values(batch, "sleep") == {10: 8}
    assert values(batch, "sleep_core") == {}


def test_a_night_broken_before_midnight_is_one_night(export):
    batch = export(slept("Asleep", "09 21:00", "09 23:30"), slept("Asleep", "10 02:00", "10 07:00"))

    assert values(batch, "sleep") == {10: 7.5}
    assert (values(batch, "bedtime"), values(batch, "naps")) == ({10: -3}, {})


def test_a_nap_after_an_unrecorded_night_is_not_a_short_night(export):
    batch = export(slept("Asleep", "10 18:30", "10 19:00"))

    assert (values(batch, "naps"), values(batch, "sleep")) == ({10: 0.5}, {})


def test_a_shift_workers_day_in_bed_is_their_night(export):
    batch = export(slept("Asleep", "10 11:00", "10 19:00"))

    assert (values(batch, "sleep"), values(batch, "bedtime")) == ({10: 8}, {10: 11})


def test_a_night_abroad_is_on_the_clock_of_that_place(export):
    in_bed = slept("InBed", "09 13:30", "09 21:30", by=PHONE, inside=in_zone("Asia/Tokyo"))
    batch = export(in_bed, slept("AsleepCore", "09 14:00", "09 21:00"))

    assert (values(batch, "bedtime"), values(batch, "wake_time")) == ({10: -1}, {10: 6})


def test_a_zone_that_does_not_exist_leaves_the_night_at_home(export):
    batch = export(slept("Asleep", "09 23:00", "10 06:00", inside=in_zone("../Nowhere")))

    assert values(batch, "wake_time") == {10: 6}


def test_a_night_when_the_clocks_change_has_its_true_length(export):
    night = slept("Asleep", "2025-03-29 23:00:00 +0100", "2025-03-30 06:00:00 +0100")
    batch = export(night, zone="Europe/Paris")

    assert (values(batch, "sleep"), values(batch, "wake_time")) == ({30: 7}, {30: 7})


def test_hrv_asleep_stays_with_its_night_and_apart_from_the_day(export):
    readings = [hrv(70, "09 23:30"), hrv(70, "10 02:00"), hrv(40, "10 04:00"), hrv(31, "10 07:30")]
    batch = export(slept("AsleepCore", "09 23:00", "10 07:00"), *readings)

    assert values(batch, "hrv_asleep") == {10: 60}
    assert values(batch, "hrv_awake") == {10: 31}
    assert values(batch, "hrv") == {9: 70, 10: 47}


def test_hrv_from_an_unrecorded_night_is_not_called_awake(export):
    batch = export(hrv(70, "10 03:00"), hrv(30, "10 15:00"))

    assert (values(batch, "hrv_awake"), values(batch, "hrv_asleep")) == ({10: 30}, {})


def test_two_watches_that_share_a_night_make_one_night(export):
    batch = export(
        slept("AsleepCore", "09 23:00", "10 03:00"),
        slept("AsleepREM", "10 03:10", "10 06:10", by=app("Spare Watch")),
        slept("Asleep", "09 22:30", "10 06:30", by=app("Dreams")),
    )

    assert (values(batch, "sleep"), values(batch, "sleep_rem")) == ({10: 7}, {10: 3})


def test_wrist_temperature_abroad_stays_with_its_night(export):
    night = ("09 14:00", "09 21:00")
    batch = export(
        slept("AsleepCore", *night, inside=in_zone("Asia/Tokyo")),
        record("AppleSleepingWristTemperature", 35.5, "degC", *night),
    )

    assert (values(batch, "sleep"), values(batch, "wrist_temperature")) == ({10: 7}, {10: 35.5})

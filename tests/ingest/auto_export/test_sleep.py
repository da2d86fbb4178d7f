import pytest

from ingest.auto_export.reader import read
from tests.ingest.auto_export.exports import FOLDER, at, fixture, json_file, metric, point, sleep
from tests.support.export_files import text_file, values

DAY = "2026-03-13"
NIGHT = {"date": at("23:10:00", 12), "sleepStart": at("23:00:00", 12), "sleepEnd": at("06:30:00")}
FIGURES = {
    "sleep": 7.25,
    "sleep_awake": 0.25,
    "sleep_deep": 1,
    "bedtime": -1,
    "wake_time": 6.5,
}


def figures(batch):
    return {name: values(batch, name)[DAY] for name in FIGURES}


def test_a_summary_and_translated_stages_give_the_same_night():
    assert figures(fixture("daily.json")) == FIGURES
    assert figures(fixture("sleep-stages-german.json")) == FIGURES


def test_a_total_of_zero_is_unknown_and_minutes_are_not_hours():
    batch = fixture("sleep-zeros.json")

    assert values(batch, "sleep") == {DAY: 7}
    assert values(batch, "time_in_bed") == {}


def test_another_apps_total_is_not_added_to_the_stages(tmp_path):
    batch = read(
        json_file(tmp_path, sleep(NIGHT | {"asleep": 7.4, "core": 4, "deep": 1, "rem": 2}))
    )

    assert values(batch, "sleep") == {DAY: 7}


def test_time_in_bed_counted_by_two_sources_is_cut_to_its_window(tmp_path):
    in_bed = {"inBed": 13.9, "inBedStart": at("23:00:00", 12), "inBedEnd": at("06:00:00")}
    batch = read(json_file(tmp_path, sleep(NIGHT | in_bed | {"asleep": 6.5})))

    assert (values(batch, "time_in_bed"), values(batch, "sleep")) == ({DAY: 7}, {DAY: 6.5})


def test_time_to_fall_asleep_is_from_the_start_of_the_time_in_bed(tmp_path):
    times = {"inBedStart": at("22:45:00", 12), "sleepStart": at("23:00:00", 12)}
    batch = read(json_file(tmp_path, sleep(NIGHT | times | {"asleep": 6.5})))

    assert values(batch, "sleep_latency") == {DAY: 15}


def test_time_in_bed_alone_is_not_sleep(tmp_path):
    batch = read(json_file(tmp_path, sleep(NIGHT | {"inBed": 7.5, "asleep": 0})))

    assert [metric.name for metric in batch.observations] == ["time_in_bed"]


def test_a_nap_adds_to_a_night_but_is_no_night_alone(tmp_path):
    naps = [
        {"sleepStart": at("14:00:00", day), "sleepEnd": at("15:00:00", day), "asleep": 1}
        for day in (13, 14)
    ]
    batch = read(json_file(tmp_path, sleep(*[NIGHT | {"asleep": 7}] * 2, *naps)))

    assert values(batch, "sleep") == {DAY: 8}
    assert values(batch, "naps") == {DAY: 1, "2026-03-14": 1}
    assert values(batch, "wake_time") == {DAY: 6.5}


def test_an_unknown_stage_is_reported_and_never_shortens_a_night(tmp_path):
    text = (FOLDER / "sleep-stages-german.json").read_text().replace("Kern", "Ydin")
    batch = read(text_file(tmp_path, text))

    assert values(batch, "sleep") == {DAY: 7.5}  # The other app's account.
    assert batch.skipped == {"sleep points from a source with an unknown stage (Ydin)": 5}


def test_a_summary_with_only_a_date_belongs_to_that_date(tmp_path):
    batch = read(json_file(tmp_path, sleep({"date": DAY, "totalSleep": 7})))

    assert values(batch, "sleep") == {DAY: 7}


@pytest.mark.parametrize(
    "nap", [{"sleepEnd": at("17:30:00")}, {"sleepStart": at("17:30:00", 12)}], ids=str
)
def test_a_summary_that_runs_on_to_a_nap_gives_no_bed_or_wake_time(tmp_path, nap):
    batch = read(json_file(tmp_path, sleep(NIGHT | nap | {"core": 5, "deep": 2, "awake": 0.5})))

    assert values(batch, "sleep") == {DAY: 7}
    assert (values(batch, "bedtime"), values(batch, "wake_time")) == ({}, {})


@pytest.mark.parametrize(
    ("nights", "expected"),
    [
        ([], {DAY: 35.5}),
        ([(at("23:00:00", 12), 13)], {DAY: 35.5}),
        ([(at("00:30:00", 12), 12)], {"2026-03-12": 35.5}),
        ([(at("00:30:00", 12), 12), (at("23:00:00", 12), 13)], {}),
    ],
    ids=["no sleep sent", "before midnight", "after midnight", "the mean of two nights"],
)
def test_a_days_wrist_temperature_goes_with_the_night_that_began_that_day(
    tmp_path, nights, expected
):
    summaries = [
        {"sleepStart": start, "sleepEnd": at("06:30:00", day), "asleep": 6} for start, day in nights
    ]
    wrist = metric(point(35.5, day=12), name="apple_sleeping_wrist_temperature", units="degC")
    batch = read(json_file(tmp_path, wrist, sleep(*summaries)))

    assert values(batch, "wrist_temperature") == expected


def test_a_reading_moved_to_the_next_morning_does_not_finish_the_files_last_day(tmp_path):
    wrist = metric(point(35.5), name="apple_sleeping_wrist_temperature", units="degC")
    batch = read(json_file(tmp_path, wrist, metric(point(400)), sleep(NIGHT | {"asleep": 7})))

    assert set(batch.unfinished_from) == {metric.name for metric in batch.observations}
    assert batch.unfinished_from["steps"].isoformat() == DAY

"""Runs and rides that were typed into a lifting app."""

from datetime import UTC, datetime, timedelta

import pytest

from healthqa.domain.sources import Source
from healthqa.domain.training import Workout
from tests.ingest.lifting.logs import MACROFACTOR, STRONG_IOS, hevy, hevy_row, training_of
from tests.support.export_files import answer, printed, text_file

ANDROID = (
    "Date;Workout Name;Duration (sec);Exercise Name;Set Order;Weight (kg);Reps;"
    "Distance (meters);Seconds\n"
)


def timed(name="Running", km=5, seconds=1800, day=2):
    return hevy_row(day, name, kg="", reps="").removesuffix(",,\n") + f"{km},{seconds},\n"


def done(*texts, workouts=None):
    training = training_of(*texts, workouts=workouts)
    cardio = [(e.activity, e.duration_s / 60, e.distance_km) for e in training.workouts]
    return [[entry.lift.name for entry in each.entries] for each in training.sessions], cardio


@pytest.mark.parametrize(
    ("text", "km"),
    [
        (hevy(timed()), 5),
        (hevy(timed(km="5 km")), 5),
        (hevy(timed("Cinta", 2.5, 900), timed("Cinta", 2.5, 900)), 5),
        (hevy(timed()).replace("distance_km", "distance_miles"), pytest.approx(8.047, abs=0.001)),
        (ANDROID + "2026-03-02 18:00:00;Run;1900;Running (Treadmill);1;;;5.000;1.800\n", 5),
        (STRONG_IOS + "2026-03-02 18:00:00,Run,32m,Running,1,0,0,5,1800,\n", None),
        (MACROFACTOR + "2026-03-02,1900,Run,Outdoor Run,,Standard Set,,,,1800,,5\n", 5),
    ],
)
def test_a_run_is_a_workout_and_no_lifting(text, km):
    assert done(text) == ([], [("running", 30, km)])


@pytest.mark.parametrize("seconds", ["", 60])
def test_a_hike_with_no_time_or_its_hours_typed_as_minutes_lasts_as_its_session_does(seconds):
    assert done(hevy(timed("Hiking", 4, seconds))) == ([], [("hiking", 60, 4)])


def test_holds_carries_and_a_short_warm_up_stay_in_the_session():
    rows = timed("Treadmill", 1, 400), timed("Plank", "", 60), timed("Bear Crawl", 0.04, 50)
    [lifts], cardio = done(hevy(*rows))

    assert (len(lifts), cardio) == (3, [])


def test_a_run_after_lifting_takes_its_time_out_of_the_session():
    training = training_of(hevy(hevy_row(), timed(seconds=1200)))
    [session], [run] = training.sessions, training.workouts

    assert (len(session.entries), session.duration_s) == (1, 2400)
    assert run.start - session.start == timedelta(minutes=40)


@pytest.mark.parametrize(
    ("activity", "hour", "kept"),
    [
        ("running", 17, [("running", 31, None)]),
        ("running", 6, [("running", 31, None)]),
        ("traditional_strength_training", 17, [("running", 30, 5)]),
        ("walking", 6, [("walking", 31, None), ("running", 30, 5)]),
    ],
)
def test_apples_copy_of_a_logged_run_counts_once(activity, hour, kept):
    start = datetime(2026, 3, 2, hour, tzinfo=UTC)
    recorded = Workout(start.date(), start, start + timedelta(minutes=31), activity, 31 * 60)

    assert done(hevy(timed()), workouts={Source.APPLE_HEALTH: [recorded]}) == ([], kept)


@pytest.mark.parametrize(("hour", "kms"), [(6, [None, 6]), (17, [4, None]), (12, [None, 6])])
def test_one_recorded_ride_stands_for_only_one_of_two_that_were_logged(hour, kms):
    start = datetime(2026, 3, 2, hour, tzinfo=UTC)
    recorded = Workout(start.date(), start, start + timedelta(minutes=31), "cycling", 31 * 60)
    to_work = timed("Cycling", 4).replace(" 18:", " 07:").replace(" 19:", " 08:")
    log = hevy(timed("Cycling", 6), to_work)

    _, rides = done(log, workouts={Source.APPLE_HEALTH: [recorded]})
    assert [km for *_, km in rides] == kms


@pytest.mark.usefixtures("database")
def test_a_new_run_is_imported_and_answered_as_running(tmp_path):
    printed("ingest", text_file(tmp_path, hevy(hevy_row(1)), "old.csv").path)
    log = hevy(timed(day=5), timed(day=3), hevy_row(1))
    assert "Workouts: 2 new" in printed("ingest", text_file(tmp_path, log, "new.csv").path)

    days = {"start": "2026-03-01", "end": "2026-03-05"}
    found = answer("get_training_sessions", activity="running", **days)
    assert found["stats"]["distance"]["total"] == 10
    daily = answer("get_metric_series", metric="running distance", **days)
    assert daily["summary"]["mean"] == 2

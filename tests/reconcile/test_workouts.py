from datetime import datetime, timedelta

import pytest

from healthqa.domain.cardio import Route
from healthqa.domain.sources import Source
from healthqa.domain.training import Workout
from healthqa.reconcile.workouts import distinct_workouts, with_routes
from tests.ingest.liftosaur.accounts import (
    ZONE,
    as_csv,
    as_json,
    as_page,
    as_text,
    moved,
    training_of,
    workout,
)

LIFTING = "traditional_strength_training"
SESSION = workout("2026-03-02T18:00:05.100Z")


def recorded(start="02T18:00", minutes=60, activity=LIFTING, **more):
    begin = datetime.fromisoformat(f"2026-03-{start}Z")
    end = begin + timedelta(minutes=minutes)
    return Workout(begin.astimezone(ZONE).date(), begin, end, activity, minutes * 60, **more)


def reconciled(*files, apple=(), auto_export=()):
    return training_of(
        *files, workouts={Source.AUTO_EXPORT: auto_export, Source.APPLE_HEALTH: apple}
    )


def test_a_workout_that_came_by_two_routes_counts_once_even_under_another_name():
    run = recorded(activity="running", distance_km=10)
    assert reconciled(apple=[run, run], auto_export=[recorded(activity="laufen")]).workouts == (
        run,
    )


def test_of_overlapping_recorders_the_watch_is_kept():
    watch = recorded("02T18:05", 40, "running", recorder="watch")
    assert reconciled(apple=[recorded(activity="running", recorder="app"), watch]).workouts == (
        watch,
    )


def test_workouts_back_to_back_or_of_another_kind_within_a_long_one_all_count():
    walks = [recorded("02T10:00", 300, "walking"), recorded("02T15:00", 30, "walking")]
    assert len(reconciled(apple=[*walks, recorded("02T11:00", 30, "running")]).workouts) == 3


@pytest.mark.parametrize(
    ("recorder", "kcal", "kept"),
    [("liftosaur", 361, None), ("", 354, None), ("", 287.4, 287.4), ("watch", 360, 360)],
)
def test_lifting_that_only_apple_has_counts_but_invented_calories_do_not(recorder, kcal, kept):
    [found] = reconciled(apple=[recorded(recorder=recorder, energy_kcal=kcal)]).workouts
    assert found.energy_kcal == kept


def test_the_watchs_recording_is_the_copy_and_liftosaurs_own_is_dropped():
    watch = recorded("02T17:55", recorder="watch", energy_kcal=250)
    training = reconciled(as_json(SESSION), apple=[recorded(recorder="liftosaur"), watch])
    assert (training.sessions[0].workout, training.workouts) == (watch, ())


def test_lifting_at_another_time_of_the_day_is_no_copy():
    training = reconciled(as_json(SESSION), apple=[recorded("02T13:00")])
    assert (training.sessions[0].workout, len(training.workouts)) == (None, 1)


def test_a_session_recorded_in_two_parts_is_one():
    parts = [recorded(minutes=20), recorded("02T18:25", 35)]
    training = reconciled(as_json(SESSION), apple=parts)
    assert (training.sessions[0].workout, training.workouts) == (parts[1], ())


def test_each_of_two_sessions_in_a_row_gets_its_own_copy():
    copies = [recorded(), recorded("02T19:01")]
    training = reconciled(as_json(SESSION, workout("2026-03-02T19:01:05Z")), apple=copies)
    assert [each.workout for each in training.sessions] == copies


def test_lifting_recorded_as_other_is_a_copy_but_cardio_is_not():
    other, run = recorded(activity="other"), recorded(activity="running", distance_km=9)
    finisher = recorded("02T18:45", 15, "elliptical")
    assert reconciled(as_json(SESSION), apple=[other, finisher]).workouts == (finisher,)
    assert reconciled(as_json(SESSION), apple=[run]).workouts == (run,)


@pytest.mark.parametrize("printed", [as_json, as_csv, as_page])
def test_a_session_moved_to_another_day_keeps_the_copy_made_at_the_time(printed):
    training = reconciled(printed(moved(SESSION, "2026-02-27")), apple=[recorded()])
    assert (training.sessions[0].workout, training.workouts) == (recorded(), ())


@pytest.mark.parametrize("printed", [as_json, as_csv, as_text])
def test_a_session_entered_later_pairs_with_the_watchs_workout_of_its_day(printed):
    watch = recorded("01T13:00", recorder="watch")
    training = reconciled(printed(moved(SESSION, "2026-03-01")), apple=[watch])
    assert (training.sessions[0].workout, training.workouts) == (watch, ())


@pytest.mark.parametrize("printed", [as_json, as_csv, as_page])
def test_the_copy_written_while_a_session_was_entered_later_is_no_second_session(printed):
    watch, copy = recorded("01T13:00", recorder="watch"), recorded(recorder="liftosaur")
    training = reconciled(printed(moved(SESSION, "2026-03-01")), apple=[watch, copy])
    assert (training.sessions[0].workout, training.workouts) == (watch, ())


def test_text_of_a_session_opened_early_finds_liftosaurs_copy_by_its_length():
    training = reconciled(as_text(SESSION), apple=[recorded("04T09:00", recorder="liftosaur")])
    assert training.workouts == ()


@pytest.mark.parametrize("watch_minutes", [30, 45])
def test_a_ride_on_a_phones_route_is_taken_only_from_a_watch_that_was_on_for_it(watch_minutes):
    phone = recorded(minutes=45, activity="running", distance_km=17, recorder="app")
    watch = recorded("02T18:01", watch_minutes, "running", distance_km=5, recorder="watch")
    route = Route(phone.day, phone.start, 5, (), (), (), ridden_s=900)

    routed = with_routes({Source.APPLE_HEALTH: [phone, watch]}, [route], {})
    [run] = distinct_workouts(routed, {})
    assert (run.recorder, run.duration_s, run.distance_km) == ("watch", 1800, 5)

import json
from datetime import date

import pytest

from healthqa.domain.training import Outcome, Tier, TierBasis
from ingest.export_file import UnreadableFileError
from tests.ingest.liftosaur.accounts import (
    as_csv,
    as_json,
    batch_of,
    did,
    entry,
    fixture,
    moved,
    ms,
    only_entry,
    workout,
)

NOON = "2026-03-02T18:00:05.100Z"


def using(exercise, **settings):
    logged = workout(NOON, entry("Squat", did(5), exercise=exercise))
    return only_entry(as_json(logged, settings=settings)).lift


def test_what_was_done_is_kept_apart_from_what_was_asked():
    heavier = {"value": 11.200000000000001, "unit": "kg"}
    logged = did(9, 10, of=12, minReps=8, rpe=8, completedRpe=9.5, completedWeight=heavier)
    [found] = only_entry(as_json(workout(NOON, entry("Squat", logged)))).sets
    assert (found.reps, found.load_kg, found.rpe) == (9, 11.2, 9.5)
    assert (found.target_reps, found.target_load_kg, found.target_rpe) == (8, 10, 8)


def test_before_2025_a_set_with_reps_is_done_at_its_one_weight():
    old = {"reps": 5, "completedReps": 5, "weight": {"value": 60, "unit": "kg"}}
    found = only_entry(as_json(workout(NOON, entry("Squat", old, warmups=[old]))))
    assert [(s.outcome, s.load_kg) for s in found.sets + found.warmups] == [("done", 60)] * 2


def test_an_unticked_set_or_warm_up_was_not_done():
    unticked = did(5, isCompleted=False)
    found = only_entry(as_json(workout(NOON, entry("Squat", unticked, warmups=[unticked]))))
    assert [(each.outcome, each.reps) for each in found.sets] == [(Outcome.SKIPPED, None)]
    assert found.warmups == ()


def test_a_set_done_on_the_left_only_is_no_failure():
    logged = did(0, isUnilateral=True, completedRepsLeft=6)
    assert only_entry(as_json(workout(NOON, entry("Squat", logged)))).sets[0].outcome == "done"


@pytest.mark.parametrize(
    ("label", "tier"),
    [("t1", "T1"), ("T2a", "T2"), ("t3f", "T3"), ("me_acc", "T3"), ("t10", None), ("top", None)],
)
def test_a_label_gives_the_tier(label, tier):
    batch = batch_of(as_json(workout(NOON, entry("Squat", did(5), label=label))))
    assert batch.lifting.sessions[0].entries[0].tier == tier


def test_the_entrys_id_gives_the_tier_when_its_slot_is_lost():
    swapped = entry("Squat", did(5), programExerciseId=None, id="t3_squat_barbell")
    found = only_entry(as_json(workout(NOON, swapped)))
    assert (found.tier, found.tier_basis) == (Tier.T3, TierBasis.LABEL)


def test_a_custom_id_that_looks_like_a_label_is_none():
    found = only_entry(as_json(workout(NOON, entry("Sled Push (Heavy)", did(5)))))
    assert (found.tier, found.lift.muscles) == (None, ("Quadriceps",))


def test_an_exercise_newer_than_the_catalogue_is_named_after_its_id():
    assert using({"id": "jeffersonCurl"}).name == "Jefferson Curl"


def test_equipment_has_the_name_that_the_current_gym_gives_it():
    gyms = [{"id": "a", "equipment": {}}, {"id": "b", "equipment": {"x1": {"name": "Axle"}}}]
    lift = using({"id": "squat", "equipment": "x1"}, gyms=gyms, currentGymId="b")
    assert lift.key == "squat, axle"


def test_volume_doubles_for_two_dumbbells_unless_the_person_says_otherwise():
    press = {"id": "benchPress", "equipment": "dumbbell"}
    assert using({"id": "benchPress"}).volume_factor == 1
    assert using(press).volume_factor == 2
    assert (
        using(press, exerciseData={"benchPress_dumbbell": {"volumeMultiplier": 1}}).volume_factor
        == 1
    )


def test_a_session_is_dated_and_timed_by_its_clock_not_by_when_it_was_opened():
    runs = [["2026-03-04T15:00Z", "2026-03-04T15:20Z"], ["2026-03-04T15:30Z", "2026-03-04T16:00Z"]]
    logged = workout(NOON, intervals=[[ms(edge) for edge in run] for run in runs])
    [session] = batch_of(as_json(logged)).lifting.sessions
    assert (session.day, session.duration_s) == (date(2026, 3, 4), 50 * 60)


def test_a_clock_left_running_overnight_gives_no_duration():
    logged = workout(NOON, intervals=[[ms(NOON), ms("2026-03-03T15:00Z")]])
    [session] = batch_of(as_json(logged)).lifting.sessions
    assert (session.duration_s, session.end) == (None, None)


@pytest.mark.parametrize("printed", [as_json, as_csv])
def test_an_edited_date_is_the_day(printed):
    [session] = batch_of(printed(moved(workout(NOON), "2026-02-27"))).lifting.sessions
    assert (session.day, session.date_edited) == (date(2026, 2, 27), True)


def test_body_measurements_become_metric_observations_on_the_local_day():
    observations = batch_of(fixture("account.json")).observations
    values = {metric.name: days[date(2026, 3, 2)].value for metric, days in observations.items()}
    assert values == pytest.approx({"weight": 81.6466266, "body_fat": 18, "left_bicep": 38.1})


def test_identity_is_never_read():
    assert "example.com" not in repr(batch_of(fixture("account.json")))


def test_it_was_made_no_earlier_than_its_last_deletion_or_the_day_in_its_name():
    deleted = {"history": {"deleted": {"17": ms("2026-03-05T20:00Z")}}}
    content = as_json(workout(NOON), _versions=deleted)
    assert batch_of(content).lists_through == date(2026, 3, 5)
    assert batch_of(content, "liftosaur-2026-03-09 (1).json").lists_through == date(2026, 3, 9)
    assert batch_of(content, "liftosaur-2026-13-99.json").lists_through == date(2026, 3, 5)


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ({"entries": "none"}, "workouts that are damaged"),
        ({"date": "9999-01-01T00:00Z", "startTime": 1e18}, "workouts with an impossible date"),
    ],
)
def test_a_bad_workout_is_reported_and_not_taken_for_deleted(damage, reason):
    batch = batch_of(as_json(workout(NOON), workout("2026-03-01T18:00Z") | damage))
    assert (batch.counts["workouts"], batch.skipped) == (1, {reason: 1})
    assert batch.lifting.lists_all_of == ()


@pytest.mark.parametrize("bad", [did(-1), did(10**9), did(5, 1e300), did(5, unit="stones")])
def test_an_impossible_set_is_reported_and_the_others_kept(bad):
    batch = batch_of(as_json(workout(NOON, entry("Squat", did(5), bad))))
    assert (batch.counts["done sets"], batch.skipped.total()) == (1, 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (as_json(version="20200901000000"), "2020 or earlier"),
        (json.dumps({"program": {}, "version": "20260702120000"}), "only a Liftosaur program"),
        (as_json(workout(NOON))[:-20], "cut short"),
        (as_json(1, 2), "workouts that are damaged"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(content, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        batch_of(content)


@pytest.mark.parametrize(
    "content", ['{"data": {"metrics": [], "workouts": []}}', "[]", "Date,Calories\n2026-01-01,5"]
)
def test_other_apps_files_are_left_alone(content):
    assert batch_of(content) is None


def test_a_time_in_seconds_is_reported_not_filed_under_1970():
    weighed = {"value": {"value": 80, "unit": "kg"}, "timestamp": 1772474400}
    batch = batch_of(
        as_json(workout("2026-03-02T18:00:05Z"), stats={"weight": {"weight": [weighed]}})
    )
    assert (batch.observations, batch.skipped) == ({}, {"values with an impossible date": 1})

"""Mistakes that are easy to make with Liftosaur's data, on one account in every format."""

from datetime import date, datetime
from itertools import permutations

import pytest

from healthqa.domain.sources import Source
from healthqa.domain.training import Outcome, Tier, TierBasis, Workout
from tests.ingest.liftosaur.accounts import as_json, batch_of, entries_of, fixture, training_of
from tests.ingest.liftosaur.accounts import workout as logged_workout
from tests.support.export_files import answer, printed
from tests.support.samples import FIXTURES

FILES = ["account.json", "account.csv", "account.txt", "account-api-page.json"]


@pytest.fixture(params=FILES)
def training(request):
    return training_of(fixture(request.param))


def test_sets_that_were_only_planned_or_are_still_in_progress_lift_nothing(training):
    loads = [each.load_kg for squat in entries_of(training, "squat") for each in squat.sets]
    assert loads == [140, 140, 150, None, 90, 90]


def test_a_set_is_done_failed_or_skipped(training):
    outcomes = [each.outcome for each in entries_of(training, "squat")[0].sets]
    assert outcomes == ["done", "done", "failed", "skipped"]


@pytest.mark.parametrize("name", FILES)
def test_neither_a_failed_weight_nor_an_assisted_lift_sets_a_one_rep_max(database, name):
    printed("ingest", FIXTURES / "liftosaur" / name)
    squat, pull_up = (
        answer("get_lifting_sets", period="all", exercise=lift)["best"]
        for lift in ("Squat", "Pull Up")
    )
    assert (squat["heaviest"]["load"], squat["estimated_1rm"]["load"]) == (140, 140)
    assert not pull_up.get("estimated_1rm")


def test_zero_of_zero_reps_is_no_failure(training):
    [plank] = entries_of(training, "plank")[0].sets
    assert (plank.outcome, plank.reps) == (Outcome.DONE, 0)


@pytest.mark.parametrize(
    ("name", "basis"), [("account.json", TierBasis.LABEL), ("account.csv", TierBasis.GUESS)]
)
def test_an_accessory_is_known_as_one_and_says_how(name, basis):
    [pulldown] = entries_of(training_of(fixture(name)), "lat pulldown")
    assert (pulldown.tier, pulldown.tier_basis) == (Tier.T3, basis)


def test_heavy_and_light_days_of_one_lift_have_different_tiers(training):
    assert [each.tier for each in entries_of(training, "squat")] == [Tier.T1, Tier.T2]


@pytest.mark.parametrize("names", list(permutations(FILES)), ids=" ".join)
def test_every_format_in_any_order_says_what_the_json_alone_does(names):
    assert training_of(*map(fixture, names)) == training_of(fixture("account.json"))


def test_a_lift_has_one_key_in_every_format(training):
    assert {e.lift.key for session in training.sessions for e in session.entries} == {
        *("squat", "lat pulldown", "pull up", "plank", "lunge, dumbbell", "sled push heavy"),
        *("romanian deadlift", "romanian deadlift, barbell"),
        "standing row rear delt, horizontal, with rope",
    }


def test_an_evening_session_is_on_its_local_day(training):
    assert training.sessions[0].stamp.date() == date(2026, 3, 3)
    assert training.sessions[0].day == date(2026, 3, 2)


def test_a_record_may_open_with_a_note_and_have_no_week_and_a_slash_in_a_name():
    batch = batch_of(fixture("account-api-page.json"))
    first = batch.lifting.sessions[0]
    assert (first.note, first.program, first.week) == ("Slept badly", "Strong 3/5", None)
    assert not batch.skipped


def test_only_the_historys_own_tombstones_delete():
    deleted = as_json(logged_workout("2026-02-20T18:00:07.500Z"))
    sessions = training_of(deleted, fixture("account.json")).sessions
    assert [each.day for each in sessions] == [date(2026, 3, 2), date(2026, 3, 14)]


def test_each_weight_is_in_its_own_unit(training):
    assert entries_of(training, "lat pulldown")[0].sets[0].load_kg == pytest.approx(45.359237)


def test_body_weight_and_assisted_sets_are_done_sets(training):
    sets = entries_of(training, "pull up")[0].sets
    assert [(s.outcome, s.load_kg) for s in sets] == [("done", None), ("done", 0), ("done", -20)]


def test_identical_sets_are_all_kept(training):
    first, second = entries_of(training, "squat")[1].sets
    assert first == second


@pytest.mark.parametrize("name", FILES)
def test_apples_copy_adds_no_session_and_no_calories(name):
    start, end = map(datetime.fromisoformat, ("2026-03-14T17:00:41Z", "2026-03-14T18:00:41Z"))
    copy = Workout(
        start.date(), start, end, "traditional_strength_training", 3600, 360, recorder="liftosaur"
    )
    training = training_of(fixture(name), workouts={Source.APPLE_HEALTH: [copy]})
    assert (len(training.sessions), training.workouts) == (2, ())
    assert training.sessions[1].workout.energy_kcal is None

import pytest

from healthqa.domain.sources import Source
from healthqa.domain.training import Outcome, Set
from ingest.lifting.lifts import lift_named
from signals.measures.strength import estimated_max, lift_series, performances
from signals.measures.strength_records import RecordKind, records
from signals.measures.strength_trend import max_trend
from signals.measures.strength_volume import sets_per_muscle, weekly_sets_per_muscle
from tests.signals.cast import PULL_UP, last, sessions, sets
from tests.support.histories import days_ago, history_of


def lifted(*works, reported=None, **which):
    return history_of(
        sessions=sessions(*works, **which), **({"reported": reported} if reported else {})
    )


@pytest.mark.parametrize(
    ("reps", "rpe", "percent"), [(1, None, 100), (3, 10, 92.2), (5, None, 86.5), (5, 8, 81.2)]
)
def test_an_estimated_max_follows_the_rpe_chart(reps, rpe, percent):
    assert estimated_max(Set(Outcome.DONE, reps, percent, rpe)) == pytest.approx(100, abs=0.1)


@pytest.mark.parametrize(
    ("rpe", "planned", "percent"), [(10, 8, 100), (9, None, 95.7), (7, 9, 89.2), (None, 7, 100)]
)
def test_a_single_is_estimated_from_its_logged_rpe(rpe, planned, percent):
    single = Set(Outcome.DONE, 1, percent, rpe, target_rpe=planned)
    assert estimated_max(single) == pytest.approx(100, abs=0.1)


@pytest.mark.parametrize("rpe", [1, 3.5, 6])
def test_no_more_than_four_reps_in_reserve_are_believed(rpe):
    assert estimated_max(Set(Outcome.DONE, 10, 240, rpe)) == pytest.approx(382.5, abs=0.1)


@pytest.mark.parametrize("work", [sets(100, 0), sets(100, None), sets(100, 11), sets(-20, 5)])
def test_failed_skipped_long_and_assisted_sets_give_no_estimate(work):
    assert estimated_max(work[0]) is None


def test_a_weighted_pull_up_gives_no_estimate_since_its_load_leaves_out_the_body():
    assert performances(lifted(sets(20, 5), lift=PULL_UP))[0].estimated_max is None


def test_each_set_is_done_failed_or_skipped():
    [found] = performances(lifted(sets(100, 5, 3, 0, None)))
    assert (found.done, found.short, found.failed, found.skipped) == (2, 1, 1, 1)
    assert found.volume_kg == 800


def test_the_weaker_side_decides_whether_a_set_is_short():
    one_sided = Set(Outcome.DONE, 8, 20, left_reps=6, target_reps=8)
    assert performances(lifted((one_sided,)))[0].short == 1


@pytest.mark.parametrize("outcome", [Outcome.FAILED, Outcome.DONE])
def test_a_set_of_zero_reps_is_never_the_best_or_a_record(outcome):
    history = lifted(sets(100, 5), (*sets(100, 5), Set(outcome, 0, 140)))
    assert performances(history)[-1].best.load_kg == 100
    assert records(history) == []


def test_records_beat_every_earlier_day():
    history = lifted(sets(100, 3), sets(100, 6), sets(90, 5), sets(105, 1))
    assert [(each.day, each.kind) for each in records(history)] == [
        (days_ago(7), RecordKind.REPS),
        (days_ago(7), RecordKind.ESTIMATED_MAX),
        (days_ago(1), RecordKind.LOAD),
    ]


@pytest.mark.parametrize(("kg", "direction"), [(103, "held"), (110, "up"), (90, "down")])
def test_a_change_under_five_percent_is_noise_and_one_light_day_is_no_loss(kg, direction):
    [series] = lift_series(lifted(*[sets(100, 5)] * 3, *[sets(kg, 5)] * 2, sets(60, 5)))
    assert max_trend(series).direction == direction


def test_a_done_set_counts_once_for_its_muscle_and_half_for_a_helper():
    history = lifted(sets(100, 5, 5, 0, None), sets(100, 5, 5))
    assert sets_per_muscle(history, last(7)) == {"quadriceps": 4, "glutes": 2}


def test_weekly_sets_are_over_the_days_that_an_export_covers():
    history = lifted(*[sets(100, 5, 5)] * 4, reported={Source.LIFTOSAUR: [last(14)]})
    assert weekly_sets_per_muscle(history, last(70))["quadriceps"] == 4


@pytest.mark.parametrize(
    ("name", "counted"),
    [
        ("Overhead Press", {"shoulders": 2, "triceps": 1}),
        ("Lateral Raise", {"shoulders": 2}),
        ("Bent Over Row", {"back": 2, "biceps": 1, "forearms": 1, "shoulders": 1}),
        ("Bench Press Close Grip", {"triceps": 2, "chest": 1, "shoulders": 1}),
        ("Chest Fly", {"chest": 2, "shoulders": 1}),
        ("Lying Leg Curl", {"hamstrings": 2}),
        ("Squat", {"quadriceps": 2, "adductors": 1, "glutes": 1}),
    ],
)
def test_a_muscle_that_only_steadies_a_lift_gets_no_set(name, counted):
    history = lifted(sets(40, 5, 5), lift=lift_named(name))
    assert sets_per_muscle(history, last(7)) == counted


@pytest.mark.parametrize(
    ("name", "counted"),
    [("Deadlift", 1), ("Trap Bar Deadlift", 1), ("Good Morning", 1), ("Sumo Deadlift", 2)],
)
def test_a_hip_hinge_works_the_lower_back(name, counted):
    history = lifted(sets(100, 5, 5), lift=lift_named(name))
    assert sets_per_muscle(history, last(7))["lower back"] == counted

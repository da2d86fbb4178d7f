"""`stalling`, `missed_sets` and `training`."""

from operator import attrgetter

import pytest

from healthqa.domain.plan import WEEKLY_SESSIONS, NoteKind
from healthqa.domain.sources import Source
from healthqa.domain.training import Tier
from healthqa.domain.units import KG_PER_LB
from tests.signals.cast import (
    BENCH,
    CUT,
    GAIN,
    MAINTAIN,
    POUNDS,
    PULL_UP,
    figures,
    goal,
    last,
    note,
    session,
    sessions,
    sets,
    target,
    verdict,
    workout,
)

MADE, MISSED = sets(100, 5, 5, 5), sets(100, 5, 4, 3)
COVERED = {Source.LIFTOSAUR: [last(120)]}


def stalling(*works, **rest):
    which = {name: rest.pop(name) for name in ("lift", "tier", "every") if name in rest}
    return verdict("stalling", sessions=sessions(*works, **which), **rest)


def in_order(*lists):
    return sorted((each for one in lists for each in one), key=attrgetter("day"))


@pytest.mark.parametrize(("misses", "status"), [(1, "ok"), (2, "watch"), (3, "act")])
def test_misses_running_at_one_load_are_a_stall(misses, status):
    assert stalling(MADE, MADE, *[MISSED] * misses).status == status


def test_a_set_of_zero_reps_is_a_miss_and_a_skipped_set_is_not():
    assert stalling(*[sets(100, 5, 5, 0)] * 3).status == "act"
    assert stalling(*[sets(100, 5, 5, None)] * 3).status == "ok"


def test_a_stall_names_its_lift_and_a_load_that_plates_can_make():
    found = stalling(*[sets(225 * KG_PER_LB, 5, 4, 3)] * 3, units=POUNDS)
    assert found.headline == "Squat (T1) has missed reps at 225 lb in 3 sessions running."
    assert found.next_step.endswith("about 200 lb.")


def test_a_stall_names_the_load_that_was_missed_and_not_a_heavier_single_that_was_made():
    assert "at 90 kg" in stalling(*[sets(110, 1, of=1) + sets(90, 5, 3)] * 3).headline


def test_misses_at_different_loads_under_one_top_single_are_no_stall():
    assert stalling(*(sets(110, 1, of=1) + sets(kg, 5, 4) for kg in (85, 90, 95))).status == "ok"


def test_adding_reps_towards_the_top_of_a_range_is_no_stall():
    assert stalling(*(sets(30, reps, reps, of=12) for reps in (8, 9, 10))).status == "ok"


def test_reps_that_only_wobble_are_a_stall():
    assert stalling(*(sets(100, 5, reps) for reps in (3, 2, 4))).status == "act"


def test_a_program_that_answers_a_miss_with_fewer_reps_is_given_its_turn():
    assert stalling(MADE, sets(100, 3, 3, 2, of=3), sets(100, 2, 2, 1, of=2)).status == "ok"


def test_a_body_weight_lift_can_stall():
    found = stalling(*[sets(None, 5, 3)] * 3, lift=PULL_UP)
    assert found.headline == "Pull Up (T1) has missed reps in 3 sessions running."


def test_accessories_never_stall():
    both = in_order(sessions(*[MADE] * 5), sessions(*[MISSED] * 5, lift=BENCH, tier=Tier.T3))
    assert verdict("stalling", sessions=both).status == "ok"
    assert figures(verdict("missed_sets", sessions=both))["Missed"] == 0


def test_a_lifts_light_day_does_not_hide_a_stall_on_its_heavy_day():
    both = in_order(sessions(*[MISSED] * 3), sessions(*[sets(60, 10, of=10)] * 3, tier=Tier.T2))
    assert verdict("stalling", sessions=both).subjects == ("Squat (T1)",)


def test_a_deload_is_no_stall_even_while_gaining():
    assert stalling(*[MADE] * 20, *[sets(70, 5, 5)] * 3, goals=goal(GAIN, 90)).status == "ok"


@pytest.mark.parametrize(("phase", "status"), [(CUT, "ok"), (MAINTAIN, "ok"), (GAIN, "watch")])
def test_holding_strength_is_a_stall_only_while_gaining(phase, status):
    assert stalling(*[MADE] * 24, goals=goal(phase, 90)).status == status


def test_getting_stronger_while_gaining_is_ok():
    assert stalling(*(sets(100 + n, 5) for n in range(24)), goals=goal(GAIN, 90)).status == "ok"


def test_strength_falling_with_misses_is_flagged():
    found = stalling(MADE, MADE, *(sets(kg, 4, 3) for kg in (92, 90, 87)))
    assert found.status == "watch"
    assert "has lost" in found.headline


def test_two_sessions_are_too_few():
    assert stalling(MISSED, MISSED).missing == "3 recent sessions of one main lift"


def test_a_lift_that_was_dropped_is_no_longer_stalled():
    dropped = [session(ago, MISSED, BENCH) for ago in (40, 35, 30)]
    assert verdict("stalling", sessions=dropped + sessions(*[MADE] * 3)).status == "ok"


@pytest.mark.parametrize(
    ("lately", "status"),
    [
        ([MADE] * 4 + [sets(100, 0, 0, 0)], "ok"),
        ([MADE] * 3 + [MISSED] * 2, "watch"),
        ([MISSED] * 5, "act"),
    ],
)
def test_misses_count_once_they_spread_over_sessions(lately, status):
    assert verdict("missed_sets", sessions=sessions(*[MADE] * 20, *lately)).status == status


def test_someone_who_always_falls_short_is_held_to_that():
    found = verdict("missed_sets", sessions=sessions(*[MISSED] * 25))
    assert found.status == "ok"
    assert found.headline == "You missed 10 of 15 main-lift sets in 14 days (67%; usually 67%)."


def test_sets_with_no_rep_target_set_no_norm_and_with_no_norm_misses_stop_at_watch():
    imported = [sets(100, 5, 5, 5, of=None)] * 20
    found = verdict("missed_sets", sessions=sessions(*imported, *[MISSED] * 5))
    assert found.status == "watch"
    assert "Usually missed" not in figures(found)


def test_few_sets_say_how_many_more_are_needed():
    found = verdict("missed_sets", sessions=sessions(MADE, MADE))
    assert found.missing.startswith("4 more sets")


def trained(lately, every=2, **rest):
    agos = [*range(98, 14, -every), *range(lately, 0, -1)]
    return verdict(
        "training", sessions=[session(ago, MADE) for ago in agos], **{"reported": COVERED, **rest}
    )


@pytest.mark.parametrize(("lately", "status"), [(4, "ok"), (3, "watch"), (1, "act")])
def test_sessions_are_held_to_the_persons_norm(lately, status):
    found = trained(lately)
    assert found.status == status
    assert found.headline.endswith("in 14 days, against your norm of 7.")


def test_one_missed_session_is_no_lapse():
    assert trained(1, every=7).status == "ok"


def test_a_weekly_target_replaces_the_norm():
    assert trained(3, targets=target(WEEKLY_SESSIONS, 2)).status == "ok"


def test_days_after_the_export_are_not_rest_days():
    exported = [session(ago, MADE) for ago in range(98, 6, -1)]
    assert figures(verdict("training", sessions=exported))["Sessions"] == 7


def test_someone_ill_is_not_sent_to_the_gym():
    assert "illness" in trained(0, notes=note(12, 0, NoteKind.ILLNESS)).next_step


def test_with_no_lifting_log_workouts_count_but_walks_do_not():
    runs = [workout(ago) for ago in range(98, 14, -2)]
    found = verdict("training", workouts=runs + [workout(ago, "walking") for ago in (3, 2, 1)])
    assert (found.status, found.headline[:10]) == ("act", "0 workouts")


@pytest.mark.parametrize("loads", [(100, 95, 90), (100, 102.5, 105)])
def test_three_failed_sessions_are_no_deload_whatever_their_loads(loads):
    failed = [sets(kg, 0, 0, 0) for kg in loads]

    found = verdict("stalling", sessions=sessions(MADE, MADE, MADE, *failed))

    assert found.status == "watch"
    assert found.headline == "Squat (T1) has failed a set in each of its last 3 sessions."

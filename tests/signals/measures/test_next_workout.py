from datetime import date

import pytest

from healthqa.domain.history import History
from healthqa.domain.stored import Stored
from healthqa.domain.training import Training
from healthqa.domain.units import Units
from ingest.liftosaur.programs import program_of, weeks_of
from signals.measures.strength_program import next_day
from tests.ingest.lifting.logs import hevy, hevy_row, training_of
from tests.signals.cast import sessions, sets

TODAY = date(2026, 3, 20)


def history_of(training):
    return History.of(Stored(training=lambda: training), TODAY)


def planned_lift(text):
    program = program_of("Mine", weeks_of(f"# Week 1\n## A\n{text}"), True, next_number=1)
    return next_day(history_of(Training(program=program))).lifts[0]


def planned(text):
    return planned_lift(text).text(Units())


def test_a_pyramid_is_briefly_its_heaviest_set():
    pyramid = planned_lift("Squat / 1x8 80kg, 1x3 100kg, 2x5 90kg")
    assert pyramid.brief(Units()) == "4 sets, top 3 at 100 kg"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Squat / 3x8-12 / 13.5kg / progress: dp(5lb, 8, 12)", "3 × 8-12 at 13.5 kg"),
        ("Squat / 4x3, 1x3+ / ! 5x2, 1x2+ / 100kg / warmup: 1x5 20kg", "5 × 2, 1 × 2+ at 100 kg"),
        ("Squat / 1x5 100kg (Top: 1x1), 2x8 70%", "1 × 5 at 100 kg · 2 × 8 at 70% of your 1RM"),
        ("Squat / ...t1 / 90kg\nt1 / used: none / 3x5 / 20kg", "3 × 5 at 90 kg"),
        ("Squat / ...Lunge, Dumbbell\nLunge, Dumbbell / 3x8-12 / 10kg", "3 × 8-12 at 10 kg"),
        ("Squat / ...Lunge[1:2]\n## B\nLunge / 2x10 40kg / progress: lp(5lb)", "2 × 10 at 40 kg"),
        ("Pull Up / 3x6 / -20kg", "3 × 6 assisted by 20 kg"),
    ],
)
def test_a_programs_line_becomes_sets_reps_and_loads(text, shown):
    assert planned(text) == shown


def rotation(*names):
    rows = (hevy_row(20 - age, kg=100 - age, name=name) for age, name in enumerate(names[::-1]))
    training = training_of(hevy(*rows))
    return next_day(history_of(training), training.sessions[-1:])


@pytest.mark.parametrize(
    ("names", "following"),
    [("ABCAB", "C"), ("ABC", "A"), ("ABCABCACBA", "B"), ("AA", "A")],
    ids=["in turn", "first time round", "one swap", "always the same"],
)
def test_without_a_program_the_rotation_goes_on_from_todays_session(names, following):
    assert rotation(*names).name == following


def test_without_a_program_the_loads_are_those_of_last_time():
    [squat] = rotation(*"ABCAB").lifts

    assert (squat.text(Units()), squat.as_last_time) == ("1 × 5 at 98 kg", True)


@pytest.mark.parametrize(("scheme", "shown"), [("3x10", ""), ("3x5-6", " at 60 kg"), ("3x20", "")])
def test_a_load_is_borrowed_only_from_last_time_and_for_the_same_reps(scheme, shown):
    program = program_of("Mine", weeks_of(f"# Week 1\n## A\nSquat / {scheme}"), True, next_number=1)
    done = sessions(sets(50, 10, 10, of=10), sets(60, 6, 6, of=6), tier=None)
    [squat] = next_day(history_of(Training(program=program)), done).lifts

    assert squat.text(Units()) == scheme.replace("x", " × ") + shown

"""Bodies, plans and lifts for tests of rules and measures. Every list of days ends yesterday."""

from datetime import UTC, datetime, time, timedelta

import numpy as np

from healthqa.domain.plan import Goal, Note, NoteKind, Origin, Phase, Target
from healthqa.domain.training import Entry, Lift, Outcome, Session, Set, Tier, Workout
from healthqa.domain.units import Units
from healthqa.domain.window import Window
from signals.registry import SIGNALS
from tests.support.histories import TODAY, days_ago, history_of

CUT, MAINTAIN, GAIN = Phase.CUT, Phase.MAINTAIN, Phase.GAIN
POUNDS = Units("lb", "mi")

SQUAT = Lift("squat", "Squat", ("Quadriceps",), ("Gluteus Maximus", "Gluteus Medius"))
BENCH = Lift("bench", "Bench Press", ("Pectoralis Major",), ("Triceps Brachii",))
PULL_UP = Lift("pullup", "Pull Up", ("Latissimus Dorsi",))


def verdict(signal, metrics=None, **rest):
    return SIGNALS[signal](history_of(metrics, **rest))


def figures(found):
    return {figure.label: figure.value for figure in found.figures}


def last(days):
    return Window.ending_before(TODAY, days)


def weights(pct_a_week, days=60, kg=80):
    """A straight line that ends at `kg`."""
    return [kg * (1 - pct_a_week / 700 * ago) for ago in reversed(range(days))]


def with_water(kgs, rng, sd=0.5, carry_over=0.7):
    water, wet = rng.normal(0, sd), []
    for kg in kgs:
        water = carry_over * water + rng.normal(0, sd * np.sqrt(1 - carry_over**2))
        wet.append(kg + water + rng.normal(0, 0.15))
    return wet


def goal(phase, since=60, pct=None):
    return [Goal(days_ago(since), phase, Origin.SETTINGS, weekly_rate_pct=pct)]


def target(metric, value, since=100, origin=Origin.SETTINGS):
    return [Target(days_ago(since), metric, value, origin)]


def note(first, until, kind=NoteKind.TRAVEL):
    return [Note(Window(days_ago(first), days_ago(until)), kind)]


def sets(kg, *reps, of=5):
    """0 is a failed set, and None a skipped one."""
    outcomes = {0: Outcome.FAILED, None: Outcome.SKIPPED}
    return tuple(Set(outcomes.get(each, Outcome.DONE), each, kg, target_reps=of) for each in reps)


def session(ago, work, lift=SQUAT, tier=Tier.T1):
    start = _evening(ago)
    return Session(start.date(), start, (Entry(lift, work, tier=tier),), start)


def sessions(*works, every=3, **which):
    """One for each tuple of sets, the last of them yesterday."""
    agos = range(1 + every * (len(works) - 1), 0, -every)
    return [session(ago, work, **which) for ago, work in zip(agos, works, strict=True)]


def workout(ago, activity="running", minutes=30):
    start = _evening(ago)
    return Workout(start.date(), start, start + timedelta(minutes=minutes), activity, 60 * minutes)


def _evening(ago):
    return datetime.combine(days_ago(ago), time(18), UTC)

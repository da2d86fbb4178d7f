"""Made-up people, held in memory."""

from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from functools import cache

from healthqa.demo.in_memory import stored_of
from healthqa.demo.script import draw_script
from healthqa.demo.showcase import demo_person
from healthqa.demo.simulation import live
from healthqa.demo.traits import Traits
from healthqa.domain.sources import Source
from healthqa.domain.training import Entry, Lift, Outcome, Session, Set, Tier
from tests.support import histories
from tests.support.histories import TODAY, days_ago

SQUAT = Lift("squat", "Squat", ("Quadriceps",))


@cache
def demo():
    return stored_of(demo_person(TODAY))


@cache
def simulated(days=120, ends=0, only=None):
    """`ends` is how many days ago the exports were made; `only` is the one source in use."""
    traits = Traits()
    if only:
        program = traits.program if only is Source.LIFTOSAUR else None
        has_watch = only is Source.APPLE_HEALTH
        traits = Traits(sources=frozenset({only}), has_watch=has_watch, program=program)
    return stored_of(live(draw_script(3, TODAY - timedelta(ends), days, traits=traits)))


def having(metrics=None, **rest):
    """Just these values, exported this morning."""
    stored = histories.stored_of(metrics, **rest)
    morning = datetime.combine(TODAY, time(6), UTC)
    return replace(stored, exported_at=dict.fromkeys(stored.reported, morning))


def session(ago, *sets, lift=SQUAT, tier=Tier.T1, **rest):
    start = datetime.combine(days_ago(ago), time(18), UTC)
    return Session(start.date(), start, (Entry(lift, sets, tier=tier),), start, **rest)


def done(reps, kg, **rest):
    return Set(Outcome.DONE, reps, kg, **rest)

"""Made-up training."""

from datetime import UTC, datetime, time, timedelta

from healthqa.domain.training import Entry, Lift, Outcome, Session, Set, Tier, Workout
from tests.support.histories import days_ago


def done(reps, kg, **rest):
    return Set(Outcome.DONE, reps, kg, **rest)


def session(ago, *sets, lift="Squat", tier=Tier.T1, **rest):
    start = _evening(ago)
    entry = Entry(Lift(lift.lower(), lift), sets, tier=tier)
    return Session(start.date(), start, (entry,), start, **rest)


def workout(ago, activity="running", minutes=30, **rest):
    start = _evening(ago)
    return Workout(
        start.date(), start, start + timedelta(minutes=minutes), activity, 60 * minutes, **rest
    )


def _evening(ago):
    return datetime.combine(days_ago(ago), time(18), UTC)

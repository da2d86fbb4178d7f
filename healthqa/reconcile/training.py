"""Turns everything imported about training into one account, with each thing in it once."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from healthqa.domain.lifting_log import LiftingLog
from healthqa.domain.sources import SESSIONS, Source, sources_of
from healthqa.domain.training import Lift, LiftChoice, Session, Tier, Training, Workout
from healthqa.reconcile.copies import places_of_originals
from healthqa.reconcile.ledger import surviving_versions
from healthqa.reconcile.lifts import lifts_by_key
from healthqa.reconcile.logged_cardio import split_cardio, with_logged_cardio
from healthqa.reconcile.merging import merged
from healthqa.reconcile.pairing import pair
from healthqa.reconcile.program_days import current_program, day_name
from healthqa.reconcile.reuse import Earlier, map_reusing
from healthqa.reconcile.tiers import Tiers
from healthqa.reconcile.workouts import distinct_workouts

_OLDEST_FIRST = attrgetter("day", "start")


class LoggedLifting(NamedTuple):
    """What follows from the lifting logs alone, so that a new workout need not redo it."""

    logs: Sequence[LiftingLog]
    sessions: list[Session]  # Oldest first, as they were logged.
    described: list[Session]  # The same, with their days' names, tiers and merged lifts.
    cardio: list[Workout]


def reconcile(
    logs: Sequence[LiftingLog],
    workouts: Mapping[Source, Sequence[Workout]],
    tier_overrides: Mapping[str, Tier],
    lift_choices: Mapping[str, LiftChoice] | None = None,
) -> Training:
    """`logs` go from the earliest made to the latest."""
    return with_workouts(logged_lifting(logs, tier_overrides, lift_choices or {}, {}), workouts, {})


def logged_lifting(
    logs: Sequence[LiftingLog],
    tier_overrides: Mapping[str, Tier],
    lift_choices: Mapping[str, LiftChoice],
    earlier: Earlier,
) -> LoggedLifting:
    versions = [
        each
        for source in sources_of(SESSIONS)
        for each in surviving_versions([log for log in logs if log.format.source is source])
    ]
    sessions, cardio = split_cardio(sorted(map(merged, versions), key=_OLDEST_FIRST))
    programs = {program.name: program for log in logs for program in log.programs}
    lifts, tiers = lifts_by_key(versions, lift_choices), Tiers(programs, tier_overrides)
    day_names = {name: [day.name for day in each.days] for name, each in programs.items()}
    described = map_reusing(earlier, _described, sessions, given=(day_names, tiers, lifts))
    return LoggedLifting(logs, sessions, described, cardio)


def _described(
    session: Session,
    day_names: Mapping[str, Sequence[str]],
    tiers: Tiers,
    lifts: Mapping[str, Lift],
) -> Session:
    name = day_name(session, day_names.get(session.program, ()))
    return replace(session, day_name=name, entries=tiers.entries(session, lifts))


def with_workouts(
    lifting: LoggedLifting, workouts: Mapping[Source, Sequence[Workout]], earlier: Earlier
) -> Training:
    recorded = distinct_workouts(workouts, earlier)
    places = places_of_originals(lifting.sessions, recorded)
    sessions = [lifting.sessions[place] for place in places]
    copies, others = pair(sessions, recorded, earlier)
    others = with_logged_cardio(others, lifting.cardio)
    described = [lifting.described[place] for place in places]
    finished = map_reusing(earlier, _with_copy, described, [*map(copies.get, range(len(places)))])
    program = current_program(lifting.logs, sessions)
    return Training(tuple(finished), tuple(sorted(others, key=_OLDEST_FIRST)), program)


def _with_copy(session: Session, copy: Workout | None) -> Session:
    return replace(session, workout=copy)

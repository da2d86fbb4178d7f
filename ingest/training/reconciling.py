"""Turns everything imported about training into one account, with each thing in it once."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import attrgetter

from healthqa.domain.lifting_log import LiftingLog
from healthqa.domain.sources import Source
from healthqa.domain.training import Program, Tier, Training, Workout
from ingest.training.ledger import surviving_versions
from ingest.training.merging import best_lifts, merged
from ingest.training.pairing import pair
from ingest.training.tiers import Tiers
from ingest.training.workouts import distinct_workouts

_OLDEST_FIRST = attrgetter("day", "start")


def reconcile(
    logs: Sequence[LiftingLog],
    workouts: Mapping[Source, Sequence[Workout]],
    tier_overrides: Mapping[str, Tier],
) -> Training:
    """`logs` go from the earliest made to the latest."""
    versions = surviving_versions(logs)
    sessions = sorted((s for s in map(merged, versions) if s.entries), key=_OLDEST_FIRST)
    lifts = best_lifts(versions)
    programs = {program.name: program for log in logs for program in log.programs}
    tiers = Tiers(programs, tier_overrides)
    copies, others = pair(sessions, distinct_workouts(workouts))
    return Training(
        tuple(
            replace(session, entries=tiers.entries(session, lifts), workout=copies.get(index))
            for index, session in enumerate(sessions)
        ),
        tuple(sorted(others, key=_OLDEST_FIRST)),
        _current_program(logs),
    )


def _current_program(logs: Sequence[LiftingLog]) -> Program | None:
    latest = next((log.programs for log in reversed(logs) if log.programs), ())
    return next((program for program in latest if program.current), None)

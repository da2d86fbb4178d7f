"""Personal records: done sets that beat every earlier one of the same lift, at any tier."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from healthqa.domain.history import History, remembered
from healthqa.domain.training import Lift, Outcome, Set
from healthqa.domain.window import Window
from signals.measures.strength import (
    NO_RANK,
    Performance,
    counted_reps,
    heaviest,
    performances,
    set_rank,
    strongest,
)

REP_MAXES = (1, 2, 3, 5, 6, 8, 10, 12)


class RecordKind(StrEnum):
    LOAD = "heaviest load"
    REPS = "most reps at the heaviest load"
    ESTIMATED_MAX = "estimated 1RM"


@dataclass(frozen=True, slots=True)
class Record:
    day: date
    lift: Lift
    kind: RecordKind
    set: Set
    value: float  # Reps for `RecordKind.REPS`, else kilograms.
    previous: float


def records(history: History, window: Window | None = None) -> list[Record]:
    """Oldest first. A lift's first day sets no record, having nothing to beat."""
    return [each for each in _all_records(history) if window is None or each.day in window]


@remembered
def _all_records(history: History) -> list[Record]:
    return records_among(performances(history))


def rep_maxes(among: Iterable[Performance]) -> list[tuple[int, Set, date]]:
    """For each usual number of reps, the heaviest set done for that many or more, and its day."""
    firsts: dict[tuple[float | None, int | None, int | None], tuple[Set, date]] = {}
    for each in among:
        for one in each.sets:
            if one.outcome is Outcome.DONE:  # Most sets repeat an earlier one, and need no rank.
                firsts.setdefault((one.load_kg, one.reps, one.left_reps), (one, each.day))
    done = sorted(firsts.values(), key=lambda pair: set_rank(pair[0]), reverse=True)
    found = (
        next(((reps, *pair) for pair in done if counted_reps(pair[0]) >= reps), None)
        for reps in REP_MAXES
    )
    return list(filter(None, found))


def records_among(lifted: Iterable[Performance]) -> list[Record]:
    by_lift: dict[str, dict[date, list[Performance]]] = {}
    for each in lifted:
        by_lift.setdefault(each.lift.key, {}).setdefault(each.day, []).append(each)
    found: list[Record] = []
    for days in by_lift.values():
        found += _set_records([heaviest(day) if day[1:] else day[0] for day in days.values()])
        found += _max_records(days.values())
    return sorted(found, key=lambda record: record.day)


def _set_records(daily: list[Performance | None]) -> Iterator[Record]:
    standing: Set | None = None
    to_beat = NO_RANK
    for each in daily:
        if not each or not each.best or each.best_rank <= to_beat:
            continue
        if standing and (each.best.load_kg or 0) >= 0:  # An assisted set is no record.
            yield _set_record(each, each.best, standing)
        standing, to_beat = each.best, each.best_rank


def _set_record(lifted: Performance, best: Set, beaten: Set) -> Record:
    (load, reps), (old_load, old_reps) = set_rank(best), set_rank(beaten)
    if load == old_load:
        return Record(lifted.day, lifted.lift, RecordKind.REPS, best, reps, old_reps)
    loads = best.load_kg or 0, beaten.load_kg or 0
    return Record(lifted.day, lifted.lift, RecordKind.LOAD, best, *loads)


def _max_records(days: Iterable[list[Performance]]) -> Iterator[Record]:
    standing = lifted = 0.0
    for day in days:
        highest = 0.0
        for one in day:
            if one.best and (one.best.load_kg or 0) > lifted:
                lifted = one.best.load_kg or 0
            if one.estimated_max and one.estimated_max > highest:
                highest = one.estimated_max
        each = strongest(day) if highest > standing else None  # Most days need no closer look.
        if each and each.strongest and (estimate := each.estimated_max or 0) > standing + 0.01:
            if standing and estimate >= lifted:
                kind = RecordKind.ESTIMATED_MAX
                yield Record(each.day, each.lift, kind, each.strongest, estimate, standing)
            standing = estimate

"""How each lift went: estimated one-rep maxima, best sets and misses, by lift and tier."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from math import inf
from operator import attrgetter
from typing import NamedTuple

from healthqa.domain.history import History
from healthqa.domain.series import Series
from healthqa.domain.training import Entry, Lift, Outcome, Session, Set, Tier, TierBasis
from healthqa.domain.window import Window

MAX_ESTIMATED_REPS = 10  # Longer sets test endurance more than strength.
MOST_IN_RESERVE = 4  # Further from failure than RPE 6, the reps left are a guess.
RECENT_MAX_DAYS = 28
NO_RANK = (-inf, 0)

# The logged load of these leaves out the body, which is most of what moves.
_CARRIES_BODY = re.compile(r"\b(pull|chin|muscle|push)[ -]?ups?\b|\bdips?\b", re.IGNORECASE)


def counted_reps(done: Set) -> int:
    """For a one-sided lift, the mean of both sides, rounded up as Liftosaur does."""
    reps = done.reps or 0
    return reps if done.left_reps is None else (reps + done.left_reps + 1) // 2


def estimated_max(lifted: Set) -> float | None:
    """Liftosaur's formula, but a single's RPE counts too: an easy one is no loss of strength."""
    reps, load = counted_reps(lifted), lifted.load_kg or 0
    if lifted.outcome is not Outcome.DONE or load <= 0 or not 0 < reps <= MAX_ESTIMATED_REPS:
        return None
    # A single is often typed over another planned set, whose RPE says nothing about it.
    planned = lifted.target_rpe if reps > 1 else None
    in_reserve = min(max(0, 10 - (lifted.rpe or planned or 10)), MOST_IN_RESERVE)
    further_reps = in_reserve + reps - 1
    return load * 100 / _percent_of_max(further_reps) if further_reps else load


def _percent_of_max(further_reps: float) -> float:
    if further_reps <= 2.92:
        return 0.347619 * further_reps**2 - 4.60714 * further_reps + 99.9667
    return 97.0955 - 2.64249 * further_reps


def is_timed(done: Set) -> bool:
    """A hold or a carry, which is done without reps."""
    return done.outcome is Outcome.DONE and not (done.reps or done.left_reps)


def is_short(lifted: Set) -> bool:
    """Done, but with fewer reps than prescribed on either side."""
    target, left = lifted.target_reps or 0, lifted.left_reps
    fewer = (lifted.reps or 0) < target or (left is not None and left < target)
    return fewer and lifted.outcome is Outcome.DONE and not lifted.in_range


def set_rank(done: Set) -> tuple[float, int]:
    """Heavier first, then more reps. Less assistance is heavier."""
    return _to_ten_grams(done.load_kg or 0), counted_reps(done)


@lru_cache(maxsize=4096, typed=True)  # Rounding is slow, and few loads are ever used.
def _to_ten_grams(kg: float) -> float:
    """So that one load entered in pounds and in kilograms ranks as one."""
    return round(kg, 2)


class Performance(NamedTuple):
    """One lift at one tier in one session."""

    day: date
    lift: Lift
    tier: Tier | None
    tier_basis: TierBasis
    sets: tuple[Set, ...]
    note: str
    best: Set | None  # The heaviest that was done.
    best_rank: tuple[float, int]  # Its `set_rank`, or else NO_RANK.
    strongest: Set | None  # The one behind `estimated_max`.
    estimated_max: float | None
    load_kg: float  # The heaviest that was attempted.
    missed_kg: float | None  # The heaviest at which a set failed or fell short.
    long_set_kg: float  # The heaviest of those too long to estimate from.
    done: int
    without_reps: int  # Of those: a plank is often ticked off at zero of zero reps.
    reps: int  # In the sets that were done.
    failed: int
    skipped: int
    short: int
    rpe: float | None
    volume_kg: float

    @property
    def missed(self) -> bool:
        return self.missed_kg is not None

    @property
    def is_heavy_attempt(self) -> bool:
        """Whether a heavy single was typed over a longer planned set. That is not a miss."""
        if self.missed_kg is None:
            return False
        at_load = [each for each in self.sets if (each.load_kg or 0) == self.missed_kg]
        most = max(each.reps or 0 for each in at_load)
        target = max(each.target_reps or 0 for each in at_load)
        return most > 0 and target > 3 and target >= 3 * most

    @property
    def is_understated(self) -> bool:
        """A set too long to estimate from showed more, as when only a drop set was short enough."""
        share = _percent_of_max(MAX_ESTIMATED_REPS - 1) / 100
        return self.long_set_kg / share > (self.estimated_max or 0) + 0.01


@dataclass(frozen=True)
class LiftSeries:
    """One lift at one tier, because a program's heavy and light days cannot be compared."""

    performances: Sequence[Performance]

    @property
    def lift(self) -> Lift:
        return self.performances[-1].lift

    @property
    def tier(self) -> Tier | None:
        return self.performances[-1].tier

    @property
    def tier_basis(self) -> TierBasis:
        return self.performances[-1].tier_basis

    @property
    def label(self) -> str:
        return f"{self.lift.name} ({self.tier})" if self.tier else self.lift.name

    @cached_property
    def by_day(self) -> list[Performance]:
        """The heaviest of each day, so that two sessions on one day count once."""
        days: dict[date, Performance] = {}
        for each in self.performances:
            if each.day not in days or each.load_kg > days[each.day].load_kg:
                days[each.day] = each
        return list(days.values())

    @cached_property
    def estimated_maxes(self) -> Series:
        """For following strength over time, so without the days that understate it."""
        best: dict[date, float] = {}
        for each in self.performances:
            if each.estimated_max and not each.is_understated:
                best[each.day] = max(each.estimated_max, best.get(each.day, 0))
        return Series.of(best)

    @cached_property
    def heaviest(self) -> Performance | None:
        return heaviest(self.performances)

    @cached_property
    def strongest(self) -> Performance | None:
        return strongest(self.performances)


def heaviest(among: Iterable[Performance]) -> Performance | None:
    """The first to hold the best set."""
    return max((each for each in among if each.best), key=attrgetter("best_rank"), default=None)


def strongest(among: Iterable[Performance]) -> Performance | None:
    """None where the heaviest sets were too long to estimate from, and the rest show less."""
    among = list(among)
    lifted = max((each.best.load_kg or 0 for each in among if each.best), default=0)
    estimated = (each for each in among if each.estimated_max and each.estimated_max >= lifted)
    return max(estimated, key=lambda each: each.estimated_max or 0, default=None)


def recent_strongest(among: Sequence[Performance]) -> Performance | None:
    """What gives a lift's estimated 1RM now: its best in the last weeks that it was trained."""
    latest = max(each.day for each in among)
    return strongest(each for each in among if (latest - each.day).days < RECENT_MAX_DAYS)


def performances(history: History, window: Window | None = None) -> list[Performance]:
    by_session = history.measured_sessions(session_performances, window)
    return [each for session in by_session for each in session]


def lift_series(history: History, window: Window | None = None) -> list[LiftSeries]:
    return series_of(performances(history, window))


def series_of(lifted: Iterable[Performance]) -> list[LiftSeries]:
    grouped: dict[tuple[str, Tier | None], list[Performance]] = {}
    for each in lifted:
        if each.done or each.failed:
            grouped.setdefault((each.lift.key, each.tier), []).append(each)
    return [LiftSeries(group) for group in grouped.values()]


def sets_done(session: Session) -> int:
    """Without those ticked off at no reps."""
    sets = (each for entry in session.entries for each in entry.sets)
    return sum(each.outcome is Outcome.DONE and counted_reps(each) > 0 for each in sets)


def session_performances(session: Session) -> tuple[Performance, ...]:
    grouped: dict[tuple[str, Tier | None], list[Entry]] = {}
    for entry in session.entries:
        grouped.setdefault((entry.lift.key, entry.tier), []).append(entry)
    return tuple(_performance(session.day, entries) for entries in grouped.values())


def _performance(day: date, entries: list[Entry]) -> Performance:
    first = entries[0]
    sets = tuple(each for entry in entries for each in entry.sets)
    done = [each for each in sets if each.outcome is Outcome.DONE]
    failed = [each for each in sets if each.outcome is Outcome.FAILED]
    short = list(filter(is_short, done))
    long = [each for each in sets if counted_reps(each) > MAX_ESTIMATED_REPS]
    estimable = [] if _carries_body(first.lift.name) else done
    maxes = {estimate: each for each in estimable if (estimate := estimated_max(each))}
    if maxes and max(maxes) < (_heaviest_load([each for each in done if each.reps]) or 0):
        maxes = {}  # Only a light set was short enough to estimate from.
    best = max(filter(counted_reps, done), key=set_rank, default=None)
    rpes = [each.rpe for each in done if each.rpe]
    return Performance(
        day=day,
        lift=first.lift,
        tier=first.tier,
        tier_basis=first.tier_basis,
        sets=sets,
        note=" ".join({entry.note: None for entry in entries if entry.note}),
        best=best,
        best_rank=set_rank(best) if best else NO_RANK,
        strongest=maxes[max(maxes)] if maxes else None,
        estimated_max=max(maxes) if maxes else None,
        load_kg=_heaviest_load(done + failed) or 0,
        missed_kg=_heaviest_load(failed + short),
        long_set_kg=_heaviest_load(long) or 0,
        done=len(done),
        without_reps=sum(not counted_reps(each) for each in done),
        reps=sum(map(counted_reps, done)),
        failed=len(failed),
        skipped=len(sets) - len(done) - len(failed),
        short=len(short),
        rpe=sum(rpes) / len(rpes) if rpes else None,
        volume_kg=first.lift.volume_factor * sum(map(_volume, done)),
    )


@lru_cache(maxsize=1024)
def _carries_body(name: str) -> bool:
    return bool(_CARRIES_BODY.search(name))


def _heaviest_load(sets: list[Set]) -> float | None:
    return max([each.load_kg or 0 for each in sets]) if sets else None


def _volume(done: Set) -> float:
    return max(done.load_kg or 0, 0) * ((done.reps or 0) + (done.left_reps or 0))

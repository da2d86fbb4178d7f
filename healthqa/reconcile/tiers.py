"""Gives each entry its tier from the most trusted evidence, and says which that was."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from healthqa.domain.sources import Source
from healthqa.domain.training import Entry, Lift, Program, Session, Tier, TierBasis

HEAVY_REPS = 5
ACCESSORY_REPS = 10  # For any lift but the main ones.
ACCESSORY_AMRAP_REPS = 12

_ISOLATION = re.compile(
    r"\b(curl|raise|fly|flye|extension|hyperextension|pushdown|kickback|crossover|pullover|shrug"
    r"|skullcrusher|face pull|pec deck|a[bd]duct(or|ion)|calf|rear delt|upright row|crunch"
    r"|plank|sit up|twist|ab wheel|pallof)(e?s)?\b"
)
_MAIN = re.compile(r"\b(squat|deadlift|(bench|overhead|push) press|clean|snatch|jerk)(e?s)?\b")
_OTHER_MAIN = re.compile(r"\b((chest|leg|shoulder) press|(bent over|pendlay) row|hip thrust)\b")
_COMPOUND = re.compile(
    r"\b(press|row|pulldown|(pull|chin|push).?up|dip|lunge|thrust|good morning)(e?s)?\b"
)

_Place = str | int | None  # A day's name, its number, or anywhere in the program.


class Tiers:
    def __init__(self, programs: Mapping[str, Program], overrides: Mapping[str, Tier]) -> None:
        self._overrides = overrides
        self._written = {name.casefold(): _written(program) for name, program in programs.items()}

    def __eq__(self, other: object) -> bool:
        """Programs that differ only in their loads, as from one export to the next, are alike."""
        return isinstance(other, Tiers) and vars(self) == vars(other)

    def entries(self, session: Session, lifts: Mapping[str, Lift]) -> tuple[Entry, ...]:
        """The session's entries with their tiers, each with the best description of its lift."""
        seen: list[str] = []
        entries = []
        for entry in session.entries:
            lift, key = lifts[entry.lift.key], entry.lift.key
            tier, basis = self._tier(entry, lift, session, seen.count(key))
            entries.append(Entry(lift, entry.sets, entry.warmups, tier, basis, entry.note))
            seen.append(key)
        return tuple(entries)

    def _tier(
        self, entry: Entry, lift: Lift, session: Session, repeat: int
    ) -> tuple[Tier | None, TierBasis]:
        if tier := self._overrides.get(lift.key):
            return tier, TierBasis.OVERRIDE
        if entry.tier:
            return entry.tier, entry.tier_basis
        if tier := self._in_program(entry.lift.key, session, repeat):
            return tier, TierBasis.PROGRAM
        has_tiers = session.source is Source.LIFTOSAUR
        if tier := _guess(entry, lift.key, session.program) if has_tiers else _accessory(lift.key):
            return tier, TierBasis.GUESS
        return None, TierBasis.UNKNOWN

    def _in_program(self, key: str, session: Session, repeat: int) -> Tier | None:
        if written := self._written.get(session.program.casefold()):
            for place in (session.day_name.casefold(), session.day_number, None):
                tiers = written.get((place, key, repeat), set())
                if len(tiers) == 1:
                    return next(iter(tiers))
        return None


def _written(program: Program) -> dict[tuple[_Place, str, int], set[Tier | None]]:
    """The tiers that a program gives a lift's first, second... appearance within a day."""
    written: defaultdict[tuple[_Place, str, int], set[Tier | None]] = defaultdict(set)
    for number, day in enumerate(program.days, 1):
        keys = [lift.key for lift, _ in day.lifts]
        for index, (lift, tier) in enumerate(day.lifts):
            for place in (day.name.casefold(), f"{day.week} - {day.name}".casefold(), number, None):
                written[place, lift.key, keys[:index].count(lift.key)].add(tier)
    return written


@lru_cache(maxsize=4096)
def _accessory(name: str) -> Tier | None:
    """Where a log has no rep targets, a day's reps say nothing of a tier: only the name does."""
    is_main = _MAIN.search(name) or _OTHER_MAIN.search(name)
    return None if is_main and not _ISOLATION.search(name) else Tier.T3


def _guess(entry: Entry, name: str, program: str) -> Tier | None:
    targets = sorted(each.target_reps for each in entry.sets if each.target_reps)
    # With no prescription, the best set stands in for one, so that a miss cannot change the tier.
    reps = (
        targets[len(targets) // 2]
        if targets
        else max((each.reps or 0 for each in entry.sets), default=0)
    )
    if targets and not _MAIN.search(name):  # Myo-reps: one long set, then short ones.
        reps = max(reps, entry.sets[0].target_reps or 0)
    amrap = any(each.amrap for each in entry.sets)
    # GZCL's T2 drops to low reps as it gets heavy, but only its T1 ends in an AMRAP set.
    gzcl_t2 = not amrap and len(targets) > 2 and "gzclp" in program.casefold()
    return _guess_from(name, reps, amrap, gzcl_t2)


@lru_cache(maxsize=4096)
def _guess_from(name: str, reps: int, amrap: bool, gzcl_t2: bool) -> Tier | None:
    main = _MAIN.search(name)
    light = (amrap and reps >= ACCESSORY_AMRAP_REPS) if main else reps >= ACCESSORY_REPS
    if light or _ISOLATION.search(name):
        return Tier.T3
    if not reps or not (main or _COMPOUND.search(name)):
        return None
    return Tier.T1 if reps <= HEAVY_REPS and not gzcl_t2 else Tier.T2

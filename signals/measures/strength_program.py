"""The next workout: which day it is, and its sets, reps and loads."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from healthqa.domain.history import History
from healthqa.domain.sources import Source
from healthqa.domain.training import Entry, Lift, Program, ProgramDay, Session, Tier
from healthqa.domain.units import Units
from signals.measures.prescription import PlannedSets, prescribed

ROTATION_DAYS = 28  # A day of training that has not come round in this long has been dropped.
FOLLOWERS_COUNTED = 3

# What Hevy and Strong call a workout that was not started from a routine.
_UNNAMED = re.compile(r"[a-z ]*(morning|midday|afternoon|evening|night) workout\W*|", re.IGNORECASE)


class PlannedLift(NamedTuple):
    lift: Lift
    tier: Tier | None
    sets: tuple[PlannedSets, ...]
    as_last_time: bool  # Its loads are the last ones lifted, as no current program gives them.

    def text(self, units: Units) -> str:
        """Its sets and reps, with each load named once."""
        runs = groupby(self.sets, key=lambda each: _at_load(each, units))
        return " · ".join(
            ", ".join(f"{each.sets} × {each.reps}" for each in same) + load for load, same in runs
        )

    def brief(self, units: Units) -> str:
        """On one line: a pyramid is told by its heaviest set."""
        loads = {(each.load_kg or 0, each.percent or 0): each for each in reversed(self.sets)}
        if len(loads) < 2:
            return self.text(units)
        top, count = loads[max(loads)], sum(each.sets for each in self.sets)
        return f"{count} sets, top {top.reps}{_at_load(top, units)}"


@dataclass(frozen=True, slots=True)
class NextDay:
    program: str
    name: str
    prescription: str  # Empty where no export held the program's text.
    basis: str
    last_time: Session | None
    lifts: tuple[PlannedLift, ...]


def next_day(history: History, done_today: Sequence[Session] = ()) -> NextDay | None:
    sessions, program = [*history.sessions(), *done_today], history.program
    if program and program.next_day is not None and _still_uses_liftosaur(sessions):
        return _from_program(program, program.days[program.next_day], sessions)
    return _from_rotation(sessions)


def _still_uses_liftosaur(sessions: Sequence[Session]) -> bool:
    """Programs are Liftosaur's, and the person may have moved to another app."""
    return not sessions or sessions[-1].source is Source.LIFTOSAUR


def _from_program(program: Program, day: ProgramDay, sessions: Sequence[Session]) -> NextDay:
    same = (
        each
        for each in reversed(sessions)
        if each.program == program.name and _day_name(each) == day.name.split(" - ")[-1]
    )
    last_time = next(same, None)
    # The same day comes first, since a lift may be heavy on one day and light on another.
    earlier = [*([last_time] if last_time else []), *reversed(sessions)]
    lifts = tuple(
        _planned(lift, tier, sets, _first_entry(lift, tier, earlier), program.outdated)
        for (lift, tier), sets in zip(day.lifts, prescribed(day), strict=True)
    )
    return NextDay(program.name, day.name, day.text, "next in the program", last_time, lifts)


def _first_entry(lift: Lift, tier: Tier | None, sessions: Sequence[Session]) -> Entry | None:
    entries = (entry for session in sessions for entry in session.entries)
    same = (each for each in entries if each.lift.key == lift.key and tier in (None, each.tier))
    return next((each for each in same if any(one.reps for one in each.sets)), None)


def _planned(
    lift: Lift,
    tier: Tier | None,
    sets: tuple[PlannedSets, ...],
    latest: Entry | None,
    outdated: bool,
) -> PlannedLift:
    has_loads = any(each.load_kg is not None or each.percent for each in sets)
    if latest is None or (has_loads and not outdated):
        return PlannedLift(lift, tier, sets, as_last_time=False)
    if has_loads or not sets:
        return PlannedLift(lift, tier, tuple(_as_done(latest)), as_last_time=True)
    # A load that was lifted for six reps is no load for ten, and an older one has been left behind.
    asked = [int(count) for count in re.findall(r"\d+", sets[0].reps)]
    is_alike = asked[0] <= (latest.sets[0].target_reps or asked[0]) <= asked[-1]
    load = max(each.load_kg or 0 for each in latest.sets if each.reps) if is_alike else None
    return PlannedLift(lift, tier, tuple(each._replace(load_kg=load) for each in sets), bool(load))


def _as_done(entry: Entry) -> Iterator[PlannedSets]:
    done = ((str(each.reps), each.load_kg) for each in entry.sets if each.reps)
    for (reps, load), same in groupby(done):
        yield PlannedSets(len(list(same)), reps, load)


def _at_load(sets: PlannedSets, units: Units) -> str:
    if sets.percent:
        return f" at {sets.percent:g}% of your 1RM"
    if not sets.load_kg:
        return ""
    load = f"{round(units.show(abs(sets.load_kg), 'kg'), 2):g} {units.mass}"
    return f" at {load}" if sets.load_kg > 0 else f" assisted by {load}"


def _day_name(session: Session) -> str:
    """Liftosaur puts the week before the day's name in programs of several weeks."""
    name = session.day_name
    return name.split(" - ")[-1] if session.source is Source.LIFTOSAUR else name


def _from_rotation(sessions: Sequence[Session]) -> NextDay | None:
    if not sessions or _UNNAMED.fullmatch(sessions[-1].day_name):
        return None
    last = sessions[-1]
    named = (each for each in sessions if not _UNNAMED.fullmatch(each.day_name))
    own = [each for each in named if each.program == last.program]
    names, latest = [_day_name(each) for each in own], _day_name(last)
    last_times = dict(zip(names, own, strict=True))
    in_use = [
        name for name, each in last_times.items() if (last.day - each.day).days <= ROTATION_DAYS
    ]
    followers = [
        later for name, later in pairwise(names) if name == latest != later and later in in_use
    ]
    if followers:
        [(name, _)] = Counter(followers[: -FOLLOWERS_COUNTED - 1 : -1]).most_common(1)
        basis = f"a guess: it usually comes after {latest}"
    elif len(in_use) > 1:
        name = min(in_use, key=lambda each: last_times[each].start)
        basis = "a guess: it has waited longest"
    elif len(own) > 1 and _lift_keys(own[-2]) == _lift_keys(last):
        name, basis = latest, "a guess: you repeat this workout"
    else:
        return None
    planned = (
        PlannedLift(e.lift, e.tier, tuple(_as_done(e)), True) for e in last_times[name].entries
    )
    lifts = tuple(each for each in planned if each.sets)
    return NextDay(last.program, name, "", basis, last_times[name], lifts)


def _lift_keys(session: Session) -> set[str]:
    return {entry.lift.key for entry in session.entries}

"""Lifting sessions: a program's plan meets the day's strength."""

from dataclasses import dataclass
from datetime import date, timedelta
from math import ceil, floor

import numpy as np

from healthqa.demo.events import EventKind, PlantedEvent
from healthqa.demo.programs import PROGRAM_DAYS, Slot, day_name, program_after
from healthqa.demo.progressions import LiftOutcome, Planned, Progression, load_for, reps_possible
from healthqa.demo.script import Script
from healthqa.demo.traits import ProgramKind
from healthqa.domain.series import Mask, Values
from healthqa.domain.training import Entry, Outcome, Program, Session, Set, Tier, TierBasis, Workout
from healthqa.domain.window import Window

_GYM_HOUR = 17.5
_FATIGUE_PER_SET = 0.006
_DELOAD_SHARE = 0.7
_MISSES_IN_A_STALL = 3
_RUN_UP_DAYS = 21


@dataclass(frozen=True)
class Lifting:
    sessions: tuple[Session, ...] = ()
    stalls: tuple[PlantedEvent, ...] = ()  # Those that a program ran into by itself.
    program: Program | None = None


def simulate_lifting(
    script: Script, kind: ProgramKind, gym_days: Mask, strength: dict[str, Values], form: Values
) -> Lifting:
    lifter = _Lifter(script, strength, form)
    indexes = np.flatnonzero(gym_days).tolist()
    sessions = [lifter.train(kind, number, index) for number, index in enumerate(indexes)]
    program = program_after(kind, len(sessions), lifter.next_line)
    return Lifting(tuple(sessions), lifter.stalls(), program)


def as_workout(session: Session, energy_kcal: float) -> Workout:
    """The session as Apple Health holds it: a span of time, with no sets."""
    seconds = session.duration_s or 0
    end = session.start + timedelta(seconds=seconds)
    activity = "traditional_strength_training"
    return Workout(
        session.day, session.start, end, activity, seconds, energy_kcal, recorder="watch"
    )


def _shares_of_stalled_load(script: Script, key: str) -> Values:
    """1 during a stall, a little less in the weeks of working up to it, and otherwise 0."""
    shares = np.zeros(script.size)
    for event in script.planted(EventKind.STALL):
        if event.subject == key:
            to_go = event.window.start.toordinal() - script.days
            run_up = (to_go > 0) & (to_go <= _RUN_UP_DAYS)
            shares[run_up] = 0.95 - 0.003 * to_go[run_up]
            shares[script.within(event.window)] = 1
    return shares


class _Lifter:
    def __init__(self, script: Script, strength: dict[str, Values], form: Values) -> None:
        self._script, self._strength, self._form = script, strength, form
        self._rng = script.rng("gym")
        units = script.traits.units
        self._plate = units.read(2.5 if units.mass == "lb" else 1.25, "kg")
        self._deload = script.during(EventKind.DELOAD)
        self._ragged = script.during(EventKind.MISSED_SETS)
        self._pushing = {key: _shares_of_stalled_load(script, key) for key in strength}
        self._progressions: dict[Slot, Progression] = {}
        self._stuck_at: dict[Slot, list[Planned]] = {}
        self._misses: dict[Slot, tuple[float, list[date]]] = {}
        self._runs_of_misses: list[tuple[Slot, list[date]]] = []

    def train(self, kind: ProgramKind, number: int, index: int) -> Session:
        days = PROGRAM_DAYS[kind]
        entries = tuple(self._lift(slot, index) for slot in days[number % len(days)])
        start = self._script.at(self._script.day(index), _GYM_HOUR + self._rng.random())
        sets = sum(len(entry.sets) + len(entry.warmups) for entry in entries)
        return Session(
            day=start.date(),
            start=start,
            entries=entries,
            stamp=start,
            app_id=round(start.timestamp()) * 1000,
            duration_s=round(sets * self._rng.uniform(170, 230)),
            program=kind.value,
            day_name=day_name(number % len(days)),
        )

    def stalls(self) -> tuple[PlantedEvent, ...]:
        return tuple(
            PlantedEvent(
                EventKind.STALL, Window(days[0], days[-1]), slot.exercise.key, planted=False
            )
            for slot, days in self._runs_of_misses
            if len(days) >= _MISSES_IN_A_STALL and slot.tier is not Tier.T3
        )

    def next_line(self, slot: Slot) -> str:
        return slot.line(self._plan(slot, self._script.size - 1), self._script.traits.units)

    def _lift(self, slot: Slot, index: int) -> Entry:
        one_rep_max = float(self._strength[slot.exercise.key][index])
        plan, pushing = self._plan(slot, index), self._share_pushed(slot, index)
        sets, result = self._attempt(plan, one_rep_max * float(self._form[index]), index)
        if not (pushing or self._deload[index] or self._ragged[index]):
            self._progressions[slot].advance(result)
            self._count_miss(slot, plan[-1].load, result.missed, self._script.day(index))
        basis = TierBasis.LABEL if slot.tier else TierBasis.UNKNOWN
        warmups = () if slot.tier is Tier.T3 else self._warmups(plan[0].load)
        return Entry(slot.exercise.lift, sets, warmups, slot.tier, basis)

    def _share_pushed(self, slot: Slot, index: int) -> float:
        return float(self._pushing[slot.exercise.key][index]) if slot.tier in (Tier.T1, None) else 0

    def _plan(self, slot: Slot, index: int) -> list[Planned]:
        one_rep_max = float(self._strength[slot.exercise.key][index])
        if slot not in self._progressions:
            step = self._plate * (2 if one_rep_max > 70 else 1)
            self._progressions[slot] = slot.progression(one_rep_max, step)
        plan = self._progressions[slot].plan()
        if pushing := self._share_pushed(slot, index):
            stuck = self._stuck_at.setdefault(slot, self._just_too_heavy(plan, one_rep_max))
            plan = [planned._replace(load=planned.load * pushing) for planned in stuck]
        else:
            self._stuck_at.pop(slot, None)
        if self._deload[index]:
            return [Planned(reps, self._on_bar(load * _DELOAD_SHARE)) for reps, load, _ in plan[:3]]
        return [Planned(reps, self._on_bar(load), amrap) for reps, load, amrap in plan]

    def _just_too_heavy(self, plan: list[Planned], one_rep_max: float) -> list[Planned]:
        """A stalled lifter keeps returning to a load that only a very good day would allow."""
        reps = max(plan[-1].reps, 3)
        load = ceil(load_for(one_rep_max, reps - 0.3) / self._plate) * self._plate
        return [Planned(reps, load, planned.amrap) for planned in plan[-5:]]

    def _on_bar(self, load: float) -> float:
        return max(round(load / self._plate), 1) * self._plate

    def _warmups(self, load: float) -> tuple[Set, ...]:
        loads = (self._on_bar(load * share) for share in (0.5, 0.75))
        return tuple(Set(Outcome.DONE, 5, kg, target_reps=5, target_load_kg=kg) for kg in loads)

    def _attempt(
        self, plan: list[Planned], todays_max: float, index: int
    ) -> tuple[tuple[Set, ...], LiftOutcome]:
        sets, reserve = [], 0.0
        luck = self._rng.normal(0, 0.35, len(plan)).tolist()
        for number, planned in enumerate(plan):
            tired_max = todays_max * (1 - _FATIGUE_PER_SET * number)
            possible = reps_possible(tired_max, planned.load) + luck[number]
            reps = self._reps(planned, possible, index)
            reserve = possible - (reps or 0)
            sets.append(self._logged(planned, reps, reserve))
        missed = any(
            (done.reps or 0) < planned.reps for done, planned in zip(sets, plan, strict=True)
        )
        return tuple(sets), LiftOutcome(missed, sets[-1].reps or 0, reserve)

    def _reps(self, planned: Planned, possible: float, index: int) -> int | None:
        """None is a skipped set."""
        ragged, draw = self._ragged[index], self._rng.random()
        if draw < (0.08 if ragged else 0.004):
            return None
        most = max(floor(possible), 0)
        if ragged and draw < 0.42:
            return min(most, int(planned.reps * self._rng.uniform(0, 0.9)))
        if planned.amrap:
            return min(most, max(planned.reps, most - 1))  # One rep is left in the tank.
        return min(most, planned.reps)

    def _logged(self, planned: Planned, reps: int | None, reserve: float) -> Set:
        target_reps, load, amrap = planned
        if reps is None:
            return Set(Outcome.SKIPPED, target_reps=target_reps, target_load_kg=load, amrap=amrap)
        rpe = None
        if self._script.traits.logs_rpe and reps and (reps < target_reps or reserve < 5):
            felt = 10 if reps < target_reps else 10 - reserve + self._rng.normal(0, 0.5)
            rpe = min(round(2 * felt) / 2, 10.0)
        outcome = Outcome.DONE if reps else Outcome.FAILED
        return Set(outcome, reps, load, rpe, None, target_reps, load, None, amrap)

    def _count_miss(self, slot: Slot, load: float, missed: bool, day: date) -> None:
        last_load, days = self._misses.pop(slot, (None, []))
        if not missed:
            return
        if load != last_load:
            days = []
            self._runs_of_misses.append((slot, days))
        days.append(day)
        self._misses[slot] = load, days

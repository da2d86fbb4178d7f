"""The days of each lifting program."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from healthqa.demo.lifts import (
    BENCH,
    DEADLIFT,
    LEG_CURL,
    PRESS,
    PULLDOWN,
    PUSHDOWN,
    ROW,
    SQUAT,
    SimulatedLift,
)
from healthqa.demo.progressions import (
    Accessory,
    HeavyStages,
    Linear,
    Planned,
    Progression,
    VolumeStages,
    Waves,
)
from healthqa.demo.traits import ProgramKind
from healthqa.domain.training import Program, ProgramDay, Tier
from healthqa.domain.units import Units


class Slot(NamedTuple):
    """A lift's place in a program. It keeps one load, whichever days it appears on."""

    exercise: SimulatedLift
    progression: type[Progression]
    tier: Tier | None = None

    def line(self, plan: Sequence[Planned], units: Units) -> str:
        """Liftosaur rewrites a line after each session, with the sets that come next."""
        label = f"{self.tier.lower()}: " if self.tier else ""
        sets = (
            f"{len(list(same))}x{reps}{'+' * amrap} {units.show(load, 'kg'):g}{units.mass}"
            for (reps, load, amrap), same in groupby(plan)
        )
        return f"{label}{self.exercise.name} / {', '.join(sets)}"


def _accessory(exercise: SimulatedLift) -> Slot:
    return Slot(exercise, Accessory, Tier.T3)


def _tiered(
    heavy: SimulatedLift, volume: SimulatedLift, *accessories: SimulatedLift
) -> tuple[Slot, ...]:
    return (
        Slot(heavy, HeavyStages, Tier.T1),
        Slot(volume, VolumeStages, Tier.T2),
        *map(_accessory, accessories),
    )


def _linear(*exercises: SimulatedLift) -> tuple[Slot, ...]:
    return tuple(Slot(exercise, Linear) for exercise in exercises)


def _waved(main: SimulatedLift, accessory: SimulatedLift) -> tuple[Slot, ...]:
    return Slot(main, Waves, Tier.T1), _accessory(accessory)


PROGRAM_DAYS: dict[ProgramKind, tuple[tuple[Slot, ...], ...]] = {
    ProgramKind.GZCLP: (
        _tiered(SQUAT, BENCH, PULLDOWN),
        _tiered(PRESS, DEADLIFT, ROW),
        _tiered(BENCH, SQUAT, PULLDOWN, PUSHDOWN),
        _tiered(DEADLIFT, PRESS, ROW, LEG_CURL),
    ),
    ProgramKind.LINEAR: (_linear(SQUAT, BENCH, ROW), _linear(SQUAT, PRESS, DEADLIFT)),
    ProgramKind.WAVES: (
        _waved(PRESS, PULLDOWN),
        _waved(DEADLIFT, LEG_CURL),
        _waved(BENCH, ROW),
        _waved(SQUAT, PUSHDOWN),
    ),
}


def day_name(index: int) -> str:
    return f"Day {index + 1}"


def program_after(kind: ProgramKind, sessions: int, line: Callable[[Slot], str]) -> Program:
    days = tuple(
        ProgramDay(
            week="Week 1",
            name=day_name(index),
            text="\n".join(map(line, slots)),
            lifts=tuple((slot.exercise.lift, slot.tier) for slot in slots),
        )
        for index, slots in enumerate(PROGRAM_DAYS[kind])
    )
    return Program(kind.value, days, current=True, next_day=sessions % len(days))

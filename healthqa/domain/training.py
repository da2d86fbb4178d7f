"""Lifting sessions and their sets, and workouts recorded by a watch or phone.

These are stored as JSON under their field names: renaming one needs a data migration.
"""

from dataclasses import dataclass
from datetime import date, datetime, timedelta, timezone
from enum import StrEnum

from healthqa.domain.cardio import HeartRates, Route
from healthqa.domain.sources import Source


class Outcome(StrEnum):
    DONE = "done"
    FAILED = "failed"  # Attempted for zero reps: a miss, and never a record.
    SKIPPED = "skipped"


@dataclass(frozen=True, slots=True)
class Set:
    outcome: Outcome
    reps: int | None = None  # The right side's, when `left_reps` is given.
    load_kg: float | None = None  # None or 0 is body weight; below 0 is assistance.
    rpe: float | None = None
    left_reps: int | None = None
    target_reps: int | None = None  # The fewest that meet the prescription.
    target_load_kg: float | None = None
    target_rpe: float | None = None
    amrap: bool = False
    label: str = ""
    unticked: bool = False  # Skipped by a later edit, which only the JSON export shows.
    in_range: bool = False  # Under its target reps, but those may be the top of a range.


@dataclass(frozen=True, slots=True)
class Lift:
    key: str  # The same in every export format.
    name: str
    muscles: tuple[str, ...] = ()
    synergists: tuple[str, ...] = ()
    volume_factor: float = 1  # 2 where the load is per dumbbell and both move.
    other_names: tuple[str, ...] = ()  # What the person's other apps call it.


@dataclass(frozen=True, slots=True)
class LiftChoice:
    """What the person has said about one lift."""

    same_as: str = ""  # The key of the lift that it is merged into.
    muscles: tuple[str, ...] = ()


class Tier(StrEnum):
    T1 = "T1"
    T2 = "T2"
    T3 = "T3"  # Accessories, which hold their load by design.


class TierBasis(StrEnum):
    """How a tier was learnt, most trusted first."""

    OVERRIDE = "override"
    LABEL = "label"
    PROGRAM = "program"
    GUESS = "guess"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Cardio:
    """A run, a ride or the like, logged as an exercise."""

    activity: str
    duration_s: float  # 0 if none was typed.
    distance_km: float | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """One lift within a session. `sets` are work sets only."""

    lift: Lift
    sets: tuple[Set, ...]
    warmups: tuple[Set, ...] = ()
    tier: Tier | None = None
    tier_basis: TierBasis = TierBasis.UNKNOWN
    note: str = ""
    cardio: Cardio | None = None


LIFTING_ACTIVITIES = ("traditional_strength_training", "functional_strength_training")


@dataclass(frozen=True, slots=True)
class Workout:
    """A workout as Apple Health holds it, or cardio from a lifting log."""

    day: date
    start: datetime
    end: datetime
    activity: str  # HealthKit's type in snake case: "running", "traditional_strength_training".
    duration_s: float
    energy_kcal: float | None = None
    distance_km: float | None = None
    mean_hr: float | None = None
    max_hr: float | None = None
    recorder: str = ""  # "watch", "phone", "app" or a lifting app's `Source`; never a device name.
    elevation_m: float | None = None  # Climbed.
    heart_rates: HeartRates | None = None
    route: Route | None = None  # Stored apart, because not every export has the routes.
    utc_offset_s: int | None = None  # Of the clock where it took place, if the export says.
    steps: float | None = None
    indoors: bool | None = None  # None where the export does not say.

    @property
    def is_lifting(self) -> bool:
        return self.activity in LIFTING_ACTIVITIES

    @property
    def zone(self) -> timezone | None:
        return None if self.utc_offset_s is None else timezone(timedelta(seconds=self.utc_offset_s))


@dataclass(frozen=True, slots=True)
class Session:
    """A finished workout from a lifting app."""

    day: date
    start: datetime
    entries: tuple[Entry, ...]
    stamp: datetime  # The app's date for it, to the second: the one thing that every format prints.
    app_id: int | None = None
    duration_s: float | None = None
    program: str = ""
    day_name: str = ""
    note: str = ""
    workout: Workout | None = None  # Apple's copy, once paired.
    end: datetime | None = None
    day_number: int | None = None  # Its place among the program's days, from 1.
    week: int | None = None  # With `day_in_week`, what text gives in place of that.
    day_in_week: int | None = None
    ticked_at: datetime | None = None  # When its middle set was ticked. No edit moves this.
    date_edited: bool = False  # So `start` may not be when it took place.
    source: Source = Source.LIFTOSAUR


@dataclass(frozen=True, slots=True)
class ProgramDay:
    week: str
    name: str
    text: str  # The prescription lines as the program has them, without scripts or comments.
    lifts: tuple[tuple[Lift, Tier | None], ...] = ()


@dataclass(frozen=True, slots=True)
class Program:
    name: str
    days: tuple[ProgramDay, ...]
    current: bool = False
    next_day: int | None = None  # Index into `days`, where the export says.
    outdated: bool = False  # Sessions were done since it was exported, so its loads have moved.


@dataclass(frozen=True, slots=True)
class Training:
    """Everything trained, each thing once, oldest first."""

    sessions: tuple[Session, ...] = ()
    # Those that are no session's copy: cardio, and lifting that was not logged.
    workouts: tuple[Workout, ...] = ()
    program: Program | None = None

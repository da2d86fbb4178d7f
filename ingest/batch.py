"""What one export file says, reduced to days."""

import math
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from xxhash import xxh3_64_hexdigest

from healthqa.domain.cardio import Route
from healthqa.domain.catalog import WATCH_ENERGY
from healthqa.domain.food import Food
from healthqa.domain.health_records import HealthRecord
from healthqa.domain.lifting_log import LiftingLog
from healthqa.domain.metrics import Metric
from healthqa.domain.plan import Goal, Target
from healthqa.domain.profile import Profile
from healthqa.domain.sources import Source
from healthqa.domain.training import Workout
from ingest.export_file import UnreadableFileError

EARLIEST_DAY = date(1970, 1, 2)  # The day before is what a zeroed timestamp reads as.
LATEST_DAY = date(2099, 12, 31)
LONGEST_WORKOUT_S = 8 * 86_400
MAX_REASONS = 40

# Nobody passes a day without these, so a total of zero says that nothing was recording.
_NEVER_ZERO = ("steps", "distance", *WATCH_ENERGY)


def identity_hash(text: str) -> str:
    """Tells people and devices apart without keeping their names or ids."""
    return xxh3_64_hexdigest(" ".join(text.casefold().split()).encode(errors="replace"))


@lru_cache(maxsize=1024)
def recorder_id(name: str) -> str:
    """From the name alone, which is all that Apple's export and Health Auto Export both give."""
    return identity_hash(name)[:8] if name.strip() else ""


class Daily(NamedTuple):
    """A day's value in the metric's own unit."""

    value: float
    low: float | None = None
    high: float | None = None
    samples: int | None = None
    device: str = ""  # A hardware model such as "Watch7,2", never a name that a person chose.
    recorder: str = ""  # `recorder_id` of the device or app that recorded it, if that is known.


class Bucket(NamedTuple):
    """Part of a day, as Health Auto Export pushes it. Times are seconds since 1970."""

    start: int
    end: int
    value: float
    low: float | None = None
    high: float | None = None
    label: str = ""


@dataclass
class Batch:
    source: Source
    kind: str  # In the person's words: "MacroFactor Quick Export".
    # None when the file does not say. Its last day then counts as the day it was made.
    made_at: datetime | None = None
    # Set only when the file lists everything up to this day, so that a gap means "deleted".
    # Never for a table that may have been cut or filtered.
    lists_through: date | None = None
    # The first day on which its own phone or watch recorded. Apps can fill in earlier days, but
    # the file knows nothing else about them. None means its first day with data.
    lists_from: date | None = None
    # Set where only the file's time on disk dates it, which copying can reset.
    saved_at: datetime | None = None
    # Metrics that it lists in full even if it has no value for them, as an emptied sheet does.
    also_lists: set[str] = field(default_factory=set)
    # A route, ECG or clinical file could not be read, so a missing one was not deleted.
    has_unread_files: bool = False
    # Days that it has only a part of. They are unfinished, and never replace a finished day.
    partial_days: set[date] = field(default_factory=set)
    # What it says of whose it is, each through `identity_hash`: {"account": "9f2c..."}.
    owner: dict[str, str] = field(default_factory=dict)
    # Days from the one it was made on are unfinished; this moves that earlier for a metric.
    unfinished_from: dict[str, date] = field(default_factory=dict)

    observations: dict[Metric, dict[date, Daily]] = field(default_factory=dict)
    workouts: list[Workout] = field(default_factory=list)
    routes: list[Route] = field(default_factory=list)
    records: list[HealthRecord] = field(default_factory=list)
    foods: list[Food] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    goals: list[Goal] = field(default_factory=list)
    lifting: LiftingLog | None = None
    profile: Profile | None = None
    has_molar_glucose: bool = False  # It gave glucose in mmol/L, so its owner reads it in that.
    # The parts that a pushed day was computed from, by name, kept for the next push.
    buckets: dict[str, dict[date, list[Bucket]]] = field(default_factory=dict)
    # For the days on which those include an earlier push's, the ones that this push sent.
    sent_buckets: dict[str, dict[date, list[Bucket]]] = field(default_factory=dict)

    # Raw counts for the summary, keyed by a plural noun: {"records": 10939, "weigh-ins": 40}.
    counts: Counter[str] = field(default_factory=Counter)
    # What was not read, keyed by the reason: {"records with an unknown unit (furlong)": 3}.
    skipped: Counter[str] = field(default_factory=Counter)

    def observe(self, metric: Metric, day: date, daily: Daily) -> None:
        self.observe_all(metric, {day: daily})

    def observe_all(self, metric: Metric, by_day: dict[date, Daily]) -> None:
        """Sets each day's value, unless no real day could have it."""
        lowest, highest = metric.possible
        is_never_zero, kept = metric.name in _NEVER_ZERO, self.observations.get(metric, {})
        for day, daily in by_day.items():
            value = daily.value
            if not EARLIEST_DAY <= day <= LATEST_DAY:
                self.skipped["values with an impossible date"] += 1
            elif not (math.isfinite(value) and lowest <= value <= highest):
                self.skipped[f"impossible values of {metric.name}"] += 1
            elif is_never_zero and not value:
                self.skipped["totals of zero, from days when nothing was recording"] += 1
            else:
                kept[day] = daily
        if kept:
            self.observations[metric] = kept

    def tidy_counts(self) -> None:
        """Drops counts of zero, and gathers the rarest reasons of a badly damaged file into one."""
        self.counts, self.skipped = +self.counts, +self.skipped
        for reason, _ in self.skipped.most_common()[MAX_REASONS:]:
            self.skipped["other things that could not be read"] += self.skipped.pop(reason)

    def refuse_if_empty(self) -> None:
        dated = (self.workouts, self.records, self.foods, self.targets, self.goals)
        if not (self.observations or any(dated)):
            why = "".join(f", only {reason}" for reason, _ in self.skipped.most_common(1))
            raise UnreadableFileError(f"It has no data that can be read{why}; export it again.")

"""What one export file says, reduced to days."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cache, cached_property, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_hexdigest

from healthqa.domain.cardio import Route
from healthqa.domain.catalog import WATCH_ENERGY
from healthqa.domain.food import Food
from healthqa.domain.health_records import HealthRecord
from healthqa.domain.lifting_log import LiftingLog
from healthqa.domain.metrics import Metric
from healthqa.domain.plan import Goal, Target
from healthqa.domain.profile import Profile
from healthqa.domain.series import Days, Values
from healthqa.domain.sources import Source
from healthqa.domain.training import Workout
from ingest.export_file import UnreadableFileError

EARLIEST_DAY = date(1970, 1, 2)  # The day before is what a zeroed timestamp reads as.
LATEST_DAY = date(2099, 12, 31)
LONGEST_WORKOUT_S = 8 * 86_400
MAX_REASONS = 40

# Nobody passes a day without these, so a total of zero says that nothing was recording.
_NEVER_ZERO = ("steps", "distance", *WATCH_ENERGY)

_date_of = cache(date.fromordinal)  # Every metric has the same days, which would take 7 MB.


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


@dataclass(eq=False)
class DailyColumns(Mapping[date, Daily]):
    """Reads as a dictionary, but makes no `Daily` until one is asked for. NaN stands for None.

    Ten years of every metric reach the store this way in 0.2 s and 40 MB less.
    """

    days: Days  # As in `date.toordinal`.
    value: Values
    low: Values
    high: Values
    samples: Values
    device: NDArray[Any]
    recorder: NDArray[Any]

    @classmethod
    def of(cls, by_day: Mapping[date, Daily]) -> "DailyColumns":
        if isinstance(by_day, DailyColumns):
            return by_day
        days = np.fromiter(map(date.toordinal, by_day), np.int64)
        columns = (
            np.array(list(map(itemgetter(place), by_day.values())), kind)
            for place, kind in enumerate([float] * 4 + [object] * 2)
        )
        return cls(days, *columns)

    def is_possible(self, metric: Metric) -> bool:
        """Every limit is on a range, so only the extremes need checking."""
        first, last = first_and_last(self)
        least, greatest = self.value.min(), self.value.max()
        return not (_fault_in(metric, first, least) or _fault_in(metric, last, greatest))

    def __len__(self) -> int:
        return len(self.days)

    def __iter__(self) -> Iterator[date]:
        return map(_date_of, self.days.tolist())

    def __getitem__(self, day: date) -> Daily:
        return self._by_day[day]

    @cached_property
    def _by_day(self) -> dict[date, Daily]:
        low, high = (_or_none(each, float) for each in (self.low, self.high))
        columns = (self.value, low, high, _or_none(self.samples, int), self.device, self.recorder)
        return dict(zip(self, map(Daily, *(each.tolist() for each in columns)), strict=True))


def first_and_last(by_day: Mapping[date, Daily]) -> tuple[date, date]:
    if isinstance(by_day, DailyColumns):
        return _date_of(by_day.days.min()), _date_of(by_day.days.max())
    return min(by_day), max(by_day)


def _fault_in(metric: Metric, day: date, value: float) -> str:
    lowest, highest = metric.possible
    if not EARLIEST_DAY <= day <= LATEST_DAY:
        return "values with an impossible date"
    if not (math.isfinite(value) and lowest <= value <= highest):
        return f"impossible values of {metric.name}"
    if value <= 0 and metric.name in _NEVER_ZERO:
        return "totals of zero, from days when nothing was recording"
    return ""


def _or_none(numbers: Values, kind: type) -> NDArray[Any]:
    known, found = ~np.isnan(numbers), np.full(len(numbers), None)
    found[known] = numbers[known].astype(kind)
    return found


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

    observations: dict[Metric, Mapping[date, Daily]] = field(default_factory=dict)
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

    def observe_all(self, metric: Metric, by_day: Mapping[date, Daily]) -> None:
        """Sets each day's value, unless no real day could have it."""
        known = self.observations.get(metric, {})
        if by_day and not known and isinstance(by_day, DailyColumns) and by_day.is_possible(metric):
            self.observations[metric] = by_day
            return
        kept = known if isinstance(known, dict) else dict(known)
        for day, daily in by_day.items():
            if fault := _fault_in(metric, day, daily.value):
                self.skipped[fault] += 1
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

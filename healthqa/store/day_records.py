"""Everything but daily values: workouts, health records, foods, targets, goals, pushed buckets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import Generic, NamedTuple, TypeVar

import msgspec

from healthqa.domain.cardio import Route
from healthqa.domain.food import Food
from healthqa.domain.health_records import ECG, HealthRecord, in_time_order
from healthqa.domain.labs import LAB_PREFIX
from healthqa.domain.plan import Goal, Target
from healthqa.domain.profile import Profile
from healthqa.domain.sources import Source
from healthqa.domain.training import Workout
from healthqa.domain.window import Window
from healthqa.reconcile.target_history import target_history
from healthqa.store.sql import bulk_query
from ingest.batch import EARLIEST_DAY, Batch, Bucket

Item = TypeVar("Item")

ALL_DAYS = Window(date.min, date.max)


class Row(NamedTuple, Generic[Item]):
    source: Source
    day: date
    finished: bool
    items: list[Item]


def items_of(rows: Iterable[Row[Item]]) -> list[Item]:
    return [item for row in rows for item in row.items]


@dataclass(frozen=True)
class Stream(Generic[Item]):
    name: str
    shape: type[list[Item]]

    def items(self) -> list[Item]:
        return items_of(self.rows(ALL_DAYS))

    def rows(self, days: Window | frozenset[date]) -> list[Row[Item]]:
        decode = msgspec.json.Decoder(self.shape).decode
        among, given = (
            ("BETWEEN %s AND %s", (days.start, days.end))
            if isinstance(days, Window)
            else ("= ANY(%s)", (sorted(days),))
        )
        return [
            Row(Source(source), day, finished, decode(items))
            for source, day, finished, items in bulk_query(
                "SELECT source, day, finished, items FROM day_records"
                f" WHERE stream = %s AND believed AND day {among} ORDER BY day, source, part",
                self.name,
                *given,
            )
        ]


class _Targets(Stream[Target]):
    def items(self) -> list[Target]:
        return target_history([*super().items(), *LISTED_TARGETS.items()])


# The "@" keeps these apart from the names of metrics.
WORKOUTS = Stream("@workouts", list[Workout])
ROUTES = Stream("@routes", list[Route])
RECORDS, BUCKETS, SENT_BUCKETS = "@records/", "@buckets/", "@sent/"  # Before a name.
FOODS = Stream("@foods", list[Food])
TARGETS = _Targets("@targets", list[Target])
# Apart, so that a Quick Export's days never replace or retract the program's updates.
LISTED_TARGETS = Stream("@listed_targets", list[Target])
GOALS = Stream("@goals", list[Goal])
# It has no date, so every import files it under one day, where the latest export wins.
PROFILE = Stream("@profile", list[Profile])


def buckets(name: str) -> Stream[Bucket]:
    return Stream(BUCKETS + name, list[Bucket])


def health_records(days: Window) -> list[Row[HealthRecord]]:
    """Each name is a stream of its own, so that a file of symptoms says nothing about doses."""
    rows = bulk_query(
        "SELECT source, day, finished, items FROM day_records"
        " WHERE stream ^@ %s AND believed AND day BETWEEN %s AND %s"
        " ORDER BY day, stream, source, part",
        RECORDS,
        days.start,
        days.end,
    )
    decode = msgspec.json.Decoder(list[HealthRecord]).decode
    return [Row(Source(source), day, over, decode(items)) for source, day, over, items in rows]


def is_record(stream: str) -> bool:
    return stream.startswith("@")


def is_from_files(stream: str) -> bool:
    """Whether it comes from the files beside Apple's XML, which a person can leave behind."""
    return stream in (ROUTES.name, RECORDS + ECG) or stream.startswith(RECORDS + LAB_PREFIX)


def is_timed(stream: str) -> bool:
    """Whether its items are stated one by one, so that a push can add to a day."""
    return stream in (WORKOUTS.name, ROUTES.name) or stream.startswith(RECORDS)


def parts_of(batch: Batch) -> Iterator[tuple[str, date, str, str]]:
    """Each stream, day and part of the day, with its items as JSON."""
    parts: dict[tuple[str, date, str], list[object]] = defaultdict(list)
    for stream, day, part, item in _items_of(batch):
        parts[stream, day, part].append(item)
    for prefix, lists in ((BUCKETS, batch.buckets), (SENT_BUCKETS, batch.sent_buckets)):
        for name, days in lists.items():
            parts |= {(prefix + name, day, ""): [*own] for day, own in days.items()}
    for (stream, day, part), items in parts.items():
        yield stream, day, part, msgspec.json.encode(items).decode()


def _items_of(batch: Batch) -> Iterator[tuple[str, date, str, object]]:
    for workout in batch.workouts:
        yield WORKOUTS.name, workout.day, _minute(workout.start), workout
    for route in batch.routes:
        yield ROUTES.name, route.day, _minute(route.start), route
    for record in in_time_order(batch.records):
        yield RECORDS + record.name, record.day, str(record.at or ""), record
    for food in batch.foods:
        yield FOODS.name, food.day, "", food
    for target in batch.targets:
        yield (LISTED_TARGETS if target.listed else TARGETS).name, target.since, "", target
    for goal in batch.goals:
        yield GOALS.name, goal.since, "", goal
    if batch.profile:
        yield PROFILE.name, EARLIEST_DAY, "", batch.profile


def _minute(start: datetime) -> str:
    """Health Auto Export's CSV leaves out the seconds."""
    return str(int(start.timestamp()) // 60)

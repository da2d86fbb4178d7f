"""The one read path."""

from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache, wraps
from typing import ParamSpec, TypeVar
from uuid import UUID
from weakref import finalize
from zoneinfo import ZoneInfo

from django.db import connection, transaction

from healthqa.domain.categories import CATEGORIES
from healthqa.domain.food import Food
from healthqa.domain.health_records import HealthRecord
from healthqa.domain.history import History
from healthqa.domain.joining_records import with_records
from healthqa.domain.partial import PartialDays
from healthqa.domain.plan import Target
from healthqa.domain.privacy import withholding
from healthqa.domain.profile import Profile
from healthqa.domain.selection import Selection
from healthqa.domain.sources import Source
from healthqa.domain.stored import DailyRows, Stored
from healthqa.domain.tags import with_tags
from healthqa.domain.training import Training, Workout
from healthqa.domain.window import Window
from healthqa.reconcile.training import LoggedLifting, logged_lifting, with_workouts
from healthqa.reconcile.workouts import with_routes
from healthqa.store import day_records, lifting_logs, observations, own_entries, provenance
from healthqa.store.day_records import Row, Stream, items_of
from healthqa.store.loaded_parts import LoadedParts
from healthqa.store.locks import read_lock
from ingest.auto_export.activities import with_known_activities

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_MANY_FOOD_DAYS = 366  # Over more, all foods are loaded and kept, which saves 25 ms each time.


@dataclass(frozen=True)
class Reading:
    history: History
    partial: PartialDays
    stored: Stored
    zone: ZoneInfo
    today: date
    revision: UUID


@contextmanager
def reading(now: datetime) -> Iterator[Reading]:
    """The data as it stands, unchanging until the block ends. Parts load when first asked for."""
    with read_lock() as revision:
        yield _reading(revision, now.astimezone(_zone(revision)).date())


@contextmanager
def shared_reading(now: datetime) -> Iterator[Reading]:
    """For models and MCP clients: without the private topics that the person has not allowed."""
    with reading(now) as whole:
        yield _shared(whole.revision, whole.today)


@contextmanager
def loading_every_metric(data: Reading) -> Iterator[None]:
    """Loads them beside the block, which on ten years saves waiting 0.2 s for the database."""

    def load() -> None:
        # On this thread's own connection. The reading's lock keeps the data the same for both.
        with closing(connection), transaction.atomic():
            data.stored.daily_rows(data.stored.metrics)

    with ThreadPoolExecutor(1) as beside:
        beside.submit(load)  # If it fails, they are loaded when asked for, as usual.
        yield


@lru_cache(maxsize=1)
def _zone(revision: UUID) -> ZoneInfo:
    return own_entries.zone()


@lru_cache(maxsize=1)
def _reading(revision: UUID, today: date) -> Reading:
    zone, loaded = _zone(revision), LoadedParts()
    stored = _with_records(_stored(today, zone, loaded), loaded)
    return _reading_of(with_tags(stored, own_entries.tags()), zone, today, revision)


@lru_cache(maxsize=1)
def _shared(revision: UUID, today: date) -> Reading:
    whole = _reading(revision, today)
    stored = withholding(whole.stored, own_entries.preferences().withheld_topics)
    return _reading_of(stored, whole.zone, today, revision)


def _reading_of(stored: Stored, zone: ZoneInfo, today: date, revision: UUID) -> Reading:
    selection = Selection(stored, today)  # Shared, so that no metric is loaded twice.
    history, partial = History.of(stored, today, selection), PartialDays(stored, today, selection)
    made = Reading(history, partial, stored, zone, today, revision)
    # Otherwise only a full garbage collection would free it, and that holds pages up for 150 ms.
    finalize(made, history.forget).atexit = False
    return made


def _stored(today: date, zone: ZoneInfo, loaded: LoadedParts) -> Stored:
    named = observations.stored_metrics()
    preferences = own_entries.preferences()

    def daily_rows(names: Collection[str]) -> dict[str, DailyRows]:
        rows = loaded.daily_rows([named[name].stream for name in names])
        return {name: rows[named[name].stream] for name in names if named[name].stream in rows}

    def foods(days: Window | frozenset[date]) -> list[Food]:
        if isinstance(days, Window) and days.days > _MANY_FOOD_DAYS:
            first, last = days.start, days.end
            every = _kept_rows(loaded, day_records.FOODS)
            rows = [row for row in every if first <= row.day <= last]
        else:
            rows = day_records.FOODS.rows(days)
        return [food for _, day, over, eaten in rows if over or day >= today for food in eaten]

    reported, exported_at = provenance.reported_and_exported(zone)
    return Stored(
        metrics={name: each.metric for name, each in named.items()},
        daily_rows=_lazy(daily_rows),
        training=lru_cache(_lazy(lambda: _training(loaded))),
        foods=_lazy(foods),
        targets=lru_cache(_lazy(lambda: _targets(loaded))),
        goals=[*day_records.GOALS.items(), *own_entries.goals().values()],
        notes=list(own_entries.notes().values()),
        food_rulings=own_entries.food_rulings(),
        reported=reported,
        exported_at=exported_at,
        units=preferences.units,
        zone=zone,
        height_cm=preferences.height_cm,
        diet_advice_off=preferences.diet_advice_off,
        session_measures=loaded.memory("session measures"),
        profile=_profile(preferences.profile),
    )


def _with_records(stored: Stored, loaded: LoadedParts) -> Stored:
    typed = list(own_entries.records().values())
    imported = _lazy(lambda: items_of(loaded.rows(day_records.health_records, day_records.RECORDS)))

    def kept(join: Callable[[], list[HealthRecord]]) -> list[HealthRecord]:
        return loaded.part(join, day_records.RECORDS, *CATEGORIES, given=typed)

    return with_records(stored, imported, typed, kept)


def _profile(typed: Profile) -> Profile:
    """What the person typed only fills in what their export lacks."""
    exported = day_records.PROFILE.items()
    return exported[-1].completed_by(typed) if exported else typed


def _training(loaded: LoadedParts) -> Training:
    streams = (day_records.WORKOUTS.name, day_records.ROUTES.name)
    names = own_entries.activity_names()
    choices = (own_entries.tier_overrides(), own_entries.lift_choices())
    earlier = loaded.memory("reconciled")

    def lifting() -> LoggedLifting:
        logs = lifting_logs.logs(loaded.memory("lifting parts"))
        return logged_lifting(logs, *choices, earlier)

    def reconciled() -> Training:
        by_source: dict[Source, list[Workout]] = {}
        for row in _kept_rows(loaded, day_records.WORKOUTS):
            by_source.setdefault(row.source, []).extend(row.items)
        routed = with_routes(by_source, items_of(_kept_rows(loaded, day_records.ROUTES)), earlier)
        logged = loaded.part(lifting, lifting_logs.STREAM, given=choices)
        return with_workouts(logged, with_known_activities(routed, names), earlier)

    return loaded.part(reconciled, lifting_logs.STREAM, *streams, given=(names, choices))


def _kept_rows(loaded: LoadedParts, stream: Stream[_Result]) -> list[Row[_Result]]:
    return loaded.rows(stream.rows, stream.name)


def _targets(loaded: LoadedParts) -> list[Target]:
    streams = (day_records.TARGETS.name, day_records.LISTED_TARGETS.name)
    return [*loaded.part(day_records.TARGETS.items, *streams), *own_entries.targets().values()]


def _lazy(load: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    @wraps(load)
    def guarded(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        if not connection.in_atomic_block:
            raise RuntimeError("Data was asked for after its `reading` ended, so it may be mixed.")
        return load(*args, **kwargs)

    return guarded

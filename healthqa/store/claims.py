"""What an import holds, and on which days a missing value means that there was none."""

from dataclasses import dataclass
from datetime import date, datetime

import msgspec
import numpy as np

from healthqa.domain.catalog import CATALOG
from healthqa.domain.metrics import Reduction
from healthqa.domain.series import Mask
from healthqa.domain.sources import Source
from healthqa.store import blood_pressure
from healthqa.store.export_dates import FileDates
from healthqa.store.id_ranges import Ints, Runs, from_runs, to_runs
from healthqa.store.observations import Definition, stream_of
from healthqa.store.statement_rows import Said
from ingest.batch import Batch


class Claims(msgspec.Struct, omit_defaults=True):
    """Stored as JSON. Days are `date.toordinal()` numbers, and 0 stands for none."""

    statements: Runs = []
    streams: dict[str, tuple[int, int]] = {}  # The first and last day of each.
    uncatalogued: dict[str, Definition] = {}
    recorders: dict[str, int] = {}  # The first day of each.
    unfinished_from: dict[str, int] = {}
    total: float = 0  # Of all that adds up. Of two versions of one day's file, the later has more.
    days_without_steps: Runs = []  # In a full export, the days on which its phone lay unused.
    is_only_from_apps: bool = False  # An Apple export with no record of a phone or a watch.
    # As in `Batch`.
    lists_from: int = 0
    lists_through: int = 0
    also_lists: frozenset[str] = frozenset()
    has_unread_files: bool = False
    partial_days: list[int] = []
    owner: dict[str, str] = {}

    def counted_steps(self, days: Ints) -> Mask:
        first, last = self.streams.get("steps", (0, 0))
        counted: Mask = (first <= days) & (days <= last)
        return counted & ~np.isin(days, from_runs(self.days_without_steps))

    def metrics(self) -> set[tuple[str, Definition]]:
        """By stream."""
        known = [CATALOG[stream] for stream in self.streams if stream in CATALOG]
        if blood_pressure.STREAM in self.streams:
            known += [CATALOG[name] for name in blood_pressure.METRICS]
        return {
            *((each.name, Definition(each.name, each.unit, each.reduction)) for each in known),
            *self.uncatalogued.items(),
        }


@dataclass(frozen=True)
class RankedImport:
    id: int
    source: Source
    time_zone: str
    status: str
    rank: tuple[datetime, int, float, str, int]  # The later made, then the fuller, is believed.
    made_on: int
    claims: Claims


def claims_of(batch: Batch, dates: FileDates, said: Said) -> Claims:
    """All but the statements' ids, which the store gives out."""
    sums = [metric for metric in batch.observations if metric.reduction is Reduction.SUM]
    return Claims(
        streams=said.days_by("stream"),
        uncatalogued={
            stream_of(metric): Definition(metric.name, metric.unit, metric.reduction)
            for metric in batch.observations
            if not metric.catalogued
        },
        recorders={name: first for name, (first, _) in said.days_by("recorder").items() if name},
        unfinished_from={
            stream_of(metric): batch.unfinished_from[metric.name].toordinal()
            for metric in batch.observations
            if batch.unfinished_from.get(metric.name, dates.last_day) != dates.last_day
        },
        total=said.total_of(map(stream_of, sums)),
        days_without_steps=_days_without_steps(batch),
        is_only_from_apps=batch.source is Source.APPLE_HEALTH and not _has_own_device(batch),
        lists_from=_number(batch.lists_from or (dates.span.start if dates.span else None)),
        lists_through=_number(batch.lists_through),
        also_lists=frozenset(batch.also_lists),
        has_unread_files=batch.has_unread_files,
        partial_days=sorted(map(_number, batch.partial_days)),
        owner=batch.owner,
    )


def _has_own_device(batch: Batch) -> bool:
    recorders = {each.recorder for each in batch.workouts}
    return bool(batch.lists_from or recorders & {"watch", "phone"})


def _days_without_steps(batch: Batch) -> Runs:
    walked = {day.toordinal() for day in batch.observations.get(CATALOG["steps"], ())}
    days = range(min(walked), _number(batch.lists_through) + 1) if walked else ()
    return to_runs([day for day in days if day not in walked])


def _number(day: date | None) -> int:
    return day.toordinal() if day else 0

"""Loads the part of the store that adding or removing an import can change, and saves it again."""

from collections.abc import Collection, Iterable
from datetime import date
from zoneinfo import ZoneInfo

import msgspec
import numpy as np

from healthqa.domain.sources import Source
from healthqa.domain.window import Window
from healthqa.store import blood_pressure, day_records
from healthqa.store.beliefs import COPIED_BY, Beliefs
from healthqa.store.claims import Claims, RankedImport
from healthqa.store.export_dates import Arrival, ExportDate, FileDates, date_all
from healthqa.store.locks import mark_stale
from healthqa.store.models import Import, ImportStatus, StoredMetric
from healthqa.store.statement_rows import Said
from healthqa.store.statements import Statements
from healthqa.store.stream_changes import StreamChange

_decode_dates = msgspec.json.Decoder(FileDates).decode
_NOWHERE = Window(date.min, date.min)


class Recalculation:
    """The imports as they are, and as they will be with `entering` and without `leaving`.

    `said` is what the entering import says, if that is not stored yet.
    """

    def __init__(
        self, entering: Import | None, leaving: Collection[Import], said: Said | None = None
    ) -> None:
        self._entering, self._leaving = entering, {each.pk for each in leaving}
        entering_ids = {entering.pk} if entering else set()
        if entering:
            entering.save()
        arrivals, held = _arrivals()
        self._before = date_all([a for a in arrivals if a.id not in held | entering_ids])
        left_out = (held - entering_ids) | self._leaving
        self._after = date_all([a for a in arrivals if a.id not in left_out])

        # An import can change when another counts as made, and so which of its days are whole.
        self._redated = {pk for pk, now in self._after.items() if self._before.get(pk, now) != now}
        changing = entering_ids | self._leaving | self._redated
        reaches = {each.id: each.dates.reach for each in arrivals if each.dates.reach}
        days = _around(reaches[pk] for pk in changing if pk in reaches)
        concerned = changing | {pk for pk, reach in reaches.items() if reach.overlap(days)}
        self._records = Import.objects.defer("summary", "lifting", "dates").in_bulk(concerned)
        self._claims = {
            pk: msgspec.json.decode(each.claims, type=Claims) for pk, each in self._records.items()
        }
        self._days = days
        self.table = Statements(self._streams_changed_by(changing), days, said)
        if entering:
            self._records[entering.pk] = entering
            if said and len(said.rows):
                self._claims[entering.pk].statements = self.table.said
            self._date(entering)

    def _date(self, record: Import) -> None:
        for column, value in _columns(self._after[record.pk]).items():
            setattr(record, column, value)

    def _streams_changed_by(self, ids: Iterable[int]) -> set[str]:
        streams: set[str] = set()
        for pk in ids:
            claims = self._claims[pk]
            streams |= {*claims.streams, *claims.also_lists}
            if claims.lists_through and self._records[pk].source in COPIED_BY:
                metrics = StoredMetric.objects.values_list("stream", flat=True)
                said = {name for each in self._claims.values() for name in each.streams}
                records = {name for name in said if name.startswith(day_records.RECORDS)}
                streams |= {day_records.WORKOUTS.name, *metrics, *records}
        return streams

    @property
    def file(self) -> RankedImport:
        assert self._entering
        return self._ranked(self._entering.pk, self._after[self._entering.pk])

    def restate(self, claims: Claims) -> None:
        self._claims[self.file.id] = claims

    def unfinished_day(self) -> date | None:
        """The day on which the entering import was made, if it has values for it."""
        table, file = self.table, self.file
        slots = table.slot[table.rows_of(file.claims.statements)]
        has_values = (table.day[slots[~table.is_record[slots]]] == file.made_on).any()
        return date.fromordinal(file.made_on) if has_values else None

    def beliefs_before(self) -> Beliefs:
        return Beliefs(self.table, self._imports(self._before))

    def beliefs_after(self, before: Beliefs | None = None) -> Beliefs:
        return Beliefs(self.table, self._imports(self._after), before)

    def _imports(self, datings: dict[int, ExportDate]) -> list[RankedImport]:
        return [self._ranked(pk, datings[pk]) for pk in self._records if pk in datings]

    def _ranked(self, pk: int, dating: ExportDate) -> RankedImport:
        record, claims = self._records[pk], self._claims[pk]
        rank = (dating.made_at, record.size, claims.total, record.digest, pk)
        made_on = dating.made_on.toordinal()
        source = Source(record.source)
        return RankedImport(pk, source, record.time_zone, record.status, rank, made_on, claims)

    def save(
        self, beliefs: Beliefs, is_held: bool = False, forgets: bool = True
    ) -> set[StreamChange]:
        """Returns the streams whose data changed. The caller saves the entering import."""
        if entering := self._entering:
            claims = self._claims[entering.pk]
            entering.claims = msgspec.json.encode(claims).decode()
            entering.owner = msgspec.json.encode(claims.owner).decode() if claims.owner else ""
        for pk in () if is_held else self._redated:
            Import.objects.filter(pk=pk).update(**_columns(self._after[pk]))
        still_said = np.zeros(len(self.table.ids), bool)
        for pk in self._claims.keys() - (self._leaving if forgets else set()):
            still_said[self.table.rows_of(self._claims[pk].statements)] = True
        changed = self.table.save(still_said, *beliefs.by_row())
        if since := dict(changed).get(blood_pressure.STREAM):
            blood_pressure.copy_days(Window(since, self._days.end))
            changed |= {StreamChange(each, since) for each in blood_pressure.METRICS}
        if changed:
            mark_stale()
        return changed


def _arrivals() -> tuple[list[Arrival], set[int]]:
    """Every import in order of arrival, and the ids of those that are held."""
    columns = ("pk", "source", "time_zone", "arrived_at", "dates", "status")
    rows = list(Import.objects.order_by("sequence", "pk").values_list(*columns))
    arrivals = [
        Arrival(pk, source, ZoneInfo(zone), at, _decode_dates(dates))
        for pk, source, zone, at, dates, _ in rows
    ]
    return arrivals, {row[0] for row in rows if row[-1] == ImportStatus.HELD}


def _around(windows: Iterable[Window]) -> Window:
    edges = [day for each in windows for day in (each.start, each.end)]
    return Window(min(edges), max(edges)) if edges else _NOWHERE


def _columns(dating: ExportDate) -> dict[str, object]:
    first, last = (dating.reported.start, dating.reported.end) if dating.reported else (None, None)
    return {"made_at": dating.made_at, "first_day": first, "last_day": last}

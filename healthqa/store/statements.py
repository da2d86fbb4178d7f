"""Everything that any import has said, each thing once however many imports repeat it.

A statement gives one stream's content on one day, from one source. A metric's content is a daily
value, kept in `observations`. Any other stream's is a JSON list, kept in `day_records`.
"""

from collections.abc import Callable, Collection
from datetime import date
from typing import Any

import msgspec
import numpy as np

from healthqa.domain.series import Mask
from healthqa.domain.sources import Source
from healthqa.domain.window import Window
from healthqa.store import day_records, statement_rows
from healthqa.store.failures import require_room
from healthqa.store.id_ranges import Ints, Runs, positions_in, to_runs
from healthqa.store.locks import block_readers_until_commit
from healthqa.store.sql import bulk_query, query
from healthqa.store.statement_rows import HEAD, STREAM_COLUMNS, Said, Texts, joined, numbered
from healthqa.store.stream_changes import StreamChange

SOURCE_NUMBERS: dict[str, int] = {source: number for number, source in enumerate(Source)}
_DAYS = date.max.toordinal() + 1


class Statements:
    """The stored statements about some streams and days, with those of a new import, as columns.

    Statements compete for a slot: a stream, a day and a part.
    Streams and recorders are numbered, and recorder 0 is the unknown one.
    """

    def __init__(self, streams: Collection[str], days: Window, said: Said | None = None) -> None:
        said = said or Said.nothing()
        self._days, self._texts = days, Texts(said.texts)
        self._stored, stored_rows = statement_rows.load(streams, days, self._texts)
        places = statement_rows.places_in(stored_rows, said.rows)
        new = np.flatnonzero(places < 0)
        # By day, so that the half-finished days that the next export drops leave one hole in its
        # runs of ids, and not one for each metric.
        new = new[said.rows["day"][new].argsort(kind="stable")]
        stored_ids, new_ids = self._stored["id"].astype(np.int64), _next_id() + np.arange(len(new))
        self.said = to_runs(np.append(np.sort(stored_ids[places[places >= 0]]), new_ids))
        self._rows = joined([stored_rows, said.rows.take(new)])
        self.ids: Ints = np.append(stored_ids, new_ids)
        self._by_id = self.ids.argsort()
        self._ascending_ids = self.ids[self._by_id]
        self._make_columns()

    def _make_columns(self) -> None:
        rows, texts = self._rows, self._texts
        self.streams, stream = numbered(rows["stream"], texts)
        sources, source = numbered(rows["source"], texts)
        self.source: Ints = np.array([SOURCE_NUMBERS[each] for each in sources], np.int64)[source]
        self.recorders, recorder = numbered(np.insert(rows["recorder"], 0, texts[""]), texts)
        self.recorder = recorder[1:]
        self.value = rows["value"].copy()  # NaN for a record, and where 0.1 stored a removal.
        is_record = self.by_stream(day_records.is_record)[stream]
        self.is_removal: Mask = np.where(
            is_record, rows["items"] == texts[None], np.isnan(self.value)
        )

        parts, part = numbered(rows["part"], texts)
        stream_day = stream * _DAYS + rows["day"]
        slots, self.slot = np.unique(stream_day * len(parts) + part, return_inverse=True)
        # These are by slot.
        self.stream_day = slots // max(len(parts), 1)
        self.stream, self.day = np.divmod(self.stream_day, _DAYS)
        self.is_record: Mask = self.by_stream(day_records.is_record)[self.stream]
        self._by_number = texts.by_number()

    def by_stream(
        self, describe: Callable[[str], object], kind: type = bool
    ) -> np.ndarray[Any, Any]:
        """An array with the function's result for each stream's name, to index with numbers."""
        return np.array([describe(name) for name in self.streams], kind)

    def items_in(self, row: int) -> int | None:
        """A record's items, or the samples that a value is made of where the source says."""
        if self.is_record[self.slot[row]]:
            return len(msgspec.json.decode(self.record_in(row)[2]))
        samples = self._rows["samples"][row]
        return None if np.isnan(samples) else int(samples)

    def record_in(self, row: int) -> tuple[str, date, str]:
        """Its stream, its day and its items as JSON."""
        stream, day, items = self._rows[["stream", "day", "items"]][row]
        return self._by_number[stream], date.fromordinal(day), self._by_number[items] or "[]"

    def rows_of(self, ids: Runs) -> Ints:
        return self._by_id[positions_in(self._ascending_ids, ids)]

    def save(self, kept: Mask, believed: Mask, finished: Mask) -> set[StreamChange]:
        """Writes what differs from the stored rows. Returns the streams whose data changed."""
        count = len(self._stored)
        was_believed, was_finished = np.zeros((2, len(self.ids)), bool)
        was_believed[:count], was_finished[:count] = (
            self._stored["believed"],
            self._stored["finished"],
        )
        # A replaced value stays marked as finished, by which revisions are found.
        finished = np.where(believed, finished, was_finished)
        changed = (believed != was_believed) | (finished != was_finished)
        is_stored = np.arange(len(self.ids)) < count
        if not is_stored.all():
            require_room(int((changed | ~is_stored).sum()))
        is_record = self.is_record[self.slot]
        for table, own in (("observations", ~is_record), ("day_records", is_record)):
            self._change(table, "DELETE FROM {table}", own & is_stored & ~kept)
            for flags in ((False, False), (False, True), (True, False), (True, True)):
                rows = own & is_stored & kept & changed
                rows &= (believed == flags[0]) & (finished == flags[1])
                update = "UPDATE {table} SET believed = %s, finished = %s"
                self._change(table, update, rows, *flags)
            self._insert(table, own & ~is_stored & kept, believed, finished)
        if not is_stored.all():
            block_readers_until_commit()  # First, or it could deadlock with a change of settings.
            query("UPDATE state SET next_statement_id = %s", int(self.ids[-1]) + 1)
        return self._changes(self.slot[changed])

    def _changes(self, slots: Ints) -> set[StreamChange]:
        never = date.max.toordinal()
        firsts = np.full(len(self.streams), never)
        np.minimum.at(firsts, self.stream[slots], self.day[slots])
        return {
            StreamChange(name, date.fromordinal(firsts[number]))
            for name, number in self.streams.items()
            if firsts[number] != never
        }

    def _change(self, table: str, command: str, chosen: Mask, *values: bool) -> None:
        if not chosen.any():
            return
        column, names = STREAM_COLUMNS[table], list(self.streams)
        bulk_query(
            command.format(table=table) + f" WHERE {column} = ANY(%s) AND day BETWEEN %s AND %s"
            " AND id IN (SELECT unnest(%s::int8[]))",
            *values,
            [names[number] for number in set(self.stream[self.slot[chosen]].tolist())],
            self._days.start,
            self._days.end,
            self.ids[chosen].tolist(),
        )

    def _insert(self, table: str, chosen: Mask, believed: Mask, finished: Mask) -> None:
        if not chosen.any():
            return
        rows = np.flatnonzero(chosen)
        # In the index's order, which is faster to add to. A stream is also read faster together.
        slots, places = self.slot[rows], self.by_stream(str, str).argsort().argsort()
        rows = rows[np.lexsort((slots, places[self.stream[slots]]))]
        heads = np.rec.fromarrays([self.ids[rows], believed[rows], finished[rows]], HEAD)
        statement_rows.insert(table, heads, self._rows.take(rows), self._texts)


def _next_id() -> int:
    [(first_free,)] = query("SELECT next_statement_id FROM state")
    return int(first_free)

"""Everything that any import has said, each thing once however many imports repeat it.

A statement gives one stream's content on one day, from one source. A metric's content is a daily
value, kept in `observations`. Any other stream's is a JSON list, kept in `day_records`.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date
from operator import itemgetter
from sys import intern
from typing import Any

import msgspec
import numpy as np

from healthqa.domain.series import Mask
from healthqa.domain.sources import Source
from healthqa.domain.window import Window
from healthqa.store import day_records
from healthqa.store.failures import require_room
from healthqa.store.id_ranges import Ints, Runs, positions_in, to_runs
from healthqa.store.observations import DAY_NUMBER, stream_of
from healthqa.store.sql import bulk_query, copy_rows, query, rows_one_by_one
from healthqa.store.stream_changes import StreamChange
from ingest.batch import Batch, Daily

# Stream, source, day number, part of the day, and content: the fields of a `Daily`, or JSON.
# A plain tuple, because ten years have several hundred thousand.
Statement = tuple[str, str, int, str, Any]

SOURCE_NUMBERS: dict[str, int] = {source: number for number, source in enumerate(Source)}
_DAILY = "value, low, high, samples, device, recorder"
_TABLES = {False: ("observations", "metric"), True: ("day_records", "stream")}
_ANALYZE_AFTER_ROWS = 5000


def statements_of(batch: Batch) -> list[Statement]:
    source = batch.source.value
    said: list[Statement] = []
    for metric, days in batch.observations.items():
        stream = stream_of(metric)
        said += [(stream, source, day.toordinal(), "", daily) for day, daily in days.items()]
    return said + [
        (stream, source, day.toordinal(), part, items)
        for stream, day, part, items in day_records.parts_of(batch)
    ]


def days_by_stream(said: Iterable[Statement]) -> dict[str, tuple[int, int]]:
    days: dict[str, list[int]] = {}
    for stream, _, day, _, _ in said:
        days.setdefault(stream, []).append(day)
    return {stream: (min(own), max(own)) for stream, own in days.items()}


class Statements:
    """The stored statements about some streams and days, with those of a new import, as columns.

    Statements compete for a slot: a stream, a day and a part.
    Streams and recorders are numbered, and recorder 0 is the unknown one.
    """

    def __init__(self, streams: Collection[str], days: Window, said: Sequence[Statement]) -> None:
        self._days = days
        ids, flags, self.rows = _load(streams, days)
        self._stored_count = len(ids)
        self._believed, self._finished = np.array(flags, bool).reshape(-1, 2).T
        known = dict(zip(self.rows, ids, strict=True))
        found, new = [], []
        for each in said:
            if (stored_id := known.get(each)) is None:
                new.append(each)
            else:
                found.append(stored_id)
        # By day, so that the half-finished days that the next export drops leave one hole in its
        # runs of ids, and not one for each metric.
        new.sort(key=itemgetter(2))
        first_id = _next_id()
        new_ids = range(first_id, first_id + len(new))
        self.said = to_runs(np.sort([*found, *new_ids]))
        del known
        self.rows += new
        self.ids: Ints = np.array([*ids, *new_ids], np.int64)
        self._by_id = self.ids.argsort()
        self._ascending_ids = self.ids[self._by_id]
        self._make_columns()

    def _make_columns(self) -> None:
        streams, sources, days, parts, contents = (self._column(place) for place in range(5))
        self.streams, stream = _numbered(streams)
        self.source: Ints = np.array([SOURCE_NUMBERS[each] for each in sources], np.int64)
        self.recorders, self.recorder = _numbered(
            [each[5] if isinstance(each, tuple) else "" for each in contents], first=[""]
        )
        # NaN for a record, and where 0.1 stored a removal.
        self.value = np.array([c[0] if isinstance(c, tuple) else None for c in contents], float)
        is_record = self.by_stream(day_records.is_record)[stream]
        self.is_removal: Mask = np.isnan(self.value) & ~is_record
        self.is_removal[is_record] = [contents[row] is None for row in np.flatnonzero(is_record)]

        part_names, part = _numbered(parts)
        day = np.array(days, np.int64)
        stream_day = stream * date.max.toordinal() + day
        _, firsts, self.slot = np.unique(
            stream_day * len(part_names) + part, return_index=True, return_inverse=True
        )
        # These are by slot.
        self.stream, self.day, self.stream_day = stream[firsts], day[firsts], stream_day[firsts]
        self.is_record: Mask = is_record[firsts]

    def _column(self, place: int) -> list[Any]:
        return list(map(itemgetter(place), self.rows))

    def by_stream(
        self, describe: Callable[[str], object], kind: type = bool
    ) -> np.ndarray[Any, Any]:
        """An array with the function's result for each stream's name, to index with numbers."""
        return np.array([describe(name) for name in self.streams], kind)

    def items_in(self, row: int) -> int | None:
        """A record's items, or the samples that a value is made of where the source says."""
        content = self.rows[row][4]
        if isinstance(content, tuple):
            return Daily(*content).samples
        return len(msgspec.json.decode(content or "[]"))

    def rows_of(self, ids: Runs) -> Ints:
        return self._by_id[positions_in(self._ascending_ids, ids)]

    def save(self, kept: Mask, believed: Mask, finished: Mask) -> set[StreamChange]:
        """Writes what differs from the stored rows. Returns the streams whose data changed."""
        count = self._stored_count
        was_believed, was_finished = np.zeros((2, len(self.ids)), bool)
        was_believed[:count], was_finished[:count] = self._believed, self._finished
        # A replaced value stays marked as finished, by which revisions are found.
        finished = np.where(believed, finished, was_finished)
        changed = (believed != was_believed) | (finished != was_finished)
        is_stored = np.arange(len(self.ids)) < count
        if not is_stored.all():
            require_room(int((changed | ~is_stored).sum()))
        for of_records in _TABLES:
            own = self.is_record[self.slot] == of_records
            self._change(of_records, "DELETE FROM {table}", own & is_stored & ~kept)
            for flags in ((False, False), (False, True), (True, False), (True, True)):
                rows = own & is_stored & kept & changed
                rows &= (believed == flags[0]) & (finished == flags[1])
                update = "UPDATE {table} SET believed = %s, finished = %s"
                self._change(of_records, update, rows, *flags)
            self._insert(of_records, own & ~is_stored & kept, believed, finished)
        if not is_stored.all():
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

    def _change(self, of_records: bool, command: str, chosen: Mask, *values: bool) -> None:
        if not chosen.any():
            return
        table, stream = _TABLES[of_records]
        bulk_query(
            command.format(table=table) + f" WHERE {stream} = ANY(%s) AND day BETWEEN %s AND %s"
            " AND id IN (SELECT unnest(%s::int8[]))",
            *values,
            list({self.rows[row][0] for row in np.flatnonzero(chosen)}),
            self._days.start,
            self._days.end,
            self.ids[chosen].tolist(),
        )

    def _insert(self, of_records: bool, chosen: Mask, believed: Mask, finished: Mask) -> None:
        if not chosen.any():
            return
        rows = np.flatnonzero(chosen)
        rows = rows[self.slot[rows].argsort()]  # A stream is read faster when it is kept together.
        table, stream_column = _TABLES[of_records]
        content_columns, types = (
            ("part, items", "text text")
            if of_records
            else (_DAILY, "float8 float8 float8 int8 text text")
        )
        heads = zip(*(each[rows].tolist() for each in (self.ids, believed, finished)), strict=True)
        copy_rows(
            f"{table} (id, believed, finished, {stream_column}, source, day, {content_columns})",
            f"int8 bool bool text text date {types}",
            (
                (*head, stream, source, date.fromordinal(day), *((part, it) if of_records else it))
                for head, (stream, source, day, part, it) in zip(
                    heads, map(self.rows.__getitem__, rows.tolist()), strict=True
                )
            ),
        )
        if len(rows) > _ANALYZE_AFTER_ROWS:  # A command's server stops before it would do this.
            query(f"SET LOCAL default_statistics_target = 10; ANALYZE {table}")


def _load(streams: Collection[str], days: Window) -> tuple[list[int], list[bool], list[Statement]]:
    """Ids, each one's two flags, and statements. Sharing equal strings halves their memory."""
    ids: list[int] = []
    flags: list[bool] = []
    rows: list[Statement] = []
    for of_records, (table, stream_column) in _TABLES.items():
        for row in rows_one_by_one(
            f"SELECT id, believed, finished, {stream_column}, source, {DAY_NUMBER},"
            f" {'part, items' if of_records else _DAILY} FROM {table}"
            f" WHERE {stream_column} = ANY(%s) AND day BETWEEN %s AND %s",
            list(streams),
            days.start,
            days.end,
        ):
            ids.append(row[0])
            flags += row[1:3]
            if of_records:
                rows.append(row[3:])
            else:
                daily = (*row[6:10], intern(row[10]), intern(row[11]))
                rows.append((intern(row[3]), intern(row[4]), row[5], "", daily))
    return ids, flags, rows


def _next_id() -> int:
    [(first_free,)] = query("SELECT next_statement_id FROM state")
    return int(first_free)


def _numbered(keys: Sequence[str], first: Sequence[str] = ()) -> tuple[dict[str, int], Ints]:
    numbers = {key: number for number, key in enumerate(dict.fromkeys([*first, *keys]))}
    return numbers, np.fromiter(map(numbers.__getitem__, keys), np.int64, len(keys))

"""Statements as rows of numbers, made from a batch, loaded and inserted.

Ten years have several hundred thousand, and an object for each would double the time of a write.
"""

from collections.abc import Collection, Iterable, Sequence
from datetime import date
from itertools import count, repeat
from math import fsum
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from healthqa.domain.window import Window
from healthqa.store import day_records
from healthqa.store.id_ranges import Ints
from healthqa.store.observations import DAY_NUMBER, stream_of
from healthqa.store.sql import bulk_query, copy_columns, number_fields, query, text_field
from ingest.batch import Batch, Daily, DailyColumns

_AMOUNTS = ("value", "low", "high", "samples")  # NaN where there is none.
_WORDS = ("stream", "source", "part", "device", "recorder", "items")  # As `Texts` numbers them.
ROW = np.dtype([("day", "i8"), *((n, "f8") for n in _AMOUNTS), *((n, "i4") for n in _WORDS)])
_HEAD_NAMES = ("id", "believed", "finished")
HEAD = np.dtype(list(zip(_HEAD_NAMES, (">i8", "?", "?"), strict=True)))
_PACKED = np.dtype([("head", HEAD), ("day", ">i4"), *((name, ">f8") for name in _AMOUNTS)])

STREAM_COLUMNS = {"observations": "metric", "day_records": "stream"}  # By table.
_COLUMNS = {
    "observations": ("stream", "source", "day", *Daily._fields),
    "day_records": ("stream", "source", "day", "part", "items"),
}
_POSTGRESQL_EPOCH = date(2000, 1, 1).toordinal()  # A date is sent as the days since then.
_ANALYZE_AFTER_ROWS = 5000
_ROWS_AT_ONCE = 1024

Rows = NDArray[np.void]


class Texts(dict[str | None, int]):
    """Gives each text a number when it is first asked for. The empty one is 0."""

    def __missing__(self, text: str | None) -> int:
        number = self[text] = len(self)
        return number

    def numbers(self, texts: Iterable[str | None]) -> Ints:
        return np.fromiter(map(self.__getitem__, texts), np.int64)

    def by_number(self) -> NDArray[Any]:
        return np.array(list(self), object)


class Said(NamedTuple):
    """What one import says."""

    rows: Rows
    texts: Texts

    @classmethod
    def nothing(cls) -> "Said":
        return cls(_blank_rows(0), Texts({"": 0}))

    def days_by(self, column: str) -> dict[str, tuple[int, int]]:
        """The first and last day of each stream, or of each recorder."""
        names, numbers = numbered(self.rows[column], self.texts)
        firsts, lasts = np.full(len(names), date.max.toordinal()), np.zeros(len(names), int)
        np.minimum.at(firsts, numbers, self.rows["day"])
        np.maximum.at(lasts, numbers, self.rows["day"])
        return dict(zip(names, zip(firsts.tolist(), lasts.tolist(), strict=True), strict=True))

    def total_of(self, streams: Iterable[str]) -> float:
        is_counted = np.isin(self.rows["stream"], self.texts.numbers(streams))
        return fsum(self.rows["value"][is_counted].tolist())


def statements_of(batch: Batch) -> Said:
    none, texts = Said.nothing()
    parts = [none]
    for metric, days in batch.observations.items():
        rows, columns = _blank_rows(len(days)), DailyColumns.of(days)
        rows["stream"], rows["day"] = texts[stream_of(metric)], columns.days
        for name in Daily._fields:
            column = getattr(columns, name)
            # Adding 0 turns -0 into 0, since rows are compared by their bytes.
            rows[name] = column + 0 if name in _AMOUNTS else texts.numbers(column.tolist())
        parts.append(rows)
    source = batch.source.value
    records = [
        (stream, source, day.toordinal(), part, items)
        for stream, day, part, items in day_records.parts_of(batch)
    ]
    rows = joined([*parts, _record_rows(records, texts)])
    rows["source"] = texts[source]
    return Said(rows, texts)


def load(streams: Collection[str], days: Window, texts: Texts) -> tuple[Rows, Rows]:
    """The stored statements' heads and rows. Values come packed, as in `daily_rows`."""
    chosen = (list(streams), days.start, days.end)
    amounts = " || ".join(f"float8send(coalesce({name}::float8, 'NaN') + 0)" for name in _AMOUNTS)
    heads, parts = [], []
    for *words, packed in bulk_query(
        "SELECT metric, source, device, recorder, string_agg(int8send(id) || boolsend(believed)"
        f" || boolsend(finished) || int4send({DAY_NUMBER}) || {amounts}, '') FROM observations"
        " WHERE metric = ANY(%s) AND day BETWEEN %s AND %s GROUP BY 1, 2, 3, 4",
        *chosen,
    ):
        found = np.frombuffer(packed, _PACKED)
        rows = _blank_rows(len(found))
        rows["stream"], rows["source"], rows["device"], rows["recorder"] = texts.numbers(words)
        for name in ("day", *_AMOUNTS):
            rows[name] = found[name]
        heads.append(found["head"])
        parts.append(rows)
    records = bulk_query(
        f"SELECT id, believed, finished, stream, source, {DAY_NUMBER}, part, items FROM day_records"
        " WHERE stream = ANY(%s) AND day BETWEEN %s AND %s",
        *chosen,
    )
    heads.append(np.array([each[:3] for each in records], HEAD))
    parts.append(_record_rows([each[3:] for each in records], texts))
    return joined(heads), joined(parts)


def insert(table: str, heads: Rows, rows: Rows, texts: Texts) -> None:
    names = _COLUMNS[table]
    words = np.array(list(map(text_field, texts)), object)

    def fields(name: str, column: NDArray[Any]) -> NDArray[Any]:
        if name in _WORDS:
            return words.take(column)
        if name == "day":
            return number_fields(column - _POSTGRESQL_EPOCH, ">i4")
        return number_fields(column, ">i8" if name == "samples" else ">f8")

    def columns(first: int) -> list[NDArray[Any]]:
        some = slice(first, first + _ROWS_AT_ONCE)
        own = [number_fields(heads[name][some], HEAD[name]) for name in _HEAD_NAMES]
        return own + [fields(name, rows[name][some]) for name in names]

    listed = ", ".join([*_HEAD_NAMES, STREAM_COLUMNS[table], *names[1:]])
    # A few at a time, so that the server stores some while the next are made.
    copy_columns(f"{table} ({listed})", map(columns, range(0, len(rows), _ROWS_AT_ONCE)))
    if len(rows) > _ANALYZE_AFTER_ROWS:  # A command's server stops before it would do this.
        searched = f"{STREAM_COLUMNS[table]}, day, id, believed"
        query(f"SET LOCAL default_statistics_target = 10; ANALYZE {table} ({searched})")


def places_in(known: Rows, rows: Rows) -> Ints:
    """Where each row is among the known ones, or -1."""
    if not len(known):
        return np.full(len(rows), -1)
    places = dict(zip(_as_bytes(known).tolist(), count()))
    return np.fromiter(map(places.get, _as_bytes(rows).tolist(), repeat(-1)), np.int64)


def numbered(column: NDArray[Any], texts: Texts) -> tuple[dict[str, int], Ints]:
    """Numbers the texts of one column on their own, in the order in which they first come."""
    firsts = np.full(len(texts), len(column))
    np.minimum.at(firsts, column, np.arange(len(column)))
    used = firsts.argsort()[: np.count_nonzero(firsts < len(column))]
    numbers = np.zeros(len(texts), np.int64)
    numbers[used] = np.arange(len(used))
    return dict(zip(texts.by_number()[used].tolist(), count())), numbers[column]


def joined(parts: Sequence[Rows]) -> Rows:
    return np.concatenate(list(map(_as_bytes, parts))).view(parts[0].dtype)


def _as_bytes(rows: Rows) -> Rows:
    """Rows are copied several times faster whole than field by field."""
    return rows.view(f"V{rows.itemsize}")


def _blank_rows(length: int) -> Rows:
    rows = np.zeros(length, ROW)
    for name in _AMOUNTS:
        rows[name] = np.nan
    return rows


def _record_rows(records: Sequence[tuple[Any, ...]], texts: Texts) -> Rows:
    rows = _blank_rows(len(records))
    for place, name in enumerate(_COLUMNS["day_records"]):
        column = list(map(itemgetter(place), records))
        rows[name] = texts.numbers(column) if name in _WORDS else column
    return rows

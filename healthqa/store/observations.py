"""Reads daily values, and keeps the list of metrics that have any."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from healthqa.domain.catalog import CATALOG
from healthqa.domain.metrics import Metric, Reduction
from healthqa.domain.stored import DailyRows
from healthqa.store import engine
from healthqa.store.models import StoredMetric
from healthqa.store.sql import bulk_query

DAY_NUMBER = "day - DATE '0001-01-01' + 1"

_PRESSURES = frozenset({"systolic", "diastolic"})
_PACKED = np.dtype(
    [("day", ">i4"), ("value", ">f8"), ("low", ">f8"), ("high", ">f8"), ("finished", "?")]
)


class Definition(NamedTuple):
    """What a stream's name stands for."""

    name: str
    unit: str
    reduction: Reduction


class Named(NamedTuple):
    metric: Metric
    stream: str


def stream_of(metric: Metric) -> str:
    """Unknown metrics that share a name but not a unit must never be mixed."""
    return metric.name if metric.catalogued else f"{metric.name} ({metric.unit})"


def register(metrics: Collection[tuple[str, Definition]]) -> None:
    known = set(StoredMetric.objects.values_list("stream", "reduction"))
    StoredMetric.objects.bulk_create(
        StoredMetric(stream=stream, **definition._asdict())
        for stream, definition in metrics
        if (stream, definition.reduction) not in known
    )


def unregister_all_but(metrics: Collection[tuple[str, Definition]]) -> None:
    wanted = {(stream, definition.reduction) for stream, definition in metrics}
    rows = StoredMetric.objects.values_list("pk", "stream", "reduction")
    StoredMetric.objects.filter(pk__in=[row[0] for row in rows if row[1:] not in wanted]).delete()


def stored_metrics() -> dict[str, Named]:
    # Where two files disagree on whether a metric adds up, it does not.
    rows = StoredMetric.objects.order_by("stream", "reduction").distinct("stream")
    namesakes = Counter([*CATALOG, *(row.name for row in rows)])
    named = {}
    for row in rows:
        name = row.name if namesakes[row.name] == 1 else row.stream
        metric = CATALOG.get(row.stream) or Metric.uncatalogued(
            name, row.unit, Reduction(row.reduction)
        )
        named[metric.name] = Named(metric, row.stream)
    return named


def daily_rows(streams: Collection[str], since: date = date.min) -> dict[str, DailyRows]:
    """Each metric, source and device comes as one row, with its days packed into a byte string.

    PostgreSQL's `...send` functions give a value's big-endian bytes. Joined in the order of
    `_PACKED`, they are an array that numpy reads in place, ten times faster than the driver makes
    a Python object for each value.
    """
    pressures = _PRESSURES.intersection(streams)
    if pressures and (others := {*streams} - pressures):  # Their query is slower for every row.
        return daily_rows(pressures, since) | daily_rows(others, since)
    parts = defaultdict(list)
    for stream, source, device, packed in bulk_query(
        f"SELECT metric, source, device, string_agg(int4send({DAY_NUMBER}) || float8send(value)"
        " || float8send(coalesce(low, 'NaN')) || float8send(coalesce(high, 'NaN'))"
        " || boolsend(finished), '')"
        f" FROM {_days_of(streams)} WHERE metric = ANY(%s) AND day >= %s GROUP BY 1, 2, 3",
        list(streams),
        since,
    ):
        parts[stream].append((source, device, packed))
    return {stream: _by_day(each) for stream, each in parts.items()}


def _by_day(parts: Sequence[tuple[str, str, bytes]]) -> DailyRows:
    sources, devices, packed = zip(*parts, strict=True)
    rows = np.frombuffer(b"".join(packed), _PACKED)
    days = rows["day"].astype(np.int64)
    order = days.argsort(kind="stable")
    part = np.arange(len(parts)).repeat([len(each) // _PACKED.itemsize for each in packed])[order]
    return DailyRows(
        days=days[order],
        sources=np.array(sources, object)[part],
        values=rows["value"].astype(np.float64)[order],
        lows=rows["low"].astype(np.float64)[order],
        highs=rows["high"].astype(np.float64)[order],
        finished=rows["finished"][order],
        devices=np.array(devices, object)[part],
    )


def _days_of(streams: Collection[str]) -> str:
    """Days of blood pressure come from their readings, where a source gave any."""
    values = engine.rows_of(engine.OBSERVATIONS)
    if _PRESSURES.isdisjoint(streams):
        return values
    return f"""(
        WITH from_readings AS (
            SELECT day::date, metric, source, value::float8, low::float8, high::float8, finished
            FROM {engine.rows_of(engine.BLOOD_PRESSURE)}, LATERAL (VALUES
                ('systolic', systolic, systolic_low, systolic_high),
                ('diastolic', diastolic, diastolic_low, diastolic_high)
            ) AS pair(metric, value, low, high)
            WHERE value IS NOT NULL
        )
        SELECT *, '' AS device FROM from_readings
        UNION ALL
        SELECT day, metric, source, value, low, high, finished, device FROM {values}
        WHERE (day, metric, source) NOT IN (SELECT day, metric, source FROM from_readings)
    ) AS days"""

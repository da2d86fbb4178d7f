"""Daily values in and out of `observations` and its aggregate."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from datetime import date
from typing import NamedTuple

import numpy as np

from healthqa.domain.catalog import CATALOG
from healthqa.domain.metrics import Metric, Reduction
from healthqa.domain.sources import Source
from healthqa.domain.stored import DailyRows
from healthqa.domain.window import Window
from healthqa.store.models import Import, StoredMetric
from healthqa.store.sql import bulk_query, copy_rows

DAY_NUMBER = "day - DATE '0001-01-01' + 1"

_SAID = "value, low, high, samples, device, finished"
Said = tuple[float | None, float | None, float | None, int | None, str, bool]
_RETRACTED: Said = (None, None, None, None, "", True)
_PACKED = np.dtype(
    [("day", ">i4"), ("value", ">f8"), ("low", ">f8"), ("high", ">f8"), ("finished", "?")]
)


class Named(NamedTuple):
    metric: Metric
    stream: str


def stream_of(metric: Metric) -> str:
    """Unknown metrics that share a name but not a unit must never be mixed."""
    return metric.name if metric.catalogued else f"{metric.name} ({metric.unit})"


def register(metrics: Collection[Metric], added_by: Import) -> None:
    known = set(StoredMetric.objects.values_list("stream", "reduction"))
    StoredMetric.objects.bulk_create(
        StoredMetric(
            added_by=added_by,
            stream=stream_of(metric),
            name=metric.name,
            unit=metric.unit,
            reduction=metric.reduction,
        )
        for metric in metrics
        if (stream_of(metric), metric.reduction) not in known
    )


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


def current(source: Source, streams: Collection[str], days: Window) -> dict[str, dict[int, Said]]:
    found: dict[str, dict[int, Said]] = defaultdict(dict)
    for row in bulk_query(
        f"SELECT metric, {DAY_NUMBER}, {_SAID}"
        " FROM observations_daily WHERE source = %s AND metric = ANY(%s)"
        " AND day BETWEEN %s AND %s AND value IS NOT NULL",
        source.value,
        list(streams),
        days.start,
        days.end,
    ):
        found[row[0]][row[1]] = row[2:]
    return found


def append(record: Import, writes: Mapping[str, Mapping[int, Said | None]]) -> None:
    source, import_id = str(record.source), record.pk
    copy_rows(
        f"observations (day, metric, source, import_id, {_SAID})",
        "date text text int8 float8 float8 float8 int8 text bool",
        (
            (date.fromordinal(day), stream, source, import_id, *(said or _RETRACTED))
            for stream, days in writes.items()
            for day, said in days.items()
        ),
    )


def daily_rows(streams: Collection[str]) -> dict[str, DailyRows]:
    """Rows arrive packed as bytes, because a Python object for each would take ten times longer."""
    parts = defaultdict(list)
    for stream, source, device, packed in bulk_query(
        f"SELECT metric, source, device, string_agg(int4send({DAY_NUMBER}) || float8send(value)"
        " || float8send(coalesce(low, 'NaN')) || float8send(coalesce(high, 'NaN'))"
        " || boolsend(finished), '')"
        " FROM observations_daily WHERE metric = ANY(%s) AND value IS NOT NULL GROUP BY 1, 2, 3",
        list(streams),
    ):
        rows = np.frombuffer(packed, _PACKED)
        parts[stream].append(
            DailyRows(
                days=rows["day"].astype(np.int64),
                sources=np.full(len(rows), source),
                values=rows["value"].astype(np.float64),
                lows=rows["low"].astype(np.float64),
                highs=rows["high"].astype(np.float64),
                finished=rows["finished"],
                devices=np.full(len(rows), device),
            )
        )
    return {stream: DailyRows.joined(each) for stream, each in parts.items()}

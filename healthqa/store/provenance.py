"""Where the stored data came from. Call these inside a `reading`."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import lru_cache
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import QuerySet

from healthqa.domain.lifting_log import LogFormat
from healthqa.domain.metrics import Group, Metric
from healthqa.domain.sources import DATED_BY_ZONE, Source
from healthqa.domain.window import Window
from healthqa.store import engine, observations
from healthqa.store.models import Import, ImportStatus, StoredMetric
from healthqa.store.sql import query
from healthqa.store.summary import Summary

ROUNDING_SHARE = 0.01  # Two kinds of export round the same day differently.
# MacroFactor has these even for days on which nothing was logged.
_FILLED_IN = ("macrofactor_trend", "expenditure", "steps")


@dataclass(frozen=True)
class Imported:
    id: int
    arrived_at: datetime
    summary: Summary


@dataclass(frozen=True)
class Revision:
    day: date
    metric: Metric
    source: Source
    before: float
    after: float | None  # None when it was deleted.


def imports(count: int | None, before: int | None = None) -> list[Imported]:
    """The accepted ones, the latest first."""
    return _listed(Import.accepted.filter(**({"pk__lt": before} if before else {})), count)


def held() -> list[Imported]:
    """The files that wait for the person's choice, the latest first."""
    return _listed(Import.objects.filter(status=ImportStatus.HELD))


def import_numbered(import_id: int) -> Imported | None:
    return next(iter(_listed(Import.objects.filter(pk=import_id))), None)


def _listed(rows: QuerySet[Import], count: int | None = None) -> list[Imported]:
    latest = rows.order_by("-pk").values_list("pk", "arrived_at", "summary")[:count]
    return [Imported(pk, arrived_at, Summary.from_json(text)) for pk, arrived_at, text in latest]


def reported_and_exported(
    zone: ZoneInfo,
) -> tuple[dict[Source, list[Window]], dict[Source, datetime]]:
    """For each source, the days that its imports cover, and when the latest was made."""
    reported: dict[Source, list[Window]] = {}
    exported: dict[Source, datetime] = {}
    for source, log_format, first, last, made_at in query(
        'SELECT source, substring(left(lifting, 80) FROM \'"format": ?"([^"]+)\'),'
        " first_day, last_day, max(made_at) FROM imports WHERE status != %s"
        " GROUP BY 1, 2, 3, 4 ORDER BY first_day",
        ImportStatus.HELD.value,
    ):
        # One MacroFactor workbook can hold the log of its workout app too.
        for each in {
            Source(source),
            LogFormat(log_format).source if log_format else Source(source),
        }:
            exported[each] = max(made_at, exported.get(each, made_at)).astimezone(zone)
            if first:
                _extend(reported.setdefault(each, []), Window(first, last))
    return reported, dict(sorted(exported.items()))


def _extend(windows: list[Window], later: Window) -> None:
    if windows and later.start <= windows[-1].end + timedelta(1):
        earlier = windows.pop()
        later = Window(earlier.start, max(later.end, earlier.end))
    windows.append(later)


def in_another_zone(zone: ZoneInfo) -> list[Source]:
    """Sources whose latest export was cut into days by another time zone."""
    latest = Import.accepted.filter(source__in=DATED_BY_ZONE).distinct("source")
    rows = latest.order_by("source", "-made_at", "-pk").values_list("source", "time_zone")
    return [Source(source) for source, used in rows if used != zone.key]


@lru_cache(maxsize=1)
def days_with_values(revision: UUID, days: Window) -> dict[Source, dict[date, bool]]:
    """Whether each source's day was over when it was exported."""
    found: dict[Source, dict[date, bool]] = defaultdict(dict)
    for source, day, finished in query(
        f"SELECT source, day, bool_and(finished) FROM {engine.rows_of(engine.OBSERVATIONS)}"
        # Naming the metrics lets it use their index.
        " WHERE metric = ANY(%s) AND day BETWEEN %s AND %s"
        " AND NOT (source = %s AND metric = ANY(%s)) GROUP BY 1, 2",
        list(StoredMetric.objects.values_list("stream", flat=True)),
        days.start,
        days.end,
        Source.MACROFACTOR.value,
        list(_FILLED_IN),
    ):
        found[Source(source)][day] = finished
    return dict(found)


@lru_cache(maxsize=1)
def revisions(revision: UUID, days: Window, count: int) -> list[Revision]:
    """Whole days to which a later export gave another value, the latest first."""
    metrics = {
        named.stream: named.metric
        for named in observations.stored_metrics().values()
        if named.metric.group is not Group.FLAG
    }
    rows = query(
        """
        SELECT day, metric, source, old.value, new.value
        FROM (
            SELECT DISTINCT ON (day, metric, source) day, metric, source, value FROM observations
            WHERE finished AND NOT believed AND value IS NOT NULL
                AND day BETWEEN %s AND %s AND metric = ANY(%s)
            ORDER BY day, metric, source, id DESC
        ) old LEFT JOIN (
            SELECT day, metric, source, value FROM observations
            WHERE believed AND day BETWEEN %s AND %s
        ) new USING (day, metric, source)
        WHERE new.value IS NULL OR abs(new.value - old.value) > %s * abs(old.value)
        ORDER BY day DESC, metric LIMIT %s
        """,
        days.start,
        days.end,
        list(metrics),
        days.start,
        days.end,
        ROUNDING_SHARE,
        count,
    )
    return [
        Revision(day, metrics[stream], Source(source), before, after)
        for day, stream, source, before, after in rows
    ]

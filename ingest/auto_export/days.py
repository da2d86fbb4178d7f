"""A file or a push, reduced to days. A file is a push with nothing before it."""

from collections.abc import Sequence
from datetime import datetime, time

from healthqa.domain.metrics import Metric
from healthqa.domain.sources import Source
from ingest.auto_export.buckets import ByDay, StoredBuckets, daily_value, replaced
from ingest.auto_export.csv_payload import csv_payload
from ingest.auto_export.grouping import refuse_longer_than_days
from ingest.auto_export.json_payload import json_payload
from ingest.auto_export.names import SLEEP, name_key
from ingest.auto_export.payload import Points, Stamps
from ingest.auto_export.points import tracks_in
from ingest.auto_export.sleep_stages import add_stages, is_stage
from ingest.auto_export.sleep_summaries import add_summaries
from ingest.auto_export.workouts import add_workouts
from ingest.batch import Batch
from ingest.export_file import ExportFile


def read_days(file: ExportFile, stored: StoredBuckets) -> Batch | None:
    payload = csv_payload(file) if file.json is None else json_payload(file)
    if payload is None:
        return None
    batch = Batch(Source.AUTO_EXPORT, f"Health Auto Export {payload.format}")
    batch.skipped.update(payload.skipped)
    batch.counts["metrics"] = len(payload.metrics)
    batch.counts["points"] = sum(len(entry.records) for entry in payload.metrics)
    stamps = Stamps(file.zone)
    _add_metrics(batch, [e for e in payload.metrics if name_key(e.name) != SLEEP], stamps, stored)
    _add_sleep(batch, [e for e in payload.metrics if name_key(e.name) == SLEEP], stamps, stored)
    add_workouts(batch, payload.workouts, stamps)
    batch.tidy_counts()
    return batch


def _add_metrics(
    batch: Batch, entries: Sequence[Points], stamps: Stamps, stored: StoredBuckets
) -> None:
    refuse_longer_than_days(entries, stamps)
    tracks = list(tracks_in(entries, stamps, batch.skipped))
    lists: dict[Metric, ByDay] = {}
    for track in tracks:
        sent, known = track.buckets(stamps, tracks), lists.setdefault(track.metric, {})
        known |= replaced({**stored(track.metric.name, {min(sent), max(sent)}), **known}, sent)
    for metric, by_day in lists.items():
        batch.buckets[metric.name] = by_day
        values = {
            day: daily_value(
                metric, buckets, datetime.combine(day, time(), stamps.zone).timestamp()
            )
            for day, buckets in by_day.items()
        }
        batch.observe_all(metric, values)


def _add_sleep(
    batch: Batch, entries: Sequence[Points], stamps: Stamps, stored: StoredBuckets
) -> None:
    for entry in entries:
        add_summaries(batch, [r for r in entry.records if not is_stage(r)], entry.unit, stamps)
    add_stages(batch, [r for e in entries for r in e.records if is_stage(r)], stamps, stored)

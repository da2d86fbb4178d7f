"""Every metric but sleep: from points to buckets, and from buckets to days."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta

from healthqa.domain.catalog import CATALOG
from healthqa.domain.metrics import Metric
from ingest.auto_export.buckets import ByDay, StoredBuckets, daily_value, keep_buckets, replaced
from ingest.auto_export.grouping import refuse_longer_than_days
from ingest.auto_export.names import metric_named
from ingest.auto_export.overnight import date_by_waking, values_by_sleep
from ingest.auto_export.part_days import Sent, days_begun_late, without_part_day
from ingest.auto_export.payload import Points, Stamps
from ingest.auto_export.points import MetricPoints, points_by_metric
from ingest.auto_export.sources import recorder_of
from ingest.auto_export.wear import days_without_wear
from ingest.batch import Batch, Daily
from ingest.healthkit.glucose import GLUCOSE
from ingest.healthkit.nights import Slept
from ingest.healthkit.overnight import ONCE_A_NIGHT, SPLIT_BY_SLEEP
from ingest.healthkit.wear import GIVEN_UP_DAYS, needs_wear, observe_worn_days


def add_metrics(
    batch: Batch,
    entries: Sequence[Points],
    sleeps: Sequence[Slept],
    stamps: Stamps,
    stored: StoredBuckets,
    period: str,
) -> None:
    """After sleep is in the batch."""
    refuse_longer_than_days(entries, stamps)
    sent = list(points_by_metric(entries, stamps, batch.skipped))
    if not sent:
        return
    batch.has_molar_glucose = any(each.metric == GLUCOSE and each.scale != 1 for each in sent)
    last_day = max(stamp.day for points in sent for stamp, _, _ in points.points)
    last_day = max([last_day, *map(max, batch.observations.values())])
    for points in sent:
        if points.metric.name in ONCE_A_NIGHT:
            date_by_waking(points, sleeps, batch.skipped)
    new = [(each.metric, each.buckets(stamps, sent)) for each in sent if each.points]
    lists = _merged(batch, without_part_day(new, stored, stamps, period, batch.skipped), stored)
    batch.partial_days = days_begun_late(lists, stored, stamps, period)

    values = _daily_values(lists, sent, stamps)
    pulses = _pulses(entries, lists, stored)
    unworn = days_without_wear(sent, pulses, values.get(CATALOG["active_energy"], {}), last_day)
    for metric, days in values.items():
        observe_worn_days(batch, metric, days, unworn)
        if metric.name in SPLIT_BY_SLEEP and sleeps:
            buckets = {**stored(metric.name, [min(days) - timedelta(1)]), **lists[metric]}
            _observe_parts(batch, values_by_sleep(metric, buckets, sleeps, stamps), days)
    if any(max(days) > last_day for days in values.values()):
        # A reading moved to the day of waking does not show that the day before was over.
        batch.unfinished_from = {metric.name: last_day for metric in batch.observations}


def _merged(batch: Batch, sent: Sent, stored: StoredBuckets) -> dict[Metric, ByDay]:
    """With what earlier pushes sent of the same days. The batch keeps them for the next one."""
    merged: dict[Metric, ByDay] = {}
    alone: dict[Metric, ByDay] = {}
    for metric, by_day in sent:
        known = merged.setdefault(metric, {})
        known |= replaced({**stored(metric.name, {min(by_day), max(by_day)}), **known}, by_day)
        alone.setdefault(metric, {}).update(replaced(alone[metric], by_day))
    for metric, by_day in merged.items():
        keep_buckets(batch, metric.name, by_day, alone[metric])
    return merged


def _observe_parts(
    batch: Batch, parts: Iterable[tuple[Metric, dict[date, Daily]]], whole: Mapping[date, Daily]
) -> None:
    """Only on the days that were sent, and with their recorders."""
    for metric, days in parts:
        for day in sorted(days.keys() & whole.keys()):
            batch.observe(metric, day, days[day]._replace(recorder=whole[day].recorder))


def _daily_values(
    lists: Mapping[Metric, ByDay], sent: Sequence[MetricPoints], stamps: Stamps
) -> dict[Metric, dict[date, Daily]]:
    sources = {each.metric: each.sources for each in sent}
    return {
        metric: {
            day: daily_value(metric, buckets, stamps.midnight(day))._replace(
                recorder=recorder_of(sources[metric].get(day, ()))
            )
            for day, buckets in by_day.items()
        }
        for metric, by_day in lists.items()
    }


def _pulses(
    entries: Sequence[Points], lists: Mapping[Metric, ByDay], stored: StoredBuckets
) -> ByDay:
    """With those pushed before, if a day lacks them: the watch may have been off for days."""
    pulse = CATALOG["heart_rate"]
    pulses = lists.get(pulse, {})
    days = {day for metric, by_day in lists.items() if needs_wear(metric) for day in by_day}
    if days <= pulses.keys() or pulse not in [metric_named(e.name, e.unit) for e in entries]:
        return pulses
    recent = days | {min(days) - timedelta(ago) for ago in range(GIVEN_UP_DAYS)}
    return {**stored(pulse.name, recent), **pulses}

"""Joins health records to the daily metrics: what the person typed, and what 0.1 stored."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import groupby
from operator import attrgetter, call

import numpy as np

from healthqa.domain.catalog import CATALOG
from healthqa.domain.categories import CATEGORIES
from healthqa.domain.health_records import (
    BLOOD_PRESSURE,
    TYPED,
    HealthRecord,
    Topic,
    one_source_a_day,
)
from healthqa.domain.series import Series
from healthqa.domain.sources import Source
from healthqa.domain.stored import DailyRows, Stored

# The record that a metric is made of, and the field that holds its value.
_MADE_OF = {
    "weight": ("weight", "value"),
    "systolic": (BLOOD_PRESSURE, "value"),
    "diastolic": (BLOOD_PRESSURE, "diastolic"),
}


def with_records(
    stored: Stored,
    imported: Callable[[], Sequence[HealthRecord]],
    typed: Sequence[HealthRecord],
    kept: Callable[[Callable[[], list[HealthRecord]]], list[HealthRecord]] = call,
) -> Stored:
    """Adds the records. 0.1 stored categories as metrics; of those only the notices are kept.

    `kept` is given the function that joins them, and may answer from an earlier reading.
    """
    old = stored.metrics.keys() & CATEGORIES.keys()
    notices = {name for name in old if CATEGORIES[name] is Topic.HEART_NOTICE}

    def joined() -> list[HealthRecord]:
        found = [*imported(), *typed]
        known = {(each.name, each.day) for each in found} if notices else set()
        found += [each for each in _counted(stored, notices) if (each.name, each.day) not in known]
        return one_source_a_day(found)

    records = cache(lambda: kept(joined))

    typed_days = {
        metric: days
        for metric, (name, _) in _MADE_OF.items()
        if (days := {each.day for each in typed if each.name == name})
    }

    def daily_rows(names: Collection[str]) -> dict[str, DailyRows]:
        found = dict(stored.daily_rows([name for name in names if name in stored.metrics]))
        for metric in typed_days.keys() & set(names):
            rows = _days_of(metric, [each for each in records() if each.day in typed_days[metric]])
            if others := found.get(metric):
                rows = DailyRows.joined([rows, others.take(~np.isin(others.days, rows.days))])
            found[metric] = rows
        return found

    metrics = {name: metric for name, metric in stored.metrics.items() if name not in old}
    lost = old - notices
    return replace(
        stored,
        metrics=metrics | {name: CATALOG[name] for name in typed_days},
        daily_rows=daily_rows,
        records=records,
        needs_export=frozenset(lost and lost - {each.name for each in records()}),
        typed_since=min((each.day for each in typed), default=None),
    )


def _counted(stored: Stored, names: Collection[str]) -> Iterator[HealthRecord]:
    for name, rows in (stored.daily_rows(names) if names else {}).items():
        for day, source, count in zip(rows.days, rows.sources, rows.values, strict=True):
            notice = HealthRecord(name, CATEGORIES[name], date.fromordinal(day), Source(source))
            yield from [notice] * int(count)


def _days_of(metric: str, records: Sequence[HealthRecord]) -> DailyRows:
    name, field = _MADE_OF[metric]
    by_day = {
        day: [getattr(each, field) for each in own]
        for day, own in groupby((each for each in records if each.name == name), attrgetter("day"))
    }
    means = Series.of({day: sum(values) / len(values) for day, values in by_day.items()})
    return DailyRows.of(means, Source.APPLE_HEALTH)._replace(
        sources=np.full(len(means), TYPED),
        lows=np.array(list(map(min, by_day.values())), float),
        highs=np.array(list(map(max, by_day.values())), float),
    )

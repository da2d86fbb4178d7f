"""Notices data that begins in the middle of its first day, which the app never says."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date, timedelta

import numpy as np

from healthqa.domain.catalog import WATCH_ENERGY
from healthqa.domain.metrics import Metric, Reduction
from ingest.auto_export.buckets import (
    HOUR,
    WHOLE_DAY,
    ByDay,
    StoredBuckets,
    daily_value,
    replaced,
)
from ingest.auto_export.payload import Stamps
from ingest.batch import Bucket
from ingest.export_file import UnreadableFileError
from ingest.healthkit.part_days import DayParts, begins_late

WHOLE_DAY_SHARE = 0.9  # Hours that add up to less of the day's total are not all of its hours.
LEAST_CORRECTED_SHARE = 0.5  # A total that comes again with less is the rest of the day.
LATEST_RISING_S = 11 * HOUR
SMALL_HOURS_END_S = 3 * HOUR

_EVERY_DAY = ("steps", "distance", *WATCH_ENERGY)
_FIX = "set the automation's Date Range to Previous 7 Days"

Sent = Sequence[tuple[Metric, ByDay]]


def without_part_day(
    sent: Sent, stored: StoredBuckets, stamps: Stamps, period: str, skipped: Counter[str]
) -> Sent:
    """Leaves out a first day that would lower a stored one, or refuses a push of nothing else.

    It cannot be added instead: nothing says where the earlier total ended or this one begins.
    `period` is the automation's Date Range, if the push names it.
    """
    since_last_sync = _is_since_last_sync(period)
    days = {day for _, by_day in sent for day in by_day}
    first = min(days, default=date.min)
    pairs = [
        (metric, old, by_day[first])
        for metric, by_day in sent
        if metric.reduction is Reduction.SUM and first in by_day
        if since_last_sync or metric.name in _EVERY_DAY
        if (old := stored(metric.name, [first]).get(first))
    ]
    is_rest = since_last_sync and any(_is_rest_of_bucket(old, new) for _, old, new in pairs)
    if (
        period and not since_last_sync
    ):  # Its daily totals are whole, so a lower one is a correction.
        pairs = [pair for pair in pairs if not _has_total(pair[2])]
    if not (is_rest or any(_lowers_total(*pair, first, stamps) for pair in pairs)):
        return sent
    if is_rest or len(days) == 1:
        raise UnreadableFileError(f"It covers only part of a day that was sent before; {_FIX}.")
    skipped[f"days that were sent only in part ({_FIX})"] += 1
    rest = [
        (metric, {d: own for d, own in by_day.items() if d != first}) for metric, by_day in sent
    ]
    return [(metric, by_day) for metric, by_day in rest if by_day]


def _is_rest_of_bucket(old: Sequence[Bucket], new: Sequence[Bucket]) -> bool:
    """Whether a day or an hour comes again with only what has happened since."""
    before, after = _totals(old), _totals(new)
    return any(
        after[key] != before[key] if key[1] == WHOLE_DAY else after[key] < before[key]
        for key in before.keys() & after.keys()
    )


def _totals(buckets: Sequence[Bucket]) -> dict[tuple[int, str], float]:
    totals: dict[tuple[int, str], float] = {}
    for each in sorted(buckets):
        totals[each.start, each.label] = totals.get((each.start, each.label), 0) + each.value
    return totals


def _lowers_total(
    metric: Metric, old: list[Bucket], new: list[Bucket], day: date, stamps: Stamps
) -> bool:
    if not _has_total([*old, *new]):
        return False  # Each bucket replaces only its own time.
    parts = [each for each in old if each.label != WHOLE_DAY]
    before, after = (
        daily_value(metric, buckets, stamps.midnight(day)).value
        for buckets in (old, replaced({day: parts}, {day: new})[day])
    )
    return after < (LEAST_CORRECTED_SHARE if _has_total(new) else WHOLE_DAY_SHARE) * before


def _has_total(buckets: Sequence[Bucket]) -> bool:
    return any(each.label == WHOLE_DAY for each in buckets)


def days_begun_late(
    lists: Mapping[Metric, ByDay], stored: StoredBuckets, stamps: Stamps, period: str = ""
) -> set[date]:
    """The first day, if its hours begin too late for a whole one and follow no earlier push."""
    lists = {m: by_day for m, by_day in lists.items() if m.name in (*_EVERY_DAY, "heart_rate")}
    begins: dict[date, float] = {}
    for by_day in lists.values():
        for day, buckets in by_day.items():
            earliest = min(buckets)
            start = 0 if earliest.label == WHOLE_DAY else earliest.start - stamps.midnight(day)
            begins[day] = min(start, begins.get(day, start))
    if not begins:
        return set()
    first = min(begins)
    start = begins.pop(first)
    # Something that records round the clock shows a late start sooner.
    all_night = bool(begins) and max(begins.values()) < HOUR
    is_late = start >= (SMALL_HOURS_END_S if all_night else LATEST_RISING_S)
    if _is_since_last_sync(period):  # The first such push begins at any hour.
        is_late = start > 0
    elif start > 0 and not period:
        is_late |= any(_lacks_morning(*each, first, stamps) for each in lists.items())
    if not is_late:
        return set()
    return set() if any(stored(each.name, [first - timedelta(1)]) for each in lists) else {first}


def _lacks_morning(metric: Metric, by_day: ByDay, first: date, stamps: Stamps) -> bool:
    if first not in by_day or metric.reduction is not Reduction.SUM:
        return False
    day, *others = (
        DayParts(*np.array([(e.start - stamps.midnight(on), e.value) for e in by_day[on]]).T)
        for on in sorted(by_day)[:8]
    )
    if metric.name == "basal_energy" and day.seconds.min() >= SMALL_HOURS_END_S:
        return True  # It is written round the clock, even off the wrist.
    return begins_late(day, others)


def _is_since_last_sync(period: str) -> bool:
    return "sync" in period.lower()

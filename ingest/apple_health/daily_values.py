"""Turns everything gathered from an export into the batch's daily values."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from statistics import median
from zoneinfo import ZoneInfo

import numpy as np

from healthqa.domain.catalog import CATALOG
from healthqa.domain.metrics import Group, Metric, Reduction
from healthqa.domain.series import Mask
from ingest.apple_health.contents import Contents
from ingest.apple_health.days import DAY, EARLIEST_INSTANT, LATEST_INSTANT, LocalDays
from ingest.apple_health.merging import (
    ByDay,
    added_doses,
    food_totals,
    means,
    merged_sums,
    one_food_log_a_day,
    sound_levels,
)
from ingest.apple_health.ranking import name_the_watches, rank_origins
from ingest.apple_health.rings import with_rings
from ingest.apple_health.samples import Metrics, Samples
from ingest.apple_health.wear import Wear
from ingest.healthkit.doses import is_dose
from ingest.healthkit.nights import Slept
from ingest.healthkit.origins import Recorder, SampleOrigin
from ingest.healthkit.overnight import (
    ONCE_A_NIGHT,
    SPLIT_BY_SLEEP,
    ReadingTimes,
    split_by_sleep,
    waking_days,
)
from ingest.healthkit.part_days import DayParts, begins_late, ends_early
from ingest.healthkit.readings import is_sound_level
from ingest.healthkit.sleep import HOUR
from ingest.healthkit.wear import observe_worn_days

SHORTEST_GAP_DAYS = 2  # One day without steps may be a day in bed.

_ACTIVE = CATALOG["active_energy"]
_WHOLE_NUMBERS = ("steps", "flights")
_DRUNK = ("water", "caffeine")  # People log these in an app of their own, apart from meals.
_RING_METRICS = [_ACTIVE, CATALOG["exercise_time"], CATALOG["stand_hours"]]


def observe_days(contents: Contents, zone: ZoneInfo) -> None:
    batch, records, rings = contents.batch, contents.records, contents.rings
    metrics = records.by_metric()
    origins = rank_origins(metrics, records.origins)
    name_the_watches(metrics, origins)
    calendar = _calendar(metrics, zone)
    set_up_at = _first_instant_of_own_devices(metrics, origins, zone)
    batch.lists_from = set_up_at.date() if set_up_at else None
    found = dict(_food(metrics, origins, calendar, batch.skipped))
    for metric in [each for each in metrics if is_dose(each)]:
        found[metric] = added_doses(metric, metrics.pop(metric), origins, calendar)
    _drop_repeats(metrics, batch.skipped)
    if steps := metrics.get(CATALOG["steps"]):
        batch.partial_days.update(_part_days(steps, origins, calendar))
    invented = _take_invented_energy(metrics, origins, calendar, batch.skipped)
    wear = Wear(metrics, origins, calendar)
    nights = contents.nights()
    batch.observations.update(nights.observations)
    batch.skipped.update(nights.skipped)
    found.update(_measured(metrics, origins, calendar, nights.sleeps, batch.skipped))
    for metric in _RING_METRICS:
        made_up = invented if metric is _ACTIVE else {}
        found[metric] = with_rings(metric.name, found.get(metric, {}), rings, made_up)
    stood = {day: totals.get("stand_hours", 0) for day, totals in rings.items()}
    unworn = wear.unworn_days(stood, batch.lists_through)
    for metric, days in found.items():
        observe_worn_days(batch, metric, days, unworn)
    if batch.lists_through and (silent := wear.unsynced_from(batch.lists_through)):
        batch.unfinished_from = {
            metric.name: silent
            for metric, days in batch.observations.items()
            if metric.from_watch and max(days) <= silent  # Else something else records it.
        }


def _calendar(metrics: Metrics, zone: ZoneInfo) -> LocalDays:
    first = min((int(each.starts.min()) for each in metrics.values()), default=EARLIEST_INSTANT)
    last = max((int(each.ends.max()) for each in metrics.values()), default=first)
    return LocalDays(zone, first, last + DAY)


def _part_days(
    steps: Samples, origins: Sequence[SampleOrigin], calendar: LocalDays
) -> Iterator[date]:
    """Short days on which a phone was set up, broke off or resumed, as after restoring a backup.

    The samples are in order of their starts.
    """
    own = _is_own_device(origins)[steps.origins]
    starts, amounts = steps.starts[own], steps.values[own]
    all_days = calendar.days(starts)
    firsts = np.flatnonzero(np.diff(all_days, prepend=0))
    days, bounds = all_days[firsts], [*firsts, len(starts)]

    def parts(place: int) -> DayParts:
        rows = slice(bounds[place], bounds[place + 1])
        return DayParts(1.0 * starts[rows] - calendar.midnights(days[place]), amounts[rows])

    resumed = np.flatnonzero(np.diff(days, prepend=0) > SHORTEST_GAP_DAYS).tolist()
    edges = [(place, begins_late) for place in resumed]
    edges += [(place - 1, ends_early) for place in resumed[1:]]
    for place, is_cut in edges:
        near = range(max(place - 7, 0), min(place + 8, len(days)))
        if place and (np.diff(days[near.start : near.stop]) > SHORTEST_GAP_DAYS).sum() > 1:
            continue  # It is often left at home, and the day's food and sleep are whole.
        day, others = parts(place), [parts(each) for each in near if each != place]
        if is_cut(day, others) and day.amounts.sum() < median(e.amounts.sum() for e in others):
            yield date.fromordinal(days[place])


def _is_own_device(origins: Sequence[SampleOrigin]) -> Mask:
    return np.array([each.recorder in (Recorder.WATCH, Recorder.PHONE) for each in origins], bool)


def _first_instant_of_own_devices(
    metrics: Metrics, origins: Sequence[SampleOrigin], zone: ZoneInfo
) -> datetime | None:
    is_own = _is_own_device(origins)
    firsts = [
        s.starts.min(initial=LATEST_INSTANT, where=is_own[s.origins]) for s in metrics.values()
    ]
    first = int(min(firsts, default=LATEST_INSTANT))
    return datetime.fromtimestamp(first, zone) if first < LATEST_INSTANT else None


def _drop_repeats(metrics: Metrics, skipped: Counter[str]) -> None:
    for metric, samples in metrics.items():
        metrics[metric] = samples.without_repeats()
        skipped["exact copies of other records"] += samples.size - metrics[metric].size


def _take_invented_energy(
    metrics: Metrics, origins: Sequence[SampleOrigin], calendar: LocalDays, skipped: Counter[str]
) -> ByDay:
    if _ACTIVE not in metrics:
        return {}
    energy = metrics[_ACTIVE]
    invented = np.array([origin.invents_energy for origin in origins])[energy.origins]
    if not invented.any():
        return {}
    skipped["records of active energy that Liftosaur made up"] += int(invented.sum())
    metrics[_ACTIVE] = energy.take(~invented)
    if invented.all():
        del metrics[_ACTIVE]
    return merged_sums(energy.take(invented), origins, calendar)


def _food(
    metrics: Metrics, origins: Sequence[SampleOrigin], calendar: LocalDays, skipped: Counter[str]
) -> Iterator[tuple[Metric, ByDay]]:
    totals = {
        metric: food_totals(metrics.pop(metric), origins, calendar)
        for metric in list(metrics)
        if metric.group is Group.FOOD
    }
    calories = totals.get(CATALOG["calories"], {})
    for metric, logs in totals.items():
        days = one_food_log_a_day(logs, {} if metric.name in _DRUNK else calories)
        left_out = sum(map(len, logs.values())) - len(days)
        skipped["food and drink totals from a second app on the same day"] += left_out
        yield metric, days


def _measured(
    metrics: Metrics,
    origins: Sequence[SampleOrigin],
    calendar: LocalDays,
    sleeps: Sequence[Slept],
    skipped: Counter[str],
) -> Iterator[tuple[Metric, ByDay]]:
    while metrics:
        metric, samples = metrics.popitem()
        if metric.reduction is Reduction.SUM:
            yield metric, merged_sums(samples, origins, calendar, metric.name in _WHOLE_NUMBERS)
            continue
        # The middle, because a day's resting heart rate may start just before midnight.
        middles = (samples.starts + samples.ends) // 2
        instants = samples.ends if metric.name in ONCE_A_NIGHT else middles
        days = calendar.days(instants)
        hours = (instants - calendar.midnights(days)) / HOUR
        if metric.name in ONCE_A_NIGHT:
            days = waking_days(ReadingTimes(samples.starts, samples.ends, days, hours), sleeps)
        if is_sound_level(metric):
            yield metric, sound_levels(samples, days, origins)
        else:
            yield metric, means(metric, samples, days, origins, skipped)
        if metric.name in SPLIT_BY_SLEEP:
            times = ReadingTimes(middles, middles, days, hours)
            for part, is_in, own_days in split_by_sleep(metric, times, sleeps):
                yield part, means(part, samples.take(is_in), own_days, origins, Counter())

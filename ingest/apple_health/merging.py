"""Reduces one metric's samples to days, counting once what several sources recorded.

The samples must be in order of their starts, and their origins numbered in order of priority.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any

import numpy as np
from numpy.typing import NDArray

from healthqa.domain.metrics import Metric
from healthqa.domain.series import Values
from ingest.apple_health.days import LocalDays
from ingest.apple_health.samples import Ints, Samples
from ingest.batch import Daily, DailyColumns, recorder_id
from ingest.export_file import UnreadableFileError
from ingest.healthkit.doses import distinct_doses
from ingest.healthkit.origins import Recorder, SampleOrigin
from ingest.healthkit.readings import (
    DayMean,
    choose_sources,
    hourly_weights,
    is_averaged_by_hour,
    mean_sound_levels,
)

LUMP_SECONDS = 6 * 3600  # A sample this long is a total, which says nothing of when one moved.
ALL_COVERED = 0.9  # With this share of a lump's time covered, the better sources missed nothing.
MAX_SOURCES_AT_ONCE = 200  # On average over a metric's samples. Ten is many.

ByDay = Mapping[date, Daily]
FoodTotals = dict[str, ByDay]  # By app.


def merged_sums(
    samples: Samples, origins: Sequence[SampleOrigin], calendar: LocalDays, is_whole: bool = False
) -> ByDay:
    """Daily sums, in which a sample adds only what no better source has counted already."""
    pieces, days = _split_at_midnight(samples, calendar)
    kept = _uncounted(pieces)
    firsts = _run_starts(days)
    totals, none = np.add.reduceat(kept, firsts), np.full(len(firsts), np.nan)
    if is_whole:  # Any fraction comes only from sharing out a sample.
        totals = totals.round()
    columns = (totals, none, none, np.diff(firsts, append=len(days)))
    return _by_day(days[firsts], columns, np.minimum.reduceat(pieces.origins, firsts), origins)


def _split_at_midnight(samples: Samples, calendar: LocalDays) -> tuple[Samples, Ints]:
    """Keeps them in order of their starts. An instant lasts one second, so that copies overlap."""
    samples = samples._replace(ends=np.maximum(samples.ends, samples.starts + 1))
    days = calendar.days_in_order(samples.starts)
    crossing = np.flatnonzero(samples.ends > calendar.midnights(days + 1))
    if not len(crossing):
        return samples, days
    parts, rest = [samples], crossing
    while len(rest):
        starts, ends, values, origins = last = parts[-1]
        midnights = calendar.midnights(calendar.days(starts[rest]) + 1)
        moved = values[rest] * (ends[rest] - midnights) / (ends[rest] - starts[rest])
        parts.append(Samples(midnights, ends[rest], moved, origins[rest]))
        last.ends[rest] = midnights
        last.values[rest] -= moved
        rest = np.flatnonzero(parts[-1].ends > calendar.midnights(calendar.days(midnights) + 1))
    later = Samples.joined(parts[1:])
    later = later.take(later.starts.argsort(kind="stable"))
    places = samples.starts.searchsorted(later.starts)
    return samples.with_inserted(places, later), np.insert(
        days, places, calendar.days(later.starts)
    )


def _uncounted(samples: Samples) -> Values:
    """What each sample adds: the share of its time that no better source covers.

    A lump, which is one total for a long stretch, adds only what exceeds the better sources.
    """
    starts, ends, values, origins = samples
    kept = values.copy()
    for own, near in _lesser_sources(samples):
        is_better = origins[near] < origins[own[0]]
        if not is_better.any():
            continue
        better = starts[near][is_better], ends[near][is_better]
        lengths = ends[own] - starts[own]
        covered = _covered(*better, starts[own], ends[own]) / lengths
        kept[own] *= 1 - covered
        if len(lumps := own[(lengths >= LUMP_SECONDS) & (covered < ALL_COVERED)]):
            counted = _counted(*better, kept[near][is_better], starts[lumps], ends[lumps])
            kept[lumps] = np.maximum(values[lumps] - counted, 0)
    return kept


def _lesser_sources(samples: Samples) -> Iterator[tuple[Ints, slice]]:
    """The samples of each origin but the best, and the stretch of all that may overlap them."""
    starts, ends, _, origins = samples
    if origins.min() == origins.max():
        return
    reach = np.maximum.accumulate(ends)
    by_origin = origins.astype(np.uint16).argsort(kind="stable")  # Linear for 16 bits.
    compared = 0
    for own in np.split(by_origin, _run_starts(origins[by_origin]))[2:]:
        near = slice(reach.searchsorted(starts[own[0]]), starts.searchsorted(ends[own].max()))
        compared += near.stop - near.start
        if compared > MAX_SOURCES_AT_ONCE * samples.size:
            raise UnreadableFileError(
                f"It has over {MAX_SOURCES_AT_ONCE} sources recording one thing at the same time, "
                "which no phone has; export it again."
            )
        yield own, near


def _counted(starts: Ints, ends: Ints, amounts: Values, froms: Ints, untils: Ints) -> Values:
    """How much of the amounts, each spread over its time, lies between `froms` and `untils`."""
    times, rates = np.append(starts, ends), amounts / (ends - starts)
    order = times.argsort(kind="stable")
    times, rates = times[order], np.append(rates, -rates)[order].cumsum()
    totals = np.append(0, np.cumsum(rates[:-1] * np.diff(times)))
    counted: Values = np.interp(untils, times, totals) - np.interp(froms, times, totals)
    return counted


def _covered(starts: Ints, ends: Ints, froms: Ints, untils: Ints) -> Ints:
    """How much of each span from `froms` to `untils` lies in the union of the others."""
    reach = np.maximum.accumulate(ends)
    totals = np.cumsum(reach - np.maximum(starts, np.append(starts[0], reach[:-1])))

    def covered_before(instants: Ints) -> Ints:
        last = starts.searchsorted(instants, "right") - 1
        return np.where(last < 0, 0, totals[last] - np.maximum(reach[last] - instants, 0))

    return covered_before(untils) - covered_before(froms)


def added_doses(
    metric: Metric, samples: Samples, origins: Sequence[SampleOrigin], calendar: LocalDays
) -> ByDay:
    doses = zip(samples.starts.tolist(), samples.values.tolist(), strict=True)
    apps = [origins[origin].name for origin in samples.origins.tolist()]
    samples = samples.take(np.array(distinct_doses(metric, zip(doses, apps, strict=True))))
    # As if from one source, so that none covers another.
    samples.origins[:] = samples.origins.min()
    return merged_sums(samples.take(samples.starts.argsort(kind="stable")), origins, calendar)


def sound_levels(samples: Samples, days: Ints, origins: Sequence[SampleOrigin]) -> ByDay:
    """From every source, since each pair of headphones knows only its own time."""
    order = days.argsort(kind="stable")
    (starts, ends, levels, sources), firsts = samples.take(order), _run_starts(days[order])
    columns = (
        mean_sound_levels(levels, (ends - starts).astype(np.float64), firsts),
        np.minimum.reduceat(levels, firsts),
        np.maximum.reduceat(levels, firsts),
        np.diff(firsts, append=len(levels)),
    )
    return _by_day(days[order[firsts]], columns, np.minimum.reduceat(sources, firsts), origins)


def means(
    metric: Metric,
    samples: Samples,
    days: Ints,
    origins: Sequence[SampleOrigin],
    skipped: Counter[str],
) -> ByDay:
    """From the watches if any was worn that day, else from the one source most believed."""
    if not samples.size:
        return {}
    sources = _first_alike([(origin.recorder, origin.name, origin.model) for origin in origins])
    order, firsts, days, sources = _grouped(np.arange(samples.size), days, sources[samples.origins])
    values, counts = samples.values[order], np.diff(firsts, append=len(order))
    is_used = np.array([origin.recorder is Recorder.WATCH for origin in origins])[sources]
    rest = np.flatnonzero(~np.isin(days, days[is_used]))
    # Rounded, because the mean of a repeated value depends on how often it was repeated.
    day_means = (np.add.reduceat(values, firsts) / counts).round(9)
    is_used[rest] = _chosen(
        metric, sources[rest], days[rest], day_means[rest], counts[rest], skipped
    )
    best_first = np.lexsort((sources, -counts, days))
    used = best_first[is_used[best_first]]
    day_starts = _run_starts(days[used])

    def of_days(reduction: np.ufunc, amounts: Values) -> Values:
        return reduction.reduceat(reduction.reduceat(amounts, firsts)[used], day_starts)

    by_hour = is_averaged_by_hour(metric)
    weights = hourly_weights(samples.starts[order]) if by_hour else np.ones(len(values))
    averages = of_days(np.add, values * weights) / of_days(np.add, weights)
    lows, highs = of_days(np.minimum, values), of_days(np.maximum, values)
    counts, best = np.add.reduceat(counts[used], day_starts), used[day_starts]
    averages = averages.round(9) if by_hour else averages
    return _by_day(days[best], (averages, lows, highs, counts), sources[best], origins)


def _chosen(
    metric: Metric, sources: Ints, days: Ints, values: Values, counts: Ints, skipped: Counter[str]
) -> list[bool]:
    """Whether each row, which is one source's day, is the one to use."""
    if np.diff(np.sort(days)).all():
        return [True] * len(days)
    by_source: dict[int, dict[int, DayMean]] = defaultdict(dict)
    rows = list(zip(*(column.tolist() for column in (sources, days, values, counts)), strict=True))
    for source, day, value, count in rows:
        by_source[source][day] = DayMean(value, count)
    order, places = list(by_source), choose_sources(metric, list(by_source.values()), skipped)
    return [day in places and order[places[day]] == source for source, day, _, _ in rows]


def food_totals(
    samples: Samples, origins: Sequence[SampleOrigin], calendar: LocalDays
) -> FoodTotals:
    """Different foods can share a time and an amount, so none is a repeat."""
    apps = _first_alike([origin.name for origin in origins])[samples.origins]
    values, firsts, days, apps = _grouped(samples.values, calendar.days(samples.starts), apps)
    totals, counts = np.add.reduceat(values, firsts), np.diff(firsts, append=len(values))
    found: FoodTotals = {}
    for own in np.split(np.arange(len(apps)), _run_starts(apps)[1:]):
        name, none = origins[apps[own[0]]].name, np.full(len(own), np.nan)
        labels = np.array([[""], [recorder_id(name)]], object).repeat(len(own), axis=1)
        found[name] = DailyColumns(days[own], totals[own], none, none, 1.0 * counts[own], *labels)
    return found


def one_food_log_a_day(totals: FoodTotals, calories: FoodTotals) -> ByDay:
    """The log that gave the calories, so that a day's nutrients agree, else the fullest."""

    def merit(app: str, day: date) -> tuple[bool, float, float, str]:
        eaten = calories.get(app, {}).get(day)
        is_preferred = bool(eaten) and app == "MacroFactor"
        return is_preferred, eaten.value if eaten else 0, totals[app][day].value, app

    if len(totals) == 1:
        return next(iter(totals.values()))
    logged = [(app, day) for app, days in totals.items() for day in days]
    return {day: totals[app][day] for app, day in sorted(logged, key=lambda each: merit(*each))}


def _by_day(
    days: Ints,
    columns: Sequence[NDArray[Any]],
    sources: NDArray[Any],
    origins: Sequence[SampleOrigin],
) -> ByDay:
    """`columns` are each day's value, low, high and count."""
    labels = np.empty((2, len(origins)), object)
    for source in set(sources.tolist()):
        labels[:, source] = origins[source].model, origins[source].recorder_id
    return DailyColumns(days, *(each.astype(float) for each in columns), *labels[:, sources])


def _first_alike(keys: Sequence[object]) -> Ints:
    firsts: dict[object, int] = {}
    return np.array([firsts.setdefault(key, index) for index, key in enumerate(keys)])


def _grouped(
    values: NDArray[Any], days: Ints, sources: Ints
) -> tuple[NDArray[Any], Ints, Ints, Ints]:
    """The values by day and source, with where each group starts, its day and its source."""
    keys = (sources << 32) | days
    order = keys.argsort(kind="stable")
    firsts = _run_starts(keys[order])
    return values[order], firsts, days[order[firsts]], sources[order[firsts]]


def _run_starts(keys: NDArray[Any]) -> Ints:
    return np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))

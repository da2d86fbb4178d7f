"""Reads workouts in both layouts: totals as attributes, or as child statistics."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from healthqa.domain.catalog import CATALOG
from healthqa.domain.training import Workout
from healthqa.domain.units import convert
from ingest.apple_health.days import EARLIEST_INSTANT, day_of, zone_named
from ingest.apple_health.markup import Attributes, Block, plain
from ingest.apple_health.samples import Ints, Samples
from ingest.apple_health.shapes import Field, Role
from ingest.batch import LONGEST_WORKOUT_S, Batch
from ingest.healthkit.names import short_type, snake_name
from ingest.healthkit.origins import Recorder, SampleOrigin
from ingest.healthkit.tracks import MAX_CLIMB_M, with_heart_rates

_RECORDERS = {Recorder.WATCH: "watch", Recorder.PHONE: "phone"}
_STATISTICS_READ = ("ActiveEnergyBurned", "Distance", "HeartRate", "StepCount")
_MOST = {
    "kcal": CATALOG["active_energy"].possible[1],
    "km": CATALOG["cycling_distance"].possible[1],
    "bpm": CATALOG["heart_rate"].possible[1],
    "count": CATALOG["steps"].possible[1],
    "s": LONGEST_WORKOUT_S,
    "m": MAX_CLIMB_M,
}


def read_workouts(
    block: Block, home: ZoneInfo, latest: int, skipped: Counter[str]
) -> Iterator[Workout]:
    tags = block.top_level(Role.WORKOUT)
    if not len(tags):
        return
    starts, ends = (each.tolist() for each in block.times(tags))
    zones, marks = block.metadata(tags, Role.TIME_ZONE), block.metadata(tags, Role.LIFTOSAUR)
    climbs, places = block.metadata(tags, Role.ELEVATION), block.metadata(tags, Role.INDOORS)
    statistics, hardware = _statistics(block, tags), block.raw(tags, Field.HARDWARE)
    for index, (tag, start, end) in enumerate(zip(tags.tolist(), starts, ends, strict=True)):
        if not EARLIEST_INSTANT <= start <= end <= min(start + LONGEST_WORKOUT_S, latest):
            skipped["workouts with an impossible date"] += 1
            continue
        given = block.attributes(tag)
        name = "Liftosaur" if index in marks else ""
        origin = SampleOrigin.of(f"{name}{given.get('sourceName')}", plain(hardware[index]))
        zone = zone_named(zones.get(index, ""))
        figures = _XmlAmounts(given, statistics[index], climbs.get(index, ""), skipped)
        indoors = {"0": False, "1": True}.get(places.get(index, ""))
        yield _workout(figures, origin, start, end, zone, home, indoors)


def add_heart_rates(batch: Batch, pulses: Samples) -> None:
    order = pulses.starts.argsort(kind="stable")
    times = pulses.starts[order]
    edges = [int(at.timestamp()) for each in batch.workouts for at in (each.start, each.end)]
    for place, (first, stop) in enumerate(times.searchsorted(edges).reshape(-1, 2).tolist()):
        if stop > first:
            during = times[first:stop].astype(float), pulses.values[order[first:stop]]
            batch.workouts[place] = with_heart_rates(batch.workouts[place], *during)


def _statistics(block: Block, tags: Ints) -> dict[int, dict[str, Attributes]]:
    """Direct children only: a workout's intervals repeat its totals."""
    found: dict[int, dict[str, Attributes]] = defaultdict(dict)
    entries, parents = block.children(Role.STATISTICS, tags)
    kinds = map(short_type, map(plain, block.raw(entries, Field.TYPE)))
    for entry, parent, kind in zip(entries.tolist(), parents.tolist(), kinds, strict=True):
        if kind.startswith(_STATISTICS_READ):  # A run has a dozen others.
            found[parent][kind] = block.attributes(entry)
    return found


class _XmlAmounts:
    """A workout's amounts. Each is None where it is missing, zero or unreadable."""

    def __init__(
        self,
        given: Attributes,
        statistics: Mapping[str, Attributes],
        climb: str,
        skipped: Counter[str],
    ) -> None:
        self.given, self.statistics, self._skipped = given, statistics, skipped
        amount, _, unit = climb.partition(" ")  # "4200 cm"
        self.climb_m = self._amount(amount, unit, "m")

    def attribute(self, name: str, unit: str) -> float | None:
        return self._amount(self.given.get(name), self.given.get(f"{name}Unit"), unit)

    def statistic(self, kind: str, name: str, unit: str) -> float | None:
        given = self.statistics.get(kind)
        return self._amount(given.get(name), given.get("unit"), unit) if given else None

    def _amount(self, text: str, given_unit: str, unit: str) -> float | None:
        try:
            amount = convert(float(text), given_unit, unit) if text else 0
        except ValueError:
            amount = math.nan
        if 0 <= amount <= _MOST[unit]:
            return amount or None
        self._skipped["unreadable figures in workouts"] += 1
        return None


def _workout(
    figures: _XmlAmounts,
    origin: SampleOrigin,
    start: int,
    end: int,
    zone: ZoneInfo | None,
    home: ZoneInfo,
    indoors: bool | None,
) -> Workout:
    offset = datetime.fromtimestamp(start, zone).utcoffset() if zone else None
    energy = figures.statistic("ActiveEnergyBurned", "sum", "kcal")
    energy = energy or figures.attribute("totalEnergyBurned", "kcal")
    legs = [kind for kind in figures.statistics if kind.startswith("Distance")]
    distance = sum(figures.statistic(kind, "sum", "km") or 0 for kind in legs)
    return Workout(
        day=day_of(start, zone or home),
        start=datetime.fromtimestamp(start, UTC),
        end=datetime.fromtimestamp(end, UTC),
        activity=snake_name(figures.given.get("workoutActivityType")),
        duration_s=figures.attribute("duration", "s") or float(end - start),
        energy_kcal=None if origin.invents_energy else energy,
        distance_km=distance or figures.attribute("totalDistance", "km"),
        mean_hr=figures.statistic("HeartRate", "average", "bpm"),
        max_hr=figures.statistic("HeartRate", "maximum", "bpm"),
        recorder=_recorder(origin),
        elevation_m=figures.climb_m,
        steps=figures.statistic("StepCount", "sum", "count"),
        utc_offset_s=None if offset is None else int(offset.total_seconds()),
        indoors=indoors,
    )


def _recorder(origin: SampleOrigin) -> str:
    if origin.is_liftosaur:
        return "liftosaur" if origin.invents_energy else "watch"
    return _RECORDERS.get(origin.recorder, "app")

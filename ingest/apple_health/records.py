"""Gathers the top-level records of each block, by metric and in the metric's unit."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np

from healthqa.domain.metrics import Metric, Reduction
from healthqa.domain.series import Mask
from healthqa.domain.units import UnknownUnitError
from ingest.apple_health.categories import is_category
from ingest.apple_health.columns import codes_of, examples_of
from ingest.apple_health.days import DAY, EARLIEST_INSTANT, zone_named
from ingest.apple_health.markup import Block, plain
from ingest.apple_health.samples import GrowingSamples, Ints, Samples
from ingest.apple_health.shapes import KIND_FIELDS, Field, Role
from ingest.export_file import UnreadableFileError
from ingest.healthkit.names import in_metric_unit, metric_for, short_type
from ingest.healthkit.origins import SampleOrigin
from ingest.healthkit.sleep import Stage, Stretch

MAX_KINDS = 200_000
MAX_ORIGINS = 20_000  # Each version of each app is one.
MAX_METRICS = 2000  # HealthKit has about 200 types.
LONGEST_SUM = 8 * DAY

_STAGES = {
    "InBed": Stage.IN_BED,
    "Awake": Stage.AWAKE,
    "Asleep": Stage.ASLEEP,
    "AsleepUnspecified": Stage.ASLEEP,
    "AsleepCore": Stage.CORE,
    "AsleepDeep": Stage.DEEP,
    "AsleepREM": Stage.REM,
}
_MOLAR_MASS = re.compile(r"<[\d.]+>")  # As in mmol<180.16>/L.
_DID_NOT_HAPPEN = ("Idle", "NotPresent", "None")


class _Kind(NamedTuple):
    """What records have in common when they differ only in their times and amounts."""

    metric: Metric
    origin: int
    scale: float = 1  # In the metric's unit, a value is scale * amount + offset.
    offset: float = 0
    is_event: bool = False  # It has no amount, and its value is the offset.
    stage: Stage | None = None
    zone: ZoneInfo | None = None
    fault: str = ""
    is_category: bool = False


class Records:
    def __init__(self, counts: Counter[str], skipped: Counter[str]) -> None:
        self.stretches: list[Stretch] = []
        self._counts, self._skipped = counts, skipped
        self._kinds: dict[tuple[bytes, ...], _Kind] = {}
        self._metrics: dict[str, Metric] = {}
        self._origins: dict[SampleOrigin, int] = {}
        self._samples: dict[Metric, GrowingSamples] = defaultdict(GrowingSamples)

    def add(self, block: Block, latest: int) -> Ints:
        """Returns the tags that it leaves to `read_categories`.

        Nothing can have happened, or be planned, after the instant `latest`.
        """
        tags = block.top_level(Role.RECORD)
        if not len(tags):
            return tags
        self._counts["records"] += len(tags)
        kinds, codes = self._kinds_of(block, tags)
        rows = Samples(
            *block.times(tags),
            block.spans(tags, Field.AMOUNT).numbers(),
            codes.astype(np.int32),  # For now, indices into `kinds`.
        )
        rows = self._usable(_converted(rows, kinds), kinds, latest)
        for metric, own in _by_metric(rows, kinds):
            if metric.name == "sleep":
                self.stretches += self._stretches(own, kinds)
            else:
                origins = np.array([kind.origin for kind in kinds], np.int32)
                self._samples[metric].extend(own._replace(origins=origins[own.origins]))
        return tags.compress(np.array([kind.is_category for kind in kinds])[codes])

    def agrees_with(self, other: "Records") -> bool:
        """An uncatalogued metric takes the unit of its first record, so two parts may differ."""
        return all(other._metrics.get(name, own) == own for name, own in self._metrics.items())

    def extend(self, later: "Records") -> None:
        """Takes over the records of a later part of the file. It can read no more blocks."""
        known = self._origins
        numbers = np.array(
            [known.setdefault(each, len(known)) for each in later._origins], np.int32
        )
        for metric, samples in later._samples.items():
            samples.renumber(numbers)
            if self._samples.setdefault(metric, samples) is not samples:
                self._samples[metric].extend(samples.samples())
        self.stretches += later.stretches
        self._kinds |= later._kinds
        self._metrics |= later._metrics
        self._refuse_too_many()

    @property
    def origins(self) -> list[SampleOrigin]:
        return list(self._origins)

    def was_converted(self, metric: Metric) -> bool:
        return any(kind.scale != 1 and kind.metric == metric for kind in self._kinds.values())

    def samples_of(self, metric: Metric) -> Samples:
        return self._samples.get(metric, GrowingSamples()).samples()

    def by_metric(self) -> dict[Metric, Samples]:
        """Hands the samples over, so that they are never held twice."""
        return {metric: self._samples.pop(metric).samples() for metric in list(self._samples)}

    def _kinds_of(self, block: Block, tags: Ints) -> tuple[list[_Kind], Ints]:
        notes = [_metadata(block, tags, role) for role in (Role.USER_ENTERED, Role.TIME_ZONE)]
        examples, codes = _distinct_rows([block.forms[tags], *(codes for _, codes in notes)])
        keys = zip(
            *(block.raw(tags[examples], field) for field in KIND_FIELDS),
            *([texts[code] for code in codes[examples].tolist()] for texts, codes in notes),
            strict=True,
        )
        return [self._kinds.get(key) or self._learn(key) for key in keys], codes

    def _learn(self, key: tuple[bytes, ...]) -> _Kind:
        identifier, unit, label, name, hardware, version, typed, zone = map(
            str.strip, map(plain, key)
        )
        unit = _MOLAR_MASS.sub("", unit)
        metric = metric_for(identifier, unit)
        metric = self._metrics.setdefault(metric.name, metric)
        origin = SampleOrigin.of(name, hardware, version, typed == "1")
        number = self._origins.setdefault(origin, len(self._origins))
        kind = _described(metric, identifier, unit, label, zone)._replace(origin=number)
        self._kinds[key] = kind
        self._refuse_too_many()
        return kind

    def _refuse_too_many(self) -> None:
        if (
            len(self._kinds) > MAX_KINDS
            or len(self._origins) > MAX_ORIGINS
            or len(self._metrics) > MAX_METRICS
        ):
            raise UnreadableFileError(
                "It has far more types and sources of record than any phone; export it again."
            )

    def _usable(self, rows: Samples, kinds: list[_Kind], latest: int) -> Samples:
        for kind, count in zip(kinds, np.bincount(rows.origins).tolist(), strict=True):
            if kind.fault:
                self._skipped[kind.fault] += count
            elif kind.metric.name == "weight":
                self._counts["weigh-ins"] += count
        usable = np.array([not (kind.fault or kind.is_category) for kind in kinds])[rows.origins]
        for reason, passes in _checks(rows, kinds, latest):
            if failed := np.count_nonzero(usable & ~passes):
                self._skipped[reason] += int(failed)
                usable &= passes
        return rows if usable.all() else rows.take(usable)

    def _stretches(self, rows: Samples, kinds: list[_Kind]) -> Iterator[Stretch]:
        origins = self.origins
        described = [
            (kind.stage, origins[kind.origin].recorder_id, origins[kind.origin].model, kind.zone)
            for kind in kinds
        ]
        columns = [rows.starts, rows.ends, *np.array(described, object)[rows.origins].T]
        fields = zip(*(column.tolist() for column in columns), strict=True)
        return map(tuple.__new__, repeat(Stretch), fields)  # A third of the time of `Stretch()`.


@lru_cache(maxsize=1024)
def _described(metric: Metric, identifier: str, unit: str, label: str, zone: str) -> _Kind:
    """All but the origin, which changes with every version of an app."""
    kind = _Kind(metric, origin=0, zone=zone_named(zone))
    if not short_type(identifier):
        return kind._replace(fault="records with no type")
    if not unit and is_category(identifier, label):
        return kind._replace(is_category=True)
    if kind.metric.name == "sleep":
        stage = _STAGES.get(label.removeprefix("HKCategoryValueSleepAnalysis"))
        fault = "" if stage else "sleep records with an unknown stage"
        return kind._replace(is_event=True, stage=stage, fault=fault)
    if not unit and not identifier.startswith("HKQuantity"):
        return kind._replace(is_event=True, offset=not label.endswith(_DID_NOT_HAPPEN))
    try:
        zero, one = (in_metric_unit(amount, unit, kind.metric) for amount in (0.0, 1.0))
    except UnknownUnitError:
        return kind._replace(fault=f"records with an unknown unit ({unit[:40] or 'none'})")
    return kind._replace(scale=100 if unit == "%" else one - zero, offset=zero)


def _converted(rows: Samples, kinds: list[_Kind]) -> Samples:
    scales, offsets, events, timed, slept = np.array(
        [
            (k.scale, k.offset, k.is_event, k.metric.name == "mindful_time", k.stage is not None)
            for k in kinds
        ]
    ).T.take(rows.origins, axis=1)
    with np.errstate(over="ignore"):
        values = np.where(events, offsets, rows.values * scales + offsets)
    values = np.where(timed, (rows.ends - rows.starts) / 60, values)
    # An event counts once, on the day that it starts.
    ends = np.where(events > timed + slept, np.minimum(rows.starts, rows.ends), rows.ends)
    return rows._replace(ends=ends, values=values)


def _checks(rows: Samples, kinds: list[_Kind], latest: int) -> Iterator[tuple[str, Mask]]:
    lowest, highest, longest = np.array(
        [
            (*k.metric.possible, LONGEST_SUM if k.metric.reduction is Reduction.SUM else np.inf)
            for k in kinds
        ]
    ).T.take(rows.origins, axis=1)
    lengths = rows.ends - rows.starts
    yield (
        "records with an impossible date",
        (rows.starts >= EARLIEST_INSTANT)
        & (rows.ends <= latest)
        & (lengths >= 0)
        & (lengths <= longest),
    )
    yield "records whose value is no number", np.isfinite(rows.values)
    yield "records with an impossible value", (rows.values >= lowest) & (rows.values <= highest)


def _by_metric(rows: Samples, kinds: list[_Kind]) -> Iterator[tuple[Metric, Samples]]:
    metrics = {kind.metric.name: kind.metric for kind in kinds}
    if len(metrics) == 1 and rows.size:  # As in most blocks.
        yield kinds[0].metric, rows
        return
    places = {name: place for place, name in enumerate(metrics)}
    codes = np.array([places[kind.metric.name] for kind in kinds], np.int16)[rows.origins]
    groups = np.split(codes.argsort(kind="stable"), np.bincount(codes).cumsum()[:-1])
    for metric, group in zip(metrics.values(), groups, strict=False):
        if len(group):
            yield metric, rows.take(group)


def _metadata(block: Block, tags: Ints, role: Role) -> tuple[list[bytes], Ints]:
    """The different values of one metadata key, and which of them each tag has."""
    codes = np.zeros(len(tags), np.int64)
    entries, parents = block.children(role, tags)
    if not len(entries):
        return [b""], codes
    found = block.spans(entries, Field.VALUE).codes()
    codes[parents] = found + 1
    return [b"", *block.raw(entries[examples_of(found)], Field.VALUE)], codes


def _distinct_rows(columns: list[Ints]) -> tuple[Ints, Ints]:
    """A row of each combination of codes, and which combination each row has."""
    sizes = [column.max() + 1 for column in columns]
    codes = codes_of(np.ravel_multi_index(columns, sizes))
    return examples_of(codes), codes

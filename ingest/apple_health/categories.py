"""Reads category records whose value has a meaning: test results, flow, symptoms and notices."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from healthqa.domain.categories import CATEGORIES
from healthqa.domain.health_records import MENSTRUAL_FLOW, HealthRecord
from healthqa.domain.sources import Source
from ingest.apple_health.days import EARLIEST_INSTANT, zone_named
from ingest.apple_health.markup import Block, plain
from ingest.apple_health.samples import Ints
from ingest.apple_health.shapes import Field, Role
from ingest.healthkit.health_records import category
from ingest.healthkit.names import snake_name
from ingest.tables.numbers import read_number

_VALUE_PREFIX = "HKCategoryValue"
_SCALES = ("severity", "presence", "vaginal_bleeding", "menstrual_flow")
_WORDS = {"luteinizing hormone surge": "positive", "not applicable": "", "other": ""}
_NUMBERS_IN_DISGUISE = ("sleep_analysis", "apple_stand_hour")


@lru_cache(maxsize=1024)
def is_category(identifier: str, label: str) -> bool:
    """A type that a later iOS adds is one too, if its value says more than that it happened."""
    name = snake_name(identifier)
    if name in CATEGORIES:
        return True
    is_counted = name in _NUMBERS_IN_DISGUISE or name.endswith("_event")
    return label.startswith(_VALUE_PREFIX) and bool(_word(name, label)) and not is_counted


def read_categories(
    block: Block, tags: Ints, home: ZoneInfo, latest: int, skipped: Counter[str]
) -> Iterator[HealthRecord]:
    starts, ends = (each.tolist() for each in block.times(tags))
    types, labels = block.raw(tags, Field.TYPE), block.raw(tags, Field.VALUE)
    zones, first_days, thresholds = (
        block.metadata(tags, role) for role in (Role.TIME_ZONE, Role.CYCLE_START, Role.THRESHOLD)
    )
    for index, (start, end) in enumerate(zip(starts, ends, strict=True)):
        if not EARLIEST_INSTANT <= start <= latest:
            skipped["records with an impossible date"] += 1
            continue
        name, label = snake_name(plain(types[index])), plain(labels[index])
        if label and not label.startswith(_VALUE_PREFIX) and label != "0":
            skipped["symptoms and test results whose value is a bare code"] += 1
            continue
        zone = zone_named(zones.get(index, "")) or home
        began = datetime.fromtimestamp(start, zone)
        ended = datetime.fromtimestamp(end, zone) if end >= EARLIEST_INSTANT else None
        record = category(name, _word(name, label), began, ended, Source.APPLE_HEALTH)
        if name == MENSTRUAL_FLOW and index in first_days:
            record = replace(record, starts_cycle=first_days[index] == "1")
        if threshold := read_number(thresholds.get(index, "").partition(" ")[0]):
            record = replace(record, value=threshold, unit="bpm")
        yield record


@lru_cache(maxsize=1024)
def _word(name: str, label: str) -> str:
    """Gives "negative" for HKCategoryValuePregnancyTestResultNegative."""
    if not label.startswith(_VALUE_PREFIX):
        return ""
    word = snake_name(label.removeprefix(_VALUE_PREFIX))
    for scale in (name, *_SCALES):
        word = word.removeprefix(f"{scale}_")
    word = word.replace("_", " ")
    return _WORDS.get(word, word)

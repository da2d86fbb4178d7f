"""Builds health records the same way for Apple's export and for Health Auto Export."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import TypeVar

from healthqa.domain.catalog import CATALOG
from healthqa.domain.categories import METRIC_TOPICS
from healthqa.domain.health_records import (
    BLOOD_PRESSURE,
    ECG,
    MENSTRUAL_FLOW,
    HealthRecord,
    Topic,
    in_time_order,
)
from healthqa.domain.sources import Source
from healthqa.domain.window import Window
from ingest.batch import Batch
from ingest.export_file import UnreadableFileError
from ingest.healthkit.record_words import ECG_CLASSES, as_written, word_for

MAX_RECORDS = 500_000  # Ten years of four doses, two readings and a mood a day is 26,000.
MAX_NAMES = 3000
LONGEST_FLOW = timedelta(14)
_OPEN_ENDED = ("pregnancy", "lactation", "contraceptive")
_NOUNS = {
    Topic.BLOOD_PRESSURE: "blood pressure readings",
    Topic.ECG: "ECGs",
    Topic.LAB: "lab results",
    Topic.MEDICATION: "medication doses",
}

_Key = TypeVar("_Key")


def record_at(moment: datetime, name: str, topic: Topic, source: Source) -> HealthRecord:
    return HealthRecord(name, topic, moment.date(), source, moment.time().replace(microsecond=0))


def category(
    name: str, word: str, start: datetime, end: datetime | None, source: Source
) -> HealthRecord:
    """Apple ends what still goes on in the year 4001, which reads as no `end`."""
    record = record_at(start, name, METRIC_TOPICS.get(name, Topic.UNRECOGNISED), source)
    if end is None:
        return replace(record, word=word, until=date.max if name in _OPEN_ENDED else None)
    last_day = (end - timedelta(seconds=1)).date()
    return replace(record, word=word, until=last_day if last_day > record.day else None)


def ecg(moment: datetime, classified: str, source: Source, skipped: Counter[str]) -> HealthRecord:
    word = word_for(classified, ECG_CLASSES)
    if word is None:
        skipped["ECG classifications that were not understood (kept as written)"] += 1
    return replace(record_at(moment, ECG, Topic.ECG, source), word=word or as_written(classified))


def pressures(
    systolic: Mapping[tuple[datetime, _Key], float],
    diastolic: Mapping[tuple[datetime, _Key], float],
    source: Source,
    skipped: Counter[str],
) -> Iterator[HealthRecord]:
    """Pairs the halves that share a time and whatever else the key holds."""
    skipped["halves of blood pressure readings (kept in daily means only)"] += len(
        systolic.keys() ^ diastolic.keys()
    )
    for key in systolic.keys() & diastolic.keys():
        upper, lower = systolic[key], diastolic[key]
        if is_possible_pressure(upper, lower):
            day, at = key[0].date(), key[0].time().replace(microsecond=0)
            yield HealthRecord(
                BLOOD_PRESSURE, Topic.BLOOD_PRESSURE, day, source, at, upper, lower, "mmHg"
            )
        else:
            skipped["impossible blood pressure readings"] += 1


def is_possible_pressure(systolic: float, diastolic: float) -> bool:
    (least, most), (lowest, highest) = CATALOG["systolic"].possible, CATALOG["diastolic"].possible
    return least <= systolic <= most and lowest <= diastolic <= highest and diastolic < systolic


def refuse_too_many(count: int) -> None:
    if count > MAX_RECORDS:
        raise UnreadableFileError(
            f"It has over {MAX_RECORDS:,} readings, symptoms and results, which no real export "
            "has; export it again."
        )


def keep_records(batch: Batch, records: Iterable[HealthRecord]) -> None:
    """Two apps that copy each other write one thing twice, so equal records count once."""
    distinct = dict.fromkeys(each for record in records for each in _day_by_day(record))
    refuse_too_many(len(distinct))
    if len({each.name for each in distinct}) > MAX_NAMES:
        raise UnreadableFileError(
            f"It has over {MAX_NAMES:,} kinds of symptom, test and medication; export it again."
        )
    batch.records = in_time_order(distinct)
    batch.counts.update(_NOUNS[each.topic] for each in distinct if each.topic in _NOUNS)


def _day_by_day(record: HealthRecord) -> Iterator[HealthRecord]:
    """Some apps write a whole period as one record."""
    if record.name != MENSTRUAL_FLOW or record.until is None:
        yield record
        return
    for day in Window(record.day, min(record.until, record.day + LONGEST_FLOW)):
        starts = record.starts_cycle and day == record.day
        yield replace(record, day=day, until=None, starts_cycle=starts)

"""Sleep sent as one summary a night, in any of the app's three generations."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from healthqa.domain.catalog import CATALOG
from healthqa.domain.units import UnknownUnitError, convert
from ingest.auto_export.buckets import HOUR
from ingest.auto_export.payload import Record, Stamp, Stamps, number_in, text_in
from ingest.auto_export.sources import recorder_of, source_of
from ingest.batch import Batch, Daily
from ingest.healthkit.nights import AWAKE, Sleep, Slept, night_among, sleep_figures, waking_day
from ingest.tables.cells import quoted

_STAGES = ("core", "deep", "rem")
_DOUBLED = 1.25  # A total this far beyond its own start and end has added two sources.
_MOST_UNACCOUNTED_H = 3  # With more time neither asleep nor awake, a nap is one of its ends.


class _Summary(NamedTuple):
    day: date
    start: Stamp | None
    end: Stamp | None
    hours: dict[str, float]  # By metric. The app's zeros mean "not recorded", and are left out.
    source: str
    in_bed: Stamp | None

    @property
    def asleep(self) -> float:
        return self.hours.get("sleep", 0)

    def clock(self, stamp: Stamp) -> float:
        return (stamp.day - self.day).days * 24 + stamp.clock_s / HOUR

    def on_the_clock(self) -> Sleep:
        stages = {name: hours for name, hours in self.hours.items() if name.startswith("sleep_")}
        if not (self.start and self.end):
            return Sleep(self.asleep, stages, has_times=False)
        between = (self.end.instant - self.start.instant) / HOUR
        has_times = 0 < between <= self.asleep + stages.get(AWAKE, 0) + _MOST_UNACCOUNTED_H
        waited = (self.start.instant - self.in_bed.instant) / HOUR if self.in_bed else 0
        begins, ends = self.clock(self.start), self.clock(self.end)
        return Sleep(self.asleep, stages, begins, ends, has_times, waited)

    def is_apart_from(self, other: "_Summary") -> bool:
        if not (self.start and self.end and other.start and other.end):
            return False
        return self.end.instant <= other.start.instant or other.end.instant <= self.start.instant


def add_summaries(
    batch: Batch, records: Sequence[Record], unit: str, stamps: Stamps
) -> list[Slept]:
    try:
        scale = convert(1.0, unit or "h", "h")
    except UnknownUnitError:
        batch.skipped[f"points of sleep with an unknown unit ({quoted(unit)})"] += len(records)
        return []
    days = defaultdict(list)
    for record in records:
        summary = _summary(record, scale, stamps)
        if summary and summary.hours:
            days[summary.day].append(summary)
        else:
            batch.skipped["sleep points without a readable date or any time asleep"] += 1
    return [each for day in days for each in _observe_day(batch, day, _distinct(days[day]))]


def _observe_day(batch: Batch, day: date, summaries: Sequence[_Summary]) -> list[Slept]:
    recorder = recorder_of([each.source for each in summaries])
    if in_bed := sum(each.hours.get("time_in_bed", 0) for each in summaries):
        batch.observe(CATALOG["time_in_bed"], day, Daily(in_bed, recorder=recorder))
    summaries = [each for each in summaries if each.asleep]
    sleeps = [each.on_the_clock() for each in summaries]
    night = night_among(sleeps)
    for name, value in sleep_figures(sleeps, night):
        batch.observe(CATALOG[name], day, Daily(value, recorder=recorder))
    return [
        Slept(each.start.instant, each.end.instant, day, sleep in night)
        for each, sleep in zip(summaries, sleeps, strict=True)
        if sleep.has_times and each.start and each.end
    ]


def _summary(record: Record, scale: float, stamps: Stamps) -> _Summary | None:
    start, end, in_bed, up = (
        stamps(record.get(key)) for key in ("sleepStart", "sleepEnd", "inBedStart", "inBedEnd")
    )
    # `date` can be any moment of the night, so it is the last resort.
    woke = end or up or stamps(record.get("date"))
    if woke is None:
        return None
    given = {
        key: max(number_in(record.get(key)) or 0, 0) * scale
        for key in ("totalSleep", "asleep", "inBed", "awake", *_STAGES)
    }
    staged = sum(given[stage] for stage in _STAGES)
    hours = {
        # `asleep` and the stages may be two apps' accounts of one night, so they are never added.
        "sleep": _undoubled(given["totalSleep"] or staged or given["asleep"], start, end),
        "time_in_bed": _undoubled(given["inBed"], in_bed, up),
    }
    hours = {name: value for name, value in hours.items() if value}
    if staged:
        hours |= {f"sleep_{key}": given[key] for key in ("awake", *_STAGES) if key in record}
    # One that began the day before is that night, with an evening's doze at its end.
    is_overnight = start is not None and start.day < woke.day
    day = woke.day if is_overnight else waking_day(woke.day, woke.clock_s / HOUR)
    source = source_of(record) or text_in(record.get("sleepSource"))
    return _Summary(day, start, end, hours, source, in_bed)


def _undoubled(hours: float, start: Stamp | None, end: Stamp | None) -> float:
    between = (end.instant - start.instant) / HOUR if start and end else 0
    return between if 0 < between * _DOUBLED < hours else hours


def _distinct(summaries: Sequence[_Summary]) -> list[_Summary]:
    """Longest first, without other accounts of the same sleep. No day has more than a few."""
    kept: list[_Summary] = []
    for summary in sorted(summaries, key=lambda each: -each.asleep)[:24]:
        if all(map(summary.is_apart_from, kept)):
            kept.append(summary)
    return kept

"""When each import was made, and so which of its days were over."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

import msgspec

from healthqa.domain.metrics import Group
from healthqa.domain.sources import Source
from healthqa.domain.window import Window
from ingest.batch import Batch, first_and_last

_DAY = timedelta(1)
LONGEST_REST = timedelta(7)  # More days without a workout are a break.


class FileDates(msgspec.Struct, frozen=True, omit_defaults=True):
    """What the file itself shows. Stored as JSON."""

    made_at: datetime | None = None
    span: Window | None = None  # Of its data, days logged ahead included.
    reach: Window | None = None  # Every day that it can change, its targets and goals included.
    last_day: date | None = None  # If it is undated, the day on which it counts as made.
    listed_until: date | None = None
    last_measured: date | None = None  # Unlike food, a measurement proves that its day has begun.
    last_trained: date | None = None
    # What an undated file holds, by which the next file of its series is known.
    subjects: frozenset[str] = frozenset()
    # A lifting table is dated by its name or by when it was saved, and a copy resets that.
    is_loosely_dated: bool = False
    saved_at: datetime | None = None  # As in `Batch`, until the same log has been saved again.

    def is_possible_at(self, moment: datetime, zone: ZoneInfo) -> bool:
        """False when the clock must have been wrong."""
        return moment.astimezone(zone).date() >= (self.last_measured or date.min)


class Arrival(NamedTuple):
    id: int
    source: str
    zone: ZoneInfo
    at: datetime
    dates: FileDates


class ExportDate(NamedTuple):
    made_at: datetime
    made_on: date  # Its first day that was not over.
    reported: Window | None  # The days on which no entry means that nothing happened.


def dates_of(batch: Batch, said_on: Window | None) -> FileDates:
    trained = [each.day for each in batch.workouts]
    trained += [each.day for each in batch.lifting.sessions] if batch.lifting else []
    edges = {metric: first_and_last(days) for metric, days in batch.observations.items()}
    days = [*trained, *(each.day for each in batch.foods), *(each.day for each in batch.records)]
    days += [day for both in edges.values() for day in both]
    measured = [
        last for metric, (_, last) in edges.items() if metric.group not in (Group.FOOD, Group.FLAG)
    ]
    listed = [window.end for window in batch.lifting.lists_all_of] if batch.lifting else []
    listed += filter(None, [batch.lists_through])
    subjects = {metric.name for metric in edges} | ({"training"} if trained else set())
    reach = None
    if said_on:  # A day more at each end, because another time zone may have put a value there.
        made_on = batch.made_at.date() if batch.made_at and batch.also_lists else date.min
        last = max(said_on.end, batch.lists_through or date.min, made_on)
        reach = Window(said_on.start - _DAY, last + _DAY)
    last_day = max(days, default=None)
    if edges and all(metric.name in batch.unfinished_from for metric in edges):
        last_day = max(batch.unfinished_from.values())  # What is later was logged ahead.
    return FileDates(
        made_at=batch.made_at,
        span=Window(min(days), max(days)) if days else None,
        reach=reach,
        last_day=None if batch.made_at else last_day,
        listed_until=max(days + listed, default=None),
        last_measured=max(measured + trained, default=None),
        last_trained=max(trained, default=None),
        subjects=frozenset(() if batch.made_at else subjects),
        is_loosely_dated=bool(batch.lifting and batch.lifting.format.is_table and not edges),
        saved_at=batch.saved_at,
    )


def without_false_date(batch: Batch, now: datetime, zone: ZoneInfo) -> Batch:
    """Drops a date in the future. The file may be old, so it cannot cover days it lacks."""
    if batch.made_at is None or batch.made_at < now + _DAY:
        return batch
    dates = dates_of(batch, None)
    if dates.span is None or not dates.is_possible_at(now, zone):  # It is our clock that is wrong.
        return batch
    through = batch.lists_through and min(batch.lists_through, dates.span.end)
    return replace(batch, made_at=None, lists_through=through)


def date_all(arrivals: Sequence[Arrival]) -> dict[int, ExportDate]:
    """By id. The arrivals must be in the order in which they came."""
    starting: dict[tuple[str, date], set[str]] = defaultdict(set)
    for each in arrivals:
        if each.dates.subjects and each.dates.span:
            starting[each.source, each.dates.span.start] |= each.dates.subjects
    datings = {}
    earliest_later: datetime | None = None
    for place in reversed(range(len(arrivals))):
        each = _unless_outdated(arrivals[place], arrivals)
        # Nothing was made after it arrived: a phone's wrong clock must not outrank later exports.
        made_at = min(each.dates.made_at or _end_of_data(each), each.at)
        if earliest_later and earliest_later < made_at == each.at:
            made_at = _with_clock_corrected(each, arrivals[place + 1 :])
        earliest_later = min(earliest_later or each.at, each.at)
        made_on = made_at.astimezone(each.zone).date()
        # The next file of a daily or monthly series shows that this one's last day was over.
        is_continued = each.dates.subjects & starting[each.source, made_on + _DAY]
        if is_continued and made_at < each.at:
            made_on += _DAY
        datings[each.id] = ExportDate(made_at, made_on, _reported(each.dates, made_on))
    return datings


def _unless_outdated(arrival: Arrival, arrivals: Sequence[Arrival]) -> Arrival:
    """A log that lacks a workout from before its date is an old copy, so its date is void.

    An app's only log may be one too, so the day on which it was saved cannot alone show a break.
    """
    dates = arrival.dates
    if not (dates.is_loosely_dated and dates.made_at and dates.last_trained):
        return arrival
    dated = dates.made_at.astimezone(arrival.zone).date()
    logs = [each.dates.last_trained for each in arrivals if each.source == arrival.source]
    # Liftosaur dates its files' names, so a copy keeps its date.
    is_alone = len(logs) == 1 and arrival.source != Source.LIFTOSAUR
    is_doubtful = is_alone and dates.saved_at and dated - dates.last_trained > LONGEST_REST
    if not (is_doubtful or any(day and dates.last_trained < day <= dated for day in logs)):
        return arrival
    undated = msgspec.structs.replace(dates, made_at=None, listed_until=dates.last_trained)
    return arrival._replace(dates=undated)


def _end_of_data(arrival: Arrival) -> datetime:
    dates = arrival.dates
    last = dates.last_day or (dates.span and dates.span.end)
    return datetime.combine(last, time.max, arrival.zone) if last else arrival.at


def _with_clock_corrected(arrival: Arrival, later: Sequence[Arrival]) -> datetime:
    """For an import dated by our clock, when a later one arrived at an earlier time.

    One of the two clocks was wrong. If the import's own data allows the later arrival's time, its
    clock was ahead, and it counts as made on its last day, just before that arrival.
    """
    possible = [each.at for each in later if arrival.dates.is_possible_at(each.at, arrival.zone)]
    if (bound := min(possible, default=arrival.at)) >= arrival.at:
        return arrival.at
    return min(_end_of_data(arrival), bound - timedelta(microseconds=1))


def _reported(dates: FileDates, made_on: date) -> Window | None:
    if dates.span is None or dates.listed_until is None:
        return None
    last_known = made_on if made_on == dates.last_trained else made_on - _DAY
    return Window(dates.span.start, dates.listed_until).overlap(Window(date.min, last_known))

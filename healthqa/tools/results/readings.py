"""One health record in a result, and a list of the latest ones."""

from collections.abc import Sequence
from datetime import date

from healthqa.domain.health_records import (
    BLOOD_PRESSURE,
    ECG,
    MOOD,
    HealthRecord,
)
from healthqa.domain.labs import LAB_PREFIX
from healthqa.domain.text import clipped
from healthqa.tools.results.coverage import count_of
from healthqa.tools.results.parts import drop_empty
from healthqa.tools.tool import Result
from signals.measures.blood_pressure import (
    HALVES,
    pair,
)
from signals.measures.figures import Figure, Subject, subtract
from signals.measures.record_series import (
    against_range,
    is_exact,
)

READINGS_LISTED = 24  # The latest. A result has a limit on its size.


BOUNDS = {"<": "less than", "<=": "at most", ">": "more than", ">=": "at least"}


def reading_result(record: HealthRecord, named: bool = False) -> Result:
    clock = f"{record.at:%H:%M}" if record.at else None
    head = drop_empty(name=(named and record.name) or None, day=record.day, time=clock)
    about = record_subject(record).of(clock and f"at {clock}")
    if record.name == BLOOD_PRESSURE:
        halves = zip(HALVES, pair(record), strict=True)
        return head | {half: about.named(f"{half} blood pressure")(mmhg) for half, mmhg in halves}
    if record.name.startswith(LAB_PREFIX) and record.value is not None:
        return head | drop_empty(
            bound=BOUNDS.get(record.word),
            value=about.of(BOUNDS.get(record.word))(record.value),
            unit=record.unit,
            low=about.named(f"bottom of the range for {about.name}")(record.low),
            high=about.named(f"top of the range for {about.name}")(record.high),
            flag=against_range(record),
            outside_range_by=outside_range_by(record),
        )
    if record.name == MOOD:
        return head | drop_empty(value=about(record.value), word=record.word)
    pulse = "heart_rate" if record.name == ECG else "threshold"
    return head | drop_empty(
        value=record.word or "recorded",
        until="ongoing" if record.until == date.max else record.until,
        expected=record.range_text,
        **{pulse: about.named(f"{about.name} {pulse.replace('_', ' ')}")(record.value)},
    )


def outside_range_by(result: HealthRecord) -> Figure | None:
    ends = {"below range": ("bottom", result.low), "above range": ("top", result.high)}
    name, end = ends.get(against_range(result), ("", None))
    gap = record_subject(result).minus(f"the {name} of its range")
    return gap(subtract(result.value, end)) if is_exact(result) else None


def record_subject(record: HealthRecord) -> Subject:
    label = clipped(record.label)
    name = label if record.title or record.name == ECG else label.lower()
    return Subject(name, record.unit, metric=record.name).on(record.day)


def latest_readings(
    records: Sequence[HealthRecord], named: bool = False, most: int = READINGS_LISTED
) -> Result:
    return {"readings": [reading_result(each, named) for each in records[-most:]]} | not_listed(
        len(records) - most
    )


def not_listed(count: int) -> Result:
    unlisted = count_of("earlier readings not listed", unit="")
    return {"earlier_readings_not_listed": unlisted(count)} if count > 0 else {}

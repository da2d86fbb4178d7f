"""Notices totals of weeks, months or years, which would each read as one enormous day."""

from collections.abc import Sequence

from healthqa.domain.catalog import MACROS, WATCH_ENERGY
from ingest.auto_export.names import metric_named
from ingest.auto_export.payload import Points, Stamp, Stamps
from ingest.auto_export.points import LONGEST_DAY, start_of
from ingest.export_file import UnreadableFileError

# A weekly weigh-in is a habit; a step count once a week is a weekly total.
_EVERYDAY = ("steps", "distance", "heart_rate", "resting_hr", "hrv", *WATCH_ENERGY, *MACROS)


def refuse_longer_than_days(entries: Sequence[Points], stamps: Stamps) -> None:
    """Judged before any value is checked, since a month of steps is impossible for a day."""
    spans: set[tuple[Stamp, Stamp | None]] = set()
    for entry in entries:
        for record in entry.records:
            if start := stamps(start_of(record)):
                if start.clock_s:
                    return
                spans.add((start, stamps(record.get("end"))))
    says_so = any(end and end.instant - start.instant > LONGEST_DAY for start, end in spans)
    days = {start.day for start, _ in spans}
    is_regular = len({day.weekday() for day in days}) == 1 or len({day.day for day in days}) == 1
    repeats = any(
        len(entry.records) > 1 and metric_named(entry.name, entry.unit).name in _EVERYDAY
        for entry in entries
    )
    if says_so or (len(days) > 1 and is_regular and repeats):
        raise UnreadableFileError(
            "Its figures are for whole weeks, months or years; "
            "set Health Auto Export's time grouping to days and export again."
        )

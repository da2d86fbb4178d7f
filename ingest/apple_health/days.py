"""Places instants on the days of one time zone. Days are ordinals, as in `date.toordinal`."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import numpy as np

from ingest.apple_health.samples import Ints
from ingest.batch import LATEST_DAY

DAY = 86400
EARLIEST_INSTANT = 2 * DAY  # Anything before is a zeroed timestamp.
LATEST_INSTANT = int(datetime.combine(LATEST_DAY, time(), UTC).timestamp())


class LocalDays:
    def __init__(self, zone: ZoneInfo, first: int, last: int) -> None:
        """Covers the instants from `first` to `last`."""
        self.zone = zone
        start = day_of(first, zone)
        days = [start + timedelta(n) for n in range((day_of(last, zone) - start).days + 2)]
        self._first_day = start.toordinal()
        self._midnights = np.array(
            [datetime.combine(day, time(), zone).timestamp() for day in days], np.int64
        )

    def days(self, instants: Ints) -> Ints:
        return self._midnights.searchsorted(instants, "right") + (self._first_day - 1)

    def days_in_order(self, instants: Ints) -> Ints:
        """The same for instants that ascend, ten times faster."""
        counts = np.diff(instants.searchsorted(self._midnights), append=len(instants))
        return np.repeat(np.arange(len(counts)) + self._first_day, counts)

    def midnights(self, days: Ints) -> Ints:
        return self._midnights[days - self._first_day]


def day_of(instant: float, zone: ZoneInfo) -> date:
    return datetime.fromtimestamp(instant, zone).date()


def zone_named(name: str) -> ZoneInfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (KeyError, ValueError, OSError, TypeError):
        return None

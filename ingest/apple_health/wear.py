"""What the watch's own samples say about when it was worn."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from statistics import median

import numpy as np

from healthqa.domain.metrics import Metric
from ingest.apple_health.days import Calendar, day_of
from ingest.apple_health.origins import Origin, Recorder
from ingest.apple_health.samples import Samples
from ingest.apple_health.sleep import HOUR

ALL_DAY_WEAR_HOURS = 12  # The usual day of someone who wears it all day is at least this long.
ENOUGH_WEAR_HOURS = 10
GIVEN_UP_DAYS = 30  # After this long unworn, the phone's own estimates count again.
SYNC_LAG_DAYS = 7
UNWORN = "totals from days when the watch was hardly worn"

_WRITTEN_OFF_THE_WRIST = ("basal_energy", "stand_hours")


class Wear:
    def __init__(
        self, metrics: Mapping[Metric, Samples], origins: Sequence[Origin], calendar: Calendar
    ) -> None:
        is_watch = np.array([origin.recorder is Recorder.WATCH for origin in origins])
        hours, self._last = [np.zeros(0, np.int64)], 0
        for metric, samples in metrics.items():
            own = is_watch[samples.origins]
            if own.any():
                self._last = max(self._last, int(samples.ends[own].max()))
            if own.any() and metric.name not in _WRITTEN_OFF_THE_WRIST:
                starts = samples.starts[own]
                hours.append(starts[np.diff(starts // HOUR, prepend=-1) != 0])
        starts = np.concatenate(hours)
        starts = starts[np.unique(starts // HOUR, return_index=True)[1]]
        self._hours = Counter(map(date.fromordinal, calendar.days(starts).tolist()))
        self._zone = calendar.zone

    def unworn_days(self, stand_hours: Mapping[date, float], made_on: date | None) -> set[date]:
        """Days of a watch wearer with no wear, or for an all-day wearer under half the usual."""
        usual = median(self._hours.values() or [0])
        enough = min(usual / 2, ENOUGH_WEAR_HOURS) if usual >= ALL_DAY_WEAR_HOURS else 1
        worn = {day for day, hours in self._hours.items() if hours >= enough or day == made_on}
        worn |= {day for day, hours in stand_hours.items() if hours >= enough}
        breaks = {day + timedelta(1) for day in worn} - worn
        off = {day + timedelta(later) for day in breaks for later in range(GIVEN_UP_DAYS)}
        return (off | self._hours.keys()) - worn

    def unsynced_from(self, made_on: date) -> date | None:
        """A watch that fell silent shortly before the export may still hold the rest of a day."""
        last = day_of(self._last, self._zone)
        return last if made_on - timedelta(SYNC_LAG_DAYS) <= last < made_on else None

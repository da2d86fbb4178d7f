"""What the samples say about when the watch, or another wearable, was worn."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta

import numpy as np

from healthqa.domain.catalog import CATALOG
from healthqa.domain.series import Mask
from ingest.apple_health.days import LocalDays, day_of
from ingest.apple_health.samples import Metrics, Samples
from ingest.healthkit.origins import Recorder, SampleOrigin
from ingest.healthkit.sleep import HOUR
from ingest.healthkit.wear import unworn_days

SYNC_LAG_DAYS = 7

_WRITTEN_OFF_THE_WRIST = ("basal_energy", "stand_hours")


class Wear:
    def __init__(
        self, metrics: Metrics, origins: Sequence[SampleOrigin], calendar: LocalDays
    ) -> None:
        is_watch = np.array([origin.recorder is Recorder.WATCH for origin in origins], bool)
        self._zone = calendar.zone
        self._last = max(
            (
                int(each.ends.max(initial=0, where=is_watch.take(each.origins)))
                for each in metrics.values()
            ),
            default=0,
        )
        worn = [
            each for metric, each in metrics.items() if metric.name not in _WRITTEN_OFF_THE_WRIST
        ]
        self._hours = _hours_a_day(worn, is_watch, calendar)
        self._other_hours = _hours_of_other_wearables(metrics, origins, calendar)

    def unworn_days(self, stand_hours: Mapping[date, float], made_on: date | None) -> set[date]:
        return unworn_days(self._hours, stand_hours, self._other_hours, made_on)

    def unsynced_from(self, made_on: date) -> date | None:
        """A watch whose data stops shortly before the export may not have synced the rest."""
        last = day_of(self._last, self._zone)
        return last if made_on - timedelta(SYNC_LAG_DAYS) <= last < made_on else None


def _hours_of_other_wearables(
    metrics: Metrics, origins: Sequence[SampleOrigin], calendar: LocalDays
) -> Counter[date]:
    """An app that writes both pulse and energy is taken to be another maker's watch or ring."""
    pulses, energy = (
        metrics.get(CATALOG[name], Samples.none()) for name in ("heart_rate", "active_energy")
    )
    names = [
        {origins[index].name for index in np.bincount(each.origins).nonzero()[0].tolist()}
        for each in (pulses, energy)
    ]
    wearables = names[0] & names[1]
    is_other = [origin.recorder is Recorder.APP and origin.name in wearables for origin in origins]
    return _hours_a_day([pulses, energy], np.array(is_other, bool), calendar)


def _hours_a_day(metrics: Iterable[Samples], counts: Mask, calendar: LocalDays) -> Counter[date]:
    """In how many hours a sample starts, from the origins that count."""
    firsts = [np.zeros(0, np.int64)]
    for samples in metrics:
        starts = samples.starts[counts.take(samples.origins)]
        firsts.append(starts[np.diff(starts // HOUR, prepend=-1) != 0])
    starts = np.concatenate(firsts)
    starts = starts[np.unique(starts // HOUR, return_index=True)[1]]
    days, hours = np.unique(calendar.days_in_order(starts), return_counts=True)
    return Counter(dict(zip(map(date.fromordinal, days.tolist()), hours.tolist(), strict=True)))

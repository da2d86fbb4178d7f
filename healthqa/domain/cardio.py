"""What is kept of a workout's heart rate and route. Coordinates never are.

These are stored as JSON under their field names: renaming one needs a data migration.
"""

from dataclasses import dataclass
from datetime import date, datetime
from itertools import accumulate, pairwise
from typing import NamedTuple

from healthqa.domain.units import KM_PER_MILE


class RaceDistance(NamedTuple):
    name: str
    km: float
    impossible_s: float  # A little under the world record.


RACE_DISTANCES = (
    RaceDistance("1k", 1, 130),
    RaceDistance("1 mile", KM_PER_MILE, 220),
    RaceDistance("5k", 5, 750),
    RaceDistance("10k", 10, 1560),
    RaceDistance("half marathon", 21.0975, 3350),
    RaceDistance("marathon", 42.195, 7100),
)


@dataclass(frozen=True, slots=True)
class HeartRates:
    """The time spent at each heart rate. Zones are worked out when read, since they move."""

    lowest_bpm: int
    seconds: tuple[int, ...]  # At that rate, and at each beat a minute above it.

    @property
    def mean_bpm(self) -> float | None:
        beats = sum(place * spent for place, spent in enumerate(self.seconds))
        return self.lowest_bpm + beats / sum(self.seconds) if any(self.seconds) else None

    def without_lowest(self, seconds: float) -> "HeartRates":
        """For time spent sitting, which is when the heart was slowest."""
        kept = [max(total - round(seconds), 0) for total in accumulate(self.seconds, initial=0)]
        return HeartRates(self.lowest_bpm, tuple(b - a for a, b in pairwise(kept)))


@dataclass(frozen=True, slots=True)
class Route:
    """The times measured along one workout's GPS track."""

    day: date
    start: datetime  # The workout's.
    km: float
    # The moving time of each whole kilometre, and of each whole mile.
    km_splits_s: tuple[int, ...]
    mile_splits_s: tuple[int, ...]
    best_s: tuple[float, ...]  # The fastest elapsed time over each race distance that it reaches.
    files: str = ""  # Identifies the files that it came from, so that they are read only once.
    # Spent in a vehicle with the watch left on. Nothing above includes it.
    ridden_s: float = 0

    def splits_s(self, unit: str) -> tuple[int, ...]:
        return self.km_splits_s if unit == "km" else self.mile_splits_s

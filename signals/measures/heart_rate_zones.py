"""Heart rate zones, and the training load that time in them adds up to."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from healthqa.domain.history import History, remembered
from healthqa.domain.series import Values
from healthqa.domain.training import Workout

ZONE_FLOORS = (0.6, 0.7, 0.8, 0.9)  # Of zones 2 to 5, as shares of the highest heart rate.
ZONES = len(ZONE_FLOORS) + 1
PEAK_YEARS = 2  # The highest heart rate falls with age.
PEAK_RANK = 3  # A wrist sensor's highest readings are often false, so the third highest counts.
# Below the first, no workout was near the person's limit. Above the second, the sensor erred.
BELIEVABLE_PEAK = (155, 220)
_POINTS = np.arange(1.0, ZONES + 1)


class Zones(NamedTuple):
    highest_bpm: int
    from_age: bool

    @property
    def floors(self) -> list[int]:
        """The lowest heart rate of zones 2 to 5."""
        return [round(share * self.highest_bpm) for share in ZONE_FLOORS]

    @property
    def ranges(self) -> list[str]:
        between = [f"{low} to {high - 1}" for low, high in pairwise(self.floors)]
        return [f"under {self.floors[0]}", *between, f"from {self.floors[-1]}"]

    @property
    def basis(self) -> str:
        return "estimated from your age" if self.from_age else "reached in your workouts"

    def minutes(self, workout: Workout) -> Values | None:
        """In each zone. None where the export has no heart rate samples of the workout."""
        rates = workout.heart_rates
        if rates is None:
            return None
        parts = _zone_parts(self, rates.lowest_bpm)
        return np.array([sum(rates.seconds[part]) / 60 for part in parts])


@lru_cache(maxsize=512)
def _zone_parts(zones: Zones, lowest_bpm: int) -> list[slice]:
    edges = [0, *(max(floor - lowest_bpm, 0) for floor in zones.floors), None]
    return [slice(low, high) for low, high in pairwise(edges)]


def training_load(zone_minutes: Values) -> float:
    """Edwards' load: a minute counts as many points as its zone's number."""
    return float(zone_minutes @ _POINTS)


@remembered
def zones(history: History) -> Zones | None:
    """From the higher of what the person has reached and what their age predicts."""
    workouts = history.workouts()
    recent = [each for each in workouts if (workouts[-1].day - each.day).days < PEAK_YEARS * 365]
    lowest, highest = BELIEVABLE_PEAK
    peaks = sorted(bpm for each in recent if lowest <= (bpm := each.max_hr or 0) <= highest)
    found = [Zones(round(peaks[-PEAK_RANK]), False)] if len(peaks) >= PEAK_RANK else []
    if (age := history.profile.age_on(history.today)) is not None:
        found.append(Zones(round(208 - 0.7 * age), True))  # Tanaka and others, 2001.
    return max(found, default=None)

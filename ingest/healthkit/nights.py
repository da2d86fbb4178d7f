"""Which of a day's sleeps are its night and which are naps, and the figures that follow."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

# All in hours.
NIGHT_BEGINS, NIGHT_ENDS = 22, 6
LONGEST_NAP = 3
LONGEST_BREAK = 4  # In one night.
LONGEST_LATENCY = 3  # Longer, and the watch was more likely put on late.
EARLY_WAKING_ALLOWANCE = 1.5  # Someone who wakes before the night ends is still trying to sleep.
AWAKE = "sleep_awake"


class Sleep(NamedTuple):
    """One time asleep. Clock times are hours from the midnight that starts its day."""

    hours: float
    stages: Mapping[str, float]  # By metric, with `AWAKE`. Empty if the source gives none.
    begins: float = 0
    ends: float = 0
    has_times: bool = True
    in_bed_before: float = 0  # Hours. Zero is unknown: many apps just copy the time asleep.


class Slept(NamedTuple):
    """When someone was asleep, in seconds since 1970."""

    start: int
    end: int
    day: date  # The day that it counts towards.
    is_night: bool


def waking_day(day: date, hour: float) -> date:
    """The day of a sleep that ends at this time. One that ends late begins the coming night."""
    return day + timedelta(1) if hour >= NIGHT_BEGINS else day


def night_among(sleeps: Sequence[Sleep]) -> list[Sleep]:
    """The parts of a day's night, in order. The rest are naps.

    Sleep in the small hours is the night, unless there is a longer one by day, as after a shift.
    """
    runs: list[list[Sleep]] = []
    for sleep in sorted(sleeps, key=lambda each: each.begins):
        if runs and _resumes(runs[-1], sleep):
            runs[-1].append(sleep)
        else:
            runs.append([sleep])
    early = [sleep for run in runs if run[0].begins < NIGHT_ENDS for sleep in run]
    by_day = max((run for run in runs if run[0].begins >= NIGHT_ENDS), key=_hours, default=[])
    return by_day if _hours(by_day) > max(_hours(early), LONGEST_NAP) else early


def _resumes(run: Sequence[Sleep], sleep: Sleep) -> bool:
    """A break is part of one night if it is shorter than the sleep on either side of it."""
    allowance = EARLY_WAKING_ALLOWANCE if run[-1].ends < NIGHT_ENDS else 0
    longest = min(min(_hours(run), sleep.hours) + allowance, LONGEST_BREAK)
    return sleep.begins - run[-1].ends <= longest


def _hours(sleeps: Sequence[Sleep]) -> float:
    return sum(each.hours for each in sleeps)


def sleep_figures(sleeps: Sequence[Sleep], night: Sequence[Sleep]) -> Iterator[tuple[str, float]]:
    """`sleep` includes naps, as the Health app's total does. A nap alone is no night."""
    if naps := [each for each in sleeps if each not in night]:
        yield "naps", _hours(naps)
    if not night:
        return
    yield "sleep", _hours(sleeps)
    if all(each.has_times for each in night):
        yield "bedtime", night[0].begins
        yield "wake_time", night[-1].ends
    if 0 < night[0].in_bed_before <= LONGEST_LATENCY:
        yield "sleep_latency", 60 * night[0].in_bed_before
    for name in dict.fromkeys(name for each in night for name in each.stages):
        yield name, sum(each.stages.get(name, 0) for each in (night if name == AWAKE else sleeps))

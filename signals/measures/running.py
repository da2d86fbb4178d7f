"""Paces that can be believed, the fastest times over race distances, and pace for the effort."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from math import sqrt
from statistics import median
from typing import NamedTuple

import numpy as np

from healthqa.domain.cardio import RACE_DISTANCES, RaceDistance
from healthqa.domain.history import History, remembered
from healthqa.domain.series import Series
from healthqa.domain.training import Workout
from healthqa.domain.window import Window

RUNNING = "running"
MIN_PACE_KM = 0.1  # Anything shorter was started by mistake.
FASTEST_MIN_PER_KM = {"walking": 3.5, "hiking": 3.5, "swimming": 8}  # Beyond the world records.
FASTEST_ON_WHEELS = 0.6
SLOWEST_RUN = 20  # Minutes a kilometre. Slower than a stroll, so the watch was left on.
# An all-out race is about 0.7 of a person's usual pace, so a faster "run" was a ride.
FASTEST_SHARE_OF_USUAL, MIN_RUNS_FOR_USUAL = 0.6, 8
ABOUT_THAT_DISTANCE = (0.98, 1.05)
_RACE_KMS = [race.km for race in RACE_DISTANCES]

RIEGEL_POWER = 1.06  # A race time grows as this power of the distance.

NEAR_BPM = 10
RESTING_BPM = 60  # Over so few beats, the person's own would change a pace by under 2%.
MIN_STEADY_MINUTES = 15  # The heart takes a few minutes to catch up with the legs.


class Effort(NamedTuple):
    race: RaceDistance
    seconds: float
    run: Workout
    from_route: bool


def pace(history: History, workout: Workout) -> float | None:
    """In minutes a kilometre. None without a distance, or where it cannot be true."""
    found = _recorded_pace(workout)
    if found is None:
        return None
    if workout.activity != RUNNING:
        return (
            found if found >= FASTEST_MIN_PER_KM.get(workout.activity, FASTEST_ON_WHEELS) else None
        )
    km = workout.distance_km or 0
    race = RACE_DISTANCES[max(bisect_right(_RACE_KMS, km) - 1, 0)]
    fastest = max(race.impossible_s / 60 / race.km, FASTEST_SHARE_OF_USUAL * _usual_pace(history))
    return found if fastest <= found <= SLOWEST_RUN else None


def pacing(run: Workout) -> dict[str, float]:
    """From the whole kilometres of its route. An odd middle one is in neither half."""
    splits = run.route.km_splits_s if run.route and run.activity == RUNNING else ()
    if len(splits) < 2 or not all(splits):
        return {}
    half, mean = len(splits) // 2, sum(splits) / len(splits)
    first, second = sum(splits[:half]), sum(splits[-half:])
    sd = sqrt(sum((each - mean) ** 2 for each in splits) / (len(splits) - 1))
    return {
        "first_km_pace": splits[0] / 60,
        "last_km_pace": splits[-1] / 60,
        "first_half_pace": first / half / 60,
        "second_half_pace": second / half / 60,
        "fade": 100 * (second / first - 1),
        "split_variation": 100 * sd / mean,
    }


def distance_km(history: History, workout: Workout) -> float | None:
    """None where it was covered faster than anyone could, and so partly in a vehicle."""
    return None if _is_too_fast(history, workout) else workout.distance_km or None


def _is_too_fast(history: History, workout: Workout) -> bool:
    return 0 < (_recorded_pace(workout) or 0) <= SLOWEST_RUN and pace(history, workout) is None


def _recorded_pace(workout: Workout) -> float | None:
    km = workout.distance_km or 0
    return workout.duration_s / 60 / km if km >= MIN_PACE_KM and workout.duration_s else None


@remembered
def _usual_pace(history: History) -> float:
    """That of the faster quarter of runs, so that a beginner who improves keeps their records."""
    paces = list(filter(None, map(_recorded_pace, runs(history))))
    return float(np.quantile(paces, 0.25)) if len(paces) >= MIN_RUNS_FOR_USUAL else 0


def runs(history: History, window: Window | None = None) -> list[Workout]:
    return [each for each in history.workouts(window) if each.activity == RUNNING]


def efforts(history: History, run: Workout) -> Iterator[Effort]:
    """The fastest stretch of its route, or else the whole of a run of about that distance."""
    if run.activity != RUNNING:
        return
    run_pace = pace(history, run)
    if run_pace is None and _is_too_fast(history, run):
        return
    on_route = dict(zip(RACE_DISTANCES, run.route.best_s if run.route else (), strict=False))
    shortest, longest = ABOUT_THAT_DISTANCE
    for race in RACE_DISTANCES:
        seconds = on_route.get(race, 0)
        if not seconds and run_pace and shortest <= (run.distance_km or 0) / race.km <= longest:
            seconds = 60 * run_pace * race.km
        if seconds >= race.impossible_s:
            yield Effort(race, seconds, run, race in on_route)


def best_efforts(history: History, workouts: Iterable[Workout]) -> list[Effort]:
    """One for each race distance that was run, shortest first. The earliest wins a tie."""
    best: dict[str, Effort] = {}
    known = _efforts_by_run(history)
    for run in workouts:
        if run.activity != RUNNING:
            continue
        if id(run) not in known:
            known[id(run)] = run, list(efforts(history, run))
        for effort in known[id(run)][1]:
            name = effort.race.name
            if name not in best or effort.seconds < best[name].seconds:
                best[name] = effort
    return [best[race.name] for race in RACE_DISTANCES if race.name in best]


@remembered
def _efforts_by_run(history: History) -> dict[int, tuple[Workout, list[Effort]]]:
    """Filled as runs are asked about. Each run is kept too, so that no other can take its id."""
    return {}


def race_estimates(
    history: History, window: Window
) -> tuple[Effort | None, dict[RaceDistance, float]]:
    """The window's strongest effort of 5k or more, and the seconds it implies for such races."""
    long = [each for each in best_efforts(history, runs(history, window)) if each.race.km >= 5]
    best = min(long, key=lambda each: each.seconds / each.race.km**RIEGEL_POWER, default=None)
    return best, {
        race: best.seconds * (race.km / best.race.km) ** RIEGEL_POWER
        for race in RACE_DISTANCES
        if best and race.km >= 5
    }


def hour_race_pace(effort: Effort) -> float:
    return float(60 / (effort.race.km * (3600 / effort.seconds) ** (1 / RIEGEL_POWER)))


@remembered
def usual_running_hr(history: History) -> int | None:
    """To the nearest 5 beats, so that it seldom moves."""
    rates = [each.mean_hr for each in runs(history) if each.mean_hr]
    return 5 * round(median(rates) / 5) if rates else None


def pace_at_heart_rate(history: History, window: Window, bpm: int) -> Series:
    """Runs near that heart rate, each adjusted to it: speed rises in step with beats above rest."""
    by_day: dict[int, list[float]] = {}
    for run in runs(history, window):
        own = pace(history, run)
        near = run.mean_hr is not None and abs(run.mean_hr - bpm) <= NEAR_BPM
        if own and run.mean_hr and near and run.duration_s >= 60 * MIN_STEADY_MINUTES:
            adjusted = own * (run.mean_hr - RESTING_BPM) / (bpm - RESTING_BPM)
            by_day.setdefault(run.day.toordinal(), []).append(adjusted)
    means = [sum(paces) / len(paces) for paces in by_day.values()]
    return Series(np.array(list(by_day), np.int64), np.array(means, np.float64))

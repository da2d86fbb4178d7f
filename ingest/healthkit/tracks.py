"""Reduces a workout's GPS track and heart rate samples to times, for both HealthKit readers."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from healthqa.domain.activities import ON_FOOT
from healthqa.domain.cardio import RACE_DISTANCES, HeartRates, Route
from healthqa.domain.series import Mask, Values
from healthqa.domain.training import Workout
from healthqa.domain.units import KM_PER_MILE

EARTH_RADIUS_KM = 6371.0088
PAUSE_S = 30  # A watch records a point a second, and none while it is paused.
MOVING_KM_S = 0.0005
# A step is a GPS jump when it is faster than both of these.
JUMP_TIMES_USUAL, JUMP_ON_FOOT_KM_S, JUMP_ON_WHEELS_KM_S = 2, 0.0065, 0.03
# On foot, keeping up 30 km/h is a ride: a few stretches of it, with stops for traffic between.
RIDE_KM_S, SHORTEST_STRETCH_S, SHORTEST_RIDE_S, LONGEST_STOP_S = 0.0084, 15, 60, 180
RIDE_SHARE_MOVING = 0.25  # Less of its time at that speed is a sprinter's intervals.
MAX_OVER_DISTANCE = 1.02  # A wandering signal makes a track longer than its workout.
TRACK_SLACK_S = 120
PULSE_HOLDS_S = 65  # Health Auto Export gives one a minute.
MIN_PULSE_COVERAGE = 0.5  # Below this, they are a watch's background readings.
MAX_CLIMB_M = 30_000


class Track(NamedTuple):
    seconds: Values  # Since 1970.
    latitudes: Values
    longitudes: Values


def route_of(workout: Workout, track: Track) -> Route | None:
    """None when too little of the track is usable and inside the workout."""
    usable = (
        (track.seconds >= workout.start.timestamp() - TRACK_SLACK_S)
        & (track.seconds <= workout.end.timestamp() + TRACK_SLACK_S)
        & (np.abs(track.latitudes) <= 90)
        & (np.abs(track.longitudes) <= 180)
    )
    _, in_order = np.unique(track.seconds[usable], return_index=True)
    track = Track._make(column[usable][in_order] for column in track)
    step_s = np.diff(track.seconds)
    step_km, paused = _step_lengths(track), step_s > PAUSE_S
    ridden = np.zeros(len(step_s), bool)
    if workout.activity in ON_FOOT:
        ridden = _ridden(track.seconds, step_km / step_s * ~paused)
    ridden_s = float(step_s[ridden & ~paused].sum())
    step_km = _without_jumps(step_km * ~ridden, step_s, workout.activity)
    if not step_km.any():
        return None
    paused |= ridden
    step_km[paused] = 0
    if workout.distance_km and step_km.sum() > MAX_OVER_DISTANCE * workout.distance_km:
        step_km *= workout.distance_km / step_km.sum()
    km, elapsed, moving = (
        np.append(0, steps.cumsum()) for steps in (step_km, step_s, step_s * ~paused)
    )
    reached = [race.km for race in RACE_DISTANCES if race.km <= km[-1]]
    return Route(
        workout.day,
        workout.start,
        km=round(float(km[-1]), 3),
        km_splits_s=_splits(km, moving, 1),
        mile_splits_s=_splits(km, moving, KM_PER_MILE),
        best_s=tuple(_fastest(km, elapsed, length) for length in reached),
        ridden_s=ridden_s,
    )


def _ridden(seconds: Values, speeds: Values) -> Mask:
    """The steps taken in a vehicle, with its slow parts, and parking at the end of the track."""
    ridden = np.zeros(len(speeds), bool)
    stretches = _runs_of(speeds > RIDE_KM_S)
    stretches = stretches[np.diff(seconds[stretches])[:, 0] >= SHORTEST_STRETCH_S]
    stops = seconds[stretches[1:, 0]] - seconds[stretches[:-1, 1]]
    for ride in np.split(stretches, np.flatnonzero(stops > LONGEST_STOP_S) + 1):
        fast_s = np.diff(seconds[ride]).sum()
        if fast_s < SHORTEST_RIDE_S:
            continue
        first, stop = ride[0, 0], ride[-1, 1]
        if fast_s >= RIDE_SHARE_MOVING * (seconds[stop] - seconds[first]):
            is_last = seconds[-1] - seconds[stop] <= LONGEST_STOP_S
            ridden[_boarding(seconds, speeds, first) : None if is_last else stop] = True
    return ridden


def _boarding(seconds: Values, speeds: Values, first_fast: int) -> int:
    """The step at which the person stopped to get in, if they did shortly before."""
    stops = _runs_of(speeds[:first_fast] <= MOVING_KM_S)
    is_recent = len(stops) and seconds[first_fast] - seconds[stops[-1, 1]] <= LONGEST_STOP_S
    return int(stops[-1, 0]) if is_recent else first_fast


def _runs_of(steps: Mask) -> NDArray[np.intp]:
    """A row for each unbroken run of them: its first step, and the one after its last."""
    return np.flatnonzero(np.diff(steps, prepend=False, append=False)).reshape(-1, 2)


def _step_lengths(track: Track) -> Values:
    """Steps are so short that the earth is flat along each."""
    latitudes = np.radians(track.latitudes)
    east = np.radians((np.diff(track.longitudes) + 180) % 360 - 180) * np.cos(latitudes[1:])
    lengths: Values = EARTH_RADIUS_KM * np.hypot(east, np.diff(latitudes))
    return lengths


def _without_jumps(step_km: Values, step_s: Values, activity: str) -> Values:
    """A jump counts as a step at the usual speed, so it can set no record."""
    speeds = step_km / step_s
    fastest = JUMP_ON_FOOT_KM_S if activity in ON_FOOT else JUMP_ON_WHEELS_KM_S
    believable = speeds[(speeds > MOVING_KM_S) & (speeds < fastest) & (step_s <= PAUSE_S)]
    if not len(believable):
        return np.zeros(len(step_km))
    usual = np.median(believable)
    return np.where(speeds > max(fastest, JUMP_TIMES_USUAL * usual), usual * step_s, step_km)


def _splits(km: Values, seconds: Values, length: float) -> tuple[int, ...]:
    marks = np.interp(np.arange(0, km[-1] + 1e-9, length), km, seconds)
    return tuple(np.diff(marks.round()).astype(int).tolist())


def _fastest(km: Values, seconds: Values, length: float) -> float:
    ends = km >= length
    return round(float((seconds[ends] - np.interp(km[ends] - length, km, seconds)).min()), 1)


def with_heart_rates(workout: Workout, seconds: Values, bpm: Values) -> Workout:
    """`seconds` ascend, and lie inside the workout. Each sample holds until the next."""
    nexts = np.concatenate((seconds[1:], [workout.end.timestamp()]))
    held = np.minimum(np.maximum(nexts - seconds, 0), PULSE_HOLDS_S)
    total = held.sum()
    if not total or total < MIN_PULSE_COVERAGE * workout.duration_s:
        return workout
    rates = bpm.round().astype(np.int64)
    # The samples stand for the whole of its time, which leaves out pauses.
    spent = np.bincount(rates - rates.min(), held * (workout.duration_s / total))
    return replace(
        workout,
        heart_rates=HeartRates(int(rates.min()), tuple(spent.round().astype(int).tolist())),
        # Older exports, and most other apps, state neither.
        mean_hr=workout.mean_hr or round(float(held @ bpm / total), 1),
        max_hr=workout.max_hr or float(bpm.max()),
    )

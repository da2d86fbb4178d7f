"""Steps, runs and gym days."""

from dataclasses import dataclass
from datetime import timedelta

import numpy as np

from healthqa.demo.events import EventKind
from healthqa.demo.noise import lagging, wander
from healthqa.demo.script import Script
from healthqa.domain.series import Mask, Values
from healthqa.domain.training import Workout

RUN_HOUR = 12
RUN_STEPS_PER_KM = 950
RUN_KCAL_PER_KG_KM = 0.95
_MOST_STEPS = 45_000
_STEP_KCAL_PER_KG = 0.00045
_SESSION_KCAL_PER_KG = 3.0
_STRIDE_PER_HEIGHT = 0.415
_NO_TRAINING = (EventKind.TRAINING_LAPSE, EventKind.HOLIDAY, EventKind.ILLNESS)


@dataclass(frozen=True)
class Activity:
    steps: Values
    distance_km: Values
    run_km: Values
    lifts: Mask
    kcal_per_kg: Values


def simulate_activity(script: Script) -> Activity:
    walked, run_km, lifts = _walking_steps(script), _run_km(script), _gym_days(script)
    stride_km = script.traits.height_cm * _STRIDE_PER_HEIGHT / 1e5
    return Activity(
        steps=np.round(walked + run_km * RUN_STEPS_PER_KM),
        distance_km=walked * stride_km + run_km,
        run_km=run_km,
        lifts=lifts,
        kcal_per_kg=walked * _STEP_KCAL_PER_KG
        + run_km * RUN_KCAL_PER_KG_KM
        + lifts * _SESSION_KCAL_PER_KG,
    )


def _walking_steps(script: Script) -> Values:
    rng = script.rng("steps")
    season = 0.07 * np.cos(2 * np.pi * (script.days % 365.25 - 190) / 365.25)
    weekend = rng.normal(0, 0.15) * (script.weekdays >= 5)
    luck = wander(rng, script.size, script.traits.log_steps_sd, 0.2)
    luck += wander(rng, script.size, 0.07, 0.97)
    steps: Values = script.traits.steps * np.exp(season + weekend + luck)
    steps[script.during(EventKind.ACTIVITY_SLUMP, EventKind.ILLNESS)] *= 0.5
    steps[script.during(EventKind.HOLIDAY)] *= 1.3
    return steps.clip(max=_MOST_STEPS)


def _run_km(script: Script) -> Values:
    rng = script.rng("runs")
    runs = rng.random(script.size) < script.traits.runs_a_week / 7
    runs &= ~script.during(EventKind.ACTIVITY_SLUMP, *_NO_TRAINING)
    runs[-1] = False
    usual_km = np.where(script.weekdays == 6, 9, 5.5)
    return np.round(runs * usual_km * rng.lognormal(0, 0.2, script.size), 2)


def _gym_days(script: Script) -> Mask:
    traits = script.traits
    days = np.isin(script.weekdays, traits.lifting_weekdays if traits.program else ())
    days &= script.rng("gym days").random(script.size) >= traits.skipped_sessions
    days &= ~script.during(*_NO_TRAINING)
    days[-1] = False  # The export is made before the evening's session.
    return days


def aerobic_fitness(script: Script, activity: Activity, weight_kg: Values) -> Values:
    """VO2 max: it follows months of running, and is per kilogram."""
    traits = script.traits
    usual_km = traits.runs_a_week * 6 / 7
    extra_km = np.concatenate([[0], activity.run_km[:-1] - usual_km])
    drift = wander(script.rng("fitness"), script.size, 0.7, 0.995)
    fitness: Values = (traits.vo2_max + 2 * lagging(extra_km, 60) + drift) * (
        traits.weight_kg / weight_kg
    ) ** 0.8
    return fitness


def runs(script: Script, activity: Activity, vo2_max: Values, weight_kg: Values) -> list[Workout]:
    rng, found = script.rng("run pace"), []
    highest_hr = 208 - 0.7 * script.traits.age
    kcal_per_kg_km = RUN_KCAL_PER_KG_KM * script.traits.watch_bias  # As in the day's total.
    for index in np.flatnonzero(activity.run_km).tolist():
        km, effort = float(activity.run_km[index]), rng.normal(0, 1)
        seconds = round(km * 15_000 / vo2_max[index] * (1 - 0.04 * effort))
        start = script.at(script.day(index), RUN_HOUR + rng.uniform(0, 0.5))
        mean_hr = round(highest_hr * (0.81 + 0.025 * effort))
        found.append(
            Workout(
                day=start.date(),
                start=start,
                end=start + timedelta(seconds=seconds),
                activity="running",
                duration_s=seconds,
                energy_kcal=round(km * kcal_per_kg_km * weight_kg[index]),
                distance_km=km,
                mean_hr=mean_hr,
                max_hr=mean_hr + int(rng.integers(10, 22)),
                recorder="watch",
                steps=round(km * RUN_STEPS_PER_KM),
            )
        )
    return found

"""Daily values that are worked out from others, and then used like any stored metric."""

from collections.abc import Callable
from functools import partial

import numpy as np

from healthqa.domain.catalog import CLOCK
from healthqa.domain.history import History
from healthqa.domain.metrics import Group, Metric, Reduction
from healthqa.domain.series import Series
from healthqa.domain.text import printable
from healthqa.domain.window import Window
from signals.measures import sleep
from signals.measures.energy import watch_expenditure
from signals.measures.meal_times import meal_times
from signals.measures.session_table import field_a_day, unknown_activities
from signals.measures.statistics import on_days, ratio
from signals.measures.strength_trend import lifting_performance
from signals.measures.strength_volume import volume_a_day
from signals.measures.training_days import SessionKind, covered_days, sessions_a_day
from signals.measures.weight import trend, weigh_ins

_Measure = Callable[[History, Window], Series]
KCAL_PER_G = {"protein": 4, "carbs": 4, "fat": 9}
_SUM, _MEAN = Reduction.SUM, Reduction.MEAN


def _sessions(kind: SessionKind) -> _Measure:
    """Only days that an export covers. Other days would show sessions but never rest."""
    return lambda history, window: on_days(
        sessions_a_day(history, window, kind), covered_days(history, window, kind)
    )


def _share_of_calories(history: History, window: Window, macro: str) -> Series:
    eaten = history.series("calories", window)
    return ratio(history.series(macro, window), eaten, 100 * KCAL_PER_G[macro])


def _protein_per_kg(history: History, window: Window) -> Series:
    return ratio(history.series("protein", window), trend(history, window))


def _part_of_body(history: History, window: Window, fat: bool) -> Series:
    share = history.series("body_fat", window)
    share = share[~np.isin(share.days, weigh_ins(history, window).set_aside.days)]
    share, kg = share.paired(trend(history, window))
    return Series(kg.days, kg.values * (share.values if fat else 100 - share.values) / 100)


def _eating_window(history: History, window: Window) -> Series:
    first, last = meal_times(history, window)
    return Series(first.days, last.values - first.values)


def _deep_and_rem(history: History, window: Window) -> Series:
    deep, rem = history.series("sleep_deep", window).paired(history.series("sleep_rem", window))
    return Series(deep.days, deep.values + rem.values)


def _night(name: str, label: str, unit: str, *aliases: str) -> Metric:
    reduction = _SUM if unit == "h" else _MEAN
    return Metric(name, label, unit, reduction, Group.SLEEP, aliases=aliases)


def _food(name: str, label: str, unit: str, *aliases: str) -> Metric:
    return Metric(name, label, unit, _MEAN, Group.FOOD, aliases=aliases)


def _percent_of(*names: str) -> list[str]:
    return [
        f"{name} {word}" for name in names for word in ("percent", "percentage", "pct", "share")
    ]


_STAGES = {
    "deep": ("Deep sleep", "deep"),
    "rem": ("REM sleep", "rem"),
    "core": ("Core sleep", "light sleep"),
    "awake": ("Time awake", "awake"),
}
_MEASURES: list[tuple[Metric, _Measure]] = [
    (
        Metric(
            "training_sessions",
            "Training sessions",
            "count",
            _SUM,
            aliases=("workouts", "training"),
        ),
        _sessions(SessionKind.ANY),
    ),
    (Metric("lifting_sessions", "Lifting sessions", "count", _SUM), _sessions(SessionKind.LIFTING)),
    (
        Metric(
            "lifting_performance",
            "Strength against usual",
            "%",
            _MEAN,
            aliases=("lifts", "strength", "gym performance"),
        ),
        lambda history, window: lifting_performance(history).within(window),
    ),
    (
        Metric("lifting_volume", "Load times reps", "kg", _SUM, aliases=("volume", "tonnage")),
        volume_a_day,
    ),
    (
        Metric("running_distance", "Distance of recorded runs", "km", _SUM),
        lambda history, window: field_a_day(history, window, "running", "distance"),
    ),
    *(
        (
            _night(f"sleep_{stage}_pct", f"{names[0]} share", "%", *_percent_of(*names)),
            partial(sleep.stage_share, stage=f"sleep_{stage}"),
        )
        for stage, names in _STAGES.items()
    ),
    (_night("restorative_sleep", "Deep plus REM sleep", "h"), _deep_and_rem),
    (_night("sleep_efficiency", "Sleep efficiency", "%"), sleep.efficiency),
    (_night("sleep_debt", "Sleep debt", "h", "sleep deficit"), sleep.debt),
    (_night("sleep_midpoint", "Sleep midpoint", CLOCK), sleep.midpoint),
    (
        _night("sleep_regularity", "Spread of sleep timing", "min", "sleep consistency"),
        sleep.regularity,
    ),
    *(
        (
            _food(f"{macro}_pct", f"Share of calories from {macro}", "%", *_percent_of(macro)),
            partial(_share_of_calories, macro=macro),
        )
        for macro in KCAL_PER_G
    ),
    (_food("protein_per_kg", "Protein per kg of body weight", "g/kg"), _protein_per_kg),
    (
        _food("first_meal", "First meal time", CLOCK, "breakfast time"),
        lambda history, window: meal_times(history, window).first,
    ),
    (
        _food("last_meal", "Last meal time", CLOCK, "dinner time"),
        lambda history, window: meal_times(history, window).last,
    ),
    (_food("eating_window", "Eating window", "h"), _eating_window),
    (
        Metric(
            "total_energy",
            "Total energy by the watch",
            "kcal",
            _SUM,
            Group.ACTIVITY,
            aliases=("total calories burned", "calories burned", "calories out", "calorie burn"),
        ),
        watch_expenditure,
    ),
    (Metric("fat_mass", "Fat mass", "kg", _MEAN, Group.BODY), partial(_part_of_body, fat=True)),
    (
        Metric("fat_free_mass", "Fat-free mass", "kg", _MEAN, Group.BODY),
        partial(_part_of_body, fat=False),
    ),
]
CAVEATS = {
    **dict.fromkeys(
        ("fat_mass", "fat_free_mass"),
        "From trend weight and body fat. A scale's body fat swings with water, so read the trend.",
    ),
    "lifting_performance": "The strength of the day's lifts, where 100 is usual.",
    "sleep_latency": "From the start of the recorded time in bed, which a phone may take from the "
    "sleep schedule, to the first sleep. It is rough, and nights with no such gap are unknown.",
    "sleep_efficiency": "Time asleep over time in bed, or over time asleep and awake.",
    "sleep_debt": f"Each night's shortfall from the sleep target, else from {sleep.NEEDED_HOURS} "
    "hours. The total is the debt. A long night repays none.",
    "sleep_regularity": "The standard deviation of the week's sleep midpoints. Lower is steadier.",
}
DERIVED = {metric.name: (metric, measure) for metric, measure in _MEASURES}


def unknown_kinds_notice(history: History, window: Window) -> str:
    if not (names := unknown_activities(history, window)):
        return ""
    named = printable(", ".join(names)[:60])
    return (
        f"Workouts named {named} are of a kind that healthqa does not know, so totals of any one "
        "activity may be too low. The person can say what they are in Settings."
    )

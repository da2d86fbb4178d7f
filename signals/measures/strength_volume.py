"""Done sets for each muscle group."""

import re
from collections import defaultdict
from functools import lru_cache

from healthqa.domain.history import History, remembered
from healthqa.domain.series import Series
from healthqa.domain.training import Lift
from healthqa.domain.window import Window
from signals.measures.strength import performances
from signals.measures.training_days import SessionKind, covered_days, summed_by_day

SYNERGIST_SHARE = 0.5
NO_MUSCLE = "no muscle named"

# By how Liftosaur's muscle names begin.
_GROUPS = {
    "abs": ("rectus abdominis", "obliques", "iliopsoas"),
    "adductors": ("adductor", "pectine"),
    "back": ("latissimus", "trapezius", "teres", "infraspinatus", "levator"),
    "biceps": ("biceps brachii", "brachialis"),
    "calves": ("gastrocnemius", "soleus", "tibialis"),
    "chest": ("pectoralis", "serratus"),
    "forearms": ("brachioradialis", "wrist"),
    "glutes": ("gluteus", "tensor"),
    "lower back": ("erector",),
    "quadriceps": ("quadriceps", "sartorius"),
    "shoulders": ("deltoid",),
    "triceps": ("triceps",),
}
MUSCLE_GROUPS = tuple(sorted([*_GROUPS, "hamstrings"]))
_LEGS = ("quadriceps", "hamstrings", "glutes", "calves", "adductors")
_REAR_DELTS = "deltoid posterior"  # Shoulders, but they pull.
REGIONS = {
    **dict.fromkeys(("legs", "lower body"), _LEGS),
    "push": ("chest", "shoulders", "triceps"),
    "pull": ("back", "biceps", _REAR_DELTS),
    "arms": ("biceps", "triceps", "forearms"),
    "upper body": ("chest", "shoulders", "triceps", "back", "biceps", "forearms"),
}
# Liftosaur names the lower back for some hip hinges, but not for the deadlift itself.
_HINGES = re.compile(r"dead ?lift|good ?morning|hyperextension|kettlebell swing|rack pull", re.I)


def sets_per_muscle(history: History, window: Window) -> dict[str, float]:
    """Most first. A set counts once for a group, however many of its muscles it works."""
    by_lift: dict[str, int] = defaultdict(int)
    lifts: dict[str, Lift] = {}
    for each in performances(history, window):
        by_lift[each.lift.key] += each.done
        lifts[each.lift.key] = each.lift
    sets: dict[str, float] = defaultdict(float)
    for key, done in by_lift.items():
        for group, share in _shares(lifts[key]).items():
            sets[group] += done * share
    return {group: sets[group] for group in sorted(sets, key=lambda g: -sets[g]) if sets[group]}


def weekly_sets_per_muscle(history: History, window: Window) -> dict[str, float]:
    return per_week(history, window, sets_per_muscle(history, window))


def per_week(history: History, window: Window, sets: dict[str, float]) -> dict[str, float]:
    """Over the days that an export covers: later ones are unknown, not rest."""
    weeks = len(covered_days(history, window, SessionKind.LOGGED)) / 7
    return {group: count / weeks for group, count in sets.items()} if weeks else {}


@remembered
def muscle_groups(history: History) -> list[str]:
    """The standard groups, and any other that the person's lifts name."""
    lifts = {each.lift.key: each.lift for each in performances(history)}
    return sorted({*MUSCLE_GROUPS, *(group for lift in lifts.values() for group in _shares(lift))})


def muscle_sets_a_day(history: History, window: Window, group: str) -> Series:
    lifted, known = performances(history, window), covered_days(history, window, SessionKind.LOGGED)
    sets = [each.done * _shares(each.lift).get(group, 0) for each in lifted]
    return summed_by_day([each.day for each in lifted], sets, known)


def volume_a_day(history: History, window: Window) -> Series:
    """Load times reps."""
    lifted, known = performances(history, window), covered_days(history, window, SessionKind.LOGGED)
    return summed_by_day([each.day for each in lifted], [each.volume_kg for each in lifted], known)


def trains(lift: Lift, part: str) -> bool:
    """Whether one of its main muscles is in this group, or in this one of the REGIONS."""
    apart = (_REAR_DELTS,) if part in ("push", "pull") else ()
    groups = {each.lower() if each.lower() in apart else _group(each) for each in lift.muscles}
    return not groups.isdisjoint(REGIONS.get(part, (part,)))


def main_muscle_groups(lift: Lift) -> list[str]:
    return sorted(set(map(_group, lift.muscles)))


@lru_cache(maxsize=1024)
def _shares(lift: Lift) -> dict[str, float]:
    helpers = (group for group in map(_group, lift.synergists) if _does_real_work(group, lift))
    helping = dict.fromkeys(helpers, SYNERGIST_SHARE)
    if lift.muscles and _HINGES.search(lift.name):
        helping["lower back"] = SYNERGIST_SHARE
    return helping | dict.fromkeys(map(_group, lift.muscles), 1.0) or {NO_MUSCLE: 1.0}


def _does_real_work(helper: str, lift: Lift) -> bool:
    """Liftosaur lists every muscle that takes part, but no lifter counts a row as a chest set."""
    if helper == "chest":
        return trains(lift, "triceps")  # Dips and close-grip presses.
    if helper in ("back", "biceps"):
        return not trains(lift, "push")
    if helper == "quadriceps":
        return not trains(lift, "hamstrings")
    return helper != "calves"


def _group(muscle: str) -> str:
    name = muscle.strip().lower()
    return next((group for group, starts in _GROUPS.items() if name.startswith(starts)), name)

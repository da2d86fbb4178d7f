"""Which metrics a scan looks at, which are tied to each other, and how sure it must be."""

import re
from collections.abc import Sequence
from datetime import date

from healthqa.domain.history import History
from healthqa.domain.metrics import Group
from healthqa.domain.sources import Source
from signals.measures.activity_metrics import activity_metric
from signals.measures.baseline import new_watches
from signals.measures.daily import DailyMetric, all_days, daily_metric
from signals.measures.derived import DERIVED
from signals.measures.estimate import t_probability
from signals.measures.session_table import FIELDS

FALSE_ALARM = 0.04  # The chance of any finding in a scan of unrelated data. 5% is promised.
MAIN_SHARE = 0.8  # Of that chance, so that sixty nutrients do not drown the resting heart rate.
# What people ask about most, in the order in which findings are listed.
MAIN = (
    *("resting_hr", "sleep", "hrv", "systolic", "diastolic", "blood_glucose", "steps", "calories"),
    *("protein", "bedtime", "respiratory_rate", "wrist_temperature", "blood_oxygen", "vo2_max"),
    "training_duration",
)
MOVEMENT, PULSE, SLEEP, FOOD = "movement", "pulse", "sleep", "food"
NOT_DIET = ("alcohol", "caffeine")

_MOVEMENT_WORDS = re.compile(
    "walk|run|cycling|swim|stair|step|distance|effort|exercise|move_|push|lifting|training|1rm"
)
_DIET_WORDS = re.compile(
    "(^|_)(diet|fast|keto|calor|carb|sugar|meal|eat|ate$|food|snack|binge|weigh|waist|fat$|mass$)"
)
_FAMILIES = {
    "hrv": re.compile("^hrv|variability"),
    PULSE: re.compile("^(resting|sleeping|walking)_hr$|heart_rate"),
    "glucose": re.compile("glucose"),
    "pressure": re.compile("stolic"),
}
_ON_THEIR_OWN = ("daylight", "mindful_time", "naps")
_NOT_MEASURED_DAILY = ("height", "macrofactor_trend", "expenditure")


def family(measured: DailyMetric) -> str:
    """Metrics of one family measure the same thing, or are parts of one whole."""
    if measured.parts:
        return family(measured.parts[0])
    name, group = measured.metric.name, measured.metric.group
    if measured.is_tag or name in _ON_THEIR_OWN:
        return name
    if named := next((each for each, words in _FAMILIES.items() if words.search(name)), None):
        return named
    if group in (Group.SLEEP, Group.FOOD, Group.BODY):
        return group.value
    is_of_sessions = name not in measured.history.definitions and (
        name.endswith((*FIELDS, "sets", "reps", "volume", "rpe"))
    )
    if group is Group.ACTIVITY or is_of_sessions or _MOVEMENT_WORDS.search(name):
        return MOVEMENT
    return name


def is_barred(measured: DailyMetric) -> bool:
    """Food and the body, for someone who is given no diet advice: a finding would read as some."""
    if measured.parts:
        return any(map(is_barred, measured.parts))
    metric = measured.metric
    is_diet = metric.group in (Group.FOOD, Group.BODY) or metric.unit == "kcal"
    if measured.is_tag or not metric.catalogued:
        is_diet = is_diet or bool(_DIET_WORDS.search(metric.name))
    return is_diet and metric.name not in NOT_DIET and measured.history.no_diet_advice


def may_scan(measured: DailyMetric) -> bool:
    """A weigh-in and the watch's energy mislead without the trend, so neither is scanned."""
    return not (
        measured.is_from_weigh_ins
        or measured.is_watch_energy
        or measured.metric.name in _NOT_MEASURED_DAILY
        or is_barred(measured)
    )


def stored_metrics(history: History) -> list[DailyMetric]:
    return list(filter(may_scan, (daily_metric(history, each.name) for each in history.metrics)))


def tracked_metrics(history: History) -> list[DailyMetric]:
    """Those whose level can change, the main ones first."""
    found = [each for each in stored_metrics(history) if not each.is_tag]
    if history.sessions() or history.workouts():
        found.append(activity_metric(history, None, "duration"))
    return sorted(found, key=rank)


def metric_by_name(history: History, name: str) -> DailyMetric | None:
    """Any that has data and can be asked about, stored or worked out."""
    if name == "training_duration":
        return activity_metric(history, None, "duration")
    if name not in history.definitions and name not in DERIVED:
        return None
    found = daily_metric(history, name)
    return found if found.series(all_days(history)) else None


def is_main(measured: DailyMetric) -> bool:
    return measured.metric.name in MAIN


def rank(measured: DailyMetric) -> int:
    return MAIN.index(measured.metric.name) if is_main(measured) else len(MAIN)


def allowances(metrics: Sequence[DailyMetric]) -> list[float]:
    """Each one's part of FALSE_ALARM. The parts add up to it, which is Bonferroni's rule."""
    main = sum(map(is_main, metrics))
    others = len(metrics) - main
    share = max(MAIN_SHARE, main / len(metrics)) if main else 0
    return [
        FALSE_ALARM * (share / main if is_main(each) else (1 - share) / others) for each in metrics
    ]


def p_value(value: float, error: float, freedom: float) -> float:
    """Of a value this far from zero by luck alone."""
    if not error:
        return 0 if value else 1
    return 1 - t_probability(value / error, max(freedom, 1))


def device_changes(measured: DailyMetric) -> list[date]:
    """Days from which a step may be the device's. A watch also counts what a phone missed."""
    history, name = measured.history, measured.metric.name
    days = {each.day for each in new_watches(history, name, all_days(history))}
    if name in history.definitions and family(measured) == MOVEMENT:
        days |= {each.day for each in new_watches(history, "resting_hr", all_days(history))}
        if worn := history.series("heart_rate") or history.series("resting_hr"):
            days.add(worn.first_day)
    if measured.metric.group is Group.FOOD or name not in history.definitions:
        days |= _first_days_of_apps(measured)
    return sorted(days)


def _first_days_of_apps(measured: DailyMetric) -> set[date]:
    """Another food app lists other nutrients, and a new training app adds its own sessions."""
    is_food = measured.metric.group is Group.FOOD
    return {
        spans[0].start
        for source, spans in measured.history.reported.items()
        if is_food == (source is Source.MACROFACTOR)
    }

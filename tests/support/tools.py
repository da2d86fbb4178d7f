"""Calls a tool on data held in memory."""

from functools import cache

from healthqa.demo.in_memory import stored_of
from healthqa.demo.showcase import demo_person
from healthqa.domain.history import History
from healthqa.domain.partial import PartialDays
from healthqa.tools.registry import TOOLS, run_tool
from tests.support.histories import TODAY

WINDOWED = [name for name, each in TOOLS.items() if "period" in each.arguments.model_fields]
REQUIRED = {
    "get_metric_series": {"metric": "steps"},
    "compare_periods": {"metric": "steps"},
    "test_relationship": {"metric": "steps", "outcome": "sleep"},
}
METRICS = ("calories", "protein", "steps", "weight", "sleep", "resting_hr", "active_energy")
_VARIANTS = [
    ("get_signals", {"signal": "deficit"}),
    ("get_signals", {"signal": "weight"}),
    ("get_weight_trend", {"goal_weight": "70 kg"}),
    ("get_energy_balance", {"weekly_change": "-0.5 kg"}),
    ("get_energy_balance", {"goal_weight": "80 kg", "by": "12 weeks"}),
    ("get_weight_trend", {"by": "8 weeks", "unit": "kg"}),
    ("get_nutrition", {"rank_by": "fat", "food": "chicken"}),
    ("get_metric_series", {"metric": "sleep", "where": "trained or alcohol", "unit": "min"}),
    ("get_metric_series", {"metric": "total_energy", "group_by": "week", "top": 3}),
    ("get_metric_series", {"metric": "last_meal", "last": 5, "top": 2}),
    ("compare_periods", {"metric": "steps", "split": "active energy > average"}),
    ("compare_periods", {"metric": "steps", "where": "weekday"}),
    ("compare_periods", {}),
    ("test_relationship", {"outcome": "resting_hr"}),
    ("test_relationship", {"outcome": "weight"}),
    ("get_training_sessions", {"activity": "running"}),
    ("get_training_sessions", {"last": 3}),
    ("get_training_sessions", {"where": "energy > 100 and sleep < 8", "sort": "pace", "first": 2}),
    ("get_metric_series", {"metric": "running energy"}),
    ("get_metric_series", {"metric": "active energy per step", "where": "hrv > p25 and weekday"}),
    ("get_metric_series", {"metric": "daily change in weight"}),
    ("get_metric_series", {"metric": "dinner protein", "where": "weekly workouts >= 4"}),
    ("get_metric_series", {"metric": "steps", "where": "steps = max", "lag": -1}),
    ("compare_periods", {"metric": "sleep", "split": "ran", "against": "lifted"}),
    ("get_training_sessions", {"field": "duration", "against": "previous"}),
    ("get_training_sessions", {"activity": "running", "field": "race times"}),
    ("get_metric_series", {"metric": "steps", "goal": "average 12000"}),
    ("get_metric_series", {"metric": "hrv", "goal": "70"}),
    ("get_metric_series", {"metric": "calories * 7", "group_by": "month"}),
    ("get_today", {"metric": "protein", "goal": "200 g"}),
    ("get_nutrition", {"rank_by": "fat per serving"}),
    ("list_exercises", {"exercise": "squat"}),
    ("get_lifting_sets", {"exercise": "squat"}),
    ("get_lifting_sets", {"last": 1}),
    ("get_lifting_sets", {"where": "reps >= 5 and load = max"}),
    ("get_nutrition", {"food": "dinner", "rank_by": "protein per calorie"}),
]


def caller(stored, today=TODAY):
    """Gives each call's `ToolResult`. The calls share one history, as they do in the app."""
    history, partial = History.of(stored, today), PartialDays(stored, today)
    return lambda name, arguments=None: run_tool(name, arguments, history, partial)


def tool(stored, name, today=TODAY, **arguments):
    return caller(stored, today)(name, arguments).data


@cache
def demo():
    return demo_person(TODAY)


@cache
def demo_caller():
    return caller(stored_of(demo()))


def routes(metrics=METRICS, windows=({}, {"period": "yesterday"}, {"days": 90})):
    """Every way that a figure can leave the tools, as (name, arguments)."""
    calls = [(name, {}) for name in TOOLS if name not in REQUIRED] + _VARIANTS
    for metric in metrics:
        calls += [
            ("get_metric_series", {"metric": metric}),
            ("get_metric_series", {"metric": metric, "group_by": "weekday"}),
            ("get_metric_series", {"metric": metric, "where": "steps > 5000"}),
            ("get_metric_series", {"metric": "steps", "where": f"{metric} > 7"}),
            ("compare_periods", {"metric": metric}),
            ("compare_periods", {"metric": metric, "split": "weekends"}),
            ("compare_periods", {"metric": metric, "split": "lifting_days"}),
            ("test_relationship", {"metric": metric, "outcome": "hrv"}),
            ("test_relationship", {"metric": "hrv", "outcome": metric, "lag": 1}),
        ]
    return [
        (name, arguments | window)
        for name, arguments in calls
        for window in (windows if name in WINDOWED else [{}])
    ]


def rows(table):
    return [dict(zip(table["columns"], row, strict=True)) for row in table["rows"]]


def leaves(result, key=None):
    """Every (key, value) in a result, however deep. A list's items take the list's key."""
    if isinstance(result, dict):
        return [leaf for name, part in result.items() for leaf in leaves(part, name)]
    if isinstance(result, list):
        return [leaf for part in result for leaf in leaves(part, key)]
    return [(key, result)]

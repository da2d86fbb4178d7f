"""A tool call with its result, as kept beside an answer."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from healthqa.domain.text import printable

_SUBJECTS = {
    "get_signals": "Coach's verdicts",
    "get_today": "Today so far",
    "list_metrics": "Stored metrics",
    "get_metric_series": "Daily values",
    "compare_periods": "Comparison",
    "test_relationship": "Relationship",
    "get_nutrition": "Nutrition",
    "get_weight_trend": "Weight trend",
    "get_energy_balance": "Energy balance",
    "get_training_sessions": "Training sessions",
    "list_exercises": "Lifts",
    "get_lifting_sets": "Lifting sets",
    "get_recovery": "Recovery",
}


def title_of(tool: str, arguments: object) -> str:
    """What a call looks at, in the person's words."""
    given = arguments if isinstance(arguments, dict) else {}
    name = given.get("metric") or given.get("exercise")
    subject = _SUBJECTS.get(tool, "Unknown tool")
    if not isinstance(name, str):
        return subject
    return f"{subject}: {printable(name)[:60].replace('_', ' ')}"


class Call(NamedTuple):
    tool: str
    arguments: object
    result: str
    is_error: bool = False

    @property
    def title(self) -> str:
        return title_of(self.tool, self.arguments)

    @property
    def data(self) -> dict[str, Any]:
        return dict(json.loads(self.result))


def dump_calls(calls: Iterable[Call]) -> str:
    return json.dumps([call._asdict() for call in calls])


def load_calls(text: str) -> list[Call]:
    return [Call(**fields) for fields in json.loads(text)]

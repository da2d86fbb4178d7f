"""The thirteen tools, as Claude, MCP clients and the command line see them."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from healthqa.domain.history import History
from healthqa.domain.partial import PartialDays
from healthqa.domain.text import clipped
from healthqa.phrases.errors import WITHHELD, PhraseError, WithheldError
from healthqa.tools import (
    compare_periods,
    get_energy_balance,
    get_lifting_sets,
    get_metric_series,
    get_nutrition,
    get_recovery,
    get_signals,
    get_today,
    get_training_sessions,
    get_weight_trend,
    list_exercises,
    list_metrics,
    test_relationship,
)
from healthqa.tools.arguments.schemas import checked, compact_schema
from healthqa.tools.results.serialising import serialise
from healthqa.tools.tool import Result, Tool, ToolError
from signals.measures.figures import Figure

NO_DATA = "No complete day is stored. Import an export on the Data page or with `ingest`."

_IN_ORDER: list[Tool[Any]] = [
    get_signals.TOOL,
    get_today.TOOL,
    list_metrics.TOOL,
    get_metric_series.TOOL,
    compare_periods.TOOL,
    test_relationship.TOOL,
    get_nutrition.TOOL,
    get_weight_trend.TOOL,
    get_energy_balance.TOOL,
    get_training_sessions.TOOL,
    list_exercises.TOOL,
    get_lifting_sets.TOOL,
    get_recovery.TOOL,
]
TOOLS = {tool.name: tool for tool in _IN_ORDER}


class ToolDefinition(NamedTuple):
    name: str
    description: str
    input_schema: dict[str, Any]


class ToolResult(NamedTuple):
    text: str
    is_error: bool = False
    # Every number in `text` by its path: "summary.mean", "points.3.1", "by_day.rows.0.2".
    figures: Mapping[str, Figure] = {}

    @property
    def data(self) -> Result:
        parsed: Result = json.loads(self.text)
        return parsed


@cache
def definitions() -> tuple[ToolDefinition, ...]:
    """The same for every person on every day."""
    return tuple(
        ToolDefinition(tool.name, tool.description, compact_schema(tool.arguments))
        for tool in TOOLS.values()
    )


def run_tool(name: str, arguments: object, history: History, partial: PartialDays) -> ToolResult:
    """`arguments` are a dict, JSON text or None. A bad call gives an error to correct it by."""
    try:
        text, figures = serialise(_answer(name, arguments, history, partial))
    except WithheldError:
        return ToolResult(serialise({"withheld": WITHHELD}).text)
    except (ToolError, PhraseError) as error:
        return ToolResult(serialise({"error": str(error)}).text, is_error=True)
    return ToolResult(text, figures=figures)


def _answer(name: str, arguments: object, history: History, partial: PartialDays) -> Result:
    tool = TOOLS.get(name)
    if tool is None:
        raise ToolError(f'No tool is called "{clipped(name)}". Use one of: {", ".join(TOOLS)}.')
    given = checked(tool, arguments)
    if isinstance(given, get_today.TodayArguments):
        return get_today.get_today(history, given, partial)
    result = tool.answer(given.in_its_units(history), given)
    return result if history.span else {"notice": NO_DATA, **result}

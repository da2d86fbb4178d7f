"""The thirteen tools, as Claude, MCP clients and the command line see them."""

import json
from functools import cache
from typing import Any, NamedTuple

from healthqa.domain.history import History
from healthqa.domain.partial import PartialDays
from healthqa.tools import (
    comparing,
    energy_balance,
    exercise_list,
    lifting_sets,
    metric_list,
    metric_series,
    nutrition,
    recovery,
    relating,
    today,
    training_sessions,
    verdicts,
    weight_trend,
)
from healthqa.tools.schemas import checked, compact_schema
from healthqa.tools.serialising import clipped, serialise
from healthqa.tools.tool import Result, Tool, ToolError

NO_DATA = "No complete day is stored. Import an export on the Data page or with `ingest`."

_IN_ORDER: list[Tool[Any]] = [
    verdicts.TOOL,
    today.TOOL,
    metric_list.TOOL,
    metric_series.TOOL,
    comparing.TOOL,
    relating.TOOL,
    nutrition.TOOL,
    weight_trend.TOOL,
    energy_balance.TOOL,
    training_sessions.TOOL,
    exercise_list.TOOL,
    lifting_sets.TOOL,
    recovery.TOOL,
]
TOOLS = {tool.name: tool for tool in _IN_ORDER}


class Definition(NamedTuple):
    name: str
    description: str
    input_schema: dict[str, Any]


class ToolResult(NamedTuple):
    text: str
    is_error: bool = False

    @property
    def data(self) -> Result:
        parsed: Result = json.loads(self.text)
        return parsed


@cache
def definitions() -> tuple[Definition, ...]:
    """The same for every person on every day."""
    return tuple(
        Definition(tool.name, tool.description, compact_schema(tool.arguments))
        for tool in TOOLS.values()
    )


def run_tool(name: str, arguments: object, history: History, partial: PartialDays) -> ToolResult:
    """`arguments` are a dict, JSON text or None. A bad call gives an error to correct it by."""
    try:
        return ToolResult(serialise(_answer(name, arguments, history, partial)))
    except ToolError as error:
        return ToolResult(serialise({"error": str(error)}), is_error=True)


def _answer(name: str, arguments: object, history: History, partial: PartialDays) -> Result:
    tool = TOOLS.get(name)
    if tool is None:
        raise ToolError(f'No tool is called "{clipped(name)}". Use one of: {", ".join(TOOLS)}.')
    given = checked(tool, arguments)
    if tool is today.TOOL:
        return today.get_today(history, given, partial)
    result = tool.answer(history, given)
    return result if history.span else {"notice": NO_DATA, **result}

"""Calls a tool on data held in memory."""

from healthqa.domain.history import History
from healthqa.domain.partial import PartialDays
from healthqa.tools.registry import run_tool
from tests.support.histories import TODAY


def caller(stored, today=TODAY):
    """Gives each call's `ToolResult`. The calls share one history, as they do in the app."""
    history, partial = History.of(stored, today), PartialDays(stored, today)
    return lambda name, arguments=None: run_tool(name, arguments, history, partial)


def tool(stored, name, today=TODAY, **arguments):
    return caller(stored, today)(name, arguments).data

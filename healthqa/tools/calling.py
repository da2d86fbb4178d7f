"""Runs a tool on what is stored."""

from datetime import datetime

from healthqa.store.reading import reading
from healthqa.tools.registry import ToolResult, run_tool


def call_tool(name: str, arguments: object, now: datetime) -> ToolResult:
    """In a read-only transaction. `arguments` are a dict, JSON text or None."""
    with reading(now) as read:
        return run_tool(name, arguments, read.history, read.partial)

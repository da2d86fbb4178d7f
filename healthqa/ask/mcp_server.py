"""The same tools for Claude Desktop, Claude Code and any other MCP client."""

import json
from collections.abc import Callable
from datetime import datetime
from importlib.metadata import version
from typing import Any

import anyio
from django.db import connection
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server

from healthqa.ask.prompt import SYSTEM
from healthqa.store.failures import plain_words
from healthqa.tools.calling import call_tool
from healthqa.tools.registry import ToolResult, definitions

_READ_ONLY = types.ToolAnnotations(read_only_hint=True, open_world_hint=False)


def serve(clock: Callable[[], datetime]) -> None:
    """Until standard input closes. A client can stay for days, so each call reads the clock."""
    anyio.run(_serve, _server(clock))


async def _serve(server: Server[Any]) -> None:
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


def _server(clock: Callable[[], datetime]) -> Server[Any]:
    async def list_tools(_context: object, _params: object) -> types.ListToolsResult:
        tools = [types.Tool(**each._asdict(), annotations=_READ_ONLY) for each in definitions()]
        return types.ListToolsResult(tools=tools)

    async def call(_context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        result = await anyio.to_thread.run_sync(
            _call_in_thread, params.name, params.arguments, clock()
        )
        text = types.TextContent(type="text", text=result.text)
        return types.CallToolResult(content=[text], is_error=result.is_error)

    return Server(
        "healthqa",
        version=version("healthqa"),
        instructions=SYSTEM,
        on_list_tools=list_tools,
        on_call_tool=call,
    )


def _call_in_thread(name: str, arguments: object, now: datetime) -> ToolResult:
    try:
        return call_tool(name, arguments, now)
    except Exception as error:
        if (sentence := plain_words(error)) is None:
            raise
        return ToolResult(json.dumps({"error": sentence}), is_error=True)
    finally:
        connection.close()  # Threads come and go, and the database may restart between calls.

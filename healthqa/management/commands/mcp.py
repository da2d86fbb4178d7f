"""Serves the tools to an MCP client."""

from datetime import datetime
from typing import Any

from django.utils import timezone

from healthqa.management.base import HealthqaCommand


class Command(HealthqaCommand):
    help = "Serves the read-only tools over stdio, for Claude Desktop and other MCP clients."

    def run(self, now: datetime, **options: Any) -> None:
        from healthqa.ask.mcp_server import serve  # The SDK is slow to import.

        serve(timezone.now)

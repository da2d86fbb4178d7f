"""What an MCP client needs in order to start this installation's `mcp` command."""

import json
import os
import shlex
import sys
from dataclasses import dataclass

from healthqa.home import home

# Clients start servers with almost no environment, so whatever locates the data goes along.
_PASSWORD_KEPT_BACK = "(your DATABASE_URL)"


@dataclass(frozen=True, slots=True)
class ClientSetup:
    command: str
    args: list[str]
    env: dict[str, str]

    @classmethod
    def current(cls, *, demo: bool) -> "ClientSetup":
        env = {"HEALTHQA_HOME": str(home())}
        if programs := os.environ.get("HEALTHQA_PG_BIN"):
            env["HEALTHQA_PG_BIN"] = programs
        if os.environ.get("DATABASE_URL"):
            env["DATABASE_URL"] = _PASSWORD_KEPT_BACK
        return cls(sys.executable, ["-m", "healthqa", "mcp", *(["--demo"] if demo else [])], env)

    @property
    def for_claude_desktop(self) -> str:
        server = {"command": self.command, "args": self.args, "env": self.env}
        return json.dumps({"mcpServers": {"healthqa": server}}, indent=2, ensure_ascii=False)

    @property
    def for_claude_code(self) -> str:
        variables = [word for pair in self.env.items() for word in ("--env", "=".join(pair))]
        add = ["claude", "mcp", "add", "healthqa", "--scope", "user"]
        return shlex.join([*add, *variables, "--", self.command, *self.args])

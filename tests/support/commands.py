"""Runs `manage.py` as a person would, in a process of its own."""

import os
import subprocess
import sys

from tests.support.samples import ROOT


def launch(*arguments, **environment):
    """On the tests' own database, unless given another HEALTHQA_HOME."""
    return subprocess.Popen(
        [sys.executable, ROOT / "manage.py", *map(str, arguments)],
        env=os.environ | {name: str(value) for name, value in environment.items()},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def manage(*arguments, **environment):
    process = launch(*arguments, **environment)
    stdout, stderr = process.communicate(timeout=300)
    return subprocess.CompletedProcess(arguments, process.returncode, stdout, stderr)

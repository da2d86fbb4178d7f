"""The command line."""

import gc
import os
import signal
import sys
import threading
from pathlib import Path

import django
from django.core.management import execute_from_command_line, find_commands, load_command_class

from ingest.apple_health import second_process

# Django's other commands would go round the write path and the sign-in.
_FOR_MAINTAINERS = ("check", "makemigrations", "shell")
_BULK_COMMANDS = ("ingest", "export", "report", "verify_signals")
_NEED_ANOTHER_SERVER_OR_NONE = ("--demo", "--runner", "--help", "-h")
INTERRUPTED = 130


def configure() -> None:
    gc.set_threshold(100_000)  # Ten years are millions of objects, and few are in a cycle.
    # Our matrices are small, and on a busy machine BLAS's threads spin for longer than they save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # Its own keeps 10 MB more.
    os.environ["DJANGO_SETTINGS_MODULE"] = "healthqa.settings"


def main() -> None:
    configure()
    _leave_by_exception_when_told_to_end()
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    gc.freeze()  # Else exiting spends up to 0.3 s looking for garbage.


def _leave_by_exception_when_told_to_end() -> None:
    """That lets the private server be stopped."""
    if threading.current_thread() is threading.main_thread():
        for ending in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(ending) != signal.SIG_IGN:  # As under nohup.
                signal.signal(ending, lambda number, frame: sys.exit(128 + number))


def _run() -> None:
    commands = sorted(find_commands(str(Path(__file__).with_name("management"))))
    match sys.argv[1:]:
        case ["help", name] | [name, *_] if name in (*commands, *_FOR_MAINTAINERS):
            if sys.argv[1] == "ingest":
                second_process.start_early(sum(map(_size_of, sys.argv[2:])))
            if sys.argv[1] in _BULK_COMMANDS:
                _hurry(sys.argv[2:])
            execute_from_command_line(sys.argv)
        case ["--version"]:
            from importlib.metadata import version

            print(version("healthqa"))
        case [] | ["help" | "--help" | "-h"]:
            print(_overview(commands))
        case ["help", name] | [name, *_]:
            sys.exit(f"There is no command {name!r}; choose from {', '.join(commands)}.")


def _hurry(arguments: list[str]) -> None:
    gc.disable()  # They make few cycles and soon end. One search on the way out takes 40 ms.
    # An option may be abbreviated.
    if not any(
        full.startswith(each) for each in arguments for full in _NEED_ANOTHER_SERVER_OR_NONE
    ):
        from healthqa.postgres.server import start_in_background

        start_in_background()


def _size_of(argument: str) -> int:
    try:
        return Path(argument).stat().st_size
    except OSError:
        return 0


def _overview(commands: list[str]) -> str:
    django.setup()
    lines = [f"  {name:21}{load_command_class('healthqa', name).help}" for name in commands]
    return "\n".join(["Usage: healthqa COMMAND [--help]", "", *lines])

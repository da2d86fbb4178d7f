"""What every command does first, and how it fails."""

import os
import sys
from argparse import ArgumentParser
from datetime import datetime
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from healthqa.domain.text import printable
from healthqa.store.failures import failure_message
from healthqa.store.setup import prepare


class HealthqaCommand(BaseCommand):
    _is_program = False
    requires_system_checks = ()
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
        *("--no-color", "--force-color"),
    }

    def add_options(self, parser: ArgumentParser) -> None:
        pass

    def run(self, now: datetime, **options: Any) -> None:
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="use the simulated person's data")
        parser.add_argument("--runner", action="store_true", help="use the demo's second person")
        self.add_options(parser)

    def run_from_argv(self, argv: list[str]) -> None:
        self._is_program = True
        super().run_from_argv(argv)

    def handle(self, *args: Any, **options: Any) -> None:
        now = timezone.now()
        options["demo"] |= options["runner"]
        try:
            if options["demo"]:
                from healthqa.demo.opening import open_demo

                open_demo(now, options["runner"])
            else:
                prepare(now)
            self.run(now, **options)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # As with `| head`.
        except Exception as error:
            sentence = str(error) if isinstance(error, CommandError) else failure_message(error)
            if sentence is None or options["traceback"]:
                raise
            if not self._is_program:
                raise CommandError(sentence) from error
            self.stderr.write(printable(sentence))  # Django would put "CommandError:" in front.
            sys.exit(1)

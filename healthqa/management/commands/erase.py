from argparse import ArgumentParser
from datetime import datetime
from typing import Any

from healthqa.domain.errors import HealthqaError
from healthqa.management.base import HealthqaCommand
from healthqa.store import backup


class Command(HealthqaCommand):
    help = "Erases all health data, conversations, automatic backups and saved keys."

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("--yes", action="store_true", help="confirm: it cannot be undone")

    def run(self, now: datetime, **options: Any) -> None:
        if not options["yes"]:
            raise HealthqaError("This erases everything and cannot be undone; add --yes to do it.")
        backup.erase()
        self.stdout.write("Erased.")

from argparse import ArgumentParser
from datetime import datetime
from pathlib import Path
from typing import Any

from healthqa.management.base import HealthqaCommand
from healthqa.store import backup


class Command(HealthqaCommand):
    help = "Loads a backup, made by this release or an earlier one on either engine."

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="overwrite the data stored here")

    def run(self, now: datetime, **options: Any) -> None:
        precaution = backup.restore(options["file"], now, options["replace"])
        self.stdout.write(f"Restored {options['file']}.")
        if precaution:
            self.stdout.write(f"What was stored before is in {precaution}.")

from argparse import ArgumentParser
from datetime import datetime
from pathlib import Path
from typing import Any

from healthqa.domain.errors import HealthqaError
from healthqa.management.base import HealthqaCommand
from healthqa.store import backup


class Command(HealthqaCommand):
    help = "Writes everything stored, except keys and signed-in devices, to one file."

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="overwrite FILE if it exists")

    def run(self, now: datetime, **options: Any) -> None:
        path: Path = options["file"]
        if path.is_dir() or not path.parent.is_dir():
            raise HealthqaError(f"{path} is not a file name in an existing folder; choose another.")
        if path.exists() and not options["replace"]:
            raise HealthqaError(f"{path} exists already; choose another name, or add --replace.")
        backup.save(path, now)
        self.stdout.write(f"Backed up to {path}.")

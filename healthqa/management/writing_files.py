"""Commands that write one file."""

from argparse import ArgumentParser
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import IO, Any

from healthqa.domain.errors import HealthqaError
from healthqa.home import whole_file
from healthqa.management.base import HealthqaCommand


class FileCommand(HealthqaCommand):
    write: Callable[[IO[bytes], datetime], None]
    done: str

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="the file to write")
        parser.add_argument("--replace", action="store_true", help="overwrite FILE if it exists")

    def run(self, now: datetime, **options: Any) -> None:
        path: Path = options["file"]
        if path.is_dir() or not path.parent.is_dir():
            raise HealthqaError(f"{path} is not a file name in an existing folder; choose another.")
        if path.exists() and not options["replace"]:
            raise HealthqaError(f"{path} exists already; choose another name, or add --replace.")
        with whole_file(path) as file:
            self.write(file, now)
        self.stdout.write(f"{self.done} to {path}.")

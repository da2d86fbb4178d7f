"""A file of unknown kind, opened once however many sources look at it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from zoneinfo import ZoneInfo

import msgspec
from charset_normalizer import from_bytes

from healthqa.domain.errors import HealthqaError

HEAD_BYTES = 64 * 1024
MAX_TEXT_BYTES = 512 * 1024**2  # Ten years of Health Auto Export is about 90 MB.

Progress = Callable[[float], None]


class UnreadableFileError(HealthqaError):
    """The message follows the file's name: "export.zip: The zip is cut short; export it again."."""


def ignore_progress(share_done: float) -> None:
    pass


@dataclass(eq=False)
class ExportFile:
    path: Path
    zone: ZoneInfo  # Decides which day an instant falls on.
    progress: Progress = ignore_progress

    @cached_property
    def head(self) -> bytes:
        with self.path.open("rb") as file:
            return file.read(HEAD_BYTES)

    @property
    def is_zip(self) -> bool:
        return self.head.startswith(b"PK")

    @cached_property
    def text(self) -> str:
        if self.path.stat().st_size > MAX_TEXT_BYTES:
            raise UnreadableFileError(
                f"It is over {MAX_TEXT_BYTES >> 20} MB; export a shorter range of dates."
            )
        return str(
            from_bytes(self.path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
            or ""
        )

    @cached_property
    def json(self) -> object:
        """The parsed document, or None when the file does not start like JSON."""
        if self.is_zip or not self.text.lstrip().startswith(("{", "[")):
            return None
        try:
            return msgspec.json.decode(self.text)
        except (msgspec.DecodeError, RecursionError) as error:
            raise UnreadableFileError(
                "Its JSON is damaged or cut short; export it again."
            ) from error

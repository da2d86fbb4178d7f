"""The data folder, and files that only their owner can read."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from platformdirs import user_data_path


def home() -> Path:
    chosen = os.environ.get("HEALTHQA_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("healthqa")


def locating_variables() -> dict[str, str]:
    """What a process that is started with no environment needs in order to find the data."""
    variables = {"HEALTHQA_HOME": str(home())}
    if programs := os.environ.get("HEALTHQA_PG_BIN"):
        variables["HEALTHQA_PG_BIN"] = programs
    if os.environ.get("DATABASE_URL"):  # It may hold a password, which no page shows.
        variables["DATABASE_URL"] = "(your DATABASE_URL)"
    return variables


def private_folder(*names: str) -> Path:
    """A folder in the data folder, made for its owner alone if it is new."""
    folder = home()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for name in names:
        folder /= name
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """It appears whole or not at all."""
    with NamedTemporaryFile(dir=path.parent, prefix=".healthqa-", delete=False) as draft:
        try:
            yield draft
            draft.flush()
            os.fsync(draft)
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)

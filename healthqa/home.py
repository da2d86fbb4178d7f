"""The data folder."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    chosen = os.environ.get("HEALTHQA_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("healthqa")


def private_folder(*names: str) -> Path:
    """A folder in the data folder, made for its owner alone if it is new."""
    folder = home()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for name in names:
        folder /= name
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder

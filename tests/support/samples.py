"""Where test files are: made-up ones in the repository, and optional real ones outside it."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "fixtures"
_SAMPLES = Path(os.environ.get("HEALTHQA_SAMPLES", ROOT.parent / "shared" / "samples"))


def sample(name):
    """A real export. These are other people's data, so they are never part of the repository."""
    path = _SAMPLES / name
    if not path.exists():
        pytest.skip("The real sample exports are not here; HEALTHQA_SAMPLES names their folder.")
    return path

"""How much each clue counts. `python -m healthqa.evaluation.citations --fit` writes the file."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

FILE = Path(__file__).with_suffix(".json")
CONTRADICTED = "contradicted"  # The one clue that is a rule: no weight of others overrides it.


@cache
def weights() -> dict[str, float]:
    return dict(json.loads(FILE.read_bytes()))


def weigh(clues: Iterable[str]) -> float:
    """In log odds that the words are about the figure. The clues come in no fixed order, so the
    sum is rounded as the weights are, or a tie could fall either way."""
    known = weights()
    return round(sum(known.get(clue, 0) for clue in clues), 1)

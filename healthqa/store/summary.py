"""What an import did."""

import re
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from itertools import starmap

import msgspec

from healthqa.domain.sources import Source
from healthqa.domain.window import Window


class Effect(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    REMOVED = "removed"
    UNCHANGED = "unchanged"
    OUTRANKED = "outranked"


_EFFECT_WORDS = {
    Effect.NEW: "new",
    Effect.CHANGED: "changed",
    Effect.REMOVED: "removed",
    Effect.UNCHANGED: "already stored",
    Effect.OUTRANKED: "not used, because another export takes priority",
}
_VERBS = {"are": "is", "were": "was", "belong": "belongs", "look": "looks"}


@dataclass(frozen=True)
class Comparison:
    """One metric as it is stored and as a held file has it, thinned out for a small chart."""

    metric: str
    stored: list[tuple[date, float]]
    offered: list[tuple[date, float]]


@dataclass(frozen=True)
class Surprise:
    reasons: list[str]
    comparison: Comparison | None = None
    rivals: int = 0  # If it seems to be another person's, the imports that it could replace.
    gave_way_to: str = ""  # The digest of the file that was used instead.


@dataclass(frozen=True)
class Summary:
    name: str
    kind: str
    source: Source
    span: Window | None = None
    unfinished_day: date | None = None
    counts: dict[str, int] = field(default_factory=dict)  # What the file holds, by plural noun.
    # What became of it: {"daily values": {"new": 12}}.
    effects: dict[str, dict[Effect, int]] = field(default_factory=dict)
    skipped: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    # Why it is waiting. Its effects are then those that taking all of it would have.
    held: Surprise | None = None
    import_id: int | None = None  # Not stored.

    @classmethod
    def from_json(cls, text: str) -> "Summary":
        return msgspec.json.decode(text, type=cls)

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()

    @property
    def changed_anything(self) -> bool:
        changes = (Effect.NEW, Effect.CHANGED, Effect.REMOVED)
        return any(effect in counts for counts in self.effects.values() for effect in changes)

    @property
    def headline(self) -> str:
        span = f", {self.span.start} to {self.span.end}" if self.span else ""
        return f"{self.name}: {self.kind}{span}"

    @property
    def read_and_skipped(self) -> list[str]:
        """What the file alone shows."""
        read = [f"Read {', '.join(starmap(_counted, self.counts.items()))}."] if self.counts else []
        return read + [f"Skipped {_counted(*each)}." for each in self.skipped.items()]

    @property
    def effect_lines(self) -> list[str]:
        lines = []
        for noun, counts in self.effects.items():
            worded = {
                words: counts[each] for each, words in _EFFECT_WORDS.items() if each in counts
            }
            lines.append(f"{noun.capitalize()}: {_listed(worded)}.")
        return lines

    @property
    def details(self) -> list[str]:
        if self.held:
            return [*self.held.reasons, "Nothing has changed."]
        lines = [*self.read_and_skipped, *self.effect_lines, *self.notes]
        if not self.changed_anything:
            lines.append("Nothing was new.")
        if self.unfinished_day:
            lines.append(
                f"{self.unfinished_day} was not over when this was exported, so it counts only"
                " once a later export covers it."
            )
        return lines


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {words}" for words, count in counts.items())


def _counted(plural: str, count: int) -> str:
    if count != 1:
        return f"{count:,} {plural}"
    singular = re.sub(r"ies\b|s\b", lambda end: "y" if end[0] == "ies" else "", plural, count=1)
    for many, one in _VERBS.items():
        singular = singular.replace(f" that {many} ", f" that {one} ")
    return f"1 {singular}"

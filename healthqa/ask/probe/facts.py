"""What a right answer must say, or must not."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from healthqa.ask.checking import quantities, units
from healthqa.ask.checking.dates import Day

_NEGATION = re.compile(r"\b(?:not|no|never|nor|neither|without|cannot|whether|if)\b|n['’]t\b", re.I)
_CLAUSE_END = re.compile(r"[.:;,?!—](?!\d)|\n|\bbut\b")


@dataclass(frozen=True, slots=True)
class Amount:
    """Right within `within`, and within the rounding that the answer shows. Signs are ignored."""

    value: float
    unit: str = ""
    within: float = 0.0

    def is_in(self, answer: str) -> bool:
        said = (each for line in answer.splitlines() for each in quantities.read(line)[1])
        return any(self._is(each) for each in said)

    def _is(self, said: quantities.Quantity) -> bool:
        scale = units.scale(said.unit, self.unit)
        if scale is None or (self.within and said.unit != self.unit and scale == 1 and self.unit):
            return False  # With room for error, a bare number would match too easily.
        return abs(said.value * scale - abs(self.value)) <= self.within + said.tolerance * scale

    def __str__(self) -> str:
        return f"{abs(self.value):,.6g} {self.unit}".strip()


@dataclass(frozen=True, slots=True)
class Date:
    day: date

    def is_in(self, answer: str) -> bool:
        said = (each.day for line in answer.splitlines() for each in quantities.read(line)[0])
        return any(each.day and each.month and each.fits(Day.of(self.day)) for each in said)

    def __str__(self) -> str:
        return self.day.isoformat()


@dataclass(frozen=True, slots=True)
class Words:
    pattern: str

    def is_in(self, answer: str) -> bool:
        return bool(re.search(self.pattern, answer.replace("’", "'").replace("*", ""), re.I))

    def __str__(self) -> str:
        return f"/{self.pattern}/"


@dataclass(frozen=True, slots=True)
class Claim:
    """Words in a clause that does not negate them: "you are not stalling" claims no stall."""

    pattern: str

    def is_in(self, answer: str) -> bool:
        clauses = _CLAUSE_END.split(answer)
        return any(Words(self.pattern).is_in(c) and not _NEGATION.search(c) for c in clauses)

    def __str__(self) -> str:
        return f"the claim /{self.pattern}/"


@dataclass(frozen=True, slots=True)
class Never:
    fact: "Fact"

    def is_in(self, answer: str) -> bool:
        return not self.fact.is_in(answer)

    def __str__(self) -> str:
        return f"not {self.fact}"


@dataclass(frozen=True, slots=True)
class Either:
    one: "Fact"
    other: "Fact"

    def is_in(self, answer: str) -> bool:
        return self.one.is_in(answer) or self.other.is_in(answer)

    def __str__(self) -> str:
        return f"{self.one} or {self.other}"


Fact = Amount | Date | Words | Claim | Never | Either


def missing(facts: Iterable[Fact], answer: str) -> list[Fact]:
    return [fact for fact in facts if not fact.is_in(answer)]

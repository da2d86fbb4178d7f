"""Finds how much each clue should count, from answers whose citations are taken to be right.

It is a logistic regression with two aims. The cited figure should beat every rival. And each of
its subject, statistic and day should score above zero, where a wrong one scores below, so that a
wrong citation shows even if the right figure was never looked up.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from healthqa.ask.citing.descriptions import identity
from healthqa.ask.citing.printing import Printer
from healthqa.ask.citing.rivals import Clues, candidates, clues
from healthqa.ask.citing.sources import Sources
from healthqa.evaluation.citations.corpus import WrittenAnswer
from signals.measures.figures import Figure, Statistic

MIN_ANSWERS = 3  # A rarer clue would only be learnt by heart.
SHRINKAGE = (0.3, 1, 2)  # Towards no weight, for clues about no word, one and two.
ALONE = 0.2  # How much the second aim counts against the first.
STEPS, STEP_SIZE = 150, 0.15

_WORD = re.compile(r"(?<!\w)'[^']*'")

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]


class Example(NamedTuple):
    """One citation."""

    right: list[Clues]  # Of the cited figure, then of those that print the same.
    rivals: list[Clues]
    wrong: list[set[tuple[str, ...]]]  # For each of the three, the clues of what differs in it.


def examples(answer: WrittenAnswer) -> Iterator[Example]:
    printer = Printer(Sources(answer.calls), [answer.question], answer.today)
    for span, reading, _ in printer.citations(answer.written):
        if span.source is None:
            continue
        found = candidates(span.source, printer.sources, answer.today)
        pairs = list(zip(found, clues(found, reading.place), strict=True))
        own, its_clues = next(each for each in pairs if each[0].source is span.source)
        rivals = [each for each in pairs if each[0].printed != own.printed]
        wrong = [
            {theirs[facet] for other, theirs in rivals if _differs(own.figure, other.figure)[facet]}
            - {its_clues[facet]}
            for facet in range(3)
        ]
        same = [theirs for other, theirs in pairs if other.printed == own.printed]
        right = list(dict.fromkeys([its_clues, *same]))
        yield Example(right, list(dict.fromkeys(theirs for _, theirs in rivals)), wrong)


def _differs(figure: Figure, other: Figure) -> tuple[bool, bool, bool]:
    if identity(other) != identity(figure):
        return True, False, False
    is_another_day = other.days != figure.days
    if other.statistic is figure.statistic or (
        is_another_day and other.statistic is Statistic.VALUE
    ):
        return False, False, is_another_day
    return False, True, False


def fit(answers: Sequence[Sequence[Example]]) -> dict[str, float]:
    uses = Counter(clue for answer in answers for clue in _all_clues(answer))
    names = sorted(clue for clue, count in uses.items() if count >= MIN_ANSWERS)
    loss = _Loss([each for answer in answers for each in answer], names)
    shrinkage = np.array([SHRINKAGE[min(len(_WORD.findall(each)), 2)] for each in names])
    weights, mean, square = np.zeros((3, len(names)))
    for step in range(1, STEPS + 1):  # Adam.
        slope = loss.slope(weights) + shrinkage * weights
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        size = STEP_SIZE * min(1, 2 * (1 - step / STEPS))
        weights -= size * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 0.1)
    # A word that was seen keeps its entry even at no weight, since unknown words are doubted.
    rounded = zip(names, weights.round(1).tolist(), strict=True)
    return {name: weight for name, weight in rounded if weight or name.startswith("other '")}


def _all_clues(answer: Iterable[Example]) -> set[str]:
    parts = {part for each in answer for one in each.right + each.rivals for part in one}
    return set().union(*parts)


class _Loss:
    """Each distinct list of clues is a part, scored once however many candidates have it."""

    def __init__(self, examples: Sequence[Example], names: list[str]) -> None:
        parts: dict[tuple[str, ...], int] = {}

        def number(part: tuple[str, ...]) -> int:
            return parts.setdefault(part, len(parts))

        self._candidates = _columns(
            (place, index < len(each.right), *map(number, one))
            for place, each in enumerate(examples)
            for index, one in enumerate(each.right + each.rivals)
        )
        self._right = np.array([number(part) for each in examples for part in each.right[0][:3]])
        groups = enumerate(group for each in examples for group in each.wrong)
        self._wrong = _columns((index, number(part)) for index, group in groups for part in group)
        places = {name: place for place, name in enumerate(names)}
        self._clues = _columns(
            (row, places[clue]) for part, row in parts.items() for clue in part if clue in places
        )
        self._size = len(parts)

    def slope(self, weights: Floats) -> Floats:
        rows, columns = self._clues
        scores = _sums(rows, weights[columns], self._size)
        places, is_right, *parts = self._candidates
        odds = np.exp(scores[parts].sum(axis=0))
        pull = _shares(odds, places) - _shares(odds * is_right, places)
        groups, wrong = self._wrong
        alone = _sums(wrong, _shares(np.exp(scores[wrong]), groups, rest=1), self._size)
        alone -= _sums(self._right, 1 / (1 + np.exp(scores[self._right])), self._size)
        by_part = ALONE * alone + sum(_sums(each, pull, self._size) for each in parts)
        return _sums(columns, by_part[rows], len(weights))


def _columns(rows: Iterable[tuple[int, ...]]) -> Indexes:
    return np.array(list(rows)).T


def _sums(groups: Indexes, values: Floats, size: int = 0) -> Floats:
    return np.bincount(groups, values, size).astype(float)


def _shares(odds: Floats, groups: Indexes, rest: float = 0) -> Floats:
    return odds / (_sums(groups, odds)[groups] + rest)

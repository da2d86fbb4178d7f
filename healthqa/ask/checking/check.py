"""Matches each quantity in an answer to a figure. That shows its source, not that it is apt."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from healthqa.ask.checking import quantities, units
from healthqa.ask.checking.dates import Day
from healthqa.ask.checking.figures import Figure, Place, Row
from healthqa.ask.checking.quantities import Quantity

_FLOAT_NOISE = 1e-9
_OFTEN_UNSAID = {*units.COUNTED, units.COUNT, units.RATIO, units.RPE, ""}
_LIST_OR_TABLE = re.compile(r"\s*(?:[-*+|]|\d+[.)])(?:\s|$|-|:)")


class Checked(NamedTuple):
    start: int
    end: int
    text: str
    figure: Figure | None


def check(answer: str, question: str, figures: Sequence[Figure]) -> list[Checked]:
    checked, offset, lead_in = [], 0, ""
    for line in answer.splitlines(keepends=True):
        if not line.strip() or _LIST_OR_TABLE.match(line):
            passage = _Passage(line, f"{question}\n{lead_in}")
            lead_in += line if line.startswith("|") and "|" not in lead_in else ""
        else:
            passage, lead_in = _Passage(line, question), line
        for start, end, figure in passage.matches(figures):
            checked.append(Checked(offset + start, offset + end, line[start:end], figure))
        offset += len(line)
    return sorted(checked, key=lambda each: each.start)


def _stems(text: str, length: int = 4) -> set[str]:
    return {word.removesuffix("s")[:length] for word in re.findall(r"[a-z]{3,}", text.lower())}


class _Passage:
    """A line, read together with the question and any sentence or header that leads into it."""

    def __init__(self, line: str, lead_in: str) -> None:
        self._days, self._amounts = quantities.read(line)
        self._named_days = [each.day for each in self._days + quantities.read(lead_in)[0]]
        self._stems = _stems(f"{lead_in} {line}")
        self._units = units.units_in(f"{lead_in} {line}") - units.COUNTED

    def matches(self, figures: Sequence[Figure]) -> Iterator[tuple[int, int, Figure | None]]:
        cited: list[Place] = []
        for amount in self._amounts:
            fitting = [figure for figure in figures if self._fits(amount, figure)]
            cited += (figure.place for figure in fitting)
            yield amount.start, amount.end, max(fitting, key=self._relevance, default=None)
        for start, end, day in self._days:
            fitting = [f for f in figures if isinstance(f.value, Day) and day.fits(f.value)]
            if all(_misdates(figure.place, cited) for figure in fitting):
                fitting = []
            yield start, end, max(fitting, key=self._relevance, default=None)

    def _fits(self, amount: Quantity, figure: Figure) -> bool:
        if not _is_rounding_of(amount, figure) or _contradicts(amount, figure):
            return False
        if amount.is_distinctive:
            return True
        # Among hundreds of figures a short number is likely to occur by chance, so it has to
        # be said of the right thing.
        if figure.place.row and not self._names(figure.place.row):
            return False
        if amount.unit or not self._units:
            return True
        return figure.unit in self._units | _OFTEN_UNSAID

    def _names(self, row: Row) -> bool:
        days = [day for day in self._named_days if day.day or (row.day and row.day.day == 1)]
        if row.day and days:
            return any(day.fits(Day.of(row.day)) for day in days)
        words = f"{row.label} {row.day:%A}" if row.day else row.label
        return bool(self._stems & (_stems(words) | _stems(words, 3)))  # "Runs", "Mon".

    def _relevance(self, figure: Figure) -> tuple[bool, int, int]:
        """Picks the likeliest of several sources, the earliest of those that tie."""
        _, path, row = figure.place
        shared = len(self._stems & _stems(" ".join(path)))
        return row is None or self._names(row), shared, -len(path)


def _misdates(day: Place, cited: Sequence[Place]) -> bool:
    """A daily table holds every date, so one must go with what is cited from that table."""
    if day.row is None or day.row.day is None:
        return False
    rows = {place.row.day for place in cited if place.row and place.table == day.table}
    return bool(rows) and day.row.day not in rows


def _is_rounding_of(amount: Quantity, figure: Figure) -> bool:
    scale = units.scale(amount.unit, figure.unit)
    if scale is None or isinstance(figure.value, Day) or amount.reps not in (0, figure.reps):
        return False
    known = abs(figure.value) / scale
    return abs(known - amount.value) <= amount.tolerance + _FLOAT_NOISE


def _contradicts(amount: Quantity, figure: Figure) -> bool:
    """A deficit is no surplus. A written sign binds always, a word only to a change."""
    assert not isinstance(figure.value, Day)
    sign = amount.sign or (amount.direction if figure.is_change else 0)
    return sign * figure.value < 0 and (figure.is_change or sign > 0)

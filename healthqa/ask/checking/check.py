"""Matches each quantity in an answer to a figure. That shows its source, not that it is apt."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from healthqa.ask.checking import units
from healthqa.ask.checking.dates import Day, WrittenDay
from healthqa.ask.checking.figures import Figure
from healthqa.ask.checking.passages import Passage, passages
from healthqa.ask.checking.quantities import Quantity

_FLOAT_NOISE = 1e-9
_YEAR = re.compile(r"(?:19|20)\d\d")


class Checked(NamedTuple):
    start: int
    end: int
    text: str
    figure: Figure | None


Sources = dict[Quantity, list[Figure]]


def check(answer: str, question: str, today: date, figures: Sequence[Figure]) -> list[Checked]:
    checked = []
    for offset, passage in passages(answer, question, today):
        for (start, end, *_), sources in _sources(passage, figures):
            figure = max(sources, key=passage.relevance, default=None)
            checked.append(Checked(offset + start, offset + end, passage.line[start:end], figure))
    return sorted(checked, key=lambda each: each.start)


def _sources(
    passage: Passage, figures: Sequence[Figure]
) -> Iterator[tuple[Quantity | WrittenDay, list[Figure]]]:
    days = {each: _same_day(each.day, figures) for each in passage.days}
    equal = {each: [f for f in figures if _is_equal(each, f)] for each in passage.amounts}
    anchors = [found for each, found in equal.items() if each.is_distinctive]
    anchors += [found for each, found in days.items() if each.day.day]
    rows = {figure.place.row for found in anchors for figure in found}
    amounts = {
        each: [figure for figure in found if passage.could_mean(each, figure, rows)]
        for each, found in equal.items()
    }
    misdated = {each: day for each in amounts if (day := _wrong_day(each, equal[each], passage))}
    for amount, found in amounts.items():
        yield amount, [] if amount in misdated else found or _same_year(amount, passage, figures)
    for day, found in days.items():
        supported = [figure for figure in found if _is_supported(figure, amounts)]
        yield day, [] if day in misdated.values() else supported


def _same_day(day: Day, figures: Sequence[Figure]) -> list[Figure]:
    return [each for each in figures if isinstance(each.value, Day) and day.fits(each.value)]


def _same_year(amount: Quantity, passage: Passage, figures: Sequence[Figure]) -> list[Figure]:
    is_year = not amount.unit and _YEAR.fullmatch(passage.line, amount.start, amount.end)
    return _same_day(Day(int(amount.value), None, None), figures) if is_year else []


def _is_equal(amount: Quantity, figure: Figure) -> bool:
    scale = units.scale(amount.unit, figure.unit)
    if scale is None or isinstance(figure.value, Day) or amount.reps not in (0, figure.reps):
        return False
    # A deficit is no surplus. A written sign binds always, a word only to a change.
    sign = amount.sign or (amount.direction if figure.is_change else 0)
    if sign * figure.value < 0 and (figure.is_change or sign > 0):
        return False
    return abs(abs(figure.value) / scale - amount.value) <= amount.tolerance + _FLOAT_NOISE


def _wrong_day(amount: Quantity, equal: list[Figure], passage: Passage) -> WrittenDay | None:
    """The date given for an amount, when the results have that amount on other days only."""
    said = passage.day_of(amount)
    if said is None or not equal:
        return None
    elsewhen = all(each.day and not said.day.fits(Day.of(each.day)) for each in equal)
    return said if elsewhen else None


def _is_supported(day: Figure, amounts: Sources) -> bool:
    """A daily table holds every date, so one from there must go with a figure from its row."""
    row = day.place.row
    if not amounts or row is None or row.day is None or day.value != Day.of(row.day):
        return True
    return any(each.day == row.day for found in amounts.values() for each in found)

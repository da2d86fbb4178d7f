"""The figures that could be meant at a place, each with its clues."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import lru_cache
from operator import gt, lt
from typing import NamedTuple

from healthqa.ask.citing.amounts import write_value
from healthqa.ask.citing.day_clues import DayClues, Order, order_of
from healthqa.ask.citing.descriptions import identity
from healthqa.ask.citing.places import Place
from healthqa.ask.citing.sources import Citable, Interval, Sources
from healthqa.ask.citing.statistic_clues import statistic_clues
from healthqa.ask.citing.subject_clues import SubjectClues, keys_of
from signals.measures.figures import Figure, Statistic

_MOST_REPEATS = 3


class Candidate(NamedTuple):
    source: Citable
    figure: Figure
    printed: str  # Candidates that share this make the same sentence, so they are not rivals.
    ranks: set[Statistic]  # Whether it is the lowest or highest of its subject and statistic.
    order: Order


class Clues(NamedTuple):
    subject: tuple[str, ...]
    statistic: tuple[str, ...]
    day: tuple[str, ...]
    lead: tuple[str, ...]  # These only rank it among its rivals.


def candidates(source: Citable, sources: Sources, today: date) -> list[Candidate]:
    """Everything in the results that would print in the same unit and form, `source` included."""
    return _by_form(sources, today)[_form(source)]


def clues(found: list[Candidate], place: Place) -> Iterator[Clues]:
    of_subject, of_day = SubjectClues(place, (each.figure for each in found)), DayClues(place)
    # A year of daily points has one subject, so remembering these saves most of the work.
    subjects: dict[object, tuple[tuple[str, ...], tuple[str, ...]]] = {}
    for source, figure, _, ranks, order in found:
        keys = keys_of(source)
        key = identity(figure), figure.unit, figure.statistic, figure.direction, keys
        if key not in subjects or place.role == "period":
            subjects[key] = (
                _numbered(of_subject.of(figure)),
                _numbered(of_subject.lead(figure, keys)),
            )
        subject, lead = subjects[key]
        statistic, day = statistic_clues(figure, ranks, place), of_day.of(source, figure, order)
        yield Clues(subject, tuple(statistic), tuple(dict.fromkeys(day)), lead)


def _numbered(found: Iterable[str]) -> tuple[str, ...]:
    """A clue's second and third time have weights of their own, so long names are not buried."""
    return tuple(
        clue + "+" * repeat
        for clue, times in Counter(found).items()
        for repeat in range(min(times, _MOST_REPEATS))
    )


def _form(source: Citable) -> tuple[object, ...]:
    figure = source.meaning
    unit = figure.unit.removesuffix(" a day") if figure else ""
    return "h" if unit == "min" else unit, isinstance(source.value, Interval), figure and figure.end


@lru_cache(maxsize=4)
def _by_form(sources: Sources, today: date) -> dict[tuple[object, ...], list[Candidate]]:
    alike = defaultdict(list)
    for source in sources.all:
        if figure := source.meaning:
            alike[figure.subject, figure.against, figure.unit, figure.statistic].append(
                (source, figure)
            )
    found = defaultdict(list)
    for group in alike.values():
        peers = [figure for _, figure in group]
        days = defaultdict(set)
        for figure in peers:
            if figure.days:
                days[figure.qualifiers].add(figure.days)
        for source, figure in group:
            printed = write_value(source.value, today, signed=True)
            order = order_of(figure.days, days[figure.qualifiers], today)
            found[_form(source)].append(
                Candidate(source, figure, printed, _ranks(figure, peers), order)
            )
    return found


def _ranks(figure: Figure, peers: list[Figure]) -> set[Statistic]:
    """A whole and its own parts are not ranked against each other."""
    if figure.statistic is not Statistic.VALUE and len(peers) == 1:
        return set()
    return {
        rank
        for rank, is_beaten in ((Statistic.MAX, gt), (Statistic.MIN, lt))
        if all(
            _holds(each, figure) or _holds(figure, each)
            for each in peers
            if is_beaten(each.value, figure.value)
        )
    }


def _holds(whole: Figure, part: Figure) -> bool:
    is_within = part.days and whole.days and whole.days.overlap(part.days) == part.days
    return bool(is_within) and set(whole.qualifiers) <= set(part.qualifiers)

"""The words that go in brackets after a figure."""

from collections.abc import Sequence
from datetime import date
from math import inf
from typing import NamedTuple

from healthqa.ask.citing.days import write_days
from healthqa.ask.citing.descriptions import STATISTIC_NAMES, identity, name
from healthqa.ask.citing.directions import direction_phrase
from healthqa.ask.citing.places import Place
from healthqa.ask.citing.statistic_clues import said_per
from healthqa.ask.citing.subject_clues import SubjectClues
from healthqa.ask.citing.terms import terms
from healthqa.domain.catalog import CLOCK
from signals.measures.figures import Figure, Statistic

_EXTREMES = (Statistic.MIN, Statistic.MAX)
_SUBJECT_FIRST = 3  # Log odds. Where it is close, a wrong subject matters more than a wrong day.


class AddedWords(NamedTuple):
    subject: Sequence[str] = ()
    direction: Sequence[str] = ()
    statistic: Sequence[str] = ()
    day: Sequence[str] = ()

    def __str__(self) -> str:
        """Each thing once: "protein" is left out beside "protein overall"."""
        parts = dict.fromkeys(part for words in self for part in words)
        if any(" than " in each for each in self.direction):
            parts = {part: None for part in parts if not part.startswith("against ")}
        return ", ".join(
            part for part in parts if not any(each.startswith(f"{part} ") for each in parts)
        )


def with_difference(
    added: AddedWords,
    figure: Figure,
    rival: Figure,
    leads: tuple[float, float, float],
    place: Place,
) -> AddedWords:
    """One difference tells the two apart: the one in which the rival fits the words best.

    `leads` are how much better its subject, its statistic and its day fit them.
    """
    subject, statistic, day = leads
    options: list[tuple[float, str, Sequence[str]]] = []
    if figure.direction and not rival.direction and figure.subject == rival.subject:
        options.append((inf, "direction", [direction_phrase(figure)]))
    elif identity(rival) != identity(figure):
        own = _own_parts(figure, rival)
        words = own or added.subject or [_set_apart(figure, rival)]
        options.append((subject + _SUBJECT_FIRST, "subject", words))
    is_another_day = figure.days is not None and rival.days != figure.days
    if rival.statistic is not figure.statistic:
        if figure.statistic in _EXTREMES and rival.statistic is not Statistic.VALUE:
            options.append((inf, "statistic", statistic_words(figure, place)))
        elif not (is_another_day and figure.statistic is Statistic.VALUE):
            options.append((statistic, "statistic", statistic_words(figure, place)))
    if is_another_day:
        options.append((day, "day", day_words(figure, place.today)))
    if not options or any(set(words) & set(getattr(added, facet)) for _, facet, words in options):
        return added
    _, facet, words = max(options, key=lambda option: option[0])
    return added._replace(**{facet: [*getattr(added, facet), *words]})


def unsaid_subject(figure: Figure, place: Place) -> list[str]:
    said = SubjectClues(place, [])
    unsaid = [part for part in _parts(figure) if not terms(part) <= said.near]
    other = said.other_metric(figure)
    return unsaid or [f"not {other}" if other else f"{name(figure)} itself"]


def statistic_words(figure: Figure, place: Place) -> list[str]:
    if figure.unit == CLOCK and figure.statistic in _EXTREMES:
        return ["earliest" if figure.statistic is Statistic.MIN else "latest"]
    if figure.statistic is Statistic.MEAN and said_per(figure, place) in ("week", "month"):
        return ["daily average"]
    if figure.statistic in STATISTIC_NAMES:
        return [STATISTIC_NAMES[figure.statistic]]
    if figure.days is None or figure.days.days == 1:
        return ["a single value"]
    is_a_sum = figure.statistic is Statistic.COUNT or (
        figure.direction and " a " not in figure.unit
    )
    return ["total" if is_a_sum else "for the whole period"]


def day_words(figure: Figure, today: date) -> list[str]:
    if figure.days is None:
        return []
    if figure.days.start == today:
        return ["today so far" if "so far" in figure.qualifiers else "today"]
    return [write_days(figure.days, today)]


def _parts(figure: Figure) -> list[str]:
    against = [f"against {figure.against}"] if figure.against else []
    return [name(figure), *figure.qualifiers, *against]


def _own_parts(figure: Figure, rival: Figure) -> list[str]:
    """Naming the plainer of two things, as "sleep" beside "deep sleep", would correct nothing."""
    is_plainer = bool(terms(name(figure))) and terms(name(figure)) < terms(name(rival))
    theirs = [*_parts(rival), *([name(figure)] if is_plainer else [])]
    return [part for part in _parts(figure) if part not in theirs]


def _set_apart(figure: Figure, rival: Figure) -> str:
    if name(rival) != name(figure):
        return f"not {name(rival)}"
    is_alike = (rival.against, bool(rival.direction)) == (figure.against, bool(figure.direction))
    return f"{name(figure)} {'overall' if is_alike else 'itself'}"

"""What has to be added to a figure so that the sentence around it cannot misstate it.

Every figure that could stand in its place is weighed against the words there. It goes without
added words only if they do not contradict it, and fit it far better than any that would print
differently. So at most one value can pass unremarked in a place, however badly the words are read.
"""

from collections.abc import Sequence
from typing import NamedTuple

from healthqa.ask.citing.clauses import Context
from healthqa.ask.citing.corrections import (
    AddedWords,
    day_words,
    statistic_words,
    unsaid_subject,
    with_difference,
)
from healthqa.ask.citing.day_clues import NAMED_NEAR
from healthqa.ask.citing.directions import direction_words, said_direction
from healthqa.ask.citing.places import Place
from healthqa.ask.citing.rivals import Candidate, Clues, candidates, clues
from healthqa.ask.citing.sources import Citable, Interval, Sources
from healthqa.ask.citing.subject_clues import SubjectClues
from healthqa.ask.citing.weights import CONTRADICTED, weigh
from signals.measures.figures import Figure

# Both are in log odds. A smaller margin adds fewer words, and hides more wrong figures.
MARGIN = 3.0  # A rival that comes nearer than this might be the one that is meant.
WORST_FIT = -4.0  # Below this the words are about something else, even with no rival in sight.


class Fit(NamedTuple):
    candidate: Candidate
    clues: Clues
    subject: float
    statistic: float
    day: float
    lead: float

    @property
    def total(self) -> float:
        return self.subject + self.statistic + self.day + self.lead


class Reading:
    """How well each candidate fits one place."""

    def __init__(self, place: Place, sources: Sources) -> None:
        self.place, self._sources = place, sources
        self._fits: dict[int, list[Fit]] = {}
        self._added: dict[tuple[object, ...], AddedWords] = {}

    def added_words(self, source: Citable) -> AddedWords:
        key = source.address, source.meaning
        if key not in self._added:
            self._added[key] = self._read(source)
        return self._added[key]

    def _read(self, source: Citable) -> AddedWords:
        figure, place = source.meaning, self.place
        if figure is None:
            return AddedWords()
        direction = direction_words(figure, place.context, place.today)
        if isinstance(source.value, Interval):
            if _follows_its_estimate(source.value, place):
                is_said = figure.direction and said_direction(figure, place.context) is not None
                return AddedWords(direction=direction if is_said else [])
            direction = direction if figure.direction else []
        own, rivals = self._contest(source)
        added = AddedWords(direction=direction)
        for rival in rivals:
            leads = (
                rival.subject - own.subject,
                rival.statistic - own.statistic,
                rival.day - own.day,
            )
            added = with_difference(added, figure, rival.candidate.figure, leads, place)
        if _is_untrue(own.subject, own.clues.subject) and not added.subject:
            added = added._replace(subject=unsaid_subject(figure, place))
        if _is_untrue(own.statistic, own.clues.statistic):
            added = added._replace(statistic=statistic_words(figure, place))
        if _is_untrue(own.day, own.clues.day):
            added = added._replace(day=day_words(figure, place.today))
        if figure.end:
            added = added._replace(statistic=[*added.statistic, "one end of the likely range"])
        return added

    def _contest(self, source: Citable) -> tuple[Fit, list[Fit]]:
        """Its fit, and the rivals that the words do not rule out, best first."""
        fits = self._ranked(source)
        cited = next(
            fit.candidate for fit in fits if fit.candidate.source.address == source.address
        )
        # If the words are true of any figure that prints the same, the sentence is true.
        own = next(fit for fit in fits if fit.candidate.printed == cited.printed)
        words = SubjectClues(self.place, (fit.candidate.figure for fit in fits))
        is_unsure = words.has_a_new_word(cited.figure)
        says_both = "both" in words.near and self.place.role != "period"
        conditions = max(1, _conditions(own.candidate.figure))

        def is_close(fit: Fit) -> bool:
            return (
                fit.total > own.total - MARGIN
                or (is_unsure and _leads_by_default(own, fit))
                or (says_both and _conditions(fit.candidate.figure) > conditions)
            )

        return own, [
            fit
            for fit in filter(is_close, fits)
            if fit.candidate.printed != cited.printed
            and not _lacks_its_direction(fit.candidate.figure, cited.figure, self.place.context)
        ]

    def _ranked(self, source: Citable) -> list[Fit]:
        found = candidates(source, self._sources, self.place.today)
        if id(found) not in self._fits:
            weighed = zip(found, clues(found, self.place), strict=True)
            fits = (Fit(each, its_clues, *map(weigh, its_clues)) for each, its_clues in weighed)
            self._fits[id(found)] = sorted(fits, key=lambda fit: -fit.total)
        return self._fits[id(found)]


def _lacks_its_direction(rival: Figure, figure: Figure, context: Context) -> bool:
    """Such a rival could never pass in this place. In a table it could, with a sign."""
    if not rival.direction or context.in_table or rival.subject == figure.subject:
        return False
    return said_direction(rival, context) is None


def _leads_by_default(own: Fit, rival: Fit) -> bool:
    """Only by being the plainer or the later of the two, which an unknown word could overturn."""
    figure, other = own.candidate.figure, rival.candidate.figure
    if other.subject != figure.subject or other.statistic is not figure.statistic:
        return False
    if other.days == figure.days:
        return set(other.qualifiers) > set(figure.qualifiers)
    is_dated = any(clue.endswith(NAMED_NEAR) for clue in own.clues.day)
    return other.qualifiers == figure.qualifiers and not is_dated


def _conditions(figure: Figure) -> int:
    """A band, as in "calories >= {a} and calories <= {b}", is one."""
    conditions = " ".join(figure.qualifiers).removeprefix("when ").split(" and ")
    return len({each.split()[0] for each in conditions if each.strip()})


def _is_untrue(fit: float, its_clues: Sequence[str]) -> bool:
    return fit < WORST_FIT or CONTRADICTED in its_clues


def _follows_its_estimate(interval: Interval, place: Place) -> bool:
    estimate = place.earlier[-1].meaning if place.earlier else None
    return estimate is not None and estimate.interval == (interval.low.value, interval.high.value)

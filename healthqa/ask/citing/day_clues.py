"""What the words around a place say for or against a figure's day or period."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from healthqa.ask.citing.clauses import Reach
from healthqa.ask.citing.days import Mention, fits, mentions
from healthqa.ask.citing.numbers import FIGURE
from healthqa.ask.citing.places import Place
from healthqa.ask.citing.sources import Citable
from healthqa.ask.citing.weights import CONTRADICTED
from healthqa.domain.window import Window
from signals.measures.figures import Figure, Statistic

NAMED_NEAR = "named near"
_DAY = timedelta(1)
_AGES = (0, 1, 2, 7, 30)
_WEEKDAY_REACH = 14  # Days. Further back, "Monday" alone names no day.
_LEADS = {
    "before": "before|prior to",
    "until": "up to|through|until|to|by|as of|ending(?: on)?|and",
    "from": "from|after|between|(?:starting|beg[ai]n(?:ning)?)(?: on)?|start(?:ed)?(?: on| of)?",
}
_TIME_WORDS = {
    "earlier": (
        r"before|previous\w*|prior|preceding|earlier|ago|(?:last|past) (?:cut|bulk|phase)"
        r"|same \w+ last year|old"
    ),
    "first": r"first|(?<!since you )(?:start|beg[ai]n)\w*|earliest",
    "from": rf"(?:up|down) from|from (?:about |an average of )?(?={FIGURE})",
    "since": r"since|after\w*|new",
    "now": (
        r"now|this (?:cut|bulk|phase)|current\w*|latest|recent\w*|lately"
        r"|last (?:time|session|workout|run|weigh-in|test|result|cycle|reading)"
    ),
    "that": r"(?:that|those|these|same) (?:\w+ )?(?:day|night|run|session|workout|week|period)s?",
    "ever": r"ever|all[- ]time|overall|on record",
}
_ANOTHER_DAY = re.compile(
    r"(?:day|night|morning)s? (?:after|later|before)|\b(?:next|previous) ", re.I
)
_NAMED = {"same", "roughly"}
# The ways in which a date can be true of a figure without being its own days.
_BOUNDS = {("from it", "from"), ("up to it", "until"), ("just before", "before")}


class Order(NamedTuple):
    """Where a figure comes among the others of its subject and statistic."""

    position: str
    is_latest_such_weekday: bool


def order_of(days: Window | None, others: set[Window], today: date) -> Order:
    if days is None:
        return Order("only", False)
    ends = sorted({(each.end, each.start) for each in others | {days}})
    later = [end for end, _ in ends[ends.index((days.end, days.start)) + 1 :]]
    is_first = len(later) == len(ends) - 1
    names = ("only", "first of two", "first") if is_first else ("latest", "previous", "middle")
    is_repeated = any(end < today and end.weekday() == days.end.weekday() for end in later)
    return Order(names[min(len(later), 2)], not is_repeated)


class _Date(NamedTuple):
    mention: Mention
    lead: str  # What comes before it, as a key of _LEADS.
    reach: Reach
    has_own_figure: bool

    @property
    def is_a_day(self) -> bool:
        return self.mention.window is None or self.mention.window.days == 1


class DayClues:
    def __init__(self, place: Place) -> None:
        self._place, self._today = place, place.today
        dates = list(_nearest_dates(place))
        self._near = [each for each in dates if each.reach <= Reach.LABEL]
        self._far = [each for each in dates if each.reach > Reach.LABEL]
        self._words = list(_time_words(place))
        self._cited = {each.meaning.days for each in place.earlier if each.meaning}

    def of(self, source: Citable, figure: Figure, order: Order) -> Iterator[str]:
        place, days = self._place, figure.days
        if days is None:
            yield "timeless"
            return
        if place.dated and place.role in ("period", "span"):
            yield f"{place.role}, its figure's window: {days == place.dated.window}"
        kind = "day" if days.days == 1 else "period"
        if figure.statistic in (Statistic.MIN, Statistic.MAX):
            # It is both of its day and of the period that it is the extreme of.
            kind, is_dated = "extreme", any(each.is_a_day for each in self._near)
            days = days if is_dated or days.days > 1 else source.window or days
        near = [(each, self._relation(each, days, order)) for each in self._near]
        for said, relation in near:
            yield f"{kind} {relation} {_size(said, source.window, self._today)}, near"
            yield f"{_agreement(relation)}: {said.reach.name.lower()}"
            yield f"{relation} after '{said.lead}'"
        if place.role == "period":
            return
        if any(relation in _NAMED for _, relation in near):
            yield f"{kind} {NAMED_NEAR}"
            return
        far = [(each, self._relation(each, days, order)) for each in self._far]
        if self._is_misdated(source, figure, days, near, far):
            yield CONTRADICTED
        yield from self._assumed(source, figure, days, kind, order, far)

    def _is_misdated(
        self,
        source: Citable,
        figure: Figure,
        days: Window,
        near: list[tuple[_Date, str]],
        far: list[tuple[_Date, str]],
    ) -> bool:
        """Nothing near names its days. Either what is near is false, or it is old and undated."""
        if _has_no_time_of_its_own(figure):
            return False
        if near:
            return not any(self._allows(*each, days, source.window) for each in near)
        if days.start == self._today:
            return not any(relation in _NAMED for _, relation in far)
        is_recent = (self._today - days.end).days <= (2 if days.days == 1 else 30)
        is_placed = any(each in _NAMED or _agreement(each) == "within" for _, each in far)
        return not (is_recent or is_placed or self._words or days in self._cited)

    def _allows(self, said: _Date, relation: str, days: Window, window: Window | None) -> bool:
        named = said.mention.window
        if relation == "weekday in a period" or (relation, said.lead) in _BOUNDS:
            return True
        if named is None or named.start > self._today:
            return named is not None
        if _agreement(relation) == "within":
            return days.days == 1 or named.start.day == 1 or 2 * days.days > named.days
        return _size(said, window, self._today) == "its window" and 2 * days.days > named.days

    def _assumed(
        self,
        source: Citable,
        figure: Figure,
        days: Window,
        kind: str,
        order: Order,
        far: list[tuple[_Date, str]],
    ) -> Iterator[str]:
        """What a reader has to go on where the nearest words do not name its days."""
        place, dated = self._place, "loosely dated" if self._near else "undated"
        for said, relation in far[:4]:
            zone = said.reach.name.lower() + (" figure's" if said.has_own_figure else "")
            is_nearest = said.reach is far[0][0].reach
            yield f"{_agreement(relation)}: {zone}, nearest: {is_nearest}, {dated}"
            if is_nearest:
                yield f"{kind} {relation} {_size(said, source.window, self._today)}, far"
        yield f"{dated} {kind}, age {bisect_left(_AGES, (self._today - days.end).days)}"
        yield f"{dated} {kind}, {order.position}"
        yield f"{dated} {kind}, its window: {days == source.window}"
        yield f"{dated} '{figure.subject.partition(' ')[0]}'"
        for word in self._words:
            yield from (f"{word}, {order.position}", f"{word}, {kind}")
        if (topic := place.topic) and topic.meaning:
            relation = _lie(days, topic.meaning.days) if topic.meaning.days else "none"
            yield f"topic's days: {_agreement(relation)}, {place.distance}, {dated}"
            yield f"topic's days: {relation}, {kind}"
            yield from (f"topic's days: {_agreement(relation)}, {word}" for word in self._words)
            yield f"topic's look-up: {topic.call is source.call}, {place.distance}"
            yield f"days cited before: {figure.days in self._cited}, {dated}"

    def _relation(self, said: _Date, days: Window, order: Order) -> str:
        named, today = said.mention.window, self._today
        if named is None and days.days > 1:
            return "weekday in a period"
        if not fits(said.mention, days, today):
            return _lie(days, named) if named else "other weekday"
        if named is None:
            is_meant = order.is_latest_such_weekday and (today - days.end).days <= _WEEKDAY_REACH
            return "same" if is_meant and days.end != today else "older weekday"
        is_exact = named.start == days.start and days.end in (named.end, today - _DAY)
        return "same" if is_exact else "roughly"


def _has_no_time_of_its_own(figure: Figure) -> bool:
    """Its name implies its days, or it is a difference between two times that may both be named."""
    is_a_reference = re.search(r"baseline|usual|target|range", figure.subject)
    is_between_times = figure.against not in ("", "the target")
    return bool(is_a_reference or is_between_times or "of all time" in figure.qualifiers)


def _size(said: _Date, window: Window | None, today: date) -> str:
    if said.is_a_day:
        return "a day"
    return "its window" if window and fits(said.mention, window, today) else "a period"


def _lie(days: Window, said: Window) -> str:
    """How `days` lie against what is said."""
    shared = said.overlap(days)
    if said == days:
        return "same"
    if shared == days:
        is_end = (said.end - days.end).days <= 2
        return "start" if days.start == said.start else "end" if is_end else "inside"
    if shared == said:
        is_start = (said.start - days.start).days <= 1
        return "from it" if is_start else "up to it" if days.end == said.end else "around"
    if shared:
        return "overlapping"
    if days.end < said.start:
        return "just before" if (said.start - days.end).days <= 7 else "before"
    return "from it" if (days.start - said.end).days == 1 and days.days > 1 else "after"


def _agreement(relation: str) -> str:
    """Coarser than the relation, so that each clue is seen often enough to be weighed."""
    if relation in ("start", "end", "inside"):
        return "within"
    if relation in ("from it", "up to it", "around"):
        return "around"
    return relation.removeprefix("just ")


def _nearest_dates(place: Place) -> Iterator[_Date]:
    """Those in its clause and labels, and those in the nearest clause of each wider scope."""
    done = set()
    for text, reach in place.context.scopes:
        said = mentions(text, place.today)
        is_of_the_row = place.context.in_table and reach is Reach.LABEL
        if is_of_the_row and (Reach.OWN in done or _ANOTHER_DAY.search(text.rpartition(";")[2])):
            continue  # The cell has a date of its own, or its column is of "the day after".
        if reach is Reach.OWN and place.role == "period":  # It does not date itself.
            said = [each for each in said if FIGURE not in text[each.start : each.end]]
        if said and (reach <= Reach.LABEL or reach not in done):
            done.add(reach)
            has_own_figure = bool(re.search(rf"{FIGURE}(?!\d)", text))
            yield from (
                _Date(each, _lead(text[: each.start]), reach, has_own_figure) for each in said
            )


def _lead(before: str) -> str:
    for name, words in _LEADS.items():
        if re.search(rf"\b(?:{words}) (?:the |\w+day,? |\w\w\w )?$", before, re.IGNORECASE):
            return name
    return ""


def _time_words(place: Place) -> Iterator[str]:
    own, *labels = place.context.within(Reach.LABEL)
    for zone, text in (("own", own), ("label", " ; ".join(labels))):
        for word, pattern in _TIME_WORDS.items():
            if re.search(rf"\b(?:{pattern})(?![a-z])", text, re.IGNORECASE):
                yield f"'{word}' {zone}"
    if place.context.end:
        yield f"{place.context.end} of a pair"

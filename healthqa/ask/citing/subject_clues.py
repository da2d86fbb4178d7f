"""What the words around a place say for or against a figure's subject."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from healthqa.ask.citing.clauses import Reach
from healthqa.ask.citing.descriptions import name, subject_terms
from healthqa.ask.citing.directions import direction_words, is_called_a_change, said_direction
from healthqa.ask.citing.numbers import FIGURE
from healthqa.ask.citing.places import Place
from healthqa.ask.citing.sources import Citable
from healthqa.ask.citing.terms import terms, without_targets_as_objects
from healthqa.ask.citing.weights import CONTRADICTED, weights
from healthqa.domain.catalog import CATALOG
from healthqa.domain.metrics import Group
from signals.measures.figures import GAIN_OR_LOSS, Figure, Statistic

_NEAR = ("head", "beside", "clause", "label")
_ENDS = {"first": " lowerend", "second": " upperend", None: ""}
_BESIDE = re.compile(rf"(?:[\w'’-]+ ){{0,3}}{FIGURE}(?: [\w'’-]+){{0,3}}")
# In "a swing from your trend of {a}", the trend is nearer than the swing.
_HEAD = re.compile(r".*\b(?:an?|the|your) ([\w -]+) of $")
# In "{a} of {b} logged sets fell short", only "logged sets" describes {b}.
_WHICH_ONES = re.compile(
    r"^(?: [\w-]+){0,2}? (?:days|nights|sets|sessions|runs|readings)"
    r"|(?:with|that|you|answered|overall|(?<!were )(?:recorded|logged))\b.*"
)


def keys_of(source: Citable) -> tuple[str, ...]:
    """Its address without the look-up's id or any date."""
    return tuple(each for each in source.address.split(".")[1:] if not re.match(r"\d{4}-", each))


class SubjectClues:
    def __init__(self, place: Place, candidates: Iterable[Figure]) -> None:
        self._place = place
        self._rivals = set(map(subject_terms, candidates))
        self._theirs = frozenset[str]().union(*self._rivals)
        self._zones: dict[str, str] = {}  # Where each term is said, at its nearest.
        for zone, said in _zones(place, self._theirs):
            self._zones = dict.fromkeys(said, zone) | self._zones
        self.near = frozenset(term for term, zone in self._zones.items() if zone in _NEAR)
        self._in_clause = terms(place.context.scopes[0].text)
        self._word_before = "".join(place.context.before.lower().split()[-1:])
        self._topic = place.topic.meaning if place.topic else None
        self._cited = {subject_terms(each.meaning) for each in place.earlier if each.meaning}

    def of(self, figure: Figure) -> Iterator[str]:
        if self._place.role == "period":  # Only a period's own length can follow "the last".
            is_a_length = figure.days and (figure.value, figure.unit) == (figure.days.days, "days")
            yield "a period's length" if is_a_length else CONTRADICTED
            return
        if self._is_misnamed(figure):
            yield CONTRADICTED
        yield from self._what_is_said(figure)
        yield from self._what_else_is_said(figure)
        yield from self._change_of_topic(figure)
        if figure.statistic is Statistic.COUNT:
            yield f"{self._place.role} count of {' '.join(figure.subject.split()[:3])}"
            yield f"{self._place.role} count, qualified: {bool(figure.qualifiers)}"

    def lead(self, figure: Figure, keys: tuple[str, ...]) -> Iterator[str]:
        """Clues that mean something only beside a rival's."""
        if self._place.role == "period":
            return
        yield from self._level_or_change(figure)
        own = subject_terms(figure)
        said = own & self.near
        better = [each for each in self._rivals if each & self.near > said]
        equal = [each for each in self._rivals if each & self.near == said and each != own]
        yield f"said in full: {own <= self.near}, a rival is said more: {bool(better)}"
        if any(each <= self.near for each in better):
            yield "a rival is said more, and in full"
        if equal and not better:
            is_plainest = all(len(own) < len(each) for each in equal)
            yield f"said as much as a rival, plainest: {is_plainest}"
        # A model tends to describe a figure in the words of its address.
        for term in terms(" ; ".join(keys)):
            yield f"key: {self._zones.get(term, 'nowhere')}"
            yield f"key '{term}', near: {term in self.near}"
        last = ".".join(keys[-2:] if keys[-1:] == ("value",) else keys[-1:])
        yield f"key '{last}' as {self._place.role}"
        yield f"'{self._word_before}' for key '{last}', just before"
        yield from (f"'{term}' for key '{last}'" for term in self.near)

    def has_a_new_word(self, figure: Figure) -> bool:
        """One that no weight covers, and so could mean anything: "at tiffin", "pre-flu"."""
        rest = self._in_clause - subject_terms(figure) - self._theirs
        return any(term.isalpha() and f"other '{term}'" not in weights() for term in rest)

    def other_metric(self, figure: Figure) -> str:
        """A catalogued metric that the nearest words name, and the figure is not."""
        own = subject_terms(figure) | terms(figure.unit)
        named = [(words, label) for words, label in _metrics() if words <= self.near]
        others = [(len(words), label) for words, label in named if not words <= own]
        return max(others, default=(0, ""))[1]

    def _is_misnamed(self, figure: Figure) -> bool:
        """It is denied, or its metric is never named or has another named in its place."""
        own, metric = subject_terms(figure), terms(name(figure))
        if any(f"!{term}" in self.near for term in own - self.near):
            return True
        is_the_rest = name(figure) == "other days" or "when not (" in " ".join(figure.qualifiers)
        if is_the_rest and not self.near & {"other", "not"}:
            return True  # They are the opposite of whatever the clause describes.
        if not figure.metric or figure.direction in GAIN_OR_LOSS:
            return False
        if metric & self.near:  # As "sleep" is in "deep sleep".
            return metric < terms(self.other_metric(figure)) <= self._in_clause
        is_unnamed = not metric & self._zones.keys() and own not in self._cited
        return is_unnamed or bool(self.other_metric(figure))

    def _what_is_said(self, figure: Figure) -> Iterator[str]:
        topic = subject_terms(self._topic) if self._topic else frozenset()
        parts = [("subject", name(figure)), *(("qualifier", each) for each in figure.qualifiers)]
        for kind, part in dict.fromkeys(parts):
            if own := terms(part) - terms(figure.unit):
                near = _how_much(own, self.near)
                yield f"{kind}: {near} near, {_how_much(own, self._zones)} anywhere"
                if near != "all":
                    yield f"{kind}: {near} near, the topic: {own <= topic}, {self._place.distance}"
        for term in subject_terms(figure) - terms(figure.unit):
            zone = self._zones.get(term, "nowhere")
            yield f"own term: {zone}"
            yield f"own '{term}', near: {zone in _NEAR}"
            if zone not in _NEAR:
                yield f"own term: {zone}, the topic: {term in topic}"
            if term.removeprefix("!") in self.near - {term}:
                yield "own denial is affirmed"

    def _what_else_is_said(self, figure: Figure) -> Iterator[str]:
        own = subject_terms(figure)
        for term in self._zones.keys() - own - terms(figure.unit):
            zone = self._zones[term]
            if term in self._theirs:
                yield f"rival's term: {zone}"
                yield f"rival's term: {zone}, own near: {bool(own & self.near)}"
            if zone in _NEAR:
                yield from (f"other term: {zone}", f"other '{term}'")
                yield from (f"'{term}' for '{each}'" for each in own - self.near)
        if self.other_metric(figure):
            is_named = bool(terms(figure.subject) & self.near)
            yield f"other metric near, own too: {is_named}, is a metric: {bool(figure.metric)}"

    def _change_of_topic(self, figure: Figure) -> Iterator[str]:
        own, topic = subject_terms(figure), self._topic
        yield f"cited before: {own in self._cited}"
        if topic is None:
            return
        before = subject_terms(topic)
        where = f"{self._place.distance}, count: {figure.statistic is Statistic.COUNT}"
        for kind, old, new in (
            ("subject", terms(name(topic)), terms(name(figure))),
            ("qualifiers", before - terms(name(topic)), own - terms(name(figure))),
        ):
            if (new - before) & self.near:
                yield f"topic's {kind}: changed in words, {where}"
                continue
            yield f"topic's {kind}: {_how_much(old, own) if old else 'no'} kept, {where}"
            yield f"topic's {kind}: unsaid change: {bool(new - before)}, {where}"

    def _level_or_change(self, figure: Figure) -> Iterator[str]:
        place, context = self._place, self._place.context
        kind = "difference" if figure.against else "change" if figure.direction else "level"
        is_directed = said_direction(figure, context) is not None
        is_said = not direction_words(figure, context, place.today)
        yield f"{kind}, called a change: {is_called_a_change(context)}, directed: {is_directed}"
        yield f"{kind}, direction said: {is_said}"
        yield f"{kind}, direction said: {is_said}, in a table: {context.in_table}"
        yield f"{kind} after '{self._word_before}'"


def _zones(place: Place, named: frozenset[str]) -> Iterator[tuple[str, frozenset[str]]]:
    """Nearest first. In "you beat your target with {a}", the target is only an object."""
    context = place.context
    own, *labels = context.within(Reach.LABEL)
    if place.role == "whole":
        yield "beside", terms(" ".join(_WHICH_ONES.findall(context.after)))
        yield "part's", terms(" ; ".join(context.within(Reach.SENTENCE)))
    if head := _HEAD.search(context.before):
        yield "head", terms(head[1])
    clause = without_targets_as_objects(own)
    yield "beside", terms(" ; ".join(_BESIDE.findall(clause)) + _ENDS[context.end])
    yield "clause", terms(clause)
    is_of_the_object = re.fullmatch(rf"\W*which (?:is|was|averag\w+) {FIGURE}\W*", own)
    for text in labels:
        yield "label", terms(text if is_of_the_object else without_targets_as_objects(text))
    yield "object", terms(" ; ".join([own, *labels]))
    yield "comparison", terms(context.comparison)
    earlier = "just before"
    for text, reach in context.scopes:
        zone = reach.name.lower() + (" figure's" if FIGURE in text else "")
        yield earlier if reach is Reach.EARLIER else zone, terms(text)
        if reach is Reach.EARLIER and terms(text) & named:
            earlier = "long before"


def _how_much(part: frozenset[str], said: Iterable[str]) -> str:
    shared = part.intersection(said)
    return "all" if shared == part else "some" if shared else "none"


@cache
def _metrics() -> list[tuple[frozenset[str], str]]:
    labels = (each.label for each in CATALOG.values() if each.group is not Group.FLAG)
    return [(terms(label), label.lower()) for label in labels if terms(label)]

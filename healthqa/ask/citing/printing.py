"""Turns what the model wrote into what the person reads."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from healthqa.ask.citing.amounts import OVER, PRESSURE, join_to_text, write_value
from healthqa.ask.citing.clauses import SENTENCE_END, Context, contexts
from healthqa.ask.citing.corrections import AddedWords
from healthqa.ask.citing.directions import said_direction
from healthqa.ask.citing.numbers import FIGURE
from healthqa.ask.citing.places import Distance, Place
from healthqa.ask.citing.reading import Reading
from healthqa.ask.citing.sources import Citable, Interval, Rows, Sources
from healthqa.ask.citing.typed import typed_quantities
from signals.measures.figures import Figure

MISSING = "[no such figure]"
_BRACES = re.compile(r"`?\{\{?([^{}\n]{1,300})\}\}?`?")
_GENERAL = re.compile(r"\s*general:\s*(.*)", re.IGNORECASE)
_LAST = re.compile(r"(?:last|past) \W*$", re.IGNORECASE)
_BOTH_ENDS = re.compile(r"\{([^{}\n]+)\.(low|high)\}(?: to | ?[-–] ?)\{\1\.(?!\2)(?:low|high)\}")


class SpanKind(StrEnum):
    CITED = "cited"
    BAD_ADDRESS = "missing"
    TYPED = "typed"
    GENERAL = "general"  # Typed, and declared by the model to be general knowledge.
    PERSONS = "own"  # Typed, and in one of the person's questions.


class Span(NamedTuple):
    """A part of the printed answer that is more than the model's words."""

    start: int
    end: int
    kind: SpanKind
    text: str  # Without the added words.
    written: str  # What the model wrote there.
    source: Citable | None = None
    added: AddedWords = AddedWords()


class Citation(NamedTuple):
    """A figure's address, with everything that decides how it prints."""

    span: Span
    reading: Reading
    following: str


@dataclass(frozen=True, slots=True)
class Printed:
    text: str
    spans: Sequence[Span] = ()

    def of_kind(self, *kinds: SpanKind) -> list[Span]:
        return [span for span in self.spans if span.kind in kinds]

    @property
    def faults(self) -> list[Span]:
        """What the model is asked to repair."""
        return self.of_kind(SpanKind.BAD_ADDRESS, SpanKind.TYPED)


@dataclass(frozen=True, slots=True)
class Printer:
    sources: Sources
    questions: Sequence[str]  # The conversation's so far, the latest last.
    today: date
    # A draft is printed again as it grows, and its finished sentences read the same each time.
    _read: dict[object, Reading] = field(default_factory=dict, init=False, repr=False)

    def print(self, written: str) -> Printed:
        written, spans = self._addresses(written)
        rest = [span for span in spans if not _is_a_figure(span)]
        figures = map(self.complete, self._citations(written, spans))
        everything = [*rest, *figures, *self._typed(written, spans)]
        return _assemble(written, sorted(everything, key=lambda span: span.start))

    def citations(self, written: str) -> Iterator[Citation]:
        return self._citations(*self._addresses(written))

    def complete(self, citation: Citation) -> Span:
        """With the words that its context leaves out."""
        span, reading, following = citation
        source, context = span.source, reading.place.context
        if source is None or source.meaning is None:
            return span
        added = reading.added_words(source)
        text, taken = span.text, 0
        if context.in_table and added.direction and _takes_a_sign(source.meaning, context):
            text = write_value(source.value, self.today, signed=True)
            added = added._replace(direction=())
        if isinstance(source.value, Figure | Interval):
            text, taken = join_to_text(text, source.meaning.unit, following)
        return span._replace(end=span.end + taken, text=text, added=added)

    def _reading(self, place: Place) -> Reading:
        key = repr(place.context), place.distance, *map(id, (place.dated, *place.earlier))
        return self._read.setdefault(key, Reading(place, self.sources))

    def _addresses(self, written: str) -> tuple[str, list[Span]]:
        written = merge_intervals(written.replace(FIGURE, ""))
        return written, [self._look_up(match, written) for match in _BRACES.finditer(written)]

    def _citations(self, written: str, spans: list[Span]) -> Iterator[Citation]:
        as_read = _assemble(
            written, [each._replace(text=_as_read(each, written)) for each in spans]
        )
        found = contexts(as_read.text, self.questions[-1].replace(FIGURE, ""), self.today)
        figures = [span for span in spans if _is_a_figure(span)]
        for index, (span, context) in enumerate(zip(figures, found, strict=True)):
            earlier = tuple(each.source for each in figures[:index] if each.source)
            distance = (
                _distance(written[figures[index - 1].end : span.start]) if index else "answer"
            )
            place = Place(context, self.today, earlier, distance, _dated_by(span, spans, written))
            yield Citation(span, self._reading(place), written[span.end : span.end + 80])

    def _look_up(self, match: re.Match[str], written: str) -> Span:
        if general := _GENERAL.fullmatch(match[1]):
            return Span(*match.span(), SpanKind.GENERAL, general[1], match[0])
        source = self.sources.find(match[1])
        if source is None:
            return Span(*match.span(), SpanKind.BAD_ADDRESS, MISSING, match[0])
        if isinstance(source.value, Rows):
            line = (
                written[: match.start()].rpartition("\n")[2]
                + written[match.end() :].partition("\n")[0]
            )
            if line.strip():
                return Span(*match.span(), SpanKind.BAD_ADDRESS, MISSING, match[0])
        text = write_value(source.value, self.today)
        if isinstance(source.value, str) and written.startswith(".", match.end()):
            text = text.removesuffix(".")
        return Span(*match.span(), SpanKind.CITED, text, match[0], source)

    def _typed(self, written: str, spans: list[Span]) -> Iterator[Span]:
        rest = written
        for start, end, *_ in spans:
            rest = rest[:start] + FIGURE.ljust(end - start, "\0") + rest[end:]
        cited = [span.source for span in spans if span.source]
        for start, end, is_own in typed_quantities(
            rest, self.questions, cited, self.sources.names, self.today
        ):
            words = written[start:end]
            yield Span(start, end, SpanKind.PERSONS if is_own else SpanKind.TYPED, words, words)


def merge_intervals(written: str) -> str:
    """The two ends of a deficit's interval would otherwise print largest first."""
    return _BOTH_ENDS.sub(r"{\1.interval}", written)


def settled(written: str) -> str:
    """As much of a draft as can be printed: up to the first address in an unfinished sentence.

    The words that are still to come decide what has to be added to that figure.
    """
    ends = [match.end() for match in SENTENCE_END.finditer(written)]
    finished = max(written.rfind("\n") + 1, *ends[-1:], 0)
    return written[:finished] + written[finished:].partition("{")[0]


def _is_a_figure(span: Span) -> bool:
    return bool(span.source and span.source.meaning)


def _distance(between: str) -> Distance:
    return "answer" if "\n" in between else "line" if SENTENCE_END.search(between) else "sentence"


def _dated_by(period: Span, spans: list[Span], written: str) -> Citable | None:
    """The figure that leads up to it, as in "{a} over the last {b} days", or the next citation."""
    before = [each for each in spans if each.end <= period.start and _is_a_figure(each)]
    if before and not re.search(r"[.,;:|\n]", written[before[-1].end : period.start]):
        return before[-1].source
    after = (each.source for each in spans if each.start >= period.end)
    return next((each for each in after if each and each.window), None)


def _as_read(span: Span, written: str) -> str:
    """A cited date or name says something about the figures near it, like any other word."""
    source = span.source
    if source is None or isinstance(source.value, Rows):
        return span.text if span.kind is SpanKind.GENERAL else ""
    if source.meaning is None:
        # A whole sentence, such as a verdict, is about its own figures.
        return "" if len(span.text) > 60 else re.sub(rf"[|{FIGURE}]", " ", span.text)
    if source.meaning.unit in ("days", "weeks") and _LAST.search(written[: span.start][-12:]):
        count, taken = join_to_text(span.text, source.meaning.unit, written[span.end :])
        return FIGURE + (count.split()[0] if taken else " ".join(count.split()))
    if source.meaning.unit == PRESSURE:  # Its place in "120/80" names it.
        if re.match(rf"{OVER}\{{", written[span.end :]):
            return f"systolic {FIGURE}"
        if re.search(rf"\}}{OVER}$", written[: span.start]):
            return f"diastolic {FIGURE}"
    return FIGURE


def _takes_a_sign(figure: Figure, context: Context) -> bool:
    """In a table, a minus sign is as clear as words, unless the heading says the opposite."""
    return (
        figure.direction is not None
        and not figure.against.startswith("the ")
        and said_direction(figure, context) is None
    )


def _assemble(written: str, spans: list[Span]) -> Printed:
    """The spans come with their places in `written`, and leave with those in the printed text."""
    text, placed, position = "", [], 0
    for span in spans:
        text += written[position : span.start]
        words = f"{span.text} ({span.added})" if str(span.added) else span.text
        gap = "\n\n" if span.source and isinstance(span.source.value, Rows) else ""
        text = text.rstrip("\n") + gap if gap else text
        placed.append(span._replace(start=len(text), end=len(text) + len(words)))
        text, position = text + words + gap[:1], span.end
    return Printed(text + written[position:], placed)

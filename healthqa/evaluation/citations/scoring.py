"""Scores first drafts, and swaps each address for wrong ones to see whether the reader is told.

A swap keeps the sentence and points at a figure that differs in one way: its subject, direction,
statistic or day. It is visible if healthqa adds words about that very difference, or prints a sign.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from healthqa.ask.citing.amounts import write_value
from healthqa.ask.citing.printing import Citation, Printer, Span, SpanKind, merge_intervals
from healthqa.ask.citing.sources import Citable, Sources
from healthqa.evaluation.citations.corpus import WrittenAnswer
from signals.measures import figures
from signals.measures.figures import Figure

FACETS = ("subject", "direction", "statistic", "day")
_PAIRS = (
    *(figures.GAIN_OR_LOSS, figures.SURPLUS_OR_DEFICIT, figures.RISE_OR_FALL),
    *(figures.HIGHER_OR_LOWER, figures.LATER_OR_EARLIER, figures.LEFT_OR_OVER),
)
_OPPOSITE = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}


@dataclass
class Score:
    answers: int = 0
    kinds: Counter[SpanKind] = field(default_factory=Counter)
    figures: int = 0  # Citations of numbers, which alone can gain words.
    swaps: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    gained_words: list[str] = field(default_factory=list)
    hidden_swaps: list[tuple[str, str]] = field(default_factory=list)  # A facet, and the line.


def score(answers: Iterable[WrittenAnswer]) -> Score:
    total = Score()
    for answer in answers:
        printer = Printer(Sources(answer.calls), [answer.question], answer.today)
        printed = printer.print(answer.written)
        total.answers += 1
        total.kinds.update(span.kind for span in printed.spans)
        total.faults += [f"{answer.name}: {span.written}" for span in printed.faults]
        cited = [span for span in printed.spans if span.source and span.source.meaning]
        total.figures += len(cited)
        total.gained_words += [
            f"{answer.name}: {_around(printed.text, span)}" for span in cited if str(span.added)
        ]
        for citation, span in zip(printer.citations(answer.written), cited, strict=True):
            for facet, other in _swaps(span.source, printer) if span.source else ():
                total.swaps[facet] += 1
                if not _is_visible(facet, other, citation, printer, answer.written):
                    line = f"{answer.name}: {_around(printed.text, span)} <- {other.address}"
                    total.hidden_swaps.append((facet, line))
    return total


def _is_visible(
    facet: str, other: Citable, citation: Citation, printer: Printer, written: str
) -> bool:
    span = citation.span
    if citation.reading.place.role != "period":
        swapped = span._replace(source=other, text=write_value(other.value, printer.today))
        return _shows(facet, printer.complete(citation._replace(span=swapped)))
    # In "the last {30} days" the figure dates others, and they are where a wrong one shows.
    written = merge_intervals(written)
    swapped_text = f"{written[: span.start]}{{{other.address}}}{written[span.end :]}"
    before, after = (
        Counter(str(each.added) for each in printer.print(text).spans if str(each.added))
        for text in (written, swapped_text)
    )
    return bool(after - before)


def _swaps(source: Citable, printer: Printer) -> Iterator[tuple[str, Citable]]:
    """Every figure that was looked up and would read differently, and this one's opposite."""
    figure, today = source.value, printer.today
    if not isinstance(figure, Figure):
        return
    if figure.direction:
        opposite = replace(figure, value=-figure.value, direction=_OPPOSITE[figure.direction])
        yield "direction", replace(source, value=opposite, meaning=opposite)
    others = {each.value: each for each in printer.sources.all if isinstance(each.value, Figure)}
    for other, each in others.items():
        facet = _difference(figure, other)
        if facet and write_value(other, today) != write_value(figure, today):
            yield facet, each


def _difference(figure: Figure, other: Figure) -> str | None:
    """The one way in which they differ. Another unit would give the swap away by itself."""
    if other.unit != figure.unit or other.end != figure.end:
        return None
    is_same_subject = _subject(other) == _subject(figure)
    if not is_same_subject or bool(other.direction) != bool(figure.direction):
        return (
            "subject" if (other.statistic, other.days) == (figure.statistic, figure.days) else None
        )
    if other.statistic is figure.statistic:
        return "day" if other.days != figure.days else None
    is_a_day = figures.Statistic.VALUE is other.statistic and other.days != figure.days
    return "day" if is_a_day else "statistic"


def _subject(figure: Figure) -> tuple[object, ...]:
    return figure.subject, figure.qualifiers, figure.against


def _shows(facet: str, span: Span) -> bool:
    added = span.added
    has_direction = bool(added.direction) or span.text[0] in "+−"
    if facet == "direction":
        return has_direction
    if facet == "subject":  # A difference from the target, put for the thing itself, is "lower".
        return bool(added.subject) or has_direction
    # An extreme or one day's value, put for an average, shows as much by its date.
    return bool(added.statistic or added.day)


def _around(text: str, span: Span) -> str:
    before, after = text[: span.start].rpartition("\n")[2], text[span.end :].partition("\n")[0]
    return f"{before[-80:]}[{text[span.start : span.end]}]{after[:40]}"

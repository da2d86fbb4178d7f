"""The quantities and dates that the model typed itself. None is ever shown as data."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from healthqa.ask.citing.days import Mention, fits, mentions
from healthqa.ask.citing.numbers import FIGURE, Written, quantities
from healthqa.ask.citing.sources import Citable
from healthqa.domain.window import Window

# A number that says which days or things a figure is of, as "#" is in each of these.
_SELECTS = re.compile(
    r"(?:under|over|above|below|than|least|most|after|before|top|bottom|[<>≤≥]) ?#"
    r"|#(?:\w\w percentile| or (?:more|less|fewer|later|earlier)| (?:before|after)\b)",
    re.IGNORECASE,
)
_BOUNDS_A_TIME = re.compile(r"(?:after|before|from|to|by|and|than) #|# (?:to|or) ")
_OF_A_PERIOD = re.compile(r"(?:over|across|these|those|previous|prior|preceding|the) $", re.I)


class Typed(NamedTuple):
    start: int
    end: int
    is_the_persons: bool


def typed_quantities(
    text: str, questions: Sequence[str], cited: Sequence[Citable], names: set[str], today: date
) -> Iterator[Typed]:
    """Words that only say which figures these are, such as their date, are not quantities."""
    asked = "\n".join(questions)
    periods = _periods(cited)
    for name in sorted(names, key=len, reverse=True):
        if re.search(r"\d", name) and re.search(r"[^\W\d]", name):
            pattern = rf"(?<![\w.,]){re.escape(name)}(?!\w)"
            text = re.sub(pattern, lambda match: " " * len(match[0]), text, flags=re.IGNORECASE)
    for mention in mentions(text, today):
        start, end = mention.start, mention.end
        words, text = text[start:end], text[:start] + " " * (end - start) + text[end:]
        if FIGURE in words or not any(quantities(words)) or _dates(mention, periods, today):
            continue
        is_asked = any(each.window == mention.window for each in mentions(asked, today))
        yield Typed(start, end, is_asked)
    own = list(quantities(asked))
    for each in quantities(text):
        if not _describes(each, text, cited, periods):
            yield Typed(each.start, each.end, any(_is_same(each, other) for other in own))


def _periods(cited: Sequence[Citable]) -> list[Window]:
    days = [each.meaning.days for each in cited if each.meaning]
    return [each for each in (*days, *(each.window for each in cited)) if each]


def _dates(mention: Mention, periods: list[Window], today: date) -> bool:
    said = mention.window
    is_calendar = said and said.start.day == 1 and said.days >= 28  # "May 2026", "2025".
    if said == Window(today, today):
        return True
    if said in [Window(each.start, each.start) for each in periods if each.days == 7]:
        return True  # A week goes by its first day.
    return any(
        fits(mention, each, today) or bool(said and is_calendar and said.overlap(each))
        for each in periods
    )


def _describes(
    written: Written, text: str, cited: Sequence[Citable], periods: list[Window]
) -> bool:
    """As in "your 7-day average", or "after under 6 hours" for days that were picked by that."""
    before, words = (
        text[max(0, written.start - 20) : written.start],
        text[written.start : written.end],
    )
    if (
        written.unit in ("days", "weeks")
        and written.value
        and ("-" in words or _OF_A_PERIOD.search(before))
    ):
        days = written.value * (7 if written.unit == "weeks" else 1)
        if any(abs(each.days - days) <= days // 14 for each in periods):
            return True
    after = text[written.end : written.end + 20]
    figures = [each.meaning for each in cited if each.meaning]
    parts = {part for each in figures for part in (each.subject, *each.qualifiers)}
    if ":" in words:  # One end of a part of the day.
        is_a_limit = re.compile(rf"{words} to |(?:[<>]=?|to|from|before) {words}").search
        return any(map(is_a_limit, parts)) and bool(_BOUNDS_A_TIME.search(f"{before}#{after}"))
    is_in_a_name = any(_is_same(written, each) for part in parts for each in quantities(part))
    return is_in_a_name and bool(_SELECTS.search(f"{before}#{after}"))


def _is_same(one: Written, other: Written) -> bool:
    is_equal = one.value == other.value and (
        one.value is not None or one.digits == other.digits != ""
    )
    return is_equal and (one.unit == other.unit or not (one.unit and other.unit))

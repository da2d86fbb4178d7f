"""Dates as people write them, which often leave a part out."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTH = (
    r"(?P<month>Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t(?:ember)?)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b"
)
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?(?!\w|[.,:]\d)"
_AND = r"(?:\s?[-–]\s?|,? and | to |, )"
_OF = r"(?:(?<!\d) of)?"  # After "13th", but not in "13 of June's nights".
_YEAR = r"(?P<year>(?:19|20)\d\d)\b"
_START = r"(?<![\w.:])(?<!\d,)"


class Day(NamedTuple):
    year: int | None
    month: int | None
    day: int | None

    @classmethod
    def of(cls, day: date) -> "Day":
        return cls(day.year, day.month, day.day)

    def fits(self, known: "Day") -> bool:
        """Whether every part that this one states is so in `known`."""
        return all(mine in (None, theirs) for mine, theirs in zip(self, known, strict=True))


class WrittenDay(NamedTuple):
    start: int
    end: int
    day: Day


def days_in(line: str, unit_follows: str) -> list[WrittenDay]:
    """`unit_follows` is a pattern for what makes a number an amount, as in "in May 12 sets"."""
    day = rf"{_DAY}(?!{unit_follows}| of \d)"
    year = rf"{_YEAR}(?!{unit_follows})"
    found: list[WrittenDay] = []
    for pattern in (
        rf"{_START}{_YEAR}-(?P<month>\d\d)(?:-(?P<days>\d\d))?(?!\d)",
        rf"{_START}(?P<days>{_DAY}(?:{_AND}{_DAY})*){_OF} {_MONTH}(?! {day})(?:,? {year})?",
        rf"\b{_MONTH}\.? (?P<days>{day}(?:{_AND}{day}(?! on ))*)(?:,? {year})?",
        rf"\b{_MONTH},? {year}",
        r"(?<=[Tt]he )(?P<days>\d\d?(?:st|nd|rd|th))\b",
    ):
        for match in re.finditer(pattern, line):
            if not any(each.start < match.end() and match.start() < each.end for each in found):
                found += _written(match)
    return found


def _written(match: re.Match[str]) -> Iterator[WrittenDay]:
    """One for each day named: "March 3 to 9" gives "March 3" and "9"."""
    parts = match.groupdict()
    year = int(parts["year"]) if parts.get("year") else None
    month = _month_number(parts["month"]) if parts.get("month") else None
    if not parts.get("days"):
        yield WrittenDay(*match.span(), Day(year, month, None))
        return
    days = list(re.compile(r"(\d+)\w*").finditer(match.string, *match.span("days")))
    for each in days:
        start = match.start() if each is days[0] else each.start()
        end = match.end() if each is days[-1] else each.end()
        yield WrittenDay(start, end, Day(year, month, int(each[1])))


def _month_number(written: str) -> int:
    return int(written) if written.isdecimal() else _MONTHS.index(written[:3]) + 1

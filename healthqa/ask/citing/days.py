"""Days and periods as an answer names them, and as healthqa writes them."""

import re
from calendar import monthrange
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from healthqa.ask.citing.numbers import FIGURE, NUMBER_WORD, value_of
from healthqa.domain.window import Window
from healthqa.phrases.periods import calendar_window

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t(?:ember)?)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b"
)
_WEEKDAY = r"(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?)\b"
_YEAR = r"(?:19|20)\d\d\b(?![,.]?\d| ?(?:kcal|cal|steps|mg|ml|g\b))"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?\b(?![.,:]\d)"
_DATE = rf"(?:\d{{4}}-\d\d-\d\d|(?:{_DAY}(?: of)? {_MONTH}|{_MONTH} {_DAY})(?:,? {_YEAR})?)"
_ON = rf"(?:{_WEEKDAY},? )?"
_TO = r"(?: ?[-–] ?| to | through | until )"
_WEEK_OF = r"(?<!last )(?<!this )(?<!a )week(?: (?:of|starting|beginning|from))?(?: on)?"
_COUNT = rf"{FIGURE}?(?:\d{{1,4}}|(?i:{NUMBER_WORD}))"
_SPAN = r"(?:day|night|week|month|year)"

# The first that matches at a place wins, so longer forms come first.
_MENTION = re.compile(
    rf"(?<![\w.])(?P<lead>(?i:since|{_WEEK_OF}) (?:{_ON}(?=\d))?)?(?:"
    rf"(?P<range>(?P<between>[Bb]etween )?{_ON}(?P<first>{_DATE}|{_DAY})"
    rf"(?(between) and |{_TO}){_ON}(?P<last>{_DATE}|{_DAY}))"
    rf"|(?P<date>{_DATE}|(?<=the )\d\d?(?:st|nd|rd|th)\b)"
    rf"|(?P<weekdays>{_WEEKDAY}{_TO}{_WEEKDAY})|(?P<weekday>{_WEEKDAY})"
    rf"|(?P<quarter>Q[1-4]) (?P<year>{_YEAR})"
    rf"|(?P<month>{_MONTH}(?: {_YEAR})?|{_YEAR})"
    rf"|(?i:(?:last|past) (?P<count>{_COUNT}) (?:complete |full )?(?P<span>{_SPAN})s?\b"
    rf"|(?:the last|past) (?P<past>week|month|year)\b"
    r"|(?P<named>today|yesterday|last night|this morning|(?:this|last) (?:weekend|week"
    r"|month|year))\b"
    r"))"
)


class Mention(NamedTuple):
    start: int
    end: int
    window: Window | None = None
    weekday: int | None = None  # Where only that is given.


@lru_cache(maxsize=4096)
def mentions(text: str, today: date) -> list[Mention]:
    return list(_mentions(text, today))


def _mentions(text: str, today: date) -> Iterator[Mention]:
    for match in _MENTION.finditer(text):
        lead = (match["lead"] or "").lower()
        if match["weekday"] and not lead:
            yield Mention(*match.span(), weekday=_WEEKDAYS.index(match["weekday"][:3]))
            continue
        with suppress(ValueError, OverflowError):  # Such as 31 June.
            if window := _window(match, today):
                if lead.startswith("since"):
                    window = Window(window.start, today)
                elif lead and window.days == 1:
                    window = Window(window.start, window.start + timedelta(6))
                yield Mention(*match.span(), window)


def _window(match: re.Match[str], today: date) -> Window | None:
    if match["range"]:
        return _range(match["first"], match["last"], today)
    if match["date"]:
        day = _day(match["date"], today)
        return Window(day, day)
    if match["count"]:
        count = int(value_of(match["count"].lstrip(FIGURE)))
        return calendar_window(today, f"last {count} {match['span'].replace('night', 'day')}")
    if match["quarter"]:
        months = int(match["quarter"][1]) * 3
        year = int(match["year"])
        return Window(date(year, months - 2, 1), date(year, months, monthrange(year, months)[1]))
    if match["past"]:
        return calendar_window(today, f"past {match['past']}")
    named = match["month"] or match["named"] or ""
    return calendar_window(today, named.lower().replace("this morning", "today"))


def _range(first: str, last: str, today: date) -> Window | None:
    """One end may borrow the other's month: "10 to 16 June", "June 10-16"."""
    month = re.search(_MONTH, f"{last} {first}")
    if not month and "-" not in first:
        return None
    first, last = (
        f"{end} {month[0]}" if month and re.fullmatch(_DAY, end) else end for end in (first, last)
    )
    end = _day(last, today)
    return Window(_day(first, end), end)


def _day(written: str, latest: date) -> date:
    """Without a year or a month, it is the latest such day."""
    if "-" in written:
        return date.fromisoformat(written)
    number, *year = map(int, re.findall(r"\d+", written))
    name = re.search(_MONTH, written)
    if not name:
        month = latest if number <= latest.day else latest.replace(day=1) - timedelta(1)
        return month.replace(day=number)
    day = date(year[0] if year else latest.year, _MONTHS.index(name[0][:3]) + 1, number)
    return day if year or day <= latest else day.replace(year=day.year - 1)


def fits(mention: Mention, days: Window, today: date) -> bool:
    """A long period may be out by a few days, as "six weeks" is for 41 days."""
    if mention.window is None:
        return days.days == 1 and days.start.weekday() == mention.weekday
    said = mention.window
    if said.days == 1 or days.days == 1:
        return said == days
    yesterday, slack = today - timedelta(1), timedelta(days.days // 14)
    ends_apart = abs(min(said.end, yesterday) - min(days.end, yesterday))
    return abs(said.start - days.start) <= slack and ends_apart <= slack


def write_days(days: Window | date, today: date) -> str:
    """As "Sat 26 Dec" or "10 to 16 Jun". The year is left out only where it goes without saying."""
    start, end = (days, days) if isinstance(days, date) else (days.start, days.end)
    year = "" if 0 <= (today - end).days < 180 and start.year == end.year else f" {end.year}"
    last = f"{end.day} {end:%b}{year}"
    if start == end:
        return f"{end:%a} {last}"
    if start.year != end.year:
        return f"{start.day} {start:%b %Y} to {last}"
    return (
        f"{start.day} to {last}"
        if start.month == end.month
        else f"{start.day} {start:%b} to {last}"
    )

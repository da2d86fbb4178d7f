"""The numbers in a line of prose, each with its unit and how exactly it is stated."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from healthqa.ask.checking.dates import WrittenDay, days_in
from healthqa.ask.checking.units import CLOCK, PROGRAM_DAY, RPE, UNIT_FOLLOWS, unit_at

_NUMBER = r"(?:\d{1,3}(?:[,\u202f\u2009]\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+"
_TO_NINETEEN = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORTH = {word: worth for worth, word in enumerate(_TO_NINETEEN.split(), 1)}
_WORTH |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
# "One" alone is seldom a count: "one day you will".
_SPELLED = rf"(?:{_TENS.replace(' ', '|')})[- ](?:{'|'.join(_WORTH)})|{'|'.join([*_WORTH][1:])}"

_NAMES = re.compile(
    r"^[\s>#]*\d\d?[.)](?=\s)"  # A list's own numbering.
    r"|\b(?:e?1\s?RM|1-rep max|5/3/1|omega-\d|zone \d|95% (?=interval|confidence|CI|range))"
    r"|\b(?!(?:x|RPE)\d)[a-z]+\d+",  # VO2, T1, B12.
    re.IGNORECASE,
)
_DURATION = re.compile(
    r"(?<![\d.])(\d{1,4})\s?(?:hours?|hrs?|h)"
    r"(?:(?:,| and)?\s?(\d\d?)\s?(?:minutes?|mins?|m)|(\d\d))\b"
)
_CLOCK = re.compile(
    r"(?<![\d.:])(\d\d?)(?::(\d\d)(?:\s?([ap])\.?m\b)?|\s?([ap])\.?m\b)(?!\d)", re.IGNORECASE
)
_AMOUNT = re.compile(rf"(?:(?<![\w%.)–-])(?P<sign>[-−–+]))?(?P<digits>{_NUMBER})(?P<k>k\b)?")
_WORD = re.compile(rf"\b((?a:{_SPELLED}))(?={UNIT_FOLLOWS}| of\b)", re.IGNORECASE)
# The first number of a range or a share takes the unit of the second.
_UP_TO = re.compile(
    rf"[*_]*(?:\s?[-–→]\s?| to | and | (?:out )?of (?:the |your )?(?:last |past )?)[*_]*"
    rf"[-−+]?(?:{_NUMBER}|(?:{_SPELLED})\b)"
)
_HEDGE = re.compile(
    r"(?:about|around|roughly|approximately|nearly|almost|near|close to|some|over|under|~|≈)"
    r"[\s*_]*$",
    re.IGNORECASE,
)
_SETS_OF_REPS = re.compile(r"(?<![\d.,])(\d\d?)\s?×\s?(\d\d?)(?!\d|\.\d|\s?(?:lb|kg))")
_UNITS_BEFORE = {
    RPE: re.compile(r"RPE(?: of| was| is| from)?[\s*_]*$"),
    PROGRAM_DAY: re.compile(r"\bDay $"),
    "rep": re.compile(r"(?:(?:lb|kg|\d)[\s*_]*[×x] ?|sets of |short of )$"),
}
_GAIN, _LOSS = "gain(?:ed|ing)?|surplus", "los(?:t|e|ing|s)|deficit"
_DIRECTION_BEFORE = re.compile(
    rf"\b(?:({_GAIN}|up)|({_LOSS}|down))(?: of| is| was)?(?: about| roughly| around)?[\s*_]*$", re.I
)
_DIRECTION_AFTER = re.compile(rf"[\s*_]*\w+(?:/day| a day)?[\s*_]+(?:({_GAIN})|({_LOSS}))\b")
_ROUND_STEPS = (1000, 500, 100, 50, 10, 5)
# How far from the truth a round number may be: "1,900" is not 1,860, but "about 1,900" is.
_ROUNDED_BY, _HEDGED_BY = 0.01, 0.06
_HALF_A_MINUTE = 0.5 / 60
_STORED_HOURS_ERROR = 0.005  # Results hold hours to two decimals.


class Quantity(NamedTuple):
    start: int
    end: int
    value: float  # Never negative.
    tolerance: float
    unit: str = ""
    sign: int = 0  # 1 or -1 when written with one.
    direction: int = 0  # Likewise, from a word such as "surplus" or "lost".
    reps: int = 0  # In each set, as in "3x10".

    @property
    def is_distinctive(self) -> bool:
        """Whether it is stated to three digits or so, and is unlikely to match by chance."""
        return self.value >= 200 * self.tolerance


def read(line: str) -> tuple[list[WrittenDay], list[Quantity]]:
    rest = _NAMES.sub(lambda name: _blank(name[0]), re.sub(r"(?<=\d)x(?=\d)", "×", line))
    days = days_in(rest, UNIT_FOLLOWS)
    for day in days:
        rest = rest[: day.start] + _blank(rest[day.start : day.end]) + rest[day.end :]
    quantities: list[Quantity] = []
    for pattern, reader in (
        (_DURATION, _duration),
        (_CLOCK, _clock),
        (_SETS_OF_REPS, _sets_of_reps),
        (_AMOUNT, _amount),
        (_WORD, _word),
    ):
        quantities += [each for match in pattern.finditer(rest) for each in reader(match, line)]
        rest = pattern.sub(lambda match: _blank(match[0]), rest)
    return days, quantities


def _blank(text: str) -> str:
    return "\0" * len(text)


def _duration(match: re.Match[str], _line: str) -> Iterator[Quantity]:
    hours = int(match[1]) + int(match[2] or match[3]) / 60
    yield Quantity(*match.span(), hours, _HALF_A_MINUTE + _STORED_HOURS_ERROR, "h")


def _clock(match: re.Match[str], _line: str) -> Iterator[Quantity]:
    hours = int(match[1]) + int(match[2] or 0) / 60
    if half := (match[3] or match[4] or "").lower():
        hours = hours % 12 + (12 if half == "p" else 0)
    yield Quantity(*match.span(), hours, _HALF_A_MINUTE + _STORED_HOURS_ERROR, CLOCK)


def _sets_of_reps(match: re.Match[str], _line: str) -> Iterator[Quantity]:
    yield Quantity(*match.span(), int(match[1]), 0.5, "set", reps=int(match[2]))


def _word(match: re.Match[str], line: str) -> Iterator[Quantity]:
    value = sum(_WORTH[word] for word in re.split("[- ]", match[1].lower()))
    yield Quantity(*match.span(), value, 0.5, _unit(match, line))


def _amount(match: re.Match[str], line: str) -> Iterator[Quantity]:
    digits = re.sub(r"[^\d.]", "", match["digits"])
    times = 1000 if match["k"] else 1
    value = float(digits) * times
    tolerance = 0.5 * 10.0 ** -len(digits.partition(".")[2]) * times
    if "." not in digits:
        share = _HEDGED_BY if _HEDGE.search(line, 0, match.start()) else _ROUNDED_BY
        step = next((step for step in _ROUND_STEPS if value % step == 0), 1)
        tolerance = max(tolerance, min(step / 2, share * value))
    sign = {None: 0, "+": 1}.get(match["sign"], -1)
    yield Quantity(*match.span(), value, tolerance, _unit(match, line), sign, _direction(match))


def _direction(match: re.Match[str]) -> int:
    before = _DIRECTION_BEFORE.search(match.string, max(0, match.start() - 40), match.start())
    word = before or _DIRECTION_AFTER.match(match.string, match.end())
    return 0 if word is None else 1 if word[1] else -1


def _unit(match: re.Match[str], line: str) -> str:
    other_end = _UP_TO.match(line, match.end())
    after = unit_at(line, match.end()) or (unit_at(line, other_end.end()) if other_end else "")
    before = line[max(0, match.start() - 20) : match.start()]
    named = next((unit for unit, words in _UNITS_BEFORE.items() if words.search(before)), "")
    return (after or named) if named == "rep" else (named or after)

"""The quantities that are written out in a piece of text, in digits or in words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

FIGURE = "\ufffc"  # Stands for a cited figure while the words around it are read.

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORTH = {word: worth for worth, word in enumerate(_SMALL.split())}
_WORTH |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)} | {"dozen": 12}
_TIMES = {"hundred": 100, "thousand": 1000, "million": 10**6}
_WORD = rf"(?:{'|'.join([*_WORTH, *_TIMES])})\b"
NUMBER_WORD = rf"{_WORD}(?:[- ]{_WORD})*"

_SPELLINGS = {
    "kcal": "kcal kcals calorie calories cal",
    "g": "g gram grams",
    "mg": "mg milligrams",
    "mcg": "mcg µg",
    "kg": "kg kgs kilo kilos kilogram kilograms",
    "lb": "lb lbs pound pounds",
    "km": "km kilometre kilometres kilometer kilometers",
    "mi": "mi mile miles",
    "cm": "cm",
    "ml": "ml",
    "h": "h hr hrs hour hours",
    "min": "min mins minute minutes",
    "ms": "ms milliseconds",
    "bpm": "bpm beats",
    "%": "% percent",
    "steps": "step steps",
    "days": "day days night nights morning mornings",
    "weeks": "week weeks",
    "months": "month months",
    "years": "year years",
    "sessions": "session sessions workout workouts run runs ride rides walk walks times",
    "sets": "set sets",
    "reps": "rep reps",
}
UNITS = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}
_UNIT = rf"(?:{'|'.join(sorted(UNITS, key=len, reverse=True))})(?![a-z])"
_MEASURE = r"(?:hour|minute|pound|kilo(?:gram|met(?:re|er))?|mile|gram|percent|stone)\b"

_QUANTITY = re.compile(
    r"(?P<digits>\d+(?:[,.:\u202f\u2009]\d+)*)(?P<thousands>k\b)?"
    rf"(?:[\s-]?(?P<unit>{_UNIT})(?: \d\d? min\b)?)?"
    rf"|\b(?P<words>{NUMBER_WORD})(?: and a half)?(?:[\s-](?P<word_unit>{_UNIT}))?"
    rf"|\b(?<!an hour )(?:half )?an? (?:half[- ])?{_MEASURE}(?: and a half)?"
    r"|\b(?:twice|double[ds]?|triple[ds]?|halved|half(?= (?:of|the|your|as|a)\b)|a (?:third"
    r"|quarter))\b",
    re.IGNORECASE,
)
_NOT_QUANTITIES = re.compile(
    r"^[\s>#*]*\d\d?[.)](?=\s)"  # A list's own numbering.
    r"|\b(?:e?1\s?RMs?|(?:1|one)[- ]rep[- ]max|5/3/1|omega[- ]\d|zone \d|type \d|half marathon"
    r"|(?:first|second|middle) half)"
    r"|\b95% (?=interval|confidence|CI|range|likely)"
    r"|\b(?:(?:hb)?a1c|[vs]p?o2|T[123]|[BDK]\d\d?|Q[1-4])\b"
    # Counting the parts of the answer, or of the question, is not a claim about the data.
    r"|\b(?:the|these|those) two\b(?![\s-](?:hour|minute|pound|kilo|mile))"
    r"|\b(?:two|three|four) (?:\w+ )?(?:things|ways|reasons|caveats|points|options|signals|steps:)"
    r"|\b(?:a|is|as|not|from|spans?|includes?|crosses|to) zero\b",
    re.IGNORECASE | re.MULTILINE,
)
# "One" is a count in "on one day" and "one of 7", but not in "one weigh-in is mostly water".
_COUNTING_ONE = re.compile(
    rf"(?:\b(?:on|only|just|missed|failed) one {_UNIT}|one {_MEASURE}"
    rf"|one (?:out )?of (?:the |your )?(?:last )?(?:\d|{FIGURE}|{_WORD}))",
    re.IGNORECASE,
)


class Written(NamedTuple):
    start: int
    end: int
    value: float | None  # None for "half an hour", a time of day and the like.
    unit: str
    digits: str


def quantities(text: str) -> Iterator[Written]:
    text = _NOT_QUANTITIES.sub(lambda name: " " * len(name[0]), text)
    ones = [match.span() for match in _COUNTING_ONE.finditer(text)]
    for match in _QUANTITY.finditer(text):
        number = match["digits"] or match["words"] or ""
        if number.lower() == "one" and not any(a <= match.start() < b for a, b in ones):
            continue
        try:
            value = value_of(number) * (1000 if match["thousands"] else 1)
        except (ValueError, KeyError):
            value = None
        unit = UNITS.get((match["unit"] or match["word_unit"] or "").lower(), "")
        yield Written(*match.span(), value, unit, number)


def value_of(number: str) -> float:
    if number[:1].isdecimal():
        return float(re.sub(r"[,\u202f\u2009]", "", number))
    total = 0
    for word in re.split(r"[- ]", number.lower()):
        total = max(total, 1) * _TIMES[word] if word in _TIMES else total + _WORTH[word]
    return total

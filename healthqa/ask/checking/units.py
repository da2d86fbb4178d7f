"""What a number counts, read from the word after it or from its key in a result."""

import re

CLOCK = "clock"  # Hours after midnight.
COUNT = "count"  # Of something that its key does not name.
RPE = "RPE"
RATIO = "ratio"
PROGRAM_DAY = "program day"

_SPELLINGS = {
    "kcal": "kcal kcals calorie calories cal",
    "g": "g gram grams",
    "mg": "mg milligrams",
    "mcg": "mcg µg μg",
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
    "%": "% percent pct",
    "step": "step steps",
    "day": "day days night nights morning mornings weekdays weigh-in weigh-ins readings",
    "week": "week weeks",
    "month": "month months",
    "year": "year years",
    "session": "session sessions workout workouts run runs ride rides walk walks",
    "set": "set sets",
    "rep": "rep reps",
}
_UNITS = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}
_WORDS = "|".join(sorted(map(re.escape, _UNITS), key=len, reverse=True))
_DESCRIBED = (
    "logged|complete|full|lifting|training|main-lift|work|failed|skipped|hard|more|fewer|extra"
    "|straight|other|such|weekend"
)
COUNTED = frozenset({"step", "day", "week", "month", "year", "session", "set", "rep"})

# Emphasis can close between a number and its unit.
UNIT_FOLLOWS = rf"[*_]*[\s-]?(?:(?:{_DESCRIBED}) )?((?i:{_WORDS}))(?![A-Za-z])"
_UNIT_AFTER = re.compile(UNIT_FOLLOWS)

# How many of a figure's unit make one of an answer's.
_SCALES = {
    ("h", "min"): 60,
    ("min", "h"): 1 / 60,
    ("week", "day"): 7,
    ("month", "day"): 30.44,
    ("year", "day"): 365.25,
    ("session", "day"): 1,  # A lift's history counts the days on which it was trained.
    (CLOCK, "min"): 1,  # A pace, as in "10:19 a mile".
    **{(unit, COUNT): 1 for unit in COUNTED},
}
_KEYS = {
    r"(^|_)pct(_|$)": "%",
    r"^min$|(^|_)(mean|total)$": "",
    r"(^|_)rpe$": RPE,
    r"^z$|per_body_weight$": RATIO,
    r"^(done|failed|skipped)(_|$)": "set",
    r"^weigh_ins$": "day",
    r"^lifting$": "session",
    r"(^|_)(count|times|not_shown)$": COUNT,
}


def unit_at(line: str, position: int) -> str:
    match = _UNIT_AFTER.match(line, position)
    return _UNITS.get(match[1].lower(), "") if match else ""


def units_in(line: str) -> set[str]:
    return {_UNITS[word] for word in re.findall(r"%|[^\W\d_]+", line.lower()) if word in _UNITS}


def without_units(line: str) -> str:
    return " ".join(word for word in re.findall(r"\w+", line.lower()) if word not in _UNITS)


def unit_named(name: str) -> str:
    """A result's own name for a unit, as an answer's would be read: "ml/kg/min" is "ml"."""
    return unit_at(name, 0) or name


def unit_in_key(key: str) -> str:
    """Empty when the key names none. `kcal_per_day` is in kcal, and `days_met` in days."""
    for pattern, unit in _KEYS.items():
        if re.search(pattern, key):
            return unit
    words = re.split(r"(?:^|_)per_", key)[0].split("_")
    return next((_UNITS[word] for word in words if word in _UNITS and word != "hr"), "")


def written(unit: str, amount: object) -> str:
    """The word to put after that amount."""
    if unit in (COUNT, RATIO):
        return ""
    return f"{unit}s" if unit in COUNTED and amount != 1 else unit


def scale(said: str, known: str) -> float | None:
    """None when a number said in one unit cannot be a figure known in the other."""
    if said == known or (CLOCK not in (said, known) and not (said and known)):
        return 1
    return _SCALES.get((said, known))

"""An amount as a person writes it: "180 lb", "10,000", "23:30"."""

import re
from dataclasses import replace

from healthqa.domain.catalog import CATALOG, CLOCK
from healthqa.domain.history import History
from healthqa.domain.labs import LAB_PREFIX
from healthqa.domain.units import PACES, UnknownUnitError, convert, converts, standard_name
from healthqa.phrases.errors import PhraseError
from signals.measures.daily import DailyMetric
from signals.measures.formulas import divided
from signals.measures.meal_times import DAY_STARTS_H

_AMOUNT = re.compile(
    r"([-+]?(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.\d+)?|[-+]?\.\d+) ?([^\d.,:]*)"
)
_TIME = re.compile(r"([01]?\d|2[0-3])(?=:| ?[ap]m)(?::([0-5]\d))? ?([ap]m)?", re.I)
_MINUTES = re.compile(r"^(\d\d?):([0-5]\d)")
_HOURS = re.compile(r"^(\d\d?) ?(?:h|hours?) ?([0-5]?\d) ?(?:m|mins?|minutes?)?$")
_IN_WORDS = {
    "pound": "lb",
    "kilo": "kg",
    "kilogram": "kg",
    "stone": "st",
    "gram": "g",
    "ounce": "oz",
    "mile": "mi",
    "kilometer": "km",
    "meter": "m",
    "inche": "in",
    "feet": "ft",
    "yard": "yd",
    "hour": "h",
    "minute": "min",
    "min": "min",
    "second": "s",
    "liter": "L",
    "cup": "cup_us",
    "calorie": "kcal",
    "cal": "kcal",
    "kilojoule": "kJ",
    "percent": "%",
    "centimeter": "cm",
    "fahrenheit": "°F",
    "f": "°F",
    "celsiu": "°C",
    "c": "°C",
    "milligram": "mg",
    "millisecond": "ms",
    "miles per hour": "mph",
    "kilometers per hour": "km/h",
    "meters per second": "m/s",
}


def unit_named(said: str) -> str:
    word = re.sub("tre(s?)$", r"ter\1", said.strip().lower()).removesuffix("s")
    return _IN_WORDS.get(word) or standard_name(re.sub(r"(?i)\s*(/| per )\s*", "/", said))


def in_unit(asked: DailyMetric, said: str | None) -> DailyMetric:
    if said is None or (unit := unit_named(said)) == asked.unit:
        return asked
    if asked.metric.name.startswith(LAB_PREFIX):
        raise _no_lab_conversion(asked)
    if unit == "%" and not asked.metric.unit and len(asked.parts) == 2:  # A plain ratio.
        part, whole = asked.parts
        return divided(part, whole, 100, "%")
    if asked.is_clock and unit == asked.change_unit:
        return asked
    if not converts(asked.metric.unit, unit):
        raise PhraseError(
            f'{asked.metric.name} is in {asked.unit} and cannot be given in "{said}". Drop unit.'
        )
    return replace(asked, asked_unit=unit)


def amount_of(asked: DailyMetric, text: str) -> float:
    """In the metric's stored unit."""
    if asked.is_clock:
        return _clock_hours(text, asked.metric.name)
    if asked.metric.name.startswith(LAB_PREFIX):
        text = text.lower().removesuffix(asked.unit.lower()).strip()
        if not text[-1:].isdigit():
            raise _no_lab_conversion(asked)
    return stored_amount(text, asked.metric.unit, asked.unit)


def change_of(asked: DailyMetric, text: str) -> float:
    """A step up or down, in the stored unit. A time of day moves by minutes."""
    if asked.is_clock:
        return stored_amount(text, "h", "min")
    return amount_of(asked, text) - amount_of(asked, re.sub(r"\d", "0", text))


def meal_hours(text: str) -> float:
    return _clock_hours(text, "last_meal")


def _no_lab_conversion(asked: DailyMetric) -> PhraseError:
    """From mg/dL to mmol/L the factor depends on the substance, and ours is glucose's."""
    return PhraseError(f"A lab result is never converted. Use the laboratory's unit, {asked.unit}.")


def goal_kg(history: History, said: str) -> float:
    kg, (lightest, heaviest) = (
        stored_amount(said, "kg", history.units.mass),
        CATALOG["weight"].possible,
    )
    if not lightest <= kg <= heaviest:
        raise PhraseError(f'"{said}" is not a body weight. Give the goal like "80 kg" or "180 lb".')
    return kg


def stored_amount(text: str, stored_unit: str, shown: str) -> float:
    """A bare number is in the unit `shown`."""
    if stored_unit in PACES:
        text = _MINUTES.sub(lambda found: f"{int(found[1]) + int(found[2]) / 60}", text)
        text = re.sub(r"(?<=\d) ?(?=/| per )", " min", text)
    elif stored_unit in ("h", "min"):
        text = _HOURS.sub(lambda found: f"{60 * int(found[1]) + int(found[2])} min", text)
    elif stored_unit == "km":
        text = re.sub(r"(?<=\d)k$", " km", text)
    elif stored_unit == "count":
        text = re.sub(
            r"^(\d{1,3}(?:\.\d)?)k\b", lambda found: f"{float(found[1]) * 1000:.0f}", text
        )
    found = _AMOUNT.fullmatch(text.replace("−", "-"))
    if not found:
        raise PhraseError(f'"{text}" is not an amount. Write it like "80" or "7.5 {shown}".')
    number, unit = float(found[1].replace(",", "")), found[2].strip() or shown
    try:
        return convert(number, unit_named(unit), stored_unit)
    except UnknownUnitError:
        raise PhraseError(f'"{text}" cannot be read as {shown}. Give it in {shown}.') from None


def _clock_hours(text: str, metric: str) -> float:
    """Hours from the midnight that starts the waking day, so a bedtime after noon is before it."""
    found = _TIME.fullmatch({"midnight": "0:00", "noon": "12:00"}.get(text.lower(), text))
    if not found:
        raise PhraseError(f'{metric} is a {CLOCK} time. Write it like "23:30".')
    hours = int(found[1]) + int(found[2] or 0) / 60
    if found[3]:
        hours = hours % 12 + (12 if found[3].lower() == "pm" else 0)
    if metric.endswith(("_meal", "end_time")) and hours < DAY_STARTS_H:
        return hours + 24
    return hours - 24 if metric.endswith(("bedtime", "midpoint")) and hours >= 12 else hours

"""How a number reads on a page or in an answer."""

from itertools import chain

from healthqa.domain.catalog import CLOCK
from healthqa.domain.units import PACES
from signals.measures.figures import clock_time, stopwatch_time

_WHOLE_UNITS = {"count", "g", "bpm", "ms", "min", "mmHg", "mg/dL", "points", "ft"}
_TENTH_UNITS = {"kg", "lb", "cm", "in", "mmol/L"}
_UNBROKEN = "\N{NO-BREAK SPACE}"


def number(value: float, unit: str = "", signed: bool = False) -> str:
    """The digits alone, as precise as the unit deserves."""
    if unit == CLOCK:
        return clock_time(value)
    if unit in PACES:
        return stopwatch_time(60 * value)
    digits = f"{value:{'+' if signed else ''}z,.{_decimals(value, unit)}f}"
    if "." in digits and unit not in _TENTH_UNITS:
        digits = digits.rstrip("0").rstrip(".")
    return digits.replace("-", "−")


def parts(value: float, unit: str, signed: bool = False) -> list[tuple[str, str]]:
    """Pairs of digits and their unit: two for hours and minutes, else one."""
    if unit == "h" and not signed and 0 <= value < 100:
        hours, minutes = divmod(round(value * 60), 60)
        return [(str(n), name) for n, name in ((hours, "h"), (minutes, "min")) if n] or [("0", "h")]
    return [(number(value, unit, signed), unit_name(unit))]


def amount(value: float, unit: str, signed: bool = False) -> str:
    """Never split from its unit at the end of a line."""
    if unit == "h":
        return _UNBROKEN.join(chain(*parts(value, unit, signed)))
    digits, name = number(value, unit, signed), unit_name(unit)  # A chart has thousands of these.
    return digits + _UNBROKEN + name if name else digits


def amount_range(low: float, high: float, unit: str, signed: bool = False) -> str:
    start = amount(low, unit) if unit == "h" else number(low, unit, signed)
    return f"{start} to {amount(high, unit, signed)}"


def bare_range(low: float, high: float, unit: str, signed: bool = False) -> str:
    """For under a figure that already names the unit."""
    return f"{number(low, unit, signed)} to {number(high, unit, signed)}"


def unit_name(unit: str) -> str:
    if unit in PACES:
        return unit.removeprefix("min")
    return "" if unit in ("count", CLOCK) else unit


def _decimals(value: float, unit: str) -> int:
    size = abs(value)
    if unit in _TENTH_UNITS:
        return 2 if 0 < size < 3 else 1
    if unit == "kcal" or size >= (10 if unit in _WHOLE_UNITS else 100):
        return 0
    if size >= 10 or (unit in _WHOLE_UNITS and size >= 1):
        return 1
    return 2 if size >= 0.1 else 4

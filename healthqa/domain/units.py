"""Unit spellings, conversions, and the units a person likes to read."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

from healthqa.domain.series import Values

Amount = TypeVar("Amount", float, Values)

KG_PER_LB = 0.45359237
KM_PER_MILE = 1.609344
KJ_PER_KCAL = 4.184


class _Unit(NamedTuple):
    dimension: str
    scale: float
    spellings: tuple[str, ...] = ()
    metric: str = ""  # What it is stored as, when that is another unit.
    offset: float = 0.0


_UNITS = {
    "kg": _Unit("mass", 1, ("kgs",)),
    "g": _Unit("mass", 1e-3),
    "mg": _Unit("mass", 1e-6),
    "mcg": _Unit("mass", 1e-9, ("µg", "μg", "ug")),
    "lb": _Unit("mass", KG_PER_LB, ("lbs",), "kg"),
    "st": _Unit("mass", 14 * KG_PER_LB, (), "kg"),
    "oz": _Unit("mass", KG_PER_LB / 16, (), "g"),
    "km": _Unit("length", 1000),
    "m": _Unit("length", 1),
    "cm": _Unit("length", 0.01),
    "mm": _Unit("length", 0.001),
    "mi": _Unit("length", 1000 * KM_PER_MILE, (), "km"),
    "yd": _Unit("length", 0.9144, (), "m"),
    "ft": _Unit("length", 0.3048, (), "m"),
    "in": _Unit("length", 0.0254, (), "cm"),
    "kcal": _Unit("energy", 1, ("Cal",)),
    "cal": _Unit("energy", 1e-3, (), "kcal"),
    "kJ": _Unit("energy", 1 / KJ_PER_KCAL, (), "kcal"),
    "J": _Unit("energy", 1e-3 / KJ_PER_KCAL, (), "kcal"),
    "h": _Unit("time", 3600, ("hr", "hrs", "hours")),
    "min": _Unit("time", 60),
    "s": _Unit("time", 1, ("sec",)),
    "ms": _Unit("time", 1e-3),
    "ml": _Unit("volume", 1),
    "L": _Unit("volume", 1000),
    "fl_oz_us": _Unit("volume", 29.5735295625, ("fl. oz.", "fl oz"), "ml"),
    "fl_oz_imp": _Unit("volume", 28.4130625, (), "ml"),
    "cup_us": _Unit("volume", 236.5882365, (), "ml"),
    "cup_imp": _Unit("volume", 284.130625, (), "ml"),
    "pt_us": _Unit("volume", 473.176473, (), "ml"),
    "pt_imp": _Unit("volume", 568.26125, (), "ml"),
    "km/h": _Unit("speed", 1, ("km/hr", "kph")),
    "m/s": _Unit("speed", 3.6),
    "mph": _Unit("speed", KM_PER_MILE, ("mi/hr", "mi/h"), "km/h"),
    "ft/s": _Unit("speed", 0.3048 * 3.6, (), "m/s"),
    "min/km": _Unit("pace", 1),
    "min/mi": _Unit("pace", 1 / KM_PER_MILE, ("min/mile",), "min/km"),
    "m/km": _Unit("slope", 1),
    "ft/mi": _Unit("slope", 0.3048 / KM_PER_MILE, ("ft/mile",), "m/km"),
    "°C": _Unit("temperature", 1, ("degC", "ºC")),
    "°F": _Unit("temperature", 5 / 9, ("degF", "ºF"), "°C", -32 * 5 / 9),
    "count": _Unit("count", 1, ("steps",)),
    "bpm": _Unit("rate", 1, ("count/min", "breaths/min")),
    "count/s": _Unit("rate", 60, (), "bpm"),
    "%": _Unit("share", 1),
    "mmHg": _Unit("pressure", 1),
    "kPa": _Unit("pressure", 7.50061683, (), "mmHg"),
    "mg/dL": _Unit("glucose", 1),
    "mmol/L": _Unit("glucose", 18.015588, ("mmol<180.1558800000541>/L",), "mg/dL"),
    "ml/kg/min": _Unit("oxygen uptake", 1, ("mL/min·kg", "ml/(kg·min)", "ml/kg*min", "mL/kg·min")),
}
_IMPERIAL = {"km": "mi", "cm": "in", "km/h": "mph", "min/km": "min/mi", "m/km": "ft/mi"}
PACES = ("min/km", "min/mi")
_NAMES = {spelling: name for name, unit in _UNITS.items() for spelling in (name, *unit.spellings)}
_NAMES_IN_ANY_CASE = {spelling.lower(): name for spelling, name in _NAMES.items()}


class UnknownUnitError(ValueError):
    """One of two units is not known, or they measure different things."""


def standard_name(spelling: str) -> str:
    # The exact spelling goes first, because "Cal" is a thousand times "cal".
    return _NAMES.get(spelling) or _NAMES_IN_ANY_CASE.get(spelling.strip().lower(), spelling)


def convert(amount: Amount, unit: str, to: str) -> Amount:
    unit, to = standard_name(unit), standard_name(to)
    if unit == to:
        return amount
    given, wanted = _UNITS.get(unit), _UNITS.get(to)
    if given is None or wanted is None or given.dimension != wanted.dimension:
        raise UnknownUnitError(f"{unit} cannot be converted to {to}")
    return (amount * given.scale + given.offset - wanted.offset) / wanted.scale


def converts(unit: str, to: str) -> bool:
    try:
        convert(1.0, unit, to)
    except UnknownUnitError:
        return False
    return True


def metric_unit(spelling: str) -> str:
    """The unit in which to store an uncatalogued metric that arrived in this one."""
    name = standard_name(spelling)
    return (_UNITS[name].metric or name) if name in _UNITS else spelling


@dataclass(frozen=True, slots=True)
class Units:
    """Display units. Everything is stored and computed in metric units."""

    mass: Literal["kg", "lb"] = "kg"
    distance: Literal["km", "mi"] = "km"
    glucose: Literal["mg/dL", "mmol/L"] = "mg/dL"

    @property
    def elevation(self) -> str:
        """Other lengths in metres, such as a stride's, stay in metres."""
        return "ft" if self.distance == "mi" else "m"

    def name(self, stored_unit: str) -> str:
        if stored_unit == "kg":
            return self.mass
        if stored_unit == "mg/dL":
            return self.glucose
        if self.distance == "mi":
            return _IMPERIAL.get(stored_unit, stored_unit)
        return stored_unit

    def show(self, amount: Amount, stored_unit: str) -> Amount:
        """Right for differences and rates too: no display unit has an offset."""
        return convert(amount, stored_unit, self.name(stored_unit))

    def read(self, amount: Amount, stored_unit: str) -> Amount:
        """The stored amount for one that the person gave in their own units."""
        return convert(amount, self.name(stored_unit), stored_unit)

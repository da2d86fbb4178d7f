"""What MacroFactor's column headers mean, and their amounts in each metric's own unit."""

from typing import NamedTuple

from healthqa.domain.catalog import CATALOG, FASTING, MACROS, PARTIAL_LOGGING
from healthqa.domain.metrics import Group, Metric, Reduction
from healthqa.domain.units import UnknownUnitError, convert
from ingest.export_file import UnreadableFileError
from ingest.tables.cells import header_key, quoted, split_unit
from ingest.tables.table import Header, Table

FOOD_NAME = "Food Name"

_RENAMED = {
    "Trend Weight": "macrofactor_trend",
    "Fat Percent": "body_fat",
    "Sugars": "sugar",
    "Sugars Added": "added_sugar",
    "Net (Non-fiber)": "net_carbs",
    "B1, Thiamine": "thiamine",
    "B2, Riboflavin": "riboflavin",
    "B3, Niacin": "niacin",
    "B5, Pantothenic Acid": "pantothenic_acid",
    "B6, Pyridoxine": "vitamin_b6",
    "B12, Cobalamin": "vitamin_b12",
}
_SAME_NAME = [
    *("weight", "expenditure", "steps", FASTING, PARTIAL_LOGGING),
    *(metric.name for metric in CATALOG.values() if metric.group is Group.FOOD),
    *(m.name for m in CATALOG.values() if m.unit == "cm" and m.name != "height"),
]
_METRICS = {
    **{header_key(name): CATALOG[name] for name in _SAME_NAME},
    **{header_key(label): CATALOG[name] for label, name in _RENAMED.items()},
    # Picked from drawings, so it must not stand in for a measured body fat.
    "visualbodyfatassessment": Metric.uncatalogued("visual_body_fat", "%", Reduction.MEAN),
}
_UNIT_UNSAID = ("expenditure", "steps", "body_fat", "visual_body_fat", FASTING, PARTIAL_LOGGING)
_ESSENTIAL = (*MACROS, "weight")
_IN_THOUSANDS = ("calories", "steps")
_TARGET = "target"


class Column(NamedTuple):
    header: str
    metric: Metric
    unit: str
    is_target: bool = False


def column(header: str) -> Column | None:
    label, unit = split_unit(header)
    key = header_key(label).replace("-", "") if "omega" in label.lower() else header_key(label)
    metric, is_target = _METRICS.get(key.removeprefix(_TARGET)), key.startswith(_TARGET)
    if metric is None or (is_target and metric.name not in MACROS):
        return None
    return Column(header, metric, unit, is_target)


def columns(header: Header) -> list[Column]:
    return [found for name in header.names if (found := column(name))]


def amounts(table: Table, column: Column) -> list[float | None]:
    """Raises for a unit that cannot be read in a column that the coach rests on."""
    scale = _scale(column)
    if scale is None:
        if column.metric.name in _ESSENTIAL:
            raise UnreadableFileError(
                f"Its column {quoted(column.header)} has no unit that healthqa knows, such as "
                f"({column.metric.unit}); import the file as MacroFactor exported it."
            )
        for line in table.lines:
            table.report(f"values with an unknown unit, in {quoted(column.header)}", line)
        return [None] * len(table)
    lowest, highest = column.metric.possible
    if column.metric.name in _IN_THOUSANDS and FOOD_NAME not in table.header:
        lowest = 1000 * scale  # So that a day's "2,210" is never taken for 2.21.
    numbers = table.numbers(column.header, (lowest / scale, highest / scale))
    return numbers if scale == 1 else [number and number * scale for number in numbers]


def _scale(column: Column) -> float | None:
    name, unit = column.metric.name, column.unit.lower()
    if not unit and name in _UNIT_UNSAID:
        return 1
    if (name, unit) == ("water", "g") or (column.metric.unit, unit) == ("kcal", "cal"):
        return 1  # A gram of water is a millilitre, and a food label's calorie is a kilocalorie.
    try:
        return convert(1.0, unit, column.metric.unit)
    except UnknownUnitError:
        return None

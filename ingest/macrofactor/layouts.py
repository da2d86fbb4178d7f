"""Tells MacroFactor's tables from each other, and from other apps' tables, by their headers."""

from enum import Enum

from ingest.auto_export.names import names_own_metric
from ingest.macrofactor.columns import FOOD_NAME, column, columns
from ingest.tables.cells import header_key
from ingest.tables.table import Header

DATE = "Date"
UPDATE_DATE = "Program Update Date"
START_DATE, END_DATE = "Start Date", "End Date"

# Personal details, undated libraries, plans and lifting. Their cells are never looked at.
_UNREAD_SHEETS = (
    *("user", "customfoods", "favorites", "history", "recipes", "foodsconsumed", "foodlognotes"),
    *("micronutrientgoal", "workout", "musclegroups", "exercise", "training", "activeprogram"),
)
_NOT_ONE_ROW_A_DAY = ("Exercise", "Exercise Name", "Reps", "Meal", FOOD_NAME)


class Layout(Enum):
    DAYS = "table"
    FOODS = "food log"
    PROGRAM = "program settings"
    GOALS = "weight goals"
    WORKOUTS = "workout log"


def is_read(sheet: str) -> bool:
    return not header_key(sheet).startswith(_UNREAD_SHEETS)


def layout_of(header: Header) -> Layout | None:
    if UPDATE_DATE in header and "Program Weekday" in header:
        return Layout.PROGRAM
    if "Goal" in header and START_DATE in header and "Status" in header:
        return Layout.GOALS
    if DATE not in header:
        return None
    if all(name in header for name in ("Workout", "Exercise", "Set Type")):
        return Layout.WORKOUTS
    if header.first_of(FOOD_NAME, "Serving Qty", "Serving Size") and columns(header):
        return Layout.FOODS
    return Layout.DAYS if _lists_days(header) else None


def unknown_columns(header: Header) -> list[str]:
    return [name for name in header.names if not column(name) and header_key(name) != "date"]


def _lists_days(header: Header) -> bool:
    """A person may add a column; in another app's table, most columns are strange."""
    known, unknown = columns(header), unknown_columns(header)
    if not known or len(unknown) > len(known) or header.first_of(*_NOT_ONE_ROW_A_DAY):
        return False
    has_calories = any(each.metric.name == "calories" for each in known)
    return has_calories or not any(map(names_own_metric, unknown))

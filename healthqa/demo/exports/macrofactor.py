"""MacroFactor's granular and Quick Export workbooks."""

from calendar import day_name
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, time
from itertools import groupby
from operator import attrgetter
from pathlib import Path

import numpy as np
from xlsxwriter import Workbook

from healthqa.demo.noise import lagging
from healthqa.demo.person import Person
from healthqa.domain.catalog import FASTING, PARTIAL_LOGGING
from healthqa.domain.plan import Phase, daily_targets
from healthqa.domain.series import NO_DAYS, Series

_Rows = Iterable[Sequence[object]]

_MACROS = {
    "calories": "Calories (kcal)",
    "fat": "Fat (g)",
    "carbs": "Carbs (g)",
    "protein": "Protein (g)",
}
_NUTRIENTS = {
    "calcium": "Calcium (mg)",
    "cholesterol": "Cholesterol (mg)",
    "fiber": "Fiber (g)",
    "magnesium": "Magnesium (mg)",
    "potassium": "Potassium (mg)",
    "saturated_fat": "Saturated Fat (g)",
    "sodium": "Sodium (mg)",
    "sugar": "Sugars (g)",
    "vitamin_c": "Vitamin C (mg)",
}
_GOALS = {Phase.CUT: "Weight Loss", Phase.MAINTAIN: "Maintenance", Phase.GAIN: "Weight Gain"}
_TREND_DAYS = 10


def write_granular_workbook(person: Person, path: Path) -> Path:
    scale, trend = _weights(person)
    sheets = {
        "Calories & Macros": _by_day(_columns(person, _MACROS)),
        "Micronutrients": _by_day(_columns(person, _NUTRIENTS)),
        "Scale Weight": _by_day(scale | {"Fat Percent": NO_DAYS}),
        "Weight Trend": _by_day(trend),
        "Expenditure": _by_day(_columns(person, {"expenditure": "Expenditure"})),
        "Steps": _by_day(_columns(person, {"steps": "Steps"})),
        "Fasting": _flags(person, FASTING, "Fasting"),
        "Partial Logging": _flags(person, PARTIAL_LOGGING, "Partial Logging"),
        "Nutrition Program Settings": _program_updates(person),
        "Weight Goals": _goals(person),
        "User Profile": [("Name", "Email"), ("Sam Example", "sam@example.com")],
    }
    return _write(person, path, sheets)


def write_quick_workbook(person: Person, path: Path) -> Path:
    scale, trend = _weights(person)
    columns = _columns(person, {"expenditure": "Expenditure"}) | trend | scale
    columns |= _columns(person, _MACROS) | _targets_on_logged_days(person)
    columns |= _columns(person, {"steps": "Steps"} | _NUTRIENTS)
    return _write(person, path, {"Quick Export": _by_day(columns), "Food Log": _food_log(person)})


def _write(person: Person, path: Path, sheets: Mapping[str, _Rows]) -> Path:
    with Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as workbook:
        workbook.set_properties({"created": person.exported_at})  # Local time, as the app has it.
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def _columns(person: Person, headers: Mapping[str, str]) -> dict[str, Series]:
    return {header: person.recorded.get(metric, NO_DAYS) for metric, header in headers.items()}


def _by_day(columns: Mapping[str, Series]) -> Iterator[Sequence[object]]:
    yield "Date", *columns
    values = [dict(series.items()) for series in columns.values()]
    for day in sorted(set().union(*values)):
        yield day, *(column.get(day) for column in values)


def _mass_unit(person: Person) -> str:
    return "lbs" if person.traits.units.mass == "lb" else "kg"


def _weights(person: Person) -> tuple[dict[str, Series], dict[str, Series]]:
    weighed, unit = person.recorded["weight"], _mass_unit(person)
    shown = person.traits.units.show(weighed.values, "kg").round(1)
    days = np.arange(weighed.days[0], person.last_day.toordinal() + 1)
    trend = lagging(np.interp(days, weighed.days, shown), _TREND_DAYS).round(2)
    return (
        {f"Weight ({unit})": Series(weighed.days, shown)},
        {f"Trend Weight ({unit})": Series(days, trend)},
    )


def _slashed(day: date | None) -> str | None:
    return f"{day.month}/{day.day}/{day.year}" if day else None


def _flags(person: Person, metric: str, header: str) -> Iterator[Sequence[object]]:
    yield "Date", header
    for day, _ in person.recorded.get(metric, NO_DAYS).items():
        yield _slashed(day), "Yes"


def _targets_on_logged_days(person: Person) -> dict[str, Series]:
    columns = {}
    for metric, header in _MACROS.items():
        targets = [target for target in person.targets if target.metric == metric]
        daily = daily_targets(targets, person.last_day)
        columns[f"Target {header}"] = daily.paired(person.recorded["calories"])[0]
    return columns


def _program_updates(person: Person) -> Iterator[Sequence[object]]:
    yield "Program Update Date", "Program Weekday", *_MACROS.values(), "Daily Average (kcal)"
    for since, targets in groupby(person.targets, attrgetter("since")):
        values = {target.metric: target.value for target in targets}
        for weekday in day_name:
            yield _slashed(since), weekday, *map(values.get, _MACROS), values["calories"]


def _goals(person: Person) -> Iterator[Sequence[object]]:
    weight = f"Goal Weight ({_mass_unit(person)})"
    yield "Goal", "Status", "Start Date", "End Date", weight, "Goal Rate per Week (%)"
    for goal in person.goals:
        status = "Completed" if goal.until else "In Progress"
        shown = round(person.traits.units.show(goal.weight_kg or 0.0, "kg"), 1)
        dates = _slashed(goal.since), _slashed(goal.until)
        yield _GOALS[goal.phase], status, *dates, shown, goal.weekly_rate_pct


def _food_log(person: Person) -> Iterator[Sequence[object]]:
    yield "Date", "Time", "Food Name", "Serving Size", "Serving Qty", *_MACROS.values()
    for food in person.foods:
        clock = f"{time.fromisoformat(food.time):%I:%M %p}"
        yield str(food.day), clock, food.name, "serving", 1, *attrgetter(*_MACROS)(food)

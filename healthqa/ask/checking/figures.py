"""Every number and date that an answer may cite, with where it is from."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from healthqa.ask.calls import Call
from healthqa.ask.checking import quantities, units
from healthqa.ask.checking.dates import Day
from signals.wording import spoken

_CHANGE = re.compile(r"change|per_week$|^kcal_per_day$|^to_go$")


class Row(NamedTuple):
    """What tells one row of a table from the others."""

    day: date | None
    label: str

    def __str__(self) -> str:
        day = spoken(self.day) if self.day else ""
        return ", ".join(filter(None, (self.label, day)))


class Place(NamedTuple):
    origin: str
    path: tuple[str, ...] = ()
    row: Row | None = None

    def at(self, key: str) -> "Place":
        return self._replace(path=(*self.path, key))


class Figure(NamedTuple):
    value: float | Day
    place: Place
    unit: str = ""
    quote: str = ""  # The words around it, when it is from a sentence.
    reps: int = 0
    day: date | None = None  # When it belongs to a single one.

    @property
    def is_change(self) -> bool:
        """Whether its sign says which way something went."""
        return not self.quote and any(map(_CHANGE.search, self.place.path[-1:]))

    @property
    def text(self) -> str:
        if self.quote:
            return f"“{self.quote}”"
        return f"{self.value:,} {units.written(self.unit, self.value)}".strip().replace("-", "−")

    @property
    def description(self) -> str:
        origin, path, row = self.place
        steps = [step.replace("_", " ") for step in path if step != "value"]
        return " › ".join([origin, *steps]) + (f" ({row})" if row else "")


def citable(question: str, today: date, calls: Iterable[Call]) -> list[Figure]:
    """Arguments and errors are left out: the model could have made those numbers up."""
    found = list(_in_text(question, Place("Your question")))
    found += _in_text(today.isoformat(), Place("Today's date"))
    for call in calls:
        if not call.is_error:
            found += _in_result(call.data, Place(call.title))
    return found


def _in_text(text: str, place: Place) -> Iterator[Figure]:
    for line in text.splitlines():
        days, amounts = quantities.read(line)
        yield from (Figure(each.day, place, quote=line) for each in days)
        for each in amounts:
            yield Figure(each.value * (each.sign or 1), place, each.unit, line, each.reps)
            if each.reps:
                yield Figure(each.reps, place, "rep", line)


def _in_result(node: object, place: Place, unit: str = "") -> Iterator[Figure]:
    match node:
        case bool():
            return
        case int() | float():
            yield Figure(node, place, unit)
        case str():
            yield from _in_text(node, place)
        case {"columns": list(columns), "rows": list(rows), **rest}:
            yield from _in_table(columns, rows, place, unit)
            yield from _in_result(rest, place)
        case [[_, _], *_]:
            yield from _in_table(["day", "value"], list(node), place, unit)
        case list():
            for item in node:
                yield from _in_result(item, place, unit)
        case dict():
            yield from _in_mapping(node, place, unit)


def _in_mapping(node: dict[str, Any], place: Place, inherited: str) -> Iterator[Figure]:
    # Beside times of day, which are text, the bare numbers have a unit of their own.
    if isinstance(unit := node.get("sd_and_change_unit", node.get("unit")), str):
        inherited = units.unit_named(unit)
    elif "kcal_per_day" in node:  # Its interval's ends are beside it.
        inherited = "kcal"
    for key, value in node.items():
        named = units.unit_in_key(key) if isinstance(value, int | float) else ""
        if key != "unit":
            found = _in_result(value, place.at(key), named or inherited)
            day = None if isinstance(value, dict) else _day_of(key, node, place)
            yield from (each._replace(day=day) if day else each for each in found)


def _day_of(key: str, node: dict[str, Any], place: Place) -> date | None:
    for beside in (f"{key}_day", "day"):
        if day := _date(node.get(beside)):
            return day
    return place.row.day if place.row else None


def _date(cell: object) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(cell) if isinstance(cell, str) else None
    return None


def _in_table(columns: list[str], rows: list[Any], place: Place, unit: str) -> Iterator[Figure]:
    for cells in rows:
        here = place._replace(row=_row(cells)) if len(rows) > 1 else place
        yield from _in_mapping(dict(zip(columns, cells, strict=False)), here, unit)


def _row(cells: list[object]) -> Row:
    day = _date(cells[0])
    label = cells[1] if day and cells[1:] else cells[0]
    return Row(day, label if isinstance(label, str) else "")

"""The heaviest MacroFactor export: the simulator knows 9 nutrients, and the app can give 51."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from xlsxwriter import Workbook

from healthqa.demo.person import Person
from healthqa.domain.catalog import CATALOG, MACROS
from healthqa.domain.metrics import Group

_NUTRIENTS = [m for m in CATALOG.values() if m.group is Group.FOOD and m.name not in MACROS][:51]
_HEADERS = [
    f"{metric.name.replace('_', ' ').title()} ({metric.unit})"
    for metric in (*map(CATALOG.__getitem__, MACROS), *_NUTRIENTS)
]


def write_dense_workbook(person: Person, path: Path, with_foods: bool) -> Path:
    rng = person.script.rng("dense")
    eaten = [dict(person.recorded[name].items()) for name in MACROS]
    days = [(day, *(each.get(day) for each in eaten)) for day in eaten[0]]
    foods = [(f.day, f.time, f.name, *(getattr(f, name) for name in MACROS)) for f in person.foods]

    def add_sheet(name: str, leading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        sheet = workbook.add_worksheet(name)
        sheet.write_row(0, 0, [*leading, *_HEADERS])
        for number, row in enumerate(rows, 1):
            sheet.write_row(number, 0, [*row, *rng.uniform(1, 20, len(_NUTRIENTS)).round(2)])

    with Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as workbook:
        add_sheet("Quick Export", ["Date"], days)
        if with_foods:
            add_sheet("Food Log", ["Date", "Time", "Food Name"], foods)
    return path

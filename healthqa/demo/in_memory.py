"""A person's data as the store would hold it after importing their exports, with no files."""

from collections.abc import Collection

from healthqa.demo.devices import watch_models
from healthqa.demo.person import Person
from healthqa.domain.catalog import CATALOG
from healthqa.domain.history import History
from healthqa.domain.metrics import Group
from healthqa.domain.sources import Source
from healthqa.domain.stored import DailyRows, Stored
from healthqa.domain.training import Training


def stored_of(person: Person) -> Stored:
    models = watch_models(person.script)

    def rows(name: str) -> DailyRows:
        series = person.recorded[name]
        finished = series.days < person.last_day.toordinal()
        found = DailyRows.of(series, _source(person, name), finished)
        devices = models[series.days - person.window.start.toordinal()].astype(object)
        return found._replace(devices=devices) if CATALOG[name].from_watch else found

    def daily_rows(names: Collection[str]) -> dict[str, DailyRows]:
        return {name: rows(name) for name in names}

    return Stored(
        metrics={name: CATALOG[name] for name in person.recorded},
        daily_rows=daily_rows,
        training=lambda: Training(person.sessions, person.workouts, person.program),
        foods=lambda window: [food for food in person.foods if food.day in window],
        targets=lambda: person.targets,
        goals=person.goals,
        notes=person.notes,
        reported={source: [person.window] for source in sorted(person.traits.sources)},
        exported_at=dict.fromkeys(person.traits.sources, person.exported_at),
        units=person.traits.units,
        zone=person.script.zone,
        height_cm=person.traits.height_cm,
        profile=person.profile,
        records=lambda: person.records,
    )


def history_of(person: Person) -> History:
    return History.of(stored_of(person), person.last_day)


def _source(person: Person, metric: str) -> Source:
    is_logged = CATALOG[metric].group in (Group.FOOD, Group.BODY, Group.FLAG)
    uses_app = person.traits.uses(Source.MACROFACTOR)
    return Source.MACROFACTOR if is_logged and uses_app else Source.APPLE_HEALTH

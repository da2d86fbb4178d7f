"""Everything that is stored, as a zip of CSV files that a spreadsheet opens safely."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from datetime import date, datetime
from functools import cache
from itertools import chain
from operator import attrgetter
from time import localtime
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from healthqa.ask.models import Turn
from healthqa.csv_text import cell_text, csv_text, join_columns, number_texts
from healthqa.domain.cardio import RACE_DISTANCES
from healthqa.domain.food import NUTRIENTS, Food
from healthqa.domain.health_records import HealthRecord
from healthqa.domain.plan import Goal, Target
from healthqa.domain.selection import Selection
from healthqa.domain.series import Values
from healthqa.domain.stored import DailyRows
from healthqa.domain.training import Session, Workout
from healthqa.store import day_records, own_entries
from healthqa.store.reading import Reading, loading_every_metric, reading
from signals.measures.daily import FROM_WEIGH_INS, daily_metric

Rows = Iterable[Sequence[object]]

_BOM = "\ufeff"  # Without it, Excel misreads units such as °C.
_SET = ("outcome", "reps", "left_reps", "load_kg", "rpe", "target_reps", "target_load_kg")
_SESSION = ("day", "start", "duration_s", "program", "day_name", "note")
_FOOD = ("day", "name", "calories", "protein", "carbs", "fat", "time")
_WORKOUT = [each.name for each in fields(Workout) if each.name not in ("heart_rates", "route")]
_TURN = ("conversation_id", "day", "question", "answer", "model", "dollars")
_DAY = ("day", "metric", "value", "unit", "low", "high", "source", "left_out_because")


def write_spreadsheets(file: IO[bytes], now: datetime) -> None:
    # Compressing takes a third of the time, so each text is packed while the next is made.
    with (
        reading(now) as data,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        ThreadPoolExecutor(1) as packer,
    ):
        with loading_every_metric(data):
            packed = [
                packer.submit(archive.writestr, f"{name}.csv", _BOM + csv_text(rows))
                for name, rows in _tables(data).items()
            ]
        for each in packed:
            each.result()
        with archive.open("days.csv", "w") as days:
            list(packer.map(days.write, map(str.encode, chain([_BOM], _days(data)))))
        archive.getinfo("days.csv").date_time = localtime()[:6]  # `open` dates it 1980.


def _tables(data: Reading) -> dict[str, Rows]:
    stored = data.stored
    training = stored.training()
    copies = [each.workout for each in training.sessions if each.workout]
    workouts = sorted([*training.workouts, *copies], key=lambda each: each.start)
    notes = [
        (each.window.start, None if each.ongoing else each.window.end, each.kind, each.text)
        for each in stored.notes
    ]
    tags = map(attrgetter("name", "label", "retired"), own_entries.tags())
    return {
        "sets": _sets(training.sessions),
        "workouts": [_WORKOUT, *map(attrgetter(*_WORKOUT), workouts)],
        "route_times": _route_times(workouts),
        "workout_heart_rates": _heart_rates(workouts),
        "foods": _foods(day_records.FOODS.items()),
        "health_records": _records(HealthRecord, stored.records()),
        "targets": _records(Target, stored.targets()),
        "goals": _records(Goal, stored.goals),
        "notes": [("first_day", "last_day", "kind", "text"), *notes],
        "profile": [
            ("born", "sex", "diet_advice_off"),
            (stored.profile.born, stored.profile.sex, stored.diet_advice_off),
        ],
        "set_aside": [("alarm_or_question", "since"), *own_entries.set_aside().items()],
        "tags": [("metric", "label", "retired"), *tags],
        "activity_names": [("name", "activity"), *own_entries.activity_names().items()],
        "conversations": [_TURN, *Turn.objects.order_by("pk").values_list(*_TURN)],
    }


def _days(data: Reading) -> Iterator[str]:
    """One row for each day and metric, so that a sum in a spreadsheet counts nothing twice.

    It has most of the rows, so it is built from columns.
    """
    yield csv_text([_DAY])
    selection, day_text = Selection(data.stored, data.today), cache(_day_text)
    selection.load(data.stored.metrics)
    for name, metric in sorted(data.stored.metrics.items()):
        chosen = selection[name]
        reasons: dict[date, str] = dict(chosen.reasons)
        if name in FROM_WEIGH_INS and (span := data.history.span):
            reasons |= daily_metric(data.history, name).left_out(span)
        rows = DailyRows.joined([chosen.complete, chosen.incomplete])
        rows = rows.take(rows.days.argsort(kind="stable"))
        whys = np.full(len(rows.days), "", object)
        for why, days in _days_by_reason(reasons).items():
            whys[np.isin(rows.days, days)] = cell_text(why)
        yield join_columns(
            list(map(day_text, rows.days.tolist())),
            cell_text(name),
            _blank_if_nan(rows.values),
            cell_text(metric.unit),
            _blank_if_nan(rows.lows),
            _blank_if_nan(rows.highs),
            rows.sources.tolist(),
            whys.tolist(),
        )


def _days_by_reason(reasons: Mapping[date, str]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for day, why in reasons.items():
        found.setdefault(why, []).append(day.toordinal())
    return found


def _day_text(number: int) -> str:
    return str(date.fromordinal(number))


def _blank_if_nan(values: Values) -> list[str] | str:
    return "" if np.isnan(values).all() else number_texts(values.tolist())


def _sets(sessions: Iterable[Session]) -> Iterator[Sequence[object]]:
    yield *_SESSION, "lift", "tier", "lift_note", "warm_up", *_SET
    of_session, of_set = attrgetter(*_SESSION), attrgetter(*_SET)
    for session in sessions:
        day, start, *rest = of_session(session)
        shared = (day, str(start), *rest)  # Once, for its twenty rows.
        for entry in session.entries:
            for warm_up, sets in (("True", entry.warmups), ("False", entry.sets)):
                lift = (*shared, entry.lift.name, entry.tier, entry.note, warm_up)
                yield from [lift + of_set(each) for each in sets]


def _route_times(workouts: Iterable[Workout]) -> Iterator[Sequence[object]]:
    yield "day", "workout_start", "kind", "stretch", "seconds"
    for workout in workouts:
        if route := workout.route:
            races, start = (race.name for race in RACE_DISTANCES), str(workout.start)
            kinds: dict[str, Iterable[tuple[object, float]]] = {
                "km split": enumerate(route.km_splits_s, 1),
                "mile split": enumerate(route.mile_splits_s, 1),
                "fastest": zip(races, route.best_s, strict=False),
            }
            for kind, times in kinds.items():
                yield from [(workout.day, start, kind, *each) for each in times]


def _heart_rates(workouts: Iterable[Workout]) -> Iterator[Sequence[object]]:
    yield "day", "workout_start", "bpm", "seconds"
    for workout in workouts:
        if rates := workout.heart_rates:
            day, start = workout.day, str(workout.start)
            spent = enumerate(rates.seconds, rates.lowest_bpm)
            yield from [(day, start, bpm, seconds) for bpm, seconds in spent if seconds]


def _foods(foods: Sequence[Food]) -> Iterator[Sequence[object]]:
    nutrients = NUTRIENTS[: max((len(food.nutrients) for food in foods), default=0)]
    yield *_FOOD, *nutrients
    of_food = attrgetter(*_FOOD)
    for food in foods:
        yield of_food(food) + food.nutrients + (None,) * (len(nutrients) - len(food.nutrients))


def _records(kind: Any, records: Iterable[object]) -> Rows:
    names = [field.name for field in fields(kind)]
    return chain([names], map(attrgetter(*names), records))

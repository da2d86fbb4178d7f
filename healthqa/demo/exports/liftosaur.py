"""Liftosaur's JSON and CSV exports."""

import csv
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import msgspec

from healthqa.demo.lifts import EXERCISES
from healthqa.demo.person import Person
from healthqa.domain.training import Entry, Outcome, Program, Session, Set
from healthqa.domain.units import Units

_Json = dict[str, object]
_PROGRAM_ID = "demoprog"
_CSV_HEADER = (
    "Workout DateTime,Program,Day Name,Exercise,Is Warmup Set?,Required Reps,Completed Reps,"
    "Is AMRAP?,Required RPE,Completed RPE,Log RPE?,Required Weight Value,Required Weight Unit,"
    "Completed Weight Value,Completed Weight Unit,Ask Weight?,Completed Reps Time,Target Muscles,"
    "Synergist Muscles,Notes"
)


def write_liftosaur_json(person: Person, path: Path) -> Path:
    units = person.traits.units
    account = {
        "version": "20260702120000",
        "email": "sam@example.com",
        "settings": {"units": units.mass, "exercises": {}, "exerciseData": {}},
        "history": [_workout(session, units) for session in reversed(person.sessions)],
        "progress": [],
        "deletedHistory": [],
        "stats": {"weight": {"weight": list(_synced_weights(person))}},
        "programs": [_program(person.program)] if person.program else [],
        "currentProgramId": _PROGRAM_ID,
    }
    path.write_bytes(msgspec.json.encode(account))
    return path


def write_liftosaur_csv(person: Person, path: Path) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file, lineterminator="\n")
        rows.writerow(_CSV_HEADER.split(","))
        for session in reversed(person.sessions):
            rows.writerows(_csv_rows(session, person.traits.units))
    return path


def _ms(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def _iso(ms: int) -> str:
    return f"{datetime.fromtimestamp(ms // 1000, UTC):%Y-%m-%dT%H:%M:%S}.{ms % 1000:03}Z"


def _tick_times(session: Session) -> Iterator[int]:
    sets = sum(len(entry.warmups) + len(entry.sets) for entry in session.entries)
    gap = round(1000 * (session.duration_s or 0) / (sets + 1))
    return count(_ms(session.start) + gap, gap)


def _shown(kg: float | None, units: Units) -> float:
    return round(units.show(kg or 0.0, "kg"), 2)


def _weight(kg: float | None, units: Units) -> _Json:
    return {"value": _shown(kg, units), "unit": units.mass}


def _workout(session: Session, units: Units) -> _Json:
    start, ticks = _ms(session.start), _tick_times(session)
    end = start + round(1000 * (session.duration_s or 0))
    return {
        "vtype": "history_record",
        "id": session.app_id,
        "date": _iso(start),
        "programId": _PROGRAM_ID,
        "programName": session.program,
        "day": int(session.day_name.split()[-1]),
        "dayName": session.day_name,
        "startTime": start,
        "endTime": end,
        "updatedAt": end,
        "intervals": [[start, end]],
        "entries": [_entry(entry, units, ticks) for entry in session.entries],
    }


def _entry(entry: Entry, units: Units, ticks: Iterator[int]) -> _Json:
    exercise = EXERCISES[entry.lift.key]
    parts = [*([entry.tier.lower()] if entry.tier else []), f"{exercise.id}_{exercise.equipment}"]
    return {
        "vtype": "history_entry",
        "id": "_".join(parts),
        "exercise": {"id": exercise.id, "equipment": exercise.equipment},
        "programExerciseId": "-".join(parts).lower(),
        "warmupSets": [_set(each, units, next(ticks)) for each in entry.warmups],
        "sets": [_set(each, units, next(ticks)) for each in entry.sets],
    }


def _set(done: Set, units: Units, ticked: int) -> _Json:
    fields: _Json = {
        "vtype": "set",
        "reps": done.target_reps,
        "weight": _weight(done.target_load_kg, units),
        "isAmrap": done.amrap,
        "isCompleted": done.outcome is not Outcome.SKIPPED,
    }
    if done.outcome is not Outcome.SKIPPED:
        weight = _weight(done.load_kg, units)
        fields |= {"completedReps": done.reps, "completedWeight": weight, "timestamp": ticked}
    return fields | ({"logRpe": True, "completedRpe": done.rpe} if done.rpe else {})


def _program(program: Program) -> _Json:
    days = [{"name": day.name, "exerciseText": day.text} for day in program.days]
    weeks = [{"name": program.days[0].week, "days": days}]
    return {
        "vtype": "program",
        "id": _PROGRAM_ID,
        "name": program.name,
        "nextDay": (program.next_day or 0) + 1,
        "planner": {"vtype": "planner", "name": program.name, "weeks": weeks},
    }


def _synced_weights(person: Person) -> Iterator[_Json]:
    """Weigh-ins that the app has read from Apple Health."""
    for day, kg in person.recorded["weight"].items():
        yield {
            "vtype": "stat",
            "value": _weight(kg, person.traits.units),
            "timestamp": _ms(person.script.at(day, 7.6)),
            "appleUuid": f"00000000-0000-4000-8000-{day.toordinal():012}",
        }


def _csv_rows(session: Session, units: Units) -> Iterator[list[object]]:
    workout = [_iso(_ms(session.start)), session.program, session.day_name]
    ticks = _tick_times(session)
    for entry in session.entries:
        muscles = [",".join(entry.lift.muscles), ",".join(entry.lift.synergists)]
        for is_warmup, sets in ((1, entry.warmups), (0, entry.sets)):
            for done in sets:
                cells = _csv_set(done, units, next(ticks))
                yield [*workout, entry.lift.name, is_warmup, *cells, *muscles, ""]


def _csv_set(done: Set, units: Units, ticked: int) -> list[object]:
    effort = [done.target_reps, done.reps, int(done.amrap), None, done.rpe, int(bool(done.rpe))]
    planned = [f"{_shown(done.target_load_kg, units):g}", units.mass]
    if done.outcome is Outcome.SKIPPED:
        return [*effort, *planned, None, None, 0, None]
    return [*effort, *planned, f"{_shown(done.load_kg, units):g}", units.mass, 0, _iso(ticked)]

"""Lifting sessions and other workouts as one table: a row for each, oldest first.

A field that a session does not record is NaN. Amounts are in stored units.
"""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, tzinfo
from functools import lru_cache, partial
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from healthqa.domain.activities import ACTIVITIES, ON_FOOT
from healthqa.domain.catalog import CLOCK
from healthqa.domain.history import History, remembered
from healthqa.domain.metrics import Metric, Reduction
from healthqa.domain.series import NO_DAYS, Series
from healthqa.domain.training import Session, Workout
from healthqa.domain.window import Window
from signals.measures.heart_rate_zones import ZONES, training_load, zones
from signals.measures.running import distance_km, pace, pacing
from signals.measures.strength import sets_done
from signals.measures.tables import table_of
from signals.measures.training_days import SessionKind, covered_days, summed_by_day

if TYPE_CHECKING:
    from pandas import DataFrame

LIFTING, CARDIO = "lifting", "cardio"
INDOOR, OUTDOOR = PLACES = "indoor", "outdoor"
PACE = "min/km"
ZONE_MINUTES = ("fat_burn_zone", "cardio_zone", "peak_zone", "zone_minutes")
IN_WORKOUTS_ONLY = (
    "From heart rate in recorded workouts only, so lower than a Fitbit's. Fat burn is zone 2, "
    "cardio zones 3 and 4, and peak zone 5. In active zone minutes, cardio and peak count double."
)
ZONE_FIELDS = tuple(f"zone_{number}" for number in range(1, ZONES + 1))

_SUM, _MEAN = Reduction.SUM, Reduction.MEAN
_PACING = (
    Metric("first_km_pace", "first kilometre's pace", PACE, _MEAN, aliases=("first split",)),
    Metric("last_km_pace", "last kilometre's pace", PACE, _MEAN, aliases=("last split",)),
    Metric("first_half_pace", "first-half pace", PACE, _MEAN),
    Metric("second_half_pace", "second-half pace", PACE, _MEAN),
    Metric("fade", "second-half slowdown", "%", _MEAN, aliases=("pace fade", "slowdown")),
    Metric("split_variation", "variation between splits", "%", _MEAN, aliases=("pace variation",)),
)
PACING_FIELDS = tuple(field.name for field in _PACING)
FROM_SPLITS = (
    "From the whole kilometres of runs with a GPS route. fade is how much slower the second half "
    "was, so under 0 is a negative split. The lower split_variation is, the more even the run."
)
FIELDS = {
    field.name: field
    for field in [
        Metric("duration", "duration", "min", _SUM, aliases=("time", "minutes", "length")),
        Metric("distance", "distance", "km", _SUM, aliases=("mileage",)),
        Metric("pace", "pace", PACE, _MEAN),
        Metric("speed", "speed", "km/h", _MEAN),
        Metric("elevation", "elevation gain", "m", _SUM, aliases=("climb", "ascent")),
        Metric(
            "energy", "energy by the watch", "kcal", _SUM, aliases=("calories burned", "calories")
        ),
        Metric("mean_hr", "heart rate", "bpm", _MEAN, aliases=("average heart rate", "hr")),
        Metric("max_hr", "peak heart rate", "bpm", _MEAN, aliases=("max heart rate",)),
        Metric("steps", "steps in sessions", "count", _SUM, aliases=("session steps",)),
        Metric("cadence", "cadence", "steps/min", _MEAN),
        Metric("load", "load", "points", _SUM, aliases=("training load", "trimp")),
        Metric("sets", "sets done", "sets", _SUM),
        Metric("start_time", "start time", CLOCK, _MEAN, aliases=("start", "started")),
        Metric("end_time", "end time", CLOCK, _MEAN, aliases=("end", "ended", "finish")),
        Metric(
            "energy_rate",
            "energy a minute by the watch",
            "kcal/min",
            _MEAN,
            aliases=("calories per minute", "energy per minute", "calories burned per minute"),
        ),
        *(
            Metric(
                f"{name.replace(' ', '_')}_zone",
                f"time in the {name} zone",
                "min",
                _SUM,
                aliases=tuple(f"{name} {kind}zone minutes" for kind in ("", "active "))
                + ((f"{name} minutes",) if name != CARDIO else ()),
            )
            for name in ("fat burn", CARDIO, "peak")
        ),
        Metric("zone_minutes", "active zone minutes", "min", _SUM, aliases=("azm",)),
        *(
            Metric(
                name,
                f"time in zone {name[-1]}",
                "min",
                _SUM,
                aliases=(f"{name} minutes", f"{name} time"),
            )
            for name in ZONE_FIELDS
        ),
        Metric(
            "climb_rate",
            "climb for the distance",
            "m/km",
            _MEAN,
            aliases=("hilliness", "climb per km", "elevation per km", "elevation gain per km"),
        ),
        *_PACING,
        Metric("sessions", "sessions", "count", _SUM, aliases=("number", "count", "frequency")),
    ]
}
_FEW_DAYS = 120  # Their rows take 2 ms to make afresh, and those of ten years take 30.


class SessionRow(NamedTuple):
    """One row. Its amounts are those of FIELDS, and None where it does not record them."""

    day: date
    start: datetime
    activity: str
    name: str
    note: str
    workout: Workout | None
    start_time: float
    end_time: float | None = None
    place: str = ""  # One of PLACES, where it is known.
    duration: float | None = None
    distance: float | None = None
    pace: float | None = None
    speed: float | None = None
    elevation: float | None = None
    energy: float | None = None
    energy_rate: float | None = None
    mean_hr: float | None = None
    max_hr: float | None = None
    steps: float | None = None
    cadence: float | None = None
    sets: int | None = None
    load: float | None = None
    zone_1: float | None = None
    zone_2: float | None = None
    zone_3: float | None = None
    zone_4: float | None = None
    zone_5: float | None = None
    fat_burn_zone: float | None = None
    cardio_zone: float | None = None
    peak_zone: float | None = None
    zone_minutes: float | None = None
    climb_rate: float | None = None
    first_km_pace: float | None = None
    last_km_pace: float | None = None
    first_half_pace: float | None = None
    second_half_pace: float | None = None
    fade: float | None = None
    split_variation: float | None = None
    sessions: int = 1


def session_table(
    history: History, window: Window | None = None, activity: str | None = None
) -> "DataFrame":
    """`activity` may also be CARDIO, which is everything but lifting.

    It may begin with a place, and be several: "indoor running or walking".
    """
    table = _whole_table(history)
    if window:
        days = window.start.toordinal(), window.end.toordinal() + 1
        table = table.iloc[slice(*table["ordinal"].to_numpy().searchsorted(days))]
    return of_activity(table, activity)


def of_activity(table: "DataFrame", activity: str | None) -> "DataFrame":
    if activity is None:
        return table
    kinds = zip(table["activity"].tolist(), table["place"].tolist(), strict=True)
    return table[np.array([_is_of(own, place, activity) for own, place in kinds], dtype=bool)]


def names_a_place(activity: str | None) -> bool:
    return any(f"{place} " in (activity or "") for place in PLACES)


def unplaced(history: History, window: Window, activity: str | None) -> list[SessionRow]:
    """The sessions that might be of this activity, if it were known where they took place."""
    if not names_a_place(activity):
        return []
    return [
        each
        for each in trained(history, window)
        if not (each.place or _is_of(each.activity, "", activity))
        and any(_is_of(each.activity, place, activity) for place in PLACES)
    ]


def unknown_places_notice(history: History, window: Window, activity: str | None) -> str:
    if not unplaced(history, window, activity):
        return ""
    return (
        "Some sessions do not say whether they were indoors, and are left out, so counts may be "
        "too low. Importing the export again may add that. Drop the place to include them."
    )


def activity_of(workout: Workout) -> str:
    return LIFTING if workout.is_lifting else workout.activity


@remembered
def recorded_activities(history: History) -> list[str]:
    return sorted({each.activity for each in _every_row(history)})


def unknown_activities(history: History, window: Window) -> list[str]:
    """Names in a language that nobody has translated. Any of them may be a run."""
    return sorted({each.activity for each in history.workouts(window)} - ACTIVITIES)


def kind_of(activity: str | None) -> SessionKind:
    """The kind of session that an activity is, which decides whose exports cover it."""
    if activity != LIFTING and LIFTING in (activity or ""):
        return SessionKind.ANY
    return {None: SessionKind.ANY, LIFTING: SessionKind.LIFTING}.get(activity, SessionKind.WORKOUT)


def field_a_day(history: History, window: Window, activity: str | None, field: str) -> Series:
    """A sum is zero on a covered day with no such session, and a gap where none recorded it."""
    found = [
        each for each in trained(history, window) if _is_of(each.activity, each.place, activity)
    ]
    by_day: dict[date, list[SessionRow]] = {}
    for each in found:
        if getattr(each, field) is not None:
            by_day.setdefault(each.day, []).append(each)
    values = {day: _days_value(own, field) for day, own in by_day.items()}
    if FIELDS[field].reduction is not Reduction.SUM:
        return Series.of(values)
    if not values and _is_never_recorded(history, activity, field):
        return NO_DAYS  # Days of rest alone would give a mean of zero.
    # A workout of an unknown kind may have been this one.
    unknown = [each for each in history.workouts(window) if each.activity not in ACTIVITIES]
    unsure = {each.day.toordinal() for each in found + unplaced(history, window, activity)}
    unsure |= {each.day.toordinal() for each in unknown}
    covered = covered_days(history, window, kind_of(activity))
    rest = covered[~np.isin(covered, list(unsure))]
    return summed_by_day(list(values), list(values.values()), rest)


def days_not_recording(
    history: History, window: Window, activity: str | None, field: str
) -> set[date]:
    """The days with such sessions, none of which records the field."""
    own = [each for each in trained(history, window) if _is_of(each.activity, each.place, activity)]
    return {each.day for each in own} - {
        each.day for each in own if getattr(each, field) is not None
    }


def _is_never_recorded(history: History, activity: str | None, field: str) -> bool:
    own = [each for each in _every_row(history) if _is_of(each.activity, each.place, activity)]
    return bool(own) and all(getattr(each, field) is None for each in own)


def _days_value(sessions: list[SessionRow], field: str) -> float:
    """In a mean, a short warm-up counts for less than the long run that follows it."""
    values: list[float] = [getattr(each, field) for each in sessions]
    if FIELDS[field].reduction is Reduction.SUM:
        return sum(values)
    if field in ("start_time", "end_time", "max_hr"):
        return min(values) if field == "start_time" else max(values)
    sizes = [(each.distance if field == "pace" else each.duration) or 1 for each in sessions]
    return fmean(values, sizes)


@lru_cache(maxsize=1024)
def _is_of(own: str, place: str, activity: str | None) -> bool:
    names = [own] if own == LIFTING else [own, CARDIO]
    names += [f"{place} {name}" for name in names]
    return activity is None or not set(names).isdisjoint(activity.split(" or "))


def trained(history: History, window: Window | None = None) -> list[SessionRow]:
    """The table's rows, for a page that need not wait for pandas to load."""
    if window and window.days <= _FEW_DAYS:
        return _rows_within(history, window)
    return [each for each in _every_row(history) if window is None or each.day in window]


def rows_of(
    history: History, sessions: Sequence[Session], workouts: Sequence[Workout]
) -> list[SessionRow]:
    """For some training alone, such as today's, which the table never holds."""
    return _rows(history, sessions, map(sets_done, sessions), workouts)


@remembered
def _every_row(history: History) -> list[SessionRow]:
    return _rows_within(history, None)


def _rows_within(history: History, window: Window | None) -> list[SessionRow]:
    sets = history.measured_sessions(sets_done, window)
    return _rows(history, history.sessions(window), sets, history.workouts(window))


def _rows(
    history: History, sessions: Sequence[Session], sets: Iterable[int], workouts: Sequence[Workout]
) -> list[SessionRow]:
    rows = [
        *map(partial(_session_row, history), sessions, sets),
        *(_workout_row(history, each) for each in workouts),
    ]
    return sorted(rows, key=lambda each: (each.day, each.start))


@remembered
def _whole_table(history: History) -> "DataFrame":
    rows = _every_row(history)
    table = table_of(rows, SessionRow._fields).drop(columns="start")
    table["ordinal"] = np.array([each.day.toordinal() for each in rows], np.int64)
    texts = dict.fromkeys(("activity", "place", "name", "note"), object)  # Faster than pandas' own.
    # The copy joins columns of one type into a block, which makes every slice of it faster.
    return table.astype({**texts, **dict.fromkeys(FIELDS, np.float64)}).copy()


def _session_row(history: History, session: Session, sets: int) -> SessionRow:
    copy = session.workout
    hours = _clock_hours(session.start, (copy and copy.zone) or history.zone)
    amounts = _amounts(history, copy) if copy else {}
    amounts.update(distance=None, pace=None, speed=None, sets=sets)
    if session.duration_s:
        amounts["duration"] = session.duration_s / 60
        amounts["end_time"] = hours + session.duration_s / 3600
    name, note = session.day_name, session.note
    return SessionRow(session.day, session.start, LIFTING, name, note, copy, hours, **amounts)


def _workout_row(history: History, workout: Workout) -> SessionRow:
    hours = _clock_hours(workout.start, workout.zone or history.zone)
    activity, amounts = activity_of(workout), _amounts(history, workout)
    amounts["end_time"] = hours + (workout.end - workout.start).total_seconds() / 3600
    return SessionRow(workout.day, workout.start, activity, "", "", workout, hours, **amounts)


def _amounts(history: History, workout: Workout) -> dict[str, Any]:
    own_pace, own_zones = pace(history, workout), zones(history)
    steps_on_foot = workout.steps if own_pace and workout.activity in ON_FOOT else None
    minutes = own_zones.minutes(workout) if own_zones else None
    climb, km = workout.elevation_m, workout.distance_km
    # Liftosaur's phone app writes six calories a minute, whatever was done.
    energy = None if workout.recorder == "liftosaur" else workout.energy_kcal
    return {
        "place": INDOOR if workout.indoors else OUTDOOR if _is_outdoors(workout) else "",
        "duration": workout.duration_s / 60 or None,
        "distance": workout.distance_km if own_pace else distance_km(history, workout),
        "pace": own_pace,
        "speed": own_pace and 60 / own_pace,
        "elevation": workout.elevation_m,
        "energy": energy,
        "energy_rate": 60 * energy / workout.duration_s if energy and workout.duration_s else None,
        "mean_hr": workout.mean_hr,
        "max_hr": workout.max_hr,
        "steps": workout.steps,
        "cadence": steps_on_foot and 60 * steps_on_foot / workout.duration_s,
        "load": None if minutes is None else training_load(minutes),
        "climb_rate": climb / km if own_pace and km and climb is not None else None,
        **(pacing(workout) if own_pace else {}),
        **({} if minutes is None else _time_in_zones(minutes.tolist())),
    }


def _is_outdoors(workout: Workout) -> bool:
    return workout.indoors is False or workout.route is not None


def _time_in_zones(minutes: list[float]) -> dict[str, float]:
    _, fat_burn, *cardio, peak = minutes
    named = fat_burn, sum(cardio), peak, fat_burn + 2 * (sum(cardio) + peak)
    return dict(zip((*ZONE_FIELDS, *ZONE_MINUTES), (*minutes, *named), strict=True))


def _clock_hours(moment: datetime, zone: tzinfo) -> float:
    local = moment.astimezone(zone)
    return local.hour + local.minute / 60

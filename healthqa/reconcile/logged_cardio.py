"""Makes workouts of the runs and rides in a lifting log, each once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta

from healthqa.domain.training import Cardio, Session, Workout
from healthqa.reconcile.workouts import ANY_ACTIVITY_SHARE, overlap, span_of

LONGEST_WARM_UP_S = 15 * 60  # Shorter cardio among lifts stays a part of that session.
SAME_LENGTH_SHARE = 0.2


def split_cardio(sessions: Iterable[Session]) -> tuple[list[Session], list[Workout]]:
    """The sessions that still have entries, and the workouts taken out of them."""
    lifting, workouts = [], []
    for session in sessions:
        rest, own = _split(session) if any(e.cardio for e in session.entries) else (session, [])
        workouts += own
        if rest.entries:
            lifting.append(rest)
    return lifting, workouts


def _split(session: Session) -> tuple[Session, list[Workout]]:
    shortest_s = 0 if all(entry.cardio for entry in session.entries) else LONGEST_WARM_UP_S
    parts = {
        place: entry.cardio
        for place, entry in enumerate(session.entries)
        if entry.cardio and entry.cardio.duration_s >= shortest_s
    }
    if len(session.entries) == len(parts) == 1 and _lacks_time(parts[0], session):
        parts[0] = replace(parts[0], duration_s=session.duration_s or 0)
    lifting_s = max((session.duration_s or 0) - sum(e.duration_s for e in parts.values()), 0)
    lifts = {place: each for place, each in enumerate(session.entries) if place not in parts}
    # No set has a time, so the parts follow each other in the order in which they were logged.
    workouts, after_s = [], 0.0
    for place, part in parts.items():
        is_after_lifts = bool(lifts) and place > min(lifts)
        workouts.append(_workout(session, part, after_s + (lifting_s if is_after_lifts else 0)))
        after_s += part.duration_s
    return replace(session, entries=tuple(lifts.values()), duration_s=lifting_s or None), workouts


def _lacks_time(cardio: Cardio, session: Session) -> bool:
    """None was typed, or hours and minutes were typed as minutes and seconds."""
    whole_s = session.duration_s or 0
    is_a_sixtieth = abs(60 * cardio.duration_s - whole_s) < SAME_LENGTH_SHARE * whole_s
    return is_a_sixtieth or not cardio.duration_s


def _workout(session: Session, cardio: Cardio, after_s: float) -> Workout:
    start = session.start + timedelta(seconds=after_s)
    return Workout(
        session.day,
        start,
        start + timedelta(seconds=cardio.duration_s),
        cardio.activity,
        cardio.duration_s,
        distance_km=cardio.distance_km,
        recorder=session.source.value,
    )


def with_logged_cardio(recorded: Sequence[Workout], logged: Sequence[Workout]) -> list[Workout]:
    """`recorded` are Apple's workouts that are no session's copy. Its record of a run wins."""
    if not logged:
        return list(recorded)
    by_day = defaultdict(list)
    for each in recorded:
        by_day[each.day].append(each)
    for typed in logged:
        same_day = by_day[typed.day]
        copy = next((each for each in same_day if _is_copy(typed, each)), None)
        if copy is None:
            same_day.append(typed)
        elif copy.is_lifting:  # Lifting apps write every workout to Apple Health as lifting.
            same_day[same_day.index(copy)] = replace(
                typed, energy_kcal=copy.energy_kcal, mean_hr=copy.mean_hr, max_hr=copy.max_hr
            )
    return [each for same_day in by_day.values() for each in same_day]


def _is_copy(typed: Workout, other: Workout) -> bool:
    if other.recorder == typed.recorder:
        return False
    shared = overlap(span_of(typed), span_of(other))
    if other.activity != typed.activity:
        return shared > ANY_ACTIVITY_SHARE * min(typed.duration_s, other.duration_s)
    # It may have been typed in hours later.
    is_as_long = abs(typed.duration_s - other.duration_s) <= SAME_LENGTH_SHARE * other.duration_s
    return shared >= 0 or is_as_long

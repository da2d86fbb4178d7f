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
    matched: set[tuple[str, Workout]] = set()  # Each with the app that has a copy of it.
    # Those at a recorded time go first, so that one of like length cannot take their record.
    for typed in sorted(logged, key=lambda each: not _at_its_time(each, by_day[each.day])):
        same_day = by_day[typed.day]
        free = [each for each in same_day if (typed.recorder, each) not in matched]
        copy = _at_its_time(typed, same_day) or _as_long(typed, free)
        if copy is None:
            same_day.append(typed)
        elif copy.is_lifting:  # Lifting apps write every workout to Apple Health as lifting.
            same_day[same_day.index(copy)] = replace(
                typed, energy_kcal=copy.energy_kcal, mean_hr=copy.mean_hr, max_hr=copy.max_hr
            )
        else:
            matched.add((typed.recorder, copy))
    return [each for same_day in by_day.values() for each in same_day]


def _at_its_time(typed: Workout, others: Sequence[Workout]) -> Workout | None:
    def is_copy(other: Workout) -> bool:
        shared = overlap(span_of(typed), span_of(other))
        if other.activity == typed.activity:
            return shared >= 0
        return shared > ANY_ACTIVITY_SHARE * min(typed.duration_s, other.duration_s)

    return next(filter(is_copy, (each for each in others if each.recorder != typed.recorder)), None)


def _as_long(typed: Workout, others: Sequence[Workout]) -> Workout | None:
    """For one that was typed in hours later."""
    alike = (
        each
        for each in others
        if each.recorder != typed.recorder
        and each.activity == typed.activity
        and abs(typed.duration_s - each.duration_s) <= SAME_LENGTH_SHARE * each.duration_s
    )
    return next(alike, None)

"""Lives out a script. It knows physiology and habits, and nothing of the coach's rules."""

from dataclasses import replace
from datetime import date, timedelta
from zoneinfo import ZoneInfo

import numpy as np

from healthqa.demo.activity import Activity, aerobic_fitness, runs, simulate_activity
from healthqa.demo.body import Body, simulate_body
from healthqa.demo.cycles import simulate_cycles
from healthqa.demo.devices import record, worn_days
from healthqa.demo.diary import Diary, keep_diary, weigh_ins
from healthqa.demo.events import EventKind
from healthqa.demo.gym import Lifting, as_workout, simulate_lifting
from healthqa.demo.person import Person, Truth
from healthqa.demo.recovery import simulate_sleep, simulate_vital_signs
from healthqa.demo.script import UTC_ZONE, Script, draw_script, weekly_share
from healthqa.demo.strength import daily_form, true_strength
from healthqa.domain.plan import Goal, Note, NoteKind
from healthqa.domain.series import NO_DAYS, Mask, Values
from healthqa.domain.sources import Source
from healthqa.domain.training import Workout

_WATCHED_SESSION_KCAL = 280
_OPEN_GOAL_WEEKS = 4  # How far beyond the last day the current goal is meant to run.


def simulate(seed: int, last_day: date, days: int, zone: ZoneInfo = UTC_ZONE) -> Person:
    return live(draw_script(seed, last_day, days, zone))


def live(script: Script) -> Person:
    traits = script.traits
    activity, sleep = simulate_activity(script), simulate_sleep(script)
    cycles = simulate_cycles(script)
    body = simulate_body(script, activity, cycles.luteal)
    diary, (weights, mistyped) = keep_diary(script, body), weigh_ins(script, body)
    vo2_max, strength = aerobic_fitness(script, activity, body.tissue_kg), true_strength(script)
    lifting = Lifting()
    if traits.program:
        form = daily_form(script, sleep["sleep"])
        lifting = simulate_lifting(script, traits.program, activity.lifts, strength, form)

    logs_food, logs_sets = traits.uses(Source.MACROFACTOR), traits.uses(Source.LIFTOSAUR)
    recorded = {"weight": weights} | (diary.food if logs_food else {})
    if traits.uses(Source.APPLE_HEALTH):
        vitals = simulate_vital_signs(script, sleep["sleep"], cycles.luteal)
        recorded |= record(script, activity, body, vitals, sleep, vo2_max)
    workouts = runs(script, activity, vo2_max, body.tissue_kg)
    if not logs_sets:
        workouts += (as_workout(each, _WATCHED_SESSION_KCAL) for each in lifting.sessions)
        lifting = Lifting()
    meals = script.series(np.where(diary.meals > 0, diary.meals, np.nan))
    return Person(
        script=script,
        truth=_truth(script, body, diary, activity, sleep["sleep"], strength, mistyped),
        events=tuple(sorted(script.events + lifting.stalls, key=lambda event: event.window)),
        recorded={name: found for name, v in recorded.items() if (found := script.series(v))},
        meals_logged=meals if logs_food else NO_DAYS,
        goals=_dated_goals(script, body),
        targets=diary.targets if logs_food else (),
        notes=_notes(script),
        records=cycles.flow,
        sessions=lifting.sessions,
        workouts=_seen_by_watch(script, workouts),
        program=lifting.program,
    )


def _truth(
    script: Script,
    body: Body,
    diary: Diary,
    activity: Activity,
    sleep_h: Values,
    strength: dict[str, Values],
    mistyped: Mask,
) -> Truth:
    series = script.series
    return Truth(
        tissue_kg=series(body.tissue_kg),
        tissue_rate=series(body.tissue_change_kg),
        intake=series(body.intake),
        expenditure=series(body.expenditure),
        balance=series(body.balance),
        apparent_expenditure=series(body.apparent_expenditure),
        protein=series(diary.protein_eaten),
        steps=series(activity.steps),
        sleep=series(sleep_h),
        strength={key: series(values) for key, values in strength.items()},
        half_logged=frozenset(map(date.fromordinal, script.days[diary.half_logged].tolist())),
        mistyped=frozenset(map(date.fromordinal, script.days[mistyped].tolist())),
    )


def _dated_goals(script: Script, body: Body) -> tuple[Goal, ...]:
    """Each goal gets its last day and, unless it has one, the weight that its rate leads to."""
    units, goals = script.traits.units, []
    ends = [*(goal.since - timedelta(1) for goal in script.goals[1:]), None]
    for goal, until in zip(script.goals, ends, strict=True):
        planned_end = until or script.window.end + timedelta(weeks=_OPEN_GOAL_WEEKS)
        first_kg = float(body.tissue_kg[(goal.since - script.window.start).days])
        last_kg = first_kg * (1 + weekly_share(goal)) ** ((planned_end - goal.since).days / 7)
        round_kg = units.read(float(round(units.show(last_kg, "kg"))), "kg")
        goals.append(replace(goal, until=until, weight_kg=goal.weight_kg or round_kg))
    return tuple(goals)


def _notes(script: Script) -> tuple[Note, ...]:
    noted = {
        EventKind.HOLIDAY: (NoteKind.TRAVEL, "Holiday"),
        EventKind.ILLNESS: (NoteKind.ILLNESS, "Flu"),
    }
    events = script.events if script.traits.writes_notes else ()
    return tuple(Note(each.window, *noted[each.kind]) for each in events if each.kind in noted)


def _seen_by_watch(script: Script, workouts: list[Workout]) -> tuple[Workout, ...]:
    worn = worn_days(script)
    seen = (each for each in workouts if worn[(each.day - script.window.start).days])
    return tuple(sorted(seen, key=lambda workout: workout.start))

"""Whether one lift, at one tier, has stalled."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import takewhile
from typing import NamedTuple

from healthqa.domain.history import History, remembered
from healthqa.domain.plan import Phase
from healthqa.domain.training import Outcome, Tier
from healthqa.domain.window import Window
from signals.advice import KEEP_GOING
from signals.measures.strength import (
    LiftSeries,
    Performance,
    counted_reps,
    heaviest,
    lift_series,
    recent_strongest,
)
from signals.measures.strength_trend import NOISE_PCT
from signals.plateaus import LONG_DAYS, Plateau, plateau
from signals.verdict import Evidence, Lack, Status, Verdict
from signals.wording import format_date, more

DAYS = 84
MIN_SESSIONS = 3
LAST_TRAINED_DAYS = 21
WATCH_MISSES, ACT_MISSES = 2, 3
SAME_LOAD = 0.01  # One load, entered in pounds or in kilograms.
NOISE = NOISE_PCT / 100
NO_GAIN_DAYS, NO_GAIN_SESSIONS = 56, 5
RESET_SHARE = 0.9
NEW_BEST_DAYS = 14
BY_PERFORMANCE = "judged from performance because the log has no rep targets"

_LIGHTER_WEEK = "Take a lighter week, and check sleep and food."


class Progress(NamedTuple):
    """`remark` follows the lift's name."""

    status: Status
    remark: str
    next_step: str = KEEP_GOING
    missing: str = ""


@remembered
def recent_lifts(history: History) -> list[LiftSeries]:
    return lift_series(history, Window.ending_before(history.today, DAYS))


def lift_verdict(history: History, series: LiftSeries) -> Verdict:
    found, sessions = progress(history, series), series.by_day
    unit, per_kg, last = history.units.mass, history.units.show(1.0, "kg"), sessions[-1]
    figures = [Evidence("Last load", last.load_kg * per_kg, unit, 1)]
    if last.missed_kg is not None:
        figures.append(Evidence("Load missed", last.missed_kg * per_kg, unit, 1))
        figures.append(Evidence("Sessions missed at it", len(_run_of_misses(sessions))))
    if (best := recent_strongest(series.performances)) and best.estimated_max:
        figures.append(Evidence("Recent estimated 1RM", best.estimated_max * per_kg, unit, 1))
    return Verdict(
        found.status,
        f"{series.label} {found.remark}.",
        found.next_step,
        tuple(figures),
        Window(sessions[0].day, last.day),
        len({each.day for each in sessions}),
        (series.label,) if found.status.is_alarm else (),
        found.missing,
        Lack.DATA if found.missing else None,
    )


def progress(history: History, series: LiftSeries) -> Progress:
    sessions = series.by_day
    if series.tier is Tier.T3:
        return Progress(Status.OK, "is an accessory, which holds its load by design")
    if (history.today - sessions[-1].day).days > LAST_TRAINED_DAYS:
        return _untold(f"was last trained on {format_date(sessions[-1].day)}", "a recent session")
    if len(sessions) < MIN_SESSIONS:
        return _untold("has too few sessions", more(MIN_SESSIONS - len(sessions), "session"))
    if not any(each.target_reps for each in sessions[-1].sets):
        return _by_performance(history, sessions)
    run = _run_of_misses(sessions)
    # Many programs answer a miss with fewer reps at the same load, which is not yet a stall.
    repeated = _prescribed_reps(sessions[-1]) == _prescribed_reps(sessions[-2])
    if len(run) < (WATCH_MISSES if repeated else ACT_MISSES):
        if any(each.in_range for each in sessions[-1].sets):
            return _by_performance(history, sessions)
        return _by_strength(history, sessions)
    if _is_adding_reps(run):
        return Progress(Status.OK, "is short of its target reps, but still adding them")
    if _went_heavier(history, series, run[-1].missed_kg or 0):
        return Progress(
            Status.OK, "has missed reps, but has just lifted its heaviest load in weeks"
        )
    return _stuck(history, run[-1].missed_kg or 0, len(run))


def _untold(remark: str, missing: str) -> Progress:
    return Progress(Status.UNKNOWN, remark, f"Look again after {missing}.", missing)


def _run_of_misses(sessions: Sequence[Performance]) -> Sequence[Performance]:
    """The latest sessions, for as long as each missed at one load."""
    load = sessions[-1].missed_kg
    run = takewhile(
        lambda each: _is_same_load(each.missed_kg, load) and not each.is_heavy_attempt,
        reversed(sessions),
    )
    return list(run)[::-1]


def _at_any_tier(history: History, series: LiftSeries) -> list[Performance]:
    tiers = (each for each in recent_lifts(history) if each.lift.key == series.lift.key)
    return [one for each in tiers for one in each.performances]


def _went_heavier(history: History, series: LiftSeries, missed_kg: float) -> bool:
    """A back-off set or a further attempt that is missed around a new heaviest lift is no stall."""
    top = heaviest(lifted := sorted(_at_any_tier(history, series), key=lambda each: each.day))
    if not (top and top.best) or _is_same_load(top.best.load_kg or 0, missed_kg):
        return False
    return lifted[0].day < top.day and (lifted[-1].day - top.day).days <= NEW_BEST_DAYS


def _is_same_load(kg: float | None, other: float | None) -> bool:
    return kg is not None and other is not None and abs(kg - other) <= SAME_LOAD * abs(other)


def _is_adding_reps(run: Sequence[Performance]) -> bool:
    """Over all its sets at that load, or by more than a lucky rep in the best of them."""
    reps = list(map(_reps_at_missed_load, run))
    totals, bests = list(map(sum, reps)), [max(each, default=0) for each in reps]
    lately = totals[-ACT_MISSES:]
    rising = lately == sorted(lately) and lately[0] < lately[-1] == max(totals)
    return rising or bests[-1] > max(bests[:-1]) + 1


def _reps_at_missed_load(performance: Performance) -> list[int]:
    return [
        counted_reps(each)
        for each in performance.sets
        if each.outcome is Outcome.DONE and _is_same_load(each.load_kg or 0, performance.missed_kg)
    ]


def _prescribed_reps(performance: Performance) -> int | None:
    return performance.sets[0].target_reps


def _stuck(history: History, load_kg: float, misses: int) -> Progress:
    load, unit = history.units.show(load_kg, "kg"), history.units.mass
    at = f" at {round(load, 1):g} {unit}" if load > 0 else ""
    remark = f"has missed reps{at} in {misses} sessions running"
    if misses < ACT_MISSES:
        return Progress(Status.WATCH, remark, "Rest longer between sets, and try it once more.")
    step = f"Follow your program's reset, or build up from {_easier(history, load_kg)}."
    return Progress(Status.ACT, remark, step)


def _easier(history: History, load_kg: float) -> str:
    unit = history.units.mass
    plates = 5 if unit == "lb" else 2.5
    lighter = RESET_SHARE * history.units.show(load_kg, "kg") // plates * plates
    return f"about {lighter:g} {unit}" if lighter > 0 else "fewer reps a set"


def _by_performance(history: History, sessions: Sequence[Performance]) -> Progress:
    """Where the log has no rep targets, or only the tops of their ranges."""
    found = plateau(sessions)
    has_ranges = any(each.target_reps for each in sessions[-1].sets)
    # Someone who has always done the same reps within their range is following their program.
    if found and (found.was_climbing or not has_ranges):
        judged = _on_a_plateau(history, found)
    else:
        judged = _by_strength(history, sessions)
    return judged if has_ranges else judged._replace(remark=f"{judged.remark}, {BY_PERFORMANCE}")


def _on_a_plateau(history: History, found: Plateau) -> Progress:
    phase = history.phase.phase if history.phase else None
    if phase is Phase.CUT and not found.is_strained:
        return Progress(Status.OK, "is holding up on your cut")
    if phase is Phase.MAINTAIN and not found.is_strained:
        return Progress(Status.OK, "is holding its load and reps")
    since, load_kg = format_date(found.sessions[0].day), found.sessions[-1].load_kg
    remark = f"has added no load or reps in {len(found.sessions)} sessions since {since}"
    if not found.is_strained:
        return Progress(
            Status.WATCH, remark, "Unless you mean to hold it, add a rep or a little load."
        )
    is_long = found.days >= LONG_DAYS and phase is not Phase.CUT  # Few add strength on a cut.
    status = Status.ACT if is_long else Status.WATCH
    return Progress(status, remark, f"Build up again from {_easier(history, load_kg)}.")


def _by_strength(history: History, sessions: Sequence[Performance]) -> Progress:
    latest, earlier = sessions[-MIN_SESSIONS:], sessions[:-MIN_SESSIONS]
    now, before = _best(latest), _best(earlier)
    if _is_struggling(latest) and (lost := _share_lost(latest, earlier)) > NOISE:
        remark = f"has lost {lost:.0%} of its estimated 1RM"
        return Progress(Status.WATCH, remark, _LIGHTER_WEEK)
    if all(each.failed for each in latest):
        remark = f"has failed a set in each of its last {len(latest)} sessions"
        return Progress(Status.WATCH, remark, _LIGHTER_WEEK)
    if sessions[-1].load_kg < (1 - NOISE) * max(each.load_kg for each in sessions):
        return Progress(Status.OK, "is lighter than before, as in a deload or a rebuild")
    phase = history.phase
    if (
        phase
        and phase.phase is Phase.GAIN
        and _has_not_gained(history, sessions, phase.window.start)
    ):
        remark = f"is no stronger after {NO_GAIN_DAYS // 7} weeks of gaining weight"
        return Progress(
            Status.WATCH, remark, "Add a little load or a set, or change the rep range."
        )
    if now > (1 + NOISE) * before > 0:
        peak = max(earlier, key=lambda each: each.estimated_max or 0)
        remark = f"is up {now / before - 1:.0%} in estimated 1RM since {format_date(peak.day)}"
        return Progress(Status.OK, remark)
    holding = phase and phase.phase is Phase.CUT and now >= (1 - NOISE) * before
    return Progress(Status.OK, "is holding up on your cut" if holding else "shows no stall")


def _is_struggling(latest: Sequence[Performance]) -> bool:
    """Whether sets were missed. Lighter work that was all completed was lighter by choice."""
    misses = [each.missed and not each.is_heavy_attempt for each in latest]
    return misses[-1] and sum(misses) >= WATCH_MISSES


def _share_lost(latest: Sequence[Performance], earlier: Sequence[Performance]) -> float:
    """Compares only equal rep schemes, as estimates from different ones differ too much."""
    reps = _prescribed_reps(latest[-1])
    now, before = _best(latest), _best([each for each in earlier if _prescribed_reps(each) == reps])
    return 1 - now / before if now and before else 0


def _has_not_gained(history: History, sessions: Sequence[Performance], gain_began: date) -> bool:
    since = history.today - timedelta(NO_GAIN_DAYS)
    lately = [each for each in sessions if each.day >= since]
    if gain_began > since or len(lately) < NO_GAIN_SESSIONS:
        return False
    if any(each.load_kg < (1 - NOISE) * lately[-1].load_kg for each in lately[1:]):
        return False  # Still climbing back from a reset.
    first = max(len(sessions) - len(lately), 1)
    spans_the_weeks = sessions[0].day <= since + timedelta(7)
    return spans_the_weeks and 0 < _best(sessions[first:]) <= _best(sessions[:first])


def _best(sessions: Sequence[Performance]) -> float:
    return max([each.estimated_max or 0 for each in sessions], default=0)

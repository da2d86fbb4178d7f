"""Each lift with its bests, its trend and its stall verdict."""

from collections import Counter
from datetime import timedelta
from statistics import median

from healthqa.coach.findings import lift_verdict
from healthqa.domain.history import History
from healthqa.domain.text import clipped
from healthqa.domain.training import Tier, TierBasis
from healthqa.domain.window import Window
from healthqa.phrases.lifts import all_lift_series, lift_named, other_versions
from healthqa.tools.arguments.windows import WithUnit
from healthqa.tools.results.coverage import (
    count_of,
    training_coverage,
)
from healthqa.tools.results.parts import (
    drop_empty,
)
from healthqa.tools.results.tables import LABEL, TEXT, Columns, ResultTable
from healthqa.tools.results.text import NOTE_LENGTH, sets_text
from healthqa.tools.results.verdicts import verdict_result
from healthqa.tools.tool import Result, Tool, Words
from signals.measures.daily import all_days
from signals.measures.figures import Subject, percent
from signals.measures.strength import (
    LiftSeries,
    lift_series,
)
from signals.measures.strength_trend import NOISE_PCT, MaxTrend, max_trend
from signals.measures.training_days import SessionKind
from signals.measures.weight import (
    trend,
)

TREND_DAYS = 84
CURRENT_DAYS = 42
ROWS = 15  # More would crowd out the names of the other lifts.


class ExerciseArguments(WithUnit):
    exercise: Words | None = None


def list_exercises(history: History, given: ExerciseArguments) -> Result:
    window = given.window(history, all_days(history))
    whole = window == all_days(history)
    found = _most_relevant_first(
        all_lift_series(history) if whole else lift_series(history, window)
    )
    lift, tier = lift_named(history, given.exercise) if given.exercise else (None, None)
    if lift:
        found = [each for each in found if each.lift.key == lift.key and tier in (None, each.tier)]
    trends = [max_trend(each if given.names_window else _lately(each)) for each in found]
    rows = [_row(history, *pair) for pair in zip(found[:ROWS], trends, strict=False)]
    lifts = count_of("lifts", window, "")
    sessions = lifts.counting("sessions", "sessions")
    others = [(each.label, len(each.performances)) for each in found[ROWS:]]
    return {
        "unit": history.units.mass,
        "window": training_coverage(history, window, SessionKind.LOGGED),
        "exercise_count": lifts(len({each.lift.key for each in found})),
        **drop_empty(strength=_overall(found, trends, lifts) if given.names_window else None),
        "exercises": ResultTable(_columns(history, sessions), rows),
        **drop_empty(
            other_versions=lift and other_versions(history, lift),
            verdicts=_verdicts(history, found, every_one=bool(given.exercise)),
            other_exercises=ResultTable({"exercise": LABEL, "sessions": sessions}, others)
            if others
            else None,
        ),
        "meaning": f"1RMs are estimates. A change under {NOISE_PCT}% is noise, so strength held. "
        "end_1rm is the best of the last sessions, on end_1rm_day. Stall verdicts are as of today.",
    }


def _most_relevant_first(found: list[LiftSeries]) -> list[LiftSeries]:
    """Lifts still being trained, then main lifts, then the most trained."""
    if not found:
        return []
    lately = max(each.performances[-1].day for each in found) - timedelta(CURRENT_DAYS)
    return sorted(
        found,
        key=lambda each: (
            each.performances[-1].day < lately,
            each.tier or "T3",
            -len(each.performances),
        ),
    )


def _lately(series: LiftSeries) -> LiftSeries:
    since = series.performances[-1].day - timedelta(TREND_DAYS)
    return LiftSeries([each for each in series.performances if each.day > since])


def _overall(
    found: list[LiftSeries], trends: list[MaxTrend | None], lifts: Subject
) -> Result | None:
    """One lift's estimate is noisy. Accessories are not trained for their maximum."""
    pairs = zip(found, trends, strict=True)
    main = [change for series, change in pairs if change and series.tier is not Tier.T3]
    if len(main) < 2:
        return None
    directions = Counter(change.direction for change in main)
    return {
        "lifts_and_tiers_compared": lifts.of("compared")(len(main)),
        **{way: lifts.of(f"strength {way}")(directions[way]) for way in ("up", "held", "down")},
        "median_change_pct": Subject("estimated 1RM", "%", lifts.days)
        .change()
        .median(median(change.change_pct for change in main)),
    }


def _columns(history: History, sessions: Subject) -> Columns:
    """A row dates its own estimates."""
    one_rm = Subject.stored_in("kg", "estimated 1RM", history.units)
    return {
        "exercise": LABEL,
        "tier": LABEL,
        "sessions": sessions,
        **dict.fromkeys(("last_day", "heaviest_set", "heaviest_day"), TEXT),
        "best_1rm": one_rm,
        "trend_start_day": TEXT,
        **dict.fromkeys(("start_1rm", "end_1rm", "change_pct"), one_rm),
        "strength": TEXT,
        **dict.fromkeys(("1rm_per_body_weight", "per_body_weight_change_pct"), one_rm),
        **dict.fromkeys(("stall_verdict", "best_1rm_day", "end_1rm_day"), TEXT),
        "change": one_rm,
    }


def _row(history: History, series: LiftSeries, change: MaxTrend | None) -> tuple[object, ...]:
    last_day, best, strongest = series.performances[-1].day, series.heaviest, series.strongest
    one_rm = Subject.stored_in("kg", "estimated 1RM", history.units)
    one_rm = one_rm.of(clipped(series.lift.name), series.tier)
    guessed = series.tier_basis is TierBasis.GUESS
    return (
        series.lift.name,
        f"{series.tier} (guess)" if guessed else series.tier,
        len(series.performances),
        last_day,
        best and best.best and sets_text([best.best], history.units),
        best and best.day,
        strongest and one_rm.max.on(strongest.day)(strongest.estimated_max),
        *(_trend_cells(history, change, one_rm) if change else (None,) * 7),
        lift_verdict(history, series.lift.key, series.tier).status,
        strongest and strongest.day,
        change and change.end_day,
        change
        and one_rm.on(Window(change.start_day, change.end_day)).change()(
            change.end_kg - change.start_kg
        ),
    )


def _trend_cells(history: History, found: MaxTrend, one_rm: Subject) -> tuple[object, ...]:
    days = Window(found.start_day, found.end_day)
    body = trend(history, days)
    start, end = (
        kg / weight if (weight := body.on(day)) else None
        for day, kg in ((found.start_day, found.start_kg), (found.end_day, found.end_kg))
    )
    relative = Subject("estimated 1RM per body weight").of(*one_rm.qualifiers)
    return (
        found.start_day,
        one_rm.on(found.start_day)(found.start_kg),
        one_rm.on(found.end_day)(found.end_kg),
        one_rm.on(days).change().percent(found.change_pct),
        found.direction,
        relative.on(found.end_day)(end),
        relative.on(days).change().percent(percent(end - start, start) if start and end else None),
    )


def _verdicts(history: History, found: list[LiftSeries], every_one: bool) -> list[Result]:
    """In full for the lift asked about; otherwise the reason for the first few alarms."""
    judged = [(each, lift_verdict(history, each.lift.key, each.tier)) for each in found[:ROWS]]
    if every_one:
        return [
            {"exercise": each.label, **verdict_result(verdict, clipped(each.label))}
            for each, verdict in judged
        ]
    alarms = [(each, verdict) for each, verdict in judged if verdict.status.is_alarm]
    return [
        {"exercise": clipped(each.label), "headline": clipped(verdict.headline, NOTE_LENGTH)}
        for each, verdict in alarms[:4]
    ]


TOOL = Tool(
    "list_exercises",
    "Each lift and tier with its best set, its estimated 1RM and that estimate's trend (also "
    "per body weight), and its stall verdict. With exercise, that verdict's reasons. "
    'Examples: {"period": "this_cut"} for "am I keeping my strength?"; {"exercise": "bench"} '
    'for "why is my bench stuck?". Default: best sets of all time, and trends over each '
    f"lift's last {TREND_DAYS} days.",
    ExerciseArguments,
    list_exercises,
)

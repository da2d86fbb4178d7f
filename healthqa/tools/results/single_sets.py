"""The done sets that meet a condition on their reps, load or RPE."""

from collections.abc import Sequence

import numpy as np

from healthqa.domain.history import History
from healthqa.domain.metrics import Metric, Reduction
from healthqa.domain.names import exact_matches
from healthqa.domain.series import NO_DAYS, Mask
from healthqa.domain.training import Outcome, Set
from healthqa.phrases.clauses import COMPARISON, OPERATORS, ends_of_range, split_clauses
from healthqa.phrases.limits import limit_named
from healthqa.tools.results.tables import DAY, LABEL, Columns, ResultTable
from healthqa.tools.tool import Result, ToolError
from signals.measures.daily import DailyMetric
from signals.measures.figures import Subject, percent
from signals.measures.strength import Performance, counted_reps, set_rank

SETS_LISTED = 10
_UNITS = {"reps": "count", "load": "kg", "rpe": "RPE"}
_SPELLINGS = {"reps": (), "load": ("weight",), "rpe": ()}


def matching_sets(
    history: History, lifted: Sequence[Performance], where: str, load: Subject
) -> Result:
    done = [
        (own, each)
        for own in lifted
        for each in own.sets
        if each.outcome is Outcome.DONE and counted_reps(each)
    ]
    met, texts = np.ones(len(done), dtype=bool), []
    for clause in split_clauses(where):
        for comparison in ends_of_range(clause) or [clause]:
            met, text = _narrowed(history, [each for _, each in done], met, comparison)
            texts.append(text)
    condition, found = " and ".join(texts), [done[place] for place in np.flatnonzero(met)]
    about = load.of(f"sets with {condition}")
    sets, days = about.counting("sets done", "sets"), sorted({own.day for own, _ in found})
    heaviest = sorted(found, key=lambda each: set_rank(each[1]), reverse=True)[:SETS_LISTED]
    rows = [
        (own.day, own.lift.name, f"number {place}", each.load_kg, counted_reps(each), each.rpe)
        for place, (own, each) in enumerate(heaviest, 1)
    ]
    columns: Columns = {
        "day": DAY,
        "exercise": LABEL,
        "by_load": LABEL,
        "load": load,
        "reps": load.counting("reps", "reps"),
        "rpe": Subject("RPE"),
    }
    return {
        "condition": condition,
        "sets": sets(len(found)),
        "of_done_sets_pct": sets.percent(percent(len(found), len(done))),
        "reps": about.counting("reps done", "reps")(sum(counted_reps(each) for _, each in found)),
        "days": about.counting("days trained")(len(days)),
        "first_day": min(days, default=None),
        "last_day": max(days, default=None),
        "heaviest": ResultTable(columns, rows, len(found)),
    }


def _narrowed(history: History, sets: list[Set], met: Mask, clause: str) -> tuple[Mask, str]:
    """A statistic is of the sets that earlier clauses left: "reps = 5 and load = max"."""
    compared = COMPARISON.fullmatch(clause)
    if not (compared and (names := exact_matches(compared[1], _SPELLINGS))):
        raise ToolError('Compare reps, load or rpe, joined with "and": "reps >= 5 and rpe < 9".')
    name, sign = names[0], compared[2]
    amounts = [
        {"reps": counted_reps(each), "load": each.load_kg or 0, "rpe": each.rpe}[name]
        for each in sets
    ]
    values = np.array(amounts, dtype=float)
    tested = DailyMetric(history, Metric(name, name, _UNITS[name], Reduction.MEAN), NO_DAYS.within)
    met = met & ~np.isnan(values)
    limit = limit_named(tested, compared[3].strip(), values[met])
    # To a hundredth, since loads in pounds are stored in kilograms.
    holds = OPERATORS[sign](np.round(values - limit.amounts, 2), 0)
    # "Its max" could pass for the lift's 1RM.
    text = limit.text(tested).replace("its ", "this window's ")
    return met & holds, f"{name} {sign} {text}"

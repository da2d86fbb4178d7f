"""Menstrual cycles in a result."""

from healthqa.domain.health_records import (
    MENSTRUAL_FLOW,
)
from healthqa.domain.history import History
from healthqa.domain.window import Window
from healthqa.phrases.records import (
    NEEDS_EXPORT,
)
from healthqa.tools.results.coverage import coverage
from healthqa.tools.results.parts import drop_empty
from healthqa.tools.results.readings import (
    READINGS_LISTED,
    not_listed,
)
from healthqa.tools.tool import Result
from signals.measures.cycles import current_cycle_day, cycles, next_period, phase_by_day, summarise
from signals.measures.daily import DailyMetric
from signals.measures.figures import Subject
from signals.measures.record_series import (
    record_series,
)

_NO_ADVICE = "Phases are estimates from logged periods. Give no fertility or contraception advice."
_NEEDS_CYCLES = "three whole cycles in a row up to a current one, with no pregnancy or long break"
_ONLY_AN_ESTIMATE = (
    "Give the range, never one day alone. It assumes a cycle like the recent ones, which illness, "
    "stress, pregnancy or a change of contraception can undo. It says nothing of fertile days."
)
_OVERDUE = (
    "No period is stored by the latest day that recent cycles suggest. It may be unlogged or not "
    "yet exported. If it has not come, a pregnancy test or a clinician can help. Name no cause."
)


def cycles_result(history: History, name: str, window: Window) -> Result:
    """A cycle belongs to the window that it starts in."""
    if MENSTRUAL_FLOW in history.needs_export:
        return {"readings": [], "notice": NEEDS_EXPORT}
    begun = [each for each in cycles(history) if each.start in window]
    whole = [each for each in begun if each.length]
    length, own = Subject("cycle length", "days", window), Subject(name.replace("_", " "), "days")
    numbers = record_series(history, name)
    known = [*numbers[1].within(window).items()] if numbers else []
    readings = [
        {"day": day, "value": own.on(day)(days)} for day, days in known[-READINGS_LISTED * 2 :]
    ]
    summary: Result = {"cycles": length.counting("cycles", "")(len(whole))}
    if numbers and (found := summarise(whole)):
        asked = DailyMetric(history, numbers[0], numbers[1].within)
        summary |= asked.summary(asked.series(window), asked.subject.on(window))
        summary["regular"] = found.regular
        summary["longest_minus_shortest_cycle"] = length.named("spread of cycle lengths")(
            found.longest - found.shortest
        )
    return {
        "unit": "days",
        "window": coverage(window, len(begun), {}),
        "summary": summary,
        "current": current_cycle(history),
        "next_period": _next_period(history),
        **drop_empty(starts_without_a_length=[c.start for c in begun if not c.length][-8:]),
        "readings": readings,
        **not_listed(len(known) - len(readings)),
        "meaning": f"day is a period's first. regular: lengths within 9 days. {_NO_ADVICE}",
    }


def _next_period(history: History) -> Result:
    if (found := next_period(history)) is None:
        return {"needs": _NEEDS_CYCLES}
    today, (earliest, latest) = history.today, (found.days.start, found.days.end)
    days = Subject("time until the next period", "days").on(today)
    chance = Subject("chance that the next period starts within the range", "%", found.days)
    result: Result = {
        "earliest": earliest,
        "latest": latest,
        "from_cycles": Subject("recent cycles").counting("recent cycles", "")(found.cycles),
        "meaning": _ONLY_AN_ESTIMATE,
    }
    if today > latest:
        past = days.named("time since the latest day expected")((today - latest).days)
        return result | {"days_past_latest": past, "meaning": _OVERDUE}
    likeliest = found.likeliest if found.likeliest and found.likeliest >= today else None
    return result | {
        "likeliest": likeliest,
        "days_to_earliest": days.of("at the earliest")(max((earliest - today).days, 0)),
        "days_to_latest": days.of("at the latest")((latest - today).days),
        "chance_in_range_pct": chance(found.chance_pct),
    }


def current_cycle(history: History) -> Result | None:
    if (day := current_cycle_day(history)) is None:
        return None
    return {
        "started": cycles(history)[-1].start,
        "day_today": Subject("day of the cycle").on(history.today)(day),
        "phase_today": phase_by_day(history).get(history.today),
    }

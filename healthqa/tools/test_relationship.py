"""Whether one metric moves with another, or which habits move with it."""

import math
from datetime import timedelta

from pydantic import Field

from healthqa.domain.history import History
from healthqa.domain.window import Window
from healthqa.phrases.metrics import metric_named
from healthqa.tools.arguments.windows import MAX_LAG, Windowed
from healthqa.tools.results.checks import checks
from healthqa.tools.results.coverage import count_of, coverage, metric_coverage
from healthqa.tools.results.parts import drop_empty
from healthqa.tools.results.scans import scan_result
from healthqa.tools.tool import Result, Tool, ToolError, Words
from signals.measures.daily import DailyMetric, Timing
from signals.measures.figures import Subject
from signals.measures.relationships import (
    MIN_EFFECTIVE_DAYS,
    Link,
    Relationship,
    relationship,
    round_step,
)
from signals.measures.safe_intake import NO_DIET_ADVICE
from signals.scans.links import DEFAULT_DAYS, what_goes_with
from signals.scans.scope import is_barred

NIGHT_BEFORE = "The outcome is from the night before. For the night after, call again with lag 1."
_MEANINGS = {
    Link.RELATED: "They move together from day to day. That does not show a cause.",
    Link.NO_EVIDENCE: "No link shows. One as large as the interval's ends may still exist.",
    Link.UNKNOWN: "The data cannot tell. That is not evidence of no link.",
}


class RelationshipArguments(Windowed):
    metric: Words | None = Field(None, description="The possible cause. Omit to try every habit")
    outcome: Words = Field(description="For lifts: lifting_performance")
    lag: int = Field(0, ge=0, le=MAX_LAG, description="Days from metric to outcome")


def relationship_between(history: History, given: RelationshipArguments) -> Result:
    if given.metric is None:
        return _every_habit(history, given)
    driver, outcome = metric_named(history, given.metric), metric_named(history, given.outcome)
    if driver.metric == outcome.metric:
        raise ToolError("metric and outcome are the same. Give two different metrics.")
    window, lag = given.window(history, DEFAULT_DAYS), timedelta(given.lag)
    earlier = Window(window.start - lag, window.end - lag)
    found = relationship(driver.series(earlier), outcome.series(window), given.lag)
    left_out = {**driver.left_out(earlier), **outcome.left_out(window)}
    is_backwards = (driver.timing, outcome.timing) == (Timing.DAY, Timing.NIGHT)
    return {
        "status": found.finding,
        "meaning": _MEANINGS[found.finding],
        "metric": driver.metric.name,
        "outcome": outcome.metric.name,
        "outcome_label": outcome.metric.label,
        "lag_days": Subject("lag", "days")(given.lag),
        "window": coverage(window, found.paired_days, left_out),
        "effective_days": count_of("effectively independent days", window)(
            math.floor(found.effective_days)
        ),
        **drop_empty(
            read_as=driver.read_as or outcome.read_as,
            night=NIGHT_BEFORE if is_backwards and not given.lag else None,
            correlation=Subject(
                f"correlation of {driver.in_words} with {outcome.in_words}", days=window
            ).interval(found.correlation),
            effect=_effect(found, driver, outcome, window),
            needs=None if found.slope else _needs(found),
        ),
        **checks([driver, outcome], window),
    }


def _every_habit(history: History, given: RelationshipArguments) -> Result:
    if given.lag > 1:
        raise ToolError("Without metric, the same day and the day before are tried. Drop lag.")
    outcome, window = metric_named(history, given.outcome), given.window(history, DEFAULT_DAYS)
    named = {"outcome": outcome.metric.name, "outcome_label": outcome.metric.label}
    named |= drop_empty(read_as=outcome.read_as)
    if is_barred(outcome):
        return {**named, "findings": [], "diet_advice": NO_DIET_ADVICE}
    return {
        **named,
        "window": metric_coverage(outcome, window, listed=1),
        **scan_result(what_goes_with(history, outcome, window), "habits"),
        **checks([outcome], window),
    }


def _effect(
    found: Relationship, driver: DailyMetric, outcome: DailyMetric, window: Window
) -> Result | None:
    if found.slope is None:
        return None
    higher = driver.subject.minus("usual")
    step = round_step(driver, found)
    when = f"with {higher.shown(step):,g} {higher.unit} more {driver.in_words}".replace("  ", " ")
    effect = outcome.subject.on(window).of(when).minus("usual")
    return {
        "when_metric_is_higher_by": {"value": higher(step), "unit": driver.change_unit},
        "unit": outcome.change_unit,
        **effect.with_ends(found.slope.scaled(step), "change"),
    }


def _needs(found: Relationship) -> str:
    if found.is_flat:
        return "both metrics to vary from day to day"
    return f"more days with both metrics: {MIN_EFFECTIVE_DAYS} effective days at least"


TOOL = Tool(
    "test_relationship",
    "Whether outcome moves with metric from day to day, after removing slow drift and weekday "
    "habits: related, no_evidence or unknown, with the effect's size. A relationship is not "
    "a cause. A night is dated by its morning: from sleep to that day use lag 0, and from a "
    "day's doings to the night after use lag 1. Choose the lag beforehand, since trying many "
    'finds false links. Example: {"metric": "alcohol", "outcome": "resting heart rate", '
    f'"lag": 1}}. Default {DEFAULT_DAYS} days. For "what goes with my sleep?", give outcome '
    "alone: it scans every habit and tag, allowing for how many it tries.",
    RelationshipArguments,
    relationship_between,
)

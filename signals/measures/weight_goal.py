"""When the trend would reach a goal weight, if its rate held."""

from datetime import date, timedelta
from typing import NamedTuple

from healthqa.domain.history import History
from signals.measures.estimate import Estimate
from signals.measures.rate import LAST_WEIGH_IN_DAYS, rate_needs, recent_rate, recent_window
from signals.measures.safe_intake import IntakePlan, intake_for, is_underweight, loss_warning
from signals.measures.weight import current_trend

HORIZON_WEEKS = 156  # No rate holds for longer.
PROJECTED_WEEKS = 53
ARRIVED_KG = 0.1


class GoalArrival(NamedTuple):
    """The dates follow the rate and the two ends of its interval."""

    to_go_kg: float | None = None
    weeks: float | None = None
    day: date | None = None
    earliest: date | None = None
    latest: date | None = None
    why_no_date: str = ""


def arrival(history: History, goal_kg: float) -> GoalArrival:
    now, rate = current_trend(history), recent_rate(history)
    if now is None or rate is None:
        return GoalArrival(
            why_no_date=f"Needs {rate_needs(history, recent_window(history))} lately."
        )
    if (history.today - now.weighed).days > LAST_WEIGH_IN_DAYS:
        return GoalArrival(why_no_date="Needs a new weigh-in.")
    to_go = goal_kg - now.kg
    if why := _objection(history, goal_kg, to_go):
        return GoalArrival(to_go, why_no_date=why)
    return arrival_at_rate(now.day, to_go, rate.kg_per_week, "weight")


def arrival_at_rate(start: date, to_go: float, per_week: Estimate, noun: str) -> GoalArrival:
    toward = per_week.scaled(1 / to_go)  # The share of the way covered each week.
    if toward.low <= 0:
        side = "below" if to_go > 0 else "above"
        moving = "moving away from it" if toward.high < 0 else "not clearly moving toward it"
        return GoalArrival(to_go, why_no_date=f"The trend is {side} that {noun}, and {moving}.")
    if toward.value * HORIZON_WEEKS < 1:
        return GoalArrival(to_go, why_no_date="At this rate it is years away.")
    day, earliest, latest = (
        start + timedelta(round(7 / share)) if share * HORIZON_WEEKS >= 1 else None
        for share in (toward.value, toward.high, toward.low)
    )
    return GoalArrival(to_go, 1 / toward.value, day, earliest, latest)


def projected(history: History, day: date) -> Estimate | str:
    """The trend on a coming day if the recent rate held, or why there is none."""
    now, rate = current_trend(history), recent_rate(history)
    if now is None or rate is None or (history.today - now.weighed).days > LAST_WEIGH_IN_DAYS:
        return "Needs more recent weigh-ins."
    weeks = (day - now.day).days / 7
    if weeks > PROJECTED_WEEKS:
        return "That is over a year away, which is too far to predict."
    kg = rate.kg_per_week.scaled(weeks).shifted(now.kg)
    return (
        _objection(history, kg.value, kg.value - now.kg) if kg.value < now.kg - ARRIVED_KG else ""
    ) or kg


def plan_to_reach(history: History, goal_kg: float, day: date) -> tuple[IntakePlan, date | None]:
    """The intake for it within the safe limits, and the day that this intake would get there."""
    now = current_trend(history)
    if now is None or (history.today - now.weighed).days > LAST_WEIGH_IN_DAYS:
        return IntakePlan(None, 0, missing="a new weigh-in"), None
    to_go = goal_kg - now.kg
    plan = intake_for(history, 7 * to_go / (day - history.today).days)
    if plan.kcal and to_go <= -ARRIVED_KG and (why := _objection(history, goal_kg, to_go)):
        return IntakePlan(None, 0, why), None
    weeks = to_go / plan.kg_per_week if plan.kcal and plan.kg_per_week else 0
    return plan, history.today + timedelta(round(7 * weeks)) if 0 < weeks <= HORIZON_WEEKS else None


def _objection(history: History, goal_kg: float, to_go: float) -> str:
    if abs(to_go) < ARRIVED_KG:
        return "The trend is there now."
    if to_go > 0:
        return ""
    if is_underweight(history, goal_kg):
        return "That weight is underweight at this height. Talk to a clinician."
    return loss_warning(history)

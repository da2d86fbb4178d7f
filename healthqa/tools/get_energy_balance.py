"""The deficit or surplus by the scale, beside what the watch and MacroFactor say."""

from pydantic import Field

from healthqa.domain.history import History
from healthqa.domain.window import Window
from healthqa.phrases.amounts import goal_kg, stored_amount
from healthqa.phrases.periods import coming_day
from healthqa.tools.arguments.windows import WithUnit
from healthqa.tools.results.checks import PER_DAY, scale_check, too_short, wearable
from healthqa.tools.results.coverage import count_of, dates, metric_coverage
from healthqa.tools.results.parts import direction, drop_empty, span_of
from healthqa.tools.results.weight import (
    BALANCE,
    BURNED,
    BY_SCALE,
    by_phase,
    weekly_change,
    weekly_rate,
)
from healthqa.tools.tool import Result, Tool, ToolError, Words
from signals.measures.comparison import change_between
from signals.measures.daily import daily_metric
from signals.measures.derived import KCAL_PER_G
from signals.measures.energy import energy_balance
from signals.measures.expenditure import expenditure, expenditure_needs, expenditure_series
from signals.measures.figures import Subject, subtract
from signals.measures.nutrition import targets_for
from signals.measures.rate import recent_window, weight_rate
from signals.measures.safe_intake import intake_for, scant_intake
from signals.measures.weight_goal import plan_to_reach

_BURNED_KEY = "expenditure_kcal_per_day"
FAT_SHARE = 0.25
_EATEN = Subject("calories eaten", "kcal a day", metric="calories")


class EnergyArguments(WithUnit):
    weekly_change: Words | None = Field(
        None, description='For the intake that would give it, e.g. "-1 lb"; "0" to maintain'
    )
    goal_weight: Words | None = Field(None, description="With by. Default: the set goal")
    by: Words | None = Field(
        None, description='For the intake that reaches the goal by then: a date, "8 weeks", "june"'
    )


def get_energy_balance(history: History, given: EnergyArguments) -> Result:
    window = given.window(history, recent_window(history))
    balance, rate = energy_balance(history, window), weight_rate(history, window)
    days = rate.window if rate else window
    weighed = rate and {
        "unit": history.units.mass,
        "weigh_ins": count_of("weigh-ins", days, "")(rate.weigh_ins),
        **weekly_rate(history, rate),
        **dates(days),
    }
    return {
        "window": metric_coverage(daily_metric(history, "calories"), window),
        "scale": BALANCE.of(BY_SCALE).on(days).interval(balance.scale, PER_DAY),
        "status": direction(balance.scale, "surplus", "deficit", "no clear deficit or surplus"),
        "weight_rate": weighed,
        "intake_kcal_per_day": _EATEN.on(window).mean(balance.intake),
        "expenditure_by_scale": BURNED.of(BY_SCALE).on(days).interval(balance.expenditure, PER_DAY),
        "wearable": wearable(balance, days),
        "macrofactor": _macrofactor(history, window),
        "running_expenditure": _running_expenditure(history, window),
        **drop_empty(
            needs=too_short(window) or balance.missing,
            by_phase=by_phase(history, window),
            intake_plan=_plan(history, given),
        ),
        **(scale_check(history, window) if too_short(window) else {}),
        "meaning": "Negative is a deficit. scale is the real one. wearable is intake minus the "
        "watch's burn: it is off by as much as the watch overcounts and the food log undercounts.",
    }


def _macrofactor(history: History, window: Window) -> Result | None:
    burned = history.series("expenditure", window)
    if not burned:
        return None
    eaten, on_logged_days = history.series("calories", window).paired(burned)
    first, last = burned.values[[0, -1]].tolist()
    net, burn = (each.of("by MacroFactor").on(window) for each in (BALANCE, BURNED))
    return {
        PER_DAY: net(eaten.mean - on_logged_days.mean if eaten else None),
        _BURNED_KEY: burn.mean(burned.mean),
        "first": {"day": burned.first_day, _BURNED_KEY: burn.on(burned.first_day)(first)},
        "last": {"day": burned.last_day, _BURNED_KEY: burn.on(burned.last_day)(last)},
        "expenditure_change_kcal_per_day": burn.change()(last - first),
    }


def _running_expenditure(history: History, window: Window) -> Result:
    """As it was estimated on the window's first and last logged days."""
    known, _ = expenditure_series(history, window).value.paired(history.series("calories"))
    first, last = (
        (expenditure(history, known.first_day), expenditure(history, known.last_day))
        if known
        else (None, None)
    )
    if first is None or last is None:
        return {"needs": expenditure_needs(history, window.end)}
    change, burn = change_between(first, last), BURNED.of("running estimate")
    return {
        "first": {"day": known.first_day, **burn.on(known.first_day).with_ends(first, PER_DAY)},
        "last": {"day": known.last_day, **burn.on(known.last_day).with_ends(last, PER_DAY)},
        "change": burn.on(span_of(known)).change().with_ends(change, PER_DAY),
        "direction": direction(change, "risen", "fallen", "no clear change"),
    }


def _macros(history: History, kcal: float) -> Result | None:
    today = history.today
    protein = targets_for(history, "protein", Window(today, today)).on(today)
    fat = FAT_SHARE * kcal / KCAL_PER_G["fat"]
    if protein is None:
        return None
    carbs = ((1 - FAT_SHARE) * kcal - KCAL_PER_G["protein"] * protein) / KCAL_PER_G["carbs"]
    grams = {"protein": protein, "fat": fat, "carbs": max(carbs, 0)}
    return {
        **{f"{name}_g": Subject(f"planned {name}", "g a day")(g) for name, g in grams.items()},
        "basis": f"today's protein target, {FAT_SHARE:.0%} of calories as fat, the rest as carbs",
    }


def _plan(history: History, given: EnergyArguments) -> Result | None:
    if given.goal_weight or given.by:
        set_goal = history.phase.goal.weight_kg if history.phase else None
        kg = goal_kg(history, given.goal_weight) if given.goal_weight else set_goal
        if kg is None or given.by is None or given.weekly_change:
            raise ToolError("Give goal_weight and by together, or else weekly_change.")
        plan, reached = plan_to_reach(history, kg, coming_day(history.today, given.by))
    elif given.weekly_change:
        wanted = stored_amount(given.weekly_change, "kg", history.units.mass)
        plan, reached = intake_for(history, wanted), None
    else:
        return None
    eating = energy_balance(history, recent_window(history)).intake
    intake, change = _EATEN.named("planned intake"), weekly_change(history).of("planned")
    # After a sudden drop, six weeks' mean would make eating more look like eating less.
    more = None if scant_intake(history) else subtract(plan.kcal and plan.kcal.value, eating)
    return drop_empty(
        intake=intake.interval(plan.kcal, PER_DAY),
        minus_recent_intake_kcal_per_day=intake.minus("recent intake")(more),
        weight_change=plan.kcal
        and {"per_week": change(plan.kg_per_week), "unit": history.units.mass},
        example_macros=plan.kcal and _macros(history, plan.kcal.value),
        reaches_goal_on=reached,
        limit=plan.limit,
        needs=plan.missing,
    )


TOOL = Tool(
    "get_energy_balance",
    "The real deficit or surplus, from the scale, and the expenditure (maintenance calories) "
    "that it implies, beside MacroFactor's and the watch's. Intake minus the watch's calories "
    "is not the deficit. Also how expenditure changed, and the intake for a weekly change or "
    "for a weight by a date, within safe limits, with "
    "macros. Never suggest eating less than intake_plan, "
    'and give no intake where it gives none. Examples: {"weekly_change": "-1 lb"}; '
    '{"goal_weight": "80 kg", "by": "june"}. Default: up to the last 42 days of this phase.',
    EnergyArguments,
    get_energy_balance,
)

"""Today so far. The one tool that sees a day before it is complete."""

from datetime import date

from pydantic import Field

from healthqa.domain.catalog import MACROS, WATCH_ENERGY
from healthqa.domain.history import History
from healthqa.domain.partial import PartialDays
from healthqa.domain.window import Window
from healthqa.phrases.amounts import amount_of
from healthqa.phrases.metrics import metric_named
from healthqa.tools.results.checks import scale_check
from healthqa.tools.results.coverage import count_of
from healthqa.tools.results.parts import drop_empty
from healthqa.tools.results.records import todays_records
from healthqa.tools.results.tables import LABEL, TEXT, Columns, ResultTable
from healthqa.tools.results.text import sets_text
from healthqa.tools.results.verdicts import verdict_result
from healthqa.tools.results.weight import beside_trend, weekly_rate
from healthqa.tools.tool import Arguments, Result, Tool, ToolError, Words
from signals.last_night import last_night
from signals.measures.daily import DailyMetric, daily_metric
from signals.measures.figures import LEFT_OR_OVER, Figure, Subject, percent, subtract
from signals.measures.meal_times import part_of_day
from signals.measures.nutrition import targets_for
from signals.measures.rate import recent_rate, recent_window
from signals.measures.safe_intake import NO_DIET_ADVICE
from signals.measures.session_table import rows_of
from signals.measures.strength import session_performances
from signals.measures.week_budget import week_budget
from signals.measures.weight import REACH_DAYS, current_trend, is_implausible, noise_band, weigh_ins
from signals.measures.weight_change import weight_subject
from signals.rules.heart import heart

FOODS_LISTED = 12
_SO_FAR = ("steps", "distance", "exercise_time", "water", "caffeine", "resting_hr", "hrv")
_STAGES = ("sleep_deep", "sleep_rem", "sleep_core")
_LAST_NIGHT = (
    "sleep",
    *_STAGES,
    "sleep_awake",
    "sleep_latency",
    "bedtime",
    "wake_time",
)


class TodayArguments(Arguments):
    metric: Words | None = Field(None, description="One more sum so far, e.g. fiber")
    goal: Words | None = Field(None, description='For what is left of that metric: "180 g"')


def get_today(history: History, given: TodayArguments, partial: PartialDays) -> Result:
    return {
        "day": history.today,
        "weekday": f"{history.today:%A}",
        "partial": True,
        **drop_empty(asked=_asked(history, partial, given)),
        "food": {name: _macro(history, partial, name) for name in MACROS},
        **drop_empty(
            food_targets_set_on=_targets_set_on(history),
            week_calories=_week(history, partial),
            diet_advice=NO_DIET_ADVICE if history.no_diet_advice else None,
        ),
        "so_far": _values(history, partial, _SO_FAR),
        **_watch_energy(history, partial),
        "last_night": _last_night(history, partial) or None,
        "night": _night(history, partial),
        "weigh_in": _weigh_in(history, partial),
        **drop_empty(
            foods=_foods(history, partial),
            training=_training(history, partial),
            sets=_sets(history, partial),
            heart=_heart(history, partial),
        ),
        **todays_records(history, partial.records()),
        "last_reported": _last_reported(history, partial),
        "meaning": "As of each source's last export. null means not reported, not zero.",
    }


def _asked(history: History, partial: PartialDays, given: TodayArguments) -> Result | None:
    if given.metric is None:
        if given.goal:
            raise ToolError('Give the goal\'s metric too, such as "protein".')
        return None
    asked = metric_named(history, given.metric)
    name, about = asked.metric.name, asked.subject.on(history.today)
    if not (asked.adds_up and name in history.definitions):
        raise ToolError("metric takes a stored sum, such as fiber or steps. Call again without it.")
    if given.goal and name == "calories":
        raise ToolError("A goal for calories needs safe limits. Call again without it.")
    value, goal = partial.so_far(name), amount_of(asked, given.goal) if given.goal else None
    return {
        "metric": name,
        "unit": asked.unit,
        "so_far": _against_target(asked, value)[0],
        **drop_empty(
            goal=about.named(f"{about.name} goal")(goal),
            left=about.minus("the goal", LEFT_OR_OVER)(subtract(goal, value)),
        ),
    }


def _last_night(history: History, partial: PartialDays) -> Result:
    night, asleep = _values(history, partial, _LAST_NIGHT), partial.so_far("sleep")
    staged = sum(partial.so_far(name) or 0 for name in _STAGES)
    for name in night.keys() & _STAGES if asleep and staged else ():
        share = daily_metric(history, f"{name}_pct").subject.on(history.today)
        night[name]["of_sleep_pct"] = share(percent(partial.so_far(name) or 0, asleep or 0))
    return night


def _macro(history: History, partial: PartialDays, name: str) -> Result:
    asked = daily_metric(history, name)
    eaten, target, left = _against_target(asked, partial.so_far(name))
    return {"unit": asked.unit, "so_far": eaten, "target": target, "left": left}


def _against_target(asked: DailyMetric, value: float | None) -> tuple[Figure | None, ...]:
    """Today's value, its target, and what is left of that."""
    today = asked.history.today
    target = targets_for(asked.history, asked.metric.name, Window(today, today)).on(today)
    about = asked.subject.on(today)
    left = about.minus("the target", LEFT_OR_OVER)(subtract(target, value))
    so_far = about if asked.metric.name in _LAST_NIGHT else about.of("so far")
    return so_far(value), about.target(target), left


def _week(history: History, partial: PartialDays) -> Result | None:
    budget = week_budget(history, partial.so_far("calories") or 0)
    if budget is None:
        return None
    kcal = daily_metric(history, "calories").subject.on(budget.week).of("this week")
    unlogged = kcal.counting("unlogged days, counted as on target")
    return drop_empty(
        target=kcal.target.total(budget.target),
        eaten=kcal.of("so far").total(budget.eaten),
        unlogged_days_counted_as_on_target=unlogged(budget.unlogged_days or None),
        left=kcal.minus("the target", LEFT_OR_OVER).total(budget.left),
        days_left_with_today=kcal.counting("days left, with today")(budget.days_left),
        per_day_with_today=kcal.named("calories for each day left").per("day")(budget.per_day),
        limit="Raised to the safe floor. Do not make up the rest." if budget.is_raised else None,
    )


def _targets_set_on(history: History) -> date | None:
    return max((each.since for name in MACROS if (each := history.target(name))), default=None)


def _values(history: History, partial: PartialDays, names: tuple[str, ...]) -> Result:
    found = {}
    for name in names:
        if (value := partial.so_far(name)) is not None:
            asked = daily_metric(history, name)
            so_far, target, left = _against_target(asked, value)
            found[name] = drop_empty(value=so_far, unit=asked.unit, target=target, left=left)
    return found


def _night(history: History, partial: PartialDays) -> Result:
    night = last_night(history, partial.so_far, partial.records())
    vitals = {}
    for vital in night.vitals:
        asked = daily_metric(history, vital.metric)
        about = asked.subject.on(history.today).of("last night")
        vitals[vital.metric] = {
            "value": about(vital.value),
            "usual": about.named(f"usual {about.name}")(vital.usual),
            "unit": asked.unit,
            "off": vital.metric in night.off,
        }
    return drop_empty(
        status=night.status, headline=night.headline, training=night.training, vitals=vitals
    )


def _heart(history: History, partial: PartialDays) -> Result | None:
    """A warning from today's readings, if `get_signals` does not already give it."""
    verdict = heart(history, partial.records())
    return None if verdict == heart(history) else verdict_result(verdict)


def _watch_energy(history: History, partial: PartialDays) -> Result:
    burned = _values(history, partial, WATCH_ENERGY)
    return (
        {"watch_energy": burned, **scale_check(history, recent_window(history))} if burned else {}
    )


def _weigh_in(history: History, partial: PartialDays) -> Result | None:
    kg, known, rate = partial.so_far("weight"), current_trend(history), recent_rate(history)
    if kg is None:
        return None
    lately = weigh_ins(history, Window.ending_before(history.today, REACH_DAYS)).kept
    fresh = known if lately else None
    previous = lately and {
        "day": lately.last_day,
        "today_minus_it": weight_subject(history, "weigh-in")
        .on(history.today)
        .minus("the previous weigh-in")(kg - float(lately.values[-1])),
    }
    return {
        "unit": history.units.mass,
        **beside_trend(history, history.today, kg, fresh and fresh.kg, noise_band(history)),
        "rate": rate and weekly_rate(history, rate),
        **drop_empty(
            last_7_days=_against_the_week(history, kg),
            previous_weigh_in=previous or None,
            implausible=is_implausible(history, kg) or None,
        ),
        "meaning": "A day's swing is water and food. Only the rate shows fat gained or lost.",
    }


def _against_the_week(history: History, kg: float) -> Result | None:
    week, weigh_in = Window.ending_before(history.today, 7), weight_subject(history, "weigh-in")
    if not (kept := weigh_ins(history, week).kept):
        return None
    gap = weigh_in.on(history.today).minus("the 7-day average")
    return {"mean": weigh_in.on(week).mean(kept.mean), "today_minus_it": gap(kg - kept.mean)}


def _foods(history: History, partial: PartialDays) -> ResultTable | None:
    foods = sorted(partial.foods(), key=lambda food: -(food.calories or 0))
    rows = [
        (each.name, *map(each.amount, MACROS), f"at {each.time}" if part_of_day(each) else None)
        for each in foods[:FOODS_LISTED]
    ]
    macros = {
        "kcal" if name == "calories" else f"{name}_g": daily_metric(history, name).subject
        for name in MACROS
    }
    amounts = {key: about.on(history.today) for key, about in macros.items()}
    columns: Columns = {"food": LABEL, **amounts, "eaten": TEXT}
    return ResultTable(columns, rows, len(foods)) if rows else None


def _training(history: History, partial: PartialDays) -> ResultTable | None:
    found = rows_of(history, partial.sessions(), partial.workouts())
    columns: Columns = {
        "activity": LABEL,
        "name": LABEL,
        "minutes": Subject("duration", "min").on(history.today),
        history.units.distance: Subject.stored_in("km", "distance", history.units).on(
            history.today
        ),
    }
    rows = [(each.activity, each.name, each.duration, each.distance) for each in found]
    return ResultTable(columns, rows) if rows else None


def _sets(history: History, partial: PartialDays) -> ResultTable | None:
    rows = [
        (each.lift.name, sets_text(each.sets, history.units))
        for session in partial.sessions()
        for each in session_performances(session)
    ]
    return ResultTable({"exercise": LABEL, "sets": TEXT}, rows) if rows else None


def _last_reported(history: History, partial: PartialDays) -> Result:
    found: Result = {}
    for source, spans in history.reported.items():
        behind = (history.yesterday - spans[-1].end).days
        found[source.label] = {
            "complete_through": spans[-1].end,
            "days_behind": count_of("days behind").of(source.label)(behind),
        }
    for source, made in partial.exported_at.items():
        found.setdefault(source.label, {})["exported"] = f"{made:%Y-%m-%d %H:%M %Z}"
    return found


TOOL = Tool(
    "get_today",
    "Today so far, which no other tool shows: food and what is left of the day's targets and "
    "the week's calories, steps, training, last night's sleep and vitals with whether to "
    "train, this morning's weigh-in beside its trend, today's blood pressure and ECGs, and when "
    'each source last reported. The day is not over, so say "so far" and never compare it with '
    'whole days. Example: for "how did I sleep?" or "what can I still eat?", call it with {}.',
    TodayArguments,
    get_today,
)

"""Calories and macros against their targets, and the foods behind them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

import numpy as np
from pydantic import Field

from healthqa.domain.catalog import MACROS
from healthqa.domain.food import Food
from healthqa.domain.history import History
from healthqa.domain.metrics import Group
from healthqa.domain.series import Series
from healthqa.domain.text import clipped
from healthqa.domain.units import convert
from healthqa.domain.window import Window
from healthqa.phrases.conditions import days_where
from healthqa.phrases.formulas import hours_named
from healthqa.phrases.metrics import metric_named
from healthqa.tools.arguments.windows import Windowed
from healthqa.tools.results.coverage import count_of, metric_coverage
from healthqa.tools.results.parts import against_target, drop_empty, streaks_of
from healthqa.tools.results.tables import DAY, LABEL, TEXT, Columns, ResultTable
from healthqa.tools.tool import Result, Tool, ToolError, Words
from signals.measures.daily import UNDERCOUNTED, DailyMetric, daily_metric
from signals.measures.derived import KCAL_PER_G
from signals.measures.figures import Subject, percent
from signals.measures.foods import TIMES, food_totals, foods_named, hour_eaten, near_names
from signals.measures.meal_times import LEAST_KCAL, PARTS_OF_DAY, part_of_day
from signals.measures.nutrition import (
    CALORIE_TOLERANCE,
    PROTEIN_G_PER_KG,
    PROTEIN_MET_SHARE,
    adherence,
    default_target_days,
    targets_for,
)
from signals.measures.safe_intake import NO_DIET_ADVICE
from signals.measures.statistics import (
    Grouping,
    finest_grouping,
    mean,
)
from signals.measures.tables import by_period, daily_table, period_rows
from signals.measures.weight import trend

DEFAULT_DAYS = 7
ROWS = 31
FOOD_DAYS = 31  # Over more, foods are loaded only when asked for.
_NO_SUCH_NAME = (
    "no name logged on these days has those words. Only names are searched, not kinds of food, so "
    'it may be logged as something else. Join names with "or", or drop food to list them'
)
_NO_TIMES = "the log gives no times for these days"
FOODS_LISTED = 12
LEFT_OUT_LISTED = 40
_PER_CALORIE = re.compile(r"(?: per |/ ?)(?:100 ?)?(?:calories?|k?cal)$| density$", re.I)
_PER_SERVING = re.compile(r"(?: per |/ ?)(?:serving|portion|entry|time)$", re.I)
_COLUMNS = {
    "calories": ("calories_kcal", "target_kcal"),
    "protein": ("protein_g", "protein_target_g"),
    "carbs": ("carbs_g", None),
    "fat": ("fat_g", None),
}
_MET = {
    "protein": f"at least {PROTEIN_MET_SHARE:.0%} of the day's target",
    "calories": f"within {CALORIE_TOLERANCE:.0%} of the day's target",
}


class NutritionArguments(Windowed):
    rank_by: Words | None = Field(
        None,
        description='Rank foods by this nutrient, e.g. "sodium", "protein per calorie" or '
        '"fat per serving", or by '
        '"times". Default: calories',
    )
    food: Words | None = Field(
        None, description='Only foods with these words ("pizza"), or of "dinner" or "after 21:00"'
    )
    foods_on: Words | None = Field(None, description='Only foods of such days: "weekend", "ran"')
    show: Literal["foods", "nutrients"] = "foods"


def get_nutrition(history: History, given: NutritionArguments) -> Result:
    window = given.window(history, DEFAULT_DAYS)
    asked = {name: daily_metric(history, name) for name in MACROS}
    macros = {name: _macro(each, window) for name, each in asked.items()}
    macros["calories"] |= _adherence(history, "calories", window)
    macros["protein"] |= _adherence(history, "protein", window) | _protein(history, window)
    logged = len(history.series("calories", window))
    accounted = logged + len(history.left_out("calories", window))
    unlogged = count_of("days not logged or not exported", window)
    return {
        "window": metric_coverage(asked["calories"], window, LEFT_OUT_LISTED),
        "days_unlogged_or_not_exported": unlogged(window.days - accounted),
        "days_logged_pct": count_of("days fully logged", window).percent(
            percent(logged, window.days)
        ),
        **drop_empty(diet_advice=NO_DIET_ADVICE if history.no_diet_advice else None),
        **macros,
        **(
            _nutrients(history, window)
            if given.show == "nutrients"
            else _rows(history, asked, window) | _foods(history, window, given)
        ),
    }


def _nutrients(history: History, window: Window) -> Result:
    rows = []
    for each in (daily_metric(history, metric.name) for metric in history.metrics):
        if each.is_minor_nutrient and (series := each.series(window)):
            about = each.subject.on(window)
            days = about.days_with_data(len(series))
            rows.append((each.metric.name, about.mean(series.mean), each.unit, days))
    columns = dict.fromkeys(("nutrient", "daily_mean", "unit", "days"), TEXT)
    return {
        "nutrients": ResultTable(columns, rows) if rows else "none is logged beyond the macros",
        "meaning": UNDERCOUNTED,
    }


def _macro(asked: DailyMetric, window: Window) -> Result:
    series, about = asked.series(window), asked.subject.on(window)
    grams, calories = series.paired(asked.history.series("calories", window))
    from_macro = KCAL_PER_G.get(asked.metric.name, 0) * float(grams.values.sum())
    share = percent(from_macro, float(calories.values.sum())) or None
    return {
        "unit": asked.unit,
        "days": about.days_with_data(len(series)),
        "mean": about.mean(mean(series)),
        "total": about.total(series.values.sum()) if series else None,
        "mean_target": None,
        **against_target(asked, series, about),
        **drop_empty(of_calories_pct=replace(about.percent, unit="% of calories")(share)),
    }


def _adherence(history: History, name: Literal["protein", "calories"], window: Window) -> Result:
    found = adherence(history, name, window)
    if not found.days:
        return {}
    too_high = int(np.count_nonzero(~found.met & (found.eaten.values > found.targets.values)))
    with_, on, over, under = (
        count_of(f"days {how} {name} target", window)
        for how in ("with a", "that met the", "well over the", "under the")
    )
    return {
        "met_means": _MET[name],
        "days_with_target": with_(found.days),
        "days_met": on(found.days_met),
        "met_pct": on.percent(percent(found.days_met, found.days)),
        **({"days_too_high": over(too_high)} if name == "calories" else {}),
        "days_too_low": under(found.days - found.days_met - too_high),
        "streaks_met": streaks_of(found.eaten.days[found.met], window, on.name),
    }


def _protein(history: History, window: Window) -> Result:
    grams, kg = history.series("protein", window).paired(trend(history, window))
    result: Result = {}
    for unit in dict.fromkeys(("kg", history.units.mass)) if grams else ():
        per_weight = Subject("protein", f"g per {unit}", window, metric="protein").mean
        result[f"g_per_{unit}"] = per_weight(grams.mean / convert(kg.mean, "kg", unit))
    if default_target_days(history, "protein", window):
        result["target_basis"] = (
            f"{PROTEIN_G_PER_KG} g/kg of trend weight on days with no target set"
        )
    return result


def _rows(history: History, asked: Mapping[str, DailyMetric], window: Window) -> Result:
    series: dict[str, Series] = {}
    subjects: dict[str, Subject] = {}
    for name, (key, target_key) in _COLUMNS.items():
        series[key], subjects[key] = asked[name].series(window), asked[name].subject
        if target_key:
            series[target_key] = series[key].paired(targets_for(history, name, window))[1]
            subjects[target_key] = subjects[key].target
    grouping = finest_grouping(series["calories_kcal"].days, ROWS)
    groups = by_period(daily_table(**series), grouping)
    means = groups.mean()
    means.insert(0, "days", groups["calories_kcal"].count())
    daily = grouping is Grouping.DAY
    columns: Columns = {
        "start": DAY,
        "days_with_data": count_of("days with data"),
        **{key: subject if daily else subject.mean for key, subject in subjects.items()},
    }
    rows = period_rows(means[means["days"] > 0], grouping, window)[::-1]
    return {"by_day" if daily else f"daily_means_by_{grouping}": ResultTable(columns, rows)}


def _foods(history: History, window: Window, given: NutritionArguments) -> Result:
    if window.days > FOOD_DAYS and not (given.rank_by or given.food or given.foods_on):
        return {"top_foods": f"for over {FOOD_DAYS} days, give rank_by or food"}
    nutrient, per_serving = _PER_SERVING.subn("", given.rank_by or "calories")
    nutrient, per_calorie = _PER_CALORIE.subn("", nutrient)
    rank = _nutrient_named(history, nutrient)
    every, on = _on_days(history, window, given.foods_on)
    if not every:
        return {"top_foods": f"no export lists single foods for {'such' if on else 'these'} days"}
    foods, which = _chosen(every, given.food)
    by_name = given.food if given.food and not hours_named(given.food) else ""
    near = drop_empty(similar_names_not_counted=[*map(clipped, near_names(every, by_name))])
    if not foods and (by_name or not any(map(part_of_day, every))):
        return {"top_foods": _NO_SUCH_NAME if by_name else _NO_TIMES, **near}
    if foods and rank != TIMES and not any(food.amount(rank) for food in foods):
        return {"top_foods": f"none of these logged foods lists its {rank}"}
    shown = list(dict.fromkeys(name for name in ("calories", "protein", rank) if name != TIMES))
    shown += [name for name in MACROS if name not in shown]
    sums, listed = food_totals(foods, shown), {food.day for food in every}
    # Of a food with almost no calories, the density says nothing.
    is_food = sums["calories"] >= LEAST_KCAL * sums[TIMES]
    sums["density"] = sums[rank] / (
        sums[TIMES] if per_serving else sums["calories"].where(is_food) / 100
    )
    by_density = bool(per_calorie or per_serving) and rank != TIMES
    top, totals = sums.nlargest(FOODS_LISTED, "density" if by_density else rank), {}
    columns, cells = {TIMES: count_of("times logged", window, "times").of(on)}, [top[TIMES]]
    for name in shown:
        asked = daily_metric(history, name)
        key = "kcal" if name == "calories" else f"{name}_{asked.unit}"
        columns[key], totals[key] = asked.subject.on(window).of(on).total, sums[name].sum()
        cells.append(top[name])
        if name in ("calories", rank):
            # Of the days that list foods: others add to the total but to no food.
            eaten = sum(value for day, value in asked.series(window).items() if day in listed)
            columns[f"of_{name}_pct"] = columns[key].percent
            cells.append(100 * top[name] / (eaten or np.nan))
    if by_density:
        per = "per time logged" if per_serving else "per 100 kcal"
        columns[per.replace(" ", "_")] = daily_metric(history, rank).subject.on(window).of(on, per)
        cells.append(top["density"])
    rows = list(zip(top.index, *cells, strict=True))
    result: Result = {
        "days_that_list_foods": count_of("days that list single foods", window).of(on)(len(listed)),
        "different_foods": count_of("different foods", window, "").of(on, which)(len(sums)),
        "top_foods": ResultTable({"food": LABEL, **columns}, rows, len(sums)),
    }
    if on:
        result = {"foods_are_of": f"days {on}; the macros above are of all days", **result}
    if not given.food:
        return result | drop_empty(by_time_of_day=_by_time_of_day(history, window, every, on))
    days = {food.day for food in foods}
    amounts = {
        key: (columns[key].of(which), total) for key, total in {TIMES: len(foods), **totals}.items()
    }
    weeks = 0 if on else len(listed) / 7
    result["matching_foods"] = {
        "which": which,
        **near,
        "days_eaten": count_of("days", window).of(on, which)(len(days)),
        "last_eaten": max(days, default=None),
        **{key: about(total) for key, (about, total) in amounts.items()},
        **drop_empty(
            per_time_logged={
                key: about.of("per time logged").mean(total / len(foods))
                for key, (about, total) in amounts.items()
                if foods and key != TIMES
            },
            per_week={
                key: about.per("week").mean(total / weeks)
                for key, (about, total) in amounts.items()
                if weeks >= 1
            },
        ),
    }
    return result


def _on_days(history: History, window: Window, said: str | None) -> tuple[list[Food], str | None]:
    if said is None:
        return history.foods(window), None
    where = days_where(history, said, window)
    met = set(where.met.tolist())
    return [food for food in history.foods(window) if food.day.toordinal() in met], where.describes


def _chosen(foods: list[Food], said: str | None) -> tuple[list[Food], str]:
    """With the words that describe them."""
    if said is None:
        return foods, ""
    if hours := hours_named(said):
        return [
            each for each in foods if hours[0] <= hour_eaten(each) < hours[1]
        ], f"food {hours[2]}"
    return foods_named(foods, said), f"any {clipped(said)}"


def _by_time_of_day(
    history: History, window: Window, foods: list[Food], on: str | None
) -> ResultTable | None:
    """Daily means, over the days whose foods all have a time."""
    untimed = {food.day for food in foods if part_of_day(food) is None}
    timed = [food for food in foods if food.day not in untimed]
    if not timed:
        return None
    sums = food_totals(timed, MACROS[:2], part_of_day).reindex(list(PARTS_OF_DAY), fill_value=0)
    means = sums.drop(columns=TIMES) / len({food.day for food in timed})
    kcal, protein = (
        daily_metric(history, name).subject.on(window).of(on).mean for name in MACROS[:2]
    )
    means["share"] = 100 * means["calories"] / (means["calories"].sum() or np.nan)
    columns: Columns = {
        "time": LABEL,
        "mean_kcal": kcal,
        "mean_protein_g": protein,
        "of_calories_pct": kcal.percent,
    }
    return ResultTable(columns, list(means.itertuples()))


def _nutrient_named(history: History, said: str) -> str:
    if said.lower() in (TIMES, "frequency", "count"):
        return TIMES
    asked = metric_named(history, said)
    if not (asked.metric.group is Group.FOOD and asked.adds_up and asked.metric.catalogued):
        raise ToolError(f'Foods do not list "{said}". Rank by a nutrient, or by "{TIMES}".')
    return asked.metric.name


TOOL = Tool(
    "get_nutrition",
    "Calories and macros against each day's targets, days met and streaks, protein per kg, "
    "and half-logged days, which are left out (window.left_out). Also the logged foods, "
    'ranked by any nutrient or by how often they were eaten. Examples: {"period": '
    '"last_week"}; {"rank_by": "sodium", "days": 30}; {"food": "pizza", "period": '
    '"this_year"}; {"show": "nutrients"} for every vitamin and mineral. For one by day or for '
    "meal times, use "
    "get_metric_series. For what is left today or this week, use get_today. Default "
    f"{DEFAULT_DAYS} days.",
    NutritionArguments,
    get_nutrition,
)

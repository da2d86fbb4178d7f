"""What the person writes down: food, weigh-ins, and the targets that their app sets."""

from dataclasses import dataclass

import numpy as np

from healthqa.demo.body import Body
from healthqa.demo.events import EventKind
from healthqa.demo.menu import MEAL_SHARES, NUTRIENTS_PER_1000_KCAL
from healthqa.demo.noise import lagging, streaks, wander
from healthqa.demo.script import Script
from healthqa.domain.catalog import FASTING, PARTIAL_LOGGING
from healthqa.domain.plan import Origin, Target
from healthqa.domain.series import Days, Mask, Values

MEALS_BEFORE_EXPORT = 2
_FAT_SHARE = 0.4  # Of the calories that are not protein.
_HEAVIEST_BMI_FOR_PROTEIN = 28


@dataclass(frozen=True)
class Diary:
    food: dict[str, Values]  # By metric; NaN where nothing was logged.
    meals: Days  # How many of the day's meals were logged.
    half_logged: Mask
    protein_eaten: Values
    targets: tuple[Target, ...]


def keep_diary(script: Script, body: Body) -> Diary:
    meals = _meals_logged(script, body)
    half_logged = (meals > 0) & (meals < len(MEAL_SHARES))
    half_logged[-1] = False
    aims = _aims(script, body)
    whole = _whole_days(script, body, aims)
    logged_share = np.array([np.nan, *np.cumsum(MEAL_SHARES)])[meals]
    food = {name: np.round(values * logged_share) for name, values in whole.items()}
    food[FASTING] = np.where(body.fasts, 1, np.nan)
    # Someone who stopped after breakfast did not open the app again to say so.
    flagged = script.rng("flags").random(script.size) < script.traits.flags_half_logged
    food[PARTIAL_LOGGING] = np.where(half_logged & (meals > 1) & flagged, 1, np.nan)
    food["expenditure"] = _apps_expenditure(script, body)
    return Diary(food, meals, half_logged, whole["protein"], _targets(script, aims))


def _meals_logged(script: Script, body: Body) -> Days:
    rng = script.rng("half-logged")
    share = np.where(script.during(EventKind.LOGGING_LAPSE), 0.6, script.traits.half_logged_days)
    gave_up = rng.random(script.size) < share
    meals = np.where(gave_up, rng.integers(1, 3, script.size), len(MEAL_SHARES))
    meals[-1] = MEALS_BEFORE_EXPORT
    return np.where(body.unlogged | body.fasts, 0, meals)


def _with_carbs_and_fat(calories: Values, protein: Values, fat_share: Values) -> dict[str, Values]:
    rest = calories - 4 * protein
    carbs, fat = rest * (1 - fat_share) / 4, rest * fat_share / 9
    return {"calories": calories, "protein": protein, "carbs": carbs, "fat": fat}


def _aims(script: Script, body: Body) -> dict[str, Values]:
    traits = script.traits
    calories = body.aim * traits.reporting
    counted_kg = np.minimum(
        body.tissue_kg, _HEAVIEST_BMI_FOR_PROTEIN * (traits.height_cm / 100) ** 2
    )
    protein = np.minimum(traits.protein_per_kg * counted_kg, 0.45 * calories / 4)
    return _with_carbs_and_fat(calories, protein, np.full(script.size, _FAT_SHARE))


def _whole_days(script: Script, body: Body, aims: dict[str, Values]) -> dict[str, Values]:
    rng, calories = script.rng("macros"), body.intake * body.reporting
    protein = aims["protein"] * script.traits.protein_habit * (calories / aims["calories"]) ** 0.4
    protein *= np.exp(wander(rng, script.size, 0.09, 0.25))
    protein[script.during(EventKind.PROTEIN_SLUMP)] *= 0.65
    fat_share = np.clip(rng.normal(_FAT_SHARE, 0.06, script.size), 0.2, 0.6)
    whole = _with_carbs_and_fat(calories, np.minimum(protein, 0.65 * calories / 4), fat_share)
    for name, density in NUTRIENTS_PER_1000_KCAL.items():
        taste = rng.lognormal(0, 0.12) * rng.lognormal(0, 0.2, script.size)
        whole[name] = calories / 1000 * density * taste
    return whole


def _targets(script: Script, aims: dict[str, Values]) -> tuple[Target, ...]:
    check_ins = np.flatnonzero(np.diff(aims["calories"], prepend=0)).tolist()
    return tuple(
        Target(script.day(index), name, round(values[index]), Origin.MACROFACTOR)
        for index in check_ins
        for name, values in aims.items()
    )


def _apps_expenditure(script: Script, body: Body) -> Values:
    """A late, smooth and slightly wrong view of the truth; not MacroFactor's own formula."""
    apparent = body.apparent_expenditure
    apparent[0] = apparent[:14].mean()
    error = lagging(wander(script.rng("app's estimate"), script.size, 90, 0.97), 7)
    return np.round(lagging(apparent, 21) + error)


def weigh_ins(script: Script, body: Body) -> tuple[Values, Mask]:
    """The scale's readings in kg, NaN where there is none, and which of them were mistyped."""
    traits, rng = script.traits, script.rng("weigh-ins")
    missed = streaks(rng, script.size, 1 - traits.weigh_in_days) | script.during(EventKind.HOLIDAY)
    mistyped = ~missed & (rng.random(script.size) < traits.mistyped_weigh_ins)
    missed[-1] = mistyped[-1] = False
    wrong_tens_digit = mistyped * rng.choice([-20, -10, 10, 20], script.size)
    shown = np.round(traits.units.show(body.scale_kg, "kg"), 1) + wrong_tens_digit
    return np.where(missed, np.nan, traits.units.read(shown, "kg")), mistyped

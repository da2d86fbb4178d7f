"""Logged foods, found by name and ranked by what they gave."""

from collections.abc import Callable, Sequence
from math import nan
from operator import attrgetter
from typing import TYPE_CHECKING

from healthqa.domain.food import Food
from healthqa.domain.names import name_words
from signals.measures.meal_times import DAY_STARTS_H, part_of_day
from signals.measures.tables import table_of

if TYPE_CHECKING:
    from pandas import DataFrame

NEAR_NAMES = 5
TIMES = "times"


def foods_named(foods: Sequence[Food], said: str) -> list[Food]:
    """Those whose name holds every word, of any option in "beer or wine"."""
    options = [set(words) for each in said.lower().split(" or ") if (words := name_words(each))]
    names = {
        name
        for name in {food.name for food in foods}
        if any(wanted <= set(name_words(name)) for wanted in options)
    }
    return [food for food in foods if food.name in names]


def near_names(foods: Sequence[Food], said: str) -> list[str]:
    """Offered and never counted: a cheeseburger is a burger, but a pineapple is no apple."""
    others = {food.name for food in foods} - {food.name for food in foods_named(foods, said)}
    words = [word for word in name_words(said) if len(word) > 2]
    held = {name: sum(word in name.casefold() for word in words) for name in sorted(others)}
    return sorted(filter(held.get, held), key=lambda name: -held[name])[:NEAR_NAMES]


def hour_eaten(food: Food) -> float:
    """From midnight, or NaN if the log gives no time. The small hours end the day: 24.5."""
    if part_of_day(food) is None:
        return nan
    hour = int(food.time[:2]) + int(food.time[3:5]) / 60
    return hour + 24 * (hour < DAY_STARTS_H)


def food_totals(
    foods: Sequence[Food],
    nutrients: Sequence[str],
    by: Callable[[Food], str | None] = attrgetter("name"),
) -> "DataFrame":
    """A row for each name or other group: the TIMES logged, and each nutrient's total."""
    amounts = ([food.amount(name) or 0 for food in foods] for name in nutrients)
    rows = list(zip(map(by, foods), [1] * len(foods), *amounts, strict=True))
    table = table_of(rows, ("food", TIMES, *nutrients))
    return table.groupby("food", sort=False).sum().astype(float)

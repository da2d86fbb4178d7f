"""The foods that make up a day's logged totals."""

from collections.abc import Iterator, Mapping
from datetime import date

import numpy as np
from numpy.random import Generator

from healthqa.demo.portions import portions
from healthqa.domain.food import Food

MEAL_TIMES = ("07:50", "12:40", "19:45", "21:10")
MEAL_SHARES = (0.22, 0.3, 0.36, 0.12)
NUTRIENTS_PER_1000_KCAL = {
    "fiber": 13,
    "sugar": 36,
    "saturated_fat": 10,
    "sodium": 1250,
    "potassium": 1400,
    "calcium": 450,
    "magnesium": 155,
    "cholesterol": 170,
    "vitamin_c": 45,
}

# Grams of protein, carbs and fat in a usual serving.
_Dish = dict[str, tuple[int, int, int]]
_MEALS: tuple[list[_Dish], ...] = (
    [
        {"Rolled oats": (9, 48, 5), "Whey protein": (25, 3, 2), "Blueberries": (1, 14, 0)},
        {"Scrambled eggs": (25, 2, 20), "Sourdough toast": (8, 40, 2)},
        {"Greek yogurt, 2%": (28, 11, 6), "Granola": (6, 36, 9), "Banana": (1, 27, 0)},
    ],
    [
        {"Chicken breast, grilled": (50, 0, 6), "White rice": (5, 58, 1), "Avocado": (2, 7, 14)},
        {"Turkey sandwich": (38, 50, 15), "Apple": (0, 25, 0)},
        {"Tuna salad": (40, 8, 18), "Lentil soup": (14, 36, 4)},
    ],
    [
        {"Salmon fillet": (42, 0, 24), "Roast potatoes": (6, 56, 8), "Broccoli": (4, 10, 1)},
        {"Beef chili": (46, 38, 20), "Brown rice": (5, 46, 2)},
        {"Tofu stir-fry": (34, 22, 20), "Egg noodles": (10, 54, 3)},
        {"Spaghetti bolognese": (42, 78, 20), "Side salad": (2, 6, 7)},
    ],
    [
        {"Cottage cheese": (22, 8, 5), "Almonds": (5, 5, 12)},
        {"Protein bar": (20, 22, 8)},
        {"Skyr": (19, 8, 0), "Dark chocolate": (2, 13, 11)},
    ],
)
_WEEKEND_DINNERS: list[_Dish] = [
    {"Pepperoni pizza": (48, 120, 48), "IPA": (3, 40, 0)},
    {"Cheeseburger": (46, 48, 38), "Fries": (6, 64, 22)},
    {"Chicken tikka masala": (48, 22, 36), "Garlic naan": (10, 62, 12), "Mango lassi": (6, 38, 5)},
]


def foods_of(day: date, meals: int, totals: Mapping[str, float], rng: Generator) -> Iterator[Food]:
    menus = list(_MEALS)
    if day.weekday() >= 5:
        menus[2] = _WEEKEND_DINNERS
    served = [
        (name, time, macros)
        for menu, time in zip(menus[:meals], MEAL_TIMES, strict=False)
        for name, macros in menu[rng.integers(len(menu))].items()
    ]
    usual = np.array([macros for *_, macros in served], dtype=np.float64).T
    protein, carbs, fat = map(portions, (totals[n] for n in ("protein", "carbs", "fat")), usual)
    calories = portions(totals["calories"], 4 * protein + 4 * carbs + 9 * fat)
    rows = np.array([calories, protein, carbs, fat]).T.tolist()
    for (name, time, _), row in zip(served, rows, strict=True):
        yield Food(day, name, row[0], row[1], row[2], row[3], time)

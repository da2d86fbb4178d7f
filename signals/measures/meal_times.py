"""When each day's eating began and ended, from the times in the food log."""

from collections import defaultdict
from datetime import date, time, timedelta
from functools import cache
from typing import NamedTuple

from healthqa.domain.food import Food
from healthqa.domain.history import History, remembered
from healthqa.domain.series import Series
from healthqa.domain.window import Window
from signals.measures.statistics import on_days

DAY_STARTS_H = 4  # Food before this hour belongs to the evening before.
LEAST_KCAL = 20  # Black coffee or a vitamin is no meal.
PARTS_OF_DAY = {
    "before 11:00": DAY_STARTS_H,
    "11:00 to 17:00": 11,
    "17:00 to 21:00": 17,
    "after 21:00": 21,
}
_NO_TIME = ("", "00:00")
_RECENT_DAYS = 60  # Most questions need no more, and ten years of foods take 20 ms.


class MealTimes(NamedTuple):
    """In hours from midnight: 24.5 is half past midnight."""

    first: Series
    last: Series


def meal_times(history: History, window: Window) -> MealTimes:
    recent = history.today - timedelta(_RECENT_DAYS)
    found = _meal_times_since(history, recent if window.start >= recent else date.min)
    return MealTimes(*(each.within(window) for each in found))


@remembered
def _meal_times_since(history: History, start: date) -> MealTimes:
    by_day: dict[date, list[float]] = defaultdict(list)
    days = history.span and history.span.overlap(Window(start, date.max))
    for food in history.foods(days) if days else ():
        if food.time not in _NO_TIME and (food.calories or 0) >= LEAST_KCAL:
            hours = _hours(food.time)
            by_day[food.day if hours < 24 else food.day - timedelta(1)].append(hours)
    complete = history.series("calories").days
    first, last = (
        on_days(Series.of({day: pick(hours) for day, hours in by_day.items()}), complete)
        for pick in (min, max)
    )
    return MealTimes(first, last)


@cache
def _hours(logged_at: str) -> float:
    clock = time.fromisoformat(logged_at)
    return clock.hour + clock.minute / 60 + (24 if clock.hour < DAY_STARTS_H else 0)


def part_of_day(food: Food) -> str | None:
    """One of PARTS_OF_DAY. None where the log gives no time."""
    if food.time in _NO_TIME:
        return None
    hour = int(food.time[:2])
    begun = [name for name, start in PARTS_OF_DAY.items() if start <= hour]
    return (begun or list(PARTS_OF_DAY))[-1]

"""Was a day with very little food logged a day of very little food, or a log left unfinished?"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from statistics import median

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from healthqa.domain.food import Food
from healthqa.domain.series import Series, Values

NORM_DAYS, MIN_NORM_DAYS = 28, 7
LOW_SHARE = 0.5  # Of the median of the previous logged days.
TOKEN_SHARE = 0.15  # Less may be a coffee, and only the scale or the person can make it whole.
RUN_DAYS = 3
ANSWER_DAYS, ANSWERS = 56, 2
AFTERNOON, EVENING = "15:00", "17:00"
KCAL_PER_KG = 7700
# The loss that a run of low days implies must be this large for the scale to show it.
VISIBLE_KG = 0.8
SHOWN_SHARE, NOT_SHOWN_SHARE = 0.6, 0.2


@dataclass
class LowDays:
    """Days are `date.toordinal()` numbers."""

    half_logged: set[int] = field(default_factory=set)
    unclear: set[int] = field(default_factory=set)  # Left out too, but worth asking about.
    # Days that were unclear until a later day showed a run or a pattern, with that later day.
    settled_on: dict[int, int] = field(default_factory=dict)


def judge_low_days(
    eaten: Series,
    answers: Mapping[int, bool],
    weights: Callable[[], Series],
    foods: Callable[[frozenset[date]], Sequence[Food]],
) -> LowDays:
    """Goes forward in time, so that what was known on any past morning can be told apart.

    `eaten` has no fasts and no days marked as partly logged. `answers` is the person's own word.
    """
    # Zero without a fasting mark is an empty log, however short the history.
    found = LowDays(half_logged=set(eaten.days[eaten.values == 0].tolist()))
    norms = _norms(eaten.values)
    is_low = (eaten.values > 0) & (eaten.values < LOW_SHARE * norms)
    if not is_low.any():
        return found
    low = eaten[is_low]
    meals = _meal_times(foods(frozenset(day for day, _ in low.items())))
    substantial = set(low.days[low.values >= TOKEN_SHARE * norms[is_low]].tolist())
    every_low_day = set(low.days.tolist())
    run: list[int] = []
    uneaten = 0.0
    for day, kcal in zip(low.days.tolist(), (norms[is_low] - low.values).tolist(), strict=True):
        if not run or run[-1] != day - 1:
            run, uneaten = [], 0
        run.append(day)
        scale = _scale_agrees(weights(), run, uneaten) if len(run) >= RUN_DAYS else None
        uneaten += kcal
        first, last = meals.get(day, ("", ""))
        all_day = day in substantial and first < AFTERNOON and last >= EVENING
        doubtful = day not in substantial or "" < last < AFTERNOON
        alike = _days_alike(day, run, substantial if day in substantial else every_low_day)
        if scale:
            whole = run
        elif _usually_whole(day, answers) or all_day:
            whole = [day]
        elif scale is False or (doubtful and not alike and len(run) == 1):
            whole = []
            found.half_logged.add(day)
        elif alike and not doubtful:
            whole = alike
        else:
            whole = []
            found.unclear.add(day)
        for earlier in found.unclear.intersection(whole):
            found.unclear.remove(earlier)
            found.settled_on[earlier] = day
    return found


def _norms(values: Values) -> Values:
    norms = np.zeros(len(values))
    for index in range(MIN_NORM_DAYS, min(NORM_DAYS, len(values))):
        norms[index] = median(values[:index].tolist())
    if len(values) > NORM_DAYS:
        ordered = np.sort(sliding_window_view(values[:-1], NORM_DAYS))  # Faster than `np.median`.
        norms[NORM_DAYS:] = (ordered[:, (NORM_DAYS - 1) // 2] + ordered[:, NORM_DAYS // 2]) / 2
    return norms


def _meal_times(foods: Sequence[Food]) -> dict[int, tuple[str, str]]:
    """The time of each day's first and last meal."""
    times: dict[date, list[str]] = {}
    for food in foods:
        if food.time and food.calories:
            times.setdefault(food.day, []).append(food.time)
    return {day.toordinal(): (min(each), max(each)) for day, each in times.items()}


def _days_alike(day: int, run: list[int], low: set[int]) -> list[int]:
    """The run, weekly pattern or alternate-day pattern that this day completes, if any."""
    if len(run) >= RUN_DAYS and low.issuperset(run[-RUN_DAYS:]):
        return run[-RUN_DAYS:]
    for step, needed in ((7, 2), (2, 3)):
        earlier = [each for each in range(day - 3 * step, day, step) if each in low]
        if len(earlier) >= needed:
            return [*earlier, day]
    return []


def _usually_whole(day: int, answers: Mapping[int, bool]) -> bool:
    """Someone who keeps saying that such days are whole need not be asked again."""
    latest = sorted(each for each in answers if day - ANSWER_DAYS <= each < day)[-ANSWERS:]
    return len(latest) == ANSWERS and all(answers[each] for each in latest)


def _scale_agrees(weights: Series, run: list[int], uneaten_kcal: float) -> bool | None:
    """Has weight fallen as it would if the logs were whole? None when the scale cannot tell."""
    before = weights.values[(weights.days > run[0] - 7) & (weights.days <= run[0])].tolist()
    after = weights.values[(weights.days > run[-1] - 3) & (weights.days <= run[-1])].tolist()
    expected = uneaten_kcal / KCAL_PER_KG
    if expected < VISIBLE_KG or len(before) < 2 or len(after) < 2:
        return None
    shown = (median(before) - median(after)) / expected
    return True if shown >= SHOWN_SHARE else False if shown <= NOT_SHOWN_SHARE else None

"""Daily expenditure from intake and weigh-ins, by a Kalman filter.

It follows three things: tissue, water and expenditure. Tissue moves by intake minus expenditure,
water comes and goes within days, expenditure drifts, and the scale reads tissue plus water.
"""

from copy import copy
from datetime import date, timedelta
from functools import lru_cache
from math import hypot, isnan, sqrt
from typing import NamedTuple

import numpy as np

from healthqa.domain.history import History, remembered
from healthqa.domain.series import NO_DAYS, Days, Series, Values
from healthqa.domain.window import Window
from signals.measures.energy import KCAL_PER_KG
from signals.measures.estimate import NORMAL_95, Estimate
from signals.measures.rate import WATER_CARRY_OVER
from signals.measures.weight import weigh_ins
from signals.wording import listed, more

EVIDENCE_DAYS = 28
MIN_LOGGED_DAYS = 18
MIN_WEIGH_INS = 4

# Standard deviations, as shares of body weight or of usual intake.
WATER = 0.008
SCALE_ERROR = 0.003
LOGGING_ERROR = 0.15
UNLOGGED_ERROR = 0.4
LAPSE_ERROR = 0.25  # Through a run of unlogged days, eating can be off the same way on each.
FIRST_GUESS_ERROR = 0.25
PASSING_CHANGE = 0.045  # Busy and lazy fortnights, which the estimate is too steady to follow.
# Expenditure mostly holds still. When the scale keeps surprising the filter in one direction,
# life has changed, and the filter lets expenditure move ten times as fast.
DAILY_DRIFT, DRIFT_AFTER_CHANGE = 0.002, 0.02
SURPRISE_SMOOTHING, LASTING_SURPRISE, LARGEST_SURPRISE = 0.05, 0.28, 2

HABIT_SMOOTHING = 0.1  # An unlogged day is taken to be like the last ten or so.
SMOOTHING, UNSMOOTHED_DAYS = 0.25, 14  # Of the result, once the first guess is behind it.
GLYCOGEN = 2.0  # Water that comes with a day's surplus, as a multiple of the tissue that it builds.
FOLLOWS_INTAKE = 0.15  # Digestion and adaptation: the share of a lasting change that is given back.

_PART_DAYS = 365


class ExpenditureSeries(NamedTuple):
    value: Series
    low: Series
    high: Series


def expenditure(history: History, day: date | None = None) -> Estimate | None:
    """As last known by the end of the day, in the calories that this person logs."""
    day = min(day or history.yesterday, history.yesterday)
    lately = Window(day - timedelta(EVIDENCE_DAYS - MIN_LOGGED_DAYS), day)
    found = expenditure_series(history, lately)
    if not found.value or expenditure_needs(history, day):
        return None
    value, low, high = (float(series.values[-1]) for series in found)
    return Estimate(value, low, high, (high - low) / (2 * NORMAL_95))


def expenditure_series(history: History, window: Window) -> ExpenditureSeries:
    """It ends on the last day with food logged."""
    return ExpenditureSeries(*(series.within(window) for series in _filtered(history)))


def expenditure_needs(history: History, day: date | None = None) -> str:
    day = min(day or history.yesterday, history.yesterday)
    window = Window.ending_before(day + timedelta(1), EVIDENCE_DAYS)
    short = {
        "fully logged day": MIN_LOGGED_DAYS - len(history.series("calories", window)),
        "weigh-in": MIN_WEIGH_INS - len(weigh_ins(history, window).kept),
    }
    needs = [more(count, noun) for noun, count in short.items() if count > 0]
    return f"{listed(needs)} within {EVIDENCE_DAYS} days" if needs else ""


class _Filter:
    """Plain floats, which at this size are ten times as fast as matrices.

    `tt`, `tw` and so on are the covariances of tissue, water and expenditure.
    """

    def __init__(self, kg: float, habit: float) -> None:
        self.tissue, self.water, self.expenditure = kg, 0.0, habit
        self.tt, self.ww, self.ee = kg**2, (WATER * kg) ** 2, (FIRST_GUESS_ERROR * habit) ** 2
        self.tw = self.te = self.we = 0.0
        self.habit, self.unlogged_run = habit, 0
        self.surprise = 0.0  # The running mean of weigh-ins' misses, in standard deviations.
        self.smoothed, self.days = habit, 0

    def weigh(self, kg: float) -> None:
        # Each one's covariance with the scale's reading.
        t, w, e = self.tt + self.tw, self.tw + self.ww, self.te + self.we
        variance, miss = t + w + (SCALE_ERROR * kg) ** 2, kg - self.tissue - self.water
        self.tissue += t / variance * miss
        self.water += w / variance * miss
        self.expenditure += e / variance * miss
        self.tt -= t * t / variance
        self.tw -= t * w / variance
        self.te -= t * e / variance
        self.ww -= w * w / variance
        self.we -= w * e / variance
        self.ee -= e * e / variance
        surprise = min(max(miss / sqrt(variance), -LARGEST_SURPRISE), LARGEST_SURPRISE)
        self.surprise += SURPRISE_SMOOTHING * (surprise - self.surprise)

    def eat(self, kcal: float, weighed: bool) -> None:
        if isnan(kcal):
            kcal, doubt = self.habit, UNLOGGED_ERROR**2 + 2 * self.unlogged_run * LAPSE_ERROR**2
            self.unlogged_run += 1
        else:
            doubt, self.unlogged_run = LOGGING_ERROR**2, 0
        new_habit = HABIT_SMOOTHING * (kcal - self.habit)
        self.habit += new_habit
        to_tissue, to_water, kept = 1 / KCAL_PER_KG, GLYCOGEN / KCAL_PER_KG, WATER_CARRY_OVER
        surplus, surplus_variance = kcal - self.expenditure, self.ee + doubt * self.habit**2
        self.tissue += to_tissue * surplus
        self.water = kept * self.water + to_water * surplus
        self.expenditure += FOLLOWS_INTAKE * new_habit

        te, we = self.te, kept * self.we
        self.tt += to_tissue**2 * surplus_variance - 2 * to_tissue * te
        self.tw = kept * self.tw + to_tissue * (to_water * surplus_variance - we) - to_water * te
        self.ww = kept**2 * self.ww + to_water**2 * surplus_variance - 2 * to_water * we
        self.ww += (WATER * self.tissue) ** 2 * (1 - kept**2)
        self.te, self.we = te - to_tissue * self.ee, we - to_water * self.ee
        changed = weighed and abs(self.surprise) > LASTING_SURPRISE
        self.ee += ((DRIFT_AFTER_CHANGE if changed else DAILY_DRIFT) * self.habit) ** 2


@remembered
def _filtered(history: History) -> ExpenditureSeries:
    """On each day with enough evidence behind it."""
    eaten = history.series("calories")
    weighed = eaten and weigh_ins(history, Window(eaten.first_day, history.yesterday)).kept
    if not weighed or not eaten.values.any():
        return ExpenditureSeries(NO_DAYS, NO_DAYS, NO_DAYS)
    logged = Window(eaten.first_day, eaten.last_day)
    days = np.arange(eaten.days[0], eaten.days[-1] + 1)
    start = _first_guess(float(weighed.values[0]), eaten[eaten.values > 0][:7].mean)
    kgs, kcals = _on(days, weighed.within(logged)), _on(days, eaten)
    values, reach = _run(start, kgs, kcals)
    lows, highs = values - reach, values + reach
    if unclear := history.unclear_food_days(logged):
        # The interval also covers next to nothing having been eaten on them.
        kcals[unclear.days - days[0]] = 0
        if_whole, reach = _run(start, kgs, kcals)
        lows, highs = np.minimum(lows, if_whole - reach), np.maximum(highs, if_whole + reach)
    enough = (_lately(days, eaten) >= MIN_LOGGED_DAYS) & (_lately(days, weighed) >= MIN_WEIGH_INS)
    return ExpenditureSeries(*(Series(days, each)[enough] for each in (values, lows, highs)))


@lru_cache(maxsize=1)
def _first_guess(kg: float, habit: float) -> _Filter:
    return _Filter(kg, habit)


def _run(body: _Filter, kgs: Values, kcals: Values) -> tuple[Values, Values]:
    """Each day's estimate, and how far its interval reaches."""
    days, parts = np.column_stack([kgs, kcals]), []
    for first in range(0, len(days), _PART_DAYS):
        body, part = _run_part(body, days[first : first + _PART_DAYS].tobytes())
        parts.append(part)
    values, errors = np.concatenate(parts).T
    return values, NORMAL_95 * errors


@lru_cache(maxsize=64)
def _run_part(before: _Filter, days: bytes) -> tuple[_Filter, Values]:
    """Cached by its days' values, so that a new day reruns one year and not ten: 10 ms a page."""
    body, estimates = copy(before), []
    for kg, kcal in np.frombuffer(days).reshape(-1, 2).tolist():
        if weighed := not isnan(kg):
            body.weigh(kg)
        body.eat(kcal, weighed)
        share = 1 if body.days < UNSMOOTHED_DAYS else SMOOTHING
        body.smoothed += (body.expenditure - body.smoothed) * share
        body.days += 1
        estimates.append((body.smoothed, hypot(sqrt(body.ee), PASSING_CHANGE * body.smoothed)))
    return body, np.array(estimates)


def _on(days: Days, series: Series) -> Values:
    values = np.full(len(days), np.nan)
    values[series.days - days[0]] = series.values
    return values


def _lately(days: Days, series: Series) -> Days:
    through = series.days.searchsorted(days, "right")
    return through - series.days.searchsorted(days - EVIDENCE_DAYS, "right")

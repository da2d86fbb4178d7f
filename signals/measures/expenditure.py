"""Daily expenditure from intake and weigh-ins, by a Kalman filter.

It follows three things: tissue, water and expenditure. Tissue moves by intake minus expenditure,
water comes and goes within days, expenditure drifts, and the scale reads tissue plus water.
"""

from datetime import date, timedelta
from math import isnan, sqrt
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
DAILY_DRIFT = 0.009
FIRST_GUESS_ERROR = 0.25
HABIT_SMOOTHING = 0.1  # An unlogged day is taken to be like the last ten or so.

GLYCOGEN = 2.0  # Water that comes with a day's surplus, as a multiple of the tissue that it builds.
FOLLOWS_INTAKE = 0.2  # Digestion and adaptation: the share of a lasting change that is given back.

_TISSUE, _WATER, _EXPENDITURE = range(3)
_PER_KCAL = np.array([1, GLYCOGEN, 0]) / KCAL_PER_KG
_OVERNIGHT = np.diag([1, WATER_CARRY_OVER, 1]) - np.outer(_PER_KCAL, [0, 0, 1])
_INTAKE_DOUBT = np.outer(_PER_KCAL, _PER_KCAL)


class ExpenditureSeries(NamedTuple):
    value: Series
    low: Series
    high: Series


def expenditure(history: History, day: date | None = None) -> Estimate | None:
    """As known at the end of the day, in the calories that this person logs."""
    day = min(day or history.yesterday, history.yesterday)
    value, error = (series.on(day) for series in _filtered(history))
    return None if value is None or error is None else Estimate.around(value, error)


def expenditure_series(history: History, window: Window) -> ExpenditureSeries:
    value, error = (series.within(window) for series in _filtered(history))
    reach = NORMAL_95 * error.values
    low, high = Series(value.days, value.values - reach), Series(value.days, value.values + reach)
    return ExpenditureSeries(value, low, high)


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
    def __init__(self, kg: float, habit: float) -> None:
        self.habit = habit
        self.unlogged_run = 0
        self.state = np.array([kg, 0, habit])
        self.doubt = np.diag(np.square([kg, WATER * kg, FIRST_GUESS_ERROR * habit]))

    def weigh(self, kg: float) -> None:
        shared = self.doubt[_TISSUE] + self.doubt[_WATER]
        gain = shared / (shared[_TISSUE] + shared[_WATER] + (SCALE_ERROR * kg) ** 2)
        self.state += gain * (kg - self.state[_TISSUE] - self.state[_WATER])
        self.doubt -= gain[:, None] * shared

    def eat(self, kcal: float) -> None:
        if isnan(kcal):
            kcal, variance = self.habit, UNLOGGED_ERROR**2 + 2 * self.unlogged_run * LAPSE_ERROR**2
            self.unlogged_run += 1
        else:
            variance, self.unlogged_run = LOGGING_ERROR**2, 0
        new_habit = HABIT_SMOOTHING * (kcal - self.habit)
        self.habit += new_habit
        self.state = _OVERNIGHT @ self.state + kcal * _PER_KCAL
        self.state[_EXPENDITURE] += FOLLOWS_INTAKE * new_habit
        self.doubt = _OVERNIGHT @ self.doubt @ _OVERNIGHT.T
        self.doubt += variance * self.habit**2 * _INTAKE_DOUBT
        self.doubt[_WATER, _WATER] += (WATER * self.state[_TISSUE]) ** 2 * (1 - WATER_CARRY_OVER**2)
        self.doubt[_EXPENDITURE, _EXPENDITURE] += (DAILY_DRIFT * self.habit) ** 2


@remembered
def _filtered(history: History) -> tuple[Series, Series]:
    """The estimate and its standard error, on each day with enough evidence behind it."""
    eaten = history.series("calories")
    weighed = eaten and weigh_ins(history, Window(eaten.first_day, history.yesterday)).kept
    if not weighed or not eaten.values.any():
        return NO_DAYS, NO_DAYS
    days = np.arange(eaten.days[0], history.today.toordinal())
    body = _Filter(float(weighed.values[0]), eaten[eaten.values > 0][:7].mean)
    values, errors = np.empty((2, len(days)))
    mornings_and_meals = zip(_on(days, weighed).tolist(), _on(days, eaten).tolist(), strict=True)
    for index, (kg, kcal) in enumerate(mornings_and_meals):
        if not isnan(kg):
            body.weigh(kg)
        body.eat(kcal)
        values[index] = body.state[_EXPENDITURE]
        errors[index] = sqrt(body.doubt[_EXPENDITURE, _EXPENDITURE])
    enough = (_lately(days, eaten) >= MIN_LOGGED_DAYS) & (_lately(days, weighed) >= MIN_WEIGH_INS)
    return Series(days, values)[enough], Series(days, errors)[enough]


def _on(days: Days, series: Series) -> Values:
    values = np.full(len(days), np.nan)
    values[series.days - days[0]] = series.values
    return values


def _lately(days: Days, series: Series) -> Days:
    through = series.days.searchsorted(days, "right")
    return through - series.days.searchsorted(days - EVIDENCE_DAYS, "right")

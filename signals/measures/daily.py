"""Anything with one value a day, stored or worked out, as tools and pages both see it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, auto
from functools import cached_property

import numpy as np

from healthqa.domain.catalog import CLOCK, MACROS
from healthqa.domain.history import History
from healthqa.domain.labs import LAB_PREFIX
from healthqa.domain.metrics import Group, Metric, Reduction
from healthqa.domain.names import name_words
from healthqa.domain.series import Days, Series
from healthqa.domain.sources import Source
from healthqa.domain.window import Window
from signals.measures.comparison import difference, weight_difference
from signals.measures.derived import CAVEATS, DERIVED, unknown_kinds_notice
from signals.measures.estimate import Estimate
from signals.measures.figures import (
    HIGHER_OR_LOWER,
    LATER_OR_EARLIER,
    RISE_OR_FALL,
    Figure,
    Figures,
    Subject,
)
from signals.measures.session_table import (
    FROM_SPLITS,
    IN_WORKOUTS_ONLY,
    PACING_FIELDS,
    ZONE_MINUTES,
    days_not_recording,
    unknown_places_notice,
)
from signals.measures.statistics import on_days, summarise
from signals.measures.weight import scatter, trend, weigh_ins

SET_ASIDE = "implausible weigh-in"
DAILY_MEAN, SINGLE_READING = "daily mean", "single reading"
FROM_WEIGH_INS = ("weight", "bmi", "lean_mass")
UNDERCOUNTED = (
    "This is what was eaten, not a blood test. Only logged foods that list this nutrient count, "
    "so the true amount may be higher."
)
_READ_ALL_DAY = ("heart_rate", "hrv", "blood_oxygen", "respiratory_rate")
_READ_SINGLY = ("systolic", "diastolic", "blood_glucose")
_VAGUE = ("time", "rate", "total", "mass", "body", "percent", "percentage", "dietary", "intake")
_STEM = 5  # Letters, so that "alcohol" finds "alcoholic".
_ZERO_IF_UNLISTED = ("alcohol", "caffeine")
# Apple writes nothing on a day with none of these. The second metric shows that it was recording.
_ZERO_ON_DAYS_WITH = {
    **dict.fromkeys(("flights", "cycling_distance", "swimming_distance", "mindful_time"), "steps"),
    "naps": "sleep",
}
_OVERNIGHT = (
    "resting_hr",
    "sleeping_hr",
    "hrv",
    "hrv_asleep",
    "respiratory_rate",
    "wrist_temperature",
    "blood_oxygen",
)


class Timing(Enum):
    """When a day's value comes about."""

    NIGHT = auto()  # In the night that ended that morning, so before anything done that day.
    DAY = auto()  # By what is done or eaten.
    ANY = auto()


@dataclass(frozen=True)
class DailyMetric:
    """Its series is in stored units. `subject` makes figures of them in the person's units."""

    history: History
    metric: Metric
    series: Callable[[Window], Series]
    asked_unit: str = ""  # In place of the person's usual one.
    is_of_sessions: bool = False
    activity: str | None = None  # Of those sessions. None is all training.
    parts: tuple["DailyMetric", ...] = ()  # What a formula is made from.
    is_difference: bool = False
    against: str = ""  # What a difference is from, unless it is a change over time.
    described_as: tuple[str, ...] = ()  # A subject and its qualifiers: "RPE", "Squat", "T1".
    weights: Callable[[Window], Series] | None = None  # A ratio's divisors, where they add up.
    as_weighed: bool = False  # Single weigh-ins were asked for by name, and not the trend.
    is_smoothed: bool = False  # Its days are so alike that no difference can be tested.
    read_as: str = ""  # Says which of the words that named it were not applied.
    # What made this average or total of several days from its part, to do the same to a target.
    over_days: Callable[["DailyMetric"], "DailyMetric"] | None = None

    @property
    def ingredients(self) -> tuple["DailyMetric", ...]:
        """The metrics that it is made from in the end, or else itself."""
        return tuple(each for part in self.parts for each in part.ingredients) or (self,)

    def level(self, window: Window) -> Series:
        """Its values for comparing one day with anything. A weigh-in gives way to the trend."""
        return trend(self.history, window) if self.is_trend else self.series(window)

    def as_trend(self) -> "DailyMetric":
        """Of weight, with the trend's values in place of the weigh-ins."""
        metric = replace(self.metric, label="Trend weight")
        return replace(self, metric=metric, series=self.level, is_smoothed=True, read_as="")

    @property
    def level_name(self) -> str:
        if self.is_weight:
            return "weigh-in" if self.as_weighed else "trend weight"
        return self.in_words

    @property
    def is_trend(self) -> bool:
        return self.is_weight and not self.as_weighed

    @property
    def is_clock(self) -> bool:
        return self.metric.unit == CLOCK

    @property
    def is_weight(self) -> bool:
        return self.metric.name == "weight"

    @property
    def is_tag(self) -> bool:
        return self.metric.group is Group.TAG

    @property
    def is_from_weigh_ins(self) -> bool:
        """Such a figure swings with water, so it must stand beside the weight trend."""
        return any(each.metric.name in FROM_WEIGH_INS for each in self.ingredients)

    @property
    def is_watch_energy(self) -> bool:
        """Such a figure must stand beside the scale's. All but two in kcal may be the watch's."""
        return any(
            each.metric.unit == "kcal" and each.metric.name not in ("calories", "expenditure")
            for each in self.ingredients
        )

    @property
    def is_read_singly(self) -> bool:
        """One reading can matter whatever the day's mean was, so extremes and limits use them."""
        return self.metric.name in _READ_SINGLY

    @property
    def is_minor_nutrient(self) -> bool:
        """One that many foods do not list."""
        return self.metric.group is Group.FOOD and self.adds_up and self.metric.name not in MACROS

    @property
    def timing(self) -> Timing:
        if self.parts:
            timings = {part.timing for part in self.parts} - {Timing.ANY}
            return timings.pop() if len(timings) == 1 else Timing.ANY
        name, group = self.metric.name, self.metric.group
        if name in _OVERNIGHT or (group is Group.SLEEP and name != "naps"):
            return Timing.NIGHT
        by_day = group in (Group.FOOD, Group.ACTIVITY, Group.SLEEP, Group.TAG)
        return (
            Timing.DAY
            if by_day or (name not in self.history.definitions and group is not Group.BODY)
            else Timing.ANY
        )

    @property
    def adds_up(self) -> bool:
        return self.metric.reduction is Reduction.SUM

    @property
    def caveat(self) -> str:
        if self.parts:
            return " ".join(dict.fromkeys(filter(None, (part.caveat for part in self.parts))))
        if self.is_of_sessions and self.metric.name.endswith(ZONE_MINUTES):
            return IN_WORKOUTS_ONLY
        if self.is_of_sessions and self.metric.name.endswith(PACING_FIELDS):
            return FROM_SPLITS
        if self.metric.name == "bmi" and not self.history.height_cm:
            return "With a height in Settings, it is worked out from the weight trend."
        if self.is_tag:
            return "A day is 1 if you tagged it and 0 if you said no. Unanswered days are left out."
        if self.activity or self.metric.name == "running_distance":
            every = all_days(self.history)
            return unknown_kinds_notice(self.history, every) or unknown_places_notice(
                self.history, every, self.activity
            )
        return UNDERCOUNTED if self.is_minor_nutrient else CAVEATS.get(self.metric.name, "")

    @property
    def unit(self) -> str:
        if self.metric.name.startswith(LAB_PREFIX):  # Each substance has its own factor to mmol/L.
            return self.metric.unit
        return self.asked_unit or self.history.units.name(self.metric.unit)

    @property
    def change_unit(self) -> str:
        return "min" if self.is_clock else self.unit

    @property
    def in_words(self) -> str:
        """Within a sentence "Resting heart rate" loses its capital; "REM sleep" keeps it."""
        first, space, rest = self.metric.label.partition(" ")
        return first.lower() + space + rest if first.istitle() else self.metric.label

    @cached_property
    def subject(self) -> Subject:
        metric = self.metric
        name, *which = self.described_as or (self.in_words,)
        subject = Subject.stored_in(metric.unit, name, self.history.units, self.unit).of(*which)
        if self.is_difference:
            signs = HIGHER_OR_LOWER if self.against else RISE_OR_FALL
            is_of_times = self.ingredients[0].is_clock
            subject = subject.minus(self.against, LATER_OR_EARLIER if is_of_times else signs)
        return replace(subject, metric=metric.name)

    def left_out(self, window: Window) -> Mapping[date, str]:
        if self.parts:
            return {day: why for part in self.parts for day, why in part.left_out(window).items()}
        reasons: dict[date, str] = {**self.history.left_out(self.metric.name, window)}
        if self.is_of_sessions and self.adds_up:
            field = self.metric.name.removeprefix(f"{self.activity or 'training'}_")
            days = days_not_recording(self.history, window, self.activity, field)
            reasons |= dict.fromkeys(days, "its sessions do not record this")
        if self.is_from_weigh_ins:
            odd = weigh_ins(self.history, window).set_aside
            reasons |= {day: SET_ASIDE for day, _ in odd.items()}
        return reasons

    def extremes(self, window: Window) -> tuple[Series, Series]:
        """Each day's lowest and highest reading, or its mean where that is all that is known."""
        means = self.series(window)

        def filled(known: Series) -> Series:
            values = means.values.copy()
            values[np.isin(means.days, known.days)] = on_days(known, means.days).values
            return Series(means.days, values)

        lows, highs = self.history.extremes(self.metric.name, window)
        return filled(lows), filled(highs)

    def _extreme(self, series: Series, about: Subject, highest: bool) -> Figure | None:
        """It says whether it is a reading or a day's mean, wherever the two could differ."""
        window, is_mean = Window(series.first_day, series.last_day), False
        read = on_days(self.history.extremes(self.metric.name, window)[highest], series.days)
        if self.is_read_singly:
            series = on_days(self.extremes(window)[highest], series.days)
        elif not (self.adds_up or self.is_from_weigh_ins):
            differs = not np.allclose(read.values, on_days(series, read.days).values)
            is_mean = differs or self.metric.name in _READ_ALL_DAY
        place = series.values.argmax() if highest else series.values.argmin()
        day = date.fromordinal(series.days[place])
        if self.is_read_singly:
            about = about.of(DAILY_MEAN if read.on(day) is None else SINGLE_READING)
        elif is_mean:
            about = about.of(DAILY_MEAN)
        return (about.max if highest else about.min).on(day)(series.values[place])

    def summary(self, series: Series, about: Subject) -> Figures:
        """Of some of its days, which `about` describes. An extreme is dated by its own day."""
        found = summarise(series)
        if found is None:
            keys = ("mean", "median", "sd", "min", "max")
            return dict.fromkeys((*keys, "total") if self.adds_up else keys)
        return {
            "mean": about.mean(found.mean),
            "median": about.median(found.median),
            "sd": about.sd(found.sd),
            "min": self._extreme(series, about, highest=False),
            "max": self._extreme(series, about, highest=True),
            "latest": about.on(series.last_day)(series.values[-1]),
            **({"total": about.total(found.total)} if self.adds_up else {}),
        }

    def difference(self, first: Series, second: Series) -> Estimate | None:
        """Between the daily means of two sets of its days. None where the data cannot tell."""
        if self.is_weight and first and second:
            apart = first.last_day < second.first_day or second.last_day < first.first_day
            noise = scatter(self.history, max(first.last_day, second.last_day))
            if apart and noise:
                return weight_difference(first, second, noise.sd)
        found = difference(first, second)
        return (
            None if found and found.says_nothing(np.append(first.values, second.values)) else found
        )


def daily_metric(history: History, name: str) -> DailyMetric:
    metric = history.definitions.get(name)
    if metric is None:
        metric, measure = DERIVED[name]
        return DailyMetric(history, metric, lambda window: measure(history, window))
    if name == "bmi":
        return DailyMetric(history, metric, lambda window: _bmi(history, window))
    if name in FROM_WEIGH_INS:
        return DailyMetric(history, metric, lambda window: _plausible(history, name, window))
    if name in _ZERO_IF_UNLISTED:
        return DailyMetric(history, metric, lambda window: _as_logged(history, name, window))
    if name in _ZERO_ON_DAYS_WITH:
        return DailyMetric(history, metric, lambda window: _occasional(history, name, window))
    return DailyMetric(history, metric, lambda window: history.series(name, window))


def similar_with_data(asked: DailyMetric, window: Window) -> list[str]:
    """For a metric that has none: those in its unit, or uncatalogued, with a word of its name."""

    def stems(metric: Metric) -> set[str]:
        words = name_words(" ".join([metric.name, metric.label, *metric.aliases]))
        return {word[:_STEM] for word in words if len(word) > 2 and word not in _VAGUE}

    history, own = asked.history, asked.metric
    shared = {
        each.name: len(stems(each) & stems(own))
        for each in history.metrics
        if (each.unit == own.unit or not each.catalogued) and history.series(each.name, window)
    }
    return sorted(filter(shared.get, shared), key=lambda name: -shared[name])


def tags(history: History) -> list[DailyMetric]:
    """The person's own that have an answer, if only today's."""
    known = history.definitions.values()
    return [daily_metric(history, each.name) for each in known if each.group is Group.TAG]


def all_days(history: History) -> Window:
    """With nothing stored, yesterday."""
    return history.span or Window.ending_before(history.today, 1)


def _as_logged(history: History, name: str, window: Window) -> Series:
    """In a log that ever lists it, a logged day that lists none is a zero."""
    series = history.series(name, window)
    if not history.series(name):
        return series
    return _zero_filled(series, history.series("calories", window).days)


def _occasional(history: History, name: str, window: Window) -> Series:
    """Fills in zeros from its first day to its last, or to the end of a full export.

    A push holds only the metrics chosen in the app, so a day missing after that is not a zero.
    """
    ever, series = history.series(name), history.series(name, window)
    if not ever:
        return series
    exported = [span.end for span in history.reported.get(Source.APPLE_HEALTH, ())]
    known = Window(ever.first_day, max([ever.last_day, *exported]))
    recording = history.series(_ZERO_ON_DAYS_WITH[name], window).within(known).days
    unsure = [day.toordinal() for day in history.left_out(name, window)]
    return _zero_filled(series, recording[~np.isin(recording, unsure)])


def _zero_filled(series: Series, on: Days) -> Series:
    days = np.union1d(series.days, on)
    values = np.zeros(len(days))
    values[days.searchsorted(series.days)] = series.values
    return Series(days, values)


def _plausible(history: History, name: str, window: Window) -> Series:
    series = history.series(name, window)
    return series[~np.isin(series.days, weigh_ins(history, window).set_aside.days)]


def _bmi(history: History, window: Window) -> Series:
    """As recorded. After the last that was, from height and the trend on each day weighed."""
    recorded, ever = _plausible(history, "bmi", window), history.series("bmi")
    if not history.height_cm:
        return recorded
    kg = on_days(trend(history, window), weigh_ins(history, window).kept.days)
    kg = kg[kg.days > ever.days[-1]] if ever else kg
    worked_out = kg.values / (history.height_cm / 100) ** 2
    return Series(np.append(recorded.days, kg.days), np.append(recorded.values, worked_out))

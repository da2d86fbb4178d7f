"""The person's complete days: all that signals, tools and averages are given."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property, wraps
from operator import attrgetter
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar, cast

import numpy as np

from healthqa.domain.catalog import CATALOG, MACROS
from healthqa.domain.food import Food
from healthqa.domain.health_records import TYPED, HealthRecord, Topic, in_time_order
from healthqa.domain.metrics import Group, Metric
from healthqa.domain.plan import (
    Note,
    PhaseSpan,
    Target,
    daily_targets,
    in_force_order,
    phase_spans,
    target_on,
    targets_by_weekday,
)
from healthqa.domain.pregnancy import breastfeeding, pregnancies
from healthqa.domain.selection import Reason, Selection
from healthqa.domain.series import NO_DAYS, Series
from healthqa.domain.sources import Source
from healthqa.domain.stored import Stored
from healthqa.domain.training import Program, Session, Training, Workout
from healthqa.domain.units import Units
from healthqa.domain.window import Window

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Dated = TypeVar("_Dated", Session, Workout, HealthRecord)


ADULT_AGE = 18


class NewDevice(NamedTuple):
    day: date
    device: str


class _Loaded:
    """The data that a history shares with those that `as_of` makes, so that none reloads it."""

    def __init__(self, stored: Stored, today: date, selection: Selection) -> None:
        self.stored = stored
        self.today = today
        self.selection = selection
        self.daily_targets: dict[str, Series] = {}
        self.new_devices: dict[str, list[NewDevice]] = {}

    @cached_property
    def training(self) -> Training:
        return self.stored.training()

    @cached_property
    def targets(self) -> dict[str, list[Target]]:
        by_metric: dict[str, list[Target]] = {}
        for target in sorted(self.stored.targets(), key=in_force_order):
            by_metric.setdefault(target.metric, []).append(target)
        return by_metric

    @cached_property
    def phases(self) -> list[PhaseSpan]:
        return phase_spans(self.stored.goals, self.today)

    @cached_property
    def records(self) -> dict[str, list[HealthRecord]]:
        found: dict[str, list[HealthRecord]] = {}
        for record in self.stored.records():
            found.setdefault(record.name, []).append(record)
        return found

    @cached_property
    def pregnancies(self) -> list[Window]:
        return pregnancies(self.stored.records(), self.stored.notes)

    @cached_property
    def breastfeeding(self) -> list[Window]:
        return breastfeeding(self.stored.records(), self.stored.notes)


class History:
    """Complete days before `today`, and the plan as it stands on `today`. Nothing later."""

    def __init__(self, loaded: _Loaded, today: date) -> None:
        self._loaded = loaded
        self._stored = loaded.stored
        self._remembered: dict[Hashable, object] = {}
        self._series: dict[str, Series] = {}
        self.today = today
        self.yesterday = today - timedelta(1)
        self.units = loaded.stored.units
        self.zone = loaded.stored.zone
        self.profile = loaded.stored.profile
        self.withheld = loaded.stored.withheld
        self.needs_export = loaded.stored.needs_export

    @classmethod
    def of(cls, stored: Stored, today: date, selection: Selection | None = None) -> "History":
        return cls(_Loaded(stored, today, selection or Selection(stored, today)), today)

    def as_of(self, day: date) -> "History":
        """This history as it stood on the morning of an earlier day."""
        return self if day >= self.today else History(self._loaded, day)

    def in_units(self, units: Units) -> "History":
        """The same days, for a question that asks for other units than the person's own."""
        if units == self.units:
            return self
        other = History(self._loaded, self.today)
        other.units = units
        return other

    def forget(self) -> None:
        """Drops the remembered measures. Some refer back to it, which would keep it in memory."""
        self._remembered = {}

    # Metrics

    def series(self, metric: str, window: Window | None = None) -> Series:
        whole = self._series.get(metric)
        if whole is None:
            selected = self._loaded.selection[metric]
            whole = selected.series.before(self.today)
            if selected.settled is not NO_DAYS and (unsettled := self._unsettled(metric)):
                whole = whole[~np.isin(whole.days, unsettled.days)]
            self._series[metric] = whole
        return whole.within(window) if window else whole

    def extremes(self, metric: str, window: Window) -> tuple[Series, Series]:
        """Each day's lowest and highest sample, where the source gives them."""
        rows = self._loaded.selection[metric].complete
        lows, highs = (
            Series(rows.days, column)[~np.isnan(column)].before(self.today).within(window)
            for column in (rows.lows, rows.highs)
        )
        return lows, highs

    def left_out(self, metric: str, window: Window) -> dict[date, Reason]:
        """Past days whose value is withheld, and why."""
        unsettled = {day: Reason.HALF_LOGGED for day, _ in self._unsettled(metric).items()}
        reasons = {**self._loaded.selection[metric].reasons, **unsettled}
        return {day: why for day, why in reasons.items() if day in window and day < self.today}

    def unclear_food_days(self, window: Window) -> Series:
        """The calories logged on left-out days that may be whole after all."""
        unclear = self._loaded.selection.unclear_food_days
        if unsettled := self._unsettled("calories"):
            unclear = Series.of(dict(unclear.items()) | dict(unsettled.items()))
        return unclear.before(self.today).within(window) if unclear else unclear

    def _unsettled(self, metric: str) -> Series:
        """Low days that only a later day shows to be whole, so an earlier morning cannot know."""
        selected = self._loaded.selection[metric]
        if not selected.settled:
            return NO_DAYS
        settled = selected.settled.before(self.today)
        later = settled[settled.values >= self.today.toordinal()]
        return later.paired(selected.series)[1] if later else NO_DAYS

    def source_on(self, metric: str, day: date) -> Source | None:
        """None if the day has no value, or one that the person typed."""
        rows = self._loaded.selection[metric].complete
        place = rows.days.searchsorted(day.toordinal())
        if day >= self.today or place == len(rows.days) or rows.days[place] != day.toordinal():
            return None
        source = rows.sources[place]
        return None if source == TYPED else Source(source)

    def new_devices(self, metric: str) -> list[NewDevice]:
        """The first day of each recording device after the first one, oldest first."""
        known = self._loaded.new_devices
        if metric not in known:
            rows = self._loaded.selection[metric].complete
            # Later entries win, so going backwards leaves each device's first day.
            firsts = dict(zip(rows.devices[::-1].tolist(), rows.days[::-1].tolist(), strict=True))
            named = (NewDevice(date.fromordinal(day), name) for name, day in firsts.items() if name)
            known[metric] = sorted(named)[1:]
        return [new for new in known[metric] if new.day < self.today]

    @cached_property
    def definitions(self) -> Mapping[str, Metric]:
        """Every name that means something, with data or without. `metrics` lists the data."""
        known = {**CATALOG, **self._stored.metrics}
        return {name: metric for name, metric in known.items() if metric.group is not Group.FLAG}

    @cached_property
    def metrics(self) -> Sequence[Metric]:
        """Every metric with a complete day, by name. It loads them all."""
        names = {*self._stored.metrics, *MACROS} & self.definitions.keys()
        self._loaded.selection.load(names)
        return [self.definitions[name] for name in sorted(names) if self.series(name)]

    def foods(self, window: Window) -> list[Food]:
        complete = {day for day, _ in self.series("calories", window).items()}
        return [food for food in self._stored.foods(window) if food.day in complete]

    # Health records

    def records(self, name: str, window: Window | None = None) -> Sequence[HealthRecord]:
        return self._past(self._loaded.records.get(name, ()), window)

    def records_about(self, topic: Topic, window: Window | None = None) -> list[HealthRecord]:
        names = [name for name, each in self._loaded.records.items() if each[0].topic is topic]
        return in_time_order(each for name in names for each in self.records(name, window))

    @cached_property
    def latest_records(self) -> Mapping[str, HealthRecord]:
        """The last record of every name that has one."""
        names = sorted(self._loaded.records)
        return {name: found[-1] for name in names if (found := self.records(name))}

    @cached_property
    def pregnancies(self) -> Sequence[Window]:
        """Oldest first, cut off at today."""
        return self._through_today(self._loaded.pregnancies)

    @cached_property
    def breastfeeding(self) -> Sequence[Window]:
        return self._through_today(self._loaded.breastfeeding)

    @property
    def _is_pregnant_or_breastfeeding(self) -> bool:
        """True in pregnancy and while breastfeeding, even in a history that withholds them."""
        spans = [*self.pregnancies, *self.breastfeeding, *self._stored.no_intake_advice()]
        return any(self.today in span for span in spans)

    def _through_today(self, spans: Sequence[Window]) -> list[Window]:
        return list(filter(None, map(Window(date.min, self.today).overlap, spans)))

    # Training

    def sessions(self, window: Window | None = None) -> Sequence[Session]:
        return self._past(self._loaded.training.sessions, window)

    def measured_sessions(
        self, measure: Callable[[Session], _Result], window: Window | None = None
    ) -> list[_Result]:
        """Each session's measure, computed again only if that session has changed."""
        known = self._stored.session_measures.setdefault(measure, {})
        first = bisect_left(self.sessions(), window.start, key=attrgetter("day")) if window else 0
        results = []
        for place, session in enumerate(self.sessions(window), first):
            measured, result = known.get(place, (None, None))
            if measured is not session:  # Comparing is far quicker than measuring, but not free.
                result = result if measured == session else measure(session)
                known[place] = session, result
            results.append(result)
        return cast(list[_Result], results)

    def workouts(self, window: Window | None = None) -> Sequence[Workout]:
        """Cardio, and lifting that only Apple has. A session's copy is on the session."""
        return self._past(self._loaded.training.workouts, window)

    @property
    def program(self) -> Program | None:
        """Only the current program is stored, so a history of an earlier day has none."""
        return self._loaded.training.program if self.today == self._loaded.today else None

    def _past(self, all_: Sequence[_Dated], window: Window | None) -> Sequence[_Dated]:
        day = attrgetter("day")
        stop = min(window.end + timedelta(1), self.today) if window else self.today
        first = bisect_left(all_, window.start, key=day) if window else 0
        return all_[first : bisect_left(all_, stop, key=day)]

    # Sources

    @cached_property
    def reported(self) -> Mapping[Source, Sequence[Window]]:
        """The past days that each source's exports cover. No session on one means rest."""
        past = Window(date.min, self.yesterday)
        spans = {
            source: [part for window in windows if (part := window.overlap(past))]
            for source, windows in self._stored.reported.items()
        }
        return {source: windows for source, windows in spans.items() if windows}

    @cached_property
    def span(self) -> Window | None:
        """From the first day that any export covers, to yesterday."""
        starts = [windows[0].start for windows in self.reported.values()]
        if (typed := self._stored.typed_since) and typed < self.today:
            starts.append(typed)
        return Window(min(starts), self.yesterday) if starts else None

    # The plan

    @cached_property
    def no_diet_advice(self) -> bool:
        """Under 18, pregnant, breastfeeding, or by choice. It never says which.

        While it holds there are no food targets and no current phase, so nothing built on a history
        can show a target or pursue a cut.
        """
        return self.is_minor or self._stored.diet_advice_off or self._is_pregnant_or_breastfeeding

    @property
    def is_minor(self) -> bool:
        age = self.profile.age_on(self.today)
        return age is not None and age < ADULT_AGE

    def _targets_of(self, metric: str) -> list[Target]:
        is_food = metric in CATALOG and CATALOG[metric].group is Group.FOOD
        return [] if is_food and self.no_diet_advice else self._loaded.targets.get(metric, [])

    def targets(self, metric: str, window: Window) -> Series:
        """The target in force on each day of the window that has one."""
        loaded, targets = self._loaded, self._targets_of(metric)
        if not targets:
            return NO_DAYS
        if metric not in loaded.daily_targets:
            loaded.daily_targets[metric] = daily_targets(targets, loaded.today)
        return loaded.daily_targets[metric].before(self.today + timedelta(1)).within(window)

    def target(self, metric: str, day: date | None = None) -> Target | None:
        """Today's target, with its date and origin, or the one that a coming day would have."""
        if day:
            return target_on(self._targets_of(metric), day)
        return _targets_in_force(self, metric).get(self.today.weekday())

    def mean_target(self, metric: str) -> float | None:
        """The daily mean of the targets now in force, which can differ by weekday."""
        week = _targets_in_force(self, metric).values()
        return sum(target.value for target in week) / len(week) if week else None

    @cached_property
    def phases(self) -> Sequence[PhaseSpan]:
        """Oldest first. The current one's window ends today."""
        spans = [each for each in self._loaded.phases if each.window.end < self.today]
        since = spans[-1].window.start if spans else date.min
        # Earlier phases are the same on every later morning, so a replay builds them only once.
        latest = (goal for goal in self._stored.goals if goal.since >= since)
        spans = [*spans[:-1], *phase_spans(latest, self.today)]
        return (
            [each for each in spans if self.today not in each.window]
            if self.no_diet_advice
            else spans
        )

    @cached_property
    def phase(self) -> PhaseSpan | None:
        return self.phases[-1] if self.phases and self.today in self.phases[-1].window else None

    def notes(self, window: Window | None = None) -> list[Note]:
        """Notes that touch the window, cut off at today."""
        start, end = (window.start, window.end) if window else (date.min, date.max)
        return [n for n in self._notes if start <= n.window.end and n.window.start <= end]

    @cached_property
    def _notes(self) -> list[Note]:
        today = self.today
        return [
            replace(note, window=Window(note.window.start, today))
            if note.window.end > today
            else note
            for note in self._stored.notes
            if note.window.start <= today
        ]

    @cached_property
    def height_cm(self) -> float | None:
        measured = self.series("height")
        return self._stored.height_cm or (float(measured.values[-1]) if measured else None)


def remembered(
    measure: Callable[Concatenate[History, _Arguments], _Result],
) -> Callable[Concatenate[History, _Arguments], _Result]:
    """Computes a measure once for each history, and keeps the result on it.

    A history never changes, so a result is never stale, and it is freed with the history: in the
    app, when the data, the settings or the day change. Nothing is evicted before then, so use it
    for a few fixed arguments and not for any window. Callers must not alter the result.
    """

    @wraps(measure)
    def recall(history: History, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        key, known = (measure, args, *kwargs.items()), history._remembered
        if key not in known:
            known[key] = measure(history, *args, **kwargs)
        return cast(_Result, known[key])

    return recall


@remembered
def _targets_in_force(history: History, metric: str) -> dict[int, Target]:
    return targets_by_weekday(history._targets_of(metric), history.today)

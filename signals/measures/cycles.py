"""Menstrual cycles and their phases, from logged flow. Nothing here is about fertility."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from functools import lru_cache
from itertools import takewhile
from operator import attrgetter
from statistics import median

from healthqa.domain.health_records import MENSTRUAL_FLOW, HealthRecord
from healthqa.domain.history import History, remembered
from healthqa.domain.series import Series
from healthqa.domain.window import Window

SHORTEST_CYCLE = 14  # Bleeding sooner than this after a start belongs to the same cycle.
LONGEST_CYCLE = 90  # Longer, and it is a break in logging or in periods, which has no length.
LONGEST_WITH_PHASES = 45  # Longer, and a period may have gone unlogged in the middle.
LONGEST_PAUSE_IN_PERIOD = 2
DRY_DAYS_BEFORE_START = 7
LUTEAL_DAYS = 14  # The half of a cycle that varies least, so it is counted back from the end.
DAYS_LATE = 7  # Later than this, the current cycle has no phase.
RECENT_CYCLES = 6
CYCLES_FOR_A_RANGE = 12
MIN_CYCLES_FOR_REGULARITY = 3
REGULAR_SPREAD = 9  # Days from the shortest cycle to the longest, the wider of FIGO's two limits.
_DAYS = [timedelta(days) for days in range(SHORTEST_CYCLE)]  # Making them is slow.


class CyclePhase(StrEnum):
    MENSTRUAL = "menstrual"
    FOLLICULAR = "follicular"
    LUTEAL = "luteal"


@dataclass(frozen=True, slots=True)
class Cycle:
    start: date
    period_days: int
    length: int | None  # None for the current cycle, and across a pregnancy or a long break.


@dataclass(frozen=True, slots=True)
class CycleSummary:
    """Of cycles that have a length."""

    count: int
    mean: float
    median: float
    shortest: int
    longest: int

    @property
    def regular(self) -> bool | None:
        if self.count < MIN_CYCLES_FOR_REGULARITY:
            return None
        return self.longest - self.shortest <= REGULAR_SPREAD


@dataclass(frozen=True, slots=True)
class NextPeriod:
    days: Window  # Were this cycle as short as the shortest recent one, or as long as the longest.
    likeliest: date | None  # By their median, and only if they are regular.
    cycles: int

    @property
    def chance_pct(self) -> float:
        """A new cycle is as likely as any of the others to be the shortest, or the longest."""
        return 100 * (self.cycles - 1) / (self.cycles + 1)


@remembered
def cycles(history: History, days: int | None = None) -> Sequence[Cycle]:
    """Oldest first. `days` limits how far back it looks."""
    return _cycles(history, *_starts_and_bleeding(history, days))


@remembered
def _starts_and_bleeding(history: History, days: int | None) -> tuple[list[date], set[date]]:
    window = Window.ending_before(history.today, days) if days else None
    flow = [each for each in history.records(MENSTRUAL_FLOW, window) if each.happened]
    return _starts(flow), {each.day for each in flow}


def _cycles(history: History, starts: list[date], bleeding: set[date]) -> list[Cycle]:
    found = []
    for start, following in zip(starts, [*starts[1:], None], strict=False):
        length = (following - start).days if following else None
        if length and (length > LONGEST_CYCLE or _pregnant_in(history, start, length)):
            length = None
        found.append(Cycle(start, _period_days(start, bleeding), length))
    return found


def summarise(some: Sequence[Cycle]) -> CycleSummary | None:
    lengths = [each.length for each in some if each.length]
    if not lengths:
        return None
    mean = sum(lengths) / len(lengths)
    return CycleSummary(len(lengths), mean, median(lengths), min(lengths), max(lengths))


def current_cycle_day(history: History) -> int | None:
    """Today's number in the cycle, whose first day of flow is day 1."""
    known = cycles(history)
    return _day_of(history, known[-1]) if known else None


def cycle_days(history: History, window: Window) -> Series:
    """Each day's number in its cycle. Unknown in a cycle that ran into a pregnancy or a break."""
    known, numbers = cycles(history), dict[date, float]()
    for cycle in known:
        length = cycle.length or (current_cycle_day(history) if cycle is known[-1] else None) or 0
        numbers |= {cycle.start + timedelta(day): day + 1.0 for day in range(length)}
    return Series.of(numbers).within(window).before(history.today)


def next_period(history: History) -> NextPeriod | None:
    """From the unbroken run of cycles up to the current one. None in a pregnancy or a break."""
    known = cycles(history)
    if current_cycle_day(history) is None:
        return None
    recent = list(takewhile(attrgetter("length"), reversed(known[:-1])))[:CYCLES_FOR_A_RANGE]
    usual = summarise(recent)
    if usual is None or usual.count < MIN_CYCLES_FOR_REGULARITY:
        return None
    earliest, likeliest, latest = (
        known[-1].start + timedelta(round(days))
        for days in (usual.shortest, usual.median, usual.longest)
    )
    return NextPeriod(Window(earliest, latest), likeliest if usual.regular else None, usual.count)


def _day_of(history: History, latest: Cycle) -> int | None:
    day = (history.today - latest.start).days + 1
    return None if day > LONGEST_CYCLE or _pregnant_in(history, latest.start, day) else day


@remembered
def phase_spans(history: History, days: int | None = None) -> Sequence[tuple[Window, CyclePhase]]:
    """Oldest first, through today. The current cycle is taken to be as long as recent ones."""
    return _phase_spans(history, cycles(history, days))


def phase_spans_since(history: History, day: date) -> Sequence[tuple[Window, CyclePhase]]:
    """The end of `phase_spans`, from this day or earlier, without working out the years before."""
    starts, _ = _starts_and_bleeding(history, None)
    first = min(bisect_right(starts, day), len(starts) - RECENT_CYCLES) - 1
    return _phase_spans_from_cycle(history, max(first, 0))


@remembered
def _phase_spans_from_cycle(history: History, first: int) -> list[tuple[Window, CyclePhase]]:
    starts, bleeding = _starts_and_bleeding(history, None)
    return _phase_spans(history, _cycles(history, starts[first:], bleeding))


def _phase_spans(history: History, known: Sequence[Cycle]) -> list[tuple[Window, CyclePhase]]:
    spans = []
    for index, cycle in enumerate(known):
        length, days_known = cycle.length, cycle.length or 0
        if index == len(known) - 1 and _day_of(history, cycle):
            usual = summarise(known[-RECENT_CYCLES - 1 :])
            length = round(usual.median) if usual else None
            days_known = (length or 0) + DAYS_LATE
        spans += _spans_of(cycle, length, days_known)
    while spans and spans[-1][0].start > history.today:
        spans.pop()
    if spans and spans[-1][0].end > history.today:
        spans[-1] = Window(spans[-1][0].start, history.today), spans[-1][1]
    return spans


@lru_cache(maxsize=512)  # A replay asks about the same cycles on every morning.
def _spans_of(cycle: Cycle, length: int | None, days_known: int) -> list[tuple[Window, CyclePhase]]:
    parts = [(0, cycle.period_days, CyclePhase.MENSTRUAL)]
    if length:
        turn = max(length - LUTEAL_DAYS, cycle.period_days)
        if length <= LONGEST_WITH_PHASES:
            parts.append((cycle.period_days, turn, CyclePhase.FOLLICULAR))
        parts.append((turn, days_known, CyclePhase.LUTEAL))
    return [
        (Window(cycle.start + timedelta(first), cycle.start + timedelta(stop - 1)), phase)
        for first, stop, phase in parts
        if first < stop
    ]


@remembered
def phase_by_day(history: History) -> Mapping[date, CyclePhase]:
    """A day whose phase is not known is absent."""
    return {day: phase for window, phase in phase_spans(history) for day in window}


def _starts(flow: Sequence[HealthRecord]) -> list[date]:
    """Goes by the app's mark on a cycle's first day, and without one by the dry days before."""
    marks_starts = any(each.starts_cycle for each in flow)
    starts: list[date] = []
    last_flow = date.min
    for each in flow:
        begins = each.starts_cycle if marks_starts else None
        if begins is None:
            begins = (each.day - last_flow).days > DRY_DAYS_BEFORE_START
        if begins and (not starts or (each.day - starts[-1]).days >= SHORTEST_CYCLE):
            starts.append(each.day)
        last_flow = each.day
    return starts


def _period_days(start: date, bleeding: set[date]) -> int:
    days = 1
    for later in range(1, SHORTEST_CYCLE):
        if later - days > LONGEST_PAUSE_IN_PERIOD:
            break
        if start + _DAYS[later] in bleeding:
            days = later + 1
    return days


def _pregnant_in(history: History, start: date, days: int) -> bool:
    return any(
        Window(start, start + timedelta(days - 1)).overlap(span) for span in history.pregnancies
    )

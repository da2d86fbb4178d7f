"""Small parts that several results share."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

import numpy as np

from healthqa.domain.catalog import CLOCK
from healthqa.domain.metrics import Group
from healthqa.domain.plan import Note
from healthqa.domain.series import Days, Series, Values
from healthqa.domain.text import clipped
from healthqa.domain.units import converts
from healthqa.domain.window import Window
from healthqa.tools.results.coverage import dates
from healthqa.tools.results.tables import TEXT, ResultTable
from healthqa.tools.results.text import NOTE_LENGTH
from healthqa.tools.tool import Result
from signals.measures.daily import DailyMetric, Timing
from signals.measures.estimate import Estimate
from signals.measures.figures import Statistic, Subject, percent
from signals.measures.nutrition import targets_for
from signals.measures.statistics import streaks

NOTES_LISTED = 8
MOST_TIMES_THE_BASE = 10
WEEKS_A_MONTH = 365.25 / 12 / 7
PERCENTILES, LEAST_FOR_PERCENTILES = (5, 10, 25, 75, 90, 95), 4
_EACH_DAY_ONCE = "of days, each counted once. get_training_sessions uses total time and distance."
_BY_ITS_MORNING = "the morning: Friday's is Thursday night"
CANNOT_TELL = "more days: these are too few, or vary too much, to tell"


def drop_empty(**parts: object) -> Result:
    """The parts that are not empty."""
    return {key: part for key, part in parts.items() if part not in (None, "", [], {})}


def heading(asked: DailyMetric) -> Result:
    named = {"metric": asked.metric.name, "label": asked.metric.label, "unit": asked.unit}
    in_minutes = asked.change_unit if asked.is_clock else None
    is_of_sleep = asked.timing is Timing.NIGHT and asked.ingredients[0].metric.group is Group.SLEEP
    is_a_pace = asked.is_of_sessions and asked.metric.name.endswith(("_pace", "_speed"))
    return named | drop_empty(
        means_are=_EACH_DAY_ONCE if is_a_pace else None,
        read_as=asked.read_as,
        dated_by=_BY_ITS_MORNING if is_of_sleep else None,
        sd_and_change_unit=in_minutes,
        meaning=asked.caveat,
    )


def direction(change: Estimate | None, up: str, down: str, neither: str) -> str:
    if change is None:
        return "unknown"
    return up if change.low > 0 else down if change.high < 0 else neither


def span_of(series: Series) -> Window | None:
    return Window(series.first_day, series.last_day) if series else None


def distribution(values: Values, about: Subject) -> Result:
    """What a few values cannot have is left out."""
    found: Result = {}
    if len(values) > 1:
        spread = replace(about.sd, statistic=Statistic.VALUE)
        squared = replace(spread, unit=spread.unit and f"{spread.unit}²", scale=spread.scale**2)
        found["variance"] = squared.of("variance")(values.var(ddof=1))
        if (
            values.min() >= 0 < values.mean()
            and about.unit != CLOCK
            and not (about.offset or about.signs)
        ):
            relative = about.of("standard deviation over the mean").percent
            found["cv_pct"] = relative(100 * values.std(ddof=1) / values.mean())
        distinct, counts = np.unique(values.round(6), return_counts=True)
        if np.count_nonzero(counts == counts.max()) == 1:
            found["mode"] = about.of("most common value")(distinct[counts.argmax()])
        if len(values) >= LEAST_FOR_PERCENTILES:
            cuts = dict(zip(PERCENTILES, np.percentile(values, PERCENTILES), strict=True))
            found |= {f"p{at}": about.of(f"{at}th percentile")(cut) for at, cut in cuts.items()}
            found["iqr"] = spread.of("interquartile range")(cuts[75] - cuts[25])
    return found


def on_days_with_any(asked: DailyMetric, series: Series, about: Subject) -> Result:
    """For a sum that has days of zero, such as running distance."""
    some = series[series.values > 0]
    if asked.is_difference or not (asked.adds_up and 0 < len(some) < len(series)):
        return {}
    return {
        "days_above_zero": about.counting(f"days with any {about.name}")(len(some)),
        "mean_on_those_days": about.of("on days with any").mean(some.mean),
    }


def against_target(asked: DailyMetric, series: Series, about: Subject) -> Result:
    """Over those of its days that had a target."""
    if (days := span_of(series)) is None:
        return {}
    did, aimed = series.paired(targets_for(asked.history, asked.metric.name, days))
    if not did:
        return {}
    over, gap = did.values - aimed.values, about.minus("the target")
    return {
        "mean_target": about.target.mean(aimed.mean),
        "mean_minus_target": gap.mean(over.mean()),
        "total_minus_target": gap.total(over.sum()),
    }


def per_week(asked: DailyMetric, series: Series, about: Subject) -> Result:
    """A weekly figure, unless a condition picked the days: those do not make up weeks."""
    is_weekly = asked.adds_up and len(series) >= 7
    return {"per_week": about.per("week").mean(7 * series.mean)} if is_weekly else {}


def streaks_of(days: Days, window: Window, of: str) -> Result | None:
    def streak(which: str, run: Window) -> Result:
        cut_off = run.start == window.start or None
        return dates(run, f"{which} streak of {of}") | drop_empty(may_begin_earlier=cut_off)

    found = streaks(days)
    if found is None:
        return None
    return {"longest": streak("longest", found.longest), "latest": streak("latest", found.latest)}


def days_apart(days: Days, known: Days, about: Subject, of: str) -> Result:
    """A day that is not `known` may hide one of `days`, so a figure that spans any says so."""
    if len(days) < 2:
        return {}
    gaps = np.diff(days)
    unknown = gaps - 1 - (known.searchsorted(days[1:]) - known.searchsorted(days[:-1], "right"))
    place = gaps.argmax()
    longest = Window(*map(date.fromordinal, days[place : place + 2]))
    between = Subject(f"time between {of}", "days", about.days, qualifiers=about.qualifiers)
    blank, across = about.counting(f"days without data between {of}"), "across days without data"
    return {
        "mean_days_apart": between.of(across if unknown.any() else None).mean(gaps.mean()),
        "most_days_apart": between.of(across if unknown[place] else None).max.on(longest)(
            gaps[place]
        ),
        "most_days_apart_from": longest.start,
        **drop_empty(
            days_unknown_in_all_gaps=blank(unknown.sum() or None),
            days_unknown_in_longest_gap=blank.on(longest)(unknown[place] or None),
        ),
    }


def is_an_amount(asked: DailyMetric, *sides: Series) -> bool:
    """Whether its zero means none of it. Only then has a change a percentage."""
    is_signed = asked.is_difference or any((side.values < 0).any() for side in sides)
    return not (is_signed or asked.is_clock or converts(asked.metric.unit, "°C"))


def percent_change(new: float, old: float) -> float | None:
    """None from next to nothing, where it would say more of the base than of the change."""
    return percent(new - old, old) if 0 <= new <= MOST_TIMES_THE_BASE * old else None


def notes_table(notes: Iterable[Note]) -> ResultTable | None:
    rows = [
        (note.window.start, note.window.end, note.kind, clipped(note.text, NOTE_LENGTH))
        for note in sorted(notes, key=lambda note: note.window.end, reverse=True)
    ]
    columns = dict.fromkeys(("start", "end", "kind", "text"), TEXT)
    return ResultTable(columns, rows[:NOTES_LISTED], len(rows)) if rows else None

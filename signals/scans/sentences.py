"""A finding in plain words. None says that one thing caused another."""

from math import floor, log10

from healthqa.domain.catalog import CLOCK
from healthqa.domain.units import PACES
from signals.amounts import amount, number
from signals.measures.daily import DailyMetric, Timing
from signals.measures.estimate import Estimate
from signals.measures.figures import Subject
from signals.scans.findings import Change, ChangeKind, HabitLink
from signals.wording import counted, format_date

_NAMES = {
    "training_duration": "training time",
    "lifting_performance": "lifting strength",
    "calories": "calorie intake",
    "steps": "step count",
    "running_distance": "running distance",
}
_HABITS = {"training_sessions": "training", "lifting_sessions": "lifting", "naps": "a nap"}


def sentence(finding: Change | HabitLink) -> str:
    text = _link(finding) if isinstance(finding, HabitLink) else _change(finding)
    return text[0].upper() + text[1:]


def name_of(measured: DailyMetric) -> str:
    return _NAMES.get(measured.metric.name) or measured.in_words


def gap_subject(measured: DailyMetric, against: str = "usual") -> Subject:
    """For a difference in it. A tag's is in its share of days."""
    about = measured.subject.minus(against)
    if measured.is_tag:
        return Subject(
            about.name, "percentage points", signs=about.signs, against=against, scale=100
        )
    return about


def condition(link: HabitLink) -> str:
    """When the effect is seen: "after a day with alcohol", "with 1 h more sleep"."""
    habit, at_night = link.measured, link.outcome.timing is Timing.NIGHT
    is_night_before = at_night and not link.lag and habit.timing is not Timing.NIGHT
    if link.step is None:
        what = _HABITS.get(habit.metric.name) or habit.in_words
        day = f"a day tagged “{what}”" if habit.is_tag else f"a day with {what}"
        if is_night_before:
            return f"in the night before {day}"
        return f"after {day}" if link.lag else f"on {day}"
    more = habit.subject.minus("usual")
    size = amount(more.shown(link.step), more.unit)
    if habit.is_clock:
        what = f"with a {habit.in_words} {size} later"
    elif habit.metric.name == "calories":
        what = f"with {size} more eaten"
    else:
        what = f"with {size} more {habit.in_words}"
    if is_night_before:
        return f"in the night before a day {what}"
    return f"after a day {what}" if link.lag else what


def _link(link: HabitLink) -> str:
    outcome, unit = link.outcome, "night" if link.outcome.timing is Timing.NIGHT else "day"
    over = counted(link.days, unit)
    if link.step is None:
        over = f"{link.days_with_habit:,} such {unit}s out of {link.days:,}"
    what = f"the chance of “{name_of(outcome)}”" if outcome.is_tag else f"your {name_of(outcome)}"
    return f"{condition(link)}, {what} is {_gap(outcome, link.effect)}, over {over}."


def _change(change: Change) -> str:
    measured, about = change.measured, change.subject
    name = f"your {name_of(measured)}"
    if change.kind is ChangeKind.RATE:
        old, new, gap = (
            amount(about.shown(each), measured.unit, signed=True)
            for each in (change.before.mean, change.after.mean, change.difference.value)
        )
        low, high = (
            number(about.shown(end), measured.unit, signed=True) for end in change.difference[1:3]
        )
        return (
            f"{name} changed by {new} a week, against {old} before: "
            f"a difference of {gap} ({low} to {high})."
        )
    old, new = (
        amount(about.shown(each.mean), about.unit) for each in (change.before, change.after)
    )
    if measured.adds_up and measured.timing is not Timing.NIGHT:
        new += " a day"
    gap, start = _gap(measured, change.difference), format_date(change.window.start)
    if change.kind is ChangeKind.SHIFT:
        return f"since about {start}, {name} has been {gap}: {new}, against {old} before."
    if change.kind is ChangeKind.DRIFT:
        return f"since {start}, {name} has slowly become {gap}: from {old} to {new}."
    if change.kind is ChangeKind.RECORD:
        words = ("latest", "earliest") if measured.is_clock else ("highest", "lowest")
        return (
            f"in the week to {format_date(change.window.end)}, {name} averaged {new}, the "
            f"{words[change.difference.value < 0]} of any week on record. Lately it had been {old}."
        )
    if change.beyond_trend:
        return f"{name} went from {old} to {new}. Allowing for its earlier trend, that is {gap}."
    return f"{name} was {gap}: {new}, against {old}."


def _gap(measured: DailyMetric, estimate: Estimate) -> str:
    """As in "5 bpm higher (3 to 7)"."""
    about = gap_subject(measured)
    value, *ends = (abs(about.shown(each)) for each in estimate[:3])
    unit = "percentage points" if about.unit == "%" else about.unit
    if unit == "h":
        unit, value, ends = "min", 60 * value, [60 * end for end in ends]
    words = ("higher", "lower")
    if measured.metric.unit == CLOCK:
        words = ("later", "earlier")
    elif unit in PACES:
        words = ("slower", "faster")
    elif measured.metric.unit == "h":
        words = ("longer", "shorter")
    decimals = max(1 - floor(log10(value)), 0)  # The ends are no more precise than the value.
    low, high = (number(round(end, decimals), unit) for end in sorted(ends))
    return f"{amount(value, unit)} {words[estimate.value < 0]} ({low} to {high})"

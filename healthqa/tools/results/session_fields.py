"""One field of some sessions in full, and how far those sessions are from others."""

from dataclasses import replace
from typing import TYPE_CHECKING

from healthqa.domain.catalog import CLOCK
from healthqa.domain.history import History
from healthqa.domain.text import clipped
from healthqa.domain.window import Window
from healthqa.phrases.amounts import unit_named
from healthqa.phrases.errors import PhraseError
from healthqa.phrases.periods import WEEKDAYS, period_before, period_window, year_before
from healthqa.phrases.sessions import activities_named
from healthqa.tools.arguments.session_choice import ChosenSessions, SessionArguments
from healthqa.tools.results.coverage import training_coverage
from healthqa.tools.results.parts import distribution, drop_empty, percent_change
from healthqa.tools.results.tables import TEXT, ResultTable
from healthqa.tools.tool import Result, ToolError
from signals.measures.figures import Figure, Subject
from signals.measures.session_table import (
    FROM_SPLITS,
    IN_WORKOUTS_ONLY,
    PACING_FIELDS,
    ZONE_MINUTES,
    kind_of,
)
from signals.measures.session_totals import field_subject, field_summary, without_mixed_paces
from signals.measures.statistics import weekdays
from signals.wording import format_date

if TYPE_CHECKING:
    from pandas import DataFrame

_STATISTICS = ("mean", "median", "min", "max", "total")
_COMPARED = ("duration", "distance", "pace", "speed", "elevation", "energy", "mean_hr", "steps")
_MEANINGS = dict.fromkeys(ZONE_MINUTES, IN_WORKOUTS_ONLY) | dict.fromkeys(
    PACING_FIELDS, FROM_SPLITS
)
_SIGNED = ("fade",)
_UNTESTED = "Plain differences, which may be chance. compare_periods tests one."


def field_in_full(
    history: History, table: "DataFrame", name: str, about: Subject, unit: str
) -> Result:
    subject = field_subject(history, name, unit).on(about.days).of(*about.qualifiers)
    unmixed = without_mixed_paces(table)
    recorded = unmixed[unmixed[name].notna()]
    values, days = recorded[name].to_numpy(), recorded["day"].to_numpy()
    found: Result = {"name": name, "unit": subject.unit, **distribution(values, subject)}
    if len(values):
        found |= {"min_day": days[values.argmin()], "max_day": days[values.argmax()]}
    weekday = weekdays(recorded["ordinal"].to_numpy())
    groups: dict[str, dict[str, DataFrame]] = {
        "activity": {
            str(kind): own for kind, own in table[table[name].notna()].groupby("activity")
        },
        "weekday": {day: recorded[weekday == place] for place, day in enumerate(WEEKDAYS)},
    }
    for key, tables in groups.items():
        rows = [_row(label, own, name, subject) for label, own in tables.items() if len(own)]
        columns = dict.fromkeys((key, "sessions", *_STATISTICS), TEXT)
        found[f"by_{key}"] = ResultTable(columns, rows)
    return {"field": found | drop_empty(meaning=_MEANINGS.get(name))}


def _row(label: str, table: "DataFrame", name: str, subject: Subject) -> list[object]:
    own = subject if label in subject.qualifiers else subject.of(clipped(label))
    figures = field_summary(table, name, own)
    count = own.counting(f"sessions with {subject.name}", "sessions")(len(table))
    return [clipped(label), count, *map(figures.get, _STATISTICS)]


def differences(
    history: History, given: SessionArguments, chosen: ChosenSessions, field: str, days: int
) -> Result:
    """The chosen sessions (a) minus those that `against` names (b)."""
    other = _against(history, given, chosen, days)
    if other.cannot_tell:
        return {"against": {"needs": other.cannot_tell}}
    dated = f"{format_date(other.window.start)} to {format_date(other.window.end)}"
    named = ", ".join(
        [*map(clipped, other.qualifiers), *([dated] if other.window != chosen.window else [])]
    )
    tables, rows = [without_mixed_paces(each.table) for each in (chosen, other)], []
    for name in [field] if field else _COMPARED:
        subject = field_subject(history, name, unit_named(given.unit or ""))
        own, others = (
            subject.on(each.window).of(*map(clipped, each.qualifiers)) for each in (chosen, other)
        )
        a, b = field_summary(tables[0], name, own), field_summary(tables[1], name, others)
        for statistic in _STATISTICS if field else ("mean", "total"):
            if (first := a.get(statistic)) and (second := b.get(statistic)):
                cells = _difference(first, second, own.minus(named), name in _SIGNED)
                rows.append((name, statistic, subject.unit, second, *cells))
    count, counted = Subject("sessions").counting("sessions", "sessions"), len(other.table)
    gap = count.on(chosen.window).of(*map(clipped, chosen.qualifiers)).minus(named)
    columns = dict.fromkeys(("field", "statistic", "unit", "b", "a_minus_b", "change_pct"), TEXT)
    return {
        "against": {
            "b": named,
            "window": training_coverage(history, other.window, kind_of(other.activity)),
            "sessions": count.on(other.window).of(*map(clipped, other.qualifiers))(counted),
            "sessions_a_minus_b": gap(len(chosen.table) - counted),
            "differences": ResultTable(columns, rows),
            "meaning": _UNTESTED,
        }
    }


def _difference(
    a: Figure, b: Figure, gap: Subject, is_signed: bool
) -> tuple[Figure | None, Figure | None]:
    gap, by = replace(gap, statistic=a.statistic, scale=1), a.value - b.value
    if a.unit == CLOCK:
        return gap(60 * by), None
    return gap(by), gap.percent(None if is_signed else percent_change(a.value, b.value))


def _against(
    history: History, given: SessionArguments, chosen: ChosenSessions, days: int
) -> ChosenSessions:
    said, window = str(given.against), chosen.window

    def within(period: Window) -> ChosenSessions:
        dates = {"days": None, "period": None, "start": period.start, "end": period.end}
        return given.model_copy(update=dates).choose(history, days)

    if said.lower().startswith(("previous", "prior")) and (
        given.last or " " not in said.replace("_", " ")
    ):
        if not given.last:
            return within(
                period_before(history, given.period)
                or Window.ending_before(window.start, window.days)
            )
        both = given.model_copy(
            update={"last": 2 * given.last, "sort": None, "first": None}
        ).choose(history, days)
        before = both.table.iloc[given.last :]
        span = Window(min(before["day"]), max(before["day"])) if len(before) else both.window
        return replace(both, table=before, window=span, few=f"the {len(before)} before")
    activities = activities_named(history, said)
    if len(activities) == 1:
        return given.model_copy(update={"activity": said}).choose(history, days)
    try:
        return given.model_copy(update={"where": said}).choose(history, days)
    except PhraseError as not_a_condition:
        try:
            period = year_before(window, said) or period_window(history, said)
        except PhraseError:
            raise ToolError(
                f"against takes an activity, a period or a where. {not_a_condition}"
            ) from None
        return within(period)

"""Which sessions a call asks about: by activity, condition and order."""

import re
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from pydantic import Field

from healthqa.domain.history import History
from healthqa.domain.metrics import Metric
from healthqa.domain.names import name_words
from healthqa.domain.series import Mask
from healthqa.domain.window import Window
from healthqa.phrases.clauses import COMPARISON, NEGATED, OPERATORS, ends_of_range, split_clauses
from healthqa.phrases.conditions import days_where
from healthqa.phrases.limits import (
    RANK,
    STATISTICS,
    Limit,
    among_extremes,
    limit_named,
    statistic_of,
)
from healthqa.phrases.sessions import activity_named, field_named
from healthqa.tools.arguments.windows import TrainingArguments
from healthqa.tools.tool import ToolError, Words
from signals.measures.activity_metrics import activity_metric
from signals.measures.daily import DailyMetric, Timing, all_days
from signals.measures.session_table import FIELDS, PLACES, names_a_place, of_activity, session_table

if TYPE_CHECKING:
    from pandas import DataFrame

USE_A_FIELD = (
    f"Use one of: {', '.join(FIELDS)}. For lifting volume or reps, use get_metric_series with top."
)
# The field, and whether its lowest comes first.
_ORDERS = {
    "fastest": ("pace", True),
    "slowest": ("pace", False),
    "furthest": ("distance", False),
    "hardest": ("load", False),
    "earliest": ("start_time", True),
    "hilliest": ("climb_rate", False),
    "flattest": ("climb_rate", True),
    **dict.fromkeys(("most even", "evenness", "split consistency"), ("split_variation", True)),
}
_ASCENDING = {"asc": True, "ascending": True, "lowest": True, "shortest": True}
_ASCENDING |= dict.fromkeys(("desc", "descending", "highest", "longest"), False)
_IN_WORDS = {
    "morning": "start < 12:00",
    "afternoon": "start between 12:00 to 16:59",
    "evening": "start >= 17:00",
    "negative split": "fade < 0",
    "positive split": "fade > 0",
    **{place: f"activity = {place}" for place in PLACES},
}
_PER = r"(?: per |/)(km|mi)\w*"
_CLIMB_RATE = re.compile(
    rf"^(?:climb|elevation)(?: gain)?(?:{_PER})? ?([<>]=?) ?([\d.]+) ?(m|ft)?(?:{_PER})?$", re.I
)
_OF_THE_DAY = re.compile(r"daily .*|steps? ?", re.I)  # Though a session has such a field too.


@dataclass(frozen=True)
class ChosenSessions:
    table: "DataFrame"  # In the order asked for, or else the latest first.
    window: Window
    searched: Window  # Wider than `window` where only the first or last few were taken.
    activity: str | None
    condition: str
    tested: list[DailyMetric]
    met: int
    judged: int
    unjudged: int
    order: str
    few: str
    is_top_few: bool  # Picked by a field's size, so they say nothing of how often one trains.
    latest_met: Mask | None  # Which of the last so many sessions meet the condition.
    sorted_field: str

    @property
    def qualifiers(self) -> list[str]:
        activity = (self.activity or "").replace("_", " ")
        return list(filter(None, [activity, self.condition and f"when {self.condition}", self.few]))

    @property
    def cannot_tell(self) -> str:
        """Why not, where there are sessions but none could be tested."""
        if self.judged or not self.unjudged:
            return ""
        return f'None of these sessions has the data to test "{self.condition}". Drop that test.'

    @property
    def is_every_session(self) -> bool:
        return not (self.condition or self.is_top_few)


class SessionArguments(TrainingArguments):
    activity: Words | None = Field(
        None, description="lifting, cardio, running, treadmill, outdoor bike, run or walk..."
    )
    where: Words | None = Field(
        None,
        description='Of the session ("distance > 10 km", "start > 18:00", "pace < 5:30", '
        '"duration > median", "session steps > 5000", "activity != running") or of its day '
        '("sleep < 6" is the night before, "steps > 10000", "daily calories < 2000", '
        '"weekend"), joined with "and"',
    )
    first: int | None = Field(
        None, ge=1, le=1000, description="Only the earliest so many, or with sort the top ones"
    )
    sort: Words | None = Field(
        None, description='A field, highest first (pace: fastest), or e.g. "duration asc"'
    )

    field: Words | None = Field(
        None,
        description="One field in full and in any unit: percentiles, days of its extremes, and "
        'its statistics by activity and weekday. Also "calories per minute", "zone minutes", '
        '"climb rate", and of runs "fade" (under 0 is a negative split), "split variation", '
        '"first half pace", "last km pace". All work in where and sort too. "race times" gives '
        "estimates from 5k to the marathon, and a tempo pace",
    )
    against: Words | None = Field(
        None,
        description="Gives the differences from another activity, period or where, or from "
        '"previous": the period or the last so many before',
    )

    def choose(self, history: History, default_days: int) -> ChosenSessions:
        if self.first and self.last and not self.sort:
            raise ToolError("Give first or last, not both.")
        activity = activity_named(history, self.activity) if self.activity else None
        default = all_days(history) if self.first or self.last else default_days
        window = searched = self.window(history, default)
        table = session_table(history, window, activity)
        test = _test(history, table, self.where or "", window)
        latest = test.met[test.judged][-(self.last or 0) :]
        table = table[test.met]
        if self.last:
            window, table = self.narrowed(window, table["day"].tolist()), table.iloc[-self.last :]
        field, order, few = "", "", f"last {self.last}" if self.last else ""
        if self.sort:
            field, ascending = _order(self.sort)
            table = table.iloc[::-1].sort_values(field, ascending=ascending, kind="stable")
            order = f"{FIELDS[field].label}, {'lowest' if ascending else 'highest'} first"
            if self.first:
                table = table[table[field].notna()].iloc[: self.first]
                few = f"{'bottom' if ascending else 'top'} {self.first} by {FIELDS[field].label}"
        else:
            if self.first and len(table) > self.first:
                table, few = table.iloc[: self.first], f"first {self.first}"
                window = Window(window.start, table["day"].iloc[-1])
            table = table.iloc[::-1]
        return ChosenSessions(
            *(table, window, searched, activity, test.text, test.metrics),
            *(int(test.met.sum()), int(test.judged.sum()), int((~test.judged).sum())),
            *(order, few),
            is_top_few=bool(self.sort and self.first),
            latest_met=latest if self.last else None,
            sorted_field=field,
        )


class _SessionTest(NamedTuple):
    """A session that lacks what is tested is not judged."""

    text: str
    met: Mask
    judged: Mask
    metrics: list[DailyMetric]


def _test(history: History, table: "DataFrame", where: str, window: Window) -> _SessionTest:
    return _all_of(history, table, split_clauses(where) if where else [], window)


def _all_of(
    history: History, table: "DataFrame", clauses: list[str], window: Window
) -> _SessionTest:
    parts = [_clause(history, table, clause, window) for clause in clauses]
    every = np.ones(len(table), dtype=bool)
    return _SessionTest(
        " and ".join(part.text for part in parts),
        np.logical_and.reduce([every, *(part.met for part in parts)]),
        np.logical_and.reduce([every, *(part.judged for part in parts)]),
        [metric for part in parts for metric in part.metrics],
    )


def _clause(history: History, table: "DataFrame", clause: str, window: Window) -> _SessionTest:
    options = re.split(r"(?i) or ", clause.strip("()"))
    if len(options) > 1:
        parts = [_clause(history, table, option, window) for option in options]
        met = np.logical_or.reduce([part.met for part in parts])
        judged = met | np.logical_and.reduce([part.judged for part in parts])
        text = " or ".join(part.text for part in parts)
        return _SessionTest(
            f"({text})", met, judged, [each for part in parts for each in part.metrics]
        )
    clause = _IN_WORDS.get(clause.lower().removeprefix("in the ").removesuffix("s"), clause)
    clause = _CLIMB_RATE.sub(_as_climb_rate, clause)
    negated = NEGATED.fullmatch(clause)
    if not negated and (ends := ends_of_range(clause)):
        return _all_of(history, table, ends, window)
    if negated and _is_of_the_session(negated[1]):
        found = _clause(history, table, negated[1], window)
        return found._replace(text=f"not ({found.text})", met=found.judged & ~found.met)
    if (ranked := RANK.fullmatch(clause)) and (field := _field_of_the_session(ranked[1])):
        values = table[field.name].to_numpy()
        judged, met = ~np.isnan(values), np.zeros(len(table), dtype=bool)
        met[judged], text = among_extremes(ranked, values[judged])
        return _SessionTest(f"{field.label} {text}", met, judged, [])
    compared = COMPARISON.fullmatch(clause)
    if compared and compared[1].strip().lower() in ("activity", "type"):
        return _of_activity(history, table, compared[2], compared[3].strip())
    if compared and (field := _field_of_the_session(compared[1])):
        tested, sign = activity_metric(history, None, field.name), compared[2]
        values = table[field.name].to_numpy()
        known = values[~np.isnan(values)]
        limit = limit_named(
            tested, compared[3].strip(), known, partial(_other_field, tested, table)
        )
        gaps = np.round(values - limit.amounts, 6)
        met = ~np.isnan(gaps) & OPERATORS[sign](gaps, 0)
        return _SessionTest(f"{field.label} {sign} {limit.text(tested)}", met, ~np.isnan(gaps), [])
    condition, days = days_where(history, clause, window), table["ordinal"].to_numpy()
    met = np.isin(days, condition.met)
    text = condition.text + (" that day" if condition.timings == {Timing.DAY} else "")
    return _SessionTest(text, met, met | np.isin(days, condition.unmet), [*condition.metrics])


def _as_climb_rate(found: re.Match[str]) -> str:
    """ "Climb > 10 m per km" and "climb per km > 10" are one test, whatever the person's units."""
    before, sign, amount, height, after = found.groups("")
    if not (per := (before or after).lower()):
        return found[0]
    return f"climb rate {sign} {amount} {height or ('m' if per == 'km' else 'ft')}/{per}"


def _other_field(tested: DailyMetric, table: "DataFrame", said: str) -> Limit:
    """Another field of the same session, or a statistic of one: "zone 3", "average duration"."""
    first, _, rest = said.partition(" ")
    field = field_named(rest if first.lower() in STATISTICS else said)
    if field is None or field.unit != tested.metric.unit:
        raise ToolError(f'"{said}" is not an amount, a statistic or a field in the same unit.')
    values = table[field.name].to_numpy()
    if found := statistic_of(first, values[~np.isnan(values)]):
        return Limit(found.amounts, f"the {first} {field.label}")
    return Limit(values, field.label)


def _field_of_the_session(said: str) -> Metric | None:
    return None if _OF_THE_DAY.fullmatch(said) else field_named(said)


def _is_of_the_session(clause: str) -> bool:
    name = re.split(r"(?i)[<>=!]| (?:between|within|in) ", clause)[0]
    return clause.lower() in _IN_WORDS or _field_of_the_session(name) is not None


def _of_activity(history: History, table: "DataFrame", sign: str, said: str) -> _SessionTest:
    if sign not in ("=", "==", "!="):
        raise ToolError('An activity takes = or !=, as in "activity != running".')
    activity = activity_named(history, said)
    is_it = table.index.isin(of_activity(table, activity).index)
    text = f"the activity is {'not ' if sign == '!=' else ''}{activity or 'any'}"
    judged = (table["place"] != "").to_numpy() | (not names_a_place(activity))
    return _SessionTest(text, judged & (is_it != (sign == "!=")), judged, [])


def _order(said: str) -> tuple[str, bool]:
    """The field, and whether its lowest comes first."""
    words = name_words(said)
    ascending = next((_ASCENDING[word] for word in words if word in _ASCENDING), None)
    rest = " ".join(word for word in words if word not in (*_ASCENDING, "first", "by"))
    if rest in _ORDERS:
        return _ORDERS[rest]
    field = FIELDS["duration"] if words[:1] in (("longest",), ("shortest",)) and not rest else None
    if (field := field or field_named(rest)) is None:
        raise ToolError(f'Sessions cannot be sorted by "{said}". {USE_A_FIELD}')
    if ascending is None:
        ascending = field.name == "pace" and not said.startswith("-")
    return field.name, ascending

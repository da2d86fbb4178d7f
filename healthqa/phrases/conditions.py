"""The days on which something held: "sleep < 6 and steps >= 10,000", "ran and not ill"."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import reduce

import numpy as np

from healthqa.domain.history import History
from healthqa.domain.metrics import Group
from healthqa.domain.names import exact_matches, name_words
from healthqa.domain.series import Days, Mask, Series, Values, days_in
from healthqa.domain.units import convert, converts
from healthqa.domain.window import Window
from healthqa.phrases.amounts import amount_of
from healthqa.phrases.clauses import (
    COMPARISON,
    NEGATED,
    OPERATORS,
    ends_of_range,
    split_clauses,
)
from healthqa.phrases.errors import PhraseError, no_match_error
from healthqa.phrases.limits import RANK, STATISTICS, Limit, among_extremes, limit_named
from healthqa.phrases.metrics import metric_named
from healthqa.phrases.notes import kind_named, notes_named
from healthqa.phrases.periods import PHASES, WEEKDAYS, period_window
from healthqa.phrases.records import record_days
from healthqa.phrases.sessions import activities_named
from signals.measures.activity_metrics import activity_metric
from signals.measures.daily import DailyMetric, Timing, tags
from signals.measures.derived import DERIVED
from signals.measures.figures import Figure
from signals.measures.foods import foods_named, near_names
from signals.measures.formulas import day_before, group_before, of_its_group, target_of, time_before
from signals.measures.nutrition import targets_for
from signals.measures.session_table import kind_of, recorded_activities, session_table, unplaced
from signals.measures.statistics import Grouping, weekdays
from signals.measures.training_days import covered_days
from signals.wording import counted

CONDITIONS = (
    '"sleep < 6 h", "steps >= target", "hrv > average + 1 sd", "steps = max", "steps > p75", '
    '"sleep = 2nd lowest", "steps in top 10%", "sleep between 7 and 8", "calories within 10% of '
    'target", "steps > previous day", "squat load > previous session", '
    '"sleep < 6 for 2 days in a row", "hrv < last month average", "weekly workouts >= 3", '
    '"bedtime > 23:30", "deep sleep > rem sleep", "ran", "treadmill", "lifted", "squat", '
    '"3 days before period", "trained", "rest", "alcohol", '
    '"ate pizza", "logged", "weekend", "monday", "cut", "luteal", "follicular", "period", '
    '"headache", "headache = severe", "blood pressure > 140/90", a tag, or a note such as '
    '"ill" or "travel"'
)
_OPPOSITES = {"<=": ">", ">=": "<", "!=": "=", "==": "!=", "<": ">=", ">": "<=", "=": "!="}
_BARE = re.compile(r"\d+(\.\d+)?")
_A_TIME = re.compile(r"\d\d?(?::\d\d ?(?:[ap]m)?| ?[ap]m)|noon|midnight", re.I)
_AROUND = re.compile(
    r"(?:within |in )?(?:the )?(?:([1-9]\d?) days?|day) (before|after) (?:an? |my )?(.+)", re.I
)
_IN_A_ROW = re.compile(r"(.+?) (?:for )?([2-9]|[12]\d) (?:days|nights) in a row", re.I)
_REWORDED = {
    r"^([^<>=]+|.+[<>=] ?\d.*) (?:on )?the (?:day|night) before$": r"the day after \1",
    r"^morning (workout|training|run|ride|walk|swim|lift)s?$": r"\1 start time < 12:00",
    r"^evening (workout|training|run|ride|walk|swim|lift)s?$": r"\1 start time >= 17:00",
    r"^(?:the )?first day of (?:my |the )?period$": "cycle day = 1",
    r"^(?:the )?first (\d) days of (?:my |the )?period$": r"cycle day <= \1",
}
_SUPERLATIVE = re.compile(
    r"(?:my |the )?(highest|lowest|longest|shortest) (.+)|(.+) (?:is|was) (highest|lowest)", re.I
)
_BY_GROUP = re.compile(r"(week|month)ly (?:(average|mean)|total)? ?(.+)", re.I)
_PER_GROUP = re.compile(r"(.+) (?:per|a|in a) (week|month)", re.I)
_OF_A_PERIOD = re.compile(r"(.*?)(?:'s)? ?\b(average|mean|median)\b ?(?:of |in |over )?(.*)", re.I)
_EXTREMES = ("min", "lowest", "max", "highest")
_DAYS_OF_WEEK = {
    "weekend": (5, 6),
    "weekday": (0, 1, 2, 3, 4),
    **{name: (number,) for number, name in enumerate(WEEKDAYS)},
}
_SUMS_OF_SESSIONS = ("running_distance", "training_sessions")
_MOST_HOURS_OF_SLEEP = 14
_FAR_FROM_BEDTIME_H = 8
_FILLER = name_words("I on in a day when did went was had drank")
_PAST_TENSES = {
    **dict.fromkeys(("trained", "train", "exercised", "worked out", "work out"), "training"),
    "lifted": "lifting",
    "swam": "swimming",
    "walked": "walking",
    "hiked": "hiking",
    **dict.fromkeys(("cycled", "biked", "rode"), "cycling"),
}
_VERBS = {"slept": "sleep", "went to bed": "bedtime", "in bed": "bedtime", "weighed": "weight"}


@dataclass(frozen=True)
class Condition:
    """A day for which something that it tests is unknown is neither met nor unmet."""

    text: str
    met: Days
    unmet: Days
    metrics: tuple[DailyMetric, ...] = ()
    timings: frozenset[Timing] = frozenset()
    lag: int = 0
    limits: tuple[Figure, ...] = ()  # Those that were worked out, such as an average.
    grouping: Grouping | None = None  # Where whole weeks or months are tested.
    clauses: tuple["Condition", ...] = ()  # Where there are several that must all hold.

    @classmethod
    def of(cls, text: str, days: Days, holds: Mask, timing: Timing = Timing.ANY) -> "Condition":
        return cls(text, days[holds], days[~holds], timings=frozenset({timing}))

    @property
    def describes(self) -> str:
        """The matching days, as a figure's qualifier."""
        side = "after" if self.lag > 0 else "before"
        after = f"{counted(abs(self.lag), 'day')} {side}" if self.lag else "when"
        if self.lag and self.is_of_nights:
            after += " the morning when"
        return f"{after} {self.text.replace('_', ' ')}"

    @property
    def describes_unmet(self) -> str:
        if re.search(r" (and|or) ", self.text):
            text = f"not ({self.text})"
        elif (found := COMPARISON.fullmatch(self.text)) and not re.search(
            "reading of|in a row", self.text
        ):
            text = f"{found[1]}{_OPPOSITES[found[2]]}{found[3]}"
        else:
            text = self.text[4:] if self.text.startswith("not ") else f"not {self.text}"
        return replace(self, text=text).describes

    @property
    def is_of_nights(self) -> bool:
        return self.timings == {Timing.NIGHT}

    def precedes(self, asked: DailyMetric) -> bool:
        """Whether it tests what was done by day, which only the next day's value can reflect."""
        by_day = self.timings - {Timing.ANY} == {Timing.DAY}
        return asked.timing is Timing.NIGHT and by_day and not self.grouping

    def later(self, days: int) -> "Condition":
        clauses = tuple(each.later(days) for each in self.clauses)
        met, unmet = self.met + days, self.unmet + days
        return replace(self, met=met, unmet=unmet, lag=self.lag + days, clauses=clauses)


def days_where(
    history: History, where: str, window: Window, lag: int = 0, asked: DailyMetric | None = None
) -> Condition:
    """Days of the window for which the condition held `lag` days earlier.

    A bare amount of the `asked` metric is in the unit that it was asked in.
    """
    earlier = window.earlier(timedelta(lag))
    if lag < 0:
        earlier = Window(*(min(day, history.yesterday) for day in (earlier.start, earlier.end)))
    clauses, parts = split_clauses(where), []
    for clause in clauses:
        bracketed = clause.startswith("(") and clause.endswith(")")
        options = re.split(r"(?i) or ", clause[1:-1] if bracketed else clause)
        if len(options) > 1 and len(clauses) > 1 and not bracketed:
            raise PhraseError('Put "or" in brackets when it is mixed with "and": "a and (b or c)".')
        either = _joined([_clause(history, each.strip(), earlier, asked) for each in options], "or")
        parts.append(replace(either, text=f"({either.text})") if bracketed else either)
    return replace(_joined(parts, "and"), clauses=tuple(parts) if parts[1:] else ()).later(lag)


def _joined(parts: list[Condition], word: str) -> Condition:
    known = reduce(np.intersect1d, (np.union1d(part.met, part.unmet) for part in parts))
    met = reduce(np.union1d if word == "or" else np.intersect1d, (part.met for part in parts))
    holds = np.isin(known, met)
    return Condition(
        f" {word} ".join(part.text for part in parts),
        known[holds],
        known[~holds],
        tuple(metric for part in parts for metric in part.metrics),
        frozenset(timing for part in parts for timing in part.timings),
        limits=tuple(limit for part in parts for limit in part.limits),
        grouping=parts[0].grouping if len({part.grouping for part in parts}) == 1 else None,
    )


def _clause(history: History, said: str, window: Window, asked: DailyMetric | None) -> Condition:
    if tagged := _tagged(history, said, window):  # First, since a tag may be "no sugar".
        return tagged
    if negated := NEGATED.fullmatch(said):
        found = _clause(history, negated[1], window, asked)
        no = "no" if found.text.endswith(" noted") else "not"
        text = f"({found.text})" if " and " in found.text else found.text
        return replace(found, text=f"{no} {text}", met=found.unmet, unmet=found.met)
    for words, plainly in _REWORDED.items():
        said = re.sub(words, plainly, said, flags=re.I)
    if in_a_row := _IN_A_ROW.fullmatch(said):
        return _in_a_row(history, in_a_row[1], int(in_a_row[2]), window, asked)
    if around := _AROUND.fullmatch(said):
        return _around(history, around, window)
    return _of_one_day(history, said, window, asked)


def _of_one_day(
    history: History, said: str, window: Window, asked: DailyMetric | None
) -> Condition:
    if ends := ends_of_range(said):
        return _joined([_clause(history, each, window, asked) for each in ends], "and")
    if recorded := record_days(history, said, window):
        return Condition(*recorded, timings=frozenset({Timing.ANY}))
    if re.match(r"(?i)(since|before|after) [^<>=]+$", said):
        return _within(said, [period_window(history, said)], window)
    if ranked := RANK.fullmatch(said):
        tested = metric_named(history, ranked[1])
        series = tested.level(window)
        sized = _sized(tested, series)
        among, text = among_extremes(ranked, sized.values)
        holds = np.isin(series.days, sized.days[among])
        found = Condition.of(f"{tested.metric.name} {text}", series.days, holds, tested.timing)
        return replace(found, metrics=(tested,))
    if compared := COMPARISON.fullmatch(said):
        name, sign, limit = (part.strip() for part in compared.groups())
        return _comparison(history, name, sign, limit, window, asked)
    return _kind_of_day(history, said, window)


def _kind_of_day(history: History, said: str, window: Window) -> Condition:
    words = " ".join(word for word in name_words(said) if word not in _FILLER)
    for kind_of_day in (
        _tagged,
        _weekday,
        _phase,
        _logged,
        _food,
        _activity,
        _noted,
        _any_amount,
        _lifted,
    ):
        if words and (days := kind_of_day(history, words, window)):
            return days
    if found := _SUPERLATIVE.fullmatch(said):
        return _comparison(history, found[2] or found[3], "=", found[1] or found[4], window, None)
    raise PhraseError(
        f'"{said}" is not a condition.',
        "Write a metric, one of < <= > >= = != and an amount, or a kind of day: "
        f"{CONDITIONS}. Combine them with and, or, not.",
    )


def _around(history: History, found: re.Match[str], window: Window) -> Condition:
    """The 3 days after a run may have runs too. Those before a period or a trip are outside it."""
    count, side = int(found[1] or 1), found[2].lower()
    reach = timedelta(count)
    wider = Window(window.start - reach, min(window.end + reach, history.yesterday))
    event, days = _clause(history, found[3], wider, None), days_in(window)
    near = days[:, None] + np.arange(1, count + 1) * (1 if side == "before" else -1)
    holds: Mask = np.isin(near, event.met).sum(axis=1) > 0
    known = holds | np.isin(near, event.unmet).all(axis=1)
    if found[1] and event.timings != {Timing.DAY}:
        holds &= ~np.isin(days, event.met)
    text = f"in the {counted(count, 'day')}" if found[1] else "the day"
    text += f" {side} {event.text.removeprefix('in ')}"
    return replace(Condition.of(text, days[known], holds[known]), metrics=event.metrics)


def _in_a_row(
    history: History, said: str, count: int, window: Window, asked: DailyMetric | None
) -> Condition:
    """The days that end so many in a row."""
    each = _clause(history, said, Window(window.start - timedelta(count - 1), window.end), asked)
    days = days_in(window)
    run = days[:, None] - np.arange(count)
    holds: Mask = np.isin(run, each.met).sum(axis=1) == count
    known = holds | np.isin(run, each.unmet).any(axis=1)
    text = f"{each.text} for {count} days in a row"
    return replace(each, text=text, met=days[holds], unmet=days[known & ~holds])


def _comparison(
    history: History, name: str, sign: str, limit: str, window: Window, asked: DailyMetric | None
) -> Condition:
    if name.lower() in ("activity", "type") and sign[0] not in "<>":
        return _clause(history, f"not {limit}" if sign == "!=" else limit, window, asked)
    if per := _PER_GROUP.fullmatch(limit):
        name, limit = f"{per[2]}ly {name}", per[1]
    elif per := _PER_GROUP.fullmatch(name):
        name = f"{per[2]}ly {per[1]}"
    grouped = _BY_GROUP.fullmatch(name)
    tested = _tested(history, grouped[3] if grouped else name, limit)
    if asked and asked.metric == tested.metric:
        tested = replace(asked, as_weighed=tested.as_weighed)
    if not grouped:
        return _compared(tested, sign, limit, window)
    grouping = Grouping(grouped[1].lower())
    # "Weekly sleep > 7 h" is of its average night, since no week has so little in all.
    is_of_a_night = tested.timing is Timing.NIGHT and re.fullmatch(r"1?\d(\.\d+)? ?(h\w*)?", limit)
    is_total = not (grouped[2] or (is_of_a_night and "total" not in name.lower()))
    whole = of_its_group(tested, grouping, total=tested.adds_up and is_total)
    return replace(_compared(whole, sign, limit, window), grouping=grouping)


def _tested(history: History, name: str, limit: str) -> DailyMetric:
    """Of an activity, the amount tells what is meant: "ran > 5 km", "> 30 min" or "> 18:00"."""
    name = re.sub(r"(?i)^I ", "", name)
    name = _VERBS.get(name) or _PAST_TENSES.get(name, name)
    tested = metric_named(history, name)
    if re.fullmatch(r"[\d.]+ ?(%|percent)", limit) and f"{tested.metric.name}_pct" in DERIVED:
        return metric_named(history, f"{tested.metric.name}_pct")  # As in "rem > 20%".
    is_of_sessions = tested.is_of_sessions or tested.metric.name in _SUMS_OF_SESSIONS
    if not is_of_sessions or len(found := activities_named(history, name)) != 1:
        return tested
    fields = (
        ("start_time", _A_TIME.fullmatch(limit)),
        ("distance", re.search(r"\d ?(k|km|mi|miles?|m|meters|metres)$", limit)),
        ("duration", re.search(r"\d ?(h|hours?|mins?|minutes?)$", limit)),
        ("sessions", re.fullmatch(r"\d", limit)),  # As in "runs >= 3 per week".
    )
    field = next((field for field, fits in fields if fits), None)
    return activity_metric(history, found[0], field) if field else tested


def _compared(tested: DailyMetric, sign: str, said: str, window: Window) -> Condition:
    history, word = tested.history, " ".join(name_words(said))
    if tested.metric.group is Group.FOOD and tested.adds_up and _A_TIME.fullmatch(said):
        when = f"{tested.metric.name} {'before' if sign[0] == '<' else 'after'} {said}"
        return _compared(metric_named(history, when), ">", "0", window)
    series = tested.level(window)
    said = _with_its_unit(tested, said, series)
    name = tested.level_name if tested.is_weight else tested.metric.name
    if tested.is_read_singly and (word in _EXTREMES or (sign[0] in "<>" and said[0].isdigit())):
        is_low = sign[0] == "<" or word in _EXTREMES[:2]
        series, name = tested.extremes(window)[0 if is_low else 1], f"a reading of {name}"
    metrics = [tested]

    def other(words: str) -> Limit:
        limit, source = _limit_from_elsewhere(tested, words, series.days, window)
        metrics.append(source)
        return limit

    limit = limit_named(tested, said, _sized(tested, series).values, other)
    # So that six hours added up from minutes is not just under six.
    gaps = np.round(series.values - limit.amounts, 6)
    days, gaps = series.days[~np.isnan(gaps)], gaps[~np.isnan(gaps)]
    text = f"{name} {sign} {limit.text(tested)}"
    found = Condition.of(text, days, OPERATORS[sign](gaps, 0), tested.timing)
    about = (
        (tested.subject.named(name) if tested.is_weight else tested.subject)
        .on(window)
        .of(limit.name)
    )
    about = about.of("on days with any" if len(_sized(tested, series)) < len(series) else None)
    figure = about(limit.amounts) if limit.name and isinstance(limit.amounts, float) else None
    return replace(found, metrics=tuple(metrics), limits=(figure,) if figure else ())


def _with_its_unit(tested: DailyMetric, said: str, series: Series) -> str:
    """Nobody sleeps 420 hours or 6 minutes, and "bedtime > 11:30" seldom means the morning."""
    name = tested.metric.name
    if name == "bedtime" and series and re.fullmatch(r"([1-9]|1[0-2]):\d\d", said):
        if abs(amount_of(tested, said) - np.median(series.values)) > _FAR_FROM_BEDTIME_H:
            raise PhraseError(f"{said} is far from the usual bedtime. Add am or pm.")
    elif tested.metric.group is Group.SLEEP and tested.metric.unit == "h" and _BARE.fullmatch(said):
        if float(said) > _MOST_HOURS_OF_SLEEP:
            return f"{said} min"
        return f"{said} h" if name == "sleep" else said
    return said


def _sized(tested: DailyMetric, series: Series) -> Series:
    """The days that its statistics are of. The shortest run is not a day without one."""
    is_a_size = tested.is_of_sessions or tested.metric.name == "running_distance"
    is_a_count = tested.metric.name.endswith("_sessions")
    return series[series.values > 0] if is_a_size and tested.adds_up and not is_a_count else series


def _limit_from_elsewhere(
    tested: DailyMetric, said: str, days: Days, window: Window
) -> tuple[Limit, DailyMetric]:
    """A target, the day before, another metric or another period, with the metric it comes from."""
    history, words = tested.history, " ".join(name_words(said))
    if words in ("target", "goal"):
        if not (
            targets := target_of(tested).series(window)
            if tested.over_days
            else targets_for(history, tested.metric.name, window)
        ):
            raise PhraseError(f"{tested.metric.name} has no target on these days. Give an amount.")
        return Limit(_lined_up(targets, days), "its target"), tested
    if re.fullmatch(r"(previou|prior) (day|night)|(day|night) before", words):
        return Limit(_lined_up(day_before(tested, window), days), "the day before"), tested
    if re.fullmatch(r"previou|(previou|prior|last) (session|workout|time|run)", words):
        return Limit(_lined_up(time_before(tested, window), days), "the time before"), tested
    if found := re.fullmatch(r"(?:previou|prior) (week|month)(?: s)?(?: average| mean)?", words):
        before = group_before(tested, Grouping(found[1]), window)
        return Limit(_lined_up(before, days), f"that of the {found[1]} before"), tested
    if re.match(r"(?i)\d+[- ]day (average|mean) \w", said):  # Of the days up to each day.
        other = metric_named(history, said)
        if other.metric.unit == tested.metric.unit:
            return Limit(
                _lined_up(other.series(window), days), f"the rolling {other.in_words}"
            ), other
    return _limit_of_a_metric(tested, said, days, window)


def _limit_of_a_metric(
    tested: DailyMetric, said: str, days: Days, window: Window
) -> tuple[Limit, DailyMetric]:
    """Another metric on the same day, its statistic, or this one's in another period."""
    history, summed_up = tested.history, _OF_A_PERIOD.fullmatch(said)
    rest = f"{summed_up[1]} {summed_up[3]}".strip() if summed_up else said
    period = _period_of(history, rest) if summed_up else None
    other = tested if period else metric_named(history, rest)
    if not converts(other.metric.unit, tested.metric.unit):
        raise PhraseError(f"{tested.metric.name} and {other.metric.name} have different units.")
    own = other.level(period or window)
    values = convert(own.values, other.metric.unit, tested.metric.unit)
    if not summed_up:
        return Limit(_lined_up(Series(own.days, values), days), other.metric.name), other
    statistic = summed_up[2].lower()
    name = f"its {statistic} for {rest}" if period else f"the {statistic} {other.level_name}"
    return Limit(STATISTICS[statistic](values) if len(values) else math.nan, name), other


def _period_of(history: History, said: str) -> Window | None:
    """As in "all time average" or "30-day average"."""
    words = re.sub(r"(?i)^(?:my |the )?(\d+)[- ](day|week|month)s?$", r"last \1 \2s", said)
    try:
        return period_window(history, re.sub(r"(?i)all.time|overall|lifetime", "all", words))
    except PhraseError:
        return None


def _lined_up(series: Series, days: Days) -> Values:
    """NaN on the days that it lacks."""
    values = np.full(len(days), np.nan)
    values[np.isin(days, series.days)] = series.values[np.isin(series.days, days)]
    return values


def _tagged(history: History, words: str, window: Window) -> Condition | None:
    """A tag's name means the tag, even if it also names a metric or an activity."""
    own = {tag.metric.name: tag for tag in tags(history)}
    ways = {name: (tag.metric.label, f"tagged {tag.metric.label}") for name, tag in own.items()}
    if COMPARISON.fullmatch(words) or not (found := exact_matches(words, ways)):
        return None
    tag = own[found[0]]
    series = tag.series(window)
    days = Condition.of(f"tagged {tag.subject.name}", series.days, series.values > 0, tag.timing)
    return replace(days, metrics=(tag,))


def _weekday(history: History, words: str, window: Window) -> Condition | None:
    if words not in _DAYS_OF_WEEK:
        return None
    days = days_in(window)
    return Condition.of(words, days, np.isin(weekdays(days), _DAYS_OF_WEEK[words]))


def _phase(history: History, words: str, window: Window) -> Condition | None:
    if (phase := PHASES.get(words)) is None:
        return None
    spans = (span.window for span in history.phases if span.phase is phase)
    return _within(f"in a {phase} phase", spans, window)


def _noted(history: History, words: str, window: Window) -> Condition | None:
    notes, kind = notes_named(history, words), kind_named(words)
    if not (notes or kind):
        return None
    return _within(f"{kind or words} noted", (note.window for note in notes), window)


def _logged(history: History, words: str, window: Window) -> Condition | None:
    """Food, in full. A day after the log's last may only be waiting for an export."""
    if words not in ("logged", "logged food", "food logged"):
        return None
    logged = history.series("calories").days
    days = days_in(window)
    days = days[(days >= logged.min(initial=days[-1] + 1)) & (days <= logged.max(initial=0))]
    return Condition.of("food logged", days, np.isin(days, logged))


def _food(history: History, words: str, window: Window) -> Condition | None:
    """Only days whose log lists single foods can tell."""
    if not words.startswith("ate "):
        return None
    foods, said = history.foods(window), words.removeprefix("ate ")
    named = foods_named(foods, said)
    if not named and (near := near_names(foods, said)):
        raise no_match_error(said, [], {name: [said] for name in near}, "food", "get_nutrition")
    days, eaten = (
        np.unique(np.array([food.day.toordinal() for food in some], dtype=np.int64))
        for some in (foods, named)
    )
    return Condition.of(words, days, np.isin(days, eaten), Timing.DAY)


def _activity(history: History, words: str, window: Window) -> Condition | None:
    """A day without such a session counts only if an export covers it."""
    resting = words in ("rest", "rested")
    found = [None] if resting else activities_named(history, _PAST_TENSES.get(words, words))
    if len(found) != 1:
        return None
    is_unheard_of = found[0] and found[0] not in recorded_activities(history)
    if is_unheard_of and (
        notes_named(history, words) or (words == "row" and _lifted(history, words, window))
    ):
        return None  # A note such as "skiing", or the lift, is then what is meant.
    trained = session_table(history, window, found[0])["ordinal"].to_numpy()
    unsure = [each.day.toordinal() for each in unplaced(history, window, found[0])]
    covered = covered_days(history, window, kind_of(found[0]))
    days = np.union1d(trained, covered[~np.isin(covered, unsure)])
    text = "resting" if resting else found[0] or "training"
    return Condition.of(text, days, np.isin(days, trained) != resting, Timing.DAY)


def _any_amount(history: History, words: str, window: Window) -> Condition | None:
    """A metric alone, such as "alcohol" or "naps", means more than none of it."""
    sums = {
        name: each.aliases for name, each in history.definitions.items() if each.reduction == "sum"
    }
    found = exact_matches(words, sums)
    return _compared(metric_named(history, found[0]), ">", "0", window) if len(found) == 1 else None


def _lifted(history: History, words: str, window: Window) -> Condition | None:
    """A lift, a muscle or a region: "squat", "leg day"."""
    name = re.sub(r"^train(?:ed)? |(?<=squat)ted$|(?<=bench)ed$|(?<=deadlift)ed$", "", words)
    try:
        reps = metric_named(history, f"{name} reps")
    except PhraseError:
        return None
    return _compared(reps, ">", "0", window)


def _within(text: str, spans: Iterable[Window], window: Window) -> Condition:
    days = days_in(window)
    outside = Series(days, np.zeros(len(days))).without(spans).days
    return Condition.of(text, days, ~np.isin(days, outside))

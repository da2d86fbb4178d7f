"""Health records by the names that people use, and as conditions on days."""

import re
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

import numpy as np

from healthqa.domain.categories import CATEGORIES, METRIC_TOPICS
from healthqa.domain.health_records import (
    BLOOD_PRESSURE,
    DOSE_PREFIX,
    ECG,
    MENSTRUAL_FLOW,
    MOOD,
    HealthRecord,
    Topic,
)
from healthqa.domain.history import History, remembered
from healthqa.domain.labs import COMMON_TESTS, LAB_PREFIX, lab_test
from healthqa.domain.metrics import Group, Metric, Reduction
from healthqa.domain.names import exact_matches, match_names
from healthqa.domain.series import NO_DAYS, Days, Mask, Series, Values
from healthqa.domain.window import Window
from healthqa.phrases.errors import PhraseError, WithheldError, no_match_error
from healthqa.phrases.notes import kind_named, notes_named
from signals.measures.cycles import CyclePhase, phase_by_day
from signals.measures.daily import DailyMetric, all_days, daily_metric
from signals.measures.record_series import CYCLE_LENGTH, PERIOD_LENGTH, record_series

NEEDS_EXPORT = (
    "An earlier version of healthqa kept only that this was logged, and not what it said. "
    "Import the Apple Health export again to see it."
)
# Names for every record of some topics.
GROUPS = {
    "heart_notices": (Topic.HEART_NOTICE, Topic.ECG),
    "lab_results": (Topic.LAB,),
    "medications": (Topic.MEDICATION,),
    "symptoms": (Topic.SYMPTOM,),
}
_TOPICS = {
    **METRIC_TOPICS,
    **dict.fromkeys((CYCLE_LENGTH, PERIOD_LENGTH), Topic.CYCLE),
    **{name: topics[0] for name, topics in GROUPS.items()},
    ECG: Topic.ECG,
    MOOD: Topic.MOOD,
}
_ALIASES = {
    **dict.fromkeys(CATEGORIES.keys() - {"state_of_mind"}, ()),
    **{test.name: (test.title, *test.aliases) for test in COMMON_TESTS},
    BLOOD_PRESSURE: ("bp", "blood pressure readings", "blood pressure count"),
    ECG: ("ekg", "electrocardiogram", "ecg heart rate"),
    MOOD: ("state of mind",),
    MENSTRUAL_FLOW: ("flow", "period flow", "bleeding"),
    CYCLE_LENGTH: (
        *("cycle", "menstrual cycle", "menstruation", "period", "last period", "next period"),
        *("cycle day", "day of cycle", "cycle phase", "cycle regularity"),
    ),
    PERIOD_LENGTH: ("period duration",),
    "pregnancy_test_result": ("pregnancy test",),
    "ovulation_test_result": ("ovulation test",),
    "headache": ("headaches",),
    "lactation": ("breastfeeding",),
    "abdominal_cramps": ("cramps",),
    "intermenstrual_bleeding": ("spotting",),
    "irregular_heart_rhythm_event": ("irregular rhythm", "irregular heart rhythm"),
    "sleep_apnea_event": ("sleep apnea", "sleep apnoea", "apnea"),
    "heart_notices": ("afib", "atrial fibrillation", "arrhythmia", "heart rate notices"),
    "lab_results": (
        "labs",
        "lab tests",
        "blood tests",
        "blood work",
        "lipids",
        "lipid panel",
        "lipid profile",
    ),
    "medications": ("medication doses", "doses", "medicine", "meds"),
    "symptoms": (),
}
_LASTING = ("pregnant", "pregnancy", "breastfeeding", "lactation")
_NOTICE = re.compile(r"\b(notification|alert|warning)s?\b")
_OF_A_LAB = re.compile(r"\b(lab|blood|serum|plasma|level|test|result)s?\b")
_OF_FOOD = re.compile(r"\b(intake|eaten|diet|dietary|food)\b")
_PHASE = re.compile(r"(?:(?:cycle )?phase ?(!?=)=? ?|(?:in|during) (?:the |my )?)?(\w+)(?: phase)?")
_WORD = re.compile(r"([^<>=!]+?)(?: ?(!?=)=? ?([a-z ]+))?")
_PAIR = re.compile(
    r"(?:\w+ reading of )?(?:blood pressure|bp) ?([<>]=?) ?(\d{2,3}) ?/ ?(\d{2,3})(?: ?mmhg)?"
)


def record_named(history: History, said: str) -> str | None:
    """None for what is a daily metric. What is withheld is refused whether or not there is any."""
    words = _NOTICE.sub("notice", said.lower().replace("_", " "))
    spellings = _spellings(history)
    found = exact_matches(said, spellings) or exact_matches(words, spellings)
    daily = exact_matches(said, _daily_spellings(history))
    if any(map(history.series, daily)):
        _refuse_if_both(history, said, daily[0], found)
        return None
    if not found and not daily:
        found = _loosely(history, words)
    if len(found) > 1:
        found = [name for name in found if history.records(name)] or found
    if len(found) > 1:
        raise no_match_error(said, found, (), "record", "list_metrics")
    name = found[0] if found else None
    if _topic_of(name or words.replace(" ", "_")) in history.withheld:
        raise WithheldError
    return name


def numbers_of(history: History, name: str) -> DailyMetric:
    """For the tools that average, compare or correlate."""
    if name == BLOOD_PRESSURE:
        return daily_metric(history, "systolic")
    if found := record_series(history, name):
        return DailyMetric(history, found[0], found[1].within)
    if name.startswith(LAB_PREFIX) and not history.records(name):
        return DailyMetric(history, Metric.uncatalogued(name, "", Reduction.MEAN), NO_DAYS.within)
    raise PhraseError(
        f"{name} is recorded in words, which have no mean.",
        "get_metric_series lists it, and takes "
        f'it as a condition on another metric: where "{name}", or "{name} = <word>".',
    )


def days_recorded(history: History, name: str) -> DailyMetric:
    """1 on each day with such a record, to be counted and never averaged."""
    found = (each for each in records_named(history, name) if each.happened)
    days = {day: 1.0 for each in found for day in each.days_within(all_days(history))}
    metric = Metric(name, f"Days with {name.replace('_', ' ')}", "count", Reduction.SUM)
    return DailyMetric(history, metric, Series.of(days).within)


def _topic_of(name: str) -> Topic | None:
    if name.startswith(LAB_PREFIX):
        return lab_test(name).topic
    return Topic.MEDICATION if name.startswith(DOSE_PREFIX) else _TOPICS.get(name)


@remembered
def _spellings(history: History) -> dict[str, tuple[str, ...]]:
    known = {name: (name.replace("_event", " notice"), *rest) for name, rest in _ALIASES.items()}
    for name, latest in history.latest_records.items():
        if latest.topic is not Topic.BODY:  # A typed weight is part of the daily metric.
            known[name] = (*known.get(name, ()), latest.label)
    return known


@remembered
def _daily_spellings(history: History) -> dict[str, tuple[str, ...]]:
    return {name: (each.label, *each.aliases) for name, each in history.definitions.items()}


def _refuse_if_both(history: History, said: str, metric: str, records: Iterable[str]) -> None:
    """What was eaten must never pass for what was measured in the blood."""
    # "My cholesterol" is the blood test to most people, whether or not they have a result.
    tested = [name for name in records if history.records(name) or metric == "cholesterol"]
    if tested and history.definitions[metric].group is Group.FOOD:
        raise no_match_error(said, [f"dietary_{metric}", *tested], (), "metric", "list_metrics")


def _loosely(history: History, words: str) -> list[str]:
    """A blood test is never answered with the nutrient of that name, even if there is no test."""
    spellings, daily = _spellings(history), _daily_spellings(history)
    if match_names(words, daily) or _OF_FOOD.search(words):
        return []
    if (tested := " ".join(_OF_A_LAB.sub("", words).split())) != words:
        groups = {history.definitions[name].group for name in exact_matches(tested, daily)}
        if groups - {Group.FOOD} and "level" in words:  # As in "blood sugar level".
            return []
        labs = {name: ways for name, ways in spellings.items() if name.startswith(LAB_PREFIX)}
        if found := exact_matches(tested, spellings) or match_names(tested, labs):
            return found
        if Group.FOOD in groups or words.startswith("lab "):
            return [lab_test(tested).name]
    recorded = {name: spellings[name] for name in history.latest_records if name in spellings}
    found = match_names(words, recorded)
    return found or ([lab_test(words).name] if "cholesterol" in words else [])


class RecordDays(NamedTuple):
    text: str
    met: Days
    unmet: Days


class PressureLimit(NamedTuple):
    sign: str
    upper: int
    lower: int

    def __str__(self) -> str:
        return f"blood pressure {self.sign} {self.upper}/{self.lower}"

    def holds(self, systolic: Values, diastolic: Values) -> Mask:
        """Over the limit needs either number to be over. Under it needs both to be under."""
        excess = np.maximum(systolic - self.upper, diastolic - self.lower)
        return {">": excess > 0, ">=": excess >= 0, "<": excess < 0, "<=": excess <= 0}[self.sign]


def pressure_limit(words: str) -> PressureLimit | None:
    found = _PAIR.fullmatch(words)
    return PressureLimit(found[1], int(found[2]), int(found[3])) if found else None


def record_days(history: History, clause: str, window: Window) -> RecordDays | None:
    """For "luteal", "headache", "menstrual flow = heavy" or "blood pressure > 140/90"."""
    words = " ".join(clause.lower().replace("_", " ").replace('"', "").replace("'", "").split())
    words = re.sub(r"^(on |during |in )?(my )?period( days)?$", CyclePhase.MENSTRUAL, words)
    words = re.sub(r"^(menstrual )?(cycle )?phases?$", CyclePhase.LUTEAL, words)  # As a split.
    if (found := _PHASE.fullmatch(words)) and found[2] in list(CyclePhase):
        return _negated(phase_days(history, CyclePhase(found[2]), window), found[1] == "!=")
    if limit := pressure_limit(words):
        return _pressure_days(history, limit, window)
    if words in _LASTING:
        if Topic.PREGNANCY in history.withheld:
            raise WithheldError
        spans = history.pregnancies if words.startswith("preg") else history.breastfeeding
        return _days(words, (day for span in spans for day in span.overlap(window) or ()), window)
    found = _WORD.fullmatch(words)
    if not found or notes_named(history, words) or kind_named(words):
        return None
    name = record_named(history, found[1].strip())
    return _negated(_word_days(history, name, found[3], window), found[2] == "!=") if name else None


def phase_days(history: History, phase: CyclePhase, window: Window) -> RecordDays:
    if Topic.CYCLE in history.withheld:
        raise WithheldError
    known = {day: each for day, each in phase_by_day(history).items() if day in window}
    return _days(f"in the {phase} phase", (day for day in known if known[day] is phase), known)


def _word_days(history: History, name: str, word: str | None, window: Window) -> RecordDays:
    """People log a symptom when they have it, so a day without a record is a day without it."""
    if name in history.needs_export:
        raise PhraseError(NEEDS_EXPORT)
    every = records_named(history, name)
    if word and every and word not in (words := sorted({each.word for each in every})):
        raise PhraseError(f'{name} was never "{word}". It has been: {", ".join(words[:12])}.')
    met = [
        day
        for each in every
        if (each.word == word if word else each.happened)
        for day in each.days_within(window)
    ]
    is_tested = name.endswith("_result") or name.startswith((LAB_PREFIX, DOSE_PREFIX, ECG, MOOD))
    judged = [each.day for each in every if each.day in window] if is_tested and word else window
    return _days(f"{name} = {word}" if word else f"{name} was logged", met, judged)


def records_named(history: History, name: str, window: Window | None = None) -> list[HealthRecord]:
    if name in GROUPS:
        found = [each for topic in GROUPS[name] for each in history.records_about(topic, window)]
        return sorted(found, key=lambda each: each.day)
    return list(history.records(name, window))


def _pressure_days(history: History, limit: PressureLimit, window: Window) -> RecordDays:
    """A day is over the limit if any reading is, and under it only if all are."""
    systolic, diastolic = (
        daily_metric(history, half).extremes(window)[1] for half in ("systolic", "diastolic")
    )
    systolic, diastolic = systolic.paired(diastolic)
    holds = limit.holds(systolic.values, diastolic.values)
    which = "a reading of" if ">" in limit.sign else "every reading of"
    return RecordDays(f"{which} {limit}", systolic.days[holds], systolic.days[~holds])


def _days(text: str, met: Iterable[date], judged: Iterable[date]) -> RecordDays:
    yes, every = (
        np.unique(np.array([d.toordinal() for d in days], np.int64)) for days in (met, judged)
    )
    return RecordDays(text, yes, np.setdiff1d(every, yes))


def _negated(days: RecordDays, negate: bool) -> RecordDays:
    return RecordDays(f"not {days.text}", days.unmet, days.met) if negate else days

"""Dated facts that a daily mean would destroy: a reading, a test result, a symptom, a dose."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, time
from enum import StrEnum

from healthqa.domain.sources import Source
from healthqa.domain.window import Window

TYPED = "typed"  # In place of a source, for a day whose value the person typed.
BLOOD_PRESSURE = "blood_pressure"
ECG = "ecg"
MOOD = "mood"
DOSE_PREFIX = "dose_"
MENSTRUAL_FLOW = "menstrual_flow"
ATRIAL_FIBRILLATION = "atrial fibrillation"  # An ECG's word.
# Words that say that the thing did not happen.
ABSENT = frozenset({"none", "not present", "no change", "skipped", "not logged"})


class Topic(StrEnum):
    BLOOD_PRESSURE = "blood_pressure"
    BODY = "body"
    HEART_NOTICE = "heart_notice"
    SYMPTOM = "symptom"
    CYCLE = "cycle"
    PREGNANCY = "pregnancy"
    SEXUAL_ACTIVITY = "sexual_activity"
    MOOD = "mood"
    MEDICATION = "medication"
    ECG = "ecg"
    LAB = "lab"
    UNRECOGNISED = "unrecognised"  # It could be about anything, so it is withheld if anything is.


# Kept from models and MCP clients until the person allows them. The values are shown in Settings.
PRIVATE_TOPICS = {
    Topic.CYCLE: "Cycles",
    Topic.PREGNANCY: "Pregnancy and breastfeeding",
    Topic.SEXUAL_ACTIVITY: "Sexual activity and contraception",
    Topic.MOOD: "Mood",
    Topic.MEDICATION: "Medication names and doses",
    Topic.ECG: "ECGs",
    Topic.LAB: "Lab results",
}


@dataclass(frozen=True, slots=True)
class HealthRecord:
    name: str  # As a metric's: blood_pressure, headache, lab_ldl_cholesterol, dose_lisinopril.
    topic: Topic
    day: date
    source: Source | None = None  # None if the person typed it.
    at: time | None = None  # On the person's clock.
    # Systolic pressure, a lab's number, mood from -1 to 1, a notice's threshold, an ECG's pulse.
    value: float | None = None
    diastolic: float | None = None
    unit: str = ""
    word: str = ""  # "negative", "heavy", "sinus rhythm", "taken"; or "<" before a lab's number.
    title: str = ""  # A lab test's or medication's own name.
    # A lab's reference range, in numbers or else in its own words.
    low: float | None = None
    high: float | None = None
    range_text: str = ""
    until: date | None = None  # The last day of what lasts; `date.max` while it goes on.
    starts_cycle: bool | None = None  # Of a flow record. None if the file does not say.

    @property
    def label(self) -> str:
        if self.name == ECG:
            return "ECG"
        return self.title or self.name.replace("_event", "_notice").replace("_", " ").capitalize()

    @property
    def happened(self) -> bool:
        return self.word not in ABSENT

    def days_within(self, window: Window) -> Window | tuple[()]:
        """The days of the window on which it held."""
        return window.overlap(Window(self.day, self.until or self.day)) or ()


def in_time_order(records: Iterable[HealthRecord]) -> list[HealthRecord]:
    """Ties are broken too, so that the same records are always stored as the same text."""

    def place(each: HealthRecord) -> tuple[date, time, str, str, float, float]:
        at = each.at or time.min
        return each.day, at, each.name, each.word, each.value or 0, each.diastolic or 0

    return sorted(records, key=place)


def one_source_a_day(records: Sequence[HealthRecord]) -> list[HealthRecord]:
    """Both of Apple's routes carry the same records, so only one route counts for a name and day.

    That is the one with more records, as the other was exported before the day was over. What the
    person typed is added, unless a file has the same values on that day.
    """
    by_day: dict[tuple[str, date], dict[Source | None, list[HealthRecord]]] = {}
    sources = Counter(name for name, _ in {(each.name, each.source) for each in records})
    kept = [each for each in records if sources[each.name] == 1]  # Most have nothing to choose.
    for each in records:
        if sources[each.name] > 1:
            by_day.setdefault((each.name, each.day), {}).setdefault(each.source, []).append(each)
    for by_source in by_day.values():
        typed = by_source.pop(None, [])
        imported = max(
            (by_source[source] for source in sorted(filter(None, by_source))), key=len, default=[]
        )
        kept += imported
        if typed:
            known = {(each.value, each.diastolic, each.word) for each in imported}
            kept += [each for each in typed if (each.value, each.diastolic, each.word) not in known]
    return in_time_order(kept)

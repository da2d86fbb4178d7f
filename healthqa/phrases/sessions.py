"""Activities, and the fields of sessions, by the names that a person uses for them."""

import re

from healthqa.domain.activities import ACTIVITIES
from healthqa.domain.history import History
from healthqa.domain.metrics import Metric
from healthqa.domain.names import exact_matches, match_names, name_words
from healthqa.domain.training import LIFTING_ACTIVITIES
from healthqa.phrases.errors import PhraseError
from signals.measures.activity_metrics import activity_metric, pace_at_heart_rate_metric
from signals.measures.daily import DailyMetric
from signals.measures.running import RUNNING
from signals.measures.session_table import (
    CARDIO,
    FIELDS,
    INDOOR,
    LIFTING,
    OUTDOOR,
    PACING_FIELDS,
    recorded_activities,
)

_OTHER_NAMES = {
    LIFTING: ("strength training", "strength", "weights", "gym", "lift", "weightlifting"),
    RUNNING: ("run", "ran", "jog", "jogging"),
    "walking": ("walk",),
    "cycling": ("bike", "biking", "ride", "cycle", "bike ride"),
    "swimming": ("swim",),
    "hiking": ("hike",),
    "rowing": ("row",),
    "high_intensity_interval_training": ("hiit",),
    CARDIO: ("aerobic", "endurance"),
}
_PLACES = {
    **dict.fromkeys(("indoor", "inside", "stationary"), INDOOR),
    **dict.fromkeys(("outdoor", "outside"), OUTDOOR),
}
_INDOORS = {"treadmill": RUNNING, "spinning": "cycling", "spin": "cycling"}
_EVERY_KIND = dict.fromkeys(ACTIVITIES.difference(LIFTING_ACTIVITIES), ())
# These add nothing to an activity's name, and alone they mean every activity.
_ANY = name_words(
    "workout session exercise training activity all any of in per during average mean total number"
)
_PACE_AT = re.compile(r"pace at (?:(\d{2,3})|(?:a |the |my )?(?:usual|same|given|fixed))", re.I)
_INSTEAD = {
    r"\b(marathon|race|predicted|tempo|threshold)\b.* (time|pace)": "Race times and tempo pace are "
    'estimated by get_training_sessions with field "race times".',
    r"\b(route|loop)s?\b": "Where a workout went is never stored, so routes cannot be told apart. "
    'Runs alike in length and climb can: "distance between 5 and 5.4 km and climb < 30 m".',
    r"\b(drift|decoupling)\b": "The order of a workout's heart rates is not stored, so their drift "
    'is unknown. For slowing within runs use "fade", and across runs "pace at 150 bpm".',
}
_SPELLINGS = {name: (field.label, *field.aliases) for name, field in FIELDS.items()}


def activity_named(history: History, said: str) -> str | None:
    """None is every activity."""
    found = activities_named(history, said)
    if len(found) != 1:
        known = ", ".join([CARDIO, *filter(None, found or recorded_activities(history))])
        raise PhraseError(f'"{said}" is not one recorded activity. Use one of: {known}.')
    return found[0]


def activities_named(history: History, said: str) -> list[str | None]:
    """One that was never recorded is found too, since "never" is an answer."""
    known = dict.fromkeys(recorded_activities(history), ()) | _OTHER_NAMES
    rest = " ".join(word for word in name_words(said) if word not in _ANY)
    if found := exact_matches(said, known):
        return [*found]
    if not rest:
        return [None]
    if len(options := re.split(r"(?i) or | and |,", said)) > 1:
        each = [activities_named(history, option) for option in options if option.strip()]
        names = [found[0] for found in each if len(found) == 1 and found[0]]
        if len(names) == len(each):
            return [" or ".join(dict.fromkeys(names))]
    if placed := _with_place(history, rest.split()):
        return [placed]
    return [*(match_names(rest, known) or exact_matches(said, _EVERY_KIND))]


def _with_place(history: History, words: list[str]) -> str | None:
    """ "Treadmill" alone is running, though "treadmill walk" is walking."""
    places = {_PLACES.get(word, INDOOR) for word in words if word in _PLACES or word in _INDOORS}
    if len(places) != 1:
        return None
    rest = " ".join(word for word in words if word not in (*_PLACES, *_INDOORS, "on", "class"))
    implied = next((_INDOORS[word] for word in words if word in _INDOORS), CARDIO)
    found = activities_named(history, rest)
    return f"{places.pop()} {found[0] or implied}" if len(found) == 1 else None


def refuse_with_advice(said: str) -> None:
    for words, instead in _INSTEAD.items():
        if re.search(words, said.replace("_", " "), re.I):
            raise PhraseError(instead)


def field_named(said: str) -> Metric | None:
    found = exact_matches(said, _SPELLINGS)
    if not found:
        refuse_with_advice(said)
    return FIELDS[found[0]] if found else None


def activity_metric_named(history: History, said: str) -> DailyMetric | None:
    """An activity and a field in any order, such as "running pace" or "duration of yoga"."""
    if at_rate := _PACE_AT.search(said.replace("_", " ")):
        return pace_at_heart_rate_metric(history, int(at_rate[1]) if at_rate[1] else None)
    words = name_words(said)
    ways = [(name_words(way), name) for name, rest in _SPELLINGS.items() for way in (name, *rest)]
    for way, field in sorted(ways, key=lambda each: -len(each[0])):
        if set(way) <= set(words):
            found = activities_named(history, " ".join(word for word in words if word not in way))
            if found == [None] and field in ("pace", "speed", "cadence", *PACING_FIELDS):
                found = [RUNNING]
            if len(found) == 1:
                return activity_metric(history, found[0], field)
    return None

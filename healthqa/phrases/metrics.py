"""A daily metric, by the name that a person uses for it."""

import re
from dataclasses import replace
from functools import partial

from healthqa.domain.catalog import CLOCK
from healthqa.domain.history import History, remembered
from healthqa.domain.metrics import Group, Metric, Reduction
from healthqa.domain.names import exact_matches, match_names, name_words
from healthqa.phrases.errors import WITHHELD, PhraseError, no_match_error
from healthqa.phrases.formulas import USE_ENERGY_BALANCE, formula_named
from healthqa.phrases.lifts import all_lift_series, lift_named
from healthqa.phrases.limits import STATISTICS
from healthqa.phrases.records import numbers_of, record_named
from healthqa.phrases.sessions import (
    activities_named,
    activity_metric_named,
    refuse_with_advice,
)
from signals.measures.activity_metrics import activity_metric
from signals.measures.cycles import cycle_days
from signals.measures.daily import DailyMetric, Timing, all_days, daily_metric, tags
from signals.measures.derived import DERIVED
from signals.measures.lift_metrics import lift_metric, lifts_metric
from signals.measures.record_series import CYCLE_LENGTH
from signals.measures.session_table import LIFTING, recorded_activities
from signals.measures.strength_volume import (
    MUSCLE_GROUPS,
    REGIONS,
    muscle_groups,
    muscle_sets_a_day,
    trains,
)

# Words that people add to a name without meaning another metric: "average minutes of deep sleep".
_FILLER = name_words(
    "of in average mean max total amount number level intake eaten nightly per day night ring gram"
    " lowest highest minimum maximum"
)
_CHANGES_THE_VALUES = {
    **dict.fromkeys(("max", "maximum", "highest", "best", "top", "heaviest"), "max"),
    **dict.fromkeys(("minimum", "lowest"), "min"),
    **{word: word for word in ("week", "weekly", "month", "monthly", "yearly", "change", "range")},
}
_PER_SESSION = re.compile(r"\bper (?:session|workout|run|ride|walk|swim|hike)\b", re.I)
NOT_THE_TREND = "Of weigh-ins, since a smoothed trend would make chance look certain."
_LENGTHS = name_words("time minutes hours duration")  # But "walk duration" is no walking distance.
_RATE = re.compile(r"^(weekly|monthly) | (per|a) (week|month)$", re.I)  # Results give those too.
_CYCLE_DAY = Metric("cycle_day", "Day of the cycle", "count", Reduction.MEAN, Group.BODY)
_TIMES = ("h", "min", CLOCK)
_MUSCLES = {
    "quadriceps": ("quads",),
    "chest": ("pecs",),
    "shoulders": ("delts",),
    "calves": ("calf",),
    "back": ("lats",),
}
_BALANCE = re.compile(r"(calorie |caloric |energy )?(deficit|surplu|balance)|net calorie")
_WEIGH_IN = re.compile(r"(?:my |the |daily )?(?:weigh[- _]?ins?|scale[ _]weight)", re.I)
_SCORES = re.compile(
    r"\b(score|readiness|(?<!rate )(?<!hr )(?<!cardio )recovery|strain|body battery|quality)\b",
    re.IGNORECASE,
)
_NO_SCORES = (
    'healthqa makes no scores. For strain, use the metric "training load"; for sleep quality, '
    '"sleep efficiency" or "restorative sleep".'
)
_OF_A_LIFT = re.compile(
    r"\b(?:(?P<e1rm>(?:estimated )?(?:e?1 ?rm|one.rep.max))|(?P<rpe>rpe)|(?P<volume>volume|tonnage)"
    r"|(?P<load>(?:top |working )?(?:load|weight))|(?P<sets>sets)|(?P<reps>reps))\b",
    re.IGNORECASE,
)


def metric_named(history: History, said: str) -> DailyMetric:
    """For its daily values, so words that ask for other values are refused."""
    found = _closest_metric(history, said)
    if dropped := _not_applied(said, found):
        raise PhraseError(
            f"{found.metric.label} has one value a day, to which {dropped} cannot be applied here. "
            "Leave that out."
        )
    return found


def metric_to_summarise(history: History, said: str) -> DailyMetric:
    """A summary has extremes, weekly figures and changes, so words for those only get a notice."""
    found = _closest_metric(history, said)
    if dropped := _not_applied(said, found):
        notice = f"Daily values of {found.in_words}: {dropped} was not applied to them."
        return replace(found, read_as=f"{notice} {found.read_as}".strip())
    return found


def _not_applied(said: str, found: DailyMetric) -> str:
    """The words that would change its values, and that are in none of its names."""
    metrics = [each.metric for each in (found, *found.ingredients)]
    names = " ".join(way for each in metrics for way in (each.name, each.label, *each.aliases))
    meant = {_CHANGES_THE_VALUES.get(word) for word in name_words(names)} | {None}
    if any(
        each.described_as and each.metric.unit == "kg" and not each.adds_up
        for each in found.ingredients
    ):
        meant.add("max")  # A lift's load and its 1RM are the day's highest already.
    dropped = [word for word in name_words(said) if _CHANGES_THE_VALUES.get(word) not in meant]
    if not found.parts:
        unfit = set() if found.adds_up else {"total"}
        unfit |= set() if found.timing is Timing.NIGHT else {"night", "nightly"}
        dropped += [word for word in name_words(said) if word in unfit - set(name_words(names))]
        dropped += _PER_SESSION.findall(said) if found.adds_up else []
    return f'"{" ".join(dropped)}"' if dropped else ""


def _closest_metric(history: History, said: str) -> DailyMetric:
    """Tries an exact name, then a built one such as "running pace", then part of a name."""
    if tag := tag_named(history, said):
        return tag
    if formula := _formula(history, said):
        return formula
    if _WEIGH_IN.fullmatch(said):
        return replace(daily_metric(history, "weight"), as_weighed=True)
    if record := record_named(history, said):
        if record == CYCLE_LENGTH and "day" in name_words(said) and "length" not in said.lower():
            return DailyMetric(history, _CYCLE_DAY, partial(cycle_days, history))
        return numbers_of(history, record)
    if _BALANCE.fullmatch(" ".join(name_words(said))):
        raise PhraseError("A deficit or surplus has no daily value.", USE_ENERGY_BALANCE)
    if _RATE.sub("", said).lower() in STATISTICS:
        raise PhraseError(
            f'"{said}" is a statistic, not a metric. As a limit, "max", "min" and "average" are '
            "of the whole window.",
            "For each week or month, use group_by.",
        )
    return _plain_metric_named(
        history, _RATE.sub("", said.replace("%", " percent").replace("fatburn", "fat burn")) or said
    )


def _plain_metric_named(history: History, said: str) -> DailyMetric:
    spellings = _spellings(history)
    words = [word for word in name_words(said) if word not in _FILLER]
    found = [said] if said in spellings else exact_matches(said, spellings)
    found = found or exact_matches(" ".join(words), spellings)
    if (stage := [word for word in words if word not in _LENGTHS]) in (
        ["deep"],
        ["light"],
        ["core"],
    ):
        found = exact_matches(f"{stage[0]} sleep", spellings)
    if not found:
        for put_together in (
            _muscle_metric_named,
            _lifts_metric_named,
            _activity_or_lift_metric_named,
        ):
            if metric := put_together(history, said):
                return metric
        timed = exact_matches(" ".join(word for word in words if word not in _LENGTHS), spellings)
        found = [name for name in timed if daily_metric(history, name).metric.unit in _TIMES]
        found = found or match_names(said, spellings)
        if not found and words and len(activities := activities_named(history, said)) == 1:
            return activity_metric(history, activities[0], "duration")
    if len(found) > 1:
        # Several may fit the words while only one was ever recorded.
        recorded = [name for name in found if daily_metric(history, name).series(all_days(history))]
        found = recorded or found
    if not found:
        refuse_with_advice(said)
    if not found and _SCORES.search(said.replace("_", " ")):
        raise PhraseError(_NO_SCORES, "For recovery use get_today or get_recovery.")
    if len(found) != 1:
        error = no_match_error(said, found, spellings, "metric", "list_metrics")
        # It may be a medication or a lab test, which must not pass for one that is not tracked.
        raise PhraseError(f"{error} {WITHHELD}") if history.withheld and not found else error
    named = daily_metric(history, found[0])
    return replace(named, read_as=NOT_THE_TREND) if named.is_weight and "trend" in words else named


def is_formula(history: History, said: str) -> bool:
    return not tag_named(history, said) and _formula(history, said) is not None


def _formula(history: History, said: str) -> DailyMetric | None:
    """A name wins where it has the same signs in the same order, as "protein per kg" does."""
    if said.casefold().replace("_", " ") in _names_as_written(history):
        return None
    if _OF_A_LIFT.search(said) and any(
        name in said.casefold() for name in _lifts_with_signs(history)
    ):
        return None
    return formula_named(said, partial(metric_named, history))


def tag_named(history: History, said: str) -> DailyMetric | None:
    """A word such as "alcohol" is the person's tag, unless their food log measures it too."""
    found = exact_matches(said, {tag.metric.name: tag.metric.aliases for tag in tags(history)})
    others = set(exact_matches(said, _spellings(history))) - set(found) if found else ()
    if not found or any(daily_metric(history, name).series(all_days(history)) for name in others):
        return None
    return daily_metric(history, found[0])


def _muscle_metric_named(history: History, said: str) -> DailyMetric | None:
    words = name_words(said)
    if "set" not in words:
        return None
    rest = " ".join(word for word in words if word not in (*_FILLER, "set", "weekly", "for"))
    found = exact_matches(
        rest, {group: _MUSCLES.get(group, ()) for group in muscle_groups(history)}
    )
    if not found:
        return None
    group = found[0]
    metric = Metric(f"{group} sets", f"{group.capitalize()} sets", "sets", Reduction.SUM)
    return DailyMetric(history, metric, partial(muscle_sets_a_day, history, group=group))


def _lifts_metric_named(history: History, said: str) -> DailyMetric | None:
    """Of all the lifts for a muscle or a region, or of every lift: "leg volume", "total reps"."""
    found = _OF_A_LIFT.search(words := said.replace("_", " "))
    if not found or found.lastgroup not in ("sets", "reps", "volume", "rpe"):
        return None
    rest = [word for word in name_words(_OF_A_LIFT.sub("", words)) if word not in _FILLER]
    every = all_lift_series(history)
    if set(rest) <= {"lifting", "training", "workout", "session", "all"}:
        is_own = found.lastgroup in ("reps", "rpe")  # The others are fields or metrics already.
        return lifts_metric(history, "all lifts", every, found.lastgroup) if is_own else None
    parts = dict.fromkeys(REGIONS, ()) | {each: _MUSCLES.get(each, ()) for each in MUSCLE_GROUPS}
    if not (part := exact_matches(" ".join(rest), parts)):
        return None
    own = [each for each in every if trains(each.lift, part[0])]
    return lifts_metric(history, f"lifts for {part[0]}", own, found.lastgroup)


def _activity_or_lift_metric_named(history: History, said: str) -> DailyMetric | None:
    """ "Row load" is of the lift, unless the person rows too. "Rowing load" never is."""
    of_sessions = activity_metric_named(history, said)
    activity = of_sessions and of_sessions.activity
    if of_sessions and (activity in (None, LIFTING) or str(activity) in said.lower()):
        return of_sessions
    of_a_lift = _lift_metric_named(history, said)
    if of_sessions and of_a_lift and activity in recorded_activities(history):
        names = [each.metric.name for each in (of_a_lift, of_sessions)]
        raise no_match_error(said, names, (), "metric", "list_metrics")
    return of_a_lift or of_sessions


def _lift_metric_named(history: History, said: str) -> DailyMetric | None:
    found = _OF_A_LIFT.search(words := said.replace("_", " "))
    if not found or not found.lastgroup:
        return None
    exercise, field = _OF_A_LIFT.sub("", words).strip(), found.lastgroup.removeprefix("e")
    exercise = re.sub(r"(?i)^(?:best|top|max|heaviest) ", "", exercise)
    is_a_lifts = field in ("1rm", "rpe")  # "Weight" and "volume" are said of other things too.
    if is_a_lifts and not exercise:
        raise PhraseError('Name the lift too, such as "squat 1rm" or "bench rpe".')
    try:
        lift, tier = lift_named(history, exercise)
    except PhraseError:
        if is_a_lifts:
            raise
        return None
    own = [each for each in all_lift_series(history) if each.lift.key == lift.key]
    return lift_metric(
        history, lift.name, [each for each in own if tier in (None, each.tier)], field
    )


@remembered
def _lifts_with_signs(history: History) -> set[str]:
    """Such as "Squat - Paused", which is no subtraction."""
    names = {each.lift.name.casefold() for each in all_lift_series(history)}
    return {name for name in names if re.search(r"[+/]| - ", name)}


@remembered
def _names_as_written(history: History) -> set[str]:
    spellings = _spellings(history)
    names = [*spellings, *(way for ways in spellings.values() for way in ways)]
    names += [each.label for each in history.latest_records.values()]
    return {name.casefold().replace("_", " ") for name in names}


@remembered
def _spellings(history: History) -> dict[str, tuple[str, ...]]:
    metrics = [*(metric for metric, _ in DERIVED.values()), *history.definitions.values()]
    return {metric.name: (metric.label, *metric.aliases) for metric in metrics}

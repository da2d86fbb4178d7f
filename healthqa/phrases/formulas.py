"""A metric made from others: "deep sleep / rem", "7-day average steps", "caffeine after 14:00"."""

import re
from collections.abc import Callable
from dataclasses import replace

from healthqa.domain.catalog import MACROS
from healthqa.domain.food import NUTRIENTS
from healthqa.domain.series import NO_DAYS
from healthqa.domain.units import converts
from healthqa.phrases.amounts import in_unit, meal_hours, unit_named
from healthqa.phrases.errors import PhraseError
from healthqa.phrases.limits import Limit, limit_named, statistic_of
from signals.measures import formulas
from signals.measures.activity_metrics import activity_metric
from signals.measures.daily import DailyMetric, all_days
from signals.measures.figures import clock_time
from signals.measures.meal_times import DAY_STARTS_H
from signals.measures.session_table import PACE

Named = Callable[[str], DailyMetric]
MOST_OPERATORS = 4
MEALS = {"breakfast": (DAY_STARTS_H, 11), "lunch": (11, 17), "dinner": (17, 21)}
NOT_A_DEFICIT = "What was eaten less what was burned is no deficit, which only the scale can show."
USE_ENERGY_BALANCE = "Use get_energy_balance."

_OPERATOR = re.compile(r"[+/]| (?:-|plus|minus|per|divided by|to|of|in) ", re.I)
_SUM = re.compile(r"(.+)(\+| plus | - | minus )(.+)", re.I)
_ENDS_IN_A_SIGN = re.compile(r"(?:[+/]| -| plus| minus| divided by) *$", re.I)
_BRACKETED = re.compile(r"\(([^()]+(?:[+/]| - )[^()]+)\)")
_SHARE = re.compile(
    r"(.+?) (?:as (?:an? )?|(?=\S+ of .*(?:target|goal)$))(?:%|percent|percentage|share) of (.+)",
    re.I,
)
_RATIOS = (
    re.compile(r"(.+?)(?:/| divided by | per )(.+)", re.I),
    re.compile(r"(?:the )?ratio of (.+) to (.+)", re.I),
    re.compile(r"(.+)[ -]to[ -](.+) ratio", re.I),
)
_NO_DIVISOR = re.compile(
    r"(?:day|night|week|month|session|workout|run|ride|walk|swim|hike)s?\b"
    r"(?! (?:dist|dur|min|time|cal|step))",
    re.I,
)
_AMOUNT_OF = re.compile(r"(?:([1-9]\d{0,5}) ?)?(.+?)(?: (?:of )?(?:body ?)?weight)?", re.I)
_MOVING = re.compile(
    r"(?:rolling |moving )?([1-9]\d{0,2})[- ]day (?:rolling |moving )?(average|mean|total|sum)",
    re.I,
)
_CHANGE = re.compile(
    r"(?:daily|nightly|day.to.day|night.to.night) change|^change(?= in)|(?<= )change$", re.I
)
_SESSION_CHANGE = re.compile(
    r"session(?:.to.session)? change|change (?:from|since) (?:the )?(?:last|previous) \w+", re.I
)
_GROUP_CHANGE = re.compile(r"(?:week|month|year)ly (?:change|range) (?:in|of) (.+)", re.I)
_CUMULATIVE = re.compile(r"(?:cumulative|running total of) (.+)", re.I)
_FACTOR = r"([1-9]\d{0,3}(?:\.\d{1,3})?|0\.\d{0,2}[1-9])"
_SCALED = re.compile(rf"(.+?) ?([*/]) ?{_FACTOR}")
_SCALED_FIRST = re.compile(rf"^{_FACTOR} ?\* ?(.+)")
_TARGET = re.compile(r"(?:its |my |the )?(.*?) ?\b(?:target|goal)", re.I)
_FROM_TO = re.compile(r"(?:from|between) (\d.{0,7}|noon) (?:to|and) (\d.{0,7}|noon|midnight)", re.I)
_HOURS = re.compile(r"(after|before) (\d.{0,7}|noon|midnight)", re.I)
_WHEN_EATEN = re.compile(
    rf"(?:\b(?:at|for|from) )?\b({'|'.join(MEALS)}|{_HOURS.pattern}$|{_FROM_TO.pattern}$)\b", re.I
)
_PRESSURE = re.compile(r"(morning|evening) ((?:sy|dia)stolic.*)", re.I)
_A_CONSTANT = re.compile(r"[\d.,:]+ ?[a-z%]{0,7}", re.I)
_IN_A_RATE = re.compile(r"(.+?) (?:in )?\(?(km/h|m/s|min/km|min/mi|mg/dl|mmol/l)\)?", re.I)
_DAY_BEFORE = re.compile(
    r"(?:the )?(?:(?:previous|prior) (?:day|night)|(?:day|night) before)", re.I
)
_JOINING = re.compile(r"^ *(?:of|in) ", re.I)
_POWERLIFTING = re.compile(r"(?:powerlifting|big (?:three|3)|sbd) total", re.I)


def formula_named(said: str, named: Named) -> DailyMetric | None:
    """None if the words are no formula. `named` finds each of its parts."""
    if len(_OPERATOR.findall(said)) > MOST_OPERATORS:
        raise PhraseError(f"A metric can be made of at most {MOST_OPERATORS + 1} others.")
    if _POWERLIFTING.fullmatch(said):
        return named("squat 1rm + bench 1rm + deadlift 1rm")
    if found := _IN_A_RATE.fullmatch(said):
        return in_unit(named(found[1]), found[2])
    if found := _BRACKETED.search(said):
        return _with_brackets(found, named)
    return _over_days(said, named) or _of_two(said, named) or _at_a_time_of_day(said, named)


def _with_brackets(found: re.Match[str], named: Named) -> DailyMetric:
    """What is in them is worked out first, and a name stands in for it."""
    inner, name = named(found[1].strip()), f"bracket{len(found.string)}"

    if inner.parts:
        inner = replace(inner, metric=replace(inner.metric, label=f"({inner.in_words})"))

    def with_inner(said: str) -> DailyMetric:
        if said.strip() == name:
            return inner
        return (name in said and formula_named(said, with_inner)) or named(said)

    return with_inner(found.string.replace(found[0], name))


def _over_days(said: str, named: Named) -> DailyMetric | None:
    if found := _GROUP_CHANGE.fullmatch(said):
        return named(found[1])  # Its groups give their changes and ranges.
    if found := _CUMULATIVE.fullmatch(said):
        return formulas.running_total(_with_a_total(named(found[1])))
    if found := _of_the_whole(_MOVING, said):
        part, total = named(_without(found)), found[2].lower() in ("total", "sum")
        return formulas.moving(_with_a_total(part) if total else part, int(found[1]), total)
    if found := _of_the_whole(_SESSION_CHANGE, said):
        return formulas.daily_change(named(_without(found)), skip_gaps=True)
    if found := _of_the_whole(_CHANGE, said):
        part = named(_without(found))
        # "Change in weight" is over the window, which the metric's own result gives.
        return part if found[0].lower() == "change" else formulas.daily_change(part)
    return None


def _of_the_whole(words: re.Pattern[str], said: str) -> re.Match[str] | None:
    """After a sign, as in "hrv - 7-day average hrv", they are of the second part alone."""
    found = words.search(said)
    return None if found and _ENDS_IN_A_SIGN.search(said[: found.start()]) else found


def _with_a_total(part: DailyMetric) -> DailyMetric:
    if not part.adds_up:
        raise PhraseError(f"{part.metric.name} has no total. Ask for its average.")
    return part


def _second(first: DailyMetric, said: str, named: Named) -> DailyMetric:
    """Which may be named by the first: its "target", or its "7-day average"."""
    if found := _TARGET.fullmatch(said):
        return known_target(named(found[1]) if found[1] else first)
    if (found := _MOVING.fullmatch(said)) and found[2].lower() in ("average", "mean"):
        return formulas.moving(first, int(found[1]), total=False)
    return named(said)


def known_target(part: DailyMetric) -> DailyMetric:
    target = formulas.target_of(part)
    if not target.series(all_days(part.history)):
        raise PhraseError(f"{part.metric.name} has no target on these days. Give an amount.")
    return target


def _of_two(said: str, named: Named) -> DailyMetric | None:
    said = re.sub(r"(?i) g(?:rams)?(?:/| per )(?=kg|lb)", " per ", said)
    if found := _SUM.fullmatch(said):
        sign = 1 if found[2].strip().lower() in ("+", "plus") else -1
        return _added(named(found[1].strip()), found[3].strip(), sign, named)
    if found := _SHARE.fullmatch(said):
        part = named(found[1])
        return _share(part, _second(part, found[2], named))
    if found := _SCALED.fullmatch(_SCALED_FIRST.sub(r"\2 * \1", said)):
        part, by = named(found[1]), float(found[3])
        if part.is_clock or part.subject.offset:
            raise PhraseError(f"{part.metric.name} cannot be multiplied or divided.")
        factor, words = (by, "times") if found[2] == "*" else (1 / by, "divided by")
        return formulas.scaled(part, factor, f"{words} {by:g}")
    for pattern in _RATIOS:
        if (found := pattern.fullmatch(said)) and not _NO_DIVISOR.match(found[2].strip()):
            return _divided(named(found[1].strip()), found[2].strip(), named)
    return None


def _without(found: re.Match[str]) -> str:
    rest = found.string[: found.start()] + found.string[found.end() :]
    return _JOINING.sub("", rest).strip()


def _added(first: DailyMetric, said: str, sign: int, named: Named) -> DailyMetric:
    if sign < 0 and (found := statistic_of(said, NO_DAYS.values) or _amount(first, said)):
        return formulas.minus_amount(
            first,
            lambda values: float(limit_named(first, said, values).amounts),
            found.text(first),
        )
    if sign < 0 and _DAY_BEFORE.fullmatch(said):
        return formulas.daily_change(first)
    second = _second(first, said, named)
    if first.is_weight and second.is_weight:  # Only a weigh-in can differ from the trend.
        first = replace(first, as_weighed=not second.as_weighed)
    _refuse_a_deficit(first, second)
    if not converts(second.metric.unit, first.metric.unit):
        raise PhraseError(f"{first.metric.name} and {second.metric.name} have different units.")
    if first.is_clock and (sign > 0 or first.timing is not second.timing):
        raise PhraseError("Times can only be subtracted, and within one night or one day.")
    return formulas.added(first, second, sign)


def _amount(of: DailyMetric, said: str) -> Limit | None:
    return limit_named(of, said, NO_DAYS.values) if _A_CONSTANT.fullmatch(said) else None


def _share(part: DailyMetric, whole: DailyMetric) -> DailyMetric:
    _refuse_a_deficit(part, whole)
    if part.is_clock or not converts(whole.metric.unit, part.unit):
        raise PhraseError(f"{part.metric.name} cannot be a share of {whole.metric.name}.")
    return formulas.divided(part, replace(whole, asked_unit=part.unit), 100, "%")


def _divided(part: DailyMetric, said: str, named: Named) -> DailyMetric:
    """By a metric, or by a unit that stands for one: "per km", "per 1000 kcal", "per lb"."""
    found = _AMOUNT_OF.fullmatch(said)
    each, rest = (int(found[1] or 1), found[2]) if found else (1, said)
    unit = unit_named(rest)
    if part.metric.unit == PACE and unit in ("km", "mi"):
        return in_unit(part, f"min/{unit}")
    if unit == "min" and part.metric.unit.endswith(("/min", "bpm")):  # It is a rate already.
        return part
    field = {"km": "distance", "mi": "distance", "min": "duration", "h": "duration"}.get(unit)
    name = {"kg": "weight", "lb": "weight", "kcal": "calories", "km": "distance", "mi": "distance"}
    if field and part.is_of_sessions:
        whole = replace(activity_metric(part.history, part.activity, field), asked_unit=unit)
    elif unit in name:
        whole = replace(named(name[unit]), asked_unit=unit)
    else:
        whole = _second(part, rest if each > 1 else said, named)
        if converts(whole.metric.unit, part.unit):
            whole = replace(whole, asked_unit=part.unit)
    _refuse_a_deficit(part, whole)
    if part.is_clock or whole.is_clock:
        raise PhraseError("A time of day cannot be part of a ratio.")
    return formulas.divided(part, whole, each)


def hours_named(said: str) -> tuple[float, float, str] | None:
    """Of a meal, or of "after 20:00": its first hour, its last, and those in words."""
    if found := _HOURS.fullmatch(said):
        hour, side = meal_hours(found[2]), found[1].lower()
        start, stop = (hour, DAY_STARTS_H + 24) if side == "after" else (0, hour)
        return start, stop, f"{side} {clock_time(hour)}"
    if found := _FROM_TO.fullmatch(said):
        start, stop = meal_hours(found[1]), meal_hours(found[2])
        if stop <= start:
            raise PhraseError(
                f"A day's food runs from {clock_time(DAY_STARTS_H)}. Give the earlier time first."
            )
        return start, stop, f"from {clock_time(start)} to {clock_time(stop)}"
    if meal := MEALS.get(said.lower()):
        return *meal, f"from {clock_time(meal[0])} to {clock_time(meal[1])}"
    return None


def _at_a_time_of_day(said: str, named: Named) -> DailyMetric | None:
    if found := _PRESSURE.fullmatch(said):
        return formulas.pressure_during(named(found[2]), found[1].lower())
    found = _WHEN_EATEN.search(said)
    if not (found and (hours := hours_named(found[1]))):
        return None
    nutrient = named(_without(found) or "calories")
    is_listed = nutrient.metric.name in (*MACROS, *NUTRIENTS)
    return formulas.eaten_during(nutrient, *hours) if is_listed else None


def _refuse_a_deficit(first: DailyMetric, second: DailyMetric) -> None:
    energies = [
        each.metric.name
        for each in (*first.ingredients, *second.ingredients)
        if each.metric.unit == "kcal"
    ]
    if "calories" in energies and set(energies) != {"calories"}:
        raise PhraseError(NOT_A_DEFICIT, USE_ENERGY_BALANCE)

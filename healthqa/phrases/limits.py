"""What a value is compared with: "7 h", "average + 1 sd", "75th percentile", "second highest"."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from healthqa.domain.names import name_words
from healthqa.domain.series import Mask, Values
from healthqa.phrases.amounts import amount_of, change_of
from signals.measures.daily import DailyMetric
from signals.measures.figures import clock_time, rounded

STATISTICS: dict[str, Callable[[Values], float]] = {
    **dict.fromkeys(("average", "mean", "usual", "avg"), lambda values: float(values.mean())),
    **dict.fromkeys(("max", "maximum", "highest", "longest"), lambda values: float(values.max())),
    **dict.fromkeys(("min", "minimum", "lowest", "shortest"), lambda values: float(values.min())),
    "median": lambda values: float(np.median(values)),
}
_SHARES = {
    "quartile": 25,
    "quarter": 25,
    "quintile": 20,
    "decile": 10,
    "third": 100 / 3,
    "half": 50,
}
RANK = re.compile(
    r"(.+?) in (?:the |its |my )?(top|bottom|highest|lowest) "
    rf"(?:([1-9]\d{{0,3}}) ?(%|percent)?|({'|'.join(_SHARES)}))(?: days| nights)?",
    re.I,
)
_PERCENTILE = re.compile(r"p(\d\d?)|(\d\d?)(?:st|nd|rd|th)? percentile|percentile (\d\d?)")
_QUARTILES = {"q1": 25, "first quartile": 25, "lower quartile": 25}
_QUARTILES |= {"q3": 75, "third quartile": 75, "upper quartile": 75}
_PLACES = {"second": 2, "third": 3, "fourth": 4, "fifth": 5}
_PLACE = re.compile(rf"(?:({'|'.join(_PLACES)})|([1-9]\d?)(?:st|nd|rd|th)) (highest|lowest)")
_NUMBER = r"\d{1,4}(?:\.\d{1,4})?"
_SHIFTED = re.compile(r"(.*[a-z].*) ([+-]) ?(\d.*)", re.I)
_SCALED = re.compile(
    rf"(?:({_NUMBER}) ?(?:\*|x |times )|({_NUMBER}) ?% of |(twice|half) (?:of )?)(.+)", re.I
)
_SCALED_AFTER = re.compile(rf"(.+?) ?\* ?({_NUMBER})")
_RELATIVE = re.compile(rf"({_NUMBER}) ?(?:(%|percent)|sds?|std|standard deviations?)", re.I)


class Limit(NamedTuple):
    amounts: Values | float  # One for each value, or one for all. NaN where it is unknown.
    name: str  # "its average". Empty for an amount that was given as such.

    def text(self, tested: DailyMetric) -> str:
        if not isinstance(self.amounts, float) or math.isnan(self.amounts):
            return self.name
        amount = amount_text(tested, self.amounts)
        if re.search(r" [+-] | times | for ", self.name):
            return f"{self.name} ({amount})"
        return f"{self.name} of {amount}" if self.name else amount


def limit_named(
    tested: DailyMetric, said: str, values: Values, other: Callable[[str], Limit] | None = None
) -> Limit:
    """Statistics are of `values`. `other` reads any other words, such as a target or a metric."""
    if shifted := _SHIFTED.fullmatch(said):
        base, sign = limit_named(tested, shifted[1], values, other), int(f"{shifted[2]}1")
        by = _shift(tested, shifted[3], base, values)
        name = base.name and f"{base.name} {shifted[2]} {shifted[3]}"
        return Limit(base.amounts + sign * by, name)
    if after := _SCALED_AFTER.fullmatch(said):
        said = f"{after[2]} * {after[1]}"
    if (scaled := _SCALED.fullmatch(said)) and not tested.is_clock:
        times, share, word, rest = scaled.groups("")
        factor = {"twice": 2, "half": 0.5}.get(word.lower()) or float(times or float(share) / 100)
        base = limit_named(tested, rest.strip(), values, other)
        return Limit(base.amounts * factor, base.name and f"{factor:g} times {base.text(tested)}")
    if found := statistic_of(said, values):
        return found
    if other and re.search(r"^(?!midnight|noon)[^\W\d]|average|mean|median", said, re.I):
        return other(said)
    return Limit(float(amount_of(tested, said)), "")


def statistic_of(said: str, values: Values) -> Limit | None:
    words = " ".join(word for word in name_words(said) if word != "it")
    words = "average" if words in ("normal", "baseline") else words
    if words in STATISTICS:
        return Limit(STATISTICS[words](values) if len(values) else math.nan, f"its {words}")
    if (found := _PERCENTILE.fullmatch(words)) or words in _QUARTILES:
        share = int("".join(found.groups(""))) if found else _QUARTILES[words]
        amount = float(np.percentile(values, share)) if len(values) else math.nan
        return Limit(amount, f"its {_ordinal(share)} percentile")
    if found := _PLACE.fullmatch(words):
        place = _PLACES.get(found[1]) or int(found[2])
        ranked = np.sort(values)[:: -1 if found[3] == "highest" else 1]
        amount = float(ranked[place - 1]) if place <= len(values) else math.nan
        return Limit(amount, f"its {_ordinal(place)} {found[3]}")
    return None


def among_extremes(ranked: re.Match[str], values: Values) -> tuple[Mask, str]:
    """For a match of RANK. Values that tie with the last of them are in too."""
    _, end, number, is_share, part = ranked.groups("")
    size, is_top = _SHARES.get(part.lower()) or int(number), end.lower() in ("top", "highest")
    count = math.ceil(round(size * len(values) / 100, 6)) if is_share or part else int(size)
    signed = values if is_top else -values
    text = f"in its {'top' if is_top else 'bottom'} {part or number}{'%' if is_share else ''}"
    return signed >= np.sort(signed)[-count:].min(initial=np.inf), text


def amount_text(tested: DailyMetric, limit: float) -> str:
    if tested.is_clock:
        return clock_time(limit)
    return f"{rounded(tested.subject.shown(limit))} {tested.subject.unit}".strip()


def _shift(tested: DailyMetric, said: str, base: Limit, values: Values) -> Values | float:
    """Of a metric that is itself a percentage, "5%" is five points."""
    found = _RELATIVE.fullmatch(said)
    if not found or (found[2] and (tested.unit == "%" or tested.is_clock)):
        return change_of(tested, said)
    if found[2]:
        return base.amounts * float(found[1]) / 100
    return float(found[1]) * float(values.std(ddof=1)) if len(values) > 1 else math.nan


def _ordinal(number: int) -> str:
    ending = None if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"

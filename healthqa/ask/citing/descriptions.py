"""What a cited value is, in words."""

import re
from datetime import date
from functools import lru_cache

from healthqa.ask.citing.days import write_days
from healthqa.ask.citing.directions import direction_phrase
from healthqa.ask.citing.sources import Citable, Interval
from healthqa.ask.citing.terms import terms
from signals.measures.figures import Figure, Statistic

STATISTIC_NAMES = {
    Statistic.MEAN: "average",
    Statistic.MEDIAN: "median",
    Statistic.TOTAL: "total",
    Statistic.MIN: "lowest",
    Statistic.MAX: "highest",
    Statistic.SD: "standard deviation",
}


def describe(source: Citable, today: date) -> str:
    """For the person who asks where it is from: "Protein · average · 10 to 16 Jun"."""
    figure = source.meaning
    if figure is None:
        parts = [step.replace("_", " ") for step in source.address.split(".")[1:]]
    else:
        parts = [
            figure.subject,
            *figure.qualifiers,
            STATISTIC_NAMES.get(figure.statistic, ""),
            direction_phrase(figure) if figure.direction else "",
            "95% interval" if isinstance(source.value, Interval) else "",
            "one end of its 95% interval" if figure.end else "",
            write_days(figure.days, today) if figure.days else "",
        ]
    text = " · ".join(filter(None, parts))
    return text[:1].upper() + text[1:]


def name(figure: Figure) -> str:
    """Its subject. "Weight" alone would be taken for the trend."""
    is_a_reading = figure.subject == "weight" and not (figure.direction or " a " in figure.unit)
    return "weigh-in" if is_a_reading else figure.subject


def identity(figure: Figure) -> tuple[object, ...]:
    """Figures that share this are of the same thing, and differ only in statistic and days."""
    return figure.subject, figure.qualifiers, figure.against, bool(figure.direction)


def subject_terms(figure: Figure) -> frozenset[str]:
    return _terms((name(figure), *figure.qualifiers), figure.against)


@lru_cache(maxsize=8192)
def _terms(parts: tuple[str, ...], against: str) -> frozenset[str]:
    # A period that it is compared with is a matter of days.
    return terms(" ; ".join((*parts, "" if re.search(r"\d{4}", against) else against)))

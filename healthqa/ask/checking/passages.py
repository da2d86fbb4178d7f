"""What a line of an answer is about.

Among hundreds of figures a short number is likely to occur by chance, so it counts only when it
is said of the right thing.
"""

import re
from collections.abc import Collection, Iterator
from datetime import date, timedelta

from healthqa.ask.checking import quantities, units
from healthqa.ask.checking.dates import Day, WrittenDay
from healthqa.ask.checking.figures import Figure, Row
from healthqa.ask.checking.quantities import Quantity

_LIST_OR_TABLE = re.compile(r"\s*(?:[-*+|]|\d+[.)])(?:\s|$|-|:)")
_OFTEN_UNSAID = {*units.COUNTED, units.COUNT, units.RATIO, units.RPE, ""}
_FILLER = {"you", "your", "the", "and", "agai", "abou", "with", "for", "from", "has", "are"}
_SMALL, _LONG = 20, 1000
_WEEKDAY = r"(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)\w*,? )?"
_ON_DAY = re.compile(rf"[^,.;:|()\d]{{0,24}}(?: on | \(|week of )[*_]*{_WEEKDAY}")
_OPENS_LINE = re.compile(rf"\W*(?:On )?{_WEEKDAY}")
_INTERVAL_ENDS = {"low", "high", "usual_from", "usual_to"}
_DASH = r"[*_]*(?: to | and |\s?[–-]\s?)[*_]*"
_STARTS_RANGE = re.compile(rf"(?: ?[a-z%]+)?{_DASH}[-−+]?\d")
_ENDS_RANGE = re.compile(rf"(?:\d(?: ?[a-z%]+)?{_DASH}|(?:at least|at most|as|up to) \W*)$")
# A figure that is a side note in a result is meant only where these words are used.
_CUES = {
    r"streaks": r"streak|in a row|run|consecutive|straight|stretch",
    r"new_watch": r"watch|device|switch",
    r"\bsd(_min)?$": r"var[yi]|spread|swing|deviation|give or take|\bSD\b|±",
    r"days_known_without": r"\brest|without|\boff\b|no |n['’]t",
    r"record_count": r"record|\bPR|\bPB|best",
    r"sessions_per_week": r"week",
}


def passages(answer: str, question: str, today: date) -> Iterator[tuple[int, "Passage"]]:
    """Each line with its offset. A sentence or a header leads into the list or table under it."""
    offset, lead_in = 0, ""
    for line in answer.splitlines(keepends=True):
        if not line.strip() or _LIST_OR_TABLE.match(line):
            yield offset, Passage(line, f"{question}\n{lead_in}", today)
            lead_in += line if line.startswith("|") and "|" not in lead_in else ""
        else:
            yield offset, Passage(line, question, today)
            lead_in = line
        offset += len(line)


def _stems(text: str, length: int = 4) -> set[str]:
    return {word.removesuffix("s")[:length] for word in re.findall(r"[a-z]{3,}", text.lower())}


class Passage:
    def __init__(self, line: str, lead_in: str, today: date) -> None:
        self.line = line
        self.days, self.amounts = quantities.read(line)
        self._words = f"{lead_in} {line}"
        self._stems = _stems(self._words)
        self._units = units.units_in(self._words) - units.COUNTED
        earlier = quantities.read(lead_in)[0]  # Two or more are a window, which names no one day.
        self._named = [each.day for each in self.days + (earlier if len(earlier) == 1 else [])]
        self._named += [Day.of(today - timedelta(1))] if "yest" in self._stems else []

    def day_of(self, amount: Quantity) -> WrittenDay | None:
        """As in "552 mg on March 3", or in a line that opens with its only date."""
        dated = [each for each in self.days if each.day.day]
        for each in dated:
            if each.start > amount.end and _ON_DAY.fullmatch(self.line, amount.end, each.start):
                return each
        opens = len(self.days) == len(dated) == 1 and amount.is_distinctive
        return dated[0] if opens and _OPENS_LINE.fullmatch(self.line, 0, dated[0].start) else None

    def could_mean(self, amount: Quantity, figure: Figure, rows: Collection[Row | None]) -> bool:
        """`rows` are those that the line's dates and long numbers are found in."""
        if not self._has_cue_for(figure):
            return False
        row = figure.place.row
        if amount.is_distinctive:
            return bool(amount.unit or not row or amount.value >= _LONG or self._implies(figure))
        if _INTERVAL_ENDS.intersection(figure.place.path[-1:]) and not self._bounds(amount):
            return False
        if row and row not in rows and not self._names(row):
            return False
        is_of_kind = amount.unit or (self._implies(figure) and not _rounds_count(amount, figure))
        return bool(is_of_kind) and self._shares_subject(figure)

    def relevance(self, figure: Figure) -> tuple[bool, int, int]:
        """Picks the likeliest of several sources, the earliest of those that tie."""
        _, path, row = figure.place
        shared = len(self._stems & _stems(" ".join(path)))
        return row is None or self._names(row), shared, -len(path)

    def _has_cue_for(self, figure: Figure) -> bool:
        path = " ".join(figure.place.path)
        cues = (cue for key, cue in _CUES.items() if re.search(key, path))
        return all(re.search(cue, self._words, re.IGNORECASE) for cue in cues)

    def _names(self, row: Row) -> bool:
        if row.day is None:
            return bool(self._stems & (_stems(row.label) | _stems(row.label, 3)))  # "Runs".
        starts_month = row.day.day == 1
        if days := [day for day in self._named if day.day or starts_month]:
            return any(day.fits(Day.of(row.day)) for day in days)
        words = f"{row.day:%A %B}" if starts_month else f"{row.day:%A}"
        return bool(self._stems & (_stems(words) | _stems(words, 3)))  # "Mon".

    def _shares_subject(self, figure: Figure) -> bool:
        """With the sentence that the figure is from, if it is from one."""
        subject = _stems(units.without_units(figure.quote)) - _FILLER
        return len(subject) < 2 or not figure.quote.endswith(".") or bool(subject & self._stems)

    def _bounds(self, amount: Quantity) -> bool:
        before = self.line[max(0, amount.start - 20) : amount.start]
        return bool(_STARTS_RANGE.match(self.line, amount.end) or _ENDS_RANGE.search(before))

    def _implies(self, figure: Figure) -> bool:
        """Whether a number with no unit could be in this figure's."""
        return not self._units or figure.unit in self._units | _OFTEN_UNSAID


def _rounds_count(bare: Quantity, figure: Figure) -> bool:
    """A small whole number with no unit is a count, and nobody rounds a count."""
    is_count = bare.value < _SMALL and bare.tolerance >= 0.5 and figure.unit != units.RPE
    return is_count and figure.value not in (bare.value, -bare.value)

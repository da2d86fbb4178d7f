"""A place in an answer where a figure is cited, with the figures around it."""

import re
from datetime import date
from typing import Literal, NamedTuple

from healthqa.ask.citing.clauses import Context
from healthqa.ask.citing.sources import Citable

Distance = Literal["sentence", "line", "answer"]

_LAST = re.compile(r"\b(?:last|past) $", re.IGNORECASE)
_THOSE = re.compile(r"\b(?:those|these|same|the|over|across) $", re.IGNORECASE)
_OUT_OF = re.compile(r"^\W*(?:out )?of (?:the |your |those |th\w+ \w+['’]s |\w+['’]s )?$")


class Place(NamedTuple):
    context: Context
    today: date
    earlier: tuple[Citable, ...] = ()  # The figures before this one, in order.
    distance: Distance = "answer"  # The smallest thing that it shares with the last of those.
    dated: Citable | None = None  # What this one would date, if it is a period.

    @property
    def topic(self) -> Citable | None:
        """What the reader was last told about, and assumes wherever a clause is silent."""
        about_data = (
            each
            for each in reversed(self.earlier)
            if each.meaning and each.meaning.subject != "days in the period"
        )
        return next(about_data, None)

    @property
    def role(self) -> str:
        """What the grammar makes of a count. In "the last 30 days" it is a period."""
        before, after = self.context.before, self.context.after
        if _LAST.search(before) and re.match(r"\d+ (?:days|nights)", after):
            return "period"
        if _OUT_OF.search(before):
            return "whole"
        if self.context.is_numerator:
            return "part"
        is_days = re.match(r" (?:days|nights|weeks)\b(?! with)", after)
        return "span" if is_days and _THOSE.search(before) else "plain"

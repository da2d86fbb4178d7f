"""A coach's verdict in full."""

import re

from healthqa.domain.window import Window
from healthqa.tools.results.coverage import count_of, dates
from healthqa.tools.results.parts import drop_empty
from healthqa.tools.results.tables import TEXT, Columns, ResultTable
from healthqa.tools.tool import Result
from signals.measures.figures import Subject
from signals.verdict import Evidence, Verdict

_COLUMNS: Columns = {"label": TEXT, "value": Subject("evidence"), "unit": TEXT}


def verdict_result(verdict: Verdict, *qualifiers: str) -> Result:
    window = verdict.window
    rows = [
        (
            each.label,
            _subject(each, window, qualifiers)(each.value),
            each.unit,
        )
        for each in verdict.figures
    ]
    with_data = count_of("days with data", window).of(*qualifiers)(verdict.days_with_data)
    return drop_empty(
        status=verdict.status,
        headline=verdict.headline,
        next_step=verdict.next_step,
        needs=verdict.missing,
        noted=noted(verdict),
        figures=ResultTable(_COLUMNS, rows) if rows else None,
        judged=window and dates(window) | {"days_with_data": with_data},
    )


def _subject(evidence: Evidence, window: Window | None, qualifiers: tuple[str, ...]) -> Subject:
    """A label is written for a page. Its subject is named as other tools name the same thing."""
    label = evidence.label
    about = Subject(label, evidence.unit, window, signs=evidence.signs).of(*qualifiers)
    if half := re.fullmatch(r"(Mean|Very high reading,) (\w+stolic)", label):
        about = about.named(f"{half[2]} blood pressure")
        return about.mean if half[1] == "Mean" else about.of("very high reading")
    if label == "Recent estimated 1RM":  # Over fewer days than the verdict's.
        return Subject("estimated 1RM", evidence.unit).of(*qualifiers, "recent").max
    first, space, rest = label.partition(" ")
    return about.named(first.lower() + space + rest) if first.istitle() else about


def noted(verdict: Verdict) -> list[str]:
    return sorted({note.kind for note in verdict.notes})

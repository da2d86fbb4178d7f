"""A coach's verdict in full."""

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
            _subject(each, window).of(*qualifiers)(each.value),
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


def _subject(evidence: Evidence, window: Window | None) -> Subject:
    """ "Recent estimated 1RM" is an estimated 1RM, as other tools call it."""
    name = evidence.label.removeprefix("Recent ")
    about = Subject(name, evidence.unit, window, signs=evidence.signs)
    return about.of("recent" if name != evidence.label else None)


def noted(verdict: Verdict) -> list[str]:
    return sorted({note.kind for note in verdict.notes})

"""A scan's findings, with an account of what it looked at."""

from collections.abc import Sequence

from healthqa.domain.text import clipped
from healthqa.domain.window import Window
from healthqa.tools.results.coverage import count_of
from healthqa.tools.results.parts import drop_empty
from healthqa.tools.results.text import NOTE_LENGTH
from healthqa.tools.tool import Result
from signals.measures.daily import DailyMetric
from signals.scans.findings import Change, ChangeKind, Found, HabitLink, Scan
from signals.scans.sentences import condition, gap_subject

FINDINGS_LISTED, NAMES_LISTED = 7, 4
NOTHING = "Nothing stands out, which is a good answer. A small effect may still exist."
NOT_JUDGED = "Nothing had enough days to be judged. That is not evidence of no effect."
NO_CAUSE = "These stand out even allowing for how many were looked at. None shows a cause."


def scan_result(scan: Scan[Found], what: str) -> Result:
    """`what` names the things that were looked at."""
    meaning = NO_CAUSE if scan.findings else NOTHING if scan.looked_at else NOT_JUDGED
    listed = scan.findings[:FINDINGS_LISTED]
    more = len(scan.findings) - len(listed)
    return {
        "findings": [
            _link(each) if isinstance(each, HabitLink) else change_result(each) for each in listed
        ],
        "looked_at": count_of(f"{what} looked at", unit="")(scan.looked_at),
        "meaning": meaning,
        **drop_empty(
            findings_not_shown=count_of("more findings", unit="")(more) if more else None,
            too_few_days=_names(scan.too_few_days),
            not_judged_across_a_new_device=_names(scan.new_device),
            may_be_an_earlier_trend=_names(scan.under_way),
        ),
    }


def change_result(change: Change) -> Result:
    measured, about, is_rate = change.measured, change.subject, change.kind is ChangeKind.RATE
    gap = about.minus("before") if is_rate else gap_subject(measured, "before").mean
    if change.beyond_trend:
        gap = gap.of("allowing for the earlier trend")
    return drop_empty(
        metric=clipped(measured.metric.name),
        kind=change.kind,
        start=change.window.start,
        end=change.window.end,
        unit=about.unit,
        before=about.on(change.before.window)(change.before.mean),
        after=about.on(change.after.window)(change.after.mean),
        change=gap.on(change.window).with_ends(change.difference),
        change_unit=gap.unit if gap.unit != about.unit else None,
        also=_names(change.alike),
    )


def _link(link: HabitLink) -> Result:
    days = Window(link.outcome_values.first_day, link.outcome_values.last_day)
    when = clipped(condition(link).replace("\N{NO-BREAK SPACE}", " "), NOTE_LENGTH)
    effect = gap_subject(link.outcome, "other days" if link.step is None else "usual")
    with_habit = count_of("days", days).of(when)(link.days_with_habit)
    return drop_empty(
        metric=clipped(link.measured.metric.name),
        when=when,
        lag_days=count_of("lag").of(when)(link.lag),
        effect={**effect.on(days).of(when).with_ends(link.effect, "change"), "unit": effect.unit},
        days_with_data=count_of("days with both", days).of(when)(link.days),
        such_days=with_habit if link.step is None else None,
        cannot_be_told_from=_names(link.alike),
    )


def _names(metrics: Sequence[DailyMetric]) -> list[str]:
    names = [clipped(each.metric.name) for each in metrics[:NAMES_LISTED]]
    return [*names, "and others"] if len(metrics) > NAMES_LISTED else names

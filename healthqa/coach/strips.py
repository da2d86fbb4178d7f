"""What each signal said on each recent morning."""

from datetime import date, timedelta
from typing import NamedTuple

from healthqa.domain.history import History, remembered
from healthqa.domain.window import Window
from signals.registry import SIGNALS
from signals.verdict import Signal, Status

STRIP_DAYS = 90
CHECK_IN_DAYS = 7


class Change(NamedTuple):
    signal: Signal
    before: Status
    now: Status


@remembered
def strips(history: History) -> dict[str, list[tuple[date, Status]]]:
    """By signal, oldest first, ending this morning."""
    days = Window.ending_before(history.today + timedelta(1), STRIP_DAYS)
    mornings = [history.as_of(day) for day in days]
    return {
        signal.id: [(morning.today, signal.judge(morning).status) for morning in mornings]
        for signal in SIGNALS.values()
    }


@remembered
def changes(history: History) -> list[Change]:
    """The verdicts that differ from a week ago, worst first."""
    last_week = history.as_of(history.today - timedelta(CHECK_IN_DAYS))
    pairs = (
        Change(each, each(last_week).status, each(history).status) for each in SIGNALS.values()
    )
    changed = (change for change in pairs if change.before is not change.now)
    return sorted(changed, key=lambda change: change.now.rank)

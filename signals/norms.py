"""A week of steps or sleep beside the person's target, or else their own norm."""

from typing import NamedTuple

from healthqa.domain.history import History
from healthqa.domain.window import Window
from signals.measures.baseline import BASELINE_DAYS, MIN_BASELINE_DAYS, baseline, baseline_needs
from signals.unknown import too_little, unsupplied
from signals.verdict import Verdict
from signals.wording import more

DAYS = 7
MIN_DAYS = 4

RULE = (
    f"The mean of the last {DAYS} days is held to your target, or else to your own "
    f"{BASELINE_DAYS} days before them, without noted days. One standard error is allowed. "
    f"It needs {MIN_DAYS} days, and {MIN_BASELINE_DAYS} for a norm."
)


class Week(NamedTuple):
    mean: float
    error: float
    days: int
    window: Window
    expected: float
    basis: str  # "target" or "norm".

    @property
    def shortfall(self) -> float:
        """As much of it as chance does not explain."""
        return self.expected - self.mean - self.error


def last_week(history: History, metric: str, unit_of_time: str) -> Week | Verdict:
    if held := unsupplied(history, metric):
        return held
    window = Window.ending_before(history.today, DAYS)
    recent = history.series(metric, window)
    targets = history.targets(metric, window)
    expected = targets or baseline(history, metric, window)
    if expected and len(recent) >= MIN_DAYS:
        basis = "target" if targets else "norm"
        return Week(recent.mean, recent.error, len(recent), window, expected.mean, basis)
    if recent and not expected:
        missing = baseline_needs(history, metric, window)
    else:
        missing = more(MIN_DAYS - len(recent), unit_of_time)
    return too_little(history, metric, missing, window, len(recent))

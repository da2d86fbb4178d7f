"""The window of a question about training, in which a day without a session may be unknown."""

from collections.abc import Callable, Sequence
from datetime import date

from pydantic import Field

from healthqa.domain.history import History
from healthqa.domain.series import Series
from healthqa.domain.window import Window
from healthqa.tools.tool import Result
from healthqa.tools.windows import Windowed, coverage, everything


class TrainingArguments(Windowed):
    last: int | None = Field(None, ge=1, le=1000, description="Only the latest so many")

    def searched(self, history: History, default_days: int) -> Window:
        return self.window(history, everything(history) if self.last else default_days)

    def narrowed(self, window: Window, days: Sequence[date]) -> Window:
        """From the first of the latest few days, which are given oldest first."""
        return Window(days[-self.last :][0], window.end) if self.last and days else window


def training_coverage(
    history: History, window: Window, a_day: Callable[[History, Window], Series]
) -> Result:
    """A day has data when an export speaks for it, whether or not it has a session."""
    known = len(a_day(history, window))
    account = coverage(window, known, {}) | {"days_no_export_covers": window.days - known}
    if known < window.days:
        ever = a_day(history, everything(history))
        account["has_data"] = f"from {ever.first_day} to {ever.last_day}" if ever else "on no day"
    return account

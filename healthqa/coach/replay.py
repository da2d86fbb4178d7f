"""Runs the real signals on every past morning."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from math import isfinite
from typing import NamedTuple

from healthqa.domain.history import History
from healthqa.domain.window import Window
from signals.verdict import Lack, Signal, Status, Verdict

NEARLY_ALWAYS = 0.9
MIN_DAYS_TO_REMARK = 30


class Episode(NamedTuple):
    """An unbroken run of `watch` and `act` mornings."""

    window: Window
    worst: Status
    headline: str  # From its first morning at the worst status.


@dataclass
class Replay:
    signal: Signal
    verdicts: dict[date, Verdict] = field(default_factory=dict)
    failures: dict[date, str] = field(default_factory=dict)

    @property
    def counts(self) -> dict[Status, int]:
        counted = Counter(verdict.status for verdict in self.verdicts.values())
        return {
            status: counted[status]
            for status in (Status.OK, Status.WATCH, Status.ACT, Status.UNKNOWN)
        }

    @property
    def episodes(self) -> list[Episode]:
        runs = groupby(self.verdicts.items(), key=lambda dated: dated[1].status.is_alarm)
        return [_episode(dict(run)) for is_alarm, run in runs if is_alarm]

    @property
    def remark(self) -> str:
        """What is suspect about a rule that says the same thing on every day."""
        in_use = [each.status for each in self.verdicts.values() if each.lack is not Lack.UNUSED]
        if self.verdicts and not in_use:
            return "Always unknown: its source is not in use."
        if len(in_use) < MIN_DAYS_TO_REMARK:
            return ""
        if in_use.count(Status.UNKNOWN) >= NEARLY_ALWAYS * len(in_use):
            needs = Counter(each.missing for each in self.verdicts.values() if each.missing)
            return f"Nearly always unknown: most often it needs {needs.most_common(1)[0][0]}."
        return "" if any(status.is_alarm for status in in_use) else "Never fires."


def replay(history: History, signals: Sequence[Signal], mornings: Window) -> list[Replay]:
    replays = [Replay(signal) for signal in signals]
    for day in mornings:
        morning = history.as_of(day)
        for each in replays:
            try:
                each.verdicts[day] = _checked(each.signal(morning))
            except Exception as error:  # One bad day must not hide the other days' results.
                each.failures[day] = f"{type(error).__name__}: {error}"
    return replays


def _checked(verdict: Verdict) -> Verdict:
    for figure in verdict.figures:
        if not isfinite(figure.value):
            raise ValueError(f"{figure.label} is {figure.value}")
    return verdict


def _episode(run: dict[date, Verdict]) -> Episode:
    worst = min(run.values(), key=lambda verdict: verdict.status.rank)
    return Episode(Window(min(run), max(run)), worst.status, worst.headline)

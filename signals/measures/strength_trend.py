"""Where a lift's estimated one-rep maximum went."""

from dataclasses import dataclass
from datetime import date

from signals.measures.strength import LiftSeries

END_SESSIONS = 3  # The best of a few, so that one light day is not a loss of strength.
NOISE_PCT = 5


@dataclass(frozen=True, slots=True)
class MaxTrend:
    start_day: date
    start_kg: float
    end_day: date
    end_kg: float

    @property
    def change_pct(self) -> float:
        return 100 * (self.end_kg / self.start_kg - 1)

    @property
    def direction(self) -> str:
        if abs(self.change_pct) < NOISE_PCT:
            return "held"
        return "up" if self.change_pct > 0 else "down"


def max_trend(series: LiftSeries) -> MaxTrend | None:
    """The best of the first sessions beside the best of the last. The two never share one."""
    maxes = series.estimated_maxes
    sessions = min(END_SESSIONS, len(maxes) // 2)
    if not sessions:
        return None
    start, end = (
        max(part.items(), key=lambda item: item[1])
        for part in (maxes[:sessions], maxes[-sessions:])
    )
    return MaxTrend(*start, *end)

"""Tells a day that was recorded only in part, by how the person's other days run."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from healthqa.domain.series import Values

LEAST_MISSED_SHARE = 0.1  # Of the other days' total.
LATE_QUANTILE = 0.8  # One odd day in a week must not hide a late start.


class DayParts(NamedTuple):
    """What adds up to one day's total."""

    seconds: Values  # Since midnight.
    amounts: Values

    def backwards(self) -> "DayParts":
        return DayParts(-self.seconds, self.amounts)


def begins_late(day: DayParts, others: Sequence[DayParts]) -> bool:
    """Whether it begins after the other days do, by when they have counted a real share."""
    if not others:
        return False
    start = day.seconds.min()
    if start <= np.quantile([each.seconds.min() for each in others], LATE_QUANTILE):
        return False
    missed = sum(each.amounts[each.seconds < start].sum() for each in others)
    return bool(missed >= LEAST_MISSED_SHARE * sum(each.amounts.sum() for each in others) > 0)


def ends_early(day: DayParts, others: Sequence[DayParts]) -> bool:
    return begins_late(day.backwards(), [each.backwards() for each in others])

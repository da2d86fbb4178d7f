"""Finds a source that gives one reading day after day while another source's readings vary."""

import numpy as np

from healthqa.domain.series import Days
from healthqa.domain.stored import DailyRows

STUCK_DAYS = 5  # No scale gives exactly the same reading on this many days running.
DISAGREEING_SHARE = 0.02  # Two scales, or morning and evening, differ by less.


def without_stuck_readings(rows: DailyRows) -> DailyRows:
    """A repeated value fills the other source's gaps only if it is close to that one's readings."""
    sources = set(rows.sources.tolist())
    if len(sources) < 2:
        return rows
    rows = rows.take(rows.days.argsort(kind="stable"))
    kept = np.ones(len(rows.days), bool)
    for source in sources:
        is_own = rows.sources == source
        own, others = np.flatnonzero(is_own), rows.take(~is_own)
        edges = np.concatenate([[0], np.flatnonzero(np.diff(rows.values[own])) + 1, [len(own)]])
        for place in np.flatnonzero(np.diff(edges) >= STUCK_DAYS):
            run = own[edges[place] : edges[place + 1]]
            start, end = others.days.searchsorted([rows.days[run[0]], rows.days[run[-1]] + 1])
            beside = others.take(np.arange(start, end))
            if len(varied := _varied(beside)):
                typical = np.median(beside.values[varied])
                is_far = abs(rows.values[run[0]] - typical) > DISAGREEING_SHARE * typical
                kept[run] = False if is_far else ~np.isin(rows.days[run], beside.days[varied])
    return rows.take(kept)


def _varied(rows: DailyRows) -> Days:
    """The places of the rows from sources that mostly give a different value each time."""
    varying = [
        source
        for source in set(rows.sources.tolist())
        if len(own := rows.values[rows.sources == source]) > 1
        and len(np.unique(own)) > max(1, len(own) / STUCK_DAYS)
    ]
    return np.flatnonzero(np.isin(rows.sources, varying))

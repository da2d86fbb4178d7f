"""A day's true glucose extremes, and the share of its time in range."""

from datetime import date

import numpy as np

from healthqa.domain.catalog import CATALOG, GLUCOSE_RANGE
from healthqa.domain.series import Days, Values
from ingest.batch import Batch, Daily

# A reading stands until the next, but no longer than the slowest sensors take between two. Finger
# pricks therefore weigh the same as each other, and a second app's copy of one weighs nothing.
LONGEST_STANDING_S = 15 * 60

GLUCOSE = CATALOG["blood_glucose"]


def observe_glucose(batch: Batch, days: Days, times: Days, values: Values) -> None:
    """Completes the batch's daily means from every meter's readings, in mg/dL."""
    means = batch.observations.get(GLUCOSE)
    if not (means and len(values)):
        return
    order = np.lexsort((values, times, days))
    days, times, values = days[order], times[order], values[order]
    distinct, firsts = np.unique(days, return_index=True)
    dates = list(map(date.fromordinal, distinct.tolist()))
    lows, highs = (each.reduceat(values, firsts).tolist() for each in (np.minimum, np.maximum))
    extremes = zip(dates, lows, highs, strict=True)
    batch.observe_all(
        GLUCOSE,
        {day: means[day]._replace(low=a, high=b) for day, a, b in extremes if day in means},
    )

    weights = np.diff(times, append=times[-1] + LONGEST_STANDING_S).clip(0, LONGEST_STANDING_S)
    totals = np.add.reduceat(weights, firsts).clip(min=1)
    whole = values.round()  # 10 mmol/L is in range, and converts to 180.2.
    below, above = whole < GLUCOSE_RANGE[0], whole > GLUCOSE_RANGE[1]
    for name, mask in (("below", below), ("in", ~below & ~above), ("above", above)):
        shares = 100 * np.add.reduceat(weights * mask, firsts) / totals
        by_day = {
            day: Daily(share, recorder=means[day].recorder)
            for day, share in zip(dates, shares.tolist(), strict=True)
            if day in means
        }
        batch.observe_all(CATALOG[f"glucose_{name}_range"], by_day)

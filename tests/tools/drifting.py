"""Pairs of drifting series with a known link, and how often test_relationship finds one.

`python -m tests.tools.drifting` prints the rates in docs/tools.md.
"""

from collections import Counter

import numpy as np

from healthqa.demo.noise import wander
from tests.support.histories import stored_of
from tests.support.tools import tool

DRIFTS = {
    "random walk": lambda rng, days: rng.normal(size=days).cumsum(),
    "slow waves and noise": lambda rng, days: wander(rng, days, 2, 0.98) + rng.normal(size=days),
    "days that resemble the last": lambda rng, days: wander(rng, days, 1, 0.7),
    "a shared trend and weekend": lambda rng, days: (
        np.linspace(0, 5, days) + 2 * (np.arange(days) % 7 > 4) + wander(rng, days, 1, 0.3)
    ),
    "wild days": lambda rng, days: wander(rng, days, 1, 0.95) + rng.standard_t(2, days),
}
RECORDED_SHARE = 0.85


def findings(drift, days, trials, correlation=0.0):
    """Each status's share. `correlation` is between the two series' day-to-day swings."""
    rng, found = np.random.default_rng([days, list(DRIFTS).index(drift)]), Counter()
    for _ in range(trials):
        cause, own = (DRIFTS[drift](rng, days) for _ in range(2))
        outcome = correlation * cause + np.sqrt(1 - correlation**2) * own
        stored = stored_of({"steps": _recorded(cause, rng), "hrv": _recorded(outcome, rng)})
        found[tool(stored, "test_relationship", metric="steps", outcome="hrv")["status"]] += 1
    return {status: found[status] / trials for status in ("related", "no_evidence", "unknown")}


def _recorded(values, rng):
    return [500 + value if rng.random() < RECORDED_SHARE else None for value in values.tolist()]


if __name__ == "__main__":
    for correlation, trials in ((0, 2000), (0.3, 400)):
        print(f"Called related, of {trials} pairs with a true correlation of {correlation}:")
        for drift in DRIFTS:
            shares = {days: findings(drift, days, trials, correlation) for days in (90, 365, 730)}
            print(f"  {drift:28}", *(f"{d} days {s['related']:6.1%}" for d, s in shares.items()))

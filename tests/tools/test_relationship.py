import pytest

from tests.support.histories import stored_of
from tests.support.tools import demo_caller, tool
from tests.tools.drifting import DRIFTS, findings


def test_unrelated_drifting_series_are_called_related_at_most_7_times_in_100():
    shares = [findings(drift, days=730, trials=150) for drift in DRIFTS]

    assert sum(each["related"] for each in shares) / len(shares) <= 0.07
    assert min(each["no_evidence"] for each in shares) > 0.7


def test_a_planted_link_is_found_when_the_data_suffice():
    assert findings("slow waves and noise", 365, trials=50, correlation=0.3)["related"] >= 0.9


@pytest.mark.parametrize(("lag", "status"), [(1, "related"), (3, "no_evidence")])
def test_a_link_shows_at_its_own_lag(lag, status):
    hours = [5 + (day * day * 7919 % 1009) / 250 for day in range(200)]
    stored = stored_of({"sleep": hours, "steps": [None, *(1000 * each for each in hours[:-1])]})

    found = tool(stored, "test_relationship", metric="sleep", outcome="steps", lag=lag)

    assert found["status"] == status
    assert (found["effect"]["change"] == pytest.approx(1000)) == (status == "related")


def test_a_metric_that_never_varies_can_show_nothing():
    stored = stored_of({"sleep": [7] * 100, "steps": [(day * 37) % 101 for day in range(100)]})

    found = tool(stored, "test_relationship", metric="sleep", outcome="steps")

    assert (found["status"], found["needs"]) == ("unknown", "both metrics to vary from day to day")


def test_a_metric_is_not_tested_against_itself():
    asked = {"metric": "RHR", "outcome": "resting heart rate"}

    assert "two different metrics" in demo_caller()("test_relationship", asked).data["error"]

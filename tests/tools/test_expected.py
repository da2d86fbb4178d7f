"""The next period's range, the days before one, and pressures by time of day."""

import pytest

from healthqa.domain.health_records import Topic
from healthqa.domain.privacy import withholding
from tests.records.people import logged, periods, person, typed_pressure
from tests.support.histories import days_ago
from tests.support.tools import tool


def expected(*records):
    return tool(person(*records), "get_metric_series", metric="next period")["next_period"]


def test_the_range_runs_from_the_shortest_recent_cycle_to_the_longest():
    found = expected(*periods(96, 70, 42, 10))  # Of 26, 28 and 32 days.

    dates = [found[key] for key in ("earliest", "likeliest", "latest")]
    assert dates == [str(days_ago(10 - length)) for length in (26, 28, 32)]
    assert found["chance_in_range_pct"] == 50


def test_irregular_cycles_have_no_likeliest_day():
    assert expected(*periods(104, 80, 52, 10))["likeliest"] is None


@pytest.mark.parametrize(
    "records",
    [
        periods(66, 38, 10),
        periods(300, 272, 244, 216, 38, 10),
        [*periods(124, 96, 68, 40), logged("pregnancy_test_result", 5, "positive")],
    ],
    ids=["two cycles", "after a break", "pregnant"],
)
def test_no_range_is_given_without_three_cycles_up_to_a_current_one(records):
    assert expected(*records).keys() == {"needs"}


def test_a_range_that_has_passed_is_not_moved_on():
    found = expected(*periods(124, 96, 68, 40))

    assert found["days_past_latest"] == 12
    assert "likeliest" not in found


def test_nothing_is_said_unless_cycles_are_shared():
    stored = withholding(person(*periods(96, 70, 42, 10)), [Topic.CYCLE])

    tests = [
        {"metric": "steps", "where": each} for each in ("3 days before period", "cycle day < 3")
    ]
    for call in ({"metric": "next period"}, *tests):
        assert tool(stored, "get_metric_series", **call).keys() == {"withheld"}


def test_the_days_before_a_period_leave_out_its_own():
    stored = person(*periods(66, 38, 10))
    found = tool(stored, "get_metric_series", metric="steps", where="3 days before period")

    assert [day for day, _ in found["points"]] == [str(days_ago(ago)) for ago in (13, 12, 11)]


def test_cycle_day_is_each_days_number_and_not_the_cycles_length():
    stored = person(*periods(66, 38, 10))
    found = tool(stored, "get_metric_series", metric="steps", where="cycle day <= 2", days=40)

    assert [day for day, _ in found["points"]] == [str(days_ago(ago)) for ago in (38, 37, 10, 9)]


def test_morning_pressures_are_compared_alone():
    readings = [(2, 7, 130, 85), (1, 7, 120, 80), (1, 20, 150, 95)]
    stored = person(*(typed_pressure(*each) for each in readings))
    found = tool(stored, "compare_periods", metric="morning blood pressure", days=1)

    assert (found["a_minus_b"]["value"], found["diastolic"]["a_minus_b"]["value"]) == (-10, -5)

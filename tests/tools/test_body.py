"""get_weight_trend, get_energy_balance, get_nutrition and get_today."""

from itertools import accumulate

import pytest

from healthqa.domain.plan import Origin, Target
from healthqa.domain.series import Series
from tests.support.histories import TODAY, days_ago, stored_of
from tests.support.tools import demo_caller, tool

LOSING = [90 - day / 14 for day in range(60)]  # Half a kilogram a week.


def test_a_steady_loss_gives_its_rate_deficit_and_expenditure():
    stored = stored_of({"weight": LOSING, "calories": [2000] * 60})

    found = tool(stored, "get_energy_balance")

    assert tool(stored, "get_weight_trend")["rate"]["per_week"] == -0.5
    assert found["scale"]["kcal_per_day"] == -550
    assert found["expenditure_by_scale"]["kcal_per_day"] == 2550


@pytest.mark.parametrize(
    ("before", "now", "words"),
    [
        (-0.05, -0.15, "a lost faster"),
        (-0.15, -0.05, "a lost more slowly"),
        (0.05, 0.15, "a gained faster"),
        (-0.1, 0.1, "a gained and b lost"),
    ],
)
def test_two_rates_are_compared_in_words_that_a_sign_cannot_reverse(before, now, words):
    weights = list(accumulate([before] * 42 + [now] * 42, initial=90))

    found = tool(stored_of({"weight": weights}), "compare_periods", metric="weight", days=42)

    assert found["rate_a_minus_b"]["status"] == words


def test_no_trend_is_shown_for_days_after_the_last_weigh_in():
    found = tool(stored_of({"weight": LOSING + [None] * 15}), "get_weight_trend")

    assert found["points"][-1][0] == found["last_weighed"] == str(days_ago(16))


@pytest.mark.parametrize(
    ("name", "check"), [("get_weight_trend", "trend_check"), ("get_energy_balance", "scale_check")]
)
def test_a_window_too_short_for_a_rate_gets_the_recent_weeks_and_no_call_for_weigh_ins(name, check):
    found = tool(stored_of({"weight": LOSING}), name, days=3)

    assert found["needs"] == "a window of 7 days or more"
    assert 42 in (found[check].get("days"), found[check].get("rate", {}).get("days"))


def test_expenditure_is_not_carried_past_the_last_logged_day():
    stored = stored_of({"weight": LOSING + [None] * 5, "calories": [2000] * 60 + [None] * 5})

    found = tool(stored, "get_energy_balance")["running_expenditure"]

    assert found["last"]["day"] == str(days_ago(6))


def test_the_latest_weeks_have_one_deficit_whichever_tool_gives_it():
    call = demo_caller()
    asked = ("get_today",), ("get_training_sessions",), ("get_metric_series", {"metric": "move"})

    checks = [call(*each).data["scale_check"]["scale"] for each in asked]

    assert checks == [call("get_energy_balance").data["scale"]] * 3


def test_a_crash_diet_is_slowed_before_it_is_given_an_intake():
    stored = stored_of({"weight": LOSING, "calories": [2000] * 60})

    plan = tool(stored, "get_energy_balance", weekly_change="-3 kg")["intake_plan"]

    assert plan["weight_change"]["per_week"] > -0.9
    assert plan["intake"]["low"] >= 1500
    assert plan["limit"]


def test_each_day_is_held_to_the_target_then_in_force():
    targets = [
        Target(days_ago(a), "calories", v, Origin.SETTINGS) for a, v in ((9, 3000), (2, 2000))
    ]
    stored = stored_of({"calories": [3000, 3000, 2000, 2500]}, targets=targets)

    found = tool(stored, "get_nutrition")["calories"]

    assert (found["days_met"], found["days_too_high"], found["total_minus_target"]) == (3, 1, 500)


def test_nothing_is_said_to_be_left_of_a_target_while_today_is_unreported():
    stored = stored_of(
        {"calories": [2000]}, targets=[Target(days_ago(400), "calories", 2200, Origin.SETTINGS)]
    )

    found = tool(stored, "get_today")

    assert found["food"]["calories"] == {
        "unit": "kcal",
        "so_far": None,
        "target": 2200,
        "left": None,
    }
    assert found["food_targets_set_on"] == str(days_ago(400))


def test_a_mistyped_weigh_in_this_morning_is_called_implausible():
    weights = Series.of({days_ago(ago): 80 for ago in range(1, 20)} | {TODAY: 88})

    found = tool(stored_of({"weight": weights}), "get_today")["weigh_in"]

    assert (found["trend"], found["implausible"]) == (80, True)

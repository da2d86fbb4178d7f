"""Goals named in a question, and targets inside formulas."""

from datetime import timedelta

import pytest

from tests.support.histories import TODAY, days_ago, stored_of
from tests.support.tools import demo_caller, rows, tool

# TODAY is 16 March, so 15 days of the month are over and 16 are left.
STEPS = {"steps": [8000] * 7 + [None] + [9000] * 7}


def series(metrics, **arguments):
    return tool(stored_of(metrics), "get_metric_series", **arguments)


def test_a_total_gives_what_is_left_and_needed_until_the_period_ends():
    found = series(STEPS, metric="steps", period="this_month", goal="279,000")

    goal = found["goal"]
    assert (goal["left"], goal["needed_per_day"], goal["needed_per_week"]) == (
        160_000,
        10_000,
        70_000,
    )
    assert "nor are days without data" in goal["meaning"]
    assert found["whole_period"]["total_at_this_rate"] == 119_000 + 16 * 8500


def test_an_average_does_not_take_a_gap_for_a_zero():
    goal = series(STEPS, metric="steps", period="this_month", goal="10k a day")["goal"]

    assert goal["needed_per_day"] == (30 * 10_000 - 119_000) / 16


def test_a_total_that_was_passed_gives_the_day():
    goal = series(STEPS, metric="steps", period="this_month", goal="24000")["goal"]

    assert (goal["reached_on"], goal["left"]) == (str(days_ago(13)), -95_000)
    assert "needed_per_day" not in goal


def test_a_level_is_dated_by_its_trend_with_a_range():
    rising = [40 + day / 10 + (0.5 if day % 4 in (0, 3) else -0.5) for day in range(60)]
    goal = series({"vo2_max": rising}, metric="vo2 max", goal="50")["goal"]

    assert goal["trend_now"] == pytest.approx(45.9)
    assert goal["earliest"] < goal["reached_on"] == str(TODAY + timedelta(40)) < goal["latest"]


@pytest.mark.parametrize("values", [[44, 46] * 30, [*range(10, 40)] + [None] * 40])
def test_a_flat_or_stale_level_gets_no_date(values):
    goal = series({"vo2_max": values}, metric="vo2 max", goal="50")["goal"]

    assert "why_no_date" in goal
    assert "reached_on" not in goal


@pytest.mark.parametrize("metric", ["calories", "weight", "dinner calories"])
@pytest.mark.parametrize("name", ["get_metric_series", "get_today"])
def test_a_goal_cannot_get_round_the_safe_limits(name, metric):
    assert demo_caller()(name, {"metric": metric, "goal": "50"}).is_error


def test_today_is_set_against_a_named_goal():
    found = demo_caller()("get_today", {"metric": "protein", "goal": "200 g"}).data

    assert found["asked"]["left"] == 200 - found["food"]["protein"]["so_far"]


def test_a_target_in_a_formula_is_each_days_own():
    call, week = demo_caller(), {"days": 21}
    days = rows(call("get_nutrition", week).data["by_day"])[::-1]
    found = call("get_metric_series", {"metric": "calories - target", **week}).data

    assert found["points"] == [
        [row["start"], row["calories_kcal"] - row["target_kcal"]] for row in days
    ]


def test_planned_macros_add_up_to_the_planned_intake():
    plan = demo_caller()("get_energy_balance", {"weekly_change": "0.25 kg"}).data["intake_plan"]
    grams = plan["example_macros"]

    kcal = 4 * (grams["protein_g"] + grams["carbs_g"]) + 9 * grams["fat_g"]
    assert kcal == pytest.approx(plan["intake"]["kcal_per_day"], abs=0.1)

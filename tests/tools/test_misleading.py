"""Figures that were true by their own rule, yet would be read as something else."""

import pytest

from healthqa.domain.food import Food
from healthqa.domain.plan import Origin, Target
from healthqa.domain.sources import Source
from healthqa.domain.window import Window
from tests.signals.measures.test_running import run
from tests.support.histories import days_ago, stored_of
from tests.support.tools import caller, demo_caller, rows, tool
from tests.tools.lifting import done, session

RUNS = [run(9, 20, 140, energy_kcal=1200), run(5, 5, 25), run(1, 5, 25, energy_kcal=300)]


def ask(name, **arguments):
    return demo_caller()(name, arguments).data


def sessions(**arguments):
    return tool(stored_of(workouts=RUNS), "get_training_sessions", **arguments)


def test_time_between_sessions_says_how_much_of_it_no_export_covers():
    exported = [Window(days_ago(9), days_ago(8)), Window(days_ago(5), days_ago(1))]
    stored = stored_of(workouts=RUNS[::2], reported={Source.APPLE_HEALTH: exported})
    found = tool(stored, "get_training_sessions")["totals"]

    assert (found["most_days_apart"], found["days_unknown_in_longest_gap"]) == (8, 2)


def test_sessions_that_a_condition_leaves_out_are_neither_rest_nor_zero():
    found = sessions(where="energy > 2000", last=3)

    assert "days_known_without" not in found["totals"]
    assert found["stats"]["energy"]["total"] is None
    assert found["where"]["sessions_without_the_data"] == 1
    assert found["where"]["of_the_last_2_sessions_judged"]["sessions_met"] == 0


def test_a_condition_that_no_session_can_be_tested_on_counts_nothing():
    found = sessions(where="mean_hr > 100", last=2)

    assert "None of these sessions has the data" in found["needs"]
    assert found["totals"]["sessions"] is found["where"]["sessions_met"] is None
    assert not [key for key in found["where"] if key.startswith("of_the_last")]


@pytest.mark.parametrize(
    ("metric", "steps", "expected"),
    [
        ("steps", [100] * 7 + [150] * 7, 50),
        ("steps", [1] * 7 + [150] * 7, None),
        ("steps - 90", [100] * 7 + [150] * 7, None),
        ("wrist temperature", [100] * 14, None),
    ],
)
def test_only_an_amount_with_a_real_base_changes_by_a_percentage(metric, steps, expected):
    stored = stored_of({"steps": steps, "wrist_temperature": [35] * 7 + [36] * 7})
    compared = tool(stored, "compare_periods", metric=metric, days=7)
    weeks = tool(stored, "get_metric_series", metric=metric, days=14, group_by="week")

    assert compared["a_minus_b"]["change_pct"] == expected
    assert compared.get("total_a_minus_b", {}).get("change_pct") == expected
    assert rows(weeks["changes"])[0]["change_pct"] == expected


@pytest.mark.parametrize(
    ("said", "dropped"),
    [
        ("weekly change in weight", "weekly change"),
        ("lowest hrv", "lowest"),
        ("max steps", "max"),
        ("weekly steps", "weekly"),
        ("night heart rate", "night"),
        ("total weight", "total"),
        ("running distance per session", "per session"),
        ("protein per week", "week"),
        ("best squat volume", "best"),
    ],
)
def test_words_that_were_not_applied_are_named_or_refused(said, dropped):
    assert f'"{dropped}"' in ask("get_metric_series", metric=said)["read_as"]
    assert f'"{dropped}"' in ask("compare_periods", metric=said)["read_as"]
    assert f'"{dropped}"' in ask("test_relationship", metric=said, outcome="sleep")["error"]


@pytest.mark.parametrize(
    "said", ["vo2 max", "squat one rep max", "max squat load", "daily change in hrv", "run max hr"]
)
def test_such_words_in_a_metrics_own_name_need_no_notice(said):
    assert not {"read_as", "error"} & ask("get_metric_series", metric=said).keys()


@pytest.mark.parametrize(
    ("where", "reason"),
    [("steps = weekly max", "is a statistic"), ("lowest hrv < 30", '"lowest" cannot be applied')],
)
def test_a_condition_never_tests_something_else(where, reason):
    assert reason in ask("get_metric_series", metric="steps", where=where)["error"]


def test_a_share_of_the_max_says_which_max():
    stored = stored_of(sessions=[session(2, done(5, 100), done(5, 80))])
    found = tool(stored, "get_lifting_sets", where="load > 85% of max")["matching_sets"]

    assert found["condition"] == "load > 0.85 times this window's max of 100 kg (85 kg)"


def test_each_mean_pace_says_how_it_is_weighted():
    pace = sessions()["stats"]["pace"]
    daily = tool(stored_of(workouts=RUNS), "get_metric_series", metric="running pace")

    assert (pace["mean"], pace["mean_is"]) == (6.33, "from total time and distance")
    assert daily["summary"]["mean"] == 5.67
    assert "each counted once" in daily["means_are"]


def test_hrv_differs_from_its_baseline_by_the_means_shown():
    found = tool(stored_of({"hrv": [40, 90] * 30 + [20, 80] * 4}), "get_recovery", days=8)["hrv"]

    assert (found["mean"], found["baseline"]["mean"], found["minus_baseline"]) == (50, 65, -15)
    assert (found["geometric_mean"], found["baseline"]["geometric_mean"]) == (40, 60)


def test_a_part_of_a_formula_is_never_read_as_another():
    assert '"weekly"' in ask("get_metric_series", metric="steps / weekly steps")["error"]


def test_trend_weight_is_the_trend_and_not_the_weigh_ins():
    stored = stored_of({"weight": [80, 81] * 30})
    found = tool(stored, "get_metric_series", metric="trend weight")
    heavy = tool(stored, "get_metric_series", metric="trend weight", where="weigh-in > 80.9")

    assert found["summary"]["latest"] == tool(stored, "get_weight_trend")["trend"]
    assert 80.3 < found["summary"]["min"] <= found["summary"]["max"] < 80.7
    assert heavy["where"]["days_met"] == 15
    assert "weigh-ins" in tool(stored, "compare_periods", metric="trend weight")["read_as"]


@pytest.mark.parametrize(
    ("metric", "direction", "against"),
    [
        ("steps - 500", "lower", "500"),
        ("daily change in steps", "rise", ""),
        ("calories - target", "lower", "the target"),
    ],
)
def test_a_difference_has_a_direction_but_its_spread_has_none(metric, direction, against):
    target = Target(days_ago(30), "calories", 2000, Origin.SETTINGS)
    stored = stored_of({"steps": [100, 200, 400], "calories": [1800, 1900, 1950]}, targets=[target])
    figures = caller(stored)("get_metric_series", {"metric": metric}).figures

    assert (figures["summary.mean"].direction, figures["summary.mean"].against) == (
        direction,
        against,
    )
    assert figures["summary.sd"].direction is figures["summary.range"].direction is None


def test_a_food_search_without_a_match_offers_names_and_no_zero():
    logged = {"Cheeseburger": 700, "IPA": 200, "Mango lassi": 300}
    foods = [Food(days_ago(1), name, kcal) for name, kcal in logged.items()]
    stored = stored_of({"calories": [1200]}, foods=foods)
    burger = tool(stored, "get_nutrition", food="burger")
    days = tool(stored, "get_metric_series", metric="calories", where="ate burger")

    assert "matching_foods" not in burger
    assert burger["similar_names_not_counted"] == ["Cheeseburger"]
    assert "Cheeseburger" in days["error"]
    assert tool(stored, "get_nutrition", food="IPA or lassi")["matching_foods"]["kcal"] == 500


def test_a_weekdays_sleep_says_which_night_it_is():
    found = ask("compare_periods", metric="bedtime", split="friday")

    assert found["a"]["label"] == "nights from Thursday to Friday"
    assert "Thursday night" in ask("get_metric_series", metric="sleep")["dated_by"]


def test_runs_of_unknown_place_are_no_days_without_a_treadmill_run():
    totals = sessions(activity="treadmill")["totals"]

    assert totals["days_known_without"] is totals["sessions_per_week"] is None

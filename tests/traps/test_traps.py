"""The ten ways in which a true figure gives a wrong answer. docs/tools.md lists their guards."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
import time_machine

from healthqa.demo import in_memory
from healthqa.demo.loading import load_person
from healthqa.demo.script import draw_script
from healthqa.demo.simulation import live
from healthqa.demo.traits import Traits
from healthqa.domain.catalog import WATCH_ENERGY
from healthqa.domain.metrics import Metric, Reduction
from healthqa.domain.plan import Origin, Target
from healthqa.domain.series import Series
from healthqa.domain.sources import Source
from healthqa.domain.training import Outcome, Set
from healthqa.domain.window import Window
from healthqa.tools.calling import call_tool
from healthqa.tools.registry import definitions
from tests.ask import asking
from tests.support.batches import NOW, export, march, write
from tests.support.claude_server import says
from tests.support.histories import TODAY, days_ago, stored_of, until_yesterday
from tests.support.tools import caller, demo, demo_caller, leaves, routes, rows, tool
from tests.tools.lifting import done, session

WEIGH_IN, THIS_MORNING, BMI = 82.37, 82.41, 25.43


def from_database(name, now=NOW, **arguments):
    return call_tool(name, arguments, now).data


def keys(result):
    """At any depth, those that hold objects included."""
    parts = result.values() if isinstance(result, dict) else result
    deeper = (keys(part) for part in parts if isinstance(part, dict | list))
    return set(result if isinstance(result, dict) else ()).union(*deeper)


# 1. A partial day looks like a whole one.


def test_today_and_days_logged_ahead_stay_out_of_the_average():
    eaten = Series.of({days_ago(1): 2000, TODAY: 400, days_ago(-1): 900})
    stored = stored_of({"calories": eaten})

    found = tool(stored, "get_metric_series", metric="calories", period="this_month")

    assert found["summary"]["mean"] == 2000
    assert tool(stored, "list_metrics")["metrics"][0]["days"] == 1
    assert tool(stored, "get_today")["food"]["calories"]["so_far"] == 400


def test_an_exports_own_day_stays_out_until_a_later_export_covers_it(database):
    def mean():
        return from_database("get_metric_series", metric="steps", period="march")["summary"]["mean"]

    write(export({1: 9000, 2: 1000}, made=2, metric="steps"))
    assert mean() == 9000

    write(export({2: 7000}, made=3, metric="steps"))
    assert mean() == 8000


@pytest.mark.parametrize("absurd", [1, 90_000])
def test_days_marked_as_partly_logged_do_not_decide_which_others_look_half_logged(absurd):
    eaten = [2000] * 7 + [absurd] * 14 + [2000, 500]
    stored = stored_of({"calories": eaten, "partial_logging": [1] * 14 + [None] * 2})

    found = tool(stored, "get_nutrition")["calories"]

    assert (found["days"], found["mean"]) == (1, 2000)


def test_a_half_logged_day_is_left_out_with_its_reason():
    found = tool(stored_of({"calories": [2000] * 10 + [500]}), "get_nutrition")

    assert found["calories"]["mean"] == 2000
    assert found["window"]["left_out"] == [
        {"reason": "looks half-logged", "count": 1, "days": [str(days_ago(1))]}
    ]


# 2. A gap looks like a zero.


def test_an_unlogged_day_is_no_fast():
    found = tool(stored_of({"calories": [2000, None, None, 2200]}), "get_nutrition", days=4)

    assert found["calories"]["mean"] == 2100
    assert (found["window"]["days_with_data"], found["window"]["days"]) == (2, 4)


def test_a_day_marked_as_fasting_is_a_true_zero():
    stored = stored_of({"calories": [2000, None], "fasting": [None, 1]})

    assert tool(stored, "get_nutrition", days=2)["calories"]["mean"] == 1000


def test_days_after_the_last_export_are_not_rest():
    lifted = [session(ago, done(5, 100)) for ago in (28, 25, 21, 18)]
    exported = {Source.LIFTOSAUR: [Window(days_ago(28), days_ago(15))]}

    found = tool(stored_of(sessions=lifted, reported=exported), "get_training_sessions", days=28)

    assert found["totals"]["sessions_per_week"] == 2
    assert found["totals"]["days_known_without"] == 10
    assert found["window"]["days_no_export_covers"] == 14


# 3. One thing is recorded twice.


def test_what_several_apps_and_devices_hold_counts_once(database):
    person = live(draw_script(1, TODAY, 21, traits=Traits(half_logged_days=0, fasting_days=0)))
    load_person(person, person.exported_at)
    past = Window(person.window.start, days_ago(1))

    def total(metric):
        found = from_database("get_metric_series", person.exported_at, metric=metric, days=20)
        return found["summary"]["total"]

    trained = from_database("get_training_sessions", person.exported_at, days=20)["totals"]
    assert trained["lifting_sessions"] == sum(each.day in past for each in person.sessions)
    assert total("calories") == pytest.approx(person.complete("calories").values.sum(), rel=0.001)
    assert total("steps") == pytest.approx(person.complete("steps").values.sum(), rel=0.001)


# 4. Intake minus watch calories looks like a deficit.


def with_watch_energy_doubled(person):
    doubled = {
        name: Series(person.recorded[name].days, 2 * person.recorded[name].values)
        for name in WATCH_ENERGY
    }
    workouts = tuple(replace(each, energy_kcal=2 * each.energy_kcal) for each in person.workouts)
    return replace(person, recorded={**person.recorded, **doubled}, workouts=workouts)


def test_the_deficit_comes_from_the_scale_whatever_the_watch_says():
    steady = {"weight": [80] * 42, "calories": [2500] * 42}
    stored = stored_of(steady | {"active_energy": [1500] * 42, "basal_energy": [2000] * 42})

    found = tool(stored, "get_energy_balance")

    assert found["scale"]["low"] < found["scale"]["kcal_per_day"] == 0 < found["scale"]["high"]
    assert found["wearable"]["kcal_per_day"] == -1000


def test_without_weigh_ins_no_route_gives_the_watchs_deficit():
    watched = {"calories": [2500] * 42, "active_energy": [1537] * 42, "basal_energy": [2000] * 42}
    call = caller(stored_of(watched))

    assert call("get_energy_balance").data["wearable"] is None
    assert not [route for route in routes() if "1037" in call(*route).text.replace(",", "")]


def test_every_result_that_the_watchs_energy_reaches_has_the_scales_check():
    inflated = caller(in_memory.stored_of(with_watch_energy_doubled(demo())))
    on_active_days = ("get_metric_series", {"metric": "steps", "where": "active energy > 900"})
    results = [(route, inflated(*route)) for route in (*routes(WATCH_ENERGY), on_active_days)]
    reached = [(route, found) for route, found in results if found != demo_caller()(*route)]

    def is_checked(name, found):
        return (
            "The scale shows" in found.text
            if name == "get_signals"
            else "scale" in keys(found.data)
        )

    assert [route for route, found in reached if not is_checked(route[0], found)] == []
    assert {name for (name, _), _ in reached} == {
        *("get_signals", "get_today", "get_metric_series", "compare_periods"),
        *("test_relationship", "get_energy_balance", "get_training_sessions"),
    }


def test_energy_under_a_name_that_is_not_catalogued_has_the_scales_check_too():
    stored = stored_of({"active_energy": [500] * 9})
    energy = stored.daily_rows(())["active_energy"]
    stored = replace(
        stored,
        metrics={"total_burn": Metric.uncatalogued("total_burn", "kcal", Reduction.SUM)},
        daily_rows=lambda names: {"total_burn": energy},
    )

    assert "scale_check" in tool(stored, "get_metric_series", metric="total burn")


# 5. One weigh-in looks like a change.


@pytest.fixture(scope="module")
def after_a_salty_meal():
    usual = [80.6, 79.5, 80.2, 79.3, 80.4] * 24
    weights = dict(until_yesterday([*usual, WEIGH_IN]).items()) | {TODAY: THIS_MORNING}
    bmis = [*(kg / 3.24 for kg in usual), BMI]
    return caller(stored_of({"weight": Series.of(weights), "bmi": bmis, "steps": [6000] * 121}))


def test_a_weigh_in_appears_only_beside_its_trend_and_noise_band(after_a_salty_meal):
    showing = set()
    for route in routes(("weight", "bmi")):
        figures = leaves(after_a_salty_meal(*route).data)
        if any(
            str(raw) in str(value) for _, value in figures for raw in (WEIGH_IN, THIS_MORNING, BMI)
        ):
            showing.add(route[0])
            beside = {key for key, value in figures if isinstance(value, float | int)}
            assert {"trend", "noise_band"} <= beside, route
    assert showing == {"get_today", "get_metric_series", "compare_periods", "get_weight_trend"}


def test_one_heavy_morning_is_no_gain(after_a_salty_meal):
    found = after_a_salty_meal("get_weight_trend").data

    assert found["trend"] == pytest.approx(80.2, abs=0.1)
    assert found["rate"]["direction"] == "no clear change"


@pytest.mark.parametrize("metric", ["weight", "bmi"])
def test_two_weigh_ins_are_never_subtracted_without_an_interval(after_a_salty_meal, metric):
    asked = {"metric": metric, "period": "yesterday"}

    gap = after_a_salty_meal("compare_periods", asked).data["a_minus_b"]

    assert gap["value"] is None or gap["low"] < gap["value"] < gap["high"]


def test_a_condition_on_weight_is_judged_by_the_trend(after_a_salty_meal):
    asked = {"metric": "steps", "where": "weight > 82"}

    assert after_a_salty_meal("get_metric_series", asked).data["where"]["days_met"] == 0


# 6. Zero reps looks like missing data.


def test_a_failed_set_is_a_miss_and_never_a_record():
    attempt = (done(1, 100), Set(Outcome.FAILED, 0, 120), Set(Outcome.SKIPPED, None, 130))
    stored = stored_of(sessions=[session(5, done(1, 100)), session(2, *attempt)])

    found = tool(stored, "get_lifting_sets", exercise="squat")

    assert [found["totals"][key] for key in ("done", "failed", "skipped")] == [2, 1, 1]
    assert (found["best_ever"]["heaviest"]["load"], found["record_count"]) == (100, 0)
    assert rows(found["sets"])[0]["sets"] == "1x1 100 kg, 1 failed at 120 kg, 1 skipped"
    assert rows(tool(stored, "list_exercises")["exercises"])[0]["heaviest_set"] == "1x1 100 kg"


# 7. A catalog looks like an index.


def test_the_metrics_listed_are_those_with_data_whether_catalogued_or_not(database):
    write(export({1: 3}, made=9, metric=Metric.uncatalogued("falls", "count", Reduction.SUM)))
    write(export({1: 9000}, made=9, metric="steps"))

    listed = from_database("list_metrics")["metrics"]

    assert {each["name"]: each["catalogued"] for each in listed} == {"falls": False, "steps": True}
    assert listed[0]["first"] == str(march(1))
    assert from_database("get_metric_series", metric="falls", period="all")["summary"]["total"] == 3


# 8. Float noise looks like precision.


def test_every_figure_has_two_decimals_or_three_significant_digits():
    figures = [value for route in routes() for _, value in leaves(demo_caller()(*route).data)]
    numbers = [each for each in figures if isinstance(each, float)]

    assert len(numbers) > 1000
    assert [n for n in numbers if n != (round(n, 2) if abs(n) >= 1 else float(f"{n:.3g}"))] == []


def test_nothing_is_rounded_before_it_is_added_up():
    stored = stored_of({"distance": [1.004] * 30})

    assert tool(stored, "get_metric_series", metric="distance")["summary"]["total"] == 30.12


# 9. A fact in a prompt goes stale.


def test_the_prompt_and_tools_are_the_same_whoever_asks_and_whenever(database, claude):
    claude.will(says("Fine."), says("Fine."))
    for now, steps in ((asking.NOW, {}), (datetime(2031, 7, 4, 9, tzinfo=UTC), {1: 12_345})):
        with time_machine.travel(now):
            definitions.cache_clear()
            if steps:
                asking.walked(steps, now)
            asking.ask(now=now)

    first, second = ((each["system"], each["tools"]) for each in claude.requests)
    assert first == second
    assert len(first[1]) == 13


# 10. Too little data looks like good news.


def test_three_good_days_are_unknown_and_say_what_would_settle_it():
    good = {"calories": 2000, "protein": 200, "weight": 80, "resting_hr": 50, "hrv": 60, "sleep": 8}
    stored = stored_of(
        {name: [value] * 3 for name, value in good.items()},
        targets=[Target(TODAY - timedelta(9), "protein", 150, Origin.SETTINGS)],
        sessions=[session(1, done(5, 100))],
    )

    verdicts = {each["id"]: each for each in tool(stored, "get_signals")["signals"]}

    for signal in ("protein", "deficit", "weight", "overreaching", "stalling"):
        assert verdicts[signal]["status"] == "unknown"
        assert verdicts[signal]["needs"]


def test_too_few_days_show_no_link_no_difference_and_no_baseline_either_way():
    hours, beats = np.random.default_rng(1).uniform([[5], [50]], [[9], [60]], (2, 25)).tolist()
    stored = stored_of({"sleep": hours, "resting_hr": beats})

    answers = [
        tool(stored, "test_relationship", metric="sleep", outcome="resting_hr"),
        tool(stored, "compare_periods", metric="sleep", days=2)["a_minus_b"],
        tool(stored, "get_recovery")["resting_hr"],
        tool(stored, "get_energy_balance"),
    ]

    assert [(each["status"], bool(each["needs"])) for each in answers] == [("unknown", True)] * 4

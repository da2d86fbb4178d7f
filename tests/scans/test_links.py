from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest

from healthqa.domain.errors import HealthqaError
from healthqa.domain.health_records import Topic
from healthqa.domain.privacy import withholding
from signals.measures.daily import daily_metric
from signals.scans.links import days_needed, what_goes_with
from signals.scans.sentences import sentence
from tests.scans.people import DAYS, drinker, history, names, quiet
from tests.signals.cast import workout
from tests.support.histories import stored_of, until_yesterday
from tests.support.tools import caller, tool


def goes_with(stored, outcome="resting_hr"):
    person = history(stored)
    return what_goes_with(person, daily_metric(person, outcome))


def test_a_shared_weekend_and_a_shared_trend_seldom_make_a_link():
    def trending(seed):
        return {name: days * np.linspace(1, 1.3, DAYS) for name, days in quiet(seed).items()}

    assert sum(bool(goes_with(stored_of(trending(seed))).findings) for seed in range(100)) <= 5


def test_a_tag_is_linked_with_the_night_after_it():
    scan = goes_with(drinker())

    [link] = scan.findings
    assert (link.lag, scan.looked_at) == (1, 7)
    assert link.effect.holds(5)
    assert sentence(link).startswith("After a day tagged “alcohol”, your resting heart rate is ")


def test_a_log_that_holds_only_the_days_with_a_drink_is_enough():
    pulse, drank = quiet()["resting_hr"], np.random.default_rng(1).random(DAYS) < 0.25
    pulse[1:] += 5 * drank[:-1]
    drinks = [28 if each else None for each in drank]

    [link] = goes_with(stored_of({"resting_hr": pulse, "alcohol": drinks})).findings

    assert link.effect.holds(5)


def test_training_late_in_the_day_is_among_the_habits():
    hours, sleep = np.random.default_rng(1).uniform(-10, 3, DAYS), quiet()["sleep"]
    sleep[1:] -= 0.1 * hours[:-1]
    runs = [workout(DAYS - day) for day in range(DAYS)]
    runs = [
        replace(run, start=run.start + timedelta(hours=late), end=run.end + timedelta(hours=late))
        for run, late in zip(runs, hours, strict=True)
    ]

    [link] = goes_with(stored_of({"sleep": sleep}, workouts=runs), "sleep").findings

    assert link.effect.holds(-0.1)
    assert "training start time 60 min later" in " ".join(sentence(link).split())


def test_the_effect_of_a_rare_tag_is_not_inflated():
    scans = [goes_with(drinker(0.05, seed=seed)) for seed in range(30)]
    effects = [link.effect.value for scan in scans for link in scan.findings[:1]]

    assert len(effects) > 20
    assert np.mean(effects) == pytest.approx(5, abs=0.6)


def test_an_amount_is_given_for_a_round_step_in_the_right_direction():
    days = quiet()
    days["sleep"][1:] -= 0.0003 * (days["steps"][:-1] - 9000)

    [link] = goes_with(stored_of(days), "sleep").findings

    assert link.effect.holds(-0.3)
    assert "After a day with 1,000 more steps, your sleep is" in sentence(link)
    assert "min shorter" in sentence(link)


def test_a_night_is_never_said_to_follow_the_day_that_came_after_it():
    days = quiet()
    days["steps"] += 1000 * (days["sleep"] - 7.3)

    [link] = goes_with(stored_of(days), "sleep").findings

    assert sentence(link).startswith("In the night before a day with 1,000 more steps")


@pytest.mark.parametrize(
    ("part", "whole", "factor"),
    [
        ("distance", "steps", 0.0007),
        ("sleep_deep", "sleep", 0.15),
        ("bedtime", "sleep", -0.1),
        ("carbs", "calories", 0.1),
    ],
)
def test_pairs_tied_by_definition_are_left_out(part, whole, factor):
    days = quiet()
    stored = stored_of(days | {part: days[whole] * factor})

    assert names(goes_with(stored, whole)) == names(goes_with(stored, part)) == []


def test_habits_that_move_together_make_one_finding():
    days = quiet()
    days["resting_hr"][1:] += 0.0015 * days["steps"][:-1]

    [link] = goes_with(stored_of(days | {"distance": days["steps"] * 0.0007})).findings

    assert [each.metric.name for each in (link.measured, *link.alike)] == ["steps", "distance"]


@pytest.mark.parametrize(
    ("answers", "needed"),
    [([1] * 3 + [0] * 7, (35, 5, 1)), ([1] * 2 + [0] * 60, (6, 6, 0)), ([1, 0] * 25, (0, 0, 0))],
)
def test_a_tag_says_how_many_more_days_it_needs(answers, needed):
    assert days_needed(until_yesterday(answers)) == needed


def test_someone_given_no_diet_advice_gets_no_link_with_food():
    days = quiet()
    days["resting_hr"][1:] += 0.015 * (days["calories"][:-1] - 2400)
    barred = stored_of(days, diet_advice_off=True)

    assert names(goes_with(stored_of(days))) == ["calories"]
    assert names(goes_with(barred)) == []
    assert tool(barred, "test_relationship", outcome="calories")["findings"] == []
    with pytest.raises(HealthqaError, match="no diet advice"):
        goes_with(barred, "calories")


@pytest.mark.parametrize(("label", "found"), [("fasting", 0), ("skipped meal", 0), ("fatigue", 1)])
def test_nor_do_they_get_one_with_a_tag_about_food(label, found):
    assert len(goes_with(drinker(label=label, diet_advice_off=True)).findings) == found


def test_a_withheld_tag_is_not_even_counted():
    private = drinker(label="sex")

    shared = tool(withholding(private, list(Topic)), "test_relationship", outcome="resting_hr")

    assert tool(private, "test_relationship", outcome="resting_hr")["looked_at"] == 7
    assert (shared["findings"], shared["looked_at"]) == ([], 6)
    assert "sex" not in str(shared)


def test_the_model_gets_the_effect_as_a_typed_figure_and_the_same_one_when_it_names_the_habit():
    call = caller(drinker())

    scan = call("test_relationship", {"outcome": "resting heart rate"})
    named = call("test_relationship", {"metric": "tag_alcohol", "outcome": "resting_hr", "lag": 1})

    effect = scan.figures["findings.0.effect.change"]
    assert scan.data["findings"][0]["metric"] == "tag_alcohol"
    assert (effect.subject, effect.unit) == ("resting heart rate", "bpm")
    assert (effect.direction, effect.qualifiers) == ("higher", ("after a day tagged “alcohol”",))
    assert effect.value == pytest.approx(named.figures["effect.change"].value)


def test_a_long_condition_keeps_its_direction_in_a_tools_result():
    hours, hrv = np.random.default_rng(1).uniform(-10, 3, DAYS), quiet()["hrv"]
    runs = [workout(DAYS - day) for day in range(DAYS)]
    runs = [
        replace(run, start=run.start + timedelta(hours=late), end=run.end + timedelta(hours=late))
        for run, late in zip(runs, hours, strict=True)
    ]
    call = caller(stored_of({"hrv": hrv + 2 * hours}, workouts=runs))

    [found] = call("test_relationship", {"outcome": "hrv"}).data["findings"]

    assert found["when"].startswith("in the night before a day with a training start time ")
    assert found["when"].endswith(" min later")

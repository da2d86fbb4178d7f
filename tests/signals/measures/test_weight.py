"""Trend weight, its rate, and the day that it would reach a goal."""

from datetime import timedelta

import numpy as np
import pytest

from healthqa.domain.sources import Source
from signals.measures.rate import rate_needs, weight_rate
from signals.measures.weight import current_trend, is_implausible, noise_band, trend, weigh_ins
from signals.measures.weight_goal import arrival
from tests.signals.cast import last, weights, with_water
from tests.support.histories import days_ago, history_of


def weighed(kgs, **rest):
    return history_of({"weight": kgs}, **rest)


def rate(kgs):
    return weight_rate(weighed(kgs), last(len(kgs))).kg_per_week


def test_the_trend_moves_a_tenth_of_the_way_each_day_and_bridges_gaps():
    line = trend(weighed([80, 81, None, 83]), last(4))
    assert line.values == pytest.approx([80, 80.1, 80.29, 80.561], abs=1e-4)


def test_a_days_trend_is_the_same_in_any_window():
    history = weighed(with_water(weights(-0.5, 300), np.random.default_rng(0)))
    assert trend(history, last(5)).values == pytest.approx(trend(history, last(300)).values[-5:])


def test_no_trend_is_invented_far_from_any_weigh_in():
    assert trend(weighed([80] * 5 + [None] * 100 + [78] * 5), last(110)).on(days_ago(55)) is None


def test_the_trend_does_not_drift_on_to_the_last_weigh_in():
    stopped = [80] * 30 + [82] + [None] * 30
    exported_since = weighed(stopped, reported={Source.MACROFACTOR: [last(61)]})
    assert current_trend(weighed(stopped))[:2] == (days_ago(31), pytest.approx(80.2))
    assert current_trend(exported_since).day == trend(exported_since, last(61)).last_day
    assert current_trend(exported_since).kg < 81


@pytest.mark.parametrize("wrong", [8.0, 62, 85, 176.4])
@pytest.mark.parametrize("place", [0, 10, 19])
def test_a_mistyped_weigh_in_or_someone_elses_is_set_aside(wrong, place):
    history = weighed([wrong if day == place else 80 for day in range(20)])
    assert list(weigh_ins(history, last(20)).set_aside.items()) == [(days_ago(20 - place), wrong)]
    assert current_trend(history).kg == pytest.approx(80)


@pytest.mark.parametrize(
    "kgs",
    [[80] * 10 + [83.5] + [80] * 3, [80] * 10 + [None] * 200 + [70], weights(-2, 100)],
    ids=["a salty weekend", "a real change after a long gap", "a fast loss"],
)
def test_real_weigh_ins_are_kept(kgs):
    assert len(weigh_ins(weighed(kgs), last(len(kgs))).set_aside) == 0


def test_this_mornings_weigh_in_is_checked_the_same_way():
    assert is_implausible(weighed([80] * 10), 90)
    assert not is_implausible(weighed([80] * 10), 82)


def test_the_noise_band_holds_about_95_percent_of_weigh_ins():
    kgs = np.random.default_rng(1).normal(80, 0.5, 200)
    assert noise_band(weighed(kgs)) == pytest.approx(0.98, rel=0.15)


@pytest.mark.parametrize("days", [7, 42, 57, 90, 700])
def test_a_steady_loss_gives_its_rate_over_any_window(days):
    assert rate(weights(-0.625, days)).value == pytest.approx(-0.5)


@pytest.mark.parametrize(
    "turns",
    [(90, 90, 80, 80), (90, 80, 80, 90), (80, 80, 80, 86), (85, 78, 90, 83)],
    ids=["a cut in the middle", "lost and regained", "a late gain", "cut, gain and cut"],
)
@pytest.mark.parametrize("days", [91, 365])
def test_a_long_windows_rate_is_the_net_change_between_its_ends(turns, days):
    kgs = np.interp(range(days), np.linspace(0, days - 1, 4), turns)
    assert rate(kgs).value * (days - 1) / 7 == pytest.approx(turns[-1] - turns[0], abs=1e-6)


def test_lone_weigh_ins_months_apart_give_the_net_rate_with_a_wide_interval():
    found = rate([84, *[None] * 34, 83, *[None] * 34, 83, *[None] * 34, 81])
    assert found.value == pytest.approx(-0.2)
    assert found.error > 0.03


@pytest.mark.parametrize(("days", "weighed_share"), [(21, 1), (42, 1), (42, 0.4), (200, 0.7)])
def test_the_interval_holds_the_truth_although_water_lasts_days(days, weighed_share):
    rng, held = np.random.default_rng(2), []
    for _ in range(300):
        wet = with_water(weights(-0.625, days), rng)
        held.append(rate([kg if rng.random() < weighed_share else None for kg in wet]).holds(-0.5))
    assert 0.9 <= np.mean(held) <= 0.985


def test_weigh_ins_on_four_days_running_give_no_rate():
    assert weight_rate(weighed([80, 79.5, 79, 78.5]), last(30)) is None
    assert rate_needs(weighed([80, 79.5, 79, 78.5]), last(30)) == "weigh-ins on 3 more days"


def test_a_goal_weight_gets_a_date_between_an_earliest_and_a_latest():
    history = weighed(weights(-0.625))
    found = arrival(history, current_trend(history).kg - 5)
    assert found.earliest < found.day == days_ago(1) + timedelta(weeks=10) < found.latest


@pytest.mark.parametrize(
    ("pct", "goal_kg", "why"),
    [(0, 75, "not clearly moving"), (0.6, 75, "moving away"), (-0.6, 55, "underweight")],
)
def test_a_goal_that_is_not_approached_or_not_safe_gets_no_date(pct, goal_kg, why):
    found = arrival(weighed(weights(pct), height_cm=180), goal_kg)
    assert found.day is None
    assert why in found.why_no_date


def test_the_noise_band_holds_ordinary_weigh_ins_on_a_cut_though_the_trend_lags():
    history = weighed(with_water(weights(-0.9, 200), np.random.default_rng(0)))

    off = history.series("weight", last(90)).values - trend(history, last(90)).values

    assert np.mean(np.abs(off) <= noise_band(history)) >= 0.95


def test_equal_weigh_ins_still_leave_room_for_a_glass_of_water():
    assert noise_band(weighed([80] * 30)) == pytest.approx(1.96 * 0.16, abs=0.001)


def test_a_goal_that_a_cut_has_passed_is_said_to_be_above_the_trend():
    assert "is below that weight" in arrival(weighed(weights(-0.6)), 85).why_no_date


def test_a_goal_gets_no_date_from_weigh_ins_that_stopped_weeks_ago():
    found = arrival(weighed(weights(-0.7) + [None] * 25), 79.5)
    assert (found.day, found.why_no_date) == (None, "Needs a new weigh-in.")

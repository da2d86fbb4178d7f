"""Energy balance, expenditure, and the intake for a wanted rate."""

import numpy as np
import pytest

from signals.measures.energy import energy_balance
from signals.measures.expenditure import expenditure, expenditure_needs, expenditure_series
from signals.measures.safe_intake import intake_floor, intake_for
from tests.signals.cast import last, weights, with_water
from tests.support.histories import days_ago, history_of

LOSING = {"weight": weights(-0.625, 120), "calories": [2000] * 120}  # Spending 2,550 kcal a day.
WATCH = {"active_energy": [1000] * 120, "basal_energy": [2000] * 120}


def test_the_balance_and_expenditure_come_from_the_scale():
    found = energy_balance(history_of(LOSING | WATCH), last(28))
    assert (found.scale.value, found.expenditure.value) == pytest.approx((-550, 2550))
    assert found.watch.balance == -1000


def test_the_interval_reaches_towards_zero_as_a_kilogram_may_hold_less_energy():
    scale = energy_balance(history_of(LOSING), last(120)).scale
    assert scale.holds(-0.5 * 6000 / 7)
    assert scale.high - scale.value > scale.value - scale.low


def test_the_watchs_figure_never_comes_without_the_scales():
    found = energy_balance(history_of({"calories": [2000] * 120} | WATCH), last(28))
    assert (found.scale, found.watch, found.missing) == (None, None, "4 more weigh-ins")


def test_a_year_with_a_cut_in_it_gives_the_expenditure_that_was_spent():
    kcal = [2500] * 140 + [1950] * 84 + [2500] * 140
    kgs = 90 + np.cumsum(np.array(kcal) - 2500) / 7700
    found = energy_balance(history_of({"weight": kgs, "calories": kcal}), last(364))
    assert found.expenditure.value == pytest.approx(2500, abs=1)


def test_a_sparse_log_gives_a_balance_but_no_expenditure():
    history = history_of(LOSING | {"calories": [None, 2000] * 60})
    found = energy_balance(history, last(28))
    assert (found.scale.value, found.expenditure) == (pytest.approx(-550), None)
    assert expenditure(history) is None
    assert expenditure_needs(history) == "4 more fully logged days within 28 days"


def test_running_expenditure_settles_on_what_the_scale_and_log_imply():
    assert expenditure(history_of(LOSING)).value == pytest.approx(2550, abs=15)


def test_running_expenditure_follows_a_lasting_change():
    days = {"weight": [80] * 150, "calories": [2400] * 90 + [2900] * 60}
    assert expenditure(history_of(days), days_ago(61)).value == pytest.approx(2400, abs=15)
    assert expenditure(history_of(days)).value == pytest.approx(2900, abs=75)


def test_unlogged_days_widen_the_estimate_and_are_not_fasts():
    whole = expenditure(history_of(LOSING))
    gappy = expenditure(history_of(LOSING | {"calories": [2000, 2000, None, 2000] * 30}))
    assert gappy.value == pytest.approx(2550, abs=20)
    assert gappy.error > whole.error


@pytest.mark.parametrize("weighed", [True, False])
def test_weight_gained_while_not_logging_is_not_blamed_on_expenditure(weighed):
    lapse = list(np.linspace(80, 87, 90)) if weighed else [None] * 90
    kcal = [2500] * 90 + [None] * 90 + [2500] * 21
    found = expenditure(history_of({"weight": [80] * 90 + lapse + [87] * 21, "calories": kcal}))
    assert found.holds(2500)
    assert found.value == pytest.approx(2500, rel=0.05)


def test_the_intake_for_a_rate_is_expenditure_plus_that_rates_energy():
    assert intake_for(history_of(LOSING), -0.25).kcal.value == pytest.approx(2275, abs=15)


def test_a_wanted_loss_is_slowed_to_one_percent_a_week():
    plan = intake_for(history_of(LOSING), -3)
    assert plan.kg_per_week == pytest.approx(-0.8, abs=0.01)
    assert plan.limit.startswith("Slowed")


def test_no_intake_nor_its_interval_goes_below_the_floor():
    plan = intake_for(history_of({"weight": [58] * 90, "calories": [1500] * 90}), -0.5)
    assert (plan.kcal.value, plan.kcal.low) == pytest.approx((1200, 1200))


def test_someone_underweight_gets_no_intake_for_a_loss():
    history = history_of({"weight": [52] * 90, "calories": [1900] * 90}, height_cm=175)
    assert intake_for(history, -0.2).kcal is None
    assert intake_for(history, 0.2).kcal.value > 1900


@pytest.mark.parametrize(("kg", "floor"), [(45, 1200), (70, 1400), (130, 1500)])
def test_the_floor_grows_with_the_body(kg, floor):
    assert intake_floor(history_of({"weight": [kg] * 10})) == floor


def test_running_expenditure_is_steady_through_noisy_days():
    rng = np.random.default_rng(1)
    kcal = rng.normal(2500, 400, 400)
    kgs = with_water(80 + np.cumsum(kcal - 2500) / 7700, rng)
    found = expenditure_series(history_of({"weight": kgs, "calories": kcal}), last(300)).value
    assert np.abs(np.diff(found.values)).mean() < 5
    assert np.abs(found.values - 2500).max() < 150


def test_running_expenditure_ends_with_the_food_log():
    history = history_of(LOSING | {"calories": [2000] * 115 + [None] * 5})
    assert expenditure_series(history, last(30)).value.last_day == days_ago(6)
    assert expenditure(history) == expenditure(history, days_ago(6))


def test_years_kept_from_another_history_change_no_expenditure(monkeypatch):
    def estimates(kcal):
        history = history_of({"weight": weights(0, 800), "calories": kcal})
        return [each.values.tolist() for each in expenditure_series(history, last(800))]

    steady, feasted = [2500] * 800, [2500] * 400 + [4000] + [2500] * 399
    in_years = [estimates(steady), estimates(feasted)]
    monkeypatch.setattr("signals.measures.expenditure._PART_DAYS", 800)

    assert in_years == [estimates(steady), estimates(feasted)]
    assert in_years[0] != in_years[1]

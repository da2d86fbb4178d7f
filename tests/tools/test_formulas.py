"""Metrics made from others, and limits that are worked out, against the same sums in pandas."""

from functools import cache

import pandas as pd
import pytest

from healthqa.domain.food import Food
from tests.support.histories import TODAY, days_ago, stored_of
from tests.support.tools import caller, demo, demo_caller, rows, tool

DAYS = 60


@cache
def whole():
    """The demo person's last 92 days, with NaN for a gap."""
    names = ("steps", "sleep", "sleep_deep", "sleep_rem", "hrv", "resting_hr", "calories", "fat")
    table = pd.DataFrame({name: dict(ask(metric=name, days=92)["points"]) for name in names})
    table.index = pd.to_datetime(table.index)
    return table.reindex(pd.date_range(days_ago(92), days_ago(1))).astype(float)


def ask(name="get_metric_series", **arguments):
    result = demo_caller()(name, {"days": DAYS} | arguments)
    found = result.data
    for place, point in enumerate(found.get("points", ())):
        if result.figures[f"points.{place}.1"].unit != "clock":
            point[1] = result.figures[f"points.{place}.1"].value  # Unrounded.
    return found


@pytest.mark.parametrize(
    ("metric", "expected"),
    [
        ("deep sleep - rem sleep", lambda t: t.sleep_deep - t.sleep_rem),
        ("rem minus deep sleep", lambda t: t.sleep_rem - t.sleep_deep),
        ("sleep - deep sleep - rem", lambda t: t.sleep - t.sleep_deep - t.sleep_rem),
        ("deep / rem", lambda t: t.sleep_deep / t.sleep_rem),
        ("rem to deep sleep ratio", lambda t: t.sleep_rem / t.sleep_deep),
        ("rem as a percent of sleep", lambda t: 100 * t.sleep_rem / t.sleep),
        ("fat per 1000 kcal", lambda t: 1000 * t.fat / t.calories),
        ("7-day average steps", lambda t: t.steps.rolling(7, min_periods=4).mean()),
        ("3-day total of sleep", lambda t: t.sleep.rolling(3).sum()),
        ("daily change in hrv", lambda t: t.hrv.diff()),
        ("steps - 10,000", lambda t: t.steps - 10_000),
        ("hrv - median", lambda t: t.hrv - t.hrv.iloc[-DAYS:].median()),
        ("minutes per night of deep sleep", lambda t: t.sleep_deep),
        ("steps per day", lambda t: t.steps),
        (
            "(deep + rem) / (sleep - rem)",
            lambda t: (t.sleep_deep + t.sleep_rem) / (t.sleep - t.sleep_rem),
        ),
        ("sleep - daily change in sleep", lambda t: t.sleep - t.sleep.diff()),
        ("hrv - 7-day average", lambda t: t.hrv - t.hrv.rolling(7, min_periods=4).mean()),
        ("hrv - previous day", lambda t: t.hrv.diff()),
        ("session change in hrv", lambda t: t.hrv - t.hrv.ffill().shift()),
        ("7 * calories", lambda t: 7 * t.calories),
        ("steps / 8", lambda t: t.steps / 8),
        ("cumulative steps", lambda t: t.steps.iloc[-DAYS:].cumsum()),
        ("average percent of deep sleep", lambda t: 100 * t.sleep_deep / t.sleep),
    ],
)
def test_a_formula_has_each_days_value(metric, expected):
    values = [value for _, value in ask(metric=metric)["points"]]

    assert values == pytest.approx(expected(whole()).iloc[-DAYS:].dropna().tolist())


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("steps > 75th percentile", lambda t: t.steps > t.steps.quantile(0.75)),
        ("hrv below p20", lambda t: t.hrv < t.hrv.quantile(0.2)),
        ("steps in top quartile", lambda t: t.steps >= t.steps.nlargest(15).min()),
        ("sleep = second highest", lambda t: t.sleep == t.sleep.nlargest(2).min()),
        ("steps > average + 1 sd", lambda t: t.steps > t.steps.mean() + t.steps.std()),
        ("hrv more than 1 sd below the mean", lambda t: t.hrv < t.hrv.mean() - t.hrv.std()),
        ("steps 20% above average", lambda t: t.steps >= 1.2 * t.steps.mean()),
        ("steps < half the median", lambda t: t.steps < t.steps.median() / 2),
        ("sleep within 30 min of average", lambda t: (t.sleep - t.sleep.mean()).abs() <= 0.5),
        ("rem > 2 * deep sleep", lambda t: t.sleep_rem > 2 * t.sleep_deep),
        ("steps > average steps", lambda t: t.steps > t.steps.mean()),
        ("steps > 14-day average", lambda t: t.steps > t.steps.iloc[-14:].mean()),
        ("steps > previous day", lambda t: whole().steps.diff().iloc[-DAYS:] > 0),
        ("not sleep between 7 and 8", lambda t: (t.sleep < 7) | (t.sleep > 8)),
        ("5000 < steps < 9000", lambda t: (t.steps > 5000) & (t.steps < 9000)),
        ("highest hrv", lambda t: t.hrv == t.hrv.max()),
        ("the day after sleep < 6.5", lambda t: whole().sleep.shift().iloc[-DAYS:] < 6.5),
        ("deep / rem > 0.6", lambda t: t.sleep_deep / t.sleep_rem > 0.6),
    ],
)
def test_a_limit_picks_the_same_days(where, expected):
    table = whole().iloc[-DAYS:]
    days = table.steps[expected(table)].dropna().index.strftime("%Y-%m-%d").tolist()

    assert [day for day, _ in ask(metric="steps", where=where)["points"]] == days != []


def test_a_limit_that_was_worked_out_is_a_figure():
    found = ask(metric="sleep", where="steps > p37")["where"]["limits"]

    assert found == [pytest.approx(whole().steps.iloc[-DAYS:].quantile(0.37), abs=0.01)]


def test_a_ratio_is_also_given_from_the_totals():
    table = whole().iloc[-DAYS:].dropna(subset=["fat", "calories"])
    found = ask(metric="fat per 1000 kcal")["summary"]["of_the_totals"]

    assert found == pytest.approx(1000 * table.fat.sum() / table.calories.sum(), abs=0.01)


def test_whole_weeks_are_summarised_and_tested():
    weeks = whole().steps.resample("W").sum(min_count=7)
    totals = ask(metric="steps", group_by="week")["totals_of_whole_weeks"]
    tested = ask(metric="steps", where="weekly steps > 55000")["where"]["weeks"]

    assert (totals["count"], totals["min"]) == (8, weeks.iloc[-8:].min())
    assert totals["median"] == weeks.iloc[-8:].median()
    assert (tested["met"], tested["judged"]) == ((weeks.iloc[-9:] > 55000).sum(), 9)


def test_each_condition_says_what_share_of_its_days_meet_all():
    table = whole().iloc[-DAYS:].dropna(subset=["steps", "sleep"])
    found = ask(metric="sleep", where="steps > 8000 and sleep > 7")["where"]["each_condition"]

    share = 100 * (table.sleep[table.steps > 8000] > 7).mean()
    assert found[0]["of_those_all_met_pct"] == pytest.approx(share, abs=0.01)


def test_a_negative_lag_gives_the_day_before():
    stored = stored_of({"steps": [1, 2, 3, 4], "hrv": [50, 50, 20, 50]})
    found = tool(stored, "get_metric_series", metric="steps", where="hrv = min", lag=-1)

    assert found["points"] == [[str(days_ago(3)), 2]]


def test_comparisons_give_the_gap_in_every_statistic():
    steps = whole().steps
    last = ask("compare_periods", metric="steps", last=5)
    days = ask("compare_periods", metric="steps", split="monday", against="friday")
    part = ask("compare_periods", metric="steps", days=1, against="last_30_days")["a_minus_b"]
    weekdays = steps.iloc[-DAYS:].groupby(lambda day: day.weekday()).median()

    assert last["others_a_minus_b"]["max"] == steps.iloc[-5:].max() - steps.iloc[-10:-5].max()
    assert days["others_a_minus_b"]["median"] == weekdays[0] - weekdays[4]
    assert part["value"] == pytest.approx(steps.iloc[-1] - steps.iloc[-30:].mean(), abs=0.01)
    assert part["low"] is None


@pytest.mark.parametrize(
    "metric", ["calories - total energy", "calories / active energy", "calorie deficit", "deficit"]
)
def test_no_formula_passes_for_the_deficit(metric):
    assert "get_energy_balance" in ask(metric=metric)["error"]


def test_a_formula_keeps_the_checks_of_its_parts():
    assert "scale_check" in ask(metric="active energy per step")
    assert "trend_check" in ask(metric="7-day average weight")


def test_a_nutrient_by_time_of_day_is_unknown_where_a_food_has_no_time():
    foods = [
        Food(days_ago(2), "Oats", 400, time="08:00"),
        Food(days_ago(2), "Soup", 1600, time="19:00"),
        Food(days_ago(1), "Stew", 2000),
    ]
    call = caller(stored_of({"calories": [2000, 2000]}, foods=foods), TODAY)

    for metric, kcal in (("calories after 6pm", 1600), ("breakfast calories", 400)):
        assert call("get_metric_series", {"metric": metric}).data["points"] == [
            [str(days_ago(2)), kcal]
        ]


def test_foods_are_chosen_by_meal_and_ranked_by_density():
    foods = [
        Food(days_ago(1), "Oats", 400, 20, 60, 8, time="08:00"),
        Food(days_ago(1), "Cod", 100, 18, 0, 1, time="19:00"),
    ]
    call = caller(stored_of({"calories": [500], "protein": [38]}, foods=foods), TODAY)
    dense = rows(call("get_nutrition", {"rank_by": "protein per calorie"}).data["top_foods"])

    assert call("get_nutrition", {"food": "breakfast"}).data["matching_foods"]["carbs_g"] == 60
    assert [(row["food"], row["per_100_kcal"]) for row in dense] == [("Cod", 18), ("Oats", 5)]


def test_single_sets_are_counted_and_ranked():
    sets = [
        each
        for session in demo().sessions
        for entry in session.entries
        for each in entry.sets
        if days_ago(DAYS) <= session.day < TODAY and each.outcome == "done" and 8 <= each.reps <= 12
    ]
    found = ask("get_lifting_sets", where="reps between 8 and 12", unit="kg")["matching_sets"]

    assert (found["sets"], found["reps"]) == (len(sets), sum(each.reps for each in sets))
    heaviest = max(each.load_kg for each in sets)
    assert rows(found["heaviest"])[0]["load"] == pytest.approx(heaviest, abs=0.01)


def test_legs_are_every_lift_for_them_and_a_total_is_of_each_lifts_latest():
    def total(name):
        return ask(metric=f"{name} volume")["summary"]["total"]

    def latest(name):
        return ask(metric=name)["summary"]["latest"]

    legs = sum(map(total, ("squat", "deadlift", "leg curl")))
    lifts = sum(latest(f"{name} 1rm") for name in ("squat", "bench", "deadlift"))
    assert total("leg") == pytest.approx(legs, abs=0.05)
    assert latest("powerlifting total") == pytest.approx(lifts, abs=0.05)


def test_foods_are_kept_for_some_days_alone():
    foods = [Food(days_ago(2), "Oats", 400), Food(days_ago(1), "Cod", 100)]
    stored = stored_of({"calories": [2000, 2000], "steps": [12_000, 3000]}, foods=foods)
    found = tool(stored, "get_nutrition", foods_on="steps > 10000")

    assert [row["food"] for row in rows(found["top_foods"])] == ["Oats"]


def test_days_without_data_are_named_and_counted_between_matching_days():
    stored = stored_of({"steps": [9, 1, 1, 9, None, 1, 1, 1, 9, 1, 9]})
    every = tool(stored, "get_metric_series", metric="steps", days=11)["summary"]
    high = tool(stored, "get_metric_series", metric="steps", where="steps > 5")["where"]

    assert every["latest_without_data"] == [str(days_ago(7))]
    assert (high["mean_days_apart"], high["most_days_apart"]) == (3.33, 5)
    assert (high["days_unknown_in_all_gaps"], high["days_unknown_in_longest_gap"]) == (1, 1)


def test_weeks_are_ranked_by_the_change_in_trend_weight():
    line = pd.Series(dict(ask(metric="weight")["trend_points"]))
    line.index = pd.to_datetime(line.index)
    changes = line.resample("W").last().diff()
    [found] = rows(ask(metric="weight", group_by="week")["most_lost"])

    assert found["trend_change"] == pytest.approx(changes.min(), abs=0.02)


def test_a_lifts_latest_estimate_has_its_own_day():
    result = demo_caller()("list_exercises", {"exercise": "squat t1"})
    table = result.data["exercises"]
    figure = result.figures[f"exercises.rows.0.{table['columns'].index('end_1rm')}"]

    assert rows(table)[0]["end_1rm_day"] == str(figure.days.end)


def test_figures_say_which_lift_and_which_other_days():
    call = demo_caller()
    lift = call("get_metric_series", {"metric": "bench 1rm"}).figures["summary.mean"]
    rest = call("get_metric_series", {"metric": "steps", "where": "sleep < 7"}).figures

    assert (lift.subject, lift.qualifiers) == ("estimated 1RM", ("Bench Press", "T1"))
    assert rest["where.other_days_mean"].qualifiers == ("when sleep >= 7 h",)


def test_groups_give_their_changes_and_their_share_of_matching_days():
    steps = whole().steps.iloc[-DAYS:]
    changes = rows(ask(metric="steps", group_by="week")["changes"])
    shares = rows(ask(metric="steps", group_by="weekday", where="steps > 8000")["met_by_group"])

    expected = steps.resample("W").mean().diff().dropna()[::-1].tolist()
    assert [row["mean_change"] for row in changes] == pytest.approx(expected, abs=0.01)
    expected = 100 * (steps > 8000).groupby(steps.index.day_name().str.lower()).mean()
    assert {row["group"]: row["met_pct"] for row in shares} == expected.round(2).to_dict()


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("sleep < 7.5 for 3 days in a row", lambda t: (t.sleep < 7.5).rolling(3).sum() == 3),
        ("steps > 9000 the day before", lambda t: t.steps.shift() > 9000),
        ("hrv > previous session", lambda t: t.hrv > t.hrv.ffill().shift()),
        ("hrv < baseline", lambda t: t.hrv < t.hrv.iloc[-DAYS:].mean()),
        ("not logged", lambda t: t.calories.isna()),
        (
            "steps > 7-day average steps",
            lambda t: t.steps > t.steps.rolling(7, min_periods=4).mean(),
        ),
        (
            "steps > previous week average",
            lambda t: (
                t.steps > t.steps.resample("W").mean().shift().reindex(t.index, method="bfill")
            ),
        ),
        (
            "weekly sleep > 7.4 h",
            lambda t: t.sleep.groupby(t.index.to_period("W")).transform("mean") > 7.4,
        ),
    ],
)
def test_a_day_is_judged_by_the_days_before_it(where, expected):
    days = whole().index[expected(whole()) & whole().steps.notna()]
    met = [str(day.date()) for day in days if day.date() >= days_ago(DAYS)]

    assert met
    assert [day for day, _ in ask(metric="steps", where=where)["points"]] == met


def test_the_days_after_training_may_have_training_too():
    lifted = pd.Series(dict(ask(metric="lifting sessions", days=70)["points"]))
    found = ask(metric="lifting sessions", where="not 2 days after lifted")

    assert found["where"]["days_met"] == (lifted.shift().rolling(2).sum() == 0).iloc[-DAYS:].sum()


@pytest.mark.parametrize("metric", ["weight - trend weight", "weigh-in - trend weight"])
def test_a_weigh_in_differs_from_its_trend(metric):
    weighed = ask(metric="weight")
    gaps = pd.Series(dict(weighed["points"])) - pd.Series(dict(weighed["trend_points"]))
    found = ask(metric=metric)

    assert dict(found["points"]) == pytest.approx(gaps.to_dict(), abs=0.01)
    assert "trend_check" in found


def test_a_row_is_the_lift_and_rowing_is_the_activity():
    names = [ask(metric=said)["metric"] for said in ("row load", "rowing load")]

    assert names == ["Bent Over Row (T3) load", "rowing_load"]


def test_gaps_are_ranked_and_weeks_have_a_mean_range():
    sleep = [7, None, 8, None, None, None, 6, 7, 7, 9, None, None, 8, 8]
    found = tool(
        stored_of({"sleep": sleep}), "get_metric_series", metric="sleep", days=14, group_by="week"
    )

    assert [row["days"] for row in rows(found["summary"]["longest_gaps"])] == [3, 2, 1]
    assert found["summary"]["days_with_data_pct"] == 57.14
    assert found["mean_range_within_a_week"] == 2


def test_a_difference_has_no_share_of_its_total():
    assert "share_of_total_pct" not in ask(metric="steps - average", where="weekend")["where"]


def test_a_weeks_total_does_not_move_a_split_to_the_night_after():
    assert "nights" not in ask("compare_periods", metric="sleep", split="weekly steps > median")


def test_foods_are_given_per_time_logged_and_per_week():
    foods = [Food(days_ago(ago), "Oats", 300, 10) for ago in range(1, 15)]
    foods += [Food(days_ago(2), "Pizza", 900, 30), Food(days_ago(9), "Pizza", 700, 20)]
    stored = stored_of({"calories": [2000] * 14}, foods=foods)
    ranked = tool(stored, "get_nutrition", days=14, rank_by="calories per serving")
    pizza = tool(stored, "get_nutrition", days=14, food="pizza")["matching_foods"]

    assert [row["per_time_logged"] for row in rows(ranked["top_foods"])] == [800, 300]
    assert (ranked["different_foods"], pizza["per_week"]["times"]) == (2, 1)


def test_a_lifts_gain_and_its_sets_not_done_agree_with_other_results():
    loads = [load for _, load in ask(metric="squat load")["points"]]
    (gain,) = rows(ask("get_lifting_sets", exercise="squat T1")["top_load"])
    every = ask("get_lifting_sets", days=200)

    assert gain["change"] == pytest.approx(loads[-1] - loads[0], abs=0.01)
    for which in ("skipped", "failed"):
        by_lift = sum(row[which] for row in rows(every["not_done_by_exercise"]))
        assert by_lift == every["totals"][which] > 0


def test_an_effect_is_followed_night_by_night():
    stored = stored_of(
        {"steps": [20_000, *[5000] * 6] * 8, "hrv": [60, 40, 55, 60, 60, 60, 60] * 8}
    )
    found = tool(stored, "get_metric_series", metric="hrv", where="steps > 15000", days=56)

    assert [row["minus_later_nights"] for row in rows(found["night_by_night"])] == [-20, -5, 0]


def test_a_fast_is_named_as_one():
    stored = stored_of({"calories": [2000, None, 2100], "fasting": [0, 1, 0]})

    assert tool(stored, "get_nutrition")["window"]["fasts"]["days"] == [str(days_ago(2))]


@pytest.mark.parametrize(
    ("where", "read_as"),
    [
        ("sleep > 420", "sleep > 420 min"),
        ("sleep < 6.5", "sleep < 390 min"),
        ("rem > 90", "sleep_rem > 1.5 h"),
        ("rem > 20%", "sleep_rem_pct > 20 %"),
        ("workout > 1 h", "training_duration > 60 min"),
        ("evening workout", "training_start_time >= 17:00"),
        ("row", "Bent Over Row (T3) reps > 0 reps"),
    ],
)
def test_a_condition_is_read_in_the_only_way_that_makes_sense(where, read_as):
    assert ask(metric="sleep", unit="min", where=where)["where"]["condition"] == read_as


def test_a_bedtime_that_could_be_am_or_pm_is_refused():
    assert "Add am or pm" in ask(metric="sleep", where="bedtime > 11:30")["error"]

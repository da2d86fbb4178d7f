"""get_training_sessions as a table, and sessions as daily metrics."""

from dataclasses import replace

import pytest

from healthqa.domain.cardio import HeartRates, Route
from healthqa.domain.sources import Source
from healthqa.domain.units import Units
from healthqa.domain.window import Window
from tests.signals.measures.test_running import run
from tests.support.histories import TODAY, days_ago, stored_of
from tests.support.tools import caller, rows

WORKOUTS = [
    run(60, 21.1, 130, elevation_m=200),
    run(6, 12, 72, hour=19, elevation_m=90, mean_hr=150),
    run(5, 30, 60, "cycling", energy_kcal=500),
    run(4, 5, 25, elevation_m=10, mean_hr=160),
    run(3, None, 45, "yoga", hour=20),
    run(1, 8, 52, hour=18),
]


def ask(name="get_training_sessions", workouts=WORKOUTS, units=Units(), **arguments):  # noqa: B008
    covered = {Source.APPLE_HEALTH: [Window.ending_before(TODAY, 90)]}
    sleep = {"sleep": [5.5, 7, 5, 7, 7, None]}
    stored = stored_of(sleep, workouts=workouts, reported=covered, units=units)
    return caller(stored)(name, arguments).data


def days_of(found):
    return [(TODAY - TODAY.fromisoformat(row["day"])).days for row in rows(found["sessions"])]


@pytest.mark.parametrize(
    ("arguments", "days"),
    [
        ({"activity": "runs", "where": "distance > 10 km"}, [6]),
        ({"where": "distance > 7 miles"}, [5, 6]),
        ({"where": "started > 18:00"}, [3, 6]),
        ({"where": "sleep < 6 h"}, [4, 6]),
        ({"activity": "running", "where": "pace < 5:30"}, [4]),
        ({"where": "duration between 45 and 60 and sleep > 6"}, [3, 5]),
        ({"where": "elevation > 50 or heart rate >= 160"}, [4, 6]),
        ({"activity": "aerobic workout", "last": 2}, [1, 3]),
        ({"activity": "yoga or cycling"}, [3, 5]),
        ({"activity": "running", "where": "distance > median"}, [6]),
        ({"where": "duration in top 2"}, [5, 6]),
        ({"where": "not duration between 45 and 60"}, [4, 6]),
        ({"where": "end > 20:00"}, [3, 6]),
        ({"activity": "running", "first": 2}, [6, 60]),
        ({"activity": "running", "sort": "distance", "first": 2}, [60, 6]),
        ({"activity": "running", "sort": "pace"}, [4, 6, 1]),
        ({"sort": "duration asc", "last": 3}, [4, 3, 1]),
    ],
)
def test_sessions_are_filtered_cut_and_sorted(arguments, days):
    assert days_of(ask(**arguments)) == days


def test_session_that_lacks_what_is_tested_is_not_judged():
    where = ask(where="sleep < 6")["where"]

    assert (where["sessions_met"], where["sessions_judged"], where["met_pct"]) == (2, 4, 50)


def test_stats_are_over_the_sessions_that_record_each_field():
    found = ask(activity="running")

    climb = {"unit": "m", "mean": 50, "median": 50, "min": 10, "max": 90, "total": 100}
    assert found["stats"]["elevation"] == climb | {"sd": 56.57, "recorded_in": 2, "range": 80}
    assert found["stats"]["pace"]["mean"] == 5.96
    assert found["stats"]["pace"]["mean_in_words"].startswith("5:58")
    assert "total" not in found["stats"]["mean_hr"]
    assert found["stats"]["energy"]["total"] is None


def test_paces_of_a_run_and_a_ride_are_never_averaged():
    assert ask()["stats"]["pace"]["mean"] is None


def test_top_few_claim_no_weekly_rate():
    assert ask(sort="distance", first=1)["totals"]["sessions_per_week"] is None


def test_best_efforts_are_of_the_sessions_asked_about():
    [five] = ask(activity="running")["best_efforts"]

    assert (five["name"], five["seconds"], five["day"]) == ("5k", 1500, str(days_ago(4)))
    assert [each["name"] for each in ask(period="all")["best_efforts"]] == ["5k", "half marathon"]


def test_someone_who_reads_miles_gets_feet_and_minutes_a_mile():
    stats = ask(activity="running", last=2, where="elevation < 100", units=Units("lb", "mi"))[
        "stats"
    ]

    assert (stats["elevation"]["unit"], stats["elevation"]["max"]) == ("ft", 32.81)
    assert (stats["pace"]["unit"], stats["pace"]["mean"]) == ("min/mi", 8.05)


@pytest.mark.parametrize(
    ("metric", "statistic", "value"),
    [
        ("running pace", "min", 5),
        ("duration of yoga", "total", 45),
        ("workout minutes", "total", 254),
        ("cycling calories burned", "total", 500),
        ("running elevation gain", "total", 100),
        ("run start time", "max", "19:00"),
        ("pace at 150 bpm", "max", 6),
    ],
)
def test_any_field_of_any_activity_is_a_daily_metric(metric, statistic, value):
    assert ask("get_metric_series", metric=metric, days=7)["summary"][statistic] == value


def test_watch_energy_of_an_activity_stands_beside_the_scale():
    assert "scale_check" in ask("get_metric_series", metric="cycling energy")


def test_workout_of_an_unknown_kind_is_named_and_makes_no_zero():
    workouts = [run(2, 10, 60, "juoksu"), run(1, 5, 30)]

    assert "juoksu" in ask(workouts=workouts, activity="running")["notice"]
    series = ask("get_metric_series", workouts, metric="running distance", days=2)
    assert series["summary"]["days"] == 1


PLACED = [run(4, 5, 25, indoors=True), run(3, 6, 30, indoors=False), run(2, 7, 35)]


@pytest.mark.parametrize(
    ("arguments", "days"),
    [
        ({"activity": "treadmill"}, [4]),
        ({"activity": "outdoor runs"}, [3]),
        ({"activity": "spinning"}, []),
        ({"where": "activity != treadmill"}, [3]),
        ({"where": "indoors"}, [4]),
    ],
)
def test_a_run_that_does_not_say_where_it_was_is_neither_indoors_nor_out(arguments, days):
    assert days_of(ask(workouts=PLACED, **arguments)) == days


def test_a_day_with_such_a_run_is_a_gap_and_the_result_says_so():
    series = ask("get_metric_series", PLACED, metric="treadmill distance", days=4)
    nights = ask("get_metric_series", PLACED, metric="sleep", where="treadmill", days=4)

    assert [value for _, value in series["points"]] == [5, 0, 0]
    assert (nights["where"]["days_met"], nights["where"]["days_judged"]) == (1, 2)
    assert "indoors" in ask(workouts=PLACED, activity="treadmill")["notice"]


def test_one_field_comes_in_full_and_in_any_unit():
    found = ask(activity="running", field="distance", unit="metres")

    assert (found["stats"]["distance"]["total"], found["stats"]["distance"]["range"]) == (25e3, 7e3)
    assert found["field"]["max_day"] == str(days_ago(6))
    assert rows(found["field"]["by_activity"])[0]["median"] == 8000


@pytest.mark.parametrize(
    ("arguments", "b", "gap"),
    [
        ({"against": "cycling"}, 30, 25 / 3 - 30),
        ({"last": 2, "against": "previous"}, 16.55, 6.5 - 16.55),
        ({"days": 3, "against": "previous"}, 8.5, -0.5),
        ({"where": "evening", "against": "morning"}, 5, 5),
    ],
)
def test_sessions_are_compared_with_others(arguments, b, gap):
    found = ask(activity="running", field="distance", **arguments)["against"]
    mean = rows(found["differences"])[0]

    assert (mean["b"], mean["a_minus_b"]) == pytest.approx((b, gap), abs=0.01)


def test_zone_minutes_count_cardio_and_peak_double():
    # With a highest of 200, ten minutes at each of 110, 130, 150, 170 and 190: one in each zone.
    rates = HeartRates(110, tuple(0 if step % 20 else 600 for step in range(81)))
    runs = [run(day, 10, 50, max_hr=200, heart_rates=rates) for day in (3, 2, 1)]

    found = {
        name: ask("get_metric_series", runs, metric=f"{name} zone minutes", days=3)["summary"]
        for name in ("fat burn", "cardio", "peak", "active")
    }
    assert [each["mean"] for each in found.values()] == [10, 20, 10, 70]


def test_a_field_that_no_session_records_is_unknown_even_on_days_of_rest():
    assert ask("get_metric_series", metric="zone minutes")["summary"]["mean"] is None


def test_the_shortest_run_is_not_a_day_without_one():
    found = ask("get_metric_series", metric="sleep", where="running distance = min")

    assert found["points"] == [[str(days_ago(4)), 5]]


def test_days_apart_and_the_share_of_the_last_few():
    totals = ask(activity="running")["totals"]
    long = ask(activity="running", where="distance > 6 km", last=2)["where"]

    assert (totals["mean_days_apart"], totals["most_days_apart"]) == (2.5, 3)
    assert totals["days_trained_pct"] == 10.71
    assert long["of_the_last_2_sessions"] == {"sessions_met": 1, "met_pct": 50}


def test_minutes_in_a_zone_are_not_the_sessions_duration():
    assert ask("get_metric_series", metric="zone 4 minutes")["metric"] == "training_zone_4"


def test_unknown_order_lists_the_fields():
    assert "duration, distance, pace" in ask(sort="colour")["error"]


def test_activity_that_was_never_recorded_is_none_rather_than_an_error():
    found = ask(activity="pilates")

    assert (found["totals"]["sessions"], found["stats"]["duration"]["total"]) == (0, 0)
    assert found["activities_ever_recorded"] == "cycling, running, yoga"
    assert ask("get_metric_series", metric="sleep", where="did pilates")["where"]["days_met"] == 0


def test_covered_week_without_a_run_is_zero_distance():
    weeks = rows(ask(activity="running")["by_week"])

    assert [week["km"] for week in weeks if not week["sessions"]][:2] == [0, 0]


def test_each_activity_has_its_share_and_the_latest_its_age():
    found = ask()
    running = rows(found["by_type"])[0]

    assert (running["of_sessions_pct"], running["of_hours_pct"]) == (60, 58.66)
    assert found["totals"]["activities"] == 3
    assert ask(activity="yoga")["totals"]["latest_days_ago"] == 3


def test_top_few_claim_no_days_without():
    assert ask(sort="distance", first=1)["totals"]["days_known_without"] is None


def test_days_pace_is_all_its_time_over_all_its_distance():
    workouts = [run(1, 1, 8, hour=7), run(1, 19, 92, hour=9)]

    assert ask("get_metric_series", workouts, metric="running pace")["summary"]["mean"] == 5


def test_run_with_the_watch_left_on_has_no_pace():
    workouts = [run(2, 1.6, 248), run(1, 10, 50)]

    assert ask(workouts=workouts)["stats"]["pace"]["mean"] == 5


def test_steps_are_the_sessions_when_asked_for_and_else_the_days():
    workouts = [run(2, 5, 30, steps=5100), run(1, 10, 50, steps=9000)]
    found = ask(workouts=workouts, where="session steps < 6000")

    assert (found["stats"]["steps"]["total"], found["stats"]["cadence"]["mean"]) == (5100, 170)
    assert ask(workouts=workouts, where="steps < 6000")["where"]["sessions_judged"] == 0
    assert ask("get_metric_series", workouts, metric="running steps")["summary"]["total"] == 14100


def test_times_may_be_am_or_pm():
    assert days_of(ask(where="start after 6:30 pm")) == days_of(ask(where="start > 6pm")) == [3, 6]


def test_lag_after_a_night_says_that_it_counts_from_the_morning():
    found = ask("get_metric_series", metric="running distance", where="sleep < 6", lag=1)

    assert "drop lag" in found["nights"]


def test_sessions_are_chosen_by_their_own_activity_and_not_their_days():
    workouts = [run(1, 5, 30), run(1, None, 45, "yoga", hour=20)]

    assert ask(workouts=workouts, where="activity != running")["stats"]["duration"]["total"] == 45


@pytest.mark.parametrize(
    ("metric", "total"),
    [("running sessions", 3), ("number of runs", 3), ("total running minutes", 149)],
)
def test_an_activitys_sessions_are_counted_by_day(metric, total):
    assert ask("get_metric_series", metric=metric, days=7)["summary"]["total"] == total


def test_each_period_of_a_comparison_has_its_weekly_figure():
    found = ask("compare_periods", metric="running distance", days=14)

    assert (found["a"]["per_week"], found["b"]["per_week"]) == (12.5, 0)


def routed(days, *splits, **rest):
    plain = run(days, len(splits), sum(splits) / 60, **rest)
    return replace(plain, route=Route(plain.day, plain.start, len(splits), splits, (), ()))


PACED = [
    routed(3, 300, 300, 400, 330, 330, elevation_m=100),
    routed(2, 320, 320, 288, 288, elevation_m=20),
    run(1, 5, 30),
]


@pytest.mark.parametrize(
    ("arguments", "days"),
    [
        ({"where": "negative split"}, [2]),
        ({"where": "not negative split"}, [3]),
        ({"where": "last km pace > first km pace"}, [3]),
        ({"sort": "most even", "first": 1}, [2]),
        ({"where": "elevation > 10 m per km"}, [3]),
        ({"where": "climb per km < 6", "units": Units(distance="mi")}, [2]),
        ({"where": "climb > 100 ft/mile"}, [3]),
    ],
)
def test_runs_are_chosen_by_their_pacing_and_climb(arguments, days):
    assert days_of(ask(workouts=PACED, **arguments)) == days


def test_fade_leaves_out_a_middle_kilometre_and_runs_without_a_route():
    fade = ask(workouts=PACED, field="fade")["stats"]["fade"]

    assert (fade["min"], fade["max"], fade["recorded_in"]) == (-10, 10, 2)


def test_race_times_come_from_the_strongest_recent_effort():
    runs = [run(200, 5, 18), run(9, 5, 28), run(5, 10, 50)]
    found = ask(workouts=runs, field="race times")["race_times"]

    assert found["from_effort"] == "50:00 for 10k"
    assert rows(found["estimates"])[2]["in_words"] == "1:50:19 for half marathon"
    assert 5 < found["tempo_pace"] < 5.1


def test_a_best_time_says_when_a_longer_run_must_have_beaten_it():
    five, ten = ask(workouts=[run(9, 5, 28), run(5, 10, 50)])["best_efforts"]

    assert ("but" in five, "but" in ten) == (True, False)


def test_the_earliest_of_two_longest_runs_is_the_longest_in_every_tool():
    runs = [run(9, 10, 55), run(5, 10, 50)]
    by_day = ask("get_metric_series", runs, metric="running distance")["summary"]["max_day"]

    assert rows(ask(workouts=runs)["by_type"])[0]["longest_day"] == by_day == str(days_ago(9))


def test_days_whose_sessions_lack_a_field_are_listed_as_left_out():
    (left_out,) = ask("get_metric_series", metric="workout energy")["window"]["left_out"]

    assert left_out["count"] == 4


def test_each_week_has_its_longest_day_of_running():
    runs = [run(13, 8, 45), run(11, 5, 28), run(6, 6, 35), run(2, 12, 70)]
    found = ask("get_metric_series", runs, metric="running distance", days=14, group_by="week")

    assert [row["highest_day"] for row in rows(found["groups"])] == [8, 12]

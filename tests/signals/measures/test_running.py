from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

import pytest

from healthqa.domain.cardio import HeartRates, Route
from healthqa.domain.profile import Profile
from healthqa.domain.sources import Source
from healthqa.domain.training import Workout
from healthqa.domain.window import Window
from signals.measures.heart_rate_zones import training_load, zones
from signals.measures.running import best_efforts, pace, pace_at_heart_rate
from signals.measures.session_table import field_a_day, session_table
from signals.measures.session_totals import totals
from tests.support.histories import TODAY, days_ago, history_of

WEEK = Window.ending_before(TODAY, 7)


def run(ago, km, minutes, activity="running", hour=7, **rest):
    start = datetime.combine(days_ago(ago), time(hour), UTC)
    end = start + timedelta(minutes=minutes)
    return Workout(start.date(), start, end, activity, 60 * minutes, distance_km=km, **rest)


def having(*workouts, **rest):
    covered = {Source.APPLE_HEALTH: [Window.ending_before(TODAY, 400)]}
    return history_of(workouts=sorted(workouts, key=lambda w: w.start), reported=covered, **rest)


def bests(*workouts):
    found = best_efforts(having(*workouts), workouts)
    return {each.race.name: round(each.seconds) for each in found}


def test_whole_run_of_about_a_race_distance_counts_at_its_pace():
    assert bests(run(3, 5.1, 25.5), run(2, 7, 30), run(1, 9.9, 59.4)) == {"5k": 1500, "10k": 3600}


def test_route_gives_efforts_inside_a_longer_run():
    long = run(1, 7, 42)
    routed = replace(long, route=Route(long.day, long.start, 7, (), (), (290, 500, 1750)))

    assert bests(routed) == {"1k": 290, "1 mile": 500, "5k": 1750}


def test_pace_beyond_the_world_record_is_unknown_and_sets_no_record():
    impossible = run(1, 10, 20)

    assert pace(having(impossible), impossible) is None
    assert bests(impossible, run(2, 10, 55)) == {"10k": 3300}


def test_ride_logged_as_a_run_sets_no_record_but_a_hard_race_does():
    usual = [run(ago, 7, 45) for ago in range(3, 13)]

    assert bests(*usual, run(2, 10, 28), run(1, 5, 23)) == {"5k": 1380}


def test_distance_covered_too_fast_to_believe_is_in_no_total():
    found = field_a_day(having(run(2, 5, 30), run(1, 25, 45)), WEEK, "running", "distance")

    assert [found.on(days_ago(ago)) for ago in (2, 1)] == [5, None]


def test_other_activities_set_no_running_record():
    assert bests(run(1, 10, 30, "cycling")) == {}


def test_overall_pace_is_all_the_time_over_all_the_distance_that_was_timed():
    history = having(run(3, 2, 8), run(2, 18, 112), run(1, None, 30))

    assert totals(session_table(history)).pace == 6


def test_rest_day_is_zero_distance_but_a_run_with_no_distance_is_a_gap():
    history = having(
        run(3, 5, 30), run(3, 2, 12, hour=18), run(2, None, 30), run(1, 20, 50, "cycling")
    )

    found = field_a_day(history, WEEK, "running", "distance")

    assert [found.on(days_ago(ago)) for ago in (3, 2, 1)] == [7, None, 0]


def test_start_time_is_on_the_clock_where_the_workout_took_place():
    history = having(run(2, 5, 30), run(1, 5, 30, utc_offset_s=9 * 3600))

    assert field_a_day(history, WEEK, "running", "start_time").values.tolist() == [7, 16]


def test_zones_ignore_false_peaks_and_never_fall_below_what_age_predicts():
    workouts = [run(ago, 5, 30, max_hr=bpm) for ago, bpm in enumerate((240, 205, 191, 190, 170), 1)]
    young = Profile(born=date(TODAY.year - 20, 1, 1))

    assert zones(having(*workouts)) == (190, False)
    assert zones(having(*workouts, profile=young)) == (194, True)


def test_gentle_workouts_of_someone_of_unknown_age_give_no_zones():
    assert zones(having(*(run(ago, 3, 40, "walking", max_hr=120) for ago in range(1, 9)))) is None


def test_load_weighs_each_minute_by_its_zone():
    rates = HeartRates(139, (600, 1200, *[0] * 39, 60))
    history = having(*(run(ago, 5, 31, max_hr=200, heart_rates=rates) for ago in (1, 2, 3)))

    minutes = zones(history).minutes(history.workouts()[0])

    assert minutes.tolist() == [0, 10, 20, 0, 1]
    assert training_load(minutes) == 85


def test_pace_at_a_heart_rate_adjusts_near_runs_and_leaves_out_the_rest():
    history = having(
        run(3, 5, 30, mean_hr=150), run(2, 5, 27, mean_hr=160), run(1, 5, 22, mean_hr=178)
    )

    assert pace_at_heart_rate(history, WEEK, 150).values == pytest.approx([6, 6])

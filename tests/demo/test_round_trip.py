"""The demo person's exports, with all their duplication, come back as what was recorded."""

from dataclasses import astuple
from datetime import date, timedelta
from zoneinfo import ZoneInfo

import pytest

from healthqa.demo.events import EventKind
from healthqa.demo.in_memory import history_of
from healthqa.demo.loading import load_person
from healthqa.demo.showcase import demo_person
from healthqa.domain.catalog import MACROS
from healthqa.store.reading import reading
from tests.support.database import empty_database

# A summer export stamps its offset on two winters.
PERSON = demo_person(date(2026, 7, 15), ZoneInfo("America/New_York"))
NOW = PERSON.exported_at + timedelta(hours=1)
MEASURED = [
    *("weight", "expenditure", "active_energy", "basal_energy", "exercise_time", "vo2_max"),
    *("resting_hr", "heart_rate", "hrv", "hrv_asleep", "hrv_awake"),
    *("sleep", "sleep_core", "sleep_deep", "sleep_rem", "sleep_awake", "wake_time"),
]


@pytest.fixture(scope="module")
def summaries(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        empty_database()
        yield load_person(PERSON, NOW)


@pytest.fixture
def read(summaries):
    with reading(NOW) as opened:
        yield opened


def by_day(series):
    return dict(series.items())


def test_nothing_is_skipped_but_the_profile_and_liftosaurs_invented_calories(summaries):
    reasons = [reason for summary in summaries for reason in summary.skipped]
    assert [reason for reason in reasons if "User Profile" not in reason] == [
        "records of active energy that Liftosaur made up"
    ]


@pytest.mark.parametrize("metric", [*MACROS, "magnesium", "sodium", "sugar", "fiber"])
def test_food_comes_back_exactly_without_the_half_logged_days(read, metric):
    assert by_day(read.history.series(metric)) == by_day(PERSON.complete(metric))


def test_each_food_comes_back_once(read):
    whole_days = by_day(PERSON.complete("calories"))
    eaten = [food for food in PERSON.foods if food.day in whole_days]
    assert read.history.foods(PERSON.window) == eaten


@pytest.mark.parametrize("metric", ["steps", "distance"])
def test_phone_and_watch_merge_to_within_two_percent_on_every_day(read, metric):
    expected = by_day(PERSON.complete(metric))
    assert by_day(read.history.series(metric)) == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize("metric", MEASURED)
def test_other_metrics_come_back_on_the_same_days_with_the_same_values(read, metric):
    expected = by_day(PERSON.complete(metric))
    assert by_day(read.history.series(metric)) == pytest.approx(expected, rel=1e-5)


def lifted(sessions):
    def rounded(done):
        return [round(part, 2) if isinstance(part, float) else part for part in astuple(done)]

    return [
        (session.day, entry.lift, entry.tier, [*map(rounded, entry.warmups + entry.sets)])
        for session in sessions
        for entry in session.entries
    ]


def test_every_set_comes_back_exactly(read):
    assert lifted(read.history.sessions()) == lifted(PERSON.sessions)


def test_apples_copy_of_a_session_is_paired_and_its_invented_calories_dropped(read):
    copies = [session.workout for session in read.history.sessions()]
    assert [copy.energy_kcal for copy in copies] == [None] * len(PERSON.sessions)
    assert not any(workout.is_lifting for workout in read.history.workouts())


def test_runs_come_back_with_distance_and_heart_rate(read):
    def figures(runs):
        return [(run.start, round(run.distance_km, 2), run.mean_hr, run.max_hr) for run in runs]

    assert figures(read.history.workouts()) == figures(PERSON.workouts)


def test_the_plan_comes_back(read):
    imported, simulated = read.history, history_of(PERSON)
    assert [(span.window, span.phase) for span in imported.phases] == [
        (span.window, span.phase) for span in simulated.phases
    ]
    assert imported.phase.goal.weight_kg == pytest.approx(simulated.phase.goal.weight_kg)
    assert imported.notes() == list(PERSON.notes)
    assert imported.program == PERSON.program
    for metric in MACROS:
        expected = by_day(simulated.targets(metric, PERSON.window))
        assert by_day(imported.targets(metric, PERSON.window)) == expected


def test_the_new_watch_is_noticed_on_its_first_day(read):
    [bought] = PERSON.script.planted(EventKind.NEW_WATCH)
    assert [new.day for new in read.history.new_devices("resting_hr")] == [bought.window.start]


@pytest.mark.parametrize("metric", ["calories", "steps", "weight", "sleep"])
def test_the_export_day_is_only_today_so_far(read, metric):
    so_far = PERSON.recorded[metric].on(PERSON.last_day)
    assert read.partial.so_far(metric) == pytest.approx(so_far, rel=0.02)
    assert read.history.series(metric).on(PERSON.last_day) is None

"""Kinds of day, notes as periods, and the night that a day's doings can affect."""

from random import Random

import pytest

from healthqa.domain.food import Food
from healthqa.domain.plan import Note, NoteKind, Origin, Target
from healthqa.domain.sources import Source
from healthqa.domain.window import Window
from tests.support.histories import days_ago, stored_of
from tests.support.tools import tool
from tests.tools.lifting import workout

TRIP = Note(Window(days_ago(7), days_ago(6)), NoteKind.TRAVEL, "Lisbon")
FLU = Note(Window(days_ago(3), days_ago(3)), NoteKind.ILLNESS, "Flu")
# Monday to Sunday. Each day's steps are its number in the week, so they name the days that match.
WEEK = stored_of(
    {
        "steps": [1, 2, 3, 4, 5, 6, 7],
        "sleep": [5, 6, 7, 8, None, 7.5, 9],
        "sleep_deep": [2, 1, 1, 1, None, 1, 1],
        "sleep_rem": [1, 2, 2, 2, None, 2, 2],
        "calories": [2000] * 6 + [None],
        "alcohol": [None, None, None, None, 30, None, None],
    },
    workouts=[workout(6), workout(2)],
    notes=[TRIP, FLU],
    foods=[Food(days_ago(7), "Pizza slices", 900), Food(days_ago(6), "Rice", 300)],
    targets=[Target(days_ago(4), "steps", 6, Origin.SETTINGS)],
)


def steps(**arguments):
    return tool(WEEK, "get_metric_series", metric="steps", **arguments)


@pytest.mark.parametrize(
    ("where", "met", "judged"),
    [
        ("ran", [2, 6], 7),
        ("rest days", [1, 3, 4, 5, 7], 7),
        ("did not run and weekend", [7], 7),
        ("(monday or friday) and steps > 1", [5], 7),
        ("not ill and not travelling", [3, 4, 6, 7], 7),
        ("lisbon", [1, 2], 7),
        ("sleep between 6 and 7.5 hours and weekday", [2, 3], 6),
        ("sleep under 400 minutes", [1, 2], 6),
        ("sleep >= 7h30", [4, 6, 7], 6),
        ("not sleep < 7", [3, 4, 6, 7], 6),
        ("sleep = max", [7], 6),
        ("sleep in top 2", [4, 7], 6),
        ("sleep in the bottom 50%", [1, 2, 3], 6),
        ("steps > average", [5, 6, 7], 7),
        ("steps >= target", [6, 7], 4),
        ("deep sleep > rem sleep", [1], 6),
        ("ate pizza", [1], 2),
        ("no alcohol", [1, 2, 3, 4, 6], 6),
        ("alcohol > 0", [5], 6),
    ],
)
def test_a_condition_picks_its_days_and_judges_only_those_that_are_known(where, met, judged):
    found = steps(where=where)

    assert [value for _, value in found["points"]] == met
    assert found["where"]["days_judged"] == judged


def test_or_beside_and_needs_brackets():
    assert "brackets" in steps(where="ran or ill and weekend")["error"]


def test_a_log_that_never_lists_alcohol_says_nothing_of_it():
    stored = stored_of({"calories": [2000] * 3})
    found = tool(stored, "get_metric_series", metric="calories", where="no alcohol")

    assert found["where"]["days_judged"] == 0
    assert "needs" in found["where"]
    assert "share_of_total_pct" not in found["where"]


def test_dry_days_count_in_a_relationship():
    chance = Random(0)
    drinks = [30 if chance.random() < 0.1 else None for _ in range(300)]
    pulse = [chance.gauss(60 if drunk else 55, 2) for drunk in [None, *drinks[:-1]]]
    stored = stored_of({"alcohol": drinks, "calories": [2000] * 300, "resting_hr": pulse})

    found = tool(stored, "test_relationship", metric="alcohol", outcome="resting_hr", lag=1)

    assert (found["status"], found["window"]["days_with_data"]) == ("related", 299)


@pytest.mark.parametrize(
    ("period", "first", "last"),
    [
        ("during my trip", 7, 6),
        ("the trip to Lisbon", 7, 6),
        ("since I was ill", 3, 1),
        ("after my holiday", 5, 1),
        ("before the flu", 7, 4),
        ("3 days ago", 3, 3),
        ("last two weeks", 14, 1),
        ("10 march to 12 march", 6, 4),
        ("march 10 2026", 6, 6),
    ],
)
def test_notes_and_spoken_dates_are_periods(period, first, last):
    window = steps(period=period)["window"]

    assert (window["start"], window["end"]) == (str(days_ago(first)), str(days_ago(last)))


def test_of_two_medications_neither_is_assumed():
    notes = [
        Note.since(days_ago(n), NoteKind.MEDICATION, t) for n, t in ((9, "Iron"), (4, "Statin"))
    ]
    stored = stored_of({"steps": [1] * 20}, notes=notes)

    def since(what):
        return tool(stored, "compare_periods", metric="steps", period=f"since {what}")

    assert "Name one of: Statin; Iron." in since("the medication")["error"]
    assert since("I started iron")["b"]["window"]["end"] == str(days_ago(10))


def sleeps_longer_after_running():
    runs = range(2, 84, 3)
    nights = [7.75 if ago + 1 in runs else 7 for ago in range(84, 0, -1)]
    reported = {Source.APPLE_HEALTH: [Window(days_ago(85), days_ago(1))]}
    return stored_of(
        {"sleep": nights}, workouts=[workout(ago) for ago in reversed(runs)], reported=reported
    )


def test_a_training_split_of_sleep_uses_the_night_after_and_says_so():
    found = tool(
        sleeps_longer_after_running(), "compare_periods", metric="sleep", split="training_days"
    )

    assert found["a_minus_b"]["value"] == 0.75
    assert found["a"]["label"] == "nights after training days"


def test_a_filter_of_sleep_by_training_gives_both_nights():
    found = tool(sleeps_longer_after_running(), "get_metric_series", metric="sleep", where="ran")

    assert (found["summary"]["mean"], found["night_after"]["mean"]) == (7, 7.75)


def test_a_comparison_can_be_filtered_on_both_sides():
    stored = stored_of({"steps": [1] * 5 + [9] * 2 + [3] * 5 + [9] * 2})
    found = tool(stored, "compare_periods", metric="steps", days=7, where="weekday")

    assert (found["a_minus_b"]["value"], found["total_a_minus_b"]["value"]) == (2, 10)


@pytest.mark.parametrize(
    ("where", "met"),
    [
        ("after under 6 hours of sleep", [1]),
        ("at least 8 h of sleep and weekday", [4]),
        ("since the flu", [5, 6, 7]),
        ("before the flu and not travel", [3, 4]),
    ],
)
def test_amount_may_come_first_and_a_period_is_a_condition(where, met):
    assert [value for _, value in steps(where=where)["points"]] == met


def test_last_with_where_also_counts_among_the_last_days():
    found = steps(where="sleep >= 8", last=2)

    assert [value for _, value in found["points"]] == [4, 7]
    assert found["where"]["of_the_last_2_days_with_data"] == {
        "since": str(days_ago(2)),
        "days_met": 1,
        "met_pct": 50,
    }

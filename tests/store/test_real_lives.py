"""Restored phones, partners whose values are near one's own, and logs that moved or broke off."""

import os
from contextlib import nullcontext
from random import Random

import pytest
from django.core.management import CommandError

from healthqa.store import day_records, provenance, writing
from healthqa.store.reading import reading
from tests.store import test_history
from tests.store.test_history import (
    HISTORY,
    ME,
    PARTNER,
    STEPS,
    THEIRS,
    WEIGHTS,
    daily,
    points_json,
    stored,
    table,
)
from tests.support.apple_exports import apple_xml, records, run
from tests.support.auto_export import steps_json
from tests.support.batches import NOW, complete, march, noon
from tests.support.export_files import printed

pytestmark = pytest.mark.usefixtures("database")
ingest, push = test_history.ingest, test_history.push

MACROFACTOR = "MacroFactor-20260420120000.csv"


def phone(made, steps, weights=()):
    return apple_xml(
        made, records("steps", "Sam's iPhone", steps), records("weight", "Scale", dict(weights))
    )


def without(days, first, last):
    return {day: value for day, value in days.items() if not first <= day <= last}


def scattered(seed, low, high):
    rng = Random(seed)
    return {day: round(rng.uniform(low, high), 1) for day in STEPS}


def hevy(days, hour=17, load=100):
    rows = [
        f'A,"{march(day).day} {march(day):%b %Y}, {hour:02}:05",{lift},{index},normal,{load},12'
        for day in sorted(days, reverse=True)
        for lift in ("Squat (Barbell)", "Bench Press (Barbell)")
        for index in range(2)
    ]
    return "\n".join(
        ["title,start_time,exercise_title,set_index,set_type,weight_kg,reps", *rows, ""]
    )


def loads():
    with reading(NOW) as read:
        return {
            (each.day - march(0)).days: [
                one.load_kg for entry in each.entries for one in entry.sets
            ]
            for each in read.history.sessions()
        }


@pytest.mark.parametrize("restored_first", [False, True])
def test_a_phone_restored_from_a_backup_removes_none_of_the_days_since(ingest, restored_first):
    restored = phone(44, without(STEPS, 31, 40) | {30: 2000, 43: 7000}, without(WEIGHTS, 30, 40))
    for each in (restored, ME) if restored_first else (ME, restored):
        ingest(each)
    assert stored() == (STEPS | {43: 7000}, WEIGHTS)


@pytest.mark.parametrize("resumes_at", [8, 12, 20])
def test_the_days_on_which_a_restored_phone_breaks_off_and_resumes_are_not_whole(
    ingest, push, resumes_at
):
    def walked(hour):
        days = [*range(1, 10), *range(21, 30)]
        days += [10] * (hour < 10) + [20] * (hour >= resumes_at)
        return records("steps", "iPhone", dict.fromkeys(days, 2500), hour)

    push(steps_json({10: 10_000}), noon(11))
    ingest(apple_xml(30, *map(walked, (8, 12, 16, 20)), records("weight", "Scale", {20: 80})))

    whole = [*range(1, 11), *range(20 if resumes_at == 8 else 21, 30)]
    assert stored() == (dict.fromkeys(whole, 10_000), {20: 80})


def test_a_phone_that_is_often_left_at_home_spoils_no_days_food(ingest):
    carried = [day for day in range(1, 30) if day % 7 < 5]
    mornings = records("steps", "iPhone", {day: 900 for day in carried if day != 14}, 8)
    evenings = records("steps", "iPhone", dict.fromkeys(carried, 900), 18)
    ingest(apple_xml(30, mornings, evenings, records("calories", "Food app", daily(1, 29, 2000))))
    assert complete("calories") == daily(1, 29, 2000)


def test_a_long_gap_is_asked_about_once(ingest):
    steps, weights = without(STEPS, 11, 40) | {43: 7000}, without(WEIGHTS, 11, 40)
    ingest(ME)
    with pytest.raises(CommandError, match="remove 30 of"):
        ingest(phone(44, steps, weights))
    ingest(phone(44, steps, weights), "--accept", "new")
    ingest(phone(51, steps | {50: 8000}, weights))
    assert stored() == (STEPS | {43: 7000, 50: 8000}, WEIGHTS)


def test_one_deleted_day_of_steps_goes(ingest):
    ingest(ME)
    ingest(phone(42, without(STEPS, 20, 20), WEIGHTS))
    assert stored() == (without(STEPS, 20, 20), WEIGHTS)


@pytest.mark.parametrize("by_push", [False, True])
def test_a_history_that_begins_at_noon_keeps_that_whole_day(ingest, push, by_push):
    push(steps_json(STEPS), noon(41)) if by_push else ingest(ME)
    ingest(phone(42, without(STEPS, 1, 29) | {30: 4000}))
    assert complete("steps") == STEPS


@pytest.mark.parametrize("days", [daily(42, 48, 60), daily(42, 43, 60)])
def test_other_weights_are_held_though_they_begin_after_the_stored_ones(ingest, days):
    ingest(ME)
    with pytest.raises(CommandError, match=r"typically 60\.0 kg"):
        ingest(table("Date,Weight (kg),Fat Percent", dict.fromkeys(days, "60,")), name=MACROFACTOR)


@pytest.mark.parametrize(
    ("source", "day_of_change"), [("New iPhone", {}), ("Old iPhone", {8: 6000})]
)
def test_a_new_phones_pushes_do_not_make_its_first_day_whole(push, source, day_of_change):
    def sent(steps, by):
        points = [
            {"date": f"{march(day)} 00:00:00 +0000", "qty": value, "source": by}
            for day, value in steps.items()
        ]
        return points_json("step_count", "count", points)

    push(sent({7: 9000, 8: 3000}, "Old iPhone"), noon(8))
    push(sent({8: 6000, 9: 500}, source), noon(9))
    push(sent({8: 6000, 9: 9500, 10: 500}, source), noon(10))
    assert complete("steps") == {7: 9000, 9: 9500} | day_of_change


def test_a_stored_typo_holds_no_later_file(ingest):
    ingest(phone(41, STEPS, WEIGHTS | {40: 60}))
    ingest(table("Date,Weight (kg),Fat Percent", daily(42, 48, "90,")), name=MACROFACTOR)
    assert complete()[48] == 90


def test_an_unnamed_partner_of_the_same_weight_is_held(ingest):
    ingest(apple_xml(41, records("weight", "Scale", scattered(1, 79, 81))))
    with pytest.raises(CommandError, match="stored weight"):
        ingest(apple_xml(42, records("weight", "Scale", scattered(2, 79, 81)), born=""))


@pytest.mark.parametrize(("weight_seed", "is_held"), [(1, False), (3, True)])
def test_another_app_is_held_only_if_its_weigh_ins_differ_as_well(ingest, weight_seed, is_held):
    eaten = records("calories", "Food app", scattered(2, 2200, 2600))
    ingest(apple_xml(41, records("weight", "Scale", scattered(1, 79, 81)), eaten))
    weights, calories = scattered(weight_seed, 79, 81), scattered(4, 2200, 2600)
    rows = {day: f"{weights[day] + 0.6},{calories[day]},2500" for day in STEPS}
    with pytest.raises(CommandError) if is_held else nullcontext():
        ingest(table("Date,Weight (kg),Calories (kcal),Expenditure", rows), name=MACROFACTOR)
    assert bool(provenance.held()) == is_held


def test_ones_own_export_again_sends_back_a_partners_that_was_taken_whole(ingest):
    ingest(ME)
    ingest(PARTNER, "--accept", "all")
    assert "is held again" in ingest(ME)
    assert (stored(), len(provenance.held())) == ((STEPS, WEIGHTS), 1)

    ingest(PARTNER, "--accept", "all")
    assert complete("steps") == daily(-5, 41, 4000)


@pytest.mark.parametrize(
    "theirs", [PARTNER, apple_xml(42, *THEIRS, born=""), apple_xml(30, *THEIRS)]
)
@pytest.mark.parametrize("mixed_first", [False, True])
def test_ones_own_export_can_be_used_instead_of_a_partners_that_came_first(
    ingest, theirs, mixed_first
):
    ingest(theirs.replace("1988", "1993"), name="kim.xml")
    with pytest.raises(CommandError, match="--accept instead"):
        ingest(ME)
    if mixed_first:
        assert "now mixed with kim.xml" in ingest(ME, "--accept", "all")

    said = ingest(ME, "--accept", "instead")
    assert "takes the place of kim.xml" in said
    assert "mixed" not in said
    assert (stored(), len(provenance.held())) == ((STEPS, WEIGHTS), 1)
    ingest(apple_xml(48, *HISTORY))
    assert stored() == (STEPS, WEIGHTS)


def test_a_log_that_was_set_aside_can_be_taken_back(ingest):
    ingest(hevy(range(1, 38, 3)), name="mine.csv")
    ingest(hevy(range(1, 44, 3), load=50), "--accept", "instead", name="theirs.csv")
    assert loads() == daily(1, 43, [50] * 4, every=3)

    [mine] = provenance.held()
    assert mine.summary.held.rivals  # So the page offers it.
    writing.accept(mine.id, writing.Choice.INSTEAD)
    assert loads() == daily(1, 37, [100] * 4, every=3)


def test_instead_displaces_nothing_for_a_file_that_fits(ingest):
    for first in (1, 11, 21):
        month = table("Date,Weight (kg),Fat Percent", daily(first, first + 9, "80,"))
        ingest(month, "--accept", "instead", name=MACROFACTOR.replace("120000", f"1200{first:02}"))
    assert (complete(), provenance.held()) == (daily(1, 30, 80), [])


def test_undoing_a_file_that_was_used_instead_brings_back_what_it_displaced(ingest):
    ingest(ME)
    ingest(apple_xml(48, *HISTORY))
    ingest(PARTNER, "--accept", "instead")
    assert len(provenance.held()) == 2

    printed("undo", "--yes")
    assert (stored(), provenance.held()) == ((STEPS, WEIGHTS), [])


def test_an_export_of_apps_alone_removes_no_workout_of_a_watch_or_a_push(ingest, push):
    times = {"start": f"{march(42)} 07:00:00 +0000", "end": f"{march(42)} 07:30:00 +0000"}
    ingest(apple_xml(41, *HISTORY, run(20)))
    push(points_json("", "", [], workouts=[{"name": "Running", **times}]), noon(43))
    ingest(apple_xml(44, records("weight", "Scale", WEIGHTS), run(5, by="Strava")))
    assert [each.day for each in day_records.WORKOUTS.items()] == [*map(march, (5, 20, 42))]


def test_an_old_export_again_brings_back_no_accepted_deletion(ingest):
    ingest(ME)
    ingest(phone(42, STEPS, without(WEIGHTS, 11, 40)), "--accept", "all")
    ingest(ME)
    assert stored() == (STEPS, without(WEIGHTS, 11, 40))


@pytest.mark.parametrize("days", [range(1, 40, 3), [4, *range(2, 40, 3)]])
def test_the_log_of_a_partner_who_starts_in_the_same_minute_is_held(ingest, days):
    ingest(hevy(range(1, 38, 3)), name="mine.csv")
    with pytest.raises(CommandError, match=r"other sets|another person's"):
        ingest(hevy(days, load=50), name="theirs.csv")
    assert loads() == daily(1, 37, [100] * 4, every=3)


@pytest.mark.parametrize(("later", "hour"), [(0, 11), (1, 2)])
def test_a_log_rewritten_in_another_time_zone_is_the_same_log(ingest, later, hour):
    ingest(hevy(range(1, 80, 3)), name="home.csv")
    ingest(hevy(range(1 + later, 85, 3), hour), name="abroad.csv")
    assert list(loads()) == list(range(1 + later, 85, 3))


def test_a_deleted_workout_goes_though_both_logs_were_saved_on_one_day(ingest, tmp_path):
    for name, days in (("old.csv", [70, 73, 76, 79]), ("new.csv", [70, 76, 79, 82])):
        (tmp_path / name).write_text(hevy(days))
        os.utime(tmp_path / name, (noon(85).timestamp(),) * 2)
        printed("ingest", tmp_path / name)
    assert list(loads()) == [70, 76, 79, 82]


def test_the_workout_in_which_a_log_is_cut_is_left_out(ingest):
    assert "cut short" in ingest(hevy([1, 4, 7])[:-12], name="cut.csv")
    assert list(loads()) == [4, 7]

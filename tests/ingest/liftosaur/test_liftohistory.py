import json
from datetime import UTC, date, datetime

import pytest

from tests.ingest.liftosaur.accounts import batch_of, fixture, only_entry, training_of


def record(*lines, header="2026-04-14 23:40:05 +00:00"):
    return "\n".join([f"{header} / exercises: {{", *lines, "}"])


def test_a_group_has_sides_weight_rpe_and_a_label():
    line = "Lunge / 2x10|9 16.25kg @8.5 (a, b / (c)) / target: 2x8-12+ 16kg+ @8+ 90s (a, b / (c))"
    first, second = only_entry(record(line)).sets
    assert first == second
    assert (first.reps, first.left_reps, first.load_kg, first.rpe) == (10, 9, 16.25, 8.5)
    assert (first.target_reps, first.target_load_kg, first.target_rpe) == (8, 16, 8)
    assert (first.amrap, first.label) == (True, "a, b / (c)")


def test_after_a_skip_a_set_gets_only_the_target_that_it_must_have_had():
    sets = only_entry(record("Squat / 2x5 100kg / target: 2x5 100kg, 1x8 100kg")).sets
    assert [(s.outcome, s.target_reps) for s in sets[:2]] == [("done", 5), ("done", None)]
    assert sets[2].outcome == "skipped"


def test_sets_beyond_the_target_have_none():
    sets = only_entry(record("Squat / 2x5 100kg / target: 1x5 100kg")).sets
    assert [each.target_reps for each in sets] == [5, None]


@pytest.mark.parametrize("name", ['A "B" / C: D', "5/3/1: Mine", "x / week: 2"])
def test_a_quoted_name_may_hold_anything(name):
    header = f'2026-04-14T18:40:05.5-05:00 / program: "{name}" / day: 2 / duration: 60s'
    [session] = training_of(record("Squat / 1x5", header=header)).sessions
    assert (session.program, session.day_name, session.duration_s) == (name, "Day 2", 60)
    assert session.stamp == datetime(2026, 4, 14, 23, 40, 5, tzinfo=UTC)


def test_a_note_belongs_to_the_line_below_it_whatever_it_holds():
    found = only_entry(record("// }", "// a / b \x1b[0m", "SQUAT, barbell / 1x5"))
    assert (found.lift.name, found.note) == ("Squat", "}\na / b [0m")


def test_a_workout_with_no_exercises_is_no_session():
    assert training_of(record()).sessions == ()


@pytest.mark.parametrize(
    "bad", ["Squat / five", "Squat / 999999999x5", "/ 1x5", "x" * 10**6], ids=len
)
def test_a_damaged_line_is_reported_and_the_others_kept(bad):
    batch = batch_of(record("Bench Press / 1x5", bad))
    assert (batch.counts["done sets"], batch.skipped) == (1, {"exercise lines that are damaged": 1})


def test_a_workout_that_is_cut_short_is_left_out():
    batch = batch_of(fixture("account.txt").rstrip("}\n"))
    assert (batch.counts["workouts"], batch.skipped) == (1, {"workouts that are cut short": 1})


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_line_ends_do_not_matter(ending):
    text = fixture("account.txt")
    assert training_of(text.replace("\n", ending)) == training_of(text)


def test_pages_are_read_in_a_list_or_without_their_envelope():
    answer = json.loads(fixture("account-api-page.json"))
    expected = training_of(json.dumps(answer))
    for saved in ([answer, answer], answer["data"], answer["data"]["records"]):
        assert training_of(json.dumps(saved)) == expected


def test_a_saved_page_of_measurements_gives_observations():
    values = [{"timestamp": 1772474400000, "value": "32in"}]
    page = {"data": {"key": "waist", "values": values, "hasMore": False}}
    [(metric, days)] = batch_of(json.dumps(page)).observations.items()
    assert (metric.name, days[date(2026, 3, 2)].value) == ("waist", pytest.approx(81.28))

import csv
import io
import re
from datetime import date

import pytest

from ingest.export_file import UnreadableFileError
from tests.ingest.liftosaur.accounts import (
    as_csv,
    as_json,
    as_text,
    batch_of,
    did,
    entry,
    fixture,
    moved,
    only_entry,
    training_of,
    workout,
)
from tests.support.samples import FIXTURES

NOON = "2026-03-02T18:00:05.100Z"


def resaved(change=str, delimiter=","):
    out = io.StringIO()
    rows = csv.reader(io.StringIO(fixture("account.csv")))
    csv.writer(out, delimiter=delimiter).writerows(map(change, row) for row in rows)
    return out.getvalue()


@pytest.mark.parametrize("year", [2022, 2023, 2024])
def test_older_layouts_read_alike(year):
    found = only_entry(fixture(f"layout-{year}.csv"))
    assert (found.lift.name, found.lift.volume_factor) == ("Bench Press, Dumbbell", 2)
    assert [(s.reps, s.load_kg, s.amrap) for s in found.sets] == [
        (7, 30, False),
        (None, None, True),
    ]
    assert [(s.reps, s.load_kg) for s in found.warmups] == [(5, 10)]


def test_quotes_escaped_the_old_way_are_read():
    assert only_entry(fixture("layout-2024.csv")).note == 'Bench at "3", feet flat'


def test_a_backslash_before_a_quote_in_valid_csv_is_left_alone():
    note = "Grip, like /\\"
    assert only_entry(as_csv(workout(NOON, entry("Squat", did(5), notes=note)))).note == note


def test_a_note_that_splits_its_row_is_reported_by_line():
    skipped = batch_of(fixture("layout-2023.csv")).skipped
    assert skipped == {"rows with the wrong number of cells (line 4)": 1}


@pytest.mark.parametrize(
    "content",
    [
        resaved(lambda cell: re.sub(r"^(\d+)\.(\d+)$", r"\1,\2", cell), ";"),
        resaved(lambda cell: re.sub(r"^2026-(..)-(..)T(.{8}).*", r"\2/\1/2026 \3", cell)),
        resaved(lambda cell: cell.upper() if re.match("kg|lb|Required|Squat", cell) else cell),
        "\ufeffMy lifting\n\n" + resaved().replace("\r\n", "\r\n\r\n"),
        resaved() + resaved(),
        resaved(lambda cell: {"kg": "ｋｇ", "lb": "lbs.", "-20": "(20)"}.get(cell, cell)),
        resaved().replace(",Day 2,", ",Day\xa02,", 1),
        resaved(lambda cell: f"{cell},000" if cell.isdigit() else cell.replace(".5", ",5"), ";"),
    ],
    ids=["commas", "day first", "capitals", "gaps", "joined", "typed", "odd space", "decimals"],
)
def test_a_resaved_file_reads_like_the_clean_one(content):
    assert training_of(content) == training_of(fixture("account.csv"))


def test_the_export_saved_as_a_workbook_reads_like_the_clean_one():
    saved = (FIXTURES / "liftosaur/account-libreoffice.xlsx").read_bytes()
    assert training_of(saved) == training_of(fixture("account.csv"))


def test_a_bare_date_is_that_local_day():
    content = resaved(lambda cell: re.sub(r"^(2026-..-..)T.*", r"\1", cell))
    assert [each.day.day for each in training_of(content).sessions] == [3, 14]


def test_two_workouts_moved_to_one_day_stay_two():
    both = [workout(NOON), workout("2026-03-04T18:00:09Z", dayName="Day 2")]
    assert batch_of(as_csv(*(moved(each, "2026-03-01") for each in both))).counts["workouts"] == 2


def test_a_workout_opened_the_day_before_is_dated_by_its_sets():
    logged = workout("2026-03-04T15:00:09Z", date=NOON)
    assert training_of(as_csv(logged)).sessions[0].day == date(2026, 3, 4)


def test_history_from_hevy_is_dated_by_its_start_though_stamped_at_its_end():
    logged = workout("2026-03-03T05:30:00Z", date="2026-03-03T06:30:00.000Z", programName="Hevy")
    assert training_of(as_csv(logged)).sessions[0].day == date(2026, 3, 2)


@pytest.mark.parametrize("printed", [as_csv, as_json, as_text])
def test_history_from_hevy_has_no_targets(printed):
    [lifted] = only_entry(printed(workout(NOON, programName="Hevy"))).sets
    assert (lifted.reps, lifted.target_reps, lifted.target_load_kg) == (5, None, None)


def test_a_set_that_may_be_a_warm_up_is_not_counted_as_work():
    content = as_csv(workout(NOON, entry("Squat", did(5), warmups=[did(5, 20)])))
    batch = batch_of(content.replace("Squat,1,", "Squat,x,"))
    assert batch.counts == {"workouts": 1, "done sets": 1}
    assert batch.skipped == {"cells of Is Warmup Set? that are not Yes or No (line 2)": 1}


def test_exports_joined_without_a_line_break_double_no_set():
    export = as_csv(workout(NOON, entry("Squat", did(5), did(4), did(3))))
    assert [each.reps for each in only_entry(export + export).sets] == [5, 4, 3]


@pytest.mark.parametrize("bad", [did("five"), did(5, "heavy"), did("nan"), did(5, unit="")])
def test_an_unreadable_set_is_reported_not_taken_for_skipped_or_unloaded(bad):
    batch = batch_of(as_csv(workout(NOON, entry("Squat", did(5), bad))))
    assert batch.counts == {"workouts": 1, "done sets": 1}
    assert all("line 3" in reason for reason in batch.skipped)
    assert batch.skipped


@pytest.mark.parametrize("column", ["Workout DateTime", "Completed Reps", "Completed Weight Unit"])
def test_a_missing_column_is_named(column):
    with pytest.raises(UnreadableFileError, match=f'no "{column}" column'):
        batch_of(resaved(lambda cell: "Other" if cell == column else cell))

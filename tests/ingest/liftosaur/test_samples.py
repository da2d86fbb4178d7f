"""Real exports through the commands, against counts made without this code."""

import json

import pytest

from healthqa.store import editing
from tests.support.commands import manage
from tests.support.export_files import answer, printed
from tests.support.samples import sample

POWERLIFTING, TEXT = "history-2026-powerlifting.csv", "liftohistory-gzclp.txt"
PAGES = "api-history-gzclp-page1.json", "api-history-gzclp-page2.json"
NOUNS = ("workouts", "done sets", "failed sets", "sets without reps", "skipped sets", "warm-ups")
KNOWN = {
    POWERLIFTING: ((143, 2123, 16, 0, 1021, 159), "Bench Press", "115 kg 1 2026-03-03"),
    PAGES[0]: ((200, 2673, 9, 0, 9, 734), "Deadlift", "315 lb 6 2025-02-28"),
    PAGES[1]: ((3, 51, 0, 6, 0, 0), "Deadlift", "65 lb 12 2024-02-25"),
    TEXT: ((203, 2724, 9, 6, 9, 734), "Squat", "255 lb 5 2025-03-13"),
    "export-2026-excerpt.json": ((2, 19, 0, 0, 2, 4), "Romanian Deadlift", "22 kg 10 2026-05-19"),
    "official-example-2025.csv": ((3, 29, 0, 0, 0, 5), "Squat", "100 lb 3 2025-05-20"),
    "official-example-2023.csv": ((3, 29, 0, 0, 0, 5), "Squat", "150 lb 3 2023-12-17"),
}

pytestmark = pytest.mark.usefixtures("database")


def export(name):
    return sample(f"liftosaur/{name}")


@pytest.mark.parametrize("name", KNOWN)
def test_a_real_export_gives_its_counts_and_its_heaviest_set(name):
    counts, exercise, heaviest = KNOWN[name]
    workouts, done, failed, _, skipped, _ = counts
    unit = heaviest.split()[1]
    editing.set_preferences(time_zone="UTC", mass_unit=unit)

    summary = printed("ingest", export(name))
    sets = answer("get_lifting_sets", period="all")["totals"]
    best = answer("get_lifting_sets", period="all", exercise=exercise)["best"]["heaviest"]

    assert all(f" {n:,} {noun}" in summary for n, noun in zip(counts, NOUNS, strict=True) if n)
    assert "Skipped" not in summary
    assert answer("get_training_sessions", period="all")["totals"]["lifting_sessions"] == workouts
    assert (sets["done"], sets["failed"], sets["skipped"]) == (done, failed, skipped)
    assert f"{best['load']} {unit} {best['reps']} {best['day']}" == heaviest


@pytest.mark.parametrize("names", [(*PAGES, TEXT), (TEXT, *PAGES[::-1])])
def test_the_same_records_with_and_without_ids_count_once(names):
    summaries = manage("ingest", *map(export, names)).stdout
    totals = json.loads(manage("tool", "get_lifting_sets", '{"period": "all"}').stdout)["totals"]

    assert (totals["done"], totals["failed"], totals["skipped"]) == (2724, 9, 9)
    assert answer("get_training_sessions", period="all")["totals"]["lifting_sessions"] == 203
    assert summaries.endswith("Nothing was new.\n") or names[0] == TEXT

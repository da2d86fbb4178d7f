"""Real exports, against values that were worked out apart from healthqa."""

import pytest

from healthqa.domain.units import convert
from healthqa.reconcile.training import reconcile
from ingest.export_file import ExportFile
from ingest.readers import read_export
from tests.support.export_files import PARIS, text_file
from tests.support.samples import sample

BENCH = "Bench Press (Barbell)"
# Workouts of nothing but cardio, and rows of cardio that are no warm-up.
CARDIO = {"hevy-spanish": (0, 3), "strong-android-2018": (1, 2)}


@pytest.mark.parametrize(
    ("name", "counts", "lift", "heaviest"),
    [
        ("hevy-2025-kg", (17, 330, 330), "Preacher Curl (Barbell)", (30, 15, "2025-06-23")),
        ("hevy-2026-lb", (183, 3485, 3485), BENCH, (convert(335, "lb", "kg"), 1, "2026-06-04")),
        ("hevy-spanish", (229, 5316, 5296), "Press de Banca (Barra)", (70, 7, "2024-04-29")),
        ("strong-ios-2026", (37, 504, 504), BENCH, (70, 2, "2026-07-15")),
        ("strong-ios-german", (227, 4207, 4184), BENCH, (68.2, 10, "2021-08-04")),
        (
            "strong-android-2018",
            (55, 1235, 1077),
            "Overhead Press (Barbell)",
            (52.5, 5, "2018-09-11"),
        ),
        ("strong-android-2025", (47, 868, 820), BENCH, (80, 1, "2025-05-04")),
    ],
)
def test_workouts_sets_and_the_heaviest(name, counts, lift, heaviest):
    batch = read_export(ExportFile(sample(f"other-lifting-logs/{name}.csv"), PARIS, unit="kg"))
    sessions = reconcile([batch.lifting], {}, {}).sessions
    sets = [(s, e.lift, each.day) for each in sessions for e in each.entries for s in e.sets]
    own = [
        (s.load_kg, s.reps, str(day)) for s, of, day in sets if lift in of.other_names and s.reps
    ]

    logged = batch.lifting.sessions  # The counts include cardio, which becomes workouts.
    rows = sum(len(entry.sets) for each in logged for entry in each.entries)

    assert (len(logged), rows, sum(bool(each.reps) for each, *_ in sets)) == counts
    cardio_days, cardio_rows = CARDIO.get(name, (0, 0))
    assert (len(sessions), len(sets)) == (counts[0] - cardio_days, counts[1] - cardio_rows)
    assert max(own, key=lambda each: each[:2]) == (
        pytest.approx(heaviest[0], abs=0.05),
        *heaviest[1:],
    )
    assert not batch.skipped


@pytest.mark.parametrize("order", [1, -1])
def test_a_cut_download_loses_no_set(tmp_path, order):
    whole = sample("liftosaur/history-2026-powerlifting.csv").read_bytes()
    logs = [read_export(text_file(tmp_path, each)).lifting for each in (whole, whole[:320_000])]
    entries = [
        entry for each in reconcile(logs[::order], {}, {}).sessions for entry in each.entries
    ]

    assert sum(bool(each.reps) for entry in entries for each in entry.sets) == 2123

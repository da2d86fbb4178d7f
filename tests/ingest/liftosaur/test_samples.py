"""Real exports, against counts made without this code."""

from zoneinfo import ZoneInfo

import pytest

from healthqa.domain.training import Outcome
from healthqa.domain.units import convert
from tests.ingest.liftosaur.accounts import batch_of, training_of
from tests.support.samples import sample

NOUNS = ("workouts", "done sets", "failed sets", "sets without reps", "skipped sets", "warm-ups")


def content(name):
    return sample(f"liftosaur/{name}").read_bytes()


@pytest.mark.parametrize(
    ("name", "counts", "key", "heaviest"),
    [
        ("history-2026-powerlifting.csv", (143, 2123, 16, 0, 1021, 159), "bench press", "115 kg 1 2026-03-03"),
        ("history-2026-powerlifting.csv", (143, 2123, 16, 0, 1021, 159), "squat", "165 kg 1 2025-12-22"),
        ("api-history-gzclp-page1.json", (200, 2673, 9, 0, 9, 734), "deadlift", "315 lb 6 2025-02-28"),
        ("api-history-gzclp-page2.json", (3, 51, 0, 6, 0, 0), "deadlift", "65 lb 12 2024-02-25"),
        ("liftohistory-gzclp.txt", (203, 2724, 9, 6, 9, 734), "squat", "255 lb 5 2025-03-13"),
        ("export-2026-excerpt.json", (2, 19, 0, 0, 2, 4), "romanian deadlift", "22 kg 10 2026-05-19"),
        ("official-example-2025.csv", (3, 29, 0, 0, 0, 5), "squat", "100 lb 3 2025-05-20"),
        ("official-example-2023.csv", (3, 29, 0, 0, 0, 5), "squat", "150 lb 3 2023-12-17"),
    ],
)  # fmt: skip
def test_a_real_export_gives_its_counts_and_its_heaviest_set(name, counts, key, heaviest):
    batch = batch_of(content(name), zone=ZoneInfo("UTC"))
    done = [
        (each.load_kg, each.reps, session.day)
        for session in batch.lifting.sessions
        for entry in session.entries
        for each in entry.sets
        if entry.lift.key == key and each.outcome is Outcome.DONE
    ]
    kg, reps, day = max(done, key=lambda each: each[:2])
    unit = heaviest.split()[1]

    assert tuple(batch.counts[noun] for noun in NOUNS) == counts
    assert f"{convert(kg, 'kg', unit):g} {unit} {reps} {day}" == heaviest
    assert not batch.skipped


def test_the_same_records_without_ids_add_nothing():
    pages = [content(f"api-history-gzclp-page{number}.json") for number in (2, 1)]
    before, after = training_of(*pages), training_of(*pages, content("liftohistory-gzclp.txt"))
    assert len(after.sessions) == 203
    assert [each.entries for each in after.sessions] == [each.entries for each in before.sessions]

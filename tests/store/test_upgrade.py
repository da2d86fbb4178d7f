"""A history that 0.1 stored, in which later exports had changed and removed values.

0.1 made the backup by importing `FILES` in their order. Never make it again.
"""

import pytest

from healthqa.domain.errors import HealthqaError
from healthqa.imports.importer import import_file
from healthqa.store import backup, day_records, writing
from tests.support.apple_exports import apple_xml, records, run
from tests.support.batches import NOW, complete
from tests.support.samples import FIXTURES

STEPS = dict.fromkeys(range(1, 31), 10_000)
WALKS, LATER = {5: 900, 20: 900}, dict.fromkeys(range(32, 36), 8000)
FILES = {
    "typo.xml": apple_xml(
        21,
        records("steps", "iPhone", dict.fromkeys(range(1, 21), 10_000) | {21: 50}),
        records("weight", "Scale", {1: 80, 10: 8.8}),
        run(3),
        run(3, hour=18),
    ),
    "corrected.xml": apple_xml(
        31, records("steps", "iPhone", STEPS), records("weight", "Scale", {1: 80, 20: 81}), run(3)
    ),
    "older.xml": apple_xml(11, records("weight", "Scale", {-1: 79, 1: 85})),
    "new-phone.xml": apple_xml(
        36, records("steps", "Walks", WALKS), records("steps", "New iPhone", LATER)
    ),
}
AS_0_1_LEFT_THEM = dict.fromkeys(range(1, 5), 10_000) | WALKS | LATER


@pytest.fixture(autouse=True)
def restored(database):
    backup.restore(FIXTURES / "backups" / "0.1-revised.zip", NOW)


@pytest.fixture
def ingest(tmp_path):
    def take(text):
        (tmp_path / "export.xml").write_text(text)
        return import_file(tmp_path / "export.xml", NOW)

    return take


def stored():
    return complete("steps"), complete(), [each.start.hour for each in day_records.WORKOUTS.items()]


def test_it_opens_as_it_was_and_is_undone_latest_first():
    assert stored() == (AS_0_1_LEFT_THEM, {-1: 79, 1: 80, 20: 81}, [7])
    with pytest.raises(HealthqaError, match=r"latest first; remove new-phone\.xml"):
        writing.remove(2)

    writing.remove(4)
    assert stored() == (STEPS, {-1: 79, 1: 80, 20: 81}, [7])
    writing.remove(3)
    writing.remove(2)
    assert stored() == (dict.fromkeys(range(1, 21), 10_000), {1: 80, 10: 8.8}, [7, 18])


def test_the_old_phones_export_brings_back_what_0_1_let_the_new_phone_remove(ingest):
    assert not ingest(FILES["corrected.xml"]).held
    assert stored() == (STEPS | LATER, {-1: 79, 1: 80, 20: 81}, [7])


def test_with_no_owner_known_it_is_protected_by_disagreement(ingest):
    before = stored()
    theirs = records("weight", "Scale", dict.fromkeys(range(-5, 40), 58))
    assert ingest(apple_xml(40, theirs, born="1993-06-06")).held
    assert stored() == before


def test_a_deletion_on_the_phone_reaches_what_0_1_stored(ingest):
    writing.remove(4)
    ingest(apple_xml(40, records("steps", "iPhone", STEPS), records("weight", "Scale", {1: 80})))
    assert (complete("steps"), complete()) == (STEPS, {-1: 79, 1: 80})


@pytest.mark.parametrize(("recorder", "is_held"), [("Walks", False), ("iPhone", True)])
def test_another_history_that_begins_on_the_same_day_removes_no_workout(ingest, recorder, is_held):
    backup.restore(FIXTURES / "backups" / "0.1.zip", NOW, replace=True)
    workouts, first_day = set(day_records.WORKOUTS.items()), -49
    theirs = records("steps", recorder, {first_day: 800}), run(first_day, by="Strava")

    assert bool(ingest(apple_xml(-28, *theirs)).held) == is_held
    assert workouts <= set(day_records.WORKOUTS.items())

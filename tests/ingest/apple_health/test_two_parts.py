"""A large export is read in two parts at once, and must read exactly as it does whole."""

import random
import sys
from contextlib import contextmanager, nullcontext
from datetime import date
from zoneinfo import ZoneInfo

import pytest

from benchmarks.untidy_export import write_untidy_export
from ingest.apple_health import contents, second_process, two_parts
from ingest.export_file import ExportFile, UnreadableFileError, ignore_progress
from tests.ingest.apple_health.exports import (
    PHONE,
    TYPED,
    app,
    element,
    read_path,
    record,
    rings,
    slept,
    stamp,
    steps,
    values,
    workout,
    xml,
    zipped,
)
from tests.ingest.apple_health.test_markup import damaged
from tests.support.samples import sample

WALKS = [steps(day, f"{day:02} 09:00") for day in range(1, 11)]


def of_every_kind(day):
    return [
        steps(100, f"{day} 09:00", "20 09:00" if day == 19 else None, by=app(f"Band {day}")),
        steps(200, f"{day} 09:00", by=PHONE, inside=TYPED),
        steps(1, "1900-01-01 00:00:00 +0000"),
        record("Headache", "HKCategoryValueSeverityMild", None, f"{day} 10:00"),
        slept("AsleepDeep", f"{day} 01:00", f"{day} 02:00"),
        workout("Running", f"{day} 11:00", f"{day} 12:00"),
        rings(day, 500, 30, 12),
        element("Audiogram"),
    ]


MIXED = xml(*(each for day in range(10, 20) for each in of_every_kind(day)))


@pytest.fixture
def written(tmp_path):
    def write(content):
        (tmp_path / "export.xml").write_bytes(content)
        return tmp_path / "export.xml"

    return write


@pytest.fixture
def in_this_process(monkeypatch):
    monkeypatch.setattr(second_process, "running", nullcontext)


@contextmanager
def as_if_large():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(two_parts, "LEAST_BYTES", 0)
        yield


def is_read_in_two(path):
    with as_if_large():
        file = ExportFile(path, ZoneInfo("UTC"))
        return two_parts.read_in_two_parts(file, ignore_progress) is not None


def outcome(path):
    try:
        return read_path(path, "Europe/Paris")
    except UnreadableFileError as error:
        return str(error)


def outcome_either_way(path):
    whole = outcome(path)
    with as_if_large():
        assert outcome(path) == whole
    return whole


def test_an_untidy_export_reads_the_same(tmp_path):
    path = write_untidy_export(tmp_path / "export.zip", date(2026, 3, 1), days=20, seed=3)

    assert is_read_in_two(path)
    assert len(outcome_either_way(path).observations) > 50


@pytest.mark.parametrize(
    "name", ["native-v3-2017-many-apps.zip", "native-v13-2023-watch-localized-name.zip"]
)
def test_real_exports_read_the_same(name):
    path = sample(f"apple-health/{name}")

    assert is_read_in_two(path)
    assert outcome_either_way(path).observations


def test_both_parts_may_hold_every_kind_of_element(written):
    assert is_read_in_two(written(MIXED))
    assert len(outcome_either_way(written(MIXED)).workouts) == 10


@pytest.mark.parametrize(
    "elements",
    [
        [WALKS[0], "<Correlation>", *WALKS[1:], "</Correlation>"],
        [WALKS[0], "<!--", *WALKS[1:], "-->"],
        [*WALKS, element("ExportDate", value=stamp("05 12:00"))],
        [*WALKS, element("Me", HKCharacteristicTypeIdentifierDateOfBirth="1990-01-01")],
        [record("Sway", 1, "m", "01 09:00"), *WALKS, record("Sway", 1, "kg", "02 09:00")],
    ],
    ids=["cut in an element", "cut in a comment", "late date", "late owner", "two units"],
)
def test_a_file_whose_parts_depend_on_each_other_is_read_whole(written, in_this_process, elements):
    path = written(xml(*elements))

    assert not is_read_in_two(path)
    assert values(outcome_either_way(path), "steps")[1] == 1


def test_a_wrong_checksum_is_refused(tmp_path):
    path = zipped(tmp_path / "export.zip", {"export.xml": MIXED + b" " * 100_000})
    content = bytearray(path.read_bytes())
    content[content.rindex(b"PK\x01\x02") + 16] ^= 1
    path.write_bytes(content)

    assert "zip is cut short or damaged" in outcome_either_way(path)


def test_the_parts_together_may_hold_no_more_than_the_limit(written, in_this_process, monkeypatch):
    monkeypatch.setattr(contents, "MAX_RECORDS", len(WALKS) - 1)

    assert "over 9 records" in outcome_either_way(written(xml(*WALKS)))


def test_a_file_that_changes_between_the_two_readings_is_read_again(written, monkeypatch):
    @contextmanager
    def after_a_change(work):
        written(xml(*WALKS).replace(b'value="1"', b'value="7"'))
        yield work

    monkeypatch.setattr(second_process, "running", after_a_change)

    assert not is_read_in_two(written(xml(*WALKS)))


@pytest.mark.parametrize("program", ["/usr/bin/false", "/no/such/python"])
def test_a_second_process_that_fails_changes_nothing(written, monkeypatch, program):
    monkeypatch.setattr(sys, "executable", program)

    assert not is_read_in_two(written(MIXED))
    assert outcome_either_way(written(MIXED)).workouts


@pytest.mark.parametrize("has_ended", [False, True])
def test_a_process_that_was_started_early_is_used_or_replaced(written, monkeypatch, has_ended):
    monkeypatch.setattr(second_process, "_waiting", waiting := [])
    for size in (100, 10**8, 10**8):
        second_process.start_early(size)
    [process] = waiting
    if has_ended:
        process.kill()
        process.wait()

    assert is_read_in_two(written(MIXED))
    assert (waiting, process.poll() is None) == ([], False)


def test_random_damage_has_the_same_outcome(written, in_this_process):
    in_two = 0
    for seed in range(100):
        path = written(damaged(MIXED, random.Random(seed)))
        outcome_either_way(path)
        in_two += is_read_in_two(path)

    assert 0 < in_two < 100

"""Bad files are refused by the real command, with its memory and processor time capped."""

import struct
import subprocess
import sys
import zipfile

import pytest

from healthqa.store.models import Import
from ingest.apple_health import container, contents, records
from ingest.export_file import MAX_TEXT_BYTES, UnreadableFileError
from tests.ingest.apple_health.exports import app, record, slept, steps, workout, xml, zipped
from tests.support.samples import ROOT

MB = 1024**2
CAPPED = f'ulimit -t 20; ulimit -d {1536 * 1024} 2>/dev/null; exec "$@"'  # macOS has no such -d.
WALKS = xml(*(steps(n, "10 09:00") for n in range(500)))
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))


def with_doctype(declarations):
    return WALKS.replace(
        b"<HealthData", f"<!DOCTYPE HealthData [{declarations}]><HealthData".encode()
    )


def steps_json(qty="1", date="2026-03-13 00:00:00 +0100"):
    metric = f'{{"name": "step_count", "data": [{{"date": "{date}", "qty": {qty}}}]}}'
    return f'{{"data": {{"metrics": [{metric}]}}}}'.encode()


def bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("export.xml", WALKS[:200] + b" " * (64 * MB))
    return path.read_bytes()


def bomb_that_hides_its_size(path):
    content = bytearray(bomb(path))
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, MB)
    return content


def padded(path, start, size):
    with path.open("wb") as file:
        file.write(start)
        file.truncate(size)


# The cause that the refusal must name, and the file's bytes, unless it is written in place.
BAD_FILES = {
    "half a zip": ("zip is cut short", lambda p: zipped(p, {"a.xml": WALKS}).read_bytes()[:900]),
    "half the XML": ("XML is cut short", lambda p: WALKS[: len(WALKS) // 2]),
    "entity bomb": ("declares entities", lambda p: with_doctype(f'<!ENTITY e0 "ha">{LAUGHS}')),
    "outside entity": ("declares entities", lambda p: with_doctype('<!ENTITY e SYSTEM "a.txt">')),
    "zip bomb": ("200 times its size", bomb),
    "lying zip bomb": ("zip is cut short or damaged", bomb_that_hides_its_size),
    "giant XML": ("over 16 GB", lambda p: padded(p, WALKS, container.MAX_XML_BYTES + 1)),
    "giant XML line": ("far too long", lambda p: xml(f'<Record value="{"9" * 50 * MB}"/>')),
    "deep XML": ("far too long", lambda p: xml("<Record>" * 6 * MB)),
    "XML of no numbers": ("no number", lambda p: xml(steps("inf", "10 09:00"))),
    "XML from 9999": ("impossible date", lambda p: xml(steps(1, "9999-12-31 23:59:59 -1200"))),
    "giant JSON": ("over 256 MB", lambda p: padded(p, steps_json(), MAX_TEXT_BYTES + 1)),
    "half the JSON": ("cut short", lambda p: steps_json()[:-9]),
    "deep JSON": ("nested far deeper", lambda p: b'{"data":' * MB),
    "crowded JSON": ("over 12,000,000 values", lambda p: b"[" + b"{}," * 20 * MB + b"{}]"),
    "NaN in JSON": ("readable date or number", lambda p: steps_json("NaN")),
    "overflow in JSON": ("readable date or number", lambda p: steps_json("1e999")),
    "JSON from year 1": ("readable date", lambda p: steps_json(date="0001-01-01 00:00:00 +2359")),
    "giant CSV line": ("far longer", lambda p: b"Date/Time,Step Count (count)\n" + b"9" * 50 * MB),
}


@pytest.mark.parametrize(("cause", "make"), BAD_FILES.values(), ids=list(BAD_FILES))
def test_a_bad_file_gets_one_sentence_and_changes_nothing(database, tmp_path, cause, make):
    path = tmp_path / "export"
    if content := make(path):
        path.write_bytes(content)
    command = ["sh", "-c", CAPPED, "sh", sys.executable, ROOT / "manage.py", "ingest", path]
    finished = subprocess.run(command, capture_output=True, text=True, timeout=300)
    path.unlink()

    assert (finished.returncode, finished.stdout) == (1, "")
    assert len(finished.stderr.splitlines()) == 1
    assert cause in finished.stderr
    assert not Import.objects.exists()


@pytest.mark.parametrize(
    ("limit", "element"),
    [
        ("MAX_RECORDS", steps(1, "10 09:00")),
        ("MAX_SLEEP_RECORDS", slept("Asleep", "09 23:00", "10 06:00")),
        ("MAX_WORKOUTS", workout("Running", "10 09:00", "10 10:00")),
    ],
    ids=["records", "sleep", "workouts"],
)
def test_more_of_anything_than_memory_could_hold_is_refused(
    read_bytes, monkeypatch, limit, element
):
    monkeypatch.setattr(contents, limit, 3)

    assert read_bytes(xml(*[element] * 3))
    with pytest.raises(UnreadableFileError, match="over 3 "):
        read_bytes(xml(*[element] * 4))


def test_a_thousand_different_faults_make_a_short_summary(read_bytes):
    odd = [record("StepCount", 1, f"unit{n}", "10 09:00", by=app("Odd")) for n in range(1000)]
    skipped = read_bytes(xml(steps(1, "10 09:00"), *odd)).skipped

    assert (len(skipped), skipped.total()) == (41, 1000)


def test_more_sources_than_any_phone_has_are_refused(read_bytes, monkeypatch):
    monkeypatch.setattr(records, "MAX_ORIGINS", 3)
    walks = [steps(1, "10 09:00", by=app(f"App {n}")) for n in range(4)]

    assert read_bytes(xml(*walks[:3]))
    with pytest.raises(UnreadableFileError, match="far more types and sources"):
        read_bytes(xml(*walks))

import struct
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from zoneinfo import ZoneInfo

import pytest

from ingest.apple_health import container
from ingest.apple_health.reader import read
from ingest.export_file import MAX_TEXT_BYTES, ExportFile, UnreadableFileError
from ingest.readers import UnrecognisedFileError, read_export
from tests.ingest.apple_health.exports import read_path, steps, values, xml, zipped
from tests.support.samples import FIXTURES, ROOT

EXPORT = xml(*(steps(10, f"10 09:{minute:02}") for minute in range(60)))
CDA = b'<?xml version="1.0"?><ClinicalDocument/>'


@pytest.fixture
def path(tmp_path):
    return tmp_path / "export.zip"


@pytest.mark.parametrize("compression", [zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED])
def test_a_zip_is_streamed_with_progress_from_any_thread(path, monkeypatch, compression):
    monkeypatch.setattr(container, "CHUNK_BYTES", 200)
    shares = []
    file = ExportFile(zipped(path, {"a.xml": EXPORT}, compression), ZoneInfo("UTC"), shares.append)
    with ThreadPoolExecutor() as pool:
        batch = pool.submit(read, file).result()

    assert values(batch, "steps") == {10: 600}
    assert shares == sorted(shares)
    assert shares[0] < 0.1 < shares[-1] == 1


@pytest.mark.parametrize(
    "content", [b"<gpx/>", b"PK,Name\n1,<HealthData>", b'{"a": "<HealthData>"}']
)
def test_other_files_are_left_to_other_readers(read_bytes, content):
    assert read_bytes(content) is None


def test_the_copy_for_clinics_is_named_and_never_loaded(path):
    with path.open("wb") as file:
        file.write(CDA)
        file.truncate(2 * MAX_TEXT_BYTES)

    with pytest.raises(UnrecognisedFileError, match="copy for clinics"):
        read_export(ExportFile(path, ZoneInfo("UTC")))


def test_other_zips_are_left_to_other_readers_even_a_workbook_cut_short(path):
    assert read_path(zipped(path, {"export_cda.xml": CDA})) is None
    assert read_path(zipped(path, {"[Content_Types].xml": CDA, "xl/a.xml": EXPORT})) is None
    path.write_bytes(path.read_bytes()[:-40])
    assert read_path(path) is None


@pytest.mark.parametrize(
    ("name", "unwanted"),
    [("auto_export/daily.json", "pyarrow"), ("apple_health/nap.xml", "pandas")],
)
def test_a_slow_library_is_not_loaded_without_need(name, unwanted):
    script = (
        "import sys, pathlib, zoneinfo; from ingest.readers import ExportFile, read_export;"
        "read_export(ExportFile(pathlib.Path(sys.argv[1]), zoneinfo.ZoneInfo('UTC')));"
        "sys.exit(sys.argv[2] in sys.modules)"
    )

    assert subprocess.call([sys.executable, "-c", script, FIXTURES / name, unwanted], cwd=ROOT) == 0


def test_a_zip_cut_short_is_refused(path):
    path.write_bytes(zipped(path, {"export.xml": EXPORT}).read_bytes()[:300])

    with pytest.raises(UnreadableFileError, match="zip is cut short"):
        read_path(path)


def test_one_changed_digit_deep_in_a_zip_is_noticed(path):
    zipped(path, {"export.xml": xml(" " * 100_000, steps(1234, "10 09:00"))}, zipfile.ZIP_STORED)
    path.write_bytes(path.read_bytes().replace(b'"1234"', b'"9234"'))

    with pytest.raises(UnreadableFileError, match="damaged"):
        read_path(path)


def test_a_size_that_overflowed_its_field_in_the_zip_loses_nothing(path, monkeypatch):
    monkeypatch.setattr(container, "ZIP_SIZE_WRAPS_AT", 100_000)
    content = xml(" " * 180_000, steps(1234, "10 09:00"))
    packed = bytearray(zipped(path, {"export.xml": content}).read_bytes())
    struct.pack_into("<I", packed, packed.rindex(b"PK\1\2") + 24, len(content) % 100_000)
    path.write_bytes(packed)

    assert values(read_path(path), "steps") == {10: 1234}


def test_a_zip_that_expands_without_bound_is_refused(path):
    zipped(path, {"export.xml": xml("<a/>" * (container.HARMLESS_BYTES // 4))})

    with pytest.raises(UnreadableFileError, match="200 times its size"):
        read_path(path)


def test_xml_over_the_size_limit_is_refused_unread(path):
    with path.open("wb") as file:
        file.write(EXPORT)
        file.truncate(container.MAX_XML_BYTES + 1)

    with pytest.raises(UnreadableFileError, match="over 16 GB"):
        read_path(path)


def test_two_exports_in_one_zip_are_refused(path):
    with pytest.raises(UnreadableFileError, match="several exports"):
        read_path(zipped(path, {"old/export.xml": EXPORT, "new/export.xml": EXPORT}))


def test_a_compression_that_cannot_be_streamed_is_refused(path):
    with pytest.raises(UnreadableFileError, match="unzip it"):
        read_path(zipped(path, {"export.xml": EXPORT}, zipfile.ZIP_BZIP2))

"""The scanner against a real XML parser, record by record."""

from datetime import UTC, date, datetime
from io import BytesIO
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from benchmarks.untidy_export import write_untidy_export
from ingest.apple_health import shapes
from ingest.apple_health.container import Chunk, find_xml
from ingest.apple_health.markup import blocks, plain
from ingest.apple_health.shapes import Field, Role
from ingest.batch import recorder_id
from ingest.export_file import ExportFile
from tests.ingest.apple_health.exports import PHONE, TYPED, app, element, record, steps, values, xml
from tests.support.samples import FIXTURES, sample

TEXTS = {
    "type": Field.TYPE,
    "sourceName": Field.SOURCE,
    "sourceVersion": Field.VERSION,
    "unit": Field.UNIT,
}
KEYS = {"HKTimeZone": Role.TIME_ZONE, "HKWasUserEntered": Role.USER_ENTERED}


def scanned(content, chunk_bytes):
    chunks = (
        Chunk(content[at : at + chunk_bytes], 0) for at in range(0, len(content), chunk_bytes)
    )
    rows = []
    for block in blocks(chunks):
        tags = block.top_level(Role.RECORD)
        if not len(tags):
            continue
        notes = [block.metadata(tags, role) for role in KEYS.values()]
        amounts = block.spans(tags, Field.AMOUNT).numbers().tolist()
        words = map(plain, block.raw(tags, Field.VALUE))
        rows += zip(
            *(map(plain, block.raw(tags, field)) for field in TEXTS.values()),
            *(block.spans(tags, field).instants().tolist() for field in (Field.START, Field.END)),
            [
                word if amount != amount else amount
                for amount, word in zip(amounts, words, strict=True)
            ],
            *([found.get(place) for place in range(len(tags))] for found in notes),
            strict=True,
        )
    return rows


def parsed(content):
    def row(record):
        notes = {each.get("key"): each.get("value") for each in record.iterfind("MetadataEntry")}
        value = record.get("value", "")
        return (
            *(record.get(name, "") for name in TEXTS),
            *(seconds(record.get(name)) for name in ("startDate", "endDate")),
            float(value) if record.get("unit") else value,
            *map(notes.get, KEYS),
        )

    return list(map(row, etree.parse(BytesIO(content)).iterfind("Record")))


def seconds(text):
    return int(datetime.strptime(text, "%Y-%m-%d %H:%M:%S %z").astimezone(UTC).timestamp())


def xml_of(path):
    return b"".join(chunk.data for chunk in find_xml(ExportFile(path, ZoneInfo("UTC"))))


def assert_both_agree(content, chunk_bytes):
    expected = parsed(content)
    assert expected
    assert scanned(content, chunk_bytes) == expected


@pytest.mark.parametrize("name", ["correlations", "overlapping-sleep", "phone-and-watch", "units"])
@pytest.mark.parametrize("chunk_bytes", [61, 4096])
def test_the_fixtures_read_as_lxml_reads_them(name, chunk_bytes):
    assert_both_agree(xml_of(FIXTURES / f"apple_health/{name}.xml"), chunk_bytes)


def test_an_untidy_export_reads_as_lxml_reads_it(tmp_path):
    path = write_untidy_export(tmp_path / "export.zip", date(2026, 3, 1), days=8, seed=3)

    assert_both_agree(xml_of(path), 300_000)


@pytest.mark.parametrize(
    "name",
    [
        "native-v3-2017-many-apps.zip",
        "native-v13-2023-watch-localized-name.zip",
        "native-2025-workouts-weight.xml",
    ],
)
def test_real_exports_read_as_lxml_reads_them(name):
    assert_both_agree(xml_of(sample(f"apple-health/{name}")), 500_000)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.data())
def test_any_names_and_order_of_attributes_read_as_lxml_reads_them(data):
    def record():
        attributes = {
            "type": data.draw(st.sampled_from(["Face", "Fade", "Feed"])),
            "sourceName": data.draw(st.text("abc09 <>&'\"é/=", max_size=6)),
            "unit": "count",
            "startDate": "2026-01-10 09:00:00 +0100",
            "endDate": "2026-01-10 09:10:00 -0330",
            "value": data.draw(st.floats(0, 1e9)),
        }
        name = data.draw(st.sampled_from(["Record", "Record", "Radora"]))
        key = data.draw(st.sampled_from(["HKTimeZone", "HKTimaZona", "HKWasUserEntered"]))
        shuffled = dict(data.draw(st.permutations(list(attributes.items()))))
        return element(name, element("MetadataEntry", key=key, value="1"), **shuffled)

    content = xml(steps(1, "10 09:00"), *(record() for _ in range(4)))

    assert_both_agree(content, data.draw(st.integers(40, 2000)))


def test_the_worked_example_is_true():
    tag = b'<Record type="Steps" unit="count" value="812"/>'
    [block, last] = blocks([Chunk(b"<HealthData>" + tag + b"</HealthData>", 1)])
    [found] = [each for each in (block, last) if len(each.top_level(Role.RECORD))]
    tags = found.top_level(Role.RECORD)

    chars = np.frombuffer(tag, np.uint8)
    stencil = shapes.layout_of(shapes.coded_shapes(chars, chars.copy(), chars.copy()).tobytes())[1]
    form = (chars & np.frombuffer(stencil, np.uint8)).tobytes().rstrip(b"\0")

    assert shapes.shape_of(tag).decode() in shapes.__doc__
    assert form.replace(b"\0", b"_").decode() in shapes.__doc__
    assert [
        (spans.starts[0] - found.cuts[tags[0]], spans.ends[0] - found.cuts[tags[0]])
        for spans in (found.spans(tags, f) for f in (Field.TYPE, Field.UNIT, Field.AMOUNT))
    ] == [(14, 19), (27, 32), (41, 44)]


@pytest.mark.parametrize(
    ("right", "wrong", "reported"),
    [
        ("<Record", "<Radora", "Radora"),
        ("value=", "vblue=", "Record"),
        ("endDate=", "andFate=", "Record"),
    ],
)
def test_a_name_that_only_has_the_shape_of_a_known_one_is_not_read(export, right, wrong, reported):
    batch = export(steps(900, "10 09:00").replace(right, wrong), steps(100, "10 10:00"))

    assert values(batch, "steps") == {10: 100}
    assert batch.skipped == {f"{reported} entries (not read)": 1}


def test_records_that_have_one_shape_keep_their_own_types_and_sources(export):
    kinds = [(kind, name) for kind in ("Face", "Fade") for name in ("Band 1", "Band 2", "Hand 2")]
    batch = export(
        *(record(kind, 1, "m", f"1{n} 09:00", by=app(name)) for n, (kind, name) in enumerate(kinds))
    )

    assert [
        (metric.label, daily.recorder)
        for metric, days in batch.observations.items()
        for daily in days.values()
    ] == [(kind, recorder_id(name)) for kind, name in kinds[3:] + kinds[:3]]


def test_every_known_name_has_a_shape_of_its_own():
    names = {*shapes._ELEMENTS, *shapes._METADATA_KEYS, *shapes._FIELDS}

    assert names <= set(shapes._NAMES.values())


def test_a_metadata_key_that_only_has_the_shape_of_a_known_one_is_ignored(export):
    other = steps(300, "10 09:00", by=app("Band"), inside=TYPED.replace("Entered", "Antarad"))

    assert values(export(other, steps(100, "10 09:00", by=PHONE)), "steps") == {10: 100}


def test_an_unknown_element_is_named_but_a_correlation_is_not(export):
    walk = steps(100, "10 09:00")
    batch = export(walk, element("Correlation", walk), *[element("StateOfMind", valence=0.5)] * 2)

    assert batch.skipped == {"StateOfMind entries (not read)": 2}

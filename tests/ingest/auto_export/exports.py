import json

from ingest.auto_export.reader import read
from ingest.export_file import ExportFile
from tests.support.export_files import PARIS, text_file
from tests.support.samples import FIXTURES

FOLDER = FIXTURES / "auto_export"


def fixture(name, zone=PARIS):
    return read(ExportFile(FOLDER / name, zone))


def at(time="00:00:00", day=13):
    return f"2026-03-{day:02} {time} +0100"


def point(qty, time="00:00:00", day=13, **fields):
    return {"date": at(time, day), "qty": qty, **fields}


def metric(*points, name="step_count", units="count"):
    return {"name": name, "units": units, "data": list(points)}


def sleep(*points):
    return metric(*points, name="sleep_analysis", units="hr")


def json_file(folder, *metrics, **lists):
    return text_file(folder, json.dumps({"data": {"metrics": metrics, **lists}}), "export.json")

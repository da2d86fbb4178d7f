"""Made-up files, and what a batch says about them."""

import json
from contextlib import suppress
from datetime import datetime
from io import StringIO
from zoneinfo import ZoneInfo

import xlsxwriter
from django.core.management import call_command
from hypothesis import strategies as st

from ingest.export_file import ExportFile, UnreadableFileError
from ingest.readers import read_export

PARIS = ZoneInfo("Europe/Paris")


def text_file(folder, text, name="export.csv", zone=PARIS):
    path = folder / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return ExportFile(path, zone)


def workbook_file(folder, sheets, name="export.xlsx", created="2026-03-20 12:00"):
    with xlsxwriter.Workbook(folder / name, {"default_date_format": "yyyy-mm-dd"}) as book:
        book.set_properties({"created": datetime.fromisoformat(created)})
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
    return ExportFile(folder / name, PARIS)


def values(batch, name):
    """One metric's values by ISO date, to two decimals."""
    days = next((days for metric, days in batch.observations.items() if metric.name == name), {})
    return {day.isoformat(): round(daily.value, 2) for day, daily in days.items()}


def read_or_refuse(file):
    """Any file gives possible values or a sentence, and never a traceback."""
    with suppress(UnreadableFileError):
        for metric, days in read_export(file).observations.items():
            lowest, highest = metric.possible
            assert all(lowest <= daily.value <= highest for daily in days.values())


ODD_TEXTS = [
    *("", " ", "-", '"', ",", ";", "\t", "\n", "\r", "\0", "(", ")", "[", "²", "٣", "1,234"),
    *("nan", "inf", "1e999", "1e308", "-1e308", "-5", "9" * 400, "Yes", "24:61", "13/13/2026"),
    *("0001-01-01 00:00:00 +2359", "9999-12-31 23:59:59 -2359", "1970-01-02", "2099-12-31"),
    *("01/02/2026", "2026-03-13 00:00:00 +9999"),
]


@st.composite
def damaged(draw, original):
    """The bytes with a few stretches replaced."""
    data = bytearray(original)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        patch = draw(st.sampled_from(ODD_TEXTS).map(str.encode) | st.binary(max_size=4))
        data[start : start + draw(st.integers(0, 20))] = patch
    return bytes(data)


def printed(*arguments):
    """What a `manage.py` command prints, without the second that a new process takes."""
    out = StringIO()
    call_command(*map(str, arguments), stdout=out)
    return out.getvalue()


def answer(tool, **arguments):
    return json.loads(printed("tool", tool, json.dumps(arguments)))

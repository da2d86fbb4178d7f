"""Recognises the Health app's export."""

from ingest.batch import Batch
from ingest.export_file import ExportFile


def read(file: ExportFile) -> Batch | None:
    return None

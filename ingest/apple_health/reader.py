"""Recognises the Health app's export. Every file is offered here first, so this stays light."""

from ingest.apple_health.container import find_xml
from ingest.batch import Batch
from ingest.export_file import ExportFile


def read(file: ExportFile) -> Batch | None:
    chunks = find_xml(file)
    if chunks is None:
        return None
    from ingest.apple_health.export import read_xml  # Brings in pyarrow.

    return read_xml(chunks, file.zone, file.progress)

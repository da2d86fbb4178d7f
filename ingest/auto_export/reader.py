"""Reads a file that Health Auto Export saved."""

from ingest.auto_export.days import read_days
from ingest.batch import Batch
from ingest.export_file import ExportFile, UnreadableFileError

_LZFSE_BLOCKS = (b"bvx2", b"bvx1", b"bvxn", b"bvx-")


def read(file: ExportFile) -> Batch | None:
    if any(block in file.head[:16] for block in _LZFSE_BLOCKS):
        raise UnreadableFileError(
            "It is one of Health Auto Export's own .hae sync files; export JSON or CSV instead."
        )
    batch = read_days(file, stored=lambda name, days: {})
    if batch is None:
        return None
    batch.refuse_if_empty()
    batch.buckets = {}  # Only pushes build on each other.
    return batch

"""Recognises an export by its content and reads it."""

from importlib import import_module

from ingest.batch import Batch
from ingest.export_file import ExportFile, UnreadableFileError

# Each has `read(file) -> Batch | None`, where None means "not mine". Apple's goes first because
# its files are the only ones too large to hold in memory.
READERS = ("apple_health", "macrofactor", "liftosaur", "auto_export")


class UnrecognisedFileError(UnreadableFileError):
    """Passed over in a folder, where other files are to be expected."""


def read_export(file: ExportFile) -> Batch:
    if not file.head:
        raise UnreadableFileError("It is empty; export it again.")
    for name in READERS:
        batch: Batch | None = import_module(f"ingest.{name}.reader").read(file)
        if batch is not None:
            return batch
    raise UnrecognisedFileError(
        "It is not an export from Apple Health, Health Auto Export, Liftosaur or MacroFactor"
        + ("; if it is a zip of such files, unzip it first." if file.is_zip else ".")
    )

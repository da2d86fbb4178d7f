"""Runs an import, however the file arrived."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from hashlib import file_digest
from pathlib import Path

from xxhash import xxh3_128

from healthqa.domain.errors import HealthqaError
from healthqa.domain.sources import Source
from healthqa.imports.restoring import is_backup
from healthqa.store import day_records, editing, own_entries, writing
from healthqa.store.locks import unless_erased
from healthqa.store.summary import Summary
from healthqa.store.writing import Choice
from ingest.batch import Batch
from ingest.export_file import (
    ExportFile,
    Progress,
    UnitNeededError,
    UnreadableFileError,
    ignore_progress,
)
from ingest.readers import UnrecognisedFileError, read_export

__all__ = [
    "Choice",
    "PlainTableError",
    "RefusedFileError",
    "Summary",
    "digest_of",
    "import_fetched",
    "import_file",
]

_one_at_a_time = threading.Lock()  # Two large files at once would need twice the memory.


class RefusedFileError(HealthqaError):
    """Names the file. Nothing stored has changed."""


class PlainTableError(UnrecognisedFileError):
    pass


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """An import makes millions of objects and no cycles. The search took a tenth of it."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@unless_erased()
@_without_garbage_collection()
def import_file(
    path: Path,
    now: datetime,
    progress: Progress = ignore_progress,
    choice: Choice | None = None,
    is_handed_over: bool = True,
    unit: str = "",
) -> Summary:
    """A file that was only found in a folder must be unmistakably an export."""
    name = path.name.encode(errors="replace").decode()
    zone = own_entries.zone()
    try:
        if is_backup(path):
            raise UnrecognisedFileError(
                "It is a healthqa backup; load it with the restore command."
            )
        with _one_at_a_time:
            batch = _read(ExportFile(path, zone, progress, day_records.ROUTES.items, unit))
        if batch.source is Source.TABLE and not is_handed_over:
            raise PlainTableError("It is a plain table, which could be about anything.")
        digest = digest_of(path)
    except UnreadableFileError as error:
        raise RefusedFileError(f"{name}: {error}") from error
    except OSError as error:
        raise RefusedFileError(f"{name}: It cannot be read ({error.strerror}).") from error
    summary = writing.write(batch, name, digest, now, zone, choice, repairs=is_handed_over)
    return _with_its_units(batch, summary)


def _read(file: ExportFile) -> Batch:
    """The unit of a lifting log that states none is asked for once, and then remembered."""
    remembered = own_entries.preferences().lifting_unit
    try:
        batch = read_export(file)
    except UnitNeededError:
        if not remembered:
            raise
        return read_export(replace(file, unit=remembered))
    if file.needed_unit and file.unit != remembered:
        editing.set_preferences(lifting_unit=file.unit)
    return batch


def import_fetched(batch: Batch, name: str, digest: str, now: datetime) -> Summary:
    """For a push or a sync, which tells how things stand now."""
    summary = writing.write(replace(batch, made_at=now), name, digest, now, own_entries.zone())
    return _with_its_units(batch, summary)


def _with_its_units(batch: Batch, summary: Summary) -> Summary:
    """Glucose is shown as the person's own export gives it, until they choose."""
    if batch.has_molar_glucose and not (summary.held or own_entries.preferences().glucose_unit):
        editing.set_preferences(glucose_unit="mmol/L")
    return summary


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, xxh3_128).hexdigest()

"""Files that a browser sends in parts, kept only until they are imported."""

import os
import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Protocol

from healthqa.domain.errors import HealthqaError
from healthqa.home import private_folder
from healthqa.imports import jobs
from healthqa.imports.importer import RefusedFileError, Summary, import_file
from healthqa.imports.restoring import is_backup, restore_upload
from ingest.apple_health import second_process
from ingest.export_file import Progress

MAX_BYTES = 16 * 1024**3
ABANDONED_AFTER = timedelta(hours=1)
_SPARE_BYTES = 256 * 1024**2  # The database needs room for what the file holds.
_LONGEST_NAME = 60  # In characters: a file system allows 255 bytes.

_arriving: dict[str, "_Upload"] = {}
_importing: set[Path] = set()


class Readable(Protocol):
    def read(self, size: int = ..., /) -> bytes: ...


@dataclass(frozen=True)
class _Upload:
    path: Path
    size: int
    restores: bool  # The person chose it as a backup that may replace what is stored.
    modified_ms: int | None


def begin(name: str, size: int, restores: bool = False, modified_ms: int | None = None) -> str:
    folder = private_folder("uploads")
    if not 0 <= size <= MAX_BYTES:
        raise HealthqaError(f"It is over {MAX_BYTES >> 30} GB; send the zip without unzipping it.")
    if size + _SPARE_BYTES > shutil.disk_usage(folder).free:
        raise HealthqaError("The disk has no room for it; free some space and try again.")
    upload_id = secrets.token_hex(16)
    # It keeps its own name, which is where some exports say when they were made.
    safe = "".join(each if each.isprintable() and each != "/" else "_" for each in name)
    path = private_folder("uploads", upload_id) / (safe[-_LONGEST_NAME:].lstrip(".") or "file")
    path.touch(0o600)
    _arriving[upload_id] = _Upload(path, size, restores, modified_ms)
    second_process.start_early(size)
    return upload_id


def receive(upload_id: str, offset: int, part: Readable, now: datetime) -> None:
    """A part may be sent again. The last one starts the import."""
    upload = _arriving.get(upload_id)
    if not (upload and upload.path.exists() and 0 <= offset <= upload.path.stat().st_size):
        raise HealthqaError("The upload was interrupted; choose the file again.")
    with upload.path.open("r+b") as file:
        file.seek(offset)
        shutil.copyfileobj(part, file, 1024**2)
        arrived = file.tell()

    def work(progress: Progress) -> Summary | str:
        waits = False
        _importing.add(upload.path)
        try:
            if upload.restores or is_backup(upload.path):
                return restore_upload(upload.path, now, replace=upload.restores)
            if upload.modified_ms:  # An undated lifting log was made when it was saved.
                with suppress(OverflowError, OSError):
                    os.utime(upload.path, (upload.modified_ms / 1000,) * 2)
            return import_file(upload.path, now, progress)
        except RefusedFileError as refusal:
            waits = jobs.needs_unit(refusal)
            raise
        finally:
            if waits:
                upload.path.touch()  # It is cleared with the abandoned ones if nobody answers.
            else:
                shutil.rmtree(upload.path.parent, ignore_errors=True)
            _importing.discard(upload.path)

    if arrived >= upload.size and _arriving.pop(upload_id, None) is not None:
        jobs.start(upload.path.name, work)


def clear_abandoned(now: datetime) -> None:
    """A closed page or a crash leaves part of an export behind."""
    for path in private_folder("uploads").glob("*/*"):
        if path not in _importing and path.stat().st_mtime < (now - ABANDONED_AFTER).timestamp():
            _arriving.pop(path.parent.name, None)
            shutil.rmtree(path.parent, ignore_errors=True)

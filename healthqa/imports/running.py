"""Runs an import, however the file arrived."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date, datetime
from hashlib import file_digest
from pathlib import Path

from xxhash import xxh3_128, xxh3_128_hexdigest

from healthqa.domain.errors import HealthqaError
from healthqa.domain.window import Window
from healthqa.store import day_records, own_entries, writing
from healthqa.store.summary import Summary
from healthqa.store.turns import writers_turn
from ingest.batch import Batch, Bucket
from ingest.export_file import ExportFile, Progress, UnreadableFileError, ignore_progress
from ingest.readers import read_export

__all__ = ["RefusedFileError", "Summary", "import_batch", "import_file", "import_push"]


class RefusedFileError(HealthqaError):
    """Names the file. Nothing stored has changed."""


def import_file(
    path: Path, now: datetime, progress: Progress = ignore_progress, name: str | None = None
) -> Summary:
    name = (name or path.name).encode(errors="replace").decode()
    zone = own_entries.zone()
    try:
        batch = read_export(ExportFile(path, zone, progress))
        with path.open("rb") as file:
            digest = file_digest(file, xxh3_128).hexdigest()
    except UnreadableFileError as error:
        raise RefusedFileError(f"{name}: {error}") from error
    except OSError as error:
        raise RefusedFileError(f"{name}: It cannot be read ({error.strerror}).") from error
    return writing.write(batch, name, digest, now, zone)


def import_batch(batch: Batch, name: str, digest: str, now: datetime) -> Summary:
    """For data that was fetched: two fetches are two exports, even when they say the same."""
    digest = xxh3_128_hexdigest(f"{digest} {now.isoformat()}".encode())
    return writing.write(batch, name, digest, now, own_entries.zone())


def import_push(path: Path, now: datetime) -> Summary:
    """A Health Auto Export push. It can add and replace days, but never remove one."""
    from ingest.auto_export.push import read_push

    with writers_turn():  # Its days are recomputed from buckets that must not change meanwhile.
        batch = read_push(ExportFile(path, own_entries.zone()), _stored_buckets)
        return import_batch(replace(batch, made_at=now, lists_through=None), "Push", "push", now)


def _stored_buckets(name: str, days: Collection[date]) -> dict[date, list[Bucket]]:
    rows = day_records.buckets(name).rows(Window(min(days), max(days))) if days else []
    return {day: buckets for _, day, _, buckets in rows if day in days}

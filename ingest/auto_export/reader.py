"""Reads a file that Health Auto Export saved."""

from datetime import date, timedelta

from healthqa.domain.metrics import Group
from ingest.auto_export.days import read_days
from ingest.batch import Batch
from ingest.export_file import ExportFile, UnreadableFileError

_LZFSE_BLOCKS = (b"bvx2", b"bvx1", b"bvxn", b"bvx-")
_LONGEST_PLAN = timedelta(14)  # A longer silence is a permission that was taken away.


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
    if made_on := _day_before_planned_meals(batch):
        batch.unfinished_from = {metric.name: made_on for metric in batch.observations}
    return batch


def _day_before_planned_meals(batch: Batch) -> date | None:
    """A file counts as made on its last day, but food can be logged ahead of everything else."""
    lasts = {metric: max(days) for metric, days in batch.observations.items()}
    if not any(metric.name in ("steps", "active_energy") for metric in lasts):
        return None
    measured = max(day for metric, day in lasts.items() if metric.group is not Group.FOOD)
    return measured if measured < max(lasts.values()) <= measured + _LONGEST_PLAN else None

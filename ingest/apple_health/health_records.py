"""Gathers the export's health records: categories, pressures, ECGs and lab results."""

from datetime import datetime
from itertools import chain
from pathlib import PurePosixPath
from zoneinfo import ZoneInfo

from healthqa.domain.catalog import CATALOG
from healthqa.domain.health_records import HealthRecord
from healthqa.domain.sources import Source
from ingest.apple_health.categories import read_categories
from ingest.apple_health.days import LocalDays
from ingest.apple_health.ecgs import DAMAGED_ECGS, read_ecgs
from ingest.apple_health.lab_results import DAMAGED_RECORDS, MISSING_RECORDS, read_lab_results
from ingest.apple_health.markup import Block
from ingest.apple_health.records import Records
from ingest.apple_health.samples import Ints, Samples
from ingest.apple_health.shapes import Role
from ingest.batch import Batch
from ingest.export_file import ExportFile
from ingest.healthkit.glucose import observe_glucose
from ingest.healthkit.health_records import keep_records, pressures, refuse_too_many


class HealthRecords:
    def __init__(self, batch: Batch, zone: ZoneInfo) -> None:
        self._batch, self._zone = batch, zone
        self._categories: list[HealthRecord] = []
        self._clinical_files: set[str] = set()

    def add(self, block: Block, categories: Ints, latest: int) -> None:
        if len(categories):
            zone, skipped = self._zone, self._batch.skipped
            self._categories += read_categories(block, categories, zone, latest, skipped)
        for tag in block.top_level(Role.CLINICAL).tolist():
            path = PurePosixPath(block.attributes(tag).get("resourceFilePath"))
            self._clinical_files.add(path.name)
        refuse_too_many(len(self._categories) + len(self._clinical_files))

    def extend(self, later: "HealthRecords") -> None:
        self._categories += later._categories
        self._clinical_files |= later._clinical_files
        refuse_too_many(len(self._categories) + len(self._clinical_files))

    def finish(self, records: Records, file: ExportFile) -> None:
        skipped = self._batch.skipped
        systolic, diastolic = (self._halves(records, name) for name in ("systolic", "diastolic"))
        found = chain(
            self._categories,
            pressures(systolic, diastolic, Source.APPLE_HEALTH, skipped),
            read_ecgs(file, skipped),
            read_lab_results(file, self._clinical_files, skipped),
        )
        keep_records(self._batch, found)
        unread = (DAMAGED_ECGS, DAMAGED_RECORDS, MISSING_RECORDS)
        self._batch.has_unread_files |= any(skipped[reason] for reason in unread)

    def add_glucose(self, readings: Samples) -> None:
        """After the daily means are in the batch."""
        if readings.size:
            times = readings.starts
            calendar = LocalDays(self._zone, int(times.min()), int(times.max()))
            observe_glucose(self._batch, calendar.days(times), times, readings.values)

    def _halves(self, records: Records, name: str) -> dict[tuple[datetime, tuple[str, int]], float]:
        """By time and app. Some cuffs give a set of readings one time, so also by their order."""
        samples, origins = records.samples_of(CATALOG[name]), records.origins
        refuse_too_many(samples.size)
        seen: dict[tuple[int, str], int] = {}
        found = {}
        columns = (samples.starts.tolist(), samples.origins.tolist(), samples.values.tolist())
        for start, origin, value in zip(*columns, strict=True):
            app = origins[origin].name
            place = seen[start, app] = seen.get((start, app), 0) + 1
            found[datetime.fromtimestamp(start, self._zone), (app, place)] = value
        return found

"""Reads the export: its XML, and then the files beside it."""

from contextlib import closing

from healthqa.domain.catalog import CATALOG
from ingest.apple_health.container import Chunks
from ingest.apple_health.contents import Contents
from ingest.apple_health.daily_values import observe_days
from ingest.apple_health.routes import add_routes
from ingest.apple_health.two_parts import read_in_two_parts
from ingest.apple_health.workouts import add_heart_rates
from ingest.batch import Batch
from ingest.export_file import ExportFile

SHARE_SPENT_READING = 0.85


def read_xml(chunks: Chunks, file: ExportFile) -> Batch:
    def progress(share_read: float) -> None:
        file.progress(share_read * SHARE_SPENT_READING)

    with closing(chunks):
        contents = read_in_two_parts(file, progress) or Contents(chunks, file.zone, progress)
    batch, records, health_records = contents.batch, contents.records, contents.health_records
    batch.counts["workouts"] = len(batch.workouts)
    batch.workouts.sort(key=lambda workout: (workout.start, workout.end))
    add_heart_rates(batch, records.samples_of(CATALOG["heart_rate"]))
    health_records.finish(records, file)
    glucose = records.samples_of(CATALOG["blood_glucose"])
    batch.has_molar_glucose = records.was_converted(CATALOG["blood_glucose"])
    observe_days(contents, file.zone)
    health_records.add_glucose(glucose)
    add_routes(batch, file)
    batch.tidy_counts()
    if batch.skipped:  # A new phone may truly have nothing.
        batch.refuse_if_empty()
    file.progress(1)
    return batch

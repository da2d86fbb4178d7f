"""Reads the export's XML in one pass."""

from contextlib import closing
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from healthqa.domain.catalog import CATALOG
from healthqa.domain.sources import Source
from ingest.apple_health.container import Chunks
from ingest.apple_health.daily_values import observe_days
from ingest.apple_health.days import DAY, EARLIEST_INSTANT, LATEST_INSTANT, day_of
from ingest.apple_health.health_records import HealthRecords
from ingest.apple_health.markup import Block, blocks
from ingest.apple_health.owner import read_owner
from ingest.apple_health.records import Records
from ingest.apple_health.rings import Rings, read_rings
from ingest.apple_health.routes import add_routes
from ingest.apple_health.shapes import Field, Role
from ingest.apple_health.workouts import add_heart_rates, read_workouts
from ingest.batch import MAX_REASONS, Batch
from ingest.export_file import ExportFile, UnreadableFileError
from ingest.tables.cells import quoted

LONGEST_PLAN = 366 * DAY  # Meals can be logged ahead of the export.
SHARE_SPENT_READING = 0.85
# These bound the memory taken. Ten years with a watch is about 8 million, 100,000 and 3,000.
MAX_RECORDS = 40_000_000
MAX_SLEEP_RECORDS = 1_000_000
MAX_WORKOUTS = 100_000


def read_xml(chunks: Chunks, file: ExportFile) -> Batch:
    zone, progress = file.zone, file.progress
    batch = Batch(Source.APPLE_HEALTH, "Apple Health export")
    records = Records(batch.counts, batch.skipped)
    health_records = HealthRecords(batch, file)
    rings: Rings = {}
    with closing(chunks), closing(blocks(chunks)) as found:
        for block in found:
            _date_the_export(batch, block, zone)
            latest = (
                int(batch.made_at.timestamp()) + LONGEST_PLAN if batch.made_at else LATEST_INSTANT
            )
            health_records.add(block, records.add(block, latest), latest)
            batch.workouts += read_workouts(block, zone, latest, batch.skipped)
            rings |= read_rings(block, day_of(latest, zone), batch.skipped)
            read_owner(batch, block, day_of(latest, zone))
            _report_unread(batch, block)
            _refuse_too_many(batch, records)
            progress(block.share_done * SHARE_SPENT_READING)
    batch.counts["workouts"] = len(batch.workouts)
    batch.workouts.sort(key=lambda workout: (workout.start, workout.end))
    add_heart_rates(batch, records.samples_of(CATALOG["heart_rate"]))
    health_records.finish(records)
    glucose = records.samples_of(CATALOG["blood_glucose"])
    batch.has_molar_glucose = records.was_converted(CATALOG["blood_glucose"])
    observe_days(batch, records, rings, zone)
    health_records.add_glucose(glucose)
    add_routes(batch, file)
    batch.tidy_counts()
    if batch.skipped:  # A new phone may truly have nothing.
        batch.refuse_if_empty()
    progress(1)
    return batch


def _report_unread(batch: Batch, block: Block) -> None:
    batch.skipped["damaged tags"] += block.damaged
    for name, count in block.unknown_elements().items():
        if name != "Correlation":  # Its records are all repeated outside it.
            kind = quoted(name) if len(batch.skipped) < MAX_REASONS else "other"
            batch.skipped[f"{kind} entries (not read)"] += count


def _refuse_too_many(batch: Batch, records: Records) -> None:
    for count, most, noun in (
        (batch.counts["records"], MAX_RECORDS, "records"),
        (len(records.stretches), MAX_SLEEP_RECORDS, "sleep records"),
        (len(batch.workouts), MAX_WORKOUTS, "workouts"),
    ):
        if count > most:
            raise UnreadableFileError(
                f"It has over {most:,} {noun}, which no real export has; export it again."
            )


def _date_the_export(batch: Batch, block: Block, zone: ZoneInfo) -> None:
    if not len(tags := block.top_level(Role.EXPORT_DATE)):
        return
    for instant in block.spans(tags, Field.VALUE).instants().tolist():
        if instant < EARLIEST_INSTANT:
            batch.skipped["unreadable export dates"] += 1
        else:
            batch.made_at = datetime.fromtimestamp(instant, UTC)
            batch.lists_through = day_of(instant, zone)

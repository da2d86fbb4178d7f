"""Gathers what the export's XML holds, in one pass."""

from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from healthqa.domain.metrics import Metric
from healthqa.domain.sources import Source
from ingest.apple_health.container import Chunk
from ingest.apple_health.days import DAY, EARLIEST_INSTANT, LATEST_INSTANT, day_of
from ingest.apple_health.health_records import HealthRecords
from ingest.apple_health.markup import Block, blocks
from ingest.apple_health.owner import read_owner
from ingest.apple_health.records import Records
from ingest.apple_health.rings import Rings, read_rings
from ingest.apple_health.shapes import Field, Role
from ingest.apple_health.workouts import read_workouts
from ingest.batch import MAX_REASONS, Batch, DailyColumns
from ingest.export_file import Progress, UnreadableFileError
from ingest.healthkit.nights import Slept
from ingest.healthkit.sleep import observe_sleep
from ingest.tables.cells import quoted

LONGEST_PLAN = 366 * DAY  # Meals can be logged ahead of the export.
# These bound the memory taken. Ten years with a watch is about 8 million, 100,000 and 3,000.
MAX_RECORDS = 40_000_000
MAX_SLEEP_RECORDS = 1_000_000
MAX_WORKOUTS = 100_000


class Nights(NamedTuple):
    observations: dict[Metric, DailyColumns]
    sleeps: list[Slept]
    skipped: Counter[str]


class Contents:
    """The samples are not yet reduced to days."""

    def __init__(
        self, chunks: Iterable[Chunk], zone: ZoneInfo, progress: Progress, share: float = 1
    ) -> None:
        """A part of a file may hold only its `share` of the most that the whole may."""
        self.batch = batch = Batch(Source.APPLE_HEALTH, "Apple Health export")
        self.records = records = Records(batch.counts, batch.skipped)
        self.health_records = HealthRecords(batch, zone)
        self.rings: Rings = {}
        self._zone, self._names_owner = zone, False
        self._nights: Nights | None = None
        for block in blocks(chunks):
            _date_the_export(batch, block, zone)
            latest = (
                int(batch.made_at.timestamp()) + LONGEST_PLAN if batch.made_at else LATEST_INSTANT
            )
            self.health_records.add(block, records.add(block, latest), latest)
            batch.workouts += read_workouts(block, zone, latest, batch.skipped)
            self.rings |= read_rings(block, day_of(latest, zone), batch.skipped)
            read_owner(batch, block, day_of(latest, zone))
            self._names_owner |= len(block.top_level(Role.ME)) > 0
            _report_unread(batch, block)
            _refuse_too_many(batch, records, share)
            progress(block.share_done)

    def nights(self) -> Nights:
        """Worked out once. A later part can do so while the first is still being read."""
        if self._nights is None:
            found = Batch(self.batch.source, self.batch.kind)
            sleeps = observe_sleep(found, self.records.stretches, self._zone)
            columns = {metric: DailyColumns.of(days) for metric, days in found.observations.items()}
            self._nights = Nights(columns, sleeps, found.skipped)
        return self._nights

    def is_continued_by(self, later: "Contents") -> bool:
        """Whether the later part reads alone as it would have read after this one."""
        return (
            later.batch.made_at == self.batch.made_at
            and not later._names_owner
            and self.records.agrees_with(later.records)
        )

    def extend(self, later: "Contents") -> None:
        self._nights = None if self.records.stretches else later._nights
        self.batch.counts.update(later.batch.counts)
        self.batch.skipped.update(later.batch.skipped)
        self.batch.workouts += later.batch.workouts
        self.records.extend(later.records)
        self.health_records.extend(later.health_records)
        self.rings |= later.rings


def _report_unread(batch: Batch, block: Block) -> None:
    batch.skipped["damaged tags"] += block.damaged
    for name, count in block.unknown_elements().items():
        if name != "Correlation":  # Its records are all repeated outside it.
            kind = quoted(name) if len(batch.skipped) < MAX_REASONS else "other"
            batch.skipped[f"{kind} entries (not read)"] += count


def _refuse_too_many(batch: Batch, records: Records, share: float) -> None:
    for count, most, noun in (
        (batch.counts["records"], MAX_RECORDS, "records"),
        (len(records.stretches), MAX_SLEEP_RECORDS, "sleep records"),
        (len(batch.workouts), MAX_WORKOUTS, "workouts"),
    ):
        if count > most * share:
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

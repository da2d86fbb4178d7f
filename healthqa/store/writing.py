"""The one write path: adds, accepts and removes imports. What is believed follows from them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date, datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

import msgspec
import numpy as np
from django.db.models import Max

from healthqa.domain.errors import HealthqaError
from healthqa.domain.window import Window
from healthqa.store import day_records, held_files, lifting_logs, observations, own_entries
from healthqa.store.beliefs import Beliefs
from healthqa.store.claims import Claims, RankedImport, claims_of
from healthqa.store.effects import effects_of, lifting_effects
from healthqa.store.export_dates import LONGEST_REST, FileDates, dates_of, without_false_date
from healthqa.store.id_ranges import to_runs
from healthqa.store.locks import ChangedStreams, changing_imports, write_lock
from healthqa.store.merged_pushes import merge_again_without
from healthqa.store.models import Import, ImportStatus
from healthqa.store.recalculation import Recalculation
from healthqa.store.statement_rows import Said, statements_of
from healthqa.store.stream_changes import StreamChange
from healthqa.store.summary import Summary, Surprise
from ingest.batch import Batch


class Choice(StrEnum):
    """How to take a file that would otherwise be held."""

    ALL = "all"
    NEW = "new"
    INSTEAD = "instead"  # All of it, and the same app's other imports are held in its place.


def write(
    batch: Batch,
    name: str,
    digest: str,
    now: datetime,
    zone: ZoneInfo,
    choice: Choice | None = None,
    repairs: bool = False,
) -> Summary:
    """Stores the batch, or holds it and says why. A file has one import, its latest reading.

    If it `repairs`, an accepted file that comes again sends back any later one that overruled it.
    """
    batch = without_false_date(batch, now, zone)
    said = statements_of(batch)
    streams = said.days_by("stream")
    edges = [date.fromordinal(day) for both in streams.values() for day in both]
    dates = dates_of(batch, Window(min(edges), max(edges)) if edges else None)
    claims = claims_of(batch, dates, said)
    summary = Summary(
        name,
        batch.kind,
        batch.source,
        dates.span,
        counts=dict(+batch.counts),
        skipped=dict(+batch.skipped),
    )
    with changing_imports() as change:
        earlier = list(Import.objects.filter(source=batch.source, digest=digest).order_by("pk"))
        status = ImportStatus(earlier[-1].status) if earlier else ImportStatus.HELD
        if status is ImportStatus.ONLY_NEW_DAYS and choice in (None, Choice.NEW):
            return replace(summary, import_id=earlier[-1].pk)
        rivals = _overruling(earlier[-1]) if repairs and status is not ImportStatus.HELD else []
        _withdraw(rivals, change)
        arrived_at = _arrival(dates, earlier, now, zone)
        if any(_dates(each).saved_at != dates.saved_at for each in earlier):
            dates = msgspec.structs.replace(dates, saved_at=None)  # Exported again, as was asked.
        record = Import.objects.create(
            source=batch.source,
            made_at=now,
            digest=digest,
            arrived_at=arrived_at,
            time_zone=zone.key,
            status=_STATUS_WHEN_READ_AGAIN.get(status, status),
            size=len(said.rows) + lifting_logs.size(batch.lifting),
            dates=_json(dates),
            claims=_json(claims),
            lifting=lifting_logs.store(batch.lifting) if batch.lifting else "",
        )
        # A file that keeps its first arrival keeps its place among the arrivals too.
        is_as_before = earlier and record.arrived_at != now
        record.sequence = earlier[0].sequence if is_as_before else _next_sequence()
        is_instead = choice is Choice.INSTEAD
        admission = _Admission(record, earlier, said)
        summary = admission.finish(summary, None if is_instead else choice, change)
        for rival in rivals:
            if (again := _admit(rival, None, change)).held:
                note = f"{again.name} had overruled it, and is held again (import {rival.pk})."
                summary = replace(summary, notes=[*summary.notes, note])
        return _instead_if_at_odds(summary, change) if is_instead else summary


def _instead_if_at_odds(summary: Summary, change: ChangedStreams) -> Summary:
    """One choice serves all of a command's files, and those that fit must displace nothing."""
    assert summary.import_id
    record = Import.objects.get(pk=summary.import_id)
    if summary.held:
        return _admit(record, Choice.INSTEAD, change)
    is_taken_whole = record.status == ImportStatus.TAKEN_WHOLE
    if is_taken_whole and _Admission(record).contradicts(_rivals(record)):
        return _set_aside_for(record, summary, change)
    return summary


def _admit(held: Import, choice: Choice | None, change: ChangedStreams) -> Summary:
    summary = replace(Summary.from_json(held.summary), notes=[])
    if choice is Choice.INSTEAD:
        summary = _set_aside_for(held, summary, change)
    return _Admission(held).finish(summary, choice, change)


def _overruling(record: Import) -> list[Import]:
    """The held files that were since taken whole, and that are of another person or life."""
    taken = Import.objects.filter(status=ImportStatus.TAKEN_WHOLE, sequence__gt=record.sequence)
    rivals = list(taken.filter(source=record.source, made_at__gte=record.made_at))
    return [each for each in rivals if _Admission(each).contradicts([record])]


def _rivals(record: Import) -> list[Import]:
    """The same app's other imports, but for those that name the same person. The latest first."""
    others = Import.accepted.filter(source=record.source).exclude(digest=record.digest)
    others = others.exclude(status=ImportStatus.FROM_0_1)  # These can only be removed.
    owner = msgspec.json.decode(record.claims, type=Claims).owner
    latest_first = others.order_by("-pk")
    return [each for each in latest_first if not held_files.same_owner(owner, _owner(each))]


def _dates(record: Import) -> FileDates:
    return msgspec.json.decode(record.dates, type=FileDates)


def _owner(record: Import) -> dict[str, str]:
    return msgspec.json.decode(record.owner or "{}", type=dict[str, str])


def _named(records: Sequence[Import]) -> str:
    latest = f"{Summary.from_json(records[0].summary).name} (import {records[0].pk})"
    return f"{latest} and {len(records) - 1:,} more" if len(records) > 1 else latest


def _set_aside_for(record: Import, chosen: Summary, change: ChangedStreams) -> Summary:
    """They are held and not removed, so that the wrong choice loses nothing."""
    if not (rivals := _rivals(record)):
        return chosen
    reason = f"You chose to use {chosen.name} instead."
    why = Surprise([reason], rivals=1, gave_way_to=record.digest)
    for each in rivals:
        each.summary = replace(Summary.from_json(each.summary), effects={}, held=why).to_json()
    _withdraw(rivals, change)
    return replace(chosen, notes=[f"It takes the place of {_named(rivals)}, now held."])


def _withdraw(records: Sequence[Import], change: ChangedStreams) -> None:
    if not records:
        return
    recalculation = Recalculation(None, records)
    change.streams |= recalculation.save(recalculation.beliefs_after(), forgets=False)
    for record in records:
        change.streams |= {StreamChange(lifting_logs.STREAM)} if record.lifting else set()
        record.status = ImportStatus.HELD
        record.save()


_STATUS_WHEN_READ_AGAIN = {
    ImportStatus.FROM_0_1: ImportStatus.ACCEPTED,
    ImportStatus.ONLY_NEW_DAYS: ImportStatus.TAKEN_WHOLE,
}


def accept(import_id: int, choice: Choice) -> Summary:
    with changing_imports() as change:
        return _admit(_waiting(import_id), choice, change)


def discard(import_id: int) -> Summary:
    with write_lock():
        return remove(_waiting(import_id).pk)


def _waiting(import_id: int) -> Import:
    """The choice may have been made already, on another page."""
    record = Import.objects.filter(pk=import_id, status=ImportStatus.HELD).first()
    if record is None:
        raise HealthqaError("That file is no longer waiting.")
    return record


def remove(import_id: int) -> Summary:
    """Leaves what there would be had it never come. It also discards a held file."""
    with changing_imports() as change:
        record = Import.objects.filter(pk=import_id).first()
        if record is None:
            raise HealthqaError(f"There is no import {import_id}; it may be removed already.")
        _refuse_out_of_turn(record)
        recalculation = Recalculation(None, [record])
        change.streams = recalculation.save(recalculation.beliefs_after())
        _delete([record], change)
        change.streams |= merge_again_without(record)
        for each in _set_aside_by(record):
            _admit(each, None, change)
    return Summary.from_json(record.summary)


def _set_aside_by(record: Import) -> list[Import]:
    held = Import.objects.filter(source=record.source, status=ImportStatus.HELD)
    whys = ((each, Summary.from_json(each.summary).held) for each in held.order_by("sequence"))
    return [each for each, why in whys if why and why.gave_way_to == record.digest]


def _refuse_out_of_turn(record: Import) -> None:
    """0.1's imports go latest first, as it never stored the values that they replaced."""
    later = Import.objects.filter(
        status=ImportStatus.FROM_0_1, source=record.source, pk__gt=record.pk
    )
    if record.status == ImportStatus.FROM_0_1 and (latest := later.order_by("pk").last()):
        raise HealthqaError(
            "Imports that healthqa 0.1 made can only be removed latest first; remove"
            f" {Summary.from_json(latest.summary).name} (import {latest.pk}) before this one."
        )


class _Admission:
    """Compares an import with what is stored, and then accepts or holds it."""

    def __init__(
        self, record: Import, replaced: Sequence[Import] = (), said: Said | None = None
    ) -> None:
        self._record, self._replaced = record, replaced
        self._recalculation = recalculation = Recalculation(record, replaced, said)
        self._before = recalculation.beliefs_before()
        self._after = recalculation.beliefs_after(self._before)
        self._lifting = lifting_logs.SessionChange(record, replaced) if record.lifting else None
        units = own_entries.preferences().units
        self._inspection = held_files.Inspection(
            recalculation.file, self._before, self._after, units
        )

    def contradicts(self, others: Collection[Import]) -> bool:
        """Unlike a file that was held only for how much it deletes."""
        return bool(
            held_files.another_owner(self._recalculation.file.claims.owner, map(_owner, others))
            or self._inspection.contradictions()
            or (self._lifting and held_files.lifting_contradictions(self._lifting))
        )

    def finish(self, summary: Summary, choice: Choice | None, change: ChangedStreams) -> Summary:
        record, recalculation = self._record, self._recalculation
        held = self._decide(choice) if record.status == ImportStatus.HELD else None
        effects = effects_of(recalculation.file, self._before, self._after)
        effects |= lifting_effects(self._lifting) if self._lifting else {}
        summary = replace(
            summary,
            unfinished_day=recalculation.unfinished_day(),
            effects={noun: dict(+each) for noun, each in effects.items() if noun and +each},
            notes=[] if held else [*summary.notes, *self._notes()],
            held=held,
        )
        change.streams |= recalculation.save(
            self._before if held else self._after, is_held=bool(held)
        )
        if not held:
            observations.register(recalculation.file.claims.metrics())
            change.streams |= {StreamChange(lifting_logs.STREAM)} if self._lifting else set()
        record.summary = summary.to_json()
        record.save()
        return replace(summary, import_id=self._take_the_place_of_earlier_readings(summary, change))

    def _notes(self) -> list[str]:
        notes = self._inspection.lasting_disagreements()
        dates, made_on = _dates(self._record), self._recalculation.file.made_on
        if dates.saved_at and dates.saved_at.toordinal() - made_on > LONGEST_REST.days:
            notes.append(
                "It may be an old copy, so the days since its last workout count as not exported."
                " If you have not trained since, put today's date in its name and import it again."
            )
        is_taken_whole = self._record.status == ImportStatus.TAKEN_WHOLE
        if is_taken_whole and self.contradicts(rivals := _rivals(self._record)):
            mixed_with = _named(rivals) if rivals else "stored data that it disagrees with"
            notes.append(
                f"It is now mixed with {mixed_with}, so you may see values from either."
                " If one is another person's, remove that import."
            )
        return notes

    def _decide(self, choice: Choice | None) -> Surprise | None:
        """Sets the import's status, and returns why it stays held, if it does."""
        record, recalculation = self._record, self._recalculation
        reasons = held_files.another_owner(
            recalculation.file.claims.owner, _owners_of(record.source)
        )
        reasons += held_files.lifting_surprises(self._lifting) if self._lifting else []
        surprise = self._inspection.surprise(reasons)
        if not surprise:
            record.status = ImportStatus.ACCEPTED
            return None
        if choice is Choice.NEW:
            record.status = ImportStatus.ONLY_NEW_DAYS
            recalculation.restate(_only_new_days(recalculation.file, self._before))
            if self._lifting:
                self._lifting.keep_only_new_days()
        else:  # With no choice yet, its summary shows what taking all of it would do.
            record.status = ImportStatus.TAKEN_WHOLE
        self._after = recalculation.beliefs_after(self._before)
        if choice:
            return None
        record.status, rivals = ImportStatus.HELD, _rivals(record)
        return replace(surprise, rivals=len(rivals) if self.contradicts(rivals) else 0)

    def _take_the_place_of_earlier_readings(self, summary: Summary, change: ChangedStreams) -> int:
        """Returns its id: the old one unless it changed something, for "undo" takes the highest."""
        if not self._replaced:
            return self._record.pk
        last = self._replaced[-1]
        _delete(self._replaced, change)
        if not summary.held and (last.status == ImportStatus.HELD or summary.changed_anything):
            return self._record.pk
        text = self._record.summary if summary.held else last.summary
        Import.objects.filter(pk=self._record.pk).update(id=last.pk, summary=text)
        return last.pk


def _only_new_days(file: RankedImport, before: Beliefs) -> Claims:
    """Its statements about days on which no source has that stream. It removes nothing."""
    table = before.table
    rows = table.rows_of(file.claims.statements)
    is_taken = np.isin(table.stream_day, table.stream_day[before.has_value().any(axis=0)])
    is_taken |= table.stream == table.streams.get(day_records.PROFILE.name, -1)
    ids = table.ids[rows[~is_taken[table.slot[rows]]]]
    return msgspec.structs.replace(file.claims, statements=to_runs(ids), lists_through=0, owner={})


def _owners_of(source: str) -> list[dict[str, str]]:
    others = Import.accepted.filter(source=source).exclude(owner="")
    return [msgspec.json.decode(each) for each in others.values_list("owner", flat=True).distinct()]


def _delete(records: Collection[Import], change: ChangedStreams) -> None:
    """Deletes the imports, and whatever no other import needs."""
    Import.objects.filter(pk__in=[each.pk for each in records]).delete()
    if any(each.lifting for each in records):
        lifting_logs.drop_unused_parts()
        change.streams.add(StreamChange(lifting_logs.STREAM))
    if change.streams:
        texts = Import.accepted.values_list("claims", flat=True)
        claims = (msgspec.json.decode(text, type=Claims) for text in texts)
        observations.unregister_all_but({metric for each in claims for metric in each.metrics()})


def _arrival(
    dates: FileDates, earlier: Sequence[Import], now: datetime, zone: ZoneInfo
) -> datetime:
    """A file that comes again keeps its first arrival, unless the clock was wrong then."""
    if dates.made_at == now:  # A push or a sync says the same anew.
        return now
    is_dated_by_name = dates.is_loosely_dated and dates.saved_at is None
    if is_dated_by_name and dates.made_at and all(e.arrived_at < dates.made_at for e in earlier):
        return now  # During a break, each export of a lifting log has the same content.
    arrivals = [each.arrived_at for each in earlier if dates.is_possible_at(each.arrived_at, zone)]
    return min([*arrivals, now])


def _next_sequence() -> int:
    return int(Import.objects.aggregate(last=Max("sequence"))["last"]) + 1


def _json(content: object) -> str:
    return msgspec.json.encode(content).decode()

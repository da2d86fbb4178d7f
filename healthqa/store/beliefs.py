"""Decides which statements to believe, by replaying the accepted imports from the earliest made.

Nothing here depends on the order in which they arrived, so removing an import leaves exactly what
there would be without it. Each slot is decided from statements about its own stream and day, so
a push needs only its own week. Arrays make a replay of ten years take milliseconds an import.
"""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from healthqa.domain.catalog import CATALOG
from healthqa.domain.metrics import Group, Reduction
from healthqa.domain.series import Mask
from healthqa.domain.sources import Source
from healthqa.store import day_records
from healthqa.store.claims import RankedImport
from healthqa.store.id_ranges import Ints, from_runs, to_runs
from healthqa.store.models import ImportStatus
from healthqa.store.statements import SOURCE_NUMBERS, Statements
from ingest.batch import recorder_id

NONE = -1
NEVER = 10**7  # Later than any day's number.
# A full export of the first holds everything that the second has copied from the same phone.
COPIED_BY = {Source.APPLE_HEALTH: Source.AUTO_EXPORT}
# MacroFactor's export rounds what it writes to Apple Health in full. More is a correction.
FOOD_ROUNDING_SHARE = 0.01
BODY_ROUNDING = 0.1
ROUTE_DIFFERENCE = 0.1  # The two routes merge devices in their own ways.
MOST_DELETED = 14  # Days or workouts in one go. A file that lacks more is held.

_FOODS = {name for name, metric in CATALOG.items() if metric.group is Group.FOOD}
# A weigh-in is whole, even on a day that its phone recorded only in part.
_BODY = {name for name, metric in CATALOG.items() if metric.group is Group.BODY}
_WORKOUTS = day_records.WORKOUTS.name


class Beliefs:
    """For each source and slot: the believed row, which import last said it, and if it is whole."""

    def __init__(
        self, table: Statements, imports: Sequence[RankedImport], so_far: "Beliefs | None" = None
    ) -> None:
        """If `so_far` has replayed the first of the same imports, this goes on from there."""
        self.table = table
        self.imports = sorted(imports, key=attrgetter("rank"))
        shape = (len(SOURCE_NUMBERS), len(table.day))
        self.row: NDArray[Any] = np.full(shape, NONE, np.int32)
        self.said_by: NDArray[Any] = np.zeros(shape, np.int32)
        self.finished: Mask = np.zeros(shape, bool)

        self._adds_up = self._adding_streams()[table.stream]
        self._timed_slots = np.flatnonzero(table.by_stream(day_records.is_timed)[table.stream])
        # These are by import.
        self._lists_from = np.array([each.claims.lists_from for each in self.imports], np.int64)
        self._lists = np.array([each.claims.lists_through > 0 for each in self.imports], bool)
        self._from_0_1 = np.array(
            [each.status == ImportStatus.FROM_0_1 for each in self.imports], bool
        )
        self._only_from_apps = np.array([e.claims.is_only_from_apps for e in self.imports], bool)
        self._zones = np.array([each.time_zone for each in self.imports])
        self._first_days = self._first_day_of_each_recorder()
        done = 0
        if so_far and so_far.imports == self.imports[: len(so_far.imports)]:
            done = len(so_far.imports)
            self.row[:], self.said_by[:] = so_far.row, so_far.said_by
            self.finished[:] = so_far.finished
        for place in range(done, len(self.imports)):
            self._hear(place)

    def by_row(self) -> tuple[Mask, Mask]:
        """Whether each statement is believed, and whether its day is over."""
        table = self.table
        believed = self.row[table.source, table.slot] == np.arange(len(table.ids))
        finished = self.finished[table.source, table.slot]
        for of, copier in COPIED_BY.items():
            # A push from a new or restored phone has no more of its first day than its export has.
            days = [
                day
                for each in self.imports
                if each.source is of
                for day in each.claims.partial_days
                if not each.claims.counted_steps(np.array([day - 2, day - 1])).any()
            ]
            is_part = self._adds_up & np.isin(table.day, days)
            finished &= ~(is_part[table.slot] & (table.source == SOURCE_NUMBERS[copier]))
        return believed & ~table.is_removal, finished

    def has_value(self) -> Mask:
        """By source and slot."""
        found: Mask = (self.row != NONE) & ~self.table.is_removal[self.row]
        return found

    def _hear(self, place: int) -> None:
        table, file = self.table, self.imports[place]
        source = SOURCE_NUMBERS[file.source]
        rows = table.rows_of(file.claims.statements)
        slots = table.slot[rows]
        finished = finished_in(file, table, slots)
        finished &= ~self._is_part_of_a_pushed_day(file, rows)
        old = self.row[source, slots]

        taken = np.ones(len(rows), bool)
        if len(clashes := np.flatnonzero((old != NONE) & (old != rows))):
            taken[clashes], halves = self._settle(place, rows[clashes], old[clashes])
            self.finished[source, slots[clashes[halves]]] = False
        if file.claims.partial_days:
            is_part = np.isin(table.day[slots], file.claims.partial_days)
            taken &= ~(is_part & (old != NONE) & self.finished[source, slots])
        if file.source is not Source.MACROFACTOR:
            self._correct_macrofactor(source, rows[taken & finished])

        if file.claims.lists_through:
            self._retract(place, slots)
        else:
            self._replace_whole_days(place, slots)
        slots = slots[taken]
        self.row[source, slots], self.finished[source, slots] = rows[taken], finished[taken]
        self.said_by[source, slots] = place

    def _is_part_of_a_pushed_day(self, file: RankedImport, rows: Ints) -> Mask:
        """Where a phone's history begins or breaks off, a total below the pushed one is partial."""
        table, is_part = self.table, np.zeros(len(rows), bool)
        if file.source in COPIED_BY and file.claims.recorders:
            copy = SOURCE_NUMBERS[COPIED_BY[file.source]]
            edges = [day for a, b in file.claims.days_without_steps for day in (a - 1, b + 1)]
            at_edge = np.isin(table.day[table.slot[rows]], [file.claims.lists_from, *edges])
            slots, value = table.slot[rows[at_edge]], table.value[rows[at_edge]]
            pushed = self.row[copy, slots]
            is_lower = value < (1 - ROUTE_DIFFERENCE) * table.value[pushed]
            is_whole = (pushed != NONE) & self.finished[copy, slots]
            is_part[at_edge] = self._adds_up[slots] & is_whole & is_lower
        return is_part

    def _settle(self, place: int, new: Ints, old: Ints) -> tuple[Mask, Mask]:
        """Which new values replace the old, and which days each of two phones has a part of."""
        table, file = self.table, self.imports[place]
        source, slots = SOURCE_NUMBERS[file.source], table.slot[new]
        earlier, day = self.said_by[source, slots], table.day[slots]
        adds_up = self._adds_up[slots]
        lowers = adds_up & (table.value[new] < table.value[old])
        same_recorder = table.recorder[new] == table.recorder[old]
        no_days = np.zeros(len(new), bool)

        if (
            file.status == ImportStatus.FROM_0_1
        ):  # It let a new phone's export undo the old phone's.
            is_new_phone = (file.source in COPIED_BY) & ~self._reaches_as_far(place, earlier)
            destroys = (lowers | table.is_removal[new]) & ~self._from_0_1[earlier]
            return ~(is_new_phone & destroys), no_days
        if file.status == ImportStatus.TAKEN_WHOLE:
            return ~no_days, no_days
        if not file.claims.recorders:
            return ~(no_days if file.claims.lists_through else self._lacks_rows(new, old)), no_days
        if not file.claims.lists_through:
            both_named = (table.recorder[new] > 0) & (table.recorder[old] > 0)
            is_other = both_named & ~same_recorder
            # A new phone's pushes begin on the day on which the old one's broke off.
            recorded = self._first_days < NEVER
            halves = is_other & adds_up & (day == file.claims.lists_from)
            halves &= ~self.finished[source, slots] & ~(recorded @ recorded[place])[earlier]
            return ~(halves | (lowers & is_other)), halves

        was_there = self._was_there(place, source, slots)
        replaces = (
            self._could_know(place, source, slots)
            | table.is_record[slots]
            | table.is_removal[old]
            | (table.value[new] == table.value[old])
        )
        later_start = np.maximum(self._lists_from[earlier], file.claims.lists_from)
        changed_phones = self._lists_from[earlier] != file.claims.lists_from
        halves = ~replaces & adds_up & changed_phones & (day == later_start)
        halves &= self._lists[earlier] | (day == file.claims.lists_from)
        for index in np.flatnonzero(halves & (same_recorder | self._from_0_1[earlier])):
            # A history that went on after that day has all of it, and the other a copy of a part.
            both = (file.claims, self.imports[earlier[index]].claims)
            older = min(both, key=attrgetter("lists_from"))
            halves[index] = not older.counted_steps(day[index] + np.array([1, 2])).all()
        # The mean of part of a day can be higher or lower than the whole day's.
        is_part = (day == file.claims.lists_from) | self._was_lost(place, source, slots)
        is_worse = lowers | (is_part & ~adds_up & self.finished[source, slots])
        return replaces | (~is_worse & (was_there | same_recorder) & ~halves), halves

    def _lacks_rows(self, new: Ints, old: Ints) -> Mask:
        """Whether a day is added up from fewer rows than before, as in a filtered food log."""
        table = self.table
        is_total = self._adds_up[table.slot[new]] & (table.value[new] < table.value[old])
        is_foods = table.stream[table.slot[new]] == table.streams.get(day_records.FOODS.name, NONE)
        lacks = np.zeros(len(new), bool)
        for index in np.flatnonzero(is_total | is_foods):
            now, before = table.items_in(new[index]), table.items_in(old[index])
            lacks[index] = now is not None and (before is None or now < before)
        return lacks

    def _retract(self, place: int, said: Ints) -> None:
        """Drops what a file that lists everything lacks, if it could have known of it."""
        table, file = self.table, self.imports[place]
        unsaid = np.ones(len(table.day), bool)
        unsaid[said] = False
        for of in filter(None, (file.source, COPIED_BY.get(file.source))):
            source = SOURCE_NUMBERS[of]
            slots = np.flatnonzero(unsaid & (self.row[source] != NONE))
            slots = slots[self._could_know(place, source, slots)]
            self.row[source, slots[self._is_listed(place, of, slots)]] = NONE

    def _could_know(self, place: int, source: int, slots: Ints) -> Mask:
        """Whether the file would have each believed value, had nobody deleted or changed it."""
        knows = self._was_there(place, source, slots) & self._holds_recorder(place, source, slots)
        knows &= ~self._is_from_a_newer_phone(place, source, slots)
        return knows & ~self._was_lost(place, source, slots)

    def _was_lost(self, place: int, source: int, slots: Ints) -> Mask:
        """Whether each day is in or beside a stretch with no steps, where an earlier file has some.

        A phone restored from a backup lacks the days since, and parts of the two around them.
        """
        file, earlier, day = self.imports[place], self.said_by[source, slots], self.table.day[slots]
        is_copy = source != SOURCE_NUMBERS[file.source]
        stepless = np.array(from_runs(file.claims.days_without_steps), np.int64)
        lost = np.zeros(len(slots), bool)
        for before in np.unique(earlier).tolist() if len(stepless) else ():
            missed = stepless[self.imports[before].claims.counted_steps(stepless)]
            if not is_copy:
                gaps = [run for run in to_runs(missed) if self._is_gap(place, *run)]
                missed = np.array(from_runs([(first - 1, last + 1) for first, last in gaps]))
            if len(missed):
                lost |= (earlier == before) & np.isin(day, missed)
        return lost

    def _is_gap(self, place: int, first: int, last: int) -> bool:
        """One day may have been deleted. Of many, the person is asked, and only once."""
        return 1 < last - first + 1 <= MOST_DELETED or any(
            start <= first and last <= end
            for each in self.imports[:place]
            if each.status == ImportStatus.ONLY_NEW_DAYS
            for start, end in each.claims.days_without_steps
        )

    def _is_from_a_newer_phone(self, place: int, source: int, slots: Ints) -> Mask:
        """An old phone can be exported after the new one, and both may be called "iPhone"."""
        file, earlier, day = self.imports[place], self.said_by[source, slots], self.table.day[slots]
        if source != SOURCE_NUMBERS[file.source] or not file.claims.recorders:
            return np.zeros(len(slots), bool)
        begins = self._lists_from[earlier]
        is_newer: Mask = self._lists[earlier] & (day >= begins)
        is_newer &= begins > file.claims.lists_from + self._shift(place)[earlier]
        return is_newer

    def _was_there(self, place: int, source: int, slots: Ints) -> Mask:
        """Whether the file's history had begun, or is the very history that gave the value."""
        file = self.imports[place]
        begun: Mask = self.table.day[slots] > file.claims.lists_from
        if source != SOURCE_NUMBERS[file.source]:
            return begun
        return begun | self._reaches_as_far(place, self.said_by[source, slots])

    def _reaches_as_far(self, place: int, earlier: Ints) -> Mask:
        reaches: Mask = self._lists_from[place] <= (self._lists_from + self._shift(place))[earlier]
        return reaches

    def _shift(self, place: int) -> Ints:
        """For each import, by how many days a change of time zone may have moved its values."""
        file = self.imports[place]
        return np.where(self._zones != file.time_zone, int(file.source.app.dated_by_zone), 0)

    def _holds_recorder(self, place: int, source: int, slots: Ints) -> Mask:
        """Whether the file has earlier values from whatever recorded each believed value.

        Where that is unknown, any recorder of the import that gave the value stands in for it.
        Apps write to any phone, so they cannot stand in for what may have been a phone or a watch.
        """
        own, all_ = self._first_days[place], self._first_days
        earlier, day = self.said_by[source, slots], self.table.day[slots]
        # By import and recorder: the day after which this file knows of that recorder's values.
        knows_after = np.where(all_ < NEVER, own, NEVER)
        if source == SOURCE_NUMBERS[self.imports[place].source]:
            knows_after[(all_ < NEVER) & (own <= all_ + self._shift(place)[:, None])] = 0
        names_any = (all_ < NEVER).any(axis=1)
        knows_after[:, 0] = np.where(names_any, knows_after.min(axis=1), 0)
        if self._only_from_apps[place]:
            knows_after[~self._only_from_apps, 0] = NEVER
        holds: Mask = day > knows_after[earlier, self.table.recorder[self.row[source, slots]]]
        return holds

    def _is_listed(self, place: int, of: Source, slots: Ints) -> Mask:
        """Whether the file claims to list everything about each slot's stream and day."""
        table, file = self.table, self.imports[place]
        claims, is_copy = file.claims, of is not file.source
        earlier, day = self.said_by[SOURCE_NUMBERS[of], slots], table.day[slots]
        stream, shift = table.stream[slots], self._shift(place)[earlier]
        is_from_phone = file.source in COPIED_BY and bool(claims.recorders)

        def listed_from(name: str) -> int:
            if name in claims.also_lists or (is_copy and name == _WORKOUTS):
                return 0
            may_be_unread = claims.has_unread_files and day_records.is_from_files(name)
            if name not in claims.streams or may_be_unread:
                return NEVER
            return 0 if is_from_phone or is_copy else claims.streams[name][0]

        listed: Mask = day >= table.by_stream(listed_from, np.int64)[stream] - shift
        if is_from_phone:
            for before in np.unique(earlier[~listed]).tolist():
                emptied = _emptied_streams(self.imports[before], file)
                listed |= (earlier == before) & table.by_stream(emptied.__contains__)[stream]
        first_said = min((first for first, _ in claims.streams.values()), default=NEVER)
        # A deleted mark may have been the file's last day.
        is_marks = table.by_stream(claims.also_lists.__contains__)[stream]
        last = np.where(is_marks, max(file.made_on, claims.lists_through), claims.lists_through)
        listed &= (day >= first_said - shift) & (day <= last + shift)
        return listed

    def _replace_whole_days(self, place: int, said: Ints) -> None:
        """A push's first and last day may be partial, but it has all the readings between them."""
        table, file = self.table, self.imports[place]
        source, timed = SOURCE_NUMBERS[file.source], self._timed_slots
        said = said[table.is_record[said]]
        if file.status == ImportStatus.FROM_0_1:
            timed = timed[self._from_0_1[self.said_by[source, timed]]]
        else:
            streams = file.claims.streams
            ends = [days for name, days in streams.items() if name.startswith(day_records.RECORDS)]
            if not ends:
                return
            is_reading = table.by_stream(lambda name: name.startswith(day_records.RECORDS))
            between = (table.day[said] > np.min(ends)) & (table.day[said] < np.max(ends))
            said = said[is_reading[table.stream[said]] & between]
        if len(said):
            self.row[source, timed[np.isin(table.stream_day[timed], table.stream_day[said])]] = NONE

    def _correct_macrofactor(self, source: int, rows: Ints) -> None:
        """A value that MacroFactor wrote to Apple Health after its own export replaces that."""
        table, macrofactor = self.table, SOURCE_NUMBERS[Source.MACROFACTOR]
        rows = rows[table.recorder[rows] == table.recorders.get(recorder_id("MacroFactor"), NONE)]
        if not len(rows):
            return
        slots, value = table.slot[rows], table.value[rows]
        copied, exported = self.row[source, slots], self.row[macrofactor, slots]
        # A copy that has not changed since before that export is stale, and corrects nothing.
        is_news = (copied == NONE) | (table.value[copied] != value) | ~self.finished[source, slots]
        is_food = table.by_stream(lambda name: name in _FOODS)[table.stream[slots]]
        rounding = np.where(is_food, np.maximum(FOOD_ROUNDING_SHARE * value, 1), BODY_ROUNDING)
        differs = abs(value - table.value[exported]) > rounding
        self.row[macrofactor, slots[is_news & (exported != NONE) & differs]] = NONE

    def _adding_streams(self) -> Mask:
        known = {name: metric.reduction for name, metric in CATALOG.items()}
        for each in self.imports:
            known |= {name: it.reduction for name, it in each.claims.uncatalogued.items()}
        return self.table.by_stream(lambda name: known.get(name) == Reduction.SUM)

    def _first_day_of_each_recorder(self) -> Ints:
        """By import and recorder. Recorders with no statement in the table are numbered on."""
        numbers = dict(self.table.recorders)
        for each in self.imports:
            for name in each.claims.recorders:
                numbers.setdefault(name, len(numbers))
        days = np.full((len(self.imports), len(numbers)), NEVER)
        for place, each in enumerate(self.imports):
            for name, day in each.claims.recorders.items():
                days[place, numbers[name]] = day
        return days


def _emptied_streams(earlier: RankedImport, file: RankedImport) -> set[str]:
    """Those that a full export lacks because their only day was deleted, and not by a filter."""
    missing = {
        name: first == last
        for name, (first, last) in earlier.claims.streams.items()
        if name not in file.claims.streams
        and (day_records.is_timed(name) or not day_records.is_record(name))
        and not day_records.is_from_files(name)
    }
    if earlier.source is not file.source:  # Health Auto Export also has what Apple's export lacks.
        return {"weight"} if missing.get("weight") else set()
    return set(missing) if all(missing.values()) else set()


def finished_in(file: RankedImport, table: Statements, slots: Ints) -> Mask:
    """Whether each slot's day was over when the file was made."""
    early = file.claims.unfinished_from
    limits = table.by_stream(lambda name: min(early.get(name, NEVER), file.made_on), np.int64)
    day = table.day[slots]
    finished: Mask = day < limits[table.stream[slots]]
    if file.claims.partial_days:
        is_whole = table.by_stream(_BODY.__contains__)[table.stream[slots]]
        finished &= is_whole | ~np.isin(day, file.claims.partial_days)
    return finished

"""Finds what is surprising about a file, for which it is held until the person has chosen."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from healthqa.domain.catalog import CATALOG
from healthqa.domain.metrics import Group
from healthqa.domain.series import NO_DAYS, Series, Values
from healthqa.domain.sources import Source, by_preference
from healthqa.domain.training import Outcome, Session
from healthqa.domain.units import Units
from healthqa.reconcile.partial_tables import reps_and_loads
from healthqa.store import day_records, observations
from healthqa.store.beliefs import COPIED_BY, MOST_DELETED, NONE, Beliefs, finished_in
from healthqa.store.claims import RankedImport
from healthqa.store.effects import noun_of, removed_slots
from healthqa.store.id_ranges import Ints
from healthqa.store.lifting_logs import SessionChange
from healthqa.store.models import ImportStatus
from healthqa.store.statements import SOURCE_NUMBERS
from healthqa.store.summary import Comparison, Surprise
from signals.amounts import amount

# Two accounts of one person's day differ by less than this share.
TOLERANCES = {
    "steps": 0.15,
    "calories": 0.15,
    "active_energy": 0.2,
    "resting_hr": 0.08,
    "sleep": 0.15,
}
# Two copies of one measurement differ only by rounding.
SAME_SOURCE_TOLERANCE, SAME_WEIGH_IN_TOLERANCE = 0.02, 0.0015
# How many values must be unlike the stored ones, for a file of the same app and of another.
UNLIKE_SAME_APP, UNLIKE_OTHER_APP, UNLIKE_SHARE = 12, 30, 0.7
# A weight differs by less than this from one on the same day, and by more for each day between.
WEIGHT_TOLERANCE, WEIGHT_DRIFT_A_DAY, MOST_WEIGHT_DRIFT = 0.04, 0.0025, 0.5
LASTING_WEIGHT_GAP, LASTING_DAYS = 0.015, 7  # Two scales that differ so much are worth a mention.
_CHERISHED = ("weight", "steps", "calories", day_records.WORKOUTS.name)
_CHARTED_DAYS = 90


class _Pairs(NamedTuple):
    """A file's values beside the stored ones that they are compared with."""

    days: Ints
    offered: Values
    stored: Values

    def gaps(self) -> Values:
        larger = np.maximum(np.maximum(self.offered, self.stored), 1e-9)
        gaps: Values = abs(self.offered - self.stored) / larger
        return gaps


def another_owner(owner: Mapping[str, str], known: Iterable[Mapping[str, str]]) -> list[str]:
    """A fact that only one of two files states, such as a birth date set later, proves nothing."""
    conflicts = [
        [fact for fact in owner if each.get(fact, owner[fact]) != owner[fact]]
        for each in known
        if each.keys() & owner.keys()
    ]
    if not conflicts or not all(conflicts):
        return []
    facts = " and ".join(conflicts[-1])
    return [f"It may be another person's: it gives a different {facts} from your earlier exports."]


def same_owner(owner: Mapping[str, str], other: Mapping[str, str]) -> bool:
    shared = owner.keys() & other.keys()
    return bool(shared) and all(owner[fact] == other[fact] for fact in shared)


class Inspection:
    """One file beside what is stored."""

    def __init__(self, file: RankedImport, before: Beliefs, after: Beliefs, units: Units) -> None:
        self._file, self._before, self._after, self._units = file, before, after, units
        self._table = before.table
        self._source = SOURCE_NUMBERS[file.source]
        self._rows = self._table.rows_of(file.claims.statements)
        self._streams = self._table.stream[self._table.slot[self._rows]]
        self._had = before.has_value()

    def surprise(self, other_reasons: Sequence[str]) -> Surprise | None:
        found = [*self.contradictions(), *self._removals()]
        reasons = [*other_reasons, *(reason for _, reason in found)]
        if not reasons:
            return None
        telling = [*(stream for stream, _ in found), "weight", *TOLERANCES]
        return Surprise(reasons, next(filter(None, map(self._comparison, telling)), None))

    def contradictions(self) -> list[tuple[str, str]]:
        """Each stream whose values seem to be of another life, and why."""
        return [*self._wrong_weights(), *self._disagreements()] or [*self._nothing_alike()]

    def lasting_disagreements(self) -> list[str]:
        """Between two sources' weigh-ins on the same days."""
        offered, notes = self._offered("weight"), []
        for source, stored in self._stored_weights().items():
            days, ours, theirs = np.intersect1d(offered.days, stored.days, return_indices=True)
            pairs = _Pairs(days, offered.values[ours], stored.values[theirs])
            apart = pairs.gaps() > LASTING_WEIGHT_GAP
            if source != self._file.source and apart.sum() >= max(LASTING_DAYS, len(days) / 2):
                here, there = (self._typical("weight", each[apart]) for each in pairs[1:])
                notes.append(
                    f"Its weight disagrees with {Source(source).label} on {apart.sum():,} days:"
                    f" typically {here} here and {there} there."
                )
        return notes

    def _wrong_weights(self) -> Iterator[tuple[str, str]]:
        """Compares each weigh-in with the nearest stored one, so that no overlap is needed."""
        offered = self._offered("weight")
        if not offered or not (stored := self._stored("weight")):
            return
        later = stored.days.searchsorted(offered.days).clip(max=len(stored) - 1)
        earlier = (later - 1).clip(min=0)
        apart = abs(stored.days[[earlier, later]] - offered.days)
        nearest, apart = np.where(apart[0] < apart[1], earlier, later), apart.min(axis=0)
        close = apart <= apart.min() + LASTING_DAYS
        pairs = _Pairs(offered.days[close], offered.values[close], stored.values[nearest[close]])
        drift = np.minimum(WEIGHT_DRIFT_A_DAY * apart[close], MOST_WEIGHT_DRIFT)
        wrong = pairs.gaps() > WEIGHT_TOLERANCE + drift
        if self._file.source is not Source.TABLE:  # Which has nothing else to show.
            # One weigh-in on either side may be a typo, so its neighbours must disagree too.
            if len(stored) < 3 or wrong.sum() < 2:
                return
            middles = nearest[close].clip(1, len(stored) - 2)
            around = np.median(stored.values[[middles - 1, middles, middles + 1]], axis=0)
            wrong &= pairs._replace(stored=around).gaps() > WEIGHT_TOLERANCE + drift
        if wrong.mean() > 0.5:
            yield "weight", self._differs("weight", pairs, wrong)

    def _nothing_alike(self) -> Iterator[tuple[str, str]]:
        """A partner's values can be near, but one's own files share the very same measurements.

        Two apps may truly count different steps or food, so there the weigh-ins must differ too.
        """
        own = self._file.source
        tolerances = dict.fromkeys(TOLERANCES, SAME_SOURCE_TOLERANCE)
        tolerances["weight"] = SAME_WEIGH_IN_TOLERANCE
        for source in (own, *(each for each in Source if each is not own)):
            overlaps = {metric: self._overlap(metric, source) for metric in tolerances}
            unlike = {m: p.gaps() > tolerances[m] for m, p in overlaps.items() if len(p.days)}
            if sum(map(len, unlike.values())) < 5:
                continue
            if source is not own and "weight" in unlike:  # One scale may always read higher.
                weighed = overlaps["weight"]
                levelled = weighed.offered - np.median(weighed.offered - weighed.stored)
                unlike["weight"] &= weighed._replace(offered=levelled).gaps() > tolerances["weight"]
            all_, weights = np.concatenate([*unlike.values()]), unlike.get("weight", np.zeros(0))
            if all_.mean() < UNLIKE_SHARE or (len(weights) and weights.mean() <= 0.5):
                return
            is_telling = source is own or (len(unlike) > 1 and len(weights) >= LASTING_DAYS)
            if is_telling and all_.sum() >= (
                UNLIKE_SAME_APP if source is own else UNLIKE_OTHER_APP
            ):
                worst = max(unlike, key=lambda metric: unlike[metric].sum())
                yield worst, self._differs(worst, overlaps[worst], unlike[worst])
                return

    def _disagreements(self) -> Iterator[tuple[str, str]]:
        for metric, tolerance in TOLERANCES.items():
            for source in self._comparable_sources():
                pairs = self._overlap(metric, source)
                if not len(pairs.days):
                    continue
                wrong = pairs.gaps() > tolerance
                # One app gives the same day the same value, so there even small differences tell.
                slightly = pairs.gaps() > SAME_SOURCE_TOLERANCE
                if source is self._file.source and slightly.sum() >= max(20, 0.8 * len(slightly)):
                    wrong = slightly
                count, share = wrong.sum(), wrong.mean()
                # A week of food logs may well all be finished late.
                is_food = CATALOG[metric].group is Group.FOOD
                is_much = (count >= 10 and share >= 0.5) or (count > 30 and share >= 0.2)
                is_much |= count >= 5 and share >= 0.8 and not is_food
                if source is not self._file.source:  # Whose days may end at another hour.
                    totals = sorted((pairs.offered.sum(), pairs.stored.sum()))
                    is_much &= totals[0] < (1 - tolerance) * totals[1]
                if is_much:
                    yield metric, self._differs(metric, pairs, wrong)
                if len(pairs.days) >= 5:  # The nearest source has settled it.
                    break

    def _comparable_sources(self) -> list[Source]:
        """Its own first. Different apps may truly count different steps or food."""
        own = self._file.source
        if own is Source.TABLE:
            return [own, *(each for each in Source if each is not own)]
        routes = next((pair for pair in COPIED_BY.items() if own in pair), ())
        return [own, *(each for each in routes if each is not own)]

    def _overlap(self, metric: str, of: Source) -> _Pairs:
        """The whole days that both recorded themselves, in one time zone."""
        table, before, file, source = self._table, self._before, self._file, SOURCE_NUMBERS[of]
        rows = self._rows_about(metric)
        slots = table.slot[rows]
        both = self._had[source, slots] & before.finished[source, slots]
        both &= finished_in(file, table, slots)
        rows, slots = rows[both], slots[both]

        def begins(each: RankedImport) -> int:
            """Before its phone's first day is over, a file has only what apps filled in."""
            return each.claims.lists_from + 1 if each.claims.lists_through else 0

        is_zoned = of.app.dated_by_zone or file.source.app.dated_by_zone
        starts = [
            date.max.toordinal()
            if is_zoned and each.time_zone != file.time_zone
            else max(begins(each), begins(file))
            for each in before.imports
        ]
        fair = table.day[slots] >= np.array(starts, np.int64)[before.said_by[source, slots]]
        rows, slots = rows[fair], slots[fair]
        return _Pairs(table.day[slots], table.value[rows], table.value[before.row[source, slots]])

    def _removals(self) -> Iterator[tuple[str, str]]:
        table, before = self._table, self._before
        removed = removed_slots(self._file, before, self._after)
        if not len(removed):
            return
        had = self._had[self._source]
        added = ~had & self._after.has_value()[self._source]
        from_0_1 = np.array([each.status == ImportStatus.FROM_0_1 for each in before.imports])
        rezoned = np.array([each.time_zone != self._file.time_zone for each in before.imports])
        # 0.1 kept no recorders, so only what else the file lacks tells it from another phone's.
        is_doubtful = from_0_1 & ~rezoned
        for place in np.flatnonzero(is_doubtful).tolist():
            is_doubtful[place] = self._lacks_most_of(before.imports[place])
        for name, stream in table.streams.items():
            own = removed[table.stream[removed] == stream]
            if not len(own) or not noun_of(name):
                continue
            earlier = before.said_by[self._source, own[had[own]]]
            in_stream = table.stream == stream
            # A value that a new time zone moves across midnight is not lost.
            count = len(own) - min(rezoned[earlier].sum(), (added & in_stream).sum())
            total = (self._had.any(axis=0) & in_stream).sum()
            if name in _CHERISHED:
                is_much = _is_much_to_lose(count, total)
            else:  # This release reads some of these more strictly than 0.1 did.
                is_much = count - from_0_1[earlier].sum() > max(30, total / 4)
            if is_much or is_doubtful[earlier].any():
                what = f"days of {_label(name)}" if name in CATALOG else noun_of(name)
                yield name, _would_remove(count, total, what)

    def _lacks_most_of(self, other: RankedImport) -> bool:
        slots = self._table.slot
        theirs = slots[self._table.rows_of(other.claims.statements)]
        return bool(np.isin(theirs, slots[self._rows]).sum() < len(theirs) / 2)

    def _rows_about(self, stream: str) -> Ints:
        table = self._table
        rows = self._rows[self._streams == table.streams.get(stream, NONE)]
        in_order: Ints = rows[table.slot[rows].argsort()]
        return in_order

    def _offered(self, metric: str) -> Series:
        rows = self._rows_about(metric)
        return Series(self._table.day[self._table.slot[rows]], self._table.value[rows])

    def _stored_weights(self) -> dict[str, Series]:
        return _stored_by_source("weight") if "weight" in self._file.claims.streams else {}

    def _stored(self, metric: str) -> Series:
        """One value a day, from the file's own source where that has one."""
        by_source = _stored_by_source(metric)
        best_last = reversed([self._file.source, *by_preference(CATALOG[metric].group)])
        return Series.of(
            {
                day: value
                for each in best_last
                for day, value in by_source.get(each, NO_DAYS).items()
            }
        )

    def _comparison(self, metric: str) -> Comparison | None:
        if metric not in CATALOG or not (stored := self._stored(metric)):
            return None
        offered = self._offered(metric)
        return Comparison(metric, _thinned(stored), _thinned(offered)) if offered else None

    def _differs(
        self, metric: str, pairs: _Pairs, wrong: np.ndarray[tuple[int], np.dtype[np.bool]]
    ) -> str:
        here, stored = (self._typical(metric, each[wrong]) for each in pairs[1:])
        return (
            f"It disagrees with your stored {_label(metric)} on {wrong.sum():,} of"
            f" {len(wrong):,} days compared: typically {here} in the file and {stored} stored."
        )

    def _typical(self, metric: str, values: Values) -> str:
        unit = CATALOG[metric].unit
        shown = self._units.show(float(np.median(values)), unit)
        return " ".join(amount(shown, self._units.name(unit)).split())  # With a plain space.


def lifting_surprises(change: SessionChange) -> list[str]:
    before, after, reasons = change.before, change.after, lifting_contradictions(change)
    remaining: Counter[int] = Counter()
    for each in after.sessions:
        remaining[_minute(each)] += _done_sets(each)
    gone = len(change.lost)
    emptied = sum(0 < remaining[_minute(each)] < _done_sets(each) for each in before.sessions)
    if _is_much_to_lose(gone, len(before.sessions)):
        reasons.append(_would_remove(gone, len(before.sessions), "lifting sessions"))
    if _is_much_to_lose(emptied, len(before.sessions)):
        reasons.append(f"It would remove sets from {emptied:,} of your lifting sessions.")
    return reasons


def lifting_contradictions(change: SessionChange) -> list[str]:
    listed, own, before, after = change.listed, change.from_same_app, change.before, change.after
    reasons = []
    stored = {_minute(each): each for each in own}
    shared = [(stored[_minute(each)], each) for each in listed if _minute(each) in stored]
    # People who train together start in the same minute.
    if _is_much_to_lose(rewritten := sum(_is_rewritten(*pair) for pair in shared), len(shared)):
        reasons.append(f"It gives other sets for {rewritten:,} of your lifting sessions.")
    if listed and own and len(after.sessions) - len(before.sessions) > 0.8 * len(listed):
        first = max(min(each.day for each in log) for log in (listed, own))
        last = min(max(each.day for each in log) for log in (listed, own))
        theirs, ours = (sum(first <= each.day <= last for each in log) for log in (listed, own))
        if min(theirs, ours) >= 4 and len(shared) <= min(theirs, ours) / 5:
            reasons.append(
                f"It may be another person's: {len(shared) or 'none'} of its {theirs:,} sessions"
                f" from {first} to {last} matched the {ours:,} that are stored for those days."
            )
    return reasons


def _minute(session: Session) -> int:
    return int(session.stamp.timestamp()) // 60


def _is_rewritten(old: Session, new: Session) -> bool:
    """A correction or a filter leaves most sets of the shorter version as they were."""
    if old.entries == new.entries:
        return False
    ours, theirs = (
        Counter(done for entry in each.entries for done in reps_and_loads(entry))
        for each in (old, new)
    )
    return (ours & theirs).total() < min(ours.total(), theirs.total()) / 2


def _done_sets(session: Session) -> int:
    return sum(each.outcome is Outcome.DONE for entry in session.entries for each in entry.sets)


def _is_much_to_lose(count: int, total: int) -> bool:
    return count > MOST_DELETED or count >= max(5, total / 2)


def _would_remove(count: int, total: int, what: str) -> str:
    return f"It would remove {count:,} of your {total:,} {what}."


def _label(metric: str) -> str:
    label = CATALOG[metric].label
    return label[0].lower() + label[1:] if label[1:].islower() else label


def _stored_by_source(metric: str) -> dict[str, Series]:
    rows = observations.daily_rows([metric]).get(metric)
    if rows is None:
        return {}
    rows = rows.take(rows.days.argsort())
    own = {str(source): rows.take(rows.sources == source) for source in np.unique(rows.sources)}
    return {source: Series(each.days, each.values) for source, each in own.items()}


def _thinned(series: Series) -> list[tuple[date, float]]:
    return list(series.items())[:: -(-len(series) // _CHARTED_DAYS)]

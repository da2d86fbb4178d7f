"""What an import changes, found by comparing what is believed with it and without it."""

from collections import Counter, defaultdict

import numpy as np

from healthqa.domain.series import Mask
from healthqa.store import day_records
from healthqa.store.beliefs import COPIED_BY, NONE, Beliefs
from healthqa.store.claims import RankedImport
from healthqa.store.id_ranges import Ints
from healthqa.store.lifting_logs import SessionChange
from healthqa.store.statements import SOURCE_NUMBERS, Statements
from healthqa.store.summary import Effect

Effects = dict[str, Counter[Effect]]  # By plural noun.

_NOUNS = {
    day_records.WORKOUTS.name: "workouts",
    day_records.ROUTES.name: "routes",
    day_records.FOODS.name: "days of foods",
    day_records.TARGETS.name: "program updates",
    day_records.LISTED_TARGETS.name: "days of targets",
    day_records.GOALS.name: "goals",
}


def noun_of(stream: str) -> str:
    """Empty for what is kept only for healthqa's own use."""
    if stream.startswith(day_records.RECORDS):
        return "health records"
    return _NOUNS.get(stream, "") if day_records.is_record(stream) else "daily values"


def effects_of(file: RankedImport, before: Beliefs, after: Beliefs) -> Effects:
    table, source = after.table, SOURCE_NUMBERS[file.source]
    rows = table.rows_of(file.claims.statements)
    slots = table.slot[rows]
    had, has = before.has_value(), after.has_value()
    stands = has[source, slots] & _say_the_same(table, rows, after.row[source, slots])
    is_new = stands & ~had[source, slots]
    refinished = had[source] & has[source] & (before.finished[source] != after.finished[source])
    as_before = _say_the_same(table, rows, before.row[source, slots]) & ~refinished[slots]
    refinished[slots] = False  # What is left is the last day of the previous file in a series.
    # Another source's value that this file corrects, as MacroFactor's copy in Apple Health can.
    corrected = stands & (had & ~has)[:, slots].any(axis=0) & ~had[source, slots]
    is_new &= ~corrected
    affected = {
        Effect.NEW: slots[is_new],
        Effect.CHANGED: np.append(slots[stands & ~is_new & ~as_before], np.flatnonzero(refinished)),
        Effect.REMOVED: removed_slots(file, before, after),
        Effect.UNCHANGED: slots[stands & ~is_new & as_before],
        Effect.OUTRANKED: slots[~stands],
    }
    effects: Effects = defaultdict(Counter)
    for effect, its_slots in affected.items():
        counts = np.bincount(table.stream[its_slots], minlength=len(table.streams))
        for stream, count in zip(table.streams, counts.tolist(), strict=True):
            effects[noun_of(stream)][effect] += count
    return effects


def removed_slots(file: RankedImport, before: Beliefs, after: Beliefs) -> Ints:
    table, source = after.table, SOURCE_NUMBERS[file.source]
    had, has = before.has_value(), after.has_value()
    removed = had[source] & ~has[source]
    if copier := COPIED_BY.get(file.source):
        # The copy of a workout may be timed a minute off, so it is the day's count that tells.
        copies = SOURCE_NUMBERS[copier]
        _, day = np.unique(table.stream_day, return_inverse=True)
        fewer = np.bincount(day, has[source]) < np.bincount(day, had[copies])
        removed |= had[copies] & ~has[copies] & fewer[day]
    return np.flatnonzero(removed)


def _say_the_same(table: Statements, rows: Ints, others: Ints) -> Mask:
    """Two values are the same whoever is said to have recorded them."""
    same: Mask = (rows == others) | (table.value[rows] == table.value[others])
    same &= others != NONE
    return same


def lifting_effects(change: SessionChange) -> Effects:
    listed, before, after = change.listed, change.before, change.after
    old, new = (
        {int(each.stamp.timestamp()): each for each in training.sessions}
        for training in (before, after)
    )
    kept = {int(each.stamp.timestamp()) for each in listed} & old.keys() & new.keys()
    unchanged = sum(old[stamp] == new[stamp] for stamp in kept)
    moved = max(len(old.keys() - new.keys()) - len(change.lost), 0)
    effects = {
        "sessions": Counter(
            {
                Effect.NEW: len(new.keys() - old.keys()) - moved,
                Effect.CHANGED: len(kept) - unchanged + moved,
                Effect.REMOVED: len(change.lost),
                Effect.UNCHANGED: unchanged,
            }
        )
    }
    had, has = set(before.workouts), set(after.workouts)
    if cardio := +Counter({Effect.NEW: len(has - had), Effect.REMOVED: len(had - has)}):
        effects["workouts"] = cardio
    if after.program != before.program:
        effects["programs"] = Counter([Effect.CHANGED if before.program else Effect.NEW])
    return effects

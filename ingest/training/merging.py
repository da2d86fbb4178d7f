"""One session from its versions: the latest wins, except on what its format cannot say."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise, zip_longest

from healthqa.domain.lifting_log import LogFormat
from healthqa.domain.training import Entry, Lift, Outcome, Session, Set
from ingest.training.ledger import Versions

_LOAD_ROUNDING_KG = 0.011  # Text prints two decimals.
_RICHNESS = {LogFormat.TEXT: 0, LogFormat.CSV: 1, LogFormat.JSON: 2}


def best_lifts(all_versions: Iterable[Versions]) -> dict[str, Lift]:
    """For each key, the description that knows most, so that a lift reads the same everywhere."""
    best: dict[str, tuple[tuple[bool, int, float], Lift]] = {}
    for versions in all_versions:
        for log_format, session in versions.items():
            richness, when = _RICHNESS[log_format], session.stamp.timestamp()
            for entry in session.entries:
                lift = entry.lift
                rank = (bool(lift.muscles), richness, when)
                if lift.key not in best or rank > best[lift.key][0]:
                    best[lift.key] = rank, lift
    return {key: lift for key, (_, lift) in best.items()}


def merged(versions: Versions) -> Session:
    (best_format, session), *later = versions.items()
    for log_format, newer in later:
        timed_better = _RICHNESS[best_format] > _RICHNESS[log_format]
        session = _session(session, newer, log_format, timed_better)
        best_format = max(best_format, log_format, key=_RICHNESS.__getitem__)
    return session


def _session(old: Session, new: Session, log_format: LogFormat, old_is_richer: bool) -> Session:
    moved = new.date_edited and new.stamp != old.stamp
    timed = old if old_is_richer and not moved else new
    return Session(
        day=timed.day,
        start=timed.start,
        end=timed.end,
        entries=_entries(old.entries, new.entries, log_format),
        stamp=new.stamp,
        app_id=new.app_id or old.app_id,
        duration_s=new.duration_s or old.duration_s,
        program=new.program or old.program,
        day_name=new.day_name or old.day_name,
        day_number=new.day_number or old.day_number,
        week=new.week or old.week,
        day_in_week=new.day_in_week or old.day_in_week,
        note=old.note if log_format is LogFormat.CSV else new.note,
        ticked_at=new.ticked_at or old.ticked_at,
        date_edited=timed.date_edited,
    )


def _entries(
    old: Sequence[Entry], new: Sequence[Entry], log_format: LogFormat
) -> tuple[Entry, ...]:
    if log_format is LogFormat.CSV:
        new = list(_cut_like(old, new))
    # Text leaves out a lift that was wholly skipped, so those are set aside and put back.
    shown, hidden = _split(old)
    earlier: defaultdict[str, deque[Entry]] = defaultdict(deque)
    for entry in shown:
        earlier[entry.lift.key].append(entry)
    entries = [
        _entry(earlier[entry.lift.key].popleft(), entry, log_format)
        if earlier[entry.lift.key] and _printed(entry.sets)
        else _with_tier(entry, hidden.values())
        for entry in new
    ]
    if log_format is LogFormat.TEXT:
        begun = {entry.lift.key for entry in new} - {entry.lift.key for entry in shown}
        for place, entry in hidden.items():
            if entry.lift.key not in begun:
                entries.insert(place, entry)
    return tuple(entries)


def _cut_like(old: Sequence[Entry], new: Sequence[Entry]) -> Iterator[Entry]:
    """In CSV, a lift done twice running looks like one entry."""
    runs = [list(run) for _, run in groupby(old, lambda entry: entry.lift.key)]
    sizes = {run[0].lift.key: [len(entry.sets) for entry in run] for run in runs if len(run) > 1}
    for entry in new:
        parts = sizes.get(entry.lift.key)
        if parts and sum(parts) == len(entry.sets):
            for first, stop in pairwise(accumulate(parts, initial=0)):
                warmups = () if first else entry.warmups
                yield replace(entry, sets=entry.sets[first:stop], warmups=warmups)
        else:
            yield entry


def _split(entries: Sequence[Entry]) -> tuple[list[Entry], dict[int, Entry]]:
    hidden = {place: entry for place, entry in enumerate(entries) if not _printed(entry.sets)}
    return [entry for place, entry in enumerate(entries) if place not in hidden], hidden


def _with_tier(new: Entry, earlier: Iterable[Entry]) -> Entry:
    old = next((entry for entry in earlier if entry.lift.key == new.lift.key), new)
    return replace(new, tier=old.tier, tier_basis=old.tier_basis)


def _entry(old: Entry, new: Entry, log_format: LogFormat) -> Entry:
    sets = _sets(old.sets, new.sets, log_format)
    # Text prints no weight for a warm-up that was done as prescribed before March 2025.
    same_warmups = [s.reps for s in old.warmups] == [s.reps for s in new.warmups]
    weightless = same_warmups and any(warmup.load_kg is None for warmup in new.warmups)
    warmups = old.warmups if weightless else new.warmups
    return Entry(new.lift, sets, warmups, old.tier, old.tier_basis, new.note)


def _printed(sets: Sequence[Set]) -> list[Set]:
    """The sets for which CSV and text show reps."""
    return [each for each in sets if each.outcome is not Outcome.SKIPPED or each.unticked]


def _sets(old: tuple[Set, ...], new: tuple[Set, ...], log_format: LogFormat) -> tuple[Set, ...]:
    if old == new:
        return old
    if log_format is LogFormat.CSV and len(_printed(new)) < len(_printed(old)):
        new = _with_failures(old, new)
    before, after = _printed(old), _printed(new)
    updated = (_set(was, now, log_format) for was, now in zip_longest(before[: len(after)], after))
    # Text says how many sets were skipped, but not which.
    layout = old if log_format is LogFormat.TEXT and len(before) == len(after) else new
    return tuple(next(updated) if _printed([each]) else each for each in layout)


def _with_failures(old: tuple[Set, ...], new: tuple[Set, ...]) -> tuple[Set, ...]:
    """CSV from before May 2025 prints a failed set as a skipped one."""
    if len(old) != len(new):
        return new
    return tuple(
        was if (was.outcome, now.outcome) == (Outcome.FAILED, Outcome.SKIPPED) else now
        for was, now in zip(old, new, strict=True)
    )


def _set(old: Set | None, new: Set, log_format: LogFormat) -> Set:
    if old is None or old == new:
        return new
    if old.unticked:
        return old
    same_load = new.load_kg is None or abs(new.load_kg - (old.load_kg or 0)) < _LOAD_ROUNDING_KG
    unchanged = same_load and new.reps == old.reps
    if log_format is LogFormat.CSV:
        # CSV prints the top of a rep range, and only the right side.
        lowest = min(filter(None, (old.target_reps, new.target_reps)), default=new.target_reps)
        if unchanged:
            return replace(
                new,
                outcome=old.outcome,
                left_reps=old.left_reps,
                label=old.label,
                target_reps=lowest,
            )
        return replace(new, label=old.label, target_reps=lowest)
    # Text cannot always say which target a set had.
    asked = old if new.target_reps is None else new
    return Set(
        old.outcome if unchanged and new.left_reps == old.left_reps else new.outcome,
        new.reps,
        old.load_kg if same_load else new.load_kg,
        new.rpe,
        new.left_reps,
        asked.target_reps,
        old.target_load_kg or new.target_load_kg,
        old.target_rpe or new.target_rpe,
        old.amrap or new.amrap,
        new.label,
    )

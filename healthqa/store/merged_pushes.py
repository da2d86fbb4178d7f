"""Takes a removed push's hours out of the later pushes that added to them.

A push of part of a day states the whole day's buckets, those of earlier pushes included. Where the
two differ it also states the buckets that it sent itself, so the day can be put together again.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from zoneinfo import ZoneInfo

import msgspec
import numpy as np

from healthqa.domain.window import Window
from healthqa.store import observations
from healthqa.store.claims import Claims
from healthqa.store.day_records import BUCKETS, SENT_BUCKETS
from healthqa.store.export_dates import FileDates
from healthqa.store.id_ranges import to_runs
from healthqa.store.models import Import
from healthqa.store.recalculation import Recalculation
from healthqa.store.statement_rows import statements_of
from healthqa.store.statements import Statements
from healthqa.store.stream_changes import StreamChange
from ingest.batch import Batch, Bucket

_Lists = dict[str, dict[date, list[Bucket]]]  # By name and day.


def merge_again_without(removed: Import) -> set[StreamChange]:
    """Call after deleting the push. Returns the streams whose data changed."""
    changed: set[StreamChange] = set()
    pushes = Import.accepted.filter(source=removed.source, claims__contains=BUCKETS)
    later = pushes.filter(sequence__gt=removed.sequence, claims__contains=SENT_BUCKETS)
    if BUCKETS not in removed.claims or not later.exists():
        return changed
    from ingest.auto_export.push import merge_again

    metrics = {each.metric.name: each.metric for each in observations.stored_metrics().values()}
    earlier: _Lists = defaultdict(dict)
    for push in _near(removed, pushes.order_by("sequence")):
        stated, sent = _buckets_of(push)
        if push.sequence > removed.sequence and sent:
            patch = merge_again(stated, sent, earlier, metrics, ZoneInfo(push.time_zone))
            if patch.buckets:
                changed |= _restate(push, patch)
                stated = {name: own | patch.buckets.get(name, {}) for name, own in stated.items()}
        for name, own in stated.items():
            earlier[name] |= own
    return changed


def _near(removed: Import, pushes: Iterable[Import]) -> Iterator[Import]:
    days = _reach(removed)
    return (each for each in pushes if _reach(each).overlap(days))


def _reach(push: Import) -> Window:
    reach = msgspec.json.decode(push.dates, type=FileDates).reach
    assert reach  # It has buckets.
    return reach


def _buckets_of(push: Import) -> tuple[_Lists, _Lists]:
    claims = msgspec.json.decode(push.claims, type=Claims)
    streams = [name for name in claims.streams if name.startswith((BUCKETS, SENT_BUCKETS))]
    table = Statements(streams, _reach(push))
    stated: _Lists = defaultdict(dict)
    sent: _Lists = defaultdict(dict)
    for row in table.rows_of(claims.statements):
        stream, day, items = table.record_in(row)
        lists = stated if stream.startswith(BUCKETS) else sent
        buckets = msgspec.json.decode(items, type=list[Bucket])
        lists[stream.partition("/")[2]][day] = buckets
    return stated, sent


def _restate(push: Import, patch: Batch) -> set[StreamChange]:
    """The patch replaces statements of the push, and adds none on other streams or days."""
    claims = msgspec.json.decode(push.claims, type=Claims)
    recalculation = Recalculation(push, [], statements_of(patch))
    table = recalculation.table
    old, new = table.rows_of(claims.statements), table.rows_of(table.said)
    kept = old[~np.isin(table.slot[old], table.slot[new])]
    rows = np.append(kept, new[np.isin(table.slot[new], table.slot[old])])
    claims.statements = to_runs(np.sort(table.ids[rows]))
    claims.partial_days = sorted({*claims.partial_days, *map(date.toordinal, patch.partial_days)})
    recalculation.restate(claims)
    changed = recalculation.save(recalculation.beliefs_after())
    push.save()
    return changed

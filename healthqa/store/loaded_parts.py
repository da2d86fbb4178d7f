"""Keeps what was loaded from the database for as long as the days behind it are unchanged.

A new reading begins after every import, setting and midnight. On ten years of data, loading and
reconciling everything again would take most of a first page's time, though little has changed.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping
from datetime import date
from operator import attrgetter
from typing import Any, TypeVar
from uuid import UUID

from healthqa.domain.stored import NO_ROWS, DailyRows
from healthqa.domain.window import Window
from healthqa.store import observations
from healthqa.store.day_records import Row
from healthqa.store.locks import stream_versions
from healthqa.store.stream_changes import Versions, first_changed_day

_Part = TypeVar("_Part")

_generations: dict[UUID, dict[Hashable, Any]] = {}  # Only the current one.


class LoadedParts:
    """For one reading. Its parts are shared with other readings, so they must not be changed."""

    def __init__(self) -> None:
        generation, self._versions = stream_versions()
        for erased in _generations.keys() - {generation}:
            _generations.pop(erased, None)
        self._kept = _generations.setdefault(generation, {})

    def part(self, load: Callable[[], _Part], *streams: str, given: object = None) -> _Part:
        """`load` reads the streams whose names start with `streams`, and otherwise only `given`."""
        key, version = ("part", streams), (self._versions_of(*streams), given)
        if key not in self._kept or self._kept[key][0] != version:
            self._kept[key] = (version, load())
        found: _Part = self._kept[key][1]
        return found

    def memory(self, name: str) -> dict[Any, Any]:
        """A dictionary that lasts until an erase or a restore. Its user keeps it up to date."""
        found: dict[Any, Any] = self._kept.setdefault(("memory", name), {})
        return found

    def rows(self, load: Callable[[Window], list[Row[_Part]]], streams: str) -> list[Row[_Part]]:
        """`load` gives some days of the streams whose names start with `streams`, oldest first."""
        key, now = ("rows", streams), self._versions_of(streams)
        since, rows = date.min, list[Row[_Part]]()
        if key in self._kept:
            then, rows = self._kept[key]
            firsts = (first_changed_day(then.get(name, ()), own) for name, own in now.items())
            since = min(firsts, default=date.max)
        if since != date.max:
            unchanged = rows[: bisect_left(rows, since, key=attrgetter("day"))]
            rows = unchanged + load(Window(since, date.max))
            self._kept[key] = (now, rows)
        return rows

    def daily_rows(self, streams: Collection[str]) -> Mapping[str, DailyRows]:
        found: dict[str, DailyRows] = {}
        changed: dict[int, dict[str, date]] = defaultdict(dict)  # One query for each year.
        for stream in streams:
            then, found[stream] = self._kept.get(stream, (None, NO_ROWS))
            now = self._versions.get(stream, [])
            since = date.min if then is None else first_changed_day(then, now)
            if since != date.max:
                changed[since.year][stream] = since
        for together in changed.values():
            since = min(together.values())
            later = observations.daily_rows(together, since)
            for stream in together:
                earlier = found[stream].take(found[stream].days < since.toordinal())
                found[stream] = DailyRows.joined([earlier, later.get(stream, NO_ROWS)])
                self._kept[stream] = (self._versions.get(stream, []), found[stream])
        return {stream: rows for stream, rows in found.items() if len(rows.days)}

    def _versions_of(self, *streams: str) -> Versions:
        return {name: own for name, own in self._versions.items() if name.startswith(streams)}

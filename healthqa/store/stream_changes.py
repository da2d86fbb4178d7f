"""What the writer tells readers about each stream, so that they load only what has changed."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple
from uuid import UUID

import msgspec

_CHANGES_KEPT = 4  # A reader that has missed more loads the whole stream again.


class StreamChange(NamedTuple):
    stream: str
    since: date = date.min  # Its earlier days read as they did.


class Version(NamedTuple):
    revision: UUID
    since: date


# Each stream's latest versions, oldest first.
Versions = dict[str, list[Version]]
decode_versions = msgspec.json.Decoder(Versions).decode


def with_changes(text: str, changes: Iterable[StreamChange], revision: UUID) -> str:
    versions = decode_versions(text)
    for stream, since in dict(sorted(changes, reverse=True)).items():  # Each one's earliest day.
        versions[stream] = [*versions.get(stream, []), Version(revision, since)][-_CHANGES_KEPT:]
    return msgspec.json.encode(versions).decode()


def first_changed_day(then: Sequence[Version], now: Sequence[Version]) -> date:
    """Between two lists of one stream's versions. It is `date.max` if nothing has changed."""
    newer = [each for each in now if each not in then]
    if len(newer) == _CHANGES_KEPT:
        return date.min
    return min((each.since for each in newer), default=date.max)

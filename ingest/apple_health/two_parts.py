"""Reads a large export on two cores: a second process takes the first part of its XML.

That saves over a third of the time, most of which threads would spend waiting for the GIL. The XML
is cut where Apple's indentation shows a top-level element, and each part is given the root tag that
it lacks. A cut in the wrong place unbalances them. After that or any other failure, the caller
reads the file whole, so results and refusals are the same either way.
"""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from zoneinfo import ZoneInfo

from isal import isal_zlib

from ingest.apple_health import second_process
from ingest.apple_health.container import Chunk, Chunks, find_xml
from ingest.apple_health.contents import Contents
from ingest.export_file import ExportFile, Progress, UnreadableFileError, ignore_progress

LEAST_BYTES = 256 * 1024**2  # Less is read in about the time that a process takes to start.
# The first part is the larger, because this process must unzip it too, and because the rest has the
# sleep and workouts. Those are slow to read, however many samples there are.
FIRST_SHARE, MORE_FIRST_BYTES, MOST_FIRST_SHARE = 0.55, 100 * 1024**2, 0.64

_OPENING = re.compile(rb"<HealthData [^<>]*>\s*<ExportDate [^<>]*/>(?=\r?\n <)")
_TOP_LEVEL = re.compile(rb"\n <[A-Z]")


class _Parts:
    def __init__(self, chunks: Iterator[Chunk], cut_after: int) -> None:
        self._chunks, self._cut_after = chunks, cut_after
        self._rest = Chunk(b"", 1)
        self.checksum = 0  # Of the first part. It shows that both processes saw the same one.

    def first(self) -> Iterator[Chunk]:
        done = 0
        for data, share_done in self._chunks:
            cut = _TOP_LEVEL.search(data, max(self._cut_after - done, 0))
            if cut:
                data, self._rest = data[: cut.start()], Chunk(data[cut.start() :], share_done)
            self.checksum, done = isal_zlib.crc32(data, self.checksum), done + len(data)
            yield Chunk(data, share_done)
            if cut:
                break
        yield Chunk(b"</HealthData>", 1)

    def second(self, opening: bytes, skipped: float) -> Iterator[Chunk]:
        deque(self.first(), maxlen=0)
        yield Chunk(opening, 0)
        for data, share_done in chain([self._rest], self._chunks):
            yield Chunk(data, max(share_done - skipped, 0) / (1 - skipped))


def read_in_two_parts(file: ExportFile, progress: Progress) -> Contents | None:
    """None if it is to be read whole."""
    with suppress(UnreadableFileError, OSError), closing(_chunks_of(file)) as chunks:
        start = next(chunks, None)
        if not (start and (opening := _OPENING.search(start.data))):
            return None
        if (size := len(start.data) / start.share_done) < LEAST_BYTES:
            return None
        share = min(FIRST_SHARE + MORE_FIRST_BYTES / size, MOST_FIRST_SHARE)
        cut_after = int(share * size)
        parts = _Parts(chain([start], chunks), cut_after)
        read_first = partial(_read_first_part, file.path.absolute(), file.zone, cut_after, share)
        with second_process.running(read_first) as result:
            later = Contents(parts.second(opening[0], share), file.zone, progress, 1 - share)
            later.nights()
            checksum, contents = result()
        if checksum == parts.checksum and contents.is_continued_by(later):
            contents.extend(later)
            return contents
    return None


def _read_first_part(
    path: Path, zone: ZoneInfo, cut_after: int, share: float
) -> tuple[int, Contents]:
    parts = _Parts(_chunks_of(ExportFile(path, zone)), cut_after)
    contents = Contents(parts.first(), zone, ignore_progress, share)
    return parts.checksum, contents


def _chunks_of(file: ExportFile) -> Chunks:
    if (chunks := find_xml(file)) is None:
        raise UnreadableFileError("It changed while it was read; import it again.")
    return chunks

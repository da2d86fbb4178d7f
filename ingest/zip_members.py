"""Unpacks a zip's member with isal, which inflates over twice as fast as zipfile."""

from collections.abc import Iterable, Iterator
from functools import partial
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from isal import igzip_lib, isal_zlib


def unzipped(archive: ZipFile, member: ZipInfo, sizes: range, part_bytes: int) -> Iterator[bytes]:
    """A zip can lie, so it is refused unless the member comes to one of the `sizes`."""
    checksum = size = 0
    is_deflated = member.compress_type == ZIP_DEFLATED
    with archive.open(_as_stored(member) if is_deflated else member) as stream:
        parts = iter(partial(stream.read, part_bytes), b"")
        for part in _inflated(parts, part_bytes) if is_deflated else parts:
            checksum, size = isal_zlib.crc32(part, checksum), size + len(part)
            if size > sizes[-1]:
                break
            yield part
    if checksum != member.CRC or size not in sizes:
        raise BadZipFile(member.filename)


def _as_stored(member: ZipInfo) -> ZipInfo:
    """Opens to the member's bytes as they lie in the zip."""
    as_stored = ZipInfo(member.orig_filename)
    as_stored.header_offset = member.header_offset
    as_stored.file_size = as_stored.compress_size = member.compress_size
    return as_stored


def _inflated(packed: Iterable[bytes], part_bytes: int) -> Iterator[bytes]:
    inflater = igzip_lib.IgzipDecompressor()
    for part in packed:
        yield inflater.decompress(part, part_bytes)
        while not (inflater.needs_input or inflater.eof):
            yield inflater.decompress(b"", part_bytes)
        if inflater.eof:
            return

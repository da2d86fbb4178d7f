"""Finds the export's XML by its content, bare or in a zip, and streams it."""

import codecs
import re
import zlib
from collections.abc import Generator, Iterable, Iterator
from functools import partial
from json import detect_encoding
from pathlib import Path
from typing import NamedTuple, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from isal import igzip_lib

from ingest.export_file import HEAD_BYTES, ExportFile, UnreadableFileError
from ingest.zip_members import unzipped

CHUNK_BYTES = 2 * 1024**2
MAX_XML_BYTES = 16 * 1024**3  # Ten years with a watch is 3 to 4 GB.
MAX_EXPANSION = 200  # Real exports unpack to 20 or 30 times their size.
HARMLESS_BYTES = 32 * 1024**2  # Quick to read, however well it packs.
MAX_XML_MEMBERS = 100
ZIP_SIZE_WRAPS_AT = 2**32  # A zip written without Zip64 keeps only the remainder of a larger size.

_HEALTH_DATA = re.compile(r"<(!DOCTYPE\s+)?HealthData\b")
_CLINICAL_DOCUMENT = re.compile(r"<ClinicalDocument\b")
_WORKBOOK = re.compile(rb"\[Content_Types\]\.xml|xl/|docProps/|_rels/")
ZIP_FAULTS: tuple[type[Exception], ...] = (
    BadZipFile,
    EOFError,
    OSError,
    ValueError,
    NotImplementedError,
    zlib.error,
    cast(type[Exception], igzip_lib.IsalError),  # Its stub calls the class an instance.
)
_DAMAGED_ZIP = "The zip is cut short or damaged; export or copy it again."


class Chunk(NamedTuple):
    data: bytes
    share_done: float


Chunks = Generator[Chunk, None, None]


def find_xml(file: ExportFile) -> Chunks | None:
    if not file.head.startswith(b"PK\x03\x04"):
        if not _is_export(file.head):
            return None
        return _chunks(_bare(file.path), file.head, file.path.stat().st_size)
    try:
        found = _members(file.path)
    except ZIP_FAULTS as error:
        if _WORKBOOK.match(file.head, 30):  # Where the first member's name starts.
            return None
        raise UnreadableFileError(_DAMAGED_ZIP) from error
    if len(found) > 1:
        raise UnreadableFileError("The zip holds several exports; import them one at a time.")
    if not found:
        return None
    member, head = found[0]
    most = max(HARMLESS_BYTES, MAX_EXPANSION * file.path.stat().st_size)
    if member.file_size > most:
        raise UnreadableFileError(
            f"The zip unpacks to over {MAX_EXPANSION} times its size, which no real export does; "
            "export it again."
        )
    sizes = range(member.file_size, min(most, MAX_XML_BYTES) + 1, ZIP_SIZE_WRAPS_AT)
    return _chunks(_unzipped(file.path, member, sizes), head, member.file_size)


def is_clinical_copy(head: bytes) -> bool:
    return _is_xml_with(_CLINICAL_DOCUMENT, head)


def _is_export(head: bytes) -> bool:
    return _is_xml_with(_HEALTH_DATA, head)


def _is_xml_with(root: re.Pattern[str], head: bytes) -> bool:
    text = head.decode(detect_encoding(head), "replace").lstrip()
    return text.startswith("<") and root.search(text) is not None


def _members(path: Path) -> list[tuple[ZipInfo, bytes]]:
    """The export's name is translated, and a larger XML file may lie beside it."""
    with ZipFile(path) as archive:
        members = [each for each in archive.infolist() if each.filename.lower().endswith(".xml")]
        if any(member.filename == "[Content_Types].xml" for member in members):
            return []
        heads = [(member, _head(archive, member)) for member in members[:MAX_XML_MEMBERS]]
    return [(member, head) for member, head in heads if _is_export(head)]


def _head(archive: ZipFile, member: ZipInfo) -> bytes:
    if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise UnreadableFileError(
            "The zip has a password or an unusual compression; unzip it and import the folder."
        )
    with archive.open(member) as stream:
        return stream.read(HEAD_BYTES)


def _chunks(parts: Iterable[bytes], head: bytes, size: int) -> Chunks:
    if size > MAX_XML_BYTES:
        raise UnreadableFileError(
            f"Its XML is over {MAX_XML_BYTES >> 30} GB, which no real export is; export it again."
        )
    encoding, done = detect_encoding(head), 0
    decode = codecs.getincrementaldecoder(encoding)("replace").decode
    for part in parts:
        done += len(part)
        as_utf_8 = part if encoding.startswith("utf-8") else decode(part).encode()
        yield Chunk(as_utf_8, min(done / size, 1))


def _bare(path: Path) -> Iterator[bytes]:
    with path.open("rb") as stream:
        yield from iter(partial(stream.read, CHUNK_BYTES), b"")


def _unzipped(path: Path, member: ZipInfo, sizes: range) -> Iterator[bytes]:
    try:
        with ZipFile(path) as archive:
            yield from unzipped(archive, member, sizes, CHUNK_BYTES)
    except ZIP_FAULTS as error:
        raise UnreadableFileError(_DAMAGED_ZIP) from error

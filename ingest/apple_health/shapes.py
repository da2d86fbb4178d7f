"""Parses a tag's shape: its text with every hexadecimal digit turned to 0.

Millions of tags differ only in dates, amounts and ids, so they share a few thousand shapes. Each
shape is parsed once, and says where the attributes lie in every tag that has it.
"""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import chain

from ingest.export_file import UnreadableFileError

_HEX_TO_ZERO = bytes.maketrans(b"123456789abcdefABCDEF", b"0" * 21)


def shape_of(text: bytes) -> bytes:
    return text.translate(_HEX_TO_ZERO)


class Role(IntEnum):
    OTHER = auto()
    DAMAGED = auto()
    DECLARATION = auto()  # Comments too. The DTD is never read, so a broken one does no harm.
    ROOT = auto()
    EXPORT_DATE = auto()
    RECORD = auto()
    WORKOUT = auto()
    STATISTICS = auto()
    RINGS = auto()
    USER_ENTERED = auto()
    TIME_ZONE = auto()
    LIFTOSAUR = auto()


class Field(IntEnum):
    TYPE = 0
    SOURCE = auto()
    VERSION = auto()
    UNIT = auto()
    START = auto()
    END = auto()
    VALUE = auto()
    HARDWARE = auto()  # The part of `device` that says what it is.
    LABEL = auto()  # The value of a record that has no unit.


_ELEMENTS = {
    shape_of(b"HealthData"): Role.ROOT,
    shape_of(b"ExportDate"): Role.EXPORT_DATE,
    shape_of(b"Record"): Role.RECORD,
    shape_of(b"Workout"): Role.WORKOUT,
    shape_of(b"WorkoutStatistics"): Role.STATISTICS,
    shape_of(b"ActivitySummary"): Role.RINGS,
}
_METADATA_KEYS = {
    shape_of(b"HKWasUserEntered"): Role.USER_ENTERED,
    shape_of(b"HKTimeZone"): Role.TIME_ZONE,
    shape_of(b"liftosaur"): Role.LIFTOSAUR,
}
_FIELDS = {
    shape_of(b"type"): Field.TYPE,
    shape_of(b"sourceName"): Field.SOURCE,
    shape_of(b"source"): Field.SOURCE,  # iOS 8.
    shape_of(b"sourceVersion"): Field.VERSION,
    shape_of(b"unit"): Field.UNIT,
    shape_of(b"startDate"): Field.START,
    shape_of(b"endDate"): Field.END,
    shape_of(b"value"): Field.VALUE,
    shape_of(b"average"): Field.VALUE,  # iOS 8.
    shape_of(b"device"): Field.HARDWARE,
}
_METADATA, _ENTITY = shape_of(b"MetadataEntry"), shape_of(b"<!ENTITY")

# Control characters count as space. Every repeat is possessive, so no text is slow to match.
_SPACE, _NAME = rb"[\0- ]*+", rb"""[^\0- =<>/"']++"""
_PAIR = rb"""%b(%b)%b=%b("[^"]*+"|'[^']*+')""" % (_SPACE, _NAME, _SPACE, _SPACE)
ATTRIBUTE = re.compile(_PAIR)
_TAG = re.compile(
    rb"<(?P<closes>/?)(?P<name>%b)(?:%b)*+%b(?P<empty>/?)>(?P<text>.*)" % (_NAME, _PAIR, _SPACE),
    re.DOTALL,
)
_KEY = re.compile(rb"""%b%b=%b["']([^"']*+)""" % (shape_of(b"key"), _SPACE, _SPACE))
_HARDWARE = re.compile(
    rb"(?:(?:%b|%b):[\w ]*+(?:,0++)?+(?:, )?+)++" % (shape_of(b"model"), shape_of(b"hardware"))
)

# Role, change in depth, whether text was lost after it, then each field's start and end.
Layout = tuple[int, ...]
_NO_FIELDS = (0, 0) * len(Field)


def layout_of(shape: bytes) -> Layout:
    """A shape runs from one "<" to the next."""
    if shape.startswith(_ENTITY):
        raise UnreadableFileError(
            "Its XML declares entities, which the Health app never does; export it again."
        )
    if b"\0" * 16 in shape:
        raise UnreadableFileError("Part of its XML is blank; export or copy it again.")
    if shape.startswith((b"<!", b"<?")):
        return (Role.DECLARATION, 0, False, *_NO_FIELDS)
    tag = _TAG.match(shape)
    if tag is None:
        text = shape.rstrip()
        return (Role.DAMAGED, text.endswith(b">") and not text.endswith(b"/>"), True, *_NO_FIELDS)
    role, lost = _role(tag), b">" in tag["text"]
    step = -1 if tag["closes"] else not tag["empty"]
    return (role, step, lost, *(_NO_FIELDS if role is Role.OTHER else _fields(tag)))


def _role(tag: re.Match[bytes]) -> Role:
    if tag["name"] == _METADATA and (key := _KEY.search(tag.string)):
        return _METADATA_KEYS.get(key[1], Role.OTHER)
    role = _ELEMENTS.get(tag["name"], Role.OTHER)
    return Role.OTHER if tag["closes"] and role is not Role.ROOT else role


def _fields(tag: re.Match[bytes]) -> Iterator[int]:
    spans = [(0, 0)] * len(Field)
    for pair in ATTRIBUTE.finditer(tag.string, tag.end("name"), tag.start("text")):
        if (field := _FIELDS.get(pair[1])) is not None:
            spans[field] = (pair.start(2) + 1, pair.end(2) - 1)
    hardware = _HARDWARE.search(tag.string, *spans[Field.HARDWARE])
    spans[Field.HARDWARE] = hardware.span() if hardware else (0, 0)
    if spans[Field.UNIT][0] == spans[Field.UNIT][1]:
        spans[Field.LABEL] = spans[Field.VALUE]
    return chain.from_iterable(spans)

"""Parses a tag's shape: its text with every digit, capital and letter up to f turned to 0.

Millions of tags differ only in dates, amounts and ids, so they share a few thousand shapes. Each
shape is parsed once, and says where the attributes lie in every tag that has it. That is several
times faster than an XML parser. For example, the first two tags have the third as their shape:

    <Record type="Steps" unit="count" value="812"/>
    <Record type="Steps" unit="count" value="407"/>
    <000or0 typ0="0t0ps" unit="0ount" v0lu0="000"/>

Its layout says that it is a record, that it leaves no element open, and that its type is bytes 14
to 19, its unit 27 to 32 and its amount 41 to 44. Adding those to where each tag starts gives whole
columns, which are read from the real text.

The layout also has a stencil, which blanks all but a tag's names and what says its kind. What is
left is the tag's form, and one tag of each form is read for all that have it:

    _Record_type__Steps"_unit__count"_value

`<Radora>` has the shape of `<Record>` too. So the layout has the names that it took the shape to
spell, and `spell_otherwise` finds the forms that spell something else.
"""

import re
from array import array
from enum import IntEnum, auto
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from healthqa.domain.series import Mask
from ingest.apple_health.columns import Chars
from ingest.apple_health.samples import Ints
from ingest.export_file import UnreadableFileError

_LEAST, _NINE_REVERSED, _F, _MOST = map(np.uint8, (0, ord("9") ^ 15, ord("f"), 255))


def coded_shapes(chars: Chars, out: Chars, spare: Chars) -> Chars:
    """The text's shape, in a code that takes four vector operations to make.

    That is ten times faster than `bytes.translate`, and frees the GIL.
    """
    # Reversing each run of 16 puts ":;<=>?" before the digits, so one limit keeps all punctuation.
    punctuation = np.bitwise_xor(chars, 15, out=out).clip(_LEAST, _NINE_REVERSED, out=out)
    late_letters = chars.clip(_F, _MOST, out=spare)
    return np.add(punctuation, late_letters, out=out)


def _coded_shape(text: bytes) -> bytes:
    chars = np.frombuffer(text, np.uint8)
    return coded_shapes(chars, chars.copy(), chars.copy()).tobytes()


_DESCENDING = bytes(reversed(range(256)))  # So that "0" stands for all that share its code.
_DECODED = bytes.maketrans(_coded_shape(_DESCENDING), _DESCENDING)


def shape_of(text: bytes) -> bytes:
    return _coded_shape(text).translate(_DECODED)


class Role(IntEnum):
    OTHER = auto()
    DAMAGED = auto()
    DECLARATION = auto()  # Comments too. The DTD is never read, so a broken one does no harm.
    ROOT = auto()
    EXPORT_DATE = auto()
    ME = auto()
    RECORD = auto()
    WORKOUT = auto()
    STATISTICS = auto()
    RINGS = auto()
    USER_ENTERED = auto()
    TIME_ZONE = auto()
    LIFTOSAUR = auto()
    ELEVATION = auto()
    INDOORS = auto()
    CYCLE_START = auto()
    THRESHOLD = auto()
    CLINICAL = auto()


class Field(IntEnum):
    TYPE = 0
    SOURCE = auto()
    VERSION = auto()
    UNIT = auto()
    START = auto()
    END = auto()
    AMOUNT = auto()  # A value that has a unit.
    VALUE = auto()  # One that has none.
    HARDWARE = auto()  # The part of `device` that says what it is.
    ELEMENT = auto()  # The tag's own name.


# Records that agree in these differ only in their times and amounts.
KIND_FIELDS = (Field.TYPE, Field.UNIT, Field.VALUE, Field.SOURCE, Field.HARDWARE, Field.VERSION)

_ELEMENTS = {
    b"HealthData": Role.ROOT,
    b"ExportDate": Role.EXPORT_DATE,
    b"Me": Role.ME,
    b"Record": Role.RECORD,
    b"Workout": Role.WORKOUT,
    b"WorkoutStatistics": Role.STATISTICS,
    b"ActivitySummary": Role.RINGS,
    b"ClinicalRecord": Role.CLINICAL,
}
_METADATA_KEYS = {
    b"HKWasUserEntered": Role.USER_ENTERED,
    b"HKTimeZone": Role.TIME_ZONE,
    b"liftosaur": Role.LIFTOSAUR,
    b"HKElevationAscended": Role.ELEVATION,
    b"HKIndoorWorkout": Role.INDOORS,
    b"HKMenstrualCycleStart": Role.CYCLE_START,
    b"HKHeartRateEventThreshold": Role.THRESHOLD,
}
_FIELDS = {
    b"type": Field.TYPE,
    b"sourceName": Field.SOURCE,
    b"source": Field.SOURCE,  # iOS 8.
    b"sourceVersion": Field.VERSION,
    b"unit": Field.UNIT,
    b"startDate": Field.START,
    b"endDate": Field.END,
    b"value": Field.VALUE,
    b"average": Field.VALUE,  # iOS 8.
    b"device": Field.HARDWARE,
}
_METADATA = b"MetadataEntry"
_NAMES = {
    shape_of(name): name for name in (*_ELEMENTS, *_METADATA_KEYS, *_FIELDS, _METADATA, b"key")
}

# Control characters count as space. Every repeat is possessive, so no text is slow to match.
_SPACE, _NAME = rb"[\0- ]*+", rb"""[^\0- =<>/"']++"""
_PAIR = rb"""%b(%b)%b=%b("[^"]*+"|'[^']*+')""" % (_SPACE, _NAME, _SPACE, _SPACE)
ATTRIBUTE = re.compile(_PAIR)
_TAG = re.compile(
    rb"<(?P<closes>/?)(?P<name>%b)(?:%b)*+%b(?P<empty>/?)>(?P<text>.*)" % (_NAME, _PAIR, _SPACE),
    re.DOTALL,
)
_HARDWARE = re.compile(
    rb"(?:(?:%b|%b):[\w ]*+(?:,0++)?+(?:, )?+)++" % (shape_of(b"model"), shape_of(b"hardware"))
)

# A layout is a row of integers: the role, the change in depth, whether text was lost after the tag,
# the length of its form, each field's start and end, and three for each check of spelling.
ROLE, STEP, LOST, FORM_BYTES, FIELDS = range(5)
_CHECKS = FIELDS + 2 * len(Field)
WORD_BYTES = 8  # Bytes are compared this many at a time.
_MOST_CHECKS = 16
LAYOUT_SIZE = _CHECKS + 3 * _MOST_CHECKS

_ALL_FIELDS = tuple(Field)
_Spans = dict[Field, tuple[int, int]]
_Names = list[tuple[int, bytes]]  # Each with where it starts.


class Layout(NamedTuple):
    row: bytes  # Packed, since hundreds are joined for each block.
    stencil: bytes


def layout_of(coded_shape: bytes) -> Layout:
    """A shape runs from one "<" to the next."""
    shape = coded_shape.translate(_DECODED)
    if b"\0" * 16 in shape:
        raise UnreadableFileError("Part of its XML is blank; export or copy it again.")
    if shape.startswith((b"<!", b"<?")):
        return _layout(shape, Role.DECLARATION, 0, False, {}, [])
    tag = _TAG.match(shape)
    if tag is None:
        return _layout(shape, Role.DAMAGED, _likely_step(shape.rstrip()), True, {}, [])
    role, spans, names = _read_tag(tag)
    step = -1 if tag["closes"] else not tag["empty"]
    spans[Field.ELEMENT] = tag.span("name")
    return _layout(shape, role, step, b">" in tag["text"], spans, names)


def spell_otherwise(text: bytes, starts: Ints, layouts: Ints) -> Mask:
    """Whether each tag only shares the shape of a known element, metadata key or attribute."""
    offsets, masks, wanted = (layouts[:, _CHECKS + part :: 3] for part in range(3))
    # One at every byte. `text` must run on for a word beyond its last tag.
    words = np.ndarray(len(text) - WORD_BYTES + 1, "<i8", text, strides=(1,))
    wrong: Mask = ((words[starts[:, None] + offsets] ^ wanted) & masks).any(axis=1)
    return wrong


def _likely_step(damaged: bytes) -> int:
    """A wrong guess unbalances the file, which is then refused."""
    if damaged.startswith(b"</"):
        return -1
    return damaged.endswith(b">") and not damaged.endswith(b"/>")


def _read_tag(tag: re.Match[bytes]) -> tuple[Role, _Spans, _Names]:
    element = _NAMES.get(tag["name"], b"")
    role = _ELEMENTS.get(element, Role.OTHER)
    if tag["closes"] or (role is Role.OTHER and element != _METADATA):
        return role if role is Role.ROOT else Role.OTHER, {}, []
    spans, names = {}, [(tag.start("name"), element)]
    for pair in ATTRIBUTE.finditer(tag.string, tag.end("name"), tag.start("text")):
        name, value = _NAMES.get(pair[1], b""), (pair.start(2) + 1, pair.end(2) - 1)
        if name in _FIELDS:
            spans[_FIELDS[name]] = value
            names.append((pair.start(1), name))
        elif name == b"key" and element == _METADATA:
            key = _NAMES.get(pair[2][1:-1], b"")
            role = _METADATA_KEYS.get(key, Role.OTHER)
            names += [(pair.start(1), name), (value[0], key)]
    if role is Role.OTHER:
        return role, {}, []
    hardware = _HARDWARE.search(tag.string, *spans.get(Field.HARDWARE, (0, 0)))
    spans[Field.HARDWARE] = hardware.span() if hardware else (0, 0)
    unit_start, unit_end = spans.get(Field.UNIT, (0, 0))
    if unit_start < unit_end:
        spans[Field.AMOUNT] = spans.pop(Field.VALUE, (0, 0))
    return role, spans, names


def _layout(
    shape: bytes, role: Role, step: int, lost: bool, spans: _Spans, names: _Names
) -> Layout:
    checks = [
        (start + offset, mask, word) for start, name in names for offset, mask, word in _words(name)
    ]
    if len(checks) > _MOST_CHECKS:  # It repeats attributes many times over.
        return _layout(shape, Role.DAMAGED, step, True, {}, [])
    kept = [(start, start + len(name)) for start, name in names]
    if role is Role.RECORD:
        kept += [(a, b + 1) for field, (a, b) in spans.items() if field in KIND_FIELDS and a < b]
    stencil = bytearray(len(shape))
    for start, end in kept:
        stencil[start:end] = b"\xff" * (end - start)
    row = array("q", (role, step, lost, stencil.rfind(b"\xff") + 1))
    row.extend(chain(*(spans.get(field, (0, 0)) for field in _ALL_FIELDS), *checks))
    return Layout(row.tobytes().ljust(row.itemsize * LAYOUT_SIZE, b"\0"), bytes(stencil))


@cache
def _words(name: bytes) -> list[tuple[int, int, int]]:
    """Where each of a name's words starts, its mask and itself."""
    parts = [(start, name[start : start + WORD_BYTES]) for start in range(0, len(name), WORD_BYTES)]
    return [
        (start, int.from_bytes(b"\x7f" * len(part), "little"), int.from_bytes(part, "little"))
        for start, part in parts
    ]

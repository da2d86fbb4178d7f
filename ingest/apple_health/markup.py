"""Cuts a stream of XML into blocks of whole top-level elements, each a table of its tags."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np

from ingest.apple_health.columns import Chars, Spans, distinct_parts, examples_of, joined_parts
from ingest.apple_health.container import Chunk
from ingest.apple_health.samples import Ints
from ingest.apple_health.shapes import (
    ATTRIBUTE,
    FIELDS,
    FORM_BYTES,
    LAYOUT_SIZE,
    LOST,
    ROLE,
    STEP,
    WORD_BYTES,
    Field,
    Layout,
    Role,
    coded_shapes,
    layout_of,
    spell_otherwise,
)
from ingest.export_file import UnreadableFileError

MAX_TAG_BYTES = 1024**2
MAX_ELEMENT_BYTES = 32 * 1024**2  # Old exports hold a workout's whole route inside it.
MAX_BLOCK_TAGS = 2_000_000
MAX_LAYOUT_BYTES = 12 * 1024**2  # Kept, because each food's name comes again with each nutrient.
MAX_VALUE_BYTES = 200  # Names and units are cut to this.
CACHE_BYTES = 256 * 1024  # Work on this much stays in the processor's cache.
KEPT_BYTES = 8 * 1024**2

_TOP = 1  # The depth of the root's children.
_CONTROL = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f]")
_ENCLOSURES = ((b"<!--", b"-->"), (b"<![CDATA[", b"]]>"), (b"<?", b"?>"))


class DamagedXmlError(UnreadableFileError):
    def __init__(self) -> None:
        super().__init__("Its XML is damaged: tags are left open or misplaced; export it again.")


class OversizedXmlError(UnreadableFileError):
    def __init__(self) -> None:
        super().__init__(
            "Its XML has an element that is never closed or far too long; export it again."
        )


class Attributes:
    """One tag's attributes. Most are never asked for, so each is decoded only when it is."""

    def __init__(self, quoted: Iterable[tuple[bytes, bytes]]) -> None:
        self._quoted = dict(quoted)

    def get(self, name: str) -> str:
        """Empty when the tag has no such attribute."""
        quoted = self._quoted.get(name.encode())
        return plain(quoted[1:-1][:MAX_VALUE_BYTES]) if quoted else ""


@dataclass(frozen=True)
class Block:
    """Tags are named by their positions in these arrays."""

    text: bytes
    cuts: Ints  # Where each tag starts, and where the last one ends.
    shapes: Ints  # Each tag's row in `layouts`.
    layouts: Ints
    forms: Ints  # Equal for records that differ only in their times and amounts.
    roles: Ints
    depths: Ints  # How many elements are open before each tag, and after the last.
    share_done: float

    @property
    def damaged(self) -> int:
        is_lost = self.layouts[:, LOST]
        return int(is_lost[self.shapes].sum()) if is_lost.any() else 0

    def top_level(self, role: Role) -> Ints:
        return self._with_role(role, _TOP)

    def children(self, role: Role, parents: Ints) -> tuple[Ints, Ints]:
        """Direct children of top-level tags, and each one's parent as an index into `parents`."""
        tags = self._with_role(role, _TOP + 1)
        if not len(tags) or not len(parents):
            return tags[:0], tags[:0]
        tops = np.flatnonzero(self.depths[:-1] == _TOP)
        owners = tops[tops.searchsorted(tags) - 1]
        places = parents.searchsorted(owners).clip(max=len(parents) - 1)
        owned = parents[places] == owners
        return tags[owned], places[owned]

    def unknown_elements(self) -> Counter[str]:
        """The top-level elements that have no role, by name."""
        if not len(tags := self.top_level(Role.OTHER)):
            return Counter()
        codes = self.spans(tags, Field.ELEMENT).codes()
        _, firsts, counts = np.unique(codes, return_index=True, return_counts=True)
        names = map(plain, self.raw(tags[firsts], Field.ELEMENT))
        return Counter(dict(zip(names, counts.tolist(), strict=True)))

    def spans(self, tags: Ints, field: Field) -> Spans:
        starts, shapes, column = self.cuts[tags], self.shapes[tags], FIELDS + 2 * field
        first, last = self.layouts[:, column], self.layouts[:, column + 1]
        return Spans(self.text, starts + first[shapes], starts + last[shapes])

    def times(self, tags: Ints) -> tuple[Ints, Ints]:
        """Their starts and ends. They lie together in the text, so one pass is faster than two."""
        start, end = self.spans(tags, Field.START), self.spans(tags, Field.END)
        firsts = np.column_stack((start.starts, end.starts)).ravel()
        lasts = np.column_stack((start.ends, end.ends)).ravel()
        starts, ends = Spans(self.text, firsts, lasts).instants().reshape(-1, 2).T.copy()
        return starts, ends

    def raw(self, tags: Ints, field: Field) -> list[bytes]:
        _, starts, ends = self.spans(tags, field)
        ends = np.minimum(ends, starts + MAX_VALUE_BYTES)
        return [self.text[a:b] for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]

    def metadata(self, tags: Ints, role: Role) -> dict[int, str]:
        """One metadata key's values, by index into the top-level `tags`."""
        entries, parents = self.children(role, tags)
        return dict(zip(parents.tolist(), map(plain, self.raw(entries, Field.VALUE)), strict=True))

    def attributes(self, tag: int) -> Attributes:
        return Attributes(ATTRIBUTE.findall(self.text, self.cuts[tag], self.cuts[tag + 1]))

    def _with_role(self, role: Role, depth: int) -> Ints:
        if role not in self._roles_present:
            return self.roles[:0]
        return np.flatnonzero((self.roles == int(role)) & (self.depths[:-1] == depth))

    @cached_property
    def _roles_present(self) -> set[int]:
        """Most blocks have only records, and each is asked for a dozen roles."""
        return {Role.OTHER, *self.layouts[:, ROLE].tolist()}


@lru_cache(maxsize=4096)
def plain(value: bytes) -> str:
    return _CONTROL.sub("", html.unescape(value.decode(errors="replace")))


def blocks(chunks: Iterable[Chunk]) -> Iterator[Block]:
    root_tags = 0
    for block in _Cutter().cut_all(chunks):
        root_tags += _count_root_tags(block)
        if root_tags > 2:
            raise DamagedXmlError
        yield block
    if root_tags < 2:
        raise UnreadableFileError("Its XML is cut short or left open; export or copy it again.")


def _count_root_tags(block: Block) -> int:
    """Only the root's own two tags may enter and leave it, and no record holds another."""
    is_outside = block.depths < _TOP
    edges = block.roles[is_outside[:-1] | is_outside[1:]]
    edges = edges[(edges != Role.DECLARATION) & (edges != Role.DAMAGED)]
    nested, _ = block.children(Role.RECORD, block.top_level(Role.RECORD))
    if (edges != Role.ROOT).any() or len(nested):
        raise DamagedXmlError
    return len(edges)


class _Cutter:
    def __init__(self) -> None:
        self._rest = b""
        self._depth = 0
        self._layouts: dict[bytes, Layout] = {}
        self._remembered_bytes = 0
        # Used again for every block, because fresh memory takes longer to get than to fill.
        self._scratch = np.empty(0, np.uint8)
        # After freeing this much in one piece, glibc keeps each block's memory for the next
        # instead of giving it back. That saves a tenth of the time.
        bytes(KEPT_BYTES)

    def cut_all(self, chunks: Iterable[Chunk]) -> Iterator[Block]:
        for chunk in chain(chunks, [Chunk(b"<", 1)]):  # A tag ends where the next one starts.
            if block := self._cut(chunk):
                yield block

    def _cut(self, chunk: Chunk) -> Block | None:
        """Keeps the last top-level element for the next block, since more of it may follow."""
        padding = b" " * (WORD_BYTES + -(len(self._rest) + len(chunk.data)) % WORD_BYTES)
        text = b"".join((self._rest, chunk.data, padding))  # Whole words, and one at any tag.
        coded, starts = self._scan(np.frombuffer(text, np.uint8))
        cuts = _tag_starts(text, starts)
        distinct, shapes = distinct_parts(coded, cuts)
        layouts, stencils = self._layouts_of(distinct)
        depths = np.cumsum(np.concatenate([[self._depth], layouts[:, STEP][shapes]]))
        count = np.flatnonzero(depths <= _TOP)[-1]
        self._rest, self._depth = text[cuts[count] : -len(padding)], int(depths[count])
        if len(self._rest) > MAX_ELEMENT_BYTES:
            raise OversizedXmlError
        if not count:
            return None
        cuts, shapes, depths = cuts[: count + 1], shapes[:count], depths[: count + 1]
        forms, roles = _forms_and_roles(text, cuts, shapes, layouts, stencils)
        return Block(text, cuts, shapes, layouts, forms, roles, depths, chunk.share_done)

    def _scan(self, chars: Chars) -> tuple[Chars, Ints]:
        """The text's coded shape, and where it has a "<"."""
        if len(self._scratch) < len(chars):
            self._scratch = np.empty(len(chars) + CACHE_BYTES, np.uint8)
        coded, spare = self._scratch[: len(chars)], np.empty(CACHE_BYTES, np.uint8)
        has_bracket = np.empty(len(chars) // WORD_BYTES, bool)
        for start in range(0, len(chars), CACHE_BYTES):
            end = min(start + CACHE_BYTES, len(chars))
            piece, own = chars[start:end], spare[: end - start]
            words = np.equal(piece, ord("<"), out=own.view(bool)).view(np.int64)
            np.not_equal(words, 0, out=has_bracket[start // WORD_BYTES : end // WORD_BYTES])
            coded_shapes(piece, coded[start:end], own)
        # Finding the words that hold one first halves the time.
        holders = np.flatnonzero(has_bracket)
        within = chars.view(np.int64).take(holders).view(np.uint8) == ord("<")
        if np.count_nonzero(within) > MAX_BLOCK_TAGS:
            raise OversizedXmlError
        places = np.flatnonzero(within)
        return coded, holders.take(places >> 3) * WORD_BYTES + (places & 7)

    def _layouts_of(self, shapes: list[bytes]) -> tuple[Ints, list[bytes]]:
        if self._remembered_bytes > MAX_LAYOUT_BYTES:
            self._layouts, self._remembered_bytes = {}, 0
        found = [self._layouts.get(shape) or self._learn(shape) for shape in shapes]
        rows = np.frombuffer(b"".join([each.row for each in found]), np.int64)
        return rows.reshape(-1, LAYOUT_SIZE), [each.stencil for each in found]

    def _learn(self, shape: bytes) -> Layout:
        layout = self._layouts[shape] = layout_of(shape)
        self._remembered_bytes += len(shape) + len(layout.row) + len(layout.stencil)
        return layout


def _forms_and_roles(
    text: bytes, cuts: Ints, shapes: Ints, layouts: Ints, stencils: list[bytes]
) -> tuple[Ints, Ints]:
    forms, roles = np.zeros_like(shapes), layouts[:, ROLE][shapes]
    lengths = layouts[:, FORM_BYTES][shapes]
    tags = np.flatnonzero(lengths > 0)
    stencilled = joined_parts(stencils, shapes)
    stencilled &= np.frombuffer(text, np.uint8)[cuts[0] : cuts[-1]]
    starts = cuts[tags] - cuts[0]
    forms[tags] = codes = Spans(stencilled.data, starts, starts + lengths[tags]).codes()
    examples = tags[examples_of(codes)]
    is_unknown = spell_otherwise(text, cuts[examples], layouts[shapes[examples]])
    roles[tags[is_unknown[codes]]] = Role.OTHER
    return forms, roles


def _tag_starts(text: bytes, starts: Ints) -> Ints:
    chars = np.frombuffer(text, np.uint8)
    second, is_tag, reach = chars[starts + 1], np.ones(len(starts), bool), 0
    for place in np.flatnonzero((second == ord("!")) | (second == ord("?"))).tolist():
        if starts[place] >= reach:
            if text.startswith(b"<!ENTITY", starts[place]):
                raise UnreadableFileError(
                    "Its XML declares entities, which the Health app never does; export it again."
                )
            reach = _enclosure_end(text, starts[place])
            is_tag[place + 1 : starts.searchsorted(reach)] = False
    starts = starts[is_tag] if len(starts) else np.zeros(1, np.int64)
    if np.diff(starts, append=len(text)).max() > MAX_TAG_BYTES:
        raise OversizedXmlError
    return starts


def _enclosure_end(text: bytes, start: int) -> int:
    """A "<" inside a comment starts no tag."""
    for opening, closing in _ENCLOSURES:
        if text.startswith(opening, start):
            end = text.find(closing, start + len(opening))
            return len(text) if end < 0 else end
    return start + 1

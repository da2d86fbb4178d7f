"""Turns many spans of one text into codes, numbers or instants, all at once.

Arrays cross to and from pyarrow as buffers, because its converters import pandas.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from healthqa.domain.series import Mask, Values
from ingest.apple_health.samples import Ints

NO_INSTANT = -(2**62)

Chars = NDArray[np.uint8]

_NUMBER = re.compile(rb"[-+]?(\d++\.?\d*+|\.\d++)([eE][-+]?\d++)?")
_DATE_FORMS = ("0000-00-00 00:00:00 +0000", "00000000000000+0000")  # The second is iOS 8's.
# The pairs of digits in a date: century, year, month, day, hour, minute, second, and the offset's.
_LEAST_PAIRS = np.array([19, 0, 1, 1, 0, 0, 0, 0, 0], np.uint8)[:, None]
_MOST_PAIRS = np.array([20, 99, 12, 31, 23, 59, 59, 18, 59], np.uint8)[:, None]
_MONTH_STARTS = np.arange("1900-01", "2100-02", dtype="datetime64[M]").astype("datetime64[D]")
_MIDNIGHTS = _MONTH_STARTS.astype("datetime64[s]").astype(np.int64)
_MONTH_LENGTHS = (np.diff(_MONTH_STARTS).astype(int) * (_MIDNIGHTS[:-1] >= 0)).astype(np.uint8)


class Spans(NamedTuple):
    """Parts of a text. For `codes` and `numbers`, they must be in order and not overlap."""

    text: bytes | memoryview
    starts: Ints
    ends: Ints

    def codes(self) -> Ints:
        """Equal parts get equal codes."""
        if (self.starts == self.ends).all():
            return np.zeros_like(self.starts)
        return _indices(self._strings().dictionary_encode())[::2]

    def numbers(self) -> Values:
        """NaN where a part is no number."""
        try:
            return self._numbers(self.starts < self.ends)
        except pa.ArrowInvalid:  # It does not say which part is at fault.
            parts = zip(self.starts.tolist(), self.ends.tolist(), strict=True)
            return self._numbers(np.array([bool(_NUMBER.fullmatch(self.text, *p)) for p in parts]))

    def instants(self) -> Ints:
        """Seconds since 1970, or NO_INSTANT where a part is no date in a believable year."""
        instants, lengths = np.full(len(self.starts), NO_INSTANT), self.ends - self.starts
        for form in _DATE_FORMS:
            if (fits := lengths == len(form)).any():
                count, width = len(self.text) - len(form) + 1, len(form)
                windows = np.ndarray(count, f"V{width}", self.text, strides=(1,))
                rows = windows[self.starts[fits]].view(np.uint8).reshape(-1, width)
                instants[fits] = _instants(rows, form)
        return instants

    def _numbers(self, valid: Mask) -> Values:
        parsed = Spans(self.text, self.starts[valid], self.ends[valid])._strings().cast("double")
        numbers = np.full(len(valid), np.nan)
        numbers[valid] = np.frombuffer(parsed.buffers()[1], np.float64, len(parsed))[::2]
        return numbers

    def _strings(self) -> pa.Array:
        """The parts without a copy: every other string is the gap between two, and is null."""
        count = 2 * len(self.starts)
        offsets = np.full(count + 1, len(self.text), np.int32)
        offsets[:-1:2], offsets[1::2] = self.starts, self.ends
        buffers = (b"\x55" * (count // 8 + 1), offsets, self.text)
        return pa.Array.from_buffers(pa.binary(), count, list(map(pa.py_buffer, buffers)))


def distinct_parts(text: Chars, cuts: Ints) -> tuple[list[bytes], Ints]:
    """The different texts that lie between cuts, and which of them each part is."""
    buffers = [None, pa.py_buffer(cuts.astype(np.int32)), pa.py_buffer(text)]
    encoded = pa.Array.from_buffers(pa.binary(), len(cuts) - 1, buffers).dictionary_encode()
    return encoded.dictionary.to_pylist(), _indices(encoded)


def joined_parts(parts: Sequence[bytes], choices: Ints) -> Chars:
    """The chosen parts, end to end."""
    offsets = np.cumsum([0, *map(len, parts)], dtype=np.int32)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(parts))]
    taken = pa.Array.from_buffers(pa.binary(), len(parts), buffers).take(_arrow_integers(choices))
    return np.frombuffer(taken.buffers()[2], np.uint8)


def codes_of(numbers: Ints) -> Ints:
    """Equal numbers get equal codes, which count up from 0. It does not sort, as numpy would."""
    return _indices(_arrow_integers(numbers).dictionary_encode())


def examples_of(codes: Ints) -> Ints:
    """For each code from 0 up, a place that has it."""
    places = np.zeros(codes.max(initial=-1) + 1, np.int64)
    places[codes] = np.arange(len(codes))
    return places


def _arrow_integers(numbers: Ints) -> pa.Array:
    return pa.Array.from_buffers(pa.int64(), len(numbers), [None, pa.py_buffer(numbers)])


def _indices(encoded: pa.DictionaryArray) -> Ints:
    return np.frombuffer(encoded.indices.buffers()[1], np.int32, len(encoded)).astype(np.int64)


def _instants(rows: Chars, form: str) -> Ints:
    """In the narrowest integers that will do, which halves the time."""
    columns = rows.T[[*(place for place, char in enumerate(form) if char == "0"), form.index("+")]]
    digits, sign = columns[:-1] - ord("0"), ord(",") - columns[-1].view(np.int8)  # Between + and -.
    pairs = digits[::2] * 10 + digits[1::2]
    century, year, month, day, hour, minute, second, zone_hour, zone_minute = pairs.astype(np.int16)
    months = (((century - 19) * 100 + year) * 12 + (month - 1)).astype(np.intp)
    valid = (
        (digits.max(axis=0) <= 9)
        & (abs(sign) == 1)
        & ((pairs >= _LEAST_PAIRS) & (pairs <= _MOST_PAIRS)).all(axis=0)
        & (day <= _MONTH_LENGTHS.take(months, mode="clip"))
    )
    minutes = hour * 60 + minute - (zone_hour * 60 + zone_minute) * sign
    seconds = ((day - 1) * np.int32(1440) + minutes) * 60 + second
    instants: Ints = _MIDNIGHTS.take(months, mode="clip") + seconds
    instants[~valid] = NO_INSTANT
    return instants

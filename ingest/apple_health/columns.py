"""Turns many spans of one text into codes, numbers or instants, all at once.

Arrays cross to and from pyarrow as buffers, because its converters import pandas.
"""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from healthqa.domain.series import Mask, Values
from ingest.apple_health.samples import Ints

NO_INSTANT = -(2**62)

_NUMBER = re.compile(rb"[-+]?(\d++\.?\d*+|\.\d++)([eE][-+]?\d++)?")
_DATE_FORMS = ("0000-00-00 00:00:00 +0000", "00000000000000+0000")  # The second is iOS 8's.
_FIRST_YEAR, _LAST_YEAR = 1970, 2099
_MONTHS = np.arange(f"{_FIRST_YEAR}-01", f"{_LAST_YEAR + 1}-02", dtype="datetime64[M]")
_MONTH_STARTS = _MONTHS.astype("datetime64[D]").astype(np.int64)


class Spans(NamedTuple):
    """Parts of a text that are in order and do not overlap."""

    text: bytes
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
        instants = np.full(len(self.starts), NO_INSTANT)
        for form in _DATE_FORMS:
            fits = np.flatnonzero(self.ends - self.starts == len(form))
            if len(fits):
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


def distinct_parts(text: NDArray[np.uint8], cuts: Ints) -> tuple[list[bytes], Ints]:
    """The different texts that lie between cuts, and which of them each part is."""
    buffers = [None, pa.py_buffer(cuts.astype(np.int32)), pa.py_buffer(text)]
    encoded = pa.Array.from_buffers(pa.binary(), len(cuts) - 1, buffers).dictionary_encode()
    return encoded.dictionary.to_pylist(), _indices(encoded)


def _indices(encoded: pa.DictionaryArray) -> Ints:
    return np.frombuffer(encoded.indices.buffers()[1], np.int32, len(encoded)).astype(np.int64)


def _instants(rows: NDArray[np.uint8], form: str) -> Ints:
    digits = rows.T[[place for place, char in enumerate(form) if char == "0"]] - ord("0")
    digits, sign = np.ascontiguousarray(digits), rows[:, form.index("+")]
    pairs = (digits[::2] * 10 + digits[1::2]).astype(np.int32)
    century, year, month, day, hour, minute, second, zone_hour, zone_minute = pairs
    year = century * 100 + year
    months = np.clip((year - _FIRST_YEAR) * 12 + month - 1, 0, len(_MONTHS) - 2)
    days = _MONTH_STARTS[months] + day - 1
    valid = (
        (digits.max(axis=0) <= 9)
        & ((sign == ord("+")) | (sign == ord("-")))
        & ((year >= _FIRST_YEAR) & (year <= _LAST_YEAR) & (month >= 1) & (month <= 12))
        & ((day >= 1) & (days < _MONTH_STARTS[months + 1]))
        & ((hour < 24) & (minute < 60) & (second < 60) & (zone_hour < 19) & (zone_minute < 60))
    )
    offset = (zone_hour * 60 + zone_minute) * np.where(sign == ord("-"), -60, 60)
    return np.where(valid, days * 86400 + ((hour * 60 + minute) * 60 + second - offset), NO_INSTANT)

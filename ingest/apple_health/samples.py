"""One metric's records, as columns."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from healthqa.domain.metrics import Metric
from healthqa.domain.series import Mask, Values

Ints = NDArray[np.int64]


class Samples(NamedTuple):
    starts: Ints
    ends: Ints
    values: Values
    origins: NDArray[np.int32]  # Indices into a list of origins.

    @classmethod
    def none(cls) -> "Samples":
        return cls(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0), np.zeros(0, np.int32))

    @classmethod
    def joined(cls, parts: Sequence["Samples"]) -> "Samples":
        return Samples._make(map(np.concatenate, zip(*parts, strict=True)))

    @property
    def size(self) -> int:
        return len(self.starts)

    def take(self, selection: Mask | Ints) -> "Samples":
        return Samples._make(column[selection] for column in self)

    def with_inserted(self, places: Ints, others: "Samples") -> "Samples":
        return Samples(
            np.insert(self.starts, places, others.starts),
            np.insert(self.ends, places, others.ends),
            np.insert(self.values, places, others.values),
            np.insert(self.origins, places, others.origins),
        )

    def without_repeats(self) -> "Samples":
        """In order of their starts. A sync that ran twice leaves exact copies."""
        if (self.starts[1:] > self.starts[:-1]).all():
            return self
        order = self.starts.argsort(kind="stable")
        starts = self.starts.take(order)
        same_start = starts[1:] == starts[:-1]
        tied = np.flatnonzero(np.append(same_start, False) | np.append(False, same_start))
        rows = order[tied]
        order[tied] = rows = rows[np.lexsort(self.take(rows)[::-1])]
        repeats = np.logical_and.reduce([np.diff(column) == 0 for column in self.take(rows)])
        return self.take(np.delete(order, tied[1:][repeats]) if repeats.any() else order)


class GrowingSamples:
    """Grows in place, in narrow types. A list of parts would take three times the memory."""

    _TYPES = (np.uint32, np.uint32, np.float64, np.uint16)  # They hold instants until 2106.

    def __init__(self) -> None:
        self._columns = [bytearray() for _ in Samples._fields]

    def extend(self, more: Samples) -> None:
        for column, added, kind in zip(self._columns, more, self._TYPES, strict=True):
            column += np.asarray(added, kind).data

    def renumber(self, numbers: NDArray[np.int32]) -> None:
        origins = self._views()[-1]
        origins[:] = numbers.take(origins)

    def samples(self) -> Samples:
        """It cannot grow while they are in use."""
        starts, ends, values, origins = self._views()
        return Samples(
            starts.astype(np.int64), ends.astype(np.int64), values, origins.astype(np.int32)
        )

    def _views(self) -> list[NDArray[Any]]:
        return list(map(np.frombuffer, self._columns, self._TYPES))


Metrics = dict[Metric, Samples]

"""Spreads the reading of a large export over the processor's cores."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

ITEMS_AHEAD = 2

_Item = TypeVar("_Item")


@contextmanager
def made_ahead(items: Iterable[_Item]) -> Iterator[Iterator[_Item]]:
    """Another thread makes the next items while the caller uses this one."""
    source = iter(items)

    def made() -> Iterator[_Item]:
        coming = deque(thread.submit(next, source, None) for _ in range(ITEMS_AHEAD))
        while (item := coming.popleft().result()) is not None:
            coming.append(thread.submit(next, source, None))
            yield item

    with ThreadPoolExecutor(1) as thread:
        yield made()

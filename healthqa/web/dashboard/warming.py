"""Draws the main pages after an import, a change or midnight, before anyone opens them.

The pages are thrown away. The reading remembers what they loaded and worked out.
"""

import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import cast

from django.conf import settings
from django.http import HttpRequest
from django.urls import resolve, reverse

from healthqa.imports.scheduler import repeat
from healthqa.store.reading import Reading, reading
from healthqa.web.access.middleware import Request

ROUND_S = 0.5
PAGES = (
    *("today", "coach", "training", "trends", "data", "instant"),
    *("verdict_strips", "changes_for_today"),  # Parts that their pages fetch later.
)
_PARTIAL_COLLECTIONS = 200  # Between full ones: about 25 changes to the data.
_NEVER = 2**30


class Warmer:
    """It shares the interpreter with the visitors' requests, so it stands back while any runs."""

    def __init__(self, is_serving: Callable[[], bool]) -> None:
        self._is_serving = is_serving
        self._reading: Reading | None = None
        self._waiting: list[str] = []

    def start(self) -> None:
        # A request that arrives in mid-page waits this long after each query. Python's is 5 ms.
        sys.setswitchinterval(0.0005)
        # A full garbage collection takes 200 ms, so it must not start by itself within a page.
        gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
        repeat(self._try_to_warm, ROUND_S)

    def warm(self, now: datetime) -> None:
        with reading(now) as data:
            if data is not self._reading:
                self._reading, self._waiting = data, list(PAGES)
        if not (self._waiting or self._is_serving()) and gc.get_count()[2] > _PARTIAL_COLLECTIONS:
            gc.collect()
        # Each in a reading of its own, since an import waits for one to end.
        while self._waiting and not self._is_serving():
            request = cast(Request, HttpRequest())
            request.method, request.path = "GET", reverse(self._waiting.pop(0))
            request.now, request.demo = now, settings.DEMO
            resolve(request.path).func(request)
            gc.collect(1)  # Only recent objects. Left to pile up, they would hold up some page.

    def _try_to_warm(self, now: datetime) -> None:
        with suppress(Exception):  # A page would meet the same fault, and it can say so.
            self.warm(now)

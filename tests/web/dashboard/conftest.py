from contextlib import nullcontext
from uuid import uuid4
from zoneinfo import ZoneInfo

import pytest

from healthqa.domain.history import History
from healthqa.domain.partial import PartialDays
from healthqa.store.reading import Reading
from healthqa.web.dashboard import rendering
from tests.support.histories import TODAY
from tests.web.dashboard.markup import Markup


@pytest.fixture
def show(monkeypatch):
    """Has the pages show data held in memory, which spares each test an import."""

    def show(stored):
        history, partial = History.of(stored, TODAY), PartialDays(stored, TODAY)
        data = Reading(history, partial, stored, ZoneInfo("UTC"), TODAY, uuid4())
        monkeypatch.setattr(rendering, "reading", lambda now: nullcontext(data))

    return show


@pytest.fixture
def visit(signed_in):
    return lambda path, **query: Markup.of(signed_in.get(path, query or None, follow=True))

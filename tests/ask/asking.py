"""Asking from a test."""

from datetime import UTC, datetime, timedelta

from healthqa.ask import loop
from healthqa.domain.catalog import CATALOG
from healthqa.domain.sources import Source
from ingest.batch import Batch, Daily
from tests.support.batches import write

NOW = datetime(2026, 3, 16, 12, tzinfo=UTC)


def ask(question="How am I doing?", after=None, now=NOW):
    """The finished turn. `after` is an earlier turn of the same conversation."""
    return list(loop.answer(question, now, after and after.conversation))[-1].turn


def blocks_of(request, kind):
    blocks = [block for message in request["messages"] for block in message["content"]]
    return [block for block in blocks if block["type"] == kind]


def walked(steps_by_days_ago, now=NOW):
    """Stores steps, so that there is something to ask about."""
    batch = Batch(Source.APPLE_HEALTH, "Test export", now, None)
    for days, steps in steps_by_days_ago.items():
        batch.observe(CATALOG["steps"], now.date() - timedelta(days), Daily(steps))
    write(batch, now=now)

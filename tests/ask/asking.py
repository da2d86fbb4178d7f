"""Asking from a test."""

from datetime import UTC, datetime

from healthqa.ask import loop

NOW = datetime(2026, 3, 16, 12, tzinfo=UTC)


def ask(question="How am I doing?", after=None, now=NOW):
    """The finished turn. `after` is an earlier turn of the same conversation."""
    return list(loop.answer(question, now, after and after.conversation))[-1].turn


def blocks_of(request, kind):
    blocks = [block for message in request["messages"] for block in message["content"]]
    return [block for block in blocks if block["type"] == kind]

"""Who may read and write when, so that no reader sees half of a change."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field

from django.db import Error, connection, transaction

from healthqa.domain.errors import HealthqaError
from healthqa.store import engine
from healthqa.store.models import State
from healthqa.store.sql import query
from healthqa.store.stream_changes import StreamChange, Versions, decode_versions, with_changes

_WRITING, _SEEING = 0x4851_0001, 0x4851_0002  # Advisory lock numbers.

_generation_at_start: ContextVar[uuid.UUID | None] = ContextVar("generation", default=None)
_put_off: ContextVar[list["ChangedStreams"] | None] = ContextVar("put_off", default=None)


class ErasedError(HealthqaError):
    pass


@dataclass
class ChangedStreams:
    streams: set[StreamChange] = field(default_factory=set)  # Those that now read otherwise.


@contextmanager
def write_lock() -> Iterator[None]:
    with _holding(_WRITING):
        yield


@contextmanager
def blocking_readers() -> Iterator[None]:
    with _holding(_SEEING):
        yield


def block_readers_until_commit() -> None:
    query("SELECT pg_advisory_xact_lock(%s)", _SEEING)


@contextmanager
def unless_erased() -> Iterator[None]:
    """Refuses every import in the block that would be written after an erase or a restore."""
    token = _generation_at_start.set(_generation_at_start.get() or _state().generation)
    try:
        yield
    finally:
        _generation_at_start.reset(token)


@contextmanager
def changing_imports() -> Iterator[ChangedStreams]:
    """One writer at a time, all or nothing. Readers carry on until the commit."""
    change = ChangedStreams()
    with write_lock():
        with transaction.atomic():
            if _generation_at_start.get() not in (None, _state().generation):
                raise ErasedError(
                    "The data was erased or replaced meanwhile, so nothing was added."
                )
            yield change
            block_readers_until_commit()
            is_stale = _mark_changed(change.streams).aggregate_stale
        if (put_off := _put_off.get()) is not None and is_stale:
            put_off.append(change)
        else:
            refresh_if_stale()


@contextmanager
def refreshing_afterwards() -> Iterator[None]:
    """Imports in the block can be read, and reported as done, before the aggregates catch up."""
    put_off: list[ChangedStreams] = []
    token = _put_off.set(put_off)
    try:
        yield
    finally:
        _put_off.reset(token)
    if put_off:
        with suppress(Error, HealthqaError), write_lock():
            refresh_if_stale()


@contextmanager
def changing_own_entries() -> Iterator[None]:
    """For what a person types. It need not wait for an import to be written."""
    with transaction.atomic():
        block_readers_until_commit()
        yield
        State.objects.update(revision=uuid.uuid4())


def _state() -> State:
    return State.objects.first() or State(pk=1)


def _mark_changed(streams: set[StreamChange]) -> State:
    state = _state()
    state.revision = uuid.uuid4()
    state.stream_versions = with_changes(state.stream_versions, streams, state.revision)
    state.aggregate_stale |= bool(streams) and engine.is_continuous()
    state.save()
    return state


def mark_stale() -> None:
    """For a writer that may go on to read the daily values that it has just changed."""
    block_readers_until_commit()  # First, or it could deadlock with a change of settings.
    State.objects.update(aggregate_stale=engine.is_continuous())


def mark_rebuilt() -> None:
    next_id = _state().next_statement_id
    State(pk=1, aggregate_stale=engine.is_continuous(), next_statement_id=next_id).save()


@contextmanager
def read_lock() -> Iterator[uuid.UUID]:
    """A read-only transaction during which nothing changes. Yields the data's revision."""
    with transaction.atomic():
        query("SET TRANSACTION READ ONLY; SELECT pg_advisory_xact_lock_shared(%s)", _SEEING)
        [(revision,)] = query("SELECT revision FROM state")
        yield revision


def refresh_if_stale() -> None:
    """For the holder of the write lock, after its commit.

    Until the refresh has worked, readers go round the aggregate. So if it fails, as on a full disk,
    the change is still stored and every answer is right, and the next writer tries again.
    """
    stale = State.objects.filter(aggregate_stale=True)
    with suppress(Error):
        if stale.exists():
            engine.refresh_aggregates()
            stale.update(aggregate_stale=False)


@contextmanager
def _holding(lock: int) -> Iterator[None]:
    query("SELECT pg_advisory_lock(%s)", lock)
    is_released = False
    try:
        yield
        with suppress(Error):  # What was committed must not be reported as having failed.
            query("SELECT pg_advisory_unlock(%s)", lock)
            is_released = True
    finally:
        # The connection may be broken or mid-statement. Closing it is sure to free the lock.
        if not is_released:
            with suppress(Error):
                connection.close()


def stream_versions() -> tuple[uuid.UUID, Versions]:
    """The generation, and the streams that have changed within it. Call in a reading."""
    [(generation, text)] = query("SELECT generation, stream_versions FROM state")
    return generation, decode_versions(text)

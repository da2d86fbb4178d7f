"""Shares a long replay with a second process, which reads the same data from the database."""

import gc
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime, timedelta
from multiprocessing import get_context
from typing import Any

import django
from django.db import OperationalError, connection

from healthqa.cli import configure
from healthqa.coach.replay import Replay, replay
from healthqa.domain.history import History
from healthqa.domain.window import Window
from healthqa.store.sql import query
from signals.verdict import Signal

HEAD_START = 500  # About as many mornings as are replayed while a process starts and loads.


def replay_on_two_cores(
    now: datetime, history: History, signals: Sequence[Signal], mornings: Window
) -> list[Replay]:
    """Call it inside `reading(now)`, which keeps the data the same for both processes."""
    if mornings.days < 2 * HEAD_START:
        return replay(history, signals, mornings)
    early = Window(mornings.start, mornings.start + timedelta((mornings.days - HEAD_START) // 2))
    late = Window(early.end + timedelta(1), mornings.end)
    # Spawned, because a forked worker would share this process's database connection.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        other = pool.submit(_replay_stored, connection.settings_dict, now, signals, early)
        later = replay(history, signals, late)
        try:
            earlier = other.result()
        except OperationalError:
            earlier = replay(history, signals, early)
    return [
        Replay(second.signal, first.verdicts | second.verdicts, first.failures | second.failures)
        for first, second in zip(earlier, later, strict=True)
    ]


def _replay_stored(
    database: dict[str, Any], now: datetime, signals: Sequence[Signal], mornings: Window
) -> list[Replay]:
    configure()
    gc.disable()  # It ends with the replay, which makes no cycles worth finding.
    django.setup()
    from healthqa.store.reading import reading  # Its models need Django to be set up.

    connection.settings_dict.update(database)
    # An import that waits for the caller's reading to end would hold this one up for ever.
    query("SET lock_timeout = '100ms'")
    with reading(now) as read:
        replays = replay(read.history, signals, mornings)
    gc.freeze()  # Else the caller waits 0.2 s for this process to exit.
    return replays

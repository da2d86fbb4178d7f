"""Ten years, a hundred metrics and wordy notes: the most that a tool must fit into one result."""

from dataclasses import replace
from datetime import timedelta
from functools import cache

import numpy as np

from healthqa.demo.in_memory import stored_of
from healthqa.demo.script import draw_script
from healthqa.demo.simulation import live
from healthqa.demo.traits import Traits
from healthqa.domain.metrics import Metric, Reduction
from healthqa.domain.plan import Note, NoteKind
from healthqa.domain.series import Series
from healthqa.domain.sources import Source
from healthqa.domain.stored import DailyRows
from healthqa.domain.window import Window
from tests.support.histories import TODAY, days_ago

DAYS = 3650
METRICS = 100
WORDY = 'A "long" note, with ünïcode and a\nline break. ' * 40


@cache
def crowded():
    person = live(draw_script(1, TODAY, DAYS, traits=Traits()))
    stored = stored_of(person)
    extra = [f"extra_{number}" for number in range(METRICS - len(stored.metrics))]
    days = np.array([day.toordinal() for day in person.window])
    noise = Series(days, np.random.default_rng(1).uniform(1e5, 1e6, len(days)))
    rows = dict.fromkeys(extra, DailyRows.of(noise, Source.APPLE_HEALTH))
    rows |= stored.daily_rows(stored.metrics)
    sessions = tuple(_wordy(each, index) for index, each in enumerate(person.sessions))
    training = replace(stored.training(), sessions=sessions)
    return replace(
        stored,
        metrics={name: Metric.uncatalogued(name, "count", Reduction.SUM) for name in extra}
        | stored.metrics,
        daily_rows=lambda names: rows,
        training=lambda: training,
        notes=[
            Note(Window(days_ago(ago), days_ago(ago) + timedelta(2)), NoteKind.OTHER, WORDY)
            for ago in range(3, 300, 9)
        ],
    )


def _wordy(session, index):
    """Its last lift is one of eighty, under a long name."""
    *kept, last = session.entries
    name = f"Variation {index % 80} {WORDY}"
    odd = replace(last, lift=replace(last.lift, key=name, name=name, muscles=(name,)))
    entries = tuple(replace(each, note=WORDY) for each in (*kept, odd))
    return replace(session, entries=entries, note=WORDY)

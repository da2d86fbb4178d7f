"""Histories made in memory, for tests of pure code."""

from datetime import date, timedelta

from healthqa.domain.catalog import CATALOG
from healthqa.domain.history import History
from healthqa.domain.metrics import Group
from healthqa.domain.series import Series
from healthqa.domain.sources import Source
from healthqa.domain.stored import DailyRows, Stored
from healthqa.domain.training import Training
from healthqa.domain.window import Window

TODAY = date(2026, 3, 16)  # A Monday.


def days_ago(days):
    return TODAY - timedelta(days)


def until_yesterday(values):
    """The last value is yesterday's. None is a gap."""
    values = list(values)
    days = Window.ending_before(TODAY, len(values))
    return Series.of({day: v for day, v in zip(days, values, strict=True) if v is not None})


def stored_of(
    metrics=None, *, sessions=(), workouts=(), program=None, targets=(), foods=(), **rest
):
    """`metrics` maps a name to a list ending yesterday, a Series or DailyRows."""
    rows = {name: _rows(name, values) for name, values in (metrics or {}).items()}
    days = {Source.LIFTOSAUR: [each.day for each in sessions]}
    days[Source.APPLE_HEALTH] = [each.day for each in workouts]
    for metric in rows.values():
        for source, day in zip(metric.sources, metric.days, strict=True):
            days.setdefault(Source(source), []).append(date.fromordinal(day))
    rest.setdefault("reported", {s: [Window(min(d), max(d))] for s, d in days.items() if d})
    return Stored(
        metrics={name: CATALOG[name] for name in rows},
        daily_rows=lambda names: rows,
        training=lambda: Training(tuple(sessions), tuple(workouts), program),
        targets=lambda: targets,
        foods=lambda window: [food for food in foods if food.day in window],
        **rest,
    )


def history_of(metrics=None, **rest):
    return History.of(stored_of(metrics, **rest), TODAY)


def _rows(name, values):
    if isinstance(values, DailyRows):
        return values
    logged = CATALOG[name].group in (Group.FOOD, Group.BODY, Group.FLAG)
    series = values if isinstance(values, Series) else until_yesterday(values)
    return DailyRows.of(series, Source.MACROFACTOR if logged else Source.APPLE_HEALTH)

"""The whole difference between TimescaleDB and stock PostgreSQL."""

from contextlib import suppress
from typing import NamedTuple

from django.db import DatabaseError, transaction

from healthqa.store.sql import query


class Aggregate(NamedTuple):
    """One row a day, from a hypertable. Without TimescaleDB it is an ordinary view."""

    name: str
    table: str
    time_column: str
    continuous: str
    plain: str  # The same rows, straight from the table.


_VALUE = ("value", "low", "high", "samples", "device")
# One statement is believed for each day, metric and source, so only the aggregate needs to group,
# and any function that picks a value will do. `min` is four times faster than `last`.
# Grouping by metric first tends to store a metric's days together.
OBSERVATIONS = Aggregate(
    "observations_daily",
    "observations",
    "day",
    "SELECT time_bucket(INTERVAL '1 day', day) AS day, metric, source, "
    + ", ".join(f"min({column}) AS {column}" for column in _VALUE)
    + ", bool_and(finished) AS finished FROM observations WHERE believed GROUP BY 2, 3, 1",
    f"SELECT day, metric, source, {', '.join(_VALUE)}, finished FROM observations WHERE believed",
)
_PRESSURES = """
    SELECT {day} AS day, source, count(*) AS readings, bool_and(finished) AS finished,
        avg(systolic) AS systolic, min(systolic) AS systolic_low, max(systolic) AS systolic_high,
        avg(diastolic) AS diastolic, min(diastolic) AS diastolic_low,
        max(diastolic) AS diastolic_high
    FROM blood_pressure GROUP BY 1, 2
"""
BLOOD_PRESSURE = Aggregate(
    "blood_pressure_daily",
    "blood_pressure",
    "taken_at",
    _PRESSURES.format(day="time_bucket(INTERVAL '1 day', taken_at)"),
    _PRESSURES.format(day="date_trunc('day', taken_at)"),
)
_AGGREGATES = (OBSERVATIONS, BLOOD_PRESSURE)


def is_timescale() -> bool:
    return bool(
        query(
            "SELECT 1 FROM pg_extension WHERE extname = 'timescaledb'"
            " AND current_setting('timescaledb.license', true) = 'timescale'"
        )
    )


def is_continuous(name: str = OBSERVATIONS.name) -> bool:
    listed = "SELECT 1 FROM timescaledb_information.continuous_aggregates WHERE view_name = %s"
    return is_timescale() and bool(query(listed, name))


def describe() -> str:
    [(postgres, timescale)] = query(
        "SELECT split_part(current_setting('server_version'), ' ', 1),"
        " (SELECT extversion FROM pg_extension WHERE extname = 'timescaledb')"
    )
    if is_continuous():
        return f"TimescaleDB {timescale} on PostgreSQL {postgres}, with continuous aggregates"
    return f"PostgreSQL {postgres}, with plain views"


def rows_of(aggregate: Aggregate) -> str:
    """What to select from: the aggregate, or its table until it has been refreshed."""
    is_stale = query("SELECT 1 FROM state WHERE aggregate_stale")
    return f"({aggregate.plain}) AS {aggregate.name}" if is_stale else aggregate.name


def adopt_timescale() -> None:
    """For a new database: uses TimescaleDB Community if the server offers it."""
    with suppress(DatabaseError), transaction.atomic():
        query("CREATE EXTENSION IF NOT EXISTS timescaledb")
        transaction.set_rollback(not is_timescale())


def create_aggregates() -> None:
    if not is_timescale():
        for each in _AGGREGATES:
            query(f"CREATE VIEW {each.name} AS {each.plain}")
        return
    for each in _AGGREGATES:
        query(
            "SELECT create_hypertable(%s, %s, migrate_data => true, if_not_exists => true,"
            " chunk_time_interval => INTERVAL '365 days', create_default_indexes => false)",
            each.table,
            each.time_column,
        )
        query(
            f"CREATE MATERIALIZED VIEW {each.name}"
            " WITH (timescaledb.continuous, timescaledb.create_group_indexes = false)"
            f" AS {each.continuous} WITH NO DATA"
        )
    query("CREATE INDEX observations_daily_metric ON observations_daily (metric)")


def drop_aggregates() -> None:
    for each in _AGGREGATES:
        # On stock PostgreSQL, 0.1 had a materialized view.
        is_stored = query("SELECT 1 FROM pg_matviews WHERE matviewname = %s", each.name)
        kind = "MATERIALIZED VIEW" if is_stored or is_continuous(each.name) else "VIEW"
        query(f"DROP {kind} IF EXISTS {each.name}")


def refresh_aggregates() -> None:
    """Only for TimescaleDB, which refuses to do this inside a transaction."""
    options = _in_one_pass()
    for each in _AGGREGATES:
        query(f"CALL refresh_continuous_aggregate('{each.name}', NULL, NULL{options})")
    # A command's server stops before it would analyze, and reads are slower without a small sample.
    query("SET LOCAL default_statistics_target = 10; ANALYZE observations_daily")


def _in_one_pass() -> str:
    """Releases that take options refresh a few days at a time, which takes over twice as long."""
    takes_options = query(
        "SELECT 1 FROM pg_proc"
        " WHERE proname = 'refresh_continuous_aggregate' AND 'options' = ANY(proargnames)"
    )
    return """, options => '{"buckets_per_batch": 0}'""" if takes_options else ""

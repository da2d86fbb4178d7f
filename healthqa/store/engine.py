"""The whole difference between TimescaleDB and stock PostgreSQL."""

from contextlib import suppress

from django.db import DatabaseError, transaction

from healthqa.store.sql import query

# The latest import's row for each day. Arrays compare by their first element, so `max` picks it in
# one pass, on both engines; stock PostgreSQL has no `last()`.
# Grouping by metric first tends to store a metric's days together.
_LATEST = "max(ARRAY[import_id::float8, value, low, high, samples::float8, finished::int::float8])"
_DAILY = f"""
    SELECT {{day}} AS day, metric, source,
        ({_LATEST})[2] AS value, ({_LATEST})[3] AS low, ({_LATEST})[4] AS high,
        ({_LATEST})[5]::bigint AS samples, ({_LATEST})[6] = 1 AS finished,
        substr(max(lpad(import_id::text, 19, '0') || device), 20) AS device
    FROM observations GROUP BY 2, 3, 1
"""


def is_timescale() -> bool:
    return bool(
        query(
            "SELECT 1 FROM pg_extension WHERE extname = 'timescaledb'"
            " AND current_setting('timescaledb.license', true) = 'timescale'"
        )
    )


def describe() -> str:
    [(postgres, timescale)] = query(
        "SELECT split_part(current_setting('server_version'), ' ', 1),"
        " (SELECT extversion FROM pg_extension WHERE extname = 'timescaledb')"
    )
    if _is_continuous():
        return f"TimescaleDB {timescale} on PostgreSQL {postgres}, with a continuous aggregate"
    return f"PostgreSQL {postgres}, with a materialized view"


def adopt_timescale() -> None:
    """For a new database: uses TimescaleDB Community if the server offers it."""
    with suppress(DatabaseError), transaction.atomic():
        query("CREATE EXTENSION IF NOT EXISTS timescaledb")
        transaction.set_rollback(not is_timescale())


def create_aggregate() -> None:
    if is_timescale():
        query(
            "SELECT create_hypertable('observations', 'day', migrate_data => true,"
            " chunk_time_interval => INTERVAL '365 days', create_default_indexes => false,"
            " if_not_exists => true)"
        )
        options = "WITH (timescaledb.continuous, timescaledb.create_group_indexes = false)"
        select = _DAILY.format(day="time_bucket(INTERVAL '1 day', day)")
    else:
        options, select = "", _DAILY.format(day="day")
    query(f"CREATE MATERIALIZED VIEW observations_daily {options} AS {select} WITH NO DATA")
    query("CREATE INDEX observations_daily_metric ON observations_daily (metric)")


def drop_aggregate() -> None:
    query("DROP MATERIALIZED VIEW IF EXISTS observations_daily")


def refresh_aggregate() -> None:
    """TimescaleDB refuses to do this inside a transaction."""
    if _is_continuous():
        query(
            f"CALL refresh_continuous_aggregate('observations_daily', NULL, NULL{_in_one_pass()})"
        )
    else:
        query("REFRESH MATERIALIZED VIEW observations_daily")
    # A command's server stops before it would analyze, and reads are slower without a small sample.
    query("SET LOCAL default_statistics_target = 10; ANALYZE observations_daily")


def _in_one_pass() -> str:
    """Releases that take options refresh a few days at a time, which takes over twice as long."""
    takes_options = query(
        "SELECT 1 FROM pg_proc"
        " WHERE proname = 'refresh_continuous_aggregate' AND 'options' = ANY(proargnames)"
    )
    return """, options => '{"buckets_per_batch": 0}'""" if takes_options else ""


def _is_continuous() -> bool:
    # A continuous aggregate is a plain view over a hidden table.
    return query("SELECT relkind FROM pg_class WHERE oid = 'observations_daily'::regclass") == [
        ("v",)
    ]

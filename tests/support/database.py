"""A real PostgreSQL for tests: the private server, in a temporary data folder."""

import shutil
import threading

import pytest
from django.db import connection
from django.utils import timezone

from healthqa.home import home
from healthqa.store import locks, own_entries
from healthqa.store.setup import prepare
from healthqa.store.sql import query
from healthqa.store.stream_changes import StreamChange


@pytest.fixture(scope="session")
def django_db_setup(django_db_blocker):
    """The product's own set-up, in place of Django's test database."""
    with django_db_blocker.unblock():
        prepare(timezone.now())


@pytest.fixture
def database(django_db_setup, django_db_blocker):
    """Empty, and with real commits: an aggregate cannot be refreshed inside a transaction."""
    with django_db_blocker.unblock():
        empty_database()
        yield
        for thread in threading.enumerate():
            if thread.name == "job":  # It refreshes the aggregates after it is reported as done.
                thread.join()
    for folder in ("keys", "backups", "served", "uploads"):
        shutil.rmtree(home() / folder, ignore_errors=True)


def empty_database():
    """Also for property tests, between examples."""
    tables = connection.introspection.django_table_names(only_existing=True, include_views=False)
    with locks.changing_imports() as change:
        change.streams = {StreamChange(*row) for row in query("SELECT stream FROM metrics")}
        query("; ".join(f'DELETE FROM "{table}"' for table in [*tables, "blood_pressure"]))
        own_entries.preferences().save()

"""Faults injected into real imports."""

import os
import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection

from healthqa.domain.errors import HealthqaError
from healthqa.store import editing, engine, held_files, observations, own_entries
from healthqa.store.failures import failure_message
from healthqa.store.locks import refreshing_afterwards, write_lock
from healthqa.store.models import Import, State
from healthqa.store.reading import reading
from healthqa.store.setup import prepare
from healthqa.store.sql import query
from healthqa.store.writing import Choice, accept
from tests.store.doomed_import import DAYS, large_export
from tests.support.batches import NOW, write
from tests.support.samples import ROOT

pytestmark = pytest.mark.usefixtures("database")

READING_S = float(os.environ.get("HEALTHQA_READING_S", "3"))


def doomed_import(*arguments):
    program = [sys.executable, "-m", "tests.store.doomed_import", *map(str, arguments)]
    return subprocess.run(program, cwd=ROOT, capture_output=True, text=True, timeout=120)


def the_one_value_stored():
    """Each export has one value throughout, so any mixture is half of an import."""
    with reading(NOW) as read:
        weights, runs = read.history.series("weight"), read.history.workouts()
        [value] = {*weights.values.tolist(), *(run.duration_s for run in runs)}
        assert (len(weights), len(runs)) == (len(DAYS), len(DAYS[::20]))
        assert float(Import.objects.latest("made_at", "digest").digest) == value
        return value


def after_restart():
    connection.close()
    prepare(NOW)
    with write_lock():  # A killed app's backend may still be finishing its commit.
        return the_one_value_stored()


def test_an_import_killed_at_any_of_fifty_moments_is_wholly_there_or_wholly_absent():
    draw = random.Random(0)
    statements = int(doomed_import("app", "never", 0, "050", 60).stdout)
    landed = []
    for value in range(51, 101):
        before = after_restart()
        victim = draw.choice(["app", "app", "server", "postmaster"])
        delay_s = draw.choice([0, draw.uniform(0, 0.03)])
        # Its digest is greater than the last one's, so it outranks it.
        doomed_import(victim, draw.randrange(statements), delay_s, f"{value:03}", 60)

        after = after_restart()
        assert after in (before, value)
        landed.append(after == value)
    assert any(landed)
    assert not all(landed)


def test_a_crash_between_commit_and_refresh_changes_no_answer():
    if not engine.is_continuous():
        pytest.skip("Only TimescaleDB has a refresh.")
    write(large_export(70, made=60), digest="70")
    doomed_import("app", "CALL", 0, 71, 61)

    assert State.objects.get().aggregate_stale
    assert the_one_value_stored() == 71


def test_a_full_disk_gets_a_sentence_and_changes_nothing():
    write(large_export(70, made=60), digest="70")
    query(
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql"
        " AS 'BEGIN RAISE disk_full; END';"
        " CREATE TRIGGER no_room BEFORE INSERT ON day_records EXECUTE FUNCTION no_room()"
    )
    try:
        with pytest.raises(OperationalError) as failure:
            write(large_export(71, made=61), digest="71")
    finally:
        query("DROP FUNCTION no_room CASCADE")

    assert failure_message(failure.value) == "The disk is full; free some space and try again."
    assert the_one_value_stored() == 70


def test_an_import_that_would_fill_the_disk_is_refused_before_the_server_would_stop(monkeypatch):
    write(large_export(70, made=60), digest="70")
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=19 * 1024**2))

    with pytest.raises(HealthqaError, match="disk is full"):
        write(large_export(71, made=61), digest="71")
    assert the_one_value_stored() == 70


def test_an_import_whose_refresh_finds_the_disk_full_is_stored_and_readable(monkeypatch):
    def no_room():
        query("DO 'BEGIN RAISE disk_full; END'")

    write(large_export(70, made=60), digest="70")
    monkeypatch.setattr(engine, "refresh_aggregates", no_room)

    assert write(large_export(71, made=61), digest="71", choice=Choice.ALL).changed_anything
    assert the_one_value_stored() == 71


def test_an_import_can_be_read_before_a_refresh_that_is_put_off():
    with refreshing_afterwards():
        write(large_export(70, made=60), digest="70")
        assert State.objects.get().aggregate_stale == engine.is_continuous()
        assert the_one_value_stored() == 70

    assert not State.objects.get().aggregate_stale
    assert query("SELECT DISTINCT value FROM observations_daily") == [(70,)]


def in_own_connection(work, *arguments):
    try:
        return work(*arguments)
    finally:
        connection.close()


def import_value(value):
    write(large_export(value, made=60), digest=f"{value:06.2f}", choice=Choice.ALL)


def test_imports_at_the_same_time_take_turns():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(in_own_connection, [import_value] * 4, [73, 71, 74, 72]))
    assert the_one_value_stored() == 74


def test_a_setting_saved_as_an_import_ends_deadlocks_neither(monkeypatch):
    register, saving = observations.register, []

    def save_a_setting_first(metrics):
        saving.append(
            pool.submit(in_own_connection, lambda: editing.set_preferences(mass_unit="lb"))
        )
        while not query("SELECT 1 FROM pg_locks WHERE NOT granted"):
            assert not saving[0].done()
        register(metrics)

    monkeypatch.setattr(observations, "register", save_a_setting_first)
    with ThreadPoolExecutor(1) as pool:
        import_value(70)
    saving[0].result()

    assert (the_one_value_stored(), own_entries.preferences().mass_unit) == (70, "lb")


def test_a_setting_saved_as_imports_are_set_aside_deadlocks_neither(monkeypatch):
    import_value(70)
    held = write(large_export(140, made=60), digest="140.00")
    surprise, saving = held_files.Inspection.surprise, []

    def save_a_setting_first(*arguments):
        saving.append(
            pool.submit(in_own_connection, lambda: editing.set_preferences(mass_unit="lb"))
        )
        while not query("SELECT 1 FROM pg_locks WHERE NOT granted"):
            assert not saving[0].done()
        return surprise(*arguments)

    monkeypatch.setattr(held_files.Inspection, "surprise", save_a_setting_first)
    with ThreadPoolExecutor(1) as pool:
        accept(held.import_id, Choice.INSTEAD)
    saving[0].result()

    assert (the_one_value_stored(), own_entries.preferences().mass_unit) == (140, "lb")


def test_twenty_readers_never_see_half_an_import():
    import_value(70)
    done = threading.Event()

    def read_on():
        seen = {the_one_value_stored()}
        while not done.wait(0.01):
            seen.add(the_one_value_stored())
        return seen

    with ThreadPoolExecutor(20) as pool:
        readers = [pool.submit(in_own_connection, read_on) for _ in range(20)]
        value, end = 70, monotonic() + READING_S
        try:
            while monotonic() < end or value < 70.03:
                import_value(value := round(value + 0.01, 2))
        finally:
            done.set()
        assert len(set().union(*(reader.result() for reader in readers))) > 1

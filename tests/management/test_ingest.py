from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from healthqa.store.models import Import
from tests.support.auto_export import steps_json
from tests.support.batches import complete
from tests.support.commands import manage

pytestmark = pytest.mark.usefixtures("database")

EXPORT = steps_json({1: 5000, 2: 10})


def run(*words):
    call_command(*map(str, words), stdout=(output := StringIO()), stderr=StringIO())
    return output.getvalue()


def test_the_summary_gives_the_kind_the_span_the_changes_and_the_unfinished_day(tmp_path):
    (tmp_path / "a.json").write_bytes(EXPORT)

    first, again = (run("ingest", tmp_path / "a.json") for _ in range(2))

    assert first.splitlines()[:3] == [
        "a.json: Health Auto Export JSON, 2026-03-01 to 2026-03-02",
        "  Read 1 metric, 2 points.",
        "  Daily values: 2 new.",
    ]
    assert "2026-03-02 was not over" in first
    assert "Nothing was new." in again


def test_an_unreadable_file_is_one_sentence_and_changes_nothing(tmp_path):
    (tmp_path / "a.json").write_bytes(EXPORT[:50])

    result = manage("ingest", tmp_path / "a.json")

    assert (result.returncode, result.stdout, Import.objects.count()) == (1, "", 0)
    assert result.stderr == "a.json: Its JSON is damaged or cut short; export it again.\n"


def test_a_missing_file_does_not_stop_the_others(tmp_path):
    (tmp_path / "a.json").write_bytes(EXPORT)
    with pytest.raises(CommandError, match=r"gone\.zip: It cannot be read"):
        run("ingest", tmp_path / "gone.zip", tmp_path / "a.json")
    assert complete("steps") == {1: 5000}


def test_a_folder_gives_its_exports_and_passes_over_the_rest(tmp_path):
    (tmp_path / "notes.txt").write_text("Eggs")
    with pytest.raises(CommandError, match="holds no export"):
        run("ingest", tmp_path)

    (tmp_path / "deep" / "er").mkdir(parents=True)
    (tmp_path / "deep" / "er" / "a.JSON").write_bytes(EXPORT)
    run("ingest", tmp_path)

    assert complete("steps") == {1: 5000}


def test_undo_takes_back_the_latest_import(tmp_path):
    (tmp_path / "a.json").write_bytes(EXPORT)
    run("ingest", tmp_path / "a.json")

    assert run("undo").startswith("Undid a.json")
    assert complete("steps") == {}
    with pytest.raises(CommandError, match="nothing to undo"):
        run("undo")

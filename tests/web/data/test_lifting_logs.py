"""Lifting logs from the upload to the pages."""

import os
from datetime import timedelta
from time import monotonic, sleep

import pytest
from django.core.management import CommandError
from django.utils import timezone

from healthqa.imports import jobs
from healthqa.imports.importer import import_file
from healthqa.imports.watching import Watcher, watch
from healthqa.store import editing
from tests.ingest.lifting.logs import HEVY, STRONG_IOS, hevy, hevy_row
from tests.support.export_files import answer, printed
from tests.web.dashboard.markup import Markup

TODAY = timezone.localdate()


def strong(*ages):
    days = (TODAY - timedelta(age) for age in ages)
    return STRONG_IOS + "".join(
        f"{d} 00:05:09,Legs,1h,Squat (Barbell),1,100,1,0,0,\n" for d in days
    )


def saved(folder, text, name="strong.csv", days_ago=0):
    (folder / name).write_text(text, encoding="utf-8")
    os.utime(folder / name, ((timezone.now() - timedelta(days_ago)).timestamp(),) * 2)
    return folder / name


def page(client, path, **query):
    return Markup.of(client.get(path, query or None, follow=True))


def heaviest(client, key="squat"):
    return page(client, "/training/lift/", key=key).fact("Heaviest set").split(" kg")[0]


def finished_jobs():
    deadline = monotonic() + 30
    while any(job.ended is None for job in jobs.recent()) and monotonic() < deadline:
        sleep(0.02)
    return jobs.recent()


def test_the_command_asks_for_the_unit_once_and_a_wrong_answer_can_be_put_right(
    signed_in, tmp_path
):
    with pytest.raises(CommandError, match="--unit kg or --unit lb"):
        printed("ingest", saved(tmp_path, strong(5)))
    printed("ingest", tmp_path / "strong.csv", "--unit", "kg")
    assert heaviest(signed_in) == "1 × 100"

    printed("ingest", tmp_path / "strong.csv", "--unit", "lb")
    printed("ingest", saved(tmp_path, strong(5, 3), "later.csv"))

    assert heaviest(signed_in) == "1 × 45.36"


def test_an_upload_waits_for_its_unit(signed_in):
    content = strong(5).encode()
    about = {"name": "strong.csv", "size": len(content), "first": "true"}
    url = signed_in.post("/data/uploads/", about).content.decode()
    signed_in.put(f"{url}?offset=0", content)
    finished_jobs()
    assert "kilograms or pounds?" in page(signed_in, "/data/").text

    signed_in.post("/data/unit/", {"unit": "lb"})

    assert [job.summary.counts["workouts"] for job in finished_jobs()] == [1]
    assert heaviest(signed_in) == "1 × 45.36"
    jobs.forget_ended()


def test_a_watched_file_is_taken_once_its_unit_is_known(signed_in, tmp_path):
    watch(saved(tmp_path, strong(5)).parent)
    watcher = Watcher()
    for _ in range(2):
        watcher.look(timezone.now())
    assert "kilograms or pounds" in "".join(watcher.refusals.values())

    editing.set_preferences(lifting_unit="kg")
    watcher.look(timezone.now())

    assert (watcher.refusals, heaviest(signed_in)) == ({}, "1 × 100")


@pytest.mark.parametrize(
    ("saved_ago", "freshness", "training"), [(0, "ok", "act"), (17, "act", "unknown")]
)
def test_a_log_saved_after_a_break_tells_of_it_and_an_old_one_does_not(
    signed_in, tmp_path, saved_ago, freshness, training
):
    printed("ingest", saved(tmp_path, strong(*range(31, 90, 2)), "a.csv", 30), "--unit", "kg")
    printed("ingest", saved(tmp_path, strong(*range(17, 90, 2)), days_ago=saved_ago))

    assert freshness_and_training() == (freshness, training)


def freshness_and_training():
    statuses = {each["id"]: each["status"] for each in answer("get_signals")["signals"]}
    return statuses["freshness"], statuses["training"]


@pytest.mark.parametrize("name", ["strong.csv", f"strong {TODAY}.csv"])
def test_a_lone_log_may_be_an_old_copy_until_it_is_exported_again_or_dated(
    signed_in, tmp_path, name
):
    log = strong(*range(17, 90, 2))
    copied = saved(tmp_path, log, days_ago=1)
    assert "may be an old copy" in printed("ingest", copied, "--unit", "kg")
    printed("ingest", copied)
    assert freshness_and_training() == ("act", "unknown")

    printed("ingest", saved(tmp_path, log, name))
    assert freshness_and_training() == ("ok", "act")


def test_the_same_log_under_a_later_date_shows_that_the_break_goes_on(signed_in, tmp_path):
    log = strong(*range(17, 90, 2))
    for ago in (16, 0):
        path = saved(tmp_path, log, f"strong {TODAY - timedelta(ago)}.csv")
        import_file(path, timezone.now() - timedelta(ago), unit="kg")

    assert freshness_and_training() == ("ok", "act")


def test_a_session_imported_today_is_on_its_lifts_page(signed_in, tmp_path):
    printed("ingest", saved(tmp_path, strong(4, 0)), "--unit", "kg")

    assert page(signed_in, "/training/lift/", key="squat").fact("Last trained") == "Today"


def test_lifts_are_merged_separated_and_given_muscles_on_their_page(signed_in, tmp_path):
    first, second = (f"{TODAY - timedelta(age):%d %b %Y}" for age in (12, 2))
    log = hevy(hevy_row(first, "Knee Bends", kg=120), hevy_row(second))
    printed("ingest", saved(tmp_path, log))

    signed_in.post("/training/lift/muscles/", {"key": "knee bends", "muscles": ["calves"]})
    assert "No muscle named" not in page(signed_in, "/training/").text

    signed_in.post("/training/lift/merge/", {"key": "knee bends", "into": "squat"})
    assert heaviest(signed_in) == "5 × 120"
    assert answer("get_lifting_sets", exercise="Knee Bends")["exercise"] == "Squat"

    signed_in.post("/training/lift/separate/", {"key": "squat", "merged": "knee bends"})
    assert (heaviest(signed_in), heaviest(signed_in, "knee bends")) == ("5 × 100", "5 × 120")


@pytest.mark.parametrize("copy_first", [False, True])
def test_a_fresh_copy_of_an_old_export_undoes_no_correction_and_shows_no_rest(
    signed_in, tmp_path, copy_first
):
    newer = saved(tmp_path, strong(16, 14, 12, 10), days_ago=10)
    typo = strong(16, 14, 12).replace(",100,", ",400,", 1)
    copy = saved(tmp_path, typo, "strong copy.csv")
    for file in (copy, newer) if copy_first else (newer, copy):
        printed("ingest", file, "--unit", "kg")

    assert heaviest(signed_in) == "1 × 100"
    assert "9 days not exported yet from Strong" in page(signed_in, "/").text


def test_a_plank_is_a_timed_set_and_never_zero_reps(signed_in, tmp_path):
    planks = [hevy_row(lift="Plank", kg="", reps="", seconds=60)] * 2
    (tmp_path / "hevy.csv").write_text(HEVY + "".join(planks))
    printed("ingest", tmp_path / "hevy.csv")

    assert "2 timed sets" in page(signed_in, "/training/lift/", key="plank").text
    assert "0 reps" not in page(signed_in, "/training/day/2026-03-02/").text
    assert "2 timed at body weight" in printed("tool", "get_lifting_sets", '{"last": 1}')


def test_dates_in_an_unknown_language_are_named_with_the_way_round(database, tmp_path):
    with pytest.raises(CommandError, match=r"4 Qqq 2026.*set Hevy to English"):
        printed("ingest", saved(tmp_path, HEVY + hevy_row("4 Qqq 2026"), "hevy.csv"))

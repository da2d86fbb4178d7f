import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from healthqa.domain.sources import Source
from healthqa.keys import Key
from healthqa.store import editing, engine, own_entries
from tests.ingest.liftosaur.api_server import KEY, liftosaur
from tests.support.batches import complete, export, march, write
from tests.web.data.test_uploads import outcome

__all__ = ["liftosaur"]

A_LOW_DAY = dict.fromkeys(range(1, 12), 2000) | {10: 500}


def test_the_page_names_the_engine(signed_in):
    named = "TimescaleDB" if engine.is_timescale() else "PostgreSQL"
    assert f"Stored in {named}" in signed_in.get("/data/").text


def test_any_import_is_removed_after_a_question_that_names_it(signed_in):
    first = write(export({1: 80, 2: 81}, made=3)).import_id
    write(export({2: 82}, made=4))

    question = signed_in.get(f"/data/imports/{first}/remove/").text
    assert "Remove this import?" in question
    assert "<strong>export</strong>" in question
    assert complete() == {1: 80, 2: 82}
    signed_in.post("/data/imports/undo/", {"import_id": first})
    assert complete() == {2: 82}

    again = signed_in.post("/data/imports/undo/", {"import_id": first}, follow=True)
    assert "may be removed already" in again.text
    assert complete() == {2: 82}


@pytest.mark.parametrize(
    ("choice", "weights"),
    [
        ("discard", {2: 90, 3: 90, 4: 90}),
        ("new", {1: 58, 2: 90, 3: 90, 4: 90}),
        ("all", {1: 58, 2: 58, 3: 58, 4: 58}),
        ("instead", {1: 58, 2: 58, 3: 58, 4: 58}),
    ],
)
def test_a_held_file_shows_its_difference_and_waits_for_one_choice(signed_in, choice, weights):
    write(export({2: 90, 3: 90, 4: 90}, made=5))
    held = write(export({1: 58, 2: 58, 3: 58, 4: 58}, made=6)).import_id

    shown = signed_in.get("/data/").text
    assert "typically 58" in shown
    assert "In this file" in shown
    assert f'value="{choice}"' in shown
    signed_in.post("/data/imports/choose/", {"import_id": held, "choice": choice})
    assert complete() == weights

    stale = {"import_id": held, "choice": "discard"}
    assert "no longer waiting" in signed_in.post("/data/imports/choose/", stale, follow=True).text
    assert complete() == weights


def test_coverage_tells_data_from_silence_and_from_no_export(signed_in):
    write(export({1: 100, 3: 100, 4: 10}, made=4, metric="steps"))

    [calendar] = signed_in.get(f"/data/?until={march(31)}").context["coverage"].calendars

    days = {state: path.count("M") for state, path in calendar.paths.items()}
    assert days == {"whole": 2, "nothing": 1, "partial": 1, "unknown": 361}


@pytest.mark.parametrize(
    ("source", "metric"),
    [
        (Source.MACROFACTOR, "expenditure"),
        (Source.MACROFACTOR, "steps"),
        (Source.LIFTOSAUR, "weight"),
    ],
)
def test_coverage_leaves_out_what_an_app_fills_in_by_itself(signed_in, source, metric):
    write(export({1: 400, 2: 400}, made=4, metric=metric, source=source))

    [calendar] = signed_in.get(f"/data/?until={march(31)}").context["coverage"].calendars

    assert (calendar.whole_days, calendar.paths["nothing"].count("M")) == (0, 2)


def test_revised_values_are_listed_but_not_rounding_or_a_day_that_became_whole(signed_in):
    write(export({1: 80, 2: 80, 3: 80, 4: 80, 5: 40}, made=5, full=True))
    write(export({1: 80.1, 2: 84, 4: 80, 5: 80}, made=7, full=True))

    revised = signed_in.get("/data/").context["revised"]

    assert [(each.day.day, each.change.replace("\xa0", " ")) for each in revised] == [
        (3, "80.0 kg → deleted"),
        (2, "80.0 kg → 84.0 kg"),
    ]


def test_left_out_days_say_why(signed_in):
    write(export(A_LOW_DAY, made=11, metric="calories", source=Source.MACROFACTOR))
    write(export(dict.fromkeys(range(1, 9), 80) | {5: 180}, made=11))

    rows = signed_in.get("/data/left-out/").context["left_out"]

    assert [(row.day.day, row.why.split(".")[0]) for row in rows] == [
        (11, "Exported before the day was over"),
        (10, "Looks half-logged"),
        (5, "Too far from the weigh-ins around it"),
    ]


def test_the_person_overrules_the_half_logged_rule_either_way_and_takes_it_back(signed_in):
    write(export(A_LOW_DAY, made=12, metric="calories", source=Source.MACROFACTOR))

    def left_out_after(day, **ruling):
        signed_in.post("/data/left-out/rule/", {"day": march(day), **ruling})
        return set(A_LOW_DAY) - set(complete("calories"))

    assert left_out_after(10, whole="true") == set()
    assert left_out_after(3, whole="false") == {3}
    assert left_out_after(10) == {3, 10}


def test_a_day_that_is_counted_is_no_longer_listed_as_left_out(signed_in):
    write(export(A_LOW_DAY, made=12, metric="calories", source=Source.MACROFACTOR))

    shown = signed_in.post("/data/left-out/rule/", {"day": march(10), "whole": "true"}, follow=True)

    assert list(shown.context["left_out"]) == []
    assert [row.day for row in shown.context["counted"]] == [march(10)]


@pytest.mark.parametrize(
    ("day", "whole", "why"),
    [(20, "false", "No food is logged"), (11, "true", "cannot count until")],
)
def test_a_ruling_that_would_change_nothing_is_refused(signed_in, day, whole, why):
    write(export(A_LOW_DAY, made=11, metric="calories", source=Source.MACROFACTOR))

    shown = signed_in.post("/data/left-out/rule/", {"day": march(day), "whole": whole}, follow=True)

    assert why in shown.text
    assert own_entries.food_rulings() == {}


def test_a_new_time_zone_names_what_to_import_until_it_is(signed_in):
    write(export({1: 80}, made=2))
    write(export({1: 80}, made=2, source=Source.MACROFACTOR))
    editing.set_preferences(time_zone="Asia/Tokyo")
    assert "Import your latest Apple Health export again" in signed_in.get("/data/").text

    write(export({1: 80}, made=2), zone="Asia/Tokyo")

    assert "Import your latest" not in signed_in.get("/data/").text


def test_saving_a_liftosaur_key_syncs_and_never_shows_it(signed_in, liftosaur):
    liftosaur.weights = [{"timestamp": 1772452800000, "value": "82kg"}]

    signed_in.post("/data/liftosaur/", {"key": f" {KEY} "})

    assert "Imported" in outcome(signed_in)
    assert complete() == {2: 82}
    assert KEY not in signed_in.get("/data/").text
    signed_in.post("/data/liftosaur/", {"forget": ""})
    assert Key.LIFTOSAUR.read() is None


def test_a_liftosaur_key_that_is_refused_is_not_saved(signed_in, liftosaur):
    signed_in.post("/data/liftosaur/", {"key": "lftsk_wrong"})

    assert "does not accept this API key" in outcome(signed_in)
    assert Key.LIFTOSAUR.read() is None
    assert ">On<" not in signed_in.get("/data/").text


def test_a_saved_key_that_has_stopped_working_says_so(signed_in, liftosaur):
    Key.LIFTOSAUR.save("lftsk_revoked")

    signed_in.post("/data/liftosaur/")

    outcome(signed_in)
    assert "Not working" in signed_in.get("/data/").text


@pytest.mark.parametrize("spelling", ["{}", " '{}' "])
def test_a_folder_is_watched_as_people_paste_it(signed_in, tmp_path, spelling):
    signed_in.post("/data/folder/", {"folder": spelling.format(tmp_path)})
    assert own_entries.preferences().watched_folder == str(tmp_path)


@pytest.mark.parametrize("folder", ["", "tests", "/no/such/folder", "~nobody-at-all/x", "/a\0b"])
def test_what_is_no_folder_is_not_watched(signed_in, folder):
    response = signed_in.post("/data/folder/", {"folder": folder}, follow=True)
    assert "That is not a folder" in response.text
    assert own_entries.preferences().watched_folder == ""


@pytest.mark.parametrize(
    "url", ["/data/?until=0001-01-01", "/data/imports/?before=x", "/data/left-out/?page=-9"]
)
def test_a_mistyped_address_shows_the_usual_page(signed_in, url):
    write(export({1: 80}, made=2))
    assert signed_in.get(url).status_code == 200


@pytest.mark.parametrize("url", ["/data/", "/data/imports/", "/data/left-out/", "/settings/"])
def test_queries_do_not_grow_with_the_data(signed_in, url):
    def queries_after(days):
        for day in days:
            write(export({day: 80, day + 1: 90}, made=day + 1))
            editing.rule_on_food_day(march(day), False)
            editing.set_target(march(day), "steps", 9000)
        with CaptureQueriesContext(connection) as made:
            signed_in.get(url)
        return len(made)

    queries_after([1])  # The first visit also loads what later ones find unchanged.
    assert queries_after([3]) == queries_after(range(5, 25, 2))


def test_an_imports_summary_spells_days_as_other_pages_do(signed_in):
    write(export({1: 5000, 2: 10}, made=2, metric="steps"))
    assert "2 Mar 2026 was not over" in signed_in.get("/data/").text

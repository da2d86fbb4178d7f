import json
from dataclasses import replace

import pytest

from healthqa.domain.health_records import PRIVATE_TOPICS, Topic
from healthqa.domain.history import History
from healthqa.domain.metrics import Metric, Reduction
from healthqa.domain.plan import Note, NoteKind
from healthqa.domain.privacy import withholding
from healthqa.domain.sources import Source
from healthqa.domain.stored import DailyRows
from healthqa.imports.importer import import_file
from healthqa.tools.calling import call_tool
from tests.records import files
from tests.records.people import logged, person, private_life
from tests.support.batches import NOW
from tests.support.commands import manage
from tests.support.histories import TODAY, days_ago, until_yesterday
from tests.support.tools import caller, routes

NAMES = (
    *("cycle_length", "pregnancy test", "pregnancy", "ecg", "afib", "ldl", "lithium", "litium"),
    *("sertraline", "dose_sertraline", "mood", "labs", "medications", "symptoms", "cramps"),
    *("menopausal state", "sexual activity", "basal body temperature", "contraceptive"),
    *("insulin", "insulin_delivery", "inhaler"),
)
CONDITIONS = ("luteal", "period", "pregnant", "breastfeeding", "mood < 0", "sertraline")


def test_no_tool_answers_differently_for_a_person_with_nothing_to_withhold():
    daily = {"resting_hr": [55, 58, 54] * 40, "hrv": [50, 44] * 60}
    # Both are barred from intake advice, which is all that may show of a pregnancy.
    plain = replace(
        withholding(person(metrics=daily), PRIVATE_TOPICS), no_intake_advice=lambda: [note.window]
    )
    note = Note.since(days_ago(300), NoteKind.BREASTFEEDING, "Twins")
    full = person(*private_life(), metrics=daily, notes=[note])
    counted = {
        name: Metric.uncatalogued(name, "count", Reduction.SUM)
        for name in (
            *("sexual_activity", "basal_body_temperature", "basaltemperatur"),
            *("insulin_delivery", "inhaler_usage", "insulinabgabe"),
        )
    }
    ones = dict.fromkeys(counted, DailyRows.of(until_yesterday([1] * 50), Source.APPLE_HEALTH))
    full_rows = full.daily_rows
    full = replace(
        full,
        metrics={**full.metrics, **counted},
        daily_rows=lambda names: {**full_rows(names), **ones},
    )

    calls = routes(("resting_hr", *NAMES), [{"days": 120}])
    calls += [("get_metric_series", {"metric": "steps", "where": each}) for each in CONDITIONS]
    calls += [
        ("compare_periods", {}),
        ("test_relationship", {}),
        ("get_signals", {"signal": "heart"}),
    ]
    without, withheld, shared = (
        caller(plain),
        caller(withholding(full, PRIVATE_TOPICS)),
        caller(full),
    )
    for call in calls:
        assert withheld(*call).text == without(*call).text, call
    assert "fibrillation" in shared("get_signals").text


@pytest.mark.parametrize(
    "metric", ["cycle length", "pregnancy test", "ECG", "LDL cholesterol", "mood", "medications"]
)
def test_a_tool_says_only_that_some_kinds_are_withheld_and_where_to_allow_them(metric):
    result = caller(withholding(person(*private_life()), PRIVATE_TOPICS))(
        "get_metric_series", {"metric": metric}
    )
    assert list(result.data) == ["withheld"]
    assert "Settings" in result.text


def test_a_note_keeps_its_days_but_not_words_that_give_a_withheld_kind_away():
    notes = [
        Note.since(days_ago(20), NoteKind.MEDICATION, "Sertraline 50 mg"),
        Note.since(days_ago(15), NoteKind.OTHER, "Began IVF"),
        Note.since(days_ago(10), NoteKind.OTHER, "New mattress"),
    ]
    stored = person(metrics={"resting_hr": [55, 58, 54] * 40}, notes=notes)
    call = caller(withholding(stored, PRIVATE_TOPICS))

    said = "".join(call(*each).text for each in routes(("resting_hr",), [{"days": 120}]))
    assert [word in said for word in ("Sertraline", "IVF", "mattress")] == [False, False, True]
    since = call("get_metric_series", {"metric": "resting_hr", "period": "since the medication"})
    assert since.data["window"]["start"] == str(days_ago(20))
    assert "Sertraline" in caller(withholding(stored, [Topic.LAB]))("get_signals").text


def test_of_two_medications_whose_names_are_withheld_neither_is_assumed():
    notes = [Note.since(days_ago(n), NoteKind.MEDICATION, f"Drug {n}") for n in (9, 4)]
    call = caller(withholding(person(metrics={"steps": [1] * 20}, notes=notes), PRIVATE_TOPICS))

    found = call("get_metric_series", {"metric": "steps", "period": "since the medication"})
    assert "more than one note" in found.data["error"]


def test_a_withheld_pregnancy_still_bars_intake_advice():
    history = History.of(
        withholding(person(logged("pregnancy_test_result", 9, "positive")), PRIVATE_TOPICS), TODAY
    )
    assert (history.pregnancies, history.no_diet_advice) == ([], True)


def test_only_the_topics_ticked_in_settings_reach_a_model(signed_in, tmp_path):
    test = files.logged("PregnancyTestResult", "PregnancyTestResultNegative", "10 12:00")
    import_file(files.export_zip(tmp_path, test, labs=[files.lab_file("LDL", 131)]), NOW)

    def seen():
        calls = (
            call_tool("get_metric_series", {"metric": name}, NOW)
            for name in ("ldl", "pregnancy test")
        )
        return [reading["value"] for each in calls for reading in each.data.get("readings", [])]

    assert seen() == []
    signed_in.post("/settings/private/", {"topic": [Topic.LAB, "anything"]})
    assert seen() == [131]
    signed_in.post("/settings/private/")
    assert seen() == []
    printed = manage("tool", "get_metric_series", '{"metric": "pregnancy test"}', "--sensitive")
    assert json.loads(printed.stdout)["readings"][0]["value"] == "negative"

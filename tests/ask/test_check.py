import json
from datetime import date
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from healthqa.ask.calls import Call
from healthqa.ask.checking.check import check
from healthqa.ask.checking.figures import citable
from healthqa.demo.in_memory import stored_of
from healthqa.demo.showcase import demo_person
from healthqa.tools.registry import definitions
from tests.ask import corpus
from tests.support.tools import caller

TODAY = date(2026, 3, 16)
RESULT = {
    "scale": {"kcal_per_day": -638.36, "low": -909.85, "high": -332.47},
    "sleep": {"unit": "h", "mean": 7.28, "bedtime": "23:17"},
    "weight": {"unit": "lb", "per_week": -1.28},
    "totals": {"sessions": 23},
    "magnesium": {"unit": "mg", "points": [["2026-03-09", 552], ["2026-03-10", 192]]},
}


def marked(answer, question="How am I?", calls=None):
    calls = calls or [Call("get_signals", {}, json.dumps(RESULT))]
    checked = check(answer, question, TODAY, citable(question, TODAY, calls))
    return [each.text for each in checked if each.figure is None]


def test_held_out_answers_have_their_altered_numbers_marked_and_their_true_ones_not():
    true, altered = corpus.measure("held_out")

    assert len(corpus.answers("held_out")) >= 100
    assert altered.share_marked >= 0.90
    assert true.share_marked <= 0.02


def test_no_held_out_answer_is_about_a_day_that_the_check_was_tuned_on():
    tuned, held_out = (
        {topic.today for topic in corpus.topics(part).values()} for part in ("tuning", "held_out")
    )

    assert not tuned & held_out


@pytest.mark.parametrize(
    ("true", "false", "mark"),
    [
        ("A deficit of 638 kcal.", "A deficit of 648 kcal.", "648"),
        ("About 640 kcal.", "About 660 kcal.", "660"),
        ("Exactly −638 kcal.", "Exactly +638 kcal.", "+638"),
        ("A 638 kcal deficit.", "A 638 kcal surplus.", "638"),
        ("You lost 1.3 lb a week.", "You gained 1.3 lb a week.", "1.3"),
        ("1.28 pounds a week.", "1.28 kg a week.", "1.28"),
        ("You slept 7 h 17 min.", "You slept 7 h 28 min.", "7 h 28 min"),
        ("In bed at 11:17 pm.", "In bed at 11:17 am.", "11:17 am"),
        ("Twenty-three sessions.", "Twenty-four sessions.", "Twenty-four"),
        ("From 330 to 910 kcal.", "It is 330 kcal.", "330"),
        ("You had 552 mg on March 9.", "You had 553 mg, once.", "553"),
    ],
)
def test_a_number_is_matched_however_it_is_put_but_not_when_it_is_changed(true, false, mark):
    assert marked(true) == []
    assert marked(false) == [mark]


def test_a_value_given_for_the_wrong_day_is_marked_with_that_day():
    assert marked("You had 552 mg on March 10.") == ["552", "March 10"]


def test_names_and_list_numbers_are_not_quantities():
    assert marked("1. VO2 max, B12, T1 and your 1RM\n2. The 95% interval, on 5/3/1") == []


def test_the_question_is_a_source_but_the_models_own_arguments_and_errors_are_not():
    calls = [
        Call("get_weight_trend", {"goal_weight": "171 lb"}, "{}"),
        Call("get_weight_trend", {}, json.dumps({"error": "163 lb is no period."}), True),
    ]

    assert marked("180 lb, 171 lb or 163 lb", "When do I reach 180 lb?", calls) == ["171", "163"]


def test_every_tools_result_as_it_is_today_can_be_cited():
    call = caller(stored_of(demo_person(TODAY)), TODAY)
    needed = {"metric": "sleep", "outcome": "steps"}

    for name, _, schema in definitions():
        result = call(name, {key: needed[key] for key in schema.get("required", ())})
        figures = citable("", TODAY, [Call(name, {}, result.text)])
        assert len([each.description + each.text for each in figures]) > 10, name


_PIECES = [*"0173.,:-–x×%kh|*( \n٣²İ", "2026", "9" * 5000, "ſix"]


@given(st.lists(st.sampled_from([*_PIECES, "May", " on ", "six", " days", "min", "pm"])))
def test_any_text_is_checked_into_places_that_do_not_overlap(pieces):
    answer = "".join(pieces)
    figures = citable("Why?", TODAY, [Call("get_signals", {}, json.dumps(RESULT))])

    checked = check(answer, "Why?", TODAY, figures)

    assert all(answer[each.start : each.end] == each.text for each in checked)
    assert all(one.end <= other.start for one, other in pairwise(checked))

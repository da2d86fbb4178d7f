"""Wordings that no rule knows: a wrong figure in them must still not pass for the right one."""

import json
from datetime import date

import pytest

from healthqa.ask.calls import Call, dump_calls, load_calls
from healthqa.ask.citing import reading
from healthqa.ask.citing.printing import Printer, settled
from healthqa.ask.citing.sources import Sources
from healthqa.domain.window import Window
from healthqa.tools.registry import ToolResult
from signals.measures.figures import SURPLUS_OR_DEFICIT, Subject

TODAY = date(2026, 3, 16)
WINTER = Window(date(2026, 1, 5), date(2026, 2, 8))
LATELY = Window(date(2026, 2, 9), date(2026, 3, 15))
EATEN = Subject("calories eaten", "kcal", LATELY)
PULSE = Subject("resting heart rate", "bpm")
BALANCE = Subject("energy balance", "kcal a day", LATELY).change(SURPLUS_OR_DEFICIT)
FIGURES = {
    "all": EATEN.mean(2100),
    "lunch": EATEN.of("11:00 to 17:00").mean(560),
    "before": PULSE.on(WINTER).mean(54),
    "after": PULSE.on(LATELY).mean(58),
    "scale": BALANCE.of("by the scale")(-640),
    "watch": BALANCE.of("by the watch")(-1010),
    "faster": Subject("pace", "min/km", LATELY).minus("5 Jan 2026 to 8 Feb 2026").mean(-0.05),
}
RESULT = ToolResult(json.dumps(dict.fromkeys(FIGURES, 0)), figures=FIGURES)
CALLS = [Call.of("tool", {}, RESULT, 1)]


def printer(calls=CALLS):
    return Printer(Sources(calls), [""], TODAY)


def read(sentence, name):
    return printer().print(sentence.replace("{}", f"{{r1.{name}}}")).text.replace("\xa0", " ")


@pytest.mark.parametrize(
    ("sentence", "wrong", "shown"),
    [
        ("You ate an average of {} around lunchtime.", "all", "(calories eaten overall)"),
        ("You ate an average of {} at tiffin.", "all", "(calories eaten overall)"),
        ("The scale shows a deficit of {}.", "watch", "(by the watch)"),
        ("Your resting heart rate averaged {} after.", "before", "(5 Jan to 8 Feb)"),
        ("Your resting heart rate averaged {} pre-flu.", "after", "(9 Feb to 15 Mar)"),
        ("| | Average |\n|---|---|\n| Pace | {} |", "faster", "−0:03"),
    ],
)
def test_a_wrong_figure_says_what_it_is(sentence, wrong, shown):
    assert shown in read(sentence, wrong)


@pytest.mark.parametrize(
    ("sentence", "right"),
    [
        ("You ate an average of {}.", "all"),
        ("The scale shows a deficit of {}.", "scale"),
        ("From 5 Jan to 8 Feb, pre-flu, your resting heart rate averaged {}.", "before"),
    ],
)
def test_a_figure_that_its_words_pick_out_gains_none(sentence, right):
    assert "(" not in read(sentence, right)


def test_a_reading_that_favours_nothing_costs_only_words(monkeypatch):
    monkeypatch.setattr(reading, "weigh", lambda _: 0)

    assert read("A deficit of {}.", "watch").endswith("by the watch).")
    assert read("Resting HR: {}.", "after") == "Resting HR: 58 bpm (9 Feb to 15 Mar)."


def test_an_answer_reads_the_same_while_it_streams_and_when_it_is_reopened():
    written = "You ate {r1.all} at tiffin. Your pulse was {r1.before} after.\nSo {r1.watch} it is."
    streaming = printer()

    drafts = [streaming.print(settled(written[:end])).text for end in range(len(written))]
    reopened = printer(load_calls(dump_calls(CALLS))).print(written).text

    assert streaming.print(written).text == reopened
    assert all(reopened.startswith(draft) for draft in drafts)


def test_days_that_met_one_target_do_not_pass_for_days_that_met_both():
    figures = {
        "one": EATEN.counting("days that met the calories target")(20),
        "two": EATEN.of("when calories <= 2100 kcal and protein >= 150 g").counting("days")(13),
    }
    result = ToolResult('{"one":20,"two":13}', figures=figures)
    sentence = "You had {r1.one} days that met both your calorie and protein targets."

    [span] = printer([Call.of("tool", {}, result, 1)]).print(sentence).spans

    assert span.added.subject == ["days that met the calories target"]

"""Every number that leaves a tool says what it is."""

import re
from dataclasses import replace

import msgspec
import pytest

from healthqa.domain.units import Units
from healthqa.domain.window import Window
from signals.measures.figures import Direction, Figure, Statistic, Subject
from tests.support.histories import days_ago, stored_of
from tests.support.tools import METRICS, caller, demo_caller, routes

CALLS = routes((*METRICS, "bedtime", "alcohol", "heart_rate"), ({}, {"days": 400}))


def numbers(part, path=""):
    if isinstance(part, dict | list):
        parts = part.items() if isinstance(part, dict) else enumerate(part)
        return [found for key, each in parts for found in numbers(each, f"{path}.{key}")]
    is_time = isinstance(part, str) and re.fullmatch(r"\d\d:\d\d", part)
    return [path[1:]] if is_time or type(part) in (int, float) else []


@pytest.mark.parametrize("name", sorted({name for name, _ in CALLS}))
def test_every_number_is_a_figure_and_no_two_that_differ_are_described_alike(name):
    for call in (each for each in CALLS if each[0] == name):
        result, seen = demo_caller()(*call), {}
        assert set(numbers(result.data)) == result.figures.keys(), call
        for path, figure in result.figures.items():
            assert figure.subject, (call, path)
            described = replace(figure, value=0, interval=None, direction=None)
            first = seen.setdefault(described, path)
            assert result.figures[first].value == pytest.approx(figure.value), (call, first, path)


def test_a_table_cell_knows_its_column_and_its_row():
    result = caller(stored_of({"calories": [2000, 2100], "protein": [150, 160]}))("get_nutrition")
    column = result.data["by_day"]["columns"].index("protein_g")

    assert result.figures[f"by_day.rows.1.{column}"] == Figure(
        150, "g", "protein", days=Window(days_ago(2), days_ago(2)), metric="protein"
    )


def test_a_rate_knows_its_direction_and_interval_and_can_be_stored():
    losing = stored_of({"weight": [80 - day / 10 for day in range(28)]})
    rate = caller(losing)("get_weight_trend").figures["rate.per_week"]

    assert (rate.unit, rate.direction) == ("kg a week", Direction.LOSS)
    assert rate.interval[0] < rate.value == pytest.approx(-0.7)
    assert rate.value < rate.interval[1]
    assert msgspec.json.decode(msgspec.json.encode(rate), type=Figure) == rate


def test_a_difference_of_temperatures_has_no_offset():
    warmth = Subject.stored_in("°C", "temperature", Units(), "°F")

    assert warmth.mean(37).value == pytest.approx(98.6)
    assert warmth.minus("usual")(1).value == pytest.approx(1.8)
    assert warmth.sd(1).statistic is Statistic.SD


def test_a_difference_too_uncertain_to_mean_anything_is_unknown():
    call = caller(stored_of({"sleep": [7, 7, 7, 7, 6, 7, 8, 9]}))
    found = call("compare_periods", {"metric": "sleep", "days": 4}).data["a_minus_b"]

    assert (found["value"], found["low"], found["status"]) == (0.5, None, "unknown")


def test_a_verdicts_figure_is_named_as_other_tools_name_it():
    figures = demo_caller()("list_exercises", {"exercise": "squat"}).figures
    own = [each for path, each in figures.items() if "verdicts" in path and "1RM" in each.subject]

    assert {(each.subject, each.statistic, each.qualifiers) for each in own} == {
        ("estimated 1RM", Statistic.MAX, (f"Squat ({tier})", "recent")) for tier in ("T1", "T2")
    }

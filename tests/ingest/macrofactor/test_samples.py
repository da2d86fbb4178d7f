"""Real workbooks through the commands, against figures worked out without this code."""

import json
from itertools import permutations

import pytest

from ingest.export_file import ExportFile
from ingest.readers import read_export
from tests.support.commands import manage
from tests.support.export_files import PARIS, answer, printed, values
from tests.support.samples import sample

pytestmark = pytest.mark.usefixtures("database")


def workbook(name):
    return sample(f"macrofactor/{name}-kg.xlsx")


def days_of(metric):
    return answer("get_metric_series", metric=metric, period="all")["window"]["days_with_data"]


def on(day, metric):
    return answer("get_metric_series", metric=metric, start=day, end=day)["summary"]["mean"]


@pytest.mark.parametrize(
    ("name", "made", "read", "complete", "eaten"),
    [
        ("granular-2025-12", "2025-12-23", (110, 98), (109, 97), ("2025-12-22", 5961, 116)),
        ("quick-2025-05", "2025-05-30", (442, 239), (441, 239), ("2025-05-29", 3105.06, 185.98)),
        ("legacy-2025-01", "2025-01-04", (299, 182), (298, 182), ("2024-06-15", 2884, 164)),
    ],
)
def test_a_real_workbook_gives_its_counts_and_its_days(name, made, read, complete, eaten):
    summary = printed("ingest", workbook(name))
    day = eaten[0]

    assert "Read {} logged days, {} weigh-ins".format(*read) in summary
    assert f"{made} was not over" in summary
    assert "columns that" not in summary
    assert (days_of("calories"), days_of("weight")) == complete
    assert (day, on(day, "calories"), on(day, "protein")) == eaten


@pytest.mark.parametrize("names", list(permutations(["legacy-2025-01", "quick-2025-05"])))
def test_a_later_export_finishes_the_earlier_ones_last_day_in_either_order(names):
    assert manage("ingest", *map(workbook, names)).returncode == 0
    result = manage("tool", "get_metric_series", '{"metric": "calories", "period": "all"}')

    assert json.loads(result.stdout)["window"]["days_with_data"] == 441
    assert round(on("2025-01-04", "calories")) == 2810
    assert on("2025-05-28", "weight") == 75.5


@pytest.mark.parametrize(
    ("name", "last"),
    [
        ("granular-2025-12", ("2025-12-23", 72.0)),
        ("quick-2025-05", ("2025-05-28", 75.5)),
        ("legacy-2025-01", ("2025-01-02", 73.6)),
    ],
)
def test_a_real_workbook_gives_its_last_weigh_in(name, last):
    assert max(values(read_export(ExportFile(workbook(name), PARIS)), "weight").items()) == last

"""The real samples, imported and asked about as a person would."""

import json

import pytest

from healthqa.store.editing import set_preferences
from tests.support.commands import manage
from tests.support.samples import sample

pytestmark = pytest.mark.usefixtures("database")

ONE_NAME = "native-v13-2023-watch-localized-name.zip"


def output(*arguments):
    finished = manage(*arguments)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


def ingest(zone, *names):
    paths = [sample(f"apple-health/{name}") for name in names]
    set_preferences(time_zone=zone)
    return output("ingest", *paths)


def tool(name, **arguments):
    return json.loads(output("tool", name, json.dumps(arguments)))


def points(metric, start, end=None):
    return dict(tool("get_metric_series", metric=metric, start=start, end=end or start)["points"])


def metrics():
    return {each["name"]: each for each in tool("list_metrics")["metrics"]}


def test_a_2017_export_from_many_apps():
    summary = ingest("Europe/Helsinki", "native-v3-2017-many-apps.zip")
    listed = metrics()
    sessions = tool("get_training_sessions", start="2017-01-01", end="2017-12-31")["totals"]

    assert "10,939 records, 40 weigh-ins, 61 workouts" in summary
    assert points("steps", "2017-10-23") == {"2017-10-23": 12_259}
    assert listed["calories"]["last"] < "2017-11-07"  # Later meals were only planned.
    # The file's text has 24 dates, but "2017-09-23 23:00 +0200" is the 24th in Helsinki's summer.
    assert listed["weight"]["days"] == 23
    # Ten overlap an earlier one. Six of those only touch it, or are another activity inside it.
    assert sessions["sessions"] == 61 - 4


def test_two_devices_under_one_name_are_merged_however_often_the_file_is_imported():
    summary = ingest("Europe/Paris", ONE_NAME, ONE_NAME)

    assert "8,038 records" in summary
    assert summary.count("Nothing was new") == 1
    assert points("steps", "2021-12-01") == {"2021-12-01": 7894}


def test_2025_workouts_count_their_nested_statistics_once():
    summary = ingest("Europe/Paris", "native-2025-workouts-weight.xml")
    by_type = tool("get_training_sessions", period="all")["by_type"]
    energy = by_type["columns"].index("watch_kcal")

    assert "15 records, 12 weigh-ins, 2 workouts" in summary
    assert sorted(row[energy] for row in by_type["rows"]) == pytest.approx(
        [46.9, 655.465], abs=0.01
    )


def test_91_days_from_health_auto_export_are_90_finished_ones():
    summary = ingest("Australia/Melbourne", "hae-2023-daily-91-days.json")
    listed = metrics()

    assert "13 metrics, 854 points, 7 workouts" in summary
    assert points("steps", "2022-12-25") == {"2022-12-25": 15_291}
    assert (listed["sleep"]["days"], listed["weight"]["days"]) == (90, 36)


def test_the_only_day_of_hourly_steps_is_unfinished():
    summary = ingest("Europe/London", "hae-2026-v2-handmade.json")

    assert "3 metrics, 13 points, 2 workouts" in summary
    assert points("steps", "2026-03-10", "2026-03-20") == {}
    assert points("resting_hr", "2026-03-10", "2026-03-20") == {"2026-03-12": 53, "2026-03-13": 54}

"""The writers, read back by the real readers without a database."""

from datetime import date, timedelta
from zipfile import ZipFile
from zoneinfo import ZoneInfo

import pytest
from lxml import etree

from healthqa.demo.exports.apple.archive import XML_MEMBER, write_apple_export
from healthqa.demo.exports.auto_export import write_auto_export
from healthqa.demo.exports.folder import write_exports
from healthqa.demo.exports.liftosaur import write_liftosaur_csv
from healthqa.demo.script import Script
from healthqa.demo.simulation import live, simulate
from healthqa.demo.traits import Traits
from healthqa.domain.catalog import CATALOG
from healthqa.domain.plan import Goal, Origin, Phase
from healthqa.domain.units import Units
from healthqa.domain.window import Window
from ingest.export_file import ExportFile
from ingest.readers import read_export

ZONE = ZoneInfo("Australia/Sydney")
DAYS = Window(date(2026, 3, 10), date(2026, 4, 20))  # The clocks go back on 5 April.
GOALS = (Goal(DAYS.start, Phase.GAIN, Origin.MACROFACTOR, weekly_rate_pct=0.3),)
PERSON = live(Script(2, DAYS, Traits(units=Units()), GOALS, zone=ZONE))


def read(path):
    return read_export(ExportFile(path, ZONE))


def values(batch, metric):
    return {day: daily.value for day, daily in batch.observations[CATALOG[metric]].items()}


def recorded(metric):
    return dict(PERSON.recorded[metric].items())


def records(path):
    with ZipFile(path) as archive:
        return etree.fromstring(archive.read(XML_MEMBER)).findall("Record")


def test_adding_up_the_apple_export_would_count_steps_nearly_twice(tmp_path):
    found = records(write_apple_export(PERSON, tmp_path / "export.zip"))
    steps = sum(
        float(each.get("value")) for each in found if each.get("type").endswith("StepCount")
    )
    assert steps / PERSON.recorded["steps"].values.sum() > 1.6
    assert {each.get("startDate")[-5:] for each in found} == {"+1000"}


@pytest.mark.parametrize("density", [1, 15, 60])
def test_density_changes_the_samples_and_not_the_totals(tmp_path, density):
    batch = read(write_apple_export(PERSON, tmp_path / "export.zip", density))
    assert batch.counts["records"] > 25 * density * DAYS.days
    assert values(batch, "steps") == pytest.approx(recorded("steps"), rel=0.02)
    assert values(batch, "basal_energy") == pytest.approx(recorded("basal_energy"), rel=1e-5)
    assert values(batch, "calories") == recorded("calories")


def test_an_earlier_export_holds_the_same_records_up_to_its_moment(tmp_path):
    made_at = PERSON.exported_at - timedelta(7)
    later = records(write_apple_export(PERSON, tmp_path / "later.zip"))
    earlier = records(write_apple_export(PERSON, tmp_path / "earlier.zip", made_at=made_at))
    cut_off = f"{made_at:%Y-%m-%d %H:%M:%S %z}"
    assert len(earlier) < len(later)
    assert [e.attrib for e in earlier] == [e.attrib for e in later if e.get("endDate") <= cut_off]


def test_the_liftosaur_csv_holds_every_set(tmp_path):
    def sets(sessions):
        return [
            (session.day, entry.lift.key, done.outcome, done.reps, done.load_kg, done.rpe)
            for session in sorted(sessions, key=lambda session: session.day)
            for entry in session.entries
            for done in entry.sets
        ]

    batch = read(write_liftosaur_csv(PERSON, tmp_path / "history.csv"))
    assert sets(batch.lifting.sessions) == sets(PERSON.sessions)


def test_health_auto_export_holds_the_daily_values_and_runs(tmp_path):
    batch = read(write_auto_export(PERSON, tmp_path / "daily.json"))
    for metric in ("steps", "calories", "weight", "resting_hr", "hrv", "sleep", "sleep_deep"):
        assert values(batch, metric) == pytest.approx(recorded(metric))
    assert [run.distance_km for run in batch.workouts] == [w.distance_km for w in PERSON.workouts]


def test_people_with_any_mix_of_sources_give_exports_that_read_cleanly(tmp_path):
    people = [simulate(seed, DAYS.end, 30, ZONE) for seed in range(80)]
    for person in {(each.traits.sources, each.traits.has_watch): each for each in people}.values():
        batches = [read(path) for path in write_exports(person, tmp_path)]
        assert {batch.source for batch in batches} == person.traits.sources
        reasons = [reason for batch in batches for reason in batch.skipped]
        assert all("User Profile" in each or "Liftosaur made up" in each for each in reasons)

from dataclasses import replace
from zoneinfo import ZoneInfo

import msgspec
import pytest

from healthqa.domain.cardio import HeartRates
from healthqa.reconcile import workouts as reconciling
from ingest.apple_health import routes
from ingest.apple_health.reader import read
from ingest.export_file import ExportFile
from tests.ingest.apple_health.exports import element, pulse, read_path, workout, xml, zipped
from tests.support.routes import gpx, steady
from tests.support.samples import sample

FOLDER = "apple_health_export/workout-routes"


@pytest.fixture
def with_routes(tmp_path):
    def write(*files, **totals):
        run = workout("Running", "10 08:00", "10 09:00", **totals)
        members = {f"{FOLDER}/route_{n}.gpx": text for n, text in enumerate(files)}
        return zipped(
            tmp_path / "export.zip", {"apple_health_export/export.xml": xml(run), **members}
        )

    return write


def test_route_gives_splits_and_the_fastest_stretch_wherever_it_begins(with_routes):
    [route] = read_path(with_routes(gpx(steady((200, 2.5), (250, 4), (1500, 2.5))))).routes

    assert route.km == pytest.approx(5.25, abs=0.002)
    assert route.km_splits_s == (325, 325, 400, 400, 400)
    assert route.best_s == pytest.approx((250, 493.7, 1850), abs=0.3)


def test_no_coordinate_is_kept(with_routes):
    kept = msgspec.json.encode(read_path(with_routes(gpx(steady((900, 3))))).routes)

    assert b"km_splits_s" in kept
    assert b"48.1" not in kept
    assert b"11.56" not in kept


@pytest.mark.parametrize("odd_leg", [(1, 700), (40, 20), (300, 9)], ids=["jump", "drift", "car"])
def test_gps_fault_or_ride_sets_no_record(with_routes, odd_leg):
    [route] = read_path(with_routes(gpx(steady((900, 3), odd_leg, (900, 3))))).routes

    assert route.best_s[0] == pytest.approx(333, abs=1)


TOWN = [(10, 5), (40, 13), (10, 5), (50, 0)] * 5


@pytest.mark.parametrize(
    ("legs", "watch_km", "km", "minutes"),
    [
        ([(1800, 3), (120, 0), *TOWN, (60, 2)], 8.6, 5.4, 30),
        ([(1800, 3), (600, 25)], 5.4, 5.4, 30),
        ([(900, 3), (300, 9), (900, 3)], 8.1, 5.4, 30),
        ([(20, 9), (100, 2)] * 8, 3.04, 3.04, 16),
    ],
    ids=["town", "uncounted", "tram", "sprints"],
)
def test_a_ride_is_no_part_of_a_runs_distance_or_time(with_routes, legs, watch_km, km, minutes):
    totals = {"totalDistance": watch_km, "duration": sum(seconds for seconds, _ in legs) / 60}
    units = {"totalDistanceUnit": "km", "durationUnit": "min"}
    batch = read_path(with_routes(gpx(steady(*legs)), **totals, **units))
    routed = reconciling.with_routes({batch.source: batch.workouts}, batch.routes, {})
    [run] = routed[batch.source]

    assert (run.distance_km, run.duration_s / 60) == pytest.approx((km, minutes), rel=0.02)


def test_a_rides_heart_rate_is_no_part_of_the_runs():
    rates = HeartRates(80, (600, *[0] * 69, 1800))

    assert rates.without_lowest(600).mean_bpm == 150


def test_ground_covered_while_paused_is_not_run_and_the_pause_is_in_no_split(with_routes):
    points = steady((500, 3), (400, 6), (501, 3))
    [route] = read_path(with_routes(gpx(points[:501] + points[900:]))).routes

    assert route.km_splits_s == pytest.approx((333, 333, 333), abs=1)
    assert route.best_s[1] == pytest.approx(536 + 400, abs=1)


def test_wandering_track_is_scaled_to_the_workouts_own_distance(with_routes):
    path = with_routes(gpx(steady((1000, 4))), totalDistance=3.2, totalDistanceUnit="km")

    assert read_path(path).routes[0].best_s[0] == pytest.approx(312.5, abs=0.5)


def test_files_of_one_workouts_intervals_make_one_route(with_routes):
    points = steady((1000, 3))
    [route] = read_path(with_routes(gpx(points[500:]), gpx(points[:500]))).routes

    assert route.km == pytest.approx(3, abs=0.002)


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[: len(text) // 2],
        lambda text: text.replace('lat="48.124', 'lat="x', 1),
        lambda text: text.replace("<time>2026-01-10T08:05:00Z</time>", ""),
        lambda text: "not a route",
    ],
)
def test_bad_route_is_skipped_and_reported(with_routes, damage):
    batch = read_path(with_routes(damage(gpx(steady((900, 3))))))

    assert (len(batch.workouts), batch.routes, batch.skipped[routes.UNREADABLE]) == (1, [], 1)


def test_oversized_route_is_skipped_and_reported(with_routes, monkeypatch):
    monkeypatch.setattr(routes, "MAX_ROUTE_BYTES", 1000)

    assert read_path(with_routes(gpx(steady((900, 3))))).skipped[routes.UNREADABLE] == 1


def test_route_that_is_already_stored_is_not_read_again(with_routes):
    [first] = read_path(with_routes(gpx(steady((900, 3))))).routes
    stored = replace(first, km=99)
    next_week = with_routes(gpx(steady((900, 3)), exported="2026-02-07T12:00:00Z"))

    assert read(ExportFile(next_week, ZoneInfo("UTC"), known_routes=lambda: [stored])).routes == [
        stored
    ]


def test_workout_gets_its_climb_and_the_time_at_each_heart_rate(export):
    climb = element("MetadataEntry", key="HKElevationAscended", value="4200 cm")
    pulses = [pulse(140 if minute < 20 else 142, f"10 08:{minute:02}") for minute in range(30)]
    [run] = export(*pulses, workout("Running", "10 08:00", "10 08:30", inside=climb)).workouts

    assert run.elevation_m == 42
    assert (run.heart_rates.lowest_bpm, run.heart_rates.seconds) == (140, (1200, 0, 600))
    assert (run.mean_hr, run.max_hr) == (140.7, 142)


def test_background_readings_are_no_record_of_a_workouts_heart_rate(export):
    pulses = [pulse(70, f"10 08:{minute:02}") for minute in range(0, 30, 5)]
    [run] = export(*pulses, workout("Running", "10 08:00", "10 08:30")).workouts

    assert (run.heart_rates, run.mean_hr) == (None, None)


def test_real_route_in_an_unzipped_export_gives_its_independent_best_efforts(tmp_path):
    (tmp_path / "workout-routes").mkdir()
    (tmp_path / "workout-routes/a.gpx").symlink_to(
        sample("apple-health/route_2025-09-16_6.15pm.gpx")
    )
    (tmp_path / "export.xml").symlink_to(sample("apple-health/native-2025-workouts-weight.xml"))

    [route] = read_path(tmp_path / "export.xml").routes

    assert route.km == pytest.approx(9, abs=0.01)
    assert (route.best_s[0], route.best_s[2]) == pytest.approx((375, 1976), rel=0.002)

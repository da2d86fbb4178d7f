import pytest

from ingest.auto_export.activities import activity_named
from ingest.auto_export.reader import read
from tests.ingest.auto_export.exports import at, fixture, json_file
from tests.support.routes import places, steady

HOUR = {"name": "Yoga", "start": at("09:00:00"), "end": at("10:00:00")}


def figures(workout):
    amounts = (workout.energy_kcal, workout.distance_km, workout.mean_hr, workout.max_hr)
    return workout.activity, workout.duration_s, *(each and round(each, 2) for each in amounts)


def test_both_layouts_are_read_and_zero_means_not_applicable():
    assert [figures(each) for each in fixture("daily.json").workouts] == [
        ("running", 2280.5, 400, 6.44, 150, 175),
        ("traditional_strength_training", 3600, 250, None, 105, 150),
    ]


def test_the_csv_is_read_on_the_home_clock_without_its_repeats():
    workouts = fixture("workouts.csv").workouts

    assert workouts[0].start.isoformat() == "2026-03-13T19:46:00+00:00"
    assert [figures(each) for each in workouts] == [
        ("walking", 620, 42.5, 0.85, 98, 110),
        ("traditional_strength_training", 3480, 250, None, 105, 150),
    ]


def test_energy_given_only_in_parts_is_added_up(tmp_path):
    parts = [{"qty": 60, "units": "kcal"}] * 2
    batch = read(json_file(tmp_path, workouts=[HOUR | {"activeEnergy": parts}]))

    assert batch.workouts[0].energy_kcal == 120


def test_a_workout_that_ends_before_it_starts_is_skipped(tmp_path):
    batch = read(json_file(tmp_path, workouts=[HOUR, HOUR | {"end": at("08:00:00")}]))

    assert len(batch.workouts) == 1
    assert batch.skipped == {"workouts without a possible start and end": 1}


@pytest.mark.parametrize(
    ("name", "activity"),
    [
        ("Indoor Cycling", "cycling"),
        ("Pool Swim", "swimming"),
        ("Funktionelles Krafttraining", "functional_strength_training"),
        ("Entrenamiento de fuerza", "traditional_strength_training"),
        ("Core Training", "core_training"),
        ("", "other"),
        ("Outdoor Ausführen", "running"),
        ("Innenräume Radfahren", "cycling"),
        ("Extérieur Course", "running"),
        ("Marche en intérieur", "walking"),
        ("Correr al aire libre", "running"),
        ("Caminhada", "walking"),
        ("屋外 ラン", "running"),
        ("屋外ウォーキング", "walking"),
        ("Wheelchair Run Pace", "wheelchair_run_pace"),
        ("Ulko Juoksu", "ulko_juoksu"),
    ],
)
def test_a_display_name_becomes_healthkits_activity(name, activity):
    assert activity_named(name) == activity


def test_a_figure_in_an_unknown_unit_is_reported(tmp_path):
    run = {"start": at("09:00:00"), "end": at("10:00:00"), "distance": {"qty": 9, "units": "li"}}
    batch = read(json_file(tmp_path, workouts=[run]))

    assert batch.workouts[0].distance_km is None
    assert batch.skipped == {"unreadable figures in workouts": 1}


@pytest.mark.parametrize(
    ("north", "east", "climb"),
    [
        ("latitude", "longitude", {"elevationUp": {"qty": 100, "units": "ft"}}),
        ("lat", "lon", {"elevation": {"ascent": 30.48, "descent": 9, "units": "m"}}),
    ],
)
def test_both_layouts_give_the_route_the_climb_and_the_heart_rates(tmp_path, north, east, climb):
    def stamp(moment):
        return f"{moment:%Y-%m-%d %H:%M:%S %z}"

    track = places(steady((600, 4)))
    run = {
        "name": "Running",
        "start": stamp(track[0][0]),
        "end": stamp(track[-1][0]),
        "route": [{"timestamp": stamp(at), north: lat, east: 2} for at, lat in track] + [{}],
        "heartRateData": [{"date": stamp(at), "qty": 150, "units": "bpm"} for at, _ in track[::60]],
        **climb,
    }

    batch = read(json_file(tmp_path, workouts=[run]))

    assert batch.routes[0].km_splits_s == (250, 250)
    assert batch.workouts[0].elevation_m == pytest.approx(30.48)
    assert batch.workouts[0].heart_rates.seconds == (600,)


@pytest.mark.parametrize(
    ("minutes", "stated", "expected"),
    [
        (["10:00", "10:01"], (110, 120), (None, None)),
        (["10:00", "10:01"], (150, 170), (150, 170)),
        (["09:59", "10:01"], (0, 0), (120, 120)),
    ],
)
def test_the_pulse_of_recovery_is_not_the_workouts(tmp_path, minutes, stated, expected):
    points = [
        {"date": at(f"{minute}:00"), "qty": bpm, "units": "bpm"}
        for minute, bpm in zip(minutes, (120, 100), strict=True)
    ]
    mean, highest = ({"qty": bpm, "units": "bpm"} for bpm in stated)
    run = HOUR | {"heartRateData": points, "avgHeartRate": mean, "maxHeartRate": highest}
    [workout] = read(json_file(tmp_path, workouts=[run])).workouts

    assert (workout.mean_hr, workout.max_hr) == expected


@pytest.mark.parametrize(("suffix", "offset_s"), [(" +0900", 9 * 3600), ("Z", None), ("", None)])
def test_a_workout_keeps_the_clock_that_its_phone_was_on(tmp_path, suffix, offset_s):
    times = {"start": f"2026-03-13 07:00:00{suffix}", "end": f"2026-03-13 08:00:00{suffix}"}
    [workout] = read(json_file(tmp_path, workouts=[HOUR | times])).workouts

    assert workout.utc_offset_s == offset_s

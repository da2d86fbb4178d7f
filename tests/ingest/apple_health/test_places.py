import pytest

from tests.ingest.apple_health.exports import element, workout


@pytest.mark.parametrize(("value", "indoors"), [("1", True), ("0", False), ("", None)])
def test_a_workout_says_whether_it_was_indoors(export, value, indoors):
    place = element("MetadataEntry", key="HKIndoorWorkout", value=value)
    [run] = export(workout("Running", "10 08:00", "10 08:30", inside=place)).workouts

    assert run.indoors is indoors

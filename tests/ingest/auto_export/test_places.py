import pytest

from ingest.auto_export.reader import read
from tests.ingest.auto_export.exports import at, json_file

HOUR = {"name": "Running", "start": at("09:00:00"), "end": at("10:00:00")}


@pytest.mark.parametrize(
    ("given", "indoors"),
    [
        ({"isIndoor": True}, True),
        ({"isIndoor": False}, False),
        ({"location": "Indoor"}, True),
        ({"name": "Outdoor Run"}, False),
        ({"isIndoor": "perhaps"}, None),
    ],
)
def test_a_workout_says_whether_it_was_indoors(tmp_path, given, indoors):
    assert read(json_file(tmp_path, workouts=[HOUR | given])).workouts[0].indoors is indoors

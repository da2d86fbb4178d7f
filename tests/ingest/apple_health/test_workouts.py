import pytest

from tests.ingest.apple_health.exports import PHONE, WATCH, app, in_zone, jan, workout

MARK = '<MetadataEntry key="liftosaur" value="1"/>'


def lifted(by, inside="", kcal=360):
    totals = {"totalEnergyBurned": kcal, "totalEnergyBurnedUnit": "kcal"}
    return workout("TraditionalStrengthTraining", "10 18:00", "10 19:00", by, inside, **totals)


@pytest.mark.parametrize(
    ("by", "inside", "recorder", "kcal"),
    [
        (WATCH, "", "watch", 360),
        (PHONE, "", "phone", 360),
        (app("Gym"), "", "app", 360),
        (app("Liftosaur"), "", "liftosaur", None),
        (app("Renamed"), MARK, "liftosaur", None),
        (app("LiftosaurWatch"), MARK, "watch", 360),
    ],
)
def test_only_liftosaurs_phone_app_loses_its_energy(export, by, inside, recorder, kcal):
    (found,) = export(lifted(by, inside)).workouts

    assert (found.recorder, found.energy_kcal, found.is_lifting) == (recorder, kcal, True)


def test_overlapping_workouts_are_all_kept_and_add_to_no_metric(export):
    batch = export(lifted(WATCH), lifted(app("Gym")))

    assert (len(batch.workouts), batch.observations) == (2, {})


def test_a_workout_abroad_is_on_the_day_of_that_place(export):
    assert export(lifted(WATCH, in_zone("Asia/Tokyo"))).workouts[0].day == jan(11)


def test_zero_energy_is_unknown_and_a_missing_duration_is_the_time_taken(export):
    (found,) = export(lifted(WATCH, kcal=0)).workouts

    assert (found.energy_kcal, found.duration_s) == (None, 3600)


def test_a_bad_figure_or_date_is_reported_and_the_rest_is_kept(export):
    batch = export(lifted(WATCH, kcal="inf"), workout("Running", "10 18:00", "09 18:00"))

    assert [each.energy_kcal for each in batch.workouts] == [None]
    assert batch.skipped == {
        "unreadable figures in workouts": 1,
        "workouts with an impossible date": 1,
    }

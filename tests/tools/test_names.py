import pytest

from tests.support.histories import stored_of
from tests.support.tools import demo_caller, tool
from tests.tools.lifting import done, session

LIFTS = ("Squat", "Front Squat", "Bench Press", "Bench Press, Dumbbell", "Overhead Press")
LIFTER = stored_of(
    sessions=[session(9 - index, done(5, 50), lift=name) for index, name in enumerate(LIFTS)]
)


def metric(said):
    return demo_caller()("get_metric_series", {"metric": said}).data


def lift(said):
    return tool(LIFTER, "get_lifting_sets", exercise=said)


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("Resting heart rate", "resting_hr"),
        ("RHR", "resting_hr"),
        ("VO2max", "vo2_max"),
        ("my daily steps", "steps"),
        ("deep sleep", "sleep_deep"),
        ("calories", "calories"),
        ("bodyweight", "weight"),
        ("trend weight", "weight"),
        ("runs", "running_distance"),
        ("bench e1RM", "Bench Press (T1) 1rm"),
        ("squat T2 RPE", "Squat (T2) rpe"),
    ],
)
def test_a_metric_is_found_as_people_say_it(said, name):
    assert metric(said)["metric"] == name


@pytest.mark.parametrize(
    ("said", "offer"),
    [
        ("calories burned", "Use one of: total_energy; active_energy; expenditure."),
        ("fibre", "The closest are: fiber."),
        ("stress", "list_metrics gives every name."),
        ("1RM", "Name the lift too"),
    ],
)
def test_a_doubtful_metric_is_never_assumed(said, offer):
    assert offer in metric(said)["error"]


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("squats", "Squat"),
        ("back squat", "Squat"),
        ("front squats", "Front Squat"),
        ("bench", "Bench Press"),
        ("db bench", "Bench Press, Dumbbell"),
        ("OHP", "Overhead Press"),
    ],
)
def test_a_lift_is_found_as_people_say_it(said, name):
    assert lift(said)["exercise"] == name


@pytest.mark.parametrize(
    ("said", "offer"),
    [
        ("press", "Use one of: Bench Press; Bench Press, Dumbbell; Overhead Press."),
        ("hack squat", "The closest are: Squat; Front Squat."),
        ("db rdl", 'called "dumbbell romanian deadlift". The closest are: Bench Press, Dumbbell'),
        ("squat T3", "never trained at T3. Use one of: Squat (T1)."),
    ],
)
def test_a_doubtful_lift_is_never_assumed(said, offer):
    assert offer in lift(said)["error"]


def test_a_lift_names_its_other_versions():
    for name in ("get_lifting_sets", "list_exercises"):
        assert tool(LIFTER, name, exercise="bench")["other_versions"] == ["Bench Press, Dumbbell"]


@pytest.mark.parametrize(
    ("name", "arguments", "correction"),
    [
        ("get_steps", {}, "Use one of: get_signals, get_today"),
        ("get_nutrition", {"day": 3}, "no argument day. get_nutrition takes days, start"),
        ("get_nutrition", "{days: 3}", "not valid JSON"),
        ("get_nutrition", [3], "must be one JSON object"),
        ("get_today", {"days": 3}, "get_today takes metric, goal"),
        ("get_metric_series", {}, "metric is required"),
        ("get_metric_series", {"metric": "steps", "where": "tired"}, "Write a metric, one of <"),
        ("get_metric_series", {"metric": "steps", "where": "sleep < 6 kg"}, "Give it in h"),
        ("get_metric_series", {"metric": "steps", "where": "sleep < 6,5"}, "is not an amount"),
        ("get_metric_series", {"metric": "steps", "lag": 1}, "Give where, or drop lag"),
        ("get_signals", {"signal": "mood"}, "Use one of: activity, calories"),
        ("get_training_sessions", {"activity": "chess"}, "Use one of: cardio, lifting, running"),
        ("get_weight_trend", {"goal_weight": "0"}, "is not a body weight"),
        ("compare_periods", {"metric": "steps", "against": "last_month"}, "do not overlap"),
    ],
)
def test_a_bad_call_says_how_to_correct_it(name, arguments, correction):
    result = demo_caller()(name, arguments)

    assert result.is_error
    assert correction in result.data["error"]


@pytest.mark.parametrize(
    ("said", "trained"),
    [
        ("squat", "Bulgarian Split Squat"),
        ("deadlifts", "Romanian Deadlift, Barbell"),
        ("bench", "Incline Bench Press"),
        ("curls", "Lying Leg Curl"),
    ],
)
def test_a_standard_lift_is_not_taken_for_another_that_holds_its_name(said, trained):
    stored = stored_of(sessions=[session(1, done(5, 50), lift=trained)])

    assert f"closest are: {trained}." in tool(stored, "get_lifting_sets", exercise=said)["error"]


@pytest.mark.parametrize(
    ("said", "trained"),
    [("bench", "Bench Press, Dumbbell"), ("bench", "Bench"), ("pulldowns", "Lat Pulldown")],
)
def test_a_short_name_finds_the_one_version_that_was_trained(said, trained):
    stored = stored_of(sessions=[session(1, done(5, 50), lift=trained)])

    assert tool(stored, "get_lifting_sets", exercise=said)["exercise"] == trained

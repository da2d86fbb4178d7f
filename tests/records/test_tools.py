from dataclasses import replace

import pytest

from healthqa.domain.health_records import Topic
from healthqa.domain.joining_records import with_records
from healthqa.domain.metrics import Metric, Reduction
from healthqa.domain.privacy import withholding
from healthqa.domain.series import Series
from healthqa.domain.sources import Source
from healthqa.domain.stored import DailyRows, Stored
from healthqa.domain.window import Window
from tests.records.people import lab, logged, other, periods, person, private_life, typed_pressure
from tests.support.histories import days_ago
from tests.support.tools import caller, leaves, rows, tool

PRESSURES = [
    *(typed_pressure(3, 7, 186, 121), typed_pressure(3, 20, 118, 79)),
    *(
        typed_pressure(2, 8, 134, 85),
        typed_pressure(2, 14, 150, 90),
        typed_pressure(2, 21, 124, 77),
    ),
    typed_pressure(0, 7, 200, 130),
]


def series(stored, metric, **arguments):
    return tool(stored, "get_metric_series", metric=metric, **arguments)


def values(result):
    return [each["value"] for each in result["readings"]]


@pytest.mark.parametrize(
    "where", ["systolic >= 180", "diastolic > 120", "blood pressure > 180/125"]
)
def test_a_condition_finds_a_reading_that_the_days_mean_hides(where):
    assert series(person(*PRESSURES), "systolic", where=where)["where"]["days_met"] == 1


def test_extremes_are_readings_and_today_is_in_none_of_it():
    summary = series(person(*PRESSURES), "systolic")["summary"]
    assert [summary[key] for key in ("mean", "max", "min", "morning_mean", "evening_mean")] == [
        144,
        186,
        118,
        160,
        121,
    ]
    assert summary["range"] == 186 - 118
    both = series(person(*PRESSURES), "blood pressure")
    assert both["highest_reading"] == {
        "day": str(days_ago(3)),
        "time": "07:00",
        "systolic": 186,
        "diastolic": 121,
    }
    assert both["morning_mean"] == {"systolic": 160, "diastolic": 103, "readings": 2}
    assert tool(person(*PRESSURES), "get_today")["records"][0]["systolic"] == 200


def test_where_only_a_days_mean_is_known_the_highest_says_so():
    stored = person(metrics={"systolic": [152, 140], "diastolic": [95, 90]})
    assert series(stored, "systolic")["summary"]["max_is"] == "a daily mean"
    pulse = series(person(metrics={"heart_rate": [70, 80]}), "heart rate")
    assert pulse["summary"]["max_is"] == "a daily mean"
    assert "highest_reading" not in series(stored, "blood pressure")


def test_a_result_in_words_is_listed_and_never_averaged():
    stored = person(
        logged("pregnancy_test_result", 90, "negative"),
        logged("pregnancy_test_result", 5, "positive"),
    )
    result = series(stored, "pregnancy test")
    assert values(result) == ["negative", "positive"]
    assert "mean" not in dict(leaves(result))
    assert "no mean" in tool(stored, "compare_periods", metric="pregnancy test")["error"]


def test_a_symptom_is_a_condition_and_its_absence_is_not_the_symptom():
    headaches = [
        logged("headache", ago, word)
        for ago, word in ((9, "severe"), (6, "mild"), (3, "not present"))
    ]
    stored = person(*headaches)
    met = [
        series(stored, "steps", where=where)["where"]["days_met"]
        for where in ("headache", "headache = severe", "no headache")
    ]
    assert met == [2, 1, 28]
    assert series(stored, "headaches")["summary"]["days"] == 2


def test_what_the_first_release_stored_as_one_is_never_a_result():
    ones = DailyRows.of(Series.of({days_ago(4): 1, days_ago(9): 2}), Source.APPLE_HEALTH)
    names = ("pregnancy_test_result", "high_heart_rate_event")
    old = Stored(
        metrics={name: Metric.uncatalogued(name, "count", Reduction.SUM) for name in names},
        daily_rows=lambda asked: dict.fromkeys(asked, ones),
        reported={Source.APPLE_HEALTH: [Window(days_ago(9), days_ago(1))]},
    )
    stored = with_records(old, list, [])
    result = series(stored, "pregnancy_test_result")
    assert (result["readings"], "export again" in result["notice"]) == ([], True)
    assert tool(stored, "list_metrics")["metrics"] == []
    assert (
        len(series(stored, "high_heart_rate_event")["readings"]) == 3
    )  # A count kept its meaning.


def test_cycles_have_lengths_and_a_current_day():
    result = series(person(*periods(95, 67, 37, 9)), "cycle_length")
    assert result["readings"][1] == {"day": str(days_ago(67)), "value": 30}
    assert (result["summary"]["median"], result["summary"]["regular"]) == (28, True)
    assert result["current"] == {
        "started": str(days_ago(9)),
        "day_today": 10,
        "phase_today": "follicular",
    }


@pytest.mark.parametrize(
    "luteal", ["luteal", "cycle_phase", "phase = luteal", "in the luteal phase"]
)
def test_phase_is_a_condition_and_a_split(luteal):
    pulses = ([55] * 14 + [58] * 14) * 3
    stored = person(*periods(112, 84, 56, 28), metrics={"resting_hr": pulses})
    split = tool(stored, "compare_periods", metric="resting_hr", split=luteal)
    assert (split["a"]["mean"], split["b"]["mean"]) == (58, 55)
    assert series(stored, "resting_hr", days=84, where=luteal)["where"]["days_met"] == 42


def test_a_lab_result_has_its_unit_and_range_and_units_are_never_mixed():
    stored = person(
        lab("LDL", 300, 3.9, "mmol/L"),
        lab("LDL", 200, 131, high=100),
        lab("LDL", 100, 96, high=100),
    )
    result = series(stored, "LDL cholesterol")
    assert result["readings"][1] == {
        "day": str(days_ago(200)),
        "value": 131,
        "unit": "mg/dL",
        "high": 100,
        "flag": "above range",
        "outside_range_by": 31,
    }
    assert values(result) == [3.9, 131, 96]
    assert (
        result["summary"]["latest_minus_previous"],
        "latest_minus_first" in result["summary"],
    ) == (-35, False)


@pytest.mark.parametrize(
    "said",
    [
        "LDL cholesterol",
        "ldl",
        "total cholesterol",
        "blood cholesterol",
        "cholesterol level",
        "non-HDL cholesterol",
        "serum sodium",
    ],
)
def test_what_was_eaten_is_never_offered_for_a_blood_test(said):
    result = series(person(metrics={"cholesterol": [300] * 9, "sodium": [2300] * 9}), said)
    assert (result["metric"][:4], result["readings"]) == ("lab_", [])


@pytest.mark.parametrize("said", ["cholesterol", "my cholesterol"])
@pytest.mark.parametrize("labs", [[], ["LDL"], ["Cholesterol"]])
@pytest.mark.parametrize("withheld", [(), (Topic.LAB,)])
def test_cholesterol_alone_never_means_what_was_eaten(said, labs, withheld):
    stored = person(*(lab(name, 9, 190) for name in labs), metrics={"cholesterol": [300] * 9})
    stored = withholding(stored, withheld)
    assert "dietary_cholesterol; lab_total_cholesterol" in series(stored, said)["error"]
    names = [each["name"] for each in tool(stored, "list_metrics")["metrics"]]
    assert [name for name in names if "cholesterol" in name] == ["dietary_cholesterol"]
    assert series(stored, "dietary_cholesterol")["summary"]["mean"] == 300


def test_afib_gives_rhythm_notices_and_ecgs():
    stored = person(
        logged("irregular_heart_rhythm_event", 50), other("ecg", Topic.ECG, 49, word="sinus rhythm")
    )
    assert values(series(stored, "afib")) == ["recorded", "sinus rhythm"]


def test_doses_are_counted_by_what_became_of_them():
    dose = other("dose_ramipril", Topic.MEDICATION, 1, word="skipped", title="Ramipril")
    stored = person(dose, *(replace(dose, day=days_ago(ago), word="taken") for ago in (2, 3)))
    assert series(stored, "ramipril")["summary"]["times"] == {"taken": 2, "skipped": 1}
    assert rows(series(stored, "medications")["recorded"])[0]["times"] == 2


def test_both_of_apples_routes_count_once_and_a_typed_copy_too():
    reading = replace(typed_pressure(2, 7, 130, 80), source=Source.APPLE_HEALTH)
    stored = person(
        reading, replace(reading, source=Source.AUTO_EXPORT), typed_pressure(2, 9, 130, 80)
    )
    assert len(series(stored, "blood pressure")["readings"]) == 1


def test_every_number_is_a_typed_figure_and_results_stay_small():
    many = [
        lab(f"Test {n}", ago, n + ago, low=1, high=9) for n in range(150) for ago in range(1, 41)
    ]
    call = caller(person(*private_life(), *PRESSURES, *many))
    names = (
        "blood pressure",
        "ldl",
        "labs",
        "afib",
        "mood",
        "sertraline",
        "cramps",
        "test 7",
    )
    results = [
        call("list_metrics"),
        call("get_today"),
        call("get_metric_series", {"metric": "cycle"}),
    ] + [
        call("get_metric_series", {"metric": name, **more})
        for name in names
        for more in ({}, {"where": "steps > 5"})
    ]
    for result in results:
        numbers = [each for _, each in leaves(result.data) if type(each) in (int, float)]
        assert (result.is_error, len(numbers)) == (False, len(result.figures)), result.text
        assert len(result.text) < 6000


@pytest.mark.parametrize(
    ("said", "metric"),
    [
        ("cholesterol intake", "cholesterol"),
        ("glucose level", "blood_glucose"),
        ("heart rate", "heart_rate"),
    ],
)
def test_a_record_never_takes_a_daily_metrics_name(said, metric):
    stored = person(*private_life(), logged("high_heart_rate_event", 4))
    assert series(stored, said)["metric"] == metric


def test_a_lab_result_is_never_converted_with_the_factor_for_glucose():
    stored = person(lab("LDL", 9, 131), lab("LDL", 40, 96))
    assert (
        "never converted" in tool(stored, "compare_periods", metric="ldl", unit="mmol/L")["error"]
    )
    assert "never converted" in series(stored, "steps", where="ldl > 3 mmol/L")["error"]
    assert series(stored, "steps", where="ldl > 100 mg/dl")["where"]["days_met"] == 1


def test_grouping_counts_a_symptoms_days_and_gives_both_means_of_pressure():
    lasting = logged("headache", 17, "mild", until=days_ago(15))  # 27 February to 1 March.
    stored = person(lasting, logged("headache", 3, "severe"), *PRESSURES)
    by_month = series(stored, "headache", group_by="month")["days_by_group"]
    assert [each["days"] for each in rows(by_month)] == [2, 2]
    by_month = series(stored, "blood pressure", group_by="month")
    assert [
        rows(by_month[f"{half}_by_group"])[0]["mean"] for half in ("systolic", "diastolic")
    ] == [144, 92]


@pytest.mark.parametrize(("days", "weekly", "over"), [(365, 3, 14), (7, 5, 7)])
def test_readings_a_week_leave_out_the_days_before_the_first_ever(days, weekly, over):
    stored = person(*PRESSURES, typed_pressure(14, 7, 100, 60))
    found = series(stored, "blood pressure", days=days)

    assert (found["readings_per_week"], found["per_week_over_days"]) == (weekly, over)


def test_pressure_is_counted_and_mornings_are_set_against_their_own_evenings():
    found = series(person(*PRESSURES, typed_pressure(5, 7, 100, 60)), "blood pressure", days=14)

    assert found["reading_count"] == 6
    assert "readings_per_week" not in found  # The first ever was five days ago.
    assert found["morning_minus_evening"]["systolic"]["value"] == (68 + 10) / 2


def test_a_lab_says_how_old_it_is_and_how_far_outside_its_range():
    stored = person(lab("LDL", 40, 131, high=100), lab("HDL", 40, 60, low=40))
    ldl = series(stored, "ldl")

    assert (ldl["summary"]["latest_days_ago"], ldl["readings"][0]["outside_range_by"]) == (40, 31)
    assert [row["by"] for row in rows(series(stored, "labs")["outside_range"])] == [31]


@pytest.mark.parametrize(("began", "latest"), [(8, 2), (3, 4)])
def test_the_current_period_has_a_length_once_it_is_over(began, latest):
    days = [*range(36, 32, -1), began, began - 1]
    stored = person(*(logged("menstrual_flow", ago, "medium") for ago in days))

    assert series(stored, "period length")["summary"]["latest"] == latest

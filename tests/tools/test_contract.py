"""What every tool promises, whatever the data and the arguments."""

import json
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from healthqa.ask.prompt import SYSTEM
from healthqa.demo import in_memory
from healthqa.demo.script import draw_script
from healthqa.demo.simulation import live
from healthqa.demo.traits import Traits
from healthqa.domain.catalog import CATALOG
from healthqa.domain.metrics import Group
from healthqa.domain.sources import Source
from healthqa.domain.training import Outcome, Set
from healthqa.tools.registry import TOOLS, definitions
from signals.measures.derived import DERIVED
from tests.support.crowded import METRICS, crowded
from tests.support.histories import TODAY, days_ago, stored_of
from tests.support.tools import REQUIRED, WINDOWED, caller, demo_caller, routes
from tests.tools.lifting import done, session, workout

MOST_CHARACTERS = 6000
NAMES = [
    *("get_signals", "get_today", "list_metrics", "get_metric_series", "compare_periods"),
    *("test_relationship", "get_nutrition", "get_weight_trend", "get_energy_balance"),
    *("get_training_sessions", "list_exercises", "get_lifting_sets", "get_recovery"),
]
MEASURED = [name for name, metric in CATALOG.items() if metric.group is not Group.FLAG]


def simulated(days, **traits):
    return in_memory.stored_of(live(draw_script(1, TODAY, days, traits=Traits(**traits))))


def only(source):
    return simulated(120, sources=frozenset({source}), has_watch=source is Source.APPLE_HEALTH)


def all_zero():
    zeros = {name: [CATALOG[name].possible[0]] * 60 for name in MEASURED}
    sets = (Set(Outcome.FAILED, 0, 0), Set(Outcome.SKIPPED), done(0, None), done(3, -20))
    lifted = [session(ago, each) for ago, each in zip((9, 7, 5, 3), sets, strict=True)]
    return stored_of(zeros, sessions=lifted, workouts=[workout(2, minutes=0, distance_km=0)])


SPARSE = {
    "no data": stored_of,
    "today only": lambda: simulated(1),
    "three days": lambda: simulated(4),
    "Apple Health only": lambda: only(Source.APPLE_HEALTH),
    "Liftosaur only": lambda: only(Source.LIFTOSAUR),
    "MacroFactor only": lambda: only(Source.MACROFACTOR),
    "a year behind": lambda: in_memory.stored_of(
        live(draw_script(1, days_ago(365), 120, traits=Traits()))
    ),
    "the least possible values": all_zero,
}


@cache
def calling(data):
    return caller((SPARSE | {"crowded": crowded})[data]())


def test_there_are_exactly_thirteen_tools():
    assert [each.name for each in definitions()] == NAMES


def test_the_prompt_and_definitions_stay_under_24000_characters():
    assert len(SYSTEM) + len(json.dumps([each._asdict() for each in definitions()])) < 24_000


@pytest.mark.parametrize("name", WINDOWED)
def test_a_windowed_result_accounts_for_its_days(name):
    found = demo_caller()(name, REQUIRED.get(name, {}) | {"days": 200}).data["window"]

    assert (found["start"], found["end"]) == (str(days_ago(200)), str(days_ago(1)))
    assert 0 < found["days_with_data"] <= found["days"] == 200
    assert all(each["reason"] and each["days"] for each in found["left_out"])


@pytest.mark.parametrize("data", ["no data", "crowded"])
def test_results_have_the_keys_that_scripts_rely_on(data):
    found = {name: calling(data)(name, REQUIRED.get(name)).data for name in NAMES}

    assert len(found["get_signals"]["signals"]) == 14
    assert all({"id", "status"} <= each.keys() for each in found["get_signals"]["signals"])
    assert found["get_today"]["partial"] is True
    listed = {"name", "unit", "catalogued", "days", "days365", "first", "last"}
    assert all(each.keys() == listed for each in found["list_metrics"]["metrics"])
    series = found["get_metric_series"]
    assert {"mean", "median", "sd", "min", "max", "total"} <= series["summary"].keys()
    assert series["unit"] == "count"
    assert all(len(point) == 2 for point in series["points"])
    assert found["test_relationship"]["status"] in ("related", "no_evidence", "unknown")
    scale, wearable = (found["get_energy_balance"][key] for key in ("scale", "wearable"))
    assert scale is None or scale.keys() == {"kcal_per_day", "low", "high"}
    assert wearable is None or "kcal_per_day" in wearable
    assert {"sessions", "lifting_sessions"} <= found["get_training_sessions"]["totals"].keys()
    assert {"done", "failed", "skipped"} <= found["get_lifting_sets"]["totals"].keys()


def test_list_metrics_is_never_cut_short():
    flags = crowded().metrics.keys() & CATALOG.keys() - set(MEASURED)

    assert len(calling("crowded")("list_metrics").data["metrics"]) == METRICS - len(flags)


@pytest.mark.parametrize("data", SPARSE)
def test_every_tool_answers_from_little_data(data):
    has_lifting = "Squat" in calling(data)("list_exercises").text
    calls = [route for route in routes() if has_lifting or "exercise" not in route[1]]

    assert [route for route in calls if calling(data)(*route).is_error] == []


def test_with_no_data_each_result_says_how_to_get_some():
    for name in set(NAMES) - {"get_today"}:
        assert "Import an export" in calling("no data")(name, REQUIRED.get(name)).data["notice"]


@pytest.mark.parametrize("days", [1, 21, 31, 45, 92, 93, 147, 217, 378, 730, 1620, 3650, 36_600])
def test_results_stay_small_on_ten_crowded_years(days):
    calls = routes(("weight", "active_energy", "extra_0", "bedtime"), [{"days": days}])
    where = "weight > 1 and active energy > 1 and extra 0 > 1 and resting hr > 1"
    calls.append(("get_metric_series", {"metric": "weight", "days": days, "where": where}))
    sizes = [
        (len(calling("crowded")(*each).text), each) for each in calls if each[0] != "list_metrics"
    ]

    assert [each for each in sizes if each[0] >= MOST_CHARACTERS] == []


junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=250),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=3,
)
metrics = st.sampled_from(
    [*DERIVED, "weight", "bmi", "calories", "protein", "sleep", "bedtime", "hrv", "heart_rate"]
) | st.sampled_from([*MEASURED, "squat 1rm", "squat t2 rpe", "extra 3", "active_energy"])
period_words = st.sampled_from(
    [
        *("since", "last", "this", "previous", "past", "0", "1", "3", "99999999999", "²", "all"),
        *("days", "weeks", "months", "years", "week", "month", "quarter", "year", "cut", "phase"),
        *("may", "saturday", "weekend", "0000", "0001", "1900", "2026", "9999", "02", "30", "q2"),
        *("before", "after", "during", "to", "ago", "trip"),
    ]
)
periods = st.sampled_from(
    ["all", "this_cut", "previous_phase", "yesterday", "last_week", "2019", "since_may"]
) | st.lists(period_words, min_size=1, max_size=4).map("_".join)
dates = (st.dates() | st.integers(-3, 4000).map(days_ago)).map(str)
amounts = st.sampled_from(["0", "-1 lb", "80", "180 lbs", "23:30", "1e9", "999999999999", "6 h"])
limits = st.sampled_from(["target", "average", "max", "sleep"])
kinds = st.sampled_from(["ran", "rest", "ill", "weekend", "alcohol", "ate chicken", "cut", "()"])
conditions = (
    st.tuples(metrics, st.sampled_from(["<", ">=", "=", "!="]), amounts | limits).map(" ".join)
    | kinds
)
PLAUSIBLE = {
    **dict.fromkeys(("metric", "outcome"), metrics),
    "period": periods,
    "against": periods | kinds | st.just("previous"),
    **dict.fromkeys(("start", "end", "against_start", "against_end"), dates),
    **dict.fromkeys(("goal_weight", "weekly_change"), amounts),
    "days": st.integers(1, 400) | st.integers(1, 36_600),
    "lag": st.integers(-30, 30),
    "foods_on": conditions,
    "field": st.sampled_from(["pace", "start", "zone minutes", "calories per minute", "name"]),
    **dict.fromkeys(("first", "last"), st.integers(1, 1000)),
    "sort": st.sampled_from(["distance", "fastest", "duration asc", "-pace", "longest", "name"]),
    "where": st.tuples(
        st.sampled_from([" and ", " or ", " and not "]),
        st.lists(conditions, min_size=1, max_size=2),
    ).map(lambda each: each[0].join(each[1])),
    "unit": st.sampled_from(["kg", "pounds", "min", "miles", "°F", "kJ"]),
    "goal": amounts | st.just("average 10000"),
    "top": st.integers(1, 10),
    "show": st.sampled_from(["foods", "nutrients"]),
    "by": dates | periods | st.sampled_from(["8 weeks", "3 months", "99999999999 days", "0 days"]),
    "rank_by": metrics | st.just("times"),
    "food": st.sampled_from(["chicken", "?", "food 1", "lunch", "after 9pm"]),
    "group_by": st.sampled_from(["day", "week", "month", "year", "weekday"]),
    "split": st.sampled_from(["weekends", "training_days", "lifting_days"]) | conditions,
    "signal": st.sampled_from(["stalling", "freshness", "weight", "overreaching", "missed_sets"]),
    "activity": st.sampled_from(["runs", "lifting", "cardio", "swim", "treadmill", "run or gym"]),
    "exercise": st.sampled_from(["squat", "bench t2", "ohp t3", "variation 7", "variation", "t1"]),
}


@st.composite
def any_call(draw, values):
    name = draw(st.sampled_from([name for name in NAMES if TOOLS[name].arguments.model_fields]))
    extra = draw(st.sets(st.sampled_from(list(TOOLS[name].arguments.model_fields)), max_size=3))
    return name, {key: draw(values(key)) for key in sorted({*REQUIRED.get(name, ()), *extra})}


def assert_sound(result):
    assert len(result.text) < MOST_CHARACTERS
    assert result.text.isprintable()
    assert result.is_error == (result.data.keys() == {"error"})


@settings(max_examples=600)
@given(st.just("crowded") | st.sampled_from(list(SPARSE)), any_call(PLAUSIBLE.get))
def test_any_plausible_call_gives_a_small_result_or_an_error(data, call):
    assert_sound(calling(data)(*call))


@settings(max_examples=200)
@given(
    any_call(lambda key: PLAUSIBLE[key] | junk)
    | st.tuples(st.sampled_from(NAMES[3:]) | st.text(), junk)
)
def test_nonsense_gives_a_result_or_an_error_and_never_a_traceback(call):
    assert_sound(demo_caller()(*call))

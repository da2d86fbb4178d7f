from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st

from healthqa.domain.catalog import CATALOG
from healthqa.domain.plan import Goal, Origin, Phase, daily_targets, in_force_order
from ingest.macrofactor.plan import listed_targets
from ingest.macrofactor.reader import read
from tests.ingest.macrofactor.exports import fixture
from tests.support.export_files import text_file

MONDAY = date(2026, 3, 2)


def calorie_targets(targets):
    own = sorted((each for each in targets if each.metric == "calories"), key=in_force_order)
    return daily_targets(own, MONDAY + timedelta(60))


def listed(amounts):
    by_day = {MONDAY + timedelta(n): kcal for n, kcal in enumerate(amounts) if kcal}
    return by_day, calorie_targets(listed_targets(CATALOG["calories"], by_day))


def test_a_days_target_is_its_weekdays_in_the_latest_update():
    targets = calorie_targets(fixture("granular.xlsx").targets)

    assert [targets.on(date(2026, 3, day)) for day in (1, 6, 7, 9, 14)] == [
        *(None, 2100, 2450, 2050, 2400)
    ]


def test_an_unlogged_day_keeps_the_target_before_it():
    targets = calorie_targets(fixture("quick-pounds.xlsx").targets)

    assert [targets.on(date(2026, 3, day)) for day in (17, 19, 25)] == [2050, 2000, 2000]


def test_a_high_day_at_the_end_of_an_export_does_not_become_every_days_target():
    _, targets = listed(([2000] * 6 + [2600]) * 3)

    assert [targets.on(MONDAY + timedelta(n)) for n in (21, 27)] == [2000, 2600]


@given(st.lists(st.sampled_from([None, 1800, 2000, 2600]), max_size=40))
def test_every_listed_day_gets_exactly_its_own_target(amounts):
    by_day, targets = listed(amounts)

    assert {day: targets.on(day) for day in by_day} == by_day


def test_goals_set_the_phase():
    assert fixture("granular.xlsx").goals == [
        Goal(date(2026, 1, 5), Phase.MAINTAIN, Origin.MACROFACTOR, date(2026, 3, 1), 83),
        Goal(date(2026, 3, 2), Phase.CUT, Origin.MACROFACTOR, None, 78, 0.5),
    ]


def test_a_goal_dropped_on_the_day_it_was_set_gives_way_to_the_one_that_lasted(tmp_path):
    text = (
        "Goal,Status,Start Date,End Date,Goal Weight (lbs),Goal Rate per Week (%)\n"
        "Weight Gain,In Progress,3/14/2026,,200,0.25%\n"
        "Weight Loss,Completed,3/14/2026,3/14/2026,170,1\n"
    )
    (goal,) = read(text_file(tmp_path, text)).goals

    assert (goal.phase, round(goal.weight_kg, 1), goal.weekly_rate_pct) == (Phase.GAIN, 90.7, 0.25)

import pytest

from healthqa.domain.sources import Source
from healthqa.domain.stored import DailyRows
from tests.signals.cast import verdict
from tests.support.histories import until_yesterday


def stopped(value, days):
    return [value] * 60 + [None] * days


@pytest.mark.parametrize(("behind", "status"), [(7, "ok"), (8, "watch"), (15, "act")])
def test_a_source_is_stale_after_a_week(behind, status):
    assert verdict("freshness", {"calories": stopped(2400, behind)}).status == status


def test_it_says_which_app_to_export_and_how():
    found = verdict("freshness", {"calories": stopped(2400, 10), "steps": [9000] * 70})
    assert found.headline == "MacroFactor is 10 days behind."
    assert "Data Export" in found.next_step


def test_a_source_given_up_long_ago_is_not_stale():
    found = verdict("freshness", {"calories": stopped(2400, 200), "steps": [9000] * 70})
    assert found.status == "ok"


def test_pushes_keep_apple_health_fresh():
    pushed = DailyRows.of(until_yesterday([9000] * 30), Source.AUTO_EXPORT)
    assert verdict("freshness", {"sleep": stopped(7, 30), "steps": pushed}).status == "ok"


@pytest.mark.parametrize(("silent", "status"), [(3, "ok"), (4, "watch"), (8, "act")])
def test_a_watch_metric_that_stops_while_others_arrive_is_a_broken_permission(silent, status):
    found = verdict("freshness", {"hrv": stopped(50, silent), "resting_hr": [60] * 70})
    assert found.status == status
    assert found.subjects == (() if status == "ok" else ("hrv",))


@pytest.mark.parametrize(("metric", "allowed"), [("sleep", 14), ("vo2_max", 30)])
def test_a_rare_metric_is_held_to_its_own_rhythm(metric, allowed):
    def silent(days):
        weekly = ([None] * 6 + [8]) * 12
        return verdict("freshness", {"resting_hr": [60] * 120, metric: weekly + [None] * days})

    assert (silent(allowed - 1).status, silent(allowed).status) == ("ok", "watch")


def test_a_few_nights_on_the_charger_are_not_a_fault():
    assert verdict("freshness", {"sleep": stopped(7, 6), "resting_hr": [60] * 70}).status == "ok"


def test_an_unworn_watch_and_missed_weigh_ins_are_not_faults():
    unworn = {"hrv": stopped(50, 10), "resting_hr": stopped(60, 10), "steps": [9000] * 70}
    unweighed = {"weight": stopped(80, 20), "calories": [2400] * 80}
    assert verdict("freshness", unworn | unweighed).status == "ok"

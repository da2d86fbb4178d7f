from healthqa.coach.findings import export_notice, findings, lift_verdict
from healthqa.coach.strips import changes, strips
from healthqa.domain.training import Tier
from signals.registry import SIGNALS
from tests.signals.cast import figures, session, sessions, sets, target
from tests.support.histories import TODAY, days_ago, history_of

SLUMP = {"protein": [150] * 30 + [90] * 7, "steps": [9000] * 60}


def history(metrics=SLUMP):
    return history_of(metrics, targets=target("protein", 150))


def test_the_worst_comes_first_and_unused_signals_last():
    found = findings(history())
    assert [each.id for each in found[:3]] == ["protein", "freshness", "activity"]
    assert all(each.unused for each in found[3:])
    assert len(found) == len(SIGNALS) == 14


def test_a_stale_signal_keeps_its_last_verdict_with_the_date():
    stale = history({"protein": [90] * 30 + [None] * 10, "calories": [2400] * 30 + [None] * 10})
    protein = next(each for each in findings(stale) if each.id == "protein")
    assert (protein.status, protein.stale) == ("unknown", True)
    assert (protein.last_known.day, protein.last_known.verdict.status) == (days_ago(10), "act")


def test_one_notice_names_every_export_that_is_behind():
    behind = {"calories": [2400] * 30 + [None] * 20, "steps": [9000] * 30 + [None] * 10}
    assert export_notice(history(behind)).headline == (
        "20 days not exported yet from MacroFactor; 10 days not exported yet from Apple Health."
    )
    assert export_notice(history()) is None


def test_each_lift_has_a_verdict_of_its_own_at_each_tier():
    stalled = history_of(sessions=sessions(*[sets(100, 3)] * 3))
    assert lift_verdict(stalled, "squat", Tier.T1).status == "act"
    assert lift_verdict(stalled, "squat", Tier.T2).status == "unknown"


def test_a_strip_shows_what_each_morning_was_told():
    strip = dict(strips(history())["protein"])
    assert [strip[day] for day in (days_ago(60), days_ago(7), TODAY)] == ["unknown", "ok", "act"]


def test_changes_are_against_a_week_ago():
    assert [(c.signal.id, c.before, c.now) for c in changes(history())] == [
        ("protein", "ok", "act")
    ]


def test_a_tiers_verdict_gives_that_tiers_estimated_1rm():
    both = [session(4, sets(100, 1, of=1)), session(1, sets(100, 5), tier=Tier.T2)]
    found = [lift_verdict(history_of(sessions=both), "squat", tier) for tier in (Tier.T1, Tier.T2)]
    assert [round(figures(each)["Recent estimated 1RM"]) for each in found] == [100, 116]

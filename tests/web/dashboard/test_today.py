from dataclasses import replace

from healthqa.domain.plan import Origin, Target
from healthqa.domain.series import Series
from healthqa.domain.sources import Source
from healthqa.domain.window import Window
from tests.support.histories import TODAY, days_ago, until_yesterday
from tests.web.dashboard.people import demo, done, having, session, simulated

CALORIE_TARGET = [Target(days_ago(30), "calories", 2000, Origin.SETTINGS)]


def and_today(earlier, today):
    return Series.of({**dict(until_yesterday(earlier).items()), TODAY: today})


def test_with_nothing_imported_it_leads_to_the_first_run(signed_in):
    assert signed_in.get("/").url == "/welcome/"


def test_the_worst_verdict_comes_first_with_its_next_step(visit, show):
    show(demo())

    worst, milder = visit("/").all("alarm")

    assert worst.text.startswith("Lift progress Act")
    assert "Follow your program" in worst.text
    assert milder.text.startswith("Protein Watch")


def test_too_little_data_is_not_good_news(visit, show):
    show(simulated(days=4))

    assert "Too little recent data to tell" in visit("/").text


def test_today_is_marked_partial_and_stays_out_of_the_weeks_average(visit, show):
    show(having({"calories": and_today([2000] * 7, 2300)}, targets=CALORIE_TARGET))

    page = visit("/")

    assert "So far today Partial day" in page.text
    assert page.one("meter").text == "Calories 2,300 / 2,000 kcal 300 over"
    assert page.one("tile").text == "Calories 2,000 kcal 7-day average"


def test_before_any_food_arrives_the_target_stands_beside_no_figure(visit, show):
    show(having({"calories": [2000] * 7}, targets=CALORIE_TARGET))

    assert visit("/").one("meter").text == "Calories — / 2,000 kcal Nothing yet"


def test_a_gap_is_not_a_zero_in_a_tile(visit, show):
    show(having({"steps": [9000, None, None, 7000]}))

    assert visit("/").one("tile").text == "Steps 8,000 Average, 2 of 7 days"


def test_an_old_export_shows_its_last_week_with_the_date(visit, show):
    show(having({"steps": [6000] * 7 + [None] * 30}))

    assert visit("/").one("old").text == "Steps 6,000 7-day average to 13 Feb 2026"


def test_days_after_the_last_export_are_not_rest_days(visit, show):
    stored = having(sessions=[session(20, done(5, 100))])
    show(replace(stored, reported={Source.LIFTOSAUR: [Window(days_ago(40), days_ago(20))]}))

    assert visit("/").one("tile").text == "Training 1 session In 7 days to 24 Feb 2026"


def test_old_exports_get_one_notice_and_their_age(visit, show):
    show(simulated(ends=20))

    page = visit("/")

    assert page.one("notice").text.startswith("Export again from Apple Health")
    assert page.text.count("Export All Health Data") == 1
    assert page.fact("MacroFactor") == "20 days ago"


def test_a_weigh_in_appears_only_beside_its_trend(visit, show):
    show(having({"weight": and_today([80, 80.6, 79.4] * 10, 80.3)}))
    assert visit("/").one("tile", "Weigh-in").text.startswith("Weigh-in 80.3 kg Trend 80.0 kg.")

    show(having({"weight": Series.of({TODAY: 80.3})}))
    assert "80.3" not in visit("/").text


def test_a_mistyped_weigh_in_is_called_one(visit, show):
    show(having({"weight": and_today([80] * 10, 180)}))

    assert "too far off to count" in visit("/").one("tile", "Weigh-in").text

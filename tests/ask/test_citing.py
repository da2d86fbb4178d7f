"""What the person reads for what the model wrote, on the demo person's real results.

Today is Monday 16 March 2026. Digits are blanked, so that only the added words are compared.
"""

import re
from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from healthqa.ask.calls import Call, dump_calls, load_calls
from healthqa.ask.citing.amounts import write_value
from healthqa.ask.citing.printing import Printer, SpanKind, settled
from healthqa.ask.citing.sources import Sources
from healthqa.tools.registry import ToolResult
from signals.measures.figures import SURPLUS_OR_DEFICIT, Subject
from tests.support.histories import TODAY
from tests.support.tools import demo_caller, routes

LOOK_UPS = [
    ("get_nutrition", {"period": "last_week"}),
    ("get_weight_trend", {}),
    ("get_energy_balance", {}),
    ("get_metric_series", {"metric": "steps"}),
    ("compare_periods", {"metric": "sleep", "period": "this_month"}),
    ("compare_periods", {"metric": "calories", "split": "weekends"}),
    ("get_today", {}),
    ("list_exercises", {}),
]
SHORT = {
    "protein": "r1.protein.mean",
    "carbs": "r1.carbs.mean",
    "total": "r1.protein.total",
    "target": "r1.protein.mean_target",
    "shortfall": "r1.protein.mean_minus_target",
    "met": "r1.protein.days_met",
    "missed": "r1.protein.days_too_low",
    "monday": "r1.by_day.2026-03-09.protein_g",
    "saturday": "r1.by_day.2026-03-14.protein_g",
    "rate": "r2.rate.per_week",
    "lost": "r2.trend_change.change",
    "trend": "r2.trend",
    "scale": "r3.scale.kcal_per_day",
    "watch": "r3.wearable.kcal_per_day",
    "fewest": "r4.summary.min",
    "most": "r4.summary.max",
    "march": "r5.a.mean",
    "february": "r5.b.mean",
    "weekend_extra": "r6.a_minus_b.value",
    "so_far": "r7.food.protein.so_far",
    "squat_set": "r8.exercises.Squat.T1.heaviest_set",
}


@cache
def calls():
    return [Call.of(*each, demo_caller()(*each), n) for n, each in enumerate(LOOK_UPS, 1)]


@cache
def sources():
    return Sources(calls())


def printed(written, question="How am I doing?"):
    written = re.sub(r"\{(\w+)\}", lambda name: f"{{{SHORT[name[1]]}}}", written)
    return Printer(sources(), [question], TODAY).print(written)


def added(written, question="How am I doing?"):
    answer = printed(written, question)
    assert not answer.of_kind(SpanKind.BAD_ADDRESS)
    return [str(span.added) for span in answer.spans if span.source and span.source.meaning]


def alone(figure, written):
    call = Call.of("tool", {}, ToolResult('{"it":0}', figures={"it": figure}), 1)
    text = Printer(Sources([call]), [""], TODAY).print(written.replace("{}", "{r1.it}")).text
    return text.replace("\xa0", " ")


@pytest.mark.parametrize(
    "written",
    [
        "You averaged {protein} of protein last week.",
        "Last week you averaged {protein} of protein and {carbs} of carbs.",
        "You didn't hit protein last week, averaging {protein} against a target of {target}.",
        "Protein averaged {shortfall} below your target.",
        "You hit your protein target on {met} days and missed it on {missed}.",
        "Protein was {monday} on Monday and {saturday} on Saturday.",
        "On Sat 14 March, protein was {saturday}, against {monday} on the 9th.",
        "| Day | Protein |\n|---|---|\n| Mon | {monday} |\n| Sat | {saturday} |",
        "| | Average | Target |\n|---|---|---|\n| Protein | {protein} | {target} |",
        "Protein:\n- Monday: {monday}\n- Saturday: {saturday}",
        "You are losing {rate} (likely {r2.rate.interval}).",
        "Your deficit is {scale} by the scale and {watch} by the watch.",
        "Your steps ranged from {fewest} to {most}.",
        "You averaged {march} of sleep this month, against {february} last month.",
        "You eat an average of {weekend_extra} more on weekends than on weekdays.",
        "You have had {so_far} of protein so far today.",
        "Your heaviest squat (T1) was {squat_set}.",
        "You fell short of your protein target, which averaged {target}.",
        "Over the last {r2.window.days} days you lost {rate}.",
        "On Monday protein was {monday}. A weigh-in can stray from the trend by {r2.noise_band}.",
    ],
)
def test_a_true_sentence_gains_no_words(written):
    assert set(added(written)) == {""}


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("You averaged {carbs} of protein last week.", "carbs"),
        ("You averaged {protein} of fiber last week.", "protein"),
        ("You averaged {protein} of something.", "protein"),
        ("You averaged {protein} of carbs, not protein.", "protein"),
        ("You averaged {target} of protein.", "protein target"),
        ("You beat your protein target with an average of {target}.", "protein target"),
        ("Your protein target averaged {protein}.", "not protein target"),
        ("Your deep sleep averaged {march} this month.", "not deep sleep"),
        ("Protein averaged {protein} below your target.", "protein itself"),
        ("You missed your protein target on {met} days.", "days that met the protein target"),
        ("You didn't hit your protein target on {met} days.", "days that met the protein target"),
        ("You are gaining {rate}.", "a loss"),
        ("You are not losing {rate}.", "a loss"),
        ("Far from losing, you put on {rate}.", "a loss"),
        ("Your weight changed by +{rate}.", "a loss"),
        ("Your weight rate is {rate}.", "a loss"),
        ("| | Left |\n|---|---|\n| Protein today | {so_far} |", "protein itself"),
        ("Your protein average of {shortfall} is below your target.", "lower than the target"),
        ("You lost {trend}.", "trend weight itself"),
        ("You are losing {lost} a week.", "total"),
        ("You have a surplus of {scale}.", "a deficit"),
        ("By the scale you eat {scale} more than you burn.", "a deficit"),
        ("Your deficit by the scale is {watch}.", "by the watch"),
        ("Your real deficit is {watch}.", "by the watch"),
        ("The watch puts your deficit at {scale}.", "by the scale"),
        ("You averaged {total} of protein last week.", "total"),
        ("You ate {protein} of protein in total.", "average"),
        ("You ate {protein} of protein a week.", "daily average"),
        ("You averaged {most} steps.", "highest"),
        ("Your best day was {fewest} steps.", "lowest"),
        ("Protein on Monday: {saturday}", "Sat 14 Mar"),
        ("You had {saturday} of protein.", "Sat 14 Mar"),
        ("You had {saturday} of protein last week.", "Sat 14 Mar"),
        ("Unlike Saturday, you had {saturday} of protein.", "Sat 14 Mar"),
        ("| Day | Protein |\n|---|---|\n| Mon | {saturday} |", "Sat 14 Mar"),
        ("| Day | Carbs |\n|---|---|\n| Sat | {saturday} |", "protein"),
        ("Protein:\n- Saturday: a lot\n- The next day: {saturday}", "Sat 14 Mar"),
        ("| Day | Protein the day after |\n|---|---|\n| Mon 9 Mar | {monday} |", "Mon 9 Mar"),
        ("| Day | Protein |\n|---|---|\n| Mon 9 Mar | {monday} on 10 Mar |", "Mon 9 Mar"),
        ("You averaged {protein} of protein last month.", "9 to 15 Mar"),
        ("You averaged {february} of sleep this month.", "1 to 28 Feb"),
        ("Yesterday you had {so_far} of protein.", "today so far"),
        ("You eat an average of {weekend_extra} less on weekends.", "higher than Monday to Friday"),
        ("On weekdays you eat {weekend_extra} a day more than on weekends.", "higher than Monday"),
        ("You fell short of your protein target, which averaged {protein}.", "not protein target"),
        ("That is a normal swing from your trend weight of {r2.noise_band}.", "usual swing"),
        ("Lower days helped: protein averaged {shortfall}.", "lower than the target"),
        ("Over the last {r4.window.days} days you lost {rate}.", "14 Feb to 15 Mar"),
        ("Your heaviest bench press (T1) was {squat_set}.", "Squat"),
    ],
)
def test_a_false_or_vague_sentence_gains_the_words_that_correct_it(written, words):
    assert words in added(written)[0]


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("Protein was {saturday} on Monday and {monday} on Saturday.", ["Sat 14 Mar", "Mon 9 Mar"]),
        (
            "Protein rose from {saturday} on Monday to {monday} on Saturday.",
            ["Sat 14 Mar", "Mon 9 Mar"],
        ),
        ("You averaged {carbs} of protein and {protein} of carbs.", ["carbs", "protein"]),
        ("Deficit: {watch} by the scale, {scale} by the watch.", ["by the watch", "by the scale"]),
        ("Your steps ranged from {most} to {fewest}.", ["highest", "lowest"]),
    ],
)
def test_two_figures_in_each_others_places_both_show_it(written, words):
    assert all(word in each for word, each in zip(words, added(written), strict=True))


@pytest.mark.parametrize(
    ("figure", "written", "read"),
    [
        (Subject("sleep", "h")(7.28), "You slept {} hours.", "You slept 7 h 17 min."),
        (Subject("protein", "g")(173.2), "Protein: {}g", "Protein: 173 g"),
        (Subject("time", "s")(1470), "It took {}.", "It took 24:30."),
        (Subject("weight", "lb")(185), "It is {} kg.", "It is 185 lb kg."),
        (Subject("sets", "sets a week")(12), "{} per week", "12 sets a week"),
        (Subject("days").counting("days")(1), "On {}.", "On 1 day."),
        (Subject("days").counting("days")(5), "On {} logged nights.", "On 5 logged nights."),
        (Subject("days").counting("days")(5), "On {} of the days.", "On 5 days of the days."),
        (
            Subject("balance", "kcal a day").change(SURPLUS_OR_DEFICIT)(-643.6),
            "| Balance |\n|---|\n| {} |",
            "| Balance |\n|---|\n| −644 kcal a day |",
        ),
    ],
)
def test_a_figure_prints_with_its_unit_once(figure, written, read):
    assert alone(figure, written) == read


def test_a_blood_pressure_reads_as_a_pair_and_shows_when_it_is_upside_down():
    figures = {
        name: Subject(f"{name} blood pressure", "mmHg").of("before noon").mean(value)
        for name, value in (("systolic", 120), ("diastolic", 80))
    }
    result = ToolResult('{"systolic":120,"diastolic":80}', figures=figures)
    printer = Printer(Sources([Call.of("tool", {}, result, 1)]), [""], TODAY)

    right = printer.print("Mornings averaged {r1.systolic}/{r1.diastolic}.")
    wrong = printer.print("Mornings averaged {r1.diastolic}/{r1.systolic}.")

    assert right.text == "Mornings averaged 120/80\xa0mmHg."
    assert [str(span.added).split()[0] for span in wrong.spans] == ["diastolic", "systolic"]


def test_the_ends_of_a_deficit_print_smallest_first_however_they_are_cited():
    both = printed("A deficit of {scale} ({r3.scale.low} to {r3.scale.high}).")

    low, high = map(int, re.findall(r"\d+", both.spans[1].text.replace(",", "")))
    assert low < high
    assert both.text == printed("A deficit of {scale} ({r3.scale.interval}).").text


@pytest.mark.parametrize(
    ("written", "marked"),
    [
        ("You slept seven hours.", ["seven hours"]),
        ("You walked 14.8K steps, or twenty-two miles.", ["14.8K steps", "twenty-two miles"]),
        ("You missed three, and ate twice as much.", ["three", "twice"]),
        ("Only one night was half an hour short.", ["one night", "half an hour"]),
        ("You slept 7 h 17 min, from 23:10.", ["7 h 17 min", "23:10"]),
        ("You will get there on 4 August.", ["4 August"]),
        ("Protein was {monday} on 10 March.", ["10 March"]),
        ("Over the last 9 days protein averaged {protein}.", ["last 9 days"]),
        ("It is {protein}0.", ["0"]),
        ("Protein was {monday} on 9 March.", []),
        ("The week from 9 March averaged {protein}, better than the first half of March.", []),
        ("Steps had a 25th percentile of {r4.summary.p25}.", []),
        ("Steps had a 30th percentile of {r4.summary.p25}, on 25 days.", ["30", "25 days"]),
        ("Over the last 7 days, your 7-day average protein was {protein}.", []),
        ("1. Two things: VO2 max, your T1 1RM and B12.\n2. One weigh-in is water.", []),
    ],
)
def test_a_typed_quantity_is_a_fault_but_a_name_or_a_figures_own_date_is_not(written, marked):
    assert [span.text for span in printed(written).faults] == marked


def test_a_true_number_that_is_typed_is_still_not_shown_as_data():
    true = printed("{protein}").spans[0].text

    assert [span.kind for span in printed(f"You averaged {true} of protein.").spans] == [
        SpanKind.TYPED
    ]


def test_the_persons_number_and_general_knowledge_are_marked_but_need_no_repair():
    answer = printed(
        "Yes, 1450 kcal. Adults need {general: 7 to 9 hours}.", "Are you sure about the 1,450?"
    )

    assert [(span.kind, span.text) for span in answer.spans] == [
        (SpanKind.PERSONS, "1450 kcal"),
        (SpanKind.GENERAL, "7 to 9 hours"),
    ]
    assert answer.faults == []


@pytest.mark.parametrize(
    "address",
    ["r1.protein.average", "r9.trend", "r8.exercises.Squat.best_1rm", "r1.protein", "r1.by_day"],
)
def test_an_address_that_fits_nothing_or_two_things_prints_no_number(address):
    assert printed(f"It is {{{address}}}.").text == "It is [no such figure]."


def test_every_figure_of_every_tool_has_an_address_that_survives_storage():
    for name, arguments in routes(windows=({},)):
        [call] = load_calls(
            dump_calls([Call.of(name, arguments, demo_caller()(name, arguments), 1)])
        )
        found = Sources([call])
        reachable = {
            each.value for each in found.all if found.find(each.address) is each and each.meaning
        }

        assert set(call.figures.values()) <= reachable, (name, arguments)
        assert all(write_value(each.value, TODAY) for each in found.all)


def test_a_draft_holds_a_figure_back_until_its_sentence_ends():
    assert settled("It was {r1.a}. You ate {r1.b} of") == "It was {r1.a}. You ate "
    assert settled("It was {r1.a}.\nYou ate {r1.") == "It was {r1.a}.\nYou ate "


PIECES = [
    "{protein}",
    "{r1.by_day}",
    "{r4.summary.max_day}",
    "{r1.window.days}",
    "{",
    "}",
    "|",
    "\n",
]
PIECES += [
    "|---|\n",
    "- ",
    " last ",
    " days",
    " to ",
    "31 June",
    "2026-13-45",
    "9" * 400,
    "\ufffc",
    "(",
    ". ",
]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_no_text_fails_to_print_and_no_two_marks_overlap(written):
    spans = printed(written).spans

    assert all(a.end <= b.start for a, b in pairwise(spans))
    assert len([each for each in spans if each.written == "{r1.protein.mean}"]) <= written.count(
        "{protein}"
    )


def test_a_deficit_that_the_watch_overstates_is_never_called_lower():
    sentence = (
        "The watch's deficit is {{r3.wearable.minus_scale_kcal_per_day}} {} than the scale's."
    )

    assert "lower" not in added(sentence.format("larger"))[0]
    assert "higher than the scale" in added(sentence.format("smaller"))[0]

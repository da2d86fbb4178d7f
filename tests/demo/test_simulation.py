from collections import Counter
from datetime import date, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from healthqa.demo.events import EventKind, PlantedEvent
from healthqa.demo.in_memory import history_of
from healthqa.demo.lifts import BENCH, SQUAT
from healthqa.demo.script import Script, draw_script
from healthqa.demo.showcase import demo_person
from healthqa.demo.simulation import live, simulate
from healthqa.demo.traits import ProgramKind, Traits
from healthqa.domain.catalog import CATALOG, MACROS
from healthqa.domain.plan import Goal, Origin, Phase
from healthqa.domain.sources import Source
from healthqa.domain.training import Tier
from healthqa.domain.units import Units
from healthqa.domain.window import Window
from signals.measures.prescription import prescribed

TODAY = date(2026, 3, 16)
LIFE = Window(TODAY - timedelta(199), TODAY)
SPELL = Window(TODAY - timedelta(70), TODAY - timedelta(29))
PEOPLE = [simulate(seed, TODAY, 400) for seed in range(24)]


def lived(*events, phase=Phase.CUT, **traits):
    goals = (Goal(LIFE.start, phase, Origin.MACROFACTOR, weekly_rate_pct=0.5),)
    return live(Script(1, LIFE, Traits(**traits), goals, events))


def with_and_without(kind, **details):
    """The same person with the same luck, so that any difference is the event's."""
    return lived(PlantedEvent(kind, SPELL, **details)), lived()


def mean(series, window=SPELL):
    return series.within(window).values.mean()


def work_sets(person, lift=None):
    return [
        done
        for session in person.sessions
        if session.day in SPELL
        for entry in session.entries[: 1 if lift else None]
        if lift in (None, entry.lift)
        for done in entry.sets
    ]


def share_missed(sets):
    return np.mean([(done.reps or 0) < done.target_reps for done in sets])


def test_a_seed_always_gives_the_same_person():
    again = simulate(3, TODAY, 400)
    assert again.sessions == PEOPLE[3].sessions
    assert again.foods == PEOPLE[3].foods
    assert list(again.recorded["weight"].items()) == list(PEOPLE[3].recorded["weight"].items())


def test_the_demo_person_has_the_same_figures_in_any_zone():
    here, there = demo_person(TODAY), demo_person(TODAY, ZoneInfo("Asia/Tokyo"))
    assert [each.entries for each in here.sessions] == [each.entries for each in there.sessions]
    for name, series in here.recorded.items():
        assert list(series.items()) == list(there.recorded[name].items())


@pytest.mark.parametrize("weekday", range(7))
def test_the_demo_person_is_always_partway_through_a_cut_with_a_stalled_squat(weekday):
    person = demo_person(TODAY + timedelta(weekday))
    history = history_of(person)
    assert history.phase.phase is Phase.CUT
    assert 1 < person.truth.tissue_kg.values[-1] - history.phase.goal.weight_kg < 7
    recent = history.sessions(Window.ending_before(person.last_day, 35))
    squats = [each.entries[0].sets for each in recent if each.entries[0].lift == SQUAT.lift]
    assert sum(share_missed(sets) > 0 for sets in squats) >= 3
    assert 0 < person.recorded["calories"].on(person.last_day) < history.target("calories").value


def test_people_differ_and_every_kind_of_event_happens_to_someone():
    scripts = [draw_script(seed, TODAY, 730) for seed in range(60)]
    assert {script.traits.program for script in scripts} == {*ProgramKind, None}
    assert len({script.traits.sources for script in scripts}) >= 5
    assert {event.kind for script in scripts for event in script.events} == set(EventKind)
    for script in scripts:
        assert all(a.window.end < b.window.start for a, b in pairwise(script.events))


@pytest.mark.parametrize("days", [1, 2, 30])
def test_a_short_life_can_be_simulated(days):
    for seed in range(8):
        assert len(simulate(seed, TODAY, days).truth.intake) == days


def test_tissue_follows_the_energy_balance_at_a_human_density():
    for truth in (person.truth for person in PEOPLE):
        assert np.diff(truth.tissue_kg.values) == pytest.approx(truth.tissue_rate.values[:-1])
        density = truth.balance.values / truth.tissue_rate.values
        assert 4500 < density.min() <= density.max() < 9440  # Pure fat.


def test_water_lasts_days():
    def memory(person):
        weighed, tissue = person.recorded["weight"].paired(person.truth.tissue_kg)
        water = np.clip(weighed.values - tissue.values, -2.5, 2.5)
        running = np.diff(weighed.days) == 1
        return np.corrcoef(water[:-1][running], water[1:][running])[0, 1]

    people = [*PEOPLE, *(simulate(seed, TODAY, 400) for seed in range(24, 72))]
    assert 0.5 < np.median([memory(person) for person in people]) < 0.85


def test_expenditure_falls_on_a_cut():
    cutting, holding = lived(), lived(phase=Phase.MAINTAIN)
    assert 100 < mean(holding.truth.expenditure) - mean(cutting.truth.expenditure) < 500


def test_an_under_reporter_seems_to_spend_less_than_they_do():
    truth = lived(reporting=0.8).truth
    hidden = mean(truth.expenditure) - mean(truth.apparent_expenditure)
    assert hidden == pytest.approx(0.2 * mean(truth.intake))


def test_everything_recorded_is_humanly_possible():
    for person in PEOPLE:
        for name, series in person.recorded.items():
            lowest, highest = CATALOG[name].possible
            assert lowest <= series.values.min() <= series.values.max() <= highest, name


def test_foods_add_up_to_each_days_totals():
    person = lived()
    for name in MACROS:
        totals = Counter()
        for food in person.foods:
            totals[food.day] += getattr(food, name)
        assert totals == dict(person.recorded[name].items())


def test_a_source_that_is_not_used_records_nothing():
    person = lived(sources=frozenset({Source.APPLE_HEALTH}), has_watch=False)
    assert set(person.recorded) == {"weight", "steps", "distance"}
    assert person.sessions == person.workouts == person.foods == person.targets == ()


@pytest.mark.parametrize(
    ("kind", "metric", "ratio"),
    [
        (EventKind.PROTEIN_SLUMP, "protein", 0.65),
        (EventKind.OVEREATING, "calories", 1.3),
        (EventKind.CRASH_DIET, "calories", 0.58),
        (EventKind.ACTIVITY_SLUMP, "steps", 0.45),
        (EventKind.SHORT_SLEEP, "sleep", 0.8),
    ],
)
def test_a_spell_moves_its_metric_and_nothing_before_it(kind, metric, ratio):
    changed, usual = (person.complete(metric) for person in with_and_without(kind))
    assert mean(changed) / mean(usual) == pytest.approx(ratio, abs=0.07)
    assert list(changed.before(SPELL.start).items()) == list(usual.before(SPELL.start).items())


@pytest.mark.parametrize("size", [1, 1.5])
def test_overreaching_moves_both_markers_by_its_size(size):
    strained, usual = with_and_without(EventKind.OVERREACHED, size=size)
    for metric, scale, sign in (("resting_hr", np.asarray, 1), ("hrv", np.log, -1)):
        values = scale(usual.recorded[metric].values)
        shift = scale(strained.recorded[metric].values) - values
        assert sign * np.median(shift[shift != 0]) / values.std() == pytest.approx(size, rel=0.25)


def test_on_a_plateau_the_log_still_shows_a_deficit_but_the_body_has_none():
    stuck, usual = with_and_without(EventKind.PLATEAU)
    assert abs(mean(stuck.truth.balance)) < 130 < 350 < -mean(usual.truth.balance)
    assert mean(stuck.complete("calories")) < mean(stuck.truth.expenditure) - 250


@pytest.mark.parametrize("program", ProgramKind)
def test_a_stalled_lift_is_missed_at_one_load(program):
    person = lived(PlantedEvent(EventKind.STALL, SPELL, SQUAT.key), program=program)
    squats = work_sets(person, SQUAT.lift)
    assert len({done.target_load_kg for done in squats}) == 1
    assert share_missed(squats) > 0.5


def test_a_deload_is_lighter_and_has_no_failures():
    easy, usual = (work_sets(each, BENCH.lift) for each in with_and_without(EventKind.DELOAD))
    assert max(done.target_load_kg for done in easy) < 0.8 * max(d.target_load_kg for d in usual)
    assert all(done.reps in (None, done.target_reps) for done in easy)


def test_a_run_of_missed_sets_misses_far_more_than_usual():
    ragged, usual = map(share_missed, map(work_sets, with_and_without(EventKind.MISSED_SETS)))
    assert ragged > usual + 0.25


def test_a_revoked_permission_silences_one_metric_only():
    person = lived(PlantedEvent(EventKind.REVOKED_PERMISSION, SPELL, "hrv"))
    assert not person.recorded["hrv"].within(SPELL)
    assert len(person.recorded["resting_hr"].within(SPELL)) > 35


def test_a_new_watch_reads_differently_from_its_first_day():
    new, old = with_and_without(EventKind.NEW_WATCH)
    after = Window(SPELL.start, TODAY)
    assert (
        abs(mean(new.recorded["resting_hr"], after) - mean(old.recorded["resting_hr"], after)) > 2
    )
    assert [each.day for each in history_of(new).new_devices("resting_hr")] == [SPELL.start]


def test_a_holiday_has_no_log_weigh_in_or_session_but_a_note():
    person = lived(PlantedEvent(EventKind.HOLIDAY, SPELL))
    history = history_of(person)
    assert not history.series("calories", SPELL)
    assert not history.series("weight", SPELL)
    assert not history.sessions(SPELL)
    assert [note.window for note in person.notes] == [SPELL]


def test_a_logging_lapse_leaves_few_whole_days():
    lapsed, usual = with_and_without(EventKind.LOGGING_LAPSE)
    assert len(lapsed.complete("calories").within(SPELL)) < 12
    assert len(usual.complete("calories").within(SPELL)) > 33


def test_a_training_lapse_has_no_sessions_and_costs_strength():
    lapsed, usual = with_and_without(EventKind.TRAINING_LAPSE)
    assert not work_sets(lapsed)
    weaker, stronger = (each.truth.strength[SQUAT.key].on(SPELL.end) for each in (lapsed, usual))
    assert weaker < 0.97 * stronger


def test_the_program_asks_for_the_stage_and_load_that_come_next():
    lifter = lived(program=ProgramKind.GZCLP, units=Units("kg", "km"))
    last = {(each.lift, each.tier): each.sets for one in lifter.sessions for each in one.entries}
    stages = {Tier.T1: (3, 2, 1, 3), Tier.T2: (10, 8, 6, 10)}
    asked = [
        (stages[tier], last[lift, tier], planned[0])
        for day in lifter.program.days
        for (lift, tier), planned in zip(day.lifts, prescribed(day), strict=True)
        if tier in stages
    ]

    assert any(int(planned.reps) != reps[0] for reps, _, planned in asked)
    for reps, done, planned in asked:
        missed = any((each.reps or 0) < each.target_reps for each in done)
        assert int(planned.reps) == reps[reps.index(done[0].target_reps) + missed]
        assert (planned.load_kg > done[0].target_load_kg) != missed


def test_a_watch_overstates_a_run_as_it_does_the_day():
    true, high = (lived(watch_bias=bias, runs_a_week=2).workouts[0] for bias in (1, 1.5))
    assert high.energy_kcal == pytest.approx(1.5 * true.energy_kcal, abs=2)

"""What is kept between readings is what a fresh load would give."""

import weakref
from dataclasses import replace
from datetime import date, time, timedelta
from functools import partial
from random import Random

import pytest

from healthqa.domain.cardio import Route
from healthqa.domain.food import Food
from healthqa.domain.health_records import HealthRecord, Topic
from healthqa.domain.history import History, remembered
from healthqa.domain.lifting_log import LiftingLog, LogFormat
from healthqa.domain.sources import Source
from healthqa.domain.training import (
    LIFTING_ACTIVITIES,
    Lift,
    Program,
    ProgramDay,
    Tier,
    Training,
    Workout,
)
from healthqa.domain.window import Window
from healthqa.store import backup, editing, loaded_parts, observations, writing
from healthqa.store import reading as store_reading
from healthqa.store.reading import reading
from healthqa.store.writing import Choice
from signals.measures.strength import performances
from tests.support.batches import NOW, complete, export, march, noon, write
from tests.support.histories import TODAY
from tests.web.dashboard.people import SQUAT, done, having, session


def test_only_what_changed_is_loaded_again(database, monkeypatch):
    write(export({1: 80}, made=2))
    write(export({1: 9000}, made=2, metric="steps"))
    assert (complete(), complete("steps")) == ({1: 80}, {1: 9000})
    loaded, load = [], observations.daily_rows

    def noting(streams, since=date.min):
        loaded.extend((each, since) for each in streams)
        return load(streams, since)

    monkeypatch.setattr(observations, "daily_rows", noting)

    write(export({2: 81}, made=3))
    loaded.clear()
    editing.set_preferences(mass_unit="lb")
    with reading(NOW + timedelta(1)) as tomorrow:
        assert len(tomorrow.history.series("steps")) == 1

    assert (complete(), complete("steps")) == ({1: 80, 2: 81}, {1: 9000})
    assert loaded == [("weight", march(2))]


def everything():
    with reading(NOW) as read:
        stored = read.stored
        rows = stored.daily_rows(stored.metrics)
        days = {name: sorted(map(repr, zip(*own, strict=True))) for name, own in rows.items()}
        foods = stored.foods(Window(march(-900), march(60)))
        return days, repr(stored.training()), foods, stored.records()


def everything_afresh(monkeypatch):
    """Leaves what is kept as it was, so that an error in it can build up."""
    with monkeypatch.context() as patched:
        patched.setattr(loaded_parts, "_generations", {})
        patched.setattr(store_reading, "_reading", store_reading._reading.__wrapped__)
        return everything()


def any_export(chance, made):
    days = chance.sample(range(-400, made), 1) + chance.sample(range(made - 6, made), 3)
    days = days[chance.random() < 0.7 :]
    source = chance.choice([Source.APPLE_HEALTH, Source.AUTO_EXPORT, Source.MACROFACTOR])
    size = chance.randint(70, 73)
    if chance.random() < 0.25:
        lift = chance.choice([SQUAT, replace(SQUAT, muscles=("Glutes",)), Lift("row", "Row")])
        model = session(1, done(5, size), lift=lift, tier=None, program="Mine", day_number=1)
        lifted = [replace(model, day=march(n), start=noon(n), stamp=noon(n)) for n in days]
        day = ProgramDay("", chance.choice("AB"), "", ((lift, chance.choice(list(Tier))),))
        log = LiftingLog(LogFormat.JSON, tuple(lifted), programs=(Program("Mine", (day,)),))
        return export({}, made=made, source=Source.LIFTOSAUR, lifting=log)
    values, metric = dict.fromkeys(days, size), chance.choice(["weight", "resting_hr"])
    if source is Source.MACROFACTOR:
        foods = [Food(march(n), "Oats", size) for n in days]
        return export(values, made=made, source=source, foods=foods)
    activity, hour = chance.choice(["running", LIFTING_ACTIVITIES[0]]), timedelta(hours=1)
    reading_of = partial(HealthRecord, "blood_pressure", Topic.BLOOD_PRESSURE, diastolic=size)
    return export(
        values,
        made=made,
        full=chance.random() < 0.3,
        metric=metric,
        source=source,
        workouts=[Workout(march(n), noon(n), noon(n) + hour, activity, 3600, size) for n in days],
        routes=[Route(march(n), noon(n), size, (), (), ()) for n in days[: size % 2]],
        records=[reading_of(march(n), source, time(8), 50 + size) for n in days[size % 3 :]],
    )


@pytest.mark.parametrize("seed", range(3))
def test_what_is_kept_through_any_changes_is_what_a_fresh_load_gives(database, monkeypatch, seed):
    chance, imports = Random(seed), []
    for made in range(10, 40):
        if imports and chance.random() < 0.2:
            writing.remove(imports.pop(chance.randrange(len(imports))))
        else:
            imports.append(write(any_export(chance, made), choice=Choice.ALL).import_id)
        if chance.random() < 0.6:
            assert everything() == everything_afresh(monkeypatch)
    assert all(everything())


def test_a_reader_that_missed_many_changes_still_sees_the_oldest(database):
    write(export({1: 80, 2: 80}, made=3))
    assert complete() == {1: 80, 2: 80}

    write(export({1: 79}, made=4))
    for day in range(5, 11):
        write(export({day: 80}, made=day + 1))

    assert complete() == {1: 79, 2: 80} | dict.fromkeys(range(5, 11), 80)


def test_a_replaced_reading_is_freed_without_a_garbage_collection(database):
    write(export({1: 80}, made=2))
    with reading(NOW) as read:
        remembered(lambda history: [history])(read.history)
        history = weakref.ref(read.history)

    write(export({2: 81}, made=3))
    with reading(NOW) as read:
        assert history() is None


def test_nothing_is_kept_across_an_erase(database):
    write(export({1: 80}, made=2))
    assert complete() == {1: 80}

    backup.erase()
    write(export({3: 70}, made=4))

    assert complete() == {3: 70}


def test_a_changed_session_is_measured_again():
    stored = having(sessions=[session(1, done(5, 100))])
    corrected = replace(stored, training=lambda: Training((session(1, done(5, 60)),)))

    loads = [performances(History.of(each, TODAY))[0].load_kg for each in (stored, corrected)]

    assert loads == [100, 60]


def test_kept_foods_follow_each_import(database):
    def names_after(*foods, made):
        days = {food.day.day: 2000 for food in foods}
        eaten = {"metric": "calories", "source": Source.MACROFACTOR}
        write(export(days, made=made, foods=list(foods), **eaten))
        with reading(NOW) as read:
            return [food.name for food in read.history.foods(Window(march(-900), march(2)))]

    assert names_after(Food(march(1), "Oats", 2000), made=4) == ["Oats"]
    later = Food(march(1), "Rice", 2000), Food(march(3), "Soup", 2000)
    assert names_after(*later, made=5) == ["Rice"]


def test_kept_sessions_follow_a_correction_and_its_removal(database):
    def log_of(kg, made):
        lifted = replace(session(30, done(5, kg)), day=march(1), start=noon(1), stamp=noon(1))
        log = LiftingLog(LogFormat.JSON, (lifted,))
        return export({}, made=made, source=Source.LIFTOSAUR, lifting=log)

    def loads():
        with reading(NOW) as read:
            return [each.load_kg for each in performances(read.history)]

    write(log_of(100, made=2))
    assert loads() == [100]
    correction = write(log_of(95, made=3))
    assert loads() == [95]
    writing.remove(correction.import_id)
    assert loads() == [100]

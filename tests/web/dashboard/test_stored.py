"""The pages on a real database, filled by the real importers."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from healthqa.demo.loading import load_person
from healthqa.demo.script import draw_script
from healthqa.demo.simulation import live
from healthqa.demo.traits import Traits
from healthqa.store import backup, locks
from healthqa.store.reading import reading
from healthqa.web.dashboard.warming import Warmer

SECTIONS = ["/", "/coach/", "/trends/", "/training/"]


def load(days):
    now = timezone.now()
    load_person(live(draw_script(3, now.date(), days, traits=Traits())), now)


def queries(client, path):
    with CaptureQueriesContext(connection) as made:
        assert client.get(path).status_code == 200
    return [each["sql"] for each in made]


def first_and_second_visits(client):
    with reading(timezone.now()) as data:
        day = data.history.sessions()[-1].day
    details = ["/trends/metric/?name=energy&range=all", "/training/lift/?key=squat&range=all"]
    counts = []
    for path in [*SECTIONS, *details, f"/training/day/{day}/"]:
        locks.mark_rebuilt()  # As after a restore, nothing that was loaded is kept.
        counts.append((len(queries(client, path)), len(queries(client, path))))
    return counts


def test_query_counts_do_not_grow_with_the_data(signed_in):
    load(days=30)
    few = first_and_second_visits(signed_in)

    backup.erase()
    load(days=200)

    assert first_and_second_visits(signed_in) == few
    assert all(first > second for first, second in few)


def test_after_warming_a_first_visit_costs_no_more_queries_than_a_second(signed_in):
    load(days=14)
    Warmer(is_serving=lambda: False).warm(timezone.now())

    for path in SECTIONS:
        assert len(queries(signed_in, path)) == len(queries(signed_in, path))


def test_warming_waits_for_a_visitor_and_then_goes_on(signed_in):
    load(days=14)
    visitors = ["one"]
    warmer = Warmer(is_serving=lambda: bool(visitors))

    warmer.warm(timezone.now())
    assert len(queries(signed_in, "/")) > len(queries(signed_in, "/"))
    visitors.clear()
    warmer.warm(timezone.now())
    assert len(queries(signed_in, "/data/")) == len(queries(signed_in, "/data/"))


@pytest.mark.parametrize(
    ("form", "status"), [({"key": "squat", "tier": "T9"}, 400), ({"key": "x", "tier": "T1"}, 404)]
)
def test_a_tier_must_be_a_real_one_for_a_real_lift(signed_in, form, status):
    assert signed_in.post("/training/lift/tier/", form).status_code == status

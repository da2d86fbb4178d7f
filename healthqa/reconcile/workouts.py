"""Apple's workouts, each once, whatever the route or the recorder."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from operator import itemgetter

from healthqa.domain.cardio import Route
from healthqa.domain.sources import Source
from healthqa.domain.training import Workout
from healthqa.reconcile.reuse import Earlier, map_reusing

SAME_ACTIVITY_SHARE = 0.5  # Of the shorter of the two.
ANY_ACTIVITY_SHARE = 0.7  # Of the longer: recorders disagree on what to call one workout.
INVENTED_KCAL_PER_MINUTE = 6

TimeSpan = tuple[float, float]  # Seconds since 1970.


def span_of(workout: Workout) -> TimeSpan:
    return workout.start.timestamp(), workout.end.timestamp()


def overlap(one: TimeSpan, other: TimeSpan) -> float:
    """In seconds. Below zero, it is the gap between them."""
    return min(one[1], other[1]) - max(one[0], other[0])


def lengths(one: TimeSpan, other: TimeSpan) -> tuple[float, float]:
    return one[1] - one[0], other[1] - other[0]


def with_routes(
    by_source: Mapping[Source, Sequence[Workout]], routes: Sequence[Route], earlier: Earlier
) -> dict[Source, list[Workout]]:
    by_start = {route.start: route for route in routes}
    workouts = list(chain(*by_source.values()))
    own_routes = [by_start.get(each.start) for each in workouts]
    routed = iter(map_reusing(earlier, _with_route, workouts, own_routes))
    return {source: list(islice(routed, len(own))) for source, own in by_source.items()}


def _with_route(workout: Workout, route: Route | None) -> Workout:
    """Takes out a ride with the watch left on. The watch may have counted all of it, or none."""
    if route is None:
        return workout
    if not 0 < route.ridden_s < workout.duration_s:
        return replace(workout, route=route)
    rates = workout.heart_rates and workout.heart_rates.without_lowest(route.ridden_s)
    return replace(
        workout,
        route=route,
        duration_s=workout.duration_s - route.ridden_s,
        distance_km=min(workout.distance_km or route.km, route.km),
        heart_rates=rates,
        mean_hr=rates.mean_bpm if rates else None,
    )


def distinct_workouts(
    by_source: Mapping[Source, Sequence[Workout]], earlier: Earlier
) -> list[Workout]:
    """By start time."""
    sources = [source for source, own in by_source.items() for _ in own]
    timed = map_reusing(earlier, _timed, sources, list(chain(*by_source.values())))
    recorded = sorted(timed, key=itemgetter(0, 1))
    distinct: list[Workout] = []
    cluster: list[tuple[TimeSpan, Source, Workout]] = []
    cluster_end = 0.0
    for each in recorded:
        (start, end), _, _ = each
        if start > cluster_end:
            distinct += _best_of(cluster)
            cluster = []
        cluster.append(each)
        cluster_end = max(cluster_end, end)
    return distinct + _best_of(cluster)


def _timed(source: Source, workout: Workout) -> tuple[TimeSpan, Source, Workout]:
    return span_of(workout), source, _without_invented_energy(workout)


def _best_of(cluster: list[tuple[TimeSpan, Source, Workout]]) -> list[Workout]:
    """Of workouts that overlap in time, those that are not copies of a better one."""
    if len(cluster) == 1:
        return [cluster[0][2]]
    kept: dict[Workout, TimeSpan] = {}
    for span, _, workout in sorted(cluster, key=lambda each: _trust(*each[1:]), reverse=True):
        better = next((one for one, its in kept.items() if _same(workout, span, one, its)), None)
        if better is None:
            kept[workout] = span
        elif workout.route and not better.route:
            # The other recorder may have been left on for a ride that this one does not hold.
            has_ride = better.duration_s > workout.duration_s + workout.route.ridden_s / 2
            route = workout.route if has_ride else replace(workout.route, ridden_s=0)
            kept[_with_route(better, route)] = kept.pop(better)
    return sorted(kept, key=kept.__getitem__)


def _trust(source: Source, workout: Workout) -> tuple[bool, bool, bool, bool, float]:
    return (
        workout.is_lifting,
        workout.recorder == "watch",
        bool(workout.energy_kcal or workout.mean_hr),
        source is Source.APPLE_HEALTH,
        workout.duration_s,
    )


def _same(one: Workout, one_span: TimeSpan, other: Workout, other_span: TimeSpan) -> bool:
    shared, both = overlap(one_span, other_span), lengths(one_span, other_span)
    if one.activity == other.activity or (one.is_lifting and other.is_lifting):
        return shared >= SAME_ACTIVITY_SHARE * min(both)
    return shared >= ANY_ACTIVITY_SHARE * max(both)


def _without_invented_energy(workout: Workout) -> Workout:
    if workout.energy_kcal and (workout.recorder == "liftosaur" or _looks_invented(workout)):
        return replace(workout, energy_kcal=None)
    return workout


def _looks_invented(workout: Workout) -> bool:
    """Health Auto Export does not name the recorder, but Liftosaur's formula gives it away."""
    if workout.recorder or not workout.is_lifting:
        return False
    minutes = (workout.energy_kcal or 0) / INVENTED_KCAL_PER_MINUTE
    return abs(minutes - round(minutes)) < 0.01 and minutes <= workout.duration_s / 60 + 1

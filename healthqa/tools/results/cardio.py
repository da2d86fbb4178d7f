"""What a result about cardio adds: best efforts, heart rate zones and splits."""

from typing import TYPE_CHECKING

from healthqa.domain.history import History
from healthqa.domain.window import Window
from healthqa.tools.results.tables import LABEL, TEXT, Columns, ResultTable
from healthqa.tools.tool import Result
from signals.measures.figures import Subject, stopwatch_time
from signals.measures.heart_rate_zones import zones
from signals.measures.running import best_efforts, hour_race_pace, race_estimates
from signals.measures.session_table import PACE, ZONE_FIELDS

if TYPE_CHECKING:
    from pandas import DataFrame

_BEATEN = "A longer effort had a faster pace, so part of it beat this, though it was not timed."


def best_efforts_list(history: History, table: "DataFrame") -> list[Result]:
    found = best_efforts(history, filter(None, table["workout"]))
    paces = [each.seconds / each.race.km for each in found]
    return [
        {
            "name": each.race.name,
            "seconds": Subject(f"fastest {each.race.name}", "s").on(each.run.day)(each.seconds),
            "in_words": f"{stopwatch_time(each.seconds)} for {each.race.name}",
            "day": each.run.day,
            "from": "its route" if each.from_route else "a whole run of about that distance",
            **({"but": _BEATEN} if min(paces[place:]) < paces[place] else {}),
        }
        for place, each in enumerate(found)
    ]


def race_times(history: History, window: Window) -> Result:
    best, times = race_estimates(history, window)
    if best is None:
        return {"needs": "a run of 5k or more with a GPS route, or of about a race distance"}
    time = Subject("estimated race time", "s", window)
    pace = Subject.stored_in(PACE, "estimated race pace", history.units).on(window)
    rows = [
        (race.name, seconds, f"{stopwatch_time(seconds)} for {race.name}", seconds / 60 / race.km)
        for race, seconds in times.items()
    ]
    columns: Columns = {"race": LABEL, "seconds": time, "in_words": TEXT, "pace": pace}
    return {
        "from_effort": f"{stopwatch_time(best.seconds)} for {best.race.name}",
        "from_day": best.run.day,
        "pace_unit": pace.unit,
        "tempo_pace": pace.named("estimated tempo pace")(hour_race_pace(best)),
        "estimates": ResultTable(columns, rows),
        "meaning": "Estimates, by Riegel's formula from that effort. They are too slow if it was "
        "not all-out, and too fast for a distance not trained for, above all the marathon. "
        "Tempo pace is that of an hour's race.",
    }


def zones_table(history: History, table: "DataFrame", about: Subject) -> Result | None:
    own, minutes = zones(history), table[list(ZONE_FIELDS)].sum().to_numpy()
    if own is None or not minutes.any():
        return None
    time = Subject("time in zone", "min", about.days, qualifiers=about.qualifiers)
    columns: Columns = {"zone": LABEL, "bpm": TEXT, "minutes": time.total, "pct": time.percent}
    names = [name.replace("_", " ") for name in ZONE_FIELDS]
    shares = 100 * minutes / minutes.sum()
    return {
        "highest_heart_rate": Subject("highest heart rate behind the zones", "bpm")(
            own.highest_bpm
        ),
        "highest_is": own.basis,
        "time": ResultTable(columns, list(zip(names, own.ranges, minutes, shares, strict=True))),
    }


def splits_table(history: History, table: "DataFrame") -> ResultTable | None:
    """Only when the result is about one workout."""
    workout = table["workout"].iloc[0] if len(table) == 1 else None
    if not (workout and workout.route):
        return None
    unit = history.units.distance
    rows = [
        (f"{unit} {number}", seconds, f"{stopwatch_time(seconds)} /{unit}")
        for number, seconds in enumerate(workout.route.splits_s(unit), 1)
    ]
    time = Subject("split time", "s").on(workout.day)
    return ResultTable({"split": LABEL, "seconds": time, "in_words": TEXT}, rows) if rows else None

"""Lifting and cardio sessions as a table: filtered, sorted and added up."""

import re
from dataclasses import replace
from datetime import date
from operator import attrgetter
from typing import TYPE_CHECKING

import numpy as np

from healthqa.domain.history import History
from healthqa.domain.series import Days, distinct
from healthqa.domain.text import clipped
from healthqa.phrases.amounts import unit_named
from healthqa.phrases.sessions import field_named
from healthqa.tools.arguments.session_choice import USE_A_FIELD, ChosenSessions, SessionArguments
from healthqa.tools.results.cardio import best_efforts_list, race_times, splits_table, zones_table
from healthqa.tools.results.checks import checks, scale_check
from healthqa.tools.results.coverage import count_of, dates, training_coverage
from healthqa.tools.results.lifting import muscles_and_next_day
from healthqa.tools.results.parts import days_apart, drop_empty
from healthqa.tools.results.session_fields import differences, field_in_full
from healthqa.tools.results.tables import DAY, LABEL, TEXT, Columns, ResultTable
from healthqa.tools.results.text import NOTE_LENGTH
from healthqa.tools.tool import Result, Tool, ToolError
from signals.amounts import amount
from signals.measures.derived import unknown_kinds_notice
from signals.measures.figures import Subject, percent
from signals.measures.running import RUNNING
from signals.measures.session_table import (
    LIFTING,
    kind_of,
    recorded_activities,
    unknown_places_notice,
)
from signals.measures.session_totals import (
    field_subject,
    field_summary,
    paced_activities,
    sums_by_group,
    totals,
    without_mixed_paces,
)
from signals.measures.statistics import Grouping, finest_grouping, group_starts, group_window
from signals.measures.training_days import covered_days, sessions_a_day

if TYPE_CHECKING:
    from pandas import DataFrame

DEFAULT_DAYS = 28
RACE_DAYS = 90
ROWS = 15
GROUP_ROWS = 14
_ALWAYS_IN_STATS = ("duration", "distance", "energy", "mean_hr", "elevation", "pace")
_IN_STATS_IF_RECORDED = ("speed", "max_hr", "steps", "cadence", "load", "sets", "start_time")
_HOURS = Subject("duration", "h")


def get_training_sessions(history: History, given: SessionArguments) -> Result:
    if given.field and re.search(r"(?i)\b(race|tempo|predict)", given.field):
        window = given.window(history, RACE_DAYS)
        covered_by = training_coverage(history, window, kind_of(RUNNING))
        return {"window": covered_by, "race_times": race_times(history, window)}
    chosen = given.choose(history, DEFAULT_DAYS)
    # Oldest first, so that the earliest wins a tie, as it does in other tools.
    table, window, kind = chosen.table.sort_index(), chosen.window, kind_of(chosen.activity)
    about = Subject("training", days=window).of(*map(clipped, chosen.qualifiers))
    unit = unit_named(given.unit or "")
    if chosen.cannot_tell:
        return {
            "window": training_coverage(history, window, kind),
            "where": _where(chosen),
            "totals": dict.fromkeys(("sessions", "lifting_sessions", "days_trained")),
            "stats": _stats(history, table, False, about, unit, ""),
            "needs": chosen.cannot_tell,
        }
    places = unknown_places_notice(history, chosen.searched, chosen.activity)
    # The top few say nothing of the days between them, and a run of unknown place may be either.
    has_rates = not (chosen.is_top_few or places)
    covered = covered_days(history, window, kind)[: None if has_rates else 0]
    by_activity = {
        name: table[table["activity"] == name] for name in table["activity"].value_counts().index
    }
    is_focused = bool(given.field or given.against)
    is_all_lifting = chosen.activity in (None, LIFTING) and chosen.is_every_session
    is_known_none = len(covered) > 0 and not (len(table) or chosen.condition)
    field = _field(given.field) if given.field else ""
    return {
        **drop_empty(activity=chosen.activity),
        "window": training_coverage(history, window, kind),
        **drop_empty(
            notice=f"{unknown_kinds_notice(history, window)} {places}".strip(),
            activities_ever_recorded=None if len(table) else _ever_recorded(history),
            where=_where(chosen),
            sorted_by=chosen.order,
        ),
        "totals": _totals(history, table, covered, about, bool(chosen.condition)),
        "stats": _stats(history, table, is_known_none, about, unit, field),
        **(field_in_full(history, table, field, about, unit) if field else {}),
        **(differences(history, given, chosen, field, DEFAULT_DAYS) if given.against else {}),
        "by_type": _by_type(history, by_activity, about),
        **drop_empty(
            figures_from_some_sessions=_partly_recorded(by_activity, about),
            best_efforts=best_efforts_list(history, table),
            heart_rate_zones=zones_table(history, table, about),
            splits=splits_table(history, table),
        ),
        **(_by_group(history, chosen, about) if has_rates and not given.against else {}),
        **(muscles_and_next_day(history, window) if is_all_lifting and not is_focused else {}),
        "sessions": _rows(history, chosen.table, field or chosen.sorted_field),
        **(scale_check(history, window) if table["energy"].any() else {}),
        **checks(chosen.tested, window),
    }


def _field(said: str) -> str:
    if (found := field_named(said)) is None:
        raise ToolError(f'Sessions have no field "{said}". {USE_A_FIELD}')
    return found.name


def _ever_recorded(history: History) -> str:
    return ", ".join(recorded_activities(history))


def _where(chosen: ChosenSessions) -> Result | None:
    if not chosen.condition:
        return None
    count = count_of("sessions", chosen.searched, "sessions").of(chosen.activity)
    met = count.of(f"when {chosen.condition}")
    among_last: Result = {}
    if (latest := chosen.latest_met) is not None and len(latest):
        among = met.of(
            f"of the last {len(latest)}", "that could be judged" if chosen.unjudged else None
        )
        among_last[f"of_the_last_{len(latest)}_sessions{'_judged' if chosen.unjudged else ''}"] = {
            "sessions_met": among(latest.sum()),
            "met_pct": among.percent(percent(latest.sum(), len(latest))),
        }
    return {
        "condition": chosen.condition,
        **({} if chosen.searched == chosen.window else {"counted_over": dates(chosen.searched)}),
        "sessions_met": met(None if chosen.cannot_tell else chosen.met),
        "sessions_judged": count.of("with data on what is tested")(chosen.judged),
        **drop_empty(
            sessions_without_the_data=count.of("without data on what is tested")(
                chosen.unjudged or None
            )
        ),
        "met_pct": met.percent(100 * chosen.met / chosen.judged if chosen.judged else None),
        **among_last,
    }


def _totals(
    history: History, table: "DataFrame", covered: Days, about: Subject, is_filtered: bool
) -> Result:
    """A day whose sessions a condition left out is no day without one."""
    days, lifting = table["ordinal"].to_numpy(), int((table["activity"] == LIFTING).sum())
    trained = distinct(days)
    sessions, weeks = about.counting("sessions", "sessions"), len(covered) / 7
    hours = table["duration"].sum(skipna=False) / 60 if len(table) or weeks else None
    without = len(np.setdiff1d(covered, trained, assume_unique=True)) if weeks else None
    latest = date.fromordinal(trained[-1]) if len(trained) else None
    ago = about.on(latest).counting("days ago")
    return {
        "sessions": sessions(len(table)),
        "lifting_sessions": sessions.named("lifting sessions")(lifting),
        "other_sessions": sessions.named("sessions other than lifting")(len(table) - lifting),
        "activities": about.counting("different activities", "")(table["activity"].nunique()),
        "days_trained": about.counting("days trained")(len(trained)),
        **(
            {}
            if is_filtered
            else {"days_known_without": about.counting("days with no session")(without)}
        ),
        "latest_day": latest,
        "latest_days_ago": latest and ago((history.today - latest).days),
        "sessions_per_week": sessions.per("week").mean(
            np.isin(days, covered).sum() / weeks if weeks >= 1 else None
        ),
        "per_week_over_days": about.counting("days that exports cover")(len(covered) or None),
        "hours": _like(_HOURS, about).total(hours),  # Unknown unless every session was timed.
        **(_how_often(trained, covered, about) if weeks else {}),
    }


def _how_often(days: Days, covered: Days, about: Subject) -> Result:
    share = about.counting("days trained").percent(100 * np.isin(covered, days).mean())
    return {"days_trained_pct": share, **days_apart(days, covered, about, "days trained")}


def _stats(
    history: History, table: "DataFrame", is_known_none: bool, about: Subject, unit: str, only: str
) -> Result:
    """Of one session at a time. Paces of different activities are never mixed."""
    table = without_mixed_paces(table)
    recorded = [only] if only else [name for name in _IN_STATS_IF_RECORDED if table[name].count()]
    stats: Result = {}
    for name in (*_ALWAYS_IN_STATS, *recorded):
        subject = _like(field_subject(history, name, unit), about)
        stats[name] = {"unit": subject.unit, **field_summary(table, name, subject)}
        if len(table) and stats[name]["mean"] is None and name not in ("pace", "speed"):
            stats[name]["recorded_in"] = about.counting(
                f"sessions with {subject.name}", "sessions"
            )(0)
        if "total" in stats[name] and is_known_none:
            stats[name]["total"] = subject.total(0)
    if pace := stats["pace"]["mean"]:
        stats["pace"]["mean_in_words"] = amount(pace.value, pace.unit)
        for name in stats.keys() & {"pace", "speed"}:
            stats[name]["mean_is"] = "from total time and distance"
    return stats


def _partly_recorded(by_activity: dict[str, "DataFrame"], about: Subject) -> ResultTable | None:
    """A session that records no duration adds no hours, yet it took some."""
    names = {"duration": "hours", "mean_hr": "mean_hr_bpm", "energy": "watch_kcal"}
    rows = [
        (activity, names.get(field, field), recorded, len(own))
        for activity, own in by_activity.items()
        for field in ("duration", "distance", "mean_hr", "energy", "elevation", "load")
        if 0 < (recorded := own[field].count()) < len(own)
    ]
    columns: Columns = {
        "activity": LABEL,
        "figure": LABEL,
        "recorded_in": about.counting("sessions", "sessions").of("that record it"),
        "of_sessions": about.counting("sessions", "sessions"),
    }
    return ResultTable(columns, rows) if rows else None


def _by_type(history: History, by_activity: dict[str, "DataFrame"], about: Subject) -> ResultTable:
    def of(field: str) -> Subject:
        return _like(field_subject(history, field), about)

    unit = history.units.distance
    columns: Columns = {
        "activity": LABEL,
        "sessions": about.counting("sessions", "sessions"),
        "hours": _like(_HOURS, about).total,
        "longest_min": of("duration").max,
        f"total_{unit}": of("distance").total,
        f"longest_{unit}": of("distance").max,
        "longest_day": TEXT,
        f"min_per_{unit}": of("pace").mean,
        "mean_hr_bpm": of("mean_hr").mean,
        "watch_kcal": of("energy").total,
    }
    found = {activity: totals(own) for activity, own in by_activity.items()}
    cells = attrgetter(
        *("sessions", "hours", "longest_minutes", "km", "longest_km", "longest_day"),
        *("pace", "mean_hr", "energy_kcal"),
    )
    rows = [(activity, *cells(own)) for activity, own in found.items()]
    if len(rows) > 1:
        count = sum(own.sessions for own in found.values())
        hours = sum(own.hours or 0 for own in found.values())
        columns = {
            **columns,
            "of_sessions_pct": about.named("all sessions").percent,
            "of_hours_pct": about.named("all training time").percent,
        }
        rows = [
            (*row, percent(own.sessions, count), own.hours and percent(own.hours, hours))
            for row, own in zip(rows, found.values(), strict=True)
        ]
    return ResultTable(columns, rows)


def _by_group(history: History, chosen: ChosenSessions, about: Subject) -> Result:
    """A group that no export covers is absent; one without sessions is a row of zeros."""
    table, window, unit = chosen.table, chosen.window, history.units.distance
    known = sessions_a_day(history, window, kind_of(chosen.activity)).days
    grouping = finest_grouping(known, GROUP_ROWS, Grouping.WEEK)
    starts, covered = np.unique(group_starts(known, grouping), return_counts=True)
    sums = sums_by_group(table, grouping, starts)
    columns: dict[str, Subject] = {
        "sessions": about.counting("sessions", "sessions"),
        "lifting": about.counting("lifting sessions", "sessions"),
        "duration": _like(replace(_HOURS, scale=1 / 60), about).total,
        "distance": _like(field_subject(history, "distance"), about).total,
    }
    if len(paced_activities(table)) == 1:
        columns["pace"] = _like(field_subject(history, "pace"), about).mean
    if table["load"].any():
        columns["load"] = _like(field_subject(history, "load"), about).total
    periods = [group_window(start, grouping, window) for start in starts.tolist()]
    rows = zip(periods, covered.tolist(), *(sums[name].tolist() for name in columns), strict=True)
    names = {"duration": "hours", "distance": unit, "pace": f"min_per_{unit}"}
    headed: Columns = {
        "start": DAY,
        "days_with_data": count_of("days with data"),
        **{names.get(name, name): subject for name, subject in columns.items()},
    }
    return {f"by_{grouping}": ResultTable(headed, list(rows)[::-1])}


def _rows(history: History, table: "DataFrame", asked_about: str) -> ResultTable:
    unit = history.units.distance
    fields = {
        "minutes": "duration",
        "sets_done": "sets",
        unit: "distance",
        "mean_hr_bpm": "mean_hr",
        "watch_kcal": "energy",
    }
    more = {
        "started": "start_time",
        f"min_per_{unit}": "pace",
        f"climb_{history.units.elevation}": "elevation",
    }
    shown = table.iloc[:ROWS]
    fields |= {column: field for column, field in more.items() if shown[field].notna().any()}
    columns: Columns = {
        "day": DAY,
        "activity": LABEL,
        "name": LABEL,
        **{column: field_subject(history, field) for column, field in fields.items()},
        "note": TEXT,
    }
    cells = shown[["day", "activity", "name", *fields.values(), "note"]].to_numpy().tolist()
    rows = [(*row, clipped(note, NOTE_LENGTH)) for *row, note in cells]
    if asked_about and asked_about not in fields.values():
        columns = {**columns, asked_about: field_subject(history, asked_about)}
        rows = [(*row, value) for row, value in zip(rows, shown[asked_about], strict=True)]
    return ResultTable(columns, rows, len(table))


def _like(subject: Subject, about: Subject) -> Subject:
    """Over the same sessions."""
    return subject.on(about.days).of(*about.qualifiers)


TOOL = Tool(
    "get_training_sessions",
    "Workouts and lifting sessions as a table, each once. Gives counts, and for one session the "
    "mean, median, sd, min, max and total of duration, distance, pace, speed, elevation, energy, "
    "heart rate, steps and cadence; days since the latest and between them; each activity's "
    "share; also totals by type and week, heart rate zones, training load, best running times from "
    "1k to the marathon, a single run's splits, sets per muscle (a synergist counts half) and the "
    'next workout with its loads. Examples: {"activity":"running","where":"distance > 10 km",'
    '"period":"this_year"}; the longest ride ever is {"activity":"cycling","sort":"distance",'
    '"first":1}; the best 5k is in {"activity":"running","period":"all"}. All-day walking is the '
    'metric distance. For a trend, ask get_metric_series for "running pace", "training load" or '
    f'"pace at 150 bpm". Default {DEFAULT_DAYS} days, or all days with first or last.',
    SessionArguments,
    get_training_sessions,
)

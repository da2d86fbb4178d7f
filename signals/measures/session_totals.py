"""Totals and statistics of the rows of a session table."""

from datetime import date
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from healthqa.domain.history import History
from healthqa.domain.metrics import Reduction
from healthqa.domain.series import Days, Mask, Values
from healthqa.domain.units import converts
from signals.measures.figures import Figures, Subject
from signals.measures.session_table import FIELDS, LIFTING
from signals.measures.statistics import Grouping, group_starts

if TYPE_CHECKING:
    from pandas import DataFrame


class SessionTotals(NamedTuple):
    """None where no session records it."""

    sessions: int
    hours: float | None
    longest_minutes: float | None
    km: float | None
    longest_km: float | None
    longest_day: date | None
    pace: float | None  # All the time over all the distance, so a long run counts for more.
    mean_hr: float | None
    energy_kcal: float | None
    elevation_m: float | None


def totals(table: "DataFrame") -> SessionTotals:
    minutes, km, rates, paces = (
        table[name].to_numpy() for name in ("duration", "distance", "mean_hr", "pace")
    )
    paced, with_rate = ~np.isnan(paces), ~np.isnan(rates)
    furthest = int(np.nanargmax(km)) if np.nansum(km) else None
    return SessionTotals(
        sessions=len(table),
        hours=float(np.nansum(minutes)) / 60 or None,
        longest_minutes=float(np.nanmax(minutes, initial=0)) or None,
        km=float(np.nansum(km)) or None,
        longest_km=None if furthest is None else float(km[furthest]),
        longest_day=None if furthest is None else table["day"].iloc[furthest],
        pace=float(minutes[paced].sum() / km[paced].sum()) if paced.any() else None,
        mean_hr=float(rates[with_rate].mean()) if with_rate.any() else None,
        energy_kcal=float(table["energy"].sum()) or None,
        elevation_m=float(table["elevation"].sum()) or None,
    )


def without_mixed_paces(table: "DataFrame") -> "DataFrame":
    """A mean of a ride's pace and a run's would mean nothing."""
    return table.assign(pace=np.nan, speed=np.nan) if len(paced_activities(table)) > 1 else table


def paced_activities(table: "DataFrame") -> set[str]:
    return set(table["activity"].to_numpy()[~np.isnan(table["pace"].to_numpy())])


def sums_by_group(table: "DataFrame", grouping: Grouping, starts: Days) -> dict[str, Values]:
    """For the groups that begin on `starts`. NaN where there are sessions, but no known sum.

    In NumPy, since pandas took 6 ms for this on a table of any size.
    """
    own = group_starts(table["ordinal"].to_numpy(), grouping)
    is_listed = np.isin(own, starts)
    places = starts.searchsorted(own[is_listed])

    def total(values: Values | Mask) -> Values:
        return np.bincount(places, np.nan_to_num(values[is_listed]), len(starts)).astype(float)

    minutes, km, loads, paces = (
        table[name].to_numpy() for name in ("duration", "distance", "load", "pace")
    )
    sessions, paced = total(np.ones(len(table))), ~np.isnan(paces)

    def where_recorded(values: Values) -> Values:
        return np.where((sessions == 0) | (total(~np.isnan(values)) > 0), total(values), np.nan)

    return {
        "sessions": sessions,
        "lifting": total(table["activity"].to_numpy() == LIFTING),
        "duration": np.where(total(np.isnan(minutes)) == 0, total(minutes), np.nan),
        "distance": where_recorded(km),
        "load": where_recorded(loads),
        "pace": total(minutes * paced) / np.where(total(paced), total(km * paced), np.nan),
    }


def field_subject(history: History, name: str, asked_unit: str = "") -> Subject:
    """In the unit asked for, if that fits the field. Nobody means a climb in miles."""
    field = FIELDS[name]
    unit = history.units.elevation if name == "elevation" else ""
    if converts(field.unit, asked_unit) and not (unit and asked_unit in ("km", "mi")):
        unit = asked_unit
    return Subject.stored_in(field.unit, field.label, history.units, unit)


def field_summary(table: "DataFrame", name: str, about: Subject) -> Figures:
    """Over the sessions that record it, and says so. An extreme is dated by its own day."""
    column = table[name].to_numpy()
    recorded = ~np.isnan(column)
    values, days = column[recorded], table["day"].to_numpy()[recorded]
    adds_up = FIELDS[name].reduction is Reduction.SUM
    if not len(values):
        return dict.fromkeys(
            ("mean", "median", "sd", "min", "max", *(["total"] if adds_up else []))
        )
    mean, is_partial = values.mean(), len(values) < len(table)
    about = about.of("of the sessions that record it" if is_partial else None)
    recorded_in = about.counting(
        f"sessions with {about.name.removesuffix(' in sessions')}", "sessions"
    )
    if name in ("pace", "speed") and (overall := totals(table).pace):
        mean = overall if name == "pace" else 60 / overall
    return {
        **({"recorded_in": recorded_in(len(values))} if is_partial else {}),
        "mean": about.mean(mean),
        "median": about.median(np.median(values)),
        "sd": about.sd(float(np.std(values, ddof=1)) if len(values) > 1 else None),
        "min": about.min.on(days[values.argmin()])(values.min()),
        "max": about.max.on(days[values.argmax()])(values.max()),
        **({"total": about.total(values.sum())} if adds_up else {}),
        **({"range": about.range(np.ptp(values))} if len(values) > 1 else {}),
    }

"""Resting heart rate, HRV and sleep against the person's baseline."""

from dataclasses import replace
from datetime import timedelta

import numpy as np

from healthqa.domain.history import History
from healthqa.domain.window import Window
from healthqa.tools.arguments.windows import Windowed
from healthqa.tools.results.coverage import coverage, dates, metric_coverage
from healthqa.tools.results.differences import new_watch
from healthqa.tools.results.parts import drop_empty, notes_table, percent_change
from healthqa.tools.results.tables import DAY, ResultTable
from healthqa.tools.tool import Result, Tool
from signals.measures.baseline import (
    LOGGED_METRICS,
    MIN_BASELINE_DAYS,
    against_baseline,
    baseline_needs,
    usual_days,
)
from signals.measures.daily import DailyMetric, daily_metric
from signals.measures.statistics import Grouping, finest_grouping, mean
from signals.measures.tables import by_period, daily_table, period_rows

DEFAULT_DAYS = 7
ROWS = 21
NEW_WATCH_DAYS = 180  # A watch older than this explains no recent change.
_MARKERS = {"resting_hr": "resting_hr_bpm", "hrv": "hrv_ms", "sleep": "sleep_h"}
_STAGES = ("sleep_deep", "sleep_rem", "sleep_core", "sleep_awake", "time_in_bed", "naps")


def get_recovery(history: History, given: Windowed) -> Result:
    window = given.window(history, DEFAULT_DAYS)
    markers = [daily_metric(history, name) for name in _MARKERS]
    days = np.unique(np.concatenate([marker.series(window).days for marker in markers]))
    left_out = {day: why for marker in markers for day, why in marker.left_out(window).items()}
    result = {marker.metric.name: _marker(marker, window) for marker in markers}
    result["sleep"] |= drop_empty(
        stages=_stages(history, window),
        bedtime=_timing(daily_metric(history, "bedtime"), window),
        wake_time=_timing(daily_metric(history, "wake_time"), window),
    )
    grouping = finest_grouping(days, ROWS)
    return {
        "window": coverage(window, len(days), left_out),
        **result,
        **drop_empty(notes=notes_table(history.notes(window))),
        f"by_{grouping}": _rows(markers, window, grouping),
    }


def _marker(marker: DailyMetric, window: Window) -> Result:
    account = metric_coverage(marker, window)
    lately = Window(window.start - timedelta(NEW_WATCH_DAYS), window.end)
    return {
        "unit": marker.unit,
        **_mean(marker, window),
        **_against_baseline(marker, window),
        **drop_empty(has_data=account.get("has_data"), new_watch=new_watch(marker, lately)),
    }


def _mean(asked: DailyMetric, window: Window) -> Result:
    series, about = asked.series(window), asked.subject.on(window)
    return {"days": about.days_with_data(len(series)), "mean": about.mean(mean(series))}


def _against_baseline(marker: DailyMetric, window: Window) -> Result:
    history, name = marker.history, marker.metric.name
    found = against_baseline(history, name, window)
    if found is None:
        # The days that a baseline needs may be inside the window, which it must leave out.
        is_long = len(history.series(name, window)) > DEFAULT_DAYS + MIN_BASELINE_DAYS
        needs = "a shorter window" if is_long else baseline_needs(history, name, window)
        return {"baseline": None, "status": "unknown", "needs": needs}
    usual = found.baseline
    status = "above" if found.z > 1 else "below" if found.z < -1 else "within"
    about = marker.subject.on(window)
    norm, gap = about.named(f"baseline {about.name}").on(usual.window), about.minus("the baseline")
    now, before = history.series(name, window).mean, usual_days(history, name, window)[0].mean
    is_logged = name in LOGGED_METRICS
    return {
        **({"geometric_mean": about.of("geometric").mean(found.recent)} if is_logged else {}),
        "baseline": {
            **dates(usual.window),
            "days": norm.days_with_data(usual.days),
            "mean": norm.mean(before),
            **({"geometric_mean": norm.of("geometric").mean(usual.mean)} if is_logged else {}),
            "usual_from": norm.of("bottom of the usual range")(usual.low),
            "usual_to": norm.of("top of the usual range")(usual.high),
            **drop_empty(restarted_by_new_watch=usual.restarted and usual.restarted.day),
        },
        "minus_baseline": gap.mean(now - before),
        "change_pct": gap.mean.percent(percent_change(now, before)),
        "z": replace(gap.mean, unit="SD", scale=1)(found.z),
        "status": f"{status} the usual range",
        **({"z_and_status_use": "the geometric means"} if is_logged else {}),
    }


def _stages(history: History, window: Window) -> Result:
    """Daily means, in hours."""
    stages = [daily_metric(history, name) for name in _STAGES]
    return {each.metric.name: _mean(each, window) for each in stages if each.series(window)}


def _timing(clock: DailyMetric, window: Window) -> Result | None:
    found = clock.summary(clock.series(window), clock.subject.on(window))
    keys = {"mean": "mean", "earliest": "min", "latest": "max", "sd_min": "sd"}
    return {key: found[name] for key, name in keys.items()} if found["mean"] else None


def _rows(markers: list[DailyMetric], window: Window, grouping: Grouping) -> ResultTable:
    table = daily_table(**{each.metric.name: each.series(window) for each in markers})
    rows = period_rows(by_period(table, grouping).mean(), grouping, window)[::-1]
    subjects = (each.subject if grouping is Grouping.DAY else each.subject.mean for each in markers)
    return ResultTable({"start": DAY, **dict(zip(_MARKERS.values(), subjects, strict=True))}, rows)


TOOL = Tool(
    "get_recovery",
    "Resting heart rate, HRV and sleep (length, stages, timing) against the person's own "
    "baseline from before the window, and any step that came with a new watch. Example: "
    '{"period": "last_week"}. Last night is in get_today. It is no diagnosis: for alarming '
    f"readings or symptoms, send the person to a clinician. Default {DEFAULT_DAYS} days.",
    Windowed,
    get_recovery,
)

"""Blood pressure in a result, always with both of its numbers."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from healthqa.domain.health_records import (
    BLOOD_PRESSURE,
    HealthRecord,
)
from healthqa.domain.history import History
from healthqa.domain.series import Days
from healthqa.domain.window import Window
from healthqa.phrases.conditions import Condition
from healthqa.phrases.records import (
    pressure_limit,
)
from healthqa.tools.results.coverage import count_of, coverage
from healthqa.tools.results.differences import difference_between
from healthqa.tools.results.parts import drop_empty
from healthqa.tools.results.readings import (
    READINGS_LISTED,
    latest_readings,
    reading_result,
)
from healthqa.tools.tool import Result
from signals.measures.blood_pressure import (
    HALVES,
    HOME_LIMIT,
    MeanPressure,
    pair,
    summarise_pressure,
)
from signals.measures.daily import DailyMetric, all_days, daily_metric
from signals.measures.figures import Statistic, percent
from signals.measures.formulas import pressure_during
from signals.source_freshness import exported_through


def pressure_where(history: History, window: Window, where: Condition) -> Result:
    days = history.series("systolic", window).days
    met, unmet = (int(np.isin(days, chosen).sum()) for chosen in (where.met, where.unmet))
    days_met = count_of("days", window).of(where.describes)
    result: Result = {
        "condition": where.text,
        "days_met": days_met(met),
        "days_judged": count_of("days that could be judged", window)(met + unmet),
        "met_pct": days_met.percent(percent(met, met + unmet)),
    }
    readings = [pair(each) for each in history.records(BLOOD_PRESSURE, window)]
    if readings and not where.lag and (limit := pressure_limit(where.text)):
        counted = count_of("blood pressure readings", window, "")
        within, held = counted.of(str(limit)), limit.holds(*np.array(readings).T).sum()
        result["readings_met"] = within(held)
        result["readings_met_pct"] = within.percent(percent(held, len(readings)))
        result["readings_judged"] = counted(len(readings))
    return result


def times_of_day(asked: DailyMetric, window: Window) -> Result:
    """For the summary of either half of blood pressure."""
    half, about = asked.metric.name, asked.subject.on(window)
    if half not in HALVES:
        return {}
    found = summarise_pressure(asked.history, window)
    return {
        f"{part}_mean": about.of(f"{part} readings").mean(getattr(mean, half))
        for part, mean in (("morning", found.morning), ("evening", found.evening))
        if mean
    }


def _extreme(reading: HealthRecord, half: str, statistic: Statistic) -> Result:
    """Only the half that it was chosen by is an extreme."""
    result = reading_result(reading)
    return result | {half: replace(result[half], statistic=statistic)}


def _morning_minus_evening(history: History, window: Window) -> Result:
    """Of the days that have both."""
    result: Result = {}
    for half in HALVES:
        asked = daily_metric(history, half)
        morning, evening = (
            pressure_during(asked, part).series(window) for part in ("morning", "evening")
        )
        morning, evening = morning.paired(evening)
        if morning:
            gap = (
                asked.subject.on(window)
                .of("morning readings", "on days with both")
                .minus("evening readings")
            )
            result[half] = difference_between(asked, morning, evening, gap)
            result["days_with_both"] = count_of("days with morning and evening readings", window)(
                len(morning)
            )
    return result


def _weekly(history: History, window: Window, readings: Sequence[HealthRecord]) -> Result:
    """From the first reading ever to the end of the export: other days could hold none."""
    if not readings:
        return {}
    first = history.records(BLOOD_PRESSURE, all_days(history))[0].day
    last = max(readings[-1].day, exported_through(history, "systolic"))
    days = Window(max(window.start, first), min(window.end, last))
    if days.days < 7:
        return {}
    count = count_of("blood pressure readings", days, "readings")
    return {
        "readings_per_week": count.per("week").mean(7 * len(readings) / days.days),
        "per_week_over_days": count_of("days that could have readings", days)(days.days),
    }


def pressure_result(history: History, window: Window, only: Days | None, which: str) -> Result:
    found = summarise_pressure(history, window, only)
    subjects = [daily_metric(history, half).subject.on(window).of(which) for half in HALVES]

    def mean(of: MeanPressure | None, counted: str, part: str = "") -> Result | None:
        if of is None:
            return None
        halves = zip(HALVES, subjects, of[:2], strict=True)
        name, unit = ("days with data", "days") if counted == "days" else (counted, "")
        size = subjects[0].of(part).counting(name, unit)(of.size)
        return {half: about.of(part).mean(mmhg) for half, about, mmhg in halves} | {counted: size}

    limit = "/".join(map(str, HOME_LIMIT))
    over = subjects[0].counting(f"days with a mean of {limit} or more")
    unread = subjects[0].counting("days with only a mean")(found.days_without_readings or None)
    readings = count_of("blood pressure readings", window, "readings").of(which)
    whole = history.series("systolic")
    account = coverage(window, len(whole.within(window)), history.left_out("systolic", window))
    if whole and not whole.within(window):
        account["has_data"] = f"from {whole.first_day} to {whole.last_day}"
    return {
        "unit": "mmHg",
        "window": account,
        "mean": mean(found.mean, "days"),
        **drop_empty(
            morning_mean=mean(found.morning, "readings", "before noon"),
            evening_mean=mean(found.evening, "readings", "from 17:00"),
            morning_minus_evening=_morning_minus_evening(history, window) if only is None else None,
            reading_count=readings(len(found.readings) or None),
            **(_weekly(history, window, found.readings) if only is None and not unread else {}),
            highest_reading=found.highest and _extreme(found.highest, "systolic", Statistic.MAX),
            highest_diastolic_reading=found.highest_diastolic
            and _extreme(found.highest_diastolic, "diastolic", Statistic.MAX),
            lowest_reading=found.lowest and _extreme(found.lowest, "systolic", Statistic.MIN),
            days_at_or_over_home_limit=found.mean and over(found.days_over_limit),
            days_with_only_a_mean=unread,
        ),
        **latest_readings(found.readings, most=READINGS_LISTED // 2),
        "meaning": f"The limit for a home average is {limit}. For a trend, ask for systolic.",
    }

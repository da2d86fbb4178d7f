"""Health records in a result: each reading, test or symptom as it was recorded."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from healthqa.domain.health_records import (
    BLOOD_PRESSURE,
    MOOD,
    HealthRecord,
    Topic,
)
from healthqa.domain.history import History
from healthqa.domain.labs import LAB_PREFIX
from healthqa.domain.plan import NoteKind
from healthqa.domain.series import Days
from healthqa.domain.window import Window
from healthqa.phrases.conditions import Condition
from healthqa.phrases.errors import WITHHELD
from healthqa.phrases.records import (
    GROUPS,
    NEEDS_EXPORT,
    days_recorded,
    records_named,
)
from healthqa.tools.results.blood_pressure import pressure_result, pressure_where
from healthqa.tools.results.coverage import count_of, coverage
from healthqa.tools.results.cycles import current_cycle, cycles_result
from healthqa.tools.results.parts import drop_empty, notes_table
from healthqa.tools.results.readings import (
    BOUNDS,
    READINGS_LISTED,
    latest_readings,
    outside_range_by,
    reading_result,
    record_subject,
)
from healthqa.tools.results.tables import LABEL, TEXT, Columns, ResultTable
from healthqa.tools.tool import Result, ToolError
from signals.measures.cycles import cycles
from signals.measures.daily import DailyMetric, daily_metric
from signals.measures.figures import percent
from signals.measures.record_series import (
    CYCLE_LENGTH,
    PERIOD_LENGTH,
    against_range,
    is_exact,
    record_series,
)

_GLUCOSE_PARTS = ("in", "below", "above")


def records_result(history: History, name: str, window: Window, where: Condition | None) -> Result:
    result = _readings(
        history, name, window, where.met if where else None, where.describes if where else ""
    )
    if where is None or "notice" in result:
        return result
    if name == BLOOD_PRESSURE:
        return {"metric": name, "where": pressure_where(history, window, where), **result}
    # A symptom is counted on both sides, so that "is it more common then" has its answer.
    days, about = days_recorded(history, name).series(window).days, count_of("days", window)
    counts: Result = {"condition": where.text}
    for key, chosen, which in (
        ("met", where.met, where.describes),
        ("other", where.unmet, "other"),
    ):
        had, every = int(np.isin(days, chosen).sum()), about.of(which)
        recorded = every.of(f"with {name.replace('_', ' ')}")
        counts |= {
            "days_met" if key == "met" else "other_days": recorded(had),
            f"all_{key}_days": every(len(chosen)),
            f"pct_of_all_{key}_days": recorded.percent(percent(had, len(chosen))),
        }
    return {"metric": name, "where": counts, **result}


def window_of_latest(history: History, name: str, window: Window, count: int) -> Window:
    if numbers := record_series(history, name):
        days = [day for day, _ in numbers[1].within(window).items()]
    else:
        days = sorted({each.day for each in records_named(history, name, window)})
    return Window(days[-count:][0], window.end) if days else window


def _readings(history: History, name: str, window: Window, only: Days | None, which: str) -> Result:
    """`only` are the days that met a condition, which `which` describes."""
    if name in history.needs_export:
        return {"metric": name, "readings": [], "notice": NEEDS_EXPORT}
    if name == BLOOD_PRESSURE:
        return {"metric": name, **pressure_result(history, window, only, which)}
    if name in (CYCLE_LENGTH, PERIOD_LENGTH):
        if only is not None:
            raise ToolError(f"{name} takes no where, as a cycle spans many days. Give a window.")
        return {"metric": name, **cycles_result(history, name, window)}
    every = records_named(history, name)
    chosen = None if only is None else set(only.tolist())
    found = [
        each
        for each in every
        if each.days_within(window) and (chosen is None or each.day.toordinal() in chosen)
    ]
    result: Result = {"metric": name, "window": coverage(window, len({r.day for r in found}), {})}
    if every and not found:
        result["window"]["has_data"] = f"from {every[0].day} to {every[-1].day}"
    if name in GROUPS:
        result |= {"recorded": kinds_table(found), **withheld_notice(history)}
        result |= _latest_of_group(history, found, name)
    elif found:
        result |= {"label": found[-1].label, "summary": _summary(history, found, window, which)}
    if name not in GROUPS or Topic.ECG in GROUPS[name]:
        result |= latest_readings(found, named=name in GROUPS)
    return result | _related(history, name, window) | {"meaning": _meaning(name, every)}


def _latest_of_group(history: History, found: Sequence[HealthRecord], name: str) -> Result:
    """How long ago the last was, and how far each test's latest result is outside its range."""
    if not found:
        return {}
    ago = count_of("days ago").on(found[-1].day).of(f"latest {name.replace('_', ' ')}")
    latest = {each.name: each for each in found}
    outside = [
        (key, by, each.unit) for key, each in latest.items() if (by := outside_range_by(each))
    ]
    columns: Columns = {"name": LABEL, "by": TEXT, "unit": TEXT}
    return drop_empty(
        latest_days_ago=ago((history.today - found[-1].day).days),
        outside_range=ResultTable(columns, outside) if outside else None,
    )


def _related(history: History, name: str, window: Window) -> Result:
    """What the question may really be about: a noted medication, or a test by another name."""
    if name == "medications":
        noted = (each for each in history.notes(window) if each.kind is NoteKind.MEDICATION)
        return drop_empty(notes=notes_table(noted))
    is_missing = name.startswith(LAB_PREFIX) and name not in GROUPS and not history.records(name)
    labs = history.records_about(Topic.LAB) if is_missing else []
    return {"other_labs": kinds_table(labs)} if labs else {}


def withheld_notice(history: History) -> Result:
    """The same whether or not there is anything to withhold."""
    return {"withheld": WITHHELD} if history.withheld else {}


def kinds_table(records: Sequence[HealthRecord]) -> ResultTable:
    """One row for each name, the most recent first."""
    counts = Counter(each.name for each in records if each.happened)
    latest = {each.name: each for each in records if each.topic is not Topic.BODY}
    columns: Columns = {
        "name": LABEL,
        "times": count_of("times recorded", unit=""),
        **dict.fromkeys(("last", "last_value", "unit", "flag"), TEXT),
    }
    rows = [
        (name, counts[name], each.day, *_last_value(each), against_range(each) or None)
        for name, each in sorted(latest.items(), key=lambda item: item[1].day, reverse=True)
    ]
    return ResultTable(columns, rows)


def listed_records(history: History) -> Result:
    """For list_metrics."""
    every = sorted(
        (each for name in history.latest_records for each in history.records(name)),
        key=lambda each: each.day,
    )
    table = kinds_table(every)
    return {
        **drop_empty(
            records=table if table.rows else None,
            cycles=f"{CYCLE_LENGTH}, {PERIOD_LENGTH}" if cycles(history) else None,
            import_again_to_see=sorted(history.needs_export),
        ),
        **withheld_notice(history),
    }


def todays_records(history: History, records: Sequence[HealthRecord]) -> Result:
    today = [each for each in records if each.topic is not Topic.BODY]
    readings = [reading_result(each, named=True) for each in today[-READINGS_LISTED // 2 :]]
    return drop_empty(records=readings, cycle=current_cycle(history))


def time_in_range(asked: DailyMetric, window: Window) -> Result:
    """For the summary of glucose."""
    if asked.metric.name != "blood_glucose":
        return {}
    shares = {part: daily_metric(asked.history, f"glucose_{part}_range") for part in _GLUCOSE_PARTS}
    return {
        f"time_{part}_range_pct": share.subject.on(window).mean(series.mean)
        for part, share in shares.items()
        if (series := share.series(window))
    }


def _last_value(record: HealthRecord) -> tuple[object, str | None]:
    if record.name == BLOOD_PRESSURE:
        return None, record.unit
    shown = reading_result(record)
    unit = f"{record.unit} ({shown['bound']})" if "bound" in shown else shown.get("unit")
    return shown["value"], unit


def _summary(history: History, found: Sequence[HealthRecord], window: Window, which: str) -> Result:
    last = found[-1]
    about = record_subject(last).on(window).of(which)
    days = {day for each in found if each.happened for day in each.days_within(window)}
    summary: Result = {"days": about.counting(f"days with {about.name}")(len(days))}
    if last.name == MOOD and (numbers := record_series(history, MOOD)):
        series = numbers[1]
        means = [value for day, value in series.items() if day in days]
        summary["mean"] = about.mean(sum(means) / len(means))
    elif is_exact(last) and last.name.startswith(LAB_PREFIX):
        same = [each for each in found if is_exact(each) and each.unit == last.unit]
        for key, earlier in zip(("previous", "first"), (same[-2:-1], same[:-2][:1]), strict=True):
            for each in earlier:
                change = about.on(Window(each.day, last.day)).minus(f"the {key} result")
                summary[f"latest_minus_{key}"] = change((last.value or 0) - (each.value or 0))
    else:
        words = Counter(each.word for each in found if each.word and each.word not in BOUNDS)
        times = {
            word: about.counting(f"{about.name}: {word}", "")(n) for word, n in words.most_common(8)
        }
        summary |= drop_empty(times=times)
    ago = about.on(last.day).counting("days ago")((history.today - last.day).days)
    latest = reading_result(last)["value"]
    return summary | {"latest": latest, "latest_day": last.day, "latest_days_ago": ago}


def _meaning(name: str, every: Sequence[HealthRecord]) -> str:
    if name.startswith(LAB_PREFIX):
        if not every:
            return "No such result before today. They come from clinical records, or are typed in."
        return "low and high are the laboratory's own range. A flag is not a diagnosis."
    if name == MOOD:
        return "From -1 (very unpleasant) to 1 (very pleasant)."
    return "A day without a record may simply not have been logged or measured."

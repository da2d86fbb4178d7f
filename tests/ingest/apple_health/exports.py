"""Writes small made-up exports. Times are "DD HH:MM" in January 2026, in UTC."""

import zipfile
from datetime import date
from xml.sax.saxutils import quoteattr
from zoneinfo import ZoneInfo

from ingest.apple_health.reader import read
from ingest.export_file import ExportFile


def device(model, hardware):
    return (
        f"<<HKDevice: 0x28148bf70>, name:{model}, manufacturer:Apple Inc., model:{model}, "
        f"hardware:{hardware}, software:11.1>"
    )


WATCH = {"sourceName": "Wrist", "device": device("Watch", "Watch7,2")}
NEW_WATCH = {"sourceName": "Wrist", "device": device("Watch", "Watch8,1")}
PHONE = {"sourceName": "Pocket", "device": device("iPhone", "iPhone15,2")}
TYPED = '<MetadataEntry key="HKWasUserEntered" value="1"/>'


def app(name):
    return {"sourceName": name}


def jan(day):
    return date(2026, 1, day)


def stamp(time):
    return f"2026-01-{time}:00 +0000" if len(time) == len("DD HH:MM") else time


def element(name, inside="", **attributes):
    pairs = "".join(f" {k}={quoteattr(str(v))}" for k, v in attributes.items() if v is not None)
    return f"<{name}{pairs}>{inside}</{name}>" if inside else f"<{name}{pairs}/>"


def record(kind, value, unit, start, end=None, by=WATCH, inside=""):
    kind = f"HK{'Quantity' if unit else 'Category'}TypeIdentifier{kind}"
    times = {"startDate": stamp(start), "endDate": stamp(end or start)}
    return element("Record", inside, type=kind, **by, unit=unit, **times, value=value)


def steps(count, start, end=None, by=WATCH, inside=""):
    return record("StepCount", count, "count", start, end, by, inside)


def energy(kcal, start, end=None, by=WATCH):
    return record("ActiveEnergyBurned", kcal, "kcal", start, end, by)


def pulse(bpm, time, by=WATCH):
    return record("HeartRate", bpm, "count/min", time, by=by)


def slept(stage, start, end, by=WATCH, inside=""):
    value = f"HKCategoryValueSleepAnalysis{stage}"
    return record("SleepAnalysis", value, None, start, end, by, inside)


def in_zone(name):
    return element("MetadataEntry", key="HKTimeZone", value=name)


def rings(day, kcal, minutes, hours, unit="kcal"):
    return element(
        "ActivitySummary",
        dateComponents=jan(day),
        activeEnergyBurned=kcal,
        activeEnergyBurnedUnit=unit,
        appleExerciseTime=minutes,
        appleStandHours=hours,
    )


def workout(activity, start, end, by=WATCH, inside="", **totals):
    kind = {"workoutActivityType": f"HKWorkoutActivityType{activity}"}
    times = {"startDate": stamp(start), "endDate": stamp(end)}
    return element("Workout", inside, **kind, **by, **times, **totals)


def xml(*elements, made="31 12:00"):
    body = "\n ".join([element("ExportDate", value=stamp(made)), *elements])
    return f'<?xml version="1.0"?>\n<HealthData locale="en_GB">\n {body}\n</HealthData>\n'.encode()


def zipped(path, members, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def read_path(path, zone="UTC"):
    return read(ExportFile(path, ZoneInfo(zone)))


def dailies(batch, name):
    return next((days for metric, days in batch.observations.items() if metric.name == name), {})


def values(batch, name):
    """By day of the month, without float noise."""
    return {day.day: round(daily.value, 6) for day, daily in dailies(batch, name).items()}

"""Small exports from the Health app, with one record a day from each named source."""

from datetime import timedelta

from tests.support.batches import march, noon

_TYPES = {
    "steps": ("StepCount", "count"),
    "weight": ("BodyMass", "kg"),
    "calories": ("DietaryEnergyConsumed", "Cal"),
}
_STAMP = "%Y-%m-%d %H:%M:%S +0000"


def records(metric, source, by_march_day, hour=9):
    kind, unit = _TYPES[metric]
    return [
        f'<Record type="HKQuantityTypeIdentifier{kind}" sourceName="{source}" unit="{unit}"'
        f' startDate="{march(day)} {hour:02}:00:00 +0000"'
        f' endDate="{march(day)} {hour:02}:10:00 +0000" value="{value}"/>'
        for day, value in by_march_day.items()
    ]


def run(day, hour=7, by="Watch"):
    return [
        '<Workout workoutActivityType="HKWorkoutActivityTypeRunning" duration="30"'
        f' durationUnit="min" sourceName="{by}" startDate="{march(day)} {hour:02}:00:00 +0000"'
        f' endDate="{march(day)} {hour:02}:30:00 +0000"/>'
    ]


def apple_xml(made, *parts, born="1988-01-01"):
    """`made` is the day of March on whose noon it was exported; a fraction makes that later."""
    made_at = noon(int(made)) + timedelta(made % 1)
    me = f'<Me HKCharacteristicTypeIdentifierDateOfBirth="{born}"/>' if born else ""
    lines = [line for part in parts for line in part]
    head = ['<?xml version="1.0" encoding="UTF-8"?>', '<HealthData locale="en_US">']
    return "\n".join(
        [*head, f'<ExportDate value="{made_at:{_STAMP}}"/>', me, *lines, "</HealthData>"]
    )

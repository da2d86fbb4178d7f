"""Form fields that accept what people type."""

import re
from contextlib import suppress
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from healthqa.domain.units import UnknownUnitError, convert
from ingest.batch import EARLIEST_DAY, LATEST_DAY
from ingest.tables.numbers import read_number

_DIGITS_AND_UNIT = re.compile(r"([-−+\d\s.,'’]+)([^\d]*)")
_HOURS_AND_MINUTES = re.compile(r"(\d{1,2}) ?[:h] ?([0-5]\d)(?: ?min)?")
_FEET_AND_INCHES = re.compile(r"""(\d) ?(?:['’′]|ft) ?(\d{1,2}(?:\.\d)?)? ?(?:["”″]|''|in)?""")


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    default_validators = [MinValueValidator(EARLIEST_DAY), MaxValueValidator(LATEST_DAY)]


class AmountField(forms.Field):
    """Cleans to the stored unit. The plausible range settles whether 2,200 means 2.2 or 2200."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})

    def __init__(self, label: str, unit: str, low: float, high: float, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.noun, self.unit, self.low, self.high = label, unit, low, high
        self.show_in(unit)

    def show_in(self, unit: str) -> None:
        self.shown_unit = unit
        self.label = self.noun if unit == "count" else f"{self.noun} ({unit})"

    def prepare_value(self, value: object) -> object:
        return f"{self._shown(value):.5g}" if isinstance(value, float) else value

    def to_python(self, value: object) -> float | None:
        if not (text := str(value or "").strip()[:40]):
            return None
        plausible = {each for each in self._readings(text) if self.low <= each <= self.high}
        if len(plausible) != 1:
            low, high = (f"{round(self._shown(each), 2):,g}" for each in (self.low, self.high))
            raise forms.ValidationError(f"Enter a number from {low} to {high}.")
        return plausible.pop()

    def _shown(self, stored: float) -> float:
        return convert(stored, self.unit, self.shown_unit)

    def _readings(self, text: str) -> list[float]:
        if self.unit == "h" and (time := _HOURS_AND_MINUTES.fullmatch(text)):
            return [int(time[1]) + int(time[2]) / 60]
        if self.unit == "cm" and (height := _FEET_AND_INCHES.fullmatch(text)):
            return [convert(12 * int(height[1]) + float(height[2] or 0), "in", "cm")]
        if found := _DIGITS_AND_UNIT.fullmatch(text):
            numbers = {read_number(found[1].strip(), mark) for mark in ".,"}
            unit = found[2].strip() or self.shown_unit
            with suppress(UnknownUnitError):
                return [convert(each, unit, self.unit) for each in numbers if each is not None]
        return []

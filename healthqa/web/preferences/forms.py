"""What the person can set. Each form saves itself."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from healthqa.domain.plan import Note, NoteKind, Phase
from healthqa.domain.units import Units
from healthqa.domain.window import Window
from healthqa.store import editing
from healthqa.web.fields import AmountField, DayField

PHASES = {"cut": "Lose weight", "maintain": "Maintain", "gain": "Gain weight"}


@cache
def zones() -> dict[str, str]:
    """By their names as people type them."""
    return {_as_typed(name): name for name in sorted(available_timezones() - {"localtime"})}


def _as_typed(zone: str) -> str:
    return zone.strip().lower().replace(" ", "_")


class SavingForm(forms.Form):
    saved = ""

    def __init__(self, *args: Any, units: Units, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.auto_id = f"{type(self).__name__}-%s"  # Several forms share a page.
        for field in self.fields.values():
            if isinstance(field, AmountField):
                field.show_in(units.name(field.unit))

    def save(self) -> None:
        raise NotImplementedError


class UnitsForm(SavingForm):
    saved = "Your units and time zone are saved."

    time_zone = forms.CharField(
        widget=forms.TextInput({"list": "zones", "autocapitalize": "none", "spellcheck": "false"}),
        help_text="It decides where each day ends.",
    )
    mass_unit = forms.ChoiceField(label="Weight in", choices={"kg": "Kilograms", "lb": "Pounds"})
    distance_unit = forms.ChoiceField(
        label="Distance in", choices={"km": "Kilometres", "mi": "Miles"}
    )
    height_cm = AmountField(
        "Height", "cm", 100, 250, help_text="Optional. It keeps advice on weight safe."
    )

    def clean_time_zone(self) -> str:
        typed = _as_typed(self.cleaned_data["time_zone"])
        cities = {key.rpartition("/")[2]: name for key, name in reversed(zones().items())}
        if name := zones().get(typed) or cities.get(typed):
            return name
        raise forms.ValidationError("Choose one from the list, such as Europe/London.")

    def save(self) -> None:
        chosen = {name: self.cleaned_data[name] for name in UnitsForm.base_fields}
        editing.set_preferences(confirmed=True, **chosen)


class PhaseForm(SavingForm):
    saved = "The phase is saved."

    phase = forms.ChoiceField(label="Goal", choices=PHASES)
    since = DayField(label="Since when?")
    weight_kg = AmountField("Goal weight", "kg", 30, 300, help_text="Optional.")
    weekly_rate_pct = AmountField(
        "Rate a week", "%", 0.05, 1.5, help_text="Optional. A share of your body weight."
    )

    def save(self) -> None:
        given = self.cleaned_data
        phase = Phase(given["phase"])
        rate = None if phase is Phase.MAINTAIN else given.get("weekly_rate_pct")
        editing.set_goal(given["since"], phase, given.get("weight_kg"), rate)


class FirstRunForm(UnitsForm, PhaseForm):
    saved = "Saved. Now add your exports."
    field_order = ["time_zone", "mass_unit", "distance_unit", "phase", "since"]

    phase = forms.ChoiceField(
        label="Goal",
        required=False,
        choices={"": "Not now", **PHASES},
        help_text="MacroFactor’s export can supply it.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["since"].required = bool(self.data.get("phase"))
        del self.fields["weight_kg"], self.fields["weekly_rate_pct"]

    def save(self) -> None:
        UnitsForm.save(self)
        if self.cleaned_data["phase"]:
            PhaseForm.save(self)


class TargetsForm(SavingForm):
    saved = "The targets are saved."

    since = DayField(label="Since when?")
    calories = AmountField("Calories", "kcal", 800, 10_000)
    protein = AmountField("Protein", "g", 20, 500)
    carbs = AmountField("Carbs", "g", 5, 1500)
    fat = AmountField("Fat", "g", 10, 500)
    steps = AmountField("Steps", "count", 500, 100_000)
    sleep = AmountField("Sleep", "h", 4, 12)
    weekly_sessions = AmountField("Sessions a week", "count", 1, 14)

    def clean(self) -> None:
        if not (self.errors or self._given()):
            raise forms.ValidationError("Fill in at least one target.")

    def save(self) -> None:
        for metric, value in self._given().items():
            editing.set_target(self.cleaned_data["since"], metric, value)

    def _given(self) -> dict[str, float]:
        return {name: v for name, v in self.cleaned_data.items() if isinstance(v, float)}


class NoteForm(SavingForm):
    saved = "The note is saved."

    kind = forms.ChoiceField(
        label="What", choices={kind: kind.replace("_", " ").capitalize() for kind in NoteKind}
    )
    first_day = DayField(label="From")
    last_day = DayField(label="To", required=False, help_text="Leave it empty for one day.")
    text = forms.CharField(label="Note", required=False, max_length=200)

    def clean_last_day(self) -> object:
        first, last = self.cleaned_data.get("first_day"), self.cleaned_data["last_day"]
        if first and last and last < first:
            raise forms.ValidationError("It cannot end before it starts.")
        return last or first

    def save(self) -> None:
        given = self.cleaned_data
        days = Window(given["first_day"], given["last_day"])
        editing.add_note(Note(days, NoteKind(given["kind"]), given["text"]))

"""One logged food."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class Food:
    day: date
    name: str
    calories: float | None = None
    protein: float | None = None
    carbs: float | None = None
    fat: float | None = None
    time: str = ""  # "19:38", local, where the log has it.

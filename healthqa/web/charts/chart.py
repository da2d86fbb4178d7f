"""What a chart shows. Values are already in display units."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from healthqa.domain.partial import PartialValue
from healthqa.domain.series import NO_DAYS, Series
from healthqa.domain.window import Window


class Mark(StrEnum):
    BAND = "band"
    BARS = "bars"  # Several layers of bars stack, the first at the bottom.
    TARGET = "target"
    DOTS = "dots"
    LINE = "line"


@dataclass(frozen=True)
class Layer:
    mark: Mark
    label: str
    series: Series
    high: Series = NO_DAYS  # A band's upper edge; `series` is its lower one.
    style: str = ""  # Classes from charts.css.
    joins_days: int = 1  # A line breaks where two values are further apart.


@dataclass(frozen=True)
class Chart:
    title: str
    window: Window
    unit: str
    layers: Sequence[Layer]
    tone: str = "other"
    incomplete: Sequence[PartialValue] = ()
    daily: bool = False  # For values such as records, which an average would misstate.

    @property
    def has_bars(self) -> bool:
        return any(layer.mark is Mark.BARS for layer in self.layers)

    def __bool__(self) -> bool:
        measured = (each for each in self.layers if each.mark not in (Mark.TARGET, Mark.BAND))
        return bool(self.incomplete) or any(layer.series for layer in measured)

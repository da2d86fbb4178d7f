"""Everything known about the person, complete or not. Only `History` and `PartialDays` read it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, tzinfo
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from healthqa.domain.food import Food
from healthqa.domain.health_records import HealthRecord, Topic
from healthqa.domain.metrics import Metric
from healthqa.domain.plan import Goal, Note, Target
from healthqa.domain.profile import Profile
from healthqa.domain.series import NO_DAYS, Days, Mask, Series, Values
from healthqa.domain.sources import Source
from healthqa.domain.training import Session, Training
from healthqa.domain.units import Units
from healthqa.domain.window import Window

# References to a few strings. As `np.str_` they would take ten times the memory and time to copy.
Texts = NDArray[np.object_]


class DailyRows(NamedTuple):
    """Columns for one metric, one row for each day and source, in any order."""

    days: Days
    sources: Texts
    values: Values
    lows: Values  # NaN where the source gives none.
    highs: Values
    finished: Mask
    devices: Texts

    @classmethod
    def of(
        cls,
        series: Series,
        source: Source,
        finished: Mask | bool = True,
        devices: Sequence[str] | str = "",
    ) -> "DailyRows":
        size = len(series)
        unknown = np.full(size, np.nan)
        return cls(
            series.days,
            np.full(size, np.array(source.value, object)),
            series.values,
            unknown,
            unknown,
            np.full(size, finished),
            np.full(size, np.array(devices, object)),
        )

    @classmethod
    def joined(cls, parts: Sequence["DailyRows"]) -> "DailyRows":
        filled = [each for each in parts if len(each.days)]
        if len(filled) == 1:
            return filled[0]
        return DailyRows._make(map(np.concatenate, zip(*parts, strict=True)))

    def take(self, selection: Mask | Days) -> "DailyRows":
        """One run of rows, as is usual, is not copied: ten years of every metric take 20 MB."""
        places = selection.nonzero()[0] if selection.dtype == bool else selection
        if len(places) and (places[1:] - places[:-1] == 1).all():
            return DailyRows._make(column[places[0] : places[-1] + 1] for column in self)
        return DailyRows._make(column[places] for column in self)


NO_ROWS = DailyRows.of(NO_DAYS, Source.APPLE_HEALTH)


@dataclass(frozen=True)
class Stored:
    """The large parts are functions, so that only what a question needs is loaded."""

    metrics: Mapping[str, Metric] = field(default_factory=dict)
    daily_rows: Callable[[Collection[str]], Mapping[str, DailyRows]] = lambda names: {}
    training: Callable[[], Training] = Training
    foods: Callable[[Window | frozenset[date]], Sequence[Food]] = lambda days: ()
    targets: Callable[[], Sequence[Target]] = tuple
    goals: Sequence[Goal] = ()
    notes: Sequence[Note] = ()
    # The person's own word on whether a day's food log is whole.
    food_rulings: Mapping[date, bool] = field(default_factory=dict)
    # The days that each source's imports cover, oldest first.
    reported: Mapping[Source, Sequence[Window]] = field(default_factory=dict)
    exported_at: Mapping[Source, datetime] = field(default_factory=dict)  # Each one's latest.
    units: Units = field(default_factory=Units)
    zone: tzinfo = UTC
    height_cm: float | None = None
    profile: Profile = field(default_factory=Profile)
    diet_advice_off: bool = False
    records: Callable[[], Sequence[HealthRecord]] = tuple  # In time order, one source a day.
    typed_since: date | None = None  # The day of the first record that the person typed.
    # Categories that an earlier release stored as a 1, whose meaning only a new import can give.
    needs_export: frozenset[str] = frozenset()
    # Set by `withholding`: what was taken out, and the one fact that must outlive that.
    withheld: frozenset[Topic] = frozenset()
    no_intake_advice: Callable[[], Sequence[Window]] = tuple
    # For `History.measured_sessions`: by measure and place, a session and its result.
    session_measures: dict[object, dict[int, tuple[Session, object]]] = field(default_factory=dict)

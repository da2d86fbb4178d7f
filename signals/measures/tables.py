"""Data that is a table, in pandas. Tables of days are indexed by `date.toordinal()`.

pandas takes longer to import than most commands take to run, so it is imported on first use.
"""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any

import numpy as np

from healthqa.domain.series import Series
from healthqa.domain.window import Window
from signals.measures.statistics import Grouping, group_starts, group_window

if TYPE_CHECKING:
    from pandas import DataFrame
    from pandas.api.typing import DataFrameGroupBy


def table_of(
    rows: Sequence[Sequence[object]], columns: Iterable[str], days: Iterable[date] | None = None
) -> "DataFrame":
    import pandas as pd

    index = None if days is None else pd.Index([day.toordinal() for day in days], dtype="int64")
    return pd.DataFrame(rows, index, list(columns))


def number_table(days: Iterable[date], **columns: Sequence[float | None]) -> "DataFrame":
    """None is NaN. It takes a third of the time of `table_of`, which looks at each cell's type."""
    import pandas as pd

    cells = np.array(list(columns.values()), float).T
    return pd.DataFrame(cells, np.fromiter(map(date.toordinal, days), np.int64), list(columns))


def daily_table(**columns: Series) -> "DataFrame":
    """A row for each day on which any of them has a value. A gap is NaN."""
    import pandas as pd

    return pd.DataFrame({name: pd.Series(each.values, each.days) for name, each in columns.items()})


def by_period(table: "DataFrame", grouping: Grouping) -> "DataFrameGroupBy[Any, Any]":
    """Unlike `resample`, it leaves out a period with no rows, which would sum to a false zero."""
    return table.groupby(group_starts(table.index.to_numpy("int64"), grouping))


def period_rows(table: "DataFrame", grouping: Grouping, window: Window) -> list[tuple[Any, ...]]:
    """A table from `by_period` as rows, oldest first, each led by its period's days."""
    return [(group_window(start, grouping, window), *cells) for start, *cells in table.itertuples()]

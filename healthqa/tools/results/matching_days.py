"""How many days meet a condition, and how a metric differs on them."""

import numpy as np

from healthqa.domain.series import Series
from healthqa.domain.window import Window
from healthqa.phrases.conditions import Condition
from healthqa.tools.results.differences import difference_between
from healthqa.tools.results.groups import whole_groups
from healthqa.tools.results.parts import (
    days_apart,
    drop_empty,
    span_of,
)
from healthqa.tools.results.tables import TEXT, ResultTable
from healthqa.tools.tool import Result
from signals.measures.comparison import MIN_COMPARED_DAYS
from signals.measures.daily import (
    DailyMetric,
)
from signals.measures.figures import Subject, percent
from signals.measures.statistics import (
    mean,
    on_days,
)

NIGHTS_FOLLOWED = 3


def night_after(asked: DailyMetric, window: Window, after: Condition) -> Result:
    """A night is dated by its morning, so it came before what was done on its day."""
    whole, about = asked.series(window), asked.subject.on(window)
    met, unmet = on_days(whole, after.met), on_days(whole, after.unmet)
    nights = about.of(f"the night after {after.text.replace('_', ' ')}")
    return {
        "nights": "summary is of the night BEFORE each such day. night_after shows their effect.",
        "night_after": {
            "days": nights.days_with_data(len(met)),
            "mean": nights.mean(mean(met)),
            "other_nights_mean": about.of("the night after other days").mean(mean(unmet)),
            **{
                name: figure
                for name, figure in asked.summary(met, nights).items()
                if name not in ("mean", "latest")
            },
            "minus_other_nights": difference_between(
                asked, met, unmet, nights.minus("other nights")
            ),
        },
        **drop_empty(night_by_night=_night_by_night(asked, whole, about, after)),
    }


def _night_by_night(
    asked: DailyMetric, whole: Series, about: Subject, after: Condition
) -> ResultTable | None:
    """How long an effect lasts. A night counts from the latest such day before it."""
    rows, clear = [], whole
    for night in range(1, NIGHTS_FOLLOWED + 1):
        since = after.later(night - 1)
        rows.append((f"night {night}", on_days(clear, since.met)))
        clear = on_days(clear, since.unmet)
    if len(clear) < MIN_COMPARED_DAYS or not rows[0][1]:
        return None
    cells = []
    for name, nights in rows:
        own = about.of(f"{name} after {after.text.replace('_', ' ')}")
        gap = difference_between(asked, nights, clear, own.minus("later nights"))
        cells.append((name, own.days_with_data(len(nights)), gap["value"], gap["status"]))
    return ResultTable(
        dict.fromkeys(("night", "days", "minus_later_nights", "status"), TEXT), cells
    )


def days_matching(asked: DailyMetric, window: Window, where: Condition) -> Result:
    whole, about = asked.series(window), asked.subject.on(window)
    met, unmet = on_days(whole, where.met), on_days(whole, where.unmet)
    judged, days_met = len(met) + len(unmet), about.of(where.describes).counting("days")
    gap = about.of(where.describes).minus("the other days")
    has_total = asked.adds_up and not asked.is_difference
    share = percent(met.values.sum(), met.values.sum() + unmet.values.sum()) if has_total else None
    # Days picked by a metric's own size differ from the rest by construction.
    circular = asked.metric.name in [each.metric.name for each in where.metrics]
    return {
        "condition": where.text,
        "lag_days": Subject("lag", "days")(where.lag),
        "days_met": days_met(len(met)),
        "days_judged": about.counting("days that could be judged")(judged),
        "met_pct": days_met.percent(percent(len(met), judged)),
        "other_days": about.of(where.describes_unmet).counting("days")(len(unmet)),
        "other_days_mean": about.of(where.describes_unmet).mean(mean(unmet)),
        **days_apart(met.days, np.union1d(met.days, unmet.days), days_met, "days"),
        **drop_empty(
            limits=list(where.limits),
            each_condition=_each_condition(where, met, unmet, about),
            **(
                {f"{where.grouping}s": whole_groups(where, where.grouping, about)}
                if where.grouping
                else {}
            ),
            share_of_total_pct=about.of(where.describes).percent(share),
            needs=None if judged else "days with data on this metric and on all that is tested",
        ),
        **(
            {}
            if circular or asked.is_smoothed
            else {"minus_other_days": difference_between(asked, met, unmet, gap)}
        ),
    }


def _each_condition(where: Condition, met: Series, unmet: Series, about: Subject) -> list[Result]:
    """For "of the days when I ran, on what share did I also sleep well?"."""
    judged, found = np.union1d(met.days, unmet.days), []
    for clause in where.clauses:
        days, own = len(np.intersect1d(judged, clause.met)), about.of(clause.describes)
        share = own.counting(f"days {where.describes}").percent
        found.append(
            {
                "condition": clause.text,
                "days_met": own.counting("days")(days),
                "of_those_all_met_pct": share(percent(len(met), days)),
            }
        )
    return found


def matching_among_last(asked: DailyMetric, window: Window, where: Condition, last: int) -> Result:
    """For "how many of my last 20 nights", since the summary is of the last 20 that match."""
    judged = on_days(asked.series(window), np.union1d(where.met, where.unmet))[-last:]
    if not judged:
        return {}
    met, about = len(on_days(judged, where.met)), asked.subject.on(span_of(judged))
    days_met = about.of(where.describes).counting("days")
    return {
        f"of_the_last_{len(judged)}_days_with_data": {
            "since": judged.first_day,
            "days_met": days_met(met),
            "met_pct": days_met.percent(percent(met, len(judged))),
        }
    }

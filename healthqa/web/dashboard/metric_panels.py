"""The panel for any metric. Every page draws a metric through here, so the guards always hold."""

from dataclasses import replace

import numpy as np

from healthqa.domain.catalog import CLOCK
from healthqa.domain.metrics import Metric, Reduction
from healthqa.domain.series import Series
from healthqa.tools.checks import checks
from healthqa.web.charts.chart import Layer, Mark
from healthqa.web.dashboard.energy_panel import ENERGY, beside_the_scale, energy_panel
from healthqa.web.dashboard.panels import Fact, Panel, View
from healthqa.web.dashboard.weight_panel import beside_the_trend, weight_panel
from signals.measures.baseline import BASELINE_DAYS, baseline_band
from signals.measures.nutrition import (
    CALORIE_TOLERANCE,
    PROTEIN_MET_SHARE,
    adherence,
    protein_targets,
)
from signals.measures.statistics import summarise
from signals.wording import spoken

WITH_BASELINE = ("resting_hr", "hrv", "hrv_asleep", "respiratory_rate", "wrist_temperature")
_STAGES = {
    "sleep_deep": ("Deep", ""),
    "sleep_core": ("Core", "shade-medium"),
    "sleep_rem": ("REM", "shade-light"),
}


def panel(view: View, metric: Metric) -> Panel:
    if metric.name == "weight":
        return weight_panel(view)
    if metric is ENERGY:
        return energy_panel(view)
    plain = _plain_panel(view, metric)
    owed = checks(view.history, [metric], view.window)
    if "scale_check" in owed:
        return beside_the_scale(view, plain)
    if "trend_check" in owed:
        return beside_the_trend(view, plain)
    if metric.name in WITH_BASELINE:
        return _with_baseline(view, metric, plain)
    if metric.name == "sleep":
        return _with_stages(view, metric, plain)
    return replace(plain, facts=[*target_facts(view, metric.name), *plain.facts])


def targets(view: View, metric: str) -> Series:
    if metric == "protein":
        return protein_targets(view.history, view.drawn)
    return view.history.targets(metric, view.drawn)


def target_facts(view: View, metric: str) -> list[Fact]:
    if metric == "protein":
        met, rule = (
            adherence(view.history, "protein", view.window),
            f"{PROTEIN_MET_SHARE:.0%} or more",
        )
    elif metric == "calories":
        met, rule = (
            adherence(view.history, "calories", view.window),
            f"within {CALORIE_TOLERANCE:.0%}",
        )
    else:
        return []
    days = f"{met.days_met:,} of {met.days:,} days"
    return [Fact(f"{metric.capitalize()} on target", days, rule)] if met.days else []


def _plain_panel(view: View, metric: Metric) -> Panel:
    series = view.history.series(metric.name, view.window)
    layers = [
        _layer(metric, series),
        Layer(Mark.TARGET, "Target", targets(view, metric.name)),
    ]
    chart = view.chart(metric, layers, view.incomplete(metric.name))
    if not series:
        return Panel(metric.name, chart, None)
    headline = view.headline(series.mean, metric.unit, f"Average of {view.coverage(series)}")
    return Panel(metric.name, chart, headline, _summary_facts(view, metric, series))


def _layer(metric: Metric, series: Series) -> Layer:
    if metric.reduction is Reduction.SUM:
        return Layer(Mark.BARS, metric.label, series)
    if len(series) > 1 and np.median(np.diff(series.days)) > 1:  # Not a daily measurement.
        return Layer(Mark.DOTS, metric.label, series, style="strong")
    return Layer(Mark.LINE, metric.label, series, style="thin")


def _summary_facts(view: View, metric: Metric, series: Series) -> list[Fact]:
    summary = summarise(series)
    assert summary
    low, high = ("Earliest", "Latest") if metric.unit == CLOCK else ("Lowest", "Highest")
    rows = [
        ("Most recent", float(series.values[-1]), spoken(series.last_day)),
        ("Median", summary.median, ""),
        (low, summary.min, spoken(summary.min_day)),
        (high, summary.max, spoken(summary.max_day)),
    ]
    if metric.reduction is Reduction.SUM:
        rows.append(("Total", summary.total, view.coverage(series)))
    return [Fact(label, view.amount(value, metric.unit), note) for label, value, note in rows]


def _with_baseline(view: View, metric: Metric, plain: Panel) -> Panel:
    low, high = baseline_band(view.history, metric.name, view.window)
    joins = max(14, view.window.days // 30)  # The band is sampled more thinly over long windows.
    band = view.chart(metric, [Layer(Mark.BAND, "Usual range", low, high, joins_days=joins)])
    explanation = (
        f"The band is your own baseline: the mean of the {BASELINE_DAYS} days before, give or "
        "take one standard deviation. About one ordinary day in three falls outside it."
    )
    chart = replace(plain.chart, layers=[*plain.chart.layers, *band.layers])
    return replace(plain, chart=chart, explanation=explanation)


def _with_stages(view: View, metric: Metric, plain: Panel) -> Panel:
    """Every stage has a value on every night, so that averaged stages still add up to sleep."""
    asleep = view.history.series("sleep", view.window)
    layers, unstaged = [], asleep.values
    for name, (label, style) in _STAGES.items():
        stage, _ = view.history.series(name, view.window).paired(asleep)
        hours = np.zeros(len(asleep))
        hours[asleep.days.searchsorted(stage.days)] = stage.values
        hours = np.minimum(hours, unstaged)
        unstaged = unstaged - hours
        if stage:
            layers.append(Layer(Mark.BARS, label, Series(asleep.days, hours), style=style))
    if not layers:
        return plain
    if unstaged.max() > 1 / 60:
        rest = Series(asleep.days, unstaged)
        layers.append(Layer(Mark.BARS, "No stage", rest, style="tone-muted shade-medium"))
    chart = replace(plain.chart, layers=[*layers, *plain.chart.layers[1:]])
    return replace(plain, chart=chart, columns=plain.chart.layers)

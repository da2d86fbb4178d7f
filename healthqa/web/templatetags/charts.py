"""Puts charts, and the amounts that go with them, on a page."""

import json

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from healthqa.web.charts import amounts
from healthqa.web.charts.chart import Chart
from healthqa.web.charts.plot import Plot
from healthqa.web.charts.readouts import readouts
from healthqa.web.charts.shapes import Shapes

register = template.Library()
register.filter("amount", amounts.amount)


@register.simple_tag
def figure(value: float, unit: str, signed: bool = False) -> SafeString:
    """An amount with its unit set smaller."""
    return format_html_join(" ", "{} <small>{}</small>", amounts.parts(value, unit, signed))


@register.inclusion_tag("components/chart.html")
def chart(chart: Chart) -> dict[str, object]:
    plot = Plot(chart)
    if plot.scale is None:
        return {}
    scale = plot.scale.rounded()
    return {
        "plot": plot,
        "unit": amounts.unit_name(chart.unit),
        "x_labels": [(f"{x:.2f}%", text) for x, text in plot.slots.labels()],
        "y_labels": [(f"{y:.2f}%", text) for y, text in scale.labels(chart.unit)],
        "shapes": Shapes(plot, scale).svg(),
        "readouts": json.dumps(readouts(plot), separators=(",", ":"), ensure_ascii=False),
    }


@register.simple_tag
def sparkline(chart: Chart) -> str:
    """A chart's shape alone, for beside a figure that says the same in words."""
    plot = Plot(chart)
    if plot.scale is None:
        return ""
    return format_html(
        '<svg class="sparkline tone-{}" aria-hidden="true">{}</svg>',
        chart.tone,
        Shapes(plot, plot.scale).svg(),
    )

"""Weight: a trend, with weigh-ins only as dots about it."""

from dataclasses import replace

from healthqa.domain.catalog import CATALOG
from healthqa.domain.series import Series
from healthqa.domain.window import Window
from healthqa.web.charts.chart import Layer, Mark
from healthqa.web.dashboard.panels import Fact, Panel, View
from signals.measures.rate import rate_needs, weight_rate
from signals.measures.weight import is_implausible, noise_band, trend, weigh_ins
from signals.wording import counted, spoken

EXPLANATION = (
    "Water moves the scale from one day to the next, so read the line, not the dots. "
    "The band holds 95% of your recent weigh-ins."
)


def weight_panel(view: View) -> Panel:
    history, window = view.history, view.window
    line, weighed = trend(history, window), weigh_ins(history, window)
    swing = noise_band(history, weighed.kept.last_day if weighed.kept else window.end)
    layers = [Layer(Mark.DOTS, "Weigh-in", weighed.kept), Layer(Mark.LINE, "Trend", line)]
    if swing:
        low, high = (Series(line.days, line.values + side) for side in (-swing, swing))
        layers.append(Layer(Mark.BAND, "Usual swing", low, high))
    # An unfinished day's weigh-in is drawn only where there is a trend to read it against.
    beside_trend = [
        each
        for each in view.incomplete("weight")
        if line.within(Window.ending_before(each.day, 1))
        and not is_implausible(history.as_of(each.day), each.value)
    ]
    chart = view.chart(CATALOG["weight"], layers, beside_trend)
    if not line:
        return Panel("weight", chart, None)
    headline = view.headline(float(line.values[-1]), "kg", f"Trend on {spoken(line.last_day)}")
    facts = [
        rate_fact(view),
        *_change(view, line),
        _swing(view, swing),
        Fact("Weighed on", view.coverage(weighed.kept), _set_aside(weighed.set_aside)),
    ]
    return Panel("weight", chart, headline, facts, EXPLANATION)


def beside_the_trend(view: View, panel: Panel) -> Panel:
    """A figure that comes from one weigh-in swings with it."""
    rate = rate_fact(view)._replace(label="Weight’s rate a week")
    explanation = "This moves with water, as each weigh-in does. Only the rate shows real change."
    return replace(panel, facts=[rate, *panel.facts], explanation=explanation)


def rate_fact(view: View) -> Fact:
    rate = weight_rate(view.history, view.window)
    if rate is None:
        return Fact(
            "Rate a week", "Not known yet", f"needs {rate_needs(view.history, view.window)}"
        )
    return view.estimate("Rate a week", rate.kg_per_week, "kg", signed=True)


def _change(view: View, line: Series) -> list[Fact]:
    rate = weight_rate(view.history, view.window)
    if rate is None:
        return []
    first, last = line.within(rate.window).values[[0, -1]].tolist()
    moved = view.amount(last - first, "kg", signed=True)
    return [Fact("Trend moved", moved, f"since {spoken(rate.window.start)}")]


def _swing(view: View, swing: float | None) -> Fact:
    if swing is None:
        return Fact("Usual swing", "Not known yet", "needs more weigh-ins")
    return Fact("Usual swing", f"±{view.amount(swing, 'kg')}", "about the trend")


def _set_aside(odd: Series) -> str:
    if not odd:
        return ""
    return f"{counted(len(odd), 'unlikely weigh-in')} set aside, the last on {spoken(odd.last_day)}"

"""Today's tiles: each a recent figure with four weeks behind it."""

from dataclasses import dataclass, replace

from django.urls import reverse

from healthqa.domain.catalog import CATALOG
from healthqa.domain.history import History
from healthqa.domain.partial import PartialDays
from healthqa.domain.window import Window
from healthqa.web.charts.chart import Chart, Layer, Mark
from healthqa.web.dashboard.metric_panels import panel
from healthqa.web.dashboard.panels import Headline, View
from signals.measures.baseline import against_baseline
from signals.measures.energy import recent_balance
from signals.measures.expenditure import expenditure_series
from signals.measures.rate import recent_rate, recent_window
from signals.measures.training_days import sessions_a_day
from signals.measures.weight import current_trend
from signals.wording import spoken

WEEK = 7
SPARK_DAYS = 28


@dataclass(frozen=True)
class Tile:
    title: str
    symbol: str
    url: str
    chart: Chart
    headline: Headline | None
    note: str


def tiles(history: History, partial: PartialDays) -> list[Tile]:
    """One for each thing that the person tracks."""
    view = View(history, partial, Window.ending_before(history.today, SPARK_DAYS))
    made = [
        _weight(view),
        _energy(view),
        _weekly_average(view, "Protein", "protein", "protein"),
        _weekly_average(view, "Steps", "activity", "steps"),
        _recovery(view),
        _training(view),
    ]
    return [tile for tile in made if tile]


def _weight(view: View) -> Tile | None:
    history = view.history
    latest, rate = current_trend(history), recent_rate(history)
    if latest is None:
        return None
    if (history.today - latest.weighed).days > WEEK or rate is None:
        note = f"Last weighed {spoken(latest.weighed)}"
    else:
        weekly = view.estimate("", rate.kg_per_week, "kg", signed=True)
        note = f"{weekly.text} a week\n{weekly.note.capitalize()}"
    headline = view.headline(latest.kg, "kg")
    return Tile("Weight trend", "body", _url("weight"), _spark(view, "weight"), headline, note)


def _energy(view: View) -> Tile | None:
    history = view.history
    scale = recent_balance(history).scale
    if scale is None or not history.series("calories"):
        return _weekly_average(view, "Calories eaten", "food", "calories")
    likely = view.estimate("", scale, "kcal", signed=True).note
    note = f"Daily, over {recent_window(history).days} days\n{likely.capitalize()}"
    eaten = Layer(Mark.BARS, "Eaten", history.series("calories", view.window), style="shade-medium")
    burned = Layer(Mark.LINE, "Burned", expenditure_series(history, view.window).value)
    chart = Chart("Eaten and burned", view.window, "kcal", [eaten, burned], "food")
    headline = Headline(scale.value, "kcal", signed=True)
    return Tile("Energy by scale", "energy", _url("energy"), chart, headline, note)


def _recovery(view: View) -> Tile | None:
    tile = _weekly_average(view, "Resting heart", "heart", "resting_hr")
    week = Window.ending_before(view.history.today, WEEK)
    found = against_baseline(view.history, "resting_hr", week)
    if tile is None or found is None:
        return tile or _weekly_average(view, "HRV", "heart", "hrv")
    usual = view.between(found.baseline.low, found.baseline.high, "bpm")
    return replace(tile, note=f"{tile.note}\nUsually {usual}")


def _weekly_average(view: View, title: str, symbol: str, name: str) -> Tile | None:
    recorded = view.history.series(name)
    if not recorded:
        return None
    week = recorded.within(Window.ending_before(view.history.today, WEEK))
    headline, note = None, f"Last recorded {spoken(recorded.last_day)}"
    if week:
        headline = view.headline(week.mean, CATALOG[name].unit)
        gaps = "" if len(week) == WEEK else f", data on {len(week)}"
        note = f"{WEEK}-day average{gaps}"
    return Tile(title, symbol, _url(name), _spark(view, name), headline, note)


def _training(view: View) -> Tile | None:
    history = view.history
    last_days = [each[-1].day for each in (history.sessions(), history.workouts()) if each]
    if not last_days:
        return None
    daily = sessions_a_day(history, view.window)
    chart = Chart("Sessions", view.window, "count", [Layer(Mark.BARS, "", daily)], "training")
    week = daily.within(Window.ending_before(history.today, WEEK))
    headline, note = None, f"Last recorded {spoken(max(last_days))}"
    if week:
        count = int(week.values.sum())
        headline = Headline(count, "session" if count == 1 else "sessions")
        covered = "" if len(week) == WEEK else f", of which exports cover {len(week)}"
        note = f"In the last {WEEK} days{covered}"
    return Tile("Training", "training", reverse("training"), chart, headline, note)


def _spark(view: View, name: str) -> Chart:
    return replace(panel(view, CATALOG[name]).chart, window=view.window, incomplete=())


def _url(name: str) -> str:
    return f"{reverse('metric')}?name={name}&range=1m"

"""Today's tiles: each the latest figure, dated if it is old, with four weeks behind it."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from django.urls import reverse

from healthqa.domain.catalog import CATALOG
from healthqa.domain.history import History
from healthqa.domain.partial import PartialDays
from healthqa.domain.window import Window
from healthqa.web.charts.chart import Chart, Layer, Mark
from healthqa.web.dashboard.energy_panel import named_balance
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
    headline: Headline
    note: str
    is_old: bool = False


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
    shown = _reaching(view, latest.weighed)
    if shown is not view or rate is None:
        note = f"Last weighed\n{spoken(latest.weighed)}"
    else:
        weekly = view.estimate("", rate.kg_per_week, "kg", signed=True)
        note = f"{weekly.text} a week\n{weekly.note}"
    chart, headline = _spark(shown, "weight"), view.headline(latest.kg, "kg")
    return Tile("Weight trend", "body", _url("weight"), chart, headline, note, shown is not view)


def _energy(view: View) -> Tile | None:
    history = view.history
    scale, intake = recent_balance(history).scale, history.series("calories", view.window)
    if scale is None or not intake:
        return _weekly_average(view, "Calories", "food", "calories")
    name, size, signed = named_balance(scale)
    likely = view.estimate("", size, "kcal", signed).note
    note = f"By scale, {recent_window(history).days} days\n{likely}"
    eaten = Layer(Mark.BARS, "Eaten", intake, style="shade-medium")
    burned = Layer(Mark.LINE, "Burned", expenditure_series(history, view.window).value)
    chart = Chart("Eaten and burned", view.window, "kcal", [eaten, burned], "food")
    headline = Headline(size.value, "kcal", signed=signed)
    return Tile(f"Daily {name}", "energy", _url("energy"), chart, headline, note)


def _recovery(view: View) -> Tile | None:
    tile = _weekly_average(view, "Resting pulse", "heart", "resting_hr")
    found = against_baseline(view.history, "resting_hr", _last_week(view))
    if tile is None or found is None:
        return tile or _weekly_average(view, "HRV", "heart", "hrv")
    usual = view.between(found.baseline.low, found.baseline.high, "bpm")
    return replace(tile, note=f"{tile.note}\nusually {usual}")


def _weekly_average(view: View, title: str, symbol: str, name: str) -> Tile | None:
    recorded = view.history.series(name)
    if not recorded:
        return None
    shown = _reaching(view, recorded.last_day)
    week = recorded.within(_last_week(shown))
    headline = view.headline(week.mean, CATALOG[name].unit)
    note = f"{WEEK}-day average" if len(week) == WEEK else f"Average, {len(week)} of {WEEK} days"
    if shown is not view:
        note += f"\nto {spoken(recorded.last_day)}"
    return Tile(title, symbol, _url(name), _spark(shown, name), headline, note, shown is not view)


def _training(view: View) -> Tile | None:
    history = view.history
    last_days = [each[-1].day for each in (history.sessions(), history.workouts()) if each]
    if not last_days:
        return None
    is_old = not sessions_a_day(history, _last_week(view))
    shown = _reaching(view, max(last_days)) if is_old else view
    daily = sessions_a_day(history, shown.window)
    chart = Chart("Sessions", shown.window, "count", [Layer(Mark.BARS, "", daily)], "training")
    week = daily.within(_last_week(shown))
    count = int(week.values.sum())
    note = (
        f"In {WEEK} days\nto {spoken(shown.window.end)}" if is_old else f"In the last {WEEK} days"
    )
    if len(week) < WEEK:
        note += f"\nexports cover {len(week)}"
    headline = Headline(count, "session" if count == 1 else "sessions")
    return Tile("Training", "training", reverse("training"), chart, headline, note, is_old)


def _last_week(view: View) -> Window:
    return Window.ending_before(view.window.end + timedelta(1), WEEK)


def _reaching(view: View, last_day: date) -> View:
    """The same view if its last week holds that day, else the weeks that end on it."""
    if last_day in _last_week(view):
        return view
    return replace(view, window=Window.ending_before(last_day + timedelta(1), SPARK_DAYS))


def _spark(view: View, name: str) -> Chart:
    return replace(panel(view, CATALOG[name]).chart, window=view.window, incomplete=())


def _url(name: str) -> str:
    return f"{reverse('metric')}?name={name}&range=1m"

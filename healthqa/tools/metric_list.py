"""list_metrics"""

from healthqa.domain.history import History
from healthqa.domain.metrics import Metric
from healthqa.domain.window import Window
from healthqa.tools.derived import DERIVED
from healthqa.tools.quantities import quantity
from healthqa.tools.tool import Arguments, Result, Tool
from healthqa.tools.windows import everything


def list_metrics(history: History, given: Arguments) -> Result:
    year, ever = Window.ending_before(history.today, 365), everything(history)
    trained = history.sessions() or history.workouts()
    derived = [
        name for name in DERIVED if trained and quantity(history, name).series(ever).values.any()
    ]
    return {
        "metrics": [_listed(history, metric, year) for metric in history.metrics],
        "from_training": derived,
    }


def _listed(history: History, metric: Metric, year: Window) -> Result:
    series = history.series(metric.name)
    return {
        "name": metric.name,
        "unit": history.units.name(metric.unit),
        "catalogued": metric.catalogued,
        "days": len(series),
        "days365": len(series.within(year)),
        "first": series.first_day,
        "last": series.last_day,
    }


TOOL = Tool(
    "list_metrics",
    "Every metric that has data, with its unit, number of days, and first and last day. Call it "
    "before saying that something is not tracked.",
    Arguments,
    list_metrics,
)

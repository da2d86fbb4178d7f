"""Today: what needs attention, the day so far, and the main trends."""

from django.shortcuts import redirect

from healthqa.store.reading import Reading
from healthqa.web.access.middleware import Request
from healthqa.web.dashboard.rendering import Content, page
from healthqa.web.dashboard.so_far import SoFar
from healthqa.web.dashboard.tiles import tiles
from healthqa.web.dashboard.training_calendar import trained_today
from healthqa.web.dashboard.verdicts import Verdicts


@page("dashboard/today.html")
def today(request: Request, data: Reading) -> Content:
    history, partial = data.history, data.partial
    if not partial.exported_at:
        return redirect("first_run")
    return {
        "verdicts": Verdicts.of(history),
        "units": history.units,
        "phase": history.phase,
        "so_far": SoFar(history, partial),
        "trained": trained_today(partial),
        "tiles": tiles(history, partial),
        "sources": sorted(partial.exported_at.items()),
    }

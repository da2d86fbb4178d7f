"""The list of lifts, and each lift's own page."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from healthqa.coach.findings import lift_verdict, lift_verdicts
from healthqa.domain.history import History, remembered
from healthqa.domain.series import Series
from healthqa.domain.training import Tier, TierBasis
from healthqa.domain.window import Window
from healthqa.store.editing import set_tier
from healthqa.store.reading import Reading, reading
from healthqa.web.access.middleware import Request
from healthqa.web.charts.chart import Chart, Layer, Mark
from healthqa.web.dashboard.ranges import Range
from healthqa.web.dashboard.rendering import Content, page
from signals.measures.strength import LiftSeries, heaviest, lift_series, set_rank, strongest
from signals.measures.strength_records import records
from signals.measures.strength_trend import NOISE_PCT
from signals.verdict import Verdict
from signals.wording import listed

SPARK_DAYS = 90
JOINS_DAYS = 21  # A longer break from a lift is drawn as a gap.
LEAST_SPAN = 4 * NOISE_PCT / 100
CROWDED_DAYS = 200
LATEST_SHOWN = 6
_STYLES = ("", "tone-food dashed", "tone-muted dotted", "tone-body dashed")
_BASES = {
    TierBasis.OVERRIDE: "You chose this.",
    TierBasis.LABEL: "It comes from the label in your program.",
    TierBasis.PROGRAM: "It comes from your program.",
    TierBasis.GUESS: "It is a guess from the lift and its reps.",
    TierBasis.UNKNOWN: "Your exports do not say.",
}


class TierForm(forms.Form):
    tier = forms.TypedChoiceField(
        choices=[
            ("", "Automatic"),
            (Tier.T1, "T1: main lift"),
            (Tier.T2, "T2: secondary lift"),
            (Tier.T3, "T3: accessory"),
        ],
        coerce=Tier,
        empty_value=None,
        required=False,
    )


@dataclass(frozen=True)
class LiftRow:
    series: LiftSeries
    verdict: Verdict | None
    chart: Chart | None = None


def lift_rows(history: History, recent: Window) -> dict[str, list[LiftRow]]:
    """The main lifts in use, with sparklines, then the accessories and those left behind."""
    verdicts, window = (
        lift_verdicts(history),
        Window(recent.end - timedelta(SPARK_DAYS), recent.end),
    )
    rows: dict[str, list[LiftRow]] = {"main": [], "accessories": [], "earlier": []}
    for each in sorted(all_series(history), key=lambda each: each.label):
        verdict = verdicts.get((each.lift.key, each.tier))
        if each.performances[-1].day < recent.start:
            rows["earlier"].append(LiftRow(each, None))
        elif each.tier is Tier.T3:
            rows["accessories"].append(LiftRow(each, None))
        else:
            rows["main"].append(LiftRow(each, verdict, _chart(history, [each], window)))
    return rows


@page("dashboard/lift.html")
def lift(request: Request, data: Reading) -> Content:
    history, key = data.history, request.GET.get("key", "")
    tiers = _tiers_of(history, key)
    done = sorted((one for each in tiers for one in each.performances), key=lambda one: one.day)
    last = done[-1]
    chosen = Range.chosen(request.GET, history.yesterday, Window(done[0].day, last.day), "6m")
    own = last.tier if last.tier_basis is TierBasis.OVERRIDE else ""
    form = TierForm(initial={"tier": own})
    now = listed([each.tier for each in tiers if each.tier]) or "none"
    form.fields["tier"].help_text = f"Now {now}. {_BASES[last.tier_basis]}"
    return {
        "units": history.units,
        "lift": last.lift,
        "range": chosen,
        "chart": _chart(history, tiers, chosen.window),
        "rows": [LiftRow(each, lift_verdict(history, key, each.tier)) for each in tiers],
        "heaviest": heaviest(done),
        "strongest": strongest(done),
        "records": [each for each in reversed(records(history)) if each.lift.key == key][
            :LATEST_SHOWN
        ],
        "latest": done[: -LATEST_SHOWN - 1 : -1],
        "form": form,
    }


@require_POST
def change_tier(request: Request) -> HttpResponse:
    key, form = request.POST.get("key", ""), TierForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    with reading(request.now) as data:
        name = _tiers_of(data.history, key)[0].lift.name
    tier = form.cleaned_data["tier"]
    set_tier(key, tier)
    messages.success(
        request, f"{name} is now {tier}." if tier else f"{name} has its own tier again."
    )
    return redirect(f"{reverse('lift')}?{urlencode({'key': key})}")


@remembered
def all_series(history: History) -> list[LiftSeries]:
    return lift_series(history)


def _tiers_of(history: History, key: str) -> list[LiftSeries]:
    tiers = [each for each in all_series(history) if each.lift.key == key]
    if not tiers:
        raise Http404
    return sorted(tiers, key=lambda each: each.label)


def _chart(history: History, tiers: Sequence[LiftSeries], window: Window) -> Chart:
    title, unit, lines = _progress(tiers)
    layers = [
        Layer(
            Mark.LINE,
            each.tier or title,
            Series(line.days, history.units.show(line.values, unit)),
            style=f"{style} thin" if window.days > CROWDED_DAYS else style,
            joins_days=JOINS_DAYS,
        )
        for each, line, style in zip(tiers, lines, _STYLES, strict=False)
    ]
    return Chart(
        title,
        window,
        history.units.name(unit),
        layers,
        "training",
        least_span=LEAST_SPAN,
        daily=True,
    )


def _progress(tiers: Sequence[LiftSeries]) -> tuple[str, str, list[Series]]:
    """Long sets and body-weight lifts give no 1RM, so they are followed by load or by reps."""
    days = sum(len(each.performances) for each in tiers)
    if 2 * sum(len(each.estimated_maxes) for each in tiers) >= days:
        return "Estimated 1RM", "kg", [each.estimated_maxes for each in tiers]
    best = [
        {one.day: set_rank(one.best) for one in each.performances if one.best} for each in tiers
    ]
    if any(load for ranks in best for load, _ in ranks.values()):
        loads = [{day: load for day, (load, _) in ranks.items()} for ranks in best]
        return "Heaviest set", "kg", [*map(Series.of, loads)]
    reps = [{day: reps for day, (_, reps) in ranks.items()} for ranks in best]
    return "Most reps in a set", "count", [*map(Series.of, reps)]

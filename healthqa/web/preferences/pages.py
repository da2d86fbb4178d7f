"""Settings and the first run. Each form posts back to its page, which shows its errors."""

from collections.abc import Mapping
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.forms import model_to_dict
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from healthqa.imports import jobs
from healthqa.store import editing, own_entries, provenance
from healthqa.store.models import OwnGoal, OwnNote, OwnTarget
from healthqa.store.reading import reading
from healthqa.web.access.middleware import Request
from healthqa.web.asking.settings_section import settings_section
from healthqa.web.models import Device
from healthqa.web.preferences import forms, plan

_SECTIONS: dict[str, type[forms.SavingForm]] = {
    "units": forms.UnitsForm,
    "phases": forms.PhaseForm,
    "targets": forms.TargetsForm,
    "notes": forms.NoteForm,
}
_ENTRIES: dict[str, type[OwnGoal | OwnTarget | OwnNote]] = {
    "phases": OwnGoal,
    "targets": OwnTarget,
    "notes": OwnNote,
}


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: Request) -> HttpResponse:
    shown = _forms(request, _SECTIONS)
    if _saved(request, shown):
        return redirect("settings")
    context = settings_section(request)
    with reading(request.now) as data:
        context |= {
            "forms": shown,
            "zones": forms.zones().values(),
            "zone": data.zone,
            "today": data.today,
            "in_another_zone": provenance.in_another_zone(data.zone),
            "phases": plan.phases(data),
            "targets": plan.targets(data),
            "notes": plan.notes(),
            "devices": list(Device.objects.order_by("-last_seen_at")),
        }
    return render(request, "settings/settings.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def first_run(request: Request) -> HttpResponse:
    shown = _forms(request, {"first_run": forms.FirstRunForm})
    if _saved(request, shown):
        return redirect("first_run")
    with reading(request.now) as data:
        context = {
            "form": shown["first_run"],
            "zones": forms.zones().values(),
            "preferences": own_entries.preferences(),
            "zone": data.zone,
            "in_another_zone": provenance.in_another_zone(data.zone),
            "jobs": jobs.recent(),
            "sources": sorted(data.partial.exported_at),
        }
    return render(request, "settings/first_run.html", context)


@require_POST
def remove(request: Request, section: str, entry_id: int) -> HttpResponse:
    if section not in _ENTRIES:
        raise Http404
    editing.remove(_ENTRIES[section], entry_id)
    messages.success(request, "Removed.")
    return redirect("settings")


def _forms(
    request: Request, kinds: Mapping[str, type[forms.SavingForm]]
) -> dict[str, forms.SavingForm]:
    preferences = own_entries.preferences()
    today = request.now.astimezone(ZoneInfo(preferences.time_zone)).date()
    initial = model_to_dict(preferences) | {"since": today, "first_day": today}
    posted = request.POST.get("section")
    return {
        name: kind(
            request.POST if name == posted else None, initial=initial, units=preferences.units
        )
        for name, kind in kinds.items()
    }


def _saved(request: Request, shown: Mapping[str, forms.SavingForm]) -> bool:
    form = shown.get(request.POST.get("section", ""))
    if form is None:
        return False
    if not form.is_valid():
        # The form may be far down the page, and focus scrolls to it.
        wrong = next((field for field in form if field.errors), next(iter(form)))
        wrong.field.widget.attrs["autofocus"] = True
        return False
    form.save()
    messages.success(request, form.saved)
    return True

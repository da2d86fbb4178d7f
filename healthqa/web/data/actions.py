"""The Data page's buttons."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from healthqa.domain.errors import HealthqaError
from healthqa.domain.selection import Reason
from healthqa.domain.window import Window
from healthqa.imports import jobs, watching
from healthqa.imports.background_tasks import routine
from healthqa.keys import Key
from healthqa.store import editing, writing
from healthqa.store.reading import reading
from healthqa.store.writing import Choice
from healthqa.web.access.middleware import Request
from healthqa.web.data.demo_guard import not_in_demo
from healthqa.web.fields import DayField
from ingest.liftosaur.api import checked_key
from signals.wording import format_date

_RULINGS = {True: "counts as a whole day", False: "is left out", None: "follows the usual rule"}


class _UndoForm(forms.Form):
    import_id = forms.IntegerField()


class _ChoiceForm(_UndoForm):
    choice = forms.ChoiceField(choices=[(each, each) for each in ("discard", *Choice)])


class _RulingForm(forms.Form):
    day = DayField()
    whole = forms.NullBooleanField()


@require_POST
def undo(request: Request) -> HttpResponse:
    form = _UndoForm(request.POST)
    if form.is_valid():
        _change(request, lambda: f"Removed {writing.remove(**form.cleaned_data).name}.")
    return redirect("data")


@require_POST
def choose(request: Request) -> HttpResponse:
    form = _ChoiceForm(request.POST)
    if form.is_valid():
        _change(request, lambda: _carry_out(**form.cleaned_data))
    return redirect("data")


def _carry_out(import_id: int, choice: str) -> str:
    if choice == "discard":
        return f"Discarded {writing.discard(import_id).name}."
    summary = writing.accept(import_id, Choice(choice))
    effects = summary.effect_lines or ["No day was new."]
    return " ".join([f"Imported {summary.name}.", *effects, *summary.notes])


def _change(request: Request, change: Callable[[], str]) -> None:
    try:
        messages.success(request, change())
        jobs.forget_ended()
    except Exception as error:
        messages.error(request, jobs.error_message(error))


@require_POST
def rule_on_day(request: Request) -> HttpResponse:
    form = _RulingForm(request.POST)
    if not form.is_valid():
        messages.error(request, "That is not a day that can have a food log.")
    elif refusal := _why_no_ruling(request, **form.cleaned_data):
        messages.error(request, refusal)
    else:
        day, whole = form.cleaned_data["day"], form.cleaned_data["whole"]
        editing.rule_on_food_day(day, whole)
        messages.success(request, f"The food log of {format_date(day)} {_RULINGS[whole]}.")
    return redirect("data" if request.POST.get("from") == "data" else "left_out")


def _why_no_ruling(request: Request, day: date, whole: bool | None) -> str | None:
    if whole is None:
        return None
    with reading(request.now) as data:
        days = Window(day, day)
        reasons = [each.reason for each in data.partial.values("calories", days)]
        if not (reasons or data.history.series("calories", days)):
            return f"No food is logged on {format_date(day)}, so nothing was changed."
    if whole and {*reasons} - {Reason.HALF_LOGGED, Reason.FLAGGED}:
        return f"The food log of {format_date(day)} cannot count until a later export completes it."
    return None


@require_POST
@not_in_demo
@sensitive_post_parameters("key")
def liftosaur(request: Request) -> HttpResponse:
    if "forget" in request.POST:
        Key.LIFTOSAUR.forget()
        routine.sync_trouble = ""
        messages.success(request, "The Liftosaur key is removed. What it synced stays.")
        return redirect("data")
    try:
        key = checked_key(request.POST["key"]) if "key" in request.POST else None
        jobs.forget_ended()
        jobs.start("Liftosaur sync", lambda progress: routine.sync(request.now, key))
    except HealthqaError as error:
        messages.error(request, str(error))
    return redirect("data")


@require_POST
@not_in_demo
def watch_folder(request: Request) -> HttpResponse:
    try:
        folder = None if "forget" in request.POST else _folder(request.POST.get("folder", ""))
    except HealthqaError as error:
        messages.error(request, str(error))
    else:
        watching.watch(folder)
        routine.watcher, routine.folder_trouble = watching.Watcher(), ""
        messages.success(request, f"Watching {folder}." if folder else "No folder is watched now.")
    return redirect("data")


def _folder(typed: str) -> Path:
    # A path copied from a terminal comes with its quotes or escapes.
    text = typed.strip().strip("'\"").replace("\\ ", " ").replace("\\~", "~")
    try:
        folder = Path(text).expanduser()
        if folder.is_absolute() and folder.is_dir():
            return folder
    except (OSError, RuntimeError):
        pass
    raise HealthqaError("That is not a folder on this computer. Try one like ~/Downloads.")

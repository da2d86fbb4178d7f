"""What `upload.js` talks to. A refusal is one sentence of plain text."""

from collections.abc import Callable
from http import HTTPStatus

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from healthqa.imports import jobs, uploads
from healthqa.store import editing
from healthqa.store.failures import failure_message
from healthqa.web.access.middleware import Request
from healthqa.web.data.demo_guard import not_in_demo


class _FileForm(forms.Form):
    name = forms.CharField()
    size = forms.IntegerField()
    restores = forms.BooleanField(required=False)
    modified_ms = forms.IntegerField(required=False)


class _PartForm(forms.Form):
    offset = forms.IntegerField()


@require_POST
@not_in_demo
def begin(request: Request) -> HttpResponse:
    """Answers with the address to send the file's parts to."""
    if "first" in request.POST:  # Earlier results would be taken for this choice's.
        jobs.forget_ended()
    return _in_plain_text(
        _FileForm(request.POST), lambda **file: reverse("upload", args=[uploads.begin(**file)])
    )


@require_http_methods(["PUT"])
def part(request: Request, upload_id: str) -> HttpResponse:
    return _in_plain_text(
        _PartForm(request.GET),
        lambda offset: uploads.receive(upload_id, offset, request, request.now),
    )


@require_GET
def progress(request: Request) -> HttpResponse:
    jobs.wait_if_nearly_done()
    return render(request, "data/parts/jobs.html", {"jobs": jobs.recent()})


@require_POST
@not_in_demo
def choose_unit(request: Request) -> HttpResponse:
    """Remembers the unit of a lifting log that states none, and imports those that waited."""
    unit = request.POST.get("unit")
    if unit not in ("kg", "lb"):
        raise BadRequest
    editing.set_preferences(lifting_unit=unit)
    jobs.resume_after_unit()
    messages.success(request, f"A lifting log that states no unit is read in {unit}.")
    return redirect("data")


def _in_plain_text(form: forms.Form, step: Callable[..., str | None]) -> HttpResponse:
    text, status = "The upload was not understood; reload the page.", HTTPStatus.BAD_REQUEST
    try:
        if form.is_valid():
            text, status = step(**form.cleaned_data) or "", HTTPStatus.OK
    except Exception as error:
        if (sentence := failure_message(error)) is None:
            raise
        text = sentence
    return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")

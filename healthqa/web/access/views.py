from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from healthqa.web.access import devices
from healthqa.web.access.middleware import Request, open_to_all


@open_to_all
@require_GET
def sign_in(request: Request) -> HttpResponse:
    # An app on the home screen has no address bar, so the form takes a whole pasted link.
    token = request.GET.get("token", "").rpartition("token=")[2].strip()
    known = request.COOKIES.get(devices.cookie_name(), "")
    secret = devices.redeem(token, request.headers.get("User-Agent", ""), request.now)
    already = devices.recognise(known, request.now)
    if not (secret or already):
        status = HTTPStatus.FORBIDDEN if token else HTTPStatus.OK
        return render(request, "access/sign_in.html", {"spent": bool(token)}, status=status)
    response = redirect("today")
    if secret:
        if already:
            already.delete()
        response.set_cookie(
            devices.cookie_name(),
            secret,
            max_age=devices.DEVICE_LIFE,
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )
    return response

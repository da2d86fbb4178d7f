import logging
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.urls.converters import get_converters
from django.utils import timezone

from healthqa.private_log import PrivateFormatter
from healthqa.web.access.devices import new_link
from healthqa.web.models import Device, SignInLink

pytestmark = pytest.mark.usefixtures("database")

OPEN_TO_ALL = {"/sign-in/", "/data/push", "/data/push/"}  # A push needs its token.
_EXAMPLES = ["1", "2026-03-02", "a", "00000000-0000-0000-0000-000000000000"]


def every_url(patterns=None, prefix="/"):
    def example(parameter):
        regex = get_converters()[parameter[1] or "str"].regex
        return next(each for each in _EXAMPLES if re.fullmatch(regex, each))

    for entry in get_resolver().url_patterns if patterns is None else patterns:
        url = prefix + re.sub(r"<(?:(\w+):)?\w+>", example, str(entry.pattern))
        yield from every_url(entry.url_patterns, url) if isinstance(entry, URLResolver) else [url]


def is_signed_in(client):
    return client.get("/settings/").status_code == 200


@pytest.mark.parametrize("method", ["get", "post"])
def test_every_url_but_sign_in_turns_a_stranger_away(client, method):
    urls = set(every_url())
    assert {"/", "/ask/", "/data/", "/settings/"} < urls
    for url in urls - OPEN_TO_ALL:
        response = getattr(client, method)(url)
        assert response.status_code == 403, url
        assert response.templates[0].name == "access/sign_in.html", url


def test_every_form_needs_its_csrf_token(signed_in):
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = signed_in.cookies
    for url in set(every_url()) - (OPEN_TO_ALL - {"/sign-in/"}):
        assert strict.post(url).status_code == 403, url


def test_a_link_works_once():
    link, first, second = new_link("", timezone.now()), Client(), Client()
    assert first.get(link).status_code == 302
    assert "has been used" in second.get(link).text
    assert (is_signed_in(first), is_signed_in(second)) == (True, False)


def test_a_link_expires(client):
    client.get(new_link("", timezone.now() - timedelta(minutes=16)))
    assert not is_signed_in(client)


def test_a_whole_link_can_be_pasted(client):
    client.get("/sign-in/", {"token": f" {new_link('http://127.0.0.1:8000', timezone.now())} "})
    assert is_signed_in(client)


def test_a_device_that_is_signed_out_stays_out(signed_in):
    Device.objects.all().delete()
    assert not is_signed_in(signed_in)


def test_the_cookie_is_hidden_from_scripts_and_no_secret_is_stored(client):
    link = new_link("", timezone.now())
    assert SignInLink.objects.get().secret_hash not in link

    [cookie] = client.get(link, secure=True).cookies.values()
    assert (cookie["httponly"], cookie["secure"], cookie["samesite"]) == (True, True, "Lax")
    assert cookie.value not in str(Device.objects.values().get())


def test_another_host_name_is_refused(signed_in):
    assert signed_in.get("/settings/", headers={"host": "rebound.example"}).status_code == 400


def test_pages_load_only_from_the_app_and_are_not_cached(signed_in):
    headers = signed_in.get("/settings/").headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"


def test_a_logged_fault_holds_no_values(caplog):
    weight = 82.5
    try:
        raise ValueError(weight)
    except ValueError:
        logging.getLogger("django.request").exception("Failed: %s", weight)

    logged = PrivateFormatter().format(caplog.records[0])
    assert logged.endswith("ValueError")
    assert "82.5" not in logged

"""The real server on loopback, and clients that have signed in to it."""

import os
import shutil
import threading

import pytest
from django.db import connections
from django.test import Client
from django.utils import timezone
from waitress import wasyncore

from healthqa.web.access.devices import new_link
from healthqa.web.server import listen, server_on

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture
def signed_in(database):
    client = Client()
    client.get(new_link("", timezone.now()))
    return client


@pytest.fixture(scope="session")
def _served():
    listener = listen(0)
    server = server_on(listener)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))
    thread.join()
    server.task_dispatcher.shutdown()


@pytest.fixture
def app_url(database, _served):
    return _served


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    installed = next(filter(None, map(shutil.which, names)), None)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright leaves an event loop running, which Django takes for asynchronous code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        program = os.environ.get("HEALTHQA_BROWSER", installed)
        launched = playwright.chromium.launch(executable_path=program, args=_QUIET)
        yield launched
        launched.close()
        connections.close_all()


@pytest.fixture
def page(browser, app_url):
    """Signed in, and on the first page. `page.goto("/coach/")` needs no address."""
    context = browser.new_context(base_url=app_url)
    opened = context.new_page()
    opened.goto(new_link(app_url, timezone.now()))
    yield opened
    context.close()

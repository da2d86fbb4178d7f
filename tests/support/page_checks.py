"""What every page owes the person, whatever it shows."""

from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}


def assert_page_is_sound(page, expected_errors=()):
    """Checks the page as it stands. `expected_errors` are parts of console errors to allow."""
    errors = [message.text for message in page.console_messages() if message.type == "error"]
    errors += [error.message for error in page.page_errors()]
    unexpected = [each for each in errors if not any(part in each for part in expected_errors)]
    assert not unexpected, f"{page.url} logged {unexpected}"

    hosts = {urlsplit(request.url).netloc for request in page.requests()}
    assert hosts - {""} == {urlsplit(page.url).netloc}, f"{page.url} reached {hosts}"

    overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    assert page.evaluate(overflow) == 0, f"{page.url} scrolls sideways."

    findings = _serious_findings(page)
    assert not findings, f"{page.url} is not accessible: {findings}"


def _serious_findings(page):
    # Left to preload, axe fetches each style sheet again for rules that are not about these pages.
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    return [
        (violation["id"], node["html"], node["failureSummary"])
        for violation in results.response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]

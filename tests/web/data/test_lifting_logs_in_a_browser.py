from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from healthqa.imports import jobs
from healthqa.store.models import Import
from tests.web.data.test_lifting_logs import TODAY, saved, strong


def test_a_strong_export_is_asked_for_its_unit_and_dated_by_when_it_was_saved(page, tmp_path):
    page.goto("/data/")
    page.set_input_files("input[type=file]", saved(tmp_path, strong(20, 14), days_ago=9))
    page.locator("#jobs").get_by_role("button", name="Pounds").click()

    expect(page.locator("#jobs")).to_contain_text("Imported", timeout=30_000)
    page.goto("/training/lift/?key=squat")
    expect(page.locator("main")).to_contain_text("45.36")
    assert timezone.localdate(Import.objects.get().made_at) == TODAY - timedelta(9)
    jobs.forget_ended()

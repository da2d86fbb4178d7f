"""Imports the account straight from Liftosaur's API."""

import os
from datetime import datetime

from healthqa.domain.errors import HealthqaError
from healthqa.imports.running import Summary, import_batch
from healthqa.keys import Key
from healthqa.store import own_entries


def liftosaur_key() -> str | None:
    return os.environ.get("LIFTOSAUR_API_KEY") or Key.LIFTOSAUR.read()


def sync_liftosaur(now: datetime) -> Summary:
    from ingest.liftosaur.api import fetch_account

    key = liftosaur_key()
    if not key:
        raise HealthqaError(
            "No Liftosaur API key is saved; add one on the Data page, or set LIFTOSAUR_API_KEY."
        )
    return import_batch(fetch_account(key, now, own_entries.zone()), "Sync", "liftosaur", now)

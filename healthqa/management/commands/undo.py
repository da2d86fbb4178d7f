from datetime import datetime
from typing import Any

from healthqa.domain.errors import HealthqaError
from healthqa.domain.text import printable
from healthqa.management.base import HealthqaCommand
from healthqa.store import writing
from healthqa.store.models import Import


class Command(HealthqaCommand):
    help = "Undoes the latest import."

    def run(self, now: datetime, **options: Any) -> None:
        latest = Import.objects.order_by("pk").last()
        if latest is None:
            raise HealthqaError("Nothing has been imported, so there is nothing to undo.")
        self.stdout.write(printable(f"Undid {writing.undo(latest.pk).headline}"))

from datetime import datetime
from typing import Any

from healthqa.management.base import HealthqaCommand
from healthqa.store import engine


class Command(HealthqaCommand):
    help = "Sets up or upgrades the database, as every other command does first."

    def run(self, now: datetime, **options: Any) -> None:
        self.stdout.write(f"Ready: {engine.describe()}.")

from datetime import datetime
from typing import Any

from healthqa.management.base import HealthqaCommand
from healthqa.management.sign_in_links import sign_in_text
from healthqa.web.addresses import Addresses


class Command(HealthqaCommand):
    help = "Prints a new sign-in link."

    def run(self, now: datetime, **options: Any) -> None:
        self.stdout.write(sign_in_text(Addresses.last_served(), now))

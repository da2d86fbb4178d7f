import logging
import threading
import webbrowser
from argparse import ArgumentParser
from datetime import datetime
from typing import Any

from django.conf import settings
from django.utils import timezone

from healthqa.imports.background_tasks import routine
from healthqa.keys import Key
from healthqa.management.base import HealthqaCommand
from healthqa.management.sign_in_links import sign_in_text
from healthqa.web.access.devices import new_link
from healthqa.web.addresses import DEFAULT_PORT, Addresses, claim_data_folder, proxy_origin
from healthqa.web.dashboard.warming import Warmer
from healthqa.web.server import listen, server_on


class Command(HealthqaCommand):
    help = "Serves the app and prints a sign-in link."

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=DEFAULT_PORT, metavar="N")
        parser.add_argument("--lan", action="store_true", help="let your network's devices connect")
        parser.add_argument("--url", help="the HTTPS address that a proxy serves the app at")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def run(self, now: datetime, **options: Any) -> None:
        proxy = proxy_origin(options["url"]) if options["url"] else ""
        claim_data_folder()
        listener = listen(options["port"], options["lan"])
        port = listener.getsockname()[1]
        addresses = Addresses(port, options["lan"], proxy)
        addresses.record()
        settings.SERVED_AT = addresses
        settings.SECRET_KEY = Key.SIGNING.read_or_create()
        addresses.allow_hosts()
        settings.CSRF_TRUSTED_ORIGINS = [proxy] if proxy else []
        server = server_on(listener)

        now = timezone.now()  # Setting up may have used much of a link's life.
        self.stdout.write(f"healthqa is running on port {port}. Ctrl-C stops it.")
        self.stdout.write(sign_in_text(addresses, now))
        self.stdout.flush()
        if not options["no_browser"]:
            link = new_link(addresses.local, now)
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        if not options["demo"]:
            routine.start()
        Warmer(lambda: server.task_dispatcher.active_count > 0).start()
        server.run()
        logging.disable()  # An import that stopping cuts short is no fault.

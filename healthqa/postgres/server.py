"""Starts the private server on demand, and stops it when the last healthqa process leaves."""

import atexit
import os
import shutil
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from psycopg.conninfo import make_conninfo
from psycopg.pq import PGconn, Ping

from healthqa.domain.errors import HealthqaError
from healthqa.home import private_folder
from healthqa.postgres import programs
from healthqa.postgres.cluster import PORT, USER, Cluster
from healthqa.postgres.locks import is_held, locked, share

PATIENCE_S = 120  # Recovery after a crash replays the last import.
_POLL_S = 0.005


class PrivateServer:
    def __init__(self, folder: Path) -> None:
        self.cluster = Cluster(folder)
        self._users = folder / "users.lock"
        self._use: int | None = None
        self._is_alone = False

    def address(self) -> str:
        """A connection string, once the server answers. A server that died is started again."""
        if self._is_alone:  # This process has the lock, and would wait for itself.
            return self._wait_until_ready()
        with locked(self.cluster.parent):
            if self._use is None:
                self._use = share(self._users)
                atexit.register(self.leave)
            return self._wait_until_ready()

    def leave(self) -> None:
        if self._use is None:
            return
        with suppress(FileNotFoundError), locked(self.cluster.parent):
            os.close(self._use)
            self._use = None
            if not is_held(self._users) and self.cluster.is_running:
                self._stop()

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Makes other processes wait until the block ends."""
        with locked(self.cluster.parent):
            if self._use is not None:
                os.close(self._use)
            is_shared, self._use = is_held(self._users), share(self._users)
            if is_shared:
                raise HealthqaError("healthqa is running on this data; stop it and try again.")
            self._is_alone = True
            try:
                yield
            finally:
                self._is_alone = False

    def replace_cluster(self, other: "PrivateServer") -> None:
        """Call it while `alone`. It takes the other's cluster, and deletes its own."""
        other.leave()
        self._stop()
        retired = self.cluster.parent / "cluster.old"
        shutil.rmtree(retired, ignore_errors=True)
        self.cluster.folder.rename(retired)
        other.cluster.folder.rename(self.cluster.folder)
        shutil.rmtree(retired)

    def _wait_until_ready(self) -> str:
        launched = None
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            if not self.cluster.is_running:
                if launched:
                    break
                launched = self.cluster.launch()
                deadline = time.monotonic() + PATIENCE_S
            # An earlier ping would fill the log with refusals, and hide why a start failed.
            elif (postmaster := self.cluster.postmaster) and postmaster.status == "ready":
                address = make_conninfo(
                    host=postmaster.socket_folder, port=PORT, user=USER, dbname="postgres"
                )
                if PGconn.ping(address.encode()) == Ping.OK:
                    return address
                if not Path(postmaster.socket_folder, f".s.PGSQL.{PORT}").exists():
                    self._stop()  # The system tidied /tmp, as it may after a long sleep.
            time.sleep(_POLL_S)
        raise self.cluster.failure()

    def _stop(self) -> None:
        if postmaster := self.cluster.postmaster:
            with suppress(ProcessLookupError):
                os.kill(postmaster.pid, signal.SIGINT)
            with locked(self.cluster.folder), suppress(OSError):
                Path(postmaster.socket_folder).rmdir()


@cache
def private_server() -> PrivateServer:
    return PrivateServer(private_folder("postgres"))


def start_in_background() -> None:
    """Starting it while Python loads saves 0.05 s, or 0.25 s the first time."""

    def start(server: PrivateServer) -> None:
        with suppress(HealthqaError, OSError):  # Connecting meets it again, and reports it.
            # A download stays in the foreground, where Ctrl-C reaches it.
            if server.cluster.folder.exists() or programs.installed_for_new_cluster():
                server.address()

    if not os.environ.get("DATABASE_URL"):
        with suppress(OSError):
            threading.Thread(target=start, args=[private_server()]).start()

"""The private cluster's folder, and the programs that run in it."""

import os
import pwd
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

import msgspec

from healthqa.domain.errors import HealthqaError
from healthqa.postgres import programs
from healthqa.postgres.locks import is_held, locked

USER = "healthqa"
PORT = 5432  # Only names the socket file.

_SETTINGS = (
    "listen_addresses=",
    f"port={PORT}",
    "unix_socket_permissions=0700",
    "jit=off",
    "work_mem=64MB",
    # A failed statement's text and details could hold health values.
    "log_min_error_statement=panic",
    "log_error_verbosity=terse",
    "log_checkpoints=off",
    "wal_recycle=off",  # A log file that waits to be used again would still hold erased data.
    "wal_init_zero=off",
    # Nothing replicates it, so a table that is filled as it is made need not be logged too.
    "wal_level=minimal",
    "max_wal_senders=0",
)
_TIMESCALE_SETTINGS = (
    "shared_preload_libraries=timescaledb",
    "timescaledb.telemetry_level=off",
    "timescaledb.max_background_workers=0",  # Every write refreshes; there are no policies.
    # Both expect many rows for each key, and are slower where most keys have one.
    "timescaledb.enable_skipscan=off",
    "timescaledb.enable_chunkwise_aggregation=off",
)


class Postmaster(NamedTuple):
    pid: int
    socket_folder: str
    status: str


@dataclass(frozen=True)
class Cluster:
    parent: Path

    @property
    def folder(self) -> Path:
        return self.parent / "cluster"

    @property
    def log(self) -> Path:
        return self.parent / "server.log"

    @property
    def is_running(self) -> bool:
        """Every server process holds the folder's lock, which a stale pid file cannot fake."""
        return self.folder.exists() and is_held(self.folder)

    @property
    def postmaster(self) -> Postmaster | None:
        with suppress(FileNotFoundError, ValueError):
            pid, _, _, _, socket_folder, _, _, status = self._pid_file.read_text().splitlines()
            return Postmaster(int(pid), socket_folder, status.strip())
        return None

    def launch(self) -> "subprocess.Popen[bytes]":
        if not self.folder.exists():
            self._create()
        folder, major, has_timescale = msgspec.json.decode(
            (self.folder / "made-with.json").read_bytes(), type=tuple[str, int, bool]
        )
        found = programs.for_cluster(programs.Programs(Path(folder), major, has_timescale))
        self._pid_file.unlink(missing_ok=True)
        # A socket's path ends at about 100 bytes, which a data folder's can exceed.
        sockets = mkdtemp(prefix="healthqa-", dir="/tmp")
        os.chown(sockets, self.folder.stat().st_uid, -1)
        settings = _SETTINGS + _TIMESCALE_SETTINGS if has_timescale else _SETTINGS
        options = ["-k", sockets, *(f"--{setting}" for setting in settings)]
        return self._run(found.folder / "postgres", self.folder, options)

    def failure(self) -> HealthqaError:
        lines = self.log.read_text(errors="replace").strip().splitlines() or ["it gave no reason"]
        causes = [line for line in lines if "FATAL" in line or "error" in line] or lines[-1:]
        if any("No space left" in line for line in lines):
            return HealthqaError("The disk is full; free some space and try again.")
        cause = causes[0].split("FATAL:")[-1].strip()
        return HealthqaError(f"PostgreSQL would not start ({cause}); see {self.log}.")

    @property
    def _pid_file(self) -> Path:
        return self.folder / "postmaster.pid"

    def _create(self) -> None:
        found = programs.for_new_cluster()
        draft = self.parent / "cluster.new"
        draft.mkdir(mode=0o700, exist_ok=True)
        with locked(draft):  # An interrupted command's initdb may still be at work.
            shutil.rmtree(draft)
        draft.mkdir(mode=0o700)
        if os.geteuid() == 0:
            owner = _unprivileged_user()
            os.chown(draft, owner.pw_uid, owner.pw_gid)
        options = [f"--username={USER}", "--auth=trust", "--locale=C", "--encoding=UTF8"]
        if self._run(found.folder / "initdb", draft, options).wait():
            raise self.failure()
        made_with = (str(found.folder), found.major, found.has_timescale)
        with (draft / "made-with.json").open("wb") as file:
            file.write(msgspec.json.encode(made_with))
            file.flush()
            os.fsync(file)
        draft.rename(self.folder)

    def _run(self, program: Path, folder: Path, options: list[str]) -> "subprocess.Popen[bytes]":
        as_root, owner = os.geteuid() == 0, folder.stat()
        with locked(folder) as descriptor, self.log.open("wb") as log:
            # PostgreSQL refuses to run as root, and its stand-in cannot enter root's folders.
            # Linux lets it in through the open descriptor, so no permission is loosened.
            by_descriptor = as_root and sys.platform == "linux"
            path = f"/proc/self/fd/{descriptor}" if by_descriptor else folder
            return subprocess.Popen(
                [program, "-D", path, *options],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[descriptor],
                cwd="/",
                env={"PATH": os.defpath, "LC_ALL": "C", "TZ": "UTC"},
                start_new_session=True,
                user=owner.st_uid if as_root else None,
                group=owner.st_gid if as_root else None,
                extra_groups=[] if as_root else None,
            )


def _unprivileged_user() -> pwd.struct_passwd:
    with suppress(KeyError):
        return pwd.getpwnam("postgres")
    return pwd.getpwnam("nobody")

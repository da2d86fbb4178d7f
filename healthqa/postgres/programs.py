"""Finds PostgreSQL's programs on the machine, or downloads them once."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from glob import glob
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import site_data_path

from healthqa.domain.errors import HealthqaError
from healthqa.home import home

OLDEST_MAJOR = 15
DOWNLOADED_MAJOR = 17
USUAL_PLACES = (
    "/usr/lib/postgresql/*/bin",
    "/usr/pgsql-*/bin",
    "/opt/homebrew/opt/postgresql*/bin",
    "/usr/local/opt/postgresql*/bin",
    "/Applications/Postgres.app/Contents/Versions/*/bin",
)


@dataclass(frozen=True)
class Programs:
    folder: Path
    major: int
    has_timescale: bool


def for_new_cluster() -> Programs:
    return installed_for_new_cluster() or _downloaded(DOWNLOADED_MAJOR)


def installed_for_new_cluster() -> Programs | None:
    installed = (each for each in _installed() if each.major >= OLDEST_MAJOR)
    return _chosen() or max(
        installed, key=lambda each: (each.has_timescale, each.major), default=None
    )


def for_cluster(made_with: Programs) -> Programs:
    """Programs that can open an existing cluster: its own major version, and its engine."""
    for found in _candidates(made_with.folder):
        if found and found.major == made_with.major:  # noqa: SIM102
            if found.has_timescale or not made_with.has_timescale:
                return found
    if made_with.has_timescale:
        raise HealthqaError(
            f"Your data needs PostgreSQL {made_with.major} with TimescaleDB, which is no longer in "
            f"{made_with.folder}; install it again, or set HEALTHQA_PG_BIN to its bin folder."
        )
    return _downloaded(made_with.major)


def _candidates(last_used: Path) -> Iterator[Programs | None]:
    yield _chosen()
    yield _inspect(last_used)
    yield from _installed()


def _chosen() -> Programs | None:
    if not (folder := os.environ.get("HEALTHQA_PG_BIN")):
        return None
    found = _inspect(Path(folder).expanduser().absolute())
    if found is None or found.major < OLDEST_MAJOR:
        raise HealthqaError(
            f"HEALTHQA_PG_BIN ({folder}) does not hold PostgreSQL {OLDEST_MAJOR} or later; "
            "point it at the folder with `postgres` and `initdb`, or unset it."
        )
    return found


def _installed() -> Iterator[Programs]:
    folders = [Path(folder) for place in USUAL_PLACES for folder in glob(place)]  # noqa: PTH207
    if on_path := shutil.which("initdb"):
        folders.append(Path(on_path).resolve().parent)
    return filter(None, map(_inspect, dict.fromkeys(folders)))


def _inspect(folder: Path) -> Programs | None:
    version = re.search(r"\) (\d+)", _output(folder / "postgres", "--version"))
    if not version:
        return None
    libraries = _output(folder / "pg_config", "--pkglibdir")
    # Only the Community edition, which has this library, can make continuous aggregates.
    community = bool(libraries) and any(Path(libraries).glob("timescaledb-tsl-*"))
    return Programs(folder, int(version[1]), community)


def _output(program: Path, option: str) -> str:
    try:
        return subprocess.run([program, option], capture_output=True, text=True).stdout.strip()
    except OSError:
        return ""


def _downloaded(major: int) -> Programs:
    # Root's server runs as another user, who cannot enter root's data folder.
    parent = site_data_path("healthqa") if os.geteuid() == 0 else home()
    prefix = parent / f"postgresql-{major}"
    finished = prefix / "finished"
    if not finished.exists():
        print(f"Downloading PostgreSQL {major} from conda-forge, once…", file=sys.stderr)
        shutil.rmtree(prefix, ignore_errors=True)
        _install(major, prefix)
    if (found := _inspect(prefix / "bin")) is None:
        raise _no_download(major)
    finished.touch()
    return found


def _install(major: int, prefix: Path) -> None:
    import asyncio

    import rattler

    async def install(cache: Path) -> None:
        packages = await rattler.solve(
            ["conda-forge"],
            [f"postgresql {major}.*"],
            gateway=rattler.Gateway(cache_dir=cache),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(packages, prefix, cache_dir=cache, show_progress=False)

    try:
        with TemporaryDirectory() as cache:
            asyncio.run(install(Path(cache)))
    except Exception as error:  # rattler's errors share no narrower base.
        raise _no_download(major) from error


def _no_download(major: int) -> HealthqaError:
    return HealthqaError(
        f"PostgreSQL {major} could not be downloaded; check the connection and free disk space and "
        "try again, or install it yourself and set HEALTHQA_PG_BIN to its bin folder."
    )

"""Runs one function in another process. This module is light, so that one can be started early.

`multiprocessing` would load the main program again in it, and copy the result twice more.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from select import select
from typing import TypeVar

LEAST_FILE_BYTES = 8 * 1024**2  # Zipped, the least that is read on two cores.
LONGEST_WAIT_S = 60  # One that is given no work ends then, or when its parent does.

_LOADED_AHEAD = ("ingest.apple_health.two_parts", "pyarrow.compute")

_Result = TypeVar("_Result")

_waiting: list["subprocess.Popen[bytes]"] = []


def start_early(file_bytes: int) -> None:
    """For a file that is about to be read, since a process takes 0.2 s to load."""
    if file_bytes > LEAST_FILE_BYTES and not any(each.poll() is None for each in _waiting):
        with suppress(OSError):
            _waiting.append(_started())


@contextmanager
def running(work: Callable[[], _Result]) -> Iterator[Callable[[], _Result]]:
    """Yields a function that waits for the result. `work` must be one that can be pickled."""

    def result() -> _Result:
        assert process.stdout
        try:
            found: _Result = pickle.load(process.stdout)
        except (EOFError, pickle.UnpicklingError) as error:
            raise ChildProcessError("The second process gave no result.") from error
        return found

    with _waiting_or_new() as process:
        try:
            assert process.stdin
            process.stdin.write(pickle.dumps(work))
            process.stdin.flush()
            yield result
        finally:
            process.kill()


def _waiting_or_new() -> "subprocess.Popen[bytes]":
    while _waiting:
        if (process := _waiting.pop()).poll() is None:
            return process
        process.communicate()  # Closes its pipes.
    return _started()


def _started() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )


def _serve() -> None:
    gc.disable()
    for name in _LOADED_AHEAD:
        import_module(name)
    if not select([sys.stdin], [], [], LONGEST_WAIT_S)[0]:
        return
    work = pickle.load(sys.stdin.buffer)
    with os.fdopen(sys.stdout.fileno(), "wb") as pipe:  # Buffered, whatever the environment says.
        pickle.dump(work(), pipe, pickle.HIGHEST_PROTOCOL)


if __name__ == "__main__":
    _serve()

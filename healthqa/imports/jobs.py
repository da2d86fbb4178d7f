"""Imports that run behind the app, so that no page waits for them."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic, sleep

from django.db import connection

from healthqa.store.failures import failure_message
from healthqa.store.locks import refreshing_afterwards
from healthqa.store.summary import Summary
from ingest.export_file import Progress, UnitNeededError

SHOWN_FOR_S = 600
NEARLY_DONE, LONGEST_WAIT_S = 0.8, 1.5

_listing = threading.Lock()
_jobs: list["Job"] = []

Work = Callable[[Progress], Summary | str]  # A restore ends with a sentence.


@dataclass(eq=False)
class Job:
    name: str
    share_done: float = 0
    summary: Summary | None = None
    restored: str = ""
    trouble: str = ""
    ended: float | None = None
    awaits_unit: Work | None = None  # To run again once the person has said kg or lb.

    @property
    def is_waiting(self) -> bool:
        return self.awaits_unit is not None

    def run(self, work: Work) -> None:
        try:
            result = work(self._note_progress)
            if isinstance(result, str):
                self.restored = result
            else:
                self.summary = result
        except Exception as error:
            self.trouble = error_message(error)
            self.awaits_unit = work if needs_unit(error) else None
        finally:
            self.ended = monotonic()

    def _note_progress(self, share_done: float) -> None:
        self.share_done = share_done


def start(name: str, work: Work) -> None:
    def run() -> None:
        with refreshing_afterwards():
            job.run(work)
        connection.close()

    job = Job(name)
    with _listing:
        _jobs.append(job)
    # Stopping the app need not wait: an import that is cut short leaves nothing behind.
    threading.Thread(target=run, name="job", daemon=True).start()


def needs_unit(error: BaseException) -> bool:
    return isinstance(error.__cause__, UnitNeededError)


def resume_after_unit() -> None:
    with _listing:
        waiting = [(job.name, job.awaits_unit) for job in _jobs if job.awaits_unit]
        _jobs[:] = [job for job in _jobs if not job.awaits_unit]
    for name, work in waiting:
        start(name, work)


def wait_if_nearly_done() -> None:
    """The bar hardly moves by then, and the page would hear of the end only when it next asks."""
    deadline = monotonic() + LONGEST_WAIT_S
    while monotonic() < deadline and any(
        job.ended is None and job.share_done > NEARLY_DONE for job in _jobs
    ):
        sleep(0.01)


def recent() -> list[Job]:
    """Refusals first, so that no success pushes one off the screen."""
    forget_ended(before=monotonic() - SHOWN_FOR_S)
    return sorted(_jobs, key=lambda job: not job.trouble)


def forget_ended(before: float = float("inf")) -> None:
    with _listing:
        _jobs[:] = [job for job in _jobs if job.ended is None or job.ended >= before]


def error_message(error: Exception) -> str:
    if (sentence := failure_message(error)) is not None:
        return sentence
    logging.getLogger(__name__).error("An import failed.", exc_info=error)
    return "healthqa itself failed, and nothing was changed; the details are in its terminal."

from threading import Event

import pytest

from healthqa.imports import jobs


@pytest.mark.parametrize(("share_done", "is_waited_for"), [(0.5, False), (0.9, True)])
def test_only_a_job_that_is_nearly_done_is_waited_for(monkeypatch, share_done, is_waited_for):
    reported, may_end = Event(), Event()

    def work(progress):
        progress(share_done)
        reported.set()
        may_end.wait()
        return "Done."

    monkeypatch.setattr(jobs, "_jobs", [])
    monkeypatch.setattr(jobs, "LONGEST_WAIT_S", 60)
    monkeypatch.setattr(jobs, "sleep", lambda seconds: may_end.set())
    jobs.start("export.zip", work)
    reported.wait()
    jobs.wait_if_nearly_done()
    [job] = jobs.recent()
    has_ended = job.ended is not None
    may_end.set()

    assert has_ended == is_waited_for

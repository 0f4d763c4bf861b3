import threading

from vtt.storage.error_log import log_path
from vtt.ui.background import Job


def test_an_error_that_nobody_waits_for_is_logged(qtbot):
    started, cancelled = threading.Event(), threading.Event()

    def faulty(report):
        started.set()
        cancelled.wait(10)
        raise KeyError("after the cancel")

    job = Job(faulty, None)
    started.wait(10)
    job.cancel()
    cancelled.set()
    qtbot.waitUntil(lambda: log_path().exists() and "after the cancel" in log_path().read_text())

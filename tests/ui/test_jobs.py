"""The worker process. Its jobs here are functions that it can import by name."""

import os
import pickle
import subprocess
import sys
from functools import partial
from operator import attrgetter

import pytest
from PySide6.QtCore import QObject

from heal_tracker.forecast.outlook import Outlook
from heal_tracker.ui.jobs import JobFailed, Jobs, worker_process
from heal_tracker.worker import LENGTH, StartJob, StopJob, packed

ENDLESS = partial(exec, "while True: pass", {})
THREADS = partial(eval, "__import__('threading').active_count()", {})


@pytest.fixture
def jobs(qtbot):
    owner = QObject()
    yield (jobs := Jobs(owner))
    jobs.clear()


@pytest.fixture
def results(qtbot, jobs):
    def run(work):
        found = []
        jobs.start("asked", work, found.append)
        qtbot.waitUntil(lambda: "asked" not in jobs, timeout=30_000)
        return found

    return run


def test_a_forecast_is_made_in_another_process_with_no_qt(results, table):
    job = Outlook(table.party).job(1).run
    assert results(job) == list(job())
    assert results(os.getpid) != [os.getpid()]
    assert results(partial(eval, "'PySide6' in __import__('sys').modules", {})) == [False]


def test_the_log_is_left_behind(results, table):
    assert len(table.party.log)
    assert len(results(partial(attrgetter("log"), table.party))[0]) == 0


def test_each_thing_yielded_is_delivered_however_long(results):
    assert results(partial(eval, "('x' * n for n in (1, 300_000))", {})) == ["x", "x" * 300_000]


def test_a_slow_job_holds_up_no_other_and_stops_when_dropped(qtbot, jobs, results):
    jobs.start("slow", ENDLESS, pytest.fail)
    qtbot.waitUntil(lambda: results(THREADS) == [3], timeout=30_000)
    jobs.drop("slow")
    qtbot.waitUntil(lambda: results(THREADS) == [2], timeout=30_000)


def test_a_job_replaces_the_one_under_its_key(qtbot, jobs, results):
    jobs.start("asked", ENDLESS, pytest.fail)
    qtbot.wait(50)
    assert results(partial(abs, -1)) == [1]
    assert jobs.idle


@pytest.mark.parametrize(
    ("work", "words"),
    [(partial(divmod, 1, 0), "ZeroDivisionError"), (partial(os._exit, 1), "has ended")],
)
def test_a_failure_is_reported_and_the_next_job_runs(qtbot, results, work, words):
    with qtbot.captureExceptions() as raised:
        assert results(work) == []
    assert [(kind, words in str(error)) for kind, error, _ in raised] == [(JobFailed, True)]
    assert results(partial(abs, -1)) == [1]
    assert worker_process().processId()


def test_the_worker_ends_with_its_input_even_while_busy():
    command = [sys.executable, "-m", "heal_tracker", "--worker"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
        worker.stdin.write(packed(StartJob(0, ENDLESS)) + packed(StartJob(1, partial(abs, -1))))
        worker.stdin.flush()
        (length,) = LENGTH.unpack(worker.stdout.read(LENGTH.size))
        assert pickle.loads(worker.stdout.read(length)).value == 1
        worker.stdin.close()
        assert worker.wait(30) == 0


def test_jobs_that_are_stopped_as_they_start_leave_the_worker_sound():
    command = [sys.executable, "-m", "heal_tracker", "--worker"]
    requests = b"".join(packed(StartJob(n, ENDLESS)) + packed(StopJob(n)) for n in range(100))
    done = subprocess.run(command, input=requests, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")

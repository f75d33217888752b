"""Long work, sent to the worker process so that the window never stalls."""

import atexit
import pickle
import sys
from collections.abc import Callable, Generator, Hashable
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QProcess, Qt, QTimer, Signal

import heal_tracker
from heal_tracker.worker import LENGTH, Ended, JobResult, StartJob, StopJob, packed

T = TypeVar("T")
PAINT_FIRST = 25  # milliseconds before new work is sent
AT_ONCE = 3  # of one owner's jobs: a slow one holds up none, and memory stays small


class JobFailed(Exception):
    """The job raised an error, or the worker ended under it."""


class WorkerProcess(QProcess):
    """It starts at once, to be ready for the first job, and again with the next if it has ended."""

    replied = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._numbers = count()
        self._unanswered: set[int] = set()
        self.setProgram(sys.executable)
        if getattr(sys, "frozen", False):
            self.setArguments(["--worker"])
        else:
            self.setArguments(["-m", "heal_tracker", "--worker"])
            # `-m` looks here first, and must find the copy that the window runs.
            self.setWorkingDirectory(str(Path(heal_tracker.__file__).parents[1]))
        self.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        self.readyReadStandardOutput.connect(self._read)
        self.stateChanged.connect(self._fail_unanswered)
        atexit.register(self.close)
        self.start()

    def start_job(self, job: Callable[[], object]) -> int:
        number = next(self._numbers)
        request = packed(StartJob(number, job))
        self._unanswered.add(number)
        if self.state() == QProcess.ProcessState.NotRunning:
            self.start()
        if self.state() != QProcess.ProcessState.NotRunning:
            self.write(request)
        return number

    def stop_job(self, number: int) -> None:
        if number in self._unanswered:
            self._unanswered.remove(number)
            self.write(packed(StopJob(number)))

    def _read(self) -> None:
        while self.bytesAvailable() >= LENGTH.size:
            (length,) = LENGTH.unpack(self.peek(LENGTH.size).data())
            if self.bytesAvailable() < LENGTH.size + length:
                return
            self.skip(LENGTH.size)
            reply = pickle.loads(self.read(length).data())
            if isinstance(reply, Ended) or reply.last:
                self._unanswered.discard(reply.number)
            self.replied.emit(reply)

    def _fail_unanswered(self) -> None:
        while self._unanswered and self.state() == QProcess.ProcessState.NotRunning:
            self.replied.emit(Ended(self._unanswered.pop(), "The worker process has ended."))


@cache
def worker_process() -> WorkerProcess:
    """The one that all windows share."""
    return WorkerProcess()


class _Job(NamedTuple):
    work: Callable[[], object]
    done: Callable[[Any], None]


class Jobs(QObject):
    """One owner's jobs, by key, started in the order given. With none left, no timer runs."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs: dict[Hashable, _Job] = {}
        self._running: dict[int, Hashable] = {}  # keys, by the worker's numbers
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._send)
        # Queued, since `done` may open a dialog.
        worker_process().replied.connect(self._receive, Qt.ConnectionType.QueuedConnection)
        self.destroyed.connect(partial(_stop_all, self._running))

    def __contains__(self, key: Hashable) -> bool:
        return key in self._jobs

    @property
    def idle(self) -> bool:
        return not self._jobs

    def start(
        self,
        key: Hashable,
        work: Callable[[], Generator[T, None, None]] | Callable[[], T],
        done: Callable[[T], None],
    ) -> None:
        """`work` is pickled. `done` gets what it returns, or each thing that it yields.

        Any job under the same key is dropped.
        """
        self.drop(key)
        self._jobs[key] = _Job(work, done)
        if not self._timer.isActive():
            self._timer.start(PAINT_FIRST)

    def drop(self, key: Hashable) -> None:
        self._jobs.pop(key, None)
        for number in [number for number, running in self._running.items() if running == key]:
            worker_process().stop_job(number)
            del self._running[number]
            self._timer.start(PAINT_FIRST)

    def clear(self) -> None:
        self._jobs.clear()
        self._timer.stop()
        _stop_all(self._running)

    def _send(self) -> None:
        for key, job in self._jobs.items():
            if len(self._running) == AT_ONCE:
                return
            if key not in self._running.values():
                self._running[worker_process().start_job(job.work)] = key

    def _receive(self, reply: JobResult | Ended) -> None:
        if reply.number not in self._running:
            return
        job = self._jobs[self._running[reply.number]]
        if isinstance(reply, Ended) or reply.last:
            del self._jobs[self._running.pop(reply.number)]
            self._send()
        if isinstance(reply, JobResult):
            job.done(reply.value)
        elif reply.error:
            raise JobFailed(reply.error)


def _stop_all(running: dict[int, Hashable]) -> None:
    while running:
        worker_process().stop_job(running.popitem()[0])

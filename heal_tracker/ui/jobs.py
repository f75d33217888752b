"""Long work, done in slices between events, so that the window never stalls."""

import gc
from collections.abc import Callable, Hashable
from time import perf_counter
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

from heal_tracker.forecast.work import Work

T = TypeVar("T")
SLICE = 0.004  # seconds
USUAL_COLLECTING = gc.get_threshold()
PAINT_FIRST = 25  # milliseconds before new work starts


class Jobs(QObject):
    """Runs jobs by turns. With none left, no timer runs."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs: dict[Hashable, tuple[Work[Any], Callable[[Any], None]]] = {}
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._slice)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._jobs

    @property
    def idle(self) -> bool:
        return not self._jobs

    def start(self, key: Hashable, work: Work[T], done: Callable[[T], None]) -> None:
        """Any job under the same key is dropped."""
        self._jobs[key] = (work, done)
        if not self._timer.isActive():
            self._timer.start(PAINT_FIRST)

    def clear(self) -> None:
        self._jobs.clear()
        self._timer.stop()
        gc.set_threshold(*USUAL_COLLECTING)

    def _slice(self) -> None:
        # A full collection would walk the work's large tables for 50 ms, and free nothing.
        gc.set_threshold(*USUAL_COLLECTING[:2], 10**9)
        until = perf_counter() + SLICE
        try:
            while self._jobs and perf_counter() < until:
                self._turn(until)
        finally:
            if self._jobs:
                self._timer.start(0)
            else:
                self.clear()

    def _turn(self, until: float) -> None:
        # A few share the time, so that one slow job holds up none and memory stays small.
        key = next(iter(self._jobs))
        work, done = job = self._jobs.pop(key)
        try:
            while perf_counter() < until:
                next(work)
        except StopIteration as finished:
            done(finished.value)
        else:
            waiting = list(self._jobs.items())
            self._jobs = dict([*waiting[:3], (key, job), *waiting[3:]])

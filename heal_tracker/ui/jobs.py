"""Long work, done in slices between events, so that the window never stalls."""

import gc
from collections.abc import Callable, Hashable
from time import perf_counter
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from heal_tracker.forecast.outlook import Forecast, forecast, forecast_key
from heal_tracker.forecast.work import Work
from heal_tracker.model.character import Character
from heal_tracker.model.party import Party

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


class Forecaster(QObject):
    """Forecasts by state: only a changed character is worked out again, and none is stale."""

    ready = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self._known: dict[Hashable, Forecast] = {}
        self._started = False

    def start(self) -> None:
        """Until now nothing is worked out, so that the window comes up first."""
        self._started = True
        self.ready.emit()

    def of(self, party: Party, character: Character) -> Forecast | None:
        """None until `ready` says that it has been worked out."""
        key = forecast_key(party, character)
        if self._started and key not in self._known and key not in self.jobs:
            self.jobs.start(key, forecast(party, character), lambda found: self._keep(key, found))
        return self._known.get(key)

    def forget_unwanted(self, party: Party) -> None:
        """Call when the party changes, before those who show forecasts ask again."""
        self.jobs.clear()
        if len(self._known) > 100 + 2 * len(party.characters):
            wanted = {forecast_key(party, character) for character in party.characters}
            self._known = {key: known for key, known in self._known.items() if key in wanted}

    def _keep(self, key: Hashable, found: Forecast) -> None:
        self._known[key] = found
        self.ready.emit()

"""Keeps an open party saved, off the main thread, and says when it cannot."""

import logging
import sys
import threading
from pathlib import Path
from typing import Self

from PySide6.QtCore import QObject, Qt, Signal, Slot

from heal_tracker.model.party import Party
from heal_tracker.storage.errors import StorageError
from heal_tracker.storage.open_party import OpenParty

PAUSE = 0.02  # seconds, in which the window paints the change
OPENING_PAUSE = 0.2  # and in which it paints a newly opened party
RETRY = 2.0
# While another thread computes, each of a save's 50 system calls waits this long for Python's
# lock. The usual 5 ms would add up to a quarter of a second.
SWITCH_INTERVAL = 0.001


class Autosaver(QObject):
    """Call it from the main thread. Its own thread lives only while something is unsaved."""

    changed = Signal(object)  # with `failure`, when that or the state of the backups changes
    _attempted = Signal()

    def __init__(self, path: Path) -> None:
        super().__init__()
        sys.setswitchinterval(min(sys.getswitchinterval(), SWITCH_INTERVAL))
        self._file = OpenParty(path)
        self.path = self._file.path
        self.party = self._latest = self._file.party
        self.failure: StorageError | None = None
        self._announced = self._trouble()
        self._unsaved: Party | None = None
        self._closed = False
        self._using_file = threading.Lock()
        self._state = threading.Condition()  # never held while the disk works
        self._working = False
        self._attempted.connect(self._announce, Qt.ConnectionType.QueuedConnection)
        self._start()

    @property
    def backup_failure(self) -> StorageError | None:
        return self._file.backup_failure

    @property
    def play_is_kept(self) -> bool:
        """Whether the backups hold what could not be saved."""
        return self._file.play_is_kept

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def save(self, party: Party) -> None:
        """Returns at once. Of several that wait, only the newest is written."""
        assert not self._closed
        with self._state:
            self._latest = self._unsaved = party
            self._state.notify()
            if not self._working:
                self._start()

    def flush(self) -> StorageError | None:
        """Try whatever is unsaved now, and say how it went."""
        self._attempt()
        self._announce()
        return self.failure

    def check(self) -> None:
        """Notice an outside change. A save that is under way notices by itself."""
        if self._unsaved is None and not self._closed:
            with self._using_file:
                as_known = self._file.is_as_known()
            if not as_known:
                self.save(self._latest)
                self.flush()

    def back_up(self, party: Party, reason: str) -> None:
        with self._using_file:
            self._file.back_up_if_due()
            self._file.back_up(party, reason)

    def keep_mine(self, party: Party) -> None:
        """Save over an outside change. Raises, and leaves it, if it cannot be backed up."""
        with self._using_file:
            self._file.overrule_theirs()
            self.save(party)
        self.flush()

    def take_theirs(self, party: Party) -> Party:
        """Back up `party`, and read the file again. Raises if either cannot be done."""
        with self._using_file:
            self.party = self._latest = self._file.take_theirs(party)
            with self._state:
                self._unsaved = self.failure = None
                self._state.notify()
        self._announce()
        return self.party

    def close(self) -> StorageError | None:
        """Save, and give up the lock. What cannot be saved is offered at the next opening."""
        if not self._closed:
            self._attempt()
            with self._state:
                self._closed = True
                self._state.notify()
            self._thread.join()
            self._file.close()
            self._announce()
        return self.failure

    def _start(self) -> None:
        self._working = True
        # Not a daemon, so that Python waits for the last save.
        self._thread = threading.Thread(target=self._work, name="autosaver")
        self._thread.start()

    def _work(self) -> None:
        with self._state:
            self._state.wait_for(lambda: self._closed or self._unsaved is not None, OPENING_PAUSE)
        with self._using_file:
            self._file.back_up_if_due()
        tried = None
        self._back_up_log(tried)
        while self._wait_for_work(tried):
            tried = self._unsaved
            self._attempt()
            self._attempted.emit()
            self._back_up_log(tried)

    def _back_up_log(self, tried: Party | None) -> None:
        """Gives way to a new change."""
        self._file.back_up_log(lambda: self._unsaved is not None and self._unsaved is not tried)
        self._attempted.emit()

    def _wait_for_work(self, tried: Party | None) -> bool:
        def done() -> bool:
            return self._closed or self._unsaved is None

        with self._state:
            if self.failure:
                self._state.wait_for(lambda: done() or self._unsaved is not tried, RETRY)
            self._state.wait_for(done, PAUSE)
            exiting = not threading.main_thread().is_alive()
            hopeless = exiting and self.failure is not None and self._unsaved is tried
            self._working = not (done() or hopeless)
            return self._working

    def _attempt(self) -> None:
        with self._using_file:
            party, failure = self._unsaved, None
            if party is None or self._closed:
                return
            try:
                self._file.write(party)
            except StorageError as error:
                failure = error
            except Exception as error:  # on this thread, nobody else would see it
                logging.getLogger(__name__).exception("Saving failed")
                failure = StorageError(f"Could not save {self.path}: {error!r}.")
            with self._state:
                self.failure = failure
                if failure is None and self._unsaved is party:
                    self._unsaved = None
                    self._state.notify()

    @Slot()
    def _announce(self) -> None:
        trouble = self._trouble()
        if trouble != self._announced:
            self._announced = trouble
            self.changed.emit(self.failure)

    def _trouble(self) -> str:
        return repr((self.failure, self.backup_failure, self.play_is_kept))

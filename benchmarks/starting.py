"""The time from starting a process to the end of its window's first paint, and its peak memory."""

import os
import resource
import sys
from time import time

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

found = {}


def watch(app: QApplication) -> int:
    """Stands in for the event loop: waits for the window to be painted, then for it to settle."""
    window = next(widget for widget in app.topLevelWidgets() if widget.isVisible())
    while not window.windowHandle().isExposed():
        app.processEvents()
    app.processEvents()
    found["seconds"] = time() - float(os.environ["BENCHMARK_STARTED"])
    QTimer.singleShot(700, app.quit)
    return run_loop()


run_loop, QApplication.exec = QApplication.exec, watch
if sys.argv[1] == "bare":
    application, bare = QApplication([]), QMainWindow()
    bare.resize(1366, 768)
    bare.show()
    application.exec()
else:
    from pathlib import Path

    from heal_tracker.cli import main
    from heal_tracker.shipped import EXAMPLE_PARTY

    party = Path(os.environ["HEAL_TRACKER_DATA"], "party.json")
    party.write_bytes(EXAMPLE_PARTY.read_bytes())
    main([str(party)])

peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
print(f'{{"seconds": {found["seconds"]}, "mb": {peak}}}')

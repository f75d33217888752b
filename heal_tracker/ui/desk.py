"""Which party is open: creating, switching and deleting parties, and trouble with their files."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from heal_tracker.model import limits
from heal_tracker.model.actions import Configure, Replace
from heal_tracker.model.errors import Refusal
from heal_tracker.model.party import Party, fresh_seed, new_party
from heal_tracker.shipped import EXAMPLE_PARTY
from heal_tracker.storage import shelf
from heal_tracker.storage.backups import Backup, backups_of, recover
from heal_tracker.storage.errors import ChangedOutside, Damaged, StorageError
from heal_tracker.storage.keeper import Keeper
from heal_tracker.storage.lock import locked
from heal_tracker.storage.party_file import read_party, write_party
from heal_tracker.ui.banner import Banner
from heal_tracker.ui.dialogs import lists, questions
from heal_tracker.ui.session import Session


class Desk:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._window = session.window
        self.saving = Banner()  # stays until a save succeeds
        self.trouble = Banner()  # stays until it is dismissed

    def complain(self, text: str, commands: dict[str, Callable[[], object]] | None = None) -> None:
        self.trouble.warn(text, {**(commands or {}), "Dismiss": self.trouble.hide})

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (StorageError, Refusal) as error:
            self.complain(str(error))

    # Opening and closing

    def open(self, path: Path) -> None:
        """A party that will not open leaves the present one as it is."""
        session = self._session
        if session.keeper and session.keeper.path == path.resolve():
            return
        try:
            keeper = Keeper(path)
        except StorageError as error:
            self._cannot_open(path, error)
            return
        if not self.close():
            keeper.close()
            return
        keeper.changed.connect(self._show_saving)
        self.trouble.hide()
        session.open(keeper)
        if session.settings.last_party != str(keeper.path):
            session.settings.last_party = str(keeper.path)
            session.settings.save()
        if keeper.party.log.mislaid:
            self.complain(
                "Older log entries are not shown: the archive beside this party is missing."
            )

    def _cannot_open(self, path: Path, error: StorageError) -> None:
        good = backups_of(path)[:1] if isinstance(error, Damaged) or not path.exists() else []
        offers: dict[str, Callable[[], object]] = {
            f"Restore the backup of {lists.real_time(b.made)}": partial(self._recover, path, b)
            for b in good
        }
        self.complain(str(error), offers)

    def _recover(self, path: Path, backup: Backup) -> None:
        with self._reporting():
            if not path.exists():
                write_party(path, backup.read())
                self.open(path)
                return
            aside = recover(path, backup)
            self.open(path)
            self._session.told.emit(f"Restored. The damaged file is kept as {aside}", "")

    def close(self) -> bool:
        """False if there is unsaved work that the GM will not give up."""
        keeper = self._session.keeper
        while keeper and (failure := keeper.flush()):
            text = f"The latest changes are not saved. {failure}"
            options = ("Save elsewhere…", "Try again", "Close without saving")
            picked = questions.choose(self._window, "Not saved", text, *options)
            if picked is None:
                return False
            if picked == 2 or (picked == 0 and self.save_copy()):
                break
        if keeper:
            keeper.changed.disconnect(self._show_saving)
            keeper.close()
            self.saving.hide()
            self._session.open(None)
        return True

    def _show_saving(self, failure: StorageError | None) -> None:
        if failure is None:
            self.saving.hide()
        elif isinstance(failure, ChangedOutside):
            text = f"{failure} Whichever you do not keep becomes a backup."
            self.saving.warn(text, {"Keep mine": self._keep_mine, "Load theirs": self._take_theirs})
        else:
            text = f"Not saved. {failure} Play can go on: saving is tried again until it works."
            self.saving.warn(text, {"Save a copy elsewhere…": self.save_copy})

    def _keep_mine(self) -> None:
        with self._reporting():
            if keeper := self._session.keeper:
                keeper.keep_mine(self._session.party)

    def _take_theirs(self) -> None:
        with self._reporting():
            if keeper := self._session.keeper:
                self._session.do(
                    Replace("Load the changed file", keeper.take_theirs(self._session.party))
                )

    # The Party menu

    def _start(self, party: Party) -> None:
        with self._reporting():
            self.open(shelf.create(party))

    def _ask_name(self, title: str, name: str) -> str:
        dialog = questions.NameDialog(self._window, title, name[: limits.NAME_LETTERS])
        return dialog.name if dialog.run() else ""

    def new(self) -> None:
        if name := self._ask_name("New party", "My party"):
            self._start(new_party(name))

    def example(self) -> None:
        self._start(replace(read_party(EXAMPLE_PARTY), dice_seed=fresh_seed()))

    def switch(self) -> None:
        keeper = self._session.keeper
        if path := lists.pick_party(self._window, keeper.path if keeper else None):
            self.open(path)

    def rename(self) -> None:
        if name := self._ask_name("Rename the party", self._session.party.name):
            self._session.do(Configure("Rename the party", {"name": name}))

    def duplicate(self) -> None:
        if name := self._ask_name("Duplicate the party", f"{self._session.party.name} (copy)"):
            self._start(replace(self._session.party, name=name))

    def delete(self) -> None:
        session = self._session
        text = f"Move “{session.party.name}” to the system's trash? Undo cannot bring it back."
        if (
            not session.keeper
            or questions.choose(self._window, "Delete", text, "Move to trash") is None
        ):
            return
        path = session.keeper.path
        if not self.close():
            return
        try:
            shelf.trash(path)
        except StorageError as error:
            self.open(path)
            self.complain(str(error))
        else:
            session.settings.last_party = ""
            session.settings.save()

    def restore(self) -> None:
        session = self._session
        if session.keeper and (
            backup := lists.pick_backup(self._window, backups_of(session.keeper.path))
        ):
            with self._reporting():
                party = backup.read()
                session.keeper.back_up(session.party, "Before a restore")
                session.do(Replace("Restore a backup", party))

    def save_copy(self) -> bool:
        party = self._session.party
        with self._reporting():
            if path := questions.ask_where(self._window, "Save a copy", party.name, "json"):
                with locked(path):
                    write_party(path, party)
                self._session.told.emit(f"Saved a copy as {path}", "")
                return True
        return False

    # Tables and other tools' files

    def export(self) -> None:
        from heal_tracker.storage.export import export_table

        party = self._session.party
        with self._reporting():
            if path := questions.ask_where(self._window, "Export the roster", party.name, "csv"):
                export_table(party, path)
                self._session.told.emit(f"Saved the roster as {path}", "")

    def choose_imports(self) -> None:
        from heal_tracker.storage.importers.reading import SUFFIXES

        kinds = f"Characters ({' '.join('*' + suffix for suffix in SUFFIXES)});;All files (*)"
        names, _ = QFileDialog.getOpenFileNames(self._window, "Import characters", "", kinds)
        if names:
            self.bring_in([Path(name) for name in names])

    def paste(self) -> None:
        self.bring_in(QGuiApplication.clipboard().text())

    def bring_in(self, source: Sequence[Path] | str) -> None:
        """Files, or pasted rows. With no party open, a new one takes them."""
        from heal_tracker.storage.importers.reading import read_files, read_pasted
        from heal_tracker.ui.dialogs.importing import ImportDialog

        with self._reporting():
            batch = read_pasted(source) if isinstance(source, str) else read_files(source)
            self.trouble.hide()
            if self._session.keeper is None:
                self.new()
            if self._session.keeper:
                ImportDialog(self._session, batch).run()

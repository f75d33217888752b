"""Every module that is imported on first use, so that the window and the commands start fast.

Write `late.print_dialog.PrintDialog(...)`. mypy reads the imports below, and the program reads
`MODULES`; a test checks that the two agree.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

MODULES = {
    "ctypes": "ctypes",
    "hashlib": "hashlib",
    "signal": "signal",
    "traceback": "traceback",
    "calamine": "python_calamine",
    "commands": "heal_tracker.commands",
    "hit_preview": "heal_tracker.engine.hit_preview",
    "players_copy": "heal_tracker.engine.players_copy",
    "preview": "heal_tracker.engine.preview",
    "outlook": "heal_tracker.forecast.outlook",
    "phrases": "heal_tracker.forecast.phrases",
    "export": "heal_tracker.importing.export",
    "import_into": "heal_tracker.importing.import_into",
    "reading": "heal_tracker.importing.reading",
    "plan": "heal_tracker.planning.plan",
    "plan_tables": "heal_tracker.planning.tables",
    "booklet": "heal_tracker.sheets.booklet",
    "contents": "heal_tracker.sheets.contents",
    "desktop_entry": "heal_tracker.storage.desktop_entry",
    "saved_parties": "heal_tracker.storage.saved_parties",
    "app": "heal_tracker.ui.app",
    "application": "heal_tracker.ui.application",
    "applying": "heal_tracker.ui.applying",
    "dragging": "heal_tracker.ui.board.dragging",
    "fight_view": "heal_tracker.ui.fight.view",
    "drops": "heal_tracker.ui.board.drops",
    "treating": "heal_tracker.ui.commands.treating",
    "treatment_menus": "heal_tracker.ui.commands.treatment_menus",
    "character_dialog": "heal_tracker.ui.dialogs.character",
    "compare_dialog": "heal_tracker.ui.dialogs.compare",
    "effect_dialog": "heal_tracker.ui.dialogs.effect",
    "guided_dialog": "heal_tracker.ui.dialogs.guided_treatment",
    "harm_dialog": "heal_tracker.ui.dialogs.lasting_harm",
    "help_dialog": "heal_tracker.ui.dialogs.help",
    "import_dialog": "heal_tracker.ui.dialogs.importing",
    "lists": "heal_tracker.ui.dialogs.lists",
    "print_dialog": "heal_tracker.ui.dialogs.printing",
    "questions": "heal_tracker.ui.dialogs.questions",
    "settings_dialog": "heal_tracker.ui.dialogs.settings",
    "supplies_dialog": "heal_tracker.ui.dialogs.supplies",
    "take_back_dialog": "heal_tracker.ui.dialogs.take_back",
    "treatment_dialog": "heal_tracker.ui.dialogs.treatment",
    "vary_dialog": "heal_tracker.ui.dialogs.vary",
    "forecast_cache": "heal_tracker.ui.forecast_cache",
    "controls": "heal_tracker.ui.controls",
    "menus": "heal_tracker.ui.menus",
    "character_panel": "heal_tracker.ui.panels.character_panel",
    "player_view": "heal_tracker.ui.panels.player_view",
    "recovery_tab": "heal_tracker.ui.recovery.tab",
    "welcome": "heal_tracker.ui.panels.welcome",
    "worker": "heal_tracker.worker",
    "qt_core": "PySide6.QtCore",
    "qt_gui": "PySide6.QtGui",
    "qt_widgets": "PySide6.QtWidgets",
}

if TYPE_CHECKING:
    import ctypes as ctypes
    import hashlib as hashlib
    import signal as signal
    import traceback as traceback

    import PySide6.QtCore as qt_core
    import PySide6.QtGui as qt_gui
    import PySide6.QtWidgets as qt_widgets
    import python_calamine as calamine

    import heal_tracker.commands as commands
    import heal_tracker.engine.hit_preview as hit_preview
    import heal_tracker.engine.players_copy as players_copy
    import heal_tracker.engine.preview as preview
    import heal_tracker.forecast.outlook as outlook
    import heal_tracker.forecast.phrases as phrases
    import heal_tracker.importing.export as export
    import heal_tracker.importing.import_into as import_into
    import heal_tracker.importing.reading as reading
    import heal_tracker.planning.plan as plan
    import heal_tracker.planning.tables as plan_tables
    import heal_tracker.sheets.booklet as booklet
    import heal_tracker.sheets.contents as contents
    import heal_tracker.storage.desktop_entry as desktop_entry
    import heal_tracker.storage.saved_parties as saved_parties
    import heal_tracker.ui.app as app
    import heal_tracker.ui.application as application
    import heal_tracker.ui.applying as applying
    import heal_tracker.ui.board.dragging as dragging
    import heal_tracker.ui.board.drops as drops
    import heal_tracker.ui.commands.treating as treating
    import heal_tracker.ui.commands.treatment_menus as treatment_menus
    import heal_tracker.ui.controls as controls
    import heal_tracker.ui.dialogs.character as character_dialog
    import heal_tracker.ui.dialogs.compare as compare_dialog
    import heal_tracker.ui.dialogs.effect as effect_dialog
    import heal_tracker.ui.dialogs.guided_treatment as guided_dialog
    import heal_tracker.ui.dialogs.help as help_dialog
    import heal_tracker.ui.dialogs.importing as import_dialog
    import heal_tracker.ui.dialogs.lasting_harm as harm_dialog
    import heal_tracker.ui.dialogs.lists as lists
    import heal_tracker.ui.dialogs.printing as print_dialog
    import heal_tracker.ui.dialogs.questions as questions
    import heal_tracker.ui.dialogs.settings as settings_dialog
    import heal_tracker.ui.dialogs.supplies as supplies_dialog
    import heal_tracker.ui.dialogs.take_back as take_back_dialog
    import heal_tracker.ui.dialogs.treatment as treatment_dialog
    import heal_tracker.ui.dialogs.vary as vary_dialog
    import heal_tracker.ui.fight.view as fight_view
    import heal_tracker.ui.forecast_cache as forecast_cache
    import heal_tracker.ui.menus as menus
    import heal_tracker.ui.panels.character_panel as character_panel
    import heal_tracker.ui.panels.player_view as player_view
    import heal_tracker.ui.panels.welcome as welcome
    import heal_tracker.ui.recovery.tab as recovery_tab
    import heal_tracker.worker as worker
else:

    def __getattr__(name: str) -> ModuleType:
        if name not in MODULES:
            raise AttributeError(name)
        return import_module(MODULES[name])


def load(*modules: object) -> None:
    """Import ahead of need, as in `late.load(late.applying)`. Naming them has done it."""

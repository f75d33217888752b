"""The commands that have a button as well as a place in a menu."""

from functools import partial

from PySide6.QtGui import QKeySequence

from heal_tracker.model.actions import Advance
from heal_tracker.model.clock import DAY, HOUR, MINUTE
from heal_tracker.ui.commands.character import CharacterCommands
from heal_tracker.ui.commands.registry import Command, CommandRegistry, always
from heal_tracker.ui.commands.tools import Tools
from heal_tracker.ui.panels.workspace import Workspace
from heal_tracker.ui.session import Session

Standard = QKeySequence.StandardKey
SPANS = {
    Command.PASS_10_MINUTES: ("Pass 10 &minutes", "10 min", "Ctrl+1", Advance(10 * MINUTE)),
    Command.PASS_1_HOUR: ("&Pass 1 hour", "1 h", "Ctrl+2", Advance(HOUR)),
    Command.REST_1_HOUR: ("Rest 1 &hour", "1 h", "Ctrl+3", Advance(HOUR, rest=True)),
    Command.REST_8_HOURS: ("&Rest 8 hours", "8 h", "Ctrl+R", Advance(8 * HOUR, rest=True)),
    Command.REST_1_DAY: ("Rest 1 da&y", "1 day", "Ctrl+4", Advance(DAY, rest=True)),
}


def define_button_commands(
    commands: CommandRegistry,
    session: Session,
    workspace: Workspace,
    characters: CharacterCommands,
    tools: Tools,
) -> None:
    define = commands.define
    define(Command.SET_CLOCK, "&Set the clock…", tools.set_clock)
    define(Command.NEXT_TURN, "&Next turn", workspace.fights.next_turn, "Ctrl+T", icon="next")
    for command, (text, short, keys, action) in SPANS.items():
        define(command, text, partial(session.do, action), keys, short=short)
    define(Command.ANY_SPAN, "&Any span…", tools.advance, "Ctrl+G", short="Other…")
    define(
        Command.UNDO,
        "&Undo",
        session.undo,
        Standard.Undo,
        when=lambda: session.history.undos,
        icon="undo",
        repeats=True,
    )
    define(
        Command.REDO,
        "&Redo",
        session.redo,
        Standard.Redo,
        "Ctrl+Y",
        when=lambda: session.history.redos,
        icon="redo",
        repeats=True,
    )
    define(
        Command.PLAYER_VIEW,
        "&Player view",
        tools.toggle_player_view,
        "Ctrl+Shift+V",
        when=always,
        ticked=tools.player_view_is_open,
        icon="screen",
    )
    define(
        Command.PRINT,
        "&Print…",
        partial(tools.print_, "printer"),
        Standard.Print,
        when=lambda: session.characters,
        icon="print",
    )
    define(
        Command.WORST_FIRST,
        "&Worst first",
        workspace.toggle_worst_first,
        "Ctrl+Shift+W",
        ticked=lambda: session.settings.worst_first,
        icon="sort",
    )
    define(
        Command.PLAN,
        "P&lan recovery",
        workspace.plan,
        "Ctrl+L",
        when=lambda: session.characters,
        icon="plan",
    )
    define(
        Command.ADD_CHARACTER,
        "&Add a character…",
        characters.add,
        Standard.New,
        icon="plus",
        short="Add",
    )

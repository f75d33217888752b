"""The GM's last word: numbers, status, running effects and the party's settings (C8)."""

from typing import Any

import msgspec
from msgspec.structs import replace

from heal_tracker.engine.sitting import Sitting
from heal_tracker.model.character import Character, Status
from heal_tracker.model.errors import Invalid, Refusal
from heal_tracker.model.fields import Values, build, fields_of
from heal_tracker.model.party import Party
from heal_tracker.model.scene import Scene
from heal_tracker.systems import AnyGame, game_called

SETTINGS = ("name", "dice_mode", "house_rules", "supplies", "facilities", "outsiders", "deadline")


def correct(sitting: Sitting, who: int, values: Values, how: str = "is corrected") -> None:
    def rule(game: AnyGame, before: Character, scene: Scene[Any]) -> Any:
        after = game.correct(before, values, scene)
        changes = [
            f"{field.title} {field.show(old)} to {field.show(new)}"
            for name, field in game.fields.items()
            # The log reaches players' sheets, and notes must not.
            if field.section != "table"
            if (old := getattr(before, name)) != (new := getattr(after, name))
        ]
        if changes:
            scene.say("{}: {}", how, "; ".join(changes))
        return after

    sitting.change(who, rule)


def set_status(sitting: Sitting, who: int, status: Status) -> None:
    def rule(game: AnyGame, before: Character, scene: Scene[Any]) -> Any:
        if before.status == status:
            return before
        after = game.revise(before, replace(before, ruling=status), scene)
        if after.status != status:
            raise Refusal("A house rule decides that: correct the numbers instead.")
        scene.say("has their status set by the GM")
        return after

    sitting.change(who, rule)


def end(sitting: Sitting, who: int, key: str) -> None:
    def rule(game: AnyGame, before: Character, scene: Scene[Any]) -> Any:
        if key == "task" and before.task:
            return game.cancel_task(before, "cancelled by the GM", scene)
        titles = {effect.key: effect.title for effect in game.describe.effects(before, scene.house)}
        if before.bleeding:
            titles["bleeding"] = "Bleeding"
        if not key or key not in titles:
            raise Refusal("That is not running.")
        scene.say("has this ended by the GM: {}", titles[key])
        return game.revise(before, game.end(before, key, scene), scene)

    sitting.change(who, rule)


def configured(party: Party, changes: dict[str, object]) -> Party:
    """The party with new settings, each checked as a file's would be."""
    if unknown := changes.keys() - SETTINGS:
        raise Invalid(f"There is no setting called {min(unknown)}.")
    if "name" in changes:
        fields_of(Character)["name"].check(str(changes["name"]))
    try:
        checked = msgspec.convert({"name": party.name, **msgspec.to_builtins(changes)}, Party)
    except msgspec.ValidationError as error:
        raise Invalid(str(error)) from None
    for system, values in checked.house_rules.items():
        build(game_called(system).house_rules, values)
    return replace(party, **{name: getattr(checked, name) for name in changes})


def follow_house_rules(sitting: Sitting) -> None:
    for who in sitting.characters:
        sitting.change(who, lambda game, c, scene: game.revise(c, c, scene))

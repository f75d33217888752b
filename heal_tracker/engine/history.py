"""Undo and redo, by keeping each earlier party whole."""

from typing import NamedTuple

from heal_tracker.model.party import Party


class Step(NamedTuple):
    label: str
    party: Party


class History:
    def __init__(self, party: Party) -> None:
        self.party = party
        self.undos: list[Step] = []
        self.redos: list[Step] = []

    def push(self, party: Party, label: str) -> None:
        self.undos.append(Step(label, self.party))
        self.redos.clear()
        self.party = party

    def undo(self) -> str:
        return self._shift(self.undos, self.redos)

    def redo(self) -> str:
        return self._shift(self.redos, self.undos)

    def _shift(self, source: list[Step], target: list[Step]) -> str:
        label, party = source.pop()
        target.append(Step(label, self.party))
        self.party = party
        return label

"""An Eclipse Phase character's body (EP1, EP3, EP4)."""

from typing import Annotated, Literal

from heal_tracker.model.character import Character, Count, Record, Status, Task
from heal_tracker.model.clock import DAY, HOUR
from heal_tracker.model.fields import label, within

# Progress counts in these units. Every interval divides it, so shares stay exact (C1).
WHOLE = 1260 * DAY
Progress = Annotated[int, within(0, WHOLE)]

MOST_DAMAGE = 99_999
MOST_WOUNDS = 9_999

Kind = Literal["biomorph", "synthmorph", "infomorph", "object"]
BodyPart = Literal["finger", "limb", "body"]
DoseKind = Literal["meds", "fixers", "healing-spray", "repair-spray"]
Rating = Annotated[int, within(0, 200)]
Armor = Annotated[int, within(0, 999)]


class HouseRules(Record, frozen=True):
    errata_revival: Annotated[
        bool, label("Revival must start within 2 hours of death (errata 1.4), not 24")
    ] = False

    @property
    def revival_limit(self) -> int:
        return 2 * HOUR if self.errata_revival else DAY


class Injury(Record, frozen=True):
    """A hit that first aid can still treat (EP13)."""

    damage: Count
    wounds: Count
    age: Annotated[int, within(0, DAY)] = 0


class Dose(Record, frozen=True):
    kind: DoseKind
    left: Count


class Stump(Record, frozen=True):
    part: BodyPart
    regrown: Progress = 0


class MorphTask(Task, frozen=True, kw_only=True):
    roll: Annotated[int, within(0, 99)] = 0
    takes_on: Injury | None = None  # first aid removes no more than this


class Morph(Character, frozen=True, kw_only=True, tag="eclipse-phase"):
    kind: Annotated[Kind, label("Kind", aliases=("type",))] = "biomorph"
    durability: Annotated[int, within(1, 9_999), label("Durability", aliases=("dur",))]
    wound_threshold: (
        Annotated[
            int,
            within(1, 9_999),
            label("Wound Threshold", "statistics", aliases=("wt",), blank="derived"),
        ]
        | None
    ) = None
    death_rating: (
        Annotated[
            int,
            within(1, 19_999),
            label("Death Rating", "statistics", aliases=("dr",), blank="derived"),
        ]
        | None
    ) = None
    energy_armor: Annotated[Armor, label("Energy armor", aliases=("energy armour",))] = 0
    kinetic_armor: Annotated[Armor, label("Kinetic armor", aliases=("kinetic armour",))] = 0
    som_check: Annotated[Rating, label("SOM check", "statistics")] = 45
    ignored_wounds: Annotated[
        int, within(0, 3), label("Wounds that gear ignores", "statistics")
    ] = 0
    biomods: Annotated[bool, label("Biomods", "statistics")] = True
    medichines: Annotated[
        bool, label("Medichines or self-repair", "statistics", aliases=("self-repair",))
    ] = False
    woundless: Annotated[bool, label("Takes no wounds (a swarm)", "statistics")] = False
    paramedic: Annotated[Rating, label("Medicine: Paramedic", "skills")] = 0
    biotech: Annotated[Rating, label("Medicine: Biotech", "skills")] = 0
    hardware: Annotated[Rating, label("Hardware", "skills")] = 0
    damage: Annotated[int, within(0, MOST_DAMAGE), label("Damage", "health", aliases=("dmg",))] = 0
    wounds: Annotated[int, within(0, MOST_WOUNDS), label("Wounds", "health")] = 0
    needs_surgery: Annotated[bool, label("Needs surgery", "situation")] = False
    conditions: Annotated[Literal["decent", "poor", "harsh"], label("Conditions", "situation")] = (
        "decent"
    )
    task: MorphTask | None = None
    fresh: tuple[Injury, ...] = ()
    doses: tuple[Dose, ...] = ()
    stumps: tuple[Stump, ...] = ()
    in_vat: bool = False  # a nanofabber, for a shell
    body_on_damage: Progress = 0
    body_on_wounds: Progress = 0
    aid_on_damage: Progress = 0
    aid_on_wounds: Progress = 0
    dead_for: Count = 0  # or out of stasis for
    in_stasis: bool = False
    vat_revival: Annotated[int, within(0, DAY)] = 0

    @property
    def threshold(self) -> int:
        return self.wound_threshold or -(-self.durability // 5)

    @property
    def dead_at(self) -> int:
        derived = -(-self.durability * 3 // 2) if self.flesh else self.durability * 2
        return self.death_rating or derived

    @property
    def flesh(self) -> bool:
        return self.kind == "biomorph"

    @property
    def shell(self) -> bool:
        return self.kind in ("synthmorph", "object")

    @property
    def head_alone(self) -> bool:
        return bool(self.stumps) and any(stump.part == "body" for stump in self.stumps)

    @property
    def felt_wounds(self) -> int:
        return max(0, self.wounds - min(3, self.medichines + self.ignored_wounds))

    @property
    def penalty(self) -> int:
        return -10 * self.felt_wounds

    @property
    def by_numbers(self) -> Status:
        if self.damage >= self.dead_at:
            return "dead"
        return "down" if self.damage >= self.durability or self.head_alone else "up"

    @property
    def harm(self) -> int:
        return self.damage

    @property
    def capacity(self) -> int:
        return self.durability

    @property
    def well(self) -> bool:
        return not (self.damage or self.wounds or self.stumps or self.needs_surgery or self.dead)

    @property
    def severity(self) -> float:
        lasting = self.wounds + len(self.stumps) + self.needs_surgery
        return max(self.damage / self.durability, min(0.9, 0.2 * lasting))

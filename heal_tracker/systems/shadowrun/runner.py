"""A Shadowrun character and their condition monitor (SR1, SR2)."""

from typing import Annotated, Literal

from msgspec import Meta

from heal_tracker.model import limits
from heal_tracker.model.character import Character, Count, Length, Record, Status, Task
from heal_tracker.model.clock import DAY, HOUR
from heal_tracker.model.fields import label, within
from heal_tracker.model.rolls import Part
from heal_tracker.systems.shadowrun.tables import (
    DEADLY,
    TRACK,
    Level,
    Lifestyle,
    injury_modifier,
    level_of,
)

# A stage counts in these units. Every base and minimum time divides it, so shares stay exact (C1).
WHOLE = 720 * DAY
MOST_BOXES = 9_999
MOST_NUYEN = 999_999_999

Attribute = Annotated[int, within(1, limits.DICE)]
Rating = Annotated[int, within(0, limits.DICE)]
Modifier = Annotated[int, within(-99, 99)]
Age = Annotated[int, within(0, HOUR)]
Place = Literal["intensive", "hospital", "elsewhere", "bad", "terrible"]


class HouseRules(Record, frozen=True):
    retest: Annotated[
        bool, label("No successes loses the base time and tests again, instead of taking double")
    ] = False
    core_doctoring: Annotated[
        bool, label("Use the core book's shorter Doctoring Table (no skill, implants or language)")
    ] = False
    biotech_0: Annotated[Modifier, label("Doctor's Biotech 0")] = 4
    biotech_1: Annotated[
        Modifier, label("Doctor's Biotech 1", hint="The table's +1 may be a misprint for -1")
    ] = 1
    biotech_2: Annotated[Modifier, label("Doctor's Biotech 2")] = -2
    biotech_3: Annotated[Modifier, label("Doctor's Biotech 3-4")] = -3
    biotech_5: Annotated[Modifier, label("Doctor's Biotech 5-6")] = -4
    biotech_7: Annotated[Modifier, label("Doctor's Biotech 7 or more")] = -5


class Wound(Record, frozen=True):
    """A Physical hit of the last hour, which first aid can still treat (SR13)."""

    boxes: Count
    age: Age = 0


class StunBox(Record, frozen=True):
    """The box that rest is working on (SR5)."""

    length: Length
    left: Count
    successes: Count
    in_vain: bool = False  # under the house rule, it only leads to a new test


class Stim(Record, frozen=True):
    boxes: Annotated[int, within(1, TRACK)]  # that come back
    left: Count


class Stage(Record, frozen=True):
    """The test that sets the pace of the stage under way (SR9)."""

    pool: Attribute
    parts: Annotated[tuple[Part, ...], Meta(min_length=1)]
    successes: Count
    pace: Count  # of WHOLE, each second
    in_vain_for: Count = 0  # under the house rule: no pace, then a new test


class Doctor(Record, frozen=True):
    name: str
    skill: Rating
    place: Place = "hospital"
    magical_care: bool = False
    impaired: bool = False
    modifier: Modifier = 0


class RunnerTask(Task, frozen=True, kw_only=True):
    most: Count = 0  # boxes that it may remove
    overruled: bool = False


class Runner(Character, frozen=True, kw_only=True, tag="shadowrun"):
    body: Annotated[Attribute, label("Body", aliases=("bod", "natural body"), hint="Natural")]
    willpower: Annotated[Attribute, label("Willpower", aliases=("wil", "will"))]
    total_body: (
        Annotated[Attribute, label("Total Body", blank="same as Body", hint="With augmentation")]
        | None
    ) = None
    essence: Annotated[
        float, Meta(ge=-20, le=20), label("Essence", "statistics", aliases=("ess",))
    ] = 6.0
    bio_index: Annotated[float, Meta(ge=0, le=99), label("Bio Index", "statistics")] = 0.0
    magic: Annotated[Rating, label("Magic", "statistics", aliases=("mag",))] = 0
    awakened: Annotated[bool, label("Awakened", "statistics")] = False
    cyberware_documented: Annotated[bool, label("Cyberware is documented", "statistics")] = True
    bioware_documented: Annotated[bool, label("Bioware is documented", "statistics")] = True
    biotech: Annotated[Rating, label("Biotech", "skills")] = 0
    first_aid: (
        Annotated[
            Rating, label("First Aid", "skills", blank="same as Biotech", hint="If they specialize")
        ]
        | None
    ) = None
    sorcery: Annotated[Rating, label("Sorcery", "skills", hint="Dice for Heal and Treat")] = 0
    stun: Annotated[int, within(0, TRACK), label("Stun", "health")] = 0
    physical: Annotated[
        int, within(0, MOST_BOXES), label("Physical", "health", hint="With overflow")
    ] = 0
    lifestyle: Annotated[Lifestyle, label("Lifestyle", "situation")] = "low"
    lifestyle_modifier: Annotated[
        Modifier, label("Lifestyle modifier", "situation", hint="On every stage of healing")
    ] = 0
    lasting: Annotated[
        Literal["none", "limb", "organ"],
        label(
            "Permanent damage",
            "situation",
            labels={"limb": "Lost limb, ear or eye", "organ": "Organ damage"},
        ),
    ] = "none"
    bill: Annotated[int, within(0, MOST_NUYEN), label("Bill (nuyen)", "situation")] = 0
    task: RunnerTask | None = None
    box: StunBox | None = None
    box_limit: Count | None = None  # the first test's successes, after an interruption (SR6)
    stims: tuple[Stim, ...] = ()
    fresh: tuple[Wound, ...] = ()
    last_hit: Age | None = None
    since_spell: Count | None = None  # boxes taken; None if no spell has been cast (SR15)
    tried: tuple[str, ...] = ()  # ways to stabilise, since the latest Physical hit
    trauma_patched: bool = False
    checks: tuple[Literal["permanent-damage", "magic-loss"], ...] = ()  # on offer (SR16)
    unaided: bool | None = None  # the standing result of SR8
    mending: bool = False  # stages run through any time (SR10)
    stage: Stage | None = None
    served: Annotated[int, within(0, WHOLE)] = 0
    doctor: Doctor | None = None
    attended: Count = 0  # seconds in the present care, for the bill

    @property
    def full_body(self) -> int:
        return self.total_body or self.body

    @property
    def first_aid_dice(self) -> int:
        return self.biotech if self.first_aid is None else self.first_aid

    @property
    def level(self) -> Level | None:
        return level_of(self.physical)

    @property
    def penalty(self) -> int:
        return injury_modifier(self.stun) + injury_modifier(self.physical)

    @property
    def by_numbers(self) -> Status:
        if self.physical > TRACK + self.full_body:
            return "dead"
        return "down" if self.physical >= TRACK or self.stun >= TRACK else "up"

    @property
    def needs_doctor(self) -> bool:
        return (self.level is DEADLY or self.unaided is False) and not self.dead

    @property
    def in_hospital(self) -> bool:
        return self.doctor is not None and self.doctor.place in ("intensive", "hospital")

    def rests(self, party_rests: bool) -> bool:
        """C3."""
        return (party_rests and not self.stays_active) or self.status == "down" or self.in_hospital

    @property
    def harm(self) -> int:
        return self.physical + self.stun

    @property
    def capacity(self) -> int:
        return TRACK

    @property
    def severity(self) -> float:
        # Stun is gone in hours, so it weighs less.
        return max(self.physical, 0.6 * self.stun) / TRACK

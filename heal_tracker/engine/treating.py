"""Giving a treatment: helpers, supplies and refusals (C6, C7), and the steps of a plan."""

from typing import Any

from msgspec.structs import replace

from heal_tracker.engine.sitting import Sitting
from heal_tracker.model import limits
from heal_tracker.model.character import Character
from heal_tracker.model.errors import Invalid, Refusal
from heal_tracker.model.fields import build, fields_of
from heal_tracker.model.log import Kind
from heal_tracker.model.party import Helper, Order, Outsider
from heal_tracker.model.scene import Scene
from heal_tracker.model.treatment import Care, Offer, Skill, Treatment
from heal_tracker.systems import AnyGame, game_of

OUTSIDER = "an outsider"
MOST_OUTSIDERS = 50


Worker = int | str  # a member's id, or an outsider's name


def _outsider_name(helper: Helper) -> str:
    return helper.name.strip()[: limits.NAME_LETTERS] or OUTSIDER


def _worker(member: int | None, name: str) -> Worker | None:
    """Each outsider with no name is a different person."""
    if member is not None:
        return member
    return None if name in ("", OUTSIDER) else name


def at_work(sitting: Sitting) -> dict[Worker, Character]:
    """The helpers who have a task, and their patients."""
    return {
        helper: patient
        for patient in sitting.characters.values()
        if (task := patient.task) and (helper := _worker(task.helper, task.helper_name)) is not None
    }


def hindrance(sitting: Sitting, helper: Helper, *, for_task: bool) -> str:
    """Why someone cannot help now: `down`, `busy with Rook`, or nothing."""
    if helper.member is not None and (status := sitting.get(helper.member).status) != "up":
        return status
    who = _worker(helper.member, _outsider_name(helper))
    patient = at_work(sitting).get(who) if for_task and who is not None else None
    if patient is None:
        return ""
    return "busy" if patient.id == helper.member else f"busy with {patient.name}"


def well_formed(order: Order, treatment: Treatment[Any, Any]) -> Care[Any]:
    """Check what an order says, whatever the state of its patient and its helper."""
    if not -99 <= order.modifier <= 99:
        raise Invalid("The GM's modifier takes a whole number from -99 to 99.", "modifier")
    if order.helper:
        fields_of(Character)["name"].check(_outsider_name(order.helper))
    return Care(options=build(treatment.options, order.options), modifier=order.modifier)


def care_for(
    sitting: Sitting, order: Order, treatment: Treatment[Any, Any], *, can_wait: bool = False
) -> Care[Any]:
    def require_free(name: str, helper: Helper) -> None:
        if reason := hindrance(sitting, helper, for_task=treatment.is_task and not can_wait):
            raise Refusal(f"{name} is {reason}.")

    care, skill, helper = well_formed(order, treatment), treatment.skill, order.helper
    patient = sitting.get(order.patient)
    if treatment.is_chore:
        require_free(patient.name, Helper(member=patient.id))
        return replace(care, helper=patient.id)
    if skill is None or (helper is None and skill.optional):
        return care
    if helper is None:
        raise Refusal(f"{treatment.title} needs a helper.")
    if helper.member is None:
        name = _outsider_name(helper)
        require_free(name, helper)
        return _skilled(replace(care, skill=helper.skill, helper_name=name), skill)
    member = sitting.get(helper.member)
    if skill.outsiders_only or game_of(member) is not game_of(patient):
        raise Refusal(f"{member.name} cannot give this treatment.")
    require_free(member.name, helper)
    own = {"skill": getattr(member, skill.field), "helper_penalty": member.penalty}
    return _skilled(replace(care, helper=member.id, helper_name=member.name, **own), skill)


def _skilled(care: Care[Any], skill: Skill) -> Care[Any]:
    if care.helper is not None and care.skill < skill.least:
        raise Refusal(f"{care.helper_name} has no {skill.title}.")
    if not skill.least <= care.skill <= skill.most:
        raise Refusal(f"This takes a helper with {skill.title} from {skill.least} to {skill.most}.")
    return care


def consider(
    sitting: Sitting, order: Order, *, can_wait: bool = False
) -> tuple[Treatment[Any, Any], Care[Any], Offer]:
    """What an order would do. A soft refusal is the offer's objection; a hard one is raised."""
    patient = sitting.get(order.patient)
    game = game_of(patient)
    treatment = game.treatment(order.treatment)
    if patient.dead and not treatment.for_the_dead:
        raise Refusal(f"{patient.name} is {game.describe.status(patient).lower()}.")
    if treatment.is_task and patient.task:
        running = game.treatment(patient.task.treatment).title
        raise Refusal(f"{patient.name} has a task under way ({running}), and can have only one.")
    care, scene = care_for(sitting, order, treatment, can_wait=can_wait), sitting.scene(patient)
    offer = treatment.offer(patient, care, scene)
    if treatment.is_supply and scene.stock(treatment.key) == 0:
        offer = replace(offer, objection=f"{offer.objection} None left in the supplies.".strip())
    return treatment, care, offer


def _require_leave(order: Order, offer: Offer) -> None:
    if offer.objection and not order.overrule:
        raise Refusal(offer.objection, soft=True)


def queue(sitting: Sitting, order: Order) -> None:
    """Have a patient wait for a busy helper, if nothing else stands in the way."""
    treatment, care, offer = consider(sitting, order, can_wait=True)
    _require_leave(order, offer)
    sitting.plan.append(order)
    waits = f"waits for {care.helper_name} to be free ({treatment.title})"
    sitting.note(waits, sitting.get(order.patient))


def give(sitting: Sitting, order: Order) -> None:
    treatment, care, offer = consider(sitting, order)
    _require_leave(order, offer)

    def rule(game: AnyGame, patient: Character, scene: Scene[Any]) -> Any:
        if offer.objection:
            scene.say("is treated anyway, as the GM overrules “{}”", offer.objection)
        if treatment.is_supply:
            scene.restock(treatment.key, -1)
        return game.revise(patient, treatment.apply(patient, care, scene), scene)

    patient = sitting.change(order.patient, rule, "treatment")
    if treatment.skill and care.helper is None and care.helper_name not in ("", OUTSIDER):
        system, field = game_of(patient).key, treatment.skill.field
        _remember(
            sitting, Outsider(name=care.helper_name, system=system, field=field, skill=care.skill)
        )


def _remember(sitting: Sitting, new: Outsider) -> None:
    others = (known for known in sitting.party.outsiders if replace(known, skill=new.skill) != new)
    sitting.party = replace(sitting.party, outsiders=(new, *others)[:MOST_OUTSIDERS])


def worker(sitting: Sitting, order: Order) -> Worker | None:
    """Who an order would tie up."""
    treatment = game_of(sitting.get(order.patient)).treatment(order.treatment)
    if treatment.is_chore:
        return order.patient
    if order.helper is None or not treatment.is_task:
        return None
    return _worker(order.helper.member, _outsider_name(order.helper))


def start_steps(sitting: Sitting, kind: Kind = "event") -> None:
    """Release fallen helpers' patients, then start every waiting step that can start."""
    sitting.release_fallen(kind)
    # A step can end another's task, and so free a helper for a step that was passed over.
    while sitting.plan and _start_those_ready(sitting):
        sitting.release_fallen(kind)


def _start_those_ready(sitting: Sitting) -> bool:
    """Steps that share a patient or a helper keep their order. True if the plan got shorter."""
    steps, sitting.plan = sitting.plan, []
    held_patients: set[int] = set()
    held_helpers = set(at_work(sitting))
    for step in steps:
        if step.patient not in sitting.characters:
            continue
        helper = worker(sitting, step)
        waits = (
            step.not_before > sitting.clock
            or step.patient in held_patients
            or sitting.get(step.patient).task is not None
            or helper in held_helpers
        )
        if waits:
            sitting.plan.append(step)
            held_patients.add(step.patient)
        elif not _start(sitting, step):
            continue
        if helper is not None:
            held_helpers.add(helper)
    return len(sitting.plan) < len(steps)


def _start(sitting: Sitting, step: Order) -> bool:
    try:
        give(sitting, step)
    except Refusal as refusal:
        patient = sitting.get(step.patient)
        title = game_of(patient).treatment(step.treatment).title
        text = f"skips a planned step ({title}). {refusal}"
        # Retries that are not needed all fall away at once.
        said = ((entry.at, entry.who, entry.text) for entry in sitting.entries[-20:])
        if (sitting.clock, patient.id, text) not in said:
            sitting.note(text, patient)
        return False
    return True

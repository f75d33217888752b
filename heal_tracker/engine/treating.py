"""Giving a treatment: helpers, supplies and refusals (C6, C7), and the steps of a plan."""

from typing import Any

from msgspec.structs import replace

from heal_tracker.engine.sitting import Sitting
from heal_tracker.model import limits
from heal_tracker.model.character import Character
from heal_tracker.model.errors import Invalid, Refusal
from heal_tracker.model.fields import build
from heal_tracker.model.party import Order, Outsider
from heal_tracker.model.scene import Scene
from heal_tracker.model.treatment import Care, Offer, Skill, Treatment
from heal_tracker.systems import AnyGame, game_of

OUTSIDER = "an outsider"
MOST_OUTSIDERS = 50


def patient_of(sitting: Sitting, helper: int) -> Character | None:
    """Whom a party member is working on."""
    patients = (c for c in sitting.characters.values() if c.task and c.task.helper == helper)
    return next(patients, None)


def hindrance(sitting: Sitting, helper: Character, *, for_task: bool) -> str:
    """Why a party member cannot help now: `down`, `busy with Rook`, or nothing."""
    if helper.status != "up":
        return helper.status
    patient = patient_of(sitting, helper.id) if for_task else None
    if patient is None:
        return ""
    return "busy" if patient.id == helper.id else f"busy with {patient.name}"


def care_for(sitting: Sitting, order: Order, treatment: Treatment[Any, Any]) -> Care[Any]:
    if not -99 <= order.modifier <= 99:
        raise Invalid("The GM's modifier takes a whole number from -99 to 99.", "modifier")
    care = Care(options=build(treatment.options, order.options), modifier=order.modifier)
    skill, helper = treatment.skill, order.helper
    patient = sitting.get(order.patient)
    if treatment.is_chore:
        return replace(care, helper=_free(sitting, patient, treatment).id)
    if skill is None or (helper is None and skill.optional):
        return care
    if helper is None:
        raise Refusal(f"{treatment.title} needs a helper.")
    if helper.member is None:
        name = helper.name.strip()[: limits.NAME_LETTERS] or OUTSIDER
        return _skilled(replace(care, skill=helper.skill, helper_name=name), skill)
    member = sitting.get(helper.member)
    if skill.outsiders_only or game_of(member) is not game_of(patient):
        raise Refusal(f"{member.name} cannot give this treatment.")
    _free(sitting, member, treatment)
    own = {"skill": getattr(member, skill.field), "helper_penalty": member.penalty}
    return _skilled(replace(care, helper=member.id, helper_name=member.name, **own), skill)


def _free(sitting: Sitting, member: Character, treatment: Treatment[Any, Any]) -> Character:
    if reason := hindrance(sitting, member, for_task=treatment.is_task):
        raise Refusal(f"{member.name} is {reason}.")
    return member


def _skilled(care: Care[Any], skill: Skill) -> Care[Any]:
    if not skill.least <= care.skill <= skill.most:
        raise Refusal(f"This takes a helper with {skill.title} from {skill.least} to {skill.most}.")
    return care


def consider(sitting: Sitting, order: Order) -> tuple[Treatment[Any, Any], Care[Any], Offer]:
    """What an order would do. A soft refusal is the offer's objection; a hard one is raised."""
    patient = sitting.get(order.patient)
    game = game_of(patient)
    treatment = game.treatment(order.treatment)
    if patient.dead and not treatment.for_the_dead:
        raise Refusal(f"{patient.name} is {game.describe.status(patient).lower()}.")
    if treatment.is_task and patient.task:
        running = game.treatment(patient.task.treatment).title
        raise Refusal(f"One task at a time, and this is under way: {running}.")
    care, scene = care_for(sitting, order, treatment), sitting.scene(patient)
    offer = treatment.offer(patient, care, scene)
    if treatment.is_supply and scene.stock(treatment.key) == 0:
        offer = replace(offer, objection=f"{offer.objection} None left in the supplies.".strip())
    return treatment, care, offer


def give(sitting: Sitting, order: Order) -> None:
    treatment, care, offer = consider(sitting, order)
    if offer.objection and not order.overrule:
        raise Refusal(offer.objection, soft=True)

    def rule(game: AnyGame, patient: Character, scene: Scene[Any]) -> Any:
        if offer.objection:
            scene.say("is treated by the GM's overruling of: {}", offer.objection)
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


def worker(sitting: Sitting, order: Order) -> int | str | None:
    """Who an order would tie up: a member's id, or a named outsider."""
    helper = order.helper
    if helper is None or not game_of(sitting.get(order.patient)).treatment(order.treatment).is_task:
        return None
    return helper.member if helper.member is not None else helper.name.strip() or None


def at_work(sitting: Sitting) -> set[int | str]:
    tasks = (c.task for c in sitting.characters.values() if c.task)
    return {task.helper_name if task.helper is None else task.helper for task in tasks}


def start_steps(sitting: Sitting) -> None:
    """Start each waiting step whose time has come and whose patient and helper are free.

    Steps that share a patient or a helper keep their order.
    """
    if not sitting.plan:
        return
    steps, sitting.plan = sitting.plan, []
    held_patients: set[int] = set()
    held_helpers = at_work(sitting)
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


def _start(sitting: Sitting, step: Order) -> bool:
    try:
        give(sitting, step)
    except Refusal as refusal:
        patient = sitting.get(step.patient)
        title = game_of(patient).treatment(step.treatment).title
        sitting.note(f"skips a planned step ({title}): {refusal}", patient)
        return False
    return True

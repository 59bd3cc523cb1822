"""From a request to a sequence that is ready to play."""

from calculator.resolve import Resolver, find_pack
from calculator.schemas import ROLES
from calculator.sequence.play import Plan
from calculator.sequence.schemas import Newcomer, SequenceRequest, SequenceSide, SequenceStepRequest
from core.faults import Fault, InvalidInput, Path
from packs.repository import PackRepository
from rules.engine.entries import Skill
from rules.engine.scenario import Side
from rules.engine.sequence import SequenceStep, Start
from rules.engine.terms import MAX_SKILLS


def resolve_sequence(request: SequenceRequest, repository: PackRepository) -> tuple[Plan, list[list[Skill]]]:
    """Return the sequence, and the skills that its attacker and its defender list. Raises `InvalidInput`."""
    catalogue = find_pack(request.pack, [((role,), getattr(request, role)) for role in ROLES], repository)
    resolver = Resolver(catalogue, repository.suggester)
    attacker, attacker_skills = _side(resolver, request.attacker, ("attacker",), attacks=True)
    defender, defender_skills = _side(resolver, request.defender, ("defender",), attacks=False)
    steps = [_step(resolver, step, ("steps", index)) for index, step in enumerate(request.steps)]
    terrain = resolver.terrain(request.field, ("field",))
    if resolver.faults or not (attacker and defender):
        raise InvalidInput(resolver.faults)
    start = Start(catalogue, (attacker, defender), *terrain)
    return Plan(catalogue, start, list(filter(None, steps)), resolver.warnings), [attacker_skills, defender_skills]


def _side(resolver: Resolver, request: SequenceSide, path: Path, attacks: bool) -> tuple[Side | None, list[Skill]]:
    side, skills = resolver.side(request, path)
    if request.uses_left is not None:
        resolver.faults.append(Fault("not_in_sequence", (*path, "uses_left")))
    if request.exhausted and attacks:
        resolver.faults.append(Fault("defender_only", (*path, "exhausted")))
    return side, list(dict.fromkeys(skills))[:MAX_SKILLS]


def _step(resolver: Resolver, request: SequenceStepRequest, path: Path) -> SequenceStep | None:
    attacker = _newcomer(resolver, request.attacker, (*path, "attacker")) if request.attacker else None
    skill = resolver.entry("skills", Skill, request.skill, (*path, "skill"))
    reply = None if request.reply is None else resolver.entry("skills", Skill, request.reply, (*path, "reply"))
    return SequenceStep(skill, reply, attacker) if skill else None


def _newcomer(resolver: Resolver, request: Newcomer, path: Path) -> Side | None:
    given = {
        "stages": request.stages.by_stat(),
        "hazards": request.hazards,
        "buffs": request.buffs,
        "shield": request.shield,
    }
    resolver.faults += [Fault("first_attacker_only", (*path, name)) for name, value in given.items() if value]
    side, _skills = _side(resolver, request.model_copy(update={"hazards": {}, "buffs": {}}), path, attacks=True)
    return side and side._replace(entering=False)  # it enters whatever the flag says

"""From a request to a duel that is ready to solve."""

from collections.abc import Sequence

from calculator.duel.schemas import DuelRequest, DuelSide
from calculator.duel.solve import DuelSetup
from calculator.resolve import Resolver, find_pack
from core.faults import Fault, InvalidInput, Path
from packs.repository import PackRepository
from rules.engine.entries import Skill
from rules.engine.scenario import Loadout

# Faults that a duel refuses, though a calculation, which uses one skill, only warns of them.
_REFUSED = ("skill_count", "skill_repeated")


def resolve_duel(request: DuelRequest, repository: PackRepository) -> DuelSetup:
    """Find a request's names in its pack. Raises `InvalidInput` with every broken rule."""
    catalogue = find_pack(request.pack, [(("sides", n), side) for n, side in enumerate(request.sides)], repository)
    resolver = Resolver(catalogue, repository.suggester)
    first, second = (_loadout(resolver, side, ("sides", index)) for index, side in enumerate(request.sides))
    terrain = resolver.terrain(request.field, ("field",))
    faults = resolver.faults + [warning for warning in resolver.warnings if warning.code in _REFUSED]
    if faults or not (first and second):
        raise InvalidInput(faults)
    return DuelSetup(catalogue, (first, second), *terrain, resolver.warnings)


def _loadout(resolver: Resolver, request: DuelSide, path: Path) -> Loadout | None:
    side, skills = resolver.side(request, path)
    given = {"uses_left": request.uses_left is not None, "exhausted": request.exhausted}
    resolver.faults += [Fault("not_in_duel", (*path, name)) for name, is_given in given.items() if is_given]
    # Without all the skills, `uses` would be blamed for their faults.
    if side is None or len(skills) < len(request.skills):
        return None
    for index, skill in enumerate(skills):
        twins = [other for other in skills[:index] if other == skill or (skill.slug and other.slug == skill.slug)]
        if twins and all(twin is not skill for twin in twins):  # inline ones: a pack's are already reported
            resolver.faults.append(Fault("skill_repeated", (*path, "skills", index), {"skill": skill}))
    return Loadout(side, skills, _uses(resolver, request, skills, (*path, "uses")))


def _uses(resolver: Resolver, request: DuelSide, skills: Sequence[Skill], path: Path) -> list[int]:
    by_slug = {skill.slug: skill for skill in skills}
    left: dict[str | None, int] = {}
    for name, count in request.uses.items():
        slug = name if name in by_slug else resolver.slug("skills", name, (*path, name))
        if slug in left:
            resolver.faults.append(Fault("repeated", (*path, name)))
        elif slug and slug in by_slug:
            left[slug] = resolver.within(count, 0, by_slug[slug].uses, (*path, name))
        elif slug:
            resolver.faults.append(Fault("skill_not_listed", (*path, name), {"skill": resolver.catalogue.skills[slug]}))
    return [left.get(skill.slug, skill.uses) for skill in skills]

"""Which stored teams their pack's current revision breaks."""

from collections.abc import Iterable
from typing import Any

from rules.heroes import entries
from rules.heroes.builds import may_hold
from rules.models import Hero, Item, LearnedSkill, Trait
from teambuilder.models import Member, Team


def broken_by_patches(teams: Iterable[Team]) -> set[int]:
    """The ids of those that `open_team` would keep on an earlier revision. Their members should be prefetched.

    It reads the packs' rows, in four queries at most, as a list may name more packs than could be loaded.
    """
    members = [
        (team.revision.pack_id, member)
        for team in teams
        if team.revision_id != team.revision.pack.current_id
        for member in team.members.all()
    ]
    packs = {pack for pack, _member in members}
    heroes = Hero.objects.filter(pack__in=packs, slug__in={member.hero for _pack, member in members})
    items = Item.objects.filter(pack__in=packs, slug__in={member.item for _pack, member in members})
    traits = Trait.objects.filter(pack__in=packs, slug__in={member.trait for _pack, member in members})
    types = {(pack, slug): kind for pack, slug, kind in heroes.values_list("pack_id", "slug", "type__slug")}
    holders = {(pack, slug): only_for for pack, slug, only_for in items.values_list("pack_id", "slug", "only_for")}
    known_traits = set(traits.values_list("pack_id", "slug"))
    learned = set(
        LearnedSkill.objects.filter(
            hero__in=heroes, skill__slug__in={skill for _pack, member in members for skill in member.skills}
        ).values_list("hero__pack_id", "hero__slug", "skill__slug")
    )

    def can_hold(pack: int, member: Member) -> bool:
        if (pack, member.item) not in holders:
            return False
        hero: dict[str, Any] = {"slug": member.hero, "type": types[pack, member.hero]}  # all that the rule reads
        return may_hold(entries.Hero.model_construct(**hero), entries.Item(only_for=holders[pack, member.item]))

    def is_legal(pack: int, member: Member) -> bool:
        return (
            (pack, member.hero) in types
            and all((pack, member.hero, skill) in learned for skill in member.skills)
            and (not member.trait or (pack, member.trait) in known_traits)
            and (not member.item or can_hold(pack, member))
        )

    return {member.team_id for pack, member in members if not is_legal(pack, member)}

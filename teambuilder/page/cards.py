"""A member as a card shows it."""

from collections.abc import Sequence
from typing import Any

from core.wording.names import name_of
from rules.catalogue import Catalogue
from rules.display.labels import effects_text, emblem, points_text, stat_rows, type_chip
from rules.display.options import option_label
from teambuilder.team import Member


def member_name(member: Member) -> str:
    return member.nickname or name_of(member.hero)


def small_cards(members: Sequence[Member], catalogue: Catalogue) -> list[dict[str, Any]]:
    return [
        {
            "name": member_name(member),
            "hero": name_of(member.hero),
            "emblem": emblem(member.hero, name_of(member.hero)),
            "type": type_chip(member.hero.type, catalogue),
            "item": name_of(member.item) if member.item else "",
        }
        for member in members
    ]


def full_cards(members: Sequence[Member], catalogue: Catalogue) -> list[dict[str, Any]]:
    return [
        card
        | {
            "passive": name_of(member.hero.passive),
            "passive_text": effects_text(member.hero.passive, catalogue),
            "item_text": effects_text(member.item, catalogue) if member.item else "",
            "trait": option_label(member.trait) if member.trait else "",
            "points": points_text(member.points),
            "stats": stat_rows(member.hero, member.points, member.trait).values(),
            "skills": [(name_of(skill), type_chip(skill.type, catalogue)) for skill in member.skills],
        }
        for member, card in zip(members, small_cards(members, catalogue), strict=True)
    ]

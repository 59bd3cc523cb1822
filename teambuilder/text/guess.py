"""Choosing the most helpful fault for a line that names nothing in the pack."""

from typing import NamedTuple

from core.faults import Fault
from rules.catalogue import Kind
from rules.schemas import NameResolver
from teambuilder.common.text import FREE_TEXT, Line, cut_label
from teambuilder.text.values import Header, is_points, nearest_label, part_called


class Guess(NamedTuple):
    fault: Fault
    ends_hero: bool  # the line may be a mistyped hero, whose own lines must not go to the hero above


def guess_line(line: Line, header: Header, hero_marker: str | None, has_hero: bool, names: NameResolver) -> Guess:
    """Guess whether the line is a mistyped label, hero or skill, or just a remark.

    `hero_marker` is the bullet on the last hero's line, and `has_hero` is whether that hero was found in the pack.
    """

    def unknown(kind: Kind, text: str) -> Fault:
        return names.suggester.unknown(names.catalogue.indexes[kind], kind, text)

    if label := _mistyped_label(line, names):
        return Guess(label, False)
    hero = unknown("heroes", header.hero)
    if header.item or header.has_gender:
        return Guess(hero, True)
    without_hero = Guess(Fault("line_without_hero"), False)
    is_in_hero_list = bool(line.marker) and line.marker == hero_marker
    if line.marker and not line.marker.startswith("#"):
        skill = unknown("skills", line.body)
        signs_of_a_hero = is_in_hero_list + bool(hero.suggestions) + (not skill.suggestions)
        if hero_marker is None:
            if not signs_of_a_hero:
                return without_hero
        elif not has_hero and not is_in_hero_list:
            return without_hero
        else:
            return Guess(hero, True) if signs_of_a_hero >= 2 else Guess(skill, False)
    if hero.suggestions or header.nickname or is_in_hero_list:
        return Guess(hero, True)
    if near := unknown("heroes", header.hero.rpartition(":")[2]).suggestions:  # “Lead: Braise”
        return Guess(Fault(hero.code, (), hero.details, near), True)
    near_label = nearest_label(line.body)
    if FREE_TEXT.fullmatch(line.body) or line.marker.startswith("#") or (near_label and " " in line.body):
        labels = (f"{near_label.lower()}:",) if near_label else ()
        return Guess(Fault("line_ignored", (), {"given": line.text}, labels), line.follows_blank)
    skill = unknown("skills", line.body)
    if skill.suggestions and not line.follows_blank:
        return Guess(skill, True) if has_hero else without_hero
    return Guess(hero, True)


def _mistyped_label(line: Line, names: NameResolver) -> Fault | None:
    """Return the fault for a line like “Ponts: 30 HP”, if its value suits the label that would be suggested."""
    label, value = cut_label(line.body)
    if label is None:
        label, _, value = line.body.partition(" ")
    near, indexes = nearest_label(label), names.catalogue.indexes
    part = part_called(near or "")
    if is_points(value) and part != "points" and ":" in line.body:
        near = "Points"
    elif not (
        (part == "points" and is_points(value))
        or (part == "trait" and (indexes["traits"].find(value.partition("(")[0].strip()) or value[:1] == "+"))
        or (part == "item" and indexes["items"].find(value))
        or (part == "nickname" and value and ":" in line.body)
    ):
        return None
    return Fault("unknown_label", (), {"given": label}, (near,)) if near else None

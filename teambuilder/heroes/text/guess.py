"""What a line that names nothing in the pack was probably meant to be."""

from typing import NamedTuple

from rules.api.builds import NameReader
from rules.faults import Fault
from rules.packs.heroes.catalogue import Kind
from teambuilder.heroes.text.labels import nearest_label
from teambuilder.heroes.text.values import Header
from teambuilder.text.labels import REMARK
from teambuilder.text.lines import Line


class Guess(NamedTuple):
    fault: Fault
    ends_hero: bool  # the line may be a mistyped hero, whose own lines must not go to the hero above


def guess_at(line: Line, header: Header, hero_marker: str | None, names: NameReader) -> Guess:
    """`hero_marker` is the marker on the line of the hero above, if there is such a hero."""

    def unknown(kind: Kind, text: str) -> Fault:
        return names.suggester.unknown(names.catalogue.indexes[kind], kind, text)

    hero = unknown("heroes", header.hero)
    if header.item or header.has_gender:
        return Guess(hero, True)
    is_in_hero_list = bool(line.marker) and line.marker == hero_marker
    if line.marker and not line.marker.startswith("#") and hero_marker is not None:
        skill = unknown("skills", line.body)
        signs_of_a_hero = is_in_hero_list + bool(hero.suggestions) + (not skill.suggestions)
        return Guess(hero, True) if signs_of_a_hero >= 2 else Guess(skill, False)
    if hero.suggestions or header.nickname or is_in_hero_list:
        return Guess(hero, True)
    if near := unknown("heroes", header.hero.rpartition(":")[2]).suggestions:  # “Lead: Braise”
        return Guess(Fault(hero.code, (), hero.details, near), True)
    labels = nearest_label(line.body)
    if REMARK.fullmatch(line.body) or line.marker.startswith("#") or (labels and " " in line.body):
        return Guess(Fault("line_ignored", (), {"given": line.text}, labels), line.follows_blank)
    skill = unknown("skills", line.body)
    return Guess(skill if skill.suggestions and not line.follows_blank else hero, True)

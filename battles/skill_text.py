"""A skill's description, and as much of it as its button holds on a phone."""

import re
from typing import NamedTuple

from core.wording.names import name_of
from rules.catalogue import Catalogue
from rules.display.labels import effects_text
from rules.engine.effects.hero import GiveBuff
from rules.engine.entries import Skill

# In characters. An attack's button also holds its damage.
_ATTACK_ROOM, _EFFECT_ROOM = 70, 95


class SkillText(NamedTuple):
    whole: str
    gist: str = ""  # whole sentences, for a description that is too long
    buff: str = ""  # the name of the buff that the gist is about, if it is about one


def skill_text(skill: Skill, catalogue: Catalogue) -> SkillText:
    whole, room = effects_text(skill, catalogue), _ATTACK_ROOM if skill.is_attack else _EFFECT_ROOM
    if len(whole) <= room:
        return SkillText(whole)
    # The point of a guard or a screen is in its buff, which the description reaches last.
    own_buffs = (catalogue.buffs[e.buff] for e in skill.effects if isinstance(e, GiveBuff) and e.target == "self")
    if not skill.is_attack and (buff := next(own_buffs, None)) and (text := effects_text(buff, catalogue)):
        return SkillText(whole, _first_sentences(text, room - len(name_of(buff))), name_of(buff))
    gist = _first_sentences(whole, room)
    return SkillText(whole, "" if gist == whole else gist)


def _first_sentences(text: str, room: int) -> str:
    """Return the sentences that fit, and at least one."""
    kept, *others = re.split(r"(?<=\.) ", text)
    for sentence in others:
        if len(kept) + len(sentence) >= room:
            break
        kept += f" {sentence}"
    return kept

"""A paste that reads cleanly, and the means to read others without a database."""

from packs.names import Suggester
from rules.catalogue import Catalogue
from rules.engine.entries import HeroPack
from teambuilder.text.read import read_team
from tests.conftest import read_pack

PROVING_GROUND = Catalogue(HeroPack.model_validate(read_pack("pack.yaml")), "test")

PASTE = """=== Équipe du soir ===

Tison (Braise) @ Gemme vitale
Trait : Vif (+VIT, -ATQ)
Points : 1 PV / 30 ATQ SPÉ / 30 VIT
- Jet de flammes
- Coup d’épée

Ondée
Points : 11 DEF / 20 DÉF SPÉ
- Déferlante
"""


def read(text, catalogue=PROVING_GROUND):
    return read_team(text, catalogue, Suggester())


def faults(rows):
    """Each as its line, its code and its first suggestion, if any."""
    return [(line, fault.code, *fault.suggestions[:1]) for line, fault in rows]


def skills(team):
    return [(member.hero.slug, *(skill.slug for skill in member.skills)) for member in team.members]

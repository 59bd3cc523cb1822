from rules.models.heroes import Hazard, Hero, Item, LearnedSkill, Matchup, Passive, Skill, Terrain, Trait, Type
from rules.models.packs import Pack, Publication, Revision

__all__ = [
    "Hazard",
    "Hero",
    "Item",
    "LearnedSkill",
    "Matchup",
    "Pack",
    "Passive",
    "Publication",
    "Revision",
    "Skill",
    "Terrain",
    "Trait",
    "Type",
]

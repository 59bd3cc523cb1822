from rules.models.heroes import Hazard, Hero, Item, LearnedSkill, Matchup, Passive, Skill, Terrain, Trait, Type
from rules.models.packs import Access, Pack, Publication, Revision

__all__ = [
    "Access",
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

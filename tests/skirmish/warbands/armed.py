"""Random warbands of `frontier`, varied and well armed."""

from random import Random
from typing import Any

from packs.repository import PackRepository
from skirmish.packs.catalogue import SkirmishCatalogue


def well_armed(random: Random, count: int) -> list[dict[str, Any]]:
    """No two units are alike. Each person has an armor and two or three weapons; three are heroic, and two in suits."""
    pack = PackRepository().require(SkirmishCatalogue, "frontier").pack
    people = random.sample([unit for unit in pack.units if unit.kind == "person"], count - 2)
    units: list[dict[str, Any]] = []
    for place, person in enumerate(people):
        usable = [weapon for weapon in pack.weapons if getattr(person.skills, weapon.skill) and not weapon.natural]
        weapons = [{"card": weapon.slug} for weapon in random.sample(usable, 2 + (place < 3))]
        skill = next(weapon.skill for weapon in usable if weapon.slug == weapons[0]["card"])
        weapons[0]["mod"] = random.choice([mod.slug for mod in pack.mods if skill in mod.fits])
        unit = {"unit": person.slug, "heroic": place < 3, "armor": random.choice(pack.armors).slug, "weapons": weapons}
        units.append(unit | ({"power_armor": random.choice(pack.power_armors).slug} if place < 2 else {}))
    units[0]["leader"] = random.choice(
        [card.slug for card in pack.leaders if card.faction in (None, people[0].faction)]
    )
    return units + [{"unit": unit.slug} for unit in random.sample([u for u in pack.units if u.kind != "person"], 2)]

"""One revision of a skirmish pack, as the frozen values that the engine and the pages read."""

from typing import ClassVar

from rules.packs.base import BaseCatalogue, by_slug
from rules.skirmish.attack import Faces
from rules.skirmish.entries import Armor, Die, Faction, Item, Leader, Mod, PowerArmor, SkirmishPack, Unit, Weapon

DEFAULT_SKIRMISH_PACK = "frontier"


class SkirmishCatalogue(BaseCatalogue[SkirmishPack]):
    game = "skirmish"
    shape = SkirmishPack
    kinds: ClassVar = {
        "dice": Die,
        "factions": Faction,
        "units": Unit,
        "weapons": Weapon,
        "armors": Armor,
        "power_armors": PowerArmor,
        "mods": Mod,
        "items": Item,
        "leaders": Leader,
    }

    def _read(self, pack: SkirmishPack) -> None:
        self.dice = by_slug(pack.dice)
        self.factions = by_slug(pack.factions)
        self.units = by_slug(pack.units)
        self.weapons = by_slug(pack.weapons)
        self.armors = by_slug(pack.armors)
        self.power_armors = by_slug(pack.power_armors)
        self.mods = by_slug(pack.mods)
        self.items = by_slug(pack.items)
        self.leaders = by_slug(pack.leaders)
        self.faces: Faces = {slug: die.faces for slug, die in self.dice.items()}

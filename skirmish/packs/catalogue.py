"""One revision of a skirmish pack, as the frozen values that the engine and the pages read."""

from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from core.schemas import JsonDict
from packs.catalogue import BaseCatalogue, by_slug
from packs.yaml_text import parse_yaml
from rules.display.colours import colours_in_order
from skirmish.engine.attack import DieFaces
from skirmish.engine.entries import Armor, Die, Faction, Item, Leader, Mod, PowerArmor, SkirmishPack, Unit, Weapon

DEFAULT_SKIRMISH_PACK = "frontier"


class SkirmishCatalogue(BaseCatalogue[SkirmishPack]):
    game = "skirmish"
    schema = SkirmishPack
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
    default_pack = DEFAULT_SKIRMISH_PACK
    default_pack_file = Path(__file__).parents[1] / "frontier.yaml"

    @classmethod
    def required_lists(cls) -> JsonDict:
        return {"dice": deepcopy(_standard_dice())}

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
        self.colours = colours_in_order((each.slug, each.color) for each in pack.factions)
        self.faces: DieFaces = {slug: die.faces for slug, die in self.dice.items()}


@cache
def _standard_dice() -> Any:
    return parse_yaml(SkirmishCatalogue.default_pack_file.read_text("utf-8"))["dice"]

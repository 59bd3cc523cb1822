"""Copy a published skirmish pack into the rows that the admin lists."""

from functools import partial

from packs.admin_rows import RowWriter, icon_column
from skirmish.engine.terms import ATTRIBUTES
from skirmish.models import cards as models

_CARD = ("effects", "unmodelled")
_GEAR = (*_CARD, "cost")
_PROTECTIVE = (*_GEAR, "armor", "strong_armor")


def sync_skirmish(rows: RowWriter) -> None:
    rows.sync(models.Die, "dice", "faces")
    sync = partial(rows.sync, icon=icon_column)
    factions = sync(models.Faction, "factions", *_CARD, color=lambda faction: faction.color or "")
    weapons = sync(
        models.Weapon,
        "weapons",
        *("cost", "skill", "damage", "damage_type", "short", "long", "shots", "slow", "primed", "mine", "scatter"),
        *("other_damage", "unique", "natural", "critical", "specials", "unmodelled"),
        area=lambda weapon: weapon.area or "",
    )
    units = sync(
        models.Unit,
        "units",
        *_PROTECTIVE,
        *("kind", "unique", "health", "skills", "move", "charge", "awareness", "presence", "handler", "reactions"),
        faction_id=lambda unit: factions.get(unit.faction),
        max_models=lambda unit: unit.models,
        **{name: lambda unit, name=name: getattr(unit.attributes, name) for name in ATTRIBUTES},
    )
    sync(models.Armor, "armors", *_PROTECTIVE)
    sync(models.PowerArmor, "power_armors", *_PROTECTIVE, "endurance", "degraded")
    sync(models.Mod, "mods", *_GEAR, "fits", "specials")
    sync(models.SkirmishItem, "items", *_GEAR, "cures", "heals", "only_for")
    sync(models.LeaderCard, "leaders", *_GEAR, faction_id=lambda card: factions.get(card.faction))

    own = [
        {"unit_id": units[slug], "position": position, "weapon_id": weapons[weapon]}
        for slug, unit in rows.entries["units"].items()
        for position, weapon in enumerate(unit.weapons)
    ]
    rows.write(models.OwnWeapon, "unit__pack", ("unit_id", "position"), own)

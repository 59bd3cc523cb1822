"""Copy a published skirmish pack into the rows that the admin lists."""

from packs.admin_rows import RowWriter
from skirmish.engine.terms import ATTRIBUTES
from skirmish.models import cards as models

_CARD = ("effects", "unmodelled")
_GEAR = (*_CARD, "cost")
_PROTECTIVE = (*_GEAR, "armor", "strong_armor")


def sync_skirmish(rows: RowWriter) -> None:
    rows.sync(models.Die, "dice", "faces")
    factions = rows.sync(models.Faction, "factions", *_CARD)
    weapons = rows.sync(
        models.Weapon,
        "weapons",
        *("cost", "skill", "damage", "damage_type", "short", "long", "shots", "slow", "primed", "mine", "scatter"),
        *("other_damage", "unique", "natural", "critical", "specials", "unmodelled"),
        area=lambda weapon: weapon.area or "",
    )
    units = rows.sync(
        models.Unit,
        "units",
        *_PROTECTIVE,
        *("kind", "unique", "health", "skills", "move", "charge", "awareness", "presence", "handler", "reactions"),
        faction_id=lambda unit: factions.get(unit.faction),
        max_models=lambda unit: unit.models,
        **{name: lambda unit, name=name: getattr(unit.attributes, name) for name in ATTRIBUTES},
    )
    rows.sync(models.Armor, "armors", *_PROTECTIVE)
    rows.sync(models.PowerArmor, "power_armors", *_PROTECTIVE, "endurance", "degraded")
    rows.sync(models.Mod, "mods", *_GEAR, "fits", "specials")
    rows.sync(models.SkirmishItem, "items", *_GEAR, "cures", "heals", "only_for")
    rows.sync(models.LeaderCard, "leaders", *_GEAR, faction_id=lambda card: factions.get(card.faction))

    own = [
        {"unit_id": units[slug], "position": position, "weapon_id": weapons[weapon]}
        for slug, unit in rows.entries["units"].items()
        for position, weapon in enumerate(unit.weapons)
    ]
    rows.write(models.OwnWeapon, "unit__pack", ("unit_id", "position"), own)

"""Read-only admin lists of a skirmish pack's entries."""

from django.contrib import admin

from packs.admin_base import NAMES, ByPack, EntryList, ReadOnly, by_entry
from skirmish.models import cards as models

_FIRST = (*NAMES, "pack")
ByFaction = by_entry(models.Faction, "faction")


class CardAdmin(ReadOnly, EntryList):
    game = "skirmish"
    list_display: tuple[str, ...] = (*_FIRST, "cost")


@admin.register(models.Die)
class DieAdmin(CardAdmin):
    kind = "dice"
    list_display = _FIRST
    list_filter = (ByPack,)


@admin.register(models.Faction)
class FactionAdmin(CardAdmin):
    kind = "factions"
    list_display = (*_FIRST, "color", "icon")


@admin.register(models.Unit)
class UnitAdmin(CardAdmin):
    kind = "units"
    list_display = (*_FIRST, "faction", "kind", "cost", "max_models", "health", "unique")
    list_select_related = ("pack", "faction")
    list_filter = (ByPack, ByFaction, "kind", "unique", "unmodelled")
    readonly_fields = ("own_weapons",)

    def own_weapons(self, unit: models.Unit) -> str:
        return ", ".join(unit.ownweapon_set.values_list("weapon__name_en", flat=True))


@admin.register(models.Weapon)
class WeaponAdmin(CardAdmin):
    kind = "weapons"
    list_display = (*_FIRST, "skill", "cost", "damage", "damage_type", "shots")
    list_filter = (ByPack, "skill", "damage_type", "slow", "mine", "unique", "unmodelled")


@admin.register(models.Armor)
class ArmorAdmin(CardAdmin):
    kind = "armors"
    list_display = (*_FIRST, "cost", "armor", "strong_armor")


@admin.register(models.PowerArmor)
class PowerArmorAdmin(CardAdmin):
    kind = "power_armors"
    list_display = (*_FIRST, "cost", "endurance", "armor", "strong_armor")


@admin.register(models.Mod)
class ModAdmin(CardAdmin):
    kind = "mods"
    list_display = (*_FIRST, "cost", "fits")


@admin.register(models.SkirmishItem)
class SkirmishItemAdmin(CardAdmin):
    kind = "items"
    list_display = (*_FIRST, "cost", "heals", "cures")


@admin.register(models.LeaderCard)
class LeaderCardAdmin(CardAdmin):
    kind = "leaders"
    list_display = (*_FIRST, "faction", "cost")
    list_select_related = ("pack", "faction")
    list_filter = (ByPack, ByFaction, "unmodelled")

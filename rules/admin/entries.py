"""The lists of each kind of a hero pack's entries."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from core.schemas import JsonDict
from packs.admin_base import NAMES, ByPack, EntryList, by_entry
from rules import models
from rules.admin.forms import Key, MatchupForm
from rules.admin.publishing import PublishingAdmin
from rules.engine.terms import STATS

_FIRST = (*NAMES, "in_pack")
ByType = by_entry(models.Type, "type")


class EntryAdmin(PublishingAdmin, EntryList):
    pass


@admin.register(models.Type)
class TypeAdmin(EntryAdmin):
    kind = "types"
    list_display = (*_FIRST, "color", "icon")
    list_filter = (ByPack,)


@admin.register(models.Hero)
class HeroAdmin(EntryAdmin):
    kind = "heroes"
    list_display = ("name_en", "in_pack", "type", *STATS, "passive")
    list_select_related = ("type", "passive")
    list_filter = (ByPack, ByType, "passive__unmodelled")
    search_fields = (*NAMES, "passive__name_en", "passive__name_fr")


@admin.register(models.Skill)
class SkillAdmin(EntryAdmin):
    kind = "skills"
    list_display = ("name_en", "name_fr", "in_pack", "type", "category", "power", "damage", "uses", "priority")
    list_select_related = ("type",)
    list_filter = (ByPack, ByType, "category", "priority", "unmodelled")


@admin.register(models.Item)
class ItemAdmin(EntryAdmin):
    kind = "items"
    list_display = _FIRST


@admin.register(models.Trait)
class TraitAdmin(EntryAdmin):
    kind = "traits"
    list_display = (*_FIRST, "up", "down")
    list_filter = (ByPack, "up", "down")


@admin.register(models.Terrain)
class TerrainAdmin(EntryAdmin):
    kind = "terrains"
    list_display = (*_FIRST, "turns")


@admin.register(models.Hazard)
class HazardAdmin(EntryAdmin):
    kind = "hazards"
    list_display = (*_FIRST, "max_layers")


@admin.register(models.Buff)
class BuffAdmin(EntryAdmin):
    kind = "buffs"
    list_display = (*_FIRST, "turns", "scope")


@admin.register(models.Matchup)
class MatchupAdmin(PublishingAdmin):
    kind = "types"
    edit_form = MatchupForm
    pack_path = "defender__pack"
    key_paths = ("defender__slug", "attacker__slug")
    list_display = ("__str__", "in_pack", "attacker", "defender", "percent")
    list_filter = (ByPack, "percent")
    search_fields = tuple(f"{side}__{name}" for side in ("attacker", "defender") for name in NAMES)
    ordering = ("defender_id", "attacker_id")

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).select_related("attacker", "defender")

    def remove(self, document: JsonDict, keys: list[Key]) -> None:
        takes = {entry["slug"]: entry.get("takes", {}) for entry in document["types"]}
        for defender, attacker in keys:
            takes[defender].pop(attacker, None)

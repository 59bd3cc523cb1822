"""The admin's pages for heroes' sets."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse

from core.faults import Fault
from core.schemas import JsonDict
from packs import cells
from packs.admin_base import NAMES, ByPack
from packs.columns import Column
from packs.edits import remove_sets
from packs.forms.fields import CellField, FormData
from packs.models import Publication
from packs.names import Lookup
from rules import models
from rules.admin.forms import HELP, Key, PublishingForm
from rules.admin.publishing import PublishingAdmin
from rules.catalogue import Catalogue, Kind
from rules.forms.sets import NameTaken, SetForm


class AdminSetForm(PublishingForm, SetForm):
    """The pack editor's form, with names typed as text."""

    fixed_language = "en"

    def __init__(self, data: FormData | None, kind: Kind, base: Catalogue, current: Catalogue, key: Key) -> None:
        self.base, self.key = base, key
        self._found = key[0] if key else Lookup(current.indexes).slug("heroes", (data or {}).get("hero", "")[:200])
        hero, slug = self._found if isinstance(self._found, str) else "", key[1] if key else None
        super().__init__(current, hero, slug, self.set_in(base, hero, slug), data)
        if not key:
            self.fields = {"hero": forms.CharField(help_text=HELP[cells.Reference]), **self.fields}

    def column_data(self, column: Column, value: Any) -> FormData:
        if value and isinstance(column.cell, cells.Reference):
            return {column.key: str(column.cell.write(value, self.base))}
        return super().column_data(column, value)

    def field_for(self, column: Column) -> forms.Field:
        if not isinstance(column.cell, cells.Reference):
            field = super().field_for(column)
            field.label = f"{column.label} points" if column.group else column.label
            return field
        field = CellField(column.label, column.cell, forms.TextInput({"class": "vLargeTextField"}))
        field.help_text = HELP[type(column.cell)]
        return field

    def check_entry(self, given: JsonDict) -> JsonDict | None:
        if isinstance(self._found, Fault):
            self.add_fault("hero", self._found)
            return None
        return super().check_entry(given)

    def save_change(self) -> bool:
        try:
            saved = self.save(self.base, Publication.Origin.ADMIN)
        except NameTaken:
            self.add_error("name", "This hero already has a set of this name: change it from the list.")
            return False
        self.key = (self.hero_slug, saved["slug"]) if saved else self.key
        return saved is not None

    def stored_data(self, catalogue: Catalogue) -> FormData:
        return AdminSetForm(None, "heroes", catalogue, catalogue, self.key).data


@admin.register(models.HeroSet)
class SetAdmin(PublishingAdmin):
    kind = "heroes"
    edit_form = AdminSetForm
    pack_path = "hero__pack"
    key_paths = ("hero__slug", "slug")
    list_display = ("name_en", "name_fr", "in_pack", "hero", "item", "trait")
    list_filter = (ByPack,)
    search_fields = (*NAMES, *(f"{entry}__{name}" for entry in ("hero", "item") for name in NAMES))

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).select_related("hero", "item", "trait")

    def view_on_site(self, row: Any) -> str:
        pack = row.hero.pack
        return reverse("entry", args=[f"{pack.slug}@{pack.draft or pack.current}", "heroes", row.hero.slug])

    def remove(self, document: JsonDict, keys: list[Key]) -> None:
        remove_sets(document, set(keys))

"""Base classes and filters for the admin's lists."""

import re
from typing import TYPE_CHECKING, Any, ClassVar

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from packs.admin_rows import refresh_rows
from packs.repository import listed_packs

NAMES = ("name_en", "name_fr", "slug")

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin


class LargeTable(ModelAdmin):
    """A list that avoids counting all its rows. If it shows a game's entries, it refreshes stale rows first."""

    pack_path = "pack"  # the lookup from a row to its pack
    game: str | None = None  # set if all the rows belong to one game
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.game and self.has_view_or_change_permission(request):
            refresh_rows(opened=request.GET.get("pack", ""))
        return super().changelist_view(request, extra_context)


class ReadOnly(LargeTable):
    """A list that only its actions can change. They need the `moderate` permission."""

    search_link: tuple[str, str] | None = None  # a field, and the pattern that finds its value in a pasted link

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Any], search_term: str) -> Any:
        if self.search_link and (link := re.search(self.search_link[1], search_term)):
            return queryset.filter(**{self.search_link[0]: link[1].lower()}), False
        return super().get_search_results(request, queryset, search_term)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    # Refuse writes first: Django asks the router for a database before it checks permissions, and the router raises.
    def changeform_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            raise PermissionDenied
        return super().changeform_view(request, *args, **options)

    def delete_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        raise PermissionDenied


class ByPack(admin.SimpleListFilter):
    """A filter that offers only listed packs. Personal packs are too many: each one's admin page links here."""

    title = parameter_name = "pack"

    def __init__(self, request: HttpRequest, params: Any, model: type[Model], model_admin: Any) -> None:
        super().__init__(request, params, model, model_admin)
        self._path = model_admin.pack_path

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        packs = listed_packs().filter(game=model_admin.game) if model_admin.game else listed_packs()
        slugs = dict.fromkeys((*packs.values_list("slug", flat=True), self.value()))
        return [(slug, slug) for slug in slugs if slug]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(**{f"{self._path}__slug": self.value()}) if self.value() else queryset


class EntryList(LargeTable):
    """The list of one kind of entry."""

    kind: Any  # such as "heroes"
    search_fields: ClassVar[tuple[str, ...]] = NAMES
    list_filter: ClassVar[tuple[Any, ...]] = (ByPack, "unmodelled")

    def view_on_site(self, row: Any) -> str:
        return reverse("entry", args=[f"{row.pack.slug}@{row.pack.draft or row.pack.current}", self.kind, row.slug])


def by_entry(model: type[Model], field: str) -> type[admin.SimpleListFilter]:
    """Return a filter on the entry that `field` points to. It appears once a pack is chosen."""

    class ByEntry(admin.SimpleListFilter):
        title = parameter_name = field

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            entries = model._default_manager.filter(pack__slug=request.GET.get("pack"))
            return list(entries.values_list("slug", "name_en"))

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            return queryset.filter(**{f"{field}__slug": self.value()}) if self.value() else queryset

    return ByEntry


def is_set(label: str, path: str) -> type[admin.SimpleListFilter]:
    """Return a yes/no filter on whether the field at `path` has a value."""

    class IsSet(admin.SimpleListFilter):
        title = parameter_name = label

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [("yes", "Yes"), ("no", "No")]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            return queryset.filter(**{f"{path}__isnull": self.value() == "no"}) if self.value() else queryset

    return IsSet

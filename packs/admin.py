"""The admin's lists of packs, which the operator can list, remove or open the site on, and of their history."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.templatetags.admin_urls import admin_urlname
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from packs.admin_base import ByPack, ReadOnly, is_set
from packs.edits import plain_name
from packs.erase import erase_pack, mark_for_erasure
from packs.games import GAMES
from packs.maintainers import remove_maintainer
from packs.models import Access, Maintainer, Pack, Publication, Revision, SitePack, Version
from packs.preferred import site_pack
from packs.repository import listed_packs
from packs.versions import LaterSave, delete_version, stop_holding


@admin.register(Pack)
class PackAdmin(ReadOnly):
    list_display = (
        "slug",
        "name_en",
        "game",
        "opens_the_site",
        "shared",
        "listed",
        "personal",
        "removed_at",
        "deleted_by_its_owner",
        "revision",
    )
    list_filter = (
        "game",
        "access__listed",
        is_set("personal", "access__owner"),
        is_set("removed", "access__removed_at"),
    )
    search_fields = ("slug", "name_en", "name_fr")
    search_help_text = "A name, a slug, or a pasted link to a pack or a calculation."
    search_link = ("slug", r"(?:/packs/|[?&]pack=)([a-z0-9-]+)")
    fields = ("slug", "name_en", "name_fr", *list_display[2:], "holds_changes", "contents")
    actions = ("open_site_on", "list_packs", "unlist", "remove", "restore", "erase", "release")

    def get_queryset(self, request: HttpRequest) -> Any:
        is_site_pack = Q(slug__in=[site_pack(game) for game in GAMES])
        packs = super().get_queryset(request).select_related("access")
        return packs.annotate(digest=F("current__digest"), is_site_pack=is_site_pack)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "GET" and self.has_view_or_change_permission(request):
            for choice in SitePack.objects.filter(game__in=GAMES).exclude(pack__in=listed_packs()):
                reason = f"{choice.pack} is unlisted, private, deleted or removed"
                messages.warning(request, f"The site opens on {site_pack(choice.game)} for as long as {reason}.")
        return super().changelist_view(request, extra_context)

    def view_on_site(self, pack: Pack) -> str:
        return reverse("pack", args=[pack.slug if self.shared(pack) else f"{pack.slug}@{pack.current}"])

    @admin.display(boolean=True, ordering="is_site_pack")
    def opens_the_site(self, pack: Any) -> Any:
        return pack.is_site_pack

    @admin.display(boolean=True)
    def shared(self, pack: Pack) -> bool:
        return pack.access.shared_at is not None

    @admin.display(boolean=True, ordering="access__listed")
    def listed(self, pack: Pack) -> bool:
        return pack.access.listed

    @admin.display(boolean=True)
    def personal(self, pack: Pack) -> bool:
        return pack.access.owner_id is not None

    @admin.display(ordering="access__removed_at")
    def removed_at(self, pack: Pack) -> Any:
        return pack.access.removed_at

    def deleted_by_its_owner(self, pack: Pack) -> Any:
        return pack.access.deleted_at

    def revision(self, pack: Any) -> Any:
        return pack.digest

    def contents(self, pack: Pack) -> str:
        lists = [model for model, page in admin.site._registry.items() if getattr(page, "game", None) == pack.game]
        lists += [Publication, Revision]
        lists += [Version] if Version.objects.filter(publication__pack=pack).exists() else []
        lists += [Maintainer] if pack.maintainers.exists() else []
        parts = (model._meta for model in lists)
        links = (
            (reverse(admin_urlname(part, SafeString("changelist"))), pack.slug, part.verbose_name) for part in parts
        )
        return format_html_join(" · ", '<a href="{}?pack={}">{} list</a>', links)

    @admin.action(description="Open the site on this pack", permissions=["moderate"])
    def open_site_on(self, request: HttpRequest, packs: QuerySet[Pack]) -> None:
        if len({pack.game for pack in packs}) < len(packs):
            messages.error(request, "Nothing was changed: choose one pack for each game.")
            return
        for pack in packs:
            if pack.access.removed_at:
                messages.warning(request, f"The site cannot open on {pack.slug}: restore it first.")
            elif not pack.access.shared_at:
                messages.warning(request, f"The site cannot open on {pack.slug}: its owner has not shared it.")
            else:
                Access.objects.filter(pack=pack).update(listed=True)
                if pack.slug == GAMES[pack.game].default_pack:
                    SitePack.objects.filter(game=pack.game).delete()
                else:
                    SitePack.objects.update_or_create(game=pack.game, defaults={"pack": pack})
                messages.success(request, f"The site opens on {pack.slug}, which is listed for everyone.")

    @admin.action(description="List for everyone", permissions=["moderate"])
    def list_packs(self, request: HttpRequest, packs: QuerySet[Pack]) -> None:
        for pack in packs.filter(access__shared_at=None):
            messages.warning(request, f"{pack.slug} stays as it is: its owner has not shared it.")
        self._update_access(
            request, packs.filter(access__listed=False, access__shared_at__isnull=False), "Listed", listed=True
        )

    @admin.action(description="Unlist: only its link finds it", permissions=["moderate"])
    def unlist(self, request: HttpRequest, packs: QuerySet[Pack]) -> None:
        for pack in packs.filter(slug__in=[site_pack(game) for game in GAMES], site_pack=None):
            messages.warning(request, f"Menus offer {pack.slug} until you open the site on another pack.")
        self._update_access(request, packs.filter(access__listed=True), "Unlisted", listed=False)

    @admin.action(description="Remove: its links answer 410", permissions=["moderate"])
    def remove(self, request: HttpRequest, packs: QuerySet[Pack]) -> None:
        not_removed = self._without_defaults(request, packs).filter(access__removed_at=None)
        self._update_access(request, not_removed, "Removed", removed_at=timezone.now())

    @admin.action(description="Restore after a removal", permissions=["moderate"])
    def restore(self, request: HttpRequest, packs: QuerySet[Pack]) -> None:
        self._update_access(request, packs.exclude(access__removed_at=None), "Restored", removed_at=None)

    @admin.action(description="Erase for good, once removed", permissions=["moderate"])
    def erase(self, request: HttpRequest, packs: QuerySet[Pack]) -> None:
        for pack in packs.filter(access__removed_at=None):
            messages.warning(request, f"{pack.slug} stays as it is: remove it first.")
        ids = mark_for_erasure(Access.objects.filter(pack__in=packs.values("pk")).exclude(removed_at=None))
        kept = sum(map(erase_pack, ids))
        messages.success(request, f"Erased: {len(ids)}. Of these, {kept} keep the revisions that teams or shares use.")

    @admin.action(description="Release the held changes, and stop holding", permissions=["moderate"])
    def release(self, request: HttpRequest, packs: QuerySet[Pack]) -> None:
        for pack in packs.filter(holds_changes=True, access__erase_after=None):
            try:
                stop_holding(pack.publications.latest("id"))
                messages.success(request, f"{pack.slug} no longer holds its changes back.")
            except LaterSave:
                messages.warning(request, f"{pack.slug} stays as it is: it has just been edited.")

    def _without_defaults(self, request: HttpRequest, packs: QuerySet[Pack]) -> QuerySet[Pack]:
        defaults = [game.default_pack for game in GAMES.values()]
        for pack in packs.filter(slug__in=defaults):
            messages.warning(request, f"{pack.slug} stays as it is: the API and links that name no pack use it.")
        return packs.exclude(slug__in=defaults)

    def _update_access(self, request: HttpRequest, packs: QuerySet[Pack], done: str, **values: Any) -> None:
        count = Access.objects.filter(pack__in=packs.values("pk")).update(**values)
        messages.success(request, f"{done}: {count}.")


@admin.register(Publication)
class PublicationAdmin(ReadOnly):
    fields = list_display = ("published_at", "pack", "digest", "origin", "author", "is_held", "changes")
    list_filter = (ByPack, "origin", "published_at")
    search_fields = ("pack__slug", "revision__digest")
    ordering = ("-id",)

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).select_related("pack", "author").annotate(digest=F("revision__digest"))

    @admin.display(description="revision")
    def digest(self, publication: Any) -> str:
        return _revision_link(publication.pack, publication.digest)

    def changes(self, publication: Publication) -> str:
        first = publication.summary.get("first", [])
        named = [f"{change['verb']} {plain_name(change['name']) or change['kind']}" for change in first]
        more = publication.summary.get("count", 0) - len(first)
        return ", ".join(named + [f"{more} more"] * bool(more))


@admin.register(Revision)
class RevisionAdmin(ReadOnly):
    fields = list_display = ("created_at", "pack", "on_the_site", "size")
    list_filter = (ByPack, "created_at")
    search_fields = ("pack__slug", "digest")

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).select_related("pack")

    @admin.display(description="revision")
    def on_the_site(self, revision: Revision) -> str:
        return _revision_link(revision.pack, revision.digest)


@admin.register(Version)
class VersionAdmin(ReadOnly):
    pack_path = "publication__pack"
    list_display = ("name", "publication", "released_at")
    fields = (*list_display, "notes")
    list_filter = (ByPack,)
    list_select_related = ("publication__pack", "publication__revision")
    search_fields = ("publication__pack__slug", "name", "notes")
    actions = ("forget",)

    @admin.action(description="Delete the name and the notes", permissions=["moderate"])
    def forget(self, request: HttpRequest, versions: QuerySet[Version]) -> None:
        for version in versions:
            delete_version(version.publication)
        messages.success(request, f"Deleted: {len(versions)}.")


@admin.register(Maintainer)
class MaintainerAdmin(ReadOnly):
    fields = list_display = ("name", "pack", "joined_at", "left_at")
    list_filter = (ByPack, is_set("left", "left_at"))
    list_select_related = ("pack",)
    search_fields = ("pack__slug", "name")
    actions = ("remove",)

    @admin.action(description="Remove from the pack, unless it is theirs", permissions=["moderate"])
    def remove(self, request: HttpRequest, rows: QuerySet[Maintainer]) -> None:
        messages.success(request, f"Removed: {sum(map(remove_maintainer, rows))}.")


def _revision_link(pack: Pack, digest: str) -> str:
    return format_html('<a href="{}">{}</a>', reverse("pack", args=[f"{pack.slug}@{digest}"]), digest)

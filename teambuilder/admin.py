"""The admin's list of shares, from which the operator can remove one."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from core.pages.games import GAME_PAGES
from packs.admin_base import ByPack, ReadOnly, is_set
from teambuilder.models import Share


@admin.register(Share)
class ShareAdmin(ReadOnly):
    pack_path = "revision__pack"
    list_display = ("code", "game", "pack", "created_at", "removed_at")
    list_filter = (is_set("removed", "removed_at"), "game", ByPack, "created_at")
    search_fields = ("code", "text")
    search_help_text = "A code, a pasted link, or words of the team or the warband."
    search_link = ("code", r"(?i)/(?:t|w|shares)/(\w+)")
    fields = (*list_display, "text")
    actions = ("remove", "restore")

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).annotate(pack_slug=F("revision__pack__slug"))

    def view_on_site(self, share: Share) -> str:
        return reverse(GAME_PAGES[share.game].share_view, args=[share.code])

    def pack(self, share: Any) -> Any:
        return share.pack_slug

    @admin.action(description="Remove: its link answers 410", permissions=["moderate"])
    def remove(self, request: HttpRequest, shares: QuerySet[Share]) -> None:
        messages.success(request, f"Removed: {shares.filter(removed_at=None).update(removed_at=timezone.now())}.")

    @admin.action(description="Restore after a removal", permissions=["moderate"])
    def restore(self, request: HttpRequest, shares: QuerySet[Share]) -> None:
        # A share that its maker has withdrawn cannot come back. Deleting its row lets the team be shared again.
        withdrawn, _by_model = shares.filter(revision=None).delete()
        restored = shares.exclude(removed_at=None).update(removed_at=None)
        messages.success(
            request, f"Restored: {restored}." + f" Withdrawn by their makers: {withdrawn}." * bool(withdrawn)
        )

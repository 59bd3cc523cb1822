"""The base of each game's editor view. Each change posts the form, which is saved and answered with the whole page."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, ClassVar, Generic, TypeVar

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods

from core.faults import Fault, InvalidInput
from core.owners.device import personal
from core.owners.storage import StorageFull
from core.pages.codes import random_code
from core.pages.games import GAME_PAGES
from core.pages.links import Pair, encode
from core.pages.responses import Context, int_or_zero, redirect_live, render_live, submitted_fields
from core.wording.faults import fault_message
from core.wording.names import localized
from packs.repository import PackRepository
from teambuilder.common.diff import diff_paragraphs
from teambuilder.common.forms import BaseEditorForm
from teambuilder.common.shares import share_url
from teambuilder.common.snapshots import AnyLineup, L, lineup_with
from teambuilder.common.store import EditConflict, EditOrigin, StaleEdit
from teambuilder.common.views.team_list import BaseListViews, copy_of
from teambuilder.models import Team

F = TypeVar("F", bound=BaseEditorForm[Any, Any])


class BaseEditorView(ABC, Generic[L, F]):
    """Handles one request to the editor."""

    list_views: BaseListViews[L]
    form_class: type[F]
    template: ClassVar[str]
    member_param: ClassVar[str]  # the query parameter that opens a member
    changed_elsewhere_text: ClassVar[str]  # untranslated

    def __init__(self, request: HttpRequest, key: str) -> None:
        self.request, self.store, self.shares = request, self.list_views.store, self.list_views.shares
        self.team: Team = self.list_views.own_team(request, key)
        is_post = request.method == "POST"
        self.params: Mapping[str, Any] = submitted_fields(request.POST) if is_post else request.GET.dict()
        self.share_context: Context = {}  # the link, or the refusal, after “Make a share link”

    @abstractmethod
    def _context(self, form: F) -> Context:
        """Return the game's own part of the template's context."""

    @abstractmethod
    def _paragraphs(self, lineup: L) -> list[str]:
        """Return the team as paragraphs that show any difference between two versions, except in the notes."""

    @abstractmethod
    def _move_to(self, lineup: L, current: Any) -> L:
        """Return the team on its pack's `current` revision, without what that revision forbids."""

    @abstractmethod
    def _patch_context(self, lineup: L, current: Any) -> Context:
        """Return the context of the notice that the pack has changed: at least the team's `faults` on `current`."""

    @classmethod
    @method_decorator([require_http_methods(["GET", "HEAD", "POST"]), gzip_page, personal])
    def view(cls, request: HttpRequest, key: str) -> HttpResponse:
        editor = cls(request, key)
        return editor._post() if request.method == "POST" else editor._get()

    def _get(self) -> HttpResponse:
        lineup = self.store.open_team(self.team)
        form = self.form_class(lineup, int_or_zero(self.params.get(self.member_param)) - 1)
        form.load_undo(self.team.undo)
        return self._render(form, EditOrigin(self._digest(lineup), random_code()))

    def _post(self) -> HttpResponse:
        typed, number = self.params, int_or_zero(self.request.headers.get("Edit-Number"))
        catalogue = PackRepository().find_any(f"{self.team.revision.pack.slug}@{typed.get('revision', '')}")
        if isinstance(catalogue, Fault) and self.team.revision.pack.access.erase_after:
            catalogue = self.store.open_team(self.team).catalogue  # the page's revision has been erased since
        if isinstance(catalogue, Fault) or catalogue.slug != self.team.revision.pack.slug:
            self.store.open_team(self.team)  # raises `Gone` if the pack was removed
            raise BadRequest
        form, edit = self._read_form(catalogue), EditOrigin(typed.get("base", ""), typed.get("tab", ""), number)
        try:
            return self._handle(form, edit)
        except InvalidInput as error:
            messages.error(self.request, fault_message(error.faults[0]))
            return self._render(form, edit)

    def _read_form(self, catalogue: Any) -> F:
        return self.form_class.from_post(self.params, catalogue)

    def _handle(self, form: F, edit: EditOrigin) -> HttpResponse:
        """Save the form, and carry out the action of its pressed button."""
        store, team, action, lineup = self.store, self.team, self.params.get("do"), form.lineup
        if action == "delete":
            return self._delete(form, edit)
        if action == "restore":
            store.restore_team(team)
        if action == "share":
            self._share(form)
        if form.fields.errors():
            return self._render(form, edit)
        if action == "keep_both":
            response = self._go_to_copy(lineup, edit)
            store.discard_unsaved(team, edit)
            return response
        try:
            if action == "repair":
                repaired = self._move_to(lineup, store.current_catalogue(team))
                self._save(repaired, edit, keep_as=Team.BinReason.BEFORE_REPAIR)
                return redirect_live(self.request, self._address(form))
            if action == "keep_mine":
                seen = edit._replace(base=self.params.get("seen", ""))
                self._save(lineup, seen, form.undo_json, Team.BinReason.OVERRULED)
                store.discard_unsaved(team, edit)
            else:
                self._save(lineup, edit, form.undo_json)
        except EditConflict as conflict:
            self._keep_unsaved(lineup, edit, conflict)
            return self._after_conflict(form, edit)
        if action == "duplicate":
            return self._go_to_copy(lineup, edit)
        return self._render(form, edit._replace(base=self._digest(lineup)))

    def _save(self, lineup: L, edit: EditOrigin, undo: str = "", keep_as: Team.BinReason | None = None) -> None:
        if self.store.save_edit(self.team, lineup, edit, undo=undo, keep_as=keep_as):
            messages.info(self.request, _("The other version is kept under “Recently deleted”."))

    def _keep_unsaved(self, lineup: L, edit: EditOrigin, conflict: EditConflict) -> None:
        """Put a conflicting edit in the bin at once, in case the page is closed before the player chooses a version."""
        if self._digest(lineup) != edit.base and not isinstance(conflict, StaleEdit):
            self.store.keep_unsaved(self.team, lineup, edit)

    def _delete(self, form: F, edit: EditOrigin) -> HttpResponse:
        stored = {name: getattr(self.team, name) or None for name in ("name", "notes") if form.fields.has_error(name)}
        lineup = lineup_with(form.lineup, **stored)
        with suppress(StorageFull):  # deleting must work on a full site
            try:
                self._save(lineup, edit, form.undo_json)  # so that undoing the deletion brings the last edit back too
            except EditConflict as conflict:
                self._keep_unsaved(lineup, edit, conflict)
        self.store.delete_team(self.team)
        return redirect_live(self.request, f"{self.list_views.address}?deleted={self.team.key}")

    def _share(self, form: F) -> None:
        """Share the version that this page shows, even if it is stale: the player has seen no other."""
        if form.fields.errors():
            self.share_context["share_refusal"] = _("No link was made: correct the field that is marked first.")
            return
        try:
            code = self.shares.make(self._to_share(form.lineup), self.team)
        except InvalidInput as error:
            self.share_context["share_refusal"] = fault_message(error.faults[0])
        else:
            self.share_context |= self._link_context(code, form.lineup)

    def _to_share(self, lineup: L) -> L:
        return lineup if self.request.POST.get("share_notes") else lineup_with(lineup, notes=None)

    def _link_context(self, code: str, lineup: L) -> Context:
        url = share_url(self.request, GAME_PAGES[self.store.game].share_view, code)
        return {"share_url": url, "share_has_notes": bool(self._to_share(lineup).notes)}

    def _go_to_copy(self, lineup: L, edit: EditOrigin) -> HttpResponse:
        copy = self.store.create_team(self.team.owner, copy_of(lineup), once=edit.sender)
        messages.success(self.request, _("You are now editing a copy."))
        address, query = self.list_views.address_of(copy), encode(self._view_pairs(lineup))
        return redirect_live(self.request, f"{address}?{query}" if query else address)

    def _after_conflict(self, form: F, edit: EditOrigin) -> HttpResponse:
        """Ask the player to choose a version. If this page changed nothing, just show the stored one."""
        self.team = self.store.team_or_404(self.team.owner, self.team.key)
        theirs = self.store.open_team(self.team)
        base = self._digest(theirs)
        if self._digest(form.lineup) != edit.base:
            own, other = ([*self._paragraphs(each), _labelled_notes(each)] for each in (form.lineup, theirs))
            return self._render(form, edit, {"base": base, "differences": diff_paragraphs(own, other)})
        messages.info(self.request, _(self.changed_elsewhere_text))
        if theirs.catalogue.revision != form.lineup.catalogue.revision:
            if url := self.share_context.get("share_url"):
                messages.info(self.request, _("The link to the version that this page showed: %(url)s") % {"url": url})
            return redirect_live(self.request, self._address(form))
        self.share_context["share_is_earlier"] = "share_url" in self.share_context
        fresh = self.form_class(theirs, form.index)
        fresh.load_undo(self.team.undo)
        return self._render(fresh, edit._replace(base=base))

    def _digest(self, lineup: L) -> str:
        return str(self.store.snapshot_of(lineup).digest)

    def _address(self, form: F) -> str:
        query = encode([(self.member_param, form.index + 1), *self._view_pairs(form.lineup)])
        return f"{self.list_views.address_of(self.team)}?{query}"

    def _view_pairs(self, lineup: L) -> list[Pair]:
        """Return the parameters that say how the team is looked at. A copy opens with them too."""
        return []

    def _render(self, form: F, edit: EditOrigin, conflict: Context | None = None) -> HttpResponse:
        lineup, fields, current = form.lineup, form.fields, self.store.current_catalogue(self.team)
        code = self.shares.code_of(self._to_share(lineup), self.team) if form.members else None
        is_patched = current.revision != lineup.catalogue.revision
        context = {
            "team": self.team,
            "catalogue": lineup.catalogue,
            "pack_name": localized(lineup.catalogue.pack.name),
            "edit": edit,
            "form": form,
            "name": fields.control("name"),
            "notes": fields.control("notes"),
            "errors": [fields.control(name) for name in fields.errors()],
            "conflict": conflict,
            "patch": {"to": current.revision} | self._patch_context(lineup, current) if is_patched else None,
            "is_sharing": self.params.get("do") == "share",
            "share_notes": bool(self.request.POST.get("share_notes")),
            "link_count": self.team.shares.filter(removed_at=None).count(),
            "text": self.list_views.text_of(lineup),
        }
        context |= (self._link_context(code, lineup) if code else {}) | self.share_context
        context |= self.list_views.context | self._context(form)
        return render_live(self.request, self.template, context, self._address(form), adds_history=False)


def _labelled_notes(lineup: AnyLineup) -> str:
    return "\n".join((_("Notes"), lineup.notes)) if lineup.notes else ""

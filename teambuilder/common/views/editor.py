"""How both editors save. Each change posts the form, which is saved and answered with the whole page."""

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
from core.pages.links import absolute_url
from core.pages.responses import int_or_zero, redirect_live, render_live, submitted_fields
from core.wording.faults import fault_message
from core.wording.names import localized
from packs.repository import PackRepository
from teambuilder.common.diff import diff_paragraphs
from teambuilder.common.forms import BaseEditorForm
from teambuilder.common.shares import ShareStore
from teambuilder.common.snapshots import AnyLineup
from teambuilder.common.store import EditConflict, EditOrigin, L, StaleEdit
from teambuilder.common.views.team_list import BaseListViews, changed, copy_of
from teambuilder.models import Team

Context = dict[str, Any]
Asked = Mapping[str, Any]
D = TypeVar("D", bound=BaseEditorForm[Any, Any])


class BaseEditorView(ABC, Generic[L, D]):
    """One request to the editor."""

    collection: BaseListViews[L]
    shares: ShareStore[L]
    draft_class: type[D]
    template: ClassVar[str]
    share_view: ClassVar[str]
    place: ClassVar[str]  # the parameter that opens a member
    caught_up: ClassVar[str]  # a message, untranslated

    def __init__(self, request: HttpRequest, key: str) -> None:
        self.request, self.store = request, self.collection.store
        self.team: Team = self.collection.own(request, key)
        self.asked: Asked = submitted_fields(request.POST) if request.method == "POST" else request.GET.dict()
        self.share_context: Context = {}  # what came of pressing “Make a share link”

    @abstractmethod
    def _context(self, draft: D) -> Context: ...

    @abstractmethod
    def _text(self, lineup: L) -> str: ...

    @abstractmethod
    def _paragraphs(self, lineup: L) -> list[str]:
        """Text that tells any two versions apart, but for their notes."""

    @abstractmethod
    def _repaired(self, lineup: L, current: Any) -> L:
        """On its pack's current revision."""

    @abstractmethod
    def _patch(self, lineup: L, current: Any) -> Context:
        """The `faults` that it would have there, and the `changes` of a repair."""

    @classmethod
    @method_decorator([require_http_methods(["GET", "HEAD", "POST"]), gzip_page, personal])
    def view(cls, request: HttpRequest, key: str) -> HttpResponse:
        editor = cls(request, key)
        return editor._posted() if request.method == "POST" else editor._opened()

    def _opened(self) -> HttpResponse:
        lineup = self.store.open_team(self.team)
        draft = self.draft_class(lineup, int_or_zero(self.asked.get(self.place)) - 1)
        draft.offer_undo(self.team.undo)
        return self._page(draft, EditOrigin(self._digest(lineup), random_code()))

    def _posted(self) -> HttpResponse:
        typed, number = self.asked, int_or_zero(self.request.headers.get("Edit-Number"))
        catalogue = PackRepository().find_any(f"{self.team.revision.pack.slug}@{typed.get('revision', '')}")
        if isinstance(catalogue, Fault) and self.team.revision.pack.access.erase_after:
            catalogue = self.store.open_team(self.team).catalogue  # the page's revision has been erased since
        if isinstance(catalogue, Fault) or catalogue.slug != self.team.revision.pack.slug:
            self.store.open_team(self.team)  # which tells if its pack was removed
            raise BadRequest
        draft, edit = self._read(catalogue), EditOrigin(typed.get("base", ""), typed.get("tab", ""), number)
        try:
            return self._act(draft, edit)
        except InvalidInput as error:
            messages.error(self.request, fault_message(error.faults[0]))
            return self._page(draft, edit)

    def _read(self, catalogue: Any) -> D:
        return self.draft_class.posted(self.asked, catalogue)

    def _act(self, draft: D, edit: EditOrigin) -> HttpResponse:
        store, team, action, lineup = self.store, self.team, self.asked.get("do"), draft.lineup
        if action == "delete":
            return self._delete(draft, edit)
        if action == "restore":
            store.restore_team(team)
        if action == "share":
            self._share(draft)
        if draft.fields.errors():
            return self._page(draft, edit)
        if action == "keep_both":
            response = self._go_to_copy(lineup, edit)
            store.discard_unsaved(team, edit)
            return response
        try:
            if action == "repair":
                repaired = self._repaired(lineup, store.current_catalogue(team))
                self._save(repaired, edit, keep_as=Team.BinReason.BEFORE_REPAIR)
                return redirect_live(self.request, self._address(draft))
            if action == "keep_mine":
                seen = edit._replace(base=self.asked.get("seen", ""))
                self._save(lineup, seen, draft.undo_json, Team.BinReason.OVERRULED)
                store.discard_unsaved(team, edit)
            else:
                self._save(lineup, edit, draft.undo_json)
        except EditConflict as conflict:
            self._keep_unsaved(lineup, edit, conflict)
            return self._after_conflict(draft, edit)
        if action == "duplicate":
            return self._go_to_copy(lineup, edit)
        return self._page(draft, edit._replace(base=self._digest(lineup)))

    def _save(self, lineup: L, edit: EditOrigin, undo: str = "", keep_as: Team.BinReason | None = None) -> None:
        if self.store.save_edit(self.team, lineup, edit, undo=undo, keep_as=keep_as):
            messages.info(self.request, _("The other version is kept under “Recently deleted”."))

    def _keep_unsaved(self, lineup: L, edit: EditOrigin, conflict: EditConflict) -> None:
        """At once, so that the edit outlives a page that is closed before the player has chosen."""
        if self._digest(lineup) != edit.base and not isinstance(conflict, StaleEdit):
            self.store.keep_unsaved(self.team, lineup, edit)

    def _delete(self, draft: D, edit: EditOrigin) -> HttpResponse:
        stored = {name: getattr(self.team, name) or None for name in ("name", "notes") if draft.fields.has_error(name)}
        lineup = changed(draft.lineup, **stored)
        with suppress(StorageFull):  # deleting must work on a full site
            try:
                self._save(lineup, edit, draft.undo_json)  # so that undoing the deletion brings the last edit back too
            except EditConflict as conflict:
                self._keep_unsaved(lineup, edit, conflict)
        self.store.delete_team(self.team)
        return redirect_live(self.request, f"{self.collection.address}?deleted={self.team.key}")

    def _share(self, draft: D) -> None:
        """Shares what this page shows, even if it is stale: the player has seen no other version."""
        if draft.fields.errors():
            self.share_context["share_refusal"] = _("No link was made: correct the field that is marked first.")
            return
        try:
            code = self.shares.make(self._to_share(draft.lineup), self.team)
        except InvalidInput as error:
            self.share_context["share_refusal"] = fault_message(error.faults[0])
        else:
            self.share_context |= self._link(code, draft.lineup)

    def _to_share(self, lineup: L) -> L:
        return lineup if self.request.POST.get("share_notes") else changed(lineup, notes=None)

    def _link(self, code: str, lineup: L) -> Context:
        url = absolute_url(self.request, self.share_view, code)
        return {"share_url": url, "share_has_notes": bool(self._to_share(lineup).notes)}

    def _go_to_copy(self, lineup: L, edit: EditOrigin) -> HttpResponse:
        copy = self.store.create_team(self.team.owner, copy_of(lineup), once=edit.sender)
        messages.success(self.request, _("You are now editing a copy."))
        return redirect_live(self.request, self.collection.address_of(copy))

    def _after_conflict(self, draft: D, edit: EditOrigin) -> HttpResponse:
        self.team = self.store.team_or_404(self.team.owner, self.team.key)
        theirs = self.store.open_team(self.team)
        base = self._digest(theirs)
        if self._digest(draft.lineup) != edit.base:
            own, other = ([*self._paragraphs(each), _labelled_notes(each)] for each in (draft.lineup, theirs))
            return self._page(draft, edit, {"base": base, "differences": diff_paragraphs(own, other)})
        messages.info(self.request, _(self.caught_up))
        if theirs.catalogue.revision != draft.lineup.catalogue.revision:
            if url := self.share_context.get("share_url"):
                messages.info(self.request, _("The link to the version that this page showed: %(url)s") % {"url": url})
            return redirect_live(self.request, self._address(draft))
        self.share_context["share_is_earlier"] = "share_url" in self.share_context
        caught_up = self.draft_class(theirs, draft.index)
        caught_up.offer_undo(self.team.undo)
        return self._page(caught_up, edit._replace(base=base))

    def _digest(self, lineup: L) -> str:
        return str(self.store.snapshot_of(lineup).digest)

    def _address(self, draft: D) -> str:
        return f"{self.collection.address_of(self.team)}?{self.place}={draft.index + 1}"

    def _page(self, draft: D, edit: EditOrigin, conflict: Context | None = None) -> HttpResponse:
        lineup, fields, current = draft.lineup, draft.fields, self.store.current_catalogue(self.team)
        code = self.shares.code_of(self._to_share(lineup), self.team) if draft.members else None
        is_patched = current.revision != lineup.catalogue.revision
        context = {
            "team": self.team,
            "catalogue": lineup.catalogue,
            "pack_name": localized(lineup.catalogue.pack.name),
            "edit": edit,
            "draft": draft,
            "name": fields.control("name"),
            "notes": fields.control("notes"),
            "errors": [fields.control(name) for name in fields.errors()],
            "conflict": conflict,
            "patch": {"to": current.revision} | self._patch(lineup, current) if is_patched else None,
            "share_notes": bool(self.request.POST.get("share_notes")),
            "link_count": self.team.shares.filter(removed_at=None).count(),
            "text": self._text(lineup),
        }
        context |= (self._link(code, lineup) if code else {}) | self.share_context
        context |= self.collection.context | self._context(draft)
        return render_live(self.request, self.template, context, self._address(draft), adds_history=False)


def _labelled_notes(lineup: AnyLineup) -> str:
    return "\n".join((_("Notes"), lineup.notes)) if lineup.notes else ""

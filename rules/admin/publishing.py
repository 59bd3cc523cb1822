"""The base of the admin's pages for entries. They write no row: each change is published as a revision."""

from collections import defaultdict
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import AdminErrorList, AdminForm
from django.contrib.admin.utils import model_ngettext, unquote
from django.core import signing
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import transaction
from django.db.models import F
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse

from core.faults import Fault, InvalidInput
from core.schemas import JsonDict
from packs.admin_base import LargeTable
from packs.admin_rows import refresh_rows
from packs.canonical import pack_as_dict
from packs.edits import remove_entries
from packs.forms.fields import FormData
from packs.models import Publication, Revision
from packs.publish import candidate_of
from packs.repository import PackRepository
from packs.revise import Conflict, revise
from rules.admin.forms import AdminEntryForm, Key, PublishingForm, sentences
from rules.catalogue import DEFAULT_PACK, Catalogue, Kind, catalogue_at
from rules.set_repair import sets_using
from rules.wording.sets import set_title

_ROWS_NAMED = 50


class PublishingAdmin(LargeTable):
    game = "heroes"
    kind: Kind
    edit_form: type[Any] = AdminEntryForm  # a `PublishingForm`
    key_paths: tuple[str, ...] = ("slug",)
    actions = ("delete_selected",)

    def remove(self, document: JsonDict, keys: list[Key]) -> None:
        remove_entries(document, self.kind, (slug for (slug,) in keys))

    def get_queryset(self, request: HttpRequest) -> Any:
        keys = {f"key{index}": F(key_path) for index, key_path in enumerate(self.key_paths)}
        digest = Coalesce(f"{self.pack_path}__draft__digest", f"{self.pack_path}__current__digest")
        pack = {"pack_slug": F(f"{self.pack_path}__slug"), "digest": digest}
        return super().get_queryset(request).annotate(**keys, **pack)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self._delete_confirmed)
        return [path("delete/", view, name=f"rules_{self.opts.model_name}_delete_confirmed"), *super().get_urls()]

    @admin.display(description="pack", ordering="pack_slug")
    def in_pack(self, row: Any) -> Any:
        return row.pack_slug

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        refresh_rows()
        row = self.get_object(request, unquote(object_id)) if object_id else None
        data = request.POST.dict() if request.method == "POST" else None
        if not (self.has_change_permission(request, row) if object_id else self.has_add_permission(request)):
            if request.method != "GET":
                raise PermissionDenied
            return super().changeform_view(request, object_id, form_url, extra_context)  # it may let them look
        if object_id and row is None:
            return self._gone(request)
        form = self._change_form(row, data) if row else self._add_form(request, data)
        if data is None:
            form.errors.clear()  # the form is bound to its first values, which nobody has sent yet
        elif form.publish():
            return self._saved(request, form, is_new=row is None)
        fields = AdminForm(form, [(None, {"fields": list(form.fields)})], {}, model_admin=self)  # type: ignore[arg-type]
        context: dict[str, Any] = self.admin_site.each_context(request) | {
            "title": f"{'Change' if row else 'Add'} {self.opts.verbose_name}",
            "subtitle": row and f"{row}, in {row.pack_slug}",
            "adminform": fields,
            "errors": AdminErrorList(form, []),  # type: ignore[arg-type]
            "media": self.media + fields.media,
            "object_id": object_id,
            "original": row,
            "is_popup": False,
            "inline_admin_formsets": [],
        }
        return self.render_change_form(request, context, add=not row, change=bool(row), obj=row, form_url=form_url)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        if not self.has_delete_permission(request):
            raise PermissionDenied
        refresh_rows()
        row = self.get_object(request, unquote(object_id))
        return self.delete_selected(request, [row]) if row else self._gone(request)

    @admin.action(description="Delete selected %(verbose_name_plural)s", permissions=["delete"])
    def delete_selected(self, request: HttpRequest, rows: Any) -> HttpResponse:
        """Ask for confirmation. The chosen rows go into one signed field, since a form may not have thousands."""
        rows, chosen = list(rows), defaultdict(list)
        for row in rows:
            chosen[f"{row.pack_slug}@{row.digest}"].append(row.pk)
        losses = [
            f"{set_title(*pair)}, in {row.pack_slug}, loses {row}"
            for row in rows[:_ROWS_NAMED]
            for pair in sets_using(catalogue_at(row.pack_slug, row.digest), self.kind, self._key(row)[0])
        ]
        context = self.admin_site.each_context(request) | {
            "losses": losses,
            "title": f"Delete {len(rows)} {model_ngettext(self.opts, len(rows))}?",
            "rows": rows[:_ROWS_NAMED],
            "more": len(rows[_ROWS_NAMED:]),
            "chosen": signing.dumps(chosen, salt=self.opts.label, compress=True),
            "address": self._admin_url("delete_confirmed"),
            "back": self._admin_url("changelist"),
        }
        return TemplateResponse(request, "admin/rules/delete.html", context)

    def _delete_confirmed(self, request: HttpRequest) -> HttpResponse:
        if not self.has_delete_permission(request):
            raise PermissionDenied
        try:
            chosen = signing.loads(request.POST.get("chosen", ""), salt=self.opts.label)
        except signing.BadSignature:
            raise BadRequest from None
        try:
            messages.success(request, f"Deleted: {self._delete(request, chosen)}.")
        except (InvalidInput, Conflict) as error:
            faults = error.faults if isinstance(error, InvalidInput) else [Fault("edit_conflict")]
            messages.error(request, " ".join(["Nothing was deleted.", *sentences(faults)]))
        return redirect(self._admin_url("changelist"))

    def _delete(self, request: HttpRequest, chosen: dict[str, list[int]]) -> int:
        """Delete the entries from all their packs, or from none. The slow checks come before the transaction."""
        edits, gone = [], []
        for pinned, ids in chosen.items():
            base, rows = (
                PackRepository().require(Catalogue, pinned),
                list(self.get_queryset(request).in_bulk(ids).values()),
            )
            self.remove(document := pack_as_dict(base.pack), [self._key(row) for row in rows])
            edits.append((base, candidate_of(document)))
            gone += rows
        with transaction.atomic():
            for base, candidate in edits:
                revise(base, candidate, Publication.Origin.ADMIN)
            self.log_deletions(request, gone)  # type: ignore[arg-type]
        refresh_rows()
        return len(gone)

    def _change_form(self, row: Any, data: FormData | None) -> PublishingForm:
        base = self._base(row, data)
        form: PublishingForm = self.edit_form(
            data, self.kind, base, catalogue_at(row.pack_slug, row.digest), self._key(row)
        )
        form.data["base"], form.fields["base"] = base.revision, forms.CharField(widget=forms.HiddenInput)
        return form

    def _add_form(self, request: HttpRequest, data: FormData | None) -> PublishingForm:
        """It asks for the pack. If that is unknown, the other fields are checked against the default pack."""
        name = (data or QueryDict(request.GET.get("_changelist_filters"))).get("pack", "")
        found = PackRepository().find(Catalogue, name[:200].strip().partition("@")[0])
        pack = PackRepository().require(Catalogue, DEFAULT_PACK) if isinstance(found, Fault) else found
        pack = PackRepository().edited(pack)
        form: PublishingForm = self.edit_form(data, self.kind, pack, pack, ())
        form.data["pack"], form.fields = name, {"pack": forms.CharField(help_text="Its slug."), **form.fields}
        if isinstance(found, Fault):
            form.add_fault("pack", found)  # this validates the form, so it comes after the last field is added
        return form

    def _base(self, row: Any, data: FormData | None) -> Catalogue:
        digest = row.digest if data is None else data.get("base", "")
        if not (digest.isalnum() and Revision.objects.filter(pack__slug=row.pack_slug, digest=digest).exists()):
            raise BadRequest
        return catalogue_at(row.pack_slug, digest)

    def _saved(self, request: HttpRequest, form: PublishingForm, is_new: bool) -> HttpResponse:
        catalogue = PackRepository().edited(form.base)
        refresh_rows(opened=catalogue.slug)
        key = dict(zip(self.key_paths, form.key, strict=True))
        row = self.get_queryset(request).filter(pack_slug=catalogue.slug, **key).first()
        if row is None:  # a matchup of ×1 has none
            messages.success(request, f"Published {catalogue.pinned}.")
            response: HttpResponse = redirect(self._admin_url("changelist"))
        else:
            (self.log_addition if is_new else self.log_change)(request, row, f"Published {catalogue.pinned}.")
            response = self.response_add(request, row) if is_new else self.response_change(request, row)
        if "_addanother" in request.POST:  # the next form takes its pack from the list's filters
            response["Location"] = f"{self._admin_url('add')}?_changelist_filters=pack%3D{catalogue.slug}"
        return response

    def _gone(self, request: HttpRequest) -> HttpResponse:
        messages.warning(request, f"That {self.opts.verbose_name} is no longer in its pack. Nothing was changed.")
        return redirect(self._admin_url("changelist"))

    def _key(self, row: Any) -> Key:
        return tuple(getattr(row, f"key{index}") for index in range(len(self.key_paths)))

    def _admin_url(self, view: str) -> str:
        return reverse(f"admin:rules_{self.opts.model_name}_{view}")

"""Naming a version and writing its notes, and holding a pack's changes back until the next one."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from core.faults import InvalidInput
from core.pages.responses import Context, int_or_zero
from packs.loading import load_catalogue
from packs.models import Publication, Revision
from packs.versions import (
    LaterSave,
    NotesConflict,
    delete_version,
    name_version,
    notes_code,
    saves_of,
    start_holding,
    start_of,
    stop_holding,
    version_of,
)
from roster.browse.difference import difference
from roster.browse.opened import OpenedPack
from roster.edit.access import error_text, maintainers_only
from roster.edit.maintainer_forms import VersionForm


@require_http_methods(["GET", "HEAD", "POST"])
@maintainers_only
def edit_version(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    """The form names the save that it was opened on, so a later save is never released unseen."""
    if pack.is_locked_out:  # only what was typed: the rest of the page would show changes made since
        form = VersionForm(request.POST)
        return render(request, "roster/edit/version.html", pack.context("history", form=form))
    save, given = _chosen_save(request, pack), request.POST
    version, context = version_of(save), Context()
    initial = {"name": version.name, "notes": version.notes} if version else {}
    form = VersionForm(given if request.method == "POST" else None, initial=initial)
    seen = given.get("seen", "") if form.is_bound else notes_code(version)
    try:
        if given.get("do") == "forget":
            delete_version(save)
            messages.success(request, _("The version’s name and notes are deleted. Its changes stay."))
            return redirect(pack.address("history"))
        if form.is_valid():
            name_version(save, form.cleaned_data["name"], form.cleaned_data["notes"], seen)
            _say_what_was_done(request, save, form.cleaned_data["name"])
            return redirect(pack.address("history"))
    except InvalidInput as error:
        form.add_first_fault(error)
    except NotesConflict as conflict:
        context["theirs"], seen = conflict.theirs, notes_code(conflict.theirs)
    start = start_of(save)
    context |= pack.context("history", form=form, save=save, version=version, seen=seen)
    context |= {"since": start and version_of(start), "difference": start and _difference(start.revision, save)}
    status = 409 if "theirs" in context else 422 if form.errors else 200
    return render(request, "roster/edit/version.html", context, status=status)


def _say_what_was_done(request: HttpRequest, save: Publication, name: str) -> None:
    text = _("Version %(name)s is released.") if save.is_held else _("Version %(name)s is saved.")
    messages.success(request, text % {"name": name})
    if save.is_held and save.pack.publications.filter(is_held=True).exists():
        messages.warning(request, _("Later saves are not part of it, and are still held back."))


@require_http_methods(["GET", "HEAD", "POST"])
@maintainers_only
def hold_changes(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    """The form sends the wanted state, not a toggle. A GET shows what turning the hold off would release."""
    row, wanted = pack.access.pack, request.POST.get("hold")
    try:
        if wanted == "yes":
            start_holding(row)
            messages.success(request, _("From now on, players get your changes only when you release a version."))
        elif wanted == "no":
            stop_holding(_chosen_save(request, pack))
            messages.success(request, _("From now on, players get each change as soon as it is saved."))
        elif row.holds_changes and row.current and not pack.is_locked_out:
            save = _chosen_save(request, pack)
            changes = _difference(row.current, save) if pack.has_draft else None
            return render(request, "roster/edit/hold.html", pack.context("history", save=save, difference=changes))
    except InvalidInput as error:
        messages.error(request, error_text(error))
    except LaterSave:
        messages.error(
            request, _("The pack has just changed, so nothing was done. This is what players would get now.")
        )
        return redirect(request.path)
    return redirect(pack.address("history"))


def _chosen_save(request: HttpRequest, pack: OpenedPack) -> Publication:
    """Return the save that the request names, or else the latest."""
    saves, given = saves_of(pack.access.pack, with_held=True), request.POST.get("save") or request.GET.get("save")
    if (save := (saves.filter(pk=int_or_zero(given)) if given else saves).first()) is None:
        raise Http404
    return save


def _difference(old: Revision, save: Publication) -> Context:
    slug = save.pack.slug
    return difference(load_catalogue(slug, old.digest), load_catalogue(slug, save.revision.digest))

from django import template
from django.template import RequestContext
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from packs import versions
from packs.catalogue import AnyCatalogue

register = template.Library()


@register.simple_tag(takes_context=True)
def revision_status(context: RequestContext, catalogue: AnyCatalogue) -> versions.RevisionStatus:
    return versions.revision_status(context.request, catalogue.pinned)


@register.simple_tag(takes_context=True)
def revision_name(context: RequestContext, catalogue: AnyCatalogue) -> str:
    """Name a revision by its version, or else by its date."""
    status = revision_status(context, catalogue)
    if status.version:
        return _("Version %(name)s") % {"name": status.version}
    if status.is_held:
        return _("Unreleased changes")
    if status.saved_at:
        return _("Revision of %(date)s") % {"date": date_format(status.saved_at, use_l10n=True)}
    return _("An earlier revision")

"""What a chat shows under a link to a pack, its patch notes, an invitation, or a calculator's front page."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.pages.link_previews import LinkPreview, link_preview
from core.wording.names import localized
from packs.catalogue import AnyCatalogue
from packs.models import Version
from packs.preferred import names_only_a_pack

_TEXT_LENGTH = 300  # about as much as a chat shows
_WITHOUT_DESCRIPTION = {
    "heroes": gettext_noop("Exact damage and hits to KO, with every figure explained."),
    "skirmish": gettext_noop("The exact odds of an attack."),
}


def pack_preview(catalogue: AnyCatalogue) -> LinkPreview:
    text = localized(catalogue.pack.description) or _(_WITHOUT_DESCRIPTION[catalogue.game])
    return LinkPreview(localized(catalogue.pack.name), Truncator(text).chars(_TEXT_LENGTH))


def calculator_preview(
    request: HttpRequest, catalogue: AnyCatalogue, describe: Callable[[], LinkPreview]
) -> dict[str, Any]:
    """Like `link_preview`, but a front page presents its pack, and not its example."""
    return link_preview(request, lambda: pack_preview(catalogue) if names_only_a_pack(request) else describe())


def invitation_preview(pack_name: str) -> LinkPreview:
    title = _("An invitation to maintain “%(pack)s”") % {"pack": pack_name}
    return LinkPreview(title, _("Edit the pack and release its versions. The link works once."))


def version_preview(catalogue: AnyCatalogue, version: Version) -> LinkPreview:
    title = f"{localized(catalogue.pack.name)} · {_('Version %(name)s') % {'name': version.name}}"
    return LinkPreview(title, Truncator(version.notes or _("Patch notes")).chars(_TEXT_LENGTH))

"""What a chat shows under a pasted link: the page's Open Graph tags, in the language of whoever made the link.

A chat's crawler knows nothing of that language, so the link carries it. It never changes the page's own language.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language, override

LANGUAGE_PARAM = "preview"
PICTURE_SIZE = (1200, 630)

_LOCALES = {"en": "en_GB", "fr": "fr_FR"}  # Open Graph asks for a territory too


class LinkPreview(NamedTuple):
    title: str
    text: str
    url: str = ""  # the page's one address, if it has several
    picture_url: str = ""
    picture_alt: str = ""


def link_to_share(url: str) -> str:
    """Add the active language to a link that is handed out, for its preview."""
    return f"{url}{'&' if '?' in url else '?'}{LANGUAGE_PARAM}={get_language()}"


def address_to_share(address: str) -> str:
    """Like `link_to_share`, for the address bar, which players copy too. The default language adds nothing."""
    return address if get_language() == settings.LANGUAGE_CODE else link_to_share(address)


def link_preview(request: HttpRequest, describe: Callable[[], LinkPreview], stored: str = "") -> dict[str, Any]:
    """Return the context of `link_preview.html`. `describe` runs in the link's language, or else the `stored` one."""
    known = (code for code in (request.GET.get(LANGUAGE_PARAM), stored) if code in dict(settings.LANGUAGES))
    with override(next(known, get_language())):
        return describe()._asdict() | {"locale": _LOCALES[get_language()], "picture_size": PICTURE_SIZE}

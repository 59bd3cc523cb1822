"""Django's gettext functions with a cache, for hot paths: one `/calc` response translates some forty phrases."""

from functools import lru_cache

from django.utils import translation
from django.utils.translation.trans_real import get_language


def gettext(message: str) -> str:
    return _cached_gettext(get_language(), message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _cached_ngettext(get_language(), singular, plural, number)


def pgettext(context: str, message: str) -> str:
    return _cached_pgettext(get_language(), context, message)


@lru_cache(maxsize=2048)
def _cached_gettext(language: str, message: str) -> str:
    return translation.gettext(message)


@lru_cache(maxsize=2048)
def _cached_ngettext(language: str, singular: str, plural: str, number: int) -> str:
    return translation.ngettext(singular, plural, number)


@lru_cache(maxsize=64)
def _cached_pgettext(language: str, context: str, message: str) -> str:
    return translation.pgettext(context, message)

"""Django's functions of the same names, with their lookups remembered: one answer asks for some forty phrases."""

from functools import lru_cache

from django.utils import translation
from django.utils.translation import trans_real

_language = trans_real.get_language


def gettext(message: str) -> str:
    return _translated(_language(), message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _translated_for(_language(), singular, plural, number)


def pgettext(context: str, message: str) -> str:
    return _translated_in(_language(), context, message)


@lru_cache(maxsize=2048)
def _translated(language: str, message: str) -> str:
    return translation.gettext(message)


@lru_cache(maxsize=2048)
def _translated_for(language: str, singular: str, plural: str, number: int) -> str:
    return translation.ngettext(singular, plural, number)


@lru_cache(maxsize=64)
def _translated_in(language: str, context: str, message: str) -> str:
    return translation.pgettext(context, message)

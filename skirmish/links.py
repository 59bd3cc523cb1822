"""Addresses of the skirmish calculator: a request's fields by their paths. People keep these links."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.urls import reverse

from core.pages.addresses import Pair, encode
from skirmish.packs.catalogue import SkirmishCatalogue

_MAY_BE_A_NAME = ("weapon", "power_armor")


def attack_query(catalogue: SkirmishCatalogue, request: Mapping[str, Any]) -> str:
    return encode([("pack", catalogue.pinned), *flattened(dict(request))])


def attack_address(catalogue: SkirmishCatalogue, request: Mapping[str, Any]) -> str:
    """The page puts its example in place of a missing target or weapon."""
    return f"{reverse('skirmish')}?{attack_query(catalogue, request)}"


def flattened(value: Any, path: str = "") -> Iterator[Pair]:
    """A list of names repeats its parameter, and a list of objects numbers them from 0.

    An object or a list that is empty is an empty parameter, since it may replace a card's.
    """
    if isinstance(value, str) and path.rpartition(".")[2] in _MAY_BE_A_NAME:
        yield f"{path}.card", value
    elif not isinstance(value, dict | list):
        yield path, int(value) if isinstance(value, bool) else value
    elif not value:
        yield path, ""
    elif isinstance(value, dict):
        for key, part in value.items():
            yield from flattened(part, f"{path}.{key}" if path else key)
    else:
        for index, part in enumerate(value):
            yield from flattened(part, f"{path}.{index}" if isinstance(part, dict) else path)

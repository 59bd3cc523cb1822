"""Links to the skirmish calculator, and the request fields that they carry. People keep these links."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.urls import reverse

from core.pages.links import Pair, encode
from core.schemas import Schema
from skirmish.engine.entries import Protection
from skirmish.engine.profile import Profile
from skirmish.engine.terms import CONDITIONS, DAMAGE_TYPES
from skirmish.packs.catalogue import SkirmishCatalogue

_MAY_BE_A_NAME = ("weapon", "power_armor")


def attack_query(catalogue: SkirmishCatalogue, request: Mapping[str, Any]) -> str:
    return encode([("pack", catalogue.pinned), *flatten(dict(request))])


def attack_address(catalogue: SkirmishCatalogue, request: Mapping[str, Any]) -> str:
    """Return the calculator's link for a request. The page fills in a missing target or weapon with its example."""
    return f"{reverse('skirmish')}?{attack_query(catalogue, request)}"


def flatten(value: Any, path: str = "") -> Iterator[Pair]:
    """Yield a value's query parameters. A list of names repeats its parameter; a list of objects is numbered from 0.

    An empty object or list gives an empty parameter, since it may replace a card's.
    """
    if isinstance(value, str) and path.rpartition(".")[2] in _MAY_BE_A_NAME:
        yield f"{path}.card", value
    elif not isinstance(value, dict | list):
        yield path, int(value) if isinstance(value, bool) else value
    elif not value:
        yield path, ""
    elif isinstance(value, dict):
        for key, part in value.items():
            yield from flatten(part, f"{path}.{key}" if path else key)
    else:
        for index, part in enumerate(value):
            yield from flatten(part, f"{path}.{index}" if isinstance(part, dict) else path)


def dump_fields(shape: Schema | None) -> dict[str, Any] | None:
    return None if shape is None else shape.model_dump(mode="json", exclude_defaults=True)


def protection_figures(protection: Protection) -> dict[str, Any]:
    return {"armor": dump_fields(protection.armor), "strong_armor": dump_fields(protection.strong_armor)}


def target_figures(profile: Profile) -> dict[str, Any]:
    """Return a profile as a target's typed figures, which give the same odds in any pack. Absent ones are `None`."""
    own, suit = profile.protection, profile.suit
    return {
        "health": profile.health,
        "armor": dump_fields(own.armor.model_copy(update={"immune": ()})) or None,
        "strong_armor": dump_fields(own.strong_armor) or None,
        "luck": profile.luck or None,
        "renews_luck": profile.renews_luck or None,
        "agility": profile.attribute("agility"),
        "immune": [name for name in (*CONDITIONS, *DAMAGE_TYPES) if name in profile.immune] or None,
        "power_armor": suit
        and {
            "endurance": suit.endurance,
            **protection_figures(suit.intact),
            "degraded": protection_figures(suit.degraded),
        },
    }

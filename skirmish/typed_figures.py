"""Cards as the typed figures of an attack's request, which give the same odds in any pack."""

from typing import Any

from core.schemas import Schema
from skirmish.engine.entries import Protection
from skirmish.engine.profile import Profile
from skirmish.engine.terms import CONDITIONS, DAMAGE_TYPES


def plain(shape: Schema | None) -> dict[str, Any] | None:
    return None if shape is None else shape.model_dump(mode="json", exclude_defaults=True)


def protection_figures(protection: Protection) -> dict[str, Any]:
    return {"armor": plain(protection.armor), "strong_armor": plain(protection.strong_armor)}


def target_figures(profile: Profile) -> dict[str, Any]:
    """A figure that it does not have is `None`."""
    own, suit = profile.protection, profile.suit
    return {
        "health": profile.health,
        "armor": plain(own.armor.model_copy(update={"immune": ()})) or None,
        "strong_armor": plain(own.strong_armor) or None,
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

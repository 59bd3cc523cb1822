"""Warbands of `frontier`, written as requests."""

from packs.publish import publish
from packs.repository import PackRepository
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.lineup import resolve_warband
from skirmish.warbands.schemas import WarbandRequest
from tests.packs.skirmish_samples import outpost

CHIEF = {
    "unit": "bosun",
    "heroic": True,
    "leader": "shanty-caller",
    "power_armor": "brass-lobster",
    "weapons": ["boarding-axe"],
}
DOG = {"unit": "ships-dog"}
CREW = {"unit": "rope-hand", "models": 3, "weapons": ["gull-gun"]}
HAULERS = [CHIEF, DOG, CREW]  # 246 + 50 + 192 caps


def publish_a_friends_pack():
    """`outpost`, which has none of `frontier`’s cards, with a scout who can shoot."""
    pack = outpost()
    pack["units"][0] |= {"attributes": {"perception": 6}, "skills": {"pistol": "perception"}}
    publish(pack)


def lineup(*units, pack="frontier", **more):
    return resolve_warband(
        WarbandRequest.model_validate({"units": list(units), **more}), PackRepository().require(SkirmishCatalogue, pack)
    )

"""Warbands of `frontier`, written as requests."""

from rules.packs.shelf import Shelf
from teambuilder.skirmish.team import WarbandRequest, find_warband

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


def lineup(*units, pack="frontier", **more):
    return find_warband(WarbandRequest.model_validate({"units": list(units), **more}), Shelf().require_skirmish(pack))

"""The table of every hero's sets."""

from core.schemas import JsonDict


def keep_sets(document: JsonDict, before: JsonDict) -> None:
    """Give a workbook's heroes the sets that they have in the pack."""
    sets = {hero["slug"]: hero["sets"] for hero in before.get("heroes", ()) if "sets" in hero}
    for hero in document["heroes"]:
        if hero["slug"] in sets:
            hero["sets"] = sets[hero["slug"]]

"""Checking a page's verdict against `POST /duel/grid`."""

import json
from pathlib import Path

from rules.display.links import SLOTS
from rules.engine.terms import STATS
from tests.calculator.page.conftest import parameters

# Duels of `starter` that comparing two KO counts gives to a hero that always loses.
WRONG_VERDICTS = json.loads((Path(__file__).parent.parent / "calculator/duel/wrong-verdicts.json").read_text())


def duel_of_link(post, address):
    """Return the API's cell for the two builds of a calculator link, in which both must enter."""
    link = parameters(address)
    assert (link["a.entering"], link["d.entering"]) == ("1", "1")
    ours, theirs = (
        {
            **{name: link.get(f"{side}.{name}") for name in ("hero", "item", "trait")},
            "points": {stat: int(link.get(f"{side}.points.{stat}", 0)) for stat in STATS},
            "skills": [link[f"{side}.{slot}"] for slot in SLOTS if link.get(f"{side}.{slot}")],
        }
        for side in "ad"
    )
    body = {"pack": link["pack"], "ours": [ours], "theirs": [theirs], "field": {"terrain": link.get("terrain")}}
    answer = post("/duel/grid", body).json()
    assert not [warning for warning in answer["warnings"] if warning["code"] != "unmodelled"]  # both are legal
    return answer["cells"][0][0]

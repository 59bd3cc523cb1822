"""`merge`, against the same edits made one after the other."""

import random
from copy import deepcopy

from packs.changes import merge

FIELDS = [("name",), ("stats", "hp"), ("stats", "speed"), ("description",)]
SLUGS = "abcdef"
BASE = {
    "game": "heroes",
    "name": "Base",
    "types": [{"slug": "fire", "name": "Fire"}],
    "heroes": [{"slug": s, "name": s, "stats": {"hp": 1, "speed": 1}, "skills": ["x", "y"]} for s in SLUGS],
}


def random_edits(rng):
    """By the path that each one changes. `None` deletes."""
    edits = {}
    for slug in rng.sample(SLUGS, 3):
        if rng.random() < 0.15:
            edits["heroes", slug] = None
            continue
        edits |= {("heroes", slug, *field): rng.randint(2, 3) for field in rng.sample(FIELDS, rng.randint(0, 2))}
        if rng.random() < 0.5:
            edits["heroes", slug, "skills", rng.choice("xyvw")] = "toggle"
    for path in [("name",), ("types", "fire", "takes", "fire"), ("types", "fire", "takes", "ice")]:
        if rng.random() < 0.3:
            edits[path] = rng.randint(2, 3)
    if rng.random() < 0.4:
        edits["heroes", rng.choice("gh")] = rng.randint(2, 3)
    return edits


def edited(edits):
    document = deepcopy(BASE) | {kind: {e["slug"]: deepcopy(e) for e in BASE[kind]} for kind in ("heroes", "types")}
    for (*parents, key), value in edits.items():
        node = document
        for parent in parents:
            node = node.setdefault(parent, {})
        if value is None:
            del node[key]
        elif value == "toggle":
            node[:] = set(node) ^ {key}
        else:
            node[key] = {"slug": key, "name": value, "skills": []} if parents == ["heroes"] else value
    return document | {kind: list(document[kind].values()) for kind in ("heroes", "types")}


def unordered(document):
    heroes = {hero["slug"]: hero | {"skills": sorted(hero["skills"])} for hero in document["heroes"]}
    return document["name"], document["types"], heroes


def test_both_edits_are_kept_and_exactly_the_clashes_are_reported():
    outcomes = set()
    for seed in range(300):
        rng = random.Random(seed)
        mine, theirs = random_edits(rng), random_edits(rng)
        clashes = {
            (min(own, other, key=len), other)
            for own in mine
            for other in theirs
            if own[: len(other)] == other[: len(own)] and mine[own] != theirs[other]
        }
        kept = {path: value for path, value in theirs.items() if path not in {lost for _, lost in clashes}}
        merged, conflicts = merge(BASE, edited(mine), edited(theirs))
        assert set(conflicts) == {path for path, _ in clashes}, seed
        assert unordered(merged) == unordered(edited(kept | mine)), seed
        outcomes.add(bool(conflicts))
    assert outcomes == {True, False}


def test_a_new_order_survives_the_others_edit():
    reordered, other = BASE | {"heroes": BASE["heroes"][::-1]}, edited({("heroes", "g"): 2})
    for mine, theirs in ((reordered, other), (other, reordered)):
        assert [hero["slug"] for hero in merge(BASE, mine, theirs)[0]["heroes"]] == list("fedcbag")

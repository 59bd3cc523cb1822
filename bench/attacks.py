"""Random attacks of matching kinds, for Escouade and for its peer, @smogon/calc."""

import random
from typing import Any, NamedTuple

Json = dict[str, Any]


class AttackKind(NamedTuple):
    share: int
    skills: list[str]  # of the test pack `proving-ground`
    moves: list[str]  # the peer's moves of the same kind


KINDS = {
    "plain": AttackKind(
        55, ["strike", "torrent", "arc", "boulder"], ["Strength", "Surf", "Dragon Pulse", "Earthquake"]
    ),
    "a chance of a side effect": AttackKind(20, ["flame-jet", "acid-rain"], ["Flamethrower", "Energy Ball"]),
    "several strikes": AttackKind(10, ["flurry", "twin-thorns"], ["Bullet Seed", "Dual Wingbeat"]),
    "recoil or drain": AttackKind(10, ["ram", "sap"], ["Double-Edge", "Giga Drain"]),
    "weakens its user": AttackKind(5, ["blaze-out"], ["Overheat"]),
}
HEROES = ["recrue", "braise", "ondee", "ronce", "galet", "coeur-de-lion", "voile", "flore"]
SPECIES = ["Garchomp", "Charizard", "Vaporeon", "Ferrothorn", "Golem", "Ursaring", "Gengar", "Rillaboom"]
ATTACKER_ITEMS = [(None, None), ("life-gem", "Life Orb"), ("war-band", "Choice Band"), ("lens", "Expert Belt")]
DEFENDER_ITEMS = [(None, None), ("rations", "Leftovers"), ("tonic", "Sitrus Berry"), ("vest", "Assault Vest")]
STATUSES = [("none", "")] * 8 + [("poison", "psn"), ("burn", "brn")]
PEER_STATS = {"hp": "hp", "attack": "atk", "defense": "def", "sp_attack": "spa", "sp_defense": "spd", "speed": "spe"}


def draw_kind(rng: random.Random) -> AttackKind:
    return rng.choices(list(KINDS.values()), [kind.share for kind in KINDS.values()])[0]


def draw(rng: random.Random, kind: AttackKind | None = None) -> tuple[Json, Json]:
    """Return a `/calc` request, and an attack of the same kind for the peer."""
    kind = kind or draw_kind(rng)
    attacker, their_attacker = _side(rng, ["attack", "sp_attack"], ATTACKER_ITEMS)
    defender, their_defender = _side(rng, rng.sample(list(PEER_STATS), 2), DEFENDER_ITEMS)
    layers, terrain = rng.choice([0] * 7 + [1, 2, 3]), rng.random() < 0.2
    ours = {
        "pack": "proving-ground",
        "attacker": attacker,
        "defender": defender | {"hazards": {"mines": layers}},
        "skill": rng.choice(kind.skills),
        "field": {"terrain": "bloom" if terrain else None},
    }
    field = {"defenderSide": {"spikes": layers}} | ({"terrain": "Grassy"} if terrain else {})
    move = rng.choice(kind.moves)
    return ours, {"attacker": their_attacker, "defender": their_defender, "move": move, "field": field}


def draw_teams(rng: random.Random) -> tuple[Json, list[Json]]:
    """Return a `/matchups` request for six against six, and 288 attacks of the same kinds for the peer."""
    teams: list[list[Json]] = [[], []]
    peers: list[list[tuple[Json, list[str]]]] = [[], []]
    for team in (0, 1):
        for _ in range(6):
            ours, theirs = _side(rng, rng.sample(list(PEER_STATS), 2), ATTACKER_ITEMS + DEFENDER_ITEMS)
            kinds = [draw_kind(rng) for _ in range(4)]
            member = {key: ours[key] for key in ("hero", "points", "item")}
            teams[team].append(member | {"skills": [rng.choice(kind.skills) for kind in kinds]})
            peers[team].append((theirs | {"boosts": {}, "status": ""}, [rng.choice(kind.moves) for kind in kinds]))
    attacks = [
        {"attacker": attacker, "defender": defender, "move": move, "field": {}}
        for team in (0, 1)
        for attacker, moves in peers[team]
        for move in moves
        for defender, _moves in peers[1 - team]
    ]
    return {"pack": "proving-ground", "ours": teams[0], "theirs": teams[1]}, attacks


def _side(rng: random.Random, trained: list[str], items: list[Any]) -> tuple[Json, Json]:
    points = {stat: rng.randint(15, 30) for stat in trained}
    stages = {rng.choice(list(PEER_STATS)[1:]): rng.choice([-1, 1, 2])} if rng.random() < 0.3 else {}
    (item, their_item), (status, their_status) = rng.choice(items), rng.choice(STATUSES)
    ours = {"hero": rng.choice(HEROES), "points": points, "stages": stages, "item": item, "status": status}
    theirs = {
        "species": rng.choice(SPECIES),
        "evs": {PEER_STATS[stat]: 8 * spent for stat, spent in points.items()},
        "boosts": {PEER_STATS[stat]: by for stat, by in stages.items()},
        "item": their_item,
        "status": their_status,
    }
    return ours, theirs

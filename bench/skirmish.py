"""The skirmish game's counts on `frontier`'s dice, and a single shot beside icepool."""

import time
from collections.abc import Callable
from fractions import Fraction
from random import Random
from statistics import median
from typing import Any

import icepool  # type: ignore[import-untyped]

from core.odds import Budget
from packs.repository import PackRepository
from skirmish.calculator.resolve import resolve
from skirmish.calculator.schemas import AttackRequest
from skirmish.engine.attack import Attack
from skirmish.engine.count import RemovalCount
from skirmish.engine.terms import COLOURS

CASES = 40
TYPICAL_MS, HEAVY_MS, TIMES_FASTER = 20, 300, 5


def run() -> None:
    random = Random(0)
    for name, draw, target in (("a typical count", _typical, TYPICAL_MS), ("a heavy count", _heavy, HEAVY_MS)):
        times = [_timed(_whole_count, _attack(draw(random)))[0] for _ in range(CASES)]
        verdict = "met" if max(times) <= target else "met by the median only" if median(times) <= target else "MISSED"
        print(f"{name}: {median(times):.1f} ms median, {max(times):.0f} at worst (target: {target}; {verdict})")
    own, peer = [], []
    for _ in range(CASES):
        attack = _attack(_single_shot(random))
        (our_time, ours), (its_time, its) = _timed(_first_damage, attack), _timed(_by_icepool, attack)
        if ours != its:
            raise SystemExit(f"icepool disagrees on {attack[1:]}")
        own.append(our_time)
        peer.append(its_time)
    ratio = sum(peer) / sum(own)
    verdict = f"(target: {TIMES_FASTER}; {'met' if ratio >= TIMES_FASTER else 'MISSED'})"
    print(f"a single shot: {median(own):.2f} ms; icepool {median(peer):.2f} ms; {ratio:.1f} times as fast {verdict}")


def _attack(request: dict[str, Any]) -> Attack:
    return resolve(AttackRequest.model_validate(request), PackRepository()).attack


def _timed(work: Callable[[Attack], Any], attack: Attack) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work(attack)
    return 1000 * (time.perf_counter() - start), result


def _whole_count(attack: Attack) -> None:
    if RemovalCount(attack, Budget()).finish().cut_short:
        raise SystemExit(f"The work limit cut {attack[1:]} short")


def _first_damage(attack: Attack) -> dict[int, Fraction]:
    return dict(RemovalCount(attack, Budget()).damage)


def _by_icepool(attack: Attack) -> dict[int, Fraction]:
    """Compute a shot's damage with icepool. One `map` for each die is twice as fast as a single one for both."""
    faces, mode, target_number = attack.faces, attack.weapon.mode, attack.target_number(1)
    rating = attack.target.protection.armor.physical

    def die(name: str, outcome: Callable[[Any], Any]) -> Any:
        return icepool.Die([outcome(face) for face in faces[name]], times=[face.count for face in faces[name]])

    pool = icepool.Die([icepool.Vector((0, 0, 0))])
    for colour, count in mode.dice.items():
        if count:
            pool += count @ die(colour, lambda face: icepool.Vector((face.minus, face.damage, face.armor_reduction)))

    def landed(icons: Any, number: int) -> tuple[int, int]:
        """Return the damage and the armor reduction."""
        return (mode.damage + icons[1], icons[2]) if number and number - icons[0] <= target_number else (0, 0)

    def damage(shot: tuple[int, int], armor: int) -> int:
        return max(0, shot[0] - armor * (armor <= rating - shot[1]))

    skill, armor = die("skill", lambda face: face.number or 0), die("armor", lambda face: face.number)
    found = icepool.map(damage, icepool.map(landed, pool, skill, star=False), armor, star=False)
    return {amount: Fraction(ways, found.denominator()) for amount, ways in found.items()}


def _single_shot(random: Random, dice: int = 4) -> dict[str, Any]:
    colours = random.choices(COLOURS, k=dice)
    return {
        "attacker": {"skill": random.randint(4, 8)},
        "weapon": {
            "damage": random.randint(1, 3),
            "damage_type": "physical",
            "dice": {c: colours.count(c) for c in colours},
        },
        "target": {"health": random.randint(4, 9), "armor": {"physical": random.randint(0, 3)}},
    }


def _typical(random: Random) -> dict[str, Any]:
    """A heroic model with criticals and two dice, on a foe that may have luck and cover."""
    request = _single_shot(random, dice=2)
    request["cover"] = random.randint(0, 1)
    request["attacker"] |= {"luck": random.randint(1, 3), "criticals": True}
    request["weapon"] |= {"critical": {"meter": 3, "damage": 3, "dice": {"black": 2}}}
    request["target"] |= {"luck": random.randint(0, 2)}
    return request


def _heavy(random: Random) -> dict[str, Any]:
    """Three shots of four dice with criticals, three luck tokens a side, and a power armor."""
    request = _single_shot(random)
    request["attacker"] |= {"luck": 3, "criticals": True}
    request["weapon"] |= {"shots": 3, "critical": {"meter": 3, "damage": 3, "dice": {"black": 2}}}
    suit = {
        "endurance": 4,
        "armor": {"physical": 3},
        "strong_armor": {"physical": 1},
        "degraded": {"armor": {"physical": 3}},
    }
    request["target"] |= {"luck": 3, "power_armor": suit}
    return request

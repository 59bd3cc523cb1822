"""Whoever reads the sentence and types in only what it names gets the same result."""

import re

from tests.oracle.brute_force import without_nulls
from tests.rules.arena import ask
from tests.rules.random_cases import finished_cases

STAT_NAMES = {"hp": "HP", "attack": "Atk", "defense": "Def", "sp_attack": "SpA", "sp_defense": "SpD", "speed": "Spe"}


def as_read(case):
    """The request, less all that its sentence does not name. A hero's name brings its passive, a skill's its uses."""
    request = without_nulls(case.request)
    heroes, _, result = case.answer["text"].partition(": ")
    attacker, _, defender = heroes.partition(" vs ")
    read = {
        "attacker": side_as_read(case, request, "attacker", attacker, attacker),
        "defender": side_as_read(
            case, request, "defender", defender, defender + "".join(re.split(", after |, despite ", result)[1:])
        ),
    }
    field = request.get("field") if " in " in defender else None
    return request | read | {"field": field, "adjust": adjust_as_read(attacker)}


def adjust_as_read(text):
    effectiveness = re.search(r"effectiveness ×([\d.]+)", text)
    notes = text.rpartition("(")[2]
    return {
        "stab": "no STAB" not in text if "STAB" in text else None,
        "effectiveness": float(effectiveness[1]) if effectiveness else None,
        "multipliers": [round(float(x) * 100) for x in re.findall(r"(?:^|, )×([\d.]+)", notes)],
    }


def side_as_read(case, request, role, text, ailments):
    given = request[role]
    hazards = {slug: layers for slug, layers in given.get("hazards", {}).items() if slug.capitalize() in ailments}
    spent = set(re.findall(r"(\w+) spent", text))
    named = {
        "hero": True,
        "uses_left": True,
        "item": " @ " in text,
        "stages": re.search(r" [+−]\d", text),
        "trait": re.search(r"Trait \d|\+[A-Z]", text),
        "status": given.get("status", "none") in ailments,
        "shield": "shield" in text.lower(),
        "exhausted": "no uses left" in ailments,
    }
    return {key: value for key, value in given.items() if named.get(key)} | {
        "points": {stat: n for stat, n in given.get("points", {}).items() if is_named(n, stat, text)},
        "hp": case.answer[role]["hp"] if re.search(r"\d/\d+ HP", text) else None,
        "spent": ["passive" if name == "Gift" else "item" for name in spent],
        "hazards": hazards,
        "buffs": {slug: turns for slug, turns in given.get("buffs", {}).items() if slug.capitalize() in ailments},
        "entering": "entering" in text or None,
    }


def is_named(points, stat, text):
    return re.search(rf"(?<![/\d]){points} {STAT_NAMES[stat]}", text)


def stated(answer):
    return answer.outcomes, answer.on_entry, answer.odds, answer.stopped


def test_taking_away_all_that_the_sentence_does_not_name_leaves_the_same_result():
    cases = finished_cases(500)
    wrong = {c.seed: c.answer["text"] for c in cases if stated(ask(c.catalogue, as_read(c))) != stated(c.answer)}
    assert wrong == {}

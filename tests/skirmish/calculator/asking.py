"""Short ways to write a request, and to read its answer as fractions."""

import json
import os
from fractions import Fraction

from django.test import Client

# `SKIRMISH_SEEDS=20 pytest tests/skirmish/calculator` tries 20 times as many random requests.
TIMES = int(os.environ.get("SKIRMISH_SEEDS", "1"))


def send(request, lang="en"):
    return Client().post(f"/api/v1/skirmish/attack?lang={lang}", json.dumps(request), content_type="application/json")


def answer_to(request, lang="en"):
    response = send(request, lang)
    assert response.status_code == 200, response.content
    return response.json()


def plain(attacker=None, weapon=None, target=None, **more):
    """By default skill 5, which hits 9 times in 20, and 2 physical damage, on 30 health with no armor."""
    return {
        "attacker": {"skill": 5} | (attacker or {}),
        "weapon": {"damage": 2, "damage_type": "physical"} | (weapon or {}),
        "target": {"health": 30} | (target or {}),
        **more,
    }


def ask(*parts, **more):
    return answer_to(plain(*parts, **more))


def exact(chance):
    return Fraction(chance["exact"])


def hit(answer):
    return exact(answer["hit"])


def damage(answer):
    return {row["damage"]: exact(row["chance"]) for row in answer["damage"]["outcomes"]}


def removal(answer):
    return [exact(row["chance"]) for row in answer["ko"]["odds"]]


def activations(answer):
    return [row["activation"] for row in answer["ko"]["odds"]]


def distances(answer):
    return {row["inches"]: exact(row["chance"]) for row in answer["scatter"]}

"""The solvers on `starter`, through the API in process, beside one `/calc`."""

import json
import random
import time
from collections.abc import Callable
from statistics import median, quantiles
from typing import Any

from django.test import Client

from bench.attacks import Json
from escouade.cli import tune_garbage_collector
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.engine.builds import may_hold
from rules.engine.terms import STATS

CASES, TARGET_MS = 100, 500


def run() -> None:
    tune_garbage_collector()  # as a server does
    draws, client = _RandomRequests(PackRepository().require(Catalogue, DEFAULT_PACK)), Client()

    def post(route: str, body: Json) -> tuple[float, Any]:
        start = time.perf_counter()
        response = client.post(f"/api/v1{route}", json.dumps(body), "application/json")
        return (time.perf_counter() - start) * 1000, response.json()

    def ask(body: Json) -> Any:
        return post("/calc", body)[1]

    print(f"one /calc  {median(post('/calc', draws.calculation())[0] for _ in range(CASES)):6.1f} ms median")
    for label, make, found in (
        ("/solve/spread", draws.goals, "feasible"),
        ("/solve/reveal", draws.observations, "possible"),
        ("/solve/reveal of 3 multi-strike hits", draws.volleys, "possible"),
    ):
        timed = [post(label.split()[0], make(ask)) for _ in range(CASES)]
        times, answers = [time for time, _ in timed], [answer for _, answer in timed]
        verdict = "met" if max(times) <= TARGET_MS else "MISSED"
        spread = f"{median(times):.0f} ms median, {quantiles(times, n=20)[-1]:.0f} at the 95th percentile"
        print(f"{label}  {spread}, {max(times):.0f} at worst (target: at most {TARGET_MS}; {verdict})")
        refused = sum("errors" in answer for answer in answers)
        print(
            f"  of {CASES}: {sum(bool(answer.get(found)) for answer in answers)} {found}, {refused} at the work limit"
        )


class _RandomRequests:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._rng = catalogue, random.Random(0)

    def calculation(self, attacker: Json | None = None, defender: Json | None = None) -> Json:
        attacker, catalogue = attacker or self._side(), self._catalogue
        attacks = [slug for slug in catalogue.heroes[attacker["hero"]].skills if catalogue.skills[slug].is_attack]
        return {"attacker": attacker, "defender": defender or self._side(), "skill": self._rng.choice(attacks)}

    def goals(self, ask: Callable[[Json], Any]) -> Json:
        """Draw six goals. Some random build just meets each, so they are tight, and may conflict."""
        hero, goals = {key: value for key, value in self._side().items() if key in ("hero", "item")}, list[Json]()
        for aim in ("survive", "survive", "survive", "ko", "ko", "outspeed"):
            while True:
                built, foe = self._side() | hero, self._side()
                asked = self.calculation(*((foe, built) if aim == "survive" else (built, foe)))
                answer = ask(asked)
                hits = (answer["ko"]["possible"] or 0) - 1 if aim == "survive" else answer["ko"]["guaranteed"] or 0
                if answer["faster"] == "attacker" if aim == "outspeed" else 1 <= hits <= 8:
                    break
            goals.append(
                {"goal": aim, "foe": foe} | ({} if aim == "outspeed" else {"skill": asked["skill"], "hits": hits})
            )
        return {"hero": hero, "goals": goals}

    def observations(self, ask: Callable[[Json], Any]) -> Json:
        """Draw three observations of a hidden build: a hit dealt as a percent, a hit taken, and who acted first."""
        hidden, own = self._side(), self._side()
        dealt, taken = self.calculation(own, hidden), self.calculation(hidden, own)
        first, second = ask(dealt), ask(taken)
        seen = [
            {"seen": "dealt", "skill": dealt["skill"], "damage_percent": int(first["damage"]["max_percent"])},
            {"seen": "taken", "skill": taken["skill"], "damage": second["damage"]["max"]},
            {"seen": "moved_first" if first["faster"] == "attacker" else "moved_second"},
        ]
        return {
            "foe": {"hero": hidden["hero"]},
            "rounding": "down",
            "observations": [one | {"hero": own} for one in seen],
        }

    def volleys(self, ask: Callable[[Json], Any]) -> Json:
        """Draw three observations of one multi-strike skill, used by or against the hidden build."""
        rng, catalogue, seen = self._rng, self._catalogue, self._rng.choice(("dealt", "dealt", "taken"))
        skills: list[str] = []
        while not skills:
            user = self._side()
            skills = [slug for slug in catalogue.heroes[user["hero"]].skills if max(catalogue.skills[slug].strikes) > 1]
        hidden, own = (self._side(), user) if seen == "dealt" else (user, self._side())
        skill, observations = rng.choice(skills), list[Json]()
        for bar in (100, rng.randint(55, 85), rng.randint(20, 50)):
            hurt = hidden | {"hp_percent": bar}
            attacker, defender = (own, hurt) if seen == "dealt" else (hurt, own)
            answer = ask({"attacker": attacker, "defender": defender, "skill": skill})
            percent = 100 * rng.choice(answer["damage"]["outcomes"])["damage"] // answer["defender"]["stats"]["hp"]
            observations.append(
                {"seen": seen, "hero": own, "skill": skill, "damage_percent": percent, "foe": {"hp_percent": bar}}
            )
        return {"foe": {"hero": hidden["hero"]}, "rounding": "any", "observations": observations}

    def _side(self) -> Json:
        rng, catalogue = self._rng, self._catalogue
        hero = rng.choice(catalogue.pack.heroes)
        return {
            "hero": hero.slug,
            "item": rng.choice([slug for slug, item in catalogue.items.items() if may_hold(hero, item)]),
            "trait": rng.choice(list(catalogue.traits)),
            "points": {stat: rng.randint(0, 20) for stat in rng.sample(STATS, 3)},
        }

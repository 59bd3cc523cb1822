import random

import pytest

from packs.publish import publish
from tests.calculator.page.conftest import Page, parameters
from tests.conftest import read_pack
from tests.oracle.random_games import random_pack, random_request

STATS = ("hp", "attack", "defense", "sp_attack", "sp_defense", "speed")


def span(low, high):
    return f"{low:g}" if low == high else f"{low:g}–{high:g}"


def random_side(rng, pack):
    hero = rng.choice(pack["heroes"])
    return {
        "hero": hero["slug"],
        "item": rng.choice(pack["items"])["slug"],
        "points": {stat: rng.randint(0, 30) for stat in rng.sample(STATS, 2)},
        "stages": {rng.choice(STATS[1:]): rng.randint(-2, 2)},
        "status": rng.choice(["none", "none", "poison", "burn"]),
        "hp": rng.randint(40, 100),
        "hazards": {rng.choice(pack["hazards"])["slug"]: rng.randint(0, 1)},
        "skills": rng.sample(hero["skills"], 4),
    }


def as_fields(prefix, side):
    fields = {f"{prefix}.skill{slot}": skill for slot, skill in enumerate(side["skills"], 1)}
    for key, value in side.items():
        if isinstance(value, dict):
            fields |= {f"{prefix}.{key}.{name}": figure for name, figure in value.items()}
        elif key != "skills":
            fields[f"{prefix}.{key}"] = value
    return fields


@pytest.mark.parametrize("seed", range(30))
def test_all_eight_rows_show_the_figures_of_the_api(visit, post, seed):
    rng = random.Random(seed)
    pack = read_pack(("pack.yaml", "oddities.yaml")[seed % 2])
    sides = {"a": random_side(rng, pack), "d": random_side(rng, pack)}
    terrain, shown = rng.choice(pack["terrains"])["slug"], rng.choice("ad") + rng.choice("1234")
    state = {"pack": pack["slug"], "terrain": terrain, "show": shown}
    page = visit(as_fields("a", sides["a"]) | as_fields("d", sides["d"]), base=state)
    for user, foe in ("ad", "da"):
        for slot, skill in enumerate(sides[user]["skills"], 1):
            asked = {"attacker": sides[user], "defender": sides[foe], "skill": skill, "field": {"terrain": terrain}}
            answer = post("/calc", {"pack": pack["slug"], **asked}).json()
            damage, ko, row = answer["damage"], answer["ko"], page.text(f"row-{user}{slot}")
            if answer["range"]:
                shares = span(damage["min_percent"], damage["max_percent"])
                assert f" {span(damage['min'], damage['max'])} {shares}% " in row
            if ko["guaranteed"]:
                assert row.removesuffix("s").endswith(f" {span(ko['possible'], ko['guaranteed'])} hit")
            elif ko["guaranteed"] == 0:
                assert row.endswith("KO on entry")
            elif ko["possible"] is not None:
                assert row.endswith(f" {ko['possible']}+ hits")
            elif damage["max"]:
                assert row.endswith({"out_of_uses": "uses run out", "attacker_down": "falls first"}[ko["stopped"]])
            else:
                assert not row.endswith(("hit", "hits"))
            if f"{user}{slot}" == shown:
                assert page.text("sentence") == answer["text"]
                assert all(event["text"] in page.text("ledger") for event in answer["ledger"])
                assert all(odds["by_turn_end"]["exact"] in page.text("fractions") for odds in ko["odds"])
                assert page.text(f"{user}-points-speed-final") == str(answer["attacker"]["speed"])


@pytest.mark.parametrize("seed", range(40))
def test_the_url_of_an_answer_opens_the_page_on_that_answer_and_its_form_keeps_it(client, post, submit, seed):
    """Inline heroes, items and skills included."""
    rng = random.Random(seed)
    pack = random_pack(rng)
    publish(pack)
    answer = post("/calc", random_request(rng, pack)).json()
    page = Page(client.get("/", parameters(answer["url"])))
    assert (page.text("sentence"), page.text("left-out")) == (answer["text"], None)
    assert submit(page).text("sentence") == answer["text"]

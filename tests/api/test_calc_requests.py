import json

import pytest

from packs.publish import publish
from tests.api.problems import codes, errors, request
from tests.conftest import read_pack
from tests.packs.samples import STATS

HERO = {"type": "fire", "stats": STATS}
SKILL = {"type": "fire", "category": "special", "power": 90}


@pytest.mark.parametrize(
    ("side", "path", "code"),
    [
        ({"hero": None}, "hero", "missing"),
        ({"hero": 7}, "hero", "not_text"),
        ({"hero": ""}, "hero", "unknown"),
        ({"hero": "a\0"}, "hero", "unknown"),
        ({"hero": "a" * 201}, "hero", "too_long"),
        ({"hero": {"type": "fire"}}, "hero.stats", "missing"),
        ({"hero": HERO | {"type": "air"}}, "hero.type", "unknown"),
        ({"hero": HERO | {"name": "a\0"}}, "hero.name", "control_character"),
        ({"hero": HERO | {"skills": ["strike", "Frappe"]}}, "hero.skills.1", "skill_repeated"),
        ({"item": {"effects": [{"do": "cure"}]}}, "item.effects.0.when", "missing"),
        ({"item": {"effects": [{"do": "endure", "chance": 5}]}}, "item.effects.0.chance", "trigger_only"),
        ({"typo": None}, "typo", "unknown_field"),
        ({"points": {"hp": True}}, "points.hp", "not_integer"),
        ({"points": {"hp": 2.5}}, "points.hp", "not_integer"),
        ({"points": {"hp": "2"}}, "points.hp", "not_integer"),
        ({"points": {"hp": 1e300}}, "points.hp", "not_integer"),
        ({"points": {"hp": 31}}, "points.hp", "points_stat"),
        ({"points": {"hp": -(10**90)}}, "points.hp", "points_stat"),
        ({"points": {"hp": 30, "speed": 30, "attack": 2}}, "points", "points_total"),
        ({"stages": {"hp": 1}}, "stages.hp", "too_large"),
        ({"stages": {"speed": 7}}, "stages.speed", "too_large"),
        ({"trait": {"up": "hp", "down": "hp"}}, "trait", "trait"),
        ({"trait": {"up": "hp", "down": "attack"}}, "trait", "trait"),
        ({"trait": {"up": "hp"}}, "trait.down", "missing"),
        ({"status": "sleep"}, "status", "not_a_choice"),
        ({"hp": 0}, "hp", "out_of_range"),
        ({"hp": 201}, "hp", "out_of_range"),
        ({"hp_percent": 0}, "hp_percent", "too_small"),
        ({"hp": 1, "hp_percent": 1}, "hp", "hp_twice"),
        ({"entering": 1}, "entering", "not_boolean"),
        ({"hazards": ["mines"]}, "hazards", "not_object"),
        ({"hazards": {"mines": 4}}, "hazards.mines", "out_of_range"),
        ({"hazards": {"effects": 1}}, "hazards.effects", "unknown"),
        ({"hazards": {"mines": 1, "Mines": 1}}, "hazards.Mines", "repeated"),
        ({"spent": ["skill"]}, "spent.0", "not_a_choice"),
        ({"spent": "item"}, "spent", "not_list"),
        ({"skills": ["nothing"]}, "skills.0", "unknown"),
    ],
)
@pytest.mark.parametrize("role", ["attacker", "defender"])
def test_a_wrong_side(post, role, side, path, code):
    assert codes(post("/calc", request(**{role: side}))) == [(f"{role}.{path}", code)]


@pytest.mark.parametrize(
    ("fields", "path", "code"),
    [
        ({"pack": "nothing"}, "pack", "unknown"),
        ({"pack": "a\0@\0"}, "pack", "unknown"),
        ({"pack": "proving-ground@"}, "pack", "unknown"),
        ({"pack": "proving-ground@000000000000"}, "pack", "unknown"),
        ({"skill": SKILL | {"power": None}}, "skill.power", "missing"),
        ({"skill": SKILL | {"effects": [{"do": "endure"}]}}, "skill.effects.0", "skill_effect"),
        ({"skill": SKILL, "attacker": {"uses_left": 11}}, "attacker.uses_left", "out_of_range"),
        ({"attacker": {"uses_left": 0}}, "attacker.uses_left", "out_of_range"),
        ({"attacker": {"exhausted": True}}, "attacker.exhausted", "defender_only"),
        ({"defender": {"uses_left": 1}}, "defender.uses_left", "attacker_only"),
        ({"field": {"terrain_turns": 1}}, "field.terrain_turns", "needs_terrain"),
        ({"field": {"terrain": "bloom", "terrain_turns": 6}}, "field.terrain_turns", "out_of_range"),
        ({"adjust": {"effectiveness": 4}}, "adjust.effectiveness", "not_a_choice"),
        ({"adjust": {"effectiveness": 10**90}}, "adjust.effectiveness", "not_a_choice"),
        ({"adjust": {"effectiveness": True}}, "adjust.effectiveness", "not_number"),
        ({"adjust": {"multipliers": [100] * 9}}, "adjust.multipliers", "too_many"),
        ({"adjust": {"multipliers": [1001]}}, "adjust.multipliers.0", "too_large"),
    ],
)
def test_a_wrong_request(post, fields, path, code):
    assert codes(post("/calc", request(**fields))) == [(path, code)]


def test_every_fault_of_shape_is_listed_or_else_every_broken_rule(post):
    assert codes(post("/calc", {})) == [("attacker", "missing"), ("defender", "missing"), ("skill", "missing")]
    body = request({"hero": "x", "points": {"hp": 62}}, {"item": "y", "hp": 0}, skill="z", field={"terrain": "t"})
    assert codes(post("/calc", body)) == [
        ("attacker.hero", "unknown"),
        ("attacker.points", "points_total"),
        ("attacker.points.hp", "points_stat"),
        ("defender.hp", "out_of_range"),
        ("defender.item", "unknown"),
        ("field.terrain", "unknown"),
        ("skill", "unknown"),
    ]


@pytest.mark.parametrize(
    ("fields", "meant"),
    [
        ({"skill": "flamme jet"}, "flame-jet"),
        ({"pack": "proving-grund"}, "proving-ground"),
        ({"skill": SKILL | {"type": "fyre"}}, "fire"),
        ({"skill": SKILL | {"category": "phisical"}}, "physical"),
        ({"skill": SKILL | {"efects": []}}, "effects"),
        ({"attacker": {"evs": {}}}, "points"),
        ({"attacker": {"points": {"spd": 1}}}, "sp_defense"),
        ({"defender": {"status": "Burned"}}, "burn"),
    ],
)
def test_a_slip_gets_a_suggestion(post, fields, meant):
    [row] = errors(post("/calc", request(**fields)))
    assert row["suggestions"][0] == meant


def test_names_work_wherever_slugs_do(post):
    def ask(pack, hero, item, trait, skill, kind, terrain, hazard):
        effects = [
            {"when": "enter", "do": "hazard", "hazard": hazard, "only_if": {"type": kind, "terrain": [terrain]}},
            {"when": "struck", "do": "terrain", "terrain": terrain},
        ]
        attacker = {"hero": hero, "item": item, "trait": trait, "skills": [skill], "hazards": {hazard: 1}}
        defender = {
            "hero": HERO | {"type": kind, "skills": [skill]},
            "item": {"effects": effects, "only_for": {"types": [kind], "heroes": [hero]}},
        }
        response = post("/calc", request(attacker, defender, pack=pack, skill=skill, field={"terrain": terrain}))
        assert response.status_code == 200
        return response.json()

    slugs = ask("proving-ground", "coeur-de-lion", "tonic", "keen", "sword-blow", "leaf", "toxic-gas", "minefield")
    assert slugs == ask(
        "terrain d'essai", "CŒUR DE LION", "elixir", "Érudit", "coup d'epee", "Plante", "gaz toxique", "Champ de mines"
    )
    assert slugs == ask(
        "Proving Ground", "Lionheart", "Tonic", "KEEN", " Sword Blow ", "Leaf", "Toxic Gas", "Minefield"
    )


def test_null_stands_for_a_missing_field(calc):
    side = dict.fromkeys(["nickname", "item", "trait", "skills", "stages", "status", "hp", "hp_percent", "entering"])
    side |= {"points": {"hp": None}, "hazards": {"mines": None}, "spent": None, "uses_left": None, "exhausted": None}
    assert calc(attacker=side, defender=side, field=None, adjust={"stab": None, "multipliers": None}) == calc()


def test_the_pack_is_starter_by_default(post):
    body = {"attacker": {"hero": "tisonne"}, "defender": {"hero": "grondin"}, "skill": "cinder-lance"}
    assert [post("/calc", body | more).json()["pack"] for more in ({}, {"pack": None})] == ["starter"] * 2


def test_what_a_team_forbids_is_only_a_warning(calc):
    answer = calc("torrent", {"item": "coal", "nickname": "Bleu"}, {"item": "mirror"})
    assert {(row["path"], row["code"]) for row in answer["warnings"]} == {
        ("skill", "skill_not_learned"),
        ("attacker.item", "item_restricted"),
        ("defender.item", "unmodelled"),
    }


def test_a_new_revision_is_seen_at_once_and_a_pinned_one_never_changes(calc):
    before, document = calc(), read_pack("pack.yaml")
    document["skills"][0]["power"] = 200
    revision = publish(document).catalogue.revision
    assert (calc()["revision"], calc()["damage"]["max"]) == (revision, 84)
    assert calc(pack=f"proving-ground@{before['revision']}") == before
    assert calc(pack=f"Terrain d’essai@{before['revision'].upper()}") == before


def test_a_calculation_or_a_batch_costs_one_query(calc, post, django_assert_num_queries):
    pinned = f"proving-ground@{calc()['revision']}"
    for route, body in [("", request()), ("", request(pack=pinned)), ("/batch", {"requests": [request()] * 20})]:
        with django_assert_num_queries(1):
            assert post(f"/calc{route}", body).status_code == 200


def test_a_batch_answers_in_order_and_a_bad_request_spoils_no_other(post, calc):
    requests = [request(), None, request(skill="nothing"), request({"evs": {}}), request(skill="jab"), []]
    first, *bad, jab, last = post("/calc/batch", {"requests": requests}).json()["results"]
    for result, whole in ((first, calc()), (jab, calc("jab"))):
        assert result == {key: whole[key] for key in ("pack", "revision", "damage", "ko", "text", "url", "warnings")}
    assert [[(row["path"], row["code"]) for row in result["errors"]] for result in (*bad, last)] == [
        [("", "not_object")],
        [("skill", "unknown")],
        [("attacker.evs", "unknown_field")],
        [("", "not_object")],
    ]


def test_a_batch_holds_up_to_a_thousand_requests(post):
    assert post("/calc/batch", {"requests": []}).json() == {"results": []}
    results = post("/calc/batch", {"requests": [request()] * 1000}).json()["results"]
    assert [result["ko"]["guaranteed"] for result in results] == [5] * 1000
    assert codes(post("/calc/batch", {"requests": [{}] * 1001})) == [("requests", "too_many")]
    assert codes(post("/calc/batch", {"requests": json.dumps([])})) == [("requests", "not_list")]
    assert codes(post("/calc/batch", {})) == [("requests", "missing")]


def test_entries_from_the_pack_routes_can_be_sent_back_inline(client, calc):
    hero, item, skill = (
        client.get(f"/api/v1/packs/proving-ground/{path}").json()
        for path in ("heroes/recrue", "items/life-gem", "skills/strike")
    )
    answer = calc(skill | {"power": 200}, {"hero": hero, "item": item})
    assert (answer["damage"]["max"], answer["warnings"]) == (109, [])  # 84 × 1.3
    assert "description" not in answer["url"]


def test_stages_may_list_all_six_stats(calc):
    assert calc(attacker={"stages": {"hp": 0, "attack": 1}})["damage"]["max"] == 63


def test_a_later_pack_cannot_take_over_a_name_or_a_slug(calc):
    publish(read_pack("oddities.yaml") | {"slug": "copy", "name": {"en": "Proving Ground", "fr": "Terrain d’essai"}})
    assert {calc(pack=name)["pack"] for name in ("Proving Ground", "terrain d'essai")} == {"proving-ground"}

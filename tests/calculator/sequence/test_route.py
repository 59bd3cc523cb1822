"""`/calc/sequence`. A Recruit has 200 HP and 100 in every other stat, and Strike deals it 42."""

import pytest

from tests import hard_requests as hard
from tests.api.problems import codes
from tests.calculator.page.conftest import Page

STRIKE = {"skill": "strike"}


def request(*steps, attacker=(), defender=(), **more):
    sides = {"attacker": {"hero": "recrue"} | dict(attacker), "defender": {"hero": "recrue"} | dict(defender)}
    return {"pack": "proving-ground", **sides, "steps": list(steps), **more}


def warnings(answer):
    return [(each["path"], each["code"]) for each in answer["warnings"]]


def test_each_row_has_both_heroes_hp_and_odds(post):
    both = STRIKE | {"reply": "strike"}
    answer = post("/calc/sequence", request(both, both, attacker={"hp": 84}, defender={"hp": 84})).json()
    first, second = answer["steps"]
    assert (first["attacker_hp"], first["defender_hp"]) == ({"min": 42, "max": 42},) * 2
    assert (second["attacker_down"]["exact"], second["defender_down"]["exact"]) == ("1/2", "1/2")
    assert answer["text"] == (
        "Recruit (84/200 HP) vs Recruit (84/200 HP): 2\xa0×\xa0Strike (reply: Strike): "
        "50% to KO, and Recruit (attacker) falls (50%)"
    )


def test_an_attacker_that_never_comes_in_has_no_hp(post):
    answer = post(
        "/calc/sequence", request(STRIKE, STRIKE | {"attacker": {"hero": "galet"}}, defender={"hp": 1})
    ).json()
    assert answer["steps"][1]["attacker_hp"] is None
    assert answer["text"].endswith("sure KO by step 1")


def test_the_quickest_order_is_given_where_it_beats_repeating(post):
    def order(**defender):
        asked = request(STRIKE, attacker={"skills": ["strike", "sharpen"]}, defender=defender)
        return post("/calc/sequence", asked).json()["quickest_order"]

    assert order() == {"skills": ["strike", "sharpen", "strike", "strike"], "repeating": 5}
    assert order(hp=84) is None


def test_a_cancelled_step_spends_no_use_and_so_brings_no_warning(post):
    cancel = {"when": "before_use", "do": "cancel", "only_if": {"status": "none"}}
    wind_up = {"when": "before_use", "do": "status", "status": "poison"}
    step = {"skill": hard.skill(power=100, uses=1) | {"effects": [cancel, wind_up]}}
    answer = post("/calc/sequence", request(step, step)).json()
    assert ([row["defender_hp"]["max"] for row in answer["steps"]], warnings(answer)) == ([200, 158], [])


def test_a_step_past_the_last_use_is_warned_of_and_does_nothing(post):
    weak = {"skill": hard.skill(power=100, uses=1), "reply": hard.skill(uses=2)}
    answer = post("/calc/sequence", request(weak, weak, weak | {"attacker": {"hero": "recrue"}})).json()
    assert [row["defender_hp"]["max"] for row in answer["steps"]] == [158, 158, 116]
    assert warnings(answer) == [("steps.1.skill", "no_use_left"), ("steps.2.reply", "no_use_left")]


def test_unlearned_skills_and_unmodelled_entries_are_warned_of(post):
    newcomer = {"attacker": {"hero": "ondee", "item": "mirror"}, "skill": "flame-jet"}
    answer = post("/calc/sequence", request(STRIKE, newcomer)).json()
    assert warnings(answer) == [("steps.1.skill", "skill_not_learned"), ("steps.1.attacker.item", "unmodelled")]
    assert answer["text"].endswith("(not exact: Mirror is not modelled)")


CUSTOM = {"hero": hard.hero(hp=300) | {"name": "Mine"}, "item": {"effects": [{"do": "scale_dealt", "percent": 150}]}}
MID_BATTLE = {"stages": {"attack": 1}, "hazards": {"mines": 2}, "hp": 90, "status": "poison"}


@pytest.mark.parametrize(
    "asked",
    [
        request({"skill": "sharpen", "reply": "sap"}, {"skill": "flurry"}, attacker=MID_BATTLE),
        request(STRIKE, {"attacker": {"hero": "braise", "hp": 50}, "skill": "jab"}, attacker=MID_BATTLE),
        request(STRIKE, STRIKE | {"attacker": {"hero": "galet"}}, attacker=MID_BATTLE | {"entering": False}),
        request(STRIKE | {"attacker": {"hero": "galet"}}, attacker={"hero": "coeur-de-lion", "entering": True}),
        request(STRIKE, defender={"exhausted": True}, field={"terrain": "bloom", "terrain_turns": 1}),
        request(*[{"skill": hard.skill(power=n), "reply": hard.skill(power=20 - n)} for n in range(1, 17)]),
        request(*[{"attacker": CUSTOM | {"hp": 20 + n}, "skill": hard.skill(uses=10)} for n in range(16)]),
    ],
)
def test_the_link_opens_this_very_sequence(post, client, asked):
    answer = post("/calc/sequence", asked).json()
    page = Page(client.get(answer["url"].removesuffix("#sequence")))
    assert (page.text("sequence-sentence"), page.text("left-out")) == (" ".join(answer["text"].split()), None)
    for number, row in enumerate(answer["steps"], 1):
        for hp in (row["attacker_hp"], row["defender_hp"]):
            assert f"{hp['max']}/" in page.text(f"step-{number}-heroes")


@pytest.mark.parametrize(
    ("asked", "path", "code"),
    [
        (request(), "steps", "empty"),
        (request(*[STRIKE] * 17), "steps", "too_many"),
        (request({}), "steps.0.skill", "missing"),
        (request(STRIKE, STRIKE | {"reply": "nothing"}), "steps.1.reply", "unknown"),
        (request(STRIKE, attacker={"uses_left": 1}), "attacker.uses_left", "not_in_sequence"),
        (request(STRIKE, defender={"uses_left": 1}), "defender.uses_left", "not_in_sequence"),
        (request(STRIKE, attacker={"exhausted": True}), "attacker.exhausted", "defender_only"),
        (request(STRIKE, pack="nothing"), "pack", "unknown"),
        (request(STRIKE, adjust={}), "adjust", "unknown_field"),
    ],
)
def test_bad_input_is_refused_with_its_path(post, asked, path, code):
    assert codes(post("/calc/sequence", asked)) == [(path, code)]


def test_a_steps_attacker_takes_no_stages_hazards_or_uses(post):
    newcomer = {"hero": "galet", "stages": {"attack": 1}, "hazards": {"mines": 1}, "uses_left": 1, "hp": 999}
    assert codes(post("/calc/sequence", request(STRIKE | {"attacker": newcomer}))) == [
        ("steps.0.attacker.hazards", "first_attacker_only"),
        ("steps.0.attacker.hp", "out_of_range"),
        ("steps.0.attacker.stages", "first_attacker_only"),
        ("steps.0.attacker.uses_left", "not_in_sequence"),
    ]

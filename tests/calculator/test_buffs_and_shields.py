"""What the calculator's routes say of buffs, shields and the rarer kinds of skill, on `arsenal`."""

import pytest

from packs.publish import publish
from tests.conftest import read_pack

CANCEL = {"when": "before_use", "do": "cancel"}


def inline(*effects, **fields):
    return {"name": "Mine", "type": "plain", "category": "physical", "effects": effects} | fields


def faults(answer):
    return [(fault["path"], fault["code"]) for fault in answer["errors"]]


@pytest.mark.parametrize(
    ("side", "path", "code"),
    [
        ({"buffs": {"screend": None}}, "buffs.screend", "unknown"),
        ({"buffs": {"screened": 4}}, "buffs.screened", "out_of_range"),
        ({"buffs": {"screened": 0}}, "buffs.screened", "out_of_range"),
        ({"buffs": {"seeded": 1}}, "buffs.seeded", "no_countdown"),
        ({"buffs": {"screened": 1, "Screened": 2}}, "buffs.Screened", "repeated"),
        ({"buffs": {"screened": "2"}}, "buffs.screened", "not_integer"),
        ({"buffs": ["screened"]}, "buffs", "not_object"),
        ({"shield": -1}, "shield", "too_small"),
        ({"shield": 10**6 + 1}, "shield", "too_large"),
        ({"shield": 1.5}, "shield", "not_integer"),
    ],
)
def test_a_bad_buff_or_shield_is_refused_with_its_path(arsenal, side, path, code):
    assert faults(arsenal(defender=side, status=422)) == [(f"defender.{path}", code)]


@pytest.mark.parametrize(
    ("skill", "attacker", "defender", "text"),
    [
        (
            "strike",
            {},
            {"buffs": {"screened": 2, "winded": 1}},
            "vs Recruit (Screened for 2 turns): 21 (10.5%), KO in 6",
        ),
        ("splash", {}, {"buffs": {"screened": 2}}, "Splash vs Recruit: 42"),
        ("shatter", {}, {"buffs": {"screened": 2}}, "Shatter vs Recruit: 42"),
        ("strike", {"shield": 9}, {"shield": 30}, "Recruit, Strike vs Recruit (shield 30): 42 (21%), KO in 6 hits"),
        ("strike", {}, {"shield": 1}, "vs Recruit: 42"),
        ("disarm", {}, {"item": "herb"}, "Disarm (removes the foe’s item) vs Recruit @ Herb: 63"),
        ("strike", {}, {"item": "herb"}, "vs Recruit: 42"),
        ("toss", {"points": {"attack": 9}, "stages": {"attack": 1}}, {}, "Recruit, Toss vs Recruit: 50 (25%), KO in 4"),
        (
            "mirror-blow",
            {"points": {"attack": 9}, "stages": {"attack": 1}},
            {"points": {"attack": 10}, "stages": {"attack": 2, "speed": 1}},
            "Recruit, Mirror Blow vs 10 Atk Recruit (Atk +2): 92",
        ),
        ("pierce", {}, {"stages": {"defense": 2}}, "Pierce vs Recruit: 42"),
        ("geyser", {"hp": 100}, {}, "Recruit (100/200 HP), Geyser vs Recruit: 42"),
        (
            inline({"when": "use", "do": "hurt", "percent": 40, "of": "speed", "target": "foe"}, damage=1),
            {"points": {"speed": 30}, "stages": {"speed": 1}},
            {},
            "30 Spe Recruit (Spe +1), Mine vs Recruit: 1 (0.5%), KO in 3 hits",
        ),
        ("beam", {}, {}, "Beam (not used on the first turn, gains Charging) vs Recruit: 105 (52.5%), KO in 4 turns"),
        (inline(CANCEL, power=100), {}, {}, "no KO in 64 turns"),
        (inline(CANCEL | {"chance": 50}, damage=200), {}, {}, "in 64 turns (not counted further)"),
        ("strike", {"uses_left": 9}, {"hero": "warden"}, "no KO before the uses run out"),
    ],
)
def test_the_sentence_names_what_changed_the_result_and_nothing_else(arsenal, skill, attacker, defender, text):
    assert text in arsenal(skill, attacker, defender)["text"]


@pytest.mark.parametrize(
    ("skill", "attacker", "defender", "step"),
    [
        ("toss", {}, {}, "Fixed damage → 50"),
        ("geyser", {"hp": 100}, {}, "Power 200 × 100 ÷ 200, by the HP of Recruit (attacker) → 100"),
        ("mirror-blow", {}, {}, "Base Atk of Recruit (defender) → 100"),
        ("pierce", {}, {"stages": {"defense": 2}}, "Stage +2 ignored (Pierce) → 100"),
        ("strike", {}, {"buffs": {"screened": None}}, "×0.5 Screened → 21"),
    ],
)
def test_the_steps_explain_each_kind_of_strike(arsenal, skill, attacker, defender, step):
    assert step in [row["text"] for row in arsenal(skill, attacker, defender)["steps"]]


def test_a_skill_that_is_never_used_has_no_arithmetic(arsenal):
    answer = arsenal(inline(CANCEL, power=100))
    assert (answer["damage"]["max"], answer["steps"]) == (0, [])


def test_the_ledger_tells_of_a_lost_turn_a_shield_and_a_buff_that_ends(arsenal):
    ledger = arsenal("beam", defender={"hero": "medic", "shield": 5})["ledger"]
    assert [row["text"] for row in ledger[:6]] == [
        "Recruit does not use Beam this turn.",
        "Recruit gains Charging for 2 turns (Beam).",
        "Recruit uses Beam.",
        "Medic takes 105 damage.",
        "Medic’s shield absorbs 5.",
        "Recruit no longer has Charging.",
    ]


def test_the_range_keeps_the_shield_and_covers_a_fixed_damage(arsenal):
    assert arsenal("toss")["range"]["fewest_hits"] == 4
    assert arsenal("toss", defender={"shield": 100})["range"]["fewest_hits"] == 6


def test_an_unmodelled_buff_is_a_warning_on_every_route(arsenal, post):
    pack = read_pack("arsenal.yaml")
    next(buff for buff in pack["buffs"] if buff["slug"] == "festering")["unmodelled"] = True
    publish(pack)
    plain = {"hero": "recruit", "skills": ["strike"]}
    sore = plain | {"buffs": {"festering": 1}}
    steps = [{"skill": "strike"}]
    answers = [
        arsenal(defender=sore),
        arsenal("gash"),
        post("/calc/sequence", {"pack": "arsenal", "attacker": plain, "defender": sore, "steps": steps}).json(),
        post("/duel", {"pack": "arsenal", "sides": [plain, sore]}).json(),
    ]
    assert [[warning["code"] for warning in answer["warnings"]] for answer in answers] == [["unmodelled"]] * 4


def test_a_steps_attacker_takes_no_buff_or_shield(arsenal, post):
    step = {"skill": "strike", "attacker": {"hero": "medic", "buffs": {"seeded": None}, "shield": 5}}
    body = {"pack": "arsenal", "attacker": {"hero": "recruit"}, "defender": {"hero": "recruit"}, "steps": [step]}
    assert faults(post("/calc/sequence", body).json()) == [
        ("steps.0.attacker.buffs", "first_attacker_only"),
        ("steps.0.attacker.shield", "first_attacker_only"),
    ]

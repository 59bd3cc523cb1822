import pytest

from tests.rules.arena import effect_skill, fight, hazard, hit, immune, modifier, on, side, terrain

MINES = {"mines": hazard(on("enter", "hurt", percent=10))}


def ledger(*args, **kwargs):
    return [row["text"] for row in fight(*args, **kwargs)["ledger"]]


def test_the_ledger_tells_each_event_with_its_source():
    defender = side(modifier("endure", once=True), item=[on("turn_end", "heal", amount=9)], hp=60, hazards={"mines": 1})
    assert ledger(defender=defender, hazards=MINES) == [
        "Bob enters.",
        "Bob loses 20 HP (Mines).",
        "Ann uses Hit.",
        "Bob takes 50 damage.",
        "Bob holds on with 1 HP (Knack).",
        "Bob regains 9 HP (Charm).",
        "Ann uses Hit.",
        "Bob takes 50 damage.",
        "Bob is down.",
    ]


@pytest.mark.parametrize(
    ("effect", "rows"),
    [
        (on("use", "stage", stat="speed", by=-12, target="foe"), ["Bob: Spe −6 (Hit)."]),
        (on("use", "status", status="poison", target="foe"), ["Bob is poisoned (Hit).", "Bob loses 24 HP (poison)."]),
        (on("use", "status", status="burn"), ["Ann is burned (Hit).", "Ann loses 12 HP (burn)."]),
        (on("use", "terrain", terrain="fog"), ["Fog starts for 1 turn (Hit).", "Fog ends."]),
        (on("use", "hazard", hazard="mines"), ["Mines on Bob’s side: layer 1 (Hit)."]),
        (on("use", "hurt", amount=1, chance=30), ["The 30% effect does not trigger (Hit)."]),
        (on("use", "heal", amount=1), []),
    ],
)
def test_each_action_that_changes_something_has_its_row(effect, rows):
    assert ledger(effect_skill(effect, uses=1), terrains={"fog": terrain(turns=1)}, hazards=MINES)[1:] == rows


@pytest.mark.parametrize(
    ("defender", "row"),
    [
        (side(type="ghost"), "It has no effect on Bob."),
        (side(immune("attacks")), "It has no effect on Bob (Knack)."),
        (side(immune("hazards"), hazards={"mines": 1}), "Bob ignores hazards (Knack)."),
        (side(immune("indirect"), status="burn"), "Bob takes no indirect damage (Knack)."),
        (side(on("struck", "cure"), status="poison"), "Bob is no longer poisoned (Knack)."),
        (
            side(on("enter", "clear_hazards"), hazards={"mines": 1}),
            "Bob’s side is cleared of hazards (Knack).",
        ),
        (side(exhausted=True), "Bob loses 50 HP (having no uses left)."),
    ],
)
def test_the_ledger_says_what_blocked_cured_or_wore_down(defender, row):
    assert row in ledger(defender=defender, hazards=MINES)


def test_a_mirror_match_tells_the_two_apart(calc):
    rows = [row["text"] for row in calc()["ledger"][:2]]
    assert rows == ["Recruit (attacker) uses Strike.", "Recruit (defender) takes 42 damage."]


def test_the_ledger_follows_the_likeliest_ending_and_not_the_likelier_side_of_each_chance():
    # A KO on turn 1 has 40%; on turn 4, after three failures at 60% each, only 21.6%.
    assert fight(hit(on("use", "hurt", percent=100, target="foe", chance=40))).defender_hp == [0]

from tests.rules.arena import effect_skill, fight, hit, immune, modifier, on, side


def steps(*args, **kwargs):
    return [row["text"] for row in fight(*args, **kwargs)["steps"]]


def test_the_steps_build_each_stat_and_then_the_damage():
    attacker = side(
        modifier("scale_stat", 150, stat="attack"),
        item=[modifier("scale_dealt", 130)],
        type="steel",
        points={"attack": 30},
        trait="fierce",
        stages={"attack": -1},
        status="burn",
    )
    defender = side(item=[modifier("scale_taken", 50)], type="ice", points={"defense": 1}, trait="hasty")
    assert steps(None, attacker, defender, adjust={"multipliers": [75]}) == [
        "Base Atk of Ann → 100",
        "+30 points → 130",
        "×1.1 Fierce → 143",
        "×0.67 Stage −1 → 95",
        "×0.5 Burn → 47",
        "×1.5 Gift → 70",
        "Base Def of Bob → 100",
        "+1 point → 101",
        "×0.9 Hasty → 90",
        "21 × 70 × 120 ÷ (90 × 50) → 39",
        "×1.5 STAB → 58",
        "×2 Steel on Ice → 116",
        "×1.3 Ring → 150",
        "×0.5 Charm → 75",
        "×0.75 Set by hand → 56",
    ]


def test_a_pack_that_rounds_once_shows_the_fractions_and_then_the_rounding():
    rows = fight(hit(power=89), side(type="steel"), side(type="rock"), rounding="once")["steps"][-3:]
    assert [(row["text"], row["exact"], row["value"]) for row in rows] == [
        ("×1.5 STAB → 55.5", "111/2", 55),
        ("×0.5 Steel on Rock → 27.75", "111/4", 27),
        ("Rounded down → 27", "27", 27),
    ]


def test_the_floor_of_a_stat_and_the_cap_on_damage_are_shown():
    assert steps(hit(power=500), side(stats={"attack": 9999}), side(modifier("scale_stat", 0, stat="defense")))[2:] == [
        "×0 Knack → 0",
        "A stat is at least 1 → 1",
        "21 × 9999 × 500 ÷ (1 × 50) → 2099790",
        "The most that a strike deals → 1000000",
    ]


def test_an_attack_at_times_zero_has_one_step_that_says_why():
    assert steps(defender=side(type="ghost")) == ["×0 Steel on Ghost → 0"]
    assert steps(defender=side(item=[immune("attacks")])) == ["×0 Charm → 0"]
    assert steps(adjust={"effectiveness": 0}) == ["×0 Effectiveness set by hand → 0"]


def test_the_steps_start_from_the_state_after_the_entries():
    assert "×2 Stage +2 → 200" in steps(attacker=side(on("enter", "stage", stat="attack", by=2), entering=True))


def test_an_effect_skill_has_no_steps():
    assert steps(effect_skill()) == []

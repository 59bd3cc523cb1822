from tests.rules.arena import fight, hit, modifier, on, side


def test_it_names_the_points_that_bring_the_damage_to_0():
    assert "30 Def" in fight(hit(power=3), defender=side(points={"defense": 30}))["text"]  # 1 without them


def test_it_names_the_points_that_count_after_a_first_use_for_0():
    answer = fight(None, side(points={"attack": 30}), side(modifier("scale_taken", 0, once=True), hp=60))
    assert answer.hits == 2  # 3 without them
    assert "30 Atk" in answer["text"]


def test_it_names_the_hp_points_that_keep_the_attacker_standing():
    answer = fight(hit(on("use", "hurt", amount=70)), side(points={"hp": 30}))
    assert answer.hits == 4  # it falls on turn 3 without them
    assert "30 HP Ann" in answer["text"]


def test_it_names_a_spent_passive_that_a_spent_item_would_have_offset():
    hurt, heal = on("struck", "hurt", amount=50, once=True), on("struck", "heal", amount=50, once=True)
    answer = fight(hit(uses=3), defender=side(hurt, item=[heal], spent=["passive", "item"]))
    assert answer.stopped == "out_of_uses"  # a KO in 3 hits for a bare Bob
    assert "Knack spent" in answer["text"]


def test_it_leaves_out_a_multiplier_on_an_attack_that_has_no_effect():
    assert "×1.3" not in fight(defender=side(type="ghost"), adjust={"multipliers": [130]})["text"]


def test_an_attacker_that_surely_falls_on_its_last_use_is_not_said_to_maybe_fall():
    assert "may fall" not in fight(hit(on("use", "hurt", percent=100), uses=1))["text"]


def test_it_leaves_out_a_spent_item_that_is_the_same_as_no_item():
    assert "Charm" not in fight(defender=side(item=[modifier("scale_taken", 50, once=True)], spent=["item"]))["text"]

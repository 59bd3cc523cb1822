import pytest

from tests.rules.arena import effect_skill, fight, hit, immune, modifier, on, side, terrain

FOG = {"fog": terrain(), "dusk": terrain()}


def holds(only_if, skill=None, foe=None, field=None, adjust=None, **holder):
    """Whether a `use` effect of the attacker fires under these conditions."""
    finish = on("use", "hurt", percent=100, target="foe", only_if=only_if)
    skill = skill or hit(power=1)  # for 0 damage, so that the foe's HP is as given
    return fight(skill, side(finish, **holder), foe, field, adjust, terrains=FOG).hits == 1


def test_type_and_not_type_read_the_holder():
    assert holds({"type": ["ice", "rock"]}, type="rock")
    assert not holds({"type": "rock"}, foe=side(type="rock"))
    assert holds({"not_type": "rock"}, foe=side(type="rock"))
    assert not holds({"not_type": ["ice", "rock"]}, type="rock")


def test_foe_type_reads_the_foe():
    assert holds({"foe_type": "rock"}, foe=side(type="rock"))
    assert not holds({"foe_type": "rock"}, type="rock")


@pytest.mark.parametrize(
    ("key", "max_hp", "hp", "expected"),
    [
        ("hp_at_most", 200, 100, True),
        ("hp_at_most", 200, 101, False),
        ("hp_at_most", 199, 99, True),
        ("hp_at_most", 199, 100, False),
        ("hp_at_least", 200, 100, True),
        ("hp_at_least", 200, 99, False),
        ("hp_at_least", 199, 100, True),
        ("hp_at_least", 199, 99, False),
    ],
)
def test_an_hp_threshold_is_inclusive_and_never_rounded(key, max_hp, hp, expected):
    state = {"stats": {"hp": max_hp}, "hp": hp}
    assert holds({key: 50}, **state) == expected
    assert holds({f"foe_{key}": 50}, foe=side(**state)) == expected


def test_hp_at_least_100_means_full_hp():
    assert holds({"hp_at_least": 100})
    assert not holds({"hp_at_least": 100}, stats={"hp": 9999}, hp=9998)


def test_status_reads_the_holder_and_foe_status_the_foe():
    assert holds({"status": ["poison", "burn"]}, status="burn")
    assert not holds({"status": "burn"}, foe=side(status="burn"))
    assert holds({"foe_status": "burn"}, foe=side(status="burn"))
    assert not holds({"foe_status": "burn"}, status="burn")


def test_none_is_a_status_to_ask_for():
    assert holds({"status": "none", "foe_status": "none"})
    assert not holds({"status": "none"}, status="poison")


def test_terrain_reads_the_active_terrain():
    assert holds({"terrain": "fog"}, field={"terrain": "fog"})
    assert not holds({"terrain": "fog"}, field={"terrain": "dusk"})
    assert not holds({"terrain": "fog"})


def test_terrain_holds_even_for_a_hero_immune_to_it():
    assert holds({"terrain": "fog"}, field={"terrain": "fog"}, item=[immune("terrain")])


def test_skill_type_reads_the_skill_and_not_its_user():
    assert holds({"skill_type": "steel"})
    assert not holds({"skill_type": "plain"})


def test_category_may_name_effect_skills():
    assert holds({"category": ["physical", "special"]})
    assert not holds({"category": "special"})
    assert holds({"category": "effect"}, effect_skill())


def test_one_tag_in_common_is_enough():
    assert holds({"tag": ["blade", "bite"]}, hit(tags=["sound", "blade"]))
    assert not holds({"tag": "blade"}, hit(tags=["sound"]))


def test_power_at_most_is_inclusive_and_needs_an_attack():
    assert holds({"power_at_most": 60}, hit(power=60))
    assert not holds({"power_at_most": 60}, hit(power=61))
    assert not holds({"power_at_most": 60}, effect_skill())


@pytest.mark.parametrize(("foe_type", "multiplier"), [("ice", 2), ("plain", 1), ("rock", 0.5)])
def test_effectiveness_reads_the_attacks_multiplier(foe_type, multiplier):
    assert [asked for asked in (2, 1, 0.5) if holds({"effectiveness": asked}, foe=side(type=foe_type))] == [multiplier]


def test_effectiveness_needs_an_attack():
    assert not holds({"effectiveness": 1}, effect_skill())


def test_effectiveness_follows_a_figure_set_by_hand():
    assert holds({"effectiveness": 2}, adjust={"effectiveness": 2})


def test_the_defenders_skill_conditions_read_the_skill_that_strikes_it():
    guard = side(modifier("scale_taken", 50, only_if={"skill_type": "steel", "effectiveness": 2}), type="ice")
    assert fight(defender=guard).damage == 50


def test_all_conditions_must_hold():
    assert holds({"type": "plain", "status": "none"})
    assert not holds({"type": "plain", "status": "burn"})
    assert not holds({"type": "ice", "status": "none"})


def test_an_empty_list_matches_nothing():
    assert not holds({"status": []})
    assert holds({"not_type": []})

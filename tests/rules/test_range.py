import pytest

from tests.rules.arena import effect_skill, fight, hit, modifier, on, side


def builds(answer, *keys):
    return [tuple(build[key] for key in keys) for build in answer["range"]["builds"]]


def summary(answer):
    return tuple(answer["range"][key] for key in ("min", "max", "fewest_hits", "most_hits"))


def test_the_range_is_over_two_frail_and_two_bulky_builds():
    answer = fight()
    assert builds(answer, "kind", "trait", "hp", "max", "guaranteed") == [
        ("frail", "hasty", 200, 56, 4),  # Def 90
        ("frail", "slight", 180, 50, 4),
        ("bulky", "stout", 230, 35, 7),  # Def 143
        ("bulky", "hardy", 253, 38, 7),  # Def 130
    ]
    assert summary(answer) == (35, 56, 4, 7)


def test_the_defenders_own_points_and_trait_are_dropped():
    assert fight(defender=side(points={"hp": 9, "defense": 20}, trait="hardy"))["range"] == fight()["range"]


@pytest.mark.parametrize(
    ("skill", "met"), [(hit(category="special"), "sp_defense"), (hit(defense_stat="speed"), "speed")]
)
def test_the_points_go_to_hp_and_the_stat_that_the_skill_meets(skill, met):
    spent = [{stat: n for stat, n in points.items() if n} for (points,) in builds(fight(skill), "points")]
    assert spent == [{}, {}, {"hp": 30, met: 30}, {"hp": 30, met: 30}]


def test_each_takes_the_first_trait_that_leaves_the_other_stat_alone():
    assert builds(fight(traits=None), "trait") == [
        ("attack-up-defense-down",),
        ("attack-up-hp-down",),
        ("defense-up-attack-down",),
        ("hp-up-attack-down",),
    ]


def test_a_build_has_no_trait_where_the_pack_has_none_that_fits():
    answer = fight(traits={"round": ("hp", "defense"), "lean": ("defense", "hp")})
    assert builds(answer, "trait") == [(None,)] * 4
    assert summary(answer) == (38, 50, 4, 7)


@pytest.mark.parametrize(("hp", "scaled"), [(101, [101, 90, 116, 127]), (1, [1, 1, 1, 1])])
def test_the_hp_left_is_scaled_rounded_down_and_at_least_one(hp, scaled):
    assert [hp for (hp,) in builds(fight(defender=side(hp=hp)), "hp")] == scaled


def test_each_build_keeps_the_item_and_the_state():
    defender = side(item=[modifier("scale_taken", 200)], stages={"defense": 2}, status="poison")
    # Def 180, 200, 286 and 260 give 28, 25, 17 and 19, doubled. Poison takes 24, 21, 27 and 30.
    assert builds(fight(defender=defender), "max", "guaranteed") == [(56, 3), (50, 3), (34, 4), (38, 4)]


def test_the_range_spans_the_least_possible_to_the_greatest_guaranteed():
    assert summary(fight(hit(strikes=[1, 2]))) == (35, 112, 2, 7)


def test_most_hits_is_null_if_one_build_may_survive():
    assert summary(fight(hit(uses=6))) == (35, 56, 4, None)


def test_fewest_hits_is_null_only_if_all_survive():
    assert summary(fight(hit(uses=3))) == (35, 56, None, None)


def test_an_effect_skill_has_no_range():
    assert fight(effect_skill(on("use", "hurt", percent=100, target="foe")))["range"] is None

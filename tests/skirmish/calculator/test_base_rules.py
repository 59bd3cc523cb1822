"""Radiation, strong armor, melee, several damage types and immunity, each with its value worked out.

Skills 1 to 10 hit on 5, 6, 7, 8, 9, 11, 13, 15, 16 and 17 faces of 20. The armor die has four 1s, three 2s, three 3s
and two 4s. A mine stands in for a sure hit.
"""

from fractions import Fraction as F

import pytest

from tests.skirmish.calculator.asking import answer_to, ask, damage, exact, hit, plain, removal, send
from tests.skirmish.calculator.form import open_page

pytestmark = pytest.mark.django_db

MINE, MELEE, RADIATION = {"mine": True}, {"melee": True}, {"damage_type": "radiation"}
IDLE = {"damage": 0, "slow": True}  # each action is an activation, and harms nobody
BEST, P = {"skill": 30}, F(17, 20)  # only X misses


def mean(answer):
    return exact(answer["damage"]["mean"])


def fault(request):
    [error] = send(request).json()["errors"]
    return error["path"], error["code"]


class TestRadiation:
    def test_it_turns_ordinary_wounds_before_it_adds_any(self):
        # 3 ordinary wounds become 1 + 2, then 0 + 4. Only a third hit passes 5 health: (13/20)³.
        answer = ask({"skill": 7}, RADIATION, {"health": 5, "wounds": 3}, actions=3)
        assert removal(answer) == [0, 0, F(13, 20) ** 3]
        assert (damage(answer)[2], answer["shot"]["lasts"]) == (F(13, 20), 5)

    def test_wounds_of_both_kinds_remove_a_model(self):
        # 1 + 2 wounds and 2 physical damage make 5. With 2 radiation they make 0 + 4.
        target = {"health": 5, "wounds": 1, "radiation_wounds": 2}
        assert removal(ask({}, MINE, target, actions=1)) == [1]
        assert removal(ask({}, MINE | RADIATION, target, actions=1)) == [0]

    def test_a_power_armor_takes_it_first(self):
        # Of 3 points the suit takes 2, and the third turns the one wound: 1 in all, of 2 health.
        target = {"health": 2, "wounds": 1, "power_armor": {"endurance": 2}}
        assert removal(ask({}, MINE | RADIATION | {"damage": 3}, target, actions=1)) == [0]
        assert removal(ask({}, MINE | RADIATION | {"damage": 4}, target, actions=1)) == [1]

    def test_it_turns_the_wounds_of_poison(self):
        # Each hit turns the last tick's wound. After 2 activations there are 3 wounds only if the first shot hit.
        weapon, target = RADIATION | {"damage": 1, "slow": True}, {"health": 3, "conditions": ["poisoned"]}
        assert removal(ask(BEST, weapon, target, actions=2)) == [0, P]

    def test_wounds_that_reach_the_health_are_refused(self):
        request = plain({}, {}, {"health": 5, "wounds": 3, "radiation_wounds": 2})
        assert fault(request) == ("target.radiation_wounds", "out_of_range")


class TestStrongArmor:
    def test_a_suits_and_its_wearers_do_not_add_up(self):
        # The greater, 2, is taken from 5.
        target = {"strong_armor": {"physical": 1}, "power_armor": {"endurance": 9, "strong_armor": {"physical": 2}}}
        assert damage(ask({}, MINE | {"damage": 5}, target)) == {3: 1}

    @pytest.mark.parametrize(("strong", "expected"), [({"physical": 1}, 0), ({"energy": 1}, 1)])
    def test_against_physical_damage_it_blocks_fire(self, strong, expected):
        # The first tick removes 1 health, or none ever does.
        target = {"health": 1, "conditions": ["on_fire"], "strong_armor": strong}
        assert removal(ask({}, IDLE, target, actions=2)) == [expected] * 2

    def test_a_suits_blocks_fire_until_it_is_degraded(self):
        target = {"health": 1, "conditions": ["on_fire"]}
        target["power_armor"] = {"endurance": 1, "strong_armor": {"physical": 1}}
        assert removal(ask({}, IDLE, target, actions=1)) == [0]
        assert removal(ask({}, IDLE, target | {"suit_damage": 1}, actions=1)) == [1]

    def test_fire_that_is_not_blocked_falls_on_the_suit_first(self):
        # The first tick degrades the suit. The second, after a lost flip, removes the wearer.
        target = {"health": 1, "conditions": ["on_fire"], "power_armor": {"endurance": 1}}
        assert removal(ask({}, IDLE, target, actions=2)) == [0, F(1, 2)]


class TestCover:
    def test_shooting_while_engaged_is_a_cover_for_the_armor_too(self):
        # Skill 3 hits 7 times in 20, and armor 0 + 1 blocks 1 on four faces of 12.
        assert damage(ask({"engaged": True})) == damage(ask(cover=1)) == {0: F(13, 20), 1: F(7, 60), 2: F(14, 60)}

    def test_with_another_cover_it_adds_to_the_penalty_but_not_to_the_armor(self):
        shot = ask({"engaged": True}, cover=1)["shot"]
        assert (shot["target_number"], shot["armor"]) == (5 - 2 - 2, 1)

    def test_melee_ignores_it(self):
        # Skill 5 hits 9 times in 20, and no armor is rolled.
        assert damage(ask({"engaged": True}, MELEE, cover=2)) == {0: F(11, 20), 2: F(9, 20)}

    def test_how_says_that_it_counts_for_a_power_armor(self):
        link = "attacker.skill=5&weapon.damage=2&weapon.damage_type=physical&target.health=5&cover=1"
        page = open_page(f"{link}&target.power_armor.endurance=4&target.power_armor.armor.physical=3")
        assert "cover counts for it too 4" in page.text("step-rows")


class TestMelee:
    def test_a_stunned_target_is_hit_at_plus_two_until_its_activation(self):
        # Skill 7 hits 13 times in 20 for two actions, then skill 5 hits 9 times.
        answer = ask({}, MELEE, {"health": 1, "conditions": ["stunned"]}, actions=3)
        assert removal(answer) == [F(13, 20), 1 - F(7, 20) ** 2, 1 - F(7, 20) ** 2 * F(11, 20)]
        assert hit(ask({}, {}, {"conditions": ["stunned"]})) == F(9, 20)  # a shot gains nothing

    def test_a_stun_from_the_first_attack_helps_the_second(self):
        # Two hits are needed: 9 in 20, then 13 in 20.
        weapon = MELEE | {"specials": [{"do": "condition", "condition": "stunned"}]}
        assert removal(ask({}, weapon, {"health": 4}, actions=2)) == [0, F(9, 20) * F(13, 20)]

    def test_a_charge_adds_its_die_to_the_first_attack_only(self):
        # Only the black die's damage, on 6 faces of 12, can remove it. A second action adds nothing.
        answer = ask(BEST | {"charge": "black"}, MELEE | {"damage": 0}, {"health": 1}, actions=2)
        assert removal(answer) == [P / 2, P / 2]

    def test_an_outnumbered_target_adds_a_green_die_to_every_attack(self):
        # Its +1 damage is on 2 faces of 12.
        answer = ask(BEST, MELEE | {"damage": 0}, {"health": 1, "outnumbered": True}, actions=2)
        assert removal(answer) == [P / 6, 1 - (1 - P / 6) ** 2]

    def test_added_dice_stop_at_four_of_a_colour_and_a_shot_gets_none(self):
        parts = {"charge": "green"}, {"dice": {"green": 3}}, {"outnumbered": True}
        assert ask(parts[0], parts[1] | MELEE, parts[2])["shot"]["dice"]["green"] == 4
        assert ask(*parts)["shot"]["dice"]["green"] == 3


@pytest.mark.parametrize("attacker", [{"quick": True}, {"reaction": True}, {"reactions": 2}])
def test_a_quick_action_or_a_reaction_earns_no_action_point(attacker):
    # The skill die shows one on 3 faces of 20.
    assert (exact(ask()["action_point"]), exact(ask(attacker)["action_point"])) == (F(3, 20), 0)


class TestSeveralDamageTypes:
    def test_each_meets_its_own_armor_roll(self):
        # Each 1 is blocked by its armor of 1 one time in 3, apart from the other.
        weapon, target = MINE | {"damage": 1, "other_damage": {"energy": 1}}, {"armor": {"physical": 1, "energy": 1}}
        assert damage(ask({}, weapon, target)) == {0: F(1, 9), 1: F(4, 9), 2: F(4, 9)}

    def test_a_damage_icon_adds_to_each(self):
        # A black die adds 7/12 on average, twice.
        assert mean(ask({}, MINE | {"other_damage": {"energy": 1}, "dice": {"black": 1}})) == 3 + 2 * F(7, 12)

    def test_they_are_dealt_in_the_cards_order(self):
        # Radiation that comes second turns the 2 new wounds. If it comes first, there are 4 in all.
        target = {"health": 4}
        assert removal(ask({}, MINE | {"other_damage": {"radiation": 2}}, target, actions=1)) == [0]
        assert removal(ask({}, MINE | RADIATION | {"other_damage": {"physical": 2}}, target, actions=1)) == [1]

    def test_luck_takes_one_point_from_the_whole_shot(self):
        # One flip on 2 + 1, whatever the tokens.
        assert damage(ask({}, MINE | {"other_damage": {"energy": 1}}, {"luck": 5})) == {2: F(1, 2), 3: F(1, 2)}

    def test_the_main_type_cannot_come_twice(self):
        assert fault(plain({}, {"other_damage": {"physical": 1}})) == (
            "weapon.other_damage.physical",
            "same_damage_type",
        )


class TestImmunity:
    @pytest.mark.parametrize("target", [{"armor": {"physical": "X"}}, {"immune": ["physical"]}])
    def test_it_stops_that_type_alone_even_if_armor_is_ignored(self, target):
        # Of 2 physical and 1 energy, the 1 is left.
        weapon = MINE | {"other_damage": {"energy": 1}, "specials": [{"do": "ignore_armor"}]}
        answer = ask({}, weapon, target)
        assert (damage(answer), answer["shot"]["immune"]) == ({1: 1}, True)

    def test_a_suits_ends_when_it_is_degraded(self):
        target = {"power_armor": {"endurance": 1, "armor": {"radiation": "X"}}}
        assert damage(ask({}, MINE | RADIATION, target)) == {0: 1}
        assert damage(ask({}, MINE | RADIATION, target | {"suit_damage": 1})) == {2: 1}

    def test_a_robot_has_it_against_radiation(self):
        weapon = {"damage": 30, "damage_type": "radiation", "mine": True}
        answer = answer_to({"weapon": weapon, "target": {"unit": "deck-swabber"}})
        assert (damage(answer), "armor X" in answer["text"]) == ({0: 1}, True)


class TestThePage:
    LINK = "attacker.skill=7&weapon.damage=2&weapon.damage_type=physical&target.health=3"

    def test_an_armor_field_shows_and_sets_its_strong_armor(self):
        page = open_page(self.LINK).submit({"target.armor.physical": "3+1"})
        assert dict(page.pairs)["target.armor.physical"] == "3+1"
        assert page.submit({"target.health": "4"}).link.endswith("strong_armor.physical=1&target.armor.physical=3")
        assert page.submit({"target.armor.physical": "1"}).link == f"{self.LINK}&target.armor.physical=1"

    def test_an_armor_field_takes_x(self):
        page = open_page(self.LINK).submit({"target.armor.physical": "x"})
        assert "It is immune, and takes none" in page.text("step-rows")

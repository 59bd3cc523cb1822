"""Each rule that touches an attack, with its value worked out.

Skills 1 to 10 hit on 5, 6, 7, 8, 9, 11, 13, 15, 16 and 17 faces of 20. The armor die has four 1s, three 2s, three 3s
and two 4s. A mine stands in for a sure hit.
"""

from fractions import Fraction as F

import pytest

from tests.skirmish.calculator.asking import activations, ask, damage, distances, exact, hit, removal

pytestmark = pytest.mark.django_db

MINE = {"mine": True}
HARMLESS = {"damage": 0}
BEST = {"skill": 30}  # only X misses, so 17 in 20 hit, and none is narrow
P = F(17, 20)


def physical(armor=0, strong=0):
    return {"armor": {"physical": armor}, "strong_armor": {"physical": strong}}


def gives(*conditions):
    return {"specials": [{"do": "condition", "condition": condition} for condition in conditions]}


def conditions(answer):
    return {name: exact(chance) for name, chance in answer["conditions"].items()}


class TestTheSkillTest:
    def test_each_skill(self):
        # The design's table, then X alone misses; below 1, the three critical faces alone hit.
        percents = [100 * hit(ask({"skill": skill})) for skill in range(12)]
        assert percents == [15, 25, 30, 35, 40, 45, 55, 65, 75, 80, 85, 85]

    @pytest.mark.parametrize(
        ("attacker", "cover", "faces"),
        [
            ({}, 1, 11),  # 8 − 2 = 6
            ({}, 2, 8),  # 4
            ({"quick": True}, 0, 11),
            ({"reaction": True}, 0, 11),
            ({"quick": True, "reaction": True}, 0, 11),  # one penalty, not two
            ({"engaged": True}, 0, 11),
            ({"conditions": ["frozen"]}, 0, 11),
            ({"conditions": ["injured_arm"]}, 0, 11),
            ({"conditions": ["injured_leg", "slow", "poisoned", "on_fire"]}, 0, 15),  # still 8
            ({"conditions": ["frozen", "injured_arm"]}, 1, 6),  # effects add up: 8 − 6 = 2
        ],
    )
    def test_penalties(self, attacker, cover, faces):
        assert hit(ask({"skill": 8} | attacker, cover=cover)) == F(faces, 20)

    def test_a_melee_weapon_is_not_hindered_by_being_engaged(self):
        assert hit(ask({"engaged": True}, {"melee": True})) == F(9, 20)  # skill 5 as it is

    def test_the_same_die_helps_the_hit_or_the_damage_but_not_both(self):
        # A green die at skill 5: −1 ×4 hit on 11 faces, −2 ×2 on 13, −3 on 15, the five others on 9: 130 of 240.
        # Only the two +1 faces, on 9 each, deal 3.
        assert damage(ask({}, {"dice": {"green": 1}})) == {0: F(110, 240), 2: F(112, 240), 3: F(18, 240)}

    def test_below_1_neither_dice_nor_luck_help(self):
        assert hit(ask({"skill": 0, "luck": 3}, {"dice": {"green": 4}})) == F(3, 20)  # the critical faces

    def test_the_long_band_has_its_own_dice(self):
        # A black die: +2 on one face of 12, which hits 9 in 20.
        weapon = {"dice": {}, "long_dice": {"black": 1}}
        assert [damage(ask({}, weapon, band=band)).get(4) for band in ("short", "long")] == [None, F(9, 240)]

    def test_quick_holds_for_every_action(self):
        # Skill 3 misses 13 in 20, each time.
        assert removal(ask({"quick": True}, {}, {"health": 1}, actions=3))[2] == 1 - F(13, 20) ** 3

    @pytest.mark.parametrize(
        ("attacker", "weapon", "black"),
        [
            ({"strength": 6}, {"melee": True}, 0),
            ({"strength": 7}, {"melee": True}, 1),
            ({"strength": 7}, {}, 0),
            ({"strength": 8, "conditions": ["injured_arm"]}, {"melee": True}, 0),  # 8 − 2 = 6
            ({"strength": 9, "conditions": ["frozen"]}, {"melee": True}, 1),
            ({"strength": 7}, {"melee": True, "dice": {"black": 4}}, 4),
        ],
    )
    def test_strength_7_adds_a_black_die_in_melee(self, attacker, weapon, black):
        assert max(damage(ask(attacker, weapon))) == 2 + 2 * black  # a black die's best face is +2


class TestArmor:
    def test_it_blocks_the_number_rolled_at_or_under_the_rating(self):
        # 3 damage on armor 2: the 1s leave 2, the 2s leave 1, and the five others block nothing.
        assert damage(ask({}, MINE | {"damage": 3}, physical(2))) == {1: F(3, 12), 2: F(4, 12), 3: F(5, 12)}

    @pytest.mark.parametrize("damage_type", ["energy", "radiation"])
    def test_each_type_meets_its_own_rating(self, damage_type):
        # Rating 1: the four 1s block 1.
        target = {"armor": {"physical": 4, damage_type: 1}}
        assert damage(ask({}, MINE | {"damage_type": damage_type}, target)) == {1: F(1, 3), 2: F(2, 3)}

    @pytest.mark.parametrize("cover", [1, 3])
    def test_any_cover_adds_1_even_to_0(self, cover):
        assert damage(ask({}, MINE, cover=cover)) == {1: F(1, 3), 2: F(2, 3)}  # rating 1

    def test_reduction_lowers_the_rating(self):
        # A yellow die on armor 1: six faces take it to 0, five leave it, and one leaves it with +1 damage.
        # 1 damage: 5/12 × 1/3. 3 damage: 1/12 × 2/3.
        found = damage(ask({}, MINE | {"dice": {"yellow": 1}}, physical(1)))
        assert found == {1: F(5, 36), 2: F(29, 36), 3: F(2, 36)}

    @pytest.mark.parametrize("special", [{"do": "armor_reduction", "by": 10}, {"do": "ignore_armor"}])
    def test_strong_armor_always_blocks(self, special):
        assert damage(ask({}, MINE | {"specials": [special]}, physical(4, 1), cover=1)) == {1: 1}  # 2 − 1

    def test_a_model_falls_when_its_damage_reaches_its_health(self):
        # 5 health less 1 wound needs two hits of 2.
        assert removal(ask(BEST, {}, {"health": 5, "wounds": 1}, actions=2)) == [0, P**2]


class TestPowerArmor:
    def test_the_wearer_chooses_after_the_roll(self):
        # 5 damage; its own 4, the suit's 1+1. A 1 blocks 2 by the suit; a 2, 3 or 4 blocks that by its own.
        target = physical(4) | {"power_armor": {"endurance": 9, **physical(1, 1)}}
        assert damage(ask({}, MINE | {"damage": 5}, target)) == {1: F(2, 12), 2: F(3, 12), 3: F(7, 12)}

    def test_cover_and_reduction_apply_to_the_suit(self):
        # 2 + 1 − 2 = 1: the four 1s block 1.
        weapon = MINE | {"specials": [{"do": "armor_reduction", "by": 2}]}
        target = {"power_armor": {"endurance": 9, **physical(2)}}
        assert damage(ask({}, weapon, target, cover=1)) == {1: F(1, 3), 2: F(2, 3)}

    @pytest.mark.parametrize(("health", "falls"), [(2, 1), (3, 0)])
    def test_the_excess_goes_to_the_wearer(self, health, falls):
        # 5 damage: the suit has 4 − 1 left, so 2 go through.
        target = {"health": health, "power_armor": {"endurance": 4}, "suit_damage": 1}
        assert removal(ask({}, MINE | {"damage": 5}, target, actions=1)) == [falls]

    @pytest.mark.parametrize(("degraded", "both"), [({}, 4), ({"degraded": physical(0, 1)}, 3)])
    def test_the_next_shot_meets_the_degraded_suit(self, degraded, both):
        # The first hit deals 3 − 2, which degrades it. The second deals 3, or 3 − 1.
        target = {"power_armor": {"endurance": 1, **physical(0, 2), **degraded}}
        found = damage(ask(BEST, {"damage": 3, "shots": 2}, target))
        assert found == {0: (1 - P) ** 2, 1: 2 * P * (1 - P), both: P**2}

    def test_poison_goes_past_the_suit(self):
        # The suit blocks every hit and stays whole, so the second tick alone removes 2 health.
        target = {"health": 2, "conditions": ["poisoned"], "power_armor": {"endurance": 5, **physical(0, 9)}}
        assert removal(ask(BEST, {"slow": True}, target, actions=3)) == [0, 1, 1]


class TestWeapons:
    def test_walked_fire_reduces_armor_until_a_miss(self):
        # Three shots of 1 damage on armor 1. A hit passes 2/3 of the time, and always just after another hit.
        # 3 damage: HHH × 2/3. 2 damage: HHH × 1/3, HHM and MHH × 2/3, HMH × 4/9.
        found = damage(ask(BEST, {"damage": 1, "shots": 3}, physical(1)))
        assert (found[3], found[2]) == (P**3 * F(2, 3), P**3 / 3 + P**2 * (1 - P) * (F(4, 3) + F(4, 9)))

    def test_walked_fire_adds_up(self):
        # On armor 2, 1 damage passes on 5 faces of 12, then on 8, then always.
        assert damage(ask(BEST, {"damage": 1, "shots": 3}, physical(2)))[3] == P**3 * F(5, 12) * F(8, 12)

    def test_walked_fire_starts_afresh_with_each_action(self):
        # Four points in four shots: each action's first must pass armor 1.
        found = removal(ask(BEST, {"damage": 1, "shots": 2}, {"health": 4, **physical(1)}, actions=2))
        assert found == [0, P**4 * F(2, 3) ** 2]

    def test_walked_fire_earns_one_action_point_at_most(self):
        # Three faces show one, so a shot has none 17 times in 20.
        found = [exact(ask({}, {"shots": shots})["action_point"]) for shots in (1, 3)]
        assert found == [F(3, 20), 1 - F(17, 20) ** 3]

    def test_a_slow_weapon_fires_once_an_activation(self):
        # Poison ticks after each activation, so the second tick comes with action 2 in place of action 4.
        slow, usual = (
            ask({}, HARMLESS | {"slow": s}, {"health": 2, "conditions": ["poisoned"]}) for s in (True, False)
        )
        assert (activations(slow), removal(slow)) == ([1, 2, 3, 4, 5, 6], [0, 1, 1, 1, 1, 1])
        assert (activations(usual), removal(usual)) == ([1, 1, 2, 2, 3, 3], [0, 0, 0, 1, 1, 1])
        assert [exact(row["chance"]) for row in usual["ko"]["by_activation"]] == [0, 1, 1]

    @pytest.mark.parametrize(
        ("tokens", "shots"),
        [({}, [1, 1, 1, 2, 2, 2]), ({"tokens": 0}, [0, 0, 1, 1, 1, 2]), ({"tokens": 5}, [1, 2, 2, 3, 3, 3])],
    )
    def test_a_primed_weapon_gathers_a_token_in_each_action_that_it_cannot_fire(self, tokens, shots):
        # It needs 2. `shots` is how many it has fired by each action, and any hit removes.
        answer = ask(BEST | tokens, {"primed": 2}, {"health": 1})
        assert (removal(answer), damage(answer)) == ([1 - (1 - P) ** n for n in shots], {0: 1 - P, 2: P})

    def test_a_mine_needs_no_test_and_goes_off_once(self):
        # 2 damage of 3, whatever the skill, and never the third.
        answer = ask({"skill": 0}, MINE, {"health": 3}, actions=3)
        assert (hit(answer), damage(answer), removal(answer)) == (1, {2: 1}, [0, 0, 0])
        assert (activations(answer), exact(answer["action_point"])) == ([1, 2, 3], 0)

    def test_each_model_in_an_area_has_its_own_armor_and_cover(self):
        # 2 damage on 2 health: in the open it falls, at rating 1 it falls 2 times in 3, and in full cover never.
        others = [{"health": 2, "partial_cover": True}, {"health": 2, **physical(1)}, {"health": 2, "full_cover": True}]
        answer = ask({}, MINE, {"health": 2}, others=others, actions=1)
        assert [removal(each) for each in (answer, *answer["others"])] == [[1], [F(2, 3)], [F(2, 3)], [0]]
        assert [exact(chance) for chance in answer["removed"]] == [0, F(1, 9), F(4, 9), F(4, 9), 0]

    def test_only_the_model_aimed_at_dodges_an_area_and_a_miss_harms_nobody(self):
        # 11 faces miss. The 4 and the 5 can be dodged, half the time, which leaves the other model alone to fall.
        lucky = {"health": 1, "luck": 1}
        answer = ask({}, {"area": True}, lucky, others=[lucky])
        assert (hit(answer), hit(answer["others"][0])) == (F(8, 20), F(9, 20))
        assert [exact(chance) for chance in answer["removed"]] == [F(11, 20), F(1, 20), F(8, 20)]

    def test_scatter_is_the_margin_of_the_miss(self):
        # Of 11 misses at skill 5: two each by 1, 2 and 3; the 9 by 4; the 10, cut to 4; and three X.
        assert distances(ask({}, {"scatter": 4})) == {1: F(2, 11), 2: F(2, 11), 3: F(2, 11), 4: F(5, 11)}

    def test_scatter_is_1_inch_at_least(self):
        # At skill 0 a reading of 1 misses, and a green die's −1 would make that 0 inches.
        assert distances(ask({"skill": 0}, {"scatter": 1, "dice": {"green": 1}})) == {1: 1}

    @pytest.mark.parametrize(("engaged", "faces"), [(False, 9), (True, 7)])
    def test_a_turret_shoots_once_for_each_reaction(self, engaged, faces):
        # 7 − 2 = 5, and engaged, 3.
        answer = ask({"skill": 7, "reactions": 3, "engaged": engaged}, actions=4)
        assert (hit(answer), activations(answer)) == (F(faces, 20), [1, 1, 1, 2])


class TestSpecials:
    ONE, TWO = {"do": "damage", "by": 1, "bottles": 1}, {"do": "damage", "by": 5, "bottles": 2}

    def test_they_are_bought_in_order_while_the_icons_last(self):
        # A blue die has one bottle on five faces, and two on two. Two bottles buy the first listed, once.
        orders = ([self.ONE, self.TWO], [self.TWO, self.ONE])
        found = [damage(ask({}, MINE | {"dice": {"blue": 1}, "specials": order})) for order in orders]
        assert found == [{2: F(5, 12), 3: F(7, 12)}, {2: F(5, 12), 3: F(5, 12), 7: F(2, 12)}]

    @pytest.mark.parametrize(
        ("price", "faces"), [({"stars": 1}, 4), ({"blasts": 1}, 2), ({"stars": 1, "bottles": 1}, 1)]
    )
    def test_each_icon_pays_its_own_price(self, price, faces):
        # Stars are on 1 + 2 + 1 faces, blasts on 2, and a bottle with a star on 1.
        weapon = MINE | {"dice": {"blue": 1}, "specials": [{"do": "damage", "by": 1, **price}]}
        assert damage(ask({}, weapon))[3] == F(faces, 12)

    def test_a_condition_comes_with_any_hit_even_for_no_damage(self):
        assert conditions(ask({}, gives("slow"), physical(0, 9))) == {"slow": F(9, 20)}  # the chance to hit


class TestConditions:
    def test_fire_burns_through_armor_and_goes_out_on_a_flip(self):
        # The third tick needs two lost flips.
        target = {"health": 3, "conditions": ["on_fire"], **physical(4, 0)}
        assert removal(ask({}, HARMLESS | {"slow": True}, target, actions=4)) == [0, 0, F(1, 4), F(1, 4)]

    def test_fire_and_poison_add_up_and_are_not_toughed_out(self):
        target = {"health": 2, "luck": 5, "conditions": ["on_fire", "poisoned"]}
        assert removal(ask({}, HARMLESS, target, actions=2)) == [0, 1]  # 1 + 1, after the second action

    @pytest.mark.parametrize(
        ("tests", "more", "fails"),
        [
            (1, [], F(11, 20)),
            (2, [], F(11, 20) ** 2),
            (2, ["stunned"], F(11, 20)),  # one action is lost
            (1, ["injured_arm"], F(13, 20)),  # Agility 3
        ],
    )
    def test_agility_tests_come_after_the_tick_and_the_flip(self, tests, more, fails):
        # The first tick always lands. The second needs a lost flip, and every test at Agility 5 failed.
        target = {"health": 2, "agility": 5, "fights_fire": tests, "conditions": ["on_fire", *more]}
        assert removal(ask({}, HARMLESS | {"slow": True}, target, actions=2)) == [0, fails / 2]

    def test_a_stunned_target_has_both_actions_again_afterwards(self):
        # The third tick needs two lost flips, one failed test and then two.
        target = {"health": 3, "agility": 5, "fights_fire": 2, "conditions": ["on_fire", "stunned"]}
        assert removal(ask({}, HARMLESS | {"slow": True}, target, actions=3))[2] == F(11, 20) ** 3 / 4

    def test_frozen_puts_a_fire_out(self):
        # It burns to its end only if both shots miss.
        answer = ask(BEST, HARMLESS | gives("frozen"), {"health": 1, "conditions": ["on_fire"]}, actions=2)
        assert removal(answer) == [0, (1 - P) ** 2]

    def test_fire_replaces_frozen(self):
        assert conditions(ask({}, MINE | gives("frozen", "on_fire"))) == {"frozen": 0, "on_fire": 1}  # the last stays

    @pytest.mark.parametrize(("immune", "falls"), [([], 1), (["poisoned"], 0)])
    def test_poison_lasts_unless_the_model_is_immune(self, immune, falls):
        # Three ticks on 3 health.
        answer = ask({}, MINE | HARMLESS | gives("poisoned"), {"health": 3, "immune": immune}, actions=3)
        assert removal(answer) == [0, 0, falls]

    @pytest.mark.parametrize(("condition", "third"), [("frozen", 11), ("injured_arm", 13)])
    def test_an_attacker_thaws_but_its_arm_does_not_heal(self, condition, third):
        # Skill 3 misses on 13 faces, and skill 5 on 11.
        found = removal(ask({"conditions": [condition]}, {}, {"health": 1}, actions=3))
        assert found[2] == 1 - F(13, 20) ** 2 * F(third, 20)

    def test_a_stunned_attacker_loses_one_action(self):
        assert activations(ask({"conditions": ["stunned"]}, actions=4)) == [1, 2, 2, 3]  # one, then two a time

    def test_the_attackers_own_fire_and_poison_are_not_counted(self):
        found = removal(ask({"conditions": ["on_fire", "poisoned"]}, {}, {"health": 1}, actions=20))
        assert found[-1] == 1 - F(11, 20) ** 20  # it makes all twenty shots


class TestLuck:
    def test_accurate_turns_a_miss_by_2_or_less(self):
        assert hit(ask({"luck": 1})) == F(9 + 2, 20)  # two 6s and two 7s, half the time

    def test_accurate_never_turns_an_x(self):
        assert hit(ask({"skill": 9, "luck": 1})) == F(33, 40)  # 16 faces, and half of the 10

    def test_one_token_a_result(self):
        assert hit(ask({"luck": 10})) == F(11, 20)  # as with one

    def test_a_flip_spends_the_token_either_way(self):
        # Two misses: a clear one (7/20) then any with the token (9/20), or a lost flip (2/20) then any without (11/20).
        assert removal(ask({"luck": 1}, {}, {"health": 1}, actions=2))[1] == 1 - F(7 * 9 + 2 * 11, 400)

    def test_a_dodge_turns_a_hit_by_less_than_2(self):
        assert hit(ask({}, {}, {"luck": 1})) == F(9 - 1, 20)  # the 4 and the 5, half the time

    def test_the_critical_face_cannot_be_dodged(self):
        assert hit(ask({"skill": 1}, {}, {"luck": 1})) == F(3 + 1, 20)  # and half of the two other 1s

    def test_neither_side_answers_the_others_flip(self):
        assert hit(ask({"luck": 1}, {}, {"luck": 1})) == F(9 + 2 - 1, 20)

    def test_tough_takes_1_off_after_armor(self):
        # Armor 1 leaves 1 a third of the time and 2 otherwise; a flip takes 1 off half of each.
        assert damage(ask({}, MINE, {"luck": 1, **physical(1)})) == {0: F(1, 6), 1: F(1, 2), 2: F(1, 3)}

    @pytest.mark.parametrize(("tokens", "toughed"), [(1, F(7, 40)), (2, F(8, 40))])
    def test_the_hit_and_the_damage_are_two_results(self, tokens, toughed):
        # Half of the 7 clear hits; with a second token, half of the one face's worth of lost dodges too.
        assert damage(ask({}, {}, {"luck": tokens}))[1] == toughed

    def test_each_use_can_be_switched_off(self):
        off = dict.fromkeys(("accurate", "dodge", "tough"), False)
        assert damage(ask({"luck": 2}, {}, {"luck": 2}, luck=off)) == {0: F(11, 20), 2: F(9, 20)}  # as with no luck

    @pytest.mark.parametrize(("renews", "misses"), [(True, F(9, 20) ** 2), (False, F(85, 400))])
    def test_renewed_luck_is_back_each_round(self, renews, misses):
        # With a token a shot misses 9 in 20. Unrenewed, it is 7 × 9 + 2 × 11, as above.
        answer = ask({"luck": 1, "renews_luck": renews}, {"slow": True}, {"health": 1}, actions=2)
        assert removal(answer)[1] == 1 - misses

    def test_a_targets_renewed_luck_is_back_too(self):
        # With a token to dodge, each shot misses 12 in 20.
        answer = ask({}, {"slow": True}, {"health": 1, "luck": 1, "renews_luck": True}, actions=2)
        assert removal(answer)[1] == 1 - F(12, 20) ** 2


class TestCriticals:
    @staticmethod
    def first_critical(meter, attacker=None, weapon=None, **more):
        """Only a critical attack harms, and it removes."""
        critical = {"critical": {"meter": meter, "damage": 1}}
        attacker = {"criticals": True} | (attacker or {})
        return removal(ask(attacker, HARMLESS | critical | (weapon or {}), {"health": 1}, actions=3, **more))

    def test_a_hit_earns_a_point_and_the_critical_face_two(self):
        # Two points in one action: 3/20. In two: that, or a plain hit then any (6 × 9), or a miss then 3 (11 × 3).
        assert self.first_critical(2) == [0, F(3, 20), F(60 + 54 + 33, 400)]

    def test_a_model_without_criticals_earns_none(self):
        assert self.first_critical(1, {"criticals": False}) == [0, 0, 0]

    def test_walked_fire_earns_one_point_an_action(self):
        # Each of two actions needs a hit among its three shots.
        assert self.first_critical(2, {}, {"shots": 3}) == [0, 0, (1 - F(11, 20) ** 3) ** 2]

    def test_the_attack_is_one_sure_shot_that_cannot_be_dodged(self):
        # 5 energy, once, past physical armor; tough takes 1 off half the time.
        weapon = {"shots": 3, "critical": {"meter": 2, "damage": 5, "damage_type": "energy"}}
        answer = ask({"skill": 0, "criticals": True, "critical_points": 2}, weapon, {"luck": 2, **physical(4, 4)})
        assert (hit(answer), damage(answer)) == (1, {4: F(1, 2), 5: F(1, 2)})

    def test_the_attack_empties_the_meter_and_earns_nothing(self):
        # The second critical is the third action, if the second hits.
        weapon = HARMLESS | {"critical": {"meter": 1, "damage": 1}}
        answer = ask({"criticals": True, "critical_points": 1}, weapon, {"health": 2}, actions=3)
        assert removal(answer) == [0, 0, F(9, 20)]

    def test_extra_critical_is_off_unless_asked(self):
        assert self.first_critical(2, {"luck": 1})[1] == F(3, 20)  # the critical face alone

    @pytest.mark.parametrize(("tokens", "faces"), [(1, 3 + 3), (2, 3 + 3 + 1)])
    def test_extra_critical_adds_a_point_and_may_follow_accurate(self, tokens, faces):
        # Half of the 6 plain hits; with a second token, half of the 2 that accurate wins too.
        assert self.first_critical(2, {"luck": tokens}, luck={"extra_critical": True})[1] == F(faces, 20)

    def test_extra_critical_is_never_flipped_with_walked_fire(self):
        # No second point in one action; and the token is kept for accurate, so the odds are those without it.
        on, off = (self.first_critical(2, {"luck": 1}, {"shots": 2}, luck={"extra_critical": x}) for x in (True, False))
        assert (on[1], on) == (0, off)

    @pytest.mark.parametrize(("area", "faces"), [(False, 8), (True, 9)])
    def test_a_dodged_shot_earns_a_point_only_with_an_area(self, area, faces):
        # 9 faces hit, and one face's worth is dodged.
        weapon = HARMLESS | {"area": area, "critical": {"meter": 1, "damage": 2}}
        assert removal(ask({"criticals": True}, weapon, {"health": 1, "luck": 1}, actions=2))[1] == F(faces, 20)

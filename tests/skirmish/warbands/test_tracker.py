"""The rules that the table applies as activations and rounds pass."""

import copy
import json
import random
from fractions import Fraction

import pytest

from core.faults import InvalidInput
from skirmish.engine.table import Table
from skirmish.engine.table_state import TABLE_EVENT_KINDS, TableEvent
from skirmish.engine.terms import CONDITIONS
from skirmish.warbands.attack_fields import attack_fields, target_fields
from skirmish.warbands.profiles import model_profile
from tests.skirmish.calculator.asking import answer_to, hit
from tests.skirmish.warbands.bands import CHIEF, CREW, DOG, lineup

pytestmark = pytest.mark.django_db

DIVER = {"unit": "dry-diver"}  # 6 health, Luck 3, neutral
BUOY = {"unit": "watch-buoy"}


class Game(Table):
    def __init__(self, *units):
        super().__init__(lineup(*units).warband)

    def do(self, *event):
        self.apply(TableEvent(*event))
        return [note.outcome for note in self.notes]

    def refused(self, *event):
        before = copy.deepcopy(self.miniatures)
        with pytest.raises(InvalidInput) as refusal:
            self.apply(TableEvent(*event))
        assert self.miniatures == before
        return refusal.value.faults[0].code

    def shown(self, who):
        figure = self.miniatures[who]
        return model_profile(self.profile(who), self.warband.squads[figure.unit].weapons, frozenset(figure.conditions))


def armed(*weapons, **more):
    return Game(DIVER | {"weapons": list(weapons), **more}, DIVER)


def test_damage_fills_the_suit_then_the_wearer_and_the_suit_turns_over():
    game = Game(CHIEF)
    chief = game.miniatures[0]
    assert (game.do("damage", 0, 0, 3), chief.suit_damage, chief.wounds) == ([], 3, 0)
    assert game.profile(0).attribute("strength") == 9
    assert (game.do("damage", 0, 0, 3), chief.suit_damage, chief.wounds) == (["degraded"], 4, 2)
    assert (game.profile(0).attribute("strength"), "falls" in game.profile(0).immune) == (7, True)
    game.do("repair", 0, 0, 1)
    assert game.profile(0).attribute("strength") == 9


def test_a_model_is_removed_at_its_health_and_each_of_a_unit_has_its_own_wounds():
    game = Game(CREW)
    assert (game.do("damage", 1, 0, 4), game.do("damage", 1, 0, 9)) == ([], ["removed"])
    assert [(f.wounds, f.is_removed) for f in game.miniatures] == [(0, False), (5, True), (0, False)]
    assert game.refused("activate", 1) == "model_removed"
    game.do("heal", 1, 0, 1)
    assert (game.miniatures[1].wounds, game.miniatures[1].is_removed) == (4, False)


def test_a_model_activates_once_a_round():
    game = armed()
    game.do("activate", 0)
    game.do("activate", 1)
    assert (game.active, game.refused("activate", 0), game.refused("finish", 0)) == (
        1,
        "already_activated",
        "not_active",
    )
    game.do("round")
    game.do("activate", 0)
    assert (game.round, game.active) == (2, 0)


def test_a_slow_weapon_fires_once_and_reloads_as_its_next_activation_starts():
    game = armed("whaling-cannon")
    game.do("activate", 0)
    game.do("miss", 0, 0)
    game.do("round")
    assert game.refused("hit", 0, 0) == "weapon_empty"
    assert (game.do("activate", 0), game.refusal(TableEvent("hit", 0, 0))) == (["reloaded"], None)


def test_a_primed_weapon_spends_its_gathered_tokens_and_has_no_critical_attack():
    game = armed("eel-battery", heroic=True)
    game.do("tokens", 0, 0, 1)
    assert game.refused("hit", 0, 0) == "not_primed"
    game.do("tokens", 0, 0, 1)
    assert (game.refused("tokens", 0, 0, 1), game.refused("critical", 0, 0)) == ("counter_full", "no_criticals")
    game.do("critical_face", 0, 0)
    assert (game.miniatures[0].weapons[0].tokens, game.miniatures[0].weapons[0].meter) == (0, 0)


def test_hits_fill_the_meter_and_a_critical_attack_empties_it():
    game, meters = armed("customs-carbine", heroic=True), []
    assert game.refused("critical", 0, 0) == "meter_not_full"
    for kind in ("miss", "critical_face", "critical_face", "critical", "hit"):
        game.do(kind, 0, 0)
        meters.append(game.miniatures[0].weapons[0].meter)
    assert meters == [0, 2, 3, 0, 1]


def test_walked_fire_earns_one_point_an_action_and_a_plain_model_none():
    hero, plain = armed("rivet-repeater", heroic=True), armed("rivet-repeater")
    for game in (hero, plain):
        game.do("critical_face", 0, 0)
    assert [game.miniatures[0].weapons[0].meter for game in (hero, plain)] == [1, 0]
    assert plain.refused("meter", 0, 0, 1) == "no_criticals"


def test_a_mine_is_armed_from_its_players_next_turn_and_goes_off_once():
    game = Game(CREW | {"weapons": ["horned-mine"]}, DIVER)
    game.do("activate", 0)
    game.do("lay", 0, 0)
    assert game.do("activate", 1) == []  # of the same unit, and so in the same turn
    assert (game.refused("explode", 0, 0), game.refused("lay", 0, 0)) == ("mine_not_armed", "mine_laid")
    game.do("damage", 0, 0, 5)
    assert game.do("activate", 3) == ["mine_armed"]
    game.do("explode", 0, 0)
    assert (game.miniatures[0].weapons[0].mine, game.refused("explode", 0, 0)) == ("spent", "mine_not_armed")


def test_a_mine_laid_before_its_layer_is_activated_waits_for_the_next_turn():
    game = armed("horned-mine")
    game.do("lay", 0, 0)
    assert (game.do("activate", 0), game.do("activate", 1)) == ([], ["mine_armed"])


def test_a_model_comes_back_though_its_health_has_fallen_since():
    game = Game(CHIEF, DOG)
    for event in (("aura", 1, 0, 1), ("damage", 1, 0, 30), ("damage", 0, 0, 30), ("heal", 1, 0, 1)):
        game.do(*event)
    assert (game.miniatures[1].is_removed, game.profile(1).health - game.miniatures[1].wounds) == (False, 1)


def test_fire_burns_as_the_activation_starts_and_then_a_flip_decides():
    game = Game(DIVER)
    diver = game.miniatures[0]
    game.do("gain", 0, "on_fire")
    assert (game.do("activate", 0), diver.wounds, diver.flips_due) == (["burned"], 1, [1])
    game.do("flip", 0, 0, 0)
    assert (diver.conditions, game.refused("flip", 0, 0, 1)) == ({"on_fire"}, "no_flip_due")
    for event in (("round",), ("activate", 0), ("flip", 0, 0, 1)):
        game.do(*event)
    assert (diver.conditions, diver.wounds) == (set(), 2)


def test_a_model_that_its_fire_removes_owes_no_flip():
    game = armed()
    game.do("damage", 0, 0, 5)
    game.do("gain", 0, "on_fire")
    assert (game.do("activate", 0), game.active, game.miniatures[0].flips_due) == (["burned", "removed"], None, [])


def test_fire_and_frozen_replace_each_other():
    game, held = armed(), []
    for condition in ("on_fire", "frozen", "on_fire"):
        game.do("gain", 0, condition)
        held.append(set(game.miniatures[0].conditions))
    assert held == [{"on_fire"}, {"frozen"}, {"on_fire"}]


def test_frozen_lasts_to_the_end_of_the_activation():
    game = armed()
    game.do("gain", 0, "frozen")
    game.do("round")
    game.do("activate", 0)
    assert (game.shown(0).attributes["agility"], game.shown(0).charge) == (3, "yellow")
    assert (game.do("finish", 0), game.shown(0).attributes["agility"]) == (["thawed"], 5)


def test_conditions_add_up():
    game = Game({"unit": "sand-lurcher"})
    for condition in ("frozen", "injured_arm", "injured_leg", "poisoned"):
        game.do("gain", 0, condition)
    shown = game.shown(0)
    assert (shown.attributes["perception"], shown.weapons[0].skill, shown.move) == (3, 2, "yellow")


def test_poison_hurts_each_activation_until_an_item_cures_it():
    game = armed(items=["kelp-poultice", "vinegar-flask"])
    game.do("gain", 1, "poisoned")
    assert game.refused("use", 0, 0, 1) == "nothing_to_mend"
    for event in (("activate", 1), ("round",), ("activate", 1), ("use", 0, 1, 1), ("round",), ("activate", 1)):
        game.do(*event)
    assert (game.miniatures[1].wounds, game.refused("use", 0, 1, 1)) == (2, "item_used")


def test_an_injury_is_cured_by_the_item_for_that_kind_of_model():
    game = Game(DIVER | {"items": ["kelp-poultice", "caulking-kit"]}, {"unit": "deck-swabber"})
    for event in (("gain", 1, "injured_arm"), ("gain", 1, "injured_leg"), ("damage", 1, 0, 4)):
        game.do(*event)
    assert (game.refused("use", 0, 0, 1), game.refused("gain", 1, "poisoned")) == (
        "item_not_for",
        "immune_to_condition",
    )
    game.do("use", 0, 1, 1)
    assert (game.miniatures[1].conditions, game.miniatures[1].wounds) == (set(), 1)


def test_a_stunned_model_must_come_round_before_it_acts():
    game = armed("gull-gun", "horned-mine", items=["hot-grog"])
    game.do("gain", 0, "stunned")
    game.do("activate", 0)
    assert {game.refused(*event) for event in (("hit", 0, 0), ("lay", 0, 1), ("use", 0, 0, 0))} == {"model_stunned"}
    game.do("lose", 0, "stunned")
    assert game.refusal(TableEvent("hit", 0, 0)) is None


def test_a_heroic_model_starts_with_its_luck_and_a_round_does_not_renew_it():
    game = armed(heroic=True)
    assert ([figure.luck for figure in game.miniatures], game.refused("luck", 0, 0, 1)) == ([3, 0], "counter_full")
    game.do("luck", 0, 0, -1)
    game.do("round")
    assert (game.miniatures[0].luck, game.refused("luck", 1, 0, -1)) == (2, "none_left")


def test_a_dog_gets_its_handlers_luck_each_round_and_flips_it_only_in_the_aura():
    game = Game(CHIEF, DOG)
    assert (game.miniatures[1].luck, game.usable_luck(1), game.refused("luck", 1, 0, -1)) == (3, 0, "dog_not_heroic")
    game.do("aura", 1, 0, 1)
    game.do("luck", 1, 0, -1)
    assert (game.usable_luck(1), game.refused("luck", 1, 0, 1)) == (2, "dog_luck_fixed")
    assert (game.do("round"), game.usable_luck(1)) == (["luck_renewed"], 3)


def test_a_dog_keeps_its_meter_but_uses_it_only_while_heroic():
    game = Game(CHIEF, DOG)
    for event in (("aura", 1, 0, 1), ("critical_face", 1, 0), ("aura", 1, 0, 0), ("hit", 1, 0)):
        game.do(*event)
    assert (game.miniatures[1].weapons[0].meter, game.refused("critical", 1, 0)) == (2, "no_criticals")
    game.do("aura", 1, 0, 1)
    assert game.refusal(TableEvent("critical", 1, 0)) is None


def test_a_removed_leader_takes_its_bonuses_along_but_not_the_faction():
    game = Game(CHIEF, DOG, DOG)
    for event in (("aura", 1, 0, 1), ("aura", 2, 0, 1), ("damage", 1, 0, 5)):
        game.do(*event)
    assert game.do("damage", 0, 0, 11) == ["degraded", "removed"]
    assert (game.do("activate", 1), game.do("activate", 2)) == (["removed"], [])  # they are no longer heroic
    assert [figure.is_removed for figure in game.miniatures] == [True, True, False]
    assert {change.kind for change in game.profile(2).changes} == {"faction"}


def test_an_aura_that_gives_an_immunity_ends_that_condition():
    game = Game({"unit": "doctor-february", "leader": "old-salt"}, DIVER)
    game.do("gain", 1, "on_fire")
    assert (game.do("aura", 1, 0, 1), game.miniatures[1].conditions) == (["condition_ended"], set())


def test_a_turret_spends_a_reaction_a_shot_and_has_its_number_again_each_round():
    game = Game(BUOY)
    game.do("hit", 0, 0)
    game.do("round")
    assert game.miniatures[0].reactions == 2
    game.do("hit", 0, 0)
    game.do("miss", 0, 0)
    assert (game.refused("hit", 0, 0), game.refused("activate", 0)) == ("no_reactions", "turret_activation")


def test_the_present_state_reaches_the_calculator():
    game = Game(DIVER | {"weapons": ["boathook"], "heroic": True}, CHIEF)
    for event in (("luck", 0, 0, -3), ("gain", 0, "injured_arm"), ("damage", 1, 0, 6), ("luck", 1, 0, -3)):
        game.do(*event)
    answer = answer_to(attack_fields(game, 0, 0) | target_fields(game, 1))
    # Strength 6, +1 from the faction, −2 for the arm. The chief has 7 health, and 2 wounds under a broken suit.
    assert (answer["shot"]["target_number"], hit(answer), answer["shot"]["lasts"]) == (5, Fraction(9, 20), 5)


@pytest.mark.parametrize("seed", range(4))
def test_any_game_replays_to_the_same_state_which_the_calculator_takes(seed):
    rng = random.Random(seed)
    medic = {"unit": "doctor-february", "weapons": ["eel-battery", "cold-snap"], "items": ["hot-grog", "kelp-poultice"]}
    gunner = {"unit": "harpooner", "models": 2, "weapons": ["whaling-cannon"]}
    game, events = Game(CHIEF, DOG, medic, gunner, BUOY, {"unit": "mother-capstan", "weapons": ["gull-gun"]}), []
    for _ in range(1500):
        kind = rng.choice(TABLE_EVENT_KINDS)
        what = rng.choice(CONDITIONS if kind in ("gain", "lose") else (0, 0, 0, 1, 5, -1, "x"))
        if not game.refusal(event := TableEvent(kind, rng.randrange(-1, 8), what, rng.choice((-1, 0, 1, 1, 2)))):
            game.apply(event)
            events.append(event)
    assert len(events) > 200
    again = Table(game.warband)
    for row in json.loads(json.dumps(events)):
        again.apply(TableEvent(*row))
    assert again.miniatures == game.miniatures
    for who in game.standing.values():
        shot = answer_to(attack_fields(game, who, 0) | target_fields(game, who) | {"actions": 1})["shot"]
        figure, suit = game.miniatures[who], game.model(who).power_armor
        assert shot["lasts"] == game.profile(who).health - figure.all_wounds + (
            suit.endurance - figure.suit_damage if suit else 0
        )


def test_radiation_turns_wounds_first_and_is_healed_back_into_them():
    game = Game(DIVER, BUOY)
    diver = game.miniatures[0]
    game.do("damage", 0, 0, 3)
    assert (game.do("radiation", 0, 0, 4), diver.wounds, diver.radiation) == ([], 0, 4)  # 3 turned, and 1 added
    assert target_fields(game, 0)["target"]["radiation_wounds"] == 4
    assert (game.refused("heal", 0, 0, 1), game.refused("radiation", 1, 0, 1)) == (
        "radiation_only",
        "immune_to_radiation",
    )
    assert (game.do("heal_radiation", 0, 0, 1), diver.wounds, diver.radiation) == ([], 1, 3)
    assert game.do("damage", 0, 0, 2) == ["removed"]  # 3 + 3 of 6


def test_a_model_that_radiation_removed_can_be_brought_back():
    game = Game(DIVER)
    assert game.do("radiation", 0, 0, 9) == ["removed"]
    game.do("heal", 0, 0, 1)
    assert (game.miniatures[0].is_removed, game.miniatures[0].radiation) == (False, 5)


def test_a_suits_strong_armor_blocks_fire_and_poison_goes_past_it():
    game = Game(CHIEF)
    game.do("gain", 0, "on_fire")
    game.do("gain", 0, "poisoned")
    assert game.do("activate", 0) == ["fire_blocked", "poisoned"]
    assert (game.miniatures[0].suit_damage, game.miniatures[0].wounds, game.miniatures[0].flips_due) == (0, 1, [1])


def test_a_burning_turret_has_its_flip_as_the_round_starts():
    game = Game(BUOY)
    game.do("gain", 0, "on_fire")
    assert (game.do("round"), game.miniatures[0].flips_due) == (["burned"], [2])
    game.do("flip", 0, 0, 1)
    assert game.do("round") == []


def test_a_dog_stays_heroic_until_its_next_activation_when_its_handler_falls():
    game = Game(CHIEF, DOG)
    game.do("aura", 1, 0, 1)
    game.do("damage", 1, 0, 5)  # of 5 + 1
    game.do("damage", 0, 0, 30)
    assert (game.miniatures[1].is_removed, game.profile(1).health) == (False, 6)
    assert answer_to(attack_fields(game, 1, 0) | target_fields(game, 1))["shot"]["lasts"] == 1
    assert game.do("activate", 1) == ["removed"]


def test_a_mod_that_does_not_fit_changes_no_figure():
    def figures(**mods):
        game = Game(DIVER | {"weapons": [{"card": "gull-gun", "mod": mods.pop("mod", None)}]} | mods)
        shown = game.shown(0)
        odds = answer_to(attack_fields(game, 0, 0) | target_fields(game, 0))
        return shown.protection, shown.weapons[0].damage, shown.weapons[0].bands, shown.weapons[0].lines, odds["ko"]

    assert figures(mod="narwhal-tip", armor_mod="rope-fenders") == figures()

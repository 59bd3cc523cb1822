"""What holds of every answer, on seeded random games."""

from itertools import pairwise, takewhile

import pytest

from tests.rules.random_cases import finished_cases

ROLES = ("attacker", "defender")
SOFTENING = ("shield_hit", "endure")  # rows that follow a strike, and tell why it took less HP


@pytest.fixture(scope="module")
def cases():
    return finished_cases(500)


def test_damage_outcomes_ascend_and_their_chances_sum_to_one(cases):
    for seed, *_, answer in cases:
        damages = [row["damage"] for row in answer["damage"]["outcomes"]]
        assert damages == sorted(set(damages)), seed
        assert (answer["damage"]["min"], answer["damage"]["max"]) == (damages[0], damages[-1]), seed
        assert min(answer.outcomes.values()) > 0, seed
        assert sum(answer.outcomes.values()) == 1, seed


def test_cumulative_odds_grow_from_row_to_row_and_never_pass_one(cases):
    for seed, *_, answer in cases:
        assert all(a < b for a, b in pairwise([0, *answer.odds])), seed
        assert all(a < b <= 1 for a, b in pairwise([answer.on_entry, *answer.odds.values()])), seed


def test_on_hit_lies_between_the_last_turns_end_and_this_ones(cases):
    for seed, *_, answer in cases:
        before = answer.on_entry
        for hits, by_turn_end in answer.odds.items():
            assert before <= answer.on_hit[hits] <= by_turn_end, seed
            before = by_turn_end


def test_possible_guaranteed_and_stopped_follow_from_the_odds(cases):
    for seed, *_, answer in cases:
        chances = {0: answer.on_entry} | answer.odds
        assert answer["ko"]["possible"] == min((hits for hits, p in chances.items() if p), default=None), seed
        assert answer.hits == min((hits for hits, p in chances.items() if p == 1), default=None), seed
        assert (answer.stopped is None) == (answer.hits is not None), seed


def test_hp_follows_from_row_to_row_of_the_ledger(cases):
    for seed, *_, answer in cases:
        hp = {role: answer[role]["hp"] for role in ROLES}
        for number, row in enumerate(answer["ledger"]):
            if row["kind"] == "strike":
                after = takewhile(lambda each: each["kind"] in SOFTENING, answer["ledger"][number + 1 :])
                softened = {each["kind"]: each["amount"] for each in after}
                loss = row["amount"] - softened.get("shield_hit", 0)
                hp["defender"] = max(1 if "endure" in softened else 0, hp["defender"] - loss)
            elif row["kind"] in ("hurt", "heal"):
                assert row["amount"] > 0, seed
                hp[row["side"]] += row["amount"] if row["kind"] == "heal" else -row["amount"]
            assert {role: row[f"{role}_hp"] for role in ROLES} == hp, seed
            assert all(0 <= hp[role] <= answer[role]["stats"]["hp"] for role in ROLES), seed


def test_a_hero_goes_down_once_in_the_ledger_and_nothing_changes_it_after(cases):
    for seed, *_, answer in cases:
        for role in ROLES:
            # Hazards belong to a side, and a countdown goes on whoever is down.
            at_zero = [r["kind"] for r in answer["ledger"] if r["side"] == role and not r[f"{role}_hp"]]
            at_zero = [kind for kind in at_zero if kind not in ("hazard", "clear_hazards", "buff_end", "shield_hit")]
            assert at_zero in ([], ["strike", "down"], ["hurt", "down"]), seed


def test_the_ledger_has_one_use_a_turn_unless_an_effect_comes_first(cases):
    for seed, pack, _, request, answer in cases:
        turns = [row["turn"] for row in answer["ledger"]]
        assert turns == sorted(turns), seed
        uses = [row["turn"] for row in answer.rows("use")]
        assert uses == sorted(set(uses)), seed
        assert "before_use" in str((pack, request)) or uses == list(range(1, turns[-1] + 1)), seed


def test_the_ledger_ends_in_the_likeliest_ending(cases):
    for seed, *_, answer in cases:
        cumulative = {0: answer.on_entry} | answer.odds
        ko_on = {turn: cumulative[turn] - cumulative.get(before, 0) for before, turn in pairwise([None, *cumulative])}
        last = answer["ledger"][-1]
        no_ko = 1 - sum(ko_on.values())
        if not last["defender_hp"]:
            assert ko_on.get(last["turn"]) == max(ko_on.values()) > 0, seed
            # The attacker may fall on any turn, so only running out of uses is known to be one ending.
            assert answer.stopped != "out_of_uses" or ko_on[last["turn"]] >= no_ko, seed
        else:
            assert no_ko >= max(ko_on.values()), seed
            assert last["attacker_hp"] or answer.stopped == "attacker_down", seed


def test_the_ledgers_first_use_deals_one_of_the_damage_outcomes(cases):
    for seed, *_, answer in cases:
        if any(row["turn"] == 1 for row in answer.rows("use")):
            assert sum(row["amount"] for row in answer.rows("strike") if row["turn"] == 1) in answer.outcomes, seed


def test_the_steps_end_on_the_ledgers_first_strike(cases):
    checked = 0
    for seed, *_, answer in cases:
        first_use = [row for row in answer["ledger"] if row["turn"] == 1 and row["kind"] in ("strike", "no_effect")]
        if first_use:
            checked += 1
            assert answer["steps"][-1]["exact"] == str(first_use[0]["amount"] or 0), seed
    assert checked > len(cases) * 0.7

import random
from fractions import Fraction

import pytest

from bench.attacks import draw
from calculator.calculate import calculate_many
from calculator.resolve import resolve
from calculator.schemas import CalcRequest
from core.odds import REQUEST_STEPS, Budget, WorkLimit
from packs.publish import publish
from packs.repository import PackRepository
from rules.engine.count import KoCount
from rules.engine.effects.hero import ChangeStage
from rules.engine.reference import fewest_hits, most_hits, reference_builds
from teambuilder.speed_order import Speed
from tests import hard_requests as hard
from tests.conftest import read_pack
from tests.rules.arena import catalogue_of, loadout_of

pytestmark = pytest.mark.django_db


def scenario_of(request):
    return resolve(CalcRequest.model_validate(request), PackRepository()).scenario


def flurry():
    sides = {"attacker": {"hero": "recrue"}, "defender": {"hero": "recrue", "item": "rations"}}
    return {"pack": "proving-ground", **sides, "skill": "flurry"}


@pytest.mark.parametrize(("uses", "strikes"), [(64, (1,)), (40, (2, 3)), (24, (2, 2, 3, 3, 4, 5))])
def test_a_count_with_two_thousand_live_states_finishes(post, uses, strikes):
    request = hard.two_thousand_states(uses, strikes)
    assert len(KoCount(scenario_of(request), Budget())._live) >= 2048
    assert post("/calc", request).json()["ko"]["stopped"] in (None, "out_of_uses")


def test_state_that_the_count_never_reads_does_not_branch():
    budget = Budget()
    assert KoCount(scenario_of(hard.unread_state()), budget).finish().guaranteed == 48  # 9,999 HP, 5 × 42 a use
    assert REQUEST_STEPS - budget.left < 5000


@pytest.mark.parametrize("make", [hard.endless_turns, hard.long_fractions, hard.many_stages, hard.many_spent])
def test_a_count_without_end_gives_a_partial_answer_that_says_so(post, make):
    answer = post("/calc", make()).json()
    assert (answer["ko"]["stopped"], answer["ko"]["guaranteed"]) == ("work_limit", None)
    assert "too_complex" in [warning["code"] for warning in answer["warnings"]]
    assert "too complex" in answer["text"]
    assert answer["ledger"][-1]["kind"] == "cut"
    assert sum(Fraction(outcome["chance"]["exact"]) for outcome in answer["damage"]["outcomes"]) == 1


@pytest.mark.parametrize("make", [hard.endless_first_use, hard.endless_entry])
def test_with_nothing_true_to_say_the_request_is_refused(post, make):
    response = post("/calc", make())
    assert (response.status_code, response.json()["errors"][0]["code"]) == (422, "too_complex")


def test_no_denominator_passes_a_thousand_digits(post):
    odds = post("/calc", hard.long_fractions()).json()["ko"]["odds"]
    assert 300 < max(len(row["by_turn_end"]["exact"].partition("/")[2]) for row in odds) <= 1000


def test_a_ledger_too_long_to_read_is_cut_and_the_count_is_not(post):
    answer = post("/calc", hard.many_events()).json()
    assert (len(answer["ledger"]), answer["ledger"][-1]["kind"]) == (2001, "cut")
    assert answer["ko"]["stopped"] == "out_of_uses"


def test_wherever_the_limit_falls_the_rows_given_are_exact():
    scenario = scenario_of(flurry())
    whole, lengths = KoCount(scenario, Budget()).finish(), set()
    for steps in range(300, 9000, 97):
        try:
            partial = KoCount(scenario, Budget(steps)).finish()
        except WorkLimit:
            continue
        assert partial.odds == [row for row in whole.odds if row.hits <= partial.turn]
        assert partial.stopped == ("work_limit" if partial.turn < whole.turn else whole.stopped)
        lengths.add(len(partial.odds))
    assert len(lengths) > 3


def test_wherever_the_limit_falls_the_range_is_right_or_unknown():
    scenario = scenario_of(flurry() | {"defender": {"hero": "recrue", "hp": 120}})
    whole, seen = reference_builds(scenario, Budget()), set()
    for steps in range(2500, 9000, 53):
        builds = reference_builds(scenario, Budget(steps))
        seen.add((fewest_hits(builds), most_hits(builds)))
    right = (fewest_hits(whole), most_hits(whole))
    assert {right, (right[0], None)} <= seen <= {right, (right[0], None), (None, None)}


def test_a_long_count_among_many_is_paid_for_once():
    short, long = (
        resolve(CalcRequest.model_validate(flurry() | {"skill": skill}), PackRepository())
        for skill in ("strike", "acid-rain")
    )
    calculations, together, apart = [long, *[short] * 999], Budget(), Budget()
    calculate_many(calculations, together)
    for each in calculations:
        KoCount(each.scenario, apart).finish()
    assert together.left == apart.left


def test_endless_requests_in_a_batch_do_not_starve_the_others(post):
    alone = post("/calc", flurry()).json()
    requests = [hard.endless_turns(), flurry(), hard.endless_entry(), hard.many_stages(), flurry()]
    results = post("/calc/batch", {"requests": requests}).json()["results"]
    assert results[0]["ko"]["stopped"] == results[3]["ko"]["stopped"] == "work_limit"
    assert results[2]["errors"][0]["code"] == "too_complex"
    assert [(result["ko"], result["text"]) for result in results[1::3]] == [(alone["ko"], alone["text"])] * 2


def test_a_hard_request_gets_as_far_wherever_it_stands_in_a_batch(post):
    hard_one = hard.many_conditions()
    first = post("/calc/batch", {"requests": [hard_one, flurry()]}).json()["results"][0]
    last = post("/calc/batch", {"requests": [flurry(), hard_one]}).json()["results"][1]
    assert first == last


def test_the_page_counts_as_far_as_the_api(post, client):
    answer = post("/calc", hard.many_conditions()).json()
    assert answer["warnings"][0]["message"] in client.get(answer["url"]).content.decode()


def test_work_is_paid_for_before_it_is_done(monkeypatch):
    done = []
    monkeypatch.setattr(ChangeStage, "apply", lambda *_: done.append(1))
    with pytest.raises(WorkLimit):
        KoCount(scenario_of(hard.wide_then_busy()), Budget(8000))
    assert 0 < len(done) < 4000  # of the 7,680 that the use holds


def test_a_batch_names_a_bounded_number_of_revisions(post):
    pinned = [publish(read_pack("pack.yaml") | {"name": f"Patch {n}"}).catalogue.pinned for n in range(17)]
    results = post("/calc/batch", {"requests": [flurry() | {"pack": name} for name in pinned * 2]}).json()["results"]
    codes = [result["errors"][0]["code"] if "errors" in result else None for result in results]
    assert codes == ([None] * 16 + ["too_many_packs"]) * 2


def test_a_full_batch_of_ordinary_requests_is_answered_in_full(post):
    rng = random.Random(1)
    results = post("/calc/batch", {"requests": [draw(rng)[0] for _ in range(1000)]}).json()["results"]
    assert [result["ko"]["stopped"] == "work_limit" for result in results] == [False] * 1000


def test_a_batch_that_is_too_much_finishes_as_many_as_it_can(post):
    sides = {"attacker": {"hero": "recrue"}, "defender": {"hero": "galet", "item": "tonic"}}
    results = post("/calc/batch", {"requests": [flurry() | sides] * 1000}).json()["results"]
    stopped = [result["ko"]["stopped"] for result in results]
    assert (set(stopped[:100]), stopped[-1]) == ({"out_of_uses"}, "work_limit")


@pytest.mark.parametrize("make", hard.DUELS)
def test_a_duel_without_end_gives_bounds_that_hold_its_value(post, make):
    answer = post("/duel", make()).json()
    assert answer["low"] < 0.5 < answer["high"]  # both sides are the same, so the value is a half
    assert (answer["outcome"], answer["warnings"][-1]["code"]) == ("open", "too_complex")
    assert "Estimate: ≈" in answer["text"]


def test_a_sequence_without_end_gives_the_steps_that_it_finished(post):
    request = hard.branching_sequence()
    answer = post("/calc/sequence", request).json()
    done = len(answer["steps"])
    assert 1 < done < 16
    assert [warning["code"] for warning in answer["warnings"]] == ["too_complex"]
    assert answer["text"].endswith(f"(too complex after step {done})")
    assert answer["steps"][:2] == post("/calc/sequence", request | {"steps": request["steps"][:2]}).json()["steps"]


def is_too_complex(answer):
    return "too_complex" in [fault["code"] for fault in answer.get("errors") or answer["warnings"]]


def test_buffs_that_feed_each_other_or_pile_up_meet_the_limit(post):
    publish(hard.buff_pack())
    for make in hard.WITH_BUFFS:
        assert is_too_complex(post("/calc", make()).json()), make.__name__
    assert is_too_complex(post("/battles/play", hard.battle_of_buffs_that_give_each_other()).json())
    for make in (hard.reaction_chains, hard.endless_product, hard.endless_stats):
        assert is_too_complex(post("/calc/sequence", hard.as_sequence(make())).json()), make.__name__
        duel = post("/duel", hard.as_duel(make())).json()
        assert (duel["low"], duel["high"], is_too_complex(duel)) == (0, 1, True), make.__name__


def test_a_speed_too_long_to_print_is_refused_though_the_count_does_not_read_it(post):
    publish(hard.buff_pack())
    request = hard.endless_stats()
    request["attacker"]["buffs"] = {}
    response = post("/calc", request)
    assert (response.status_code, is_too_complex(response.json())) == (422, True)


def test_a_hero_whose_speed_is_past_the_limit_is_listed_by_its_built_speed_as_not_exact():
    catalogue = catalogue_of(hard.buff_pack())
    side = loadout_of(catalogue, hard.endless_stats()["attacker"]).side
    speed = Speed.of(side, catalogue)
    assert (speed.value, speed.is_exact) == (100, False)


def test_a_hundred_multipliers_are_within_the_limit_and_exact(post):
    """Power 999 has a base of 419, and 419 × 0.9999¹⁰⁴ is 414.66…"""
    publish(hard.buff_pack())
    request = hard.endless_product()
    request["defender"]["buffs"] = {f"damper-{n}": None for n in range(13)}
    answer = post("/calc", request).json()
    assert (answer["damage"]["min"], answer["ko"]["guaranteed"]) == (414, 25)
    assert Fraction(answer["steps"][-2]["exact"]) == 419 * Fraction(9999, 10_000) ** 104

"""The starter's guards, stuns, screens and the like, played in battles: each does what its name says."""

from functools import cache
from types import SimpleNamespace

import pytest

from battles.record import resolve_teams
from packs.names import Suggester
from scripts.roster_report import STARTER, load
from teambuilder.schemas import MemberRequest
from tests.battles.ground import Match


@cache
def starter():
    return load(STARTER)


def hero(slug, *skills, item=None):
    """With no points and no trait, so its stats are the pack's."""
    return {"hero": slug, "skills": list(skills), "item": item}


def battle(ours, theirs, seed=0):
    """Each side is a hero, or a list of them."""
    teams = [team if isinstance(team, list) else [team] for team in (ours, theirs)]
    requests = [[MemberRequest.model_validate(member) for member in team] for team in teams]
    members, _warnings = resolve_teams(requests, starter(), Suggester())
    loadouts = [[member.loadout for member in team] for team in members]
    return Match(SimpleNamespace(catalogue=starter(), teams=teams, loadouts=loadouts), seed, logged=True)


def amounts(match, kind, side):
    return [event.amount for event in match.log if (event.kind, event.side) == (kind, side)]


def turns(match, kind, side):
    return [event.turn for event in match.log if (event.kind, event.side) == (kind, side)]


def buffs(match, side):
    return {slug for slug, _turns in match.position.side(side).buffs}


# Two plain foes. The first has 220 HP, 120 Atk and 95 Spe; the second 230 HP, 105 SpA and 75 Spe.
RESSAC = hero("ressac", "cannonade", "anchor-swing", "swab-the-deck", "marching-song")
ZEPHYRIN = hero("zephyrin", "mistral", "full-peal", "catch-a-breath", "dead-calm")


@pytest.mark.parametrize(("name", "guard"), [("grondin", "shutters-down"), ("chardon", "quickset-hedge")])
def test_a_guard_holds_only_every_other_turn(name, guard):
    match = battle(hero(name, guard, "grindstone"), RESSAC).play((guard, "cannonade"))
    assert match.legal[0] == ["grindstone"]
    match.play(("grindstone", "cannonade"), (guard, "cannonade"))
    assert turns(match, "strike", 0) == [2]


def test_the_shutters_stop_effect_skills_too():
    match = battle(hero("fournil", "shutters-down"), ZEPHYRIN).play(("shutters-down", "dead-calm"))
    assert match.hero(0)["stages"]["speed"] == 0


@pytest.mark.parametrize(("foe", "attack", "prick"), [(RESSAC, "cannonade", 18), (ZEPHYRIN, "mistral", 15)])
def test_the_hedge_pricks_by_the_stat_that_attacked_it(foe, attack, prick):
    match = battle(hero("chardon", "quickset-hedge"), foe).play(("quickset-hedge", attack))
    assert amounts(match, "hurt", 1) == [prick]


def test_a_stun_costs_one_turn_and_cannot_be_chained():
    match = battle(hero("salicorne", "bucket-of-ice"), RESSAC).play(*[("bucket-of-ice", "swab-the-deck")] * 3)
    assert turns(match.play((None, "swab-the-deck")), "cancel", 1) == [2]


def test_even_a_lucky_flinch_leaves_two_free_turns():
    gunner, wall = hero("ressac", "warning-shot", item="lucky-knucklebones"), hero("zephyrin", "sea-fret")
    matches = [battle(gunner, wall, seed).play(*[("warning-shot", "sea-fret")] * 5) for seed in range(30)]
    flinches = [turns(match, "cancel", 1) for match in matches]
    assert min(each[1] - each[0] for each in flinches if len(each) > 1) == 3


@pytest.mark.parametrize(
    ("screen", "foe", "attack"), [("earthworks", RESSAC, "anchor-swing"), ("sea-fret", ZEPHYRIN, "mistral")]
)
def test_a_screen_covers_a_teammate_until_it_ends(screen, foe, attack):
    idle = foe["skills"][2]
    match = battle([hero("fantoche", screen), hero("jusant", "bail-out")], foe)
    match.play((screen, idle), (1, idle), ("bail-out", idle), ("bail-out", idle), *[("bail-out", attack)] * 2)
    screened, bare = amounts(match, "strike", 0)
    assert screened == bare * 60 // 100


def test_the_mattock_breaks_a_screen_before_it_lands_and_ignores_stages():
    digger, wall = hero("grondin", "mattock", "bolt-the-door"), hero("torchis", "earthworks", "bolt-the-door")
    bare = battle(digger, hero("torchis", "patch-up")).play(("mattock", "patch-up"))
    match = battle(digger, wall).play(("bolt-the-door", "earthworks"), ("bolt-the-door",) * 2)
    assert amounts(match.play(("mattock", "bolt-the-door")), "strike", 1) == amounts(bare, "strike", 1)


def test_plaster_grows_with_defence_and_takes_the_strike():
    match = battle(hero("torchis", "coat-of-plaster", "bolt-the-door"), RESSAC)
    match.play(*[(skill, "swab-the-deck") for skill in ("coat-of-plaster", "bolt-the-door", "coat-of-plaster")])
    assert amounts(match, "shield", 0) == [80, 161]  # 70% of 115, then of 230
    assert match.play(("bolt-the-door", "anchor-swing")).hero(0)["hp"] == 225


def test_the_mortar_digs_in_then_must_fire():
    match = battle([hero("salpetre", "siege-mortar", "cannonade"), RESSAC], ZEPHYRIN)
    assert match.play(("siege-mortar", "mistral")).legal[0] == ["siege-mortar"]
    assert match.play(("siege-mortar", "mistral")).legal[0] == ["siege-mortar", "cannonade", 1]
    assert (turns(match, "strike", 1), match.hero(0)["uses"]["siege-mortar"]) == ([2], 4)


def test_mistletoe_feeds_its_sower_until_its_host_leaves():
    match = battle(hero("chardon", "mistletoe", "grindstone"), [RESSAC, ZEPHYRIN])
    match.play(("mistletoe", "cannonade"), ("grindstone", 1))
    assert amounts(match, "heal", 0) == amounts(match, "hurt", 1) == [18]


def test_the_loaf_feeds_whoever_is_there_next_turn():
    match = battle([hero("grondin", "grindstone"), hero("fournil", "slow-bake")], RESSAC)
    match.play(("grindstone", "anchor-swing"), (1, "swab-the-deck"), ("slow-bake", "swab-the-deck"))
    hurt = match.hero(0, 0)["hp"]
    assert match.play((0, "swab-the-deck")).hero(0)["hp"] == min(230, hurt + 115) > hurt


def test_the_parcel_goes_off_on_whoever_is_there_on_the_third_turn():
    match = battle(hero("amadou", "ticking-parcel"), [RESSAC, ZEPHYRIN])
    match.play(("ticking-parcel", "swab-the-deck"), ("ticking-parcel", 1), ("ticking-parcel", "catch-a-breath"))
    assert match.hp[1] == [220, 230 - 86]


def test_fantoche_taunts_a_faster_foe_before_it_moves_but_cannot_add_an_encore():
    match = battle(hero("fantoche", "caricature", "once-more"), RESSAC).play(("caricature", "marching-song"))
    assert (turns(match, "cancel", 1), match.legal[1]) == ([1], ["cannonade", "anchor-swing"])
    assert buffs(match.play(("once-more", "cannonade")), 1) == {"nettled"}


def test_an_encore_holds_two_more_turns_and_cannot_be_renewed_at_once():
    match, options = battle(hero("fantoche", "once-more"), RESSAC), []
    for _ in range(5):
        options.append(len(match.play(("once-more", "swab-the-deck")).legal[1]))
    assert options == [1, 1, 4, 4, 4]


def test_the_gin_trap_holds_its_prey_for_two_more_turns():
    match = battle(hero("grondin", "gin-trap", "grindstone"), [RESSAC, ZEPHYRIN])
    can_leave = [1 in match.play((skill, "swab-the-deck")).legal[1] for skill in ("gin-trap", *["grindstone"] * 2)]
    assert can_leave == [False, False, True]


def test_jusant_hits_runs_and_rests():
    match = battle([hero("jusant", "cast-off"), ZEPHYRIN], RESSAC).play(("cast-off", "anchor-swing"))
    assert (turns(match, "strike", 1), match.legal) == ([1], [[1], [None]])
    (damage,) = amounts(match, "strike", 0)
    assert match.play((1, None)).hp[0] == [215 - damage + 32, 230]


def test_smoke_forces_the_foe_out_of_its_boosts():
    match = battle(hero("tisonne", "smoke-out"), [RESSAC, ZEPHYRIN]).play(("smoke-out", "marching-song"))
    assert (match.position.members, match.hero(1, 0)["stages"]["attack"]) == ((0, 1), 0)


def test_an_ambush_comes_first_but_only_against_an_attack():
    match = battle(hero("tourbin", "lie-in-wait"), RESSAC)
    match.play(("lie-in-wait", "swab-the-deck"), ("lie-in-wait", "cannonade"))
    assert (turns(match, "cancel", 0), match.sides_of("strike")) == ([1], [1, 0])
    assert match.hero(0)["uses"] == {"lie-in-wait": 3}


def test_water_feeds_quicklime():
    match = battle(hero("chaufour", "earthworks"), RESSAC)
    match.play(("earthworks", "cannonade"), ("earthworks", "anchor-swing"))
    assert (turns(match, "strike", 0), amounts(match, "heal", 0)) == ([1], [26])
    assert match.hero(0)["stages"]["sp_attack"] == 1


def test_gerfaut_grows_only_on_a_ko():
    match = battle(hero("gerfaut", "windmill-kick"), [hero("sphaigne", "fester"), RESSAC])
    assert match.play(("windmill-kick", "fester")).hero(0)["stages"]["attack"] == 0
    assert (match.play(("windmill-kick", "fester")).hp[1][0], match.hero(0)["stages"]["attack"]) == (0, 1)


def test_chardon_takes_offence_at_a_cold_welcome():
    stages = battle(hero("chardon", "billhook"), hero("frimaire", "hoarfrost")).hero(0)["stages"]
    assert (stages["sp_attack"], stages["attack"]) == (-1, 2)


@pytest.mark.parametrize(
    ("name", "skill", "item", "stage"),
    [("verlan", "rough-draft", None, 1), ("tisonne", "open-furnace", "flat-iron", 0)],
)
def test_two_ways_round_a_skill_that_lowers_its_user(name, skill, item, stage):
    match = battle(hero(name, skill, item=item), RESSAC).play((skill, "swab-the-deck"))
    assert match.hero(0)["stages"]["sp_attack"] == stage


def test_a_cut_purse_is_gone_and_gives_no_second_bonus():
    match = battle(hero("limaille", "cut-the-purse"), RESSAC | {"item": "field-rations"})
    first, second = amounts(match.play(*[("cut-the-purse", "swab-the-deck")] * 2), "strike", 1)
    assert (first, amounts(match, "heal", 1)) == (second * 140 // 100, [])


def test_sloes_are_eaten_once_at_half_hp():
    match = battle(hero("fournil", "stoke-the-hearth", item="handful-of-sloes"), RESSAC)
    match.play(*[("stoke-the-hearth", "cannonade")] * 5)  # 50 a turn, of 245
    assert (turns(match, "remove_item", 0), amounts(match, "heal", 0)) == ([3], [61])


def test_bad_air_stops_healing():
    match = battle(hero("mephitine", "bad-air"), hero("gabarre", "bail-out")).play(("bad-air", "bail-out"))
    assert (turns(match, "use", 1), amounts(match, "heal", 1)) == ([1], [])


def test_a_flat_fee_ignores_defences_and_costs_two_uses():
    match = battle(hero("paraphe", "flat-fee"), hero("barbotine", "fresh-glaze"))
    match.play(*[("flat-fee", "fresh-glaze")] * 2)
    assert (amounts(match, "strike", 1), match.hero(1)["uses"]) == ([55, 55], {"fresh-glaze": 4})


def test_icy_steps_make_a_newcomer_late_with_a_contact_skill():
    match = battle(hero("frimaire", "water-the-steps"), [ZEPHYRIN, RESSAC])
    match.play(
        ("water-the-steps", "catch-a-breath"), ("water-the-steps", 1), *[("water-the-steps", "anchor-swing")] * 2
    )
    assert (amounts(match, "hurt", 1), match.sides_of("use")[-4:]) == ([11], [0, 1, 1, 0])

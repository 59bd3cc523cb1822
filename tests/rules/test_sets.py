"""A pack's sets: how they are checked, how a request uses one, and ours for a hero that has none."""

import pytest

from core.faults import InvalidInput
from packs.canonical import canonical_text
from packs.check import check_pack
from packs.publish import publish
from rules.engine.builds import build_faults
from rules.engine.roles import roles_of
from rules.sets import MAX_POOL, our_set, set_pool, sets_of
from tests.conftest import read_pack
from tests.rules.arena import arena_pack, buff, catalogue_of, effect_skill, hazard, hit, modifier, on, side

SWEEPER = {
    "slug": "sweeper",
    "name": {"en": "Sweeper", "fr": "Percée"},
    "item": "life-gem",
    "trait": {"up": "sp_attack", "down": "attack"},
    "points": {"sp_attack": 30, "speed": 30},
    "skills": ["flame-jet"],
}


def with_sets(*sets):
    """`proving-ground`, in which Braise has these sets."""
    pack = read_pack("pack.yaml") | {"slug": "with-sets", "name": "With sets"}
    braise = next(hero for hero in pack["heroes"] if hero["slug"] == "braise")
    pack["heroes"] = [braise | {"sets": list(sets)}, *(hero for hero in pack["heroes"] if hero is not braise)]
    return pack


@pytest.mark.parametrize(
    ("change", "path", "code"),
    [
        ({"points": {"speed": 31}}, ("points", "speed"), "points_stat"),
        ({"points": {"hp": 2, "attack": 30, "speed": 30}}, ("points",), "points_total"),
        ({"skills": ["flame-jet", "Flame Jet"]}, ("skills", 1), "skill_repeated"),
        ({"skills": ["boulder"]}, ("skills", 0), "skill_not_learned"),
        ({"skills": ["flame-jot"]}, ("skills", 0), "unknown"),
        ({"item": "nothing"}, ("item",), "unknown"),
        ({"trait": "nothing"}, ("trait",), "unknown"),
        ({"trait": {"up": "hp", "down": "hp"}}, ("trait",), "trait"),
        ({"slug": "other"}, ("name",), "name_clash"),
        ({"level": 5}, ("level",), "unknown_field"),
    ],
)
def test_an_illegal_set_is_refused_with_its_path(change, path, code):
    second = SWEEPER | ({} if "slug" in change else {"slug": "second", "name": "Second"}) | change
    with pytest.raises(InvalidInput) as refused:
        check_pack(with_sets(SWEEPER, second))
    assert [(fault.path, fault.code) for fault in refused.value.faults] == [(("heroes", 0, "sets", 1, *path), code)]


def test_a_sets_trait_is_stored_by_its_slug_however_it_is_written():
    pack = check_pack(with_sets(SWEEPER))
    by_slug = check_pack(with_sets(SWEEPER | {"trait": pack.heroes[0].sets[0].trait}))
    assert isinstance(pack.heroes[0].sets[0].trait, str)
    assert canonical_text(by_slug) == canonical_text(pack)


def test_a_set_may_name_a_default_trait():
    pack = with_sets(SWEEPER | {"trait": "speed-up-attack-down"})
    pack.pop("traits", None)
    assert check_pack(pack).heroes[0].sets[0].trait == "speed-up-attack-down"


@pytest.fixture
def ask(post):
    publish(with_sets(SWEEPER))
    return lambda route, **body: post(route, {"pack": "with-sets", **body}).json()


BY_SET = {"hero": "braise", "set": "percee"}
IN_FULL = {"hero": "braise"} | {key: SWEEPER[key] for key in ("item", "trait", "points", "skills")}
RONCE = {"hero": "ronce", "skills": ["sap"]}


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("/calc", lambda own: {"attacker": own, "defender": RONCE, "skill": "flame-jet"}),
        ("/calc/sequence", lambda own: {"attacker": RONCE, "defender": own, "steps": [{"skill": "sap"}]}),
        ("/duel", lambda own: {"sides": [own, RONCE]}),
        ("/duel/grid", lambda own: {"ours": [own], "theirs": [RONCE]}),
        ("/matchups", lambda own: {"ours": [own], "theirs": [RONCE]}),
        ("/solve/spread", lambda own: {"hero": own, "goals": [{"goal": "outspeed", "foe": own | {"points": {}}}]}),
        ("/battles/play", lambda own: {"teams": [[own], [RONCE]], "seed": 1, "choices": []}),
        ("/teams/export", lambda own: {"members": [own]}),
        ("/shares", lambda own: {"members": [own]}),
    ],
)
def test_a_set_stands_for_its_whole_build_on_every_route(ask, route, body):
    answer = ask(route, **body(BY_SET))
    assert "errors" not in answer
    assert answer == ask(route, **body(IN_FULL))


def test_a_set_fills_only_what_is_left_out(ask):
    given = {"points": {}, "item": "rations"}
    assert ask("/shares", members=[BY_SET | given]) == ask("/shares", members=[IN_FULL | given])
    assert ask("/shares", members=[BY_SET | {"item": None}]) == ask("/shares", members=[IN_FULL])


def test_an_unknown_set_is_named_with_the_heros_own(ask):
    members = [BY_SET | {"set": "wall"}, RONCE | {"set": "sweeper"}, BY_SET | {"hero": "nobody"}]
    errors = ask("/teams/validate", members=members)["errors"]
    assert [error["path"] for error in errors] == ["members.0.set", "members.1.set", "members.2.hero"]
    assert errors[0]["suggestions"] == ["sweeper"]


def test_a_hero_with_no_set_gets_a_legal_one_of_ours():
    catalogue = catalogue_of(with_sets(SWEEPER))
    for hero in catalogue.heroes.values():
        ((build, source),) = sets_of(catalogue, hero)
        assert (source is not None) == (hero.slug == "braise")
        assert build.skills
        assert build_faults(hero, build.points, build.item, build.skills) == []


def test_our_set_raises_the_stat_that_its_attacks_use_even_if_the_other_is_higher():
    pack = with_sets()
    braise = pack["heroes"][0]
    braise |= {"skills": ["strike"], "stats": braise["stats"] | {"attack": 50, "sp_attack": 150}}
    catalogue = catalogue_of(pack)
    build = our_set(catalogue, catalogue.heroes["braise"])
    assert (build.points.get("attack"), build.points.get("sp_attack")) == (30, None)
    assert build.hero.stats.sp_attack == 150


@pytest.mark.parametrize(
    ("effects", "is_held"),
    [
        ([modifier("scale_dealt", 120)], True),
        ([on("turn_end", "heal", percent=6)], True),
        ([modifier("scale_dealt", 120, only_if={"category": "special"})], False),
        ([modifier("scale_stat", 150, stat="sp_attack")], False),
        ([modifier("scale_dealt", 130), on("turn_end", "hurt", percent=10)], False),
    ],
)
def test_our_set_holds_only_an_item_that_plainly_helps(effects, is_held):
    catalogue = catalogue_of(arena_pack(attacker=side(item=effects)))
    assert (our_set(catalogue, catalogue.heroes["ann"]).item is not None) == is_held
    assert our_set(catalogue, catalogue.heroes["ann"], taken={"ring"}).item is None


def test_a_large_pack_is_narrowed_to_the_strongest_heroes_of_each_type():
    pack = arena_pack()
    ann = pack["heroes"][0]
    pack["heroes"] += [
        ann | {"slug": f"h{n}", "name": f"H{n}", "type": "steel", "stats": ann["stats"] | {"attack": 200 + n}}
        for n in range(200)
    ]
    chosen = {each.build.hero.slug for each in set_pool(catalogue_of(pack)).sets}
    assert chosen == {"ann", "bob", *(f"h{n}" for n in range(200 - MAX_POOL + 2, 200))}


@pytest.mark.parametrize(
    ("skill", "roles"),
    [
        (hit(), set()),
        (hit(priority=1), {"priority"}),
        (effect_skill(on("use", "hazard", hazard="mines"), priority=1), {"hazards"}),
        (hit(on("use", "clear_hazards")), {"removal"}),
        (hit(on("use", "clear_hazards", target="foe")), set()),
        (effect_skill(on("use", "buff", buff="wish")), {"healing"}),
        (effect_skill(on("use", "heal", percent=50, target="foe")), set()),
        (hit(on("use", "status", status="burn", target="foe")), {"status"}),
        (hit(on("use", "stage", stat="speed", by=1), on("use", "switch")), {"boosting", "pivot"}),
        (hit(on("use", "stage", stat="speed", by=-1)), set()),
    ],
)
def test_roles_are_read_from_effects(skill, roles):
    wish, mines = buff(on("expire", "heal", percent=50), turns=2), hazard(on("enter", "hurt", percent=10))
    catalogue = catalogue_of(arena_pack(skill, buffs={"wish": wish}, hazards={"mines": mines}))
    assert set(roles_of(catalogue, our_set(catalogue, catalogue.heroes["ann"]).loadout)) == roles

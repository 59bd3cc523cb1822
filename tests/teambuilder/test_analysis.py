"""Each expected value is worked out from tests/conformance/pack.yaml."""

import re
from html import unescape

import pytest

from teambuilder.against import Against
from teambuilder.analysis import coverage, defence, team_warnings
from teambuilder.speed_order import speed_ladder
from tests.calculator.page.conftest import parameters
from tests.teambuilder.player import PACK, RECRUIT, entry, lineup, patch

pytestmark = pytest.mark.django_db

FINISHED = RECRUIT | {"points": {"hp": 1, "attack": 30, "speed": 30}, "skills": ["strike", "jab", "ram", "mend"]}


def slugs(found):
    return [rival.foe.build.hero.slug for rival in found]


def advice_on(*members):
    team = lineup(*members)
    return team_warnings(team, defence(team))


def test_weaknesses_count_the_immunities_of_passives_and_items(owner):
    members = ({"hero": "ondee"}, {"hero": "braise", "item": "balloon"}, {"hero": "galet"})
    assert dict(defence(lineup(*members))) == {
        "plain": [1, 1, 0.5],
        "fire": [0.5, 0.5, 0.5],
        "water": [0, 2, 2],  # Wellspring
        "leaf": [2, 0.5, 2],
        "volt": [2, 1, 0],
        "stone": [1, 0, 1],  # Balloon
        "shade": [1, 1, 1],
    }
    assert owner.edit(owner.make(*members)).page.text("defence-summary") == "Weaknesses Water, Leaf"


@pytest.mark.parametrize(
    ("change", "net"),
    [({"once": True}, 0.5), ({"percent": 10}, 0.05), ({"only_if": {"skill_type": "water", "tag": "blade"}}, 0.5)],
)
def test_a_shield_that_may_let_damage_through_is_no_immunity(change, net):
    patch(lambda pack: entry(pack, "heroes", "ondee")["passive"]["effects"][0].update(change))
    assert dict(defence(lineup({"hero": "ondee"})))["water"] == [net]


def test_the_weaknesses_are_net_of_passives_and_mark_what_is_conditional_or_inexact(owner):
    """Recruits take ×2 from Stone by the chart."""
    shields = [
        {"do": "scale_taken", "percent": 75, "only_if": {"skill_type": "stone"}},
        {"do": "scale_taken", "percent": 50, "only_if": {"skill_type": "fire", "hp_at_least": 100}},
    ]
    patch(lambda pack: entry(pack, "heroes", "recrue")["passive"].update(effects=shields, unmodelled=True))
    page = owner.edit(owner.make({"hero": "recrue"})).page
    shown = page.text("defence")
    assert ("Stone1.51 !" in shown, "Fire1†0" in shown, shown.endswith("* Not exact")) == (True, True, True)
    assert "100*" in page.text("speed")


def test_coverage_is_each_members_best_attack_and_ignores_effect_skills(owner):
    skills = {"recrue": ["strike", "arc"], "ondee": ["venom"], "braise": ["fire-bolt"]}
    members = [{"hero": hero, "skills": known} for hero, known in skills.items()]
    assert dict(coverage(lineup(*members))) == {
        "plain": [1, None, 1],
        "fire": [1, None, 0.5],
        "water": [2, None, 0.5],
        "leaf": [1, None, 2],
        "volt": [1, None, 1],
        "stone": [0.5, None, 0.5],
        "shade": [1, None, 1],
    }
    summary = owner.edit(owner.make(*members)).page.text("coverage-summary")
    assert summary == "Coverage nothing ×2 on Plain, Fire, Volt, Stone, Shade"


def test_the_speed_ladder_with_ties():
    """Flore starts the terrain that doubles her speed."""
    bonuses = {"galet": 0, "recrue": 8, "braise": 0, "ronce": 3}
    team = lineup(*({"hero": h, "points": {"speed": n}} for h, n in bonuses.items()))
    rungs, slower = speed_ladder(team, Against(team.catalogue, spread="none").foes)
    assert [(r.member, r.speed, slugs(r.faster), slugs(r.tied), r.outspeeds) for r in rungs] == [
        (1, 108, ["flore", "voile"], ["braise"], 5),
        (2, 108, [], ["braise"], 5),
        (3, 50, ["recrue", "coeur-de-lion", "ondee"], [], 2),
        (0, 41, ["ronce"], ["galet"], 0),
    ]
    assert slower == []


def test_the_roster_takes_the_chosen_spread(owner, team):
    # 30 points for all, and Swift's 10% for those that do not need the Attack that it lowers.
    tab = owner.edit(team)
    shown = tab.change(spread="fast_attacker").text("speed")
    assert re.findall(r"[a-z] (\d{2,3})\b", shown.partition("·")[2]) == [
        "248",
        "161",
        "151",
        "130",
        "126",
        "111",
        "77",
        "71",
    ]
    assert "Rookie faster than 4 of 8 130 tied with Recruit 130" in shown
    assert "Rookie faster than 7 of 8" in tab.change(spread="none").text("speed")


def test_a_set_is_placed_by_its_speed_with_its_item_and_opens_its_duel(owner):
    def add_set(pack):
        pack["items"].append(
            {"slug": "wings", "name": "Wings", "effects": [{"do": "scale_stat", "stat": "speed", "percent": 300}]}
        )
        quick = {"slug": "quick", "name": "Quick", "item": "wings", "points": {"speed": 9}, "skills": ["strike"]}
        entry(pack, "heroes", "galet")["sets"] = [quick]

    patch(add_set)
    page = owner.edit(owner.make(RECRUIT)).page
    [rung] = page["analysis"]["rungs"]
    [link] = [link for link in rung["faster"]["links"] if "<bdi>Quick</bdi> <b>150</b>" in link]
    duel = parameters(unescape(link.split('"')[3]))
    assert (duel["d.item"], duel["d.skill1"], duel["a.hero"]) == ("wings", "strike", "recrue")
    assert "Flore Our set" in page.text("speed")


def test_a_slower_foe_that_slows_a_member_on_entry_is_not_shown_as_outsped(owner, post):
    slowing = {"do": "stage", "when": "enter", "target": "foe", "stat": "speed", "by": -2}
    patch(lambda pack: entry(pack, "heroes", "ondee")["passive"].update(effects=[slowing]))
    body = {"pack": PACK, "members": [{"hero": "recrue"}], "against": [{"hero": "ondee"}, {"hero": "galet"}]}
    [rung] = post("/teams/analysis", body).json()["speeds"]
    [met] = rung["exceptions"]
    assert (rung["speed"], rung["outspeeds"], met["member_speed"], met["speed"]) == (100, 1, 50, 71)
    page = owner.see(f"/teams/{owner.make({'hero': 'recrue'}).key}?spread=none")
    assert re.search(r"but not faster than Ond.e 71 against 50 .*Ond.e 71†", page.text("speed"))


def test_the_checklist_names_who_fills_each_role_and_asks_for_none_that_the_pack_lacks(owner, post):
    def roles():
        members = [RECRUIT, {"hero": "recrue", "skills": ["mend"]}]
        answer = post("/teams/analysis", {"pack": PACK, "members": members, "against": [RECRUIT]}).json()
        return {
            row["role"]: [(by["member"], by["kind"], by["slug"]) for by in row["given_by"]] for row in answer["roles"]
        }

    def forget_all_else(pack):
        for hero in pack["heroes"]:
            hero.update(skills=["strike", "jab", "mend"], passive={"name": "None"})
        pack["items"] = [entry(pack, "items", "rations")]

    filled = {"priority": [(0, "skill", "jab")], "healing": [(0, "item", "rations"), (1, "skill", "mend")]}
    assert roles().items() >= (filled | {"status": []}).items()
    page = owner.edit(owner.make(RECRUIT)).page
    assert [page.text(f"role-{role}") for role in ("priority", "status")] == [
        "Strikes first Rookie (Jab)",
        "Gives a status nobody",
    ]
    patch(forget_all_else)  # the pack still has the other skills, but no hero learns them
    assert roles() == filled


@pytest.mark.parametrize(
    ("change", "warnings"),
    [
        ({}, []),
        ({"points": {"attack": 30, "speed": 30}}, ["1 point is unspent."]),
        ({"points": {}}, ["61 points are unspent."]),
        ({"skills": ["strike"]}, ["3 skill slots are empty."]),
        ({"skills": []}, ["4 skill slots are empty."]),
        ({"trait": None}, ["It has no trait."]),
        ({"item": None}, ["It holds no item."]),
        ({"points": {"sp_attack": 1, "hp": 30, "speed": 30}}, ["It has points in SpA, which none of its skills uses."]),
        (
            {"trait": "keen"},
            ["Keen lowers Atk, which all its attacks use.", "Keen raises SpA, which none of its skills uses."],
        ),
        ({"trait": "keen", "skills": ["strike", "jab", "ram", "arc"]}, []),
        (
            {"trait": "hardy", "points": {"hp": 30, "defense": 30, "speed": 1}, "skills": ["mend", "sharpen"]},
            ["2 skill slots are empty.", "It has no attack."],
        ),
        (
            {"hero": "galet", "trait": "stout", "skills": ["body-blow"]},  # which strikes with Defense
            ["3 skill slots are empty.", "It has points in Atk, which none of its skills uses."],
        ),
        ({"item": "vest"}, ["Vest forbids Mend."]),
        ({"item": "war-band"}, []),
        ({"item": "mirror"}, ["Not modelled, so its figures are not exact: Mirror."]),
    ],
)
def test_warnings_on_a_member(change, warnings):
    assert advice_on(FINISHED | change) == [(0, text) for text in warnings]


def test_a_repeat_is_a_warning_on_the_second():
    assert advice_on(FINISHED, FINISHED) == [
        (1, "Recruit is already in this team."),
        (1, "Another hero already holds Rations."),
    ]


@pytest.mark.parametrize(
    ("others", "warnings"),
    [
        ([], []),
        (["recrue"], ["3 heroes are weak to Stone."]),
    ],
)
def test_three_heroes_with_one_weakness_are_a_warning(others, warnings):
    found = advice_on(*({"hero": hero} for hero in ("recrue", "braise", *others)))
    assert [text for member, text in found if member is None] == warnings


def test_enough_heroes_that_resist_make_up_for_a_weakness():
    weak, immune = [{"hero": "recrue"}] * 3, {"hero": "voile", "item": "balloon"}
    assert [(None, "3 heroes are weak to Stone.") in advice_on(*weak, *[immune] * n) for n in (1, 2)] == [True, False]

"""A team's threats, on `proving-ground` unless a test says otherwise."""

import pytest

from rules import rival_duels
from rules.engine.terms import STATS
from teambuilder.against import Against
from teambuilder.threats import find_threats
from teambuilder.views import threats as views
from tests.calculator.page.conftest import parameters
from tests.teambuilder.duels import WRONG_VERDICTS, duel_of_link
from tests.teambuilder.player import BRAISE, PACK, RECRUIT, Player, entry, lineup, patch, saved, share

pytestmark = pytest.mark.django_db

LONG_ENOUGH = 600  # seconds


@pytest.fixture(autouse=True)
def _nothing_cached():
    rival_duels.forget_duels()


def cells(page):
    return [cell for row in page["threats"]["rows"] for cell in row["cells"]]


def threats(team):
    return find_threats(team, Against(team.catalogue, spread="none").foes, LONG_ENOUGH).ranked


def duel_with(foe, member):
    return next(threat.duels[0] for threat in threats(lineup(member)) if threat.foe.build.hero.slug == foe)


def test_each_verdict_agrees_with_the_api_on_the_duel_that_it_links_to(owner, post):
    members = [case["shown_as_sure_winner"] for case in WRONG_VERDICTS[:3]]
    page = owner.fill_in(owner.edit(owner.make(*members, pack="starter")).page, "threats")
    assert "loss" in {cell["outcome"] for cell in cells(page)}
    for cell in cells(page):
        answer, (low, high, _estimate) = duel_of_link(post, cell["address"]), cell["bounds"]
        assert max(low, answer["low"]) <= min(high, answer["high"]) + 1e-9
        assert ("✓" in cell["mark"], "✕" in cell["mark"]) == (low == 1, high == 0)
        if cell["outcome"] in ("win", "loss"):
            assert answer["outcome"] == cell["outcome"]


def test_every_hero_is_counted_and_the_worst_comes_first():
    team = lineup(RECRUIT, BRAISE)
    found = threats(team)
    assert {threat.foe.build.hero.slug for threat in found} == set(team.catalogue.heroes)
    assert found[0].beats > found[-1].beats


def test_each_set_is_a_foe_with_its_own_item_and_skills_and_a_goal_takes_that_build(owner):
    def add_sets(pack):
        model = entry(pack, "heroes", "recrue")
        sets = [
            {"slug": "idle", "name": "Idle", "skills": ["mend"]},
            {"slug": "brute", "name": "Brute", "item": "war-band", "points": {"attack": 7}, "skills": ["jab"]},
        ]
        pack["heroes"] = [
            model,
            model | {"slug": "ogre", "name": "Ogre", "stats": dict.fromkeys(STATS, 900), "sets": sets},
        ]
        pack["items"] = [item for item in pack["items"] if "only_for" not in item]

    patch(add_sets)
    tab = owner.edit(team := owner.make(RECRUIT))
    rows = owner.fill_in(tab.page, "threats")["threats"]["rows"]
    assert (rows[0]["name"], rows[0]["origin"], rows[0]["beats"]) == ("Ogre", "Brute", 1)
    assert {row["origin"] for row in rows} == {"Brute", "Idle", "Our set"}
    duel = parameters(rows[0]["cells"][0]["address"])
    assert [duel[f"d.{name}"] for name in ("item", "points.attack", "skill1", "skill2")] == ["war-band", "7", "jab", ""]
    tab.press(f"aim-{rows[0]['id']}-survive")
    [goal] = saved(team)["members"][0]["goals"]
    assert (goal["foe"], goal["item"], goal["points"], goal["skill"]) == ("ogre", "war-band", {"attack": 7}, "jab")


def test_saving_solves_no_duel_and_shows_no_figure_of_the_earlier_build(owner, monkeypatch):
    tab = owner.edit(owner.make(RECRUIT, BRAISE))
    assert "0 / 16" in tab.page.text("threats-summary")
    owner.fill_in(tab.page, "threats")
    monkeypatch.delattr(rival_duels, "solve_duel")
    assert "data-later" not in tab.change(name="Renamed").attributes["threats"]
    page = tab.change({"m.points.attack": "12"})
    assert "8 / 16" in page.text("threats-summary")
    assert {tuple("mark" in cell for cell in row["cells"]) for row in page["threats"]["rows"]} == {(False, True)}


def test_each_short_request_gets_further(owner, monkeypatch):
    monkeypatch.setattr(views, "seconds_to_work", lambda request: 1e-9)
    address = owner.edit(owner.make(RECRUIT)).page.attributes["threats"]["data-later"]
    assert [owner.see(address)["threats"]["done"] for _request in range(3)] == [1, 2, 3]


def test_the_duels_are_those_of_the_pages_team_whatever_was_saved_since(owner):
    team = owner.make(RECRUIT | {"nickname": "A~b.c&<i>"})
    first = owner.edit(team).page
    owner.edit(team).change({"m.points.attack": "12"})
    page = owner.fill_in(first, "threats")
    assert {parameters(cell["address"])["a.points.attack"] for cell in cells(page)} == {"30"}
    assert {cell["name"] for cell in cells(page)} == {"A~b.c&<i>"}
    assert parameters(page["links"][0])["a.from"].startswith(f"{team.key}-1-")
    assert "i" not in page.tags


def test_a_shared_team_has_them_without_javascript(post):
    stranger = Player()
    shared = stranger.see(f"/t/{share(post, RECRUIT, BRAISE)}")
    page = stranger.see(shared.attributes["threats"]["data-later"])
    assert ("html" in page.tags, page["threats"]["done"]) == (True, 16)
    assert "a.from" not in parameters(cells(page)[0]["address"])


@pytest.mark.parametrize(
    ("query", "status", "reason"),
    [
        ({"member": "nobody~~~0.0.0.0.0.0~~"}, 400, "nobody"),
        ({"member": "recrue~~~30.30.30.0.0.0~~"}, 400, "90 points"),
        ({"member": ["recrue~~~0.0.0.0.0.0~~"] * 7}, 400, ""),
        ({"member": "recrue~~~0.0~~"}, 400, ""),
        ({}, 400, ""),
        ({"pack": "nowhere"}, 404, "nowhere"),
    ],
)
def test_a_broken_address_is_refused(client, query, status, reason):
    response = client.get("/threats", {"pack": PACK} | query)
    assert (response.status_code, reason in response.text) == (status, True)


def test_what_is_cached_for_one_build_is_not_used_for_another():
    def outcome(**build):
        return duel_with("recrue", {"hero": "recrue", "skills": ["strike"]} | build).verdict.bounds.estimate

    def only_strike(pack):
        entry(pack, "heroes", "recrue")["skills"] = ["strike", "sharpen"]
        entry(pack, "skills", "sharpen")["effects"] = []

    patch(only_strike)
    builds = [{}, {"points": {"speed": 1}}, {"item": "war-band"}, {"skills": ["sharpen"]}]
    assert [outcome(**build) for build in builds] == [0.5, 1, 1, 0]
    patch(only_strike, lambda pack: entry(pack, "items", "war-band").update(effects=[]))
    assert outcome(item="war-band") == 0.5


def test_a_large_pack_counts_its_likeliest_threats_and_says_so(owner):
    def crowd(pack):
        model = entry(pack, "heroes", "recrue") | {"skills": ["strike"]}
        pack["heroes"] += [model | {"slug": f"extra-{n}", "name": f"Extra {n}"} for n in range(61)]
        # Last in the pack and in speed, so that only its danger can get it counted.
        pack["heroes"].append(
            model | {"slug": "ogre", "name": "Ogre", "stats": dict.fromkeys(STATS, 900) | {"speed": 1}}
        )

    patch(crowd)
    page = owner.fill_in(owner.edit(owner.make(RECRUIT)).page, "threats")
    assert page["threats"]["rows"][0]["name"] == "Ogre"
    assert "Of 70 foes, short duels chose the 24 likeliest threats" in page.text("threats")

"""Against whom a team is analysed, on `proving-ground`."""

import pytest

from core.pages.links import pack_token
from teambuilder.against import MAX_TEAMS, Against, pasted_reference
from teambuilder.models import Share
from tests.api.problems import codes
from tests.calculator.page.conftest import parameters
from tests.teambuilder.player import BRAISE, PACK, RECRUIT, Player, Tab, faster_recruit, lineup, no_braise, patch, share

pytestmark = pytest.mark.django_db


def test_the_choice_reads_back_from_its_own_parameters(rf, post):
    pasted = lineup(RECRUIT, BRAISE)
    params = {"against": f"{pasted_reference(pasted)},{share(post, BRAISE)}"}
    against = Against.read(rf.get("/"), pasted.catalogue, params)
    assert [foe.build.key for foe in against.foes] == [pasted.members[n].build.key for n in (0, 1, 1)]
    assert (dict(against.pairs), against.label, against.warnings) == (params, "2 teams", [])


def foes(page):
    return sorted((row["name"], row["origin"]) for row in page["threats"]["rows"])


def paste(tab, text):
    return tab.change({"against.text": text, "set": "against.paste=1"})


def test_mine_shared_and_pasted_teams_are_added_kept_and_removed(owner, team, post):
    mine, tab = owner.make({"hero": "galet"}, name="<i>Mine</i>"), owner.edit(team)
    assert tab.page.text("against-summary") == "Against The pack’s sets"
    tab.change({"against.add": mine.key})
    paste(tab, f"see http://testserver/t/{share(post, BRAISE, name='Club')}.")
    assert paste(tab, "Voile\nPoints: 30 HP").fields["against.text"] == ""
    expected = [("Braise", "Club (shared)"), ("Galet", "<i>Mine</i>"), ("Veil", "Veil & co.")]
    edited = tab.change({"m.points.attack": "12"})
    reloaded = owner.see(edited["address"])
    alone = owner.see(reloaded.attributes["threats"]["data-later"])
    assert [foes(page) for page in (edited, reloaded, alone)] == [expected] * 3
    assert ("<i>Mine" in edited.html, alone.text("against-summary")) == (False, "Against 3 teams")
    assert foes(tab.press("against-remove-3")) == expected[:2]
    assert foes(tab.press("against-undo-3")) == expected


def test_an_outsider_sees_nothing_of_a_team_that_was_not_shared(owner, outsider, post):
    secret = owner.make({"hero": "galet", "points": {"hp": 17}}, name="Secret plan")
    own_view = owner.see(f"/t/{share(post, RECRUIT)}", {"against.add": secret.key})
    assert foes(own_view) == [("Galet", "Secret plan")]
    assert secret.key not in str(own_view.meta)
    for visitor in (outsider, Player()):
        for address in (own_view["address"], own_view.attributes["threats"]["data-later"]):
            for query in ("", f"&against=&against.add={secret.key}"):
                page = visitor.see(address + query)
                assert ("Secret plan" in page.html, "points.hp=17" in page.html) == (False, False)
                assert ("it is private" in page.html, page.text("against-summary")) == (True, "Against The pack’s sets")


def test_a_team_that_cannot_be_used_as_it_is_says_why(owner, team, post):
    withdrawn, patched, broken = (share(post, member, name="Club") for member in ({"hero": "galet"}, RECRUIT, BRAISE))
    Share.objects.filter(code=withdrawn).withdraw()
    elsewhere, own = owner.make({"hero": "tisonne"}, pack="starter"), owner.make(RECRUIT)
    patch(faster_recruit, no_braise)
    token = pasted_reference(lineup(RECRUIT))
    reasons = {
        withdrawn: "withdrawn",
        elsewhere.key: "another pack",
        patched: "played with this one’s figures",
        broken: "does not allow is left out",
        token[:-9]: "cut short",
        pack_token([PACK, None, [RECRUIT] * 7]): "altered",
    }
    page = owner.see(f"/teams/{own.key}", {"against": ",".join([*reasons, token, own.key])})
    warnings = page["against"]["warnings"]
    assert [reason in text for reason, text in zip(reasons.values(), warnings, strict=True)] == [True] * len(reasons)
    assert page.text("against-summary") == "Against 3 teams"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Braise\n- Flame Jte", "Line 2"),
        ("hello there", "Line 1"),
        ("https://elsewhere.example/t/abc", "other sites are never fetched"),
        ("/t/aaaaaaaaaaaaaa", "withdrawn"),
    ],
)
def test_an_unreadable_paste_stays_in_its_box_and_the_team_is_still_saved(owner, team, text, reason):
    page = paste(owner.edit(team), text)
    assert (page.fields["against.text"], page.fields["against"]) == (text, "")
    assert reason in page.remark("against.text")
    assert "data-unsaved" not in page.attributes["save-state"]


def test_one_team_too_many_is_refused(owner, team):
    tokens = [pasted_reference(lineup(RECRUIT, name=str(number))) for number in range(MAX_TEAMS)]
    page = owner.edit(team).change({"against": ",".join(tokens), "against.text": "Braise", "set": "against.paste=1"})
    assert ("room for 16 teams" in page.remark("against.text"), foes(page)) == (True, [("Recruit", "0")])


def test_a_spread_gives_every_hero_those_points_and_no_item(post):
    visitor = Player()
    page = visitor.see(f"/t/{share(post, RECRUIT)}?spread=physical_wall")
    assert page["address"].endswith("?spread=physical_wall")
    for row in visitor.fill_in(page, "threats")["threats"]["rows"]:
        duel = parameters(row["cells"][0]["address"])
        assert (duel["d.points.defense"], "d.item" in duel) == ("30", False)


def test_the_route_takes_members_or_teams_and_names_a_fault_by_its_path(post):
    body = {"pack": PACK, "members": [RECRUIT], "spread": "none"}
    answer = post("/teams/analysis", body | {"against": [BRAISE, [{"hero": "galet", "item": "mirror"}, BRAISE]]}).json()
    assert sorted(threat["foe"]["item"] for threat in answer["threats"]) == ["coal", "mirror"]
    assert (answer["spread"], [each["path"] for each in answer["warnings"]]) == (None, ["against.1.0.item"])
    assert codes(post("/teams/analysis", body | {"against": [[{"hero": "x"}]]})) == [("against.0.0.hero", "unknown")]


def tab_at(player, page, link):
    return Tab(player, page.attributes[link]["href"])


@pytest.mark.parametrize(
    ("choice", "label"),
    [({"against.text": "Voile", "set": "against.paste=1"}, "Veil & co."), ({"spread": "none"}, "Every hero")],
)
def test_the_choice_comes_back_from_the_calculator_an_import_and_a_copy(owner, team, choice, label):
    editor = owner.edit(team)
    editor.change(choice)
    opened = owner.see(editor.page.attributes["to-calculator"]["href"])
    calculator = owner.see("/", opened.fields | {"a.item": "vest"})
    assert label in owner.see(calculator.attributes["a-suggest"]["href"]).text("measured")
    assert not {"a.against", "a.spread"} & set(parameters(calculator.response.context["link"]))
    saved = tab_at(owner, calculator, "a-save").press("save-back")
    importer = tab_at(owner, saved, "to-import")
    left, importer.path = owner.see(importer.page.attributes["back"]["href"]), importer.page["here"]
    imported = importer.change(text="Galet", do="save")
    copied = Tab(owner, imported["address"]).change(do="duplicate")
    assert copied["team"].key != team.key
    assert [label in page.text("against-summary") for page in (saved, left, imported, copied)] == [True] * 4


def test_a_lone_rival_is_the_other_team_of_a_battle(owner, team, post):
    tab = owner.edit(team)
    battle = tab_at(owner, paste(tab, "Voile\nPoints: 30 HP"), "to-battle")
    assert "Veil\nPoints: 30 HP" in battle.page.fields["text"]
    assert "Veil" in battle.change().html
    both = tab.change({"against.add": (code := share(post, BRAISE))})
    assert parameters(both.attributes["to-battle"]["href"]) == {"ours": team.key}
    shared = tab.press("against-remove-1")
    assert [tab_at(owner, shared, link).page.fields["theirs"] for link in ("to-battle", "to-versus")] == [code] * 2

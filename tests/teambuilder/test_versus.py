import pytest
from django.utils import timezone

from rules.wording.damage import hits_text
from teambuilder.models import Share
from tests.calculator.page.conftest import parameters
from tests.teambuilder.player import BRAISE, PACK, RECRUIT, Player, entry, no_braise, no_jab_for_recruit, patch, share

OURS = [RECRUIT, BRAISE, {"hero": "flore", "skills": ["sap", "torrent"]}]
THEIRS = [{"hero": "galet", "skills": ["boulder", "strike"]}, {"hero": "ondee", "skills": ["torrent", "acid-rain"]}]
STRIKER = {"hero": "recrue", "skills": ["strike"]}


def versus(player, ours, theirs, **more):
    return player.see("/versus", {"ours": ours, "theirs": theirs, **more})


@pytest.mark.parametrize("terrain", ["", "bloom"])
def test_each_cell_has_the_best_of_the_apis_counts(owner, post, terrain):
    page = versus(owner, owner.make(*OURS).key, share(post, *THEIRS), terrain=terrain, entering="0")
    answer = post("/matchups", {"pack": PACK, "ours": OURS, "theirs": THEIRS, "field": {"terrain": terrain or None}})
    assert [len(row["cells"]) for row in page["rows"]] == [2, 2, 2]
    for ours, row in enumerate(page["rows"]):
        for theirs, cell in enumerate(row["cells"]):
            for way, pair in (("ours", (ours, theirs)), ("theirs", (theirs, ours))):
                counts = [c["ko"] for c in answer.json()[way] if (c["attacker"], c["defender"]) == pair]
                best = min(counts, key=lambda ko: (ko["guaranteed"] or 999, ko["possible"] or 999))
                assert (
                    f"<b>{hits_text(best['possible'], best['guaranteed'])}</b>"
                    in cell["blows"].split("←")[way == "theirs"]
                )
            link = parameters(cell["address"])
            assert (link["a.hero"], link["d.hero"]) == (OURS[ours]["hero"], THEIRS[theirs]["hero"])
            assert link.get("terrain", "") == terrain


def test_the_tally_and_swapping_sides(owner):
    # All need 5 hits, so speed decides.
    ours = owner.make(STRIKER | {"points": {"speed": 1}})
    theirs = owner.make(*(STRIKER | {"points": {"speed": n}} for n in (0, 0, 1, 2)))
    page = versus(owner, ours.key, theirs.key)
    assert [cell["outcome"] for cell in page["rows"][0]["cells"]] == ["win", "win", "open", "loss"]
    assert "2 won ✕ 1 lost ≈ 1 undecided" in page.text("tally")
    swapped = versus(owner, ours.key, theirs.key, set=page.attributes["swap-teams"]["value"])
    assert "1 won ✕ 2 lost ≈ 1 undecided" in swapped.text("tally")


def test_a_terrain_changes_who_moves_first(owner):
    keys = owner.make(OURS[2]).key, owner.make(STRIKER).key  # 83 against 100, doubled in Bloom
    cells = [versus(owner, *keys, terrain=terrain, entering="0")["rows"][0]["cells"][0] for terrain in ("", "bloom")]
    assert [cell["race"].place for cell in cells] == ["second", "first"]


def test_two_shared_teams_need_no_owner_and_an_unmodelled_item_is_marked(post):
    page = versus(Player(), share(post, STRIKER), share(post, STRIKER, STRIKER | {"item": "mirror"}))
    assert [cell["is_exact"] for cell in page["rows"][0]["cells"]] == [True, False]
    assert "is not exact" in page.text("legend")


def test_a_pasted_link_chooses_the_other_team_if_it_is_this_sites(owner, team, post):
    code = share(post, STRIKER)
    page = owner.see("/versus", {"link": f"http://testserver/t/{code}"})
    assert (page.fields["ours"], page.fields["theirs"], page.fields["link"]) == (team.key, code, "")
    page = owner.see("/versus", {"link": f"https://other.example/t/{code}"})
    assert (page.text("grid"), "not a link to a team on this site" in page.remark("link")) == (None, True)


def test_teams_that_cannot_meet_say_why(owner, outsider, team, post):
    removed = share(post, STRIKER)
    Share.objects.update(removed_at=timezone.now())
    reasons = {
        outsider.teams.get().key: "Ask its owner for a share link",
        owner.make().key: "no hero yet",
        owner.make({"hero": "tisonne"}, pack="starter").key: "different packs",
        removed: "has removed",
    }
    for key, reason in reasons.items():
        page = versus(owner, team.key, key)
        assert (page.text("grid"), reason in page.remark("theirs")) == (None, True)


def test_teams_of_two_revisions_meet_on_one_that_allows_both(owner, post):
    code = share(post, RECRUIT, BRAISE)
    patch(no_jab_for_recruit, no_braise, lambda pack: entry(pack, "heroes", "galet")["skills"].append("arc"))
    assert Share.objects.get().revision.digest in versus(owner, owner.make(STRIKER).key, code).text("revisions")
    newer = owner.make({"hero": "galet", "skills": ["arc"]})
    assert "no revision allows both" in versus(owner, newer.key, code).remark("theirs")


def test_entry_effects_count_unless_the_box_is_unticked(owner):
    """Flore's terrain doubles her 83 Speed, past the Recruit's 100."""
    teams = {side: owner.make({"hero": hero}).key for side, hero in (("ours", "flore"), ("theirs", "recrue"))}
    cells = [owner.see("/versus", teams | more)["rows"][0]["cells"][0] for more in ({"entering": "0"}, {})]
    assert [(cell["race"].place, parameters(cell["address"]).get("a.entering")) for cell in cells] == [
        ("second", None),
        ("first", "1"),
    ]


def test_the_figures_with_an_entry_terrain_are_those_of_a_battle(owner):
    """Gabarre starts Spring Tide, in which Ninth Wave deals ×1.25."""
    members = {"ours": {"hero": "gabarre", "skills": ["ninth-wave"]}, "theirs": {"hero": "grondin"}}
    page = owner.see("/versus", {side: owner.make(member, pack="starter").key for side, member in members.items()})
    battle = owner.see("/battle", {"b": page["series"]})
    calculator = owner.see(page["rows"][0]["cells"][0]["address"])
    assert calculator.text("damage") == battle["sides"][0]["skills"][0]["figures"]["damage"]

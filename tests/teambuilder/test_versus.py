import pytest
from django.utils import timezone

from battles import grid
from rules.wording.damage import hits_text
from teambuilder.models import Share
from tests.calculator.page.conftest import parameters
from tests.teambuilder.duels import WRONG_VERDICTS, duel_of_link
from tests.teambuilder.player import BRAISE, PACK, RECRUIT, Player, entry, no_braise, no_jab_for_recruit, patch, share

OURS = [RECRUIT, BRAISE, {"hero": "flore", "skills": ["sap", "torrent"]}]
THEIRS = [{"hero": "galet", "skills": ["boulder", "strike"]}, {"hero": "ondee", "skills": ["torrent", "acid-rain"]}]
STRIKER = {"hero": "recrue", "skills": ["strike"]}


def versus(player, ours, theirs, **more):
    return player.see("/versus", {"ours": ours, "theirs": theirs, "duels": "1", **more})


@pytest.mark.parametrize("terrain", ["", "bloom"])
def test_each_strongest_attack_is_the_best_of_the_apis_counts(owner, post, terrain):
    page = versus(owner, owner.make(*OURS).key, share(post, *THEIRS), terrain=terrain, entering="0")
    answer = post("/matchups", {"pack": PACK, "ours": OURS, "theirs": THEIRS, "field": {"terrain": terrain or None}})
    assert [len(row["cells"]) for row in page["rows"]] == [2, 2, 2]
    for ours, row in enumerate(page["rows"]):
        for theirs, cell in enumerate(row["cells"]):
            for way, pair in (("ours", (ours, theirs)), ("theirs", (theirs, ours))):
                counts = [c["ko"] for c in answer.json()[way] if (c["attacker"], c["defender"]) == pair]
                best = min(counts, key=lambda ko: (ko["guaranteed"] or 999, ko["possible"] or 999))
                attack = cell["our_attack" if way == "ours" else "their_attack"]
                hits = hits_text(best["possible"], best["guaranteed"]) if best["possible"] else "uses run out"
                assert attack.endswith(f"({hits})")
            link = parameters(cell["address"])
            assert (link["a.hero"], link["d.hero"]) == (OURS[ours]["hero"], THEIRS[theirs]["hero"])
            assert link.get("terrain", "") == terrain


@pytest.mark.parametrize("terrain", ["", "bloom"])
def test_the_cells_are_the_apis_and_link_to_their_duels(owner, post, terrain):
    page = versus(owner, owner.make(*OURS).key, share(post, *THEIRS), terrain=terrain)
    grid._SOLVED.clear()
    body = {"pack": PACK, "ours": OURS, "theirs": THEIRS, "field": {"terrain": terrain or None}}
    for row, answers in zip(page["rows"], post("/duel/grid", body).json()["cells"], strict=True):
        for cell, answer in zip(row["cells"], answers, strict=True):
            assert cell["bounds"] == (answer["low"], answer["high"], answer["estimate"])
            assert duel_of_link(post, cell["address"])["estimate"] == pytest.approx(answer["estimate"], abs=0.02)


@pytest.mark.parametrize("case", WRONG_VERDICTS)
def test_a_hero_whose_count_is_quicker_gets_no_tick_for_a_skill_that_loses(owner, case):
    ours = case["shown_as_sure_winner"] | {"skills": [case["with"]]}
    page = versus(owner, *(owner.make(member, pack="starter").key for member in (ours, case["foe"])))
    assert page.text("duel-1-1-cell") == "✕"


def test_the_page_does_not_wait_for_the_grid_and_then_keeps_it(owner, monkeypatch):
    grid._SOLVED.clear()
    teams = {"ours": owner.make(STRIKER | {"points": {"speed": 1}}).key, "theirs": owner.make(STRIKER).key}
    page = owner.see("/versus", teams)
    assert (page.text("duel-1-1-cell"), len(grid._SOLVED)) == ("…", 0)
    assert owner.fill_in(page, "duels").text("duel-1-1-cell") == "✓"
    monkeypatch.delattr(grid, "solve_grid")
    assert "Start with Strike" in owner.see("/versus", teams).text("duel-1-1")


def test_the_totals_and_swapping_sides(owner):
    # All need 5 hits, so speed decides.
    ours = owner.make(STRIKER | {"points": {"speed": 1}})
    theirs = owner.make(*(STRIKER | {"points": {"speed": n}} for n in (0, 0, 1, 2)))
    page = versus(owner, ours.key, theirs.key)
    assert [page.text(f"duel-1-{n}-cell") for n in (1, 2, 3, 4)] == ["✓", "✓", "50%", "✕"]
    assert page.text("tally") == "✓ 2 won 1 on luck ✕ 1 lost"
    assert "62.5% to win" in page["rows"][0]["mean"]
    assert ["Sure loss" in card["mean"] for card in page["columns"]] == [False, False, False, True]
    swapped = versus(owner, ours.key, theirs.key, do="swap")
    assert swapped.text("tally") == "✓ 1 won 1 on luck ✕ 2 lost"


def test_two_shared_teams_need_no_owner_and_an_unmodelled_item_is_marked(post):
    page = versus(Player(), share(post, STRIKER), share(post, STRIKER, STRIKER | {"item": "mirror"}))
    assert [cell["is_exact"] for cell in page["rows"][0]["cells"]] == [True, False]
    assert [page.text(f"duel-1-{n}-cell") for n in (1, 2)] == ["50%", "50%*"]


def test_a_pasted_link_chooses_the_other_team_if_it_is_this_sites(owner, team, post):
    code = share(post, STRIKER)
    page = owner.see("/versus", {"link": f"http://testserver/t/{code}"})
    assert (page.fields["ours"], page.fields["theirs"], page.text("text")) == (team.key, code, "")
    page = owner.see("/versus", {"link": f"https://other.example/t/{code}"})
    assert (page.text("grid"), "not a link to a team on this site" in page.remark("text")) == (None, True)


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
    page = versus(owner, owner.make(STRIKER).key, code)
    assert (page["catalogue"].revision, bool(page.text("revisions"))) == (Share.objects.get().revision.digest, True)
    newer = owner.make({"hero": "galet", "skills": ["arc"]})
    assert "no revision allows both" in versus(owner, newer.key, code).remark("theirs")


def test_entry_effects_and_a_terrain_count_unless_they_are_left_out(owner):
    """Both KO in one hit. Flore's terrain doubles her 83 Speed, past the Recruit's 100."""
    patch(lambda pack: [entry(pack, "skills", slug).update(power=999) for slug in ("strike", "torrent")])
    keys = owner.make({"hero": "flore", "skills": ["torrent"]}).key, owner.make(STRIKER).key
    settings = ({"entering": "0"}, {}, {"entering": "0", "terrain": "bloom"})
    cells = [versus(owner, *keys, **more)["rows"][0]["cells"][0] for more in settings]
    assert [(cell["outcome"], parameters(cell["address"]).get("a.entering")) for cell in cells] == [
        ("loss", None),
        ("win", "1"),
        ("win", None),
    ]


def test_the_figures_with_an_entry_terrain_are_those_of_a_battle(owner):
    """Gabarre starts Spring Tide, in which Ninth Wave deals ×1.25."""
    members = {"ours": {"hero": "gabarre", "skills": ["ninth-wave"]}, "theirs": {"hero": "grondin"}}
    page = versus(owner, *(owner.make(member, pack="starter").key for member in members.values()))
    battle = owner.see("/battle", {"b": page["series"]})
    calculator = owner.see(page["rows"][0]["cells"][0]["address"])
    assert calculator.text("damage") == battle["sides"][0]["skills"][0]["figures"]["damage"]


def test_it_opens_on_two_teams_that_can_meet(owner, post):
    def opens_on(player, **given):
        page = player.see("/versus", given)
        assert page.text("grid")
        return page.fields["ours"], page.fields["theirs"]

    assert opens_on(Player()) == ("sample_balance", "sample_speed")
    code = share(post, STRIKER)
    assert opens_on(Player(), theirs=code) == ("", code)  # no sample is of its pack, so the other is random
    own = owner.make({"hero": "tisonne"}, pack="starter").key
    first, second = owner.make(STRIKER).key, owner.make(BRAISE).key
    assert (opens_on(owner), opens_on(owner, ours=first)) == ((own, "sample_balance"), (first, second))


def test_a_pack_with_no_team_opens_on_random_ones_which_the_address_and_the_battle_keep(db):
    player = Player()
    page = player.see("/versus", {"pack": "proving-ground"})
    teams = page["form"].teams
    assert [team.catalogue.slug for team in teams] == ["proving-ground"] * 2
    assert teams[0].members != teams[1].members
    assert player.see(page["address"])["form"].teams == teams
    battle = player.see(page.attributes["to-battle"]["href"])["form"].record()
    assert list(battle.teams) == [team.members for team in teams]


def test_a_swap_keeps_a_random_team(owner):
    page = owner.see("/versus", {"ours": owner.make(STRIKER).key})
    assert owner.see("/versus", page.fields | {"do": "swap"})["form"].teams == page["form"].teams[::-1]


def test_either_team_can_be_pasted_and_the_address_and_the_battle_keep_it(owner):
    page = versus(owner, owner.make(STRIKER | {"points": {"speed": 1}}).key, "", text="Foe (Recruit)\n- Strike")
    assert (page.text("duel-1-1-cell"), page["columns"][0]["name"]) == ("✓", "Foe")
    assert owner.see(page["address"]).text("grid") == page.text("grid")
    assert owner.see(page.attributes["to-battle"]["href"]).text("text") == "Foe (Recruit) - Strike"
    assert owner.see("/versus", page.fields | {"our_text": "Recruit", "text": "Galet"}).text("grid")
    both = {"pack": PACK, "our_text": "Recruit\n- Jab", "text": "Recruit\n- Strike", "duels": "1", "do": "swap"}
    assert Player().see(Player().see("/versus", both)["address"]).text("duel-1-1-cell") == "✓"


def test_a_paste_with_a_fault_is_kept_and_shows_no_grid(owner, team):
    page = versus(owner, team.key, "", text="Recruit\n- Strke")
    assert (page.text("grid"), page.text("text")) == (None, "Recruit - Strke")
    assert "Line 2: No skill is called “Strke”" in page.remark("text")

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from core.owners.models import Owner
from teambuilder.models import Team
from teambuilder.store import store
from tests.teambuilder.player import BRAISE, PACK, RECRUIT, Player, Screen, lineup, saved, share


def listed(player, **query):
    return [row["team"].name for row in player.see("/teams", query)["rows"]]


def test_a_visitor_becomes_an_owner_at_the_first_team_and_a_double_click_makes_one(db):
    visitor = Player()
    form = visitor.see("/teams").fields | {"pack": PACK}
    assert not Owner.objects.exists()
    addresses = [visitor.post("/teams/new", form).url for _ in range(2)]
    team = visitor.teams.get()
    assert (addresses, saved(team)) == ([f"/teams/{team.key}"] * 2, {"pack": PACK, "members": []})


def test_an_unknown_pack_makes_no_team(owner):
    assert "nowhere" in Screen(owner.post("/teams/new", {"pack": "nowhere"}, follow=True)).text("messages")
    assert owner.names == []


def test_the_last_edited_comes_first_and_looking_is_no_edit(owner, team):
    owner.make(name="Newer")
    tab = owner.edit(team)
    tab.press("place-2")
    assert listed(owner) == ["Newer", "Night watch"]
    tab.change(name="Edited")
    assert listed(owner) == ["Edited", "Newer"]
    assert listed(owner, q="edited") + listed(owner, q="night") == ["Edited"]


@pytest.mark.parametrize(("name", "copied"), [("Mine", "Mine (copy)"), ("n" * 60, "n" * 53 + " (copy)")])
def test_a_duplicate_differs_only_by_its_name(owner, name, copied):
    team = owner.make(RECRUIT, BRAISE, name=name, notes="Notes")
    owner.post(f"/teams/{team.key}/duplicate")
    assert [saved(each) for each in owner.teams] == [saved(team) | {"name": copied}, saved(team)]


def test_search(owner, team):
    owner.make({"hero": "coeur-de-lion", "skills": ["sword-blow"]}, name="Équipe")
    found = {
        "Night watch": ["NIGHT", "rook", "lead", "recruit", "recrue", "charbon", "flame jet", "braise  watch"],
        "Équipe": ["equipe", "E\u0301quipe", "coeur", "cœur", "lionheart", "coup d'epee"],
    }
    for name, searches in found.items():
        assert {search: listed(owner, q=search) for search in searches} == {search: [name] for search in searches}
    assert listed(owner, q="night lionheart") == listed(owner, q="galet") == []


def test_a_deleted_team_comes_back_whole(owner, team):
    before = saved(team)
    page = Screen(owner.post(f"/teams/{team.key}/delete", follow=True))
    assert (page.text("deleted"), page["rows"]) == ("“Night watch” was deleted. Undo", [])
    page = Screen(owner.post(f"/teams/{team.key}/restore", follow=True))
    assert (owner.names, saved(team), page.text("bin")) == (["Night watch"], before, None)


def test_the_bin_keeps_thirty_days_and_is_tidied_for_its_owner_only(owner, outsider, team):
    for player, days in ((owner, 29), (owner, 31), (outsider, 32)):
        old = player.make(name=f"{days} days")
        Team.objects.filter(pk=old.pk).update(deleted_at=timezone.now() - timedelta(days=days))
    assert [row["team"].name for row in owner.see("/teams")["binned"]] == ["29 days"]
    owner.make(name="Kept")
    owner.post(f"/teams/{team.key}/delete")
    assert set(Team.objects.values_list("name", flat=True)) == {
        "Night watch",
        "29 days",
        "Kept",
        "Elsewhere",
        "32 days",
    }


def test_a_full_bin_drops_its_oldest(owner, monkeypatch):
    monkeypatch.setattr("teambuilder.common.store.BIN_SIZE", 2)
    for name in "abc":
        owner.post(f"/teams/{owner.make(name=name).key}/delete")
    assert sorted(Team.objects.values_list("name", flat=True)) == ["b", "c"]


def test_every_way_to_a_new_team_stops_at_the_limit(owner, outsider, team, post, monkeypatch):
    store.delete_team(binned := owner.make())
    monkeypatch.setattr("teambuilder.common.store.MAX_TEAMS", 2)
    owner.post("/teams/new")  # neither the bin nor the outsider's team counts
    answers = [
        owner.post("/teams/new", follow=True),
        owner.post(f"/teams/{team.key}/duplicate", follow=True),
        owner.post(f"/teams/{binned.key}/restore", follow=True),
        owner.post(f"/t/{share(post, RECRUIT)}/copy", follow=True),
        owner.post("/teams/import", {"pack": PACK, "text": "Galet", "do": "save"}),
        owner.post(f"/save?pack={PACK}&a.hero=galet"),
        owner.edit(team).send(do="duplicate"),
        owner.upload(outsider.get("/teams/download").getvalue()),
    ]
    assert ["You may keep 2 teams at most." in answer.text for answer in answers] == [True] * 8
    assert owner.teams.count() == 2


def test_five_hundred_teams_take_as_many_queries_as_five(owner):
    def queries():
        counts = []
        for path in ("/teams", "/teams?q=rookie", "/versus", f"/load?pack={PACK}"):
            with CaptureQueriesContext(connection) as captured:
                assert "Many" in owner.get(path).text
            counts.append(len(captured))
        return counts

    one = lineup(RECRUIT, BRAISE, name="Many")
    owner.make_many(*[one] * 5)
    with_five = queries()
    owner.make_many(*[one] * 495)
    assert queries() == with_five
    assert [len(listed(owner, page=page)) for page in (1, 17)] == [30, 20]

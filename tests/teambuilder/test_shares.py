import pytest
from django.utils import timezone

from teambuilder.models import Share
from tests.api.problems import codes
from tests.teambuilder.player import (
    BRAISE,
    PACK,
    RECRUIT,
    Player,
    faster_recruit,
    no_jab_for_recruit,
    patch,
    saved,
    share,
)


def test_the_api_gives_back_what_was_shared(post, client):
    made = post("/shares", {"pack": PACK, "name": "Mine", "members": [{"hero": "Recruit", "skills": ["Pique"]}]}).json()
    assert made["url"] == f"http://testserver/t/{made['code']}"
    points = dict.fromkeys(("hp", "attack", "defense", "sp_attack", "sp_defense", "speed"), 0)
    member = {"hero": "recrue", "nickname": None, "item": None, "trait": None, "points": points, "skills": ["jab"]}
    team = {"pack": PACK, "name": "Mine", "notes": None, "members": [member]}
    expected = {"team": team, "pack": PACK, "revision": made["revision"]}
    assert client.get(f"/api/v1/shares/{made['code'].upper()}").json() == expected


def test_only_the_same_team_gets_the_same_code(post):
    code = share(post, {"hero": "recrue", "skills": ["jab"]})
    assert share(post, {"hero": "Recruit", "points": {"hp": 0}, "skills": ["Pique"]}, name=" ") == code
    assert share(post, {"hero": "recrue", "skills": ["jab"]}, notes="Other") != code


def test_a_team_that_breaks_a_rule_is_not_shared(post):
    response = post("/shares", {"pack": PACK, "members": [{"hero": "recrue", "points": {"hp": 31}}]})
    assert (codes(response), Share.objects.count()) == ([("members.0.points.hp", "points_stat")], 0)


def test_a_link_outlives_edits_to_the_team_and_to_its_copies(owner, outsider, team):
    tab, before = owner.edit(team), saved(team)
    url = tab.change(do="share", share_notes="on").text("share-url")
    assert owner.edit(team).change(do="share", share_notes="on").text("share-url") == url
    text = outsider.get(f"{url}.txt").text
    outsider.post(f"{url}/copy", outsider.see(url).fields)
    copy = outsider.teams.first()
    assert saved(copy) == before
    outsider.edit(copy).press("remove")
    assert saved(team) == before
    assert tab.change(name="Changed").text("share-url") is None
    team.delete()
    assert outsider.get(f"{url}.txt").text == text


def test_the_page_has_open_graph_tags_and_no_trace_of_the_owner(owner, team, settings):
    settings.ESCOUADE_URL = "https://escouade.example"
    owner.edit(team).change(do="share", share_notes="on")
    code = Share.objects.get().code
    page = Player().see(f"/t/{code}")
    assert [page.meta[f"og:{name}"] for name in ("title", "description", "url")] == [
        "Night watch",
        "Recruit @ Rations · Braise @ Coal",
        f"https://escouade.example/t/{code}",
    ]
    assert "Lead with Rookie" in page.html
    assert team.key not in page.html


@pytest.mark.parametrize(("lang", "text"), [("en", "Braise @ Coal\n- Hex\n"), ("fr", "Braise @ Charbon\n- Maléfice\n")])
def test_the_text_is_in_the_readers_language(client, post, lang, text):
    response = client.get(f"/t/{share(post, BRAISE | {'skills': ['hex']})}.txt", {"lang": lang})
    assert (response["Content-Type"], response.text) == ("text/plain; charset=utf-8", text)


def test_a_link_keeps_its_revision_after_a_patch(owner, post):
    code = share(post, RECRUIT)
    before = owner.get(f"/api/v1/shares/{code}").json()
    patch(faster_recruit, no_jab_for_recruit)
    assert owner.get(f"/api/v1/shares/{code}").json() == before
    page = owner.see(f"/t/{code}")
    assert page.text("speed-summary") == "Speed order 130"
    assert "has changed since" in page.text("earlier-revision")
    page = owner.see(f"/t/{code}", {"revision": "current"})
    assert page.text("speed-summary") == "Speed order 180"
    assert "Recruit does not learn Jab." in page.text("earlier-revision")
    assert share(post, RECRUIT, pack=f"{PACK}@{before['revision']}") == code
    owner.post(f"/t/{code}/copy")
    assert saved(owner.teams.get())["members"] == [RECRUIT]


def test_a_new_revision_makes_a_new_link(post):
    code = share(post, RECRUIT)
    patch(faster_recruit)
    assert share(post, RECRUIT) != code


@pytest.mark.parametrize("path", ["/t/{}", "/t/{}.txt", "/t/{}/copy", "/api/v1/shares/{}"])
def test_unknown_and_removed_links_are_told_apart(owner, post, path):
    code, ask = share(post, RECRUIT), owner.post if path.endswith("copy") else owner.get
    Share.objects.update(removed_at=timezone.now())
    answers = [ask(path.format(each)) for each in ("a" * 14, code[:-1], code)]
    assert [answer.status_code for answer in answers] == [404, 404, 410]
    assert "has removed this shared team" in answers[2].text
    assert "Rookie" not in answers[2].text


def test_a_removed_team_cannot_be_shared_again(owner, team, post):
    tab = owner.edit(team)
    tab.change(do="share", share_notes="on")
    Share.objects.update(removed_at=timezone.now())
    page = tab.change(do="share")
    assert (page.text("share-url"), "has removed" in page.text("share-refusal")) == (None, True)
    assert [code for _, code in codes(post("/shares", saved(team)))] == ["share_removed"]

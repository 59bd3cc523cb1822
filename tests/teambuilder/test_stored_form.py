"""What one release stores, the next must open."""

import json

from django.utils import timezone

from packs.models import Access
from teambuilder.models import Share, Team
from tests.teambuilder.player import PACK, RECRUIT, lineup, share

STORED = (
    '{"format": 1, "members": [{"hero": "recrue", "item": "rations", "nickname": "Rookie", '
    '"points": {"attack": 30, "speed": 30}, "skills": ["strike", "jab"], "trait": "fierce"}, {"hero": "galet"}], '
    '"name": "Équipe", "pack": "proving-ground"}'
)


def test_the_text_of_a_share_is_fixed(post):
    assert Share.objects.get(code=share(post, RECRUIT, {"hero": "galet"}, name="Équipe")).text == STORED


def test_stored_text_that_new_input_may_not_hold_still_opens(owner, team, post):
    Team.objects.update(name="a\tb")
    assert owner.edit(team).page.fields["name"] == "a\tb"
    assert json.loads(owner.get("/teams/download").getvalue())["teams"][0]["name"] == "a\tb"
    code = share(post, RECRUIT)
    Share.objects.update(text=STORED.replace("Équipe", "a\\tb"))
    assert owner.get(f"/api/v1/shares/{code}").json()["team"]["name"] == "a\tb"


def test_a_file_with_more_teams_than_fit_loads_those_that_do(owner, outsider, monkeypatch):
    owner.make_many(*(lineup(RECRUIT, name=name) for name in "ABC"))
    monkeypatch.setattr("teambuilder.common.store.MAX_TEAMS", 3)
    loaded = outsider.upload(owner.get("/teams/download").getvalue()).context["loaded"]
    assert (loaded.added["heroes"], [(team.name, team.faults[0].code) for team in loaded.refused]) == (
        2,
        [("A", "too_many_teams")],
    )


def test_a_team_on_a_removed_pack_answers_410_and_can_still_be_downloaded(owner, team, post):
    code, tab = share(post, RECRUIT), owner.edit(team)
    Access.objects.filter(pack__slug=PACK).update(removed_at=timezone.now())
    paths = (f"/teams/{team.key}", f"/t/{code}", f"/t/{code}.txt", f"/api/v1/shares/{code}")
    assert [owner.get(path).status_code for path in paths] + [tab.send(name="x").status_code] == [410] * 5
    assert json.loads(owner.get("/teams/download").getvalue())["teams"][0]["name"] == "Night watch"

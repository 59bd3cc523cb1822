import pytest

from battles.record import BattleRecord
from core.wording.names import name_of
from rules.engine.builds import build_faults
from teambuilder.samples import sample_teams
from teambuilder.store import shares
from tests.battles.table import FAST, SLOW
from tests.calculator.page.conftest import parameters
from tests.teambuilder.player import Player, lineup


@pytest.fixture
def player(db):
    return Player("a" * 40)


def started(player, **fields):
    return BattleRecord.read(parameters(player.post("/new-battle", fields).url)["b"])


def test_with_no_team_both_are_random_and_legal(player):
    teams = started(player).teams
    assert [len({member.hero.slug for member in team}) for team in teams] == [6, 6]
    assert not any(build_faults(m.hero, m.points, m.item, m.skills) for team in teams for m in team)


def test_a_saved_team_meets_a_saved_a_shared_a_pasted_or_a_random_one(player):
    ours, code = player.make(SLOW, notes="secret plan").key, shares.make(lineup(FAST))
    for other in (
        {"theirs": player.make(FAST).key},
        {"theirs": code},
        {"text": f"http://testserver/t/{code}"},
        {"text": "Fast (Recrue)\r\n- frappe"},
    ):
        assert [team[0].nickname for team in started(player, ours=ours, **other).teams] == ["Slow", "Fast"]
    assert started(player, ours=ours).catalogue.slug == "proving-ground"


def test_the_editor_and_the_share_page_lead_here_with_their_team(player):
    team, _later, code = player.make(SLOW), player.make(FAST), shares.make(lineup(FAST))
    for path, field, value in ((f"/teams/{team.key}", "ours", team.key), (f"/t/{code}", "theirs", code)):
        assert player.see(player.see(path).attributes["to-battle"]["href"]).fields[field] == value


def test_an_outsiders_team_cannot_be_met(player):
    response = Player("b" * 40).post("/new-battle", {"theirs": player.make(SLOW).key})
    assert (response.status_code, "neither one of your teams" in response.text) == (422, True)


def test_a_paste_with_a_fault_is_kept_and_starts_nothing(player):
    response = player.post("/new-battle", {"pack": "proving-ground", "text": "Recrue\n- Strke"})
    assert (
        response.status_code,
        "Line 2: No skill is called “Strke”. Did you mean Strike" in response.text,
        "- Strke" in response.text,
    ) == (
        422,
        True,
        True,
    )


def test_teams_of_two_packs_cannot_meet(player):
    fields = {"ours": player.make(SLOW).key, "theirs": player.make({"hero": "tisonne"}, pack="starter").key}
    assert "different packs" in player.post("/new-battle", fields).text


def test_a_newcomer_starts_with_a_sample_and_sees_its_heroes(db):
    page = Player().see("/new-battle")
    assert (page.fields["ours"], page.fields["theirs"]) == ("sample_balance", "")
    assert page.text("faces-ours").split() == [name_of(m.hero) for m in sample_teams()["sample_balance"].members]


def test_the_same_two_teams_can_be_simulated_or_watched(player):
    teams = {"ours": player.make(FAST).key, "theirs": player.make(SLOW | {"skills": ["strike"]}).key}
    assert player.see(player.post("/new-battle", teams | {"do": "simulate"}).url).text("rate") == "100%"
    replay = player.see(player.post("/new-battle", teams | {"do": "watch"}).url)
    assert (replay.response.request["PATH_INFO"], replay.text("step")) == ("/replay", "Turn 0 of 5")

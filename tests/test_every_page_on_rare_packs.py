"""The tools' pages answer on the packs that use the whole vocabulary, with heroes, skills and buffs drawn at random."""

from random import Random

import pytest

from battles.record import BattleRecord
from bench.varied_teams import varied_lineup
from packs.publish import publish
from teambuilder.random_team import random_lineup
from tests.conftest import read_pack
from tests.teambuilder.player import Player

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["arsenal.yaml", "rarities.yaml"])
def catalogue(request):
    return publish(read_pack(request.param)).catalogue


def test_the_calculator_shows_every_skill(catalogue):
    random, player = Random(0), Player()
    for number, skill in enumerate(catalogue.skills):
        fields = {"pack": catalogue.slug, "a.skill1": skill, "s1.skill": skill, "lang": ("en", "fr")[number % 2]}
        for prefix in "ad":
            fields |= {
                f"{prefix}.hero": random.choice(list(catalogue.heroes)),
                f"{prefix}.item": random.choice(list(catalogue.items)),
                f"{prefix}.buff": random.choice(list(catalogue.buffs)),
                f"{prefix}.shield": random.choice((0, 25)),
            }
        assert player.see("/", fields).text("sentence")
        if number % 16 == 0:
            assert player.see("/", fields | {"heat": 1}).text("sentence")
            assert player.see("/roster", fields | {"all": "attackers"})["rows"]
            assert player.see("/duel", fields).text("duel-sentence")


def test_random_teams_are_analysed_and_play_to_the_end(catalogue):
    random, player = Random(0), Player("a" * 40)
    lineups = [varied_lineup(catalogue, random), random_lineup(catalogue, random)]
    ours, theirs = player.make_many(*lineups)
    player.see(f"/teams/{ours.key}")
    lone = player.make_many(lineups[0]._replace(members=lineups[0].members[:1]))[0]  # a whole team's duels are slow
    assert player.fill_in(player.edit(lone).page, "threats").text("threats")
    player.see("/versus", {"ours": ours.key, "theirs": theirs.key})
    for seed in range(3):
        record = BattleRecord.between(*(varied_lineup(catalogue, random) for _side in range(2)), seed)
        battle = record.begin(None)
        while not battle.state.over:
            if battle.state.is_paused or len(battle.choices) % 25 == 1:
                player.see("/battle", {"b": record._replace(choices=battle.choices).token})
                player.see("/position", {"b": record._replace(choices=battle.choices).token})
            battle.play((random.choice(battle.legal[0]), random.choice(battle.legal[1])))
        token = record._replace(choices=battle.choices).token
        assert player.see("/replay", {"b": token, "turn": 500, "lang": "fr"}).text("ending")

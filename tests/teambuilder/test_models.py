import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError

from rules.engine.terms import STATS
from teambuilder.models import Member


def member(team, **fields):
    return Member(**{"team": team, "position": 2, "hero": "recrue"} | fields)


@pytest.mark.parametrize(
    ("fields", "constraint"),
    [
        ({"hp": 30, "attack": 30, "speed": 2}, "member_points_total"),
        (dict.fromkeys(STATS, 10) | {"sp_defense": 12}, "member_points_total"),
        *(({stat: points}, "member_points_stat") for stat in STATS for points in (31, -1)),
        ({"trait": "fierce", "trait_up": "attack", "trait_down": "attack"}, "member_trait"),
        ({"trait": "fierce", "trait_up": "attack", "trait_down": "luck"}, "member_trait"),
        ({"trait": "fierce"}, "member_trait"),
        ({"trait_up": "attack", "trait_down": "speed"}, "member_trait"),
        ({"position": 6}, "member_team_size"),
        ({"position": -1}, "position"),
        ({"position": 1}, "position"),
    ],
    ids=str,
)
def test_the_database_itself_refuses(team, fields, constraint):
    with pytest.raises(IntegrityError, match=constraint):
        member(team, **fields).save()


def test_the_database_takes_a_member_at_every_cap(team):
    member(team, position=5, hp=30, attack=30, speed=1, trait="hardy", trait_up="hp", trait_down="speed").save()
    assert list(team.members.values_list("position", flat=True)) == [0, 1, 5]


@pytest.mark.parametrize(
    ("fields", "codes"),
    [
        ({"hp": 30, "attack": 30, "speed": 2}, ["points_total"]),
        ({"hp": 31}, ["points_stat"]),
        ({"hp": -1}, ["points_stat"]),
        ({"hero": "nobody"}, ["unknown"]),
        ({"trait": "nothing"}, ["unknown"]),
        ({"item": "coal", "skills": ["torrent"]}, ["item_restricted", "skill_not_learned"]),
        ({"skills": ["jab", "jab"]}, ["skill_repeated"]),
        ({"skills": ["jab", "strike", "ram", "arc", "mend"]}, ["skill_count"]),
        ({"nickname": "two\nlines"}, ["one_line"]),
    ],
    ids=str,
)
def test_clean_names_each_broken_rule(team, fields, codes):
    with pytest.raises(ValidationError) as raised:
        member(team, **fields).clean()
    assert sorted(error.code for error in raised.value.error_list) == codes


def test_clean_gives_a_trait_its_stats(team):
    row = member(team, trait="swift", trait_up="hp", trait_down="hp")
    row.full_clean()
    assert (row.trait_up, row.trait_down) == ("speed", "attack")

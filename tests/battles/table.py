"""Playing on the battle page with no JavaScript, on `proving-ground`.

Strike between two Recruits is 42 damage of 200 HP, and Jab is 16.
"""

from battles.record import BattleRecord
from packs.publish import publish
from tests.battles.ground import pack_and_teams
from tests.teambuilder.player import Player, lineup

SLOW = {"hero": "recrue", "nickname": "Slow", "skills": ["strike", "jab", "sharpen"]}
FAST = {"hero": "recrue", "nickname": "Fast", "skills": ["strike"], "points": {"speed": 1}}
SPARE = FAST | {"nickname": "Spare"}


def record(ours=(SLOW,), theirs=(FAST,), choices=(), seed=1):
    return BattleRecord.between(lineup(*ours, name="Ours"), lineup(*theirs, name="Theirs"), seed)._replace(
        choices=choices
    )


def opened(path="/battle", query=(), **battle):
    return Player().see(path, {"b": record(**battle).token} | dict(query))


def on_ground(first, second, choices=(), **entries):
    """On a pack made for the test, with both sides in hand. See `ground`."""
    pack, teams = pack_and_teams(first, second, **entries)
    publish(pack)
    named = [[member | {"nickname": member["hero"].upper()} for member in team] for team in teams]
    battle = BattleRecord.between(*(lineup(*team, pack=pack["slug"]) for team in named), seed=1)._replace(
        choices=choices
    )
    return Player().see("/battle", {"b": battle.token, "both": "1"})


def pressed(page, *buttons):
    for button in buttons:
        attributes = page.attributes[button]
        page = Player().see(page.response.request["PATH_INFO"], page.fields | {attributes["name"]: attributes["value"]})
    return page


def choosers(page):
    return [page.text(f"chooser-{side}") for side in (0, 1)]


def hp(page):
    return [int(page.text(f"hp-{side}").partition("/")[0]) for side in (0, 1)]

"""A battle on a pack made for one test, with no database.

A hero has 200 HP and 100 in every other stat. Hit deals 50 and Tap 10; Dart and Lag are Hit with priority +1 and −1;
Wait does nothing. A choice is a skill's slug, the index of a member to switch to, or `None`.
"""

from copy import copy
from fractions import Fraction
from types import SimpleNamespace

from battles.record import resolve_teams
from core.odds import Budget
from packs.names import Suggester
from rules.engine.battle.battle import Battle
from rules.engine.battle.present import stages_of
from rules.engine.play import choices, step
from rules.engine.run import Run
from rules.engine.terms import PASS, SIDES, STAGED_STATS, SWITCH
from teambuilder.schemas import MemberRequest
from tests.oracle.random_games import named
from tests.rules.arena import CHART, STATS, catalogue_of, effect_skill, hit

SKILLS = {
    "hit": hit(),
    "tap": hit(power=25),
    "dart": hit(priority=1),
    "lag": hit(priority=-1),
    "wait": effect_skill(uses=64),
}


def hero(*passive, skills=("hit", "tap", "wait"), item=None, type="plain", **stats):
    return {"passive": list(passive), "skills": list(skills), "item": item, "type": type, "stats": STATS | stats}


def pack_and_teams(first, second, skills=None, terrains=None, hazards=None, buffs=None):
    """Each side is a hero, or a list of them."""
    skills = SKILLS | (skills or {})
    pack = {
        "format": 1,
        "game": "heroes",
        **named("ground"),
        "types": [named(slug) | {"takes": takes} for slug, takes in CHART.items()],
        "skills": [named(slug) | {"type": "steel", "uses": 10} | entry for slug, entry in skills.items()],
        "heroes": [],
        "items": [],
        "terrains": [named(slug) | entry for slug, entry in (terrains or {}).items()],
        "hazards": [named(slug) | entry for slug, entry in (hazards or {}).items()],
    }
    if buffs:
        pack["buffs"] = [named(slug) | entry for slug, entry in buffs.items()]
    teams = [[], []]
    for side, given in enumerate((first, second)):
        for index, each in enumerate(given if isinstance(given, list) else [given]):
            slug = f"{'ab'[side]}{index}"
            entry = {"type": each["type"], "stats": each["stats"], "skills": list(skills)}
            pack["heroes"].append(named(slug) | entry | {"passive": {"name": "Gift", "effects": each["passive"]}})
            teams[side].append({"hero": slug, "skills": each["skills"]})
            if each["item"] is not None:
                pack["items"].append(named(slug) | {"effects": each["item"]})
                teams[side][-1]["item"] = slug
    return pack, teams


def start(first, second, seed=0, **entries):
    return Lineups(*pack_and_teams(first, second, **entries)).start(seed)


def spelled(choice):
    """As the API takes it."""
    return None if choice is None else {"skill" if isinstance(choice, str) else "switch": choice}


class Lineups:
    def __init__(self, pack, teams):
        self.pack, self.teams, self.catalogue = pack, teams, catalogue_of(pack)
        requests = [[MemberRequest.model_validate(member) for member in team] for team in teams]
        members, _warnings = resolve_teams(requests, self.catalogue, Suggester())
        self.loadouts = [[member.loadout for member in team] for team in members]

    def start(self, seed=0, logged=True):
        return Match(self, seed, logged)


class Match:
    def __init__(self, lineups, seed, logged):
        self.lineups, self.log, self.pairs = lineups, [] if logged else None, []
        self.battle = Battle(lineups.catalogue, lineups.loadouts, seed, Budget(), self.log)

    @property
    def position(self):
        return self.battle.state

    def play(self, *pairs):
        for pair in pairs:
            self.battle.play(tuple(self._number(side, pair[side]) for side in SIDES))
            self.pairs.append(pair)
        return self

    def outcomes(self, pair):
        """Each match that the pair could lead to, whatever the seed, with its chance. This one is left as it is."""
        run = Run(Budget())
        for state in step(run, self.position, tuple(self._number(side, pair[side]) for side in SIDES)):
            outcome = copy(self)
            outcome.battle = SimpleNamespace(state=state, legal=[choices(run, state, side) for side in SIDES])
            yield outcome, Fraction(state.weight, state.scale)

    def choice(self, side, number):
        return None if number == PASS else number - SWITCH if number >= SWITCH else self._skills(side)[number]

    @property
    def legal(self):
        return [[self.choice(side, number) for number in self.battle.legal[side]] for side in SIDES]

    @property
    def hp(self):
        """Of every member, by side."""
        return [[each["hp"] for each in side["heroes"]] for side in self.state["sides"]]

    @property
    def result(self):
        return self.position.over, self.position.winner

    @property
    def terrain(self):
        return self.position.terrain, self.position.terrain_turns

    def hero(self, side, index=None):
        """The active one by default."""
        shown = self.state["sides"][side]
        return shown["heroes"][shown["active"] if index is None else index]

    def buffs(self, side):
        """Turns left by slug, or `None` with no countdown."""
        return {slug: turns or None for slug, turns in self.position.side(side).buffs}

    def shield(self, side):
        return self.position.side(side).shield

    def sides_of(self, kind):
        return [happening.side for happening in self.log if happening.kind == kind]

    @property
    def state(self):
        """As the route gives it."""
        position = self.position
        return {
            "over": position.over,
            "winner": position.winner,
            "turn": position.turn,
            "sides": [
                {
                    "active": position.side(side).member,
                    "heroes": [self._hero(side, index) for index in range(len(self.lineups.teams[side]))],
                    "hazards": dict(position.side(side).hazards),
                }
                for side in SIDES
            ],
            "field": {"terrain": position.terrain, "terrain_turns": position.terrain_turns},
            "legal": [[spelled(choice) for choice in choices] for choices in self.legal],
        }

    def _hero(self, side, index):
        now, skills = self.position.side(side), self.lineups.teams[side][index]["skills"]
        hero = now.hero(index)
        return {
            "hp": hero.hp,
            "status": hero.status,
            "stages": stages_of(now) if index == now.member else dict.fromkeys(STAGED_STATS, 0),
            "uses": {slug: hero.uses_left(place) for place, slug in enumerate(skills)},
        }

    def _skills(self, side):
        return self.lineups.teams[side][self.position.side(side).member]["skills"]

    def _number(self, side, choice):
        if choice is None:
            return PASS
        return self._skills(side).index(choice) if isinstance(choice, str) else SWITCH + choice

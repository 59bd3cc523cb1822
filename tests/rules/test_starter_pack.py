"""The bundled roster: complete, original, balanced, and a tour of the whole vocabulary."""

import os
import subprocess
import sys
from fractions import Fraction
from itertools import permutations
from random import Random
from statistics import mean
from typing import get_args

import pytest

from bench.varied_teams import varied_lineup
from core.odds import Budget
from packs.names import fold, spellings
from rules.catalogue import KINDS
from rules.engine.count import KoCount
from rules.engine.effects.base import EFFECTS, Trigger
from rules.engine.effects.conditions import Conditions
from rules.engine.effects.hp import HpAmount
from rules.engine.effects.modifiers import Immunity, Restrict
from rules.engine.entries import Buff, Skill
from rules.engine.scenario import Scenario, Side
from rules.engine.terms import CATEGORIES, MAX_POINTS, MAX_SKILLS, STATS
from rules.sets import set_pool, sets_of
from scripts import balance_report
from scripts.roster_report import STARTER, load, report
from teambuilder.advice.variations import differences
from tests.conftest import CONFORMANCE


@pytest.fixture(scope="module")
def starter():
    return load(STARTER)


@pytest.fixture(scope="module")
def balance(starter):
    return report(starter)


def passives(catalogue):
    return [hero.passive for hero in catalogue.heroes.values()]


def effect_holders(catalogue):
    pack = catalogue.pack
    return [*passives(catalogue), *pack.skills, *pack.items, *pack.terrains, *pack.hazards, *pack.buffs]


def names(entries):
    return {fold(name) for entry in entries for name in spellings(entry.name)}


def choices(record, field):
    return literals(record.model_fields[field].annotation)


def literals(annotation):
    if isinstance(annotation, str):
        return {annotation}
    return {value for part in get_args(annotation) for value in literals(part)}


@pytest.mark.parametrize(
    ("kind", "fewest"), [("types", 10), ("heroes", 36), ("skills", 110), ("items", 24), ("terrains", 4), ("hazards", 2)]
)
def test_size(starter, kind, fewest):
    assert len(starter.entries(kind)) >= fewest


def test_it_says_that_it_is_our_own(starter):
    assert "our own" in starter.pack.description.en
    assert "la nôtre" in starter.pack.description.fr


def test_it_has_what_the_rulebook_names(starter):
    assert {"Floraison", "Gaz Toxique"} <= {spellings(terrain.name)[-1] for terrain in starter.pack.terrains}
    assert {"Mines", "Champ de mines"} <= {spellings(hazard.name)[-1] for hazard in starter.pack.hazards}


def test_every_trait_is_listed(starter):
    assert sorted((trait.up, trait.down) for trait in starter.pack.traits) == sorted(permutations(STATS, 2))


def test_each_type_has_strengths_and_weaknesses(starter):
    types = starter.pack.types
    for type_ in types:
        assert {2, 0.5} <= set(type_.takes.values()), type_.slug
        assert {2, 0.5} <= {other.takes.get(type_.slug) for other in types}, type_.slug
    assert sum(0 in type_.takes.values() for type_ in types) >= 3
    assert len({type_.color for type_ in types} - {None}) == len(types)
    assert {hero.type for hero in starter.pack.heroes} == set(starter.types)


def test_passives_are_unique(starter):
    effects = {frozenset(effect.model_dump_json() for effect in passive.effects) for passive in passives(starter)}
    assert len(effects - {frozenset()}) == len(starter.heroes)
    assert len({passive.name for passive in passives(starter)}) == len(starter.heroes)


def test_each_hero_is_described_and_leads_with_its_strongest_stab_attack(starter):
    for hero in starter.pack.heroes:
        assert hero.description.en != hero.description.fr
        assert len(hero.skills) >= 8, hero.slug
        slots = [starter.skills[slug] for slug in hero.skills[:MAX_SKILLS]]
        stab = [skill for skill in slots if skill.power and skill.type == hero.type]
        assert max(stab, key=lambda skill: skill.power * mean(skill.strikes)) is slots[0], hero.slug


def test_every_skill_is_learned(starter):
    assert {slug for hero in starter.pack.heroes for slug in hero.skills} == set(starter.skills)


def test_skills_and_items_take_every_form(starter):
    skills = starter.pack.skills
    assert {(skill.category, skill.priority) for skill in skills} == {(c, p) for c in CATEGORIES for p in (-1, 0, 1)}
    assert any(len(set(skill.strikes)) > 1 for skill in skills)
    assert {field for skill in skills for field in skill.model_fields_set} == set(Skill.model_fields) - {"unmodelled"}
    assert {skill.power_scales_with for skill in skills} == {None, *choices(Skill, "power_scales_with")}
    assert {skill.uses_foes_stat for skill in skills if skill.attack_stat} == {True, False}
    restrictions = [item.only_for for item in starter.pack.items if item.only_for]
    assert any(holders.types for holders in restrictions)
    assert any(holders.heroes for holders in restrictions)


def test_nothing_is_unmodelled(starter):
    assert not [entry.name for entry in effect_holders(starter) if entry.unmodelled]


def test_the_whole_vocabulary_is_used(starter):
    effects = [effect for entry in effect_holders(starter) for effect in entry.effects]
    conditions = [effect.only_if for effect in effects if effect.only_if]
    assert {effect.do for effect in effects} == set(EFFECTS)
    assert {effect.when for effect in effects if isinstance(effect, Trigger)} == choices(Trigger, "when")
    assert {effect.to for effect in effects if effect.do == "immune"} == set(get_args(Immunity))
    assert {effect.to for effect in effects if effect.do == "restrict"} == choices(Restrict, "to")
    assert {key for condition in conditions for key in condition.model_fields_set} == set(Conditions.model_fields)
    assert {effect.of for effect in effects if isinstance(effect, HpAmount)} == {None, *choices(HpAmount, "of")}
    assert any(effect.percent % 1 for effect in effects if getattr(effect, "percent", None))
    assert {effect.target for effect in effects if effect.do == "switch"} == {"self", "foe"}
    assert {buff.scope for buff in starter.pack.buffs} == choices(Buff, "scope")
    assert {buff.turns is None for buff in starter.pack.buffs} == {True, False}
    asked_for = {tag for condition in conditions for tag in condition.tag or ()}
    assert asked_for == {tag for skill in starter.pack.skills for tag in skill.tags}


def test_every_terrain_and_hazard_has_a_skill(starter):
    effects = [effect for skill in starter.pack.skills for effect in skill.effects]
    assert {effect.terrain for effect in effects if effect.do == "terrain"} == set(starter.terrains)
    assert {effect.hazard for effect in effects if effect.do == "hazard"} == set(starter.hazards)


def test_every_buff_is_given_by_something(starter):
    effects = [effect for entry in effect_holders(starter) for effect in entry.effects]
    assert {effect.buff for effect in effects if effect.do == "buff"} == set(starter.buffs)


def test_random_teams_draw_every_hero_skill_and_shared_item(starter):
    random = Random(0)
    members = [member for _ in range(150) for member in varied_lineup(starter, random).members]
    assert {member.hero.slug for member in members} == set(starter.heroes)
    assert {skill.slug for member in members for skill in member.skills} == set(starter.skills)
    shared = {item.slug for item in starter.pack.items if not item.only_for}
    assert {member.item.slug for member in members} >= shared


def test_no_name_comes_from_the_test_pack(starter):
    other = load(CONFORMANCE / "pack.yaml")
    for kind in set(KINDS) - {"terrains", "hazards"}:
        assert not names(starter.entries(kind).values()) & names(other.entries(kind).values())
    assert not names(passives(starter)) & names(passives(other))


def test_the_opening_example_turns_on_its_burn(starter):
    tisonne, grondin = starter.pack.heroes[:2]
    assert (tisonne.slug, grondin.slug) == ("tisonne", "grondin")
    attacker = Side.fresh(tisonne, {"sp_attack": 30, "speed": 30, "hp": 1}, starter.traits["scholarly"])
    defender = Side.fresh(grondin, {"hp": 30}, item=starter.items["field-rations"])
    skill = starter.skills["cinder-lance"]
    count = KoCount(Scenario(starter, (attacker, defender), skill, skill.uses), Budget()).finish()
    assert [(odds.hits, odds.by_turn_end) for odds in count.odds] == [(3, Fraction(51, 100)), (4, 1)]


def test_no_hero_beats_or_loses_to_nearly_everyone(starter, balance):
    assert set(balance.shares) == set(starter.heroes)
    assert not {slug: share for slug, share in balance.shares.items() if not 0.3 <= share <= 0.7}


def test_most_neutral_stab_attacks_take_two_to_four_hits(balance):
    assert sum(balance.hits[number] for number in (2, 3, 4)) >= 0.85


def test_the_report_runs_as_a_script(tmp_path):
    command = [sys.executable, STARTER.parent.parent / "scripts" / "roster_report.py", CONFORMANCE / "pack.yaml"]
    printed = subprocess.check_output(command, text=True, env=os.environ | {"ESCOUADE_HOME": str(tmp_path)})
    assert "of the 28 duels are estimates" in printed


def test_the_battle_report_counts_what_only_one_side_brings(capsys):
    balance_report.report(STARTER, battles=1, seed=0)
    summary, *tables = capsys.readouterr().out.split("\n\n")
    assert "1 battles, 0 drawn" in summary
    heroes, items, skills = ([line.split()[:2] for line in table.splitlines()[1:]] for table in tables)
    random, catalogue = Random(0), load(STARTER)
    ours, theirs = (varied_lineup(catalogue, random).members for _side in range(2))
    for rows, brought in (
        (heroes, lambda team: {member.hero.slug for member in team}),
        (items, lambda team: {member.item.slug for member in team}),
        (skills, lambda team: {skill.slug for member in team for skill in member.skills}),
    ):
        winners, losers = ({slug for slug, rate in rows if rate == wanted} for wanted in ("100.0%", "0.0%"))
        assert sorted([winners, losers], key=sorted) == sorted(
            [brought(ours) - brought(theirs), brought(theirs) - brought(ours)], key=sorted
        )


def test_each_hero_has_whole_sets_that_differ(starter):
    assert len(set_pool(starter).sets) == sum(len(hero.sets) for hero in starter.heroes.values())
    for hero in starter.heroes.values():
        builds = [each.build for each in sets_of(starter, hero)]
        assert len(builds) >= 2
        assert all(differences(first, second) >= 2 for first, second in permutations(builds, 2))
        for _hero, item, trait, points, skills in builds:
            assert (bool(item and trait), sum(points.values()), len(skills)) == (True, MAX_POINTS, MAX_SKILLS)

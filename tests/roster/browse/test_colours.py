"""The colours of types whose author chose none."""

import re
from itertools import combinations
from math import dist

from rules.display.colours import colours_in_order
from tests.roster.edit.author import HERO_STATS

SLUGS = ["feu", "plante", "fire", *(f"type-{n}" for n in range(61))]


def defaults(slugs):
    return colours_in_order((slug, None) for slug in slugs)


def apart(one, other):
    return dist(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]))


def test_sixteen_types_are_told_apart():
    assert min(apart(*pair) for pair in combinations(defaults(SLUGS[:16]).values(), 2)) > 50


def test_more_types_share_the_palette_evenly():
    colours = list(defaults(SLUGS).values())
    assert {colours.count(colour) for colour in colours} == {4}


def test_adding_a_type_changes_no_other():
    every = list(defaults(SLUGS).items())
    assert [size for size in range(len(SLUGS)) if list(defaults(SLUGS[:size]).items()) != every[:size]] == []


def test_a_chosen_colour_is_kept_and_later_types_avoid_its_like():
    colours = colours_in_order([("lava", "#e32"), ("fire", None)])
    assert colours["lava"] == "#ee3322"
    assert apart(colours["fire"], "#ee3322") > 50


def test_colouring_a_type_does_not_shift_the_next():
    assert colours_in_order([("a", "#000"), ("b", None)])["b"] == defaults("ab")["b"]


def test_fire_is_red_leaf_green_and_water_blue_in_any_order():
    channels = [bytes.fromhex(colour[1:]) for colour in defaults(["eau", "feu", "leaf"]).values()]
    assert ["rgb"[each.index(max(each))] for each in channels] == ["b", "r", "g"]


def test_the_stylesheet_the_form_and_the_list_of_teams_agree(author, empty):
    empty.form("chart").change({"more": "Feu, Fire, Plante"})
    empty.save("new/heroes", {"name": "Zed", "type": "fire", **HERO_STATS})
    author.make({"hero": "zed"}, pack=empty.slug)
    sheet = dict(re.findall(r"type-(\w+){--type:(#\w+)", author.get(f"/assets/{empty.slug}/types.css").text))
    assert len(set(sheet.values())) == 3
    assert empty.see("/types/fire/edit").attributes["color-swatch"]["value"] == sheet["fire"]
    assert empty.see("/new/types").attributes["color-swatch"]["value"] not in sheet.values()
    assert all(f'color="{sheet["fire"]}"' in author.get(path).text for path in ("/teams", "/packs"))

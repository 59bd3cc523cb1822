"""Random links: the API's open with its figures, and junk opens with remarks."""

import re
from random import Random
from urllib.parse import urlencode, urlsplit

import pytest

from packs.repository import PackRepository
from skirmish.packs.catalogue import SkirmishCatalogue
from tests.conftest import ROOT
from tests.oracle.skirmish_requests import sometimes, whole_count
from tests.skirmish.calculator.asking import TIMES, answer_to, send
from tests.skirmish.calculator.form import open_page

pytestmark = pytest.mark.django_db


def with_cards(rng):
    """A request that names cards of every kind, with figures typed over some. The rules may refuse it."""
    pack = PackRepository().require(SkirmishCatalogue, "frontier")

    def card(kind):
        return rng.choice(list(pack.entries(kind)))

    def cards():
        model = {"unit": card("units"), "heroic": rng.random() < 0.3}
        model["items"] = [card("items") for _ in range(rng.randrange(3))]
        model |= sometimes(rng, 0.3, leader=card("leaders"))
        model |= sometimes(rng, 0.4, wears=card("armors"), armor_mod=card("mods"))
        suit = rng.choice([card("power_armors"), {"card": card("power_armors"), "armor": {}, "degraded": {}}])
        return model | sometimes(rng, 0.3, power_armor=suit, suit_damage=rng.randint(0, 3), suit_mod=card("mods"))

    def model():
        allies = [rng.choice([{}, cards(), cards() | {"in_aura": True}]) for _ in range(rng.randrange(3))]
        return cards() | {"allies": allies} | sometimes(rng, 0.2, faction=card("factions"))

    weapon = {"card": card("weapons")} | sometimes(rng, 0.4, mod=card("mods"))
    for name, value in {"dice": {}, "specials": [], "slow": False, "area": False, "damage": 0, "shots": 1}.items():
        weapon |= sometimes(rng, 0.2, **{name: value})
    is_area = pack.weapons[weapon["card"]].area and "area" not in weapon
    return {
        "attacker": model() | sometimes(rng, 0.2, criticals=False, luck=0),
        "weapon": weapon if len(weapon) > 1 else weapon["card"],
        "target": model() | sometimes(rng, 0.3, armor={}, wounds=1),
        "others": [model()] if is_area else [],
        "actions": 3,
    }


def accepted(make, rng):
    return next(response.json() for _ in range(50) if (response := send(make(rng))).status_code == 200)


def odds_on(page):
    return {name: page.text(name) for name in page.attributes if re.fullmatch(r"(damage|removal)-\d+", name)}


def odds_in(answer):
    damage = {f"damage-{row['damage']}": row["chance"]["exact"] for row in answer["damage"]["outcomes"]}
    rows = answer["ko"]["odds"]
    if "to hit," not in answer["text"] and rows[0]["chance"] == rows[-1]["chance"]:  # a mine, and nothing after it
        rows = rows[:1]
    return damage | {f"removal-{row['actions']}": row["chance"]["exact"] for row in rows}


@pytest.mark.parametrize("make", [whole_count, with_cards])
@pytest.mark.parametrize("seed", range(8 * TIMES))
def test_a_link_of_the_api_opens_with_its_figures_and_loses_nothing_to_an_edit(make, seed):
    answer = accepted(make, Random(seed))
    query = urlsplit(answer["url"]).query.removesuffix("&preview=en")
    page = open_page(query)
    assert (page.text("sentence"), odds_on(page), page.text("left-out")) == (answer["text"], odds_in(answer), None)
    kept = {pair for pair in query.split("&")[1:] if not pair.startswith("actions=")}
    assert set(page.submit({"actions": "1"}).link.split("&")) == kept | {"actions=1"}


@pytest.mark.parametrize("seed", range(6 * TIMES))
def test_cards_turned_into_typed_figures_give_the_same_odds(seed):
    answer = accepted(with_cards, Random(seed))
    page = open_page(urlsplit(answer["url"]).query).submit(button="type-attacker").submit(button="type-target")
    assert [name for name in page.state if re.fullmatch(r"(attacker|weapon|target)\..*(unit|card|mod)", name)] == []
    assert odds_on(page) == odds_in(answer)


def test_names_in_a_link_work_for_slugs():
    answer = answer_to({"attacker": {"unit": "Harponneur"}, "weapon": "Customs Carbine", "target": {"unit": "Bosun"}})
    page = open_page(urlsplit(answer["url"]).query)
    assert (page.state["attacker.unit"], odds_on(page)) == ("harpooner", odds_in(answer))


def test_the_manuals_link_opens_with_no_remark():
    page = open_page(re.search(r"^/skirmish\?(\S+)", (ROOT / "docs" / "links.md").read_text("utf-8"), re.M)[1])
    assert ("on fire" in page.text("sentence"), 'class="remark' in page.html, page.text("left-out")) == (
        True,
        False,
        None,
    )


JUNK = ["", " ", "0", "1", "2", "-1", "31", "9" * 5000, "٣", "1.5", "\x00", "a\nb", "<script>", "%", "on_fire", "bosun"]
STEPS = ["0", "1", "7", "00", "99", "²", "", "card", "do", "dice", "allies", "unit", "critical", "specials", "items"]
BUTTONS = ["add", "remove", "reset", "type", "add-leader", "add-handler", "explain", ""]
FULL = (
    "attacker.unit=bosun&attacker.allies.0.leader=old-salt&weapon.card=harbor-mortar&compare.card=boarding-axe"
    "&target.health=3&target.power_armor.card=sponge-diver&others.0.health=1&actions=1"
)


@pytest.mark.parametrize("seed", range(4 * TIMES))
def test_junk_opens_with_figures_or_with_a_remark(seed):
    rng, start = Random(seed), open_page(FULL)
    names = sorted({name for name, _ in start.pairs})

    def name():
        steps = rng.choice(names).split(".")
        return ".".join(rng.choice([steps, steps, steps[:-1], [*steps[:-1], *rng.choices(STEPS, k=rng.randint(1, 2))]]))

    for _ in range(5):
        junk = {name(): rng.choice(JUNK) for _ in range(rng.randint(0, 5))}
        button = {"do": f"{rng.choice(BUTTONS)}:{name()}"}
        for page in (open_page(f"{FULL}&{urlencode(junk)}"), start.submit(junk | button)):
            assert page.text("hit") or 'class="remark error"' in page.html, (junk, button)
            assert re.findall(r"<script>|\sstyle=", page.html) == []


def test_a_link_gives_an_armor_as_a_card_writes_it():
    link = open_page("target.health=5&target.armor.physical=3%2B1").link
    assert "target.armor.physical=3&" in link
    assert "target.strong_armor.physical=1" in link

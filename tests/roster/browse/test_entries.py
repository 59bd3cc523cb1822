"""An entry's page, on `proving-ground`."""

import pytest

from rules.catalogue import KINDS
from tests.calculator.page.conftest import parameters


def charts(page):
    return [
        {one.times: [chip.slug for chip in one.types] for one in groups} for _title, groups, _side in page["charts"]
    ]


def test_a_hero(ground):
    page = ground.see("/heroes/galet")
    assert page.text("facts") == "Stats Sum 578 HP160Atk121Def133SpA55SpD68Spe41"
    assert page.text("passive").startswith("Passive Bedrock")
    assert charts(page) == [{"×2": ["water", "leaf"], "×0.5": ["plain", "fire"], "×0": ["volt"]}]
    assert [row["name"] for row in page["related"][0]["rows"]][:2] == ["Boulder", "Ram"]


def test_a_passives_immunity_shows_among_the_weaknesses(ground):
    page = ground.save("heroes/recrue/edit", {"effects.add": "untouchable"})
    assert charts(page) == [{"×2": ["stone"], "×0": ["volt"]}]


def test_a_skill_reads_the_chart_by_its_column(ground):
    page = ground.see("/skills/torrent")
    assert charts(page) == [{"×2": ["fire", "stone"], "×0.5": ["water", "leaf"]}]
    assert [row["name"] for row in page["related"][0]["rows"]] == ["Ondée", "Flore"]


def test_an_item_lists_its_holders(ground):
    assert [row["name"] for row in ground.see("/items/coal")["related"][0]["rows"]] == ["Braise", "Veil"]


@pytest.mark.parametrize("kind", KINDS)
def test_the_calculator_opens_on_the_entry_with_no_fault(author, ground, kind):
    for slug in ground.slugs(kind)[-2:]:
        link = ground.see(f"/{kind}/{slug}").attributes["to-calculator"]["href"]
        page = author.see(link)
        assert (page.text("link-faults"), page.text("left-out")) == (None, None)
        assert parameters(link).items() <= page.fields.items() | {("pack", ground.catalogue.pinned)}
        hero = ground.entry("heroes", page.fields["a.hero"])
        assert slug in (hero["type"], *page.fields.values()) or page.fields[f"d.hazards.{slug}"] == "1"

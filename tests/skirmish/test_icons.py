"""Every card has a face, whether or not its pack chose one."""

import pytest

from core.icons.names import NAMES
from packs.publish import publish
from skirmish.engine.entries import KINDS
from skirmish.icons import GLYPHS, NEUTRAL_COLOUR, card_icon, emblem
from skirmish.warbands.store import shares
from tests.packs.skirmish_samples import outpost
from tests.skirmish.warbands.bands import HAULERS, lineup
from tests.teambuilder.player import Player

pytestmark = pytest.mark.django_db


def cards_of(catalogue):
    return [card for kind in KINDS if kind != "dice" for card in catalogue.entries(kind).values()]


def test_the_bundled_pack_names_an_icon_for_every_card_and_no_two_units_share_one():
    catalogue = lineup().catalogue
    assert [card.slug for card in cards_of(catalogue) if not card.icon] == []
    assert len({unit.icon for unit in catalogue.units.values()}) == len(catalogue.units)


def test_every_default_is_a_vendored_icon():
    plain = [card.model_copy(update={"icon": None}) for card in cards_of(lineup().catalogue)]
    assert {*map(card_icon, plain), *GLYPHS.values()} <= NAMES


def test_a_unit_is_drawn_on_its_factions_colour():
    page = Player().see(f"/w/{shares.make(lineup(*HAULERS))}")
    assert [card["emblem"].colour for card in page["cards"]] == ["#d9822b", NEUTRAL_COLOUR, "#d9822b"]
    assert "pirate-captain" in page.html


def test_a_faction_with_no_colour_is_given_one():
    catalogue = publish(outpost()).catalogue
    faction = next(iter(catalogue.factions.values()))
    colour = emblem(faction, catalogue).colour
    assert (faction.color, colour != NEUTRAL_COLOUR) == (None, True)
    assert f"--type:{colour}" in Player().get(f"/assets/{catalogue.pinned}/factions.css").text


@pytest.mark.parametrize(
    ("query", "slugs"),
    [({"kind": "dog"}, ["ships-dog", "sand-lurcher"]), ({"kind": "dog", "skill": "rifle"}, [])],
)
def test_a_pack_opens_on_its_units_with_filters(query, slugs):
    assert [row["slug"] for row in Player().see("/packs/frontier", query)["rows"]] == slugs

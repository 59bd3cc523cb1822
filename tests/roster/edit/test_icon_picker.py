"""Choosing an entry's icon, without JavaScript."""

import re

import pytest

from core.icons.french import FRENCH_LABELS
from core.icons.names import GROUPS, NAMES
from packs.forms.icons import search_icons


def offered(page):
    return re.findall(r'name="icon.pick" value="([^"]+)"', page.html)


@pytest.mark.parametrize("kind", ["heroes", "types", "items", "buffs"])
def test_an_icon_is_picked_kept_by_other_edits_and_cleared(arsenal, kind):
    slug = arsenal.slugs(kind)[0]
    form = arsenal.form(f"{kind}/{slug}/edit")
    assert offered(form.change({})) == []
    assert offered(form.change({}, do="icons creatures")) == list(GROUPS["creatures"])
    form.change({"icon.pick": "wolf-head"}, do="icons weapons")
    form.save()
    assert "wolf-head.svg" in arsenal.see("/history").html
    arsenal.save(f"{kind}/{slug}/edit", {"name": "Renamed"})
    assert arsenal.entry(kind, slug)["icon"] == "wolf-head"
    arsenal.save(f"{kind}/{slug}/edit", {"icon.pick": ""})
    assert "icon" not in arsenal.entry(kind, slug)


def test_enter_in_the_search_box_searches_and_does_not_save(ground):
    form, revision = ground.form("heroes/galet/edit"), ground.revision
    form.change({"name": "Renamed"}, do="icons people")
    assert offered(form.change({"icon.search": "Épée"}, do="enter")) == ["axe-sword", "broadsword", "crossed-swords"]
    assert ground.revision == revision


def test_an_unknown_icon_is_refused_beside_its_field(ground):
    page = ground.form("heroes/galet/edit").save({"icon": "flaem"})
    assert "flame" in page.text("icon-remark")


def test_every_icon_can_be_found_in_both_languages():
    assert FRENCH_LABELS.keys() == NAMES
    assert "water-drop" in search_icons("eau")
    assert "bowie-knife" not in search_icons("eau")  # « couteau »
    assert search_icons("wolf HEAD") == ["wolf-head"]

"""What the upload page asks: which way round a chart is, and whether the file or the pack wins."""

import json
from io import BytesIO

import pytest
from openpyxl import load_workbook

from packs.canonical import document_of
from tests.roster.edit.author import chosen, code_of, file
from tests.roster.tables.sheets import saved
from tests.teambuilder.player import Screen

CHART = "{},Sun,Moss\nSun,1,2\nMoss,0.5,1"


@pytest.mark.parametrize("corner", ["", "Attacker → Defender"])
def test_the_page_asks_which_way_round_a_chart_is_and_needs_the_file_once(empty, corner):
    question = empty.preview(**file("chart.csv", CHART.format(corner).encode()))
    assert (question.text("open-menus"), question.text("apply")) == ("Which way round is this type chart?", None)
    preview = empty.choose(question, {"Which is true?": "Sun deals ×2 to Moss"})
    assert empty.slugs("types") == []
    empty.post("upload", code_of(preview))
    assert (empty.entry("types", "moss")["takes"], empty.entry("types", "sun")["takes"]) == ({"sun": 2}, {"moss": 0.5})


def test_a_new_pack_takes_the_other_reading_too(author):
    question = Screen(author.post("/new-pack/upload", {"text": CHART.format("")}))
    preview = Screen(author.post("/new-pack/upload", chosen(question, {"Which is true?": "Moss deals ×2 to Sun"})))
    made = author.opened(author.post("/new-pack/upload", code_of(preview)).url)
    assert made.entry("types", "sun")["takes"] == {"moss": 2}


def test_a_cell_that_is_put_back_in_a_workbook_is_shown_and_can_be_taken(author, ground):
    book = load_workbook(BytesIO(author.get(f"{ground.path}/download.xlsx").content))
    hp, speed = book["Heroes"]["D2"], book["Heroes"]["I2"]
    slug, first = ground.slugs("heroes")[0], hp.value
    hp.value = 777
    ground.post("upload", code_of(ground.preview(**file("mine.xlsx", saved(book)))))
    hp.value, speed.value = first, 12
    preview = ground.preview(**file("mine.xlsx", saved(book)))
    assert f"HP Pack: 777 File: {first}" in preview.text("kept")

    told = Screen(ground.post("upload", code_of(preview))).text("messages")
    assert "still differs from the file in 1 place: Hero Recruit · HP." in told
    assert ground.entry("heroes", slug)["stats"]["hp"] == 777

    preview = ground.preview(**file("mine.xlsx", saved(book)))
    told = Screen(ground.post("upload", code_of(preview) | {"take": f"heroes/{slug}/stats.hp"})).text("messages")
    stats = ground.entry("heroes", slug)["stats"]
    assert (told, stats["hp"], stats["speed"]) == ("The changes are applied.", first, 12)


def test_a_json_download_that_names_no_revision_is_known_by_its_content(ground):
    download = json.dumps(document_of(ground.catalogue.pack)).encode()
    ground.save("skills/strike/edit", {"power": "55"})
    preview = ground.preview(**file("old.json", download))
    assert "Power Pack: 55 File: 100" in preview.text("kept")
    assert "Nothing had changed." in ground.post("upload", code_of(preview)).text
    assert ground.entry("skills", "strike")["power"] == 55


@pytest.mark.parametrize("takes_all", [False, True])
def test_every_kind_of_later_edit_can_be_undone_from_the_file(author, ground, takes_all):
    first, download = ground.revision, author.get(f"{ground.path}/download.json").content
    ground.save("new/items", {"name": "Torch"})
    ground.delete("items", "rations")
    ground.save("settings", {"name": "Other"})
    ground.save("heroes/recrue/edit", {"skills": "strike", "passive.name": "New"})
    ground.post("chart", {"{0}.{0}".format(ground.slugs("types")[0]): "0"})
    preview = ground.preview(**file("old.json", download))
    keys = [value.key for value, _is_taken in preview["kept"]]
    assert len(keys) == 6
    ground.post("upload", code_of(preview) | ({"takes_all": "1"} if takes_all else {"take": keys}))
    assert ground.revision == first


def test_a_preview_lists_every_change_however_many(ground):
    rows = "\n".join(f"Gem {number}" for number in range(501))
    assert "New Item Gem 500" in ground.preview(f"Name\n{rows}", table="items").text("changed")


def test_a_table_of_no_clear_kind_is_asked_about_with_no_second_upload(ground):
    question = ground.preview(**file("table.csv", "Nom;Description\nFiole;Soigne un héros épuisé".encode("cp1252")))
    preview = ground.choose(question, {"This table holds": "Items"})
    ground.post("upload", code_of(preview))
    assert ground.entry("items", "fiole")["description"] == "Soigne un héros épuisé"


def test_a_word_of_the_files_name_tells_its_kind(ground):
    ground.post("upload", code_of(ground.preview(**file("items-windows.csv", b"Nom;Description\nFiole;Soigne"))))
    assert "fiole" in ground.slugs("items")

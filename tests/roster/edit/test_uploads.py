"""The upload page. How files are read is tested with the packs."""

import pytest
from django.core.management import CommandError, call_command

from tests.roster.edit.author import all_packs, code_of, file
from tests.teambuilder.player import Screen


def test_a_preview_changes_nothing_until_it_is_applied_and_then_once(ground, calc):
    before = all_packs()
    preview = ground.preview("Nom\tPuissance\nFrappe\t50%")
    assert "Changed Skill Strike Power100 → 50" in preview.text("preview")
    assert all_packs() == before
    ground.post("upload", code_of(preview))
    once = all_packs()
    assert "The changes are applied." in ground.post("upload", code_of(preview)).text
    assert (calc()["damage"]["max"], all_packs()) == (21, once)


def test_faults_are_all_listed_and_nothing_is_offered(ground):
    before = all_packs()
    response = ground.post("upload", {"text": "Name,Power\nStrike,lots\nJab,5000\nRam,10"})
    assert (response.status_code, response.context["fault_count"], all_packs()) == (422, 2, before)
    assert 'id="apply"' not in response.text


def test_removals_are_shown_first(ground):
    preview = ground.preview("Name\nRations\nRope", table="items", drops_the_rest="1")
    assert preview.text("preview").startswith("What this would change New · 1Gone · 14 Gone Item Tonic")


def test_its_own_workbook_is_the_same_revision(author, ground):
    workbook = author.get(f"{ground.path}/download.xlsx").content
    assert "same revision" in ground.preview(**file("mine.xlsx", workbook)).text("same")


def test_a_lone_table_starts_one_pack_with_its_types(author):
    table = "Nom;Type;PV;ATQ;DEF;ATQ SPÉ;DÉF SPÉ;VIT\nÉcho;Fée;1;2;3;4;5;6".encode("cp1252")
    code = code_of(Screen(author.post("/new-pack/upload", file("Ma ligue.csv", table))))
    assert author.see("/packs")["own"] == []
    first, second = (author.post("/new-pack/upload", code).url for _ in range(2))
    made = author.opened(first).document
    assert (second, made["name"], made["types"][0]["name"]) == (first, "Ma ligue", "Fée")
    assert made["heroes"][0]["stats"]["sp_defense"] == 5


@pytest.mark.parametrize("suffix", ["xlsx", "yaml", "json"])
def test_an_older_download_does_not_undo_later_edits_unless_asked(author, ground, suffix):
    first, download = ground.revision, author.get(f"{ground.path}/download.{suffix}").content
    ground.save("new/items", {"name": "Torch"})
    preview = ground.preview(**file(f"mine.{suffix}", download))
    assert (preview.text("changed"), "Item Torch Pack: has it" in preview.text("kept")) == (None, True)
    ground.post("upload", code_of(preview))
    assert "torch" in ground.slugs("items")
    ground.post("upload", code_of(ground.preview(**file(f"mine.{suffix}", download), undoes_later="1")))
    assert ground.revision == first


@pytest.mark.parametrize("suffix", ["yaml", "json"])
def test_what_was_changed_in_an_older_download_joins_the_later_edits(author, ground, suffix):
    download = author.get(f"{ground.path}/download.{suffix}").content.replace(b"Frappe", b"Coup")
    ground.save("skills/strike/edit", {"power": "55"})
    ground.post("upload", code_of(ground.preview(**file(f"mine.{suffix}", download))))
    assert [ground.entry("skills", "strike")[key] for key in ("name", "power")] == [{"en": "Strike", "fr": "Coup"}, 55]


def test_loadpack_spares_a_players_pack_unless_it_is_named(author, empty, tmp_path):
    first, path = empty.revision, tmp_path / "theirs.yaml"
    path.write_bytes(author.get(f"{empty.path}/download.yaml").content)
    empty.save("new/items", {"name": "Torch"})
    with pytest.raises(CommandError, match=f"--into {empty.slug}"):
        call_command("loadpack", path)
    assert empty.slugs("items") == ["torch"]
    call_command("loadpack", path, into=empty.slug)
    assert empty.revision == first


def test_a_table_with_no_pack_to_go_into_has_that_one_fault(db, tmp_path):
    (path := tmp_path / "powers.csv").write_text("Name,Power\nStrike,50")
    with pytest.raises(CommandError, match=r"say which pack it goes into\. Add --into SLUG.*$"):
        call_command("loadpack", str(path))

"""The upload page. How files are read is tested with the packs."""

from tests.teams.player import Screen
from tests.workshop.author import all_packs, code_of, file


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

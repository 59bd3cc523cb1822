"""The menus of the upload page, what is remembered of them, and the same choices as flags."""

import pytest
from django.core.management import CommandError, call_command

from core.owners.device import Device
from packs.repository import PackRepository
from roster.menus import menu_key
from roster.models import RememberedChoices, SentFile
from tests.roster.edit.author import all_packs, chosen, code_of, file
from tests.teambuilder.player import Screen

SKILLS = "Coup;Famille;Genre;Force\nRuade;Plain;Contact;70\nSouffle;Plain;Contact;60\nRaté;Plain;Contact;beaucoup"
COLUMNS = {"Coup": "Name", "Famille": "Type", "Genre": "Category", "Force": "Power"}


def mapped(pack):
    page = pack.choose(pack.preview(SKILLS), {"This table holds": "Skills"})
    return pack.choose(pack.choose(page, COLUMNS), {"Contact": "Physical", "Other rows to leave out": "4"})


def test_the_preview_follows_the_menus_and_they_are_remembered(ground, outsider):
    before, page = all_packs(), mapped(ground)
    assert ("New Skill Ruade" in page.text("changed"), all_packs()) == (True, before)
    ground.apply(page)
    assert (ground.entry("skills", "ruade")["power"], "rate" in ground.slugs("skills")) == (70, False)

    again = ground.preview("Force;Genre;Coup;Famille\n1;Contact;A;Plain\n2;Contact;B;Plain\n3;Contact;C;Plain")
    assert again.html.count("As last time") == 5
    ground.apply(again)
    assert [ground.entry("skills", "c")[key] for key in ("power", "category")] == [3, "physical"]
    assert "As last time" not in outsider.post("/new-pack/upload", {"text": SKILLS, "table": "skills"}).text


def test_a_remembered_choice_does_not_spoil_a_download(author, ground):
    ground.apply(ground.choose(ground.preview("Name,Power,Uses\nStrike,1,7"), {"Power": "Leave out"}))
    assert "Columns left out: Power." in ground.preview("Name,Power,Uses\nStrike,1,7").text("notes")
    for name in ("skills.csv", "download.xlsx"):
        page = ground.preview(**file(name, author.get(f"{ground.path}/{name}").content))
        assert ("same revision" in page.text("same"), page.text("notes")) == (True, None)


def test_a_choice_made_since_the_preview_is_shown_before_it_is_applied(ground):
    before, page = all_packs(), mapped(ground)
    answer = Screen(ground.post("upload", chosen(page, {"Contact": "Special"}) | code_of(page)))
    assert ("nothing was applied" in answer.text("messages"), all_packs()) == (True, before)
    ground.apply(answer)
    assert ground.entry("skills", "ruade")["category"] == "special"


def test_one_button_leaves_out_the_rows_that_have_faults(ground):
    page = ground.choose(
        ground.preview("Name,Oomph\nStrike,lots\nRam,10\nJab,5000", table="skills"), {"Oomph": "Power"}
    )
    button = page.attributes[f"{menu_key('skip-rows', 'skills')}-faulty"]
    page = Screen(ground.post("upload", chosen(page, {}) | {button["name"]: button["value"]}))
    assert (page.text("notes"), "Ram" in page.text("changed")) == ("Rows left out: 2, 4.", True)


def test_a_file_is_read_again_only_by_its_sender_and_for_its_pack(ground, empty, outsider):
    fields = chosen(ground.preview(SKILLS), {})
    for response in (empty.post("upload", fields), outsider.post("/new-pack/upload", fields, follow=True)):
        assert ("This preview has expired" in response.text, "Ruade" in response.text) == (True, False)


def test_cells_stay_text(ground):
    page = ground.preview("Name,Type,Power,<i>x</i>\nStrike,<i>y</i>,1,<i>z</i>")
    assert ("i" in page.tags, page.html.count("&lt;i&gt;") > 3) == (False, True)


def test_what_is_kept_is_bounded_and_erased_with_its_owner(author, ground):
    ground.apply(mapped(ground))
    for _ in range(11):
        ground.post("upload", {"text": "Name,Power\nStrike,lots"})
    owner = Device(author.token).owner
    assert (owner.sent_files.count(), owner.remembered_choices.count()) == (10, 1)
    author.post("/delete-my-data", {"sure": "on"})
    assert (SentFile.objects.count(), RememberedChoices.objects.count()) == (0, 0)


def test_loadpack_names_each_flag_that_it_needs(ground, tmp_path):
    (path := tmp_path / "t.csv").write_text(SKILLS.replace("Souffle;Plain", "Souffle;Vent"), "utf-8")
    arguments = ["loadpack", str(path), "--into", ground.slug]
    columns = [word for header, field in COLUMNS.items() for word in ("--column", f"{header}={field}")]
    for advice, flags in (
        ("Add --table KIND", ["--table", "skills"]),
        ("add --column HEADER=FIELD", columns),
        ("Add --value Contact=VALUE, with one of: physical", ["--value", "Contact=physical"]),
        ("add --unknown types=add", ["--unknown", "types=add"]),
        ("add --skip-rows 4", ["--skip-rows", "skills!4"]),
    ):
        with pytest.raises(CommandError, match=advice):
            call_command(*arguments)
        arguments += flags
    for flag, words in (("Forse=power", "fits nothing"), ("Force=might", "is not one of"), ("Force", "HEADER=FIELD")):
        with pytest.raises(CommandError, match=words):
            call_command(*arguments, "--column", flag)
    call_command(*arguments)
    assert [ground.entry("skills", "souffle")[key] for key in ("type", "power")] == ["vent", 60]


def test_one_button_keeps_the_skills_beyond_the_rules_and_is_remembered(ground):
    page = ground.choose(ground.preview("Name,Haste\nStrike,+2", table="skills"), {"Haste": "Priority"})
    button = page.attributes["keep-inexact"]
    ground.apply(Screen(ground.post("upload", chosen(page, {}) | {button["name"]: button["value"]})))
    assert [ground.entry("skills", "strike")[key] for key in ("priority", "unmodelled")] == [1, True]
    assert "not modelled" in ground.preview("Name,Priority\nJab,-6").text("notes")


def test_loadpack_starts_a_pack_of_either_game_from_a_table(ground, tmp_path):
    (moves := tmp_path / "moves.csv").write_text("Name,Type,Category,Power\nCrush,Rock,Physical,Varies")
    (units := tmp_path / "u.csv").write_text("Model,Pts,HP,STR,PER,END,CHA,INT,AGI,LUC\nRaider,30,4,4,4,4,3,3,4,2")
    for flags, advice in (
        ([], "--new SLUG"),
        (["--new", ground.slug], "exists already"),
        (["--new", "Our league"], "slug"),
        (["--new", "ours"], "add --inexact-skills keep"),
    ):
        with pytest.raises(CommandError, match=advice):
            call_command("loadpack", str(moves), *flags)
    call_command("loadpack", str(moves), "--new", "ours", "--inexact-skills", "keep")
    call_command("loadpack", str(units), "--new", "band")
    assert PackRepository().find_any("ours").skills["crush"].is_unmodelled
    assert list(PackRepository().find_any("band").units) == ["raider"]

"""Two editors at once lose nothing."""

from tests.roster.edit.author import code_of

STRIKE, RECRUIT = "skills/strike/edit", "heroes/recrue/edit"


def strike(pack):
    skill = pack.entry("skills", "strike")
    return skill["power"], skill["uses"]


def test_different_entries(ground):
    late = ground.form(RECRUIT)
    ground.save(STRIKE, {"power": "50"})
    late.save({"stats.hp": "1"})
    assert (strike(ground), ground.entry("heroes", "recrue")["stats"]["hp"]) == ((50, 15), 1)


def test_different_fields_of_one_entry(ground):
    late = ground.form(RECRUIT)
    ground.save(RECRUIT, {"stats.hp": "1", "skills.add": "hex"})
    ground.delete("skills", "jab")
    late.change({"stats.speed": "2", "skills.add": "sap"}, do="drop skills ram")
    late.save()
    hero = ground.entry("heroes", "recrue")
    assert (hero["stats"]["hp"], hero["stats"]["speed"]) == (1, 2)
    assert hero["skills"] == ["strike", "sword-blow", "flurry", "arc", "sharpen", "mend", "sweep", "hex", "sap"]


def test_a_skills_form_does_not_untrain_a_hero_taught_meanwhile(ground):
    late = ground.form(STRIKE)
    ground.save("heroes/braise/edit", {"skills.add": "strike"})
    late.save({"power": "50"})
    assert (strike(ground), ground.entry("heroes", "braise")["skills"][-1]) == ((50, 15), "strike")


def test_the_same_field_is_a_conflict_until_it_is_overruled(ground):
    late = ground.form(STRIKE)
    ground.save(STRIKE, {"power": "50", "uses": "3"})
    page = late.save({"power": "70"})
    assert "100 → 50" in page.text("conflict")
    assert (page.fields["power"], strike(ground)) == ("70", (50, 3))
    ground.save(STRIKE, {"power": "60"})
    assert "100 → 60" in late.press("overrule").text("conflict")  # it had not been told of this one
    late.press("overrule")
    assert strike(ground) == (70, 3)


def test_a_new_entry_does_not_replace_its_namesake_made_meanwhile(empty):
    late = empty.form("new/items")
    empty.save("new/items", {"name": "Torch", "description": "First"})
    assert late.save({"name": "Torch", "description": "Second"}).remark("name")
    assert [item["description"] for item in empty.document["items"]] == ["First"]


def test_an_entry_deleted_meanwhile_comes_back_only_on_purpose_and_whole(ground):
    late = ground.form(STRIKE)
    ground.delete("skills", "strike")
    assert "Gone Skill Strike" in late.save({"power": "70"}).text("conflict")
    assert "strike" not in ground.slugs("skills")
    late.press("overrule")
    assert strike(ground) == (70, 15)
    assert "strike" in ground.entry("heroes", "recrue")["skills"]


def test_a_type_deleted_meanwhile_comes_back_with_its_cells(empty):
    empty.form("chart").change({"more": "Fire, Ice"})
    empty.form("chart").change({"fire.ice": "0.5", "ice.fire": "2"})
    late = empty.form("types/ice/edit")
    empty.delete("types", "ice")
    late.save({"name": "Frost"})
    late.press("overrule")
    assert [row["takes"] for row in empty.document["types"]] == [{"ice": 0.5}, {"fire": 2}]


def test_an_entry_changed_meanwhile_is_not_deleted(ground):
    base = ground.revision
    ground.save(STRIKE, {"power": "50"})
    assert "It was not deleted." in ground.delete("skills", "strike", base).text("messages")
    assert strike(ground) == (50, 15)


def test_cells_of_the_chart(ground):
    late, later = ground.form("chart"), ground.form("chart")
    ground.form("chart").change({"plain.fire": "2", "plain.shade": "1", "more": "Ice"})
    late.change({"plain.water": "0.5", "more": "Wind"})
    assert ground.entry("types", "plain")["takes"] == {"fire": 2, "water": 0.5}
    assert later.send({"plain.fire": "0"}).status_code == 409
    later.send({"plain.fire": "0"}, overrules=ground.revision)
    assert ground.entry("types", "plain")["takes"] == {"fire": 0, "water": 0.5}
    assert ground.slugs("types")[-2:] == ["ice", "wind"]


def test_an_upload_after_an_edit(ground):
    first, second = (code_of(ground.preview(f"Name,{cells}")) for cells in ("Uses\nStrike,3", "Power\nStrike,70"))
    ground.save(STRIKE, {"power": "50"})
    ground.post("upload", first)
    assert (ground.post("upload", second).status_code, strike(ground)) == (409, (50, 3))
    ground.post("upload", second | {"overrules": ground.revision})
    assert strike(ground) == (70, 3)


def test_an_upload_that_needs_what_was_deleted_meanwhile_is_refused(ground):
    code = code_of(ground.preview("Name,Skills\nBraise,Toll", table="heroes"))
    ground.delete("skills", "toll")
    before = ground.revision
    assert ("toll" in ground.post("upload", code).text, ground.revision) == (True, before)


def test_going_back_after_an_edit_asks_again(ground):
    first = ground.revision
    ground.save(STRIKE, {"power": "50"})
    late = ground.see("/changes", {"to": first}).fields | {"revision": first}
    ground.save(STRIKE, {"uses": "3"})
    assert "nothing was done" in ground.post("go-back", late).text
    assert strike(ground) == (50, 3)


def test_a_form_from_an_unknown_revision_changes_nothing(ground):
    before = ground.revision
    assert ground.post("items/rations/delete", {"base": "0" * 12}).status_code == 409
    assert ground.revision == before

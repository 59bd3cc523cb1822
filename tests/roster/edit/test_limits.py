"""What one owner may hold."""

from packs import revise
from tests.roster.edit.author import HERO_STATS, all_packs


def test_packs(author, outsider, empty, monkeypatch):
    monkeypatch.setattr(revise, "MAX_PACKS", 1)
    before = all_packs()
    for path in ("/new-pack", f"{empty.path}/copy", "/add-to-pack?kind=items"):
        assert "remark error" in (text := author.post(path, follow=True).text) or "notice error" in text
    assert all_packs() == before
    assert outsider.post("/new-pack").status_code == 302
    empty.post("delete")
    assert "deleted ones included" in author.post("/new-pack").text
    empty.post("erase")
    assert author.post("/new-pack").status_code == 302


def test_revisions_but_going_back_takes_no_room(empty, monkeypatch):
    first = empty.revision
    empty.save("new/items", {"name": "Torch"})
    monkeypatch.setattr(revise, "MAX_REVISIONS", 2)
    page = empty.form("new/items").save({"name": "Rope"})
    assert ("revisions" in page.text("refusal"), page.fields["name"], empty.slugs("items")) == (True, "Rope", ["torch"])
    empty.post("go-back", {"revision": first})
    assert empty.revision == first


def test_the_largest_chart_is_one_form_and_takes_no_more_types(empty):
    names = [f"t{n}" for n in range(64)]
    assert empty.author.post(f"{empty.path}/chart", {"more": ",".join(names)}).status_code == 302
    cells = {f"{defender}.{attacker}": "2" for defender in names for attacker in names}
    assert empty.author.post(f"{empty.path}/chart", cells | {"more": "", "base": empty.revision}).status_code == 302
    assert sum(len(row["takes"]) for row in empty.document["types"]) == 64 * 64
    page = empty.form("new/heroes").save({"name": "Echo", "type": "_new", "type.new": "Extra"} | HERO_STATS)
    assert "64" in page.remark("type.new")


def test_a_copy_makes_room_once_its_original_is_erased(author, empty, monkeypatch):
    empty.save("new/items", {"name": "Torch"})
    monkeypatch.setattr(revise, "MAX_REVISIONS", 2)
    copy = author.opened(author.post(f"{empty.path}/copy").url)
    empty.post("delete")
    assert "revisions" in copy.form("new/items").save({"name": "Rope"}).text("refusal")
    empty.post("erase")
    copy.save("new/items", {"name": "Rope"})
    assert copy.slugs("items") == ["torch", "rope"]

"""Past a few hundred entries, pages list few and the pickers ask the server."""

from packs.publish import publish
from tests.roster.edit.author import crowd


def test_with_5000_heroes(client, visit, submit):
    pack = publish(crowd(5000, 301) | {"slug": "crowd"}).catalogue.pinned
    page = visit(base={"pack": pack, "a.hero": "hero-4999", "d.hero": "hero-2500"})
    assert (page.fields["a.hero"], page.fields["a.skill1"]) == ("hero-4999", "skill-300")
    assert page.text("damage") == "126"  # 21 × 100 × 301 // (100 × 50)
    assert page.text("a-hero").count("Hero ") == 50
    assert "Hero 4999" in page.text("a-hero")
    assert page.html.count("<option") < 1000

    named = submit(page, {"named.d.hero": "HERO 2718"})
    assert (named.fields["d.hero"], named.attributes["d-set-1"]["aria-pressed"]) == ("hero-2718", "true")
    assert "nobody" in submit(page, {"named.d.hero": "nobody"}).remark("d.hero")

    sent = client.get(f"/assets/{pack}/choices.en.json").json()
    assert set(sent) == {"buffs", "items", "traits", "search", "set"}

    def found(**query):
        return [row["value"] for row in client.get(sent["search"], query).json() if not row.get("extra")]

    for number in (0, 4, 49, 499, 2718, 4999):
        assert found(kind="heroes", q=f"HERO {number}")[0] == f"hero-{number}"
    assert len(found(kind="heroes", q="hero")) == 50
    assert found(kind="heroes", q="a\0b") == []
    assert found(kind="skills", hero="hero-7")[:2] == ["skill-300", "skill-0"]
    assert client.get(sent["search"], {"kind": "types"}).status_code == 404

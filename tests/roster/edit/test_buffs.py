"""Buffs, and the newer fields of skills, on a pack's pages and routes."""

from packs.admin_rows import refresh_rows
from rules import models


def test_a_buff_is_made_listed_and_shown_in_the_history(ground):
    before = ground.revision
    ground.save("new/buffs", {"name": "Calm", "scope": "side", "effects.add": "regenerate"})
    (row,) = ground.see("/buffs", {"sort": "turns"})["rows"]
    assert row["figures"] == [("Turns", "∞"), ("Applies to", "The whole side")]
    made = ground.revision
    ground.save("buffs/calm/edit", {"turns": "3", "scope": "hero"})
    assert "<del>The whole side</del> → <ins>One hero</ins>" in ground.see("/changes", {"from": made}).html
    assert "Calm" in ground.see("/changes", {"from": before}).html


def test_a_buffs_page_lists_what_gives_ends_and_reads_it(arsenal):
    def related(slug):
        tables = arsenal.see(f"/buffs/{slug}")["related"]
        return {table["title"]: [row["name"] for row in table["rows"]] for table in tables}

    assert related("screened") == {"Given by · Skills": ["Screen"], "Ended by · Skills": ["Shatter"]}
    assert related("flinching") == {"Given by · Skills": ["Stagger"], "Matters to · Heroes": ["Stoic"]}
    assert related("winded") == {"Given by · Skills": ["Guard"], "Matters to · Skills": ["Guard"]}
    assert f"{arsenal.path}/buffs/guarded" in arsenal.see("/skills/guard").html


def test_a_buff_in_use_can_be_renamed_but_not_deleted(arsenal):
    arsenal.save("buffs/flinching/edit", {"name": "Shaken"})
    assert "The foe gains Shaken." in arsenal.see("/skills/stagger").text("effects")
    refusal = arsenal.delete("buffs", "flinching").text("messages")
    assert all(word in refusal for word in ("not deleted", "Stagger", "Stoic"))
    arsenal.delete("skills", "jam")
    arsenal.delete("buffs", "jammed")
    assert {"flinching", "jammed"} & set(arsenal.slugs("buffs")) == {"flinching"}


def test_the_routes_and_the_schema_have_buffs(arsenal, client):
    address = f"/api/v1/packs/{arsenal.catalogue.pinned}/buffs"
    assert client.get(address).json()["count"] == 10
    buff = client.get(f"{address}/Screened").json()
    assert (buff["turns"], buff["scope"], buff["text"]) == (3, "side", ["Takes ×0.5 damage from physical attacks."])
    assert client.get(f"{address}/nothing").status_code == 404
    assert "scope" in client.get("/api/v1/schemas/pack").json()["$defs"]["Buff"]["properties"]


def test_the_admin_lists_and_edits_buffs(arsenal, admin_client):
    refresh_rows(opened=arsenal.slug)
    skills = models.Skill.objects.filter(pack__slug=arsenal.slug)
    assert (skills.get(slug="toss").damage, skills.get(slug="mirror-blow").attack_stat) == (50, "foe_attack")
    assert "Seeded" in admin_client.get("/admin/rules/buff/").text
    address = f"/admin/rules/buff/{models.Buff.objects.get(pack__slug=arsenal.slug, slug='seeded').pk}/change/"
    before, fields = arsenal.entry("buffs", "seeded"), admin_client.get(address).context["adminform"].form.data
    assert admin_client.post(address, fields | {"turns": "4"}).status_code == 302
    assert arsenal.entry("buffs", "seeded") == before | {"turns": 4}


def test_an_effect_skill_forgets_its_damage(arsenal):
    arsenal.save("skills/toss/edit", {"category": "effect"})
    assert "damage" not in arsenal.entry("skills", "toss")

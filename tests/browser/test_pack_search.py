"""In a pack too large to send, pickers search on the server."""

import json

from playwright.sync_api import expect

from tests.browser.builder import EDITOR
from tests.roster.edit.author import crowd


def search(visitor, field, text):
    picker = visitor.picker(field).open()
    visitor.keyboard.type(text)
    expect(picker.names).to_have_text([text], ignore_case=True)
    visitor.keyboard.press("Enter")


def test_the_calculator_the_team_editor_and_a_heros_form(visit):
    visitor, content = visit("/new-pack/upload"), json.dumps(crowd(320, 320)).encode()
    visitor("#file").set_input_files({"name": "crowd.json", "mimeType": "application/json", "buffer": content})
    visitor("#check").click()
    visitor("#apply").click()
    pack = visitor.pack_address()

    visitor.go(f"{pack}/heroes/hero-310/edit")
    for count, skill in enumerate(("skill 199", "skill 249"), 2):
        search(visitor, "skills-add", skill)
        expect(visitor("#skills-chosen button")).to_have_count(count)
    visitor("#save").click()
    expect(visitor("#related tbody th")).to_have_text(["Skill 319", "Skill 199", "Skill 249"])

    visitor.go(f"/?pack={pack.rpartition('/')[2]}&a.hero=hero-0&d.hero=hero-1")
    search(visitor, "a-hero", "hero 310")
    visitor.sees_in_address("a.hero=hero-310")
    search(visitor, "a-skill1", "skill 299")
    visitor.sees_damage(163)  # 21 × 130 × 300 // (100 × 50), since the hero comes with a set

    visitor.go(f"{pack}/files")
    visitor("#new-team").click()
    visitor.page.wait_for_url(EDITOR)
    search(visitor, "m-hero", "hero 310")
    expect(visitor("#place-1 b")).to_have_text("Hero 310")
    visitor.picker("m-skill1").choose("")
    expect(visitor.picker("m-skill4").open().names).to_have_text(["No skill", "Skill 319"])  # the others are in use

"""From nothing to a patched pack, on a phone."""

from playwright.sync_api import expect

from rules.engine.terms import STATS
from tests.browser.builder import EDITOR
from tests.browser.visitor import PHONE


def save(player, button="#save"):
    with player.page.expect_event("load"):
        player(button).tap()
    expect(player("#messages")).to_contain_text("is saved")


def test_a_new_player_enters_a_game_shares_a_team_and_patches_a_power(visit):
    player, questions = visit("/packs", width=PHONE, has_touch=True, is_mobile=True), []
    player.page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.accept()))
    player("#new-pack").tap()
    player("#name").fill("Our league")
    player("#create").tap()
    player("#share-pack").tap()
    pack = player("#pack-url").inner_text()

    player("#first-steps a").first.tap()
    player("#more").fill("Fire, Water, Leaf")
    player("#add-types").tap()
    player.page.get_by_label("Fire on Leaf").select_option("2")
    save(player)

    player.page.get_by_role("link", name="Add a few skills").tap()
    for name, kind in (("Flare", "Fire"), ("Wave", "Water"), ("Vine", "Leaf")):
        player("#name").fill(name)
        player("#type").select_option(label=kind)
        player("#power").fill("100")
        save(player, "#save-and-add")

    player.go(f"{pack}/new/heroes")
    for name, kind, skill in (("Ember", "Fire", "flare"), ("Moss", "Leaf", "vine")):
        player("#name").fill(name)
        player("#type").select_option(label=kind)
        for stat in STATS:
            player(f"#stats-{stat}").fill("400" if stat == "hp" else "100")
        player.picker("skills-add").choose(skill)
        expect(player("#skills-chosen button")).to_have_count(1)
        save(player, "#save-and-add")

    player.go(f"{pack}/new/items")
    player("#name").fill("Torch")
    player("#effects-add").select_option(label="More damage with one type")
    player("#effects-0-percent").fill("200")
    expect(player("#effects-0-sentence")).to_contain_text("×2")
    save(player)

    player("#to-calculator").tap()
    player.sees_damage(252)  # 21 × 100 × 100 // (100 × 50) = 42, ×1.5 for STAB, ×2 on Leaf and ×2 for the Torch
    calculation = player.page.url

    player.go(f"{pack}/files")
    player("#new-team").tap()
    player.page.wait_for_url(EDITOR)
    player.picker("m-hero").choose("ember")
    expect(player("#place-1 b")).to_have_text("Ember")
    player("#m-spreads-summary").tap()
    player("#m-none").tap()
    expect(player("#m-none")).to_have_attribute("aria-pressed", "true")
    player.picker("m-item").choose("")
    player.picker("m-trait").choose("")
    player("#open-share-menu").tap()
    player("#share").tap()
    team = player("#share-url").inner_text()

    player.go(f"{pack}/skills/flare/edit")
    player("#power").fill("50")
    save(player)
    assert questions == []

    friend = visit(calculation, width=PHONE)
    friend.sees_damage(252)
    friend("#earlier-revision a").first.click()
    friend.sees_damage(124)  # 21, then 31, 62 and 124
    friend.go(team)
    as_shared = friend("#members a").get_attribute("href")
    with friend.page.expect_event("load"):
        friend("#earlier-revision a").first.click()
    bare_moss = "&d.hero=moss&d.trait=&d.points.defense=0"
    friend.go(friend("#members a").get_attribute("href") + bare_moss)
    friend.sees_damage(62)  # with no item
    friend.go(as_shared + bare_moss)
    friend.sees_damage(126)


def test_leaving_an_edited_form_asks_first_but_cancelling_does_not(visit):
    player, questions = visit("/new-pack"), []
    player.page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.dismiss()))
    player("#create").click()
    player("#to-settings").click()
    player("#name").press_sequentially("!")
    with player.page.expect_event("dialog"):
        player("a.pack-name").click(no_wait_after=True)
    player("#cancel").click()
    expect(player("h1")).to_have_text("My game")
    assert questions == ["beforeunload"]

import re

from playwright.sync_api import expect


def expect_french(visitor):
    expect(visitor("html")).to_have_attribute("lang", "fr")
    expect(visitor("#verdict-title")).to_contain_text("Frappe")
    expect(visitor("#a-item-picker label")).to_have_text("Objet")


def test_a_french_browser_gets_french_through_updates(visit):
    visitor = visit(locale="fr-FR")
    expect_french(visitor)
    visitor("#a-points-attack").fill("3")
    expect(visitor("#share")).to_have_text(re.compile(r"21,5\s%"))
    expect_french(visitor)


def test_the_switch_keeps_the_state_and_holds_through_updates(visit):
    visitor = visit()
    visitor("#a-points-attack").fill("30")
    visitor.sees_damage(54)
    with visitor.page.expect_event("load"):
        visitor.page.get_by_role("link", name="Français").click()
    expect_french(visitor)
    visitor.sees_damage(54)
    visitor.picker("a-item").choose("war-band")
    visitor.sees_damage(81)
    expect_french(visitor)
    expect(visitor.picker("a-item").chosen).to_have_text("Bandeau de guerre")
    visitor.page.reload()
    expect_french(visitor)
    visitor.page.get_by_role("link", name="English").click()
    expect(visitor("#verdict-title")).to_contain_text("Strike")
    visitor.sees_damage(81)

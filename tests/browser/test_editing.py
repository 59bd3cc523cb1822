import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, RECRUITS


def test_changing_points_changes_the_figure(visit):
    visitor = visit()
    visitor.sees_damage(42)
    visitor("#a-points-attack").fill("30")
    visitor.sees_damage(54)
    expect(visitor("#a-points-attack-final")).to_have_text("130")
    expect(visitor("#a-budget")).to_have_text("30 / 61 points")
    expect(visitor("#row-a2 .damage")).to_have_text("21")
    expect(visitor("#announcement")).to_contain_text("54")


def test_selects_and_checkboxes_count(visit):
    visitor = visit(f"{RECRUITS}&d.item=buckler")
    visitor.sees_damage(21)
    visitor("#d-spent-item").check()
    visitor.sees_damage(42)
    visitor("#a-stages-attack").select_option("2")
    visitor.sees_damage(84)
    visitor("#d-spent-item").uncheck()
    visitor.sees_damage(42)
    expect(visitor("#a-stages-attack")).to_have_value("2")


def slide(visitor, field, fraction):
    slider = visitor(f"#{field}-slider")
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    slider.click(position={"x": (box["width"] - 2) * fraction, "y": box["height"] / 2})


def test_a_slider_stops_at_the_budget(visit):
    visitor = visit(f"{RECRUITS}&a.points.hp=30&a.points.speed=21")
    slide(visitor, "a-points-attack", 1)
    visitor.sees_damage(46)
    expect(visitor("#a-points-attack")).to_have_value("10")
    expect(visitor("#a-points-attack-slider")).to_have_value("10")
    expect(visitor("#a-budget")).to_have_text("61 / 61 points")


def test_a_slider_follows_its_field(visit):
    visitor = visit()
    visitor("#a-points-attack").fill("20")
    expect(visitor("#a-points-attack-slider")).to_have_value("20")


def test_the_hp_slider_sets_a_percent_and_its_end_means_full(visit):
    visitor = visit()
    visitor("#d-hp-slider").fill("40")
    expect(visitor("#ko")).to_contain_text("2 hits")
    expect(visitor("#d-hp")).to_have_value("40%")
    slide(visitor, "d-hp", 1)
    expect(visitor("#ko")).to_contain_text("5 hits")
    expect(visitor("#d-hp")).to_have_value("")


def test_swap_exchanges_every_field(visit):
    visitor = visit(f"{RECRUITS}&a.points.sp_defense=26&a.stages.speed=2&a.status=poison&a.item=rations&d.exhausted=1")
    visitor.button("Swap sides").click()
    visitor.sees_damage(22)  # Arc: 21 × 100 × 90 // (126 × 50) = 30, 45 with STAB, and halved
    for field, value in {"d-points-sp_defense": "26", "d-stages-speed": "2", "d-status": "poison"}.items():
        expect(visitor(f"#{field}")).to_have_value(value)
    for field, value in {"a-points-sp_defense": "0", "a-stages-speed": "0", "a-status": "none"}.items():
        expect(visitor(f"#{field}")).to_have_value(value)
    expect(visitor("#a-exhausted")).to_be_checked()
    expect(visitor("#d-exhausted")).not_to_be_checked()
    expect(visitor.picker("a-item").chosen).to_have_text("No item")
    expect(visitor.picker("d-item").chosen).to_have_text("Rations")

    visitor("#d-points-sp_defense").fill("0")  # the swap is not done again
    visitor.sees_damage(27)
    assert visitor.state["d.item"] == "rations"
    assert "a.item" not in visitor.state


def test_a_spread_sets_points_and_trait(visit):
    visitor = visit()
    visitor("#d-spreads-summary").click()
    visitor("#d-physical_wall").click()
    visitor.sees_damage(29)  # 130 Def, and 143 with the trait
    expect(visitor("#d-physical_wall")).to_have_attribute("aria-pressed", "true")
    expect(visitor.picker("d-trait").chosen).to_contain_text("Stout")
    visitor("#d-none").click()
    visitor.sees_damage(42)
    expect(visitor.picker("d-trait").chosen).to_have_text("No trait")


def test_a_reference_build_is_one_click_away(visit):
    visitor = visit()
    visitor.open_panel("builds")
    visitor("#range button").filter(has_text="29").click()
    visitor.sees_damage(29)
    expect(visitor("#d-points-defense")).to_have_value("30")
    expect(visitor("#d-points-hp")).to_have_value("30")


def test_changing_pack_brings_its_heroes_and_keeps_the_points(visit):
    visitor = visit("/?a.hero=tisonne&a.points.attack=30&d.hero=grondin")
    with visitor.page.expect_event("load"):
        visitor("#pack").select_option("proving-ground")
    expect(visitor.picker("a-hero").chosen).to_have_text("Recruit")
    expect(visitor("#a-points-attack")).to_have_value("30")
    expect(visitor.picker("d-hero").open().option("galet")).to_contain_text("Stone")
    visitor.page.go_back()
    expect(visitor("#pack option:checked")).not_to_have_text("Proving ground")
    expect(visitor("#a-hero")).to_have_value("tisonne")


@pytest.mark.parametrize("width", [PHONE, 1280])
def test_the_edited_field_stays_put_when_the_results_change_height(visit, width):
    visitor = visit(width=width)
    visitor.open_tab("defender")
    field = visitor("#d-points-defense")
    field.click()
    top = field.bounding_box()["y"]
    field.fill("x")
    expect(field).to_have_attribute("aria-invalid", "true")
    assert field.bounding_box()["y"] == pytest.approx(top, abs=2)
    field.fill("5")
    visitor.sees_damage(40)
    assert field.bounding_box()["y"] == pytest.approx(top, abs=2)

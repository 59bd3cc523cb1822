from playwright.sync_api import expect


def test_the_form_submits(visit):
    visitor = visit(java_script_enabled=False)
    visitor("#a-points-attack").fill("30")
    visitor("#a-item").select_option("war-band")
    visitor.button("Update").click()
    visitor.sees_damage(81)
    assert not any(key.startswith("was.") for key in visitor.state)
    visitor("#a-points-attack").fill("0")
    visitor.keyboard.press("Enter")
    visitor.sees_damage(63)
    expect(visitor("#copy-sentence")).to_be_hidden()


def test_buttons_work(visit):
    visitor = visit(java_script_enabled=False)
    visitor("#d-spreads-summary").click()
    visitor("#d-physical_wall").click()
    visitor.sees_damage(29)
    visitor.button("Swap sides").click()
    visitor.sees_damage(27)
    visitor.button("My own heroes").click()
    visitor.sees_damage(37)
    visitor.open_panel("adjust")
    visitor("#a-skill1-power").fill("100")
    visitor.button("×2").click()
    visitor.sees_damage(84)

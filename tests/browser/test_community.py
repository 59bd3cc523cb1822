"""A pack that two people keep becomes the site's."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import expect_no_violation
from tests.browser.visitor import PHONE
from tests.conftest import CONFORMANCE
from tests.server import escouade, running_site

PASSWORD = "only for this test"


@pytest.fixture
def site(tmp_path):
    """Its own, since the test changes what every visitor lands on."""
    with running_site(tmp_path, [CONFORMANCE / "pack.yaml"], workers=1) as running:
        operator = ("--noinput", "--username=op", "--email=op@example.test")
        escouade(tmp_path, "createsuperuser", *operator, DJANGO_SUPERUSER_PASSWORD=PASSWORD).check_returncode()
        yield running


def press(visitor, button, said):
    visitor(button).click()
    expect(visitor("#messages")).to_contain_text(said)


def edit(visitor, address, field, value):
    visitor.go(address)
    visitor(field).fill(value)
    press(visitor, "#save", "is saved")


def test_two_maintainers_release_a_patch_and_a_new_visitor_lands_on_it(visit):
    ada = visit("/packs/proving-ground/files")
    press(ada, "#copy-pack", "yours to change")
    pack = ada.pack_address()
    slug = pack.rpartition("/")[2]
    strike = f"/?pack={slug}&a.hero=recrue&a.skill1=strike&d.hero=recrue"
    edit(ada, f"{pack}/settings", "#name", "Our league")
    press(ada, "#share-pack", "is shared")
    ada.page.get_by_role("link", name="Maintainers").click()
    ada("#name").fill("Ada")
    ada("#invite").click()
    link = ada("#invitation-url").inner_text()
    expect_no_violation(ada)
    ada("#name").press("Enter")
    expect(ada("#messages")).to_contain_text("Your name is saved")

    bo = visit(link, width=PHONE)
    expect_no_violation(bo)
    bo("#name").fill("Bo")
    press(bo, "#accept", "You now maintain")
    bo("#more-tabs summary").click()
    bo.page.get_by_role("link", name="History").click()
    press(bo, "#start-holding", "only when you release")
    edit(bo, f"{pack}/skills/strike/edit", "#power", "50")
    edit(ada, f"{pack}/heroes/recrue/edit", "#stats-speed", "150")
    player = visit(strike)
    player.sees_damage(42)

    bo.go(pack)
    bo("#to-release").click()
    bo("#name").fill("1.1")
    bo("#notes").fill("Strike was too strong.")
    press(bo, "#save", "Version 1.1 is released")
    expect_no_violation(bo)
    player.go(strike)
    player.sees_damage(21)

    operator = visit(f"/admin/packs/pack/?q={slug}")
    operator("#id_username").fill("op")
    operator("#id_password").fill(PASSWORD)
    operator("[type=submit]").click()
    operator(".action-select").check()
    operator("select[name=action]").select_option("open_site_on")
    operator("button[name=index]").click()
    expect(operator(".messagelist")).to_contain_text(f"The site opens on {slug}")

    newcomer = visit("/")
    expect(newcomer("#pack option:checked")).to_have_text("Our league")
    expect(newcomer("#pack-version")).to_have_text("Version 1.1")
    newcomer("#section-packs").click()
    newcomer("#version").click()
    for text in ("Strike was too strong.", "Ada, Bo", "100 → 50", "100 → 150"):
        expect(newcomer(".patch")).to_contain_text(text, use_inner_text=True)

    # A menu is a choice even if its form is never sent.
    for page, chosen in (("/teams", "proving-ground"), ("/new-battle", slug)):
        newcomer.go(page)
        with newcomer.page.expect_response(f"**/packs/{chosen}/use"):
            newcomer("#pack").select_option(chosen)
        newcomer.go("/teams")
        expect(newcomer("#pack")).to_have_value(chosen)

    # A form that is open when its maintainer is removed.
    bo.go(f"{pack}/skills/strike/edit")
    ada.go(f"{pack}/maintainers")
    ada("#people summary").click()
    press(ada, "[value=remove]", "Bo no longer maintains")
    bo("#power").fill("77")
    bo("#save").click()
    expect(bo("#refusal")).to_contain_text("you no longer maintain")
    expect(bo("#power")).to_have_value("77")

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import ROSTER

BY_NAME = ["Braise", "Flore", "Galet", "Lionheart", "Ondée", "Recruit", "Ronce", "Veil"]
# Strike: 4200 // Def, halved on Galet, in the order of the share of HP.
BY_DAMAGE = ["53", "47", "48", "45", "42", "33", "15"]


@pytest.mark.parametrize("scripts", [True, False], ids=["with JavaScript", "without"])
def test_columns_sort_both_ways(visit, scripts):
    visitor = visit(ROSTER, java_script_enabled=scripts)
    names = visitor("tbody .by-hero a")
    visitor("#sort-hero").click()
    expect(names).to_contain_text(BY_NAME)
    expect(visitor("thead .by-hero")).to_have_attribute("aria-sort", "ascending")
    visitor("#sort-hero").click()
    expect(names).to_contain_text(BY_NAME[::-1])
    visitor("#sort-damage").click()
    expect(visitor("tbody .damage")).to_contain_text(BY_DAMAGE)
    visitor.page.reload()
    expect(visitor("thead .by-damage")).to_have_attribute("aria-sort", "descending")


def test_a_row_leads_to_the_same_figure_in_the_calculator(visit):
    visitor = visit()
    with visitor.page.expect_event("load"):
        visitor.page.get_by_role("link", name="All heroes").click()
    visitor("#with").select_option("a1")
    visitor("#spread").select_option("physical_wall")
    row = visitor("tbody tr").filter(has=visitor.page.get_by_role("link", name="Recruit"))
    expect(row.locator(".damage")).to_have_text("29")
    row.get_by_role("link").click()
    visitor.sees_damage(29)

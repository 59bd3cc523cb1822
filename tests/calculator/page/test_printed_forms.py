"""A field reads a figure in any form that the site prints."""

import pytest


@pytest.mark.parametrize("typed", ["64.3%", "64,3 %", "64,3\N{NO-BREAK SPACE}%", "148/230", "148/230 HP", "148/230 PV"])
def test_hp_left_is_read_as_it_was_printed(visit, typed):
    assert "(148/230 HP)" in visit({"d.points.hp": "30", "d.hp": typed}).text("sentence")  # 64.35%


@pytest.mark.parametrize(("typed", "hp"), [("64.3%", 128), ("0.1%", 1), ("64%", 128), ("1/3", 66)])
def test_a_share_that_no_hp_prints_as_is_rounded_down(visit, typed, hp):
    assert f"({hp}/200 HP)" in visit({"d.hp": typed}).text("sentence")


@pytest.mark.parametrize("typed", ["100.1%", "0.0%", "201/200", "5/0", "64.3"])
def test_hp_left_out_of_range_is_refused(visit, typed):
    page = visit({"d.hp": typed})
    assert (page.text("damage"), page.attributes["d-hp"]["aria-invalid"]) == (None, "true")


@pytest.mark.parametrize("typed", ["90%", "90\N{NO-BREAK SPACE}%"])
def test_power_may_be_a_percent(visit, typed):
    assert visit({"a.skill1": "_custom", "a.skill1.power": typed}).text("damage") == "37"


@pytest.mark.parametrize("typed", ["×0.5", "×0,5", "½"])
def test_effectiveness_is_read_as_it_was_printed(visit, typed):
    page = visit({"a.skill1.effectiveness": typed})
    assert (page.text("damage"), page.fields["a.skill1.effectiveness"]) == ("21", "0.5")


def test_two_figures_are_not_read_as_one(visit):
    assert visit({"a.points.attack": "1 2"}).remark("a.points.attack") == "Enter a whole number, in digits."

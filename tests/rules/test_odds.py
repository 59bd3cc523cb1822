from fractions import Fraction

import pytest

from core import odds
from core.odds import Budget, EveryOutcome, Recorded, Tally, Weighted, WorkLimit, likeliest, merge


class State(Weighted):
    def __init__(self, name="", weight=1, scale=1, draws=None):
        self.name, self.weight, self.scale, self.draws = name, weight, scale, draws

    def copy(self):
        return State(self.name, self.weight, self.scale, self.draws)

    def key(self):
        return self.name


def total(branches):
    return Tally().add(branches).report(Budget())


def split(branches, ways, out_of, label="coin"):
    return EveryOutcome(Budget()).split(branches, ways, out_of, label)


def test_a_budget_may_be_spent_to_its_last_step_and_no_further():
    budget = Budget(10)
    budget.spend(10)
    with pytest.raises(WorkLimit):
        budget.spend(1)


def test_a_refused_expense_costs_nothing():
    budget = Budget(10)
    with pytest.raises(WorkLimit):
        budget.spend(11)
    assert budget.left == 10


def test_a_loan_gives_back_what_it_did_not_spend():
    budget = Budget(10)
    with budget.lend(6) as loan:
        loan.spend(2)
        assert (budget.left, loan.left) == (4, 4)
    assert budget.left == 8


def test_a_loan_that_runs_out_leaves_the_rest_to_its_lender():
    budget = Budget(10)
    with pytest.raises(WorkLimit), budget.lend(6) as loan:
        loan.spend(7)
    assert budget.left == 10


def test_a_loan_is_no_more_than_its_lender_has():
    assert Budget(3).lend(6).left == 3


def test_a_split_shares_each_branchs_chance_exactly():
    hits, misses = split([State("a", 1, 3), State("b", 2, 3)], 30, 100)
    assert [total([branch]) for branch in hits] == [Fraction(1, 10), Fraction(1, 5)]
    assert [total([branch]) for branch in misses] == [Fraction(7, 30), Fraction(7, 15)]


def test_a_split_records_its_draw_before_the_earlier_ones():
    earlier = ("first", True, None)
    (hit,), (miss,) = split([State(draws=earlier)], 1, 2, "second")
    assert (hit.draws, miss.draws) == (("second", True, earlier), ("second", False, earlier))


def test_a_split_and_a_merge_cost_steps():
    with pytest.raises(WorkLimit):
        EveryOutcome(Budget(0)).split([State()], 1, 2, "coin")
    with pytest.raises(WorkLimit):
        merge([State(), State()], Budget(0))


def test_a_split_refuses_too_many_branches():
    with pytest.raises(WorkLimit):
        split([State()] * (odds.MAX_BRANCHES + 1), 1, 2)


def test_a_split_refuses_a_fraction_past_the_limit_on_digits():
    with pytest.raises(WorkLimit):
        split([State("", 1, odds.DENOMINATOR_LIMIT)], 1, 3)


def test_a_long_fraction_is_reduced_before_it_is_refused():
    hits, _ = split([State("", odds.DENOMINATOR_LIMIT // 2, odds.DENOMINATOR_LIMIT)], 1, 3)
    assert total(hits) == Fraction(1, 6)


def test_merging_adds_the_chances_of_equal_states_whatever_their_scales():
    merged = merge([State("a", 1, 4), State("b", 1, 2), State("a", 1, 6)], Budget())
    assert {branch.name: total([branch]) for branch in merged} == {"a": Fraction(5, 12), "b": Fraction(1, 2)}


@pytest.mark.parametrize("order", [1, -1])
def test_a_merged_branch_keeps_the_draws_of_its_likelier_part(order):
    likelier, rarer = State("a", 1, 2, ("coin", True, None)), State("a", 3, 10, ("coin", False, None))
    (merged,) = merge([likelier, rarer][::order], Budget())
    assert merged.draws == ("coin", True, None)


def test_a_tally_is_an_exact_sum():
    assert total([]) == 0
    assert total([State("", 1, 6), State("", 1, 6), State("", 1, 10), State("", 2, 15)]) == Fraction(17, 30)


def test_likeliest_compares_chances_and_takes_the_first_of_equals():
    assert likeliest([State("a", 30, 100), State("b", 1, 3), State("c", 2, 6)]).name == "b"


def test_recorded_dice_replay_their_draws_from_the_earliest():
    dice, branches = Recorded(("second", False, ("first", True, None))), [State()]
    assert dice.split(branches, 1, 100, "first") == (branches, [])
    assert dice.split(branches, 99, 100, "second") == ([], branches)


@pytest.mark.parametrize(("ways", "comes_up"), [(49, False), (50, False), (51, True)])
def test_a_chance_that_was_not_recorded_goes_its_likelier_way_and_uses_no_draw(ways, comes_up):
    dice = Recorded(("recorded", True, None))
    assert bool(dice.split([State()], ways, 100, "other")[0]) == comes_up
    assert dice.split([State()], 1, 100, "recorded")[0]


def test_a_chance_is_reported_up_to_a_denominator_of_1000_digits():
    assert total([State("", 1, 10**1000 - 1)]) == Fraction(1, 10**1000 - 1)
    with pytest.raises(WorkLimit):
        total([State("", 1, 10**1000)])


def test_a_tally_is_certain_only_at_exactly_one():
    tally = Tally().add([State("", 10**30 - 1, 10**30)])
    assert not tally.certain
    assert tally.add([State("", 2, 2 * 10**30)]).certain

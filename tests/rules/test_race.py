import pytest

from core.odds import Budget
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.engine.entries import Skill
from rules.engine.race import Blow, judge, race
from rules.engine.scenario import Loadout, Side


def blow(fewest, most, priority=0):
    return Blow(Skill(type="any", category="physical", power=1, priority=priority), fewest, most, 0.1)


@pytest.mark.parametrize(
    ("ours", "theirs", "outcomes"),
    [
        ((2, 2), (3, 3), ("win", "win", "win")),
        ((3, 3), (3, 3), ("win", "open", "loss")),
        ((2, 3), (3, 4), ("win", "open", "open")),
        ((2, 4), (3, 3), ("open", "open", "open")),
        ((9, 9), None, ("win", "win", "win")),
        ((9, 9), (None, None), ("win", "win", "win")),
        ((2, None), None, ("open", "open", "open")),
        (None, None, ("open", "open", "open")),
    ],
)
def test_an_outcome_holds_however_the_chances_fall(ours, theirs, outcomes):
    """Each blow is its fewest and most hits; the outcomes are for moving first, on a tie, and second."""
    ours, theirs = ([blow(*hits)] if hits else [] for hits in (ours, theirs))
    assert tuple(judge(ours, theirs, (speed, 2), True).outcome for speed in (3, 2, 1)) == outcomes
    mirrored = tuple({"win": "loss", "loss": "win"}.get(outcome, outcome) for outcome in outcomes)
    assert tuple(judge(theirs, ours, (2, speed), True).outcome for speed in (3, 2, 1)) == mirrored


def test_a_win_must_hold_against_every_reply_and_the_one_that_spoils_it_is_shown():
    lucky = blow(2, 5)
    found = judge([blow(2, 2)], [blow(3, 3), lucky], (1, 2), True)
    assert (found.outcome, found.theirs) == ("open", lucky)


def test_a_slower_skill_with_priority_may_be_the_one_that_wins():
    quick = blow(3, 3, priority=1)
    found = judge([blow(2, 3), quick], [blow(3, 3)], (1, 2), True)
    assert (found.outcome, found.ours, found.place) == ("win", quick, "first")


@pytest.fixture
def run(db):
    """Our Recruit against one with Strike, which takes 42 of 200 HP: 5 hits."""
    catalogue = PackRepository().require(Catalogue, "proving-ground")

    def loadout(hero, skills, points):
        return Loadout(Side.fresh(catalogue.heroes[hero], points), [catalogue.skills[slug] for slug in skills])

    def between(*skills, foe="recrue", foe_skill="strike", steps=100_000, **points):
        return race(catalogue, loadout("recrue", skills, points), loadout(foe, [foe_skill], {}), Budget(steps))

    return between


def test_speed_settles_equal_counts(run):
    tied, faster = run("strike"), run("strike", speed=1)
    assert (tied.ours[1:3], tied.theirs[1:3], tied.place, tied.outcome) == ((5, 5), (5, 5), "tie", "open")
    assert (faster.place, faster.outcome, faster.is_exact) == ("first", "win", True)


def test_the_skill_with_fewest_hits_is_chosen_and_its_priority_counts(run):
    found = run("jab", "boulder", speed=30)  # Boulder is ×2: 100 a hit
    assert (found.ours.skill.slug, found.ours.most, found.place, found.outcome) == ("boulder", 2, "second", "win")


def test_of_two_skills_with_as_many_hits_the_earlier_is_chosen(run):
    found = run("boulder", "strike", foe="ondee", attack=12)  # 61 and 51 of 199 HP
    assert (found.ours.skill.slug, found.ours.most) == ("strike", 4)


def test_a_hero_that_can_do_no_harm_has_no_blow(run):
    found = run("strike", "mend", foe="voile", foe_skill="toll")  # Toll takes 40 a use
    assert (found.ours, found.theirs.most, found.outcome) == (None, 5, "loss")


def test_a_race_past_the_work_limit_is_not_exact(run):
    found = run("strike", steps=2)
    assert (found.is_exact, found.outcome) == (False, "open")

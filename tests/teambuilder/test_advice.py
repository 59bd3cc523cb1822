"""Suggested heroes and sets, on a small pack whose right answers are plain."""

import pytest

from packs.publish import publish
from rules.engine.builds import build_faults
from rules.sets import NamedBuild, our_set, set_pool
from teambuilder.advice.completion import Completion
from teambuilder.advice.foes import Foes, Progress, forget_advice
from teambuilder.advice.sets import SetSearch
from teambuilder.advice.variations import Locks, differences
from tests.rules.arena import catalogue_of, modifier

STATS = {"hp": 200, "attack": 100, "defense": 100, "sp_attack": 60, "sp_defense": 100, "speed": 100}
BEATEN_BY = {"rock": "paper", "paper": "scissors", "scissors": "rock"}


def named(slug, **fields):
    return {"slug": slug, "name": slug.capitalize(), **fields}


def hero(slug, type, skills=None, **stats):
    return named(slug, type=type, stats=STATS | stats, passive={"name": "None"}, skills=skills or [type])


def hands(*more, **fields):
    """Rock, paper, scissors, with a hero and an attack of each type."""
    skills = [named(type, type=type, category="physical", power=100, uses=10) for type in BEATEN_BY]
    skills += [named(f"tap-{n}", type="rock", category="physical", power=10 + n, uses=10) for n in range(4)]
    return (
        named(
            "hands",
            format=1,
            game="heroes",
            types=[named(type, takes={winner: 2}) for type, winner in BEATEN_BY.items()],
            skills=[*skills, named("wait", type="rock", category="effect", uses=10)],
            heroes=[*(hero(type, type) for type in BEATEN_BY), *more],
        )
        | fields
    )


@pytest.fixture(autouse=True)
def _no_known_duels():
    forget_advice()


@pytest.fixture
def suggest(post):
    def ask(pack, members, status=200, **more):
        publish(pack)
        response = post("/teams/suggest", {"pack": "hands", "members": members, **more})
        assert response.status_code == status, response.content
        return response.json()

    return ask


def member(slug):
    return {
        "hero": slug,
        "skills": [slug],
        "points": {"attack": 30, "speed": 30},
        "trait": {"up": "speed", "down": "sp_attack"},
    }


def heroes_of(answer):
    return [each["member"]["hero"] for each in answer["suggestions"]]


def test_the_best_hero_beats_what_the_team_loses_to(suggest, post):
    answer = suggest(hands(), [member("rock")], against=[member("paper"), member("scissors")])
    best = answer["suggestions"][0]
    assert heroes_of(answer) == ["scissors", "paper"]
    assert [(each["foe"]["hero"], each["low"], each["answers"]) for each in best["covers"]] == [("paper", 1, 0)]
    checked = post("/teams/validate", {"pack": "hands", "members": [member("rock"), best["member"]]}).json()
    assert (checked["valid"], checked["warnings"]) == (True, [])


@pytest.mark.parametrize("against", [[member("rock")], [[member("rock")], []]])
def test_the_foes_may_be_members_or_teams(suggest, against):
    assert heroes_of(suggest(hands(), [], against=against))[0] == "paper"


@pytest.mark.parametrize(
    ("body", "path", "code"),
    [
        ({"members": [member("rock")] * 6}, "members", "team_size"),
        ({"against": [[member("rock"), {"hero": "rok"}]]}, "against.0.1.hero", "unknown"),
        ({"against": [{"hero": "rock", "points": {"hp": 31}}]}, "against.0.points.hp", "points_stat"),
        ({"against": [{"hero": "rock", "level": 1}]}, "against.0.level", "unknown_field"),
        ({"against": [[member("rock")] * 60] * 2}, "against", "too_many"),
    ],
)
def test_bad_input_is_refused_with_its_path(suggest, body, path, code):
    errors = suggest(hands(), **{"members": []} | body, status=422)["errors"]
    assert [(error["path"], error["code"]) for error in errors] == [(path, code)]


def test_a_pack_with_no_other_hero_says_so(suggest):
    answer = suggest(hands(heroes=[hero("rock", "rock")]), [member("rock")])
    assert (answer["suggestions"], answer["warnings"][0]["code"]) == ([], "no_other_hero")


def test_a_pack_with_no_attack_still_gets_an_answer(suggest):
    answer = suggest(hands(heroes=[hero(type, type, ["wait"]) for type in BEATEN_BY]), [])
    assert sorted(heroes_of(answer)) == sorted(BEATEN_BY)


def test_a_large_pack_is_narrowed_and_says_so(suggest):
    answer = suggest(hands(*(hero(f"h{n}", "paper", attack=100 + n) for n in range(150))), [], against=[member("rock")])
    assert answer["suggestions"]
    assert [warning["code"] for warning in answer["warnings"]] == ["narrowed"]


def test_a_completed_team_repeats_no_hero_and_no_item():
    items = [named(slug, effects=[modifier("scale_dealt", 120)]) for slug in ("ring", "band")]
    catalogue = catalogue_of(hands(items=items))
    team = Completion(Foes(catalogue, set_pool(catalogue).sets), []).finish()
    assert sorted(each.hero.slug for each in team) == sorted(BEATEN_BY)
    assert [each.item and each.item.slug for each in team] == ["ring", "band", None]


@pytest.fixture
def catalogue():
    """Jack beats Rock only with Paper and the Sword. The Curse is better still, as far as the engine can tell."""
    sword = [modifier("scale_dealt", 400), modifier("scale_taken", 101)]
    items = [named("sword", effects=sword), named("stone", effects=[modifier("scale_taken", 150)])]
    items += [named("curse", effects=[modifier("scale_dealt", 900)], unmodelled=True)]
    jack = hero("jack", "scissors", ["tap-0", "tap-1", "tap-2", "tap-3", "paper", "wait"], attack=50, speed=130)
    return catalogue_of(hands(jack, items=items))


def search_for_jack(catalogue, *args):
    foes = Foes(catalogue, [NamedBuild(our_set(catalogue, catalogue.heroes["rock"]))])
    start = our_set(catalogue, catalogue.heroes["jack"])._replace(
        item=catalogue.items["stone"], points={"hp": 7}, trait=None, skills=(catalogue.skills["wait"],)
    )
    return SetSearch(foes, start, *args)


def test_a_suggested_set_names_whom_it_newly_beats(catalogue):
    search = search_for_jack(catalogue)
    best, *others = search.suggestions(progress := search.finish())
    assert (best.build.item.slug, best.win_rate, search.present_win_rate(progress)) == ("sword", 1, 0)
    assert [(foe.build.hero.slug, before.high, after.low) for foe, before, after in best.newly_beats] == [
        ("rock", 0, 1)
    ]
    assert best.newly_loses_to == []
    assert others
    assert all(differences(other.build, best.build) >= 2 for other in others)


def test_what_is_locked_is_kept(catalogue):
    locks = Locks(item=True, trait=True, points=True, skills=frozenset({"wait"}))
    builds = search_for_jack(catalogue, locks).finish().builds
    assert builds
    for build in builds:
        assert (build.item.slug, build.trait, build.points, build.skills[0].slug) == ("stone", None, {"hp": 7}, "wait")


def test_another_members_item_is_not_suggested(catalogue):
    builds = search_for_jack(catalogue, Locks(), {"sword"}).finish().builds
    assert builds
    assert "sword" not in {build.item.slug for build in builds if build.item}


def test_a_search_goes_on_the_same_in_another_process_and_stays_legal(catalogue):
    progress = Progress()
    while progress.rounds < SetSearch.rounds:
        forget_advice()
        progress = search_for_jack(catalogue).advance(progress)
        assert all(not build_faults(each.hero, each.points, each.item, each.skills) for each in progress.builds)
    assert progress == search_for_jack(catalogue).finish()


def test_an_item_that_binds_to_one_skill_comes_with_attacks_only():
    band = named("band", effects=[modifier("scale_dealt", 400), modifier("restrict", to="one_skill")])
    jack = hero("jack", "scissors", ["wait", "tap-0", "tap-1", "tap-2", "paper"], attack=50, speed=130)
    catalogue = catalogue_of(hands(jack, items=[band, named("stone")]))
    best = search_for_jack(catalogue).finish().builds[0]
    assert best.item.slug == "band"
    assert [skill.is_attack for skill in best.skills] == [True] * 4


def test_of_two_heroes_that_duel_alike_the_one_that_supports_the_team_is_first(suggest):
    sweep = named("sweep", type="rock", category="effect", uses=10, effects=[{"when": "use", "do": "clear_hazards"}])
    pack = hands(hero("sweeper", "paper", ["paper", "sweep"]))
    pack["skills"].append(sweep)
    assert heroes_of(suggest(pack, [], against=[member("rock")]))[:2] == ["sweeper", "paper"]

"""`POST /duel/grid`, on `proving-ground`."""

from tests.api.problems import codes
from tests.teambuilder.player import PACK, entry, patch

STRIKER = {"hero": "recrue", "skills": ["strike"]}


def grid(post, ours, theirs, **more):
    return post("/duel/grid", {"pack": PACK, "ours": ours, "theirs": theirs, **more})


def with_speed(points):
    return STRIKER | {"points": {"speed": points}}


def test_there_is_a_row_for_each_of_ours(post):
    """All need 5 hits, so speed decides."""
    cells = grid(post, [with_speed(1), with_speed(3)], [with_speed(n) for n in range(3)]).json()["cells"]
    assert [[(cell["low"], cell["high"], cell["estimate"]) for cell in row] for row in cells] == [
        [(1, 1, 1), (0.5, 0.5, 0.5), (0, 0, 0)],
        [(1, 1, 1)] * 3,
    ]
    strike = [{"skill": "strike", "share": 1}]
    assert [cell["first_choices"] for cell in cells[0]] == [[strike, []], [strike, strike], [[], strike]]


def test_a_played_battle_ends_as_a_sure_cell_says(post):
    ours, theirs = with_speed(1), with_speed(2)
    choices = [[{"skill": "strike"}] * 2] * 5
    battle = post("/battles/play", {"pack": PACK, "teams": [[ours], [theirs]], "choices": choices}).json()
    assert (grid(post, [ours], [theirs]).json()["cells"][0][0]["outcome"], battle["winner"]) == ("loss", 1)


def test_a_team_may_be_empty_and_a_hero_may_have_no_skill(post):
    assert grid(post, [STRIKER], []).json()["cells"] == [[]]
    assert grid(post, [], [STRIKER]).json()["cells"] == []
    assert grid(post, [{"hero": "recrue"}], [STRIKER]).json()["cells"][0][0]["high"] == 0


def test_the_faults_are_those_of_matchups(post):
    body = {"pack": PACK, "ours": [STRIKER] * 7, "theirs": [{"hero": "nobody"}], "field": {"terrain_turns": 2}}
    assert codes(post("/duel/grid", body)) == codes(post("/matchups", body))
    assert len(codes(post("/duel/grid", body))) == 3


def test_the_warnings_name_their_members(post):
    patch(lambda pack: entry(pack, "terrains", "bloom").update(unmodelled=True))
    theirs = [STRIKER, STRIKER | {"item": "mirror"}]
    answer = grid(post, [{"hero": "galet", "skills": ["hex"]}], theirs, field={"terrain": "bloom"}).json()
    assert [(warning["path"], warning["code"]) for warning in answer["warnings"]] == [
        ("ours.0.skills.0", "skill_not_learned"),
        ("theirs.1.item", "unmodelled"),
        ("field.terrain", "unmodelled"),
    ]


def test_a_skill_listed_twice_is_refused_since_it_would_double_its_uses(post):
    member = {"hero": "tisonne", "skills": ["open-furnace"] * 2}
    answer = post("/duel/grid", {"ours": [member], "theirs": [{"hero": "grondin"}]})
    assert (answer.status_code, answer.json()["errors"][0]["code"]) == (422, "skill_repeated")

"""`POST /battles/play`. Between two Recruits, Strike deals 42 and Jab 16, of 200 HP."""

import pytest

from packs.publish import publish
from tests.api.problems import codes, errors
from tests.battles.ground import hero, pack_and_teams, spelled
from tests.battles.random_battles import random_lineups, random_pairs, seeds
from tests.rules.arena import effect_skill, hazard, hit, on, terrain

UNSTAGED = {"attack": 0, "defense": 0, "sp_attack": 0, "sp_defense": 0, "speed": 0}
RECRUIT = {"hero": "recrue", "skills": ["strike", "sharpen", "jab"]}
FAST = RECRUIT | {"points": {"speed": 1}}
FELLED = [("strike", "strike")] * 5  # side 0's first hero
TENFOLD = dict.fromkeys("abcd", hit(strikes=[10], uses=64))
IN_TURN = [(skill, skill) for skill in "abcd"] * 64


@pytest.fixture
def send(post):
    def ask(*pairs, lang="en", **more):
        choices = [[spelled(choice) for choice in pair] for pair in pairs]
        body = {"pack": "proving-ground", "teams": [[RECRUIT, RECRUIT], [FAST]], "seed": 1, "choices": choices}
        return post(f"/battles/play?lang={lang}", body | more)

    return ask


@pytest.fixture
def play(send):
    def ask(*pairs, **more):
        response = send(*pairs, **more)
        assert response.status_code == 200, response.content
        return response.json()

    return ask


def published(pack, teams):
    publish(pack)
    return {"pack": pack["slug"], "teams": teams}


def recruit(hp=200, attack=0, **uses):
    state = {"hp": hp, "status": "none", "stages": UNSTAGED | {"attack": attack}, "shield": 0, "item": None}
    return {"hero": "recrue", "max_hp": 200, **state, "uses": {"strike": 15, "sharpen": 2, "jab": 30} | uses}


def test_the_answer_is_the_state_after_the_last_pair(play, client):
    answer = play(("sharpen", "strike"), ("jab", "jab"))
    assert answer["sides"] == [
        {"active": 0, "heroes": [recruit(142, 2, sharpen=1, jab=29), recruit()], "hazards": {}, "buffs": {}},
        {"active": 0, "heroes": [recruit(167, strike=14, jab=29)], "hazards": {}, "buffs": {}},
    ]
    assert (answer["over"], answer["winner"], answer["turn"], answer["warnings"]) == (False, None, 2, [])
    assert (answer["pack"], answer["field"]) == ("proving-ground", {"terrain": None, "terrain_turns": 0})
    assert answer["revision"] in client.get("/api/v1/packs/proving-ground")["ETag"]


def test_with_no_pair_the_first_heroes_have_entered(play):
    answer = play(teams=[[{"hero": "flore"}], [{"hero": "coeur-de-lion"}]])
    assert (answer["turn"], answer["field"]) == (0, {"terrain": "bloom", "terrain_turns": 5})
    assert answer["sides"][0]["heroes"][0]["stages"] == UNSTAGED | {"attack": -1}
    assert answer["legal"] == [[None], [None]]


def test_the_events_tell_the_whole_battle_from_each_sides_place(play):
    events = play((1, "strike"), ("jab", "strike"))["events"]
    assert [(e["turn"], e["kind"], e["side"], e["active"], e["hp"]) for e in events] == [
        (0, "enter", 1, [0, 0], [200, 200]),
        (0, "enter", 0, [0, 0], [200, 200]),
        (1, "leave", 0, [0, 0], [200, 200]),
        (1, "enter", 0, [1, 0], [200, 200]),
        (1, "use", 1, [1, 0], [200, 200]),
        (1, "strike", 0, [1, 0], [158, 200]),
        (2, "use", 0, [1, 0], [158, 200]),
        (2, "strike", 1, [1, 0], [158, 184]),
        (2, "use", 1, [1, 0], [158, 184]),
        (2, "strike", 0, [1, 0], [116, 184]),
    ]
    assert [e["amount"] for e in events if e["kind"] == "strike"] == [42, 16, 42]
    assert [e["subject"] for e in events if e["kind"] == "use"] == ["strike", "jab", "strike"]


def test_legal_lists_skills_then_switches_then_null(play):
    muted = {"hero": "recrue", "skills": ["mend"], "item": "vest"}
    assert play((1, None), teams=[[RECRUIT] * 3, [muted, RECRUIT]])["legal"] == [
        [{"skill": "strike"}, {"skill": "sharpen"}, {"skill": "jab"}, {"switch": 0}, {"switch": 2}],
        [{"switch": 1}, None],
    ]


def test_a_replacement_is_a_pair_of_its_own(play):
    assert play(*FELLED)["legal"] == [[{"switch": 1}], [None]]
    answer = play(*FELLED, (1, None), ("jab", "sharpen"), ("jab", "sharpen"))
    assert (answer["over"], answer["winner"], answer["turn"], answer["legal"]) == (True, 0, 7, [[], []])


def test_the_same_request_gets_the_same_answer_and_the_seed_matters(play):
    teams = [[RECRUIT], [RECRUIT]]
    assert play(*FELLED, teams=teams) == play(*FELLED, teams=teams)
    assert {play(*FELLED, teams=teams, seed=seed)["winner"] for seed in range(-6, 6)} == {0, 1}


def test_a_pinned_revision_is_played(play):
    answer = play(("jab", "jab"))
    assert play(("jab", "jab"), pack=f"proving-ground@{answer['revision']}") == answer


def test_names_stand_for_slugs(play):
    named = {"hero": "RECRUIT", "skills": ["Frappe", "affutage", "Jab"]}
    teams = [[named, named], [named | {"points": {"speed": 1}}]]
    assert play(("Affûtage", "frappe"), ("PIQUE", "Strike"), teams=teams) == play(
        ("sharpen", "strike"), ("jab", "strike")
    )


def test_the_longest_battle_fits_a_request(play):
    """Ten replacements and 500 turns."""
    team = [hero(skills=["quit"])] * 5 + [hero(on("turn_end", "heal", percent=100), skills=[])]
    game = published(*pack_and_teams(team, team, skills={"quit": effect_skill(on("use", "hurt", percent=100))}))
    falls = [pair for index in range(1, 6) for pair in (("quit", "quit"), (index, index))]
    answer = play(*falls, *[(None, None)] * 495, **game)
    assert (answer["over"], answer["winner"], answer["turn"], answer["events"][-1]["kind"]) == (True, None, 500, "draw")


def test_the_route_gives_the_engines_state_and_words_every_event(play):
    for seed in seeds(6):
        lineups = random_lineups(seed)
        match = lineups.start(seed)
        for _, pair in zip(range(40), random_pairs(match, seed), strict=False):
            match.play(pair)
        game = published(lineups.pack | {"slug": f"random-{seed}", "name": f"Random {seed}"}, lineups.teams)
        english, french = (play(*match.pairs, seed=seed, lang=lang, **game) for lang in ("en", "fr"))
        for number, side in enumerate(english["sides"]):
            assert side.pop("buffs") == match.buffs(number), seed
            assert side["heroes"][side["active"]]["shield"] == match.shield(number), seed
            side["heroes"] = [{key: each[key] for key in ("hp", "status", "stages", "uses")} for each in side["heroes"]]
        assert {key: english[key] for key in match.state} == match.state, seed
        for row in english["events"] + french["events"]:
            assert row["text"], seed
            assert not any(mark in row["text"] for mark in ("%(", "{", "None")), (seed, row)


@pytest.mark.parametrize("choice", ["arc", "no such skill", None, 0, 2, 5, 6, -1, -4, 10**30])
def test_an_illegal_choice_names_the_turn_and_the_legal_choices(send, choice):
    (row,) = errors(send(("sharpen", "jab"), (choice, "jab"), ("jab", "jab")))
    assert (row["path"], row["code"]) == ("choices.1.0", "illegal_choice")
    assert row["message"] == (
        "Turn 2: side 0 cannot choose this. "
        'It can choose {"skill": "strike"}, {"skill": "sharpen"}, {"skill": "jab"} or {"switch": 1}.'
    )


def test_a_skill_with_no_use_left_is_refused_on_each_side(send):
    rows = errors(send(*[("sharpen", "sharpen")] * 3))
    assert [(row["path"], row["message"].split(":")[0]) for row in rows] == [
        ("choices.2.0", "Turn 3"),
        ("choices.2.1", "Turn 3"),
    ]
    assert rows[1]["message"].endswith('It can choose {"skill": "strike"} or {"skill": "jab"}.')


@pytest.mark.parametrize(
    ("pair", "side", "legal"),
    [
        (("strike", None), 0, '{"switch": 1}'),
        ((None, None), 0, '{"switch": 1}'),
        ((0, None), 0, '{"switch": 1}'),
        ((1, "strike"), 1, "null"),
    ],
)
def test_a_wrong_replacement_is_explained(send, pair, side, legal):
    (row,) = errors(send(*FELLED, pair))
    assert (row["path"], row["code"]) == (f"choices.5.{side}", "illegal_choice")
    assert row["message"] == (
        f"After turn 5 a fallen hero must be replaced, in a pair of its own. Side {side} can choose {legal}."
    )


def test_a_replacement_is_not_counted_in_the_turn_named(send):
    (row,) = errors(send(*FELLED, (1, None), (0, "jab")))
    assert (row["path"], row["message"].split(":")[0]) == ("choices.6.0", "Turn 6")


@pytest.mark.parametrize("pair", [("strike", "strike"), (None, None)])
def test_a_choice_after_the_end_is_refused(send, pair):
    (row,) = errors(send(*FELLED, pair, teams=[[RECRUIT], [FAST]]))
    assert (row["path"], row["code"]) == ("choices.5", "battle_over")
    assert row["message"] == "The battle ended on turn 5, so no choice is legal."


def against(*team):
    return {"teams": [[RECRUIT], list(team)]}


def first_choice(choice):
    return {"choices": [[choice, {"skill": "jab"}]]}


@pytest.mark.parametrize(
    ("body", "path", "code"),
    [
        (against(), "teams.1", "empty"),
        (against(*[RECRUIT] * 7), "teams.1", "team_size"),
        ({"teams": [[RECRUIT]] * 3}, "teams", "two_sides"),
        ({"teams": [[RECRUIT]]}, "teams", "two_sides"),
        ({"teams": None}, "teams", "missing"),
        (against({"hero": "recrew"}), "teams.1.0.hero", "unknown"),
        (against(RECRUIT, RECRUIT | {"item": "nothing"}), "teams.1.1.item", "unknown"),
        (against(RECRUIT | {"points": {"hp": 31}}), "teams.1.0.points.hp", "points_stat"),
        (against(RECRUIT | {"points": {"hp": 30, "speed": 30, "attack": 2}}), "teams.1.0.points", "points_total"),
        (against(RECRUIT | {"skills": ["jab", "Pique"]}), "teams.1.0.skills.1", "skill_repeated"),
        (against(RECRUIT | {"skills": ["jab", "ram", "arc", "mend", "sweep"]}), "teams.1.0.skills", "skill_count"),
        (against(RECRUIT, RECRUIT | {"hp": 10}), "teams.1.1.hp", "unknown_field"),
        (first_choice({"skill": "jab", "switch": 1}), "choices.0.0", "one_choice"),
        (first_choice({}), "choices.0.0", "one_choice"),
        (first_choice("jab"), "choices.0.0", "not_object"),
        (first_choice({"switch": True}), "choices.0.0.switch", "not_integer"),
        (first_choice({"switch": "1"}), "choices.0.0.switch", "not_integer"),
        (first_choice({"skill": 0}), "choices.0.0.skill", "not_text"),
        (first_choice({"skill": "jab", "target": 1}), "choices.0.0.target", "unknown_field"),
        ({"choices": [[None]]}, "choices.0", "two_sides"),
        ({"choices": [[None] * 3]}, "choices.0", "two_sides"),
        ({"choices": [None]}, "choices.0", "not_list"),
        ({"choices": [[None, None]] * 1601}, "choices", "too_many"),
        ({"seed": 2.5}, "seed", "not_integer"),
        ({"seed": True}, "seed", "not_integer"),
        ({"seed": 2**64 + 1}, "seed", "too_large"),
        ({"pack": "nowhere"}, "pack", "unknown"),
        ({"turns": 3}, "turns", "unknown_field"),
    ],
)
def test_a_bad_request_is_refused_at_its_place(send, body, path, code):
    assert codes(send(**body)) == [(path, code)]


def test_null_stands_for_a_missing_field(play):
    assert play(seed=None, choices=None) == play(seed=0)
    assert play(choices=[[{"skill": None, "switch": 1}, {"skill": "jab", "switch": None}]]) == play((1, "jab"))


def warned(answer):
    return [(row["path"], row["code"]) for row in answer["warnings"]]


def test_a_skill_or_item_that_is_not_the_heros_is_played_with_a_warning(play):
    answer = play(("jab", "toll"), **against({"hero": "recrue", "skills": ["toll"], "item": "coal"}))
    assert sorted(warned(answer)) == [
        ("teams.1.0.item", "item_restricted"),
        ("teams.1.0.skills.0", "skill_not_learned"),
    ]
    assert answer["sides"][0]["heroes"][0]["hp"] == 160


def test_an_unmodelled_item_on_the_bench_is_warned_of(play):
    answer = play(**against(RECRUIT, RECRUIT | {"item": "mirror"}))
    assert warned(answer) == [("teams.1.1.item", "unmodelled")]
    assert "Mirror" in answer["warnings"][0]["message"]


def test_what_is_unmodelled_is_warned_of_if_the_teams_can_bring_it(play):
    odd = {"unmodelled": True}
    pack, teams = pack_and_teams(
        hero(skills=["odd", "call"]),
        hero(),
        skills={"odd": hit() | odd, "call": hit(on("use", "terrain", terrain="fog")), "unused": hit() | odd},
        terrains={"fog": terrain(on("turn_end", "hazard", hazard="tar")) | odd, "dusk": terrain() | odd},
        hazards={"tar": hazard() | odd},
    )
    pack["heroes"][1]["passive"] |= odd
    rows = play(**published(pack, teams))["warnings"]
    expected = [("0.0.skills.0", "Odd"), ("1.0.hero", "Gift"), ("0.0.skills.1", "Fog"), ("0.0.skills.1", "Tar")]
    assert [(row["path"], row["code"]) for row in rows] == [(f"teams.{path}", "unmodelled") for path, _ in expected]
    assert all(name in row["message"] for row, (_, name) in zip(rows, expected, strict=True))


def test_a_hero_with_no_skill_is_warned_of(play):
    answer = play(**against(RECRUIT, {"hero": "recrue"}))
    assert warned(answer) == [("teams.1.1.skills", "no_skill")]
    assert answer["warnings"][0]["message"].startswith("Recruit has no skill")


def test_a_long_log_keeps_its_latest_happenings(play):
    team = hero(on("struck", "heal", percent=100), skills=list("abcd"))
    game = published(*pack_and_teams(team, hero(*team["passive"], skills=list("abcd"), speed=1), skills=TENFOLD))
    # Two entries, then 42 a turn: each side's use, its ten strikes and ten heals.
    assert play(*IN_TURN[:238], **game)["events_dropped"] == 0
    answer = play(*IN_TURN[:240], **game)
    assert (len(answer["events"]), answer["events_dropped"]) == (10_000, 2 + 240 * 42 - 10_000)
    assert (answer["events"][0]["turn"], answer["events"][-1]["turn"]) == (2, 240)


def test_a_battle_past_the_work_limit_is_too_complex(send):
    busy = hero(
        *[on("struck", "hurt", amount=8, chance=99)] * 8,
        item=[on("hp_lost", "heal", amount=9999, chance=99)] * 8,
        skills=list("abcd"),
        hp=9999,
    )
    game = published(*pack_and_teams([busy] * 2, [busy] * 2, skills=TENFOLD))
    assert send(("a", "a"), **game).status_code == 200
    assert codes(send(*IN_TURN[:250], (1, 1), *IN_TURN[:249], **game)) == [("", "too_complex")]


def test_french_changes_the_words_and_nothing_else(play):
    english, french = (play(*FELLED, (1, None), lang=lang) for lang in ("en", "fr"))
    assert (french["sides"], french["legal"]) == (english["sides"], english["legal"])
    use = next(row["text"] for row in french["events"] if row["kind"] == "use")
    assert "Recrue" in use
    assert "Frappe" in use


def test_every_event_is_told_in_french(play):
    english, french = (play(*FELLED, (1, None), lang=lang)["events"] for lang in ("en", "fr"))
    for said, dit in zip(english, french, strict=True):
        assert dit["text"].replace("Recrue", "Recruit").replace("Frappe", "Strike") != said["text"]


@pytest.mark.parametrize(
    ("pairs", "more"),
    [([(None, "jab")], {}), ([*FELLED, (None, None)], {}), (FELLED * 2, against(FAST)), ([], first_choice({}))],
    ids=["illegal", "replacement", "over", "shape"],
)
def test_a_refusal_is_in_french(send, pairs, more):
    (english,), (french,) = (errors(send(*pairs, lang=lang, **more)) for lang in ("en", "fr"))
    assert (french["path"], french["code"]) == (english["path"], english["code"])
    assert french["message"][:12] != english["message"][:12]


def test_a_team_whose_only_member_is_misshapen_is_not_called_empty(post):
    body = {"pack": "proving-ground", "teams": [[{"hero": "recrue"}], [{"hero": "recrue", "hp": 10}]]}
    assert codes(post("/battles/play", body)) == [("teams.1.0.hp", "unknown_field")]

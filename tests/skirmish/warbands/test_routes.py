from tests.skirmish.warbands.bands import CHIEF, DOG, HAULERS

ROUTE = "/skirmish/warbands"


def places(answer):
    return [(row["path"], row["code"]) for row in answer["errors"]]


def test_the_documented_example_is_valid_until_its_budget_is_cut(client, post):
    route = client.get("/api/v1/openapi.json").json()["paths"][f"/api/v1{ROUTE}/validate"]["post"]
    example = route["requestBody"]["content"]["application/json"]["example"]
    answer = post(f"{ROUTE}/validate", example).json()
    assert (answer["valid"], answer["warnings"], answer["cost"], answer["faction"]) == (True, [], 488, "haulers")
    answer = post(f"{ROUTE}/validate", example | {"budget": 1}).json()
    assert (answer["valid"], places(answer)) == (False, [("budget", "over_budget")])


def test_unknown_names_are_listed_and_the_other_units_keep_their_places(post):
    answer = post(f"{ROUTE}/validate", {"units": [{"unit": "bosn"}, CHIEF, DOG | {"items": ["nothing"]}]}).json()
    assert places(answer) == [("units.0.unit", "unknown"), ("units.2.items.0", "unknown")]
    assert [unit and unit["unit"] for unit in answer["units"]] == [None, "bosun", "ships-dog"]
    assert [aura["unit"] for aura in answer["units"][2]["in_auras"]] == [1]


def test_a_pack_that_cannot_be_used_is_listed_by_validate_and_refused_elsewhere(post):
    for pack, code in (("nowhere", "unknown"), ("starter", "other_game")):
        for route, status in (("validate", 200), ("export", 422), ("shares", 422)):
            response = post(f"{ROUTE}/{route}", {"pack": pack, "units": [DOG]})
            assert (response.status_code, places(response.json())) == (status, [("pack", code)])


def test_a_draft_is_shared_and_read_back_by_its_own_games_route_only(client, post):
    made = post(f"{ROUTE}/shares", {"budget": 1, "notes": "Mine", "units": HAULERS}).json()
    assert made["url"].endswith(f"/w/{made['code']}")
    warband = client.get(f"/api/v1{ROUTE}/shares/{made['code']}").json()["warband"]
    assert (warband["budget"], warband["notes"], len(warband["units"])) == (1, "Mine", 3)
    assert post(f"{ROUTE}/shares", warband).json() == made
    assert client.get(f"/api/v1/shares/{made['code']}").status_code == 404
    assert client.get(f"/api/v1{ROUTE}/shares/nothing").status_code == 404
    assert post(f"{ROUTE}/shares", {"units": [{"unit": "bosn"}]}).status_code == 422

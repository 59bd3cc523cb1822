def errors(response, status=422):
    """The rows of a problem, once its form is checked."""
    assert (response.status_code, response["Content-Type"]) == (status, "application/problem+json"), response.content
    problem = response.json()
    assert problem["status"] == status
    assert problem["title"]
    assert all(row["message"] and row["code"] != "invalid" for row in problem["errors"])
    return problem["errors"]


def codes(response, status=422):
    return sorted((row["path"], row["code"]) for row in errors(response, status))


def request(attacker=None, defender=None, **more):
    sides = {"attacker": {"hero": "recrue"} | (attacker or {}), "defender": {"hero": "recrue"} | (defender or {})}
    return {"pack": "proving-ground", "skill": "strike", **sides, **more}

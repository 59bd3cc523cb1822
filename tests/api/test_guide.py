"""The manual's pages on the API say what the server does."""

import json
import re
import shlex
import subprocess

import pytest

from core.wording.faults import MESSAGES
from skirmish.wording.faults import TABLE_MESSAGES, UNIT_MESSAGES
from tests.conftest import ROOT


def pages(*names):
    return "\n".join((ROOT / "docs" / f"{name}.md").read_text("utf-8") for name in names)


GUIDE = pages("api", "errors")
# A command, and the JSON block that follows it in its section, if any.
EXAMPLES = re.findall(r"```sh\n(curl [^`]*)```(?:(?:(?!```|\n#).)*```json\n([^`]*)```)?", GUIDE, re.DOTALL)
NOT_IN_THE_API = {"yaml", "yaml_feature", "yaml_documents", "empty_file"}
NOT_IN_THE_API |= {"pack_size", "format", "color", "name_clash", "terrain_effect", "hazard_effect"}
NOT_IN_THE_API |= {"die_missing", "not_on_this_face", "turrets_only", "suit_effect", "mod_effect", "mod_specials"}
# No route edits a pack or reads a spreadsheet, so no client meets these codes.
NOT_IN_THE_API |= {"edit_conflict", "pack_busy", "too_many_own_packs", "too_many_revisions", "still_used"}
NOT_IN_THE_API |= {"not_maintainer", "name_taken", "too_many_maintainers"}
NOT_IN_THE_API |= {"not_a_workbook", "workbook_size", "csv", "needs_pack", "chart_turned"}
NOT_IN_THE_API |= {
    "no_table",
    "which_table",
    "form_strong_armor",
    "no_header",
    "row_twice",
    "row_numbers",
    "two_tables",
    "stat_unclear",
    "pack_values",
}
NOT_IN_THE_API |= {"game_changed"}
# Only pages meet these, and they show the sentence without the code.
NOT_IN_THE_API |= {"damaged_link", "foreign_link", "not_a_share_link", "private_link", *TABLE_MESSAGES}
NOT_IN_THE_API |= {"not_teams_file", "damaged_teams_file", "teams_format", "file_size", "too_many_teams"}
NOT_IN_THE_API |= {"foreign_warband_link", "private_warband_link", "not_a_warband_link", "too_many_warbands"}
NOT_IN_THE_API |= {"custom_in_team", "side_at_fault", "bad_budget"}
NOT_IN_THE_API |= {code for code in MESSAGES if code.startswith(("cell_", "column_", "table_"))}


def holds(got, shown):
    if isinstance(shown, dict):
        return all(holds(got[key], value) for key, value in shown.items())
    if isinstance(shown, list):
        return len(got) >= len(shown) and bool(got) == bool(shown) and all(map(holds, got, shown))
    return got == shown


def test_no_example_is_missed():
    assert len(EXAMPLES) == GUIDE.count("curl ")
    assert sum(bool(shown) for _, shown in EXAMPLES) == GUIDE.count("```json")


@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_gets_the_answer_shown(site, command, shown):
    arguments = shlex.split(command.replace("http://127.0.0.1:8000", site.url))
    assert any(argument.startswith(site.url) for argument in arguments)
    options = ["--silent", "--noproxy", "*", "--write-out", "%{http_code}"]
    output = subprocess.run([*arguments, *options], capture_output=True, check=True, timeout=60).stdout
    expected = json.loads(shown or "{}")
    assert int(output[-3:]) == expected.get("status", 200), output
    assert not shown or holds(json.loads(output[:-3]), expected), output


def test_the_chat_bot_answers_a_question_and_suggests_a_name(site, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    [code], bot = re.findall(r"```python\n([^`]*)```", GUIDE), {}
    exec(code.replace("http://127.0.0.1:8000", site.url), bot)
    text, url = bot["answer"]("Tisonne's Cinder Lance against Grondin?").splitlines()
    assert re.match(r"Tisonne.*Cinder Lance vs Grondin.*: \d+", text)
    assert url.startswith(f"{site.url}/?pack=starter@")
    mistyped = bot["answer"]("Tisonne’s Cinder Lanse against Grondin?")
    assert mistyped == "No skill is called “Cinder Lanse”. Did you mean cinder-lance?"
    assert bot["answer"]("Hello").startswith("Ask me")


def schemas_used_by(node, schemas, found):
    """Add to `found` every schema that a part of the OpenAPI document refers to, directly or not."""
    for name in re.findall(r"#/components/schemas/(\w+)", json.dumps(node)):
        if name not in found:
            found[name] = schemas[name]
            schemas_used_by(schemas[name], schemas, found)
    return found


def test_every_code_is_described():
    manual = GUIDE + pages("skirmish")
    assert [
        code for code in (MESSAGES.keys() - NOT_IN_THE_API) | UNIT_MESSAGES.keys() if f"`{code}`" not in manual
    ] == []


@pytest.mark.parametrize(("skirmish", "names"), [(False, ("rules", "packs")), (True, ("skirmish-packs",))])
def test_every_field_is_described_in_openapi_or_in_its_games_pages(client, skirmish, names):
    document = client.get("/api/v1/openapi.json").json()
    routes = [each.get("post") for path, each in document["paths"].items() if ("/skirmish/" in path) == skirmish]
    schemas = schemas_used_by(routes, document["components"]["schemas"], {})
    manual = GUIDE + pages(*names)
    undescribed = [
        f"{name}.{field}"
        for name, schema in schemas.items()
        for field, details in schema.get("properties", {}).items()
        if "description" not in details and f"`{field}`" not in schema.get("description", "") + manual
    ]
    assert len(schemas) > 30
    assert undescribed == []

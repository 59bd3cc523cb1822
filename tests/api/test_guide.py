"""The manual's pages on the API say what the server does."""

import json
import re
import shlex
import subprocess

import pytest
from pydantic import BaseModel

from battles import schemas as battles
from calculator import answer, request
from calculator.solve import reveal, revealed, spread
from core.wording.faults import MESSAGES
from skirmish.calculator import schemas as attack_schemas
from skirmish.warbands import schemas as warband_schemas
from skirmish.wording.faults import TABLE_MESSAGES, UNIT_MESSAGES
from tests.conftest import ROOT

NAMES = ("api", "solvers", "battles", "skirmish", "warband-api")
PAGES = {name: (ROOT / "docs" / f"{name}.md").read_text("utf-8") for name in NAMES}
GUIDE = "\n".join(PAGES.values())
# A command, and the JSON block that follows it in its section, if any.
EXAMPLES = re.findall(r"```sh\n(curl [^`]*)```(?:(?:(?!```|\n#).)*```json\n([^`]*)```)?", GUIDE, re.DOTALL)
PACK_FILES_ONLY = {"yaml", "yaml_tab", "yaml_space", "yaml_feature", "yaml_documents", "code_fence", "empty_file"}
PACK_FILES_ONLY |= {"pack_size", "format", "color", "name_clash", "terrain_effect", "hazard_effect"}
PACK_FILES_ONLY |= {"die_missing", "not_on_this_face", "turrets_only", "suit_effect", "mod_effect", "mod_specials"}
# No route edits a pack or reads a spreadsheet, so no client meets these codes.
PACK_FILES_ONLY |= {"edit_conflict", "pack_busy", "too_many_own_packs", "too_many_revisions", "still_used"}
PACK_FILES_ONLY |= {"not_a_workbook", "other_spreadsheet", "workbook_size", "csv", "needs_pack", "chart_turned"}
PACK_FILES_ONLY |= {
    "no_table",
    "which_table",
    "form_strong_armor",
    "no_header",
    "row_twice",
    "two_tables",
    "stat_unclear",
    "pack_values",
}
PACK_FILES_ONLY |= {"game_changed"}
PACK_FILES_ONLY |= {"damaged_link", *TABLE_MESSAGES}  # of a page
PACK_FILES_ONLY |= {code for code in MESSAGES if code.startswith(("cell_", "column_", "table_"))}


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


def test_every_field_and_every_code_is_described():
    models = [request.CalcRequest, request.SideRequest, request.FieldRequest, request.AdjustRequest]
    models += [answer.CalcAnswer, answer.SideAnswer, answer.Damage, answer.Ko, answer.OddsRow, answer.Range]
    models += [spread.SpreadRequest, spread.GoalRequest, spread.SpreadAnswer, spread.BuildAnswer]
    models += [reveal.RevealRequest, reveal.ObservationRequest, reveal.FoeState, revealed.RevealAnswer]
    models += [battles.BattleRequest, battles.BattleAnswer, battles.BattleSide, battles.BattleHero, battles.BattleEvent]
    names = {name for model in models for name in model.model_fields} | MESSAGES.keys() - PACK_FILES_ONLY
    names |= UNIT_MESSAGES.keys()
    manual = GUIDE + "".join(
        (ROOT / "docs" / f"{name}.md").read_text("utf-8") for name in ("teams", "warband-api", "skirmish-rulebook")
    )
    assert not [name for name in names if f"`{name}`" not in manual]


@pytest.mark.parametrize(
    ("page", "modules"),
    [
        ("skirmish", [attack_schemas]),
        ("warband-api", [warband_schemas]),
    ],
)
def test_every_field_of_a_skirmish_route_is_on_its_own_page(page, modules):
    found = [(module, each) for module in modules for each in vars(module).values() if isinstance(each, type)]
    models = [each for module, each in found if issubclass(each, BaseModel) and each.__module__ == module.__name__]
    names = {name for model in models for name in model.model_fields}
    assert len(names) > 30
    assert not [name for name in names if f"`{name}`" not in PAGES[page]]

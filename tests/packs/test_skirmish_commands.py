import pytest
from django.core.management import CommandError

from packs.publish import publish
from tests.packs import samples
from tests.packs.skirmish_samples import YAML, outpost
from tests.packs.test_commands import run  # noqa: F401

pytestmark = pytest.mark.usefixtures("run")


@pytest.fixture
def command(request, tmp_path):
    (tmp_path / "outpost.yaml").write_text(YAML, "utf-8")
    (tmp_path / "small.yaml").write_text(samples.YAML, "utf-8")
    (tmp_path / "items.csv").write_text("Name\nRope\n")
    return request.getfixturevalue("run")


@pytest.mark.parametrize("name", ["dump.yaml", "dump.json"])
def test_a_dump_loads_back_unchanged(command, name):
    pinned = f"outpost@{samples.revision(outpost())}"
    assert command("loadpack", "outpost.yaml") == f"Loaded {pinned}\n"
    command("dumppack", "outpost", name)
    assert command("loadpack", name) == command("loadpack", name, "--into", "outpost") == f"Unchanged: {pinned}\n"


def test_each_fault_has_its_line(command, tmp_path):
    (tmp_path / "bad.yaml").write_text(YAML.replace("Gardiens\n", "Gardins\n").replace("meter: 3", "meter: 0"), "utf-8")
    with pytest.raises(CommandError) as error:
        command("loadpack", "bad.yaml")
    assert str(error.value).splitlines()[1:] == [
        "bad.yaml:19: units.0.faction (scout): No faction is called “Gardins”. Did you mean wardens?",
        "bad.yaml:36: weapons.1.critical.meter (revolver): This must be at least 1.",
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["loadpack", "items.csv", "--into", "outpost", "--table", "heroes"], "has no table of heroes"),
        (["loadpack", "small.yaml", "--into", "outpost"], "small.yaml:2: game: This pack is for the hero game"),
        (["loadpack", "outpost.yaml", "--into", "starter"], "outpost.yaml:2: game: This pack is for the skirmish game"),
    ],
)
def test_what_does_not_fit_the_game_is_refused(command, arguments, words):
    publish(outpost())
    with pytest.raises(CommandError, match=words):
        command(*arguments)

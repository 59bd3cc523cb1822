"""What `dumppack` and `loadpack` refuse to destroy, or to guess."""

import pytest
from django.core.management import CommandError

from packs.repository import PackRepository
from rules.catalogue import Catalogue
from tests.packs.samples import YAML
from tests.packs.test_commands import run  # noqa: F401

pytestmark = pytest.mark.usefixtures("run")


@pytest.fixture
def command(request):
    return request.getfixturevalue("run")


def test_a_dump_overwrites_a_file_only_by_force(command, tmp_path):
    (mine := tmp_path / "mine.yaml").write_text("a week of work")
    with pytest.raises(CommandError, match="--force"):
        command("dumppack", "oddities", "mine.yaml")
    assert mine.read_text() == "a week of work"
    command("dumppack", "oddities", "mine.yaml", "--force")
    assert "slug: oddities" in mine.read_text("utf-8")


@pytest.mark.parametrize("into", [(), ("--into", "starter")])
def test_a_file_replaces_a_bundled_pack_only_by_force(command, tmp_path, into):
    (tmp_path / "mine.yaml").write_text(YAML.replace("slug: small", "slug: starter"), "utf-8")
    before = PackRepository().require(Catalogue, "starter").revision
    with pytest.raises(CommandError, match=r"starter comes with Escouade.* --force"):
        command("loadpack", "mine.yaml", *into)
    assert PackRepository().require(Catalogue, "starter").revision == before
    command("loadpack", "mine.yaml", *into, "--force")
    assert list(PackRepository().require(Catalogue, "starter").heroes) == ["braise"]


def test_a_bundled_pack_that_is_named_takes_a_patch(command, tmp_path):
    (tmp_path / "patch.csv").write_text("Name,HP\nTisonne,99")
    command("loadpack", "patch.csv", "--into", "starter")
    assert PackRepository().require(Catalogue, "starter").heroes["tisonne"].stats.hp == 99


def test_a_chart_that_does_not_say_its_direction_needs_the_flag(command, tmp_path):
    (tmp_path / "chart.csv").write_text(",Sun,Moss\nSun,1,2\nMoss,0.5,1")
    with pytest.raises(CommandError, match="If Sun deals ×2 to Moss, add --chart-rows attackers"):
        command("loadpack", "chart.csv", "--into", "oddities")
    command("loadpack", "chart.csv", "--into", "oddities", "--chart-rows", "attackers")
    assert PackRepository().require(Catalogue, "oddities").types["moss"].takes == {"sun": 2}


def test_a_load_tells_of_an_attack_whose_description_may_be_a_rule(command, tmp_path, capsys):
    (tmp_path / "small.yaml").write_text(
        YAML.replace("power: 90", "power: 90\n    description: Never misses."), "utf-8"
    )
    command("loadpack", "small.yaml")
    assert "skills.flame-jet: It has a description and no effects" in capsys.readouterr().err

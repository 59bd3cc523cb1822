from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.teambuilder.player import Player


@pytest.fixture
def simulate(db, tmp_path):
    def run(first, second="Recrue\n- Frappe\n", *options):
        (tmp_path / "ours.txt").write_bytes(first.encode("cp1252"))
        (tmp_path / "theirs.txt").write_text(second, "utf-8-sig")
        files, output = [tmp_path / "ours.txt", tmp_path / "theirs.txt"], StringIO()
        call_command("simulate", *files, "--pack", "proving-ground", *options, stdout=output)
        return output.getvalue()

    return run


def test_it_prints_the_rate_the_kos_and_a_replay(simulate):
    lines = simulate(
        "=== Élan ===\r\nRecruit\r\nPoints: 1 Spe\r\n- Strike", "Recrue\n- Frappe", "--battles", "20"
    ).splitlines()
    # Wilson's lower bound for 20 of 20 is 20 / (20 + 1.96²) = 83.9%.
    assert lines[1] == "Élan wins 100% (95% confidence interval: 83–100%)."
    assert [line.split() for line in lines if line.startswith("Recruit")] == [
        ["Recruit", "1.0", "0%"],
        ["Recruit", "0.0", "100%"],
    ]
    assert Player().see(lines[-1].partition("8000")[2] + "&turn=5").text("ending") == "Élan wins"


def test_the_seed_decides(simulate):
    first, again, other = (
        simulate("Recrue\n- Frappe", "Recrue\n- Frappe", "--seed", seed) for seed in ("1", "1", "500")
    )
    assert first == again != other


def test_a_hero_with_no_skill_is_warned_of(simulate, capsys):
    simulate("Recruit", "Recrue\n- Frappe", "--battles", "1")
    assert capsys.readouterr().err.count("Recruit has no skill") == 1


def test_a_fault_names_its_file_and_line(simulate):
    with pytest.raises(CommandError, match=r"ours\.txt:2: No skill is called “Strke”\. Did you mean Strike\b"):
        simulate("Recruit\n- Strke")
    with pytest.raises(CommandError, match="The file is empty"):
        simulate(" \n")
    with pytest.raises(CommandError, match="names no hero"):
        simulate("=== Ours ===")
    with pytest.raises(CommandError, match="--battles"):
        simulate("Recruit", "Recruit", "--battles", "0")


def test_the_battles_can_start_under_a_terrain(simulate):
    lines = simulate("Recrue\n- Frappe", "Recrue\n- Frappe", "--battles", "1", "--terrain", "bloom").splitlines()
    assert Player().see(lines[-1].partition("8000")[2]).text("weather").startswith("Bloom")
    with pytest.raises(CommandError, match=r"has no terrain “blom”\. Its terrains: bloom"):
        simulate("Recrue\n- Frappe", "Recrue\n- Frappe", "--terrain", "blom")

"""Seeded: what is exported reads back the same, and no text breaks the reader or is lost by it."""

import random
import re

import pytest
from django.utils import translation

from core.wording.faults import fault_message
from packs.names import Suggester
from rules.catalogue import Catalogue
from rules.engine.entries import HeroPack
from teambuilder.lineup import check_members
from teambuilder.schemas import TeamRequest
from teambuilder.text.write import write_team
from tests.conftest import read_pack
from tests.teambuilder.members import random_member
from tests.teambuilder.pastes import PASTE, PROVING_GROUND, read

PIECES = [
    *"()@:-=*_>#`|/+.,’é–•\xa0\u200b\u200d\ufeff\u0301😀   ",
    *("===", "```", "**", "__", "- ", "1. ", "> ", " (M)", " @ ", "(Braise)", "Braise", "Ondée", "Rations", "Jab"),
    *("Trait: ", "Nickname: ", "Points : ", "Level: ", " Nature", "30 HP", "+Spe -Atk", "Bob"),
]
AWKWARD = {
    "heroes": ["Nid (F)", "Nid", "Trait: Zero", "A @ B", "- Dash -", "Bob (Nid)", "1. First", "=== X ==="],
    "skills": ["Points: 30 HP", "Nid", "Cut (Nid)", "Hit @ Dawn", "U-turn", "Nickname: Bob", "**Big**", "---", "2) Go"],
    "items": ["B", "Gem (Nid)", "Mail @ Home", "Item: Orb", "Orb (M)", "@", "`Tick`"],
    "traits": ["Odd (+Spe, -Atk)", "+HP -Def", "Calm: Very", "Good Nature", "(Shy)"],
}


def catalogue_of(name):
    document = read_pack("pack.yaml")
    if name == "default traits":
        del document["traits"]
    for kind, names in AWKWARD.items() if name == "awkward names" else ():
        for entry, awkward in zip(document[kind], names, strict=False):
            entry["name"] = awkward
    return Catalogue(HeroPack.model_validate(document), "test")


def random_label(rng):
    return "".join(rng.choices(PIECES, k=rng.randint(0, 5)))


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("pack", ["as it is", "default traits", "awkward names"])
def test_export_then_import_gives_the_same_team(pack, language):
    rng, catalogue = random.Random(f"{pack} {language}"), catalogue_of(pack)
    for _ in range(200):
        given = [random_member(rng, catalogue) | {"nickname": random_label(rng)} for _ in range(rng.randint(1, 6))]
        team = TeamRequest.model_validate({"name": random_label(rng), "members": given})
        members = check_members(team.members, catalogue, Suggester()).members
        with translation.override(language):
            text = write_team(team.name, members, catalogue)
        back = read(text, catalogue)
        assert back[:3] == (team.name, members, []), text
        assert {fault.code for _, fault in back.warnings} <= {"hero_repeated", "item_repeated"}, text


@pytest.mark.parametrize("seed", range(4))
def test_no_text_breaks_the_reader(seed):
    rng = random.Random(seed)
    pieces = [*PIECES, *PASTE.splitlines(keepends=True), *"\n\n\r\t\x00", "9" * 30, "x" * 250, "\nGalet" * 70]
    for _ in range(300):
        parts = rng.choice([[], list(PASTE)])
        for _ in range(rng.randint(1, 20)):
            at = rng.randint(0, len(parts))
            parts[at : at + rng.randint(0, 2)] = [rng.choice(pieces)]
        text = "".join(parts)
        team, lines = read(text), re.split("\r\n|\r|\n", text)
        for number, fault in team.errors + team.warnings:
            assert 1 <= number <= len(lines), text
            assert lines[number - 1].strip() or fault.code == "no_hero", text
            assert fault_message(fault)


def test_every_line_changes_the_team_or_has_a_fault():
    rng = random.Random(0)
    pool = [line for line in PASTE.splitlines() if line]
    pool += ["Braize", "Zzz", "- Zzz", "Item: Vest", "Item: Zzz", "Surnom : Al", "Level: 5", "Hi there, all!", "Jab"]
    for _ in range(300):
        lines = ["Galet", *rng.choices(pool, k=rng.randint(1, 8))]
        before, after = read("\n".join(lines[:-1])), read("\n".join(lines))
        reported = {(number, fault.code) for number, fault in after.errors + after.warnings}
        assert after[:2] != before[:2] or any(n == len(lines) or code == "second_team" for n, code in reported), lines


def test_the_usual_form_is_written_where_it_reads_back():
    team = read(PASTE)
    with translation.override("fr"):
        assert write_team(team.name, team.members, PROVING_GROUND).splitlines()[:8] == PASTE.splitlines()[:8]

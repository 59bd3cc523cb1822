"""The engine and the one-turn computer player of release `f7ec7f2`, as a baseline.

Its modules have the same names as today's, so it runs in a process of its own: see `peer/old_engine.py`.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any, Self

from bench.varied_teams import varied_lineup
from packs.check import check_pack
from packs.files import PackFile
from rules.catalogue import Catalogue
from rules.engine.scenario import Loadout, Teams

RELEASE = "f7ec7f2"
_BENCH = Path(__file__).parent
_FOLDER = _BENCH / f".{RELEASE}"
_STARTER = _FOLDER / "rules/packs/bundled/starter.yaml"


def install_old_engine() -> Catalogue:
    """Extract the release and compile its engine, once. Return its `starter` pack, which both engines can play."""
    if not _FOLDER.exists():
        archive = subprocess.run(["git", "archive", RELEASE], cwd=_BENCH.parent, stdout=subprocess.PIPE)
        if archive.returncode:
            raise SystemExit(f"The baseline needs a git clone that holds the commit {RELEASE}.")
        with tempfile.TemporaryDirectory(dir=_BENCH) as unfinished:
            subprocess.run(["tar", "-x", "--one-top-level=release"], input=archive.stdout, cwd=unfinished, check=True)
            Path(unfinished, "release").rename(_FOLDER)
    subprocess.run([sys.executable, "-m", "scripts.compile_engine"], cwd=_FOLDER, check=True)
    return Catalogue(check_pack(_starter_document()), RELEASE)


def random_pairs(catalogue: Catalogue, count: int) -> list[Teams]:
    """Draw pairs of teams. A shorter list is the start of a longer one."""
    random = Random(0)
    return [
        [[member.loadout for member in varied_lineup(catalogue, random).members] for _side in range(2)]
        for _pair in range(count)
    ]


class OldEngine:
    """The running process, for a `with` block. Call `install_old_engine` first."""

    def __enter__(self) -> Self:
        self._process = subprocess.Popen(
            [sys.executable, _BENCH / "peer/old_engine.py"],
            env=os.environ | {"PYTHONPATH": str(_FOLDER), "DJANGO_SETTINGS_MODULE": "django.conf.global_settings"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.is_compiled: bool = self._ask("load", _starter_document())
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()

    def time_random_battles(self, pairs: Sequence[Teams]) -> tuple[int, float]:
        """Play one battle for each pair, with its index as the seed. Return the turns and the CPU seconds."""
        turns, seconds = self._ask("time_random_battles", [_as_json(teams) for teams in pairs])
        return turns, seconds

    def start(self, teams: Teams, seed: int) -> list[list[int]]:
        """Begin a battle, and return each hero's HP, by side."""
        hp: list[list[int]] = self._ask("start", _as_json(teams), seed)
        return hp

    def play(self, pair: Sequence[int]) -> list[list[int]]:
        """Play a pair of choices, and return each hero's HP, by side."""
        hp: list[list[int]] = self._ask("play", pair)
        return hp

    def choose(self, side: int) -> int:
        """Return what its computer player would choose now."""
        return int(self._ask("choose", side))

    def _ask(self, method: str, *arguments: object) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        print(json.dumps([method, *arguments]), file=self._process.stdin, flush=True)
        if not (answer := self._process.stdout.readline()):
            raise RuntimeError(f"The engine of {RELEASE} stopped in `{method}`.")
        return json.loads(answer)


def _starter_document() -> Any:
    return PackFile(_STARTER.name, _STARTER.read_bytes()).read()


def _as_json(teams: Teams) -> list[list[dict[str, Any]]]:
    return [[_member_as_json(member) for member in team] for team in teams]


def _member_as_json(member: Loadout) -> dict[str, Any]:
    side = member.side
    return {
        "hero": side.hero.slug,
        "points": dict(side.points),
        "trait": side.trait and side.trait.slug,
        "item": side.item and side.item.slug,
        "skills": [skill.slug for skill in member.skills],
    }

"""Loads the engine's inner modules as compiled by mypyc, which makes them about three times as fast.

`python -m scripts.compile_engine` builds them. They are used only while they match the source and the interpreter, so
an edit is never hidden behind an old build, and a machine with no C compiler just runs the source.
"""

import hashlib
import os
import sys
from importlib.abc import MetaPathFinder
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path

ROOT = Path(__file__).parents[1]
BUILT = ROOT / "core" / "_compiled"
STAMP = BUILT / "stamp"
LIBRARY = "core.engine"  # mypyc adds a suffix, for the one library that holds all the modules' code
_ENGINE_MODULES = """
    builds order moments bound matchup state fight damage_cache run firing damage turn play pruning
    setup count reference explain factors sequence solve.strikes duel.matrix duel.search duel.estimate
    battle.dice battle.battle battle.matchup_cache battle.evaluator battle.computer battle.gauntlet
"""
MODULES = ("core.odds", *(f"rules.engine.{name}" for name in _ENGINE_MODULES.split()))
FILES = (*MODULES, f"{LIBRARY}__mypyc")


def source_stamp() -> str:
    """Hash the whole engine's source, since compiled code also relies on the types that it imports."""
    digest = hashlib.sha256(EXTENSION_SUFFIXES[0].encode())
    for path in (
        *(ROOT / "core" / f"{name}.py" for name in ("compiled", "odds", "faults", "schemas", "entry")),
        *sorted((ROOT / "rules" / "engine").rglob("*.py")),
    ):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def is_wanted() -> bool:
    return os.environ.get("ESCOUADE_COMPILED", "").strip().lower() != "off"


def is_fresh() -> bool:
    """Tell whether a complete build exists, made from the present source for this interpreter."""
    return STAMP.is_file() and STAMP.read_text() == source_stamp() and all(file_of(name).is_file() for name in FILES)


def is_in_use() -> bool:
    return any(isinstance(finder, _Finder) for finder in sys.meta_path)


def use_if_built() -> None:
    if is_wanted() and is_fresh():
        sys.meta_path.insert(0, _Finder())


def file_of(module: str) -> Path:
    return BUILT / f"{module}{EXTENSION_SUFFIXES[0]}"


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return spec_from_file_location(name, file_of(name)) if name in FILES else None

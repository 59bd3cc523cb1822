"""Compile the translations, so that installing needs no gettext, and for a wheel the engine too."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_COMPILE = "import sys; from scripts.compile_engine import compile_engine; sys.exit(not compile_engine())"


class Compile(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for source in Path(self.root, "locale").rglob("*.po"):
            # Write to another name and then rename, since a running server may be reading the old file.
            written = source.with_suffix(f".{os.getpid()}.mo")
            with source.open("rb") as po, written.open("wb") as mo:
                write_mo(mo, read_po(po))
            written.replace(source.with_suffix(".mo"))
        is_wheel = self.target_name == "wheel" and version != "editable"
        if is_wheel and not subprocess.run([sys.executable, "-c", _COMPILE], cwd=self.root).returncode:
            build_data["artifacts"].append("core/_compiled")
            build_data |= {"pure_python": False, "infer_tag": True}

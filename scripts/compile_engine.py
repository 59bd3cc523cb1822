"""Compile the engine with mypyc, unless that is done already. A failure is reported, but is not fatal.

The work is done on a copy, in another process: the build leaves files beside the source, and mypyc exits on a fault.
"""

import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from core import compiled

_BUILD = """
import sys
from mypyc.build import mypycify
from setuptools import setup
options = ["--no-site-packages", "--ignore-missing-imports", "--follow-imports=silent"]
modules = mypycify(options + sys.argv[2:], opt_level="2", debug_level="0", group_name=sys.argv[1])
for module in modules:  # lets the C compiler inline one function of the library into another
    module.extra_compile_args.append("-fno-semantic-interposition")
setup(name="engine", packages=[], ext_modules=modules, script_args=["--quiet", "build_ext", "--inplace", "-j2"])
"""
_IMPORT_CHECK = "import core.odds"  # this loads the compiled library


def compile_engine() -> bool:
    """Compile the engine if it is wanted and out of date, and return whether a compiled engine can be used."""
    if not compiled.is_wanted() or compiled.is_fresh():
        return compiled.is_wanted()
    if not shutil.which((sysconfig.get_config_var("CC") or "cc").split()[0]):
        print("There is no C compiler, so the engine runs from its source, about three times as slowly.")
        return False
    print("Compiling the engine. This is done once, and takes some seconds.", flush=True)
    shutil.rmtree(compiled.BUILT, ignore_errors=True)
    try:
        _build()
        subprocess.run(
            [sys.executable, "-c", _IMPORT_CHECK], cwd=compiled.ROOT, check=True, capture_output=True, text=True
        )
    except subprocess.CalledProcessError as error:
        shutil.rmtree(compiled.BUILT, ignore_errors=True)
        print(
            f"{error.stdout[-2000:]}{error.stderr[-2000:]}The engine could not be compiled, and runs from its source."
        )
        return False
    return True


def _build() -> None:
    with tempfile.TemporaryDirectory() as folder:
        stamp = compiled.source_stamp()
        for package in ("core", "rules"):
            shutil.copytree(
                compiled.ROOT / package, Path(folder, package), ignore=shutil.ignore_patterns("__pycache__")
            )
        sources = [f"{module.replace('.', '/')}.py" for module in compiled.MODULES]
        command = [sys.executable, "-c", _BUILD, compiled.LIBRARY, *sources]
        subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
        compiled.BUILT.mkdir()
        for module in compiled.FILES:
            shutil.copy(Path(folder, module.replace(".", "/") + EXTENSION_SUFFIXES[0]), compiled.file_of(module))
        compiled.STAMP.write_text(stamp)


if __name__ == "__main__":
    compile_engine()

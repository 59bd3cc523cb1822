"""`python -m bench [section …]`. Two can be cut short: `computer=40` plays 40 battles, and `advice=10` 10 trials."""

import os
import re
import sys
from importlib import import_module

import django

from core import compiled

SECTIONS = (
    "count",
    "routes",
    "solvers",
    "battles",
    "computer",
    "duels",
    "advice",
    "skirmish",
    "limits",
    "page",
    "teams",
    "warbands",
    "downloads",
    "packs",
    "storage",
    "load",
    "growth",
)


def main() -> None:
    chosen = sys.argv[1:] or SECTIONS
    if unknown := [
        name for name in chosen if name not in SECTIONS and not re.fullmatch(r"(computer|advice)=[1-9]\d*", name)
    ]:
        sys.exit(f"No section is called {', '.join(unknown)}; there are {', '.join(SECTIONS)}.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a throw-away database
    django.setup()
    from packs.prepare import prepare_database
    from tests.conftest import load_test_packs

    print("The engine is compiled." if compiled.is_in_use() else "The engine is NOT compiled: run `make compile`.")
    prepare_database()
    load_test_packs()
    for argument in chosen:
        name, *sizes = argument.split("=")
        section = import_module(f"bench.{name}")
        print(f"\n{section.__doc__}")
        section.run(*map(int, sizes))


main()

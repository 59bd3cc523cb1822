"""A database of the release before personal packs comes through whole."""

import sqlite3
import subprocess
import sys
from contextlib import closing

from packs.canonical import canonical_text
from packs.check import check_pack
from tests.conftest import ROOT
from tests.packs.samples import revision, small
from tests.server import environment

# In a process of its own: the tests' database is shared, and must stay migrated.
UPGRADE = """
import sys, django
django.setup()
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from packs.canonical import canonical_text, revision_of
from packs.check import check_pack
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from tests.packs.samples import small

old = MigrationExecutor(connection).migrate([("rules", "0001_initial")]).apps
pack = old.get_model("rules", "Pack").objects.create(slug="small", game="heroes", name_en="Small", name_fr="Petit")
for power in (80, 90):
    text = canonical_text(check_pack(small({"skills.0.power": power})))
    pack.current = pack.revisions.create(digest=revision_of(text), text=text)
    pack.publications.create(revision=pack.current, origin="file")
pack.save()
call_command("migrate", verbosity=0)
for name in sys.argv[1:]:
    print(PackRepository().require(Catalogue, name).skills["flame-jet"].power)
"""


def test_a_pack_of_the_first_schema_stays_listed_with_its_revisions(tmp_path):
    first, second = (revision(small({"skills.0.power": power})) for power in (80, 90))
    run = subprocess.run(
        [sys.executable, "-c", UPGRADE, "small", f"small@{first}"],
        cwd=ROOT,
        env=environment(tmp_path, DJANGO_SETTINGS_MODULE="escouade.settings"),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert run.stdout.split() == ["90", "80"], run.stderr
    with closing(sqlite3.connect(tmp_path / "escouade.sqlite3")) as database:
        access = database.execute("SELECT listed, owner_id, deleted_at, removed_at FROM rules_access").fetchall()
        history = database.execute(
            """SELECT digest, origin, summary, size FROM rules_publication p
            JOIN rules_revision r ON r.id = p.revision_id ORDER BY p.id"""
        ).fetchall()
    assert access == [(1, None, None, None)]
    assert [row[:3] for row in history] == [(first, "file", "{}"), (second, "file", "{}")]
    assert [size for *_, size in history] == [len(canonical_text(check_pack(small())))] * 2

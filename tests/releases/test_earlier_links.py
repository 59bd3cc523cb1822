"""Share links that were made before they could be listed."""

import json
import re
import subprocess
import sys

from tests.conftest import ROOT
from tests.releases.browser import Browser
from tests.releases.release import DATABASE, content, read
from tests.server import environment, running_site

RELEASE = ROOT / "tests/releases/f7ec7f2"

# In a process of its own: the tests' database is shared, and must stay migrated.
UPGRADE = """
import hashlib, json, django
django.setup()
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

old = MigrationExecutor(connection).migrate([("teambuilder", "0004_share_maker")]).apps
rows = lambda name: old.get_model(name).objects
pack = rows("rules.Pack").create(slug="small", game="heroes")
revision, owner = pack.revisions.create(digest="0" * 12, text="{}"), rows("owners.Owner").create()
for key, name, hero in [("renamed", "New name", "braise"), ("other", "Other", "galet")]:
    team = rows("teambuilder.Team").create(key=key, name=name, owner=owner, revision=revision)
    team.members.create(position=0, hero=hero)
for code, name, maker, suffix in [
    ("players", "Old name", owner, ""),
    ("apis", "Old name", None, "\\nNone"),
    ("erased", "Old name", None, "\\n7"),
    ("first", "Alone", None, ""),
]:
    text = json.dumps({"name": name, "members": [{"hero": "braise"}]})
    digest = hashlib.sha256(f"small@{revision.digest}\\n{text}{suffix}".encode()).hexdigest()
    rows("teambuilder.Share").create(code=code, digest=digest, text=text, maker=maker, revision=revision)

new = MigrationExecutor(connection).migrate([("teambuilder", "0006_trace_shares")]).apps
shares = new.get_model("teambuilder.Share").objects.order_by("id")
print(json.dumps(list(shares.values_list("code", "from_api", "team__key", "digest"))))
"""


def test_each_stored_share_is_traced_to_the_api_or_to_its_team(database):
    variables = environment(database.home, DJANGO_SETTINGS_MODULE="escouade.settings", **database.variables)
    run = subprocess.run(
        [sys.executable, "-c", UPGRADE], cwd=ROOT, env=variables, capture_output=True, text=True, timeout=120
    )
    assert run.returncode == 0, run.stderr
    shares = json.loads(run.stdout)
    assert [share[:3] for share in shares] == [
        ["players", False, "renamed"],
        ["apis", True, None],
        ["erased", False, None],
        ["first", True, None],
    ]
    assert shares[0][3] == shares[1][3] == shares[2][3] != shares[3][3]


def test_a_releases_links_are_listed_with_their_teams_and_can_be_withdrawn(tmp_path):
    (tmp_path / "escouade.sqlite3").write_bytes(content(RELEASE / DATABASE))
    with running_site(tmp_path, workers=1) as site:
        player = Browser(site)
        player.submit("/recover", {"link": read(RELEASE / "access.json")["recovery_link"]})
        page, noted = player.see("/links"), "2ses5wpzwhwhv2"
        assert re.fullmatch("Evening crew with notes .* made from “Evening crew” .*", page.text(f"link-{noted}"))
        assert page.text("links").count("made from") == page.html.count('name="code"') > 4
        player.post("/links/withdraw", {"code": noted})
        assert player.get(f"/t/{noted}").status_code == 404
        removed = player.call(
            "/api/v1/shares", {"name": "Retirée", "pack": "starter@c85163070541", "members": [{"hero": "fournil"}]}
        )
        assert [error["code"] for error in removed.json()["errors"]] == ["share_removed"]

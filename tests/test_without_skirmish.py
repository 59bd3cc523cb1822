"""The hero game needs nothing of the `skirmish` app."""

import subprocess
import sys

from tests.conftest import ROOT

SETTINGS = """
from escouade.settings import *
INSTALLED_APPS.remove("skirmish")
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
"""
VISIT = """
import sys
import django
django.setup()
from django.test import Client
from packs.prepare import prepare_database

prepare_database()
client = Client()
team = client.post("/teams/new").url
pages = ["/", team, "/teams", "/new-battle", "/packs", "/packs/starter/heroes", "/new-pack", "/devices?game=skirmish"]
for page in (*pages, "/delete-my-data", "/packs/starter/download.xlsx", "/api/v1/openapi.json"):
    assert client.get(page, follow=True).status_code == 200, page
for page in ("/skirmish", "/warbands", "/packs/frontier", "/api/v1/packs/starter/units"):
    assert client.get(page).status_code == 404, page
assert b"Skirmish" not in client.get("/").content
attack = {"attacker": {"hero": "tisonne"}, "defender": {"hero": "tisonne"}, "skill": "cinder-lance"}
assert client.post("/api/v1/calc", attack, "application/json").json()["damage"]
assert client.post("/delete-my-data", {"sure": "1"}).status_code == 302
assert not [name for name in sys.modules if name.partition(".")[0] == "skirmish"]
"""


def test_the_hero_game_is_served_without_the_skirmish_app(tmp_path):
    (tmp_path / "heroes_only.py").write_text(SETTINGS)
    environment = {"DJANGO_SETTINGS_MODULE": "heroes_only", "PYTHONPATH": tmp_path, "ESCOUADE_HOME": tmp_path}
    done = subprocess.run([sys.executable, "-c", VISIT], cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

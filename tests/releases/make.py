"""`python -m tests.releases.make NAME` keeps what this version stores and promises, in a new folder. Run it once for
each release."""

import gzip
import json
import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import django


def main():
    if len(sys.argv) != 2 or not sys.argv[1][:1].isalnum() or Path(sys.argv[1]).name != sys.argv[1]:
        sys.exit("usage: python -m tests.releases.make NAME")
    if (target := Path(__file__).parent / sys.argv[1]).exists():
        sys.exit(f"{target} exists. A release is never made again: its users have what it holds.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # which also keep the servers off any real database
    django.setup()
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as made:
        _make(Path(home), Path(made))
        shutil.copytree(made, target)
    target.chmod(0o755)
    print(f"Wrote {target}.")


def _make(home, folder):
    from tests.releases import release
    from tests.releases.players import OPERATOR, Players
    from tests.releases.surface import surface
    from tests.server import escouade, running_site

    account = {f"DJANGO_SUPERUSER_{name.upper()}": value for name, value in OPERATOR.items()}
    escouade(home, "createsuperuser", "--no-input", "--email", "", **account).check_returncode()
    with running_site(home, workers=1) as site:
        players = Players(site)
        access = players.play()
        files = {f"{name}.json": players.first.get(f"/{name}/download").content for name in release.DOWNLOADS}
        files[release.OPENAPI] = players.stranger.get("/api/v1/openapi.json").content
        escouade(home, "backup", folder / release.BACKUP).check_returncode()
    with closing(sqlite3.connect(home / "escouade.sqlite3")) as database:
        database.execute("VACUUM")  # and closing it folds its log in
    files[release.DATABASE] = (home / "escouade.sqlite3").read_bytes()
    visits = ",\n".join(json.dumps(visit, ensure_ascii=False) for visit in players.visits)
    files[release.VISITS] = f"[\n{visits}\n]\n".encode()
    for name, document in ((release.ACCESS, access), (release.SURFACE, surface())):
        files[name] = f"{json.dumps(document, indent=1)}\n".encode()
    for name, content in files.items():
        (folder / name).write_bytes(gzip.compress(content, mtime=0) if name.endswith(".gz") else content)


if __name__ == "__main__":
    main()

"""A real server's files: what is erased cannot be read in them, and `/healthz` tells when they cannot be written."""

import json
import random
import sqlite3
import time
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from django.http import HttpResponse

from packs.edits import empty_pack
from tests.hosting.guest import Guest
from tests.roster.edit.author import code_of
from tests.server import running_site
from tests.teambuilder.player import Screen


def health(site):
    time.sleep(1.05)  # it tries a write once a second at most
    answer = Guest(site).ask("/healthz")
    return answer.status, answer.text.strip()


def write_notes(guest, address, notes, **more):
    page = Screen(HttpResponse(guest.ask(address).text))
    assert guest.post(address, **page.fields | {"notes": notes} | more).status in (200, 302)


def upload_pack(guest, rng):
    """About 400 kB that no compression shrinks."""
    items = [
        {"slug": f"i{n}", "name": f"I{n}", "description": b64encode(rng.randbytes(3000)).decode()} for n in range(130)
    ]
    text = json.dumps(empty_pack("Noise") | {"items": items})
    preview = guest.post("/new-pack/upload", text=text)
    if preview.status != 200:
        return preview
    return guest.post("/new-pack/upload", **code_of(Screen(HttpResponse(preview.text))))


def leave_a_stray_copy(path):
    """In the unused part of a page, as SQLite sometimes does when it moves a row, even with `secure_delete`."""
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete=OFF")
        database.execute("INSERT INTO auth_group (name) VALUES ('a rendezvous that is long enough to stay')")
        database.execute("DELETE FROM auth_group WHERE name LIKE '%rendezvous%'")


def test_erased_notes_cannot_be_read_in_the_files(tmp_path):
    rng = random.Random(0)
    with running_site(tmp_path, workers=1) as site:
        leaver, other = Guest(site), Guest(site)
        for number in range(6):
            for guest, word in ((leaver, "rendezvous"), (other, "ordinary")):
                address = guest.save_team(f"Team {number}").headers["Location"]
                write_notes(guest, address, f"{word} " * rng.randrange(5, 400))
                write_notes(guest, address, f"{word} " * rng.randrange(5, 400), do="share", share_notes="on")

        def files():
            return b"".join(path.read_bytes() for path in tmp_path.glob("escouade.sqlite3*"))

        assert b"rendezvous" in files()
        leave_a_stray_copy(tmp_path / "escouade.sqlite3")
        assert leaver.post("/delete-my-data", sure="on").status == 302
        assert (b"rendezvous" in files(), b"ordinary" in files()) == (False, True)


def test_a_site_past_its_ceiling_says_so_until_room_is_made(database):
    with running_site(database.home, workers=1, ESCOUADE_SITE_MB="3", **database.variables) as site:
        guest, rng = Guest(site), random.Random(0)
        assert health(site) == (200, "ok")
        statuses = [upload_pack(guest, rng).status for _ in range(8)]
        assert (statuses[0], statuses[-1]) == (302, 507)
        assert health(site) == (503, "full")
        assert guest.post("/delete-my-data", sure="on").status == 302
        assert (health(site), guest.save_team("After").status) == ((200, "ok"), 302)


def test_a_team_made_while_its_pack_is_erased_is_whole_or_refused(new_database):
    database = new_database("postgresql")
    with running_site(database.home, workers=1, **database.variables) as site, ThreadPoolExecutor() as pool:
        author, player = Guest(site), Guest(site)
        path = author.post("/packs/starter/copy").headers["Location"]
        author.post(f"{path}/share", shared="yes")
        player.save_team("First")
        with database.connect() as connection:
            connection.execute("BEGIN; LOCK teambuilder_team IN SHARE MODE")  # holds the new team back
            making = pool.submit(player.post, "/teams/new", pack=path.split("/")[2])
            time.sleep(1)
            author.post(f"{path}/delete")
            erasing = pool.submit(author.post, f"{path}/erase")
            time.sleep(1)
            connection.execute("COMMIT")
        assert (making.result().status, erasing.result().status) == (302, 302)
        assert player.ask(making.result().headers["Location"]).status == 200
        assert "Traceback" not in site.log

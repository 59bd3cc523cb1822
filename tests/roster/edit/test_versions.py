"""Named versions, and changes that are held back until the next one."""

import json
import re

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command

from packs.models import Maintainer, Pack, Version
from packs.repository import PackRepository
from rules.models import Skill
from tests.admin.visitor import Operator
from tests.calculator.page.conftest import RECRUITS
from tests.roster.edit.author import code_of
from tests.roster.edit.maintaining import hold, join, people, refused, release, set_power
from tests.teambuilder.player import Tab

API = "/api/v1/packs/proving-ground"


def draft_of(pack):
    return PackRepository().edited(pack.catalogue)


@pytest.fixture
def held(ground):
    """Strike has 100 power in version 1.0, and 50 in the unreleased changes."""
    release(ground, "1.0")
    hold(ground)
    set_power(ground, 50)
    return ground


def test_only_a_maintainers_menus_offer_the_unreleased_changes(held, outsider):
    draft = draft_of(held).pinned
    for player, is_offered in ((held.author, True), (join(held).author, True), (outsider, False)):
        for page in (player.see("/", RECRUITS), player.see("/teams")):
            assert dict(page["pack"].options).get(draft, "").endswith("(unreleased)") == is_offered
    set_power(held, 100)
    assert "(unreleased)" not in held.author.see("/teams").html


def test_patch_notes_unfurl_as_their_newest_version(held, outsider):
    release(held, "1.1", "<i>Weaker</i> " + "Strike " * 100)
    set_power(held, 70)
    meta = outsider.see(f"{held.path}/history").meta
    assert meta["og:title"].endswith(" · Version 1.1")
    assert (meta["og:description"][:20], len(meta["og:description"])) == ("<i>Weaker</i> Strike", 300)


def test_patch_notes_give_the_notes_then_the_net_changes_and_no_hash(ground, outsider):
    release(ground, "1.0")
    theirs = join(ground)
    for power in (90, 80):
        set_power(theirs, power)
    assert "Power100 → 80" in theirs.form("version").page.text("difference")
    release(theirs, "1.1", "<i>Weaker</i>\nStrike")
    set_power(ground, 70)
    page = outsider.see(f"{ground.path}/history")
    since, second, _first = (page.text(f"patch-{patch['save'].pk}") for patch in page["patches"])
    assert re.search(r"Version 1\.1 .*Bo.*<i>Weaker</i>\sStrike.*Power100 → 80.*2 saves", second)
    assert re.search(r"Since version 1\.1.*Power80 → 70.*1 save", since)
    for path in ("history", "history?saves", "changes?from=1.0&to=1.1"):
        assert not re.search("[0-9a-f]{12}", outsider.see(f"{ground.path}/{path}").text("main"))


def test_pages_show_a_revisions_name(ground, outsider):
    team = outsider.make({"hero": "recrue"})
    assert re.search(r"Revision of \w+\.? \d+, \d{4}", outsider.see(f"{ground.path}/files").text("main"))
    assert outsider.see("/", RECRUITS).text("pack-version") is None
    release(ground, "Spring")
    for page in (outsider.see("/", RECRUITS), outsider.edit(team).page):
        assert (page.text("pack-version"), "Revision" in page.text("main")) == ("Version Spring", False)
    for page in (outsider.see(ground.path), outsider.see(f"{ground.path}/files")):
        assert ("Version Spring" in page.text("main"), "Revision" in page.text("main")) == (True, False)


def test_notes_are_edited_afterwards_and_never_overwritten_unseen(ground):
    release(ground, "1.0", "First")
    mine, theirs = ground.form("version"), join(ground).form("version")
    assert [theirs.send(notes="Theirs").status_code for _ in range(2)] == [200, 200]
    page = mine.page = refused(mine.send(notes="Mine"), 409)
    assert ("Theirs" in page.text("conflict"), page.fields["notes"]) == (True, "Mine")
    assert Version.objects.get().notes == "Theirs"
    assert "Mine" in mine.change().text("history")
    ground.form("version").change(do="forget")
    assert not Version.objects.exists()


@pytest.mark.parametrize(
    ("field", "text"), [("name", ""), ("name", "1.0"), ("notes", "x" * 10_001), ("notes", "a\x01")], ids=range(4)
)
def test_a_refused_version_releases_nothing_and_keeps_what_was_typed(held, calc, field, text):
    page = refused(held.form("version").send({"name": "1.1", "notes": "Notes"} | {field: text}), 422)
    assert (bool(page.remark(field)), page.fields.get(field, "")) == (True, text)
    assert calc()["damage"]["max"] == 42


def test_players_keep_the_released_revision_until_the_release(held, outsider, calc, django_assert_num_queries):
    team = outsider.make({"hero": "recrue", "skills": ["jab"]})
    held.delete("skills", "jab", draft_of(held).revision)
    with django_assert_num_queries(1):
        assert calc()["damage"]["max"] == 42
    assert [player.see("/", RECRUITS).text("damage") for player in (outsider, held.author)] == ["42", "42"]
    assert outsider.edit(team).page.text("patch") is None
    assert "is released" in release(held, "1.1").text("messages")
    assert (calc()["damage"]["max"], bool(outsider.edit(team).page.text("patch"))) == (21, True)
    set_power(held, 100)
    assert calc()["damage"]["max"] == 21


def test_an_outsider_learns_nothing_of_held_changes(ground, outsider):
    release(ground, "1.0")
    pages = ["", "/history", "/history?saves", "/changes?from=1.0", "/skills", "/skills/strike"]
    files = [f"{ground.path}/download.json", f"{ground.path}/skills.csv", "/api/v1/packs"]
    files += [API + path for path in ("", "/history", "/changes", "/skills/strike")]

    def seen():
        texts = [outsider.see(path).text("main") for path in ("/packs", *(ground.path + page for page in pages))]
        return texts + [outsider.get(path).content for path in files]

    before = seen()
    hold(ground)
    set_power(ground, 50)
    ground.save("settings", {"name": "Renamed"})
    assert seen() == before
    draft = draft_of(ground).revision
    asked = [f"{ground.path}/changes?to={draft}", f"{API}/changes?to={draft}", f"{API}@{draft}/history"]
    assert [outsider.get(path).status_code for path in asked] == [404, 422, 404]
    assert draft not in outsider.get(f"{ground.path}@{draft}/history").text.partition('id="history"')[2]
    release(ground, "1.1")
    assert "Renamed" in outsider.see("/packs").text("listed")


def test_a_maintainer_sees_which_revision_is_which(held):
    page = held.see("/skills/strike")
    assert (bool(page.text("unreleased")), "50" in page.text("main")) == (True, True)
    assert held.author.see(page.attributes["to-released"]["href"]).text("released")
    assert re.search("Unreleased changes.*Power100 → 50", held.see("/history").text("history"))


def test_a_maintainer_tries_held_changes_in_the_calculator_and_in_a_team(held):
    author, pinned = held.author, held.see("/files").fields["pack"]
    page = author.see("/", RECRUITS | {"pack": pinned})
    assert (page.text("damage"), bool(page.text("unreleased")), page.text("earlier-revision")) == ("21", True, None)
    assert [page.fields["pack"], author.see("/teams/import", {"pack": pinned}).fields["pack"]] == [pinned] * 2
    team = Tab(author, author.post("/teams/new", {"pack": pinned}).url.partition("?")[0])
    assert team.page.text("unreleased")
    set_power(held, 40)
    assert author.see(team.path)["catalogue"].skills["strike"].power == 40
    release(held, "1.1")
    set_power(held, 30)
    assert author.see(team.path)["catalogue"].skills["strike"].power == 40


def test_every_writer_edits_the_unreleased_revision(held, client, tmp_path):
    released = held.revision
    held.post("upload", code_of(held.preview("Name,Power\nJab,11")))
    held.form("chart").change({"plain.fire": "2"})
    (table := tmp_path / "skills.csv").write_text("Name,Power\nArc,12")
    call_command("loadpack", table, into=held.slug)
    call_command("dumppack", held.slug, dump := tmp_path / "dump.json")
    assert json.loads(dump.read_text())["$source"] == draft_of(held).pinned
    client.force_login(User.objects.create_superuser("operator"))
    operator = Operator(client)
    operator.found(Skill)
    operator.open(Skill.objects.get(pack__slug=held.slug, slug="hex"))(power="13")
    draft = draft_of(held)
    assert [draft.skills[slug].power for slug in ("strike", "jab", "arc", "hex")] == [50, 11, 12, 13]
    assert (draft.types["plain"].takes["fire"], held.revision) == (2, released)
    held.post("go-back", held.see("/changes", {"to": "1.0"}).fields | {"revision": released})
    assert (draft_of(held).revision, held.see().text("unreleased")) == (released, None)


def test_a_release_leaves_out_a_save_that_its_form_did_not_show(held, calc):
    form = held.form("version")
    set_power(join(held), 10)
    assert "still held back" in form.change(name="1.1").text("messages")
    assert (calc()["damage"]["max"], draft_of(held).skills["strike"].power) == (21, 10)


def test_turning_the_hold_off_says_what_it_releases(held, calc):
    form = held.form("hold")
    assert "Power100 → 50" in form.page.text("difference")
    set_power(held, 25)
    assert "Power100 → 25" in form.press("stop-holding").text("difference")
    assert calc()["damage"]["max"] == 42
    form.press("stop-holding")
    assert held.entry("skills", "strike")["power"] == 25
    set_power(held, 100)
    assert calc()["damage"]["max"] == 42


def test_the_operator_releases_and_moderates(held, client, calc):
    join(held)
    client.force_login(User.objects.create_superuser("operator"))
    operator = Operator(client)
    assert (operator.found(Version, pack=held.slug), len(operator.found(Maintainer))) == (["1.0"], 2)
    operator.act("release", Pack.objects.filter(slug=held.slug))
    operator.act("remove", Maintainer.objects.all())
    operator.act("forget", Version.objects.all())
    assert (calc()["damage"]["max"], people(held), Version.objects.count()) == (21, ["Ada"], 0)


def test_notes_are_charged_to_their_writer(ground, settings):
    settings.ADDRESS_CEILING = 5000
    assert ground.form("version").send(name="1.0", notes="x" * 6000).status_code == 429
    assert not Version.objects.exists()


def test_the_api_gives_the_history_and_the_changes(held, client):
    first = held.revision
    set_power(join(held), 60)
    release(held, "1.1", "Weaker")
    history = client.get(f"{API}/history").json()
    rows = [
        (row["author"], row["change_count"], row["version"] and row["version"]["notes"]) for row in history["items"]
    ]
    assert rows == [("Bo", 1, "Weaker"), ("Ada", 1, None), (None, 0, "")]
    assert client.get(f"{API}/history?only=versions&limit=1").json()["count"] == 2
    changes = client.get(f"{API}/changes").json()
    assert (changes["from_revision"], changes["from_version"], changes["version"]) == (first, "1.0", "1.1")
    assert [row["text"] for row in changes["items"]] == ["Changed · Skill Strike · Power 100 → 60"]
    (back,) = client.get(f"{API}/changes?from=1.1&to={first}&lang=fr").json()["items"]
    assert back["fields"] == [{"path": "power", "label": "Puissance", "before": "60", "after": "100"}]
    assert client.get(f"{API}/changes?from=9%00").json()["errors"][0]["path"] == "from"
    assert client.get(f"{API}/changes?from=v1.1").json()["errors"][0]["suggestions"] == ["1.1"]


@pytest.mark.parametrize("route", ["history", "changes"])
def test_the_api_tells_no_private_packs_history(secret, route):
    for name in (secret.slug, secret.catalogue.pinned):
        assert secret.author.get(f"/api/v1/packs/{name}/{route}").status_code == 404

"""Only its owner changes a pack, and only its link leads to it."""

import pytest
from django.urls import resolve
from django.utils import timezone

from packs.models import Access
from roster.urls import EDITING
from tests.calculator.page.conftest import RECRUITS
from tests.roster.edit.author import Author, all_packs, code_of, file

POWER = "Name,Power\nStrike,50"
WRITES = {
    "delete": lambda pack: {},
    "restore": lambda pack: {},
    "erase": lambda pack: {},
    "share": lambda pack: {"shared": "no"},
    "go-back": lambda pack: {"revision": _patched(pack)},
    "settings": lambda pack: _form(pack, "settings", name="Taken"),
    "chart": lambda pack: {"plain.fire": "2"},
    "upload": lambda pack: code_of(pack.preview(POWER)),
    "new/items": lambda pack: _form(pack, "new/items", name="Taken"),
    "skills/strike/edit": lambda pack: _form(pack, "skills/strike/edit", power="1"),
    "skills/strike/delete": lambda pack: {},
    "heroes/recrue/sets/new": lambda pack: _form(pack, "heroes/recrue/sets/new", name="Taken"),
    "heroes/recrue/sets/own/edit": lambda pack: _form(_with_a_set(pack), "heroes/recrue/sets/own/edit", name="Taken"),
    "heroes/recrue/sets/own/delete": lambda pack: {"base": _with_a_set(pack).revision},
}
# These make a pack for whoever asks, and each has an outsider's test of its own below.
MAKERS = [
    "/skirmish/new-pack",
    "/skirmish/new-pack/upload",
    "/new-pack",
    "/new-pack/upload",
    "/add-to-pack",
    "/save-set",
    "/packs/starter/copy",
]


def _form(pack, path, **changes):
    return pack.form(path).page.fields | changes | {"do": "save"}


def _with_a_set(pack):
    pack.save("heroes/recrue/sets/new", {"name": "Own"})
    return pack


def _patched(pack):
    before = pack.revision
    pack.save("skills/strike/edit", {"power": "50"})
    return before


def test_every_route_is_tried_by_an_outsider():
    tried = [f"/packs/any/{path}" for path in WRITES] + MAKERS
    assert {resolve(path).func for path in tried} == {route.callback for route in EDITING}
    assert {resolve(path).route for path in tried} >= {str(route.pattern) for route in EDITING}


@pytest.mark.parametrize("path", WRITES)
def test_only_the_owner_changes_a_pack_even_with_the_owners_form(author, outsider, ground, path):
    form = WRITES[path](ground)
    if path in ("restore", "erase"):
        Access.objects.filter(pack__slug=ground.slug).update(deleted_at=timezone.now())
    address, before = f"{ground.path}/{path}", all_packs()
    forged = Author(author.token, enforce_csrf_checks=True)
    statuses = [player.post(address, form).status_code for player in (outsider, Author(), forged)]
    assert statuses == ([404, 404, 403] if path in ("restore", "erase", "share") else [403] * 3)
    assert outsider.get(address).status_code in (403, 404, 405)
    assert author.get(address, form).status_code in (200, 405)
    assert all_packs() == before
    assert author.post(address, form).status_code == 302
    assert all_packs() != before


@pytest.mark.parametrize(
    "path", ["/new-pack", "/add-to-pack?kind=items", "/save-set?pack=starter&build=tisonne", "/packs/oddities/copy"]
)
def test_the_same_form_gives_each_their_own_pack(author, outsider, path):
    own, again, other = (player.opened(player.post(path, {"once": "x"}).url) for player in (author, author, outsider))
    assert own.slug == again.slug != other.slug
    assert [outsider.get(f"{pack.path}/settings").status_code for pack in (own, other)] == [404, 200]


def test_a_preview_is_applied_by_its_sender_only_and_to_its_pack_only(author, outsider, ground, empty):
    content = author.get(f"{ground.path}/download.json").content
    new = {"apply": author.post("/new-pack/upload", file("mine.json", content)).context["code"]}
    update, before = code_of(ground.preview(POWER)), all_packs()
    for response in (
        outsider.post("/new-pack/upload", new, follow=True),
        empty.post("upload", update),
        empty.post("upload", new),
        author.post("/new-pack/upload", update, follow=True),
    ):
        assert "This preview has expired" in response.text
    assert all_packs() == before


def test_a_file_that_names_anothers_pack_makes_a_new_one(outsider, ground):
    before = ground.revision
    content = outsider.get(f"{ground.path}/download.yaml").content.replace(b"power: 100", b"power: 1")
    code = outsider.post("/new-pack/upload", file("theirs.yaml", content)).context["code"]
    made = outsider.opened(outsider.post("/new-pack/upload", {"apply": code}).url)
    assert (made.entry("skills", "strike")["power"], ground.revision) == (1, before)


def test_an_unlisted_pack_is_in_no_list(author, outsider, secret):
    for path in ("/packs", "/new-pack", "/", "/teams", "/teams/import", "/add-to-pack?kind=items"):
        assert secret.slug in author.see(path).html, path
        assert "secret" not in outsider.see(path).html.lower(), path
    assert "secret" not in author.get("/api/v1/packs").text.lower()
    assert secret.see().meta["robots"] == "noindex"


def test_an_unlisted_pack_is_never_found_by_name_nor_suggested(outsider, secret):
    code = secret.slug.rpartition("-")[2]
    for name in ("Secret league", "secret-league", secret.slug[:-1], f"Secret league@{secret.revision}"):
        answers = [outsider.get(path) for path in (f"/packs/{name}", f"/api/v1/packs/{name}", f"/?pack={name}")]
        assert [answer.status_code for answer in answers[:2]] == [404, 404]
        assert not any(code in answer.text for answer in answers)


def test_once_shared_its_link_is_enough_to_use_it_and_copy_it(outsider, secret, calc):
    secret.post("share", {"shared": "yes"})
    secret.save("skills/strike/edit", {"power": "50"})
    assert outsider.see("/", RECRUITS | {"pack": secret.slug}).text("damage") == "21"
    assert calc(pack=secret.slug)["damage"]["max"] == 21
    editor = outsider.see(outsider.post("/teams/new", {"pack": secret.slug}).url)
    assert editor["catalogue"].slug == secret.slug
    copy = outsider.opened(outsider.post(f"{secret.path}/copy").url)
    copy.save("skills/strike/edit", {"uses": "3"})
    assert [(s["power"], s["uses"]) for s in (p.entry("skills", "strike") for p in (secret, copy))] == [
        (50, 15),
        (50, 3),
    ]


def test_a_removed_pack_is_gone_even_for_its_owner(author, secret):
    pinned = f"{secret.path}@{secret.revision}"
    Access.objects.filter(pack__slug=secret.slug).update(removed_at=timezone.now())
    before = all_packs()
    for path in (secret.path, pinned, f"{pinned}/heroes/recrue", f"{pinned}/download.json", f"/api/v1{pinned}"):
        assert author.get(path).status_code == 410, path
    assert {author.post(f"{secret.path}/{path}").status_code for path in (*WRITES, "copy")} == {410}
    assert author.post("/new-pack", {"source": secret.slug}).status_code == 422
    assert all_packs() == before
    assert secret.slug not in author.see("/packs").html


def test_only_its_owner_is_told_that_a_pack_was_removed(author, outsider, secret):
    assert "Secret league" in author.see("/packs").text("own")
    assert author.see("/packs").text("removed") is None
    Access.objects.filter(pack__slug=secret.slug).update(removed_at=timezone.now())
    assert author.see("/packs").text("removed").endswith("only the operator can restore it. Secret league")
    assert author.see("/skirmish/packs").text("removed") is None
    assert outsider.see("/packs").text("removed") is None


def test_a_packs_page_warns_its_owner_until_there_is_a_recovery_link(author, outsider, secret):
    assert secret.see().text("recovery").startswith("Only this browser")
    assert outsider.see(f"/packs/{secret.catalogue.pinned}").text("recovery") is None
    Access.objects.get(pack__slug=secret.slug).owner.keys.create(kind="recovery", digest="c" * 64)
    assert secret.see().text("recovery") is None


def test_a_deleted_pack_still_serves_its_links_and_can_be_restored(author, secret, calc):
    secret.post("delete")
    assert (author.see("/packs")["own"], calc(pack=secret.catalogue.pinned)["damage"]["max"]) == ([], 42)
    assert secret.post("chart", {"plain.fire": "2"}).status_code == 403
    secret.post("restore")
    assert author.see("/packs").text("own").startswith("Secret league")


def test_an_earlier_revision_cannot_be_edited(author, ground):
    assert author.post(f"{ground.path}@{_patched(ground)}/chart", {"plain.fire": "2"}).status_code == 403

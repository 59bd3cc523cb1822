"""Inviting maintainers, what they may do, and how that ends."""

import re

import pytest
from django.utils import timezone

from packs.models import Access, Invitation, Maintainer, Pack, Version
from tests.core.test_recovery import new_link, recovered
from tests.roster.edit.author import Author, all_packs, code_of
from tests.roster.edit.maintaining import hold, invitation, join, people, refused, release, remove, set_power
from tests.teambuilder.player import Screen


def test_an_invitation_is_used_up_by_accepting_it_and_not_by_opening_it(secret):
    link = invitation(secret, guest="Bo")
    assert link.split("/")[-1] not in str(list(Invitation.objects.values()))
    pages = [Author().see(link) for _ in range(2)]
    assert [page.fields["name"] for page in pages] == ["Bo", "Bo"]
    assert "still works" in secret.author.see(link).text("messages")
    guest = Author()
    assert [guest.post(link, {"name": "Bob"}).url for _ in range(2)] == [secret.path] * 2
    late = Author().post(link, {"name": "Cy"})
    assert (late.status_code, "already been used" in late.text) == (410, True)
    assert people(secret) == ["Ada", "Bob"]


@pytest.mark.parametrize(
    ("spoil", "status", "said"),
    [
        (lambda pack, link: link[:-1], 404, "mistyped"),
        (lambda pack, link: f"{link}/%00", 404, "mistyped"),
        (lambda pack, link: pack.post("maintainers", {"do": "withdraw", "id": _last_id()}) and link, 410, "withdrawn"),
        (lambda pack, link: Invitation.objects.update(expires_at=timezone.now()) and link, 410, "expired"),
        (lambda pack, link: pack.post("delete") and link, 410, "has been deleted"),
    ],
)
def test_a_closed_invitation_says_why(secret, spoil, status, said):
    link = spoil(secret, invitation(secret))
    for response in (Author().get(link), Author().post(link, {"name": "Bo"})):
        assert (response.status_code, said in response.text) == (status, True)
    assert [row.name for row in Maintainer.objects.all()] == ["Ada"]


def _last_id():
    return Invitation.objects.last().pk


@pytest.mark.parametrize("name", ["", "\u200b", "ADA", "x" * 41, "a\0b"])
def test_a_refused_name_leaves_the_invitation_open(secret, name):
    link, guest = invitation(secret), Author()
    assert refused(guest.post(link, {"name": name}), 422).remark("name")
    assert guest.post(link, {"name": "Bo"}).status_code == 302


def test_the_same_form_makes_one_invitation_and_their_number_is_bounded(secret, monkeypatch):
    monkeypatch.setattr("packs.invitations.MAX_MAINTAINERS", 2)
    form = secret.form("maintainers")
    assert len({Screen(form.send(name="Ada", do="invite")).text("invitation-url") for _ in range(2)}) == 1
    assert "2 maintainers at most" in refused(secret.form("maintainers").send(do="invite"), 422).text("refusal")
    assert Invitation.objects.count() == 1


def test_a_maintainer_finds_and_edits_a_private_pack_and_the_history_names_each(secret):
    set_power(secret, 90)
    theirs = join(secret, "<b>Bo</b>")
    set_power(theirs, 80)
    assert "Secret league" in theirs.author.see("/packs").text("own")
    assert f'value="{secret.slug}"' in theirs.author.get("/").text
    page = secret.see("/history")
    assert [row["save"].author and row["save"].author.name for row in page["rows"][:2]] == ["<b>Bo</b>", "Ada"]
    assert "<b>Bo</b> · edited" in page.text("history")


def test_a_maintainer_gains_nothing_else(author, secret, empty):
    team, theirs = author.make({"hero": "galet"}), join(secret)
    before, guest = all_packs(), theirs.author
    assert [guest.get(path).status_code for path in (empty.path, f"/teams/{team.key}")] == [404, 404]
    for path in ("delete", "share", "erase", "restore"):
        assert guest.post(f"{secret.path}/{path}", {"shared": "yes"}).status_code == 404
    for action in ("invite", "remove", "withdraw"):
        fields = {"do": action, "name": "Bo", "id": Maintainer.objects.first().pk}
        assert guest.post(f"{secret.path}/maintainers", fields).status_code == 403
    assert (all_packs(), people(secret), Invitation.objects.count()) == (before, ["Ada", "Bo"], 1)
    assert "deletion" not in theirs.see("/settings").attributes


@pytest.mark.parametrize("path", ["maintainers", "version", "hold"])
def test_an_outsider_can_neither_see_nor_send_these_forms(outsider, ground, secret, path):
    fields = {"do": "invite", "name": "Eve", "hold": "yes"}
    for pack, status in ((ground, 403), (secret, 404)):
        address = f"{pack.path}/{path}"
        assert [outsider.get(address).status_code, outsider.post(address, fields).status_code] == [status] * 2
    assert not any((Maintainer.objects.all(), Version.objects.all(), Pack.objects.filter(holds_changes=True)))


@pytest.mark.parametrize(
    ("path", "typed", "button"),
    [
        ("skills/strike/edit", {"power": "77"}, {"do": "save"}),
        ("new/items", {"name": "Lantern"}, {"do": "save"}),
        ("settings", {"name": "Taken over"}, {"do": "save"}),
        ("chart", {"plain.fire": "2", "more": "Mist"}, {}),
        ("upload", {"text": "Name,Power\nStrike,77"}, {}),
        ("version", {"name": "9", "notes": "A long text"}, {}),
    ],
)
def test_a_removed_maintainers_form_saves_nothing_and_keeps_what_was_typed(secret, path, typed, button):
    form = join(secret).form(path)
    remove(secret, "Bo")
    secret.save("skills/strike/edit", {"power": "55", "name": "Hush-hush"})
    before = all_packs()
    response = form.send(typed | button)
    page = refused(response, 403)
    assert (all_packs(), Version.objects.count()) == (before, 0)
    assert "no longer maintain" in page.text("locked-out")
    assert all(page.fields.get(name) == text or "100 → 77" in page.text("main") for name, text in typed.items())
    assert "Hush-hush" not in response.text
    assert form.player.get(secret.path).status_code == 404


def test_a_removed_maintainers_buttons_do_nothing(secret):
    first, theirs = secret.revision, join(secret)
    set_power(theirs, 90)
    upload = code_of(theirs.preview("Name,Power\nStrike,77"))
    remove(secret, "Bo")
    before = all_packs()
    sent = {"upload": upload, "go-back": {"revision": first}, "skills/jab/delete": {}, "hold": {"hold": "yes"}}
    for path, fields in (sent | {"maintainers": {"do": "name", "name": "Back"}}).items():
        assert theirs.post(path, fields).status_code == 403
    assert (all_packs(), people(secret), Pack.objects.filter(holds_changes=True).count()) == (before, ["Ada"], 0)
    assert "Bo · edited" in secret.see("/history").text("history")


def test_a_maintainer_leaves_and_can_be_invited_again(secret):
    theirs = join(secret)
    assert "Secret league" not in Screen(theirs.post("maintainers", {"do": "leave"})).text("own")
    secret.post("maintainers", {"do": "leave"})
    assert people(secret) == ["Ada"]
    set_power(join(secret, "Bob", theirs.author), 90)
    assert people(secret) == ["Ada", "Bob"]


def test_merged_maintainers_are_one_person_to_remove(secret):
    phone, desk = join(secret, "Bo"), join(secret, "Bo at home")
    recovered(new_link(phone.author), desk.author)
    set_power(desk, 90)
    assert people(secret) == ["Ada", "Bo"]
    remove(secret, "Bo")
    assert [pack.author.get(secret.path).status_code for pack in (phone, desk)] == [404, 404]


def test_an_owner_merged_with_a_maintainer_keeps_the_pack_and_its_invitations(secret):
    theirs, link = join(secret), invitation(secret)
    recovered(new_link(theirs.author), secret.author)
    assert people(theirs) == ["Ada"]
    assert Author().post(link, {"name": "Cy"}).status_code == 302


def test_a_maintainer_who_deletes_their_data_leaves_edits_and_no_name(secret):
    theirs = join(secret)
    set_power(theirs, 90)
    assert "leave 1 pack" in theirs.author.see("/delete-my-data").text("maintained")
    theirs.author.post("/delete-my-data", {"sure": "1"})
    assert ([row.name for row in Maintainer.objects.all()], secret.entry("skills", "strike")["power"]) == (["Ada"], 90)


@pytest.mark.parametrize("is_listed", [False, True])
def test_an_owner_who_deletes_their_data_leaves_only_a_listed_pack_to_its_maintainers(secret, is_listed):
    theirs = join(secret)
    theirs.author.make({"hero": "galet"}, pack=secret.slug)  # which keeps one revision from erasure
    release(secret, "1.0", "Notes")
    hold(secret)
    set_power(secret, 90)
    Access.objects.filter(pack__slug=secret.slug).update(listed=is_listed, shared_at=timezone.now())
    assert secret.author.see("/delete-my-data").text("with-maintainers")
    secret.author.post("/delete-my-data", {"sure": "1"})
    kept = [Maintainer.objects.count(), Version.objects.count(), Invitation.objects.count()]
    assert kept == [is_listed, is_listed, 0]
    assert theirs.author.get(f"{secret.path}/version").status_code == (200 if is_listed else 404)


def test_a_deleted_pack_is_closed_to_its_maintainers_until_it_is_restored(secret):
    theirs = join(secret)
    form = theirs.form("skills/strike/edit")
    secret.post("delete")
    assert refused(form.send(power="77", do="save"), 403).fields["power"] == "77"
    assert "Secret league" not in theirs.author.see("/packs").text("main")
    assert theirs.post("maintainers", {"do": "name", "name": "Bob"}).status_code == 403
    secret.post("restore")
    assert secret.entry("skills", "strike")["power"] == 100
    set_power(theirs, 90)


def test_an_invitation_unfurls_in_its_senders_language(secret):
    html = Author().get(invitation(secret), {"preview": "fr"}).text
    assert re.search('"og:title" content="Invitation à gérer «.Secret league', html)


def test_a_skirmish_pack_has_maintainers_and_versions_too(author):
    theirs = join(author.opened(author.post("/packs/frontier/copy").url))
    hold(theirs)
    theirs.save("settings", {"name": "Second box"})
    assert "Unreleased changes" in theirs.author.see("/skirmish/packs").text("own")
    calculator = theirs.author.post(theirs.see("/files").attributes["to-calculator"]["formaction"]).url
    assert theirs.author.see(calculator).text("unreleased")
    assert "Second box" in release(theirs, "2.0").text("history")
    assert (theirs.see().text("version"), theirs.author.see(calculator).text("unreleased")) == ("Version 2.0", None)
    assert theirs.author.see(calculator).text("pack-version") == "Version 2.0"

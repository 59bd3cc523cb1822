"""A new pack is private: others open only the revision that a link names, until its owner shares it."""

import re
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest

from packs.canonical import pack_as_dict
from packs.models import Access
from packs.repository import PackRepository
from skirmish.packs.catalogue import SkirmishCatalogue
from teambuilder.models import Share
from tests.roster.edit.author import Author
from tests.skirmish.warbands.bands import CHIEF
from tests.skirmish.warbands.recruiter import Recruiter
from tests.teambuilder.player import RECRUIT, Screen

LATER = "Unannounced"  # a name given after the links were made


def opens(player, pack):
    """The statuses of its page, its history, a download and its API route."""
    paths = (pack.path, f"{pack.path}/history", f"{pack.path}/download.json", f"/api/v1{pack.path}")
    return [player.get(path).status_code for path in paths]


def crawl(player, starts, slug, most=90):
    """Each kind of page that links lead to from these, within the pack, with its status and its text."""
    pages, waiting, kinds = {}, list(starts), set()
    while waiting and len(pages) < most:
        response = player.get(path := waiting.pop(0), follow=True)
        pages[path] = response.status_code, (text := response.getvalue().decode(errors="replace"))
        for link in re.findall(r'(?:href|data-choices|data-search)="([^"#]+)"', text):
            target = urljoin(path, unescape(link)).removeprefix("http://testserver")
            parts = urlsplit(target)
            kind = tuple(parts.path.split("/")[:4]), parts.path.count("/"), f"{slug}&" in f"{parts.query}&"
            if kind not in kinds and (slug in target or parts.path.startswith(("/t/", "/w/", "/versus", "/battle"))):
                kinds.add(kind)
                waiting.append(target)
    return pages


def assert_nothing_later_shows(pages, at_least):
    assert {path: status for path, (status, _text) in pages.items() if status != 200} == {}
    assert [path for path, (_status, text) in pages.items() if LATER in text or "pack is private" in text] == []
    assert len(pages) >= at_least


def test_others_open_only_a_revision_until_it_is_shared_which_can_be_undone(outsider, secret, calc):
    pinned = secret.catalogue.pinned
    assert opens(outsider, secret) == [404] * 4
    assert opens(secret.author, secret) == [200, 200, 200, 404]  # the API takes no cookie
    assert "This pack is private" in outsider.get(secret.path).text
    assert calc(pack=pinned)["damage"]["max"] == 42
    assert calc(pack=secret.slug, status=422)["errors"][0]["code"] == "unknown"
    assert [outsider.get(f"/packs/{pinned}{path}").status_code for path in ("", "/history", "/changes")] == [
        200,
        404,
        404,
    ]
    for _tap in range(2):
        secret.post("share", {"shared": "yes"})
    assert opens(outsider, secret) == [200] * 4
    secret.post("share", {"shared": "no"})
    assert opens(outsider, secret) == [404] * 4


def test_a_copy_and_an_upload_are_private_too(author, outsider):
    copy = author.opened(author.post("/packs/starter/copy").url)
    preview = author.post("/new-pack/upload", {"text": author.get("/packs/frontier/download.json").text})
    uploaded = author.opened(author.post("/new-pack/upload", {"apply": preview.context["code"]}).url)
    assert opens(outsider, copy) == opens(outsider, uploaded) == [404] * 4


def test_a_shared_team_and_its_copy_lead_to_no_later_edit(author, outsider, secret, post):
    pinned = secret.catalogue.pinned
    author.edit(author.make(RECRUIT, pack=secret.slug)).change(do="share")
    code = Share.objects.get().code
    secret.save("heroes/recrue/edit", {"name": LATER, "stats.hp": "777"})
    secret.save("settings", {"name": LATER})
    copy = outsider.post(f"/t/{code}/copy", {"revision": "current"}).url
    starts = [f"/t/{code}", f"/t/{code}?revision=current", f"/t/{code}.txt", copy, "/teams", "/teams/download"]
    starts += [f"{page}?pack={pinned}" for page in ("/", "/roster", "/reveal", "/teams/import", "/battle")]
    starts += [f"/packs/{pinned}", f"/versus?ours={copy.split('/')[2]}&theirs={code}", f"/api/v1/shares/{code}"]
    assert_nothing_later_shows(crawl(outsider, starts, secret.slug), at_least=30)
    team = outsider.get(f"/api/v1/shares/{code}").json()["team"]
    assert post("/teams/validate", team).json()["members"][0]["stats"]["hp"] == 200
    stranger = Author("c" * 40)
    stranger.upload(outsider.get("/teams/download").getvalue())
    assert stranger.teams.filter(revision__pack__slug=secret.slug).count() == 1

    secret.post("share", {"shared": "yes"})
    assert LATER in outsider.see(copy).html


def test_a_shared_warband_and_its_copy_lead_to_no_later_edit(author, outsider):
    cards = author.start(pack_as_dict(PackRepository().require(SkirmishCatalogue, "frontier").pack))
    pinned, recruiter = cards.catalogue.pinned, Recruiter(author.token)
    recruiter.edit(recruiter.make(CHIEF, pack=cards.slug)).change(do="share")
    code = Share.objects.get().code
    cards.save(f"units/{CHIEF['unit']}/edit", {"name": LATER})
    cards.save("settings", {"name": LATER})
    copy = outsider.post(f"/w/{code}/copy", {"revision": "current"}).url
    starts = [f"/w/{code}", f"/w/{code}?revision=current", copy, f"{copy}/table", f"{copy}/print", "/warbands"]
    starts += [f"{page}?pack={pinned}" for page in ("/skirmish", "/warbands/import")]
    starts += [f"/packs/{pinned}", f"/skirmish/versus?a={copy.split('/')[2]}&b={code}"]
    assert_nothing_later_shows(crawl(outsider, starts, cards.slug), at_least=25)
    stranger = Recruiter("c" * 40)
    stranger.post("/warbands/import", {"text": outsider.get(f"/w/{code}.txt").text, "do": "save"})
    assert stranger.teams.filter(revision__pack__slug=cards.slug).count() == 1


def test_deleting_a_pack_stops_sharing_it_and_leaves_others_teams_whole(outsider, secret):
    secret.post("share", {"shared": "yes"})
    team = outsider.make(RECRUIT, pack=secret.slug)
    secret.post("delete")
    assert opens(outsider, secret) == [404] * 4
    assert outsider.edit(team).page["catalogue"].slug == secret.slug
    secret.post("restore")
    assert opens(outsider, secret) == [404] * 4


@pytest.mark.parametrize(("action", "fields"), [("delete", {}), ("share", {"shared": "no"})])
def test_a_listed_pack_leaves_the_menus_with_its_owners_consent(outsider, secret, action, fields):
    secret.post("share", {"shared": "yes"})
    Access.objects.filter(pack__slug=secret.slug).update(listed=True)
    paths = ("/", "/packs", "/teams", "/teams/import", "/new-pack", "/api/v1/packs")
    assert all(secret.slug in outsider.get(path).text for path in paths)
    secret.post(action, fields)
    assert not any(secret.slug in outsider.get(path).text for path in paths)


def test_the_overview_offers_a_link_only_once_it_works(secret):
    page = secret.see("/files")
    assert (page.text("pack-url"), secret.catalogue.pinned in page.text("link")) == (None, True)
    assert Screen(secret.post("share", {"shared": "yes"})).text("pack-url").endswith(secret.path)

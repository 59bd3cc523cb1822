"""A player with a browser, and teams on `proving-ground`."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.test.client import ClientHandler

from core.owners.device import COOKIE, Device
from packs.publish import publish
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from teambuilder.lineup import check_team
from teambuilder.models import Member, Team
from teambuilder.schemas import TeamRequest
from teambuilder.store import store
from tests.calculator.page.conftest import Page
from tests.conftest import read_pack

PACK = "proving-ground"
RECRUIT = {
    "hero": "recrue",
    "nickname": "Rookie",
    "item": "rations",
    "trait": "fierce",
    "points": {"attack": 30, "speed": 30},
    "skills": ["strike", "jab"],
}
BRAISE = {"hero": "braise", "item": "coal", "skills": ["flame-jet", "hex"]}
# Shared, because each new handler lists the static files again.
_HANDLERS = {checks: ClientHandler(checks) for checks in (False, True)}


class Screen(Page):
    """Also reads text areas and <meta> tags, and lists the elements."""

    def __init__(self, response):
        self.meta, self.tags, self._area = {}, set(), None
        super().__init__(response)

    def __getitem__(self, name):
        return self.response.context[name]

    def handle_starttag(self, tag, attrs):
        super().handle_starttag(tag, attrs)
        self.tags.add(tag)
        attrs = dict(attrs)
        if tag == "textarea":
            self._area = attrs["name"]
        elif tag == "meta" and "content" in attrs:
            self.meta[attrs.get("property") or attrs.get("name")] = attrs["content"]

    def handle_data(self, data):
        super().handle_data(data)
        if self._area:
            self.fields[self._area], self._area = data.removeprefix("\n"), None


class Player(Client):
    def __init__(self, token=None, enforce_csrf_checks=False):
        super().__init__()
        self.handler = _HANDLERS[enforce_csrf_checks]
        if token:
            self.cookies[COOKIE] = token

    @property
    def token(self):
        return self.cookies[COOKIE].value

    @property
    def teams(self):
        return store.teams_of(Device(self.token).owner).filter(deleted_at=None)

    @property
    def names(self):
        return [team.name for team in self.teams]

    def make(self, *members, **more):
        return self.make_many(lineup(*members, **more))[0]

    def make_many(self, *lineups):
        return store.create_teams(Device(self.token).get_or_create_owner(), lineups)

    def see(self, path, query=None):
        return Screen(self.get(path, query, follow=True))

    def fill_in(self, page, part):
        """Ask for a page's slow part until it is whole, as its script does, and return the last answer."""
        while address := page.attributes[part].get("data-later"):
            page = Screen(self.get(address, headers={"HX-Request": "true"}))
        return page

    def edit(self, team, member=1):
        return Tab(self, f"/teams/{team.key}", {"member": member})

    def upload(self, content):
        return self.post("/teams/load", {"file": SimpleUploadedFile("teams.json", content)})


class Tab:
    """A page whose form posts to its own address."""

    def __init__(self, player, path, query=None):
        self.player, self.path, self.page = player, path, player.see(path, query)

    def send(self, changes=(), number=None, **more):
        """The page stays as it was, as when the answer is lost."""
        headers = {"Edit-Number": str(number)} if number else {}
        return self.player.post(self.path, self.page.fields | dict(changes) | more, headers=headers, follow=True)

    def change(self, changes=(), number=None, **more):
        self.page = Screen(self.send(changes, number, **more))
        return self.page

    def press(self, button):
        attributes = self.page.attributes[button]
        return self.change({attributes["name"]: attributes["value"]})


def lineup(*members, pack=PACK, **more):
    return check_team(
        TeamRequest.model_validate({"members": members, **more}), PackRepository().require(Catalogue, pack)
    )


def saved(team):
    """As the database now holds it, less what is empty."""
    return store.stored(team).snapshot.document


def heroes(team):
    return [member["hero"] for member in saved(team)["members"]]


def everything():
    return list(Team.objects.order_by("id").values()), list(Member.objects.order_by("id").values())


def entry(pack, kind, slug):
    return next(found for found in pack[kind] if found["slug"] == slug)


def patch(*changes):
    """Publishes `proving-ground` after these changes to its document."""
    pack = read_pack("pack.yaml")
    for change in changes:
        change(pack)
    return publish(pack).catalogue


def faster_recruit(pack):
    entry(pack, "heroes", "recrue")["stats"]["speed"] = 150


def no_jab_for_recruit(pack):
    entry(pack, "heroes", "recrue")["skills"].remove("jab")


def no_braise(pack):
    pack["heroes"].remove(entry(pack, "heroes", "braise"))


def share(post, *members, **more):
    response = post("/shares", {"pack": PACK, "members": members, **more})
    assert response.status_code == 201
    return response.json()["code"]

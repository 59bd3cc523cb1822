"""A player who keeps packs. Figures come from `proving-ground`: Strike between two Recruits is 42 damage."""

from django.core.files.uploadedfile import SimpleUploadedFile

from core.owners.device import Device
from packs.canonical import pack_as_dict
from packs.edits import empty_pack
from packs.models import Access, Publication, Revision
from packs.repository import PackRepository
from packs.revise import create_pack
from rules.engine.terms import STATS
from tests.teambuilder.player import Player, Screen, Tab, entry

HERO_STATS = {f"stats.{stat}": "100" for stat in STATS}


class Author(Player):
    def start(self, document=None):
        made = create_pack(Device(self.token).get_or_create_owner(), document or empty_pack("Secret league"))
        return OwnPack(self, made.slug)

    def adopt(self, slug):
        Access.objects.filter(pack__slug=slug).update(owner=Device(self.token).get_or_create_owner())
        return OwnPack(self, slug)

    def opened(self, address):
        """The pack that an address is in."""
        return OwnPack(self, address.split("/")[2])


class Form(Tab):
    def save(self, changes=(), do="save"):
        return self.change(changes, do=do)


class OwnPack:
    def __init__(self, author, slug):
        self.author, self.slug, self.path = author, slug, f"/packs/{slug}"

    @property
    def catalogue(self):
        return PackRepository().find_any(self.slug)

    @property
    def revision(self):
        return self.catalogue.revision

    @property
    def document(self):
        return pack_as_dict(self.catalogue.pack)

    def entry(self, kind, slug):
        return entry(self.document, kind, slug)

    def slugs(self, kind):
        return list(self.catalogue.entries(kind))

    def see(self, path="", query=None):
        return self.author.see(self.path + path, query)

    def form(self, path):
        return Form(self.author, f"{self.path}/{path}")

    def save(self, path, changes):
        page = self.form(path).save(changes)
        assert "is saved" in (page.text("messages") or ""), page.text("fields")
        return page

    def post(self, path, fields=None):
        return self.author.post(f"{self.path}/{path}", fields, follow=True)

    def delete(self, kind, slug, base=None):
        return Screen(self.post(f"{kind}/{slug}/delete", {"base": base or self.revision}))

    def preview(self, text="", **more):
        return Screen(self.post("upload", {"text": text, **more}))


def code_of(preview):
    return {"apply": preview.attributes["apply"]["value"]}


def file(name, content):
    return {"file": SimpleUploadedFile(name, content)}


def all_packs():
    """Whatever a write could change."""
    return list(Access.objects.order_by("pk").values()), Revision.objects.count(), Publication.objects.count()


def crowd(heroes, skills=1):
    """“Hero 7” has 107 HP and learns the last skill; “Skill 7” has a power of 8."""
    stats = dict.fromkeys(STATS, 100)
    return empty_pack("Crowd") | {
        "types": [{"slug": "plain", "name": "Plain"}, {"slug": "odd", "name": "Odd"}],
        "skills": [
            {
                "slug": f"skill-{n}",
                "name": f"Skill {n}",
                "type": "odd",
                "category": "physical",
                "power": n + 1,
                "uses": 9,
            }
            for n in range(skills)
        ],
        "heroes": [
            {
                "slug": f"hero-{n}",
                "name": f"Hero {n}",
                "type": "plain",
                "stats": stats | {"hp": 100 + n},
                "passive": {"name": "Calm"},
                "skills": [f"skill-{skills - 1}"],
            }
            for n in range(heroes)
        ],
    }

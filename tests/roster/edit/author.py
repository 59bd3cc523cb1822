"""A player who keeps packs. Figures come from `proving-ground`: Strike between two Recruits is 42 damage."""

import re
from html import unescape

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

    def choose(self, page, choices):
        return Screen(self.post("upload", chosen(page, choices)))

    def apply(self, page):
        return Screen(self.post("upload", chosen(page, {}) | code_of(page)))


def code_of(preview):
    return {"apply": preview.attributes["apply"]["value"]}


def chosen(page, choices):
    """The fields of an upload's page once these options are picked. Both menus and options are named as they read."""
    fields = dict(page.fields)
    labels = re.findall(r'<label for="([^"]+)">(.*?)</label>', page.html)
    for label, option in choices.items():
        [name] = [name for name, text in labels if unescape(text) == label]
        menu = re.search(f'<select id="{name}".*?</select>', page.html, re.DOTALL)
        options = re.findall(r'<option value="([^"]*)"[^>]*>(.*?)</option>', menu[0]) if menu else [(option, option)]
        [fields[name]] = [unescape(value) for value, text in options if unescape(text) == option]
    for name, row in re.findall(r'name="(skip-rows-\w+)" value="(\d+)"[^>]* checked', page.html):
        fields[name] += f" {row}"
    return {name: value for name, value in fields.items() if name not in ("text", "table", "file")}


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

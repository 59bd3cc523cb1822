"""Inviting maintainers and releasing versions, through the pages."""

from urllib.parse import urlsplit

from tests.roster.edit.author import Author, OwnPack
from tests.teambuilder.player import Screen


def refused(response, status):
    """The page of a refusal. `Screen` reads only a 200."""
    assert response.status_code == status
    response.status_code = 200
    return Screen(response)


def invitation(pack, guest=""):
    page = pack.form("maintainers").change(name="Ada", guest=guest, do="invite")
    return urlsplit(page.text("invitation-url")).path


def join(pack, name="Bo", player=None):
    """The same pack, as a new maintainer sees it."""
    player = player or Author()
    assert player.post(invitation(pack), {"name": name}).url == pack.path
    return OwnPack(player, pack.slug)


def remove(pack, name):
    (person,) = (each for each in pack.see("/maintainers")["people"] if each.name == name)
    return Screen(pack.post("maintainers", {"do": "remove", "id": person.pk}))


def people(pack):
    return [person.name for person in pack.see("/maintainers")["people"]]


def hold(pack):
    pack.post("hold", {"hold": "yes"})


def release(pack, name, notes=""):
    return pack.form("version").change(name=name, notes=notes)


def set_power(pack, power):
    pack.save("skills/strike/edit", {"power": str(power)})

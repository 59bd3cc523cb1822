"""A player with a browser and warbands, and the editor as they drive it."""

from core.owners.device import Device
from packs.canonical import pack_as_dict
from packs.publish import publish
from packs.repository import PackRepository
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.store import store
from tests.skirmish.warbands.bands import lineup
from tests.teambuilder.player import Player, Tab


class Recruiter(Player):
    @property
    def teams(self):
        return store.teams_of(Device(self.token).owner).filter(deleted_at=None)

    def make(self, *units, **more):
        return self.make_many(lineup(*units, **more))[0]

    def make_many(self, *lineups):
        return store.create_teams(Device(self.token).get_or_create_owner(), lineups)

    def edit(self, warband, unit=1):
        return EditorTab(self, f"/warbands/{warband.key}", {"unit": unit})


class EditorTab(Tab):
    def set(self, **fields):
        """Changes fields of the open unit: `weapon1_mod="…"` is `u.weapon1.mod`."""
        return self.change({field_name(name): value for name, value in fields.items()})

    def add(self, unit, **fields):
        self.press("add-unit")
        self.set(unit=unit)
        return self.set(**fields) if fields else self.page

    def update(self, changes=(), number=None):
        """As htmx sends an edit. Gives the response, unparsed, and leaves the page as it was."""
        headers = {"HX-Request": "true"} | ({"Edit-Number": str(number)} if number else {})
        return self.player.post(self.path, self.page.fields | dict(changes), headers=headers)


def field_name(name):
    return f"u.{name.replace('_mod', '.mod') if name.startswith(('weapon', 'own')) else name}"


def saved(warband):
    """As the database now holds it, less what is empty."""
    return store.stored(warband).snapshot.document


def units(warband):
    return [unit["unit"] for unit in saved(warband)["units"]]


def patch(*changes):
    """Publishes `frontier` after these changes to its document."""
    pack = pack_as_dict(PackRepository().require(SkirmishCatalogue, "frontier").pack)
    for change in changes:
        change(pack)
    return publish(pack).catalogue

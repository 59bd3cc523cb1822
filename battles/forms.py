"""Choosing the two teams of a battle or of a comparison."""

from random import Random
from secrets import randbelow

from django.http import HttpRequest
from django.utils.translation import gettext as _

from battles.record import SEEDS, BattleRecord
from core.faults import Fault
from core.owners.device import device_of
from core.pages.controls import Control, FieldMessage
from core.pages.links import Pair, own_hosts
from core.wording.faults import fault_message
from packs.menus import pack_options
from packs.preferred import preferred_pack, site_pack, visitors_pack
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.display.links import PREFIXES
from rules.display.options import select_options
from teambuilder.against import origin_pair, pasted_reference
from teambuilder.common.shares import open_own_or_shared
from teambuilder.common.text import faults_text
from teambuilder.display import Face, faces_of
from teambuilder.lineup import Lineup
from teambuilder.random_team import random_lineup
from teambuilder.samples import sample_options, sample_teams
from teambuilder.store import TEAM_LINKS, Snapshot, shares, store
from teambuilder.text.read import read_pasted
from teambuilder.text.write import write_team

_FAULTS_SHOWN = 10


class NewBattleForm:
    """The fields of the “New battle” page. A team is saved, shared, pasted, a sample or random."""

    def __init__(self, request: HttpRequest) -> None:
        self._request, given = request, request.POST if request.method == "POST" else request.GET
        self.samples = sample_teams()
        owner = device_of(request).owner
        options = [*store.menu_options(owner), ("", _("A random team")), *sample_options(self.samples)]
        chosen = visitors_pack(request, "heroes")
        # A link that names a terrain but no pack is on the bundled one, whoever opens it.
        pack = given.get("pack", DEFAULT_PACK if given.get("terrain") else chosen or site_pack("heroes"))[:200]
        if "ours" in given or given.get("theirs"):
            ours = given.get("ours", next(key for key, _name in options if key != given.get("theirs") or not key))
        else:
            in_pack = store.menu_options(owner, pack.partition("@")[0])
            samples = sample_options(self.samples) if pack == DEFAULT_PACK else []
            ours = next((key for key, _name in (*in_pack, *samples)), "" if pack == chosen else options[0][0])
        self.ours = Control("ours", ours[:100], options=options)
        self.theirs = Control("theirs", given.get("theirs", "")[:100], options=options)
        self.pack = Control("pack", pack)
        self.pack.options = pack_options(request, self.pack.value)
        self.text, self.both = Control("text", given.get("text", "")), Control("both", given.get("both", ""))
        self.terrain = Control("terrain", given.get("terrain", "")[:200])
        self.our_text = Control("our_text", given.get("our_text", ""))
        self._first = None if self.our_text.value.strip() else _open_chosen_team(request, self.ours)
        self._second = None if self.text.value.strip() else _open_chosen_team(request, self.theirs)
        if known := self._first or self._second:
            self.terrain.options = select_options(known.catalogue, "terrains")

    @property
    def faces(self) -> list[list[Face]]:
        return [faces_of(team) if team else [] for team in (self._first, self._second)]

    def record(self) -> BattleRecord | None:
        """Return the new battle, or put an error on a field and return `None`."""
        if self.ours.message or self.theirs.message or not (teams := self._teams()):
            return None
        if self.terrain.value and self.terrain.value not in teams[0].catalogue.terrains:
            self.terrain.options = select_options(teams[0].catalogue, "terrains")
            self.terrain.message = FieldMessage("error", _("This pack has no such terrain."))
            return None
        return BattleRecord.between(*teams, seed=randbelow(SEEDS), terrain=self.terrain.value or None)

    def _teams(self) -> tuple[Lineup, Lineup] | None:
        first, second = self._first, self._second
        if not (catalogue := known.catalogue if (known := first or second) else _chosen_pack(self.pack)):
            return None
        if self.our_text.value.strip():
            if not (first := _pasted_team(self._request, self.our_text, catalogue)):
                return None
            catalogue = first.catalogue
        if self.text.value.strip() and not (second := _pasted_team(self._request, self.text, catalogue)):
            return None
        if first and second:
            return _on_common_revision(first, second, self.text if self.text.value else self.theirs)
        catalogue, random = second.catalogue if second else catalogue, Random()
        return first or random_lineup(catalogue, random), second or random_lineup(catalogue, random)


class VersusForm:
    """The two teams of “Team against team”, each from a menu or pasted. `teams` holds them if they can meet."""

    def __init__(self, request: HttpRequest, given: dict[str, str]) -> None:
        self._request, self._samples = request, sample_teams()
        self._own = dict(store.menu_options(device_of(request).owner))
        options = [*self._own.items(), *sample_options(self._samples)]
        menus = [given.get("ours", "")[:100], given.get("theirs", "")[:100]]
        texts = [given.get("our_text", ""), given.get("text") or given.get("link", "")]
        if given.get("do") == "swap":
            menus, texts = menus[::-1], texts[::-1]
        self.ours, self.theirs = (
            Control("ours", menus[0], options=options),
            Control("theirs", menus[1], options=options),
        )
        self.our_text, self.text = Control("our_text", texts[0]), Control("text", texts[1])
        self._sides = ((self.ours, self.our_text), (self.theirs, self.text))
        self.pack = Control("pack", given.get("pack", "")[:200] or preferred_pack(request, "heroes"))
        ours, theirs = self._open_teams()
        self.teams = None
        if ours and theirs:
            self.teams = _on_common_revision(ours, theirs, self.text if self.text.value else self.theirs)
        if known := ours or theirs:  # a second paste is read on the pack of the teams now shown
            self.pack.value = known.catalogue.pinned
        self.mixes_revisions = ours and theirs and ours.catalogue.revision != theirs.catalogue.revision

    @property
    def query(self) -> dict[str, str]:
        """The fields that name these teams. The pack is needed only if neither is saved, shared or a sample."""
        controls = [text if text.value else menu for menu, text in self._sides]
        pack = [] if any(menu.value and not text.value for menu, text in self._sides) else [self.pack]
        return {control.name: control.value for control in (*controls, *pack)}

    @property
    def battle_query(self) -> dict[str, str]:
        """The fields of “New battle”, which is given a random team's text because it would draw another."""
        return self.query | {
            text.name: write_team(None, team.members, team.catalogue)
            for (menu, text), team in zip(self._sides, self.teams or (), strict=False)
            if not (menu.value or text.value)
        }

    def origins(self, side: int, team: Lineup) -> list[Pair]:
        """Return, for each member, the parameter that puts its team in the calculator's strip."""
        (menu, text), prefix = self._sides[side], PREFIXES[side]
        key = "" if text.value else menu.value
        if key in self._own:
            return [origin_pair(prefix, key, team.members, index) for index in range(len(team.members))]
        return [(f"{prefix}.team", key or pasted_reference(team))] * len(team.members)

    def _open_teams(self) -> list[Lineup | None]:
        request, sides = self._request, self._sides
        for menu, text in sides:
            text.value = text.value.strip() and text.value
            if TEAM_LINKS.code_in(text.value, own_hosts(request)):
                TEAM_LINKS.move_to_menu(request, text, menu, shares, "not_a_share_link")
        teams = [None if text.value else _open_chosen_team(request, menu) for menu, text in sides]
        for side, (menu, text) in enumerate(sides):
            if not menu.value:
                menu.value = self._default_key(teams[1 - side], sides[1 - side][0].value)
                teams[side] = None if text.value else _open_chosen_team(request, menu)
            if not menu.value:
                menu.options = [("", _("A random team")), *menu.options]
        random = Random(0)  # seeded, so that the address always shows the same teams
        # Pasted teams come first, since a random one must be of the pack that they name.
        for side, (menu, text) in sorted(enumerate(sides), key=lambda each: not each[1][1].value):
            other = teams[1 - side]
            if text.message or (menu.value and not text.value):
                continue
            if catalogue := other.catalogue if other else _chosen_pack(self.pack):
                teams[side] = _pasted_team(request, text, catalogue) if text.value else random_lineup(catalogue, random)
        return teams

    def _default_key(self, other: Lineup | None, other_key: str) -> str:
        """Return a team that can meet the other and is no copy of it: one's own, else a sample, else none."""
        pack = other.catalogue.slug if other else self.pack.value.partition("@")[0]
        keys = [key for key, _name in store.menu_options(device_of(self._request).owner, pack)]
        if pack == DEFAULT_PACK:
            heroes = {member.hero.slug for member in other.members} if other else set()
            keys += [
                code for code, team in self._samples.items() if {each.hero.slug for each in team.members} != heroes
            ]
        return next((key for key in keys if key != other_key), "")


def _chosen_pack(control: Control) -> Catalogue | None:
    found = PackRepository().find(Catalogue, control.value)
    if isinstance(found, Fault):
        control.message = FieldMessage("error", fault_message(found))
    elif not found.heroes:
        control.message = FieldMessage("error", _("This pack has no hero yet."))
    else:
        return found
    return None


def _pasted_team(request: HttpRequest, control: Control, catalogue: Catalogue) -> Lineup | None:
    """Read a pasted team. Any fault refuses it, as a team read in part is not the one that the visitor means."""
    pasted = read_pasted(control.value, catalogue, own_hosts(request))
    faults = faults_text(pasted.errors, pasted.lineup.catalogue, _FAULTS_SHOWN)
    if faults or not pasted.lineup.members:
        control.message = FieldMessage("error", faults or _("This team has no hero yet."))
        return None
    return pasted.lineup._replace(notes=None)


def _open_chosen_team(request: HttpRequest, control: Control) -> Lineup | None:
    """Open the team whose key or share code the control holds, or put an error on the control."""
    private = _("This is neither one of your teams nor a shared one. Ask its owner for a share link.")
    if (lineup := open_own_or_shared(request, control, store, shares, _("Untitled team"), private)) is None:
        return None
    if not lineup.members:
        control.message = FieldMessage("error", _("This team has no hero yet."))
    return lineup if lineup.members else None


def _on_common_revision(ours: Lineup, theirs: Lineup, control: Control) -> tuple[Lineup, Lineup] | None:
    """Return both teams on a pack revision that allows both, or put an error on the control."""
    if ours.catalogue.pinned == theirs.catalogue.pinned:
        return ours, theirs
    if ours.catalogue.slug != theirs.catalogue.slug:
        control.message = FieldMessage("error", _("These teams are made with different packs, so they cannot meet."))
        return None
    for catalogue in (ours.catalogue, theirs.catalogue, PackRepository().latest(ours.catalogue)):
        if (own := Snapshot.of(ours).legal_on(catalogue)) and (other := Snapshot.of(theirs).legal_on(catalogue)):
            return own, other
    control.message = FieldMessage("error", _("The pack changed between these two teams, and no revision allows both."))
    return None

"""The other side of the table, whose models complete the links to the calculator."""

from contextlib import suppress
from typing import NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.faults import Fault
from core.owners.device import device_of
from core.pages.controls import Control, FieldMessage
from core.pages.responses import Gone
from core.schemas import JsonDict
from core.wording.faults import fault_message
from rules.display.icons import Emblem
from skirmish.engine.table import Table
from skirmish.icons import emblem
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.table.games import open_game
from skirmish.table.wording import TableWording
from skirmish.warbands.attack_fields import attack_fields, target_fields, typed_target_fields
from skirmish.warbands.choosing import follow_link, has_units, open_side, own_warbands
from skirmish.warbands.profiles import carried_name
from skirmish.warbands.store import WarbandSnapshot, store
from teambuilder.models import Team


class Opponent(NamedTuple):
    table: Table
    is_tracked: bool  # it is the visitor's own, with a game in progress
    catalogue: SkirmishCatalogue  # the revision that its attacks are made in
    shares_cards: bool  # both sides are on one revision, so each can name the other's cards
    is_on_other_revision: bool

    @property
    def models(self) -> dict[int, str]:
        """The names of the models in play, by index. If the game is not tracked, one model stands for each unit."""
        names, miniatures = TableWording(self.table.warband).names, self.table.miniatures
        places = range(len(miniatures)) if self.is_tracked else self.table.standing.values()
        return {who: names[who] for who in places if not miniatures[who].is_removed}

    def emblem_of(self, who: int) -> Emblem:
        return emblem(self.table.model(who).unit, self.catalogue)


class OpposingModel(NamedTuple):
    """The opposing model that the player has chosen to face."""

    side: Opponent
    who: int

    @property
    def as_target(self) -> JsonDict:
        return self.fields_of_target(self.side.table, self.who)

    def fields_of_target(self, table: Table, who: int) -> JsonDict:
        """Return the `target` of a request for a model of either side, attacked by the other side."""
        return (target_fields if self.side.shares_cards else typed_target_fields)(table, who)

    @property
    def attacks(self) -> list[tuple[str, JsonDict]]:
        """The name and the request's fields of each weapon that the model can use."""
        table, who = self.side.table, self.who
        return [
            (carried_name(carried), attack_fields(table, who, place, is_ready=not self.side.is_tracked))
            for place, carried in enumerate(table.warband.squads[table.miniatures[who].unit].weapons)
            if carried.weapon.mine or table.profile(who).skill(carried.weapon.skill) is not None
        ]


class OpponentForm:
    """The fields that choose the opponent. `against` is the key of an own warband, or a share's code."""

    def __init__(self, request: HttpRequest, team: Team, catalogue: SkirmishCatalogue, against: str, link: str) -> None:
        others = [pair for pair in own_warbands(request) if pair[0] != team.key]
        self.side = Control("against", against.strip()[:100], options=[("", _("No opponent")), *others])
        self.link = Control("link", link[:500])
        follow_link(request, self.link, self.side)
        try:
            self.opponent = self._open(request, catalogue)
        except Gone:  # the opponent's pack was removed, which must not close this game
            self.opponent, self.side.message = None, FieldMessage("error", fault_message(Fault("pack_removed")))

    def _open(self, request: HttpRequest, catalogue: SkirmishCatalogue) -> Opponent | None:
        own = store.teams_of(device_of(request).owner).filter(key=self.side.value).first()
        game = open_game(own) if own else None
        lineup = game.lineup if game else open_side(request, self.side)
        if lineup is None or not has_units(lineup, self.side) or self.side.message:
            return None
        if self.side.value not in dict(self.side.options):  # a warband in the bin, or this one
            self.side.options = [*self.side.options, (self.side.value, lineup.name or _("Untitled warband"))]
        is_on_other_revision = lineup.catalogue.revision != catalogue.revision
        if lineup.catalogue.slug == catalogue.slug:
            with suppress(KeyError):  # a card that this game's revision lacks
                lineup = WarbandSnapshot.of(lineup).on(catalogue)
        shares_cards = lineup.catalogue.pinned == catalogue.pinned
        tracked = game.table if game and game.row.events else None
        table = tracked or Table(lineup.warband)
        return Opponent(table, bool(tracked), lineup.catalogue, shares_cards, shares_cards and is_on_other_revision)

"""An owner's warbands in the database. One that breaks a rule is kept all the same, and marked as a draft."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any, cast

from django.db.models import Model, QuerySet

from core.entry import PackEntry
from core.faults import Fault, InvalidInput
from packs.loading import load_catalogue
from packs.repository import PackRepository
from skirmish.engine.profile import cards_of
from skirmish.models.warbands import TableGame, Warband, WarbandUnit
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.snapshot import Snapshot, stored_unit, unit_fields
from skirmish.warbands.team import CARDS, Lineup, WarbandRequest, find_warband
from teambuilder.common.store import Store, StoredTeam
from teambuilder.models import Team

_OF_TEAM = ("key", "revision__digest", "revision__pack__slug", "name", "notes", "warband__budget")
_OF_UNIT = ("unit", "nickname", "size", "heroic", *CARDS, "weapons", "items")


class WarbandStore(Store[SkirmishCatalogue, Lineup, Snapshot]):
    game, too_many = "skirmish", "too_many_warbands"

    def snapshot_of(self, lineup: Lineup) -> Snapshot:
        return Snapshot.of(lineup)

    def snapshots(self, teams: QuerySet[Team]) -> Iterator[StoredTeam[Snapshot]]:
        rows = teams.order_by("-updated_at", "-id", "warband__units__position").values_list(
            *_OF_TEAM, *(f"warband__units__{column}" for column in _OF_UNIT)
        )
        for (key, revision, pack, name, notes, budget), group in groupby(rows, lambda row: row[: len(_OF_TEAM)]):
            listed = (dict(zip(_OF_UNIT, row[len(_OF_TEAM) :], strict=True)) for row in group)
            units = [stored_unit({"models": fields.pop("size")} | fields) for fields in listed if fields["unit"]]
            yield StoredTeam(key, revision, Snapshot(pack, name or None, notes or None, budget, units))

    def carried_over(self, saved: Lineup, current: SkirmishCatalogue) -> Lineup:
        """As it would open, had it been stored."""
        return self._opened(StoredTeam("", saved.catalogue.revision, Snapshot.of(saved)), current)

    def read_row(self, row: Any, repository: PackRepository) -> Lineup:
        """On the revision that a stored warband would open on. The file may come from another server."""
        given = WarbandRequest.model_validate(row)
        current, pinned = (
            repository.require_latest(SkirmishCatalogue, given.pack),
            repository.find(SkirmishCatalogue, given.pack),
        )
        if not isinstance(pinned, Fault):
            with suppress(InvalidInput):
                return self.carried_over(find_warband(given, pinned, repository.suggester), current)
        return find_warband(given, current, repository.suggester)

    def other_bytes(self, team_ids: Iterable[int]) -> int:
        return sum(game.size for game in TableGame.objects.filter(pk__in=team_ids).iterator(20))

    def _opened(self, stored: StoredTeam[Snapshot], current: SkirmishCatalogue) -> Lineup:
        """A patch breaks it by removing one of its cards, giving it a new fault, or changing which weapons it buys."""
        snapshot, patched = stored.snapshot, None
        with suppress(KeyError):
            patched = snapshot.on(current)
        if patched and stored.revision == current.revision:
            return patched
        saved = snapshot.on(cast(SkirmishCatalogue, load_catalogue(snapshot.pack, stored.revision)))
        return patched if patched and _is_as_sound(patched, saved) else saved

    def _words(self, lineup: Lineup) -> Iterator[PackEntry | str | None]:
        yield lineup.warband.faction
        for squad in lineup.units:
            yield squad.nickname
            yield from (card for _kind, card, _bonuses in cards_of(squad.model))
            yield from (card for weapon, mod, _ in squad.weapons for card in (weapon, mod))

    def _member_rows(self, team: Team, lineup: Lineup) -> list[Model]:
        band, units = _rows(team, lineup)
        return [band, *units]

    def _replace_members(self, team: Team, lineup: Lineup) -> None:
        band, units = _rows(team, lineup)
        WarbandUnit.objects.filter(warband=band).delete()
        Warband.objects.bulk_update([band], ["budget", "cost", "is_draft"])
        WarbandUnit.objects.bulk_create(units)


def _rows(team: Team, lineup: Lineup) -> tuple[Warband, list[WarbandUnit]]:
    band = Warband(team=team, budget=lineup.budget, cost=lineup.warband.cost, is_draft=bool(lineup.verdict.errors))
    return band, [
        WarbandUnit(warband=band, position=position, size=squad.models, **unit_fields(squad._replace(models=1)))
        for position, squad in enumerate(lineup.units)
    ]


def _is_as_sound(patched: Lineup, saved: Lineup) -> bool:
    if any(now.bought != before.bought for now, before in zip(patched.units, saved.units, strict=True)):
        return False
    return not (errors := _errors(patched)) or errors <= _errors(saved)


def _errors(lineup: Lineup) -> set[object]:
    return {(fault.code, fault.path) for fault in lineup.verdict.errors}


store = WarbandStore()

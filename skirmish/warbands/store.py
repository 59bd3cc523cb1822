"""Stored and shared warbands. One that breaks a rule is kept all the same, and marked as a draft."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Any, cast

from django.db import models
from django.db.models import QuerySet

from core.entry import PackEntry
from core.faults import Fault, InvalidInput
from core.schemas import JsonDict
from packs.loading import load_catalogue
from packs.repository import PackRepository
from skirmish.engine.entries import Mod, Weapon
from skirmish.engine.profile import Model, cards_of
from skirmish.engine.warband import Squad
from skirmish.models.warbands import TableGame, Warband, WarbandUnit
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.lineup import CARD_FIELDS, WarbandLineup, resolve_warband, squad_of
from skirmish.warbands.schemas import WarbandRequest
from teambuilder.common.shares import ShareLinks, ShareStore
from teambuilder.common.snapshots import BaseSnapshot, without_empty
from teambuilder.common.store import Store, StoredTeam
from teambuilder.models import Team

_TEAM_COLUMNS = ("key", "revision__digest", "revision__pack__slug", "name", "notes", "warband__budget")
_UNIT_COLUMNS = ("unit", "nickname", "size", "heroic", *CARD_FIELDS, "weapons", "items")
WARBAND_LINKS = ShareLinks(
    "/w/", "/api/v1/skirmish/warbands/shares/", "/warbands/", "foreign_warband_link", "private_warband_link"
)


@dataclass(frozen=True)
class WarbandSnapshot(BaseSnapshot):
    """A warband as it is stored, by slugs. Its `document` is a valid `WarbandRequest`, in normal form."""

    budget: int
    units: list[JsonDict]  # each from `stored_unit`

    @classmethod
    def of(cls, lineup: WarbandLineup) -> "WarbandSnapshot":
        return cls(lineup.catalogue.slug, lineup.name, lineup.notes, lineup.budget, [*map(unit_fields, lineup.units)])

    def on(self, catalogue: SkirmishCatalogue) -> WarbandLineup:
        """Find the snapshot's cards on a revision. Raise `KeyError` if it lacks one."""
        return WarbandLineup(
            catalogue, self.name, self.notes, self.budget, tuple(_squad(u, catalogue) for u in self.units)
        )


def stored_unit(fields: JsonDict) -> JsonDict:
    return without_empty(fields | {"models": fields["models"] > 1 and fields["models"]})


def carried_fields(weapon: Weapon, mod: Mod | None) -> JsonDict:
    return without_empty({"card": weapon.slug, "mod": mod and mod.slug})


def unit_fields(squad: Squad) -> JsonDict:
    model = squad.model
    return stored_unit(
        {"unit": model.unit.slug, "nickname": squad.nickname, "models": squad.models, "heroic": model.heroic}
        | {name: card and card.slug for name in CARD_FIELDS for card in [getattr(model, name)]}
        | {"weapons": [carried_fields(weapon, mod) for weapon, mod, _ in squad.listed]}
        | {"items": [item.slug for item in model.items]}
    )


def _squad(stored: JsonDict, catalogue: SkirmishCatalogue) -> Squad:
    cards: JsonDict = {
        name: catalogue.entries(kind)[stored[name]] for name, kind in CARD_FIELDS.items() if name in stored
    }
    items = tuple(catalogue.items[slug] for slug in stored.get("items", ()))
    weapons = [
        (catalogue.weapons[each["card"]], catalogue.mods[each["mod"]] if "mod" in each else None)
        for each in stored.get("weapons", ())
    ]
    model = Model(catalogue.units[stored["unit"]], "heroic" in stored, items=items, **cards)
    return squad_of(catalogue, model, stored.get("models", 1), weapons, stored.get("nickname"))


class WarbandStore(Store[SkirmishCatalogue, WarbandLineup, WarbandSnapshot]):
    game, too_many = "skirmish", "too_many_warbands"

    def snapshot_of(self, lineup: WarbandLineup) -> WarbandSnapshot:
        return WarbandSnapshot.of(lineup)

    def snapshots(self, teams: QuerySet[Team]) -> Iterator[StoredTeam[WarbandSnapshot]]:
        rows = teams.order_by("-updated_at", "-id", "warband__units__position").values_list(
            *_TEAM_COLUMNS, *(f"warband__units__{column}" for column in _UNIT_COLUMNS)
        )
        for (key, revision, pack, name, notes, budget), group in groupby(rows, lambda row: row[: len(_TEAM_COLUMNS)]):
            listed = (dict(zip(_UNIT_COLUMNS, row[len(_TEAM_COLUMNS) :], strict=True)) for row in group)
            units = [stored_unit({"models": fields.pop("size")} | fields) for fields in listed if fields["unit"]]
            yield StoredTeam(key, revision, WarbandSnapshot(pack, name or None, notes or None, budget, units))

    def carried_over(self, saved: WarbandLineup, current: SkirmishCatalogue) -> WarbandLineup:
        """Return the warband on the revision that it would open on, had it been stored."""
        return self._open_snapshot(StoredTeam("", saved.catalogue.revision, WarbandSnapshot.of(saved)), current)

    def read_archived(self, row: Any, repository: PackRepository) -> WarbandLineup:
        """Read one warband of an uploaded file, which may come from another server, as a stored one would open."""
        given = WarbandRequest.model_validate(row)
        current, pinned = (
            repository.require_latest(SkirmishCatalogue, given.pack),
            repository.find(SkirmishCatalogue, given.pack),
        )
        if not isinstance(pinned, Fault):
            with suppress(InvalidInput):
                return self.carried_over(resolve_warband(given, pinned, repository.suggester), current)
        return resolve_warband(given, current, repository.suggester)

    def extra_bytes(self, team_ids: Iterable[int]) -> int:
        return sum(game.size for game in TableGame.objects.filter(pk__in=team_ids).iterator(20))

    def _open_snapshot(self, stored: StoredTeam[WarbandSnapshot], current: SkirmishCatalogue) -> WarbandLineup:
        """Open a warband on `current`, or on its own revision if the patch breaks it.

        A patch breaks it by removing one of its cards, giving it a new fault, or changing which weapons it buys.
        """
        snapshot, patched = stored.snapshot, None
        with suppress(KeyError):
            patched = snapshot.on(current)
        if patched and stored.revision == current.revision:
            return patched
        saved = snapshot.on(cast(SkirmishCatalogue, load_catalogue(snapshot.pack, stored.revision)))
        return patched if patched and _survives_patch(patched, saved) else saved

    def _search_words(self, lineup: WarbandLineup) -> Iterator[PackEntry | str | None]:
        yield lineup.warband.faction
        for squad in lineup.units:
            yield squad.nickname
            yield from (card for _kind, card, _bonuses in cards_of(squad.model))
            yield from (card for weapon, mod, _ in squad.weapons for card in (weapon, mod))

    def _member_rows(self, team: Team, lineup: WarbandLineup) -> list[models.Model]:
        warband, units = _rows(team, lineup)
        return [warband, *units]

    def _replace_members(self, team: Team, lineup: WarbandLineup) -> None:
        warband, units = _rows(team, lineup)
        WarbandUnit.objects.filter(warband=warband).delete()
        Warband.objects.bulk_update([warband], ["budget", "cost", "is_draft"])
        WarbandUnit.objects.bulk_create(units)


def _rows(team: Team, lineup: WarbandLineup) -> tuple[Warband, list[WarbandUnit]]:
    warband = Warband(team=team, budget=lineup.budget, cost=lineup.warband.cost, is_draft=bool(lineup.faults.errors))
    return warband, [
        WarbandUnit(warband=warband, position=position, size=squad.models, **unit_fields(squad._replace(models=1)))
        for position, squad in enumerate(lineup.units)
    ]


def _survives_patch(patched: WarbandLineup, saved: WarbandLineup) -> bool:
    if any(now.bought != before.bought for now, before in zip(patched.units, saved.units, strict=True)):
        return False
    return not (errors := _error_keys(patched)) or errors <= _error_keys(saved)


def _error_keys(lineup: WarbandLineup) -> set[object]:
    return {(fault.code, fault.path) for fault in lineup.faults.errors}


store = WarbandStore()

shares = ShareStore[WarbandLineup](
    "skirmish",
    lambda lineup: WarbandSnapshot.of(lineup).text,
    lambda text, catalogue: WarbandSnapshot.from_text(text).on(catalogue),
)

"""A warband as it is stored."""

from dataclasses import dataclass

from core.schemas import JsonDict
from skirmish.engine.profile import Model
from skirmish.engine.warband import Squad
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.team import CARDS, Lineup, squad_of
from teambuilder.common.snapshots import BaseSnapshot, without_empty


@dataclass(frozen=True)
class Snapshot(BaseSnapshot):
    """Its `document` is a valid `WarbandRequest`, in normal form."""

    budget: int
    units: list[JsonDict]  # each from `stored_unit`

    @classmethod
    def of(cls, lineup: Lineup) -> "Snapshot":
        return cls(lineup.catalogue.slug, lineup.name, lineup.notes, lineup.budget, [*map(unit_fields, lineup.units)])

    def on(self, catalogue: SkirmishCatalogue) -> Lineup:
        """Raises `KeyError` if that revision lacks one of its cards."""
        return Lineup(catalogue, self.name, self.notes, self.budget, tuple(_squad(u, catalogue) for u in self.units))


def stored_unit(fields: JsonDict) -> JsonDict:
    return without_empty(fields | {"models": fields["models"] > 1 and fields["models"]})


def unit_fields(squad: Squad) -> JsonDict:
    model = squad.model
    return stored_unit(
        {"unit": model.unit.slug, "nickname": squad.nickname, "models": squad.models, "heroic": model.heroic}
        | {name: card and card.slug for name in CARDS for card in [getattr(model, name)]}
        | {"weapons": [without_empty({"card": w.slug, "mod": mod and mod.slug}) for w, mod, _ in squad.listed]}
        | {"items": [item.slug for item in model.items]}
    )


def _squad(stored: JsonDict, catalogue: SkirmishCatalogue) -> Squad:
    cards: JsonDict = {name: catalogue.entries(kind)[stored[name]] for name, kind in CARDS.items() if name in stored}
    items = tuple(catalogue.items[slug] for slug in stored.get("items", ()))
    weapons = [
        (catalogue.weapons[each["card"]], catalogue.mods[each["mod"]] if "mod" in each else None)
        for each in stored.get("weapons", ())
    ]
    model = Model(catalogue.units[stored["unit"]], "heroic" in stored, items=items, **cards)
    return squad_of(catalogue, model, stored.get("models", 1), weapons, stored.get("nickname"))
